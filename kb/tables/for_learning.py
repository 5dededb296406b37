"""Reading a table to learn from: every column is typed by its cells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import diagnoses as targets
from whydx.kb.tables import shapes, symptoms
from whydx.kb.tables.blocks import Table, TableColumn
from whydx.kb.tables.cells import Cells, Codes, Positions, Rows, cells_of, natural
from whydx.kb.tables.columns import is_ticked
from whydx.kb.tables.declared import Declared
from whydx.kb.tables.findings import IGNORED, KINDS, UNNAMED, Findings
from whydx.kb.tables.identifiers import IDENTIFIER, could_be_patients, names_patients, names_symptoms
from whydx.kb.tables.options import Options, as_record
from whydx.kb.tables.table import FrameTable, Source, open_table
from whydx.kb.text import find, suggest, worded

MOST_VISITS = 25
"""For each patient on average. An identifier with more rows to a value is taken for a doctor's."""


def read_cases(source: Source, target: str | None, *, kb: KnowledgeBase | None = None, **given: Any) -> Cases:
    """The cases of a file or DataFrame. With no `target`, they have no diagnoses.

    The keywords are the fields of `Options`. With `kb`, the rule file that is being updated, its findings
    keep their names and types, and the options that it was learned with still hold.

    >>> cases = read_cases(pd.DataFrame({"cough": ["Y", "yes", "no"], "flu": [1, 1, 0]}), "flu")
    >>> cases.findings["cough"].values, cases.diagnoses
    (('no', 'yes'), ('0', '1'))
    """
    options = Options(**given)
    with open_table(source, [] if target is None else [target], options.sheet, options.encoding) as table:
        place = None if target is None else table.place(target, "--target")
        reader = _Reader(table, options, kb)
    if not len(reader.rows):
        raise InputError(f"{table.source}: there are no cases under the header.")
    cases = reader.cases(next((column for column in reader.columns if column.place == place), None))
    if not cases.findings:
        reasons = "".join(f" '{what}': {why}." for what, why in cases.left_out[:8])
        raise InputError(
            f"{table.source}: no column can serve as a finding.{reasons} Columns are separated by commas, "
            "semicolons or tabs, and --number or --category keeps one."
        )
    return cases


def cases_from(
    frame: pd.DataFrame, labels: Sequence[str] | NDArray[Any], *, target: str = "diagnosis", **given: Any
) -> Cases:
    """A case for each row, whose diagnosis is given apart and is taken as it is. No finding may be left."""
    if len(frame) != len(labels):
        raise InputError(f"The table has {len(frame)} cases, but there are {len(labels)} diagnoses.")
    reader = _Reader(FrameTable(frame), Options(**given), None)
    unnamed = {place: UNNAMED for place, name in enumerate(frame.columns) if not isinstance(name, str)}
    reader.flags = unnamed | reader.flags
    cells = cells_of(np.asarray(labels, object))
    cases = reader.cases(TableColumn(target, -1, reader.rows, lambda: cells), final=True)
    return replace(cases.take(reader.case), rows=reader.table_rows) if len(cases) < len(frame) else cases


