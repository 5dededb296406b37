"""How fired rules become a verdict: one class for each `method` of the rule file.

Arrays have a row for each diagnosing rule, or each diagnosis, and a column for each case.
"""

from abc import ABC, abstractmethod

import numpy as np

from whydx.inference.rule_arrays import Floats, Mask
from whydx.kb.model import Counts, KnowledgeBase, Rule

TIE = 1e-9
"""Totals closer than this are equal: 0.1 + 0.2 points tie with 0.3."""


class Vote(ABC):
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.rules = [rule for rule in kb.active_rules if rule.diagnosis is not None]
        position = {name: d for d, name in enumerate(kb.diagnoses)}
        self.diagnosis_of = np.array([position[r.diagnosis or ""] for r in self.rules], dtype=np.intp)
        self._rules_of = [np.flatnonzero(self.diagnosis_of == d) for d in position.values()]
        self.wins_unopposed = np.array([name == kb.default for name in position])
        """The diagnoses that can be the result without a rule of their own."""
        self.weights = np.zeros(len(self.rules))
        """What each rule adds to its diagnosis."""
        self.counts = [None if kb.is_stale(rule) else rule.counts for rule in self.rules]
        """An edited rule has none."""
        self.convincing = np.array(
            [
                (r.points or 0) >= 0 and (not c or 2 * c.correct >= c.matched)
                for r, c in zip(self.rules, self.counts, strict=True)
            ],
            dtype=np.bool_,
        )
        """The rules for a diagnosis that are right at least half the time, or were never counted."""

    @abstractmethod
    def probabilities(self, chances: Floats) -> Floats:
        """Each diagnosis's probability, from each rule's chance of holding: 1 if fired, 0 if ruled out."""

    @abstractmethod
    def totals(self, chances: Floats) -> Floats:
        """The scores that a reader can add up by hand."""

    @abstractmethod
    def contenders(self, fired: Mask, open_: Mask) -> Mask:
        """A safe bound: each diagnosis that further answers could still put first, or level with it."""

    def relevant(self, fired: Mask, open_: Mask) -> Mask:
        """The open rules that can still change the totals."""
        return open_

    def has_figures(self, fired: Mask, open_: Mask) -> Mask:
        """The cases in which the probabilities rest on counts, and so may be called a probability."""
        return np.ones(fired.shape[1], dtype=np.bool_)

    def effects(self, probabilities: Floats, diagnosis: int) -> Floats:
        """About how many points each rule, if it fired, would add to the log odds of one diagnosis."""
        return np.asarray(self.diagnosis_of == diagnosis, dtype=np.float64)

    def any_for(self, rules: Mask) -> Mask:
        """The diagnoses that one of the marked rules concludes."""
        return np.asarray(self._sums(np.ones(len(rules)), rules) > 0)

    def _sums(self, weights: Floats, chances: Floats | Mask) -> Floats:
        """Σ weight × chance over each diagnosis's rules."""
        if chances.shape[1] == 1:  # with hundreds of diagnoses, the loop below would take most of the time
            sums = np.bincount(self.diagnosis_of, weights * chances[:, 0], len(self._rules_of))
            return sums[:, None].astype(np.float64)
        return np.array([weights[rules] @ chances[rules] for rules in self._rules_of])


class Points(Vote):
    """Base points plus the points of fired rules; the softmax of the totals is the probability."""

    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__(kb)
        self.weights = np.array([rule.points or 0.0 for rule in self.rules])
        self.base = np.array([[diagnosis.base] for diagnosis in kb.diagnoses.values()])
        self.wins_unopposed[:] = True

    def totals(self, chances: Floats) -> Floats:
        return np.asarray(self.base + self._sums(self.weights, chances))

    def probabilities(self, chances: Floats) -> Floats:
        return softmax(self.totals(chances))

    def contenders(self, fired: Mask, open_: Mask) -> Mask:
        against = self.weights[:, None] < 0
        least = self.base + self._sums(self.weights, fired | (open_ & against))
        most = self.base + self._sums(self.weights, fired | (open_ & ~against))
        return np.asarray(most >= least.max(axis=0) - TIE)

    def effects(self, probabilities: Floats, diagnosis: int) -> Floats:
        rivals = probabilities / max(1 - probabilities[diagnosis], TIE)
        return self.weights * np.where(self.diagnosis_of == diagnosis, 1, -rivals[self.diagnosis_of])


