"""Tables that are not one row for each case and one column for each finding."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from whydx.kb.errors import InputError
from whydx.kb.tables.blocks import Table, TableColumn
from whydx.kb.tables.cells import SAMPLE, UNKNOWN, Cells, Mask, Positions, unknown_marks
from whydx.kb.tables.identifiers import (
    could_be_patients,
    header_words,
    is_labelling,
    mostly_dates,
    names_patients,
)
from whydx.kb.tables.symptoms import NOTHING, holds_single_items
from whydx.kb.text import NO_WORDS, YES_WORDS, folded, worded

_CHECKBOX = re.compile(
    r"(.+?) ?\(choice= ?'?(.+?)'?\)|(.+?)___(.+)|(.+?) \[(.+)\]|(.+?)(?:\?| - Selected Choice)+ - (.+)"
)
_PRESSURE = re.compile(r" *([0-9]{2,3}) ?/ ?([0-9]{2,3}) ?(mm ?hg)? *", re.IGNORECASE)
_REDCAP = re.compile(r"(redcap )?(repeat (instrument|instance)|event name)")
_VISIT = re.compile(r"\b(visit|encounter|episode|admission|date|ngay|lan kham)\b")
_VALUE = re.compile(r"\b(value|present|presence|answer|response|result|status|severity|muc do|ket qua)\b")
_MEASUREMENT = re.compile(r"(test |lab |obs |result )?(value|result)( ?num)?|gia tri|ket qua( xet nghiem)?")
_ITEM = re.compile(
    r"(item|variable|attribute|measure(ment)?|parameter|test|field|question)( name)?|chi so|xet nghiem"
)
_WIDEST_LONG_TABLE = 12


def checkbox(header: str) -> tuple[str, str] | None:
    """The question and the choice in `Symptoms (choice=fever)`, `sx___fever` or `Symptoms [fever]`."""
    written = _CHECKBOX.fullmatch(header)
    if not written:
        return None
    question, choice = filter(None, written.groups())
    return question.rstrip(":? "), choice


def own_names(header: str) -> tuple[str, ...]:
    """What a ticked cell of this column may hold in place of a mark."""
    return header, *(checkbox(header) or ())[1:]


def named_column(table: Table, columns: Sequence[TableColumn], name: str) -> TableColumn | None:
    place = table.find(name)
    return next((c for c in columns if c.place == place or folded(c.name) == folded(name)), None)


def with_pairs_joined(
    table: Table, columns: list[TableColumn], apart: Collection[TableColumn] = ()
) -> list[TableColumn]:
    """Two columns that are ticked under `Yes` and under `No`, as one yes/no column."""
    questions = defaultdict(list)
    for column in (column for column in columns if column not in apart):
        question, answer = checkbox(column.name) or column.name.rpartition(": ")[::2]
        questions[question].append((folded(answer), column))
    joined: dict[TableColumn, TableColumn | None] = {}
    for question, answers in questions.items():
        yes, no = (
            [c for answer, c in answers if answer in words - {"0", "1"}] for words in (YES_WORDS, NO_WORDS)
        )
        if question and len(answers) == 2 and len(yes) == len(no) == 1 and table.find(question) is None:
            said_yes, said_no = ~_is_nothing(yes[0].cells), ~_is_nothing(no[0].cells)
            table.reject(yes[0], said_yes & said_no, lambda _: "both yes and no are ticked. Clear one.")
            cells = Cells((said_yes + 2 * said_no).astype(np.int32), [UNKNOWN, "yes", "no", UNKNOWN])
            joined |= {yes[0]: yes[0].with_cells(cells.take(np.arange(len(said_no))), question), no[0]: None}
    return [*filter(None, (joined.get(column, column) for column in columns))]


def _is_nothing(cells: Cells) -> Mask:
    return cells.holding(at for at, text in enumerate(cells.texts) if folded(text) in NOTHING)


def is_pressure(column: TableColumn) -> bool:
    """Whether its cells are such as 120/80, and not a visual acuity or a date."""
    if not any("/" in text for text in column.sample):
        return False
    texts = {folded(text) for text in column.sample}
    pairs = [(int(p[1]), int(p[2])) for p in map(_PRESSURE.fullmatch, texts) if p]
    return 2 * sum(high > low and high >= 50 for high, low in pairs) > len(texts - unknown_marks(texts))


def pressure_names(name: str, *, vietnamese: bool) -> tuple[str, str]:
    return (
        (f"{name} (tâm thu)", f"{name} (tâm trương)")
        if vietnamese
        else (f"{name} (systolic)", f"{name} (diastolic)")
    )


def pressures(
    table: Table, column: TableColumn, names: Sequence[str], missing: Sequence[str]
) -> list[TableColumn]:
    cells, unknown = column.cells, unknown_marks((), missing)
    pairs = [_PRESSURE.fullmatch(text) for text in cells.texts]
    bad = (at for at, text in enumerate(cells.texts) if not pairs[at] and folded(text) not in unknown)
    table.reject(column, cells.holding(bad), lambda text: f"'{text[:60]}' is not a pressure such as 120/80.")
    halves = ([str(int(pair[half])) if pair else "" for pair in pairs] for half in (1, 2))
    return [
        column.with_cells(Cells(cells.codes, texts), name) for texts, name in zip(halves, names, strict=True)
    ]


def value_codes(column: TableColumn) -> Positions:
    """A number for each different value of a column, and -1 where it is unknown."""
    codes, keys = pd.factorize(np.array([*map(folded, column.cells.texts)], object))
    marks = unknown_marks(keys[:SAMPLE])
    known = np.array([key not in marks for key in keys], bool)
    return np.where(known, np.cumsum(known) - 1, -1)[codes][column.cells.codes]


def patient_numbers(column: TableColumn) -> Positions:
    """A number for each patient. A row that does not say whose it is has one of its own."""
    codes = value_codes(column)
    return _numbered(np.where(codes < 0, -1 - np.arange(len(codes)), codes))


def patient_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    """The column whose header says best that it tells whose each row is."""
    named = [column for column in columns if names_patients(column.name)]
    for column in sorted(named, key=lambda column: -names_patients(column.name)):
        codes = value_codes(column)
        distinct, known = codes.max(initial=-1) + 1, np.sum(codes >= 0)
        plausible = (distinct > 3 or 0 < known <= 20 * distinct) and _looks_numbered(column, distinct)
        if plausible and (distinct < len(codes) or names_patients(column.name) == 2):
            return column
    return None


def _looks_numbered(column: TableColumn, distinct: int) -> bool:
    """A column called `Patient` or `Case` may hold a few kinds, such as `new` and `returning`."""
    kinds = " " not in header_words(column.name) and header_words(column.name) not in ("id", "pid", "mrn")
    words = all(not re.search(r"\d|\S \S", text) for text in column.cells.texts[:10])
    return distinct > 5 or not ((kinds and words) or set(column.cells.texts) <= {"0", "1", ""})


class Fold(NamedTuple):
    """How several rows make one case."""

    case: Positions
    """For each row, counting from 0 in the order in which the cases begin."""
    patient: Positions
    owner: TableColumn
    spare: Sequence[TableColumn]
    """The columns that say nothing of a case as a whole."""
    listing: TableColumn | None
    """The column that names a symptom in each row."""
    absent: Mask
    """The rows that name a symptom only to deny it."""

    @property
    def first_rows(self) -> Positions:
        return np.unique(self.case, return_index=True)[1]

    @property
    def note(self) -> str:
        text = "one row for each record and form, so the {rows} rows are {cases} cases"
        if self.listing:
            text = "one row for each patient and symptom, so the {rows} rows are {cases} cases"
        return worded(text, rows=f"{len(self.case):,}", cases=f"{_count(self.case):,}")

    def column(self, column: TableColumn) -> TableColumn:
        """Each case's first filled cell. What is recorded once for a patient holds for all their cases."""
        chosen, filled = self.first_rows, np.flatnonzero(value_codes(column) >= 0)
        once = np.bincount(self.patient[filled]).max(initial=0) <= 1
        groups = self.patient if once else self.case
        found = np.full(groups.max() + 1, -1)
        found[groups[filled[::-1]]] = filled[::-1]
        return column.take(np.where(found[groups[chosen]] >= 0, found[groups[chosen]], chosen))


