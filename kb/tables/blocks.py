"""A table as named columns and blocks of data rows, with a record of what reading it decides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.cases import LeftOut, Sheets, row_name
from whydx.kb.errors import InputError
from whydx.kb.tables import layout
from whydx.kb.tables.cells import SAMPLE, Cells, Mask, Rows, cell_text, cells_of
from whydx.kb.tables.layout import Matrix
from whydx.kb.text import folded, suggest, worded


@dataclass(frozen=True, eq=False)
class TableColumn:
    name: str
    place: int
    rows: Rows
    load: Callable[[], Any]
    """Gives its Cells, or a DataFrame's array. A long file's columns are unpacked only when needed."""
    sample: Sequence[str] = ()
    """Some of its texts. A DataFrame's numbers and categories have none."""

    @cached_property
    def data(self) -> Any:
        return self.load()

    @cached_property
    def cells(self) -> Cells:
        return self.data if isinstance(self.data, Cells) else cells_of(self.data)

    def take(self, chosen: NDArray[np.intp]) -> "TableColumn":
        load = self.load
        return replace(self, rows=self.rows[chosen], load=lambda: load().take(chosen))

    def with_cells(self, cells: Cells, name: str = "") -> "TableColumn":
        return replace(self, name=name or self.name, load=lambda: cells, sample=cells.texts[:SAMPLE])


class Block(NamedTuple):
    arrays: Sequence[Any]
    """For each column, its Cells or a DataFrame's array."""
    rows: Rows
    original: Matrix | pd.DataFrame


class Table:
    def __init__(self, source: str, header: list[str], separator: str) -> None:
        if len(header) > limits.TABLE_COLUMNS:
            raise InputError(f"{source}: more than the limit of {limits.TABLE_COLUMNS:,} columns.")
        self.source = source
        self.header = header
        self.names = layout.unique_names(header)
        self.labels = [""] * len(header)
        """What a row of questions, or a statistics program, says of each column."""
        self.separator = separator
        """Empty for a workbook."""
        self.shows_formats = True
        """Whether a cell that is shown as 45% is read as that, and not as 0.45."""
        self.sheets: Sheets = ()
        self.left_out: list[LeftOut] = []
        """Rows that hold no case. Complete once the blocks have been read."""
        self.notes: list[str] = []
        self.codes: dict[str, list[float]] = {}
        """By column, the numbers such as 999 that were found to stand for unknown."""
        self.faults: list[tuple[int, int, str]] = []
        """The row, column and message of each cell that cannot be read."""

    def blocks(self) -> Iterator[Block]:
        """The data rows, in at least one block."""
        raise NotImplementedError

    def columns(self, block: Block) -> list[TableColumn]:
        def column(place: int, array: Any) -> TableColumn:
            return TableColumn(self.names[place], place, block.rows, lambda: array, _sample(array))

        return [column(place, array) for place, array in enumerate(block.arrays)]

    def whole(self) -> list[TableColumn]:
        """Every column, with all its rows."""
        packed, parts = [_Packed() for _ in self.names], []
        for block in self.blocks():
            parts.append(block.rows)
            for column, cells in zip(packed, block.arrays, strict=True):
                column.add(cells, bool(self.separator))
        rows = np.concatenate(parts)
        return [TableColumn(self.names[at], at, rows, c.cells, c.sample) for at, c in enumerate(packed)]

    def find(self, name: object) -> int | None:
        """The position of the column with this name or label."""
        return self._places.get(folded(cell_text(name)))

    @cached_property
    def _places(self) -> dict[str, int]:
        labelled = {folded(label): place for place, label in enumerate(self.labels) if label}
        return labelled | {folded(name): place for place, name in enumerate(self.names)}

    def place(self, name: object, flag: str) -> int:
        """The position of a column that the user named."""
        if (place := self.find(name)) is None:
            hint = suggest(cell_text(name), self.names)
            raise InputError(f"{self.source}: no column is called '{name}' ({flag}). {hint}")
        if flag == "--target" and [folded(known) for known in self.header].count(folded(cell_text(name))) > 1:
            raise InputError(f"{self.source}: more than one column is called '{name}'. Rename the others.")
        return place

    def frame(self, block: Block) -> pd.DataFrame:
        """A block as it was in the source. The rows of a file are indexed by their numbers."""
        if isinstance(block.original, pd.DataFrame):
            return block.original
        return pd.DataFrame(block.original, block.rows, self.header, dtype=object)

    def cell_name(self, place: int, row: int) -> str:
        return row_name(self.sheets, row, layout.column_letter(place))

    def note(self, column: TableColumn, text: str, chosen: Mask | None = None) -> None:
        """Record a decision about a column, or about some of its cells if there are any.

        Notes reach reports, so they name cells and never quote them.
        """
        if chosen is None:
            self.notes.append(worded("'{column}': {text}.", column=column.name, text=text))
        elif len(rows := np.unique(column.rows[chosen])):
            names = ", ".join(self.cell_name(column.place, row) for row in rows[:8].tolist())
            cells = worded("cell {cells}" if len(rows) == 1 else "cells {cells}", cells=names)
            if len(rows) > 8:
                cells = worded("cells {cells} and {count} more", cells=names, count=len(rows) - 8)
            self.notes.append(
                worded("'{column}', {cells}: {text}.", column=column.name, cells=cells, text=text)
            )

    def reject(self, column: TableColumn, chosen: Mask, why: Callable[[str], str]) -> None:
        """Record that some cells cannot be read. `why` is given the text of each."""
        for at in np.flatnonzero(chosen).tolist():
            row, message = int(column.rows[at]), ""
            if len(self.faults) < 10 * limits.BAD_CELLS:
                cell = f"cell {self.cell_name(column.place, row)} ('{column.name}')"
                message = f"{cell}: {why(column.cells.texts[column.cells.codes[at]])}"
            self.faults.append((row, column.place, message))

    def fault_lines(self) -> list[str]:
        faults = sorted(set(self.faults))
        lines = [message for _, _, message in faults if message][: limits.BAD_CELLS]
        return (
            [*lines, f"and {len(faults) - len(lines):,} more cells."] if len(faults) > len(lines) else lines
        )

    def refuse_faults(self) -> None:
        if self.faults:
            raise InputError("\n".join(f"{self.source}, {line}" for line in self.fault_lines()))