class _CountedVote(Vote):
    """A vote whose probabilities are discounted to the accuracy that the voting rules showed on the cases."""

    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__(kb)
        self.uncounted = np.array([not (c and c.matched) for c in self.counts], dtype=np.bool_)
        self.trust = np.array([self._trust(counts[:2] if counts else None) for counts in self.counts])
        self.default = (self.wins_unopposed * self._trust(kb.default_counts))[:, None]

    def _trust(self, counts: tuple[int, int] | None) -> float:
        """The way from a blind guess (0) to certainty (1) that Laplace's estimate of accuracy goes."""
        if counts is None or not counts[1]:
            return 0.5
        guess = 1 / max(len(self.kb.diagnoses), 2)
        return max(((counts[0] + 1) / (counts[1] + 2) - guess) / (1 - guess), 0.01)

    def _spread(self, trusted: Floats, chances: Floats) -> Floats:
        """Add the default where no rule holds, and share out the doubt equally."""
        trusted = trusted + self.default * np.prod(1 - chances, axis=0)
        return np.asarray(trusted + (1 - trusted.sum(axis=0)) / len(trusted))

    def _default_possible(self, fired: Mask) -> Mask:
        return np.asarray(self.wins_unopposed[:, None] & ~fired.any(axis=0))

    def has_figures(self, fired: Mask, open_: Mask) -> Mask:
        voting = self._voting(fired) | self.relevant(fired, open_)
        counted_default = bool(self.kb.default_counts and self.kb.default_counts[1])
        return np.asarray(~voting[self.uncounted].any(axis=0) & (fired.any(axis=0) | counted_default))

    def _voting(self, fired: Mask) -> Mask:
        return fired


class FirstMatch(_CountedVote):
    """The first rule in the file that fires decides."""

    def _deciding(self, chances: Floats) -> Floats:
        deciding = chances.copy()
        deciding[1:] *= np.cumprod(1 - chances[:-1], axis=0)
        return deciding

    def totals(self, chances: Floats) -> Floats:
        return self._sums(np.ones(len(chances)), self._deciding(chances))

    def probabilities(self, chances: Floats) -> Floats:
        return self._spread(self._sums(self.trust, self._deciding(chances)), chances)

    def relevant(self, fired: Mask, open_: Mask) -> Mask:
        return np.asarray(open_ & ~np.logical_or.accumulate(fired, axis=0))

    def _voting(self, fired: Mask) -> Mask:
        return np.asarray(fired & (np.cumsum(fired, axis=0) == 1))

    def contenders(self, fired: Mask, open_: Mask) -> Mask:
        return self.any_for(self._voting(fired) | self.relevant(fired, open_)) | self._default_possible(fired)


