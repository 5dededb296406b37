"""The verdict. Only fired rules name a diagnosis; the estimate can withhold a name, and never gives one.

One case or a million go through the same arithmetic.
"""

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
from whydx.inference.verdict.estimate import Estimator
from whydx.inference.verdict.overrides import Overrides, Ruling
from whydx.inference.verdict.votes import VOTES
from whydx.kb.cases import Column
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES

SETTLED, PROBABLE, UNDECIDED, UNFAMILIAR = range(len(STATUSES))

LIKELIEST = 12
"""The estimate works out the vote under so many diagnoses."""
FREQUENCIES_SAY = 0.5
"""The naive Bayes weights' share in the estimate while every rule is open. It falls to 0 as they close."""
_WORKING_SIZE = 1 << 19
"""Numbers in the largest array at any time, so that it stays in the processor's cache."""


@dataclass(frozen=True)
class Verdicts:
    """The last axis of each array is the case."""

    rules: States
    """The state of each of `Rulebook.rules`."""
    probabilities: Floats
    """For each diagnosis, from the bases and the fired rules alone."""
    estimate: Floats
    """For each diagnosis, what the probability would come to once every question was answered."""
    has_probability: Mask
    """Elsewhere those two are only rankings."""
    contenders: Mask
    """The diagnoses that further answers could still put first, and the leading one."""
    askable_contenders: Mask
    """The same, leaving aside answers that `ask_if` keeps from being asked."""
    leading: Positions
    """By the estimate. It is named only if the fired rules put it first too."""
    status: Positions
    flagged: Mask
    excluded: Mask
    """These two are by diagnosis."""
    decided: Mask
    """A rule that `decides` named the leading diagnosis."""
    conflict: Mask
    """Rules that decide or exclude contradict each other, so that none is named."""

    @property
    def named(self) -> Mask:
        return self.status <= PROBABLE

    @property
    def probability(self) -> Floats:
        """Of the leading diagnosis; NaN where there is none."""
        best = self.probabilities[self.leading, np.arange(len(self.leading))]
        return np.where(self.has_probability, best, np.nan)


