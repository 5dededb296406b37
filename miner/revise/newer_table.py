"""Reading a newer table against a rule file, which gains the table's new findings, values and diagnoses."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whydx.kb.answers import parse_answer
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.tables import cases_for, read_cases
from whydx.kb.tables.table import open_table
from whydx.kb.text import folded, format_number, tidy

Options = Mapping[str, Sequence[str]]
"""The columns that were named with `ignore`, `number` and `category`."""

MOST_GRADES = 20


@dataclass(frozen=True)
class Reading:
    kb: KnowledgeBase
    """Widened, and with the column options recorded."""
    cases: Cases
    minable: list[str]
    """The findings that new rules may use."""


def read_for_update(
    kb: KnowledgeBase, source: FilePath, target: str, given: Options, sheet: str | None
) -> Reading:
    with open_table(source, [target], sheet) as table:
        columns = [name for name in table.names if folded(name) != folded(target)]
    options, declared = _options(kb, given), _declared(kb, columns)
    present = {folded(name) for name in (*columns, target)}
    flags = {folded(n): flag for flag, names in options.items() for n in names if folded(n) in present}
    flags |= {name: flag for flag, names in given.items() for name in map(folded, names)}
    for column, finding in declared.items():
        kind = "ignore" if finding.derived else "number" if finding.numeric else "category"
        if flags.get(column) == "ignore":
            continue
        for flag in (flag for flag in given if flag != kind and column in map(folded, given[flag])):
            raise InputError(
                f"{kb.source}:{finding.line}: --{flag} does not fit how '{finding.name}' is declared. "
                "Change its declaration, or leave the option out."
            )
        flags[column] = kind
    ignore, numbers, categories = (
        [n for n in flags if flags[n] == f] for f in ("ignore", "number", "category")
    )
    found = read_cases(source, target, ignore=ignore, numbers=numbers, categories=categories, sheet=sheet)

    findings, minable = dict(kb.findings), []
    for name, seen in found.findings.items():
        known = declared.get(folded(name))
        finding = _widened(known, seen, found) if known else seen
        findings[finding.name] = finding
        minable.append(finding.name)
    recorded = {flag: json.dumps(names, ensure_ascii=False) for flag, names in options.items() if names}
    learned = {key: text for key, text in kb.learned.items() if key not in options} | recorded
    kb = replace(kb, findings=findings, learned=learned, target=found.target)
    ignored = {finding.name for column, finding in declared.items() if flags[column] == "ignore"}
    readable = {name: finding for name, finding in findings.items() if name not in ignored}
    cases = cases_for(source, replace(kb, findings=readable), target, sheet)
    diagnoses = {name: kb.diagnoses.get(name, Diagnosis(name)) for name in cases.diagnoses}
    cases = replace(cases, left_out=found.left_out, notes=(*found.notes, *cases.notes))
    return Reading(replace(kb, diagnoses=diagnoses), cases, minable)


def _options(kb: KnowledgeBase, given: Options) -> dict[str, list[str]]:
    """Those that the file records, and those given now, which prevail."""
    named = {folded(name) for names in given.values() for name in names}
    return {
        flag: [*(name for name in _recorded(kb, flag) if folded(name) not in named), *map(tidy, names)]
        for flag, names in given.items()
    }


def _recorded(kb: KnowledgeBase, flag: str) -> list[str]:
    try:
        names = json.loads(kb.learned.get(flag, "[]"))
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"""{kb.source}: under 'learned', '{flag}' needs a quoted list such as '["age"]'.""")
    return names


def _declared(kb: KnowledgeBase, columns: Iterable[str]) -> dict[str, Finding]:
    """The finding that each column stands for, by its name or else by its label."""
    present = set(map(folded, columns))
    labelled = {folded(f.label): f for f in kb.findings.values() if folded(f.name) not in present}
    known = labelled | {folded(name): finding for name, finding in kb.findings.items()}
    return {column: finding for column, finding in known.items() if column and column in present}


def _widened(finding: Finding, seen: Finding, cases: Cases) -> Finding:
    if not finding.numeric:
        return replace(finding, values=(*finding.values, *(v for v in seen.values if _is_new(finding, v))))
    if not finding.values:
        return finding
    numbers = np.unique(cases.columns[seen.name][cases.known(seen.name)]).tolist()
    grades = [grade for grade in map(format_number, numbers) if grade not in finding.values]
    if not grades:
        return finding
    if len(grades) > MOST_GRADES and not finding.labels:
        return replace(finding, values=())
    return replace(finding, values=tuple(sorted((*finding.values, *grades), key=float)))


def _is_new(finding: Finding, value: str) -> bool:
    try:
        parse_answer(finding, {"True": True, "False": False}.get(value, value))
    except InputError:
        return True
    return False
