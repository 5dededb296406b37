"""Reading a table against a rule file: every column is typed by its finding's declaration."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from whydx.kb.answers import parse_answer
from whydx.kb.cases import Cases, Column
from whydx.kb.conditions import Value
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.tables.cells import ERROR_CELLS, Cells, Codes, Locate, cells_of, unknown_marks
from whydx.kb.tables.columns import stored_numbers, whole_number
from whydx.kb.tables.for_learning import check_diagnoses, without_diagnosis
from whydx.kb.tables.numbers import SAMPLE, Numbers, Style, ambiguous, read_numbers, settle
from whydx.kb.tables.table import Block, Source, Table, open_table
from whydx.kb.text import folded, format_number, suggest, tidy

_TRUTH = {"True": True, "False": False}


@dataclass(frozen=True, eq=False)
class Batch:
    """Some rows of a table, as cases and as they were."""

    cases: Cases
    table: pd.DataFrame
    separator: str
    decimal: str


def read_answers(
    source: Source,
    kb: KnowledgeBase,
    *,
    target: str | None = None,
    sheet: str | None = None,
    strict: bool = True,
    **given: Any,
) -> Iterator[Batch]:
    """Every data row, in one or more batches. Unless `strict`, a cell that is no valid answer is unknown.

    With a `target`, the diagnoses are the rule file's and then those met so far, so a label means the same
    in every batch. The last batch has the complete `left_out`.
    """
    askable = [finding for finding in kb.findings.values() if not finding.derived]
    wanted = [target or "", *(name for finding in askable for name in (finding.name, finding.label))]
    with open_table(source, wanted, sheet) as table:
        target_place = None if target is None else table.place(target, "--target")
        places, notes = _match(table, askable, target_place)
        readers = {name: _Answers(kb.findings[name], strict) for name in places}
        diagnoses, style = _Diagnoses(kb), Style(table.separator)
        for block in table.blocks():
            style = _seeing(style, block)
            labels = np.full(len(block.rows), -1, np.int32)
            if target_place is not None:
                labels = diagnoses.labels(cells_of(block.columns[target_place]))
                check_diagnoses(table, table.names[target_place], diagnoses.names)
            columns = {
                name: readers[name].read(block.columns[place], style, table.locate(place, block.rows))
                for name, place in places.items()
            }
            cases = Cases(
                {name: kb.findings[name] for name in places},
                columns,
                tuple(diagnoses.names),
                labels,
                block.rows,
                "" if target_place is None else table.names[target_place],
                table.source,
                tuple(table.left_out),
                notes,
            )
            yield Batch(cases, table.frame(block), table.separator or ",", style.decimal)


def cases_for(
    source: Source, kb: KnowledgeBase, target: str, sheet: str | None = None, **given: Any
) -> Cases:
    """All the cases that have a diagnosis, typed by the rule file."""
    parts = [batch.cases for batch in read_answers(source, kb, target=target, sheet=sheet)]
    cases = replace(
        parts[-1],
        columns={name: np.concatenate([part.columns[name] for part in parts]) for name in parts[0].columns},
        labels=np.concatenate([part.labels for part in parts]),
        rows=np.concatenate([part.rows for part in parts]),
    )
    blank = cases.labels < 0
    if blank.all():
        raise InputError(f"{cases.source}: no case has a diagnosis under '{cases.target}'.")
    left_out = (*cases.left_out, *without_diagnosis(cases.rows[blank]))
    return replace(cases.take(~blank), left_out=left_out) if blank.any() else cases


def read_table(source: Source, cases: Cases, *, sheet: str | None = None, **given: Any) -> Batch:
    """The table that `read_cases` made `cases` from, untouched, indexed by row number as `cases.rows` is."""
    with open_table(source, [cases.target], sheet) as table:
        blocks = list(table.blocks())
    frame = pd.concat([table.frame(block).set_axis(block.rows) for block in blocks])
    return Batch(cases, frame, table.separator or ",", _seeing(Style(table.separator), blocks[0]).decimal)


def _seeing(style: Style, block: Block) -> Style:
    files = (column for column in block.columns if isinstance(column, np.ndarray))
    return style.seeing(cells_of(column[: 10 * SAMPLE]).texts for column in files)


def _match(
    table: Table, findings: list[Finding], target: int | None
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Each finding's column, by name or else by label, and notes on the findings without one."""
    unused = {folded(name): place for place, name in enumerate(table.names) if place != target}
    found = {f.name: unused.pop(folded(f.name)) for f in findings if folded(f.name) in unused}
    for finding in findings:
        if finding.name not in found and folded(finding.label) in unused:
            found[finding.name] = unused.pop(folded(finding.label))
    if findings and not found:
        first = findings[0].name
        raise InputError(
            f"{table.source}: no column is named after a finding of the rule file, such as '{first}'. "
            + suggest(first, table.names).replace("Choose from", "Its columns include")
        )
    notes = [
        f"More than one column is called '{table.names[found_at]}'. Only the first is read."
        for found_at in found.values()
        if f"{folded(table.names[found_at])} (2)" in unused
    ]
    for finding in findings:
        if finding.name not in found:
            near = get_close_matches(folded(finding.name), list(unused)[:200], n=1, cutoff=0.7)
            hint = f" Is it '{table.names[unused[near[0]]]}'? Then rename that column." if near else ""
            notes.append(f"No column is called '{finding.name}', so it is unknown in every case.{hint}")
    return {f.name: found[f.name] for f in findings if f.name in found}, tuple(notes)


