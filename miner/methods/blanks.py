"""Learning with blanks: a blank leaves a rule open, and the estimate counts it at its chance of holding.

A rule can be right on every case that is known to meet it, and still mislead where its findings are blank,
as when a test is done only once its diagnosis is suspected. The thresholds and the counts in the rule file
never include such guesses; only the choice among rules does.
"""

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.inference.verdict.estimate import smoothed
from whydx.kb.cases import Cases
from whydx.miner.cars.items import Bits, Items
from whydx.miner.cars.kernel import DIAGNOSIS, ITEMS, Numbers
from whydx.miner.cars.search import RuleTable
from whydx.miner.cars.simd import popcount
from whydx.miner.jit import compiled
from whydx.miner.methods.covering import count_cases, meet

_QUOTA = 1 << 28


def reranked(cases: Cases, items: Items, rules: RuleTable) -> RuleTable:
    """Ranked rules in the order of the confidence to expect with blanks. Without any, the order stays."""
    blank = _blank_bits(cases, items)
    if not blank.any():
        return rules
    possible, chances = (items.bits | blank).view(np.int64), _chances(items, blank)
    confidences, met = np.empty(len(rules)), np.empty(blank.shape[1], np.int64)
    step = max(1, _QUOTA // blank.shape[1])
    for start in range(0, len(rules), step):
        part = slice(start, start + step)
        _expect(
            possible, blank.view(np.int64), items.layout.starts, chances, rules[part], met, confidences[part]
        )
    return rules.take(np.argsort(-confidences.round(12), kind="stable"), axis=0)


def guessed(cases: Cases, items: Items) -> Bits:
    """The items' bits, with each blank meeting an item by a seeded draw at its chance."""
    blank, bits, layout = _blank_bits(cases, items), items.bits.copy(), items.layout
    chances, random = _chances(items, blank), np.random.default_rng(0)
    for item in np.flatnonzero(blank.any(axis=1)):
        draws = random.random((bits.shape[1], 64), np.float32)
        met = draws < np.repeat(chances[item], np.diff(layout.starts))[:, None]
        bits[item] |= blank[item] & layout.pack(met.ravel())
    return bits


def _blank_bits(cases: Cases, items: Items) -> Bits:
    """For each item, the cases in which its finding is blank."""
    blank, layout = np.zeros_like(items.bits), items.layout
    last, bits = "", None
    for item, condition in enumerate(items.conditions):
        if condition.finding != last:
            last, known = condition.finding, cases.known(condition.finding)
            bits = None if known.all() else layout.pack(~known[layout.order])
        if bits is not None:
            blank[item] = bits
    return blank


def _chances(items: Items, blank: Bits) -> Floats:
    """By item and diagnosis, the probability of being met, smoothed as the estimate's frequencies are."""
    known = items.layout.sizes - items.layout.count(blank)
    counts = np.stack([items.counts, known - items.counts], axis=2).astype(np.float64)
    return np.array([smoothed(table)[:, 0] for table in counts])


@compiled(_nrt=False)
def _expect(
    possible: Numbers,
    blank: Numbers,
    starts: Numbers,
    chances: Floats,
    rules: RuleTable,
    met: Numbers,
    confidences: Floats,
) -> None:
    """Of the cases that a rule may match, each item keeps its known ones, and its chance of the blank."""
    for rule in range(len(rules)):
        correct = matched = 0.0
        meet(possible, rules, rule, -1, met)
        for diagnosis in range(len(starts) - 1):
            start, end = starts[diagnosis], starts[diagnosis + 1]
            cases = count_cases(met, start, end)
            expected = float(cases)
            for place in range(ITEMS, rules.shape[1]):
                item, blanks = rules[rule, place], 0
                if item >= 0 and cases:
                    for word in range(np.uint64(start), np.uint64(end)):
                        blanks += popcount(met[word] & blank[np.uint64(item), word])
                    expected *= 1 - blanks / cases * (1 - chances[item, diagnosis])
            matched += expected
            correct += expected if diagnosis == rules[rule, DIAGNOSIS] else 0.0
        confidences[rule] = correct / matched
