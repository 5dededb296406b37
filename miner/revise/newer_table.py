"""Reading a table for a rule file that may have been edited since it last saw one."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from whydx.kb.cases import Cases, LeftOut
from whydx.kb.edit.record import former, name_mark, name_record
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.tables.findings import IGNORED
from whydx.kb.tables.identifiers import DATE, FREE_TEXT, IDENTIFIER, NAMES
from whydx.kb.tables.options import KEYS, as_record, recorded
from whydx.kb.tables.reading import Reading
from whydx.kb.text import find, format_number
from whydx.miner.repeats import without_repeats
from whydx.miner.revise.renames import check_renames, declared_for, values_of

MOST_GRADES = 20
DELETED = "deleted from the rule file"


class NewerTable:
    def __init__(self, kb: KnowledgeBase, path: FilePath, target: str | None, reading: Reading) -> None:
        if not (target or kb.target):
            raise InputError(f"{kb.source} has no 'target'. Name the column of diagnoses with --target.")
        self.path, self.target, self.reading = path, target or kb.target, reading

    def cases(self, kb: KnowledgeBase) -> Cases:
        """For counting the file as it is. Stops at what looks like a rename."""
        try:
            cases = self.reading.read_for(self.path, kb, self.target)
        except InputError:
            self._check_renames(kb)
            raise
        # A symptom that a table does not list is answered no throughout.
        answered = {name for name in cases.findings if cases.known(name).any()}
        answered -= {
            name for name in cases.symptoms if len(np.unique(cases.columns[name][cases.known(name)])) < 2
        }
        if _asked(kb) - answered or len(cases.diagnoses) > len(kb.diagnoses):
            self._check_renames(kb)
        if not cases.sizes[: len(kb.diagnoses)].any():
            raise InputError(
                f"{cases.source}: '{cases.target}' holds none of the diagnoses of {kb.source}, such as "
                f"'{next(iter(kb.diagnoses))}'. Give another --target, or say with 'in_tables' what the "
                "table calls each."
            )
        return without_repeats(_without_deleted_diagnoses(kb, cases))

    def ignored_findings(self, kb: KnowledgeBase) -> set[str]:
        """The declared findings that `--ignore` names, or that come from a column that it names."""
        named = declared_for(self.reading.ignore, kb.findings)
        if others := [column for column in self.reading.ignore if column not in named]:
            left_out = replace(self.reading, ignore=others).read(self.path, self.target, kb).left_out
            named |= declared_for((what for what, why in left_out if why == IGNORED), kb.findings)
        return set(named.values()) & _asked(kb)

    def private_findings(self, kb: KnowledgeBase) -> set[str]:
        """Those that release 0.1.0 made of names or notes, unless a person asked for them or used them."""
        if "method" not in kb.learned or "rules" in kb.learned:
            return set()
        try:
            left_out = replace(self.reading.after(kb), ignore=()).read(self.path, self.target).left_out
        except InputError:
            return set()
        private = (what for what, why in left_out if why in (IDENTIFIER, NAMES, FREE_TEXT, DATE))
        written = [
            *(r.conditions for r in kb.rules if not r.mined or r.decides),
            *(f.ask_if for f in kb.findings.values()),
        ]
        used = {condition.finding for conditions in written for condition in conditions}
        used |= {name for name, f in kb.findings.items() if f.question or f.label or f.derived}
        return set(declared_for(private, kb.findings).values()) - used

    def widened(self, kb: KnowledgeBase) -> tuple[KnowledgeBase, Cases, list[str]]:
        """The file with the table's new findings, values and diagnoses; the cases; and what may be mined."""
        columns = [c for c in self.reading.columns(self.path, self.target) if not find(c, [self.target])]
        deleted = self._deleted(kb, columns)
        given = [c for c in self.reading.ignore if find(c, columns) or not self._deleted(kb, [c])]
        found = replace(self.reading, ignore=[*given, *deleted]).read(self.path, self.target, kb)
        check_renames(kb, found)
        declared = declared_for(found.findings, kb.findings)
        if deleted and _asked(kb) - set(declared.values()):
            self._check_renames(kb)

        findings, minable, unwanted = dict(kb.findings), [], self._deleted(kb, list(found.findings))
        for column in (column for column in found.findings if column not in unwanted):
            seen = found.findings[column]
            finding = _widened(findings[declared[column]], found, column) if column in declared else seen
            findings[finding.name] = finding
            minable.append(finding.name)
        kb = replace(kb, findings=findings, target=found.target, learned=self._record(kb, found))
        cases = replace(self.reading, ignore=()).read_for(self.path, kb, self.target)
        left_out = [
            LeftOut(what, DELETED if what in deleted and not find(what, given) else why)
            for what, why in found.left_out
        ]
        cases = replace(
            cases,
            left_out=(*left_out, *(LeftOut(column, DELETED) for column in unwanted)),
            notes=(*found.notes, *(n for n in cases.notes if not any(n in said for said in found.notes))),
            symptoms=tuple(name for name in found.symptoms if name in minable),
            recorded={},
        )
        cases = without_repeats(_without_deleted_diagnoses(kb, cases))
        diagnoses = {name: kb.diagnoses.get(name, Diagnosis(name)) for name in cases.diagnoses}
        return replace(kb, diagnoses=diagnoses), cases, minable

    def _check_renames(self, kb: KnowledgeBase) -> None:
        found = None
        with suppress(InputError):  # a table that cannot be learned from may still be counted
            found = self.reading.read(self.path, self.target, kb)
        if found:
            check_renames(kb, found)

    def _deleted(self, kb: KnowledgeBase, columns: list[str]) -> list[str]:
        """Those that the file once had, unless an option now asks for them."""
        marks, declared = set(former(kb, "findings")), declared_for(columns, kb.findings)
        wanted = [column for column, option in self.reading.named if option != "--ignore"]
        return [c for c in columns if name_mark(c) in marks and c not in declared and not find(c, wanted)]

    def _record(self, kb: KnowledgeBase, found: Cases) -> dict[str, str]:
        """The options for the next update. A column that is taken out of the file is kept out by its mark."""
        others = {key: text for key, text in kb.learned.items() if key not in KEYS}
        kb = replace(kb, learned={**others, **found.recorded, **name_record(kb, self.reading.ignore)})
        marks = set(former(kb, "findings"))
        ignore = [column for column in recorded(kb, "ignore") if name_mark(column) not in marks]
        return {key: text for key, text in kb.learned.items() if key != "ignore"} | as_record(
            {"ignore": ignore}
        )


