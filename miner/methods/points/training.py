"""The rows that points are fitted to: each case whole, with answers blanked, and as an interview leaves it.

A rule fires only when all its answers are known, so points that were fitted to whole cases alone would say
too little after a few questions.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.inference.interview.information import information_gain
from whydx.inference.interview.questions import COSTLY
from whydx.inference.rule_arrays import Mask, Positions
from whydx.inference.verdict.estimate import SOFTENING, smoothed
from whydx.inference.verdict.votes import softmax
from whydx.kb.cases import Cases
from whydx.miner.jobs import on_all_cores
from whydx.miner.methods.points.grid import COLUMN, Bins, Grid
from whydx.miner.sampling import sample_of

WHOLE_ROWS = 25_000
"""Of a larger table, a sample is fitted."""
PARTIAL_ROWS = 1500
"""The fewest rows with answers blanked, and the fewest interviewed."""
SURE, QUESTIONS = (0.8, 0.995), 20
"""Each played interview ends at a probability drawn between these, or after so many questions."""


class Partial(NamedTuple):
    rows: Positions
    """Of the whole cases."""
    known: Mask
    """By column and row, the answers that are kept."""


@dataclass(frozen=True)
class Training:
    bins: Bins
    """By column and row."""
    targets: NDArray[np.float32]
    """By diagnosis and row, the probability."""
    weights: NDArray[np.float32]

    @classmethod
    def mixed(cls, cases: float, *parts: tuple["Training", float]) -> "Training":
        """The parts in proportion to their figures, weighing as much as so many cases in all."""
        whole = sum(share for _, share in parts)
        weights = [part.weights * (cases * share / whole / part.weights.sum()) for part, share in parts]
        bins, targets = (
            np.hstack([part.bins for part, _ in parts]),
            np.hstack([part.targets for part, _ in parts]),
        )
        return cls(bins, targets, np.concatenate(weights, dtype=np.float32))

    def masked(self, partial: Partial) -> "Training":
        rows = partial.rows
        return Training(
            self.bins.take(rows, axis=1) * partial.known, self.targets.take(rows, axis=1), self.weights[rows]
        )


def sampled(cases: Cases) -> tuple[Positions, NDArray[np.float32]]:
    """At most about WHOLE_ROWS cases, with all of a rare diagnosis's, and how many each stands for."""
    rows = sample_of(len(cases), WHOLE_ROWS, labels=cases.labels)
    labels = cases.labels[rows]
    return rows, (cases.sizes[labels] / np.bincount(labels)[labels]).astype(np.float32)


def whole_cases(grid: Grid, cases: Cases) -> Training:
    rows, weights = sampled(cases)
    targets = cases.labels[rows] == np.arange(len(cases.diagnoses))[:, None]
    return Training(grid.bins.take(rows, axis=1), targets.astype(np.float32), weights)


def _resampled(whole: Training, random: np.random.Generator) -> Positions:
    return np.resize(random.permutation(len(whole.weights)), max(len(whole.weights), PARTIAL_ROWS))


def blanked(grid: Grid, whole: Training, random: np.random.Generator) -> Partial:
    """Each row keeps its own share of answers. Half of the rows also lose all the costly ones."""
    rows = _resampled(whole, random)
    known = random.random((len(grid.axes), len(rows)), dtype=np.float32) < random.uniform(0.2, 0.9, len(rows))
    known[grid.costs >= COSTLY, len(rows) // 2 :] = False
    return Partial(rows, known)


def interviewed(
    grid: Grid,
    whole: Training,
    asked_columns: Positions,
    symptoms: Collection[str],
    random: np.random.Generator,
) -> Partial:
    """The answers that naive Bayes would ask for, by information gain for cost, after a complaint if any."""
    rows = _resampled(whole, random)
    bins = whole.bins.take(rows, axis=1)
    known = _told(grid, bins, symptoms, random)
    if not len(asked_columns):
        return Partial(rows, known)
    values, likelihoods, starts = naive_bayes(grid, whole, bins, asked_columns)
    evidence = np.log(np.pad(likelihoods, ((0, 0), (0, 1)), constant_values=1)).T / np.float32(SOFTENING**0.5)
    scores = np.tile(np.log(whole.targets @ whole.weights + 0.5), (len(rows), 1))
    asked = known[asked_columns].T.copy()
    np.add.at(scores, np.nonzero(asked)[0], evidence[values[asked]])
    sure = 1 - np.exp(random.uniform(np.log(1 - SURE[1]), np.log(1 - SURE[0]), len(scores)))

    def play(going: Positions) -> None:
        for question in range(min(QUESTIONS, len(asked_columns))):
            weights = softmax(scores[going].T).T
            unsure = (weights.max(axis=1) < sure[going]) | (question == 0)
            going, weights = going[unsure], weights[unsure]
            merits = information_gain(weights, likelihoods, starts) / grid.costs[asked_columns].astype(
                np.float32
            )
            merits[asked[going]] = -1
            best = merits.argmax(axis=1)
            asked[going, best] = True
            scores[going] += evidence[values[going, best]]

    on_all_cores(play, np.array_split(np.arange(len(rows)), 1 + len(rows) // 12_000))
    known[asked_columns] = asked.T
    return Partial(rows, known)


def _told(grid: Grid, bins: Bins, symptoms: Collection[str], random: np.random.Generator) -> Mask:
    """One of each row's symptoms, and often a second."""
    told = (
        np.array([axis.finding.name in symptoms for axis in grid.axes])[grid.items[:, COLUMN]] & grid.present
    )
    known, items = np.zeros(bins.shape, dtype=np.bool_), np.flatnonzero(told).astype(np.int32)
    item, row = np.nonzero(grid.fired(items[:, None], bins))
    for share in 1, 0.4:
        order = random.permutation(len(row))
        rows, first = np.unique(row[order], return_index=True)
        tells = random.random(len(rows)) < share
        known[grid.items[items[item[order[first[tells]]]], COLUMN], rows[tells]] = True
    return known


def naive_bayes(
    grid: Grid, whole: Training, bins: Bins, columns: NDArray[np.intp]
) -> tuple[NDArray[np.int32], NDArray[np.float32], NDArray[np.intp]]:
    """Each row's values, numbered throughout, -1 if blank; P(value | diagnosis); each column's first."""
    values, tables, weighted = (
        np.empty((bins.shape[1], len(columns)), np.int32),
        [],
        whole.targets * whole.weights,
    )
    starts = [0]
    for place, column in enumerate(columns):
        axis = grid.axes[column]
        value_of = np.arange(axis.size + 1) - 1
        if axis.finding.numeric:
            value_of[1:] = np.searchsorted(axis.coarse, np.arange(1, axis.size + 1))
        one_hot = (value_of[:, None] == np.arange(value_of[-1] + 1)).astype(np.float32)
        tables.append(smoothed(weighted @ one_hot.take(whole.bins[column], axis=0)))
        values[:, place] = np.where(value_of >= 0, value_of + starts[-1], -1)[bins[column]]
        starts.append(starts[-1] + one_hot.shape[1])
    return values, np.hstack(tables, dtype=np.float32), np.array(starts[:-1])
