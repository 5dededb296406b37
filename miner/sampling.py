"""Seeded samples of a large table."""

import numpy as np
from numpy.typing import NDArray

_FEWEST = 20


def sample_of(
    total: int, size: int, seed: int = 0, labels: NDArray[np.int32] | None = None
) -> NDArray[np.intp]:
    """The rising positions of `size` of the `total` cases, or of all if there are no more.

    With `labels`, cases are added until each label has 20, or all of its own.
    """
    order = np.random.default_rng(seed).permutation(total)
    if labels is None:
        return np.sort(order[:size])
    shuffled = labels[order]
    rare = [order[shuffled == label][:_FEWEST] for label in np.unique(labels)]
    return np.unique(np.concatenate([order[:size], *rare]))
