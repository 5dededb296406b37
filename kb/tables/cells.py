"""One column's cells as text, held as codes into a list, so that work is done once for each distinct cell."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import compress, takewhile
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb.answers import UNKNOWN_MARKS
from whydx.kb.text import bare, folded, format_number, parse_number, tidy, worded

Codes = NDArray[np.int32]
Mask = NDArray[np.bool_]
Rows = NDArray[np.int64]
Positions = NDArray[np.intp]

SAMPLE = 200
"""So many distinct cells are enough to show how a column is written."""
UNKNOWN = "#N/A"
"""Stands for a cell that is to be unknown, whatever the codes for that are."""
UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose result the workbook does not hold."""
DASHES = frozenset({"-", "--", "–", "—", "−"})
ERROR_CELLS = frozenset(
    {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
)
_MISSING_CODES = frozenset(
    {".", "..", "n.a.", "n/k", "nd", "n/d", "missing", "not done", "not known", "not asked", "not recorded"}
    | {"not tested", "not measured", "not available", "not applicable", "no information", "\\n", "<na>"}
    | {"unk", "nask", "asku", "ni", "navu"}  # HL7's, which REDCap offers
    | {"don’t know", "do not know", "not sure", "unsure", "prefer not to say", "pending", "khong ro", "kxn"}
    | set(map(folded, ("không làm", "chưa làm", "không đo", "chưa đo", "không đo được", "chưa xn")))
    | set(map(folded, ("không có thông tin", "không xét nghiệm", "chưa xét nghiệm")))
)
_CODED = frozenset({"-9", "-77", "-88", "-99", "-999", "999", "9999"})
_PLUS = re.compile(r"\(?[0-9]?\++\)?|\+/-|±")
_SYNONYMS = [
    (
        {"positive", "pos", "+", "+ve", "(+)", "dương tính", "duong tinh"},
        {"negative", "neg", "-", "-ve", "(-)", "âm tính", "am tinh"},
    ),
    ({"male", "m", "man", "nam"}, {"female", "f", "woman", "nữ", "nu"}),
]


class Stored(str):
    """The text of a cell that was stored as a number, so that its point is beyond doubt."""

    __slots__ = ()


class Formatted(float):
    """A workbook's number that is shown as something else: 0.45 as `45%`, or 7 as `007`."""

    number_format: str

    def __str__(self) -> str:
        if self.number_format.strip("0"):
            return Stored(f"{self * 100:.15g}%")
        return format_number(self).zfill(len(self.number_format))


class Cells(NamedTuple):
    codes: Codes
    texts: list[str]
    """Each is in use. One may be listed twice."""

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes, minlength=len(self.texts))

    def holding(self, texts: Iterable[int]) -> Mask:
        """Which cells have one of the texts at these positions."""
        chosen = np.zeros(len(self.texts), bool)
        chosen[list(texts)] = True
        return chosen[self.codes]

    def replacing(self, texts: Collection[int], new: str) -> "Cells":
        return Cells(self.codes, [new if at in texts else text for at, text in enumerate(self.texts)])

    def take(self, chosen: NDArray[Any]) -> "Cells":
        codes, used = pd.factorize(self.codes[chosen])
        return Cells(codes.astype(np.int32), [self.texts[text] for text in used.tolist()])


def cell_text(cell: object) -> str:
    """A cell of a workbook or DataFrame as a CSV file would hold it."""
    if isinstance(cell, str):
        return cell
    if type(cell) is float:
        return "" if cell != cell else Stored(format_number(cell))
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    if isinstance(cell, np.floating):
        return cell_text(float(str(cell)))
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def distinct_cells(column: Any) -> tuple[Codes, NDArray[np.object_]]:
    """A NumPy or pandas array as codes into its cells, of which equal ones may still be listed twice."""
    if isinstance(column, pd.arrays.NumpyExtensionArray):
        column = np.asarray(column)
    if not (isinstance(column, np.ndarray) and column.dtype == object):
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        cells = distinct.astype(object) if distinct.dtype == np.float64 else np.array(list(distinct), object)
        cells[pd.isna(distinct)] = None
        return codes.astype(np.int32), cells
    # The bytes of an array of objects are their addresses. Cells read from a file share a few objects,
    # so this is several times faster than hashing text, and it keeps True apart from 1.
    codes, addresses = pd.factorize(np.frombuffer(column.tobytes(), np.intp), size_hint=256)
    chosen = np.empty(len(addresses), np.intp)
    chosen[codes] = np.arange(len(codes))
    cells = column[chosen]
    if pd.api.types.infer_dtype(cells, skipna=False) != "string":
        cells[pd.isna(cells)] = None
    return codes.astype(np.int32), cells


def cells_of(column: Any) -> Cells:
    codes, cells = distinct_cells(column)
    if pd.api.types.infer_dtype(cells, skipna=False) != "string":
        if set(map(type, cells)) <= {str, float}:  # a workbook's cells share no objects
            equal, cells = pd.factorize(cells)
            codes = equal.astype(np.int32).take(codes)
        cells = np.array([cell_text(cell) for cell in cells], object)
    merged, texts = pd.factorize(cells)
    return Cells(codes if len(texts) == len(cells) else merged.astype(np.int32).take(codes), texts.tolist())


