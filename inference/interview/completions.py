"""How one case may turn out: likely completions of it, and what each answer would tell about them.

The completions are drawn from the frequencies, always with the same seed, and judged as one array.
"""

from dataclasses import dataclass

import numpy as np

from whydx.inference.interview.information import information_gain, surprise
from whydx.inference.rule_arrays import TRUE, Cells, Floats, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner

COMPLETIONS = 256, 1024
"""For a file of a thousand rules or more, and for one of a few hundred or fewer."""


@dataclass(frozen=True)
class Completions:
    """Apart from `weights`, the last axis of each array is the completion."""

    weights: Floats
    """Each diagnosis's naive Bayes weight, from the answers so far."""
    groups: Positions
    """For each finding that some condition tests, the group of cells that it took."""
    fired: Mask
    """For each rule."""
    probabilities: Floats


class Forecaster:
    """Cells of a finding that no condition tells apart are one *group*. Groups are numbered over all."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.book = book = reasoner.book
        self.count = int(np.clip(COMPLETIONS[0] * 1024 // max(len(book.rules), 1), *COMPLETIONS))
        tested = [f for f, on in enumerate(book.conditions_on) if on and f not in book.deriving]
        self._tested = np.array(tested, dtype=np.intp)
        cells, masses = [], []
        for f in tested:
            mass = reasoner.estimator.mass[f]
            outcomes = np.array([book.truth[c][: mass.shape[1]] for c in book.conditions_on[f]]).T
            numbers: dict[bytes, int] = {}
            group = np.array([numbers.setdefault(outcome.tobytes(), len(numbers)) for outcome in outcomes])
            cells += np.unique(group, return_index=True)[1].tolist()
            masses.append(mass @ (group[:, None] == np.arange(len(numbers))))
        self._cells = np.array(cells, dtype=np.int32)
        """A cell of each group."""
        self._sizes = np.array([mass.shape[1] for mass in masses], dtype=np.intp)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._mass = np.hstack([np.zeros((len(book.kb.diagnoses), 0)), *masses])
        """P(group | diagnosis)."""
        self._cumulative = np.hstack([self._mass[:, :0], *(mass.cumsum(axis=1) for mass in masses)]).T.copy()
        evenly = np.tile((np.arange(self.count) + 0.5) / self.count, (len(tested), 1))
        self._draws = np.random.default_rng(0).permuted(evenly, axis=1)

    def complete(self, answers: Cells, allowed: Mask) -> Completions:
        book, vote, tested = self.book, self.reasoner.vote, self._tested
        weights = (self.reasoner.estimator.weights(answers)[:, 0] + 1e-300) * allowed
        weights /= weights.sum()
        under = np.searchsorted(np.cumsum(weights), (np.arange(self.count) + 0.5) / self.count)
        groups = np.repeat(self._starts[:, None], self.count, axis=1)
        for step in range(self._sizes.max(initial=1) - 1):
            rows = np.flatnonzero(self._sizes > step + 1)
            groups[rows] += self._draws[rows] > self._cumulative[self._starts[rows] + step].take(
                under, axis=1
            )
        missing = answers[tested, 0] == book.unknown[tested]
        cells = np.repeat(answers, self.count, axis=1)
        cells[tested[missing]] = self._cells[groups[missing]]
        fired = book.stand(cells, supposed=set(tested[missing].tolist())).rules == TRUE
        probabilities = (vote.probabilities(fired[book.diagnosing].astype(np.float64)) + 1e-300) * allowed[
            :, None
        ]
        return Completions(weights, groups, fired, probabilities / probabilities.sum(axis=0))

    def gains(self, completions: Completions, emphasis: Floats) -> Floats:
        """Each finding's information gain, as a share of that of all missing answers together.

        It is the mean of the gain about the completions' verdicts and of that under the frequencies alone.
        `emphasis` multiplies each diagnosis's odds.
        """
        probabilities = completions.probabilities * emphasis[:, None]
        probabilities /= probabilities.sum()
        drawn = np.zeros((len(self._cells), self.count), dtype=np.float32)
        drawn[completions.groups, np.arange(self.count)] = 1
        mean, each = probabilities.sum(axis=1), probabilities.sum(axis=0)
        joint = probabilities.astype(np.float32) @ drawn.T
        gains = information_gain(mean[None], joint / (mean[:, None] + 1e-30), self._starts)[0]
        everything = surprise(mean).sum() - surprise(probabilities / each).sum(axis=0) @ each
        if self.reasoner.kb.frequencies:
            weights = completions.weights * emphasis
            weights /= weights.sum()
            gains += information_gain(weights[None], self._mass, self._starts)[0]
            everything += surprise(weights).sum()
        shares = np.zeros(len(self.book.scales))
        shares[self._tested] = (gains / max(everything, 1e-6)).round(5).clip(0, 1)
        return shares
