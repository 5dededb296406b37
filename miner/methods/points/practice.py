"""The cases that a score is fitted to: the real ones, and made-up ones that a stronger model has labelled.

A few rules fitted to a few hundred cases follow the cases' accidents. Fitted also to the judgements of an
ensemble on many similar cases, they follow the ensemble. This is the model compression of Buciluă, Caruana
and Niculescu-Mizil (2006), and cases are made up much as by their MUNGE, but from several near neighbours.
Made-up cases never count towards a rule's support or confidence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats
from whydx.miner.methods.points.grid import Bins, Grid
from whydx.miner.methods.points.teacher import coordinates, taught

TAUGHT_UP_TO = 5_000
"""A table with more cases needs no made-up ones."""
MADE_UP = 2_500
MADE_UP_WEIGHT = 3.0
"""All made-up cases together weigh this many times as much as the real ones."""
NEIGHBOURS = 5
SWAPPED = 0.4
JITTER = 0.04

_MADE_UP_ANSWERS = 1 << 20


@dataclass(frozen=True)
class Practice:
    bins: Bins
    """By column and case."""
    targets: Floats
    """Each diagnosis's probability in each case."""
    weights: Floats
    real: int
    """The number of real cases, which come first."""
    accuracy: float | None = None
    """The teacher's, on real cases that it had not seen."""


def practice(grid: Grid, labels: NDArray[np.int32], diagnoses: int, most: int) -> Practice:
    """A small table with made-up cases added, or at most about `most` cases of a large one."""
    random = np.random.RandomState(0)
    chosen, weights = _sample(labels, most, random)
    bins, labels = grid.bins.take(chosen, axis=1), labels[chosen]
    targets = (labels == np.arange(diagnoses)[:, None]).astype(np.float64)
    if len(grid.bins[0]) > TAUGHT_UP_TO:
        return Practice(bins, targets, weights, len(labels))
    count = max(min(MADE_UP, 40 * len(labels), _MADE_UP_ANSWERS // len(bins)), 1)
    bins = np.hstack((bins, _made_up(grid, count, random)))
    judged, accuracy = taught(grid, bins, targets)
    return Practice(
        bins,
        np.hstack((targets, judged)),
        np.append(weights, np.full(count, MADE_UP_WEIGHT * len(labels) / count)),
        len(labels),
        accuracy,
    )


def _sample(
    labels: NDArray[np.int32], most: int, random: np.random.RandomState
) -> tuple[NDArray[np.intp], Floats]:
    """Some cases, and how many each stands for. Only the commoner diagnoses are thinned."""
    sizes = np.bincount(labels)
    if len(labels) <= most:
        return np.arange(len(labels)), np.ones(len(labels))
    ascending = np.sort(sizes)
    cap = ((most - np.cumsum(ascending) + ascending) / np.arange(len(sizes), 0, -1)).max()
    chosen = np.flatnonzero(random.random_sample(len(labels)) * sizes[labels] < cap)
    return chosen, sizes[labels[chosen]] / np.bincount(labels[chosen])[labels[chosen]]


def _made_up(grid: Grid, count: int, random: np.random.RandomState) -> Bins:
    """Each is a real case with some answers taken from a near neighbour, and its numbers moved a little."""
    real = grid.bins.shape[1]
    sources = random.permutation(real)[:count]
    near = _nearest(coordinates(grid, grid.bins), sources, min(NEIGHBOURS + 1, real))
    turn = np.arange(count) % len(sources)
    partners = near[turn, random.randint(near.shape[1], size=count)]
    swapped = random.random_sample((len(grid.bins), count)) < SWAPPED
    bins = np.where(swapped, grid.bins[:, partners], grid.bins[:, sources[turn]])
    numbers, sizes = bins[grid.ordered], grid.sizes[grid.ordered, None]
    moved = np.rint(numbers + JITTER * sizes * random.standard_normal(numbers.shape)).clip(1, sizes)
    bins[grid.ordered] = np.where(numbers > 0, moved, 0)
    return bins


def _nearest(places: Floats, sources: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """For each source, the cases nearest to it, itself among them."""
    lengths, found = (places**2).sum(axis=0), []
    for part in np.array_split(sources, len(sources) // 256 + 1):
        # In whole numbers with ties broken by position, so that rounding cannot change the choice.
        distances = np.rint(1024 * (lengths - 2 * places[:, part].T @ places)).astype(np.int64)
        keys = distances * len(lengths) + (np.arange(len(lengths)) - part[:, None]) % len(lengths)
        found.append(np.sort(np.argpartition(keys, count - 1, axis=1)[:, :count], axis=1))
    return np.concatenate(found)
