"""Fitting points to given rules: softmax regression with a ridge penalty, by projected Newton steps."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whydx.inference.rule_arrays import Floats, Mask
from whydx.miner.methods.points.kernels import Chances, Integers, derivatives, softmax_loss

PENALTY = 1.5
SMALLEST = 0.1
"""The fewest points that a learned rule has."""

_BASE_PENALTY = 0.01
"""Just enough to keep the base of a diagnosis without cases finite."""


def penalty(correct: float, matched: float, cases: float) -> float:
    """How hard a rule's points are pulled towards 0, given its counts and its diagnosis's cases.

    A few cases cannot pull hard the other way, so the penalty eases for a rare diagnosis. It also eases for
    a rule that nearly defines its diagnosis, which should get its points and not share them with look-alikes.
    """
    clarity = correct * correct / max(matched * cases, 1)
    return PENALTY * min(1, max(cases, 1) / 20) * min(1, 0.1 + 3 * (1 - clarity))


@dataclass(frozen=True)
class Fit:
    """Vectors have a place for each diagnosis's base, and then one for each rule."""

    points: Floats
    loss: float
    shares: Floats
    """By diagnosis and case."""
    pull: Floats
    curve: Floats
    """The penalised loss's negative gradient, and its Hessian."""
    met: Chances
    concluded: Integers
    moved: Chances

    @cached_property
    def inverse(self) -> Floats:
        return np.asarray(np.linalg.inv(self.curve), dtype=np.float64)


def fit_points(
    met: Chances,
    concluded: Integers,
    targets: Floats,
    weights: Floats,
    penalties: Floats,
    start: Floats,
    *,
    least: float = 0.0,
    held: Mask | None = None,
    tolerance: float = 0.01,
) -> Fit:
    """The points, none below `least`, whose loss is within about `tolerance` of the smallest.

    `met` is each rule's chance of holding in each case, and `targets` each diagnosis's. Rules that are
    `held` keep their start.
    """
    bases = len(targets)
    rows = np.concatenate((np.ones(targets.shape, dtype=np.float32), met))
    owners = np.concatenate((np.arange(bases), concluded))
    penalties = np.concatenate((np.full(bases, _BASE_PENALTY), penalties))
    movable = np.ones(len(start), dtype=np.bool_) if held is None else np.append([True] * bases, ~held)
    floor = np.where(movable & (np.arange(len(start)) >= bases), least, -np.inf)
    shares, moved = np.empty_like(targets), np.empty_like(rows)

    def loss_at(points: Floats) -> float:
        loss = softmax_loss(rows[bases:], owners[bases:], points, targets, weights, shares)
        return float(loss + penalties @ points**2 / 2)

    points = np.maximum(start, floor)
    loss = loss_at(points)
    for steps_left in range(50, -1, -1):
        pull, lower = np.zeros(len(points)), np.zeros((len(points), len(points)))
        derivatives(rows, owners, 0, targets, weights, shares, moved, pull, lower)
        curve, pull = lower + lower.T, pull - penalties * points
        # The sums are in single precision: the margin keeps the Hessian positive definite.
        np.fill_diagonal(curve, lower.diagonal() * (1 + 1e-5) + penalties)
        free = movable & ((points > floor) | (pull > 0))
        step = np.zeros(len(points))
        step[free] = np.linalg.solve(curve[free][:, free], pull[free])
        if step @ pull < 2 * tolerance or not steps_left:
            break
        for scale in min(1, 4 / np.abs(step).max()) / 3.0 ** np.arange(8):
            tried = np.maximum(points + scale * step, floor)
            if (lower_loss := loss_at(tried)) < loss:
                points, loss = tried, lower_loss
                break
        else:
            loss_at(points)
            break
    return Fit(points, loss, shares, pull, curve, rows, owners, moved)
