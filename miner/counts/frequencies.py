"""How often each answer occurs with each diagnosis, counted so that no patient can be read back."""

import math
from dataclasses import replace

import numpy as np

from whydx.inference.verdict.estimate import SOFTENING
from whydx.kb.cases import Cases, Column
from whydx.kb.conditions import Between
from whydx.kb.model import FEWEST_CASES, Frequencies, KnowledgeBase
from whydx.miner.counts.signs import absent_code

INTERVALS = 5


def with_frequencies(kb: KnowledgeBase, cases: Cases) -> KnowledgeBase:
    bounds: dict[str, list[Between]] = {name: [] for name in cases.findings}
    for rule in kb.active_rules:
        for condition in rule.conditions:
            if isinstance(condition, Between) and condition.finding in bounds:
                bounds[condition.finding].append(condition)
    tables = {name: _frequencies(kb, cases, name, bounds[name]) for name in cases.findings}
    frequencies = {name: table for name, table in tables.items() if table}
    return replace(kb, frequencies=frequencies, softening=SOFTENING if kb.softening == 1 else kb.softening)


def _frequencies(kb: KnowledgeBase, cases: Cases, name: str, conditions: list[Between]) -> Frequencies | None:
    finding, known = cases.findings[name], cases.known(name)
    bins, labels = cases.columns[name][known], cases.labels[known]
    if len(bins) < FEWEST_CASES:
        return None
    frequencies, width = Frequencies(values=finding.values), len(finding.values)
    if finding.numeric:
        whole = bool((bins == np.floor(bins)).all())
        graded = kb.needs_a_sign and absent_code(cases, name) is not None
        cuts = _cuts(bins, [*conditions, Between(name, low=0)] if graded else conditions, whole)
        frequencies, width, bins = (
            Frequencies(cuts=cuts, whole=whole),
            len(cuts) + 1,
            np.searchsorted(cuts, bins),
        )
    table = np.bincount(labels * width + bins, minlength=len(cases.diagnoses) * width).reshape(-1, width)
    table = table[: len(kb.diagnoses)]
    if not finding.numeric:
        table[:, table.sum(axis=0) < FEWEST_CASES] = 0  # a rare value would point to its patient's diagnosis
    common = table.sum(axis=1) >= FEWEST_CASES
    counts = {
        name: tuple(row.tolist()) for name, row, own in zip(kb.diagnoses, table, common, strict=True) if own
    }
    # A pool of under five would give its patients away.
    pooled = table[~common].sum(axis=0)
    if pooled.sum() >= FEWEST_CASES:
        return replace(frequencies, counts=counts, pooled=tuple(pooled.tolist()))
    return replace(frequencies, counts=counts) if counts else None


def _cuts(numbers: Column, conditions: list[Between], whole: bool) -> tuple[float, ...]:
    """The rules' bounds, and rounded quantiles that are not close to one."""
    ordered, cuts = np.sort(numbers), set[float]()
    for condition in conditions:
        for key, bound in condition.bounds.items():
            just_below = whole and key in ("at_least", "below")
            cuts.add(math.ceil(bound) - 1.0 if just_below else float(math.floor(bound)) if whole else bound)
    spread = ordered[len(ordered) * 9 // 10] - ordered[len(ordered) // 10]
    digits = 1 - math.floor(math.log10(spread)) if spread > 0 else 2
    room = max(FEWEST_CASES, len(ordered) // (3 * INTERVALS))
    for step in range(1, INTERVALS):
        cut = round(float(ordered[len(ordered) * step // INTERVALS]), min(digits, 0) if whole else digits)
        taken = np.array([0, len(ordered), *np.searchsorted(ordered, sorted(cuts), side="right")])
        if np.abs(taken - np.searchsorted(ordered, cut, side="right")).min() >= room:
            cuts.add(cut)
    return tuple(sorted(cuts))
