"""The beam search for the rules that would most improve a score."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from whydx.inference.rule_arrays import Floats
from whydx.miner.methods.points.fit import penalty
from whydx.miner.methods.points.grid import Draft, Grid, Test
from whydx.miner.methods.points.kernels import Chances, best_tests, tally
from whydx.miner.methods.points.practice import Practice
from whydx.miner.thresholds import Thresholds

BEAM = 6
FURTHER = 0.4
"""The share of a rule's gain that each further condition takes off."""
SMALL_TABLE = 800
"""Past this many cases a long rule is less often an accident, and the bias against it eases."""

_SLIGHT = 0.1
"""A case that is this far below the mean curvature is too well fitted to steer the search."""
_DEEPEST = 6
"""The conditions that one search can give a rule. If more are allowed, rewording adds them."""
_KEPT_CHANCES = 1 << 24


class Search:
    """Finds rules on the practice cases, and judges their support and confidence on the real ones."""

    def __init__(
        self, grid: Grid, labels: NDArray[np.int32], practice: Practice, thresholds: Thresholds
    ) -> None:
        self.grid, self.labels, self.practice, self.thresholds = grid, labels, practice, thresholds
        self.sizes: list[int] = np.bincount(labels, minlength=len(practice.targets)).tolist()
        self.caution = max(min(SMALL_TABLE / len(labels), 1), 0.2)
        self.depth = min(thresholds.conditions, _DEEPEST)
        self._rows = np.ascontiguousarray(practice.bins.T)
        self._everyone = np.ones(len(self._rows), dtype=np.float32)
        self._no_counts = np.zeros((*grid.shares.shape, 2))
        self._demanding = bool(thresholds.confidence > 0 or thresholds.fewest.max() > 1)
        self._passing = lru_cache(_KEPT_CHANCES // len(self._rows))(self._chances)
        self.counts = cache(self._counts)
        self.length = cache(grid.length)

    def _chances(self, test: Test) -> Chances:
        return np.asarray(self.grid.chances(test).take(self.practice.bins[test.column]))

    def met(self, draft: Draft) -> Chances:
        """Each practice case's chance of meeting the rule."""
        met = self._passing(draft.tests[0]) if draft.tests else self._everyone
        for test in draft.tests[1:]:
            met = met * self._passing(test)
        return met

    def _counts(self, draft: Draft) -> tuple[int, int]:
        met = self.grid.meeting(draft)
        return int(np.count_nonzero(met & (self.labels == draft.diagnosis))), int(np.count_nonzero(met))

    def penalty(self, draft: Draft) -> float:
        return penalty(*self.counts(draft), self.sizes[draft.diagnosis])

    def sound(self, draft: Draft) -> bool:
        """Whether a rule reaches the thresholds and, by itself, speaks for its diagnosis.

        A rule that one case supports only describes that patient: it takes a diagnosis of one or two cases.
        """
        correct, matched = self.counts(draft)
        if correct < 2 < self.sizes[draft.diagnosis]:
            return False
        return correct * len(self.labels) > matched * self.sizes[draft.diagnosis] and (
            not self._demanding
            or bool(self.thresholds.reached(np.array(correct), np.array(matched))[draft.diagnosis])
        )

    def best(self, shares: Floats, beam: Sequence[Draft], depth: int) -> list[Draft]:
        """Rules that narrow those of the beam up to `depth` times, the most promising first."""
        width, found = max(BEAM, len(beam)), dict[Draft, float]()
        targets, weights = self.practice.targets, self.practice.weights
        slopes = {
            d: ((targets[d] - shares[d]) * weights, shares[d] * (1 - shares[d]) * weights)
            for d in {draft.diagnosis for draft in beam}
        }
        for _ in range(depth):
            level: dict[Draft, float] = {}
            for draft in beam:
                level |= self._narrowed(draft, *slopes[draft.diagnosis])
            beam = sorted((draft for draft in level if draft not in found), key=lambda d: -level[d])[:width]
            found |= level
            if not beam:
                break
        return sorted(found, key=lambda draft: -found[draft])

    def _narrowed(self, draft: Draft, pull: Floats, curve: Floats) -> dict[Draft, float]:
        """The best few ways to add a test to a rule, with their gains."""
        grid, size, whole = self.grid, self.sizes[draft.diagnosis], float(curve.sum()) + 1e-9
        sums, counts, demands = np.zeros_like(self._no_counts), self._no_counts, [(0.0, 0.0)]
        tally(self._rows, self.met(draft), pull, curve, _SLIGHT * whole / len(curve), sums)
        if self._demanding:
            counts, fewest = self._tallied(draft), float(self.thresholds.fewest[draft.diagnosis])
            demands = [(fewest, 0.0), (fewest, float(self.thresholds.confidence))]
        found = {}
        for demand in dict.fromkeys(demands):
            gains, passes = np.zeros(len(sums)), np.zeros(grid.shares.shape, dtype=np.bool_)
            limits = penalty(0, 0, size), whole, *demand
            best_tests(sums, counts, grid.sizes, grid.ordered, grid.shares, *limits, gains, passes)
            if len(draft.tests) == self.thresholds.conditions:
                gains *= np.bincount([test.column for test in draft.tests], minlength=len(gains))
            for c in np.argsort(-gains, kind="stable")[:BEAM].tolist():
                longer = draft.narrowed(Test(c, passes[c, : grid.sizes[c] + 1].tobytes()))
                if gains[c] > 0 and longer != draft and all(1 in test.bins for test in longer.tests):
                    found[longer] = gains[c] * (1 - FURTHER * self.caution) ** (self.length(longer) - 1)
        return found

    def _tallied(self, draft: Draft) -> Floats:
        """The real cases right and matched, by column and bin: exact, unless they are a sample."""
        real = self.practice.real
        weights, counts = self.practice.weights[:real], np.zeros_like(self._no_counts)
        right, met = weights * self.practice.targets[draft.diagnosis, :real], np.floor(self.met(draft)[:real])
        tally(self._rows[:real], met, right, weights, 0.0, counts)
        return counts