def _sample(array: Any) -> Sequence[str]:
    if isinstance(array, Cells):
        return array.texts[:SAMPLE]
    if isinstance(array, pd.Categorical) or array.dtype.kind != "O":
        return ()
    return cells_of(array[: 5 * SAMPLE]).texts[:SAMPLE]


class _Packed:
    """A column of a file, block by block. Many distinct texts take far less room as one string."""

    def __init__(self) -> None:
        self.codes: list[NDArray[Any]] = []
        self.texts: list[str | list[str]] = []
        self.sample: list[str] = []

    def add(self, cells: Cells, is_text: bool) -> None:
        self.codes.append(cells.codes.astype(np.min_scalar_type(len(cells.texts))))
        self.texts.append("\0".join(cells.texts) if is_text and cells.texts else cells.texts)
        self.sample = list(dict.fromkeys(self.sample + cells.texts[:SAMPLE]))[:SAMPLE]

    def cells(self) -> Cells:
        parts = [texts.split("\0") if isinstance(texts, str) else texts for texts in self.texts]
        starts = accumulate(map(len, parts[:-1]), initial=0)
        codes = np.concatenate([c.astype(np.int32) + at for c, at in zip(self.codes, starts, strict=True)])
        texts = [text for part in parts for text in part]
        if 2 * len(texts) > len(codes) or len(parts) == 1:
            return Cells(codes, texts)
        merged = cells_of(np.array(texts, object))
        return Cells(merged.codes[codes], merged.texts)


def joined(blocks: Iterable[Block]) -> Block:
    """Blocks as one, for a table in which the rows of a case may be anywhere."""
    parts = list(blocks)
    rows, originals = np.concatenate([part.rows for part in parts]), [part.original for part in parts]
    if frames := [original for original in originals if isinstance(original, pd.DataFrame)]:
        frame = pd.concat(frames)
        return Block([column.array for _, column in frame.items()], rows, frame)
    matrix = np.concatenate(originals)
    return Block([cells_of(column) for column in matrix.T], rows, matrix)


def some_rows(rows: Rows, sheets: Sheets = ()) -> str:
    """`1 row (row 4)`, `70 rows (rows 4, 9, 12, 13, 20, ...)`."""
    names = first_few([row_name(sheets, row) for row in rows[:6].tolist()], 5)
    if len(rows) == 1:
        return worded("1 row (row {rows})", rows=names)
    return worded("{count} rows (rows {rows})", count=f"{len(rows):,}", rows=names)


def first_few(names: Sequence[str], most: int, quote: str = "") -> str:
    """`a, b, c, ...`, which reads the same in every language."""
    shown = ", ".join(f"{quote}{name}{quote}" for name in names[:most])
    return f"{shown}, ..." if len(names) > most else shown
