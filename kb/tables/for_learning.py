"""Reading a table to learn from: every column is typed by its cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.tables import diagnoses as targets
from whydx.kb.tables import privacy, shapes, symptoms
from whydx.kb.tables.blocks import Table, TableColumn
from whydx.kb.tables.cells import (
    Codes,
    Mask,
    Positions,
    Rows,
    category,
    cells_of,
    kept_values,
    lookalikes,
    natural,
)
from whydx.kb.tables.columns import EMPTY, NO_YES, ColumnTyper, Kind, Typed, as_yes_no, is_ticked
from whydx.kb.tables.declared import Declared
from whydx.kb.tables.identifiers import (
    FREE_TEXT,
    IDENTIFIER,
    could_be_patients,
    names_patients,
    names_symptoms,
)
from whydx.kb.tables.numbers import Style
from whydx.kb.tables.options import Options, as_record
from whydx.kb.tables.table import FrameTable, Source, open_table
from whydx.kb.text import find, folded, reads_as_vietnamese, series, suggest, tidy

IGNORED = "ignored, as asked"
CONSTANT = "the same in every case"
ONE_VALUE = "only one value, and a blank means unknown; if it means no, write that in"
_WITHHELD = "text that few patients share, which could name someone, was not used"
_KINDS: dict[str | None, Kind] = {"--number": "number", "--category": "category"}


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
    reader.unnamed = {place for place, name in enumerate(frame.columns) if not isinstance(name, str)}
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


def _symptom_columns(found: dict[str, Typed], ticks: Sequence[str]) -> list[str]:
    """The yes/no findings of a table that has little else, if most answers are no, as with symptoms."""
    signs = [name for name, typed in found.items() if typed.finding.present]
    others = len(found) - len(signs)
    if len(ticks) > 1 and len(ticks) >= others:
        return signs
    if len(signs) < 4 or others > max(len(signs) / 6, 2 if len(signs) > 5 else 1):
        return []
    yes = [
        np.mean(found[n].column == found[n].finding.values.index(found[n].finding.present or ""))
        for n in signs
    ]
    return signs if np.mean(yes) <= 0.55 else []


class _Reader:
    """Finds the table's shape and its diagnoses, types each column, and withholds private text."""

    def __init__(self, table: Table, given: Options, kb: KnowledgeBase | None) -> None:
        self.table, self.options = table, given.after(kb) if kb else given
        self.columns = shapes.with_pairs_joined(table, table.whole())
        self.flags = self._flags(given)
        self.unmet = {folded(name): name for name in given.ignore if not self._named(name)}
        """What --ignore names that is no column, and so must be a symptom."""
        self.declared = Declared(kb or KnowledgeBase({}, {}, ()), self.options)
        self.unnamed: set[int] = set()
        self.table_rows = self.rows = self.columns[0].rows if self.columns else np.empty(0, np.int64)
        self.case: Positions = np.arange(len(self.rows))
        """Each row's case, or -1."""
        self.patients: Rows | None = None
        self.labels: Codes = np.full(len(self.rows), -1, np.int32)
        self.found: dict[str, Typed] = {}
        self.origins: dict[str, tuple[str, ...]] = {}
        self.left_out: list[LeftOut] = []
        self.symptoms: list[str] = []
        self._ticked: set[TableColumn] = set()
        self._spellings: dict[str, str] = {}
        self.record: dict[str, list[str]] = {"lists": [], "ticks": [], "withheld": []}

    def _named(self, name: str) -> TableColumn | None:
        return shapes.named_column(self.table, self.columns, name)

    def _flags(self, given: Options) -> dict[int, str]:
        flags: dict[int, str] = {}
        for name, flag in self.options.named:
            if (column := self._named(name)) is None:
                if (name, flag) in given.named and flag != "--ignore":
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
        self.columns = [column for column in self.columns if column is not target]
        lists, absent, target = self._find_shape(target)
        diagnoses = self._diagnoses(target, final=final, declared=bool(flag)) if target else ()
        self._type_columns()
        for group in lists:
            self._add_list(group, absent, describes_diseases=len(self.rows) <= 1.5 * len(diagnoses))
        findings = {name: typed.finding for name, typed in self.found.items()}
        listed = bool(self.symptoms)
        self.symptoms += _symptom_columns(self.found, self.record["ticks"]) if not listed else []
        if target and not final and not flag and not isinstance(target.data, pd.Categorical):
            known = len(self.labels) if diagnoses else 0
            targets.check_target(table, target.name, diagnoses, known, symptoms=bool(self.symptoms))
        if target:
            targets.check_limit(table, target.name, diagnoses)
        for name in self.unmet.values():
            hint = suggest(name, [*table.names, *findings])
            raise InputError(f"{table.source}: no column is called '{name}' (--ignore). {hint}")
        table.refuse_faults()
        apart = [
            n
            for n, f in findings.items()
            if f.present and self.origins.get(n, (n,))[0] not in self.record["lists"]
        ]
        return Cases(
            findings,
            {name: typed.column for name, typed in self.found.items()},
            diagnoses,
            self.labels,
            self.rows,
            target.name if target else "",
            table.source,
            (*table.left_out, *self.left_out),
            tuple(table.notes),
            self.patients,
            tuple(dict.fromkeys(self.symptoms)),
            self.origins,
            self.options.recorded | as_record({**self.record, "not-listed": apart if lists else []}),
            table.sheets,
        )

    def _find_shape(
        self, target: TableColumn | None
    ) -> tuple[list[list[TableColumn]], Mask | None, TableColumn | None]:
        """Take out the columns that list symptoms, and join the rows of each case.

        Gives those columns, the rows that deny their symptom, and the diagnoses with a cell for each case.
        """
        table, flags = self.table, self.flags
        owner = self._named(self.options.patient_id) if self.options.patient_id else None
        owner = owner or shapes.patient_column([c for c in self.columns if flags.get(c.place) not in _KINDS])
        matched = self.declared.columns(self.columns)
        free = [
            c for c in self.columns if c is not owner and c not in matched and c.place not in self.unnamed
        ]
        as_they_are = {symptoms.stem(c.name) for c in free if flags.get(c.place) == "--category"}
        free = [
            c for c in free if flags.get(c.place) != "--number" and symptoms.stem(c.name) not in as_they_are
        ]
        told = [c for c in free if flags.get(c.place) == "--symptoms" and not is_ticked(c)]
        lists = symptoms.find_lists(free, table.header, told)
        used = [column for column in self.columns if flags.get(column.place) != "--ignore"]
        sure = [c for c in used if c in told or (c in free and names_symptoms(c.name))]
        fold = shapes.find_fold(used, owner, target, sure, [c for c in used if c in free], lists)
        if fold and fold.listing and [fold.listing] not in lists:
            lists.append([fold.listing])
        listing = {column for group in lists for column in group}
        self.columns = [column for column in self.columns if column not in listing]
        owner = fold.owner if fold else owner
        if owner and owner in self.columns and flags.get(owner.place) not in _KINDS:
            self.columns.remove(owner)
            self.left_out.append(LeftOut(owner.name, IGNORED if owner.place in flags else IDENTIFIER))
        if not fold:
            self.patients = shapes.patient_numbers(owner).astype(np.int64) if owner else None
            self._note_patients(owner)
            return lists, None, target
        self.left_out += [LeftOut(c.name, "says nothing of a case as a whole") for c in fold.spare]
        self.columns = [fold.column(column) for column in self.columns if column not in fold.spare]
        self.case, first = fold.case, fold.first_rows
        self.rows, self.labels = self.rows[first], self.labels[first]
        self.patients = fold.patient[first].astype(np.int64)
        table.notes.append(fold.note)
        self._note_patients(None if owner is target else owner, always=True)
        return lists, fold.absent, target and fold.column(target)

    def _note_patients(self, owner: TableColumn | None, *, always: bool = False) -> None:
        if owner is None or self.patients is None:
            return
        count = len(pd.unique(self.patients))
        if count < len(self.patients):
            self.table.note(
                owner, f"says whose each row is: {count:,} patients. --patient-id names another column"
            )
        elif not always:
            self.patients = None
        if self.patients is not None and not names_patients(owner.name) and owner.place not in self.flags:
            self.record["patient-id"] = [owner.name]

    def _diagnoses(self, target: TableColumn, *, final: bool, declared: bool) -> tuple[str, ...]:
        """Set the labels, and drop the cases that have none."""
        if final:
            cells = target.cells
            diagnoses = tuple(sorted(cells.texts, key=lambda text: (natural(text), text)))
            places = {name: place for place, name in enumerate(diagnoses)}
            self.labels = np.array([places[text] for text in cells.texts], np.int32)[cells.codes]
            return diagnoses
        diagnoses, labels = targets.read_diagnoses(self.table, target, self.options.missing)
        blank = labels < 0
        if not declared and len(diagnoses) <= 10 * limits.DIAGNOSES:
            known = self.declared.kb.diagnoses
            diagnoses, labels = targets.without_remarks(
                self.table, target, diagnoses, labels, self.patients, known
            )
        targets.check_enough(self.table, target.name, diagnoses)
        self.left_out[:0] = targets.without_diagnosis(self.rows[blank], self.table.sheets)
        kept = np.flatnonzero(labels >= 0)
        self.labels = labels[kept]
        if len(kept) < len(labels):
            self.case = np.where(labels >= 0, np.cumsum(labels >= 0) - 1, -1)[self.case]
            self.columns = [column.take(kept) for column in self.columns]
            self.rows = self.rows[kept]
            self.patients = None if self.patients is None else self.patients[kept]
        return diagnoses

    def _type_columns(self) -> None:
        table, missing = self.table, self.options.missing
        style = Style(table.separator, missing)
        if not isinstance(table, FrameTable):
            style = style.seeing(column.sample for column in self.columns)
        typer, columns = ColumnTyper(table, style, self.labels), self._with_pressures()
        declared = self.declared.columns(columns)
        self.declared.find_ticks(declared)
        names = self._checkbox_names(columns)
        results: list[tuple[TableColumn, Typed | str]] = []
        for column in columns:
            # A copy, so that a long file's unpacked cells are dropped as soon as they are typed.
            results.append((column, self._type(typer, replace(column), declared.get(column))))
        self._find_patients([column for column, result in results if result == IDENTIFIER])
        results = [
            (c, r if isinstance(r, str) else self._category(c, r, declared.get(c))) for c, r in results
        ]
        for column, result in self._with_ticks(results, declared):
            if isinstance(result, str):
                self.left_out += [LeftOut(column.name, result)] if result else []
                if result == IGNORED and column in declared and declared[column].name != column.name:
                    self.left_out.append(LeftOut(declared[column].name, IGNORED))
            else:
                name = names.get(column, column.name) if result.finding.present else column.name
                self._add_column(column, result, declared[column].name if column in declared else name)

    def _with_pressures(self) -> list[TableColumn]:
        columns = []
        for column in self.columns:
            names = self.declared.pressure_names(column)
            plain = column.place not in self.flags and not self.declared.columns([column])
            if plain and (names or shapes.is_pressure(column)):
                vietnamese = reads_as_vietnamese([column.name])
                names = names or shapes.pressure_names(column.name, vietnamese=vietnamese)
                columns += shapes.pressures(self.table, column, names, self.options.missing)
                self.table.note(column, "read as two numbers")
            else:
                columns.append(column)
                ignored = names if self.flags.get(column.place) == "--ignore" else ()
                self.left_out += [LeftOut(name, IGNORED) for name in ignored]
        return columns

    def _checkbox_names(self, columns: list[TableColumn]) -> dict[TableColumn, str]:
        """The choice of each checkbox, with its question where that alone would not tell it apart."""
        boxes = {c: box for c in columns if (box := shapes.checkbox(c.name)) and c.place not in self.unnamed}
        questions = Counter(question for question, _ in boxes.values())
        taken = Counter(folded(boxes[c][1] if c in boxes else c.name) for c in columns)
        return {
            column: symptoms.finding_name(question, choice)
            if taken[folded(choice)] == 1
            else f"{question}: {choice}"
            for column, (question, choice) in boxes.items()
            if questions[question] > 1 or not column.name.endswith("]")
        }

    def _type(self, typer: ColumnTyper, column: TableColumn, declared: Finding | None) -> Typed | str:
        """An empty reason leaves a column out without a word."""
        flag = self.flags.get(column.place)
        if flag == "--ignore" or self.unmet.pop(folded(column.name), "") or (declared and declared.derived):
            return IGNORED
        if declared:
            return self.declared.typed(typer, column, declared, flag)
        if (
            not self.table.header[column.place].strip()
            and not flag
            and not isinstance(column.data, pd.Categorical)
        ):
            return "no header" if any(map(folded, column.cells.texts)) else ""
        result = typer.type(column, _KINDS.get(flag, "any" if column.place in self.unnamed else None))
        if result == EMPTY and flag in _KINDS:
            raise InputError(f"{self.table.source}: '{column.name}' is empty, so {flag} cannot apply.")
        return result

    def _find_patients(self, identifiers: list[TableColumn]) -> None:
        """Where no header says whose a row is: the finest identifier, if it repeats as visits do."""
        candidates = [column for column in identifiers if could_be_patients(column.name)]
        if self.patients is not None or any(names_patients(name) == 2 for name in self.table.names):
            return
        numbered = [(shapes.patient_numbers(replace(column)), column) for column in candidates]
        repeating = [(n, column) for n, column in numbered if len(n) / 25 <= n.max() + 1 < len(n)]
        if repeating and not self.options.patient_id:
            numbers, owner = max(repeating, key=lambda pair: pair[0].max())
            self.patients = numbers.astype(np.int64)
            self._note_patients(owner)

    def _sharing(
        self, codes: Codes, values: int, case: Positions | None = None
    ) -> tuple[NDArray[np.intp], int]:
        """How many patients have each value, and how many there are."""
        patients = np.arange(len(self.rows)) if self.patients is None else self.patients
        count = len(patients) if self.patients is None else len(pd.unique(patients))
        return privacy.patients_with(codes, patients if case is None else patients[case], values), count

    def _category(self, column: TableColumn, typed: Typed, declared: Finding | None) -> Typed | str:
        """A category that the user has not vouched for, without its private text, and as yes/no if it is."""
        if typed.blank is None:
            return typed
        values, codes = typed.finding.values, typed.column
        sharing, patients = self._sharing(codes, len(values))
        private = privacy.private_values(values, sharing, patients)
        private |= privacy.rare_names(values, sharing, patients, codes, self.labels)
        private &= [not declared or value not in declared.values for value in values]
        if private.any():
            withheld = np.append(private, False)[codes]
            values, codes = kept_values(values, codes, ~private)
            typed = Typed(replace(typed.finding, values=values), codes, typed.blank)
            answers = as_yes_no(typed.finding, codes, ())
            if not declared and (
                (len(values) < 2 and not answers) or withheld.sum() > 0.3 * (codes >= 0).sum() + 1
            ):
                return FREE_TEXT
            self.table.note(column, f"{_WITHHELD}. --category '{column.name}' keeps it", withheld)
            self.record["withheld"].append(declared.name if declared else column.name)
        if declared:
            return typed._replace(blank=None)
        answers = as_yes_no(typed.finding, codes, shapes.own_names(column.name))
        if answers and (len(values) > 1 or answers.column.max() == 1):
            return answers._replace(blank=typed.blank)
        if len(values) == 1:
            return CONSTANT if (codes >= 0).all() else ONE_VALUE
        if slip := lookalikes(values):
            self.table.note(column, slip)
        return typed._replace(blank=None)

    def _with_ticks(
        self, results: list[tuple[TableColumn, Typed | str]], declared: dict[TableColumn, Finding]
    ) -> list[tuple[TableColumn, Typed | str]]:
        """A blank means no in a column that never says no, unless it is a lone gap among written answers."""
        answers = {c: r for c, r in results if isinstance(r, Typed) and r.blank is not None}
        only_yes = {
            c: r for c, r in answers.items() if r.finding.values == NO_YES and not (r.column == 0).any()
        }
        changed: dict[TableColumn, Typed | str] = {}
        for column, typed in only_yes.items():
            assert typed.blank is not None
            lone = (
                len(only_yes) == 1 < len(answers)
                and typed.blank.mean() < 0.5
                and not is_ticked(column, marks=True)
            )
            if not typed.blank.any() or (lone and column.place not in self.flags):
                changed[column] = CONSTANT if (typed.column == 1).all() else ONE_VALUE
            else:
                changed[column] = typed._replace(column=np.where(typed.blank, np.int32(0), typed.column))
        ticked = [column for column, result in changed.items() if isinstance(result, Typed)]
        if ticked:
            names = series([f"'{column.name}'" for column in ticked], most=4)
            self.table.notes.append(
                f"Ticks in {names}: a blank is read as no. With --category, it is unknown."
            )
        self._ticked = {
            *ticked,
            *(column for column, finding in declared.items() if finding.name in self.declared.ticks),
        }
        return [(column, changed.get(column, result)) for column, result in results]

    def _add_column(self, column: TableColumn, typed: Typed, name: str) -> None:
        if self.unmet.pop(folded(name), "") or (name != column.name and find(name, self.options.ignore)):
            self.left_out.append(LeftOut(name, IGNORED))
            return
        header, label = tidy(self.table.header[column.place]), self.table.labels[column.place]
        said = {"question": label} if label.endswith("?") else {"label": label if name == header else ""}
        finding = replace(typed.finding, name=name, **said) if label or name != column.name else typed.finding  # type: ignore[arg-type]
        self.found[name] = typed._replace(finding=finding)
        if name != self.table.names[column.place]:
            self.origins[name] = (self.table.names[column.place],)
        elif header not in (name, ""):
            self.table.notes.append(
                f"More than one column is called '{header}'. A later one is read as '{name}'."
            )
        if column.name in self.record["withheld"]:
            self.record["withheld"][self.record["withheld"].index(column.name)] = name
        if column in self._ticked:
            self.record["ticks"].append(name)
        box = shapes.checkbox(column.name)
        if finding.present and (
            self.flags.get(column.place) == "--symptoms" or (box and names_symptoms(box[0]))
        ):
            self.symptoms.append(name)

    def _add_list(self, group: list[TableColumn], absent: Mask | None, *, describes_diseases: bool) -> None:
        """A yes/no finding for each item that these columns list."""
        table, question = self.table, symptoms.question_of(group[0].name)
        ignored = [column for column in group if self.flags.get(column.place) == "--ignore"]
        self.left_out += [LeftOut(column.name, IGNORED) for column in ignored]
        group = [column for column in group if column not in ignored] or group
        case = self.case if absent is None else np.where(absent, -1, self.case)
        said = symptoms.mentions(group, case, self.declared.symptoms, single=len(self.rows) < len(case) / 1.3)
        items, codes = category(said.items, self.options.missing)
        known = [self.declared.symptom(question, item) for item in items]
        if group == ignored:
            self.left_out += [LeftOut(finding.name, IGNORED) for finding in known if finding]
            return
        unknown, private = codes < 0, np.zeros(len(items), bool)
        if items and not describes_diseases:
            private = privacy.private_values(items, *self._sharing(codes, len(items), said.case))
            private &= [finding is None for finding in known]
        withheld = np.append(private, False)[codes]
        if withheld.sum() > len(codes) / 2 or (~private).sum() > limits.TABLE_COLUMNS:
            self.left_out += [LeftOut(column.name, FREE_TEXT) for column in group]
            return
        for number, column in enumerate(group):
            table.note(column, _WITHHELD, said.cells_of(number, column, withheld))
        items, codes = kept_values(items, codes, ~private)
        answers = said.answers(codes, len(items), len(self.rows), unknown)
        origins = tuple(column.name for column in group)
        self.record["lists"] += origins
        before = len(self.found)
        self._spellings |= {folded(name): name for name in self.found}
        for item, finding, column in zip(items, compress(known, ~private), answers, strict=True):
            self._add_symptom(
                finding.name if finding else self._symptom_name(question, item), column, origins
            )
        overrule = f" With --category '{origins[0]}', the cells are read as they are."
        table.notes.append(symptoms.understood(origins, len(self.found) - before) + overrule)

    def _symptom_name(self, question: str, item: str) -> str:
        """Lists share their symptoms, but a symptom does not take the name of a column."""
        name = symptoms.finding_name(question, item)
        same = self._spellings.setdefault(folded(name), name)
        apart = same in self.found and self.origins.get(same, (same,))[0] not in self.record["lists"]
        return f"{question}: {item}" if apart or self.table.find(name) is not None else same

    def _add_symptom(self, name: str, column: Codes, origins: tuple[str, ...]) -> None:
        if self.unmet.pop(folded(name), "") or folded(name) in map(folded, self.options.ignore):
            self.left_out.append(LeftOut(name, IGNORED))
        elif not (column == 0).any():
            self.left_out.append(LeftOut(name, CONSTANT))
        else:
            earlier = self.found[name].column if name in self.found else column
            self.found[name] = Typed(Finding(name, NO_YES), np.maximum(column, earlier))
            self.origins[name] = (*self.origins.get(name, ()), *origins)
            if not symptoms.is_background(origins[0]):
                self.symptoms.append(name)