def _asked(kb: KnowledgeBase) -> set[str]:
    return {name for name, finding in kb.findings.items() if not finding.derived}


def _without_deleted_diagnoses(kb: KnowledgeBase, cases: Cases) -> Cases:
    marks = set(former(kb, "diagnoses"))
    kept = np.array([name in kb.diagnoses or name_mark(name) not in marks for name in cases.diagnoses])
    if kept.all():
        return cases
    names = np.array(cases.diagnoses, object)
    left_out = [
        LeftOut(f"{size:,} rows with '{name}'", f"{DELETED}; to merge it, list it in another's 'in_tables'")
        for name, size in zip(names[~kept], cases.sizes[~kept], strict=True)
    ]
    cases = cases.take(kept[cases.labels])
    labels = (np.cumsum(kept, dtype=np.int32) - 1)[cases.labels]
    return replace(cases, diagnoses=tuple(names[kept]), labels=labels, left_out=(*cases.left_out, *left_out))


def _widened(finding: Finding, found: Cases, column: str) -> Finding:
    if not finding.numeric:
        new = [text for text, value in values_of(finding, found, column).items() if value is None]
        return replace(finding, values=(*finding.values, *new))
    if not finding.values or not found.findings[column].numeric:
        return finding
    numbers = np.unique(found.columns[column][found.known(column)]).tolist()
    grades = [grade for grade in map(format_number, numbers) if grade not in finding.values]
    if not grades:
        return finding
    if len(grades) > MOST_GRADES and not finding.labels:
        return replace(finding, values=())
    return replace(finding, values=tuple(sorted((*finding.values, *grades), key=float)))
