"""The cases as small whole numbers, for the search of the `points` method.

Each finding's answers are sorted into at most 255 *bins*, and bin 0 takes the blanks. A *test* is a set of
one finding's bins, and becomes a condition.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats, Mask
from whydx.kb.cases import Cases, Column
from whydx.kb.conditions import Between, Condition, OneOf
from whydx.kb.model import Finding
from whydx.miner.discretize import mdl_cuts, rounded

BINS = 255
QUANTILES = 24
Bins = NDArray[np.uint8]


class Test(NamedTuple):
    column: int
    bins: bytes
    """For each bin, 1 if it passes."""

    @property
    def passes(self) -> Mask:
        return np.frombuffer(self.bins, dtype=np.bool_)


class Draft(NamedTuple):
    """A rule without points: at most one test for each column, in the columns' order."""

    diagnosis: int
    tests: tuple[Test, ...] = ()

    def narrowed(self, test: Test) -> "Draft":
        for earlier in self.tests:
            if earlier.column == test.column:
                test = Test(test.column, (test.passes & earlier.passes).tobytes())
        return Draft(
            self.diagnosis, tuple(sorted([test, *(t for t in self.tests if t.column != test.column)]))
        )

    def shortened(self) -> list["Draft"]:
        """The rule without each of its tests in turn."""
        return [Draft(self.diagnosis, self.tests[:t] + self.tests[t + 1 :]) for t in range(len(self.tests))]


@dataclass(frozen=True)
class Axis:
    """One finding's bins: the intervals between its thresholds, or its commonest values."""

    finding: Finding
    cuts: tuple[float, ...] = ()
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

    def condition(self, passes: Mask) -> Condition:
        name, values, inside = self.finding.name, self.finding.values, np.flatnonzero(passes[1:])
        if self.finding.numeric:
            edges = [-np.inf, *self.cuts, np.inf]
            low, high = edges[inside[0]], edges[inside[-1] + 1]
            if self.whole and inside[0]:
                return Between(name, low + 1, high, low_included=True)
            return Between(name, low, high)
        negated = self.size == len(values) and len(inside) > self.size / 2
        listed = np.flatnonzero(~passes[1:]) if negated else inside
        return OneOf(name, tuple(values[self.codes[b]] for b in listed), negated)


class Grid:
    """The findings that have at least two different answers."""

    def __init__(self, cases: Cases) -> None:
        axes = [_axis(finding, cases.columns[name], cases) for name, finding in cases.findings.items()]
        self.axes = [axis for axis in axes if axis.size > 1]
        self.sizes = np.array([axis.size for axis in self.axes], dtype=np.int64)
        self.ordered = np.array([axis.finding.numeric for axis in self.axes], dtype=np.bool_)
        self.bins: Bins = np.empty((len(self.axes), len(cases)), dtype=np.uint8)
        """By column and case."""
        self.shares: Floats = np.zeros((len(self.axes), self.sizes.max(initial=0) + 1))
        """Each bin's share of the answers to its finding."""
        for c, axis in enumerate(self.axes):
            self.bins[c] = axis.encode(cases.columns[axis.finding.name])
            counts = np.bincount(self.bins[c], minlength=self.shares.shape[1])[1:]
            self.shares[c, 1:] = counts / counts.sum()

    def conditions(self, draft: Draft) -> tuple[Condition, ...]:
        return tuple(self.axes[test.column].condition(test.passes) for test in draft.tests)

    def meeting(self, draft: Draft) -> Mask:
        """The cases that meet a rule."""
        return np.asarray(np.logical_and.reduce([t.passes.take(self.bins[t.column]) for t in draft.tests]))

    def chances(self, test: Test) -> NDArray[np.float32]:
        """For each bin, 1 or 0. A blank is an open answer: it passes as often as the answers do."""
        chances = test.passes.astype(np.float32)
        chances[0] = self.shares[test.column, : len(chances)] @ chances
        return chances

    def length(self, draft: Draft) -> float:
        """How much there is to read, in conditions. A second bound or a list of values counts as more."""
        length = float(len(draft.tests))
        for column, bins in draft.tests:
            if self.axes[column].finding.numeric:
                length += 0.7 * (not bins[1] and not bins[-1])
            else:
                length += 0.5 * (1 < bins.count(1) < len(bins) - 2)
        return length


def _axis(finding: Finding, column: Column, cases: Cases) -> Axis:
    if not finding.numeric:
        counts = np.bincount(column[column >= 0], minlength=len(finding.values))
        commonest = np.argsort(-counts, kind="stable")[: min(BINS, np.count_nonzero(counts))]
        return Axis(finding, codes=tuple(sorted(commonest.tolist())))
    numbers = np.sort(column[~np.isnan(column)])
    whole = bool((numbers == np.floor(numbers)).all() and (np.abs(numbers) < 2**52).all())
    cuts = _thresholds(numbers, mdl_cuts(column, cases.labels))
    return Axis(finding, tuple(sorted({float(np.floor(cut)) if whole else cut for cut in cuts})), whole)


def _thresholds(numbers: Floats, telling: list[float]) -> list[float]:
    """Round numbers near the quantiles of the sorted numbers, and very near the telling cuts."""
    count, steps = len(numbers), np.flatnonzero(numbers[1:] > numbers[:-1]) + 1
    places = [(step, 0) for step in steps[: QUANTILES + 1].tolist()]
    if len(steps) > QUANTILES:
        nearest = np.searchsorted(steps, np.arange(1, QUANTILES) * count // QUANTILES).clip(
            max=len(steps) - 1
        )
        places = [(step, count // (3 * QUANTILES)) for step in np.unique(steps[nearest]).tolist()]
        exact = np.searchsorted(numbers, telling[: BINS - QUANTILES], side="right").tolist()
        places += [(step, min(step, count - step) // 200) for step in exact]
    return [
        rounded(numbers[max(at - 1 - play, 0)], numbers[min(at + play, count - 1)]) for at, play in places
    ]
