"""Made-up cases for a small table. They never count towards a support or a confidence, and are not saved.

A few rules fitted to a few hundred cases follow the cases' accidents. Fitted also to the judgements of an
ensemble on many similar cases, they follow the ensemble. This is the model compression of Buciluă, Caruana
and Niculescu-Mizil (2006), and cases are made up much as by their MUNGE.
"""

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats, Positions
from whydx.inference.verdict.estimate import SOFTENING
from whydx.inference.verdict.votes import softmax
from whydx.kb.cases import Cases
from whydx.miner.methods.points.grid import Bins, Grid
from whydx.miner.methods.points.training import Training, naive_bayes

CASES = 5000
"""So many are made up, unless the table has more."""
MOST_DIAGNOSES = 30
"""With more, the ensemble would take long."""
NEIGHBOURS, SWAPPED, JITTER = 10, 0.4, 0.04
"""A made-up case takes this share of its answers from one of so many neighbours, and its numbers move by
about this share of their range."""


def synthetic(grid: Grid, cases: Cases, real: Training, random: np.random.Generator) -> Training | None:
    if len(cases) > CASES:
        return None
    sources = np.resize(random.permutation(len(cases)), CASES)
    if cases.symptoms:
        return _recombined(real, sources, random)
    if np.count_nonzero(cases.sizes) > min(MOST_DIAGNOSES, len(cases) / 2):
        return None
    places = _coordinates(grid, grid.bins)
    bins = _munged(grid, places, sources, random)
    return Training(bins, _judged(grid, cases, real, places, bins), np.ones(CASES, dtype=np.float32))


def _recombined(real: Training, sources: Positions, random: np.random.Generator) -> Training:
    """Symptoms come nearly independently, so each answer is drawn from any case of the same diagnosis."""
    labels = real.targets.argmax(axis=0)
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
    starts, counts = (np.cumsum(sizes) - sizes)[labels[sources]], sizes[labels[sources]]
    bins = np.array([row[order[starts + random.integers(counts)]] for row in real.bins])
    return Training(bins, real.targets.take(sources, axis=1), real.weights[sources])


def _munged(grid: Grid, places: Floats, sources: Positions, random: np.random.Generator) -> Bins:
    from sklearn.neighbors import NearestNeighbors

    near = NearestNeighbors(n_neighbors=min(NEIGHBOURS + 1, len(places))).fit(places).kneighbors(places)[1]
    partners = near[sources, random.integers(near.shape[1], size=CASES)]
    swapped = random.random((len(grid.bins), CASES)) < SWAPPED
    bins = np.where(swapped, grid.bins[:, partners], grid.bins[:, sources])
    for row, axis in zip(bins, grid.axes, strict=True):
        if axis.finding.numeric:
            moved = np.rint(row + random.normal(0, JITTER * axis.size, CASES)).clip(1, axis.size)
            row[:] = np.where(row > 0, moved, 0)
    return bins


def _judged(grid: Grid, cases: Cases, real: Training, places: Floats, bins: Bins) -> NDArray[np.float32]:
    """Prior × the likelihood ratios of extra trees ^ 0.8, logistic regression ^ 0.3 and naive Bayes ^ 0.3.

    The trees see interactions, and the other two see many weak findings that point the same way.
    """
    from sklearn.ensemble import ExtraTreesClassifier
    from sklearn.linear_model import LogisticRegression

    made_up, seen = _coordinates(grid, bins), cases.sizes > 0
    prior = cases.sizes[seen] / len(cases)
    # With leaves of one case, the trees would only repeat the label of the case that was copied.
    forest = ExtraTreesClassifier(60, max_features=0.3, min_samples_leaf=2, random_state=0)
    models = forest, LogisticRegression(C=2, tol=1e-2, max_iter=1000)
    trees, linear = (model.fit(places, cases.labels).predict_proba(made_up) for model in models)
    values, likelihoods, _ = naive_bayes(grid, real, bins, np.arange(len(grid.axes)))
    evidence = np.log(np.pad(likelihoods[seen], ((0, 0), (0, 1)), constant_values=1))
    bayes = softmax(sum(evidence[:, column] for column in values.T) / SOFTENING + np.log(prior)[:, None]).T
    doubt = 0.01 * len(prior) * prior  # no single model can rule a diagnosis out
    odds = prior * ((trees + doubt) / prior) ** 0.8 * ((linear + doubt) * (bayes + doubt) / prior**2) ** 0.3
    targets = np.zeros((len(seen), len(odds)), dtype=np.float32)
    targets[seen] = odds.T / odds.sum(axis=1)
    return targets


def _coordinates(grid: Grid, bins: Bins) -> Floats:
    """Cases as points: a number's standardized rank, and a dimension for each value. A blank is the mean."""
    dimensions = []
    for row, real, axis in zip(bins, grid.bins, grid.axes, strict=True):
        shares = np.bincount(real, minlength=axis.size + 1)[1:] / np.count_nonzero(real)
        if axis.size == 2:
            table = np.array([[-shares[1], shares[0]]]) * 2**0.5
        elif axis.finding.numeric:
            ranks = np.cumsum(shares) - shares / 2 - 0.5
            table = ranks[None] / np.sqrt(shares @ ranks**2)
        else:
            table = np.eye(axis.size) - shares[:, None]
        dimensions.append(np.pad(table, ((0, 0), (1, 0))).astype(np.float32).take(row, axis=1))
    return np.concatenate(dimensions).T.copy()
