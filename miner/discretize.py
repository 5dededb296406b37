"""Where to cut a measurement into intervals, and how to write the threshold."""

import math
from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from whydx.kb.text import series
from whydx.miner.jit import compiled


def rounded(low: float, high: float) -> float:
    """The threshold that a person would write between two neighbouring values: `low <= threshold < high`.

    It is the shortest number in the middle half of the gap, or `low` where the gap is one unit of the
    last digit. So whole numbers get a whole threshold.

    >>> rounded(37.2, 38.9), rounded(38.4, 38.5), rounded(2, 3), rounded(0, 100)
    (38.0, 38.4, 2.0, 50.0)
    """
    lower, upper = Decimal(repr(float(low))).normalize(), Decimal(repr(float(high))).normalize()
    last_digit = min(0, int(lower.as_tuple().exponent), int(upper.as_tuple().exponent))
    middle, gap = (lower + upper) / 2, upper - lower
    for digit in range(max(lower.adjusted(), upper.adjusted()) + 1, last_digit - 1, -1):
        threshold = middle.scaleb(-digit).to_integral_value().scaleb(digit)
        if abs(threshold - middle) <= gap / 4 and low <= float(threshold) < high:
            return float(threshold) + 0.0
    return float(low)


def quantile_cuts(column: NDArray[np.float64], parts: int) -> list[float]:
    """Rising thresholds that part a measurement's cases about equally, or all there are if they are few."""
    numbers = np.sort(column[~np.isnan(column)])
    steps = np.flatnonzero(numbers[1:] > numbers[:-1])
    if len(steps) > parts:
        wanted = np.arange(1, parts) * len(numbers) // parts
        steps = np.unique(steps[np.minimum(np.searchsorted(steps, wanted), len(steps) - 1)])
    return [rounded(numbers[step], numbers[step + 1]) for step in steps]


def mdl_cuts(column: NDArray[np.float64], labels: NDArray[np.int32]) -> list[float]:
    """The rising thresholds at which a measurement tells diagnoses apart; none if it does not.

    Fayyad and Irani (1993), "Multi-interval discretization of continuous-valued attributes for
    classification learning". Blanks are left out, and thresholds are `rounded` rather than midpoints.
    """
    order = np.argsort(column)[: np.count_nonzero(~np.isnan(column))]
    if len(order) < 2:
        return []
    values = column[order].astype(np.float64, copy=False)
    splits = _splits(values, labels[order].astype(np.int32, copy=False), int(labels.max()) + 1)
    return [rounded(values[at - 1], values[at]) for at in np.flatnonzero(splits)]


def uncut_notes(names: Sequence[str]) -> tuple[str, ...]:
    """What to tell the user of the measurements that have no MDL cut."""
    return (f"No threshold tells the diagnoses apart, so not used: {series(names, 8)}.",) if names else ()


@compiled()
def _splits(values: NDArray[np.float64], labels: NDArray[np.int32], diagnoses: int) -> NDArray[np.bool_]:
    """Marks each of the sorted values that starts a new interval."""
    total = len(values)
    xlogx = np.zeros(total + 1)
    for count in range(2, total + 1):
        xlogx[count] = count * math.log2(count)
    splits = np.zeros(total, np.bool_)
    below, above = np.zeros(diagnoses, np.int64), np.zeros(diagnoses, np.int64)
    start, end = 0, total
    while start < total:
        at = _accepted_split(values, labels, start, end, xlogx, below, above)
        if at:
            splits[at], end = True, at
        else:
            start, end = end, end + 1
            while end < total and not splits[end]:
                end += 1
    return splits


@compiled()
def _accepted_split(
    values: NDArray[np.float64],
    labels: NDArray[np.int32],
    start: int,
    end: int,
    xlogx: NDArray[np.float64],
    below: NDArray[np.int64],
    above: NDArray[np.int64],
) -> int:
    """The split of least entropy if it pays for its own description, or else 0."""
    below[:] = above[:] = 0
    for case in range(start, end):
        above[labels[case]] += 1
    classes, sum_above, sum_below = 0, 0.0, 0.0
    for count in above:
        classes += count > 0
        sum_above += xlogx[count]
    size = end - start
    whole = xlogx[size] - sum_above
    classes_below, classes_above = 0, classes
    best, least, parts = 0, whole, 0.0
    for at in range(start + 1, end):
        moved = labels[at - 1]
        sum_below += xlogx[below[moved] + 1] - xlogx[below[moved]]
        sum_above += xlogx[above[moved] - 1] - xlogx[above[moved]]
        below[moved] += 1
        above[moved] -= 1
        classes_below += below[moved] == 1
        classes_above -= above[moved] == 0
        left, right = xlogx[at - start] - sum_below, xlogx[end - at] - sum_above
        # The margin keeps rounding, which depends on the order of equal values, from breaking ties.
        if values[at] > values[at - 1] and left + right < least - 1e-9 * size:
            best, least = at, left + right
            parts = classes_below * left / (at - start) + classes_above * right / (end - at)
    if not best:
        return 0
    cost = math.log2(size - 1) + math.log2(3.0**classes - 2) - classes * whole / size + parts
    return best if whole - least > cost else 0
