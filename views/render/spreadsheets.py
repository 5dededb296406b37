"""Writing tables as CSV, TSV and Excel files in which text stays text."""

import datetime
import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO
from xml.sax.saxutils import escape

from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, writing
from whydx.kb.text import format_number

if TYPE_CHECKING:
    import pandas as pd

PERCENT = "0.0%"

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1 << 20, 1 << 14, 32_767
_SHEET_BYTES = 2000 << 20
"""More would need ZIP64, which not every spreadsheet program reads."""
_WIDEST = 60
_SHEET_PART = "xl/worksheets/sheet1.xml"
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_FORMULA = r"\s*(?:[=@＝＠＋－]|[-+](?![-+/ ]*{end}|[0-9., ]+(?:[eE][-+]?[0-9]+)?%? *{end}))"
_IS_FORMULA = re.compile(_FORMULA.format(end=r"\Z"))
_HAS_FORMULA = re.compile("\0" + _FORMULA.format(end="\0"))


def check_table_name(path: FilePath) -> str:
    """The suffix of a table to be written. Call it to refuse a wrong one before the work is done."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path}: a table is written as .csv, .tsv or .xlsx. End the name in one of those.")
    return suffix


def write_table(
    path: FilePath,
    chunks: Iterable["pd.DataFrame"],
    *,
    separator: str = ",",
    decimal: str = ".",
    formats: Mapping[str, str] | None = None,
) -> None:
    """Write chunks with the same columns as one table, whole or not at all.

    A .csv file has semicolons if that is the `separator`, and otherwise commas: Excel opens no others.
    `decimal` is for the numbers in .csv and .tsv. `formats` gives Excel number formats by column name.
    """
    suffix = check_table_name(path)
    with writing(path) as file:
        if suffix == ".xlsx":
            _write_sheet(path, file, iter(chunks), formats or {})
        else:
            between = "\t" if suffix == ".tsv" else ";" if separator == ";" else ","
            file.writelines(text.encode(errors="replace") for text in _lines(chunks, between, decimal))


def write_workbook(
    output: FilePath | BinaryIO,
    sheets: Mapping[str, Iterable[Sequence[object]]],
    *,
    formats: Mapping[str, str] | None = None,
) -> None:
    """Write a report. Each sheet's first row is its header; `formats` gives number formats by header."""
    book = _new_workbook()
    for title, rows in sheets.items():
        _add_sheet(book, title, list(rows), formats or {})
    with writing(output) if isinstance(output, str | PathLike) else nullcontext(output) as file:
        book.save(file)


def _lines(chunks: Iterable["pd.DataFrame"], separator: str, decimal: str) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel takes UTF-8 for the local code page
    for place, chunk in enumerate(chunks):
        if place == 0:
            yield separator.join(_csv_cell(str(name), separator) for name in chunk.columns) + "\r\n"
        columns = [_csv_column(column.array, separator, decimal) for _, column in chunk.items()]
        if len(chunk):
            yield "\r\n".join(map(separator.join, zip(*columns, strict=True))) + "\r\n"


def _csv_column(column: Any, separator: str, decimal: str) -> list[str]:
    import numpy as np

    from whydx.kb.tables.cells import Stored, cells_of

    codes, texts = cells_of(column)
    if decimal != ".":
        texts = [text.replace(".", decimal) if isinstance(text, Stored) else text for text in texts]
    joined = "\0".join(["", *texts, ""])
    if any(mark in joined for mark in (separator, *'"\r\n')) or _HAS_FORMULA.search(joined):
        texts = [_csv_cell(text, separator) for text in texts]
    cells: list[str] = np.array(texts, object).take(codes).tolist()
    return cells


def _csv_cell(text: str, separator: str) -> str:
    text = "'" + text if _IS_FORMULA.match(text) else text
    quoted = any(mark in text for mark in (separator, *'"\r\n'))
    return '"' + text.replace('"', '""') + '"' if quoted else text


def _new_workbook() -> Any:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "whydx"
    return book