class _Answers:
    """Reads one finding's column, block after block."""

    def __init__(self, finding: Finding, strict: bool) -> None:
        self.finding, self.strict = finding, strict
        self._places: dict[Value | None, int] = {value: at for at, value in enumerate(finding.values)}
        self._marks: set[str] = set()

    def read(self, column: Any, style: Style, locate: Locate) -> Column:
        finding = self.finding
        if finding.numeric and not finding.values:
            numbers = stored_numbers(column)
            if numbers is not None and not self._outside(numbers).any():
                return numbers
        cells = cells_of(column)
        if not finding.numeric:
            answers = [self._answer(cells, at, locate) for at in range(len(cells.texts))]
            return np.array([self._places.get(answer, -1) for answer in answers], np.int32).take(cells.codes)
        numbers, unread = np.empty(len(cells.texts)), list(range(len(cells.texts)))
        if not finding.values:
            numbers, unread = self._numbers(cells, style, locate)
        numbers[unread] = np.array([self._answer(cells, at, locate) for at in unread], np.float64)
        return numbers.take(cells.codes)

    def _outside(self, numbers: Numbers) -> Any:
        low, high = self.finding.range or (-math.inf, math.inf)
        return (numbers < low) | (numbers > high) | np.isinf(numbers)

    def _numbers(self, cells: Cells, style: Style, locate: Locate) -> tuple[Numbers, list[int]]:
        """Each text's number, and the texts that are none. The range may decide one such as 1,234."""
        reading = read_numbers(cells.texts, self.finding.unit)
        self._marks |= reading.marks
        numbers, undecided = settle(reading._replace(marks=self._marks), cells.texts, style)
        doubtful = np.array(undecided, np.intp)
        small = reading.numbers[doubtful]
        too_small, too_large = self._outside(small), self._outside(small * 1000)
        numbers[doubtful] = np.where(too_small, np.round(small * 1000), np.where(too_large, small, np.nan))
        if self.strict and (both := doubtful[~too_small & ~too_large]).size:
            raise ambiguous(cells, int(both[0]), locate)
        outside = np.flatnonzero(self._outside(numbers)).tolist()
        for at in outside[:1]:
            self._answer(cells, at, locate, format_number(numbers[at]))
        numbers[outside] = np.nan
        return numbers, np.flatnonzero(np.isnan(reading.numbers)).tolist()

    def _answer(self, cells: Cells, at: int, locate: Locate, instead: str = "") -> Value | None:
        text = instead or cells.texts[at]
        try:
            return parse_answer(self.finding, _TRUTH.get(text, text))
        except InputError as error:
            if self.strict and folded(text) not in ERROR_CELLS:
                raise InputError(f"{locate(cells.first(at))}: {error}") from error
            return None


class _Diagnoses:
    """The rule file's diagnoses, followed by the others that a table names."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.names = list(kb.diagnoses)
        self._places = {folded(d.label): at for at, d in enumerate(kb.diagnoses.values()) if d.label}
        self._places |= {folded(name): at for at, name in enumerate(self.names)}

    def labels(self, cells: Cells) -> Codes:
        unknown = unknown_marks([*self._places, *map(folded, cells.texts)])
        places = []
        for text in cells.texts:
            name = text if folded(text) in self._places else whole_number(text) or tidy(text)
            if folded(name) not in self._places and folded(name) not in unknown:
                self._places[folded(name)] = len(self.names)
                self.names.append(name)
            places.append(self._places.get(folded(name), -1))
        return np.array(places, np.int32).take(cells.codes)
