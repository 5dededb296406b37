"""Made-up cases for a small table, labelled by a stronger model.

A few rules fitted to a few hundred cases follow the cases' accidents. Fitted also to the judgements of an
ensemble on many similar cases, they follow the ensemble. This is the model compression of Buciluă, Caruana
and Niculescu-Mizil (2006), and cases are made up much as by their MUNGE. They never count towards a rule's
support or confidence, and are not saved.
"""

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.miner.methods.points.grid import Bins, Grid
from whydx.miner.methods.points.training import Training

CASES = 2500
NEIGHBOURS, SWAPPED, JITTER = 5, 0.4, 0.04
"""A made-up case takes this share of its answers from one of so many neighbours, and its numbers move by
about this share of their range."""
TREES = 60
LINEAR_SAY = 0.4
"""The power to which the linear model's likelihood ratios are raised before they multiply the trees' votes."""


def synthetic(grid: Grid, cases: Cases, random: np.random.Generator) -> Training:
    places, labels = _coordinates(grid, grid.bins), cases.labels
    near = NearestNeighbors(n_neighbors=min(NEIGHBOURS + 1, len(labels))).fit(places).kneighbors(places)[1]
    sources = np.resize(random.permutation(len(labels)), CASES)
    partners = near[sources, random.integers(near.shape[1], size=CASES)]
    bins = np.where(
        random.random((len(grid.bins), CASES)) < SWAPPED, grid.bins[:, partners], grid.bins[:, sources]
    )
    for row, axis in zip(bins, grid.axes, strict=True):
        if axis.finding.numeric:
            moved = np.rint(row + random.normal(0, JITTER * axis.size, CASES)).clip(1, axis.size)
            row[:] = np.where(row > 0, moved, 0)

    made_up, prior = _coordinates(grid, bins), np.bincount(labels)[np.unique(labels)] / len(labels)
    trees = ExtraTreesClassifier(TREES, random_state=0).fit(places, labels).predict_proba(made_up)
    linear = LogisticRegression(C=0.3, tol=1e-2, max_iter=1000).fit(places, labels).predict_proba(made_up)
    doubt = 0.01 * len(prior) * prior
    odds = (trees + doubt) * ((linear + doubt) / prior) ** LINEAR_SAY
    targets = np.zeros((len(cases.diagnoses), CASES), dtype=np.float32)
    targets[np.unique(labels)] = odds.T / odds.sum(axis=1)
    return Training(bins, targets, np.ones(CASES, dtype=np.float32))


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
