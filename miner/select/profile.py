"""Whether a table can support a diagnosis at all."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.tables import contradictions
from whydx.miner.method import Progress, unwatched
from whydx.miner.repeats import patterns
from whydx.miner.select.giveaways import Giveaway, giveaways
from whydx.miner.select.reducts import find_core
from whydx.miner.select.rough_sets import Measures, Tolerance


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
        giveaways=giveaways(cases),
        measures=tolerance.measures(),
        core=find_core(tolerance, progress),
        uncut=tolerance.uncut,
    )


def _duplicates(cases: Cases) -> list[NDArray[np.intp]]:
    pattern = patterns([cases.labels, *cases.columns.values()], len(cases))
    repeated = np.flatnonzero(np.bincount(pattern)[pattern] > 1)
    return [repeated[places] for places in pd.Series(repeated).groupby(pattern[repeated]).indices.values()]
