"""Grouping cases that have no diagnosis yet, and choosing how many groups there are."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.kb import limits
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.miner.cluster.gower import gower, silhouette
from whydx.miner.cluster.kprototypes import Codes, Fit, Points, fit_prototypes
from whydx.miner.method import Progress, unwatched
from whydx.miner.repeats import patterns
from whydx.miner.sampling import sample_of

GAMMA, STARTS = 0.5, 10
SAMPLE = 2000
"""The most cases behind a silhouette, which compares every pair."""
MOST_TRIED = 10


@dataclass(frozen=True)
class GroupSettings:
    k: int | None = None
    gamma: float = GAMMA
    starts: int = STARTS
    multilevel: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        if self.k is not None and not (isinstance(self.k, Integral) and 1 <= self.k <= limits.DIAGNOSES):
            raise InputError(
                f"The number of groups is a whole number up to {limits.DIAGNOSES}, not {self.k}."
            )
        if not (isinstance(self.starts, Integral) and self.starts >= 1):
            raise InputError(f"The number of starts is a whole number of at least 1, not {self.starts}.")
        if not 0 < self.gamma <= 1e6:
            raise InputError(f"Gamma is above 0 and at most a million, such as {GAMMA}; not {self.gamma}.")

    def fit(self, points: Points, k: int, progress: Progress = unwatched) -> Fit:
        return fit_prototypes(points, k, self.starts, self.multilevel, self.seed, progress)


@dataclass(frozen=True, eq=False)
class Scaling:
    """Gives each measurement mean 0 and standard deviation 1."""

    numbers: tuple[Finding, ...]
    categories: tuple[Finding, ...]
    centres: Floats
    spreads: Floats
    gamma: float

    @classmethod
    def of(cls, cases: Cases, gamma: float = GAMMA) -> "Scaling":
        numbers = tuple(finding for finding in cases.findings.values() if finding.numeric)
        categories = tuple(finding for finding in cases.findings.values() if not finding.numeric)
        moments = np.array([_moments(cases.columns[f.name][cases.known(f.name)]) for f in numbers])
        centres, spreads = moments.reshape(-1, 2).T
        return cls(numbers, categories, centres, spreads, float(gamma))

    def points(self, cases: Cases) -> Points:
        numbers = np.full((len(cases), len(self.numbers)), np.nan)
        codes = np.full((len(cases), len(self.categories)), -1, np.int32)
        for matrix, findings in (numbers, self.numbers), (codes, self.categories):
            for place, finding in enumerate(findings):
                matrix[:, place] = cases.columns[finding.name]
        return Points((numbers - self.centres) / self.spreads, codes, np.ones(len(cases)), self.gamma)


def _moments(known: Floats) -> tuple[float, float]:
    if not len(known) or known.min() == known.max():
        return (float(known[0]) if len(known) else 0.0), 1.0
    unit = math.ldexp(1, math.frexp(np.abs(known).max())[1] - 1)  # so that no square overflows
    return float(np.mean(known / unit)) * unit, float(np.std(known / unit)) * unit


@dataclass(frozen=True, eq=False)
class Groups:
    scaling: Scaling
    fit: Fit
    numbering: Codes
    """Each prototype's group. The largest group is 0."""
    labels: Codes
    """Each case's group; -1 for a case without any answer."""
    silhouettes: dict[int, float] = field(default_factory=dict)
    """For each number of groups that was tried, if none was given."""

    @cached_property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.labels[self.labels >= 0])]

    def place(self, cases: Cases) -> Codes:
        """The group of each of some new cases."""
        points = self.scaling.points(cases)
        return np.where(points.answered, self.numbering[points.nearest(self.fit.prototypes)[0]], -1)

    def prototypes(self, cases: Cases) -> list[dict[str, float | str | None]]:
        """Each group's means and modes in the table's units; None where no case of it has an answer."""
        described = []
        for group, place in enumerate(np.argsort(self.numbering)):
            members = cases.take(self.labels == group)
            prototype: dict[str, float | str | None] = dict.fromkeys(cases.findings)
            for finding in self.scaling.numbers:
                if len(known := members.columns[finding.name][members.known(finding.name)]):
                    prototype[finding.name] = _moments(known)[0]
            for finding, code in zip(self.scaling.categories, self.fit.prototypes.modes[place], strict=True):
                if members.known(finding.name).any():
                    prototype[finding.name] = finding.values[code]
            described.append(prototype)
        return described

    def silhouette(self, cases: Cases) -> float:
        grouped = cases.take(self.labels >= 0)
        sample = sample_of(len(grouped), SAMPLE)
        matrix = gower(self.scaling.points(grouped.take(sample)), self.scaling.categories)
        return silhouette(matrix, self.labels[self.labels >= 0][sample])


def declarations(cases: Cases) -> KnowledgeBase:
    """What it takes to read other rows as these cases were read, for `Groups.place`."""
    return KnowledgeBase(cases.findings, {}, (), learned=cases.recorded)


def find_groups(
    cases: Cases, settings: GroupSettings | None = None, progress: Progress = unwatched
) -> Groups:
    """Without a `k`, it is the one from 2 to 10 with the best silhouette, on a sample of a large table."""
    settings = settings or GroupSettings()
    scaling = Scaling.of(cases, settings.gamma)
    everyone = scaling.points(cases)
    points = everyone.take(everyone.answered)
    distinct = len(np.bincount(patterns([*points.numbers.T, *points.codes.T], len(points))))
    if distinct < (settings.k or 2):
        raise _too_many(cases, distinct, "there are no more distinct cases than that")
    silhouettes = {} if settings.k else _silhouettes(points, scaling, settings, distinct, progress)
    k = settings.k or max(silhouettes, key=silhouettes.__getitem__, default=2)
    fit = settings.fit(points, k, progress)
    nearest = everyone.nearest(fit.prototypes)[0]
    sizes = np.bincount(nearest[everyone.answered], minlength=k)
    if not sizes.all():
        raise _too_many(
            cases, int(np.count_nonzero(sizes)), "the other cases differ from these only by blanks"
        )
    numbering = np.argsort(np.argsort(-sizes, kind="stable")).astype(np.int32)
    return Groups(scaling, fit, numbering, np.where(everyone.answered, numbering[nearest], -1), silhouettes)


def _too_many(cases: Cases, most: int, why: str) -> InputError:
    groups = "1 group" if most == 1 else f"{most} groups"
    return InputError(f"{cases.source}: at most {groups} can be made, because {why}.")


def _silhouettes(
    points: Points, scaling: Scaling, settings: GroupSettings, distinct: int, progress: Progress
) -> dict[int, float]:
    sample = points.take(sample_of(len(points), SAMPLE))
    matrix, found = gower(sample, scaling.categories), {}
    for k in range(2, min(MOST_TRIED, distinct) + 1):
        groups = sample.nearest(settings.fit(sample, k).prototypes)[0]
        if len(np.unique(groups)) == k:
            found[k] = silhouette(matrix, groups)
        progress(k / MOST_TRIED)
    return found
