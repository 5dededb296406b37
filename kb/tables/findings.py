"""The findings of a table to learn from, made from its columns and from its lists of symptoms."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from whydx.kb import limits
from whydx.kb.cases import LeftOut
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.tables import privacy, shapes, symptoms
from whydx.kb.tables.blocks import Table, TableColumn
from whydx.kb.tables.cells import Codes, Positions, Rows, category, kept_values, lookalikes
from whydx.kb.tables.columns import (
    EMPTY,
    NO_YES,
    ColumnTyper,
    Kind,
    Typed,
    as_yes_no,
    is_ticked,
    ticks_note,
    with_one_yes_and_no,
)
from whydx.kb.tables.declared import Declared
from whydx.kb.tables.identifiers import FEW_SHARE, FREE_TEXT, IDENTIFIER, is_personal, names_symptoms
from whydx.kb.tables.numbers import Style
from whydx.kb.tables.options import as_record
from whydx.kb.tables.table import FrameTable
from whydx.kb.text import find, folded, format_number, reads_as_vietnamese, tidy, worded

IGNORED = "ignored, as asked"
CONSTANT = "the same in every case"
ONE_VALUE = "only one value, and a blank means unknown; if it means no, write that in"
UNPARTED = "free text; if it lists symptoms, put commas between them"
_WITHHELD = "text that few patients share could name someone, so it is read as unknown. --category keeps it"
UNNAMED = "unnamed"
"""Stands among the options for an array's column, of which nothing can be told by its header."""
KINDS: Mapping[str | None, Kind] = {"--number": "number", "--category": "category", UNNAMED: "any"}


