"""The verdict, averaged over the answers not given. One case or a million go through the same arithmetic."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace

import numpy as np

from whydx.inference.rule_arrays import (
    FALSE,
    OPEN,
    TRUE,
    Cells,
    Floats,
    Mask,
    Positions,
    Rulebook,
    Standing,
    States,
)
from whydx.inference.unfamiliar.strangeness import Familiarity, Figures
from whydx.inference.verdict.estimate import Expectation
from whydx.inference.verdict.votes import VOTES
from whydx.kb.cases import Column
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES

SETTLED, PROBABLE, UNDECIDED, UNFAMILIAR = range(len(STATUSES))

_WORKING_SIZE = 1 << 19
"""Numbers in the largest array at any time, so that it stays in the processor's cache."""


@dataclass(frozen=True)
class Verdicts:
    """The last axis of each array is the case."""

    rules: States
    """The state of each of `Rulebook.rules`."""
    shares: Floats
    """For each diagnosis. A probability where `has_probability`; elsewhere only a ranking."""
    has_probability: Mask
    contenders: Mask
    leading: Positions
    status: Positions

    @property
    def named(self) -> Mask:
        return self.status <= PROBABLE

    @property
    def probability(self) -> Floats:
        """Of the leading diagnosis; NaN where there is none."""
        return np.where(self.has_probability, self.shares[self.leading, np.arange(len(self.leading))], np.nan)


class Reasoner:
    """A knowledge base, made ready to give verdicts."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.book = Rulebook(kb)
        self.vote = VOTES[kb.method](kb)
        self.expectation = Expectation(self.book)
        evidence = kb.evidence
        self.familiarity = Familiarity(Figures.of(kb, evidence), evidence.threshold) if evidence else None
        self._breadth = len(self.book.rules) + len(self.book.conditions) + len(kb.diagnoses)

    def verdicts(self, columns: Mapping[str, Column], size: int) -> Verdicts:
        """For a table of `size` cases, coded by this file's findings. A missing column is unknown."""
        parts = []
        for part in _slices(size, self._breadth):
            chunk = {name: column[part] for name, column in columns.items()}
            cells = self.book.encode(chunk, part.stop - part.start)
            parts.append(self.screen(self.decide(cells, self.book.stand(cells)), chunk))
        names = [field.name for field in fields(Verdicts)]
        return Verdicts(*(np.concatenate([getattr(part, name) for part in parts], axis=-1) for name in names))

    def decide(self, cells: Cells, standing: Standing) -> Verdicts:
        states = standing.rules[self.book.diagnosing]
        fired, open_ = states == TRUE, states == OPEN
        shares = self.vote.shares(fired.astype(np.float64))
        has_probability = self.vote.has_figures(fired, open_) & bool(self.kb.frequencies)
        if self.kb.frequencies:
            unsure = np.flatnonzero(self.vote.relevant(fired, open_).any(axis=0))
            for part in _slices(len(unsure), self._breadth * len(self.kb.diagnoses)):
                cases = unsure[part]
                shares[:, cases], uncharted = self._averaged(cells[:, cases], standing.take(cases))
                has_probability[cases] &= ~uncharted
        shares = shares.round(9)  # so that a tie is a tie, in whatever order the sums were taken
        contenders = self.vote.contenders(fired, open_)
        leading = (shares + contenders + 1e-10 * self.expectation.prior[:, None]).argmax(axis=0)

        cases = np.arange(len(leading))
        best = shares[leading, cases]
        against = self.vote.diagnosis_of[:, None] != leading
        remains = (
            self.vote.wins_unopposed[leading]
            & against.any(axis=0)
            & ~(against & (states != FALSE)).any(axis=0)
        )
        alone = ((shares >= best) & contenders).sum(axis=0) == 1
        named = (
            ((fired & ~against).any(axis=0) | remains)
            & np.where(has_probability, best > self.kb.min_probability, alone)
            & (cells != self.book.unknown[:, None]).any(axis=0)
        )
        status = np.where(named, np.where(contenders.sum(axis=0) == 1, SETTLED, PROBABLE), UNDECIDED)
        return Verdicts(standing.rules, shares, has_probability, contenders, leading, status)

    def screen(self, verdicts: Verdicts, columns: Mapping[str, Column]) -> Verdicts:
        """The same verdicts, except that a case unlike every diagnosis is unfamiliar.

        A diagnosis too rare to have figures is known by its rules alone, and they are never overruled.
        """
        if self.familiarity is None:
            return verdicts
        rare = ~self.familiarity.described
        for_rare = self.book.diagnosing[rare[self.vote.diagnosis_of] & (self.vote.weights >= 0)]
        spared = (verdicts.rules[for_rare] == TRUE).any(axis=0) | (rare[verdicts.leading] & verdicts.named)
        unfamiliar = self.familiarity.unfamiliar(columns, verdicts.leading) & ~spared
        status = np.where(unfamiliar, UNFAMILIAR, verdicts.status)
        return replace(verdicts, status=status, has_probability=verdicts.has_probability & ~unfamiliar)

    def _averaged(self, cells: Cells, standing: Standing) -> tuple[Floats, Mask]:
        """The shares under each diagnosis's expectations, mixed by the weight that the answers give it."""
        weights = self.expectation.weights(cells)
        chances, uncharted = self.expectation.chances(standing, self.book.diagnosing)
        shares = self.vote.shares(chances.reshape(len(chances), weights.size))
        mixed = np.einsum("dkn,kn->dn", shares.reshape(len(shares), *weights.shape), weights)
        states = standing.rules[self.book.diagnosing]
        return mixed, np.asarray(self.vote.relevant(states == TRUE, uncharted).any(axis=0))


def _slices(size: int, breadth: int) -> Iterator[slice]:
    step = max(_WORKING_SIZE // breadth, 1)
    return (slice(start, min(start + step, size)) for start in range(0, max(size, 1), step))
