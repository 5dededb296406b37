"""Which question to ask next, and when to stop. The choice depends on the answers alone, not on their order.

`Turn.question` lists the reasons for asking, in their order. docs/points.md has them in plain words.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whydx.inference.interview.completions import Completions, Forecaster
from whydx.inference.interview.waiting import Waiting, waiting
from whydx.inference.rule_arrays import OPEN, TRUE, Floats, Mask, Positions, Standing
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Column
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.rarity import is_hallmark

WORTH = 0.0065
"""The gain in the chance of being right for which a cheap question, and what it leads to, is asked."""
RARE_WORTH = 0.005
"""The same, when each diagnosis counts alike however rare it is."""
FLAG_WORTH = 0.03
"""The same for the net benefit of flagging a diagnosis, as a share of its `flag_at`."""
LAG = 0.15
"""How far the fired rules' probability may stay below the estimate."""
PROGRESS = 0.1
"""The points that a question must be expected to add to the leader's, to be asked for that alone."""
REASON = 2.0
"""The points that a first convincing rule counts as."""
COSTLY = 10
"""A finding that costs this many times as much as another waits until the other can no longer matter."""
DISMISSED = 0.01
"""A diagnosis that makes the answers this much less likely than the leader does is out of the running."""
TYPICAL = 3
"""So many of the leader's commonest signs are checked before it is named."""
MOST_ANSWERS = 25
"""An interview from a complaint, or one that has found no sign, ends here unless it is asked to go on."""


@dataclass(frozen=True)
class Ask:
    """A finding worth asking, and the open rules that wait for it."""

    finding: int
    rules: tuple[int, ...]


class Interview:
    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.book = book = reasoner.book
        self.forecaster = Forecaster(reasoner)
        self.costs = np.array([max(scale.finding.cost, 1e-6) for scale in book.scales])
        self.answerable = reasoner.estimator.answered @ reasoner.estimator.prior
        self.hallmarks = np.array([_is_hallmark(book.kb, rule) for rule in reasoner.vote.rules], np.bool_)
        tested = np.array([bool(on) for on in book.conditions_on], dtype=np.bool_)
        self.presence = reasoner.estimator.signs.presence * tested[:, None]
        """P(the sign is present | diagnosis), by finding and diagnosis; 0 where no rule tests it."""

    def next(self, standing: Standing, declined: Collection[int], thorough: bool = False) -> Ask | None:
        """The next question for one case, or None. A thorough interview asks all that could matter."""
        return Turn(self, standing, declined).question(thorough)

    def useful(self, standing: Standing) -> list[Ask]:
        """The missing answers that could still change one case's verdict, the most informative first."""
        turn = Turn(self, standing, ())
        relevant = waiting(self.book, standing, turn.relevant_rules, (), urgent=True)
        return [_ask(relevant, f) for f in turn.ranked(relevant, turn.gains)] if relevant else []

    def play(
        self, columns: Mapping[str, Column], size: int, told: Mask | None = None
    ) -> tuple[dict[str, Column], Mask]:
        """Interview each case of a table: the answers that were asked for, and which findings those were.

        Answers that are `told`, by finding and case, are given first. Cases that have answered alike so far
        share the work of choosing their next question.
        """
        book = self.book
        truth = book.encode(columns, size)
        asked = np.zeros(truth.shape, dtype=np.bool_)
        told = asked.copy() if told is None else told
        starts, start = np.unique(np.where(told, truth, book.unknown[:, None]), axis=1, return_inverse=True)
        branches = [
            (starts[:, [s]], frozenset[int](), np.flatnonzero(start == s)) for s in range(starts.shape[1])
        ]
        while branches:
            cells, declined, cases = branches.pop()
            if ask := self.next(book.stand(cells), declined):
                f = ask.finding
                asked[f, cases] = True
                for cell in np.unique(truth[f, cases]):
                    answered = cells.copy()
                    answered[f] = cell
                    unknown = {f} if cell == book.unknown[f] else set()
                    branches.append((answered, declined | unknown, cases[truth[f, cases] == cell]))
        blank = {name: np.nan if book.kb.findings[name].numeric else -1 for name in columns}
        known = asked | told
        given = {n: np.where(known[book.position[n]], column, blank[n]) for n, column in columns.items()}
        return given, asked


