"""What a person needs to understand groups: what sets each apart, and a flat map of the cases."""

import math
from typing import NamedTuple

import numpy as np
from sklearn.decomposition import PCA

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.miner.cluster.grouping import Groups
from whydx.miner.cluster.kprototypes import Points

_TRAITS, _LEAST_GAP = 4, 0.3
_MAPPED_VALUES = 30


class Trait(NamedTuple):
    finding: str
    value: str | None
    """None for a measurement."""
    inside: float
    outside: float
    """The mean, or the value's share of the known answers, in the group and in all the other groups."""


def traits(cases: Cases, groups: Groups) -> list[list[Trait]]:
    """Each group's largest gaps from the rest. A gap of half the cases counts as one standard deviation."""
    k, scaling = len(groups.sizes), groups.scaling
    spreads = {finding.name: spread for finding, spread in zip(scaling.numbers, scaling.spreads, strict=True)}
    found: list[list[tuple[float, Trait]]] = [[] for _ in range(k)]
    for name, finding in cases.findings.items():
        known = cases.known(name)
        column, labels = cases.columns[name][known], groups.labels[known]
        sizes, width = np.bincount(labels, minlength=k), len(finding.values)
        if finding.numeric:
            sums = np.bincount(labels, column, minlength=k)[:, None]
        else:
            sums = np.bincount(labels * width + column, minlength=k * width).reshape(k, width)
        for group in np.flatnonzero((sizes > 0) & (sizes < len(labels))):
            inside = sums[group] / sizes[group]
            outside = (sums.sum(axis=0) - sums[group]) / (len(labels) - sizes[group])
            at = int((inside - outside).argmax())
            trait = Trait(name, None if finding.numeric else finding.values[at], inside[at], outside[at])
            found[group].append((abs(trait.inside - trait.outside) / spreads.get(name, 0.5), trait))
    ranked = (sorted(gaps, key=lambda pair: -pair[0])[:_TRAITS] for gaps in found)
    return [[trait for gap, trait in gaps if gap >= _LEAST_GAP] for gaps in ranked]


def flat_map(points: Points) -> tuple[Floats, float]:
    """The first two principal components, and the share of the spread that they show.

    Each common value of a category is an axis, scaled so that unequal values lie gamma apart, squared.
    """
    parts = [points.numbers, np.zeros((len(points), 2))]
    for column in points.codes.T:
        common = np.argsort(-np.bincount(column[column >= 0]), kind="stable")[:_MAPPED_VALUES]
        marks = (column[:, None] == common) * math.sqrt(points.gamma / 2)
        parts.append(np.where(column[:, None] < 0, np.nan, marks))
    matrix = np.ma.masked_invalid(np.hstack(parts))
    pca = PCA(2, random_state=0)
    places = pca.fit_transform((matrix - matrix.mean(axis=0)).filled(0))
    return places, float(pca.explained_variance_ratio_.sum())
