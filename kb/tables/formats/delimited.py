"""The rows of a CSV or TSV file."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.files import encoding_of
from whydx.kb.tables.layout import BLOCK_CELLS, HEAD_ROWS, Matrix, Row, as_matrix
from whydx.kb.text import folded

_SAMPLE_BYTES = 4 << 20
_SEPARATORS = "\t;,|"
_SAVE_AGAIN = "Save it as CSV UTF-8 or as .xlsx."


class TextGrid:
    """A file's first rows as `head`, and then the others in blocks."""

    notes: tuple[str, ...] = ()

    def __init__(self, source: str, lines: Iterator[str], wanted: Collection[str]) -> None:
        self.source = source
        top = list(islice(lines, HEAD_ROWS))
        if top and (declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', top[0], re.IGNORECASE)):
            self.separator, top = declared[1], top[1:]
        else:
            self.separator = max(_SEPARATORS, key=lambda separator: _fit(top, separator, wanted))
        self._spaced = any(re.search(rf'" *{re.escape(self.separator)} +"', line) for line in top)
        self._lines = chain(top, lines)
        self._read = 0
        self.head = self._parse(self._lines, HEAD_ROWS)

    def blocks(self, start: int, width: int) -> Iterator[Matrix]:
        yield as_matrix(self.head[start:], width, self.separator)
        while lines := list(islice(self._lines, max(BLOCK_CELLS // width, HEAD_ROWS))):
            text = "".join(lines)
            if '"' in text or {line.count(self.separator) for line in lines} != {width - 1} or width == 1:
                yield as_matrix(self._parse(chain(lines, self._lines), len(lines)), width, self.separator)
                continue
            # Where each line is one whole row, pandas gives the same cells several times faster.
            self._read += len(lines)
            yield pd.read_csv(
                io.BytesIO(text.encode()),
                sep=self.separator,
                header=None,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=self._spaced,
                low_memory=False,
            ).to_numpy()

    def _parse(self, lines: Iterable[str], count: int) -> list[Row]:
        rows: list[Row] = []
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=self._spaced, strict=True)
        try:
            rows.extend(islice(reader, count))
        except csv.Error as error:
            raise InputError(
                f"{self.source}, row {self._read + len(rows) + 1}: a quotation mark is out of place or is "
                f'never closed ({error}). Inside a quoted cell, write it twice: "".'
            ) from error
        self._read += len(rows)
        return rows


def _fit(lines: list[str], separator: str, wanted: Collection[str]) -> tuple[bool, int, bool]:
    """How well a separator does: whether it brings out a wanted name, and the cells in rows of one width."""
    if separator == ",":
        lines = [
            re.sub(r"(?<=\d),(?=\d)", ".", line) if ";" in line or "\t" in line else line for line in lines
        ]
    try:
        rows = (
            list(csv.reader(lines, delimiter=separator)) if any(separator in line for line in lines) else []
        )
    except csv.Error:
        rows = []
    widths = Counter(len(row) for row in rows if len(row) > 1)
    named = any(folded(cell.strip(' "')) in wanted for row in rows if len(row) > 1 for cell in row)
    return named, max((width * count for width, count in widths.items()), default=0), separator == ","


@contextmanager
def open_text(path: Path, wanted: Collection[str], encoding: str | None) -> Iterator[TextGrid]:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise InputError(f"--encoding: '{encoding}' is not known. Try utf-8 or windows-1258.") from error
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
            while len(sample) > _SAMPLE_BYTES // 2 and file.peek(1) and sample[-1] > 0x7F:
                sample = sample[:-4]  # not in the middle of a character
            file.seek(0)
            with io.TextIOWrapper(file, encoding or encoding_of(sample, path), newline="") as text:
                yield TextGrid(str(path), _lines(text, path), wanted)
    except UnicodeError as error:
        fault = f"is not in {encoding}" if encoding else "is in more than one encoding"
        raise InputError(f"{path}: its text {fault}. {_SAVE_AGAIN}") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: cannot be unpacked: it is damaged or is not a gzip file.") from error


def _lines(file: io.TextIOBase, path: Path) -> Iterator[str]:
    size = 0
    while line := file.readline(limits.LINE_CHARACTERS):
        size += len(line)
        if "\0" in line or len(line) == limits.LINE_CHARACTERS:
            raise InputError(f"{path}: not a table in plain text. {_SAVE_AGAIN}")
        if size > limits.TABLE_BYTES:
            raise InputError(f"{path}: larger than the limit of {limits.TABLE_BYTES >> 20} MB for a table.")
        yield line.removeprefix("\ufeff").removesuffix("\x1a")
