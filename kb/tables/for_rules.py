"""Reading a table against a rule file: every column is typed by its finding's declaration."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from whydx.kb.cases import Cases, Column
from whydx.kb.edit.record import refuse_rename
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.tables import shapes, symptoms
from whydx.kb.tables.blocks import Block, Table, TableColumn, first_few, joined
from whydx.kb.tables.cells import Codes, Mask, Positions, Rows, respelt, unknown_marks, whole_number
from whydx.kb.tables.columns import is_ticked, ticks_note, without_uncalculated
from whydx.kb.tables.declared import Declared
from whydx.kb.tables.diagnoses import check_limit, without_diagnosis, without_remarks
from whydx.kb.tables.identifiers import is_remarks, names_symptoms
from whydx.kb.tables.numbers import Style
from whydx.kb.tables.options import Options, recorded
from whydx.kb.tables.table import FrameTable, Source, open_table
from whydx.kb.text import find, folded, suggest, tidy, worded

MOST_LACKING = 12
"""So many findings without a column get a note each."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Some rows of a table, as cases and as they were. Where a case has several rows, each gives it whole."""

    cases: Cases
    table: pd.DataFrame
    separator: str
    decimal: str
    first: Mask
    """The rows with which a case begins."""
    invalid: Mask
    """The rows of the cases that have a cell that cannot be read."""
    faults: Sequence[str] = ()
    """What is wrong with each such cell, in this batch and those before it."""
    warnings: Sequence[str] = ()
    """The notes so far, but for those that only say what shape the table has."""


def read_answers(
    source: Source, kb: KnowledgeBase, *, target: str | None = None, strict: bool = True, **given: Any
) -> Iterator[Batch]:
    """Every data row, in one or more batches. Unless `strict`, a cell that is no valid answer is unknown.

    With a `target`, the diagnoses are the rule file's and then those met so far, so a label means the same
    in every batch. The last batch has the complete `left_out` and `notes`.
    """
    options = Options(**given)
    askable = [finding for finding in kb.findings.values() if not finding.derived]
    wanted = [target or "", *recorded(kb, "lists"), *(name for f in askable for name in f.table_names)]
    with open_table(source, wanted, options.sheet, options.encoding) as table:
        blocks = table.blocks()
        block = next(blocks)
        reader = _Reader(table, kb, target, options, block)
        if reader.may_fold and (later := list(blocks)):
            block = joined([block, *later])
        for part in chain([block], blocks):
            batch = reader.read(part)
            if not (strict and table.faults):
                yield batch
        if strict:
            table.refuse_faults()


def cases_for(
    source: Source, kb: KnowledgeBase, target: str, sheet: str | None = None, **given: Any
) -> Cases:
    """All the cases that have a diagnosis, typed by the rule file."""
    batches = read_answers(source, kb, target=target, sheet=sheet, **given)
    parts = [batch.cases if batch.first.all() else batch.cases.take(batch.first) for batch in batches]
    patients = None if parts[0].patients is None else np.concatenate([part.patients for part in parts])
    cases = replace(
        parts[-1],
        columns={name: np.concatenate([part.columns[name] for part in parts]) for name in parts[0].columns},
        labels=np.concatenate([part.labels for part in parts]),
        rows=np.concatenate([part.rows for part in parts]),
        patients=patients if patients is not None and len(pd.unique(patients)) < len(patients) else None,
    )
    blank = cases.labels < 0
    if blank.all():
        raise InputError(f"{cases.source}: no case has a diagnosis under '{cases.target}'.")
    sizes = np.bincount(cases.labels[~blank], minlength=len(cases.diagnoses))
    lacking = (diagnosis for diagnosis, size in zip(kb.diagnoses.values(), sizes, strict=False) if not size)
    refuse_rename(kb, lacking, cases.diagnoses[len(kb.diagnoses) :])
    left_out = (*cases.left_out, *without_diagnosis(cases.rows[blank], cases.sheets))
    return replace(cases.take(~blank), left_out=left_out) if blank.any() else cases


def _seeing(table: Table, style: Style, columns: Sequence[TableColumn]) -> Style:
    return style if isinstance(table, FrameTable) else style.seeing(column.sample for column in columns)


