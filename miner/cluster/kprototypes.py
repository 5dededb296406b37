"""K-prototypes: groups of cases with numbers, categories and blanks.

Huang (1998), "Extensions to the k-means algorithm for clustering large data sets with categorical values".
A case's distance from a prototype is the squared Euclidean distance on the numbers, plus gamma for each
unequal category. Unlike in the paper, a blank adds nothing, the prototypes move only after a whole pass over
the cases, and the first ones are drawn as in k-means++ (Arthur and Vassilvitskii 2007).

The multilevel start follows Karoussi (2012): cases are merged in pairs, level by level, into a small weighted
table. That is grouped, and its prototypes are refined at each level on the way back.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats
from whydx.miner.jit import compiled
from whydx.miner.jobs import run_jobs
from whydx.miner.method import Progress, unwatched
from whydx.miner.sampling import sample_of

Codes = NDArray[np.int32]

COMPETING_CASES = 50_000
_PASSES = 300
_PARTNERS = 16
"""A case is merged with the nearest of this many others, drawn at random."""
_MERGED = 0.85
"""The share of a level's pairs that are merged."""
_COARSEST, _COARSE_TRIES = 32, 8
"""Merging stops at this many cases for each group. So small a table is cheap to group several times."""


class Prototypes(NamedTuple):
    means: Floats
    modes: Codes


@dataclass(frozen=True, eq=False)
class Points:
    """By case and finding: scaled numbers, NaN where blank, and categories' codes, -1 where blank."""

    numbers: Floats
    codes: Codes
    weights: Floats
    gamma: float

    def __len__(self) -> int:
        return len(self.weights)

    def take(self, chosen: NDArray[Any]) -> "Points":
        return Points(self.numbers[chosen], self.codes[chosen], self.weights[chosen], self.gamma)

    @cached_property
    def answered(self) -> NDArray[np.bool_]:
        """Whether each case has any answer."""
        return np.asarray((self.codes >= 0).any(axis=1) | ~np.isnan(self.numbers).all(axis=1))

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Where each category's values start in a row of counts, and then that row's length."""
        return np.cumsum([0, *(self.codes.max(axis=0, initial=0) + 1)], dtype=np.int64)

    @cached_property
    def centre(self) -> Prototypes:
        centre = Prototypes(
            np.zeros((1, self.numbers.shape[1])), np.zeros((1, self.codes.shape[1]), np.int32)
        )
        self.move(centre, np.zeros(len(self), np.int32))
        return centre

    def prototypes_at(self, cases: Any) -> Prototypes:
        """Some cases as prototypes, with the centre's answers for their blanks."""
        numbers, codes = self.numbers[cases], self.codes[cases]
        means, modes = self.centre
        return Prototypes(np.where(np.isnan(numbers), means, numbers), np.where(codes < 0, modes, codes))

    def nearest(self, prototypes: Prototypes) -> tuple[Codes, Floats]:
        """Each case's nearest prototype, the first of equals, and its weighted distance from it."""
        groups, distances = np.empty(len(self), np.int32), np.empty(len(self))
        _nearest(self.numbers, self.codes, *prototypes, self.gamma, groups, distances)
        return groups, distances * self.weights

    def move(self, prototypes: Prototypes, groups: Codes) -> None:
        """Move each prototype to its group's means and modes, where the group has any answer."""
        _move(self.numbers, self.codes, self.weights, self.offsets, groups, *prototypes)


class Fit(NamedTuple):
    prototypes: Prototypes
    cost: float
    """The sum of the cases' distances from their prototypes."""


def fit_prototypes(
    points: Points, k: int, starts: int, multilevel: bool, seed: int, progress: Progress = unwatched
) -> Fit:
    """The cheapest of several starts. In a large table they compete on a sample, and the best is refined."""
    large = len(points) > COMPETING_CASES
    sample = points.take(sample_of(len(points), COMPETING_CASES, seed)) if large else points
    jobs = ((sample, k, multilevel, (seed, start)) for start in range(starts))
    best = min(run_jobs(_start, jobs, starts, progress), key=lambda fit: fit.cost)
    return refine(points, best.prototypes) if large else best


def _start(job: tuple[Points, int, bool, tuple[int, int]]) -> Fit:
    points, k, multilevel, seed = job
    rng, levels = np.random.default_rng(seed), [points]
    while multilevel and len(levels[-1]) > _COARSEST * k:
        levels.append(_merged(levels[-1], rng))
    coarsest = levels.pop()
    tries = (refine(coarsest, _seeds(coarsest, k, rng)) for _ in range(_COARSE_TRIES if multilevel else 1))
    fit = min(tries, key=lambda fit: fit.cost)
    for level in reversed(levels):
        fit = refine(level, fit.prototypes)
    return fit


def refine(points: Points, prototypes: Prototypes) -> Fit:
    """Assign and move in turn until no case changes group. An empty group takes over the farthest case."""
    groups, distances = points.nearest(prototypes)
    for _ in range(_PASSES):
        points.move(prototypes, groups)
        sizes = np.bincount(groups, minlength=len(prototypes.means))
        if not sizes.all():
            means, modes = points.prototypes_at([points.nearest(prototypes)[1].argmax()])
            prototypes.means[sizes.argmin()], prototypes.modes[sizes.argmin()] = means[0], modes[0]
        before, (groups, distances) = groups, points.nearest(prototypes)
        if np.array_equal(before, groups):
            break
    return Fit(prototypes, float(distances.sum()))


