"""What a workbook's XML says of its cells beyond their values, which is all that calamine gives."""

import posixpath
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from whydx.kb import limits
from whydx.kb.errors import InputError

Place = tuple[int, int]
"""A row and a column, from 0."""

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')
_WORTH_PARSING = [
    re.compile(sign)
    for sign in (rb"<f[ >/]", rb":f[ >/]", rb'hidden="[1t]', rb' r="[A-Z][A-Z](?:[A-Z]|\d{5})')
]
"""A formula, a hidden row, and a cell that is far from A1."""


@dataclass
class Markup:
    formats: dict[Place, str] = field(default_factory=dict)
    """Of the numbers that are shown as percentages, or with leading zeros."""
    uncalculated: list[Place] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    cells: int = 0
    """From A1 to the last filled row and column, where that could be many."""


def read_markup(path: Path, file: BinaryIO) -> Callable[[str], Markup]:
    """A function that gives a sheet's markup by its title. A binary workbook (.xls, .xlsb) has none."""
    if not zipfile.is_zipfile(file):
        return lambda title: Markup()
    archive = zipfile.ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise InputError(
            f"{path}: unpacks to more than the limit of {limits.WORKBOOK_BYTES >> 20} MB for a workbook. "
            "Save the table as CSV."
        )
    if "xl/workbook.xml" in archive.namelist():
        return _Excel(archive).markup
    sheets = _open_document(archive) if "content.xml" in archive.namelist() else {}
    return lambda title: sheets.get(title) or Markup()


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_name(key): value for key, value in element.items()}


def shown_otherwise(number_format: str) -> bool:
    """Whether a format multiplies by 100 or pads with zeros. A `%` in quotes or after `\\` is only text."""
    positive = _LITERALS.sub("", number_format).partition(";")[0]
    return "%" in positive or bool(re.fullmatch("00+", number_format))


class _Excel:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:]
            for link in links
        }
        self._parts = {s.get("name"): parts[_attributes(s)["id"]] for s in book.iterfind(".//{*}sheet")}
        # Programs that cannot calculate store 0 for a formula, and ask Excel to work it out on loading.
        self._stale = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))
        self._formats = self._styles() if "xl/styles.xml" in archive.namelist() else {}

    def _styles(self) -> Mapping[str, str]:
        styles = ElementTree.fromstring(self._archive.read("xl/styles.xml"))
        custom = {
            f.get("numFmtId", ""): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        codes = {**_BUILT_IN_FORMATS, **custom}
        used = [codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]
        return {str(number): code for number, code in enumerate(used) if shown_otherwise(code)}

    def markup(self, title: str) -> Markup:
        markup, row, width = Markup(), -1, 0
        if not self._formats and self._is_plain(title):
            return markup
        with self._archive.open(self._parts[title]) as xml:
            for _, element in ElementTree.iterparse(xml):
                if _name(element.tag) != "row":
                    continue
                row, column = int(element.get("r", row + 2)) - 1, -1
                if element.get("hidden") in ("1", "true"):
                    markup.hidden.append(row)
                for cell in element:
                    column = _column_of(cell.get("r", "")) if cell.get("r") else column + 1
                    if len(cell):
                        width = max(width, column + 1)
                        markup.cells = width * (row + 1)
                        self._look_at(cell, (row, column), markup)
                element.clear()
        return markup

    def _look_at(self, cell: Element, place: Place, markup: Markup) -> None:
        if number_format := self._formats.get(cell.get("s", "0")):
            markup.formats[place] = number_format
        if _name(cell[0].tag) == "f":
            result = cell.findtext("{*}v") or ""
            if (not result and cell.get("t") != "str") or (self._stale and result == "0"):
                markup.uncalculated.append(place)

    def _is_plain(self, title: str) -> bool:
        """A quick look, since parsing takes longer than reading the values does."""
        with self._archive.open(self._parts[title]) as xml:
            text = b""
            while more := xml.read(1 << 22):
                text = text[-32:] + more
                if any(pattern.search(text) for pattern in _WORTH_PARSING):
                    return False
        return True


def _column_of(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _open_document(archive: zipfile.ZipFile) -> dict[str, Markup]:
    """Each sheet of an .ods file, in which equal neighbours are written once, with a count."""
    sheets, markup, row, width = {}, Markup(), 0, 0
    with archive.open("content.xml") as xml:
        for _, element in ElementTree.iterparse(xml):
            if _name(element.tag) == "table":
                sheets[_attributes(element).get("name", "")], markup, row, width = markup, Markup(), 0, 0
            if _name(element.tag) != "table-row":
                continue
            about, column = _attributes(element), 0
            rows = range(row, row := row + int(about.get("number-rows-repeated", 1)))
            for cell in map(_attributes, element):
                columns = range(column, column := column + int(cell.get("number-columns-repeated", 1)))
                if "value-type" in cell:
                    width = max(width, column)
                    markup.cells = width * row
                    if markup.cells <= limits.SHEET_CELLS:
                        _look_at_cell(cell, [(r, c) for r in rows for c in columns], markup)
            if about.get("visibility", "visible") != "visible":
                markup.hidden += rows[: 1 << 20]
            element.clear()
    return sheets


def _look_at_cell(cell: Mapping[str, str], places: list[Place], markup: Markup) -> None:
    if cell.get("value-type") == "percentage":
        markup.formats |= dict.fromkeys(places, "0.0%")
    if (height := int(cell.get("number-rows-spanned", 1))) > 1:
        markup.merged += [((row, column), (row + height - 1, column)) for row, column in places]