class Reasoner:
    """A knowledge base, made ready to give verdicts."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.book = Rulebook(kb)
        self.vote = VOTES[kb.method](kb)
        self.estimator = Estimator(self.book)
        self.overrides = Overrides(self.book)
        self.flag_at = np.array([np.inf if d.flag_at is None else d.flag_at for d in kb.diagnoses.values()])
        evidence = kb.evidence
        self.familiarity = Familiarity(Figures.of(kb, evidence), evidence.threshold) if evidence else None
        self._may_skip = any(f.ask_if and f.otherwise is None for f in kb.findings.values())
        self._breadth = len(self.book.rules) + len(self.book.conditions) + len(kb.diagnoses)

    def verdicts(self, columns: Mapping[str, Column], size: int) -> Verdicts:
        """For a table of `size` cases, coded by this file's findings. A missing column is unknown."""
        parts = []
        for part in _slices(size, self._breadth):
            chunk = {name: column[part] for name, column in columns.items()}
            cells = self.book.encode(chunk, part.stop - part.start)
            parts.append(self.screen(self.decide(self.book.stand(cells)), chunk))
        names = [field.name for field in fields(Verdicts)]
        return Verdicts(*(np.concatenate([getattr(part, name) for part in parts], axis=-1) for name in names))

    def decide(self, standing: Standing) -> Verdicts:
        vote, ruling = self.vote, self.overrides.ruling(standing.rules)
        conflict, decided = ruling.conflict, ruling.decided.any(axis=0)
        allowed = np.where(decided, ruling.decided, ~ruling.excluded | conflict)
        states = standing.rules[self.book.diagnosing]
        states[~allowed[vote.diagnosis_of]] = FALSE
        fired, open_ = states == TRUE, states == OPEN

        probabilities = _among(vote.probabilities(fired.astype(np.float64)), allowed)
        estimate = probabilities.copy()
        has_probability = vote.has_figures(fired, open_) & bool(self.kb.frequencies) & ~decided & ~conflict
        if self.kb.frequencies:
            unsure = np.flatnonzero(vote.relevant(fired, open_).any(axis=0))
            for part in _slices(len(unsure), self._breadth * min(len(self.kb.diagnoses), LIKELIEST)):
                cases = unsure[part]
                estimate[:, cases], uncounted = self._estimate(standing.take(cases), allowed[:, cases])
                has_probability[cases] &= ~uncounted
        contenders = self._contenders(fired, open_, ruling, allowed, probabilities)
        # Until the rules have settled, the estimate may prefer a diagnosis that they cannot put first.
        unsettled = has_probability & (contenders.sum(axis=0) > 1)
        eligible = np.where(unsettled, allowed, contenders)
        leading = (estimate + eligible + allowed + 1e-10 * self.estimator.prior[:, None]).argmax(axis=0)
        leads = np.arange(len(allowed))[:, None] == leading
        contenders |= leads & unsettled

        best = probabilities[leading, np.arange(len(leading))]
        by_vote = (
            (((probabilities >= best) & contenders).sum(axis=0) == 1)
            & (~has_probability | (best > self.kb.min_probability))
            & self._has_reason(states, leading)
            & self.shows_something(standing.answers)
            & ~(has_probability & self.estimator.signs.refuted(standing.answers, leading))
        )
        possible = contenders
        if self._may_skip:
            unskipped = self.book.stand(standing.answers, skipping=False).rules
            states = np.where(allowed[vote.diagnosis_of], unskipped[self.book.diagnosing], FALSE)
            possible = contenders | self._contenders(
                states == TRUE, states == OPEN, self.overrides.ruling(unskipped), allowed, probabilities
            )
        named = (by_vote | decided) & ~conflict
        return Verdicts(
            rules=standing.rules,
            probabilities=probabilities,
            estimate=estimate,
            has_probability=has_probability,
            contenders=possible,
            askable_contenders=contenders,
            leading=leading,
            status=np.where(named, np.where(possible.sum(axis=0) == 1, SETTLED, PROBABLE), UNDECIDED),
            flagged=(estimate >= self.flag_at[:, None]) & allowed,
            excluded=ruling.excluded,
            decided=decided & ~conflict,
            conflict=conflict,
        )

    def _contenders(
        self, fired: Mask, open_: Mask, ruling: Ruling, allowed: Mask, probabilities: Floats
    ) -> Mask:
        contenders = self.vote.contenders(fired, open_)
        # The vote's bound rests on its strongest diagnosis, and is void if that is out or may yet be.
        void = (contenders & (~allowed | ruling.may_exclude)).any(axis=0)
        unfinished = open_.any(axis=0) | ruling.may_exclude.any(axis=0)
        level = probabilities >= probabilities.max(axis=0)
        contenders = np.where(void, level | unfinished, contenders) & allowed
        may_conflict = (ruling.decided & ruling.may_exclude).any(axis=0)
        return np.asarray(contenders | ((ruling.may_decide | may_conflict) & ~ruling.excluded))

    def _has_reason(self, states: States, leading: Positions) -> Mask:
        """Whether a rule for the leader has fired, or it is what remains once all others' are ruled out."""
        others = self.vote.diagnosis_of[:, None] != leading
        # Among signs, "no fever" is never a rule for a cold, but only one against flu.
        opposing = others & (self.vote.weights[:, None] >= 0) if self.kb.needs_a_sign else others
        unopposed = opposing.any(axis=0) & ~(opposing & (states != FALSE)).any(axis=0)
        # A rule against the leader is no reason for it, unless all the points are in.
        counts = (self.vote.weights[:, None] >= 0) | ~(states == OPEN).any(axis=0)
        backed = ((states == TRUE) & ~others & counts).any(axis=0)
        return np.asarray(backed | (unopposed & self.vote.wins_unopposed[leading]))

    def shows_something(self, answers: Cells) -> Mask:
        """Whether anything was answered or, if the file needs a sign, whether one is present."""
        if self.kb.needs_a_sign:
            return np.asarray(self.estimator.signs.present(answers).any(axis=0))
        return np.asarray((answers != self.book.unknown[:, None]).any(axis=0))

    def screen(self, verdicts: Verdicts, columns: Mapping[str, Column]) -> Verdicts:
        """The same verdicts, except that a case unlike every diagnosis is unfamiliar.

        A diagnosis too rare to have figures is known by its rules alone, and they are never overruled.
        Nor is a named diagnosis that explains every sign: `Signs.refuted` weighs those that it lacks.
        """
        if self.familiarity is None:
            return verdicts
        rare = ~self.familiarity.described
        for_rare = self.book.diagnosing[rare[self.vote.diagnosis_of] & (self.vote.weights >= 0)]
        spared = (verdicts.rules[for_rare] == TRUE).any(axis=0) | (rare[verdicts.leading] & verdicts.named)
        unfamiliar = self.familiarity.unfamiliar(columns, verdicts.leading) & ~spared & ~verdicts.decided
        if self.kb.needs_a_sign and unfamiliar.any():
            cells = self.book.encode(columns, len(unfamiliar))
            explained = self.estimator.signs.explained(cells, verdicts.leading, verdicts.probability)
            unfamiliar &= ~(verdicts.named & explained)
        status = np.where(unfamiliar, UNFAMILIAR, verdicts.status)
        return replace(verdicts, status=status, has_probability=verdicts.has_probability & ~unfamiliar)

    def _estimate(self, standing: Standing, allowed: Mask) -> tuple[Floats, Mask]:
        """Σ P(d | answers) × the vote when each open rule counts at its chance of holding under d.

        Beyond the LIKELIEST diagnoses, each is taken to get the whole vote under itself. The result is
        drawn towards P(d | answers), since the two seldom err together. With the estimate come the cases
        in which an open rule has no frequencies to take that chance from.
        """
        weights = self.estimator.weights(standing.answers)
        under = np.argsort(-weights * allowed, axis=0, kind="stable")[:LIKELIEST]
        chances, uncounted = self.estimator.chances(standing, self.book.diagnosing, under)
        chances *= allowed[self.vote.diagnosis_of, None]
        votes = self.vote.probabilities(chances.reshape(len(chances), under.size))
        likeliest = np.take_along_axis(weights, under, axis=0)
        mixed = weights.copy()
        np.put_along_axis(mixed, under, 0, axis=0)
        mixed += np.einsum("dkn,kn->dn", votes.reshape(len(votes), *under.shape), likeliest)
        states = standing.rules[self.book.diagnosing]
        fired = states == TRUE
        still_open = self.vote.relevant(fired, states == OPEN).sum(axis=0) / max(len(states), 1)
        mixed += FREQUENCIES_SAY * np.sqrt(still_open) * (weights - mixed)
        return _among(mixed, allowed), np.asarray(self.vote.relevant(fired, uncounted).any(axis=0))


def _among(probabilities: Floats, allowed: Mask) -> Floats:
    """Shared out among the allowed diagnoses. Rounded, so that a tie is a tie in any order of summing."""
    if not allowed.all():
        probabilities = (probabilities + 1e-300) * allowed
        probabilities /= probabilities.sum(axis=0)
    return probabilities.round(9)


def _slices(size: int, breadth: int) -> Iterator[slice]:
    step = max(_WORKING_SIZE // breadth, 1)
    return (slice(start, min(start + step, size)) for start in range(0, max(size, 1), step))
