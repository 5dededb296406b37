"""Findings that give the diagnosis away, as a treatment recorded afterwards does."""

from typing import NamedTuple

import numpy as np

from whydx.kb.cases import Cases
from whydx.miner.discretize import mdl_cuts

_GIVEN_AWAY = 0.95
"""The share of the errors of guessing that one finding must remove."""
_FEWEST_ERRORS = 5


class Giveaway(NamedTuple):
    finding: str
    accuracy: float
    """Of naming the commonest diagnosis for each answer, and for a blank."""
    by_blanks: bool
    """Whether it is enough to know that the finding was recorded."""


def giveaways(cases: Cases) -> list[Giveaway]:
    return [found for name in cases.findings if (found := _giveaway(cases, name))]


def _giveaway(cases: Cases, name: str) -> Giveaway | None:
    """An answer that only one case gives counts as an error: it could not be learned from."""
    column, known = cases.columns[name], cases.known(name)
    if cases.findings[name].numeric:
        column = np.searchsorted(mdl_cuts(column, cases.labels), column)
    guessing, diagnoses = len(cases) - cases.sizes.max(), len(cases.diagnoses)
    for answers, by_blanks in (known.astype(np.intp), True), (np.where(known, column + 1, 0), False):
        counts = np.bincount(answers * diagnoses + cases.labels, minlength=(answers.max() + 1) * diagnoses)
        largest = counts.reshape(-1, diagnoses).max(axis=1)
        errors = len(cases) - largest[largest > 1].sum()
        if guessing >= _FEWEST_ERRORS and errors <= (1 - _GIVEN_AWAY) * guessing:
            return Giveaway(name, float(largest.sum() / len(cases)), by_blanks)
    return None