def find_fold(
    columns: Sequence[TableColumn],
    owner: TableColumn | None,
    target: TableColumn | None,
    sure: Sequence[TableColumn],
    possible: Sequence[TableColumn],
    lists: Sequence[Sequence[TableColumn]],
) -> Fold | None:
    """How the rows make cases, if not one each. `sure` and `possible` columns may name symptoms."""
    if not columns or not len(columns[0].rows):
        return None
    if is_redcap(columns):
        return _redcap_records(columns, owner or columns[0], target)
    slots = {column for group in lists if len(group) > 1 for column in group}
    sure = sorted(
        sure, key=lambda column: bool(re.search(r"\d", "".join(column.sample)))
    )  # names before codes
    for listing in dict.fromkeys([*sure, *(column for column in possible if _holds_names(column))]):
        too_wide = listing not in sure and len(columns) > _WIDEST_LONG_TABLE
        if listing in slots or too_wide or not holds_single_items(listing):
            continue
        others = [column for column in columns if column is not listing]
        by_disease = listing in sure and len(others) <= 1
        whose = owner or _leading_owner(others) or (target if by_disease else None)
        others = [column for column in others if column is not whose]
        if whose and (fold := _long_cases(listing, whose, target, others, sure=listing in sure)):
            return fold
    return None


