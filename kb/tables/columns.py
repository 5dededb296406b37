"""Deciding what a column holds: a number, a category, or nothing to learn from."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from whydx.kb.cases import Column
from whydx.kb.model import Finding
from whydx.kb.tables.blocks import Table, TableColumn, first_few
from whydx.kb.tables.cells import (
    DASHES,
    ERROR_CELLS,
    SAMPLE,
    UNCALCULATED,
    UNKNOWN,
    Cells,
    Codes,
    Mask,
    categorical,
    category,
    merge_spellings,
    unknown_marks,
)
from whydx.kb.tables.identifiers import (
    DATE,
    MIXED_UNITS,
    header_words,
    is_measured,
    why_not_numbers,
    why_not_text,
    why_too_many,
)
from whydx.kb.tables.numbers import (
    Numbers,
    Reading,
    Style,
    ambiguous,
    commonest_unit,
    lost_thousands,
    missing_codes,
    read_numbers,
    settle,
)
from whydx.kb.tables.shapes import own_names
from whydx.kb.text import NO_WORDS, YES_WORDS, folded, format_number, worded

Kind = Literal["number", "category", "any", None]
"""What the user said that a column is. `any` is typed by its cells, but never taken for an identifier."""

EMPTY = "empty"
NO_YES = ("no", "yes")

_CHECKS = frozenset({"v", "✓", "✔", "✔️", "√", "☑", "✅", "ü"})  # Wingdings shows ü as a check mark
_CROSSES = frozenset({"x", "×", "✗", "✘", "❌", "☒"})
_TICKS = _CHECKS | _CROSSES | {"*", "+", "(+)", "•"}
_YES = YES_WORDS | {"co", "đúng", "selected"}
_NO = NO_WORDS | {"khong", "ko", "sai", "not selected", "☐"}
LETTER_PAIRS = {"t": True, "f": False}, {"c": True, "k": False}
_NUMBERED = re.compile(r"^\d ?[-.,:=)] ?(?=[^\W\d])")
_BOUND = re.compile(r" *[<>≤≥~]=? ?[0-9.,]")
_LEADING_ZERO = re.compile(r"^ *0[0-9]+ *$", re.MULTILINE)
_OWN_WORDS = (("absent", "present"), (folded("có"), folded("không")))
"""Pairs that read well as they are written."""
_SEX = re.compile(r"\b(sex|gender|gioi)\b")
_AGE = re.compile(r"\b(age|tuoi)\b")
_YEARS = re.compile(r"y|tu[oổ]i")


class Typed(NamedTuple):
    finding: Finding
    column: Column
    blank: Mask | None = None
    """Of a category that may yet turn out to be ticks, or to hold private text: its empty cells."""


class ColumnTyper:
    """Gives each column of a table as a finding, or the reason why it is none."""

    def __init__(self, table: Table, style: Style, labels: Codes) -> None:
        self.table, self.style, self.labels = table, style, labels

    def type(self, column: TableColumn, kind: Kind) -> Typed | str:
        if isinstance(column.data, pd.Categorical) and kind != "number":
            values, codes = categorical(column.data, self.style.missing)
            return Typed(Finding(column.name, values), codes)
        if kind != "category" and (numbers := stored_numbers(column.data)) is not None:
            self.table.reject(
                column, np.isinf(numbers), lambda _: "infinity is no measurement. Leave it blank."
            )
            return self._number(column, np.where(np.isinf(numbers), np.nan, numbers), kind)
        column = without_uncalculated(self.table, column)
        if kind == "category":
            values, codes = category(column.cells, self.style.missing)
            return Typed(Finding(column.name, values), codes) if values else EMPTY
        return self._from_text(column, kind)

    def _from_text(self, column: TableColumn, kind: Kind) -> Typed | str:
        cells, texts = column.cells, column.cells.texts
        reading = read_numbers(texts)
        unread = {at: folded(texts[at]) for at in np.flatnonzero(np.isnan(reading.numbers)).tolist()}
        unknown = unknown_marks(unread.values(), self.style.missing)
        words, unit = [at for at, spelling in unread.items() if spelling not in unknown], ""
        padded = bool(_LEADING_ZERO.search("\n".join(texts)))
        coded = padded and kind != "number" and not is_measured(column.name)
        if words and not coded:
            reading, unit = _with_units_and_limits(column, reading, words, sure=kind == "number")
            words = [at for at in words if np.isnan(reading.numbers[at])]
        if words and kind == "number":
            self._not_numbers(column, words, ".")
        elif words or coded:
            return self._text(column, reading.numbers, [] if coded else words)
        numbers, undecided = settle(reading, texts, self.style)
        self.table.reject(column, cells.holding(undecided), ambiguous)
        if unit == "%":
            shares = [at for at, number in enumerate(numbers) if 0 < number < 1 and at not in unread]
            self.table.reject(
                column, cells.holding(shares), lambda _: "a share among percentages. Write it with %."
            )
        typed = self._number(column, numbers[cells.codes], kind, unit)
        if isinstance(typed, Typed):
            grouped = [at for at in reading.doubtful if numbers[at] > 2 * reading.numbers[at]]
            errors = [at for at, spelling in unread.items() if spelling in ERROR_CELLS]
            self.table.note(column, "read as thousands", cells.holding(grouped))
            self.table.note(column, "a spreadsheet error, read as unknown", cells.holding(errors))
            self.table.note(
                column, "a limit, read as just past it (<5 as 4.9)", cells.holding(reading.beyond)
            )
        return typed

    def _text(self, column: TableColumn, numbers: Numbers, words: list[int]) -> Typed | str:
        """A column with words or codes in it."""
        cells, name = column.cells, column.name
        values, codes = category(cells, self.style.missing)
        known = int((codes >= 0).sum())
        counted = (codes >= 0) & ~np.isnan(numbers[cells.codes])
        measured = numbers[cells.codes][counted]
        answers = set(measured.tolist()) <= {0, 1} and any(
            says_yes(cells.texts[at]) is not None for at in words
        )
        if words and len(measured) and not answers:
            mostly = 2 * len(measured) >= known
            if mostly and (why := why_not_numbers(name, measured, self.labels[counted])):
                return why
            if mostly or all(_BOUND.match(cells.texts[at]) for at in words):
                if _has_slips(measured, known):
                    self._not_numbers(column, words, f", or use --category '{name}' or --ignore.")
                    return "not a number"
                self.table.note(column, "numbers and words, read as categories")
        if not values:
            return EMPTY
        why = why_not_text(name, values, known) or why_too_many(name, values, codes, self.labels)
        if why and why != DATE and all(commonest_unit([value]) for value in values[:SAMPLE]):
            return MIXED_UNITS
        return why or Typed(Finding(name, values), codes, blank_cells(cells))

    def _not_numbers(self, column: TableColumn, words: list[int], otherwise: str) -> None:
        advice = f"is not a number. Correct it or leave it blank{otherwise}"
        self.table.reject(column, column.cells.holding(words), lambda text: f"'{text[:60]}' {advice}")

    def _number(self, column: TableColumn, numbers: Numbers, kind: Kind, unit: str = "") -> Typed | str:
        name, known = column.name, numbers[~np.isnan(numbers)]
        if not len(known):
            return EMPTY
        labels = self.labels[~np.isnan(numbers)]
        if kind is None and not unit and known.max() > 1 and (why := why_not_numbers(name, known, labels)):
            return why
        if self.style.missing or kind != "any":
            codes = missing_codes(numbers, self.style.missing)
            numbers = without_codes(self.table, column, numbers, self.style.missing, codes)
            known = numbers[~np.isnan(numbers)]
        if not len(known):
            return EMPTY
        if kind != "number" and (known.min() == known.max() or (not unit and np.isin(known, (0, 1)).all())):
            sizes = np.unique(known)
            places = np.where(np.isnan(numbers), -1, numbers == sizes[-1] if len(sizes) > 1 else 0)
            finding = Finding(name, tuple(map(format_number, sizes)))
            return Typed(finding, places.astype(np.int32), blank_cells(column.cells))
        if kind is None and not self.table.separator:
            advice = "is a thousandth of the others. Write it without a thousands separator, or use --number."
            self.table.reject(column, lost_thousands(numbers), lambda text: f"{text} {advice}")
        return Typed(Finding(name, numeric=True, unit=unit), numbers + 0.0)


def stored_numbers(column: Any) -> Numbers | None:
    """The numbers of a DataFrame's column, if that is its type."""
    if isinstance(column, Cells) or column.dtype.kind not in "iuf":
        return None
    numbers: Numbers = column.to_numpy(np.float64, na_value=np.nan)
    if column.dtype.kind != "f" or column.dtype.itemsize != 4:
        return numbers
    # 38.1 in single precision widens to 38.0999985, which would fall on the wrong side of a bound.
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.maximum(5 - np.floor(np.log10(np.abs(numbers))), 0)
        short = np.round(numbers * scale) / scale
    return np.where(short.astype(np.float32) == numbers, short, numbers)


