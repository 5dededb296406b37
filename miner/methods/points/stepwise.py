"""Choosing one diagnosis's rules among its candidates, by stepwise logistic regression.

A rule is added or kept while the log loss that it saves is above its price. The saving is read off the
gradient g and the Hessian H: g²/2H for a new rule, given the others, and points²/2H⁻¹ for a chosen one.
"""

from dataclasses import replace

import numpy as np

from whydx.inference.rule_arrays import Floats, Mask
from whydx.kb.model import FEWEST_CASES
from whydx.kb.rarity import is_hallmark, is_rare
from whydx.miner.cars.kernel import Numbers
from whydx.miner.jit import compiled
from whydx.miner.methods.points.candidates import Candidates, Miner
from whydx.miner.methods.points.grid import COLUMN, Bins, Rules, fire
from whydx.miner.methods.points.logistic import Fit, Regression, Singles, Totals
from whydx.miner.methods.points.training import Training
from whydx.miner.methods.points.tuning import (
    FEW_CASES,
    HALLMARK,
    NEAR_COPY,
    PER_CONDITION,
    PER_FINDING,
    PRICE,
    REASONS,
    RIDGE,
)

SMALLEST, SMALLEST_REASON = 0.1, 0.3
"""The fewest points of any rule, and of one that is kept as a reason."""
LARGEST_HALLMARK = 12.0
"""Beyond this, no other answers could outweigh one that a few cases had."""
SHORTLIST = 200
"""The candidates that are judged in each turn given all the chosen rules; fewer with many diagnoses."""


