"""Whether a table can support a diagnosis at all."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.tables import contradictions
from whydx.miner.discretize import mdl_cuts
from whydx.miner.method import Progress, unwatched
from whydx.miner.select.reducts import find_core
from whydx.miner.select.rough_sets import Measures, Tolerance

_GIVEN_AWAY = 0.95
"""The share of the errors of guessing that one finding must remove."""
_FEWEST_ERRORS = 5


class Giveaway(NamedTuple):
    finding: str
    accuracy: float
    """Of naming the commonest diagnosis for each answer, and for a blank."""
    by_blanks: bool
    """Whether it is enough to know that the finding was recorded."""


@dataclass(frozen=True, eq=False)
class Profile:
    blanks: dict[str, int]
    incomplete: int
    """Cases with a blank."""
    duplicates: list[NDArray[np.intp]]
    """Groups of cases, by position, with the same answers and diagnosis."""
    contradictions: list[NDArray[np.intp]]
    giveaways: list[Giveaway]
    measures: Measures
    core: tuple[str, ...]
    uncut: tuple[str, ...]


def profile_of(cases: Cases, progress: Progress = unwatched) -> Profile:
    blanks, complete = {}, np.ones(len(cases), np.bool_)
    for name in cases.findings:
        known = cases.known(name)
        blanks[name] = int((~known).sum())
        complete &= known
    tolerance = Tolerance(cases)
    return Profile(
        blanks=blanks,
        incomplete=int((~complete).sum()),
        duplicates=_duplicates(cases),
        contradictions=sorted(contradictions(cases), key=min),
        giveaways=[found for name in cases.findings if (found := _giveaway(cases, name))],
        measures=tolerance.measures(),
        core=find_core(tolerance, progress),
        uncut=tolerance.uncut,
    )


def _duplicates(cases: Cases) -> list[NDArray[np.intp]]:
    frame = pd.DataFrame(dict(enumerate([cases.labels, *cases.columns.values()])))
    repeated = frame[frame.duplicated(keep=False)]
    groups = repeated.groupby(list(frame.columns), dropna=False, sort=False).ngroup().to_numpy()
    positions = repeated.index.to_numpy()[np.argsort(groups, kind="stable")]
    return np.split(positions, np.cumsum(np.bincount(groups))[:-1]) if len(groups) else []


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