def unknown_marks(spellings: Iterable[str], missing: Collection[str] = ()) -> frozenset[str]:
    """The folded cells that mean "unknown" in a column: the user's codes, or else the usual ones.

    Beside `+`, a dash is a test result. Beside `NB` and `NC`, `NA` is a code like them. Among words, `999`
    is unknown.
    """
    if missing:
        return frozenset({"", *map(folded, missing), *ERROR_CELLS})
    marks = UNKNOWN_MARKS | _MISSING_CODES | ERROR_CELLS
    values = set(spellings) - marks
    if (words := values - _CODED) and all(value.replace(" ", "").isalpha() for value in words):
        marks, values = marks | (values & _CODED), words
    if any(map(_PLUS.fullmatch, values)):
        return marks - DASHES
    if "no" not in values and all(len(value) == 2 for value in values):
        codes = [value for value in values if value.isalpha()]
        return marks - {m for m in ("na", "nd", "ni") if any(c[0] == m[0] or c[1] == m[1] for c in codes)}
    return marks


def natural(text: str) -> list[tuple[int, str]]:
    """The key that sorts `grade 2` before `grade 10`."""
    parts = re.split("([0-9]{1,18})", folded(text))
    return [(int(part) if place % 2 else 0, part) for place, part in enumerate(parts)]


def respelt(text: str, known: Collection[str]) -> str | None:
    """The known value that a folded text means as well: `flu` for `flu.`, or `male` for `m`."""
    plain = unicodedata.normalize("NFKC", text).rstrip(".,; ")
    if plain != text and plain in known and plain[-1:].isalpha():
        return plain
    for one, other in _SYNONYMS:
        same = one if text in one else other if text in other else set()
        if same and not one.isdisjoint(known) and not other.isdisjoint(known):
            if any(len(word) == 1 for word in {*known} - one - other - {"u", "o"}):  # as in S, M, L
                return None
            return max(same.intersection(known), key=lambda word: (len(word), word))
    return None


def lookalikes(values: Iterable[str]) -> str:
    """A remark on two values that differ only in accents or punctuation: a likely slip."""
    seen: dict[str, str] = {}
    for value in values:
        other = seen.setdefault(bare(value).strip(".,;? "), value)
        if other != value:
            text = "'{one}' and '{other}' are read as two values; if they are one, spell them alike"
            return worded(text, one=other, other=value)
    return ""


def merge_spellings(
    texts: Sequence[str], counts: Iterable[int], missing: Collection[str] = (), *, ordered: bool = False
) -> tuple[tuple[str, ...], Codes]:
    """The values, each in its commonest spelling, and each text's position among them (-1 for unknown)."""
    keys = [folded(text) for text in texts]
    unknown = unknown_marks(keys, missing)
    written = set(keys) - unknown
    meant = {key: same for key in written if (same := respelt(key, written)) and same != key}
    uses: Counter[tuple[str, str]] = Counter()
    for key, text, count in zip(keys, texts, counts, strict=True):
        if key not in meant:
            uses[key, tidy(text)] += count
    keys = [meant.get(key, key) for key in keys]
    # Of spellings that are equally common, the last in code point order has the fewest capitals.
    spelling = dict(sorted(uses, key=lambda pair: (uses[pair], pair)))
    known = [key for key in dict.fromkeys(keys) if key not in unknown]
    places = {key: place for place, key in enumerate(known if ordered else sorted(known, key=natural))}
    return tuple(spelling[key] for key in places), np.array([places.get(key, -1) for key in keys], np.int32)


def whole_number(text: str) -> str | None:
    """`2` for `2` or `2.0`, but nothing for a code such as `02`."""
    written = re.fullmatch(r"(-?(?:0|[1-9][0-9]*))(?:[.,]00?)?", text.strip())
    return written[1] if written else None


def category(cells: Cells, missing: Collection[str] = ()) -> tuple[tuple[str, ...], Codes]:
    """The values and codes of a column. Whole numbers are one value however they are written: `2`, `2.0`."""
    values, places = merge_spellings(cells.texts, cells.counts().tolist(), missing)
    whole = list(takewhile(bool, (whole_number(value) or "" for value in values)))
    if len(whole) == len(values):
        values = tuple(sorted(set(whole), key=lambda value: parse_number(value) or 0))
        order = {value: place for place, value in enumerate(values)}
        places = np.array([*map(order.get, whole), -1], np.int32)[places]
    return values, places[cells.codes]


def categorical(column: pd.Categorical, missing: Sequence[str] = ()) -> tuple[tuple[str, ...], Codes]:
    """The values and codes of a pandas category, with no pass over text."""
    categories = column.categories
    texts = tuple(map(cell_text, np.asarray(categories, object).tolist()))
    ordered = bool(column.ordered) or isinstance(categories, pd.IntervalIndex)
    values, places = _categories(texts, ordered, tuple(missing))
    return values, column.codes.astype(np.int32) if places is None else places.take(column.codes)


@lru_cache(maxsize=1024)
def _categories(
    texts: tuple[str, ...], ordered: bool, missing: tuple[str, ...]
) -> tuple[tuple[str, ...], Codes | None]:
    values, places = merge_spellings(texts, [1] * len(texts), missing, ordered=ordered)
    return values, None if (places == np.arange(len(texts))).all() else np.append(places, np.int32(-1))


def kept_values(values: tuple[str, ...], codes: Codes, kept: Mask) -> tuple[tuple[str, ...], Codes]:
    """Some of a category's values, with the others unknown."""
    if kept.all():
        return values, codes
    places = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1).astype(np.int32)
    return tuple(compress(values, kept)), places[codes]