class Turn:
    """The choice of one question. Each reason for asking gives a question, or None."""

    def __init__(self, interview: Interview, standing: Standing, declined: Collection[int]) -> None:
        self.interview, self.standing, self.declined = interview, standing, declined
        self.reasoner, self.book, self.vote = interview.reasoner, interview.book, interview.reasoner.vote
        self.verdict = self.reasoner.decide(standing)
        self.leading = int(self.verdict.leading[0])
        self.states = standing.rules[self.book.diagnosing, 0]
        self.known = standing.answers[:, 0] != self.book.unknown

    def question(self, thorough: bool) -> Ask | None:
        book, kb = self.book, self.book.kb
        alerts = waiting(book, self.standing, book.alerting, self.declined, urgent=True)
        overrides = waiting(
            book, self.standing, self.reasoner.overrides.rules, self.declined, urgent=True
        ).able_to_fire()
        required = self._required(alerts) or self._required(overrides)
        costs = self.interview.costs
        if kb.opening:  # the complaint is followed up first, and with it the alerts that it has half raised
            conditions = np.hstack([book.members[alerts.rules], book.gates[alerts.findings]])
            begun = (self.standing.conditions[conditions, 0] == TRUE) & (conditions < len(book.conditions))
            first = self._required(alerts.where(begun.any(axis=1)))
        else:
            first = self._required(alerts) or self._required(
                overrides.where(costs[overrides.findings] < COSTLY * costs.min(initial=np.inf))
            )
        if first or not self.relevant:
            return first or required
        if thorough:
            return self._most_informative()
        # What alerts and overrides may yet ask counts already, also if it waits for another answer.
        urgent = book.members[np.append(alerts.rules, overrides.rules)]
        waited_for = book.finding_of[urgent[self.standing.conditions[urgent, 0] == OPEN]]
        answers = self.known.sum() + len({*self.declined, *waited_for, *alerts.findings, *overrides.findings})
        no_sign = kb.needs_a_sign and not self.reasoner.shows_something(self.standing.answers)[0]
        if answers >= MOST_ANSWERS and (kb.opening or no_sign):
            return required
        if not self.verdict.has_probability[0]:
            return self._most_informative()
        if self.reasoner.estimator.signs.refuted(self.standing.answers, self.verdict.leading)[0]:
            return self._typical(2 * TYPICAL) or self._for_a_flag() or self._for_a_hallmark() or required
        last = (
            (self._for_a_flag() if self.verdict.flagged.any() else None)
            or self._to_be_right()
            or (self._typical(TYPICAL) if kb.opening else None)
            or self._for_the_rare()
            or self._for_a_flag()
            or self._for_a_hallmark()
            or (self._for_a_sign() if no_sign else self._for_a_reason())
        )
        if last and costs[last.finding] >= COSTLY * costs[self.relevant.findings].min():
            return self._most_informative()
        return last or required

    @cached_property
    def relevant_rules(self) -> Positions:
        """The open rules that could change the verdict, or give it a reason or a flag."""
        vote, verdict, states = self.vote, self.verdict, self.states[:, None]
        relevant = (
            vote.relevant(states == TRUE, states == OPEN)[:, 0] & ~verdict.excluded[vote.diagnosis_of, 0]
        )
        if verdict.decided[0] or verdict.conflict[0]:
            relevant[:] = False
        elif verdict.named[0] and not verdict.has_probability[0]:
            possible = verdict.askable_contenders[:, 0]
            backed = (self.states[vote.diagnosis_of == self.leading] == TRUE).any()
            if possible.sum() == 1 and backed:
                relevant[:] = False
            elif self.book.kb.method != "first-match":
                relevant &= possible[vote.diagnosis_of]
        return np.asarray(self.book.diagnosing[relevant])

    @cached_property
    def relevant(self) -> Waiting:
        return waiting(self.book, self.standing, self.relevant_rules, self.declined)

    @cached_property
    def completions(self) -> Completions:
        allowed = ~self.verdict.excluded[:, 0] | self.verdict.conflict[0]
        return self.interview.forecaster.complete(self.standing.answers, allowed)

    @cached_property
    def gains(self) -> Floats:
        return self._gains(np.ones(len(self.book.kb.diagnoses)))

    def _gains(self, emphasis: Floats) -> Floats:
        return np.asarray(
            self.interview.forecaster.gains(self.completions, emphasis) * self.interview.answerable
        )

    def ranked(self, among: Waiting, merits: Floats) -> list[int]:
        """The findings by merit for cost, the costly ones last."""
        findings, rules = np.unique(among.findings, return_counts=True)
        costs = self.interview.costs[findings]
        order = np.lexsort((-rules, -merits[findings].round(6) / costs, costs >= COSTLY * costs.min()))
        return list(findings[order].tolist())

    def _best(self, among: Waiting, merits: Floats) -> Ask | None:
        return _ask(among, self.ranked(among, merits)[0]) if among else None

    def _required(self, among: Waiting) -> Ask | None:
        """The cheapest question, and of those the one that most rules wait for."""
        if not among:
            return None
        rules = np.bincount(among.findings)[among.findings]
        return _ask(among, int(among.findings[np.lexsort((-rules, self.interview.costs[among.findings]))[0]]))

    def _most_informative(self, gains: Floats | None = None) -> Ask | None:
        """Questions that are likely to fire the first convincing rule for the final verdict count more."""
        vote, completions = self.vote, self.completions
        backed = vote.any_for(((self.states == TRUE) & vote.convincing)[:, None])[:, 0]
        wanted = np.flatnonzero(vote.convincing & ~backed[vote.diagnosis_of] & (self.states == OPEN))
        wins = vote.diagnosis_of[wanted, None] == completions.probabilities.round(9).argmax(axis=0)
        chances = np.zeros(len(self.states))
        chances[wanted] = (completions.fired[self.book.diagnosing[wanted]] & wins).mean(axis=1)
        bonus = self._soon(chances).clip(0, 1)
        return self._best(self.relevant, (self.gains if gains is None else gains) * (1 + bonus))

    def _soon(self, worth: Floats) -> Floats:
        """For each finding, its share in the `worth` of each diagnosing rule that waits for it."""
        among, by_rule = self.relevant.able_to_fire(), np.zeros(len(self.book.rules))
        by_rule[self.book.diagnosing] = worth
        parts = by_rule[among.rules] / np.bincount(among.rules)[among.rules]
        return np.asarray(
            np.bincount(among.findings, parts, len(self.book.scales)) * self.interview.answerable
        )

    def _pays(self, regret: float, gains: Floats, worth: float) -> bool:
        """Whether regret × √(a question's share of the information) ≥ worth × √cost, for some question.

        The regret is what all the missing answers would gain; the root credits an answer with also showing
        what to ask next. Each "don't know" lowers the chance that the next question is answered.
        """
        findings, costs = self.relevant.findings, self.interview.costs
        answered = (self.known.sum() + 1) / (self.known.sum() + 1 + len(self.declined))
        price = worth * np.sqrt(costs[findings] / max(costs.min(), 1)).clip(1, 5)
        return bool((regret * answered * np.sqrt(gains[findings]) >= price).any())

    def _to_be_right(self) -> Ask | None:
        """While more answers are likely enough to put a wrong leader right."""
        final = self.completions.probabilities
        regret = (final.max(axis=0) - final[self.leading]).mean()
        return self._most_informative() if self._pays(regret, self.gains, WORTH) else None

    def _for_the_rare(self) -> Ask | None:
        """Until the risk of a rare outcome is known, though it may never lead.

        The regret is the Brier score that more answers would save if all diagnoses were equally common, times
        how far from that they are, and divided by (diagnoses − 1)².
        """
        prior = self.reasoner.estimator.prior
        emphasis = prior.max() / prior
        final = self.completions.probabilities * emphasis[:, None]
        final /= final.sum()
        brier = (final**2 / final.sum(axis=0)).sum() - (final.sum(axis=1) ** 2).sum()
        regret = brier * (1 - len(prior) * prior.min()) / max(len(prior) - 1, 1) ** 2
        if regret < RARE_WORTH:
            return None
        gains = self._gains(emphasis)
        return self._most_informative(gains) if self._pays(regret, gains, RARE_WORTH) else None

    def _for_a_flag(self) -> Ask | None:
        """While more answers may well take a diagnosis across its `flag_at`, either way.

        The regret, in units of the threshold, is the risk that would go unflagged or, once flagged, by how
        much the risk would turn out to fall short.
        """
        thresholds = np.maximum(self.reasoner.flag_at, 1e-3)
        for d in np.flatnonzero(np.isfinite(thresholds)):
            risks = self.completions.probabilities[d] / thresholds[d]
            regret = (np.maximum(1 - risks, 0) if self.verdict.flagged[d, 0] else risks * (risks >= 1)).mean()
            if regret >= FLAG_WORTH:
                gains = self._gains(np.where(np.arange(len(thresholds)) == d, 1 / thresholds[d], 1))
                if self._pays(regret, gains, FLAG_WORTH):
                    return self._best(self.relevant, gains)
        return None

    def _for_a_hallmark(self) -> Ask | None:
        """The hallmark of a rival that is behind only because it is rare, if it would put that first."""
        vote, estimator = self.vote, self.reasoner.estimator
        likelihood = self.completions.weights / estimator.prior
        rivals = self.verdict.askable_contenders[:, 0] & (likelihood >= DISMISSED * likelihood[self.leading])
        rivals[self.leading] = False
        rows = np.flatnonzero(self.interview.hallmarks & rivals[vote.diagnosis_of] & (self.states == OPEN))
        if not len(rows):
            return None
        chances = estimator.chances(self.standing, self.book.diagnosing, vote.diagnosis_of[rows, None])[0][
            :, :, 0
        ]
        chances[rows, np.arange(len(rows))] = 1
        overturning = rows[vote.probabilities(chances).argmax(axis=0) == vote.diagnosis_of[rows]]
        among = self.relevant.able_to_fire()
        return self._best(among.where(np.isin(among.rules, self.book.diagnosing[overturning])), self.gains)

    def _for_a_sign(self) -> Ask | None:
        """The sign that is likeliest to be present."""
        chances = self.interview.presence @ self.completions.weights
        return self._best(self.relevant.where(chances[self.relevant.findings] > 0), chances)

    def _for_a_reason(self) -> Ask | None:
        """Until the fired rules say what the estimate does, and a convincing one is among them."""
        vote, verdict = self.vote, self.verdict
        estimate, probabilities = verdict.estimate[self.leading, 0], verdict.probabilities[:, 0]
        if estimate <= self.book.kb.min_probability:
            return None
        effects, convincing = (
            np.zeros(len(self.states)),
            vote.convincing & (vote.diagnosis_of == self.leading),
        )
        if not verdict.named[0] or probabilities[self.leading] < estimate - LAG:
            effects = vote.effects(probabilities, self.leading).clip(0)
        if not (self.states[convincing] == TRUE).any():
            effects += REASON * convincing
        progress = self._soon(effects * self.completions.fired[self.book.diagnosing].mean(axis=1))
        return self._best(self.relevant.where(progress[self.relevant.findings] >= PROGRESS), progress)

    def _typical(self, most: int) -> Ask | None:
        """The `most` commonest of the leader's usual signs, unless enough of those are already present."""
        presence = self.interview.presence[:, self.leading]
        typical = np.flatnonzero(presence >= 0.5)
        present = self.reasoner.estimator.signs.present(self.standing.answers)
        if present[typical].sum() >= TYPICAL:
            return None
        commonest = typical[np.argsort(-presence[typical], kind="stable")[:most]]
        return self._best(self.relevant.where(np.isin(self.relevant.findings, commonest)), presence)


def _ask(among: Waiting, finding: int) -> Ask:
    return Ask(finding, tuple(among.rules[among.findings == finding].tolist()))


def _is_hallmark(kb: KnowledgeBase, rule: Rule) -> bool:
    """A rule that a person wrote, and nobody counted, is taken for one."""
    if (rule.points or 0) < 0:
        return False
    cases = kb.diagnoses[rule.diagnosis or ""].cases or 0
    return rule.counts is None or bool(is_hallmark(rule.counts.correct, rule.counts.matched, cases))