class Findings:
    """Columns are typed first. Who the patients are is then known, and so which text is private."""

    def __init__(self, table: Table, declared: Declared, flags: Mapping[int, str], labels: Codes) -> None:
        self.table, self.declared, self.flags, self.labels = table, declared, flags, labels
        self.found: dict[str, Typed] = {}
        self.origins: dict[str, tuple[str, ...]] = {}
        self.left_out: list[LeftOut] = []
        self._results: dict[TableColumn, Typed | str] = {}
        """Each column as a finding, or why it is none. With an empty reason it goes without a word."""
        self._known: dict[TableColumn, Finding] = {}
        """The columns that a rule file declares."""
        self._names: dict[TableColumn, str] = {}
        self._ticked: list[TableColumn] = []
        self._withheld: list[TableColumn] = []
        self._lists: list[str] = []
        self._listed: dict[str, str] = {}
        """The findings that lists gave, by their `spaced` names."""
        self._symptoms: list[str] = []

    @property
    def ignored(self) -> list[str]:
        return [what for what, why in self.left_out if why == IGNORED]

    def type_columns(self, columns: list[TableColumn]) -> list[TableColumn]:
        """Gives those that are identifiers."""
        style = Style(self.table.separator, self.declared.options.missing)
        if not isinstance(self.table, FrameTable):
            style = style.seeing(column.sample for column in columns)
        columns = [half for column in columns for half in self._pressures(column)]
        self._known = self.declared.columns(columns)
        self.declared.find_ticks(self._known)
        typer = ColumnTyper(self.table, style, self.labels)
        # Each is typed as a copy, so that a long file's unpacked cells are dropped at once.
        self._results = {
            column: self._type(typer, replace(column), self._known.get(column)) for column in columns
        }
        return [column for column, result in self._results.items() if result == IDENTIFIER]

    def _pressures(self, column: TableColumn) -> list[TableColumn]:
        names = self.declared.pressure_names(column)
        if self.flags.get(column.place) == "--ignore":
            self.left_out += [LeftOut(name, IGNORED) for name in names]
        if column.place in self.flags or self.declared.columns([column]):
            return [column]
        if not names and not shapes.is_pressure(column):
            return [column]
        self.table.note(column, "read as two numbers")
        names = names or shapes.pressure_names(column.name, vietnamese=reads_as_vietnamese([column.name]))
        return shapes.pressures(self.table, column, names, self.declared.options.missing)

    def _type(self, typer: ColumnTyper, column: TableColumn, known: Finding | None) -> Typed | str:
        flag = self.flags.get(column.place)
        if flag == "--ignore" or (known and known.derived):
            return IGNORED
        if known:
            return self.declared.typed(typer, column, known, flag)
        if not (self.table.header[column.place].strip() or flag or isinstance(column.data, pd.Categorical)):
            return "no header" if any(map(folded, column.cells.texts)) else ""
        if not flag and shapes.is_form_status(column):
            return "says whether a form was completed"
        label = self.table.labels[column.place]
        if not flag and label and is_personal(label) and not is_ticked(column):
            return IDENTIFIER
        result = typer.type(column, KINDS.get(flag))
        if result == EMPTY and flag in ("--number", "--category"):
            raise InputError(f"{self.table.source}: '{column.name}' is empty, so {flag} cannot apply.")
        return result

    def add_columns(self, patients: Rows | None) -> None:
        for column, result in self._results.items():
            if isinstance(result, Typed) and result.blank is not None:
                self._results[column] = self._category(column, result, patients)
        self._read_ticks()
        self._names = self._checkbox_names() | {column: known.name for column, known in self._known.items()}
        for column, result in self._results.items():
            name = self._names.setdefault(column, column.name)
            if result == IGNORED or find(name, self.declared.options.ignore):
                self.left_out += [LeftOut(what, IGNORED) for what in dict.fromkeys((column.name, name))]
            elif isinstance(result, Typed):
                self._add_column(column, result, name)
            elif result in (FREE_TEXT, FEW_SHARE) and self._could_list(column):
                self.left_out.append(LeftOut(column.name, UNPARTED))
            elif result:
                self.left_out.append(LeftOut(column.name, result))

    def _could_list(self, column: TableColumn) -> bool:
        return names_symptoms(column.name) and f"{column.name}/" not in "".join(self.table.names)

    def _category(self, column: TableColumn, typed: Typed, patients: Rows | None) -> Typed | str:
        """A category that the user has not vouched for: without its private text, and yes/no if it is."""
        known, values, codes = self._known.get(column), typed.finding.values, typed.column
        private = privacy.private_values(values, codes, patients, self.labels)
        private &= [not known or value not in known.values for value in values]
        withheld = np.append(private, False)[codes]
        values, codes = kept_values(values, codes, ~private)
        finding = replace(typed.finding, values=values)
        # Only in Vietnamese do C and K stand for yes and no.
        codes_only = {*map(folded, values)} == {"c", "k"} and "".join(self.table.names).isascii()
        answers = None if known or codes_only else as_yes_no(finding, codes, shapes.own_names(column.name))
        if private.any():
            little_left = (len(values) < 2 and not answers) or withheld.sum() > 0.3 * (codes >= 0).sum() + 1
            if little_left and not known:
                return FREE_TEXT
            self.table.note(column, _WITHHELD, withheld)
            self._withheld.append(column)
        if answers and (len(values) > 1 or answers.column.max() == 1):
            return answers._replace(blank=typed.blank)
        if len(values) == 1 and not known:
            return CONSTANT if (codes >= 0).all() else ONE_VALUE
        if slip := lookalikes(values):
            self.table.note(column, slip)
        return Typed(finding, codes) if known else with_one_yes_and_no(finding, codes)

    def _read_ticks(self) -> None:
        """A blank means no in a column that never says no, unless it is a lone gap among written answers."""
        answers = {c: r for c, r in self._results.items() if isinstance(r, Typed) and r.blank is not None}
        only_yes = {c: r for c, r in answers.items() if r.finding.values == NO_YES and (r.column != 0).all()}
        for column, typed in only_yes.items():
            assert typed.blank is not None
            gap = len(only_yes) == 1 < len(answers) and typed.blank.mean() < 0.5
            meant = self.flags.get(column.place) == "--symptoms" or is_ticked(column, marks=True)
            if typed.blank.any() and (meant or not gap):
                self._results[column] = typed._replace(
                    column=np.where(typed.blank, np.int32(0), typed.column)
                )
                self._ticked.append(column)
            else:
                self._results[column] = CONSTANT if (typed.column == 1).all() else ONE_VALUE
        self._ticked += [column for column, known in self._known.items() if known.name in self.declared.ticks]
        if self._ticked:
            self.table.notes.append(_overruled(ticks_note([c.name for c in self._ticked]), self._ticked[0]))

    def _checkbox_names(self) -> dict[TableColumn, str]:
        """The choice of each checkbox, with its question where that alone would not tell it apart."""
        boxes = {column: box for column in self._results if (box := shapes.checkbox(column.name))}
        questions = Counter(question for question, _ in boxes.values())
        taken = Counter(folded(boxes[c][1] if c in boxes else c.name) for c in self._results)
        names = {}
        for column, (question, choice) in boxes.items():
            result = self._results[column]
            in_brackets = questions[question] == 1 and column.name.endswith("]")  # such as `Smoker [y/n]`
            if isinstance(result, Typed) and result.finding.present and not in_brackets:
                alone = taken[folded(choice)] == 1
                names[column] = symptoms.finding_name(question, choice) if alone else f"{question}: {choice}"
        return names

    def _add_column(self, column: TableColumn, typed: Typed, name: str) -> None:
        table, finding = self.table, typed.finding
        header, label = tidy(table.header[column.place]), table.labels[column.place]
        if name != finding.name:
            finding = replace(finding, name=name)
        if label and name == header and table.labels.count(label) == 1 and table.find(label) == column.place:
            finding = (
                replace(finding, question=label) if label.endswith("?") else replace(finding, label=label)
            )
        self.found[name] = typed._replace(finding=finding)
        if name != table.names[column.place]:
            self.origins[name] = (table.names[column.place],)
        elif header not in (name, ""):
            text = "More than one column is called '{header}'. A later one is read as '{name}'."
            table.notes.append(worded(text, header=header, name=name))
        box = shapes.checkbox(column.name)
        if (
            self.flags.get(column.place) == "--symptoms" or (box and names_symptoms(box[0]))
        ) and finding.present:
            self._symptoms.append(name)

    def add_list(
        self, group: list[TableColumn], case: Positions, patients: Rows | None, *, public: bool
    ) -> None:
        """A yes/no finding for each item of these columns. A list is `public` if it describes diseases."""
        question, size = symptoms.question_of(group[0].name), len(self.labels)
        used = [column for column in group if self.flags.get(column.place) != "--ignore"]
        self.left_out += [LeftOut(column.name, IGNORED) for column in group if column not in used]
        said = symptoms.mentions(used or group, case, self.declared.symptoms, single=size < len(case) / 1.3)
        items, codes = category(said.spelt_alike(), self.declared.options.missing)
        known = [self.declared.symptom(question, item) for item in items]
        if not used:
            self.left_out += [LeftOut(finding.name, IGNORED) for finding in known if finding]
            return
        whose = np.arange(size) if patients is None else patients
        private = privacy.private_items(items, codes, whose[said.case], len(pd.unique(whose)))
        private &= np.array([finding is None and not public for finding in known], bool)
        unknown, withheld = codes < 0, np.append(private, False)[codes]
        if withheld.sum() > len(codes) / 2 or (~private).sum() > limits.TABLE_COLUMNS:
            self.left_out += [LeftOut(column.name, UNPARTED) for column in used]
            return
        for number, column in enumerate(used):
            text = "text that few patients share could name someone, so it was passed over"
            self.table.note(column, text, said.cells_of(number, column, withheld))
        items, codes = kept_values(items, codes, ~private)
        names = [
            f.name if f else self._name(question, i)
            for i, f in zip(items, compress(known, ~private), strict=True)
        ]
        origins = tuple(column.name for column in used)
        for name, answers in zip(names, said.answers(codes, len(items), size, unknown), strict=True):
            self._add_symptom(name, answers, origins, background=symptoms.is_background(question))
        self._lists += origins
        note = symptoms.understood(origins, len(self.found.keys() & names))
        self.table.notes.append(_overruled(note, used[0]))

    def _name(self, question: str, item: str) -> str:
        """Lists share their symptoms, but a symptom does not take the name of a column."""
        name = symptoms.finding_name(question, item)
        if symptoms.spaced(name) in self._listed:
            return self._listed[symptoms.spaced(name)]
        return (
            f"{question}: {item}"
            if self.table.find(name) is not None or find(name, self._names.values())
            else name
        )

    def _add_symptom(self, name: str, answers: Codes, origins: tuple[str, ...], *, background: bool) -> None:
        if find(name, self.declared.options.ignore):
            self.left_out.append(LeftOut(name, IGNORED))
        elif (answers != 0).all():
            self.left_out.append(LeftOut(name, CONSTANT))
        elif name not in self._names.values():  # a declared finding may have a column of its own
            earlier = self.found[name].column if name in self.found else answers
            self.found[name] = Typed(Finding(name, NO_YES), np.maximum(answers, earlier))
            self.origins[name] = (*self.origins.get(name, ()), *origins)
            self._listed[symptoms.spaced(name)] = name
            if not background:
                self._symptoms.append(name)

    def symptoms(self) -> tuple[str, ...]:
        """What was listed or ticked as such; or else the yes/no findings of a table that has little more."""
        if self._symptoms:
            return tuple(dict.fromkeys(self._symptoms))
        signs = {name: typed for name, typed in self.found.items() if typed.finding.present}
        others = len(self.found) - len(signs)
        if len(self._ticked) < max(2, others):
            if len(signs) < 4 or others > max(len(signs) / 6, 2 if len(signs) > 5 else 1):
                return ()
            yes = [np.mean(c == f.values.index(f.present or "")) for f, c, _ in signs.values()]
            if np.mean(yes) > 0.55:  # most people lack most symptoms
                return ()
        self.table.notes.append(
            worded("The {count} yes/no findings are taken for symptoms.", count=len(signs))
        )
        return tuple(signs)

    def recorded(self) -> dict[str, str]:
        """What it takes to read another table in the same way."""
        ticks, withheld = (
            [name for column in columns if (name := self._names[column]) in self.found]
            for columns in (self._ticked, self._withheld)
        )
        apart = [
            n for n, typed in self.found.items() if typed.finding.present and folded(n) not in self._listed
        ]
        return as_record(
            {
                "lists": self._lists,
                "ticks": ticks,
                "not-listed": apart if self._lists else [],
                "withheld": withheld,
                "codes": [
                    f"{name}={format_number(code)}"
                    for name, codes in self.table.codes.items()
                    for code in codes
                    if name in self.found and self.found[name].finding.numeric
                ],
            }
        )


def _overruled(note: str, column: TableColumn) -> str:
    text = "{text} With --category '{column}', the cells are read as they are."
    return worded(text, text=note, column=column.name)