def refuse_measurement_rows(
    table: Table, columns: Sequence[TableColumn], owner: TableColumn | None, otherwise: str = ""
) -> None:
    """Refuse a table of patient, item and value, in which one column holds different measurements."""
    for values in filter(_could_hold_measurements, columns if len(columns) <= _WIDEST_LONG_TABLE else ()):
        whose = owner or _leading_owner(columns)
        if whose is None or _count(patient := patient_numbers(whose)) > len(patient) / 1.5:
            return
        for items in columns:
            named = items not in (whose, values) and items.sample and not mostly_dates(items.sample)
            if named and _name_measurements(items, values, patient):
                raise InputError(
                    f"{table.source}: '{values.name}' holds different measurements, which '{items.name}' "
                    "names row by row. Pivot the table, so that each measurement has a column of its own "
                    f"and each case one row.{otherwise}"
                )


def _could_hold_measurements(column: TableColumn) -> bool:
    words = {*map(folded, column.sample)} - {"0", "1"}
    mixed = not words.isdisjoint(YES_WORDS | NO_WORDS) and any(word[:1].isdigit() for word in words)
    return mixed or bool(_MEASUREMENT.fullmatch(header_words(column.name)))


def _name_measurements(items: TableColumn, values: TableColumn, patient: Positions) -> bool:
    """Whether each patient has several items, and they say what was measured.

    Their header shows that, or else they explain most of the variance of the values' ranks, of which words,
    0 and 1 share the lowest.
    """
    item, known = value_codes(items), value_codes(values) >= 0
    several = _count(_within(patient, item)) >= 1.5 * _count(patient) and _count(item) <= len(item) / 3
    if not several or _VISIT.search(header_words(items.name)):
        return False
    if _ITEM.fullmatch(header_words(items.name)):
        return True
    digits = pd.Series(values.cells.texts).str.extract(r"^ *([0-9]+)", expand=False)
    numbers = digits.astype(float).to_numpy()[values.cells.codes]
    ranks = pd.Series(np.where(np.isnan(numbers) | np.isin(numbers, (0, 1)), -np.inf, numbers)[known]).rank()
    return bool(ranks.nunique() > 3 and ranks.groupby(item[known]).transform("mean").var() > ranks.var() / 2)


def _holds_names(column: TableColumn) -> bool:
    names = [text for text in column.sample if re.match(r" *[^\W\d]", text)]
    return len(names) >= max(4, len(column.sample) / 2) and YES_WORDS.isdisjoint(map(folded, names))


def is_redcap(columns: Sequence[TableColumn]) -> bool:
    return any(_REDCAP.fullmatch(header_words(column.name)) for column in columns)


def is_form_status(column: TableColumn) -> bool:
    """REDCap ends each form with such a column."""
    if not re.fullmatch(r"Complete\?( \(\d+\))?|\w+_complete", column.name):
        return False
    states = {folded(text) for text in column.cells.texts} - {""}
    return states <= {"complete", "incomplete", "unverified"} or ("2" in states and states <= {"0", "1", "2"})