class _Reader:
    """Decides from the first block what each column is, and then reads block after block."""

    def __init__(
        self, table: Table, kb: KnowledgeBase, target: str | None, given: Options, block: Block
    ) -> None:
        self.table, self.kb, self.options = table, kb, given.after(kb)
        for name, flag in given.named:
            if flag in ("--symptoms", "--patient-id"):
                table.place(name, flag)
        self.target = None if target is None else table.place(target, "--target")
        self.declared = Declared(kb, self.options)
        self.diagnoses = _Diagnoses(kb, self.options.missing)
        self.style = Style(table.separator, self.options.missing)
        self.patients: dict[str, int] = {}
        self.shape_notes: list[str] = []
        faults = len(table.faults)
        columns = self._columns(block)
        del table.faults[faults:]  # the block is read again
        matched = {
            c: f
            for c, f in self.declared.columns(columns).items()
            if not f.derived and c.place != self.target
        }
        self.declared.find_ticks(matched)
        self.findings = {column.name: finding for column, finding in matched.items()}
        others = [
            c for c in columns if c not in matched and c.place not in (self.target, table.find(kb.target))
        ]
        owner = shapes.named_column(table, columns, self.options.patient_id or "") or shapes.patient_column(
            others
        )
        self.owner = owner and owner.name
        self.lists = self._lists([column for column in others if column is not owner])
        """The names of the columns of each list, and the findings that it answers."""
        listing = [column for column in columns for names, _ in self.lists if (column.name,) == names]
        self.may_fold = shapes.is_redcap(columns) or any(map(symptoms.holds_single_items, listing))
        if listing:
            shapes.refuse_measurement_rows(table, [c for c in others if not is_ticked(c)], owner)
        self._say_what_was_found(others)

    def _columns(self, block: Block) -> list[TableColumn]:
        table, columns = self.table, []
        originals = table.columns(block)
        for column in shapes.with_pairs_joined(table, originals, self.declared.columns(originals)):
            names = () if self.declared.columns([column]) else self.declared.pressure_names(column)
            columns += shapes.pressures(table, column, names, self.options.missing) if names else [column]
        return columns

    def _lists(self, columns: list[TableColumn]) -> list[tuple[tuple[str, ...], list[Finding]]]:
        """A list answers the yes/no findings that have no column, here or where the file was learned."""
        own = {finding.name for finding in self.findings.values()}
        signs = {f.name: f for f in self.declared.symptoms.values() if f.name not in own}
        apart, known = set(recorded(self.kb, "not-listed")), recorded(self.kb, "lists")
        columns = [column for column in columns if signs and not find(column.name, self.options.ignore)]
        told = [column for column in columns if find(column.name, [*self.options.symptoms, *known])]
        lists = []
        for group in symptoms.slot_groups(columns, self.table.header, told):
            question = symptoms.question_of(group[0].name)
            texts = [text for column in group for text in column.sample]
            items = [item for items in symptoms.items_of(texts, self.declared.symptoms) for item in items]
            found = [finding.name for item in items if (finding := self.declared.symptom(question, item))]
            enough = 0 if names_symptoms(question) else len(items) / 2
            seen = sum(name in signs for name in found) > enough and not is_remarks(question)
            if seen or any(column in told for column in group):
                elsewhere = tuple(f"{q}: " for q in map(symptoms.question_of, known) if q != question)
                names = [n for n in signs if n in found or not (n in apart or n.startswith(elsewhere))]
                if symptoms.is_background(question):
                    names = [name for name in names if folded(name).startswith(folded(f"{question}:"))]
                lists.append((tuple(column.name for column in group), [signs[name] for name in names]))
        return lists

    def _say_what_was_found(self, others: list[TableColumn]) -> None:
        table, askable = self.table, [f for f in self.kb.findings.values() if not f.derived]
        found = {f.name for f in chain(self.findings.values(), *(signs for _, signs in self.lists))}
        if askable and not found:
            first = askable[0].name
            raise InputError(
                f"{table.source}: no column is named after a finding of the rule file, such as '{first}', or "
                "lists its symptoms. "
                + suggest(first, table.names).replace("Choose from", "Its columns include")
            )
        for names, signs in self.lists:
            self.shape_notes.append(symptoms.understood(names, len(signs)))
        if ticked := [name for name, finding in self.findings.items() if finding.name in self.declared.ticks]:
            self.shape_notes.append(ticks_note(ticked))
        table.notes += self.shape_notes
        unused = {folded(column.name): column.name for column in others}
        for name in (name for name in self.findings if f"{folded(name)} (2)" in unused):
            table.notes.append(
                worded("More than one column is called '{header}'. Only the first is read.", header=name)
            )
        lacking = [finding.name for finding in askable if finding.name not in found]
        refuse_rename(self.kb, (self.kb.findings[name] for name in lacking), unused.values())
        for name in lacking[:MOST_LACKING]:
            note = worded("No column is called '{name}', so it is unknown in every case.", name=name)
            for near in get_close_matches(folded(name), list(unused)[:200], n=1, cutoff=0.7):
                note = worded(
                    "{text} Is it '{column}'? Then rename it, or list it under the finding's in_tables.",
                    text=note,
                    column=unused[near],
                )
            table.notes.append(note)
        if more := lacking[MOST_LACKING:]:
            table.notes.append(worded("Nor is there a column for {names}.", names=first_few(more, 20, "'")))

    def read(self, block: Block) -> Batch:
        table, size = self.table, len(block.rows)
        columns = {column.name: column for column in self._columns(block)}
        self.style = _seeing(table, self.style, list(columns.values()))
        target = next((column for column in columns.values() if column.place == self.target), None)
        fold = self._fold(list(columns.values())) if self.may_fold else None
        case = fold.case if fold else np.arange(size)
        first = fold.first_rows if fold else case
        answers = self._listed(columns, np.where(fold.absent, -1, case) if fold else case, len(first))
        withheld = recorded(self.kb, "withheld")
        for name, finding in self.findings.items():
            column = fold.column(columns[name]) if fold else columns[name]
            lenient = finding.name in withheld and (target is not None or not finding.present)
            answers[finding.name] = self.declared.read(table, column, finding, self.style, lenient=lenient)
        patients = fold.patient[first].astype(np.int64) if fold else self._patients(columns)
        labels = np.full(len(first), -1, np.int32)
        if target:
            labels = self.diagnoses.labels(table, fold.column(target) if fold else target, patients)
            unused = set(block.rows[labels[case] < 0].tolist())
            table.faults = [
                f for f in table.faults if f[0] not in unused or f[1] in (self.target, len(table.names))
            ]
        invalid = np.isin(case, case[np.isin(block.rows, [row for row, _, _ in table.faults])])
        findings = {name: finding for name, finding in self.kb.findings.items() if name in answers}
        cases = Cases(
            findings,
            {name: answers[name] for name in findings},
            tuple(self.diagnoses.names),
            labels,
            block.rows[first],
            target.name if target else "",
            table.source,
            tuple(table.left_out),
            tuple(table.notes),
            patients,
            tuple(dict.fromkeys(finding.name for _, signs in self.lists for finding in signs)),
            sheets=table.sheets,
        )
        if fold:
            cases = replace(cases.take(case), rows=block.rows)
        starts = np.isin(np.arange(size), first) if fold else np.ones(size, bool)
        frame, separator = table.frame(block), table.separator or ","
        warnings = [note for note in table.notes if note not in self.shape_notes]
        return Batch(
            cases, frame, separator, self.style.decimal, starts, invalid, table.fault_lines(), warnings
        )

    def _fold(self, columns: list[TableColumn]) -> shapes.Fold | None:
        owner = next((column for column in columns if column.name == self.owner), None)
        place = self.table.find(self.kb.target) if self.target is None else self.target
        target = next((column for column in columns if column.place == place), None)
        lists = [[column for column in columns if column.name in names] for names, _ in self.lists]
        others = [column for column in columns if column is not target]
        fold = shapes.find_fold(others, owner, target, [group[0] for group in lists], [], lists)
        if not fold or (fold.listing and any(column.name in self.findings for column in fold.spare)):
            return None
        self.table.note(fold.owner, fold.note)
        self.shape_notes.append(self.table.notes[-1])
        return fold

    def _listed(self, columns: dict[str, TableColumn], case: Positions, size: int) -> dict[str, Column]:
        listed: dict[str, Codes] = {}
        for names, signs in self.lists:
            group = [without_uncalculated(self.table, columns[name]) for name in names]
            said = symptoms.mentions(group, case, self.declared.symptoms, single=size < len(case) / 1.3)
            question, texts = symptoms.question_of(names[0]), said.items.texts
            places = {finding.name: place for place, finding in enumerate(signs)}
            found = [self.declared.symptom(question, whole_number(text) or text) for text in texts]
            marks = unknown_marks(map(folded, texts), self.options.missing)
            unknown = said.items.holding(
                at for at, t in enumerate(texts) if folded(t) in marks and not found[at]
            )
            sign = np.array([places.get(f.name, -1) if f else -1 for f in found], np.int32)[said.items.codes]
            strange = {text for text, finding in zip(texts, found, strict=True) if finding is None}
            slips = self.declared.slips(strange) if self.target is None else {}
            slipped = said.items.holding(at for at, text in enumerate(texts) if text in slips)
            for number, column in enumerate(group):
                self.table.reject(column, said.cells_of(number, column, slipped), partial(_slip_in, slips))
                strangers = said.cells_of(number, column, (sign < 0) & ~unknown & ~slipped)
                self.table.note(
                    column, "something that the rule file does not know was passed over", strangers
                )
            for finding, answers in zip(signs, said.answers(sign, len(signs), size, unknown), strict=True):
                listed[finding.name] = np.maximum(listed.get(finding.name, answers), answers)
        return {name: _as_values(self.kb.findings[name], answers) for name, answers in listed.items()}

    def _patients(self, columns: dict[str, TableColumn]) -> Rows | None:
        """A number for each patient, the same in every block. Only cases with diagnoses need one."""
        if not self.owner or self.target is None:
            return None
        column = columns[self.owner]
        numbers = [self.patients.setdefault(folded(text), len(self.patients)) for text in column.cells.texts]
        return np.where(
            shapes.value_codes(column) >= 0, np.array(numbers, np.int64)[column.cells.codes], -column.rows
        )


