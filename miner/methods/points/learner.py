"""The `points` method: a short list of mined rules whose points add up, as in a clinical score.

It is a rule ensemble in the manner of Friedman and Popescu (2008), "Predictive learning via rule ensembles",
but the rules are sound class association rules, and are chosen stepwise. docs/points.md describes the steps.
"""

import math
from dataclasses import replace

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.kb.model import Rule
from whydx.kb.text import series, worded
from whydx.miner.counts.signs import needs_a_sign
from whydx.miner.jobs import on_all_cores, one_blas_thread
from whydx.miner.method import Learned, Progress, Settings
from whydx.miner.methods.points.candidates import Miner
from whydx.miner.methods.points.grid import COLUMN, Grid
from whydx.miner.methods.points.logistic import Totals
from whydx.miner.methods.points.stepwise import SMALLEST, Score
from whydx.miner.methods.points.synthetic import synthetic
from whydx.miner.methods.points.training import (
    Training,
    blanked,
    interviewed,
    whole_cases,
)
from whydx.miner.methods.points.tuning import BLANKED, INTERVIEWED, RULES, SYNTHETIC
from whydx.miner.thresholds import Thresholds

TURNS = 4, 10
"""How often each diagnosis adds rules: when there are many diagnoses, and when there are few."""
NOISE_POINTS, NOISE_BAR = 0.2, 0.9
"""Where no rule is beyond chance: the share of their points that rules keep, and the `min_probability`."""


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    grid, sizes = Grid(cases), cases.sizes
    if np.count_nonzero(sizes) < 2 or not grid.axes:
        return Learned("points", [])
    thresholds = Thresholds.of(cases, settings, support=0, confidence=0)
    if settings.min_support is None:
        thresholds = replace(thresholds, fewest=np.clip(sizes, 1, 2))
    miner = Miner(grid, thresholds, needs_a_sign(cases))
    prior = np.log(sizes + 0.1) - np.log(sizes + 0.1).mean()
    # Of two diagnoses only one needs a score, whose rules against it are those for the other.
    scored = [min(miner.diagnoses, key=sizes.__getitem__)] if miner.two else miner.diagnoses
    tests = np.zeros((len(sizes), len(grid.axes)), dtype=np.int64)
    scores = on_all_cores(lambda d: Score(miner, d, prior[d], tests), scored)
    if not any(len(score.pool) for score in scores):
        return Learned("points", [])
    with one_blas_thread():
        _choose(scores, grid, cases, prior, settings.max_rules, progress)
    if any(miner.beyond_chance(score.pool, score.diagnosis) for score in scores):
        return _written(scores, cases, prior)
    for score in scores:
        score.points = np.append(prior[score.diagnosis], NOISE_POINTS * score.points[1:])
    learned = _written(scores, cases, prior)
    note = (
        "No rule is stronger than chance would give, so all have few points, and a diagnosis is seldom named."
    )
    return replace(learned, min_probability=NOISE_BAR, notes=(note, *learned.notes))


def _choose(
    scores: list[Score], grid: Grid, cases: Cases, prior: Floats, max_rules: int | None, progress: Progress
) -> None:
    """Halfway, interviews are played on the findings that the rules use by then, and join the rows."""
    random, diagnoses = np.random.default_rng(0), int(np.count_nonzero(cases.sizes))
    real = whole = whole_cases(grid, cases)
    if (made_up := synthetic(grid, cases, real, random)) is not None:
        whole = Training.mixed(len(cases), (real, 1), (made_up, max(SYNTHETIC / len(cases), 1)))
    parts = [(whole, 1.0), (whole.masked(blanked(grid, whole, random)), BLANKED)]
    most = RULES * diagnoses // len(scores)
    if max_rules:
        most = min(
            math.ceil(2 * max_rules / len(scores)), max(most, math.ceil(max_rules / len(scores))), max_rules
        )
    turns = int(np.clip(RULES * TURNS[0] // diagnoses, *TURNS))
    totals = Totals(Training.mixed(len(cases), *parts), prior)
    for turn in range(turns):
        if turn == turns // 2:
            used = np.concatenate([score.chosen.rules[score.chosen.rules >= 0] for score in scores])
            asked = np.unique(grid.items[used, COLUMN])
            parts.append((whole.masked(interviewed(grid, whole, asked, cases.symptoms, random)), INTERVIEWED))
            totals = Totals(Training.mixed(len(cases), *parts), prior)
            for score in scores:
                score.put(totals)
        for score in scores:
            score.improve(totals, most, math.ceil(2 * most / turns))
        progress((turn + 1) / (turns + 1))
    for score in scores:
        score.add_reasons(totals, real)
        score.improve(totals, most)
    for score, allowed in zip(scores, _shared_out(scores, max_rules), strict=True):
        score.improve(totals, allowed)
    for score in scores:
        score.strengthen_hallmarks(totals, real)


def _shared_out(scores: list[Score], max_rules: int | None) -> list[int]:
    """How many of the rules that are worth most belong to each diagnosis."""
    owners = np.repeat(np.arange(len(scores)), [len(score.chosen) for score in scores])
    best = np.argsort(-np.concatenate([score.worth for score in scores]), kind="stable")[:max_rules]
    return list(np.bincount(owners[best], minlength=len(scores)).tolist())


def _written(scores: list[Score], cases: Cases, prior: Floats) -> Learned:
    """The rules by diagnosis, the strongest first, with one decimal."""
    bases, found = prior.copy(), []
    for score in scores:
        bases[score.diagnosis] = score.points[0]
        for items, sign, points in zip(score.chosen.rules, score.chosen.signs, score.points[1:], strict=True):
            d, points = score.diagnosis, max(round(float(points), 1), SMALLEST) * int(sign)
            if score.miner.two and sign < 0:
                d, points = score.miner.other(d), -points
            found.append((d, Rule("", score.grid.conditions(items), cases.diagnoses[d], points=points)))
    rules = [rule for _, rule in sorted(found, key=lambda pair: (pair[0], -(pair[1].points or 0)))]
    backed = {d for d, rule in found if (rule.points or 0) > 0}
    lacking = [cases.diagnoses[d] for d in np.flatnonzero(cases.sizes) if d not in backed]
    note = worded("No sound rule within the limits speaks for {diagnoses}.", diagnoses=series(lacking, 8))
    notes = (note,) if rules and lacking else ()
    base = dict(zip(cases.diagnoses, (bases.round(1) + 0.0).tolist(), strict=True))
    return Learned("points", rules, base, notes=notes)