def without_uncalculated(table: Table, column: TableColumn) -> TableColumn:
    if table.separator or UNCALCULATED not in column.cells.texts:
        return column
    formulas = {at for at, text in enumerate(column.cells.texts) if text == UNCALCULATED}
    advice = "Open the workbook in Excel, or recalculate it in LibreOffice, and save it again."
    table.reject(
        column, column.cells.holding(formulas), lambda _: f"the formula has no saved result. {advice}"
    )
    return column.with_cells(column.cells.replacing(formulas, ""))


def without_codes(
    table: Table, column: TableColumn, numbers: Numbers, missing: Sequence[str], codes: list[float]
) -> Numbers:
    """A column's numbers, with the `codes` that stand for unknown as NaN."""
    if not codes:
        return numbers
    coded = np.isin(numbers, codes)
    if not missing:
        table.codes[column.name] = codes
        text = "{codes}, far from all others, read as unknown; --missing sets the codes"
        table.note(column, worded(text, codes=", ".join(map(format_number, codes))), coded)
    return np.where(coded, np.nan, numbers)


def _with_units_and_limits(
    column: TableColumn, reading: Reading, words: list[int], *, sure: bool
) -> tuple[Reading, str]:
    """The numbers with those such as `38.5 °C` and `<5`, unless the column is a scale: 1, 2, 2b, >3."""
    cells = column.cells
    unit = commonest_unit(cells.texts[at] for at in words)
    if not unit and not any(_BOUND.match(cells.texts[at]) for at in words):
        return reading, ""
    bare = reading.numbers[cells.codes]
    bare = bare[~np.isnan(bare)]
    fuller = read_numbers(cells.texts, unit, limits=True)
    gained = fuller.numbers[words][~np.isnan(fuller.numbers[words])]
    if sure or unit == "%":
        return (fuller, unit) if sure or len(bare) or not fuller.beyond else (reading, "")
    if not len(bare):
        plain = len(gained) - len(fuller.beyond)
        measured = plain > 2 and (len(gained) == len(words) or plain > max(8, 4 * (len(words) - len(gained))))
        return (fuller, unit) if measured else (reading, "")
    if not _has_slips(bare, len(bare) + int(cells.holding(words).sum())):
        return reading, ""
    if unit and not _is_same_unit(column.name, unit, gained, bare):
        return read_numbers(cells.texts, limits=True), ""
    return fuller, unit


