"""How unlike every known diagnosis a case is.

Under each diagnosis an answer has a surprise: for a category, minus the log of its frequency; for a number,
what its distance from the triangle's peak implies. A case's *strangeness* is its total surprise less the
diagnosis's usual total for the same findings, in standard deviations, under the diagnosis that fits best.
So a case with three answers and one with thirty meet the same threshold.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.inference.unfamiliar.deng import MARGIN
from whydx.kb.cases import Column
from whydx.kb.model import Evidence, Frequencies, KnowledgeBase

TRIANGLE_CASES = 1000
"""A triangle is drawn from at most this many cases."""
MOST_UNUSUAL = 6

_SMOOTHING = 0.5
"""Cases, spread as in the whole table, that are added to each diagnosis."""
_CAUTION = 2.0
"""Added to the variance, so that it takes more than a slightly odd answer or two."""
_FREEDOM = 6
"""Of Student's t: with its long tails, one wild number among many does not decide alone."""
_FARTHEST = 1e6
_WORKING_SIZE = 1 << 15


def _surprise(deviations: Floats) -> Floats:
    return np.asarray((_FREEDOM + 1) / 2 * np.log(1 + deviations * deviations / _FREEDOM))


_USUAL = _surprise(np.array([NormalDist().inv_cdf((step + 0.5) / 200) for step in range(200)]))
_USUAL_MEAN, _USUAL_VARIANCE = float(_USUAL.mean()), float(_USUAL.var())


@cache
def _reach(cases: int) -> float:
    """The standard deviations from a triangle's peak to its foot, by Blom's estimate of the extreme case.

    It is cut down for few cases, which give away little of their spread.
    """
    return (NormalDist().inv_cdf((cases - 0.375) / (cases + 0.25)) + MARGIN) / (1 + 2 / cases)


@dataclass(frozen=True)
class Figures:
    """What familiarity rests on, as arrays whose last axis is the diagnosis."""

    categories: Mapping[str, int]
    """Each category's number of values."""
    counts: Floats
    """A row for each value of each category. NaN where a diagnosis has no counts of its own."""
    everyone: Floats
    """The same rows, for all diagnoses together. NaN for a value that was added since the counting."""
    measurements: Sequence[str]
    triangles: Floats
    """By corner and measurement. NaN where a diagnosis has no triangle."""
    sizes: Positions
    """The cases behind each triangle."""

    @classmethod
    def of(cls, kb: KnowledgeBase, evidence: Evidence) -> "Figures":
        categories, rows, everyone, size = {}, [], [], len(kb.diagnoses)
        for name, finding in kb.findings.items():
            if not finding.numeric and (table := kb.frequencies.get(name)) and table.values:
                categories[name], blank = len(finding.values), (math.nan,) * len(table.values)
                own = zip(*(table.counts.get(diagnosis, blank) for diagnosis in kb.diagnoses), strict=True)
                counted = dict(zip(table.values, zip(own, table.totals, strict=False), strict=False))
                for row, total in (counted.get(value, ((0,) * size, math.nan)) for value in finding.values):
                    rows.append(row)
                    everyone.append(total)
        measured = [name for name in kb.findings if evidence.triangles.get(name)]
        corners = [
            evidence.triangles[name].get(d, (math.nan,) * 3) for name in measured for d in kb.diagnoses
        ]
        sizes = [
            sum(kb.frequencies.get(name, Frequencies()).counts.get(d.name, ())) or d.cases or 0
            for name in measured
            for d in kb.diagnoses.values()
        ]
        return cls(
            categories,
            np.array(rows, dtype=np.float64).reshape(-1, size),
            np.array(everyone, dtype=np.float64)[:, None],
            measured,
            np.array(corners, dtype=np.float64).T.reshape(3, -1, size),
            np.array(sizes, dtype=np.intp).reshape(-1, size),
        )


class _Categories:
    def __init__(self, figures: Figures) -> None:
        self.names, widths = list(figures.categories), list(figures.categories.values())
        starts, uncounted = np.cumsum([0, *widths])[:-1], np.isnan(figures.everyone)

        def totals(rows: Floats) -> Floats:
            return np.repeat(np.add.reduceat(rows, starts), widths, axis=0)

        everyone = np.where(uncounted, 0, figures.everyone + 0.5)
        shares = np.where(np.isnan(figures.counts), everyone, figures.counts)
        shares += _SMOOTHING * everyone / np.maximum(totals(everyone), 1e-300)
        shares /= np.maximum(totals(shares), 1e-300)
        logs = np.log(np.where(uncounted, 1, shares))
        excess = totals(shares * logs) - logs
        # A blank says nothing, nor does a value that was not counted. A finding's first row is for blanks.
        self.excess, self.variance = (
            np.insert(table * ~uncounted, starts, 0, axis=0) for table in (excess, totals(shares * excess**2))
        )
        self.first = starts + np.arange(1, len(starts) + 1)

    def weigh(self, findings: list[int], answers: Column, under: Positions) -> tuple[Floats, Floats]:
        cells = (answers + self.first[findings, None, None]) * self.excess.shape[1] + under
        return self.excess.take(cells), self.variance.take(cells)


