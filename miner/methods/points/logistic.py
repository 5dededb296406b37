"""Fitting one diagnosis's points while the others' stay as they are.

Given the others' totals, the softmax is a logistic regression with the offset −log Σ exp(their totals). The
diagnoses take turns, which is backfitting (Hastie and Tibshirani 1990).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.miner.methods.points.training import Training

Singles = NDArray[np.float32]

ROWS = 160_000
"""In one turn of all diagnoses. Each sees at least 1,500, and most of those are its own or look like them."""
BASE_RIDGE = 0.01
"""Just enough to keep a base finite."""


@dataclass(frozen=True)
class Fit:
    """Vectors have a place for the base, and then one for each rule."""

    points: Floats
    features: Singles
    hessian: Floats
    residuals: Singles
    curvatures: Singles
    """For each row: weight × (target − p), and weight × p(1 − p)."""


@dataclass(frozen=True)
class Regression:
    """One diagnosis against the rest, on some of the training rows."""

    rows: Positions
    targets: Singles
    weights: Singles
    offsets: Singles

    def fit(self, fired: Mask, signs: Positions, ridges: Floats, least: Floats, start: Floats) -> Fit:
        """Newton's method on log loss + Σ ridge × points² / 2. A rule's points count with its sign.

        Points that would fall below their `least` are held there.
        """
        features = np.ones((len(fired) + 1, len(self.rows)), dtype=np.float32)
        np.multiply(fired, signs[:, None].astype(np.float32), out=features[1:])
        ridges, least = np.append(BASE_RIDGE, ridges), np.append(-np.inf, least)
        points = np.maximum(start, least)
        for longest in 3 * 0.8 ** np.arange(25):
            p = 0.5 + 0.5 * np.tanh((points.astype(np.float32) @ features + self.offsets) / 2)
            residuals, curvatures = self.weights * (self.targets - p), self.weights * p * (1 - p)
            hessian = ((features * curvatures) @ features.T).astype(np.float64)
            gradient = features @ residuals - ridges * points
            held = (points <= least) & (gradient < 0)
            # The sums are in single precision: the margin keeps the Hessian positive definite.
            np.fill_diagonal(hessian, hessian.diagonal() * (1 + 1e-5) + ridges + 1e9 * held)
            step = np.linalg.solve(hessian, gradient)
            length = np.abs(step).max()
            points = np.maximum(points + step * longest / max(length, longest), least)
            if length < 0.05:
                break
        residuals -= curvatures * (step.astype(np.float32) @ features)
        return Fit(points, features, hessian, residuals.astype(np.float32), curvatures.astype(np.float32))


class Totals:
    """exp(total points) of each diagnosis in each training row."""

    def __init__(self, training: Training, bases: Floats) -> None:
        self.training = training
        self.odds = np.repeat(np.exp(bases)[:, None], len(training.weights), axis=1)
        self.sum = self.odds.sum(axis=0)
        self._draws = np.random.default_rng(0).random(len(self.sum), dtype=np.float32)

    def put(self, diagnosis: int, fired: Mask, points: Floats) -> None:
        """`points` begins with the base."""
        odds = np.exp((points[0] + points[1:].astype(np.float32) @ fired.astype(np.float32)).clip(-30, 30))
        self.sum = np.maximum(self.sum - self.odds[diagnosis], self.sum * 1e-12) + odds
        self.odds[diagnosis] = odds

    def regression(self, diagnosis: int) -> Regression:
        """Past ROWS, a row is drawn the more often the likelier the diagnosis is in it, and weighted back."""
        training, own = self.training, self.odds[diagnosis]
        targets, most = training.targets[diagnosis], min(max(ROWS // len(self.odds), 1500), ROWS // 10)
        chances = np.ones(len(own), dtype=np.float32)
        if len(own) > most:
            interest = targets + (own / self.sum).astype(np.float32)
            interest += interest.mean() / 3
            chances = np.minimum(interest * (most / interest.sum()), 1)
        rows = np.flatnonzero(self._draws < chances)
        others = np.maximum(self.sum[rows] - own[rows], self.sum[rows] * 1e-12)
        weights = training.weights[rows] / chances[rows]
        return Regression(rows, targets[rows], weights, -np.log(others).astype(np.float32))