def _xml_text(text: str) -> str:
    """Text with the escapes that a workbook has for characters that XML lacks."""
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _cell_value(value: Any) -> Any:
    """A value as one of the types that a workbook has, or None for a blank."""
    if type(value).__module__ == "numpy":
        value = value.item()
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Real):
        exact = abs(value) < 1e15 if isinstance(value, int) else math.isfinite(value)
        return value if exact else None if value != value else str(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return None if value != value else str(value) if getattr(value, "tzinfo", None) else value
    return str(value)


def _add_sheet(book: Any, title: str, rows: Sequence[Sequence[object]], formats: Mapping[str, str]) -> Any:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    if len(rows) > _SHEET_ROWS or any(len(row) > _SHEET_COLUMNS for row in rows):
        raise InputError(f"'{title}' has more rows or columns than a sheet can hold. Write it as CSV.")
    sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]\0-\x1f]", " ", title)[:31].strip("' ") or "Sheet")
    header = dict(enumerate(map(str, rows[0]), 1)) if rows else {}
    wrapped, widths = Alignment(wrap_text=True, vertical="top"), dict[int, int]()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(map(_cell_value, row), 1):
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                text = _xml_text(value)
                cell.value = text if len(text) <= _CELL_CHARACTERS else text[: _CELL_CHARACTERS - 1] + "…"
                cell.data_type = "s"
            else:
                cell.value = value
                cell.number_format = formats.get(header.get(column, ""), cell.number_format)
            cell.alignment = wrapped
            shown = f"{value:.6g}" if isinstance(value, float) else str(value or "")
            widths[column] = max(widths.get(column, 6), len(shown) + 2 * (number == 1))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, _WIDEST)
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
    if widths:
        sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
    return sheet


def _write_sheet(
    path: FilePath, file: BinaryIO, chunks: Iterator["pd.DataFrame"], formats: Mapping[str, str]
) -> None:
    """openpyxl makes the workbook and its header. The rows go straight into the XML, many times faster."""
    import pandas as pd

    first, book = next(chunks, pd.DataFrame()), _new_workbook()
    header = [str(name) for name in first.columns]
    sheet = _add_sheet(book, "Table", [header, *first.head(100).to_numpy(object).tolist()], {})
    sheet.delete_rows(2, 100)  # they were there for the widths
    top = _parts(book)[_SHEET_PART].partition(b"</sheetData>")[0]
    rows = 1
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(_SHEET_PART, "w") as xml:
            size = xml.write(re.sub(rb"<dimension [^>]*>", b"", top))
            for chunk in chain([first], chunks):
                if rows + len(chunk) > _SHEET_ROWS:
                    raise InputError(f"{path}: a sheet holds only {_SHEET_ROWS:,} rows. Write a .csv file.")
                for start in range(0, len(chunk), 10_000):
                    part = chunk.iloc[start : start + 10_000]
                    content = _rows_xml(path, sheet, part, rows + 1, formats).encode()
                    if size + len(content) > _SHEET_BYTES:
                        raise InputError(f"{path}: too large for a workbook. Write a .csv file.")
                    size += xml.write(content)
                    rows += len(part)
            if header:
                sheet.auto_filter.ref = f"A1:{sheet.cell(1, len(header)).column_letter}{rows}"
            parts = _parts(book)
            xml.write(b"".join(parts.pop(_SHEET_PART).partition(b"</sheetData>")[1:]))
        for name, content in parts.items():
            archive.writestr(name, content)


def _parts(book: Any) -> dict[str, bytes]:
    saved = io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _rows_xml(
    path: FilePath, sheet: Any, chunk: "pd.DataFrame", start: int, formats: Mapping[str, str]
) -> str:
    import numpy as np

    from whydx.kb.tables.cells import distinct_cells

    columns = []
    for name, column in chunk.items():
        codes, cells = distinct_cells(column.array)
        as_xml = partial(_cell_xml, sheet, formats.get(str(name), ""))
        if any(isinstance(cell, str) and len(cell) > _CELL_CHARACTERS for cell in cells):
            raise InputError(f"{path}: a cell under '{name}' is too long for a sheet. Write a .csv file.")
        columns.append(np.array(list(map(as_xml, cells)), object).take(codes).tolist())
    rows = enumerate(map("".join, zip(*columns, strict=True)), start)
    return "".join(f'<row r="{number}">{cells}</row>' for number, cells in rows)


def _cell_xml(sheet: Any, number_format: str, value: Any) -> str:
    value = value if isinstance(value, str) else _cell_value(value)
    if value is None or value == "":
        return "<c/>"
    if isinstance(value, str):
        space = ' xml:space="preserve"' if value != value.strip() or "\n" in value else ""
        return f'<c t="inlineStr"><is><t{space}>{escape(_xml_text(value))}</t></is></c>'
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    number_format = getattr(value, "number_format", number_format)
    if isinstance(value, int | float) and not number_format:
        return f"<c><v>{format_number(value)}</v></c>"
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils.datetime import to_excel

    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    cell = WriteOnlyCell(sheet, value)
    cell.number_format = cell.number_format if cell.is_date else number_format or "General"
    number = to_excel(value) if cell.is_date else value  # type: ignore[no-untyped-call]
    return f'<c s="{cell.style_id}"><v>{format_number(number)}</v></c>'
