"""The sheets of a workbook that hold the cases."""

import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.tables.blocks import first_few
from whydx.kb.tables.cells import UNCALCULATED, Formatted, cell_text
from whydx.kb.tables.formats.markup import Markup, read_markup
from whydx.kb.tables.layout import (
    BLOCK_CELLS,
    HEAD_ROWS,
    Header,
    Matrix,
    Row,
    as_matrix,
    find_header,
    is_blank,
)
from whydx.kb.text import find, folded, suggest, worded


class SheetGrid:
    """A sheet's first rows as `head`, and all of them in blocks."""

    separator = ""

    def __init__(self, source: str, rows: list[list[Any]], markup: Markup) -> None:
        self.source, self._rows = source, rows
        _apply(markup, rows)
        self.head: list[Row] = list(rows[:HEAD_ROWS])
        hidden = [str(row + 1) for row in markup.hidden if row < len(rows) and any(map(cell_text, rows[row]))]
        note = "Hidden or filtered rows were read like the others: {rows}. Delete any that should not count."
        self.notes: tuple[str, ...] = (worded(note, rows=first_few(hidden, 8)),) if hidden else ()

    def blocks(self, start: int, width: int) -> Iterator[Matrix]:
        step = max(BLOCK_CELLS // width, HEAD_ROWS)
        for first in range(start, len(self._rows), step):
            yield as_matrix(self._rows[first : first + step], width)

    def cases(self, header: Header) -> list[tuple[str, ...]]:
        return [tuple(map(cell_text, row)) for row in self.head[header.end :] if any(map(cell_text, row))]


def _apply(markup: Markup, rows: list[list[Any]]) -> None:
    """Make the cells say what the sheet shows. One that is merged over several rows counts for each."""
    height = max([len(rows), *(row + 1 for row, _ in markup.uncalculated)])
    width = max([*map(len, rows[:1]), *(column + 1 for _, column in markup.uncalculated)], default=0)
    rows += [[] for _ in range(height - len(rows))]
    for cells in rows:
        cells += [""] * (width - len(cells))
    for (row, column), number_format in markup.formats.items():
        if row < height and column < width and type(rows[row][column]) in (int, float):
            rows[row][column] = Formatted(rows[row][column])
            rows[row][column].number_format = number_format
    for row, column in markup.uncalculated:
        rows[row][column] = UNCALCULATED
    for (top, left), (bottom, _) in markup.merged:
        for cells in rows[top + 1 : bottom + 1] if left < width else ():
            if not all(map(is_blank, cells)):
                cells[left] = rows[top][left]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, SyntaxError, KeyError, ValueError) as error:
        raise InputError(
            f"{path}: cannot be read as a workbook: it is damaged, has a password, or is another kind "
            "of file. Open it in Excel and save it as .xlsx."
        ) from error


def read_sheets(path: Path, wanted: Collection[str], name: str | None) -> dict[str, SheetGrid]:
    """The sheet of this name, or else the sheets that have the most wanted columns, with rows under them."""
    with path.open("rb") as file, _reading(path):
        markups = read_markup(path, file)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = {sheet.name: sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet}
        if not sheets:
            raise InputError(f"{path}: holds no table.")
        if name is not None and find(name, sheets) is None:
            raise InputError(f"{path}: no sheet is called '{name}'. {suggest(name, sheets)}")
        grids = {}
        for title in sheets if name is None else [str(find(name, sheets))]:
            source = f"{path}, sheet '{title}'" if len(sheets) > 1 else str(path)
            grids[title] = _grid(
                book, title, source, markups(title), merges=path.suffix.lower() not in (".ods", ".xlsb")
            )
    visible = {title for title, sheet in sheets.items() if sheet.visible == SheetVisibleEnum.Visible}
    return _chosen(path, grids, visible, wanted) if len(grids) > 1 else grids


def _grid(book: CalamineWorkbook, title: str, source: str, markup: Markup, *, merges: bool) -> SheetGrid:
    if markup.cells > limits.SHEET_CELLS:
        raise InputError(
            f"{source}: spans more than the limit of {limits.SHEET_CELLS:,} cells. Delete any stray cells "
            "far from the table, or save it as CSV."
        )
    sheet = book.get_sheet_by_name(title, load_merged_cells=merges)
    markup.merged += sheet.merged_cell_ranges if merges else []
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row in rows:
        if CellError in map(type, row):
            row[:] = [cell.value if isinstance(cell, CellError) else cell for cell in row]
    return SheetGrid(source, rows, markup)


def _chosen(
    path: Path, grids: dict[str, SheetGrid], visible: set[str], wanted: Collection[str]
) -> dict[str, SheetGrid]:
    headers = {title: header for title, grid in grids.items() if (header := find_header(grid.head, wanted))}
    cases = {title: grids[title].cases(header) for title, header in headers.items()}
    fits = {}
    for title, header in headers.items():
        is_table = sum(map(bool, header.names)) > 1 and bool(cases[title])
        others = (other.names for name, other in headers.items() if name != title)
        is_table = is_table and not any(_is_codebook(grids[title], names) for names in others)
        fits[title] = (header.matches * is_table, is_table, title in visible)
    best = [title for title, fit in fits.items() if fit == max(fits.values())] or list(grids)[:1]
    if len(best) > 1:
        alike = len({frozenset(map(folded, filter(None, headers[title].names))) for title in best}) == 1
        copied = _copied([cases[title] for title in best])
        if not alike or copied:
            why = " They have rows in common." if copied else " Their columns differ."
            why = " None has the columns asked for." if wanted and not fits[best[0]][0] else why
            titles = ", ".join(f"'{title}'" for title in best)
            raise InputError(f"{path}: the cases could be on any of {titles}.{why} Choose one with --sheet.")
    return {title: grids[title] for title in best}


def _is_codebook(grid: SheetGrid, names: list[str]) -> bool:
    """Whether a sheet lists most of another's columns, one under the other."""
    wanted = set(map(folded, names)) - {""}
    columns = zip(*(row[:3] for row in grid.head), strict=False)
    return any(
        len(wanted & {folded(cell_text(c)) for c in cells}) > max(len(wanted) / 2, 2) for cells in columns
    )


def _copied(sheets: list[list[tuple[str, ...]]]) -> bool:
    """Whether a sheet mostly repeats an earlier one, in rows that do not repeat by chance."""
    seen: set[tuple[str, ...]] = set()
    for at, rows in enumerate(sheets):
        distinct = set(rows)
        unique = len(distinct) > 0.9 * len(rows) and 2 * len(distinct & seen) > len(rows)
        if unique or rows in sheets[:at]:
            return True
        seen |= distinct
    return False