def _slip_in(slips: Mapping[str, str], cell: str) -> str:
    typed = max(slips, key=lambda text: (text in tidy(cell), len(text)))
    return f"'{typed}' is not a symptom of the rule file. Did you mean '{slips[typed]}'?"


def _as_values(finding: Finding, answers: Codes) -> Column:
    """Answers of 0, 1 and -1 as a column of a yes/no finding, which may be declared in any order."""
    values = [finding.absent or "", finding.present or ""]
    if finding.numeric:
        return np.array([*map(float, values), np.nan])[answers]
    return np.array([*map(finding.values.index, values), -1], np.int32)[answers]


class _Diagnoses:
    """The rule file's diagnoses, followed by the others that a table names."""

    def __init__(self, kb: KnowledgeBase, missing: Sequence[str]) -> None:
        self.names, self._missing = list(kb.diagnoses), missing
        named = [
            (rank, folded(n), at)
            for at, d in enumerate(kb.diagnoses.values())
            for rank, n in enumerate(d.table_names)
        ]
        self._places = {name: at for _, name, at in sorted(named, reverse=True)}

    def labels(self, table: Table, column: TableColumn, patients: Rows | None) -> Codes:
        cells = without_uncalculated(table, column).cells
        unknown = unknown_marks([*self._places, *map(folded, cells.texts)], self._missing) - set(self._places)
        written = {folded(text): tidy(text) for text in cells.texts if folded(text) not in unknown}

        def name_of(text: str) -> str:
            if (key := folded(text)) in self._places or key in unknown:
                return text
            same = respelt(key, self._places) or written.get(respelt(key, written) or key, text)
            return whole_number(text) or tidy(same)

        names = [name_of(text) for text in cells.texts]
        spellings: dict[str, str] = {}
        for name in (name for name in names if folded(name) not in unknown):
            spellings.setdefault(folded(name), name)
        seen = {key: place for place, key in enumerate(spellings)}
        labels = np.array([seen.get(folded(name), -1) for name in names], np.int32)[cells.codes]
        check_limit(table, column.name, spellings)
        known = [name for key, name in spellings.items() if key in self._places]
        kept, labels = without_remarks(table, column, tuple(spellings.values()), labels, patients, known)
        for name in kept:
            if self._places.setdefault(folded(name), len(self.names)) == len(self.names):
                self.names.append(name)
        check_limit(table, column.name, self.names)
        return np.array([*(self._places[folded(name)] for name in kept), -1], np.int32)[labels]
