"""Reading one reply: on a terminal with arrow keys or by typing, and otherwise a line from the pipe."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from whydx.kb.text import bare
from whydx.views.terminal.console import printable

_VISIBLE_CHOICES = 12
_LONGEST_NAME = 5  # in words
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


def completions(typed: str, names: Mapping[str, str]) -> list[tuple[str, int]]:
    """The names that the end of a line begins, or else begins a word of, each with the length it replaces.

    `names` gives the finding that each names. One name is offered for each finding.
    """
    clause = re.split("[,;.]", typed)[-1]
    for word in list(re.finditer(r"\S+", clause))[-_LONGEST_NAME:]:
        fragment = clause[word.start() :]
        begun, offered = bare(fragment), dict[str, str]()
        if len(begun) < 2 or fragment.endswith(" "):
            continue
        for name in sorted(names, key=lambda name: not bare(name).startswith(begun)):
            if f" {begun}" in f" {bare(name)}":
                offered.setdefault(names[name], name)
        if offered:
            return [(name, len(fragment)) for name in offered.values()]
    return []


def free_reply(question: str, hint: str, names: Mapping[str, str], draft: str = "") -> str:
    """A line of text, with `completions` to pick by Tab or the arrow keys. It may be empty."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.output import create_output

    class Names(Completer):
        def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
            for name, length in completions(document.text_before_cursor, names):
                meaning = "" if names[name] == name else names[name]
                yield Completion(printable(name), -length, display_meta=printable(meaning))

    session: PromptSession[str] = PromptSession(
        [("bold", f"{printable(question)}\n"), ("fg:ansibrightblack", f"  {hint}\n"), ("", "> ")],
        completer=Names(),
        erase_when_done=True,
        output=create_output(sys.stderr),
    )
    return session.prompt(default=draft).strip()