def _seeds(points: Points, k: int, rng: np.random.Generator) -> Prototypes:
    """Each next seed is the best of a few cases, drawn in proportion to their distances from the seeds."""
    chosen = [int(rng.choice(len(points), p=points.weights / points.weights.sum()))]
    distances = points.nearest(points.prototypes_at(chosen))[1]
    for _ in range(k - 1):
        running = np.cumsum(distances)
        drawn = np.searchsorted(running, rng.random(2 + int(math.log(k))) * running[-1])
        after = [np.minimum(distances, points.nearest(points.prototypes_at([case]))[1]) for case in drawn]
        best = int(np.argmin([option.sum() for option in after]))
        chosen.append(int(drawn[best]))
        distances = after[best]
    return points.prototypes_at(chosen)


def _merged(points: Points, rng: np.random.Generator) -> Points:
    """The next level. A pair gets its mean numbers, and the categories of one of the two, drawn by weight.

    The pairs that lie farthest apart stay unmerged, or a small and distant group would melt into the rest.
    """
    order, costs = rng.permutation(len(points)), np.empty(len(points) // 2)
    filled = points.prototypes_at(slice(None))
    _pair(points.numbers, points.codes, points.weights, *filled, points.gamma, order, costs)
    firsts = 2 * np.argsort(costs, kind="stable")[: math.ceil(_MERGED * len(costs))]
    one, other = points.take(order[firsts]), points.take(order[firsts + 1])
    weights = one.weights + other.weights
    share = (other.weights / weights)[:, None]
    means = one.numbers + (other.numbers - one.numbers) * share
    from_other = (one.codes < 0) | ((other.codes >= 0) & (rng.random(share.shape) < share))
    rest = points.take(np.delete(order, [firsts, firsts + 1]))
    return Points(
        np.concatenate([np.where(np.isnan(means), np.fmax(one.numbers, other.numbers), means), rest.numbers]),
        np.concatenate([np.where(from_other, other.codes, one.codes), rest.codes]),
        np.concatenate([weights, rest.weights]),
        points.gamma,
    )


@compiled(inline="always")
def _distance(numbers: Any, codes: Any, case: int, means: Any, modes: Any, group: int, gamma: float) -> float:
    distance, unequal = 0.0, 0
    for finding in range(numbers.shape[1]):
        gap = numbers[case, finding] - means[group, finding]
        distance += gap * gap if gap == gap else 0.0
    for finding in range(codes.shape[1]):
        unequal += (codes[case, finding] != modes[group, finding]) & (codes[case, finding] >= 0)
    return distance + gamma * unequal


@compiled()
def _nearest(
    numbers: Any, codes: Any, means: Any, modes: Any, gamma: float, groups: Any, distances: Any
) -> None:
    for case in range(len(numbers)):
        best, least = 0, np.inf
        for group in range(len(means)):
            distance = _distance(numbers, codes, case, means, modes, group, gamma)
            if distance < least:
                best, least = group, distance
        groups[case], distances[case] = best, least


@compiled()
def _move(numbers: Any, codes: Any, weights: Any, offsets: Any, groups: Any, means: Any, modes: Any) -> None:
    sums, known = np.zeros(means.shape), np.zeros(means.shape)
    counts = np.zeros((len(means), offsets[-1]))
    for case in range(len(numbers)):
        group, weight = groups[case], weights[case]
        for finding in range(numbers.shape[1]):
            if not np.isnan(numbers[case, finding]):
                sums[group, finding] += weight * numbers[case, finding]
                known[group, finding] += weight
        for finding in range(codes.shape[1]):
            if codes[case, finding] >= 0:
                counts[group, offsets[finding] + codes[case, finding]] += weight
    for group in range(len(means)):
        for finding in range(means.shape[1]):
            if known[group, finding]:
                means[group, finding] = sums[group, finding] / known[group, finding]
        for finding in range(modes.shape[1]):
            most = 0.0
            for at in range(offsets[finding], offsets[finding + 1]):
                if counts[group, at] > most:
                    modes[group, finding], most = at - offsets[finding], counts[group, at]


@compiled()
def _pair(
    numbers: Any, codes: Any, weights: Any, means: Any, modes: Any, gamma: float, order: Any, costs: Any
) -> None:
    """Reorder so that each case at an even place is followed by the cheapest to merge of the next few."""
    for at in range(0, len(order) - 1, 2):
        case, best, least = order[at], at + 1, np.inf
        for place in range(at + 1, min(at + 1 + _PARTNERS, len(order))):
            other = order[place]
            cost = _distance(numbers, codes, case, means, modes, other, gamma)
            cost *= weights[case] * weights[other] / (weights[case] + weights[other])
            if cost < least:
                best, least = place, cost
        order[at + 1], order[best], costs[at // 2] = order[best], order[at + 1], least