class Score:
    """One diagnosis's base and chosen rules."""

    def __init__(self, miner: Miner, diagnosis: int, base: float, tests: Numbers) -> None:
        """All scores share `tests`: by diagnosis and finding, how many chosen rules test it."""
        self.miner, self.grid, self.diagnosis, self.tests = miner, miner.grid, diagnosis, tests
        self.pool = miner.mine(diagnosis)
        self.chosen = self.pool.take([])
        self.points = np.array([base])
        """The base, and then each rule's points without their sign."""
        self.worth = np.zeros(0)
        """Each rule's saving divided by its price."""
        self._size = int(miner.sizes[diagnosis])
        self._ease = min(self._size / FEW_CASES, 1.0)

    @property
    def signed(self) -> Floats:
        return np.asarray(self.points * np.append(1, self.chosen.signs))

    def put(self, totals: Totals) -> None:
        totals.put(self.diagnosis, self.grid.fired(self.chosen.rules, totals.training.bins), self.signed)

    def improve(self, totals: Totals, most: int, adding: int = 0) -> None:
        """Add up to `adding` rules, drop all but the `most` that are worth most, and fit the points."""
        regression = totals.regression(self.diagnosis)
        bins = totals.training.bins.take(regression.rows, axis=1)
        fit = self._fit(regression, bins)
        if adding:
            self._add(self._shortlist(fit, bins), fit, bins, adding)
            fit = self._fit(regression, bins)
        while self._prune(fit, most):
            fit = self._fit(regression, bins)
        self.put(totals)
        self.tests[self.diagnosis] = self._tested(self.chosen)

    def keep(self, kept: Mask) -> None:
        self.chosen, self.points = self.chosen.take(kept), self.points[np.append(True, kept)]

    def add_reasons(self, totals: Totals, real: Training) -> None:
        """Add convincing rules, by greedy set cover, for the real cases that would be named without one."""
        size = len(real.weights)
        probability = totals.odds[self.diagnosis, :size] / totals.sum[:size]
        for side in (1, -1) if self.miner.two else (1,):
            named = side * (probability - 0.5) > 0
            own = self.chosen.take(self.chosen.convincing & (self.chosen.signs == side))
            bins = real.bins.compress(named, axis=1)
            bins = bins.compress(~self.grid.fired(own.rules, bins).any(axis=0), axis=1)
            rules = self.pool.take(self.pool.convincing & (self.pool.signs == side))
            covers = self.grid.fired(rules.rules, bins)
            appeal = rules.correct / rules.matched / (1 + PER_CONDITION * self.miner.wordiness(rules))
            for _ in range(REASONS):
                if not covers.size:
                    break
                counts = covers.sum(axis=1)
                best = int((counts * appeal).argmax())
                if counts[best] < max(named.sum() / 100, 1):
                    break
                self.chosen += replace(rules.take([best]), needed=np.array([True]))
                self.points, covers = np.append(self.points, 0), covers[:, ~covers[best]]

    def strengthen_hallmarks(self, totals: Totals, real: Training) -> None:
        """Let one answer that marks a diagnosis of a few cases, and no other, put it first 99 times in 100.

        The few cases of such a diagnosis cannot show how it fares against all that speaks for the others.
        """
        rules, size = self.chosen, len(real.weights)
        if self._size < FEWEST_CASES and is_rare(self._size, int(self.miner.sizes.sum())):
            pure = (rules.signs > 0) & (rules.lengths == 1) & (rules.correct == rules.matched)
            behind = np.log(totals.sum[:size] / totals.odds[self.diagnosis, :size])
            enough = min(np.quantile(behind, 0.99) + 0.5, LARGEST_HALLMARK)
            marks = np.append(False, pure & is_hallmark(rules.correct, rules.matched, self._size))
            self.points[marks] = np.maximum(self.points[marks], enough)

    def _ridges(self, rules: Candidates) -> Floats:
        hallmark = (rules.signs > 0) & is_hallmark(rules.correct, rules.matched, self._size)
        needed = 2 + np.log(len(self.miner.diagnoses))
        return np.asarray(RIDGE * self._ease / np.maximum(needed, HALLMARK * hallmark) ** 2)

    def _tested(self, rules: Candidates) -> Numbers:
        """For each finding, how many of the rules test it."""
        columns = self.grid.items[rules.rules[rules.rules >= 0], COLUMN]
        return np.bincount(columns, minlength=len(self.grid.axes))

    def _prices(self, rules: Candidates, chosen: bool = False) -> Floats:
        """A rule that is needed as a reason costs next to nothing."""
        tests = self.tests.sum(axis=0) - self.tests[self.diagnosis] + self._tested(self.chosen)
        by_others = tests[self.grid.items[rules.rules, COLUMN]] - int(chosen)
        alone = ((by_others == 0) & (rules.rules >= 0)).sum(axis=1)
        prices = PRICE * self._ease * (1 + PER_CONDITION * self.miner.wordiness(rules) + PER_FINDING * alone)
        return np.asarray(np.where(rules.needed, prices / 1e4, prices))

    def _fit(self, regression: Regression, bins: Bins) -> Fit:
        fired = self.grid.fired(self.chosen.rules, bins)
        least = np.where(self.chosen.needed, SMALLEST_REASON, -np.inf)
        fit = regression.fit(fired, self.chosen.signs, self._ridges(self.chosen), least, self.points)
        self.points = fit.points
        return fit

    def _shortlist(self, fit: Fit, bins: Bins) -> Candidates:
        """The most promising candidates, each judged as if it were the only rule to change."""

        def promising(rules: Candidates, count: int) -> Candidates:
            gradients, hessians = np.empty((2, len(rules)))
            _sums(self.grid.items, rules.rules, bins, fit.residuals, fit.curvatures, gradients, hessians)
            centred = hessians * (1 - hessians / fit.hessian[0, 0]).clip(0) + self._ridges(rules)
            worth = np.maximum(gradients * rules.signs, 0) ** 2 / centred / self._prices(rules)
            return rules.take(np.argsort(-worth, kind="stable")[:count])

        count = SHORTLIST * 4 // min(max(len(self.miner.diagnoses), 4), 12)
        refined = self.miner.refinements(self.chosen, self.diagnosis)
        return promising(self.pool, count) + promising(refined, count // 2)

    def _add(self, rules: Candidates, fit: Fit, bins: Bins, count: int) -> None:
        """Forward steps on the quadratic approximation of the loss, by a growing Cholesky factor."""
        features = self.grid.fired(rules.rules, bins) * rules.signs[:, None].astype(np.float32)
        ridges, prices, added = self._ridges(rules), self._prices(rules), list[int]()
        factor = np.linalg.solve(
            np.linalg.cholesky(fit.hessian), (fit.features * fit.curvatures) @ features.T
        )
        gradients = (features @ fit.residuals).astype(np.float64)
        own = rules.signs * (features @ fit.curvatures)
        hessians = np.maximum(own - (factor**2).sum(axis=0), 0) + ridges
        # A chosen rule would gain by sharing its ridge with a copy of itself.
        gradients[
            (np.sort(rules.rules)[:, None] == np.sort(self.chosen.rules)).all(axis=2).any(axis=1)
        ] = -np.inf
        for _ in range(min(count, len(rules))):
            worth = np.maximum(gradients, 0) ** 2 / (2 * hessians * prices)
            best = int(worth.argmax())
            if worth[best] < 0.5:
                break
            added.append(best)
            row = (features @ (features[best] * fit.curvatures) - factor[:, best] @ factor) / np.sqrt(
                hessians[best]
            )
            gradients -= row * gradients[best] / np.sqrt(hessians[best])
            gradients[best] = -np.inf
            hessians, factor = np.maximum(hessians - row**2, ridges), np.vstack([factor, row])
        self.chosen += rules.take(added)
        self.points = np.append(self.points, np.zeros(len(added)))

    def _prune(self, fit: Fit, most: int) -> bool:
        """Backward steps (Hassibi and Stork's optimal brain surgeon). Whether any rule was dropped."""
        inverse, points = np.linalg.inv(fit.hessian), fit.points.copy()
        kept, prices, copies = (
            np.ones(len(self.chosen), dtype=np.bool_),
            self._prices(self.chosen, chosen=True),
            self._copies(),
        )
        while kept.any():
            saving = points[1:] * np.abs(points[1:]) / (2 * np.maximum(inverse.diagonal()[1:], 1e-12))
            self.worth = np.where(points[1:] < SMALLEST, np.minimum(saving, 0), saving / prices)
            for side in (1, -1) if self.miner.two else (1,):  # a diagnosis keeps its last rule
                last = kept & (self.chosen.signs == side) & (self.worth > 0)
                if last.sum() == 1:
                    self.worth[last] += 1e9
            doomed = kept & ((self.worth < 1) | copies[kept].any(axis=0) | (kept.sum() > most))
            if not doomed.any():
                break
            worst = int(np.where(doomed, self.worth, np.inf).argmin())
            kept[worst], column = False, inverse[worst + 1] / inverse[worst + 1, worst + 1]
            points, inverse = (
                points - column * points[worst + 1],
                inverse - np.outer(column, inverse[worst + 1]),
            )
        self.points, self.worth = points, self.worth[kept] if len(kept) else np.zeros(0)
        self.keep(kept)
        return not kept.all()

    def _copies(self) -> Mask:
        """Which pairs of chosen rules are near copies of each other."""
        rules, grid = self.chosen.rules, self.grid
        met = np.bitwise_and.reduce(
            np.where(rules[:, :, None] >= 0, grid.bits[rules], grid.layout.everyone), axis=1
        )
        both = np.bitwise_count(met[:, None] & met).sum(axis=2, dtype=np.int64)
        alike = both >= NEAR_COPY * (both.diagonal()[:, None] + both.diagonal() - both)
        columns = np.append(grid.items[:, COLUMN], -1)[rules]
        within = ((columns[:, None, :, None] == columns[:, None]).any(axis=3) | (columns[:, None] < 0)).all(
            axis=2
        )
        return np.asarray(alike & (within | within.T) & ~np.eye(len(rules), dtype=np.bool_))


@compiled(fastmath=True)
def _sums(
    items: Rules,
    rules: Rules,
    bins: Bins,
    residuals: Singles,
    curvatures: Singles,
    gradients: Floats,
    hessians: Floats,
) -> None:
    """Each rule's sums of the residuals and of the curvatures, over the rows in which it fires."""
    fired = np.empty(bins.shape[1], np.bool_)
    for r in range(len(rules)):
        fire(items, rules[r], bins, fired)
        gradient = hessian = np.float32(0)
        for row in range(len(fired)):
            gradient += np.float32(fired[row]) * residuals[row]
            hessian += np.float32(fired[row]) * curvatures[row]
        gradients[r], hessians[r] = gradient, hessian
