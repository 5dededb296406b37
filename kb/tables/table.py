"""Opening a table: a DataFrame, a text file, a workbook, or the file of a statistics program."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd

from whydx.kb import limits
from whydx.kb.cases import LeftOut
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.tables import layout
from whydx.kb.tables.blocks import Block, Table, TableColumn, first_few, joined, some_rows
from whydx.kb.tables.cells import Rows, cell_text, cells_of, unknown_marks
from whydx.kb.tables.formats.delimited import open_text
from whydx.kb.tables.formats.workbook import read_sheets
from whydx.kb.tables.layout import Matrix, Row
from whydx.kb.tables.numbers import is_code
from whydx.kb.text import folded, tidy, worded

Source = FilePath | pd.DataFrame

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_STATISTICS = {".sav": "SPSS", ".zsav": "SPSS", ".dta": "Stata"}
_FRAME_ROWS = 1 << 17


class Grid(Protocol):
    source: str
    separator: str
    head: list[Row]
    notes: tuple[str, ...]

    def blocks(self, start: int, width: int) -> Iterator[Matrix]: ...


@contextmanager
def open_table(
    source: Source, wanted: Iterable[object], sheet: str | None = None, encoding: str | None = None
) -> Iterator[Table]:
    """Find the table. The names of wanted columns help to choose the sheet, separator and header."""
    suffix = "" if isinstance(source, pd.DataFrame) else Path(source).suffix.lower()
    if sheet is not None and suffix not in _WORKBOOKS:
        name = "the table" if isinstance(source, pd.DataFrame) else source
        raise InputError(f"{name}: only a workbook has sheets. Leave out --sheet.")
    if isinstance(source, pd.DataFrame):
        yield FrameTable(source)
        return
    path, keys = Path(source), {folded(cell_text(name)) for name in wanted} - {""}
    if suffix == ".numbers":
        raise InputError(f"{path}: .numbers files cannot be read. Export it as .xlsx or as CSV.")
    try:
        if suffix in _WORKBOOKS:
            tables = {title: FileTable(grid, keys) for title, grid in read_sheets(path, keys, sheet).items()}
            table = _Stacked(str(path), tables) if len(tables) > 1 else next(iter(tables.values()))
            table.shows_formats = suffix not in (".xls", ".xlsb")
            yield table
        elif suffix in _STATISTICS:
            yield _labelled(path, _STATISTICS[suffix], encoding)
        else:
            with open_text(path, keys, encoding) as text:
                yield FileTable(text, keys)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from error


class FrameTable(Table):
    def __init__(self, frame: pd.DataFrame, source: str = "the table") -> None:
        super().__init__(source, [cell_text(name) for name in frame.columns.tolist()], ",")
        self._frame = frame

    def whole(self) -> list[TableColumn]:
        return self.columns(self._block(self._frame, 0))

    def blocks(self) -> Iterator[Block]:
        for start in range(0, len(self._frame) or 1, _FRAME_ROWS):
            yield self._block(self._frame.iloc[start : start + _FRAME_ROWS], start)

    @staticmethod
    def _block(frame: pd.DataFrame, start: int) -> Block:
        rows = np.arange(start + 2, start + 2 + len(frame), dtype=np.int64)
        return Block([column.array for _, column in frame.items()], rows, frame)


class FileTable(Table):
    def __init__(self, grid: Grid, wanted: set[str]) -> None:
        header = layout.find_header(grid.head, wanted)
        if header is None:
            raise InputError(f"{grid.source}: holds no table. Its first row should name the columns.")
        # In a CSV file, a row that is longer than the header has slipped. In a sheet, none can.
        width = max(map(len, grid.head[header.first : header.end if grid.separator else None]))
        super().__init__(grid.source, header.names + [""] * (width - len(header.names)), grid.separator)
        self._grid = grid
        self._start = header.end + layout.label_rows(grid.head[header.end :], header.names)
        self._head = grid.head[header.first : self._start]
        self.notes += grid.notes
        if not all(layout.is_blank(cell) for row in grid.head[: header.first] for cell in row):
            self.left_out.append(LeftOut(_row_span(1, header.first), "above the header"))
        if self._start > header.end:
            self.left_out.append(LeftOut(_row_span(header.end + 1, self._start), "describes the columns"))
            texts = [tidy(cell_text(cell)) for cell in grid.head[header.end][:width]]
            self.labels[: len(texts)] = [text if text.endswith("?") else "" for text in texts]

    def blocks(self) -> Iterator[Block]:
        width, read = len(self.header), self._start
        held, numbers = np.empty((0, width), object), np.empty(0, np.int64)
        for cells in self._grid.blocks(self._start, width):
            rows = np.arange(read + 1, read + 1 + len(cells), dtype=np.int64)
            read += len(cells)
            if read - self._start > limits.TABLE_ROWS:
                raise InputError(f"{self.source}: more than the limit of {limits.TABLE_ROWS:,} rows.")
            kept = layout.data_rows(cells, self._head)
            if kept.sum() >= layout.FOOT_ROWS and len(held) > 1000:  # so what is held cannot be the footer
                yield self._block(held, numbers, last=False)
                held, numbers = held[:0], numbers[:0]
            cells = self._without_slips(cells, rows) if cells.shape[1] > width else cells
            held, numbers = np.concatenate([held, cells[kept]]), np.concatenate([numbers, rows[kept]])
        yield self._block(held, numbers, last=True)

    def _block(self, matrix: Matrix, rows: Rows, *, last: bool) -> Block:
        columns = [cells_of(column) for column in matrix.T]
        kept = ~layout.totals(columns)
        if not kept.all():
            self.left_out.append(LeftOut(some_rows(rows[~kept]), "totals"))
        if last and len(notes := np.flatnonzero(kept)[layout.footer_start(matrix[kept], rows[kept]) :]):
            kept[notes] = False
            self.left_out.append(LeftOut(_row_span(rows[notes[0]], rows[notes[-1]]), "notes under the table"))
        if kept.all():
            return Block(columns, rows, matrix)
        return Block([cells.take(kept) for cells in columns], rows[kept], matrix[kept])

    def _without_slips(self, cells: Matrix, rows: Rows) -> Matrix:
        """Record the rows that are too long, and keep what they have over in their last cell."""
        width, over = len(self.header), cells[:, -1] != ""
        advice = f"Give every column a name, or quote a cell that holds {self.separator!r}."
        for row in rows[over].tolist():
            self.faults.append((row, width, f"row {row}: more cells than the header's {width}. {advice}"))
        cells[over, -2] += self.separator + cells[over, -1]
        return cells[:, :width]


def _row_span(first: int, last: int) -> str:
    if first == last:
        return worded("row {row}", row=first)
    return worded("rows {first} to {last}", first=first, last=last)


class _Stacked(Table):
    """Sheets with the same columns, as one table. Their rows are numbered on from each other."""

    def __init__(self, source: str, tables: Mapping[str, FileTable]) -> None:
        first = next(iter(tables.values()))
        named = [place for place, name in enumerate(first.header) if name.strip()]
        super().__init__(source, first.header[: named[-1] + 1], "")
        self.labels, self._tables = first.labels[: len(self.header)], tables
        text = "The sheets {titles} were read as one table. --sheet chooses one."
        self.notes.append(worded(text, titles=first_few(list(tables), 12, "'")))

    def cell_name(self, place: int, row: int) -> str:
        title = next(title for title, before in reversed(self.sheets) if row > before)
        return super().cell_name(self._tables[title].find(self.names[place]) or 0, row)

    def blocks(self) -> Iterator[Block]:
        before = 0
        for title, table in self._tables.items():
            self.sheets = (*self.sheets, (title, before))
            block = joined(table.blocks())
            assert isinstance(block.original, np.ndarray)
            padded = np.column_stack([block.original, np.full(len(block.rows), "", object)])
            places = [-1 if (place := table.find(name)) is None else place for name in self.names]
            matrix = padded[:, places]
            yield Block([cells_of(column) for column in matrix.T], block.rows + before, matrix)
            before += int(block.rows.max(initial=1))
            on_sheet = partial(worded, "sheet '{sheet}', {text}", sheet=title)
            self.left_out += [LeftOut(on_sheet(text=what), why) for what, why in table.left_out]
            self.notes += [on_sheet(text=note) for note in table.notes]


def _labelled(path: Path, program: str, encoding: str | None) -> Table:
    """An SPSS or Stata file, with its labels in place of its codes."""
    import pyreadstat

    read = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    with path.open("rb") as file:
        try:
            frame, about = read(file, encoding=encoding)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
            advice = "If its text is in an older encoding, give --encoding."
            raise InputError(f"{path}: cannot be read as a {program} file: {error}. {advice}") from error
    for name, labels in about.variable_value_labels.items():
        frame[name] = _with_labels(frame[name], labels)
    table = FrameTable(frame, str(path))
    table.labels = [tidy(label or "") for label in about.column_labels]
    return table


def _with_labels(column: "pd.Series[Any]", labels: Mapping[Any, str]) -> "pd.Series[Any]":
    """A measurement or scale of which only some numbers have labels stays one, without `99 = Refused`."""
    unknown = unknown_marks(map(folded, labels.values()))
    column = column.mask(column.isin([code for code, label in labels.items() if folded(label) in unknown]))
    unlabelled = set(column.dropna()) - set(labels)
    if column.dtype.kind in "iuf" and len(unlabelled) > 1:
        coded = [code for code, label in labels.items() if is_code(code) and not re.search(r"\d", label)]
        return column.mask(column.isin(coded))
    return column.astype(object).map(lambda code: labels.get(code, code))
