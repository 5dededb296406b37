"""A rule file's evidence: triangles that give no patient away, and the threshold of strangeness."""

import math
from dataclasses import replace
from itertools import compress

import numpy as np

from whydx.inference.rule_arrays import Floats, Positions
from whydx.inference.unfamiliar.deng import triangle_from
from whydx.inference.unfamiliar.strangeness import TRIANGLE_CASES, Familiarity, Figures
from whydx.kb.cases import Cases
from whydx.kb.model import FEWEST_CASES, Evidence, KnowledgeBase, Triangle
from whydx.miner.jobs import on_all_cores

FALSE_ALARMS = 0.02
"""The share of new cases of known diagnoses that the threshold is set to mark."""
FEWEST_TRIED = 40
"""With fewer cases no threshold can promise few false alarms, and the file gets no evidence."""
MOST_TRIED = 5000
LOWEST_THRESHOLD = 2.0
"""Where all cases are much alike, the least typical of them are still not strange."""
FOLDS = 5

_NARROWEST = 0.3
"""From peak to foot, in standard deviations of all cases: five equal values do not prove a constant."""


def with_evidence(kb: KnowledgeBase, cases: Cases) -> KnowledgeBase:
    """For a knowledge base whose frequencies were just counted on these cases."""
    size = len(kb.diagnoses)
    common = (cases.sizes >= FEWEST_CASES) & (np.arange(len(cases.diagnoses)) < size)
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(common[cases.labels]))
    if len(shuffled) < FEWEST_TRIED:
        return replace(kb, evidence=None)
    places = _places_in_diagnosis(cases.labels[shuffled])
    groups = places % FOLDS * size + cases.labels[shuffled]
    drawn = places < TRIANGLE_CASES
    names, corners = _triangles(cases, shuffled[drawn], groups[drawn], size)
    triangles = {
        name: {d: Triangle(*row) for d, row in zip(kb.diagnoses, rows, strict=True) if not math.isnan(row[0])}
        for name, rows in zip(names, corners[:, :, -1].transpose(1, 2, 0).tolist(), strict=True)
    }
    figures = Figures.of(kb, Evidence(math.inf, triangles))

    # Each fold's view of each diagnosis, without that fold's cases, is tried as a diagnosis of its own.
    tried, groups = shuffled[:MOST_TRIED], groups[:MOST_TRIED]
    in_folds = replace(
        figures,
        counts=np.maximum(np.tile(figures.counts, FOLDS) - _counts(figures, cases, tried, groups, size), 0),
        measurements=names,
        triangles=corners[:, :, :-1].reshape(3, len(names), FOLDS * size),
        sizes=np.tile(figures.sizes, FOLDS),
    )
    familiarity = Familiarity(in_folds, math.inf)
    if not familiarity.described.any():
        return replace(kb, evidence=None)
    among = groups - groups % size + np.arange(size)[:, None]
    parts = np.array_split(np.arange(len(tried)), 1 + len(tried) // 1000)
    scores = np.concatenate(
        on_all_cores(lambda p: familiarity.strangeness(cases.columns, tried[p], among[:, p]), parts)
    )
    return replace(kb, evidence=Evidence(_threshold(scores), triangles))


def _places_in_diagnosis(labels: Positions) -> Positions:
    """For each case, how many earlier ones have its diagnosis."""
    order, sizes = np.argsort(labels.astype(np.int16), kind="stable"), np.bincount(labels)
    places = np.empty(len(labels), dtype=np.intp)
    places[order] = np.arange(len(labels)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return places


def _counts(figures: Figures, cases: Cases, chosen: Positions, groups: Positions, size: int) -> Positions:
    """How often each value of each category occurs in each group of the chosen cases."""
    answers = np.array([cases.columns[name][chosen] for name in figures.categories], dtype=np.intp)
    starts, width = np.cumsum([0, *figures.categories.values()])[:, None], FOLDS * size
    answers = answers.reshape(-1, len(chosen))
    cells = ((answers + starts[:-1]) * width + groups)[answers >= 0]
    return np.bincount(cells, minlength=starts[-1, 0] * width).reshape(-1, width)


def _threshold(scores: Floats) -> float:
    """A new case like these exceeds the k-th highest of n scores with a chance of at most k/(n + 1)."""
    exceeded = np.sort(scores)[-math.ceil(FALSE_ALARMS * (len(scores) + 1))]
    return max(math.ceil(min(exceeded, 1e6) * 100) / 100, LOWEST_THRESHOLD)


def _triangles(cases: Cases, chosen: Positions, groups: Positions, size: int) -> tuple[list[str], Floats]:
    """The measurements that have triangles, and those by corner, measurement, fold and diagnosis.

    A fold's are drawn from the other folds' cases, and one more at the end from all. NaN where there is none.
    """
    names = [name for name, finding in cases.findings.items() if finding.numeric]
    if not names:
        return [], np.zeros((3, 0, FOLDS + 1, size))
    order = np.argsort(groups, kind="stable")
    present, starts = np.unique(groups[order], return_index=True)
    numbers = np.array([cases.columns[name][chosen[order]] for name in names])
    others = ~np.eye(FOLDS + 1, FOLDS, dtype=np.bool_)[:, :, None]

    def over(how: np.ufunc, values: Floats, nothing: float) -> Floats:
        table = np.full((len(names), FOLDS * size), nothing)
        table[:, present] = how.reduceat(values, starts, axis=1)
        return np.asarray(how.reduce(np.where(others, table.reshape(-1, 1, FOLDS, size), nothing), axis=2))

    with np.errstate(all="ignore"):
        known = ~np.isnan(numbers)
        centre = np.where(known, numbers, 0).sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)
        gaps = np.where(known, numbers - centre, 0)
        count, total, squares = (over(np.add, values, 0.0) for values in (known * 1.0, gaps, gaps**2))
        spread = np.sqrt(squares[:, -1:].sum(axis=2, keepdims=True) / known.sum(axis=1)[:, None, None])
        deviation = np.sqrt(np.maximum(squares - total**2 / count, 0) / (count - 1))
        least, most = over(np.fmin, numbers, np.nan), over(np.fmax, numbers, np.nan)
        triangles = triangle_from(least, centre[:, :, None] + total / count, most, deviation)
        corners = _blurred(*triangles, deviation, _NARROWEST * spread)
    own = (
        (count[:, -1:] >= FEWEST_CASES)
        & (count >= 2)
        & (spread > 1e-12 * (abs(centre[:, :, None]) + 1e-6))
        & (spread < 1e18)
    )
    kept = own[:, -1].any(axis=1)
    return list(compress(names, kept)), np.where(own, corners, np.nan)[:, kept]


def _blurred(low: Floats, peak: Floats, high: Floats, deviation: Floats, narrowest: Floats) -> Floats:
    """Triangles on steps of at least a quarter of a standard deviation, their feet rounded outward."""
    least = np.maximum(deviation / 4, narrowest / 5)
    power = np.floor(np.log10(least))
    factor = np.array([1, 2, 5, 10, 10])[np.searchsorted([1, 2, 5, 10], least / 10**power)]
    step = factor * 10**power
    middle = np.round(peak / step)
    first = np.minimum(np.floor(np.minimum(low, peak - narrowest) / step), middle - 1)
    last = np.maximum(np.ceil(np.maximum(high, peak + narrowest) / step), middle + 1)
    # Dividing by 10, unlike multiplying by 0.1, gives the number that a person would write.
    return np.asarray(
        np.array([first, middle, last]) * factor * 10 ** np.maximum(power, 0) / 10 ** np.maximum(-power, 0)
        + 0.0
    )
