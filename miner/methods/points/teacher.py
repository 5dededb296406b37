"""The model that labels made-up cases: extremely randomized trees, corrected by a linear model.

The trees (Geurts, Ernst and Wehenkel 2006) see interactions, and the linear model sees many weak findings
that point the same way. Both are written out here because importing scikit-learn takes longer than
learning from a small table does.
"""

# mypy: allow-untyped-decorators

import numpy as np
from numba import njit

from whydx.inference.rule_arrays import Floats, Mask
from whydx.inference.verdict.votes import softmax
from whydx.miner.methods.points.grid import Bins, Grid
from whydx.miner.methods.points.kernels import Integers

TREES = 100
LINEAR_SAY = 0.4
"""The power to which the linear model's likelihoods are raised before they multiply the trees' votes."""
LINEAR_PENALTY = 3.0

_DOUBT = 0.01
_VALUES = 16
_HELD_OUT = 5
"""Each tree does without one real case in this many."""


def taught(grid: Grid, bins: Bins, targets: Floats) -> tuple[Floats, float]:
    """Each diagnosis's probability in the cases of `bins` that follow the real ones.

    Also the share of the real cases that the trees get right when they have not seen them.
    """
    real, prior = targets.shape[1], targets.mean(axis=1, keepdims=True)
    votes = np.zeros((bins.shape[1], len(targets)))
    trees = int(np.clip(TREES * 1000 // real, TREES // 3, TREES))
    _grow_forest(bins, targets.argmax(axis=0), grid.ordered, round(len(bins) ** 0.5), trees, votes)
    linear = _linear(coordinates(grid, bins), targets)
    doubt = _DOUBT * len(prior) * prior
    shares = (votes[real:].T / trees + doubt) * ((linear + doubt) / (prior + 1e-9)) ** LINEAR_SAY
    right = targets[votes[:real].argmax(axis=1), np.arange(real)].sum()
    return shares / shares.sum(axis=0), float(right + 0.5) / (real + 1)


def coordinates(grid: Grid, bins: Bins) -> Floats:
    """Cases as points, by dimension and case: a number's standardized rank, and a dimension for each value.

    A blank lies at the mean. Of a finding with many values, only the commonest get a dimension.
    """
    rows = []
    for column, shares, size, ordered in zip(bins, grid.shares, grid.sizes, grid.ordered, strict=True):
        if size == 2:
            table = np.array([[0, -shares[2], shares[1]]]) * 1.4
        elif ordered:
            ranks = np.cumsum(shares) - shares / 2 - 0.5
            table = ranks[None] / np.sqrt(shares @ ranks**2)
        else:
            values = np.argsort(-shares, kind="stable")[: min(size, _VALUES), None]
            table = (values == np.arange(size + 1)) - shares[values]
        table[:, 0] = 0
        rows.append(table.take(column, axis=1))
    return np.concatenate(rows)


def _linear(places: Floats, targets: Floats) -> Floats:
    """Ridge softmax regression on the real cases, by Nesterov's method; its shares for the others."""
    real = targets.shape[1]
    known, base = places[:, :real], np.log(targets.mean(axis=1, keepdims=True) + 1e-9)
    direction = np.cos(np.arange(len(known)))
    for _ in range(10):
        direction = known @ (direction @ known) / (np.linalg.norm(direction) + 1e-300)
    steepest = 0.6 * np.linalg.norm(direction) + LINEAR_PENALTY
    momentum = 2 / (1 + np.sqrt(LINEAR_PENALTY / steepest)) - 1
    slopes = ahead = np.zeros((len(targets), len(known)))
    for _ in range(60):
        errors = targets - softmax(base + ahead @ known)
        base += 2 * errors.mean(axis=1, keepdims=True)
        stepped = ahead + (errors @ known.T - LINEAR_PENALTY * ahead) / steepest
        slopes, ahead = stepped, stepped + momentum * (stepped - slopes)
    return softmax(base + slopes @ places[:, real:])


@njit(cache=True, nogil=True, error_model="numpy")
def _grow_forest(bins: Bins, labels: Integers, ordered: Mask, tries: int, trees: int, votes: Floats) -> None:
    """Grow each tree on most real cases and pass the others down it as it grows, so that none is stored."""
    diagnoses = votes.shape[1]
    cases, columns = np.empty(len(votes), np.int64), np.empty(len(bins), np.int64)
    nodes, counts = np.empty((len(labels) + 1, 4), np.int64), np.empty((2, diagnoses), np.float64)
    left, chosen, state = np.empty(256, np.bool_), np.empty(256, np.bool_), np.empty(1, np.int64)
    state[0] = 1
    for column in range(len(columns)):
        columns[column] = column
    for _ in range(trees):
        real = 0
        for case in range(len(cases)):
            cases[case] = case
            if case < len(labels) and (_random(state, _HELD_OUT) or (not real and case == len(labels) - 1)):
                cases[case], cases[real] = cases[real], case
                real += 1
        nodes[0, 0], nodes[0, 1], nodes[0, 2], nodes[0, 3], waiting = 0, real, real, len(cases), 1
        while waiting:
            waiting -= 1
            start, end, first, last = (
                nodes[waiting, 0],
                nodes[waiting, 1],
                nodes[waiting, 2],
                nodes[waiting, 3],
            )
            own, others = cases[start:end], cases[first:last]
            for d in range(diagnoses):
                counts[0, d] = 0
            for case in own:
                counts[0, labels[case]] += 1
            best, split, tried = 0.0, -1, 0
            for at in range(len(columns) if len(others) and counts[0, labels[own[0]]] < len(own) else 0):
                other = at + _random(state, len(columns) - at)
                columns[at], columns[other] = columns[other], columns[at]
                purity = _try_split(bins[columns[at]], ordered[columns[at]], own, labels, counts, left, state)
                if purity > best:
                    best, split, left, chosen = purity, columns[at], chosen, left
                tried += purity > 0
                if tried == tries:
                    break
            if split < 0:
                for d in range(diagnoses):
                    for case in others[: len(others) if counts[0, d] else 0]:
                        votes[case, d] += counts[0, d] / len(own)
                continue
            middle, between = (
                start + _part(own, bins[split], chosen),
                first + _part(others, bins[split], chosen),
            )
            nodes[waiting, 1], nodes[waiting, 3] = middle, between
            nodes[waiting + 1, 0], nodes[waiting + 1, 1] = middle, end
            nodes[waiting + 1, 2], nodes[waiting + 1, 3] = between, last
            waiting += 2


@njit(cache=True, nogil=True, error_model="numpy")
def _try_split(
    bins: Bins, ordered: bool, cases: Integers, labels: Integers, counts: Floats, left: Mask, state: Integers
) -> float:
    """Mark a random split's bins in `left`, and return its Gini purity; 0 if the answers are all alike."""
    low, high = 255, 0
    for case in cases:
        b = int(bins[case])
        low, high = b if 0 < b < low else low, b if b > high else high
    if high <= low:
        return 0.0
    cut = low + _random(state, high - low) if ordered else 0
    while not cut:
        cut = bins[cases[_random(state, len(cases))]]
    for b in range(256):
        left[b] = b <= cut if ordered else b == cut
    # The blanks go the way of a random answer, and so to each side as often as the answers do.
    follow = 0
    while not follow:
        follow = bins[cases[_random(state, len(cases))]]
    left[0], size, purity = left[follow], 0, 0.0
    for d in range(counts.shape[1]):
        counts[1, d] = 0
    for case in cases:
        counts[1, labels[case]] += left[bins[case]]
        size += left[bins[case]]
    for d in range(counts.shape[1]):
        rest = counts[0, d] - counts[1, d]
        purity += counts[1, d] * counts[1, d] / size + rest * rest / (len(cases) - size)
    return purity


@njit(cache=True, nogil=True)
def _part(cases: Integers, bins: Bins, left: Mask) -> int:
    """Move the cases that go left to the front, and count them."""
    count = 0
    for at in range(len(cases)):
        case = cases[at]
        cases[at], cases[count] = cases[count], case
        count += left[bins[case]]
    return count


@njit(cache=True, nogil=True, error_model="numpy")
def _random(state: Integers, below: int) -> int:
    """Park and Miller's generator, which is the same on every machine and shares no state."""
    state[0] = state[0] * 48271 % 2147483647
    return int(state[0] * below >> 31)
