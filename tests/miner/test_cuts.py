import math
from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_iris

from whydx.miner.discretize import mdl_cuts, quantile_cuts, rounded


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [(37.2, 38.9, 38), (38.4, 38.5, 38.4), (2, 3, 2), (0, 100, 50), (-3, 2, 0), (0.01234, 0.01391, 0.013)],
)
def test_thresholds_are_short(low, high, threshold):
    assert rounded(low, high) == threshold


def test_a_threshold_parts_its_neighbours_and_is_whole_between_whole_numbers():
    random = np.random.default_rng(0)
    for low in random.normal(size=300) * 10.0 ** random.integers(-300, 300, 300):
        for high in np.nextafter(low, np.inf), low + abs(low) * random.random(), 1.7e308:
            assert low <= rounded(low, high) < high
    for low, gap in random.integers(1, 60, (300, 2)):
        assert rounded(low, low + gap) in range(low, low + gap)


def test_iris_has_its_well_known_cuts():
    numbers, species = load_iris(return_X_y=True)
    cuts = [mdl_cuts(column, species) for column in numbers.T]
    assert cuts == [[5.5, 6.1], [2.9, 3.3], [2.4, 4.7], [0.8, 1.7]]


def entropy(cases):
    return -sum(n / len(cases) * math.log2(n / len(cases)) for n in Counter(d for _, d in cases).values())


def plain_mdl(cases):
    """The last value below each cut, straight from the paper's formulas."""
    n = len(cases)
    splits = [(cases[:at], cases[at:]) for at in range(1, n) if cases[at - 1][0] < cases[at][0]]
    if not splits:
        return []
    left, right = min(splits, key=lambda split: round(sum(len(s) * entropy(s) for s in split), 7))
    k, k1, k2 = (len({d for _, d in part}) for part in (cases, left, right))
    gain = entropy(cases) - (len(left) * entropy(left) + len(right) * entropy(right)) / n
    delta = math.log2(3**k - 2) - (k * entropy(cases) - k1 * entropy(left) - k2 * entropy(right))
    return [*plain_mdl(left), left[-1][0], *plain_mdl(right)] if gain > (math.log2(n - 1) + delta) / n else []


@pytest.mark.parametrize("seed", range(10))
def test_cuts_follow_the_formulas_and_skip_blanks(seed):
    random = np.random.default_rng(seed)
    labels = random.integers(4, size=150).astype(np.int32)
    column = (labels * seed / 3 + random.normal(size=150)).round(1)
    column[:10] = np.nan
    lows = [column[column <= cut].max() for cut in mdl_cuts(column, labels)]
    assert lows == plain_mdl(sorted(zip(column[10:], labels[10:], strict=True)))


def test_nothing_to_cut():
    labels = np.array([0, 1, 0, 1], np.int32)
    for column in np.full(4, np.nan), np.ones(4):
        assert mdl_cuts(column, labels) == quantile_cuts(column, 5) == []


def test_quantile_cuts():
    assert quantile_cuts(np.arange(100.0), 4) == [25, 50, 75]
    assert quantile_cuts(np.array([0, 1, 1, 2, np.nan]), 4) == [0, 1]
