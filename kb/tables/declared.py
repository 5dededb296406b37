"""Columns that a rule file declares: which they are, and what their cells answer."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from whydx.kb.answers import parse_answer
from whydx.kb.cases import Column
from whydx.kb.conditions import Between, Value
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.tables import shapes, symptoms
from whydx.kb.tables.blocks import Table, TableColumn
from whydx.kb.tables.cells import DASHES, UNKNOWN, Cells, Mask, category, respelt, unknown_marks
from whydx.kb.tables.columns import (
    EMPTY,
    LETTER_PAIRS,
    NO_YES,
    ColumnTyper,
    Typed,
    answers_in,
    blank_cells,
    is_ticked,
    says_yes,
    stored_numbers,
    without_codes,
    without_uncalculated,
)
from whydx.kb.tables.numbers import Numbers, Style, ambiguous, is_code, missing_codes, read_numbers, settle
from whydx.kb.tables.options import Options, recorded
from whydx.kb.text import bare, find, folded, format_number, parse_number

_TRUTH = {"True": True, "False": False}
_LETTERS = {letter: said for pair in LETTER_PAIRS for letter, said in pair.items()}


class Declared:
    def __init__(self, kb: KnowledgeBase, options: Options) -> None:
        self.kb, self.options = kb, options
        self.ticks: set[str] = set()
        """The findings whose blanks mean no."""
        self._marks: dict[str, set[str]] = {}
        """The decimal marks that each column has shown so far."""

    @cached_property
    def _by_name(self) -> dict[str, tuple[int, Finding]]:
        """For each folded name in a table: how late it is among its finding's names, and the finding."""
        named = [(at, folded(n), f) for f in self.kb.findings.values() for at, n in enumerate(f.table_names)]
        named.sort(key=lambda entry: (entry[2].derived, entry[0]), reverse=True)
        return {name: (at, finding) for at, name, finding in named}

    @cached_property
    def symptoms(self) -> dict[str, Finding]:
        """The yes/no findings, by each folded name that a list may give them."""
        signs = [f for f in self.kb.findings.values() if f.present and not f.derived]
        synonyms = Counter(folded(synonym) for finding in signs for synonym in finding.synonyms)
        by_synonym = {folded(s): f for f in signs for s in f.synonyms if synonyms[folded(s)] == 1}
        named = by_synonym | {
            name: f for name, (_, f) in self._by_name.items() if f.present and not f.derived
        }
        return {symptoms.spaced(name): finding for name, finding in named.items()} | named

    def symptom(self, question: str, item: str) -> Finding | None:
        names = [f"{question}: {item}"] if symptoms.is_background(question) else [f"{question}: {item}", item]
        keys = (*map(folded, names), *map(symptoms.spaced, names))
        return next((self.symptoms[key] for key in keys if key in self.symptoms), None)

    def slips(self, items: Iterable[str]) -> dict[str, str]:
        """The items that are one letter, or only accents, away from a symptom; each with that symptom."""
        names = {bare(name): finding.title for name, finding in self.symptoms.items()}
        slips = {}
        for item in (item for item in items if not re.search(r"\d", item)):
            most = 1 if len(item) > 3 and item.isascii() else 0
            if near := process.extractOne(bare(item), list(names), scorer=OSA.distance, score_cutoff=most):
                slips[item] = names[near[0]]
        return slips

    def columns(self, columns: Sequence[TableColumn]) -> dict[TableColumn, Finding]:
        """Each finding's column: the one with the likeliest of its names, or else a checkbox for it."""
        best: dict[str, tuple[int, TableColumn]] = {}
        for column in columns if self.kb.findings else ():
            rank, finding = self._by_name.get(folded(column.name), (0, None))
            if finding is None and (box := shapes.checkbox(column.name)):
                rank, finding = 99, self.symptom(*box)
            if finding and (finding.name not in best or rank < best[finding.name][0]):
                best[finding.name] = rank, column
        return {column: self.kb.findings[name] for name, (_, column) in best.items()}

    def pressure_names(self, column: TableColumn) -> tuple[str, ...]:
        """Those of a column's halves, if the file has either."""
        if not self.kb.findings:
            return ()
        pairs = (shapes.pressure_names(column.name, vietnamese=vietnamese) for vietnamese in (False, True))
        return next((names for names in pairs if any(folded(name) in self._by_name for name in names)), ())

    def find_ticks(self, columns: Mapping[TableColumn, Finding]) -> None:
        """A blank is unknown, unless its column never says no and the table is one of ticks.

        That is so if some column has marks such as x, or if the file was learned from ticks. A file of
        symptoms also takes a fair number of rows without a single no for ticks.
        """
        signs = {column: finding for column, finding in columns.items() if finding.present}
        unsaid = {c: f.name for c, f in signs.items() if False not in _marks(c)}
        learned = set(recorded(self.kb, "ticks")) & {finding.name for finding in signs.values()}
        many = len(unsaid) == len(signs) > 2 and len(next(iter(signs)).rows) >= 10 and bool(self.kb.opening)
        marked = any(is_ticked(column, marks=True) for column in unsaid)
        self.ticks = {
            name for column, name in unsaid.items() if many or find(column.name, self.options.symptoms)
        }
        self.ticks |= {name for column, name in unsaid.items() if is_ticked(column, marks=True)}
        if marked and not learned:
            self.ticks |= {name for column, name in unsaid.items() if blank_cells(column.cells).all()}
        if learned <= set(unsaid.values()):
            self.ticks |= learned

    def typed(
        self, typer: ColumnTyper, column: TableColumn, finding: Finding, flag: str | None
    ) -> Typed | str:
        """A declared column of a table to learn from. It may hold values that the file has yet to learn."""
        if flag == ("--category" if finding.numeric else "--number"):
            raise InputError(
                f"{self.kb.source}:{finding.line}: {flag} does not fit how '{finding.name}' is declared. "
                "Change its declaration, or leave the option out."
            )
        if finding.values:
            column = without_uncalculated(typer.table, column)
            answers = self._choices(finding, column)
            texts = [_spelt(answer, text) for answer, text in zip(answers, column.cells.texts, strict=True)]
            column = column.with_cells(Cells(column.cells.codes, texts))
        if finding.numeric:
            return typer.type(column, "number")
        values, codes = category(column.cells, [UNKNOWN])
        blank = None if flag == "--category" else blank_cells(column.cells)
        return Typed(Finding(column.name, values), codes, blank) if values else EMPTY

    def read(
        self, table: Table, column: TableColumn, finding: Finding, style: Style, *, lenient: bool
    ) -> Column:
        """A column as answers. A cell that is none is a fault or, if `lenient` and it is text, unknown."""
        column = without_uncalculated(table, column)
        if not finding.values:
            return self._measurements(table, column, finding, style)
        answers = self._choices(finding, column)
        invalid = self._reject(table, column, finding, answers, lenient=lenient)
        valid = [None if bad else answer for answer, bad in zip(answers, invalid, strict=True)]
        if finding.numeric:
            return np.array(valid, np.float64)[column.cells.codes]
        places: dict[object, int] = {value: place for place, value in enumerate(finding.values)}
        return np.array([places.get(answer, -1) for answer in valid], np.int32)[column.cells.codes]

    def _choices(self, finding: Finding, column: TableColumn) -> list[Value | InputError | None]:
        texts = column.cells.texts
        values = set(map(folded, finding.values))
        unknown = unknown_marks([*map(folded, texts), *values], self.options.missing)
        ticked = finding.name in self.ticks
        marks = dict(zip(texts, _marks(column), strict=True)) if finding.present else {}

        def choice(text: str) -> Value | InputError | None:
            if ticked and text.strip() in {"", *DASHES}:
                return finding.absent
            if self.options.missing and folded(text) in unknown:
                return None
            if folded(text) not in values and folded(text) not in unknown:
                text = respelt(folded(text), values) or text
            answer = _answer(finding, text)
            if not isinstance(answer, InputError):
                return answer
            if finding.present and (said := _LETTERS.get(folded(text), marks.get(text))) is not None:
                return finding.present if said else finding.absent
            if (said := says_yes(text)) is not None and (value := find(NO_YES[said], finding.values)):
                return value
            number = parse_number(text)
            coded = (
                number is not None
                and not self.options.missing
                and (is_code(number) or (number == 9 and bool(finding.present)))
            )
            return None if folded(text) in unknown or (coded and len(finding.values) <= 11) else answer

        return [choice(text) for text in texts]

    def _reject(
        self, table: Table, column: TableColumn, finding: Finding, answers: Sequence[object], *, lenient: bool
    ) -> list[bool]:
        invalid = [isinstance(answer, InputError) for answer in answers]
        if any(invalid):
            cells, errors = (
                np.array(invalid)[column.cells.codes],
                dict(zip(column.cells.texts, answers, strict=True)),
            )
            if lenient:
                table.note(column, "no value of the rule file, so read as unknown", cells)
            else:
                table.reject(column, cells, lambda text: str(errors[text]))
        return invalid

    def _measurements(self, table: Table, column: TableColumn, finding: Finding, style: Style) -> Numbers:
        numbers = stored_numbers(column.data)
        if numbers is None:
            numbers = self._from_text(table, column, finding, style)[column.cells.codes]
        codes = [code for code in self._learned_codes(finding) if code in numbers and not style.missing]
        if style.missing or (not finding.range and not column.name.isdigit()):
            codes = sorted({*codes, *missing_codes(numbers, style.missing, self._usual(finding))})
        numbers = without_codes(table, column, numbers, style.missing, codes)
        outside = _outside(finding, numbers)
        if outside.any():
            read = dict(
                zip(np.array(column.cells.texts)[column.cells.codes[outside]], numbers[outside], strict=True)
            )
            table.reject(column, outside, lambda text: str(_answer(finding, format_number(read[text]))))
        return np.where(outside, np.nan, numbers)

    def _from_text(self, table: Table, column: TableColumn, finding: Finding, style: Style) -> Numbers:
        """Each text's number. The range may decide one such as 1,234."""
        cells = column.cells
        reading = read_numbers(cells.texts, finding.unit, limits=True)
        marks = self._marks[finding.name] = self._marks.get(finding.name, set()) | reading.marks
        numbers, undecided = settle(reading._replace(marks=marks), cells.texts, style)
        doubtful = np.array(undecided, np.intp)
        small = reading.numbers[doubtful]
        too_small, too_large = _outside(finding, small), _outside(finding, small * 1000)
        numbers[doubtful] = np.where(too_small, np.round(small * 1000), np.where(too_large, small, np.nan))
        table.reject(column, cells.holding(doubtful[~too_small & ~too_large]), ambiguous)
        bounds = self._bounds(finding) if reading.beyond else []
        open_ended = [
            at for at, side in reading.beyond.items() if any(side * (b - numbers[at]) > 0 < b for b in bounds)
        ]
        table.note(column, "a limit that some rule looks past, so read as unknown", cells.holding(open_ended))
        numbers[open_ended] = np.nan
        if finding.unit == "%" and not table.shows_formats and 0 < np.fmax.reduce(numbers, initial=0) <= 1:
            advice = (
                "could be a share or a percentage, since this kind of file hides formats. Save it as .xlsx."
            )
            table.reject(column, numbers[cells.codes] > 0, lambda text: f"{text} {advice}")
        unread = np.flatnonzero(np.isnan(reading.numbers)).tolist()
        unknown = unknown_marks((), style.missing)
        answers: list[Value | InputError | None] = [None] * len(cells.texts)
        for at in unread:
            answers[at] = None if folded(cells.texts[at]) in unknown else _answer(finding, cells.texts[at])
        invalid = self._reject(table, column, finding, answers, lenient=False)
        numbers[unread] = np.array([None if invalid[at] else answers[at] for at in unread], np.float64)
        return numbers

    def _bounds(self, finding: Finding) -> list[float]:
        tests = (c for rule in self.kb.active_rules for c in rule.conditions if c.finding == finding.name)
        return [bound for test in tests if isinstance(test, Between) for bound in test.bounds.values()]

    def _learned_codes(self, finding: Finding) -> list[float]:
        """What stood for unknown where the file was learned, which a few rows could not show."""
        entries = (entry.rpartition("=") for entry in recorded(self.kb, "codes"))
        codes = (parse_number(code) for name, _, code in entries if find(name, finding.table_names))
        return [code for code in codes if code is not None]

    def _usual(self, finding: Finding) -> list[float]:
        """Numbers that the finding is known to take."""
        triangles = self.kb.evidence.triangles.get(finding.name, {}) if self.kb.evidence else {}
        cuts = self.kb.frequencies[finding.name].cuts if finding.name in self.kb.frequencies else ()
        return [
            *cuts,
            *self._bounds(finding),
            *(number for triangle in triangles.values() for number in triangle),
        ]


def _marks(column: TableColumn) -> list[bool | None]:
    blank = float(blank_cells(column.cells).mean()) if len(column.rows) else 0.0
    return answers_in(column.cells.texts, shapes.own_names(column.name), blank)


def _answer(finding: Finding, text: str) -> Value | InputError | None:
    try:
        return parse_answer(finding, _TRUTH.get(text := finding.from_table(text), text))
    except InputError as error:
        return error


def _spelt(answer: Value | InputError | None, text: str) -> str:
    if isinstance(answer, InputError):
        return text
    return "" if answer is None else answer if isinstance(answer, str) else format_number(answer)


def _outside(finding: Finding, numbers: Numbers) -> Mask:
    low, high = finding.range or (-math.inf, math.inf)
    return (numbers < low) | (numbers > high) | np.isinf(numbers)