def _is_same_unit(name: str, unit: str, marked: Numbers, bare: Numbers) -> bool:
    """Whether the numbers without a unit are in this one too. A unit is often added because it differs."""
    if _AGE.search(header_words(name)):
        return bool(_YEARS.match(unit.lower())) or unit.lower()[:3] in name.lower()
    margin = max(bare.max() - bare.min(), bare.max() / 5) / 2
    among_them = len(marked) and bare.min() - margin <= np.median(marked) <= bare.max() + margin
    return bool(among_them) and (len(unit) > 1 or unit in "CFcfgm°º℃℉")


def _has_slips(measured: Numbers, known: int) -> bool:
    """Whether the words among these numbers are slips, unlike the last step of the scale 1, 2, 3, more."""
    sizes = np.unique(measured)
    rare = known - len(measured) <= max(0.02 * known, 1 if known >= 5 else 0)
    like_scale = not (sizes % 1).any() and (len(sizes) <= 2 or (len(sizes) <= 8 and sizes.max() <= 10))
    return rare or not like_scale


def blank_cells(cells: Cells) -> Mask:
    return cells.holding(at for at, text in enumerate(cells.texts) if text.strip() in {"", *DASHES})


def says_yes(text: str) -> bool | None:
    word = _NUMBERED.sub("", folded(text)).removesuffix(".0")
    return True if word in _YES else False if word in _NO else None


