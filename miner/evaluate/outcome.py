"""What a rule file makes of cases whose diagnoses are known, with all answers and after an interview."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, mannwhitneyu

from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.miner.repeats import patterns, rank_in_group


@dataclass(frozen=True)
class Outcome:
    """The last axis of each array is the case. Diagnoses are positions in the table's."""

    rows: NDArray[np.int64]
    weight: Floats
    """How many of the table's cases each one stands for."""
    truth: Positions
    guess: Positions
    """The commonest diagnosis of the cases that were learned from."""
    leading: Positions
    status: Positions
    probability: Floats
    questions: Positions
    estimate: Floats
    flagged: Mask
    """These two are by diagnosis."""

    def __len__(self) -> int:
        return len(self.truth)

    @staticmethod
    def joined(parts: Sequence["Outcome"]) -> "Outcome":
        return Outcome(*(np.hstack([getattr(part, f.name) for part in parts]) for f in fields(Outcome)))

    def take(self, chosen: Mask) -> "Outcome":
        return Outcome(*(getattr(self, field.name)[..., chosen] for field in fields(Outcome)))

    def mean(self, values: NDArray[Any]) -> float:
        return float(np.average(values, weights=self.weight))

    @property
    def right(self) -> Mask:
        return np.asarray(self.leading == self.truth)

    @property
    def accuracy(self) -> float:
        return self.mean(self.right)

    @property
    def guessing(self) -> float:
        return self.mean(self.guess == self.truth)

    @property
    def beats_guessing(self) -> bool:
        """Whether it is right more often (sign test at 5%), or ranks some diagnosis's cases above the rest.

        The second (Mann-Whitney, at 0.5% over all diagnoses) credits rules that tell high risk from low
        for a diagnosis that seldom leads.
        """
        guessed = self.guess == self.truth
        wins, losses = int((self.right & ~guessed).sum()), int((~self.right & guessed).sum())
        if wins and binomtest(wins, wins + losses, alternative="greater").pvalue < 0.05:
            return True
        groups = [(self.estimate[d], self.truth == d) for d in np.unique(self.truth)]
        return len(groups) > 1 and any(
            mannwhitneyu(risk[has], risk[~has], alternative="greater").pvalue < 0.005 / len(groups)
            for risk, has in groups
        )


@dataclass(frozen=True)
class Trial(Outcome):
    """The outcome with all answers, and what else was found on the way."""

    interviewed: Outcome
    rules: Positions
    flag_at: tuple[Mapping[str, float], ...]
    """These two have an entry for each rule file that was tried."""

    @property
    def watched(self) -> set[str]:
        """The diagnoses that have a threshold."""
        return {name for thresholds in self.flag_at for name in thresholds}

    @staticmethod
    def pooled(parts: Sequence["Trial"]) -> "Trial":
        return Trial(
            **vars(Outcome.joined(parts)),
            interviewed=Outcome.joined([part.interviewed for part in parts]),
            rules=np.hstack([part.rules for part in parts]),
            flag_at=tuple(thresholds for part in parts for thresholds in part.flag_at),
        )


def score(kb: KnowledgeBase, cases: Cases, interviews: int) -> Trial:
    """A rule file on cases coded by its findings, whose diagnoses begin with its own."""
    reasoner, flag_at = Reasoner(kb), thresholds_of(kb)
    sizes = [diagnosis.cases or 0 for diagnosis in kb.diagnoses.values()]
    guess = np.argmax(sizes if any(sizes) else cases.sizes)

    def outcome(some: Cases, interview: bool) -> Outcome:
        columns, questions = some.columns, np.zeros(len(some), np.intp)
        if interview and len(some) and kb.active_rules:
            columns, asked = Interview(reasoner).play(columns, len(some), _complaints(kb, some))
            questions = asked.sum(axis=0)
        verdicts = reasoner.verdicts(columns, len(some))
        undeclared = (0, len(cases.diagnoses) - len(kb.diagnoses)), (0, 0)
        return Outcome(
            rows=some.rows,
            weight=cases.sizes[some.labels] / some.sizes[some.labels],
            truth=some.labels.astype(np.intp),
            guess=np.full(len(some), guess),
            leading=verdicts.leading,
            status=verdicts.status,
            probability=verdicts.probability,
            questions=questions,
            estimate=np.pad(verdicts.estimate, undeclared),
            flagged=np.pad(verdicts.flagged, undeclared),
        )

    return Trial(
        **vars(outcome(cases, interview=False)),
        interviewed=outcome(_to_interview(cases, interviews, flag_at), interview=True),
        rules=np.array([len(kb.active_rules)]),
        flag_at=(flag_at,),
    )


def thresholds_of(kb: KnowledgeBase) -> dict[str, float]:
    return {name: d.flag_at for name, d in kb.diagnoses.items() if d.flag_at is not None}


def _to_interview(cases: Cases, most: int, watched: Collection[str]) -> Cases:
    """Each diagnosis's cases in turn, so that the rare are all taken; and as many again of the `watched`.

    Cases with the same answers share one interview, so a table of few different rows is taken whole.
    """
    if most and patterns(cases.columns.values(), len(cases)).max() < most:
        return cases
    chance = np.random.default_rng(0).random(len(cases))
    order = np.argsort(rank_in_group(cases.labels, by=chance) + chance)
    is_watched = np.array([name in watched for name in cases.diagnoses])[cases.labels[order]]
    return cases.take(np.union1d(order[:most], order[is_watched][:most]))


def _complaints(kb: KnowledgeBase, cases: Cases) -> Mask:
    """By finding and case: where a consultation opens with the complaint, one of its symptoms, by chance."""
    has = np.zeros((len(kb.findings), len(cases)), np.bool_)
    for f, (name, finding) in enumerate(kb.findings.items()):
        if kb.opening and finding.present and name in cases.columns and name in (cases.symptoms or [name]):
            yes = float(finding.present) if finding.numeric else finding.values.index(finding.present)
            has[f] = cases.columns[name] == yes
    chance = np.random.default_rng(0).random(len(cases))[patterns(cases.columns.values(), len(cases))]
    return np.asarray(has & (has.cumsum(axis=0) == 1 + np.floor(chance * has.sum(axis=0))))