def _redcap_records(columns: Sequence[TableColumn], owner: TableColumn, target: TableColumn | None) -> Fold:
    """REDCap gives a record a further row for each repeat of a form, and names the record first."""
    keeping = [column for column in columns if _REDCAP.fullmatch(header_words(column.name))]
    case = record = patient_numbers(owner)
    if any(_varies(column, record) for column in (*columns, target) if column and column not in keeping):
        for column in (column for column in keeping if "instrument" not in column.name.lower()):
            case = _within(case, np.maximum(value_codes(column), 0))
    return Fold(case, record, owner, keeping, None, np.zeros(len(case), bool))


def _long_cases(
    listing: TableColumn,
    owner: TableColumn,
    target: TableColumn | None,
    others: Sequence[TableColumn],
    *,
    sure: bool,
) -> Fold | None:
    """The cases of a table with one row for each patient and symptom, if this is one.

    Its other columns stay the same down a patient's rows, as those of repeat visits do not. Where the column
    is `sure` to hold symptoms, two others may say more of each, such as how bad it is.
    """
    rows = len(listing.rows)
    case = patient = _numbered(_filled_down(value_codes(owner), np.zeros(rows, np.intp)))
    for column in others:
        if _VISIT.search(header_words(column.name)) or (column.sample and mostly_dates(column.sample)):
            visits = _within(case, _filled_down(value_codes(column), case))
            case = visits if _count(visits) <= rows / 1.3 else case
    if target is not None:
        before, case = _count(case), _within(case, _filled_down(value_codes(target), case))
        if _count(case) > max(1.1 * before, rows / 2.5):
            return None
    if _count(case) > (rows - 1 if sure else rows / 1.5):
        return None
    repeated = rows - _count(_within(case, value_codes(listing)))
    if repeated > 0.1 * rows:
        return None
    varying = [column for column in others if _varies(column, case)]
    telling = [column for column in varying if _count(value_codes(column)) < rows]
    if (repeated > 0.02 * rows and (telling or not sure or owner is target)) or len(telling) > (
        2 if sure else 0
    ):
        return None
    denials = [_is_nothing(c.cells) & (value_codes(c) >= 0) for c in telling if _is_value(c)]
    return Fold(case, patient, owner, varying, listing, denials[0] if denials else np.zeros(rows, bool))


def _is_value(column: TableColumn) -> bool:
    """Whether a column says if the symptom of its row was there."""
    words = {folded(text) for text in column.cells.texts}
    return (
        bool(_VALUE.search(header_words(column.name))) or words - unknown_marks(words) <= YES_WORDS | NO_WORDS
    )


def _leading_owner(columns: Sequence[TableColumn]) -> TableColumn | None:
    """The first column, if it is called a code or runs in blocks, as patients do in a long table."""
    if (
        not columns
        or not could_be_patients(columns[0].name)
        or len(columns[0].cells.texts) == len(columns[0].rows)
    ):
        return None
    codes = _filled_down(value_codes(columns[0]), np.zeros(len(columns[0].rows), np.intp))
    in_blocks = _count(codes) == 1 + np.count_nonzero(np.diff(codes))
    return columns[0] if _count(codes) >= 5 and (in_blocks or is_labelling(columns[0].name)) else None


def _numbered(codes: Positions) -> Positions:
    return pd.factorize(codes)[0]


def _count(codes: Positions) -> int:
    return int(codes.max(initial=-1)) + 1


def _within(groups: Positions, codes: Positions) -> Positions:
    return _numbered(groups * (_count(codes) + 1) + codes + 1)


def _filled_down(codes: Positions, groups: Positions) -> Positions:
    filled = pd.Series(codes).mask(codes < 0).groupby(groups).ffill().groupby(groups).bfill()
    return filled.fillna(-1).to_numpy(np.intp)


def _varies(column: TableColumn, groups: Positions) -> bool:
    codes = value_codes(column)
    known = groups[codes >= 0]
    return _count(_within(known, codes[codes >= 0])) > len(np.unique(known))
