"""Refreshing the figures of an edited rule file, and trying its rules on cases."""

from dataclasses import dataclass, replace

import numpy as np

from whydx.inference.rule_arrays import Positions
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.edit.marks import has_mined_points
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import cases_for
from whydx.kb.tables.table import Source
from whydx.miner.counts.counting import counted
from whydx.miner.revise.refit import refitted


@dataclass(frozen=True)
class Recount:
    kb: KnowledgeBase
    uncounted: dict[str, list[str]]
    """The rules whose figures were left alone, by id, each with the findings that the table lacks."""


def target_of(kb: KnowledgeBase, target: str | None) -> str:
    if not (target or kb.target):
        raise InputError(f"{kb.source} has no 'target'. Name the column of diagnoses with --target.")
    return target or kb.target


def cases_of(kb: KnowledgeBase, table: Source, target: str | None, sheet: str | None) -> Cases:
    cases = cases_for(table, kb, target_of(kb, target), sheet)
    if not cases.sizes[: len(kb.diagnoses)].any():
        raise InputError(
            f"{cases.source}: '{cases.target}' holds none of the diagnoses of {kb.source}, such as "
            f"'{next(iter(kb.diagnoses))}'. Spell them as the rule file does, or give another --target."
        )
    return cases


def lacking(kb: KnowledgeBase, cases: Cases) -> dict[str, list[str]]:
    """For each diagnosing rule that needs them, the findings that no case has an answer to."""
    answered = {name for name in cases.findings if cases.known(name).any()}
    absent = {name: [name] * (name not in answered) for name, f in kb.findings.items() if not f.derived}
    for finding in (finding for finding in kb.dependent if finding.derived):
        absent[finding.name] = list(dict.fromkeys(n for i in kb.inputs(finding.name) for n in absent[i]))
    return {
        rule.id: list(dict.fromkeys(names))
        for rule in kb.rules
        if rule.diagnosis and (names := [name for c in rule.conditions for name in absent[c.finding]])
    }


def recount(kb: KnowledgeBase, cases: Cases, refit: bool = False) -> Recount:
    """What the table cannot speak of, for want of a column, keeps the figures that it had."""
    uncounted = lacking(kb, cases)
    if refit:
        _check_refit(kb, cases, uncounted)
    fresh = counted(refitted(kb, cases) if refit else kb, cases)
    rules = tuple(old if old.id in uncounted else new for old, new in zip(kb.rules, fresh.rules, strict=True))
    unanswered = {name for name in kb.findings if name not in cases.findings or not cases.known(name).any()}
    tables = {name: (kb if name in unanswered else fresh).frequencies.get(name) for name in kb.findings}
    fresh = replace(fresh, rules=rules, frequencies={name: table for name, table in tables.items() if table})
    if any(rule.enabled and rule.id in uncounted for rule in rules):
        fresh = replace(fresh, default_counts=kb.default_counts)
        if kb.edited_since_fitted:
            fresh = replace(fresh, fitted=kb.fitted)
    if not refit and _has_unfitted_points(kb):
        fresh = replace(fresh, fitted="")
    return Recount(fresh, uncounted)


def _has_unfitted_points(kb: KnowledgeBase) -> bool:
    if kb.method != "points" or kb.fitted == kb.rules_fingerprint:
        return False
    return not kb.fitted or not all(has_mined_points(rule) for rule in kb.active_rules if rule.diagnosis)


def _check_refit(kb: KnowledgeBase, cases: Cases, uncounted: dict[str, list[str]]) -> None:
    if kb.method != "points":
        raise InputError(f"{kb.source}: 'method: {kb.method}' has no points to fit. Leave out --refit.")
    if rule := next((rule for rule in kb.active_rules if rule.id in uncounted), None):
        raise InputError(
            f"{cases.source}: no case has an answer to '{uncounted[rule.id][0]}', so the points of rule "
            f"{rule.id} cannot be fitted. Add that column, switch the rule off, or leave out --refit."
        )
    if absent := [name for name, size in zip(kb.diagnoses, cases.sizes, strict=False) if not size]:
        raise InputError(
            f"{cases.source}: no case has the diagnosis '{absent[0]}', so fitted points would never name it. "
            "Add such cases, or leave out --refit."
        )


def leading_on(kb: KnowledgeBase, cases: Cases) -> Positions:
    """Each case's leading diagnosis. A part at a time, as verdicts hold each rule's state in each case."""
    reasoner, step = Reasoner(kb), (1 << 25) // (len(kb.rules) + 8 * len(kb.diagnoses))
    parts = (cases.take(np.arange(at, min(at + step, len(cases)))) for at in range(0, len(cases), step))
    return np.concatenate([reasoner.verdicts(part.columns, len(part)).leading for part in parts])


def right_on(kb: KnowledgeBase, cases: Cases) -> int:
    """How many of the cases have the diagnosis that leads their verdict."""
    return int(np.count_nonzero(leading_on(kb, cases) == cases.labels))
