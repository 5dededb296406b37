"""Writing tables as CSV, TSV and Excel files in which text stays text."""

import csv
import datetime
import io
import math
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, check_output, writing

if TYPE_CHECKING:
    import pandas as pd

PERCENT = "0.0%"

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1 << 20, 1 << 14, 32_767
_WIDEST = 60
_FORMULA = re.compile(r"\s*(?:[=@＝＠＋－]|[-+](?![-+/ ]*\Z|[0-9., ]+(?:[eE][-+]?[0-9]+)?%? *\Z))")
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd h:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "h:mm:ss",
    datetime.timedelta: "[hh]:mm:ss",
}


def check_table_name(path: FilePath) -> str:
    """The suffix of a table to be written."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path}: a table is written as .csv, .tsv or .xlsx. End the name in one of those.")
    return suffix


def check_table_output(
    path: FilePath, columns: Sequence[str], *inputs: FilePath | None, optional: Sequence[str] = ()
) -> str:
    """The suffix of a table to be written. Refuses to replace anything but the command's own earlier result.

    That is known by its header, which ends with the command's `columns` and any of its `optional` ones.
    """
    suffix = check_table_name(path)
    check_output(path, *inputs)
    if Path(path).exists() and Path(path).stat().st_size:
        header, own = (
            [name for name in map(_unprefixed, names) if name not in optional]
            for names in (_written_header(Path(path), suffix), columns)
        )
        if header[-len(own) :] != own:
            raise InputError(
                f"{path}: this file exists, and is not a result as this command writes it. "
                "Give the output another name, or delete the file first."
            )
    return suffix


def _unprefixed(name: str) -> str:
    return re.sub("^('|whydx_)+", "", name)


def is_own_workbook(path: FilePath) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
            return b">whydx</dc:creator>" in properties.read(1 << 16)
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def _written_header(path: Path, suffix: str) -> list[str]:
    """The header of a table that has the marks of `write_table`; none for any other file."""
    from python_calamine import CalamineWorkbook

    try:
        if suffix == ".xlsx":
            if not is_own_workbook(path):
                return []
            with CalamineWorkbook.from_path(path) as book:
                [sheet] = book.sheet_names
                rows = book.get_sheet_by_name(sheet, load_merged_cells=False).iter_rows()
                return [str(name) for name in next(rows)]
        with path.open(encoding="utf-8", newline="") as text:
            if text.read(1) != "\ufeff":
                return []
            top = text.read(1 << 21)
        return max((next(csv.reader(io.StringIO(top), delimiter=mark)) for mark in ",;\t"), key=len)
    except Exception:  # whatever cannot be read back was not written here
        return []


def write_table(
    path: FilePath,
    chunks: Iterable["pd.DataFrame"],
    *,
    separator: str = ",",
    decimal: str = ".",
    formats: Mapping[str, str] | None = None,
    rows: int = 0,
) -> None:
    """Write chunks with the same columns as one table, whole or not at all.

    A .csv file has semicolons if that is the `separator`, and otherwise commas: Excel opens no others.
    `decimal` is for the numbers in .csv and .tsv. `formats` gives Excel number formats by column name.
    Give the number of `rows` if it is known, so that too many for a sheet are refused at once.
    """
    suffix = check_table_name(path)
    if suffix == ".xlsx":
        _check_size(rows + 1)
        write_workbook(path, {"Table": _sheet_rows(path, chunks)}, formats=formats, wrap=False)
        return
    with writing(path) as file:
        # Without the byte order mark, Excel takes UTF-8 for the local code page.
        text = io.TextIOWrapper(file, "utf-8-sig", "replace", newline="")
        writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else ";" if separator == ";" else ",")
        for place, chunk in enumerate(chunks):
            if place == 0:
                writer.writerow(_defused(str(name)) for name in chunk.columns)
            writer.writerows(zip(*(_csv_column(c.array, decimal) for _, c in chunk.items()), strict=True))
        text.detach()


def _csv_column(column: Any, decimal: str) -> Any:
    import numpy as np

    from whydx.kb.tables.cells import Stored, cells_of

    codes, texts = cells_of(column)
    texts = [text.replace(".", decimal) if isinstance(text, Stored) else _defused(text) for text in texts]
    return np.array(texts, object).take(codes).tolist()


def _defused(text: str) -> str:
    """With a leading apostrophe where a spreadsheet would run it as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def _sheet_rows(path: FilePath, chunks: Iterable["pd.DataFrame"]) -> Iterator[Sequence[object]]:
    from whydx.kb.tables.cells import distinct_cells

    for place, chunk in enumerate(chunks):
        if place == 0:
            yield [str(name) for name in chunk.columns]
        columns = []
        for name, column in chunk.items():
            codes, cells = distinct_cells(column.array)
            if any(isinstance(cell, str) and len(cell) > _CELL_CHARACTERS for cell in cells):
                raise InputError(f"{path}: a cell under '{name}' is too long for a sheet. Write a .csv file.")
            columns.append(cells.take(codes).tolist())
        yield from zip(*columns, strict=True)