class _WeightedVote(_CountedVote):
    """Each diagnosis is scored from its fired rules' counts. A rule without counts weighs as the median."""

    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__(kb)
        weights = np.array(
            [self.weigh(r, c) if c else 1.0 for r, c in zip(self.rules, self.counts, strict=True)]
        )
        if not self.uncounted.all():
            weights[self.uncounted] = np.median(weights[~self.uncounted])
        self.weights = np.maximum(weights, 1e-6)

    @abstractmethod
    def weigh(self, rule: Rule, counts: Counts) -> float: ...

    @abstractmethod
    def _bounds(self, fired: Mask, open_: Mask) -> tuple[Floats, Floats]:
        """The least and the most that each diagnosis could come to score."""

    def _sharpened(self, totals: Floats) -> Floats:
        return totals

    def probabilities(self, chances: Floats) -> Floats:
        votes = self._sharpened(self.totals(chances))
        votes = votes / np.maximum(votes.sum(axis=0), 1e-300)
        trust = (self.weights * self.trust) @ chances / np.maximum(self.weights @ chances, 1e-300)
        return self._spread(votes * trust * (1 - np.prod(1 - chances, axis=0)), chances)

    def contenders(self, fired: Mask, open_: Mask) -> Mask:
        least, most = self._bounds(fired, open_)
        return np.asarray((most > 0) & (most >= least.max(axis=0) - TIE) | self._default_possible(fired))


class Cmar(_WeightedVote):
    """The sum of χ²·χ²/maxχ² over fired rules (Li, Han and Pei 2001)."""

    def weigh(self, rule: Rule, counts: Counts) -> float:
        correct, matched, n = counts
        cases = self.kb.diagnoses[rule.diagnosis or ""].cases or correct
        spread = matched * (n - matched) * cases * (n - cases)
        most = min(matched, cases) * n - matched * cases
        if spread <= 0 or most <= 0:
            return 0.0
        excess = max(correct * n - matched * cases, 0)
        return n * excess**4 / (spread * most**2)

    def totals(self, chances: Floats) -> Floats:
        return self._sums(self.weights, chances)

    def _bounds(self, fired: Mask, open_: Mask) -> tuple[Floats, Floats]:
        return self.totals(fired.astype(np.float64)), self.totals((fired | open_).astype(np.float64))


class Cpar(_WeightedVote):
    """The mean Laplace accuracy of the best five fired rules (Yin and Han 2003)."""

    BEST = 5

    def __init__(self, kb: KnowledgeBase) -> None:
        super().__init__(kb)
        order = np.argsort(-self.weights, kind="stable")
        self.best_first = [order[self.diagnosis_of[order] == d] for d in range(len(kb.diagnoses))]

    def weigh(self, rule: Rule, counts: Counts) -> float:
        return (counts.correct + 1) / (counts.matched + len(self.kb.diagnoses))

    def totals(self, chances: Floats) -> Floats:
        totals = np.zeros((len(self.best_first), chances.shape[1]))
        for total, rules in zip(totals, self.best_first, strict=True):
            taken = np.diff(np.minimum(np.cumsum(chances[rules], axis=0), self.BEST), axis=0, prepend=0)
            total[:] = self.weights[rules] @ taken / np.maximum(taken.sum(axis=0), 1)
        return totals

    def _sharpened(self, totals: Floats) -> Floats:
        return np.asarray(totals / (1 - np.minimum(totals, 1 - TIE)))  # as odds, 0.99 clearly beats 0.9

    def _bounds(self, fired: Mask, open_: Mask) -> tuple[Floats, Floats]:
        # A mean can move only towards the rules that join it, and five fired rules leave no room for worse.
        now = self.totals(fired.astype(np.float64))
        least, most = now.copy(), now.copy()
        for d, rules in enumerate(self.best_first):
            weights, count = self.weights[rules, None], fired[rules].sum(axis=0)
            worst = np.where(open_[rules], weights, 1).min(axis=0, initial=1)
            least[d] = np.where(count < self.BEST, np.minimum(now[d], worst), now[d])
            possible = (fired | open_)[rules]
            most[d] = np.where(open_[rules].any(axis=0), (possible * weights).max(axis=0, initial=0), now[d])
        return least, most


def softmax(totals: Floats) -> Floats:
    raised = np.exp(totals - totals.max(axis=0))
    return np.asarray(raised / raised.sum(axis=0))


VOTES: dict[str, type[Points | FirstMatch | Cmar | Cpar]] = {
    "points": Points,
    "first-match": FirstMatch,
    "cmar": Cmar,
    "cpar": Cpar,
}
