"""Noticing that a finding, value or diagnosis has one name in the rule file and another in a table.

Counting on regardless would treat the two as rivals, so the command stops and says how to state the rename.
"""

from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import product

import numpy as np

from whydx.kb.answers import parse_answer
from whydx.kb.cases import Cases
from whydx.kb.edit.record import former, name_mark
from whydx.kb.errors import InputError, Problem, RuleFileError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.rulefile.writer import braced, scalar
from whydx.kb.text import bare, find, folded, format_number, series

ALIKE = 0.8
"""Names with this share of their letters in common may well be one."""


def check_renames(kb: KnowledgeBase, found: Cases) -> None:
    """`found` is the table as it reads without the rule file."""
    suspicions = (*_findings(kb, found), *_values(kb, found), *_diagnoses(kb, found))
    if problems := [Problem(kb.source, line, message) for line, message in suspicions]:
        raise RuleFileError(problems)


def declared_for(names: Iterable[str], declared: Mapping[str, Finding | Diagnosis]) -> dict[str, str]:
    """The declared name for each of a table's names that has one. A name or rename beats a label."""
    known = {folded(text): name for name, d in declared.items() for text in d.table_names}
    known |= {folded(text): name for name, d in declared.items() for text in d.in_tables or (name,)}
    return {name: known[folded(name)] for name in names if folded(name) in known}


def values_of(finding: Finding, found: Cases, column: str) -> dict[str, str | None]:
    """For each text in the column of a category, the declared value that it stands for."""
    texts = list(found.findings[column].values)
    if found.findings[column].numeric:
        texts = list(map(format_number, np.unique(found.columns[column][found.known(column)])))
    values: dict[str, str | None] = {}
    for text in texts:
        try:
            answer = parse_answer(finding, {"True": True, "False": False}.get(text, finding.from_table(text)))
        except InputError:
            values[text] = None
        else:
            values |= {text: answer} if isinstance(answer, str) else {}
    return values


def _findings(kb: KnowledgeBase, found: Cases) -> Iterator[tuple[int, str]]:
    matched = declared_for([*found.findings, *(what for what, _ in found.left_out)], kb.findings)
    new = [name for name in found.findings if name not in matched]
    before, replaced = set(former(kb, "findings")), _replaced(kb)
    mined = {condition.finding for rule in kb.rules if rule.mined for condition in rule.conditions}

    def may_be(finding: Finding, column: str) -> bool:
        if not _same_kind(finding, found.findings[column]):
            return False
        own, other = name_mark(finding.name), name_mark(column)
        if other in before:  # the file once had that name
            return own not in before and (finding.name in mined or (other, own) in replaced)
        # Symptoms come and go from table to table, and all are of one kind.
        was_counted = finding.name in kb.frequencies or finding.name in mined
        return (was_counted and column not in found.symptoms) or _likeness(finding.name, column) >= ALIKE

    for finding in kb.findings.values():
        if not finding.derived and finding.name not in matched.values():
            yield from _suspicion("finding", finding, [c for c in new if may_be(finding, c)], found)


def _replaced(kb: KnowledgeBase) -> set[tuple[str, str]]:
    """The marks of each finding that is gone, and of those that now stand in its place."""
    before, now = former(kb, "findings"), list(map(name_mark, kb.findings))
    changes = SequenceMatcher(None, before, now, autojunk=False).get_opcodes()
    return {
        pair for kind, a, b, c, d in changes if kind == "replace" for pair in product(before[a:b], now[c:d])
    }


def _same_kind(declared: Finding, seen: Finding) -> bool:
    if declared.numeric and seen.numeric:
        return True
    shared = any(find(value, declared.values) for value in seen.values)
    return shared or (declared.numeric == seen.numeric and len(declared.values) == len(seen.values))


def _diagnoses(kb: KnowledgeBase, found: Cases) -> Iterator[tuple[int, str]]:
    matched, before = declared_for(found.diagnoses, kb.diagnoses), set(former(kb, "diagnoses"))
    for diagnosis in (d for name, d in kb.diagnoses.items() if name not in matched.values()):
        others = [
            name
            for name in found.diagnoses
            if name not in matched
            and not {name_mark(name), name_mark(diagnosis.name)} <= before
            and (diagnosis.cases or _likeness(diagnosis.name, name) >= ALIKE)
        ]
        yield from _suspicion("diagnosis", diagnosis, others, found)


def _suspicion(
    kind: str, declared: Finding | Diagnosis, others: list[str], found: Cases
) -> Iterator[tuple[int, str]]:
    if others and not find(declared.name, declared.in_tables):
        others = _likeliest_first(declared.name, others)
        yield (
            declared.line,
            f"{kind} '{declared.name}': {found.title} does not have it, but has {_quoted(others)}. If it was "
            f"renamed, add `in_tables: {scalar(others[0])}` to this {kind}. If it is something else, add "
            f"`in_tables: {scalar(declared.name)}`. Then run this again.",
        )


def _values(kb: KnowledgeBase, found: Cases) -> Iterator[tuple[int, str]]:
    for column, name in declared_for(found.findings, kb.findings).items():
        if (finding := kb.findings[name]).numeric or finding.derived:
            continue
        values = values_of(finding, found, column)
        new = [text for text, value in values.items() if value is None]
        absent = [value for value in finding.values if value not in values.values()]
        counted = kb.frequencies[name].values if name in kb.frequencies else ()
        if new and (absent or any(find(text, counted) for text in new)):
            value = _likeliest_first(new[0], absent or finding.values)[0]
            lacks = f", and not {_quoted(absent)}" if absent else ""
            yield (
                finding.line,
                f"finding '{name}': {found.title} has {_quoted(new)}{lacks}. If a value was renamed, say "
                f"what the table calls it, as in `values_in_tables: {braced({value: scalar(new[0])})}`. Add "
                "one that is new to its 'values'. Then run this again.",
            )


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, bare(first), bare(second)).ratio()


def _likeliest_first(name: str, others: Iterable[str]) -> list[str]:
    return sorted(others, key=lambda other: -_likeness(name, other))


def _quoted(names: list[str]) -> str:
    return series([f"'{name}'" for name in names], 5)
