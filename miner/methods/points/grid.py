"""The cases as small whole numbers, and every condition that a learned rule can have.

Each finding's answers are sorted into *bins*, and bin 0 takes the blanks. An *item* is a run of one
finding's bins, or all its other bins. A rule is a row of item numbers, filled up with -1.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Mask
from whydx.kb.cases import Cases, Column
from whydx.kb.conditions import Between, Condition, OneOf
from whydx.kb.model import Finding
from whydx.miner.cars.items import Bits, Layout
from whydx.miner.counts.signs import absent_code
from whydx.miner.discretize import mdl_cuts, quantile_cuts, rounded
from whydx.miner.jit import compiled

Bins = NDArray[np.uint8]
Rules = NDArray[np.int32]
COLUMN, LOW, HIGH, NEGATED = range(4)

COARSE, FINE = 10, 24
"""Rules are mined at about so many quantiles of a measurement, and refined at so many."""
_MOST_BINS = 254


@dataclass(frozen=True)
class Axis:
    """One finding's bins: the intervals between its thresholds, or its commonest values."""

    finding: Finding
    cuts: tuple[float, ...] = ()
    coarse: tuple[int, ...] = ()
    """The bins that end at a threshold which is mined."""
    whole: bool = False
    codes: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        """The number of bins, apart from that of the blanks."""
        return len(self.cuts) + 1 if self.finding.numeric else len(self.codes)

    def encode(self, column: Column) -> Bins:
        if self.finding.numeric:
            return np.where(np.isnan(column), 0, np.searchsorted(self.cuts, column) + 1).astype(np.uint8)
        place = np.zeros(len(self.finding.values) + 1, dtype=np.uint8)
        place[list(self.codes)] = np.arange(1, len(self.codes) + 1)
        return np.asarray(place[column])

    def items(self) -> list[tuple[int, int, bool]]:
        """The lowest and highest bin of each, and whether it is negated. Near thresholds are neighbours."""
        if not self.finding.numeric:
            negations = (False, True) if self.size > 2 else (False,)
            return [(b, b, negated) for negated in negations for b in range(1, self.size + 1)]
        return [
            *((1, b, False) for b in range(1, self.size)),
            *((b + 1, self.size, False) for b in range(1, self.size)),
            *((low + 1, high, False) for low, high in combinations(self.coarse, 2)),
        ]

    def is_mined(self, low: int, high: int) -> bool:
        return not self.finding.numeric or {low - 1, high} <= {0, self.size, *self.coarse}

    def condition(self, low: int, high: int, negated: int) -> Condition:
        name = self.finding.name
        if not self.finding.numeric:
            return OneOf(name, (self.finding.values[self.codes[low - 1]],), bool(negated))
        edges = [-np.inf, *self.cuts, np.inf]
        if self.whole and low > 1:
            return Between(name, edges[low - 1] + 1, edges[high], low_included=True)
        return Between(name, edges[low - 1], edges[high])


