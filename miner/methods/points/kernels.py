"""The compiled loops of the search and the fit. They are plain loops, which compile soonest."""

# mypy: allow-untyped-decorators

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats, Mask
from whydx.miner.methods.points.grid import Bins

Integers = NDArray[np.int64]
Chances = NDArray[np.float32]

_BLOCK = 512
"""Cases worked on at a time, so that their rows stay in the processor's cache."""


@njit(cache=True, nogil=True, error_model="numpy")
def tally(bins: Bins, met: Chances, pull: Floats, curve: Floats, slight: float, sums: Floats) -> None:
    """Sum the loss's pull and curvature by column and bin, over the cases in which they are not slight.

    `bins` is by case and column. `met` is each case's chance of meeting the conditions so far.
    """
    cases, count = np.empty(len(met) + 1, np.uint64), 0
    for case in range(len(met)):
        cases[count] = case
        count += met[case] * (abs(pull[case]) + curve[case]) > slight
    for at in range(count):
        row = cases[at]
        g, h = met[row] * pull[row], met[row] * met[row] * curve[row]
        for column in range(bins.shape[1]):
            b = bins[row, column]
            sums[column, b, 0] += g
            sums[column, b, 1] += h


@njit(cache=True, nogil=True, error_model="numpy")
def best_tests(
    sums: Floats,
    counts: Floats,
    sizes: Integers,
    ordered: Mask,
    shares: Floats,
    penalty: float,
    whole: float,
    fewest: float,
    confidence: float,
    gains: Floats,
    passes: Mask,
) -> None:
    """For each column, the threshold or set of values with the largest gain, pull² / curvature.

    `counts` is a tally of the cases right and matched, which must reach `fewest` and `confidence`.
    `whole` is the curvature of all cases: a rule that nearly all of them meet only repeats the base.
    """
    order, ratio = np.empty(sums.shape[1], np.int64), np.empty(sums.shape[1], np.float64)
    for column in range(len(sizes)):
        size = sizes[column]
        for b in range(1, size + 1):
            at = b - 1
            if not ordered[column]:
                mine = sums[column, b, 0] / (sums[column, b, 1] + penalty)
                if confidence > 0:
                    mine = counts[column, b, 0] / (counts[column, b, 1] + 1e-9)
                while at and ratio[at - 1] < mine:
                    ratio[at], order[at] = ratio[at - 1], order[at - 1]
                    at -= 1
                ratio[at] = mine
            order[at] = b
        best, first, end = 0.0, 0, 0
        for side in range(2 if ordered[column] else 1):
            g = h = correct = matched = share = 0.0
            for taken in range(1, size):
                b = order[size - taken if side else taken - 1]
                g, h, share = g + sums[column, b, 0], h + sums[column, b, 1], share + shares[column, b]
                correct, matched = correct + counts[column, b, 0], matched + counts[column, b, 1]
                pull = g + share * sums[column, 0, 0]
                if pull > 0 and correct >= fewest and correct + 1e-6 >= confidence * matched:
                    curve = h + share * share * sums[column, 0, 1]
                    gain = pull * pull / (curve * (1 - curve / whole) + penalty)
                    if not ordered[column] and 1 < taken < size - 1:
                        gain *= 0.85
                    if gain > best:
                        best, first, end = gain, size - taken if side else 0, size if side else taken
        gains[column] = best
        for at in range(first, end):
            passes[column, order[at]] = True


@njit(cache=True, nogil=True, error_model="numpy", fastmath=True)
def softmax_loss(
    met: Chances, concluded: Integers, points: Floats, targets: Floats, weights: Floats, shares: Floats
) -> float:
    """The weighted loss; fills in the shares. `points` holds each base, and then each rule's points."""
    diagnoses, cases = targets.shape
    most, mass, loss = np.empty(cases, np.float64), np.empty(cases, np.float64), 0.0
    for d in range(diagnoses):
        for case in range(cases):
            shares[d, case] = points[d]
    for rule in range(len(met)):
        total, worth = shares[concluded[rule]], points[diagnoses + rule]
        for case in range(cases):
            total[case] += worth * met[rule, case]
    for case in range(cases):
        most[case], mass[case] = shares[0, case], 0.0
    for d in range(diagnoses):
        for case in range(cases):
            most[case] = shares[d, case] if shares[d, case] > most[case] else most[case]
    for d in range(diagnoses):
        for case in range(cases):
            behind = shares[d, case] - most[case]
            loss -= weights[case] * targets[d, case] * behind
            # exp(x) as (exp(x/1024))^1024, the inner one by its series: unlike math.exp, this vectorises.
            x = (behind if behind > -60 else -60.0) / 1024
            raised = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x / 120))))
            for _ in range(10):
                raised *= raised
            shares[d, case] = raised
            mass[case] += raised
    for case in range(cases):
        loss += weights[case] * math.log(mass[case])
    for d in range(diagnoses):
        for case in range(cases):
            shares[d, case] /= mass[case]
    return loss


@njit(cache=True, nogil=True, error_model="numpy", fastmath=True)
def derivatives(
    met: Chances,
    concluded: Integers,
    first: int,
    targets: Floats,
    weights: Floats,
    shares: Floats,
    moved: Chances,
    pull: Floats,
    curve: Floats,
) -> None:
    """The loss's pull on the points of each row of `met` from `first` on, and their rows of its Hessian.

    A base counts here as a rule that every case meets. `moved` keeps each row times its diagnosis's shares.
    Both results are added to what is there, the Hessian only in its lower triangle.
    """
    other, same = np.empty(_BLOCK, np.float32), np.empty(_BLOCK, np.float32)
    for start in range(0, len(weights), _BLOCK):
        end = start + _BLOCK
        weight = weights[start:end]
        for r in range(first, len(met)):
            d, total = concluded[r], 0.0
            chances, own = met[r][start:end], moved[r][start:end]
            aim, now = targets[d][start:end], shares[d][start:end]
            for case in range(len(weight)):
                total += weight[case] * chances[case] * (aim[case] - now[case])
                kept = chances[case] * now[case] if now[case] > 1e-9 else 0.0
                own[case], other[case] = kept, weight[case] * kept
                same[case] = weight[case] * kept * (1 - now[case]) if now[case] < 1 - 1e-9 else 0.0
            pull[r - first] += total
            for s in range(r + 1):
                product, row = np.float32(0), np.uint64(s)
                if concluded[s] == d:
                    for case in range(len(weight)):
                        product += same[case] * met[row, np.uint64(start + case)]
                else:
                    for case in range(len(weight)):
                        product -= other[case] * moved[row, np.uint64(start + case)]
                curve[r - first, s] += product
