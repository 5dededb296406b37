"""CPAR: rules are grown by FOIL gain on cases that lose weight as they are covered, and the best five vote.

Yin and Han (2003), "CPAR: classification based on predictive association rules". Unlike the paper, a rule
has a least support and confidence and a greatest length, which bound the work on large tables; up to three
items within 10% of the best are followed, not all within 1%; measurements are tested at their MDL cuts and
quintiles; a blank may count against a rule; and rare diagnoses get their hallmarks.
"""

# mypy: allow-untyped-decorators

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.miner.cars.items import Bits, Items, find_items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED, Numbers, inlined
from whydx.miner.cars.search import RuleTable, ranked
from whydx.miner.cars.simd import popcount
from whydx.miner.jit import compiled
from whydx.miner.method import Learned, Progress, Settings
from whydx.miner.methods.blanks import guessed
from whydx.miner.methods.hallmarks import Ballot
from whydx.miner.thresholds import Thresholds

SUPPORT, CONFIDENCE, CONDITIONS = 0.01, 0.5, 6
LEAST_GAIN = 0.7  # bits
NEARLY_BEST = 0.9
DECAY = 2 / 3
LAST_WEIGHT = 0.05

_BRANCHES = 3
_RULES_A_ROUND = 10
_WEIGHTS = DECAY ** np.arange(12.0)
"""By the times that a case has been covered. After that it weighs nothing."""


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    thresholds = Thresholds.of(cases, settings, SUPPORT, CONFIDENCE, CONDITIONS)
    items = find_items(cases, int(thresholds.fewest.min()), overlapping=True)
    ballot = Ballot.of(cases, items, thresholds, settings)
    found: list[dict[tuple[int, ...], Numbers]] = [{} for _ in cases.diagnoses]
    bits = guessed(cases, ballot.items)
    for diagnosis, rules in enumerate(found):
        for done in _Growth(ballot.items, bits, ballot.thresholds, diagnosis).rounds(rules):
            progress((diagnosis + done) / len(found))
    table = _table(found, thresholds)[: ballot.room]
    if not len(table) and not ballot.hallmarks:
        raise thresholds.no_rule(items.counts, items.uncut)
    return ballot.result("cpar", ranked(table), ())


def _table(found: list[dict[tuple[int, ...], Numbers]], thresholds: Thresholds) -> RuleTable:
    """The rules that reach the thresholds: each diagnosis's first, then each one's second, and so on."""
    rows = []
    for diagnosis, rules in enumerate(found):
        passed = (rule for rule in rules.items() if thresholds.reached(rule[1], rule[1].sum())[diagnosis])
        rows += [(turn, diagnosis, *rule) for turn, rule in enumerate(passed)]
    table = np.full((len(rows), ITEMS + max((len(row[2]) for row in rows), default=1)), -1, np.int32)
    for rule, (_, diagnosis, chosen, counts) in zip(
        table, sorted(rows, key=lambda row: row[:2]), strict=True
    ):
        rule[[DIAGNOSIS, CORRECT, MATCHED]] = diagnosis, counts[diagnosis], counts.sum()
        rule[ITEMS : ITEMS + len(chosen)] = chosen
    return table


class _Growth:
    """The rules of one diagnosis."""

    def __init__(self, items: Items, guesses: Bits, thresholds: Thresholds, diagnosis: int) -> None:
        self.items, self.thresholds, self.diagnosis = items, thresholds, diagnosis
        self.own = slice(*items.layout.starts[diagnosis : diagnosis + 2].tolist())
        self.bits = guesses.copy()
        """A blank never counts for a rule, but may count against it."""
        self.bits[:, self.own] = items.bits[:, self.own]
        self.everyone: Bits = np.bitwise_or.reduce(self.bits, axis=0)
        self.covered = np.zeros((len(_WEIGHTS), self.own.stop - self.own.start), np.uint64)
        """Row k has the diagnosis's cases that have been covered k times."""
        self.covered[0] = self.everyone[self.own]

    def rounds(self, found: dict[tuple[int, ...], Numbers]) -> Iterator[float]:
        """Add rules, with their cases by diagnosis, to `found`. Yields the share of the work done."""
        start = weight = self._weight(self.everyone)
        while weight > LAST_WEIGHT * start:
            rules = dict(islice(self._grow((), self.everyone), _RULES_A_ROUND))
            for chosen, met in rules.items():
                found.setdefault(chosen, self.items.layout.count(self.items.meeting(chosen)))
                moving = self.covered & met[self.own]
                self.covered ^= moving
                self.covered[1:] |= moving[:-1]
            if not rules:
                return
            weight = self._weight(self.everyone)
            yield 1 - weight / start

    def _weight(self, met: Bits) -> float:
        return float((np.bitwise_count(self.covered & met[self.own]).sum(axis=1) * _WEIGHTS).sum())

    def _grow(self, chosen: tuple[int, ...], met: Bits) -> Iterator[tuple[tuple[int, ...], Bits]]:
        """Each finished rule that starts with the chosen items, and its cases."""
        best = self._best_items(met) if len(chosen) < self.thresholds.conditions else []
        if chosen and not best:
            yield tuple(sorted(chosen)), met
        seen = set()
        for item in best:
            narrowed = met & self.bits[item]
            if (key := narrowed.tobytes()) not in seen:
                seen.add(key)
                yield from self._grow((*chosen, item), narrowed)

    def _best_items(self, met: Bits) -> list[int]:
        gains = np.zeros(len(self.items.bits))
        covered = (self.covered & met[self.own]).view(np.int64)
        others = met.view(np.int64).copy()
        others[self.own] = 0
        if others.any():
            fewest = self.thresholds.fewest[self.diagnosis]
            bits, own = self.bits.view(np.int64), met[self.own].view(np.int64)
            _foil_gains(bits, self.own.start, own[None], covered, others[None], _WEIGHTS, fewest, gains)
        gains = gains.round(9)
        near = np.flatnonzero(gains >= max(LEAST_GAIN, NEARLY_BEST * gains.max(initial=0)))
        return sorted(near.tolist(), key=lambda item: -gains[item])[:_BRANCHES]


@compiled(_nrt=False)
def _foil_gains(
    bits: Numbers,
    start: int,
    own: Numbers,
    covered: Numbers,
    others: Numbers,
    weights: NDArray[np.float64],
    fewest: int,
    gains: NDArray[np.float64],
) -> None:
    """Each item's gain, for a rule that has the `own` cases, weighted as in `covered`, and the `others`."""
    before, rows = 0.0, 0
    for row in range(len(weights)):
        count = _shared(covered, row, covered, row, 0)
        if count:
            before, rows = before + weights[row] * count, row + 1
    precision = before / (before + _shared(others, 0, others, 0, 0))
    for item in range(len(bits)):
        right = 0.0
        if _shared(own, 0, bits, item, start) >= fewest:
            for row in range(rows):
                right += weights[row] * _shared(covered, row, bits, item, start)
        if right:
            gains[item] = right * np.log2(right / (right + _shared(others, 0, bits, item, 0)) / precision)


@inlined
def _shared(some: Numbers, row: int, bits: Numbers, item: int, start: int) -> int:
    """The cases that a row has in common with an item, whose words are read from `start`."""
    count = 0
    for word in range(some.shape[1]):
        count += popcount(some[row, word] & bits[item, np.uint64(start + word)])
    return count