class _Measurements:
    def __init__(self, figures: Figures) -> None:
        self.names, (lows, peaks, highs) = list(figures.measurements), figures.triangles
        missing = np.isnan(peaks)
        anyone = [
            np.fmin.reduce(lows, axis=1),
            np.where(missing, 0, peaks).sum(axis=1) / (~missing).sum(axis=1),
            np.fmax.reduce(highs, axis=1),
        ]
        low, self.peak, high = np.where(missing, np.array(anyone)[:, :, None], figures.triangles)
        sizes = np.clip(figures.sizes, 2, TRIANGLE_CASES)
        reach = np.reshape([_reach(size) for size in sizes.ravel().tolist()], sizes.shape)
        # Each foot rests on one case, so each side takes a quarter of its width from the other.
        sides = np.array([self.peak - low, high - self.peak])
        below, self.above = reach / np.maximum(0.75 * sides + 0.25 * sides[::-1], 1e-300)
        self.below = -below

    def weigh(self, findings: list[int], answers: Column, under: Positions) -> tuple[Floats, Floats]:
        cells = np.array(findings)[:, None, None] * self.peak.shape[1] + under
        with np.errstate(over="ignore"):
            gap = answers - self.peak.take(cells)
            deviations = np.maximum(gap * self.below.take(cells), gap * self.above.take(cells))
        excess, blank = _surprise(np.minimum(deviations, _FARTHEST)) - _USUAL_MEAN, np.isnan(answers)
        return np.where(blank, 0, excess) if blank.any() else excess, ~blank * _USUAL_VARIANCE


class Familiarity:
    def __init__(self, figures: Figures, threshold: float) -> None:
        self.threshold = max(threshold, 0)
        own = np.concatenate([(figures.counts + figures.everyone), figures.triangles[1]])
        self.described: Mask = ~np.isnan(own).all(axis=0)
        """The diagnoses that have figures of their own. Nothing can be called unlike the others."""
        self._kinds: list[_Categories | _Measurements] = []
        if figures.categories:
            self._kinds.append(_Categories(figures))
        if figures.measurements:
            self._kinds.append(_Measurements(figures))

    def _weighed(
        self, columns: Mapping[str, Column], under: Positions
    ) -> Iterator[tuple[list[str], Floats, Floats]]:
        """Each answer's surprise beyond the usual, and its variance, by finding, diagnosis and case."""
        for kind in self._kinds:
            if findings := [f for f, name in enumerate(kind.names) if name in columns]:
                names = [kind.names[f] for f in findings]
                yield (
                    names,
                    *kind.weigh(findings, np.array([columns[name] for name in names])[:, None], under),
                )

    def _under(self, columns: Mapping[str, Column], under: Positions) -> Floats:
        """The strangeness of each case under each diagnosis in its column of `under`."""
        excess, variance = np.zeros((2, *under.shape))
        step = max(_WORKING_SIZE // (len(under) * len(columns) + 1), 16)
        for part in (slice(start, start + step) for start in range(0, under.shape[1], step)):
            for _, more, spread in self._weighed(
                {n: column[part] for n, column in columns.items()}, under[:, part]
            ):
                excess[:, part] += more.sum(axis=0)
                variance[:, part] += spread.sum(axis=0)
        return np.where(self.described[under], excess / np.sqrt(variance + _CAUTION), np.inf)

    def strangeness(
        self, columns: Mapping[str, Column], cases: Positions, among: Positions | None = None
    ) -> Floats:
        """Of the cases at some positions in a table: among all diagnoses, or those in each case's column."""
        if among is None:
            among = np.broadcast_to(
                np.arange(len(self.described))[:, None], (len(self.described), len(cases))
            )
        return np.asarray(
            self._under({name: column[cases] for name, column in columns.items()}, among).min(axis=0)
        )

    def unfamiliar(self, columns: Mapping[str, Column], likely: Positions) -> Mask:
        """Most cases are cleared by their `likely` diagnosis, which only saves trying the others."""
        if not self.described.any():
            return np.zeros(len(likely), dtype=np.bool_)
        strange: Mask = self._under(columns, likely[None])[0] > self.threshold
        if strange.any():
            strange[strange] = self.strangeness(columns, np.flatnonzero(strange)) > self.threshold
        return strange

    def unusual(self, columns: Mapping[str, Column]) -> list[str]:
        """The findings whose answers set one case apart from the diagnosis that fits best, the oddest first.

        They are enough to account for its being unfamiliar, and any others that are nearly as odd.
        """
        nearest = self._under(columns, np.arange(len(self.described))[:, None]).argmin(axis=0, keepdims=True)
        terms = [
            term
            for names, excess, variance in self._weighed(columns, nearest)
            for term in zip(names, excess.ravel().tolist(), variance.ravel().tolist(), strict=True)
        ]
        terms.sort(key=lambda term: -term[1])
        unusual = []
        for place, (name, oddness, _) in enumerate(terms[:MOST_UNUSUAL]):
            _, excesses, variances = zip(*terms[place:], strict=True)
            still_strange = sum(excesses) > self.threshold * (sum(variances) + _CAUTION) ** 0.5
            if oddness > 0 and (still_strange or oddness > terms[0][1] / 2):
                unusual.append(name)
        return unusual