def write_workbook(
    output: FilePath | BinaryIO,
    sheets: Mapping[str, Iterable[Sequence[object]]],
    *,
    formats: Mapping[str, str] | None = None,
    wrap: bool = True,
) -> None:
    """Each sheet's first row is its header; `formats` gives number formats by header.

    Rows wait in a temporary folder, so memory does not grow with them.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError, FileSizeError

    with (
        writing(output) if isinstance(output, str | PathLike) else nullcontext(output) as file,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        book.set_properties({"author": "whydx"})
        for title, rows in sheets.items():
            _add_sheet(book, title, iter(rows), formats or {}, wrap)
        try:
            book.close()
        except FileSizeError as error:
            raise InputError("The table is too large for a workbook. Write a .csv file.") from error
        except FileCreateError as error:
            raise error.args[0] from None


def _add_sheet(
    book: Any, title: str, rows: Iterator[Sequence[object]], formats: Mapping[str, str], wrap: bool
) -> None:
    @cache
    def style(number_format: str, bold: bool = False) -> Any:
        if not (number_format or bold or wrap):
            return None
        layout = {"text_wrap": True, "valign": "top"} if wrap or bold else {}
        return book.add_format({"num_format": number_format or "General", "bold": bold, **layout})

    sheet = book.add_worksheet(re.sub(r"[\\/*?:\[\]\0-\x1f]", " ", title)[:31].strip("' ") or None)
    if not (top := list(islice(rows, 100))):
        return
    header = [str(name) for name in top[0]]
    for column, name in enumerate(header):
        cells = (row[column] for row in top[1:] if column < len(row))
        widths = (len(f"{cell:.6g}" if isinstance(cell, float) else str(cell or "")) for cell in cells)
        sheet.set_column(column, column, min(max(6, len(name) + 2, *widths) + 2, _WIDEST))
        _write_text(sheet, 0, column, name, style("", True))
    by_column, number = {column: formats.get(name, "") for column, name in enumerate(header)}, 0
    for number, row in enumerate(chain(top[1:], rows), 1):
        _check_size(number + 1, len(row))
        for column, cell in enumerate(row):
            value = cell if isinstance(cell, str) else _cell_value(cell)
            if isinstance(value, str):
                _write_text(sheet, number, column, value, style(""))
            elif value is not None:
                shown = _TIME_FORMATS.get(type(value)) or getattr(cell, "number_format", None)
                sheet.write(number, column, value, style(shown or by_column.get(column, "")))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, max(len(header) - 1, 0))


def _check_size(rows: int, columns: int = 0) -> None:
    if rows > _SHEET_ROWS or columns > _SHEET_COLUMNS:
        size = f"{_SHEET_ROWS:,} rows and {_SHEET_COLUMNS:,} columns"
        raise InputError(f"A sheet holds only {size}. Write a .csv file.")


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if not text.isascii():
        text = text.encode(errors="replace").decode()
    if len(text) > _CELL_CHARACTERS:
        text = text[: _CELL_CHARACTERS - 1] + "…"
    if text.startswith("<r>"):  # XlsxWriter 3.2 would take it for its own rich-text XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text, style)


def _cell_value(value: Any) -> Any:
    """A value as one of the types that a workbook has, or None for a blank."""
    if type(value).__module__ == "numpy":
        value = value.item()
    if value is None or (isinstance(value, (float, datetime.date)) and value != value):
        return None
    if isinstance(value, bool):
        return value
    if isinstance(value, (int, float)):
        exact = abs(value) < 1e15 if isinstance(value, int) else math.isfinite(value)
        return float(value) if exact else str(value)
    if isinstance(value, datetime.datetime) and not value.tzinfo:
        day, time = value.date(), value.time()
        return day if time == datetime.time() else datetime.datetime.combine(day, time)
    return value if type(value) in _TIME_FORMATS and not getattr(value, "tzinfo", None) else str(value)
