"""How well rules do on cases that they were not learned from."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import partial

import numpy as np

from whydx.inference.batch import judge
from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.miner.evaluate.folds import folds
from whydx.miner.jobs import run_jobs
from whydx.miner.method import NoRules, Progress, unwatched
from whydx.miner.recipe import Recipe
from whydx.miner.sampling import sample_of

BINS = 10
INTERVIEWS = 2000
"""The most cases that are played as consultations in one evaluation."""
ESTIMATE_FOLDS = 5
ESTIMATE_CASES = 20_000


@dataclass(frozen=True)
class Outcome:
    """What became of each held-out case. Diagnoses are positions in the table's."""

    truth: Positions
    leading: Positions
    guess: Positions
    """The commonest diagnosis of the cases that were learned from."""
    probability: Floats
    status: Positions
    questions: Positions
    interview_right: Mask
    """These two are for the cases that were interviewed."""
    rules: Positions
    """One figure for each fold."""

    @classmethod
    def joined(cls, parts: Iterable["Outcome"]) -> "Outcome":
        parts = list(parts)
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    @property
    def right(self) -> Mask:
        return np.asarray(self.leading == self.truth)

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def guessing(self) -> float:
        return float(np.mean(self.guess == self.truth))

    @property
    def beats_guessing(self) -> bool:
        """By a one-sided sign test at 5%, on the cases that only one of the two gets right."""
        guessed = self.guess == self.truth
        wins, losses = int((self.right & ~guessed).sum()), int((~self.right & guessed).sum())
        return wins - losses > 1.645 * math.sqrt(wins + losses)

    def confusion(self, diagnoses: int) -> Positions:
        """Counts by true diagnosis (rows) and leading diagnosis (columns)."""
        return np.bincount(self.truth * diagnoses + self.leading, minlength=diagnoses**2).reshape(
            diagnoses, -1
        )


def calibration(probability: Floats, right: Mask) -> list[tuple[float, float, int]]:
    """For each tenth of probability that occurs: the mean stated, the share right, and the cases."""
    stated = ~np.isnan(probability)
    probability, right = probability[stated], right[stated]
    bins = np.minimum(probability * BINS, BINS - 1).astype(np.intp)
    groups = (bins == b for b in np.unique(bins))
    return [(float(probability[g].mean()), float(right[g].mean()), int(g.sum())) for g in groups]


def calibration_error(probability: Floats, right: Mask) -> float:
    """|stated - right| over ten equal bins, weighted by their cases. NaN if no probability was stated."""
    table = calibration(probability, right)
    total = sum(cases for _, _, cases in table)
    return sum(abs(stated - share) * cases for stated, share, cases in table) / total if total else math.nan


def score(kb: KnowledgeBase, cases: Cases, interviews: int = INTERVIEWS) -> Outcome:
    """A rule file on cases coded by its findings, whose diagnoses begin with its own."""
    reasoner = Reasoner(kb)
    verdicts = judge(reasoner, cases).verdicts
    sample = cases.take(sample_of(len(cases), interviews))
    played = judge(reasoner, sample, interview=bool(len(sample)))
    sizes = [diagnosis.cases or 0 for diagnosis in kb.diagnoses.values()]
    return Outcome(
        truth=cases.labels.astype(np.intp),
        leading=verdicts.leading,
        guess=np.full(len(cases), np.argmax(sizes if any(sizes) else cases.sizes)),
        probability=verdicts.probability,
        status=verdicts.status,
        questions=np.zeros(0, np.intp) if played.asked is None else played.asked.sum(axis=0),
        interview_right=played.verdicts.leading == sample.labels,
        rules=np.array([len(kb.active_rules)]),
    )


def cross_validate(
    cases: Cases,
    recipe: Recipe,
    count: int = 10,
    interviews: int = INTERVIEWS,
    progress: Progress = unwatched,
) -> Outcome:
    """All learning happens inside each fold: cuts, the choice of findings, rules and frequencies."""
    if count < 2:
        raise InputError(f"--folds is at least 2, not {count}.")
    return _held_out(recipe, folds(cases, count), count, math.ceil(interviews / count), progress)


def estimate(cases: Cases, recipe: Recipe, progress: Progress = unwatched) -> Outcome:
    """What to expect on new cases, cheaply: a few folds or, from a large table, two samples of it."""
    if len(cases) <= ESTIMATE_CASES:
        return cross_validate(cases, recipe, ESTIMATE_FOLDS, 0, progress)
    sample = cases.take(sample_of(len(cases), 2 * ESTIMATE_CASES))
    return _held_out(recipe, [next(folds(sample, 2))], 1, 0, progress)


def _held_out(
    recipe: Recipe, splits: Iterable[tuple[Cases, Cases]], count: int, interviews: int, progress: Progress
) -> Outcome:
    return Outcome.joined(run_jobs(partial(_fold, recipe, interviews), splits, count, progress))


def _fold(recipe: Recipe, interviews: int, split: tuple[Cases, Cases]) -> Outcome:
    training, held_out = split
    try:
        kb = recipe.learn(training).kb
    except NoRules:  # then the fold can only guess
        sizes = zip(training.diagnoses, training.sizes.tolist(), strict=True)
        kb = KnowledgeBase({}, {name: Diagnosis(name, cases=size) for name, size in sizes}, ())
    return score(kb, held_out.keep(kb.findings), interviews)