def is_tick(text: str, names: Sequence[str]) -> bool:
    """Whether a cell is a mark, or repeats the name of its own column as some survey tools have it."""
    return folded(text) in _TICKS or folded(text) in map(folded, names)


def answers_in(texts: Sequence[str], names: Sequence[str], blank: float) -> list[bool | None]:
    """Whether each text of a column says yes or no. `blank` is the share of its cells that are empty.

    A cross is a tick, unless it stands beside check marks in place of blanks. Beside `y` or `n` it is a code.
    """
    words = [folded(text) for text in texts]
    for letters in LETTER_PAIRS:
        if letters.keys() <= set(words):
            return [letters.get(word) if len(word) == 1 else says_yes(word) for word in words]
    if not {"y", "n"}.isdisjoint(words) and {"yes", "no"}.isdisjoint(words):
        return [says_yes(word) for word in words]
    denying = _CROSSES if blank < 0.2 and not _CHECKS.isdisjoint(words) else ()
    return [False if word in denying else is_tick(word, names) or says_yes(word) for word in words]


def as_yes_no(finding: Finding, codes: Codes, names: Sequence[str]) -> Typed | None:
    """A category whose values only say yes and no, in whatever spellings, as a yes/no finding."""
    words = tuple(map(folded, finding.values))
    if words in _OWN_WORDS:
        return Typed(finding, codes)
    if "-" in words or (words == ("0", "1") and _SEX.search(header_words(finding.name))):
        return None
    answers = answers_in(words, names, float(np.mean(codes < 0)))
    if None in answers or not answers:
        return None
    return Typed(Finding(finding.name, NO_YES), np.array([*answers, -1], np.int32)[codes])


def is_ticked(column: TableColumn, *, marks: bool = False) -> bool:
    """Whether a column holds only ticks, yes and no; or, with `marks`, has a tick that is no word."""
    texts, names = [text for text in column.cells.texts if text.strip()], own_names(column.name)
    if marks:
        return any(is_tick(text, names) for text in texts)
    unknown = unknown_marks(())
    return all(
        is_tick(text, names) or says_yes(text) is not None or folded(text) in unknown for text in texts
    )


def with_one_yes_and_no(finding: Finding, codes: Codes) -> Typed:
    """A category such as `yes`, `Y`, `no` and `maybe`, with one spelling for each answer."""
    said = [says_yes(value) for value in finding.values]
    words = {folded(value) for value in finding.values}
    if max(said.count(True), said.count(False)) < 2 or words.isdisjoint(NO_YES) or words & {"2", "3"}:
        return Typed(finding, codes)
    texts = [
        value if answer is None else NO_YES[answer]
        for value, answer in zip(finding.values, said, strict=True)
    ]
    values, places = merge_spellings(texts, [1] * len(texts), [UNKNOWN])
    return Typed(Finding(finding.name, values), np.append(places, np.int32(-1))[codes])


def ticks_note(columns: Sequence[str]) -> str:
    return worded("Ticks in {columns}: a blank is read as no.", columns=first_few(columns, 4, "'"))
