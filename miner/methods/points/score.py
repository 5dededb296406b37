"""A score in the making, and the moves that improve it: adding, dropping and rewording rules.

A move is judged by the loss that it saves, against a price for each rule and each condition.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.miner.methods.points.beam import Search
from whydx.miner.methods.points.fit import Fit, fit_points
from whydx.miner.methods.points.grid import Draft
from whydx.miner.methods.points.kernels import derivatives

PRICE = 0.4
"""The loss that a rule of one condition must save."""
CONDITION_PRICE = 1.5
"""Each further condition adds this many times as much. Short rules read well and fire early."""
NEW_FINDING = 4.0
"""A rule is this many times dearer again for each finding that it brings in, which is one more to ask."""
ADDED = 3
"""The rules that one search may add, with few diagnoses."""
WEIGHED = 12
"""The rules from a search whose worth is worked out in full."""


@dataclass(frozen=True)
class Offer:
    draft: Draft
    worth: float
    """The loss that the rule would save, over its price."""
    start: Floats
    """A good guess of all points once it is added."""


class Score:
    """Rules with their fitted points. Each move returns a new score."""

    def __init__(
        self, search: Search, drafts: Sequence[Draft], start: Floats, tolerance: float = 0.1
    ) -> None:
        self.search, self.drafts = search, list(drafts)
        practice = search.practice
        self.bases = len(practice.targets)
        self.concluded = np.array([draft.diagnosis for draft in drafts], dtype=np.int64)
        met = np.array([search.met(d) for d in drafts], dtype=np.float32).reshape(-1, len(practice.weights))
        penalties = np.array([search.penalty(draft) for draft in drafts])
        self.fit: Fit = fit_points(
            met, self.concluded, practice.targets, practice.weights, penalties, start, tolerance=tolerance
        )
        self.cost = self.fit.loss + self._prices(drafts).sum()

    def _prices(self, drafts: Sequence[Draft]) -> Floats:
        lengths = np.array([self.search.length(draft) for draft in drafts], dtype=np.float64)
        return np.asarray(PRICE * (1 + CONDITION_PRICE * self.search.caution**2 * (lengths - 1)))

    def offers(self, found: Iterable[Draft], most: int = WEIGHED) -> list[Offer]:
        """The first few sound rules, the worthiest first.

        A rule's worth allows for all other points being fitted again, so a near copy of a rule has none.
        """
        search, fit, practice = self.search, self.fit, self.search.practice
        drafts = list(islice((d for d in found if d not in self.drafts and search.sound(d)), most))
        if not drafts:
            return []
        known = len(fit.points)
        met = np.concatenate((fit.met, [search.met(draft) for draft in drafts]))
        concluded = np.append(fit.concluded, [draft.diagnosis for draft in drafts])
        moved = np.empty_like(met)
        moved[:known] = fit.moved
        pull, curve = np.zeros(len(drafts)), np.zeros((len(drafts), len(met)))
        derivatives(met, concluded, known, practice.targets, practice.weights, fit.shares, moved, pull, curve)
        displaced = curve[:, :known] @ fit.inverse
        pull = np.maximum(pull - displaced @ np.where(fit.points == 0, 0, fit.pull), 0)
        left = np.maximum(curve.diagonal(known) - (displaced * curve[:, :known]).sum(axis=1), 0)
        points = pull / (left + [search.penalty(draft) for draft in drafts])
        worth, points = pull * points / 2 / self._prices(drafts), np.minimum(points, 3)
        used = {test.column for draft in self.drafts for test in draft.tests}
        new = np.array([sum(test.column not in used for test in draft.tests) for draft in drafts])
        worth /= 1 + NEW_FINDING * search.caution**2 * new
        return [
            Offer(drafts[o], worth[o], np.append(fit.points - points[o] * displaced[o], points[o]))
            for o in np.argsort(-worth, kind="stable").tolist()
        ]

    def plus(self, offer: Offer) -> "Score":
        return Score(self.search, [*self.drafts, offer.draft], offer.start)

    def without(self, rule: int, tolerance: float = 0.1) -> "Score":
        at, points = self.bases + rule, self.fit.points
        shift = self.fit.inverse[at] * points[at] / self.fit.inverse[at, at]
        start = np.delete(points - shift.clip(-abs(points[at]), abs(points[at])), at)
        return Score(self.search, self.drafts[:rule] + self.drafts[rule + 1 :], start, tolerance)

    def grown(self, most: int, least_worth: float) -> "Score":
        """With the worthiest rules added one by one. One search serves for a few of them."""
        score, search = self, self.search
        roots = [Draft(d) for d, size in enumerate(search.sizes) if size]
        while len(score.drafts) < most:
            found, before = search.best(score.fit.shares, roots, search.depth), score
            bar = least_worth
            for _ in range(min(max(ADDED, len(roots) // 2), most - len(score.drafts))):
                offers = score.offers(found)
                if not offers or offers[0].worth < bar:
                    break
                score, bar = score.plus(offers[0]), max(least_worth, offers[0].worth / 2)
                spent = {offer.draft for offer in offers[WEIGHED // 4 :]}
                found = [draft for draft in found if draft not in spent]
            if score is before:
                break
        return score

    def completed(self) -> "Score":
        """With a rule for each diagnosis that has none, if a sound one can be found."""
        score, search = self, self.search
        lacking = [d for d, size in enumerate(search.sizes) if size and d not in self.concluded]
        prior = np.array(search.sizes)[:, None] / len(search.labels)
        for d in lacking:
            for shares in score.fit.shares, np.broadcast_to(prior, score.fit.shares.shape):
                if offers := score.offers(search.best(shares, [Draft(d)], search.depth)):
                    score = score.plus(offers[0])
                    break
        return score

    def pruned(self, most: int) -> "Score":
        """Without the rules that are not worth their price or do not fit in. A diagnosis's last goes last."""
        score = self
        while score.drafts:
            saved = (score.fit.points**2 / score.fit.inverse.diagonal() / 2)[self.bases :]
            worth = saved / self._prices(score.drafts)
            only = np.bincount(score.concluded)[score.concluded] == 1
            weakest, fits = int(np.lexsort((worth, only))[0]), len(score.drafts) <= most
            if fits and (only[weakest] or worth[weakest] > 1):
                break
            shorter = score.without(weakest)
            if fits and shorter.cost > score.cost:
                break
            score = shorter
        return score

    def reworded(self) -> "Score":
        """With each rule in turn given the best test in place of one of its own, one more, or one fewer."""
        score, search = self, self.search
        for draft in self.drafts:
            rest, shorter = score.without(score.drafts.index(draft), tolerance=3.0), draft.shortened()
            found = search.best(rest.fit.shares, [*shorter, draft], 1)
            offers = rest.offers([draft, *(d for d in shorter if d.tests), *found], WEIGHED + len(shorter))
            if offers[0].draft != draft and (changed := rest.plus(offers[0])).cost < score.cost:
                score = changed
        return score