def contradictions(cases: Cases) -> list[NDArray[np.intp]]:
    """The groups of cases, by position, that have the same answers but not the same diagnosis."""
    alike, groups = np.arange(len(cases)), np.zeros(len(cases), np.int64)
    for column in cases.columns.values():
        codes, distinct = pd.factorize(column[alike], use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0]
        shared = np.bincount(groups)[groups] > 1
        alike, groups = alike[shared], groups[shared]
    some_label = np.zeros(len(cases), np.int32)
    some_label[groups] = cases.labels[alike]
    mixed = np.isin(groups, groups[some_label[groups] != cases.labels[alike]])
    alike, groups = alike[mixed], groups[mixed]
    order = np.argsort(groups, kind="stable")
    return np.split(alike[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(alike) else []


class _Reader:
    """Finds the table's shape and its diagnoses, and hands the other columns to `Findings`."""

    def __init__(self, table: Table, given: Options, kb: KnowledgeBase | None) -> None:
        self.table, self.given, self.options = table, given, given.after(kb) if kb else given
        self.declared = Declared(kb or KnowledgeBase({}, {}, ()), self.options)
        columns = table.whole()
        self.columns = shapes.with_pairs_joined(table, columns, self.declared.columns(columns))
        self.flags = self._flags()
        self.table_rows = self.rows = columns[0].rows if columns else np.empty(0, np.int64)
        self.case: Positions = np.arange(len(self.rows))
        """Each row's case, or -1."""
        self.absent = np.zeros(len(self.rows), bool)
        """The rows that name a symptom only to deny it."""
        self.patients: Rows | None = None
        self.owner: TableColumn | None = None
        """The column that says whose each row is."""
        self.left_out: list[LeftOut] = []

    def _named(self, name: str) -> TableColumn | None:
        return shapes.named_column(self.table, self.columns, name)

    def _flags(self) -> dict[int, str]:
        """Each column's option. One that was only recorded may be gone, and --ignore may name a symptom."""
        flags: dict[int, str] = {}
        for name, flag in self.options.named:
            if (column := self._named(name)) is None:
                if (name, flag) in self.given.named and flag != "--ignore":
                    self.table.place(name, flag)
            elif flag != "--patient-id" and (other := flags.setdefault(column.place, flag)) != flag:
                raise InputError(f"{self.table.source}: '{name}' has both {other} and {flag}. Choose one.")
        return flags

    def cases(self, target: TableColumn | None, *, final: bool = False) -> Cases:
        """With `final`, the diagnoses are taken as they are."""
        table = self.table
        flag = self.flags.get(target.place) if target else None
        if target and flag not in (None, "--category"):
            raise InputError(f"{table.source}: '{target.name}' is the target, so {flag} cannot apply.")
        not_columns = [name for name in self.given.ignore if not self._named(name)]
        self.columns = [column for column in self.columns if column is not target]
        lists, target = self._find_shape(target)
        diagnoses: tuple[str, ...] = ()
        labels = np.full(len(self.rows), -1, np.int32)
        if target:
            diagnoses, labels = _as_they_are(target.cells) if final else self._diagnoses(target, bool(flag))

        findings = Findings(table, self.declared, self.flags, labels)
        identifiers = findings.type_columns(self.columns)
        record = self._find_patients(identifiers)
        findings.add_columns(self.patients)
        for group in lists:
            case = np.where(self.absent, -1, self.case)
            findings.add_list(group, case, self.patients, public=len(labels) <= 1.5 * len(diagnoses))
        signs = findings.symptoms()

        if target and not final and not flag and not isinstance(target.data, pd.Categorical):
            targets.check_target(table, target.name, diagnoses, len(labels), symptoms=bool(signs))
        targets.check_limit(table, target.name if target else "", diagnoses)
        for name in (name for name in not_columns if not find(name, findings.ignored)):
            hint = suggest(name, [*table.names, *findings.found])
            raise InputError(f"{table.source}: no column is called '{name}' (--ignore). {hint}")
        table.refuse_faults()
        return Cases(
            {name: typed.finding for name, typed in findings.found.items()},
            {name: typed.column for name, typed in findings.found.items()},
            diagnoses,
            labels,
            self.rows,
            target.name if target else "",
            table.source,
            (*table.left_out, *self.left_out, *findings.left_out),
            tuple(table.notes),
            self.patients,
            signs,
            findings.origins,
            self.options.recorded | record | findings.recorded(),
            table.sheets,
        )

    def _find_shape(self, target: TableColumn | None) -> tuple[list[list[TableColumn]], TableColumn | None]:
        """Take out the columns that list symptoms, and join the rows of each case.

        Gives those columns, and the diagnoses with one cell for each case.
        """
        flags, matched = self.flags, self.declared.columns(self.columns)
        owner = self._named(self.options.patient_id) if self.options.patient_id else None
        unclaimed = [c for c in self.columns if c not in matched and flags.get(c.place) not in KINDS]
        owner = owner or shapes.patient_column(unclaimed)
        as_they_are = {symptoms.stem(c.name) for c in self.columns if flags.get(c.place) == "--category"}
        free = [c for c in unclaimed if c is not owner and symptoms.stem(c.name) not in as_they_are]
        told = [c for c in free if flags.get(c.place) == "--symptoms" and not is_ticked(c)]
        lists = symptoms.find_lists(free, self.table.header, told)
        used = [column for column in self.columns if flags.get(column.place) != "--ignore"]
        possible = [column for column in free if flags.get(column.place) != "--ignore"]
        sure = [
            c for c in possible if c in told or (c.sample and names_symptoms(c.name) and not is_ticked(c))
        ]
        otherwise = " If each row is a case, give the column of names to --category."
        shapes.refuse_measurement_rows(
            self.table, [c for c in unclaimed if c.place not in flags], owner, otherwise
        )
        fold = shapes.find_fold(used, owner, target, sure, possible, lists)
        if fold and fold.listing and [fold.listing] not in lists:
            lists.append([fold.listing])

        self.owner = owner = fold.owner if fold else owner
        taken = {column for group in lists for column in group} | set(fold.spare if fold else ())
        if owner and owner is not target and flags.get(owner.place) not in KINDS:
            taken.add(owner)
            self.left_out.append(LeftOut(owner.name, IGNORED if owner.place in flags else IDENTIFIER))
        self.columns = [column for column in self.columns if column not in taken]
        if not fold:
            self.patients = shapes.patient_numbers(owner).astype(np.int64) if owner else None
            return lists, target
        self.table.note(fold.owner, fold.note)
        self.left_out += [LeftOut(c.name, "says nothing of a case as a whole") for c in fold.spare]
        self.columns = [fold.column(column) for column in self.columns]
        self.case, self.absent, first = fold.case, fold.absent, fold.first_rows
        self.rows, self.patients = self.rows[first], fold.patient[first].astype(np.int64)
        return lists, target and fold.column(target)

    def _diagnoses(self, target: TableColumn, declared: bool) -> tuple[tuple[str, ...], Codes]:
        """The diagnoses and the labels, after dropping the cases that have none."""
        table, known = self.table, self.declared.kb.diagnoses
        diagnoses, labels = targets.read_diagnoses(table, target, self.options.missing)
        self.left_out[:0] = targets.without_diagnosis(self.rows[labels < 0], table.sheets)
        if not declared and len(diagnoses) <= 10 * limits.DIAGNOSES:
            diagnoses, labels = targets.without_remarks(
                table, target, diagnoses, labels, self.patients, known
            )
        targets.check_enough(table, target, diagnoses)
        kept = np.flatnonzero(labels >= 0)
        if len(kept) < len(labels):
            self.case = np.where(labels >= 0, np.cumsum(labels >= 0) - 1, -1)[self.case]
            self.columns = [column.take(kept) for column in self.columns]
            self.rows = self.rows[kept]
            self.patients = None if self.patients is None else self.patients[kept]
        return diagnoses, labels[kept]

    def _find_patients(self, identifiers: list[TableColumn]) -> dict[str, str]:
        """Where no header says whose a row is, take the finest identifier that repeats as visits do.

        Gives the record by which another table's patients will be found.
        """
        if self.owner is None:
            numbered = [(shapes.patient_numbers(c), c) for c in identifiers if could_be_patients(c.name)]
            repeating = [(n, c) for n, c in numbered if max(len(n) / MOST_VISITS, 10) <= n.max() + 1 < len(n)]
            if repeating:
                numbers, self.owner = max(repeating, key=lambda pair: pair[0].max())
                self.patients = numbers.astype(np.int64)
        if self.owner is None or self.patients is None:
            return {}
        if (count := len(pd.unique(self.patients))) < len(self.patients):
            text = "says whose each row is: {count} patients. --patient-id names another column"
            self.table.note(self.owner, worded(text, count=f"{count:,}"))
        elif len(self.case) == len(self.rows):
            self.patients = None
        unforeseen = not names_patients(self.owner.name) and self.owner.place not in self.flags
        return as_record({"patient-id": [self.owner.name] if unforeseen else []})


def _as_they_are(cells: Cells) -> tuple[tuple[str, ...], Codes]:
    diagnoses = tuple(sorted(cells.texts, key=lambda text: (natural(text), text)))
    places = {name: place for place, name in enumerate(diagnoses)}
    return diagnoses, np.array([places[text] for text in cells.texts], np.int32)[cells.codes]
