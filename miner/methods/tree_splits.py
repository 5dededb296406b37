"""The best split of some cases, by C4.5's gain ratio."""

# mypy: allow-untyped-decorators

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.kb.conditions import Between, Condition, OneOf
from whydx.miner.cars.kernel import Numbers, inlined
from whydx.miner.discretize import rounded
from whydx.miner.jit import compiled

_BINS = 1024
"""A measurement with more different values than this is cut only at so many quantiles."""
_SMALLEST_BRANCH = 2


class Branch(NamedTuple):
    condition: Condition
    meeting: NDArray[np.bool_]
    """Of the cases that were split. One with a blank is in neither branch."""


class Splitter:
    def __init__(self, cases: Cases, fewest: Numbers) -> None:
        """Each side of a split has at least `fewest` cases of its commonest diagnosis."""
        self.cases, self.names, self.fewest = cases, list(cases.findings), fewest
        self.labels = cases.labels.astype(np.int32)
        self.numeric = np.array([finding.numeric for finding in cases.findings.values()], np.bool_)
        self.bins = np.empty((len(self.names), len(cases)), np.int32)
        for bins, name in zip(self.bins, self.names, strict=True):
            column = cases.columns[name]
            bins[:] = _binned(column) if cases.findings[name].numeric else column
        self.widths = self.bins.max(axis=1, initial=0).astype(np.int64) + 1
        self._table = np.empty((self.widths.max(initial=0) + 2, len(cases.diagnoses)))

    def split(self, rows: Numbers, weights: Floats, among: set[str] | None) -> tuple[Branch, Branch] | None:
        """Of the findings with at least the average gain, the one with the best gain ratio.

        `among` limits the findings.
        """
        scores = np.zeros((len(self.names), 3))
        allowed = range(len(self.names)) if among is None else sorted(map(self.names.index, among))
        _score(
            self.bins, self.widths, self.numeric, np.array(allowed, np.int64), rows, self.labels[rows],
            weights, self.fewest, self._table, scores,
        )  # fmt: skip
        gains, ratios, places = scores.round(9).T
        if not (gains > 0).any():
            return None
        best = int(np.where(gains >= gains[gains > 0].mean() - 1e-9, ratios, 0).argmax())
        return self._branches(best, int(places[best]), rows)

    def _branches(self, finding: int, place: int, rows: Numbers) -> tuple[Branch, Branch]:
        name, bins = self.names[finding], self.bins[finding, rows]
        if self.numeric[finding]:
            low, high, values = (bins >= 0) & (bins <= place), bins > place, self.cases.columns[name][rows]
            cut = rounded(values[low].max(), values[high].min())
            return Branch(Between(name, high=cut), low), Branch(Between(name, low=cut), high)
        value = (self.cases.findings[name].values[place],)
        others = Branch(OneOf(name, value, negated=True), (bins >= 0) & (bins != place))
        return Branch(OneOf(name, value), bins == place), others


def _binned(column: Floats) -> Numbers:
    known = np.sort(column[~np.isnan(column)])
    edges = np.unique(known)
    if len(edges) > _BINS:
        edges = np.unique(known[np.linspace(0, len(known) - 1, _BINS).astype(np.intp)])
    return np.where(np.isnan(column), -1, np.searchsorted(edges, column))


@compiled(_nrt=False)
def _score(
    bins: NDArray[np.int32],
    widths: Numbers,
    numeric: NDArray[np.bool_],
    allowed: Numbers,
    rows: Numbers,
    labels: NDArray[np.int32],
    weights: Floats,
    fewest: Numbers,
    table: Floats,
    scores: Floats,
) -> None:
    """For each finding, the information gain, gain ratio and bin of its best split."""
    for finding in allowed:
        width, blank = widths[finding], 0.0
        known, side = table[width], table[width + 1]
        for place in range(width + 2):
            for diagnosis in range(len(fewest)):
                table[place, diagnosis] = 0
        for case in range(len(rows)):
            place = bins[finding, rows[case]]
            if place < 0:
                blank += weights[case]
            else:
                table[place, labels[case]] += weights[case]
        for place in range(width):
            for diagnosis in range(len(fewest)):
                known[diagnosis] += table[place, diagnosis]
        tried = 0
        for place in range(width):
            arriving = 0.0
            for diagnosis in range(len(fewest)):
                arriving += table[place, diagnosis]
                side[diagnosis] = table[place, diagnosis] + (side[diagnosis] if numeric[finding] else 0.0)
            gain, split_information = _gain(side, known, blank, fewest) if arriving else (0.0, 0.0)
            tried += split_information > 0
            if gain > scores[finding, 0] + 1e-9:
                scores[finding, 0], scores[finding, 1], scores[finding, 2] = gain, split_information, place
        if scores[finding, 0]:
            # Quinlan (1996): a threshold pays for having been chosen among many.
            scores[finding, 0] -= math.log2(tried) if numeric[finding] else 0.0
            scores[finding, 1] = scores[finding, 0] / scores[finding, 1]


@inlined
def _gain(side: Floats, known: Floats, blank: float, fewest: Numbers) -> tuple[float, float]:
    """Information gain and split information, in bits, of parting `side` from the other known cases."""
    left = right = gain = 0.0
    top_left = top_right = 0
    for diagnosis in range(len(known)):
        own, rest = side[diagnosis], known[diagnosis] - side[diagnosis]
        left, right = left + own, right + rest
        gain += _xlogx(own) + _xlogx(rest) - _xlogx(known[diagnosis])
        top_left = diagnosis if own > side[top_left] else top_left
        top_right = diagnosis if rest > known[top_right] - side[top_right] else top_right
    supported = min(side[top_left] - fewest[top_left], known[top_right] - side[top_right] - fewest[top_right])
    if min(supported, left - _SMALLEST_BRANCH, right - _SMALLEST_BRANCH) < -1e-9:
        return 0.0, 0.0
    sides = _xlogx(left) + _xlogx(right)
    return gain + _xlogx(left + right) - sides, _xlogx(left + right + blank) - sides - _xlogx(blank)


@inlined
def _xlogx(count: float) -> float:
    return count * math.log2(count) if count > 0 else 0.0
