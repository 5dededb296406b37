"""Fitting the points of a rule file's own rules to cases."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from whydx.kb.cases import Cases
from whydx.kb.edit.marks import mined_fingerprint, mined_mark, mined_start, own_fingerprint
from whydx.kb.model import KnowledgeBase, Rule
from whydx.miner.counts.counting import matches
from whydx.miner.methods.points.fit import SMALLEST, fit_points, penalty

MOST_STATES = 50_000_000
"""Of rules in cases. Of a larger table each diagnosis gives a sample, which is weighted up again."""


def refitted(kb: KnowledgeBase, cases: Cases, held: Collection[str] = ()) -> KnowledgeBase:
    """With new bases and points. Points keep their sign, and stay if `held` or if no case matches."""
    rules = [rule for rule in kb.active_rules if rule.diagnosis]
    bases, points = _fit(kb, rules, cases.take(cases.labels < len(kb.diagnoses)), held)
    kb = replace(
        kb,
        diagnoses={
            name: replace(d, base=b) for (name, d), b in zip(kb.diagnoses.items(), bases, strict=True)
        },
        rules=tuple(_with_points(rule, points[rule.id]) if rule.id in points else rule for rule in kb.rules),
    )
    return replace(kb, learned={**kb.learned, **mined_start(kb)}) if "bases" in kb.learned else kb


def _with_points(rule: Rule, points: float) -> Rule:
    """Fitting is no edit, so the mark of a mined rule follows."""
    rule = replace(rule, points=points)
    return replace(rule, mined=mined_mark(rule)) if mined_fingerprint(rule) == own_fingerprint(rule) else rule


def _fit(
    kb: KnowledgeBase, rules: list[Rule], cases: Cases, held: Collection[str]
) -> tuple[list[float], dict[str, float]]:
    names, sizes = list(kb.diagnoses), cases.sizes
    cases = _thinned(cases, MOST_STATES // (len(rules) + len(names)))
    weights = (sizes / np.maximum(cases.sizes, 1))[cases.labels]
    met = np.hstack([part for part, _ in matches(kb, rules, cases)])
    concluded = np.array([names.index(rule.diagnosis or "") for rule in rules], dtype=np.int64)
    targets = (cases.labels == np.arange(len(names))[:, None]).astype(np.float64)
    given = np.array([rule.points or 0.0 for rule in rules])
    fixed = np.array([rule.id in held for rule in rules], dtype=np.bool_) | ~met.any(axis=1)

    # Points against a diagnosis are fitted as points for it where the rule fails, which moves its base.
    against = (given < 0) & ~fixed
    met[against] = ~met[against]
    penalties = [
        penalty(weights[row] @ targets[d, row], weights[row].sum(), sizes[d])
        for row, d in zip(met, concluded, strict=True)
    ]
    start = np.concatenate((np.zeros(len(names)), np.where(fixed, given, SMALLEST)))
    chances = met.astype(np.float32)
    fit = fit_points(
        chances, concluded, targets, weights, np.array(penalties), start, least=SMALLEST, held=fixed
    )
    bases, points = np.split(fit.points, [len(names)])
    bases = bases + np.bincount(concluded, points * against, minlength=len(names))
    signed = np.where(against, -points, points).round(1).tolist()
    fitted = {rule.id: p for rule, p, stays in zip(rules, signed, fixed, strict=True) if not stays}
    return (bases.round(1) + 0.0).tolist(), fitted


def _thinned(cases: Cases, most: int) -> Cases:
    if len(cases) <= most:
        return cases
    share, random = most // len(cases.diagnoses) + 1, np.random.RandomState(0)
    groups = (np.flatnonzero(cases.labels == d) for d in range(len(cases.diagnoses)))
    return cases.take(np.sort(np.concatenate([random.permutation(group)[:share] for group in groups])))
