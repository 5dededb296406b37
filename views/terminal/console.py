"""The terminal, on which users' text stays text: no markup, no emoji codes, no control characters."""

import json
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from whydx.miner.method import Progress

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LONG_WORK_SECONDS = 0.5


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\t", " "))


def plain(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def console(stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 200
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def say(text: str = "", style: str = "", indent: int = 0, stderr: bool = False, label: str = "") -> None:
    """A paragraph. It is wrapped on a terminal, but not in a pipe. `label` stands in the indent."""
    out = console(stderr)
    width = max(min(out.width, 110) - indent, 20) if out.is_terminal else max(2 * len(text), 1)
    margin = plain(label, "cyan")
    for line in plain(text, style).wrap(out, width):
        line.rstrip()
        out.print(
            Text.assemble(margin, " " * max(indent - margin.cell_len, 1 if margin and text else 0), line),
            soft_wrap=True,
        )
        margin = Text()


def show(renderable: RenderableType, indent: int = 0, stderr: bool = False) -> None:
    console(stderr).print(Padding(renderable, (0, 0, 0, indent), expand=False))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: Iterable[int] = ()) -> None:
    """`right` lists the columns of figures."""
    table, figures = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False), set(right)
    for number, title in enumerate(header):
        table.add_column(plain(title), justify="right" if number in figures else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    show(table, indent=2)


def show_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2, allow_nan=False)
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


@contextmanager
def progress(description: str) -> Iterator[Progress]:
    """A bar for work that may have to be compiled first, which is then said."""
    from whydx.views.terminal.compiling import announce_compiling

    announce_compiling(say)
    with bar(description) as advance:
        yield advance


@contextmanager
def bar(description: str) -> Iterator[Progress]:
    """A bar on standard error, which appears only on a terminal and only once the work proves long.

    It pulses until the work first says how far it is.
    """
    from rich.progress import Progress as Bars

    bars = Bars(console=console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task, timer = bars.add_task(description, total=None), threading.Timer(_LONG_WORK_SECONDS, bars.start)
    timer.start()
    try:
        yield lambda share: bars.update(task, completed=share, total=1)
    finally:
        timer.cancel()
        timer.join()
        if bars.live.is_started:
            bars.stop()
