"""How much an answer tells about the diagnosis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Positions


def information_gain(weights: NDArray[Any], likelihoods: NDArray[Any], starts: Positions) -> NDArray[Any]:
    """H(answer) − Σ P(d) H(answer | d), in nats, by case and finding.

    `weights` is P(d), by case and diagnosis. `likelihoods` is P(value | d), by diagnosis and value, and each
    finding's values begin at its place in `starts`.
    """
    given = np.add.reduceat(surprise(likelihoods), starts, axis=1)
    by_value = np.ascontiguousarray(surprise(likelihoods.T @ weights.T))
    return np.asarray(np.add.reduceat(by_value, starts, axis=0).T - weights @ given)


def surprise(probabilities: NDArray[Any]) -> NDArray[Any]:
    """−p log p, whose sum over a distribution is its entropy."""
    terms = np.asarray(probabilities + 1e-30)
    np.log(terms, out=terms)  # in place, which takes half the time on large arrays
    terms *= probabilities
    return np.asarray(np.negative(terms, out=terms))
