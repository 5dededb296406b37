"""Refreshing the figures of an edited rule file, and trying its rules on cases."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from whydx.inference.check.examples import check_text
from whydx.inference.rule_arrays import Positions
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.edit.marks import has_hand_points, with_renames
from whydx.kb.edit.record import name_record, threshold_text
from whydx.kb.edit.save import revising, save_revision
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.model import FEWEST_CASES, Evidence, Expected, KnowledgeBase
from whydx.kb.rulefile.loader import read_rule_file
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.counts.counting import counted
from whydx.miner.counts.triangles import FEWEST_TRIED
from whydx.miner.repeats import in_fixed_order
from whydx.miner.revise.newer_table import NewerTable
from whydx.miner.revise.refit import refitted


@dataclass(frozen=True)
class Recount:
    kb: KnowledgeBase
    uncounted: dict[str, list[str]]
    """The rules whose figures were left alone, by id, each with the findings that the table lacks."""


@dataclass(frozen=True)
class Revision:
    """A rule file that has been changed in place."""

    old: KnowledgeBase
    kb: KnowledgeBase
    cases: Cases
    uncounted: dict[str, list[str]]
    right: tuple[int, int]
    """The cases whose leading diagnosis was right, before and after."""
    written: bool
    backup: Path | None
    problems: list[str]
    """What `check` finds in it now."""


def recount_file(
    path: FilePath,
    table: Path,
    target: str | None = None,
    reading: Reading = DEFAULT_READING,
    refit: bool = False,
) -> Revision:
    """It leaves a backup if it replaces what a person may have written: points, or figures of their own."""
    with revising(path, table) as old:
        cases = NewerTable(old, table, target, reading).cases(old)
        result = recount(with_renames(old), cases, refit)
        right = right_on(old, cases), right_on(result.kb, cases)
        stated = any(
            before != after
            and not before.counted
            and (before.counts or before.stated_support or before.stated_confidence)
            for before, after in zip(old.rules, result.kb.rules, strict=True)
        )
        written, backup = save_revision(old, result.kb, backup=refit or stated)
    return Revision(old, result.kb, cases, result.uncounted, right, written, backup, problems_in(path))


def problems_in(path: FilePath) -> list[str]:
    return [str(problem) for problem in check_text(*read_rule_file(path)).problems]


def lacking(kb: KnowledgeBase, cases: Cases) -> dict[str, list[str]]:
    """For each diagnosing rule that needs them, the findings that no case has an answer to."""
    answered = {name for name in cases.findings if cases.known(name).any()}
    absent = {name: [] if name in answered else [name] for name, f in kb.findings.items() if not f.derived}
    for finding in (finding for finding in kb.dependent if finding.derived):
        absent[finding.name] = list(dict.fromkeys(n for i in kb.inputs(finding.name) for n in absent[i]))
    return {
        rule.id: list(dict.fromkeys(names))
        for rule in kb.rules
        if rule.diagnosis and (names := [name for c in rule.conditions for name in absent[c.finding]])
    }


def recount(kb: KnowledgeBase, cases: Cases, refit: bool = False) -> Recount:
    """What the table cannot speak of, for want of a column, keeps the figures that it had."""
    uncounted, cases = lacking(kb, cases), in_fixed_order(cases)
    if refit:
        _check_refit(kb, cases, uncounted)
    fresh = counted(refitted(kb, cases, {r.id for r in kb.rules if r.decides}) if refit else kb, cases)
    rules = tuple(old if old.id in uncounted else new for old, new in zip(kb.rules, fresh.rules, strict=True))
    unanswered = {name for name in kb.findings if name not in cases.findings or not cases.known(name).any()}
    tables = {name: (kb if name in unanswered else fresh).frequencies.get(name) for name in kb.findings}
    fresh = replace(fresh, rules=rules, frequencies={name: table for name, table in tables.items() if table})
    if any(rule.enabled and rule.id in uncounted for rule in rules):
        fresh = replace(fresh, default_counts=kb.default_counts)
        if kb.edited_since_fitted:
            fresh = replace(fresh, fitted=kb.fitted)
    if (
        not refit
        and kb.method == "points"
        and (not kb.fitted or (kb.edited_since_fitted and has_hand_points(kb)))
    ):
        fresh = replace(fresh, fitted="")
    if kb.expected and (refit or kb.edited_since_fitted):  # its held-out figures are of other rules
        origin = Expected(kb.expected.table, kb.expected.cases, kb.expected.version)
        fresh = replace(fresh, expected=replace(origin, beats_guessing=kb.expected.beats_guessing))
    fresh = replace(fresh, learned={**fresh.learned, **name_record(kb)})
    return Recount(_with_own_threshold(kb, fresh), uncounted)


def _with_own_threshold(old: KnowledgeBase, fresh: KnowledgeBase) -> KnowledgeBase:
    """A threshold that a person changed or deleted stays so. Without a record, any may be theirs."""
    if "threshold" in old.learned:
        is_own = old.learned["threshold"] != threshold_text(old)
    else:
        sizes = [diagnosis.cases or 0 for diagnosis in old.diagnoses.values()]
        had_enough = sum(size for size in sizes if size >= FEWEST_CASES) >= FEWEST_TRIED
        is_own = bool(old.evidence or (old.frequencies and had_enough))
    if fresh.evidence or not is_own:
        fresh = replace(fresh, learned={**fresh.learned, "threshold": threshold_text(fresh)})
    if not is_own:
        return fresh
    triangles = fresh.evidence.triangles if fresh.evidence else {}
    return replace(fresh, evidence=old.evidence and Evidence(old.evidence.threshold, triangles))


def _check_refit(kb: KnowledgeBase, cases: Cases, uncounted: dict[str, list[str]]) -> None:
    if kb.method != "points":
        raise InputError(f"{kb.source}: 'method: {kb.method}' has no points to fit. Leave out --refit.")
    if rule := next((rule for rule in kb.active_rules if rule.id in uncounted and not rule.decides), None):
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
