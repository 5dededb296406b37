"""HTML, for reports and for the pages alike. The templates escape everything except a chart's own SVG."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from whydx.views.document import Cell, Figure, Table, runs
from whydx.views.wording import capitalised

_FOLDER = Path(__file__).parent.parent / "templates"
_LETTERS_ACROSS = 116
"""Of a table's smallest type, across A4 paper."""
_LETTERS_ON_A_PHONE = 46
_ROOM_FOR_PROSE = 12
"""What a column of sentences needs beyond its longest word."""
_PADDING = 2


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"capitalised": capitalised, "kind": lambda block: type(block).__name__}
    environment.globals |= {
        "style": style,
        "pieces": pieces,
        "layout": layout,
        "is_zero": is_zero,
        "runs": runs,
    }
    return environment


@cache
def style(*names: str) -> Markup:
    return Markup("".join((_FOLDER / name).read_text(encoding="utf-8") for name in names))


def layout(table: Table) -> str:
    """A table's classes.

    A grid of counts, such as a confusion matrix, has its long names set upright, and scrolls past its labels.
    Any other table that is too wide for a phone is stacked there, each cell beside its column's title.
    """
    counts = all(isinstance(cell, int) or is_zero(cell) for row in table.rows for cell in row[1:])
    width = sum(_widths(table, upright=False))
    matrix = len(table.rows) > 1 and [*table.header[1 : len(table.rows) + 1]] == [
        row[0] for row in table.rows
    ]
    grid = counts and (
        width > _LETTERS_ACROSS * 0.8 or len(table.header) == len(table.rows) + 1 > 2 or matrix
    )
    prose = sum(
        any(len(str(row[c])) > 2 * _ROOM_FOR_PROSE for row in table.rows) for c in range(len(table.header))
    )
    classes = {
        "grid": grid,
        "matrix": grid and matrix,
        "upright": grid and width > _LETTERS_ON_A_PHONE and any(len(title) > 4 for title in table.header[1:]),
        "dense": not grid and (len(table.header) > 7 or width > _LETTERS_ACROSS * 0.8),
        "stacked": not grid and width + prose * _ROOM_FOR_PROSE > _LETTERS_ON_A_PHONE,
    }
    return " ".join(name for name, applies in classes.items() if applies)


def is_zero(cell: Cell) -> bool:
    return (cell.value if isinstance(cell, Figure) else cell) == 0


def pieces(table: Table) -> Iterator[Table]:
    """A table too wide for paper comes in several pieces, each of which repeats the first column."""
    classes = layout(table)
    widths = _widths(table, "upright" in classes)
    across = _LETTERS_ACROSS * (0.9 if "grid" in classes else 1)  # its figures are bold, between borders
    groups: list[list[int]] = [[0]] if widths else []
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[c] for c in (*groups[-1], column)) > across:
            groups.append([0])
        groups[-1].append(column)
    for group in groups:
        yield Table([table.header[c] for c in group], [[row[c] for c in group] for row in table.rows])


def _widths(table: Table, upright: bool) -> list[int]:
    """The least that each column needs, in letters: text wraps at spaces, and figures do not wrap."""

    def width(cell: object) -> int:
        return min(max(map(len, cell.split()), default=0), 24) if isinstance(cell, str) else len(str(cell))

    return [
        max([2 if upright and c else width(title), *(width(row[c]) for row in table.rows)]) + _PADDING
        for c, title in enumerate(table.header)
    ]
