"""How well rules do on cases that they were not learned from. Repeats must be gone from the cases by now."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.miner.evaluate.flagging import threshold, with_thresholds
from whydx.miner.evaluate.folds import folds
from whydx.miner.evaluate.outcome import Outcome, Trial, score
from whydx.miner.jobs import run_jobs
from whydx.miner.method import NoRules, Progress, unwatched
from whydx.miner.recipe import Recipe
from whydx.miner.repeats import patterns

ESTIMATE_FOLDS = 5
ESTIMATE_CASES = 10_000
ESTIMATE_WORK = 3e8
"""An estimate tries no more folds once it has held out that many cases, or has done this much work."""
INTERVIEW_WORK = 12_000
"""Interviews times diagnoses in an estimate. An evaluation plays five times as many."""


def cross_validate(
    cases: Cases,
    recipe: Recipe,
    count: int = 10,
    interviews: int | None = None,
    progress: Progress = unwatched,
) -> Trial:
    """All learning happens inside each fold: cuts, the choice of findings, rules and `flag_at`."""
    if count < 2:
        raise InputError(f"--folds is at least 2, not {count}.")
    if one_row_each(cases):
        raise InputError(
            f"{cases.source}: each diagnosis has one row, or one set of answers, so none can be held out. "
            "Learn from this table, and score the rules on a table of patients with --kb."
        )
    recipe, count = replace(recipe, must_catch=recipe.caught_in(cases)), min(count, len(cases))
    each = math.ceil((5 * interview_budget(cases) if interviews is None else interviews) / count)
    return Trial.pooled(list(run_jobs(partial(_fold, recipe, each), folds(cases, count), count, progress)))


def estimate(
    cases: Cases,
    recipe: Recipe,
    progress: Progress = unwatched,
    interviews: int = 0,
    flag_at: Mapping[str, float] | None = None,
) -> Trial:
    """What to expect on new cases, at a bounded cost. The folds share one threshold for each diagnosis.

    It is that of `flag_at` or, for the recipe's `must_catch`, it is chosen from all the folds' estimates.
    """
    work = len(cases) * max(len(cases.findings), 1) * (len(cases.diagnoses) + 20)
    affordable = min(int(ESTIMATE_WORK / work), math.ceil(ESTIMATE_FOLDS * ESTIMATE_CASES / len(cases)))
    count = ESTIMATE_FOLDS if recipe.must_catch else min(max(affordable, 1), ESTIMATE_FOLDS)
    splits = islice(folds(cases, ESTIMATE_FOLDS), count)
    fitted = list(run_jobs(partial(_fitted, recipe), splits, count, lambda done: progress(done / 2)))
    flag_at = dict(flag_at or {})
    if recipe.must_catch:
        held_out = Outcome.joined([score(kb, some, 0) for kb, some in fitted])
        for d, name in enumerate(cases.diagnoses):
            if name in recipe.must_catch and cases.sizes[d]:
                risk, has = held_out.estimate[d], held_out.truth == d
                flag_at[name] = threshold(risk[has], risk[~has], recipe.sensitivity)
    trials = []
    for kb, some in fitted:
        trials.append(score(with_thresholds(kb, flag_at), some, math.ceil(interviews / count)))
        progress((1 + len(trials) / len(fitted)) / 2)
    return Trial.pooled(trials)


def interview_budget(cases: Cases) -> int:
    return min(max(INTERVIEW_WORK // len(cases.diagnoses), 30), 1000)


def one_row_each(cases: Cases) -> bool:
    """Whether the table describes diseases, not patients: held out, a disease would have no case left."""
    first = np.unique(patterns([cases.labels, *cases.columns.values()], len(cases)), return_index=True)[1]
    once = np.bincount(cases.labels[first], minlength=len(cases.diagnoses)) == 1
    return bool(once.sum() >= min(3, len(cases)) and cases.sizes[once].sum() > 0.8 * len(cases))


def _fold(recipe: Recipe, interviews: int, split: tuple[Cases, Cases]) -> Trial:
    kb, held_out = _fitted(recipe, split)
    if recipe.must_catch:
        kb = with_thresholds(kb, estimate(split[0], recipe).flag_at[0])
    return score(kb, held_out, interviews)


def _fitted(recipe: Recipe, split: tuple[Cases, Cases]) -> tuple[KnowledgeBase, Cases]:
    training, held_out = split
    try:
        kb = recipe.learn(training).kb
    except NoRules:  # then the fold can only guess
        sizes = zip(training.diagnoses, training.sizes.tolist(), strict=True)
        kb = KnowledgeBase({}, {name: Diagnosis(name, cases=size) for name, size in sizes}, ())
    return kb, held_out.keep(kb.findings)
