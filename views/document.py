"""A document: what every result becomes before it is shown. The terminal and each report format render it.

All its text is plain. Escaping is the renderer's job, so that it is done once for each format.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from whydx.kb.text import format_percent

Tone = Literal["plain", "muted", "verdict", "warning", "alert"]


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Tone = "plain"
    rule: str = ""
    """The id of a rule that the text cites, which a served page links."""


@dataclass(frozen=True)
class Entry:
    label: str
    text: str
    details: Sequence[str] = ()
    is_rule: bool = False
    """The label is a rule's id, which a served page links to the rule."""
    cites: Collection[str] = ()
    """The ids that its text and details may cite, in square brackets."""
    group: str = ""
    """A subheading, which stands once over each run of entries that share it."""


@dataclass(frozen=True)
class Entries:
    """A list of labelled things, such as rules."""

    entries: Sequence[Entry]
    table: "Table | None" = None
    """The same things with their figures in columns, which a spreadsheet shows instead."""

    @property
    def margin(self) -> int:
        """The columns that a terminal keeps for the labels. One that needs more gets a line of its own."""
        return max([4, *(len(entry.label) for entry in self.entries if len(entry.label) <= 26)]) + 2


@dataclass(frozen=True)
class Figure:
    """A table's cell that reads as `text`, and is a number to a spreadsheet."""

    text: str
    value: float
    share: bool = False
    number_format: str = ""
    """How Excel shows it, if not as a plain number or percentage."""

    def __str__(self) -> str:
        return self.text


Cell = str | int | Figure


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def figure_columns(self) -> list[int]:
        """Those that are aligned to the right."""
        return [c for c in range(len(self.header)) if any(not isinstance(row[c], str) for row in self.rows)]


@dataclass(frozen=True)
class Chart:
    """Inline SVG, with its text already escaped. Formats without pictures show `table`, if it has one."""

    svg: str
    caption: str
    table: Table | None = None


Block = Paragraph | Entries | Table | Chart


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]
    on_terminal: bool = True
    detail: bool = False
    """Shown on request: by `--details`, in a page's fold, and after the rest in a report."""


@dataclass(frozen=True)
class Document:
    title: str
    sections: Sequence[Section]
    subtitle: str = ""
    footer: Sequence[str] = ()
    language: str = "en"
    data: dict[str, Any] = field(default_factory=dict)
    """The same content for programs: the JSON report, and what `--json` prints."""
    header: Sequence[str] = ()
    """Lines for the top of each printed sheet: whom it is about."""
    date: str = ""


def runs(entries: Sequence[Entry]) -> list[tuple[str, list[Entry]]]:
    return [(group, list(run)) for group, run in groupby(entries, lambda entry: entry.group)]


def percent(share: float | None, digits: int = 1) -> Cell:
    return "" if share is None or share != share else Figure(format_percent(share, digits), share, share=True)


def decimal(number: float | None, digits: int = 1) -> Cell:
    if number is None or number != number:
        return ""
    return Figure(f"{number:z.{digits}f}", number, number_format=f"{0:.{digits}f}")