class Grid:
    """The findings that have at least two different answers."""

    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        axes = (_axis(finding, cases.columns[name], cases) for name, finding in cases.findings.items())
        self.axes = [axis for axis in axes if axis.size > 1]
        columns = [axis.encode(cases.columns[axis.finding.name]) for axis in self.axes]
        self.bins = np.array(columns, dtype=np.uint8).reshape(len(columns), len(cases))
        """By column and case."""
        items = [(c, *item) for c, axis in enumerate(self.axes) for item in axis.items()]
        self.items = np.array(items, dtype=np.int32).reshape(-1, 4)
        self.mined = np.array([self.axes[c].is_mined(low, high) for c, low, high, _ in items], dtype=np.bool_)
        place = {item: number for number, item in enumerate(items)}
        self.halves = np.array(
            [
                [place[c, 1, high, False], place[c, low, self.axes[c].size, False]]
                if self.axes[c].finding.numeric and low > 1 and high < self.axes[c].size
                else [-1, -1]
                for c, low, high, _ in items
            ]
        ).reshape(-1, 2)
        """For a range, the two thresholds that it is made of; -1 for any other item."""
        costs = np.array([max(axis.finding.cost, 1) for axis in self.axes])
        self.costs = costs / costs.min(initial=np.inf)
        """Of each column, where the cheapest costs 1."""
        self.layout = Layout(cases)
        self.bits = self._bits()
        """For each item, the cases that meet it."""

    def _bits(self) -> Bits:
        placed, singles = (
            self.bins.take(self.layout.order, axis=1),
            np.arange(len(self.items), dtype=np.int32),
        )
        parts = np.array_split(singles[:, None], len(singles) * placed.shape[1] // (1 << 22) + 1)
        return np.concatenate([self.layout.pack(self.fired(part, placed)) for part in parts])

    @cached_property
    def present(self) -> Mask:
        """The items that show a sign: its `absent` value does not meet them."""
        absent = np.zeros((len(self.axes), 1), dtype=np.uint8)
        for row, axis in zip(absent, self.axes, strict=True):
            if (code := absent_code(self._cases, axis.finding.name)) is not None:
                row[:] = axis.encode(np.array([code]))
        met = self.fired(np.arange(len(self.items), dtype=np.int32)[:, None], absent)[:, 0]
        return np.asarray(~met & (absent[self.items[:, COLUMN], 0] > 0))

    def conditions(self, rule: Rules) -> tuple[Condition, ...]:
        return tuple(
            self.axes[c].condition(*item) for c, *item in self.items[np.sort(rule[rule >= 0])].tolist()
        )

    def fired(self, rules: Rules, bins: Bins) -> Mask:
        """By rule and case. A rule fires only where all its answers are known."""
        fired = np.empty((len(rules), bins.shape[1]), dtype=np.bool_)
        _fire_all(self.items, rules, bins, fired)
        return fired


@compiled()
def fire(items: Rules, rule: Rules, bins: Bins, fired: Mask) -> None:
    for case in range(len(fired)):
        fired[case] = True
    for item in rule:
        if item >= 0:
            row, negated = bins[items[item, COLUMN]], items[item, NEGATED] > 0
            low, high = np.uint8(items[item, LOW]), np.uint8(items[item, HIGH])
            for case in range(len(fired)):
                fired[case] &= (((row[case] >= low) & (row[case] <= high)) != negated) & (
                    row[case] != np.uint8(0)
                )


@compiled()
def _fire_all(items: Rules, rules: Rules, bins: Bins, fired: Mask) -> None:
    for r in range(len(rules)):
        fire(items, rules[r], bins, fired[r])


def _axis(finding: Finding, column: Column, cases: Cases) -> Axis:
    if not finding.numeric:
        counts = np.bincount(column[column >= 0], minlength=len(finding.values))
        commonest = np.argsort(-counts, kind="stable")[: min(_MOST_BINS, np.count_nonzero(counts))]
        return Axis(finding, codes=tuple(sorted(commonest.tolist())))
    numbers = np.sort(column[~np.isnan(column)])
    whole = bool((numbers == np.floor(numbers)).all() and (np.abs(numbers) < 2**52).all())
    informative = _rounder(mdl_cuts(column, cases.labels)[: _MOST_BINS - 2 * FINE], numbers, 200)
    fine = _rounder(quantile_cuts(numbers, FINE), numbers, 3 * FINE)
    cuts = sorted({float(np.floor(cut)) if whole else cut for cut in (*informative, *fine)})
    mined = [*informative[:: len(informative) // COARSE + 1], *quantile_cuts(numbers, COARSE)]
    coarse: list[int] = np.searchsorted(cuts, mined, side="right").clip(1, None).tolist() if cuts else []
    return Axis(finding, tuple(cuts), tuple(sorted(set(coarse))), whole)


def _rounder(cuts: list[float], numbers: Column, parts: int) -> list[float]:
    """The roundest thresholds that move at most 2 / `parts` of the cases on each one's smaller side."""
    found = []
    for at in np.searchsorted(numbers, cuts, side="right").tolist():
        play = 2 * min(at, len(numbers) - at) // parts
        found.append(rounded(numbers[at - 1 - play], numbers[at + play]))
    return found
