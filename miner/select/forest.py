"""A random forest that is grown only to be scored, so it stores no tree.

Breiman (2001), "Random forests". Each tree's out-of-bag cases go down it as it grows, and take the votes of
the leaves that they reach. Unlike in the paper, numbers are first put in at most 31 bins.

One search grows hundreds of small forests: with scikit-learn's, `select` takes five times as long.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases, Column
from whydx.miner.jit import compiled

_BINS = 32
"""Bin 0 holds the blanks."""


@dataclass(frozen=True, eq=False)
class Binned:
    bins: NDArray[np.uint8]
    """By finding and case."""
    ordered: NDArray[np.bool_]
    """Whether each finding is split at a threshold, rather than into one value and the rest."""
    labels: NDArray[np.int32]

    @classmethod
    def of(cls, cases: Cases) -> "Binned":
        numeric = [finding.numeric for finding in cases.findings.values()]
        bins = np.zeros((len(numeric), len(cases)), np.uint8)
        for place, name in enumerate(cases.findings):
            known = cases.known(name)
            answers = cases.columns[name][known]
            bins[place, known] = 1 + (_quantiles(answers) if numeric[place] else _commonest(answers))
        return cls(bins, np.array(numeric, np.bool_), cases.labels.astype(np.int32))

    def keep(self, findings: NDArray[np.intp]) -> "Binned":
        return Binned(self.bins[findings], self.ordered[findings], self.labels)

    def accuracy(self, trees: int, rng: np.random.Generator) -> float:
        """The share of cases that the trees which did not see them get right. A tie earns part credit."""
        votes = np.zeros((len(self.labels), self.labels.max() + 1))
        _grow(self.bins, self.ordered, self.labels, trees, int(rng.integers(1 << 32)), votes)
        leading = votes == votes.max(axis=1, keepdims=True)
        return float(np.mean(leading[np.arange(len(votes)), self.labels] / leading.sum(axis=1)))


def _quantiles(known: Column) -> NDArray[np.intp]:
    values, places = np.unique(known, return_inverse=True)
    if len(values) < _BINS:
        return places
    return np.searchsorted(np.sort(known), known) * (_BINS - 1) // len(known)


def _commonest(known: Column) -> NDArray[np.intp]:
    rank = np.argsort(np.argsort(-np.bincount(known), kind="stable"))
    return np.asarray(np.minimum(rank, _BINS - 2)[known])


@compiled()
def _grow(bins: Any, ordered: Any, labels: Any, trees: int, seed: int, votes: Any) -> None:
    """Add the out-of-bag votes of `trees` trees. A case out of the bag has weight 0."""
    np.random.seed(seed)  # Numba has one generator for each thread
    width, total = bins.shape
    weights, cases, findings = np.zeros(total, np.int64), np.arange(total), np.arange(width)
    sizes, counts = np.zeros(votes.shape[1], np.int64), np.zeros((_BINS, votes.shape[1]), np.int64)
    waiting = np.zeros((total + 1, 2), np.int64)
    for _ in range(trees):
        weights[:] = 0
        for _ in range(total):
            weights[int(np.random.random() * total)] += 1
        waiting[0, 0], waiting[0, 1], depth = 0, total, 1
        while depth:
            depth -= 1
            start, end = waiting[depth, 0], waiting[depth, 1]
            sizes[:] = 0
            size, largest, unseen = 0, 0, 0
            for at in range(start, end):
                case = cases[at]
                sizes[labels[case]] += weights[case]
                size += weights[case]
                largest = max(largest, sizes[labels[case]])
                unseen += weights[case] == 0
            if not unseen:
                continue
            best, chosen, low, high, tried = 0.0, -1, 0, 0, 0
            for drawn in range(width if largest < size else 0):
                other = drawn + int(np.random.random() * (width - drawn))
                finding = findings[other]
                findings[other], findings[drawn] = findings[drawn], finding
                for at in range(start, end):
                    counts[bins[finding, cases[at]], labels[cases[at]]] += weights[cases[at]]
                purity, first, last = _best_split(counts, sizes, size, ordered[finding])
                if purity > best:
                    best, chosen, low, high = purity, finding, first, last
                tried += purity > 0
                if (tried + 1) ** 2 > width:
                    break
            middle = start
            for at in range(start, end):
                case = cases[at]
                if chosen >= 0 and low <= bins[chosen, case] <= high:
                    cases[at], cases[middle] = cases[middle], case
                    middle += 1
                elif chosen < 0 and weights[case] == 0:
                    for diagnosis in range(len(sizes)):
                        votes[case, diagnosis] += sizes[diagnosis] / size
            if chosen >= 0:
                waiting[depth, 1], waiting[depth + 1, 0], waiting[depth + 1, 1] = middle, middle, end
                depth += 2


@compiled()
def _best_split(counts: Any, sizes: Any, size: int, ordered: bool) -> tuple[float, int, int]:
    """The Gini purity of the best split, 0 if there is none, and one side's bins. Clears `counts`."""
    best, first, last, below, gap = 0.0, 0, 0, 0, -1
    for at in range(_BINS):
        here = 0
        for diagnosis in range(len(sizes)):
            here += counts[at, diagnosis]
        if not here:
            continue
        if ordered and gap >= 0:
            last = (gap + at - 1) // 2 if last == gap else last
            for diagnosis in range(len(sizes)):
                counts[at, diagnosis] += counts[gap, diagnosis]
                counts[gap, diagnosis] = 0
        below, gap = below + here if ordered else here, at
        inside = outside = 0
        for diagnosis in range(len(sizes)):
            inside += counts[at, diagnosis] ** 2
            outside += (sizes[diagnosis] - counts[at, diagnosis]) ** 2
            if not ordered or below == size:
                counts[at, diagnosis] = 0
        purity = inside / below + outside / (size - below) if below < size else 0.0
        if purity > best:
            best, first, last = purity, 0 if ordered else at, at
    return best, first, last
