"""Reading one reply: on a terminal with arrow keys or by typing, and otherwise a line from the pipe."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from whydx.views.terminal.console import printable

_VISIBLE_CHOICES = 12
_LONGEST_LINE = 10_000


class Choice(NamedTuple):
    label: str
    typed: str
    """What picking it puts on the line."""
    command: bool = False


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def piped_reply() -> str:
    line = sys.stdin.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    return line.removeprefix("\ufeff").strip()


def picked_reply(question: str, remarks: Sequence[str], choices: Sequence[Choice]) -> str:
    """Nothing is picked to begin with, so that a stray Enter is never taken for an answer."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.document import Document
    from prompt_toolkit.formatted_text import StyleAndTextTuples
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.output import create_output

    def picked() -> int:
        text = session.default_buffer.text.casefold()
        return next((n for n, choice in enumerate(choices) if choice.typed.casefold() == text), -1)

    def screen() -> StyleAndTextTuples:
        lines: StyleAndTextTuples = [("bold", f"{printable(question)}\n")]
        lines += [("fg:ansibrightblack", f"  {printable(remark)}\n") for remark in remarks]
        current = picked()
        first = max(current - _VISIBLE_CHOICES + 1, 0)
        for n, choice in enumerate(choices[first : first + _VISIBLE_CHOICES], first):
            style = "bold fg:ansicyan" if n == current else "italic" if choice.command else ""
            lines.append((style, f"{'❯' if n == current else ' '} {printable(choice.label)}\n"))
        if first + _VISIBLE_CHOICES < len(choices):
            lines.append(("", "  …\n"))
        return [*lines, ("", "> ")]

    keys = KeyBindings()

    @keys.add("up")
    @keys.add("down")
    def move(event: KeyPressEvent) -> None:
        to = picked() + 1 if event.key_sequence[0].key == "down" else max(picked(), 0) - 1
        event.current_buffer.document = Document(choices[to % len(choices)].typed)

    session: PromptSession[str] = PromptSession(
        screen, key_bindings=keys, erase_when_done=True, output=create_output(sys.stderr)
    )
    while not (reply := session.prompt().strip()):
        pass
    return reply
