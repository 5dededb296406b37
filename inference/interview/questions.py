"""Which question to ask next, and when to stop. The choice depends on the answers alone, not on their order.

The question asked is the one that tells most about the diagnosis for its cost. The interview stops once no
question is likely enough to put a wrong verdict right.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from whydx.inference.interview.completions import Forecaster, Outlook
from whydx.inference.rule_arrays import OPEN, TRUE, Cells, Floats, Mask, Positions, Standing
from whydx.inference.verdict.reasoner import SETTLED, Reasoner, Verdicts
from whydx.kb.cases import Column
from whydx.kb.model import KnowledgeBase, Rule

WORTH = 0.0105
"""The gain in the chance of being right for which a cheap question, and what it leads to, is asked."""
DEAR = 10
"""A finding that costs this many times as much as another waits until the other can no longer matter."""
DISMISSED = 0.02
"""A diagnosis that makes the answers this much less likely than the leader does is out of the running."""
BONUS = 2.0
"""How much more a question counts if it is sure to fire the first rule for the final verdict."""
PATIENCE = 1
"""After this many times "don't know", and no answer, a question is taken to have half its chance of one."""

Waiting = dict[int, list[int]]
"""Findings that can be asked, and the open rules that each serves."""


@dataclass(frozen=True)
class Ask:
    """A finding worth asking, and the open rules that wait for it."""

    finding: int
    rules: tuple[int, ...]


class Interview:
    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.book = book = reasoner.book
        self._costs = np.array([max(scale.finding.cost, 1e-6) for scale in book.scales])
        self._forecaster = Forecaster(reasoner)
        self._answerable = _answerable(reasoner.kb)
        self._hallmarks = np.array([_is_hallmark(book.kb, rule) for rule in reasoner.vote.rules], np.bool_)
        self._row = {r: row for row, r in enumerate(book.diagnosing.tolist())}

    def next(self, cells: Cells, declined: Collection[int], thorough: bool = False) -> Ask | None:
        """The next question for one case, or None. A thorough interview stops only once it is settled."""
        standing = self.book.stand(cells)
        alerts = self._waiting(standing, self.book.alerting, declined, urgent=True)
        alerts = alerts or self._waiting(standing, self.reasoner.overrides.rules, declined, whole=True)
        if alerts:
            f = min(alerts, key=lambda f: (self._costs[f], -len(alerts[f]), alerts[f][0]))
            return Ask(f, tuple(alerts[f]))
        verdict = self.reasoner.decide(standing)
        waiting = self._waiting(standing, self._relevant(verdict), declined)
        if not waiting:
            return None
        outlook = self._forecaster.outlook(cells)
        telling = self._telling(outlook, waiting)
        best = self._ranked(waiting, telling * (1 + BONUS * self._firing(standing, outlook, waiting)))[0]
        if thorough or not verdict.has_probability[0]:
            return best
        answered = np.count_nonzero(cells[:, 0] != self.book.unknown)
        patience = (answered + PATIENCE) / (answered + PATIENCE + len(declined))
        if self._worth_going_on(verdict, outlook, waiting, telling * patience**2):
            return best
        last = self._last_question(standing, verdict, outlook, declined)
        return best if last and self._costs[last.finding] >= DEAR * self._costs[best.finding] else last

    def useful(self, cells: Cells) -> list[Ask]:
        """The missing answers that could still change one case's verdict, the most telling first."""
        standing = self.book.stand(cells)
        relevant = self._relevant(self.reasoner.decide(standing))
        waiting = self._waiting(standing, relevant, (), urgent=True)
        return (
            self._ranked(waiting, self._telling(self._forecaster.outlook(cells), waiting)) if waiting else []
        )

    def _telling(self, outlook: Outlook, waiting: Waiting) -> Floats:
        return self._forecaster.telling(outlook, list(waiting)) * self._answerable[list(waiting)]

    def _worth_going_on(self, verdict: Verdicts, outlook: Outlook, waiting: Waiting, telling: Floats) -> bool:
        """Whether one answer would gain enough, or more answers would probably lift a leader over the bar.

        An answer is credited with the root of its share in what all answers would gain, since it also
        shows which to ask next. A dearer one must gain more.
        """
        bar = self.reasoner.kb.min_probability
        if verdict.probability[0] <= bar and np.mean(outlook.shares[verdict.leading[0]] > bar) > 0.5:
            return True
        dearness = np.sqrt(self._costs[list(waiting)] / max(self._costs.min(), 1)).clip(1, 5)
        return bool((outlook.regret(verdict.leading[0]) * np.sqrt(telling) >= WORTH * dearness).any())

    def _last_question(
        self, standing: Standing, verdict: Verdicts, outlook: Outlook, declined: Collection[int]
    ) -> Ask | None:
        """What is asked however sure the verdict: a rare rival's hallmark, then a rule for the leader."""
        diagnosing, diagnosis_of = self.book.diagnosing, self.reasoner.vote.diagnosis_of
        leading, likelihood = verdict.leading[0], outlook.weights / self.reasoner.expectation.prior
        rivals = verdict.contenders[:, 0] & (likelihood >= DISMISSED * likelihood[leading])
        hallmarks = diagnosing[self._hallmarks & rivals[diagnosis_of] & (diagnosis_of != leading)]
        hallmarks = (
            hallmarks[[self._overturns(standing, r) for r in hallmarks]] if len(hallmarks) else hallmarks
        )
        if waiting := self._waiting(standing, hallmarks, declined, whole=True):
            return self._ranked(waiting, self._telling(outlook, waiting))[0]
        own = diagnosing[(diagnosis_of == leading) & (self.reasoner.vote.weights >= 0)]
        if (standing.rules[own] == TRUE).any():
            return None
        waiting = self._waiting(standing, own, declined, whole=True)
        return self._ranked(waiting, self._firing(standing, outlook, waiting))[0] if waiting else None

    def _overturns(self, standing: Standing, rule: int) -> bool:
        """Whether a rule is open and, if it fired in a case of its diagnosis, would put that first."""
        if standing.rules[rule, 0] != OPEN:
            return False
        vote, row = self.reasoner.vote, self._row[rule]
        chances = self.reasoner.expectation.chances(standing, self.book.diagnosing)[0][
            :, vote.diagnosis_of[row]
        ]
        chances[row] = 1
        return bool(vote.probabilities(chances).argmax() == vote.diagnosis_of[row])

    def _firing(self, standing: Standing, outlook: Outlook, waiting: Waiting) -> Floats:
        """For each finding, how likely it is to lead soon to the first fired rule for the final verdict."""
        vote, diagnosing, results = self.reasoner.vote, self.book.diagnosing, outlook.results
        backed = vote.any_for(standing.rules[diagnosing] == TRUE)[:, 0]
        unanswered = (standing.conditions[:, 0] == OPEN)[self.book.members[diagnosing]].sum(axis=1)
        first = outlook.fired & (vote.diagnosis_of[:, None] == results) & ~backed[results]
        soon = first * np.float32(0.4) ** (unanswered[:, None] - 1).astype(np.float32)
        firing = [soon[[self._row[r] for r in rules]].max(axis=0).mean() for rules in waiting.values()]
        return np.asarray(np.array(firing, dtype=np.float64) * self._answerable[list(waiting)])

    def _relevant(self, verdict: Verdicts) -> Positions:
        """The open rules that could change the verdict, or give it a fired rule to rest on."""
        vote, states = self.reasoner.vote, verdict.rules[self.book.diagnosing]
        relevant = vote.relevant(states == TRUE, states == OPEN)[:, 0]
        if verdict.status[0] == SETTLED and (states[vote.diagnosis_of == verdict.leading[0]] == TRUE).any():
            return self.book.diagnosing[:0]
        if verdict.named[0] and self.reasoner.kb.method != "first-match":
            relevant = relevant & verdict.contenders[vote.diagnosis_of, 0]
        return self.book.diagnosing[relevant]

    def _waiting(
        self,
        standing: Standing,
        rules: Positions,
        declined: Collection[int],
        urgent: bool = False,
        whole: bool = False,
    ) -> Waiting:
        """What can be asked now for these rules, if open. With `whole`, only if they can still fire."""
        book = self.book
        is_open, open_rule = (standing.conditions[:, 0] == OPEN).tolist(), standing.rules[:, 0] == OPEN
        finding_of: list[int] = book.finding_of.tolist()
        behind: dict[int, set[int]] = {}

        def questions(conditions: list[int]) -> set[int]:
            findings = [finding_of[c] for c in conditions if is_open[c]]
            return {q for f in findings for q in behind.get(f, (f,)) if q not in declined}

        for f in book.fallbacks:
            if f in book.deriving:
                behind[f] = set()
                for r, _ in book.deriving[f]:
                    if standing.rules[r, 0] == TRUE:
                        break
                    behind[f] |= questions(book.members[r].tolist()) if open_rule[r] else set()
            elif any(is_open[c] for c in book.gates[f]):
                # Where nobody can say whether a question applies, only an alert is reason to ask it.
                behind[f] = questions(book.gates[f].tolist()) or ({f} if urgent else set())
        waiting: Waiting = {}
        rules = rules[open_rule[rules]]
        for r, conditions in zip(rules.tolist(), book.members[rules].tolist(), strict=True):
            if whole and not all(questions([c]) for c in conditions if is_open[c]):
                continue
            for f in questions(conditions):
                waiting.setdefault(f, []).append(r)
        return dict(sorted(waiting.items()))

    def _ranked(self, waiting: Waiting, merits: Floats) -> list[Ask]:
        cheapest, merit = self._costs[list(waiting)].min(), dict(zip(waiting, merits.round(6), strict=True))

        def rank(f: int) -> tuple[bool, float, int]:
            return self._costs[f] >= DEAR * cheapest, -merit[f] / self._costs[f], -len(waiting[f])

        return [Ask(f, tuple(waiting[f])) for f in sorted(waiting, key=rank)]

    def play(self, columns: Mapping[str, Column], size: int) -> tuple[dict[str, Column], Mask]:
        """Interview each case of a table: the answers that were asked for, and which findings those were.

        Cases that have answered alike so far share the work of choosing their next question.
        """
        book = self.book
        truth = book.encode(columns, size)
        asked = np.zeros(truth.shape, dtype=np.bool_)
        branches = [(book.unknown[:, None].copy(), frozenset[int](), np.arange(size))]
        while branches:
            cells, declined, cases = branches.pop()
            if ask := self.next(cells, declined):
                f = ask.finding
                asked[f, cases] = True
                for cell in np.unique(truth[f, cases]):
                    answered = cells.copy()
                    answered[f] = cell
                    unknown = {f} if cell == book.unknown[f] else set()
                    branches.append((answered, declined | unknown, cases[truth[f, cases] == cell]))
        blank = {name: np.nan if book.kb.findings[name].numeric else -1 for name in columns}
        return {
            n: np.where(asked[book.position[n]], column, blank[n]) for n, column in columns.items()
        }, asked


def _answerable(kb: KnowledgeBase) -> Floats:
    """For each finding, the share of past cases that had an answer: some can seldom be answered."""
    shares = np.ones(len(kb.findings))
    for f, (name, finding) in enumerate(kb.findings.items()):
        counts = kb.frequencies[name].counts if name in kb.frequencies and not finding.ask_if else {}
        cases = sum(kb.diagnoses[d].cases or 0 for d in counts if d in kb.diagnoses)
        if cases:
            shares[f] = min(sum(map(sum, counts.values())) / cases, 1)
    return shares


def _is_hallmark(kb: KnowledgeBase, rule: Rule) -> bool:
    """Whether a rule is mostly right and most cases of its diagnosis meet it, or a person wrote it."""
    if rule.counts is None:
        return True
    correct, matched, _ = rule.counts
    return correct >= max(3, matched / 2, 0.75 * (kb.diagnoses[rule.diagnosis or ""].cases or 0))
