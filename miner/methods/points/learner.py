"""The `points` method: a short list of rules whose points add up, as in a clinical score.

It is a rule ensemble in the manner of Friedman and Popescu (2008), "Predictive learning via rule ensembles",
but rules are searched for directly instead of being read off trees, each concludes one diagnosis, and
points are never negative. docs/points.md describes the steps.
"""

from dataclasses import replace

import numpy as np

from whydx.inference.interview.questions import DEAR
from whydx.inference.rule_arrays import Floats
from whydx.inference.verdict.votes import softmax
from whydx.kb.cases import Cases
from whydx.kb.model import Diagnosis, KnowledgeBase, Rule
from whydx.miner.method import Learned, Progress, Settings, unwatched
from whydx.miner.methods.points.beam import Search
from whydx.miner.methods.points.fit import SMALLEST
from whydx.miner.methods.points.grid import Grid
from whydx.miner.methods.points.practice import practice
from whydx.miner.methods.points.score import Score
from whydx.miner.revise.refit import refitted
from whydx.miner.thresholds import Thresholds

ROUNDS = 2
SPARE = 1.3
"""Each round grows the score this far past its size, so that pruning has a choice."""
MANY_DIAGNOSES = 30
"""With more, the score is grown once and not reworded, as each fit takes long."""
SEARCHED, FITTED = 16_000, 200_000
"""Of a large table, about this many cases choose the rules, and this many fit their points."""
_FITTED_NUMBERS = 1 << 24


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    """Where some findings are dear, part of the rules do without them, so that an interview can too."""
    present = int(np.count_nonzero(cases.sizes))
    most = int(settings.max_rules or _budget(present, len(cases)))
    least = min((max(finding.cost, 1) for finding in cases.findings.values()), default=1)
    cheap = cases.keep(name for name, finding in cases.findings.items() if finding.cost < DEAR * least)
    if len(cheap.findings) == len(cases.findings) or most < 2 * present:
        return _learn(cases, settings, progress)
    first = _learn(cheap, replace(settings, max_rules=max(most // 3, present)), unwatched)
    rest = _learn(cases, replace(settings, max_rules=most - len(first.rules)), progress)
    distinct = {(rule.diagnosis, frozenset(rule.conditions)): rule for rule in first.rules + rest.rules}
    if len(distinct) == len(rest.rules):
        return rest
    rules = tuple(replace(rule, id=str(number)) for number, rule in enumerate(distinct.values()))
    kb = refitted(
        KnowledgeBase(cases.findings, {name: Diagnosis(name) for name in cases.diagnoses}, rules), cases
    )
    ordered = sorted(kb.rules, key=lambda r: (cases.diagnoses.index(r.diagnosis or ""), -(r.points or 0)))
    return Learned(
        "points", ordered, {d.name: d.base for d in kb.diagnoses.values()}, notes=_notes(ordered, cases)
    )


def _learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    grid, sizes = Grid(cases), cases.sizes
    present = int(np.count_nonzero(sizes))
    if present < 2 or not grid.axes:
        return Learned("points", [])
    thresholds = Thresholds.of(cases, settings, support=0, confidence=0)
    budget = _budget(present, len(cases))
    most = int(settings.max_rules or budget)

    def search_among(count: int) -> Search:
        count = min(count, _FITTED_NUMBERS // (len(sizes) + budget))
        return Search(grid, cases.labels, practice(grid, cases.labels, len(sizes), count), thresholds)

    start = np.log(sizes + 0.5)
    score = Score(search_among(SEARCHED + len(cases) // 25), [], start - start.mean())
    if present > MANY_DIAGNOSES:
        score = score.grown(most, 1).completed().pruned(most)
    for done in range(ROUNDS if present <= MANY_DIAGNOSES else 0):
        progress((done + 0.5) / (ROUNDS + 1))
        score = score.grown(int(most * SPARE), 1 / SPARE**2).completed().pruned(most).reworded().pruned(most)
    search = search_among(FITTED) if score.search.practice.real < len(cases) else score.search
    return _written(Score(search, score.drafts, score.fit.points, tolerance=0.001), cases)


def _budget(diagnoses: int, cases: int) -> int:
    """Ten rules for each diagnosis up to a page of them, and then as few as still describe each."""
    return max(min(10 * diagnoses, 40), min(3 * diagnoses, diagnoses + 60), 30 * (cases >= 2_000))


def _decisive(score: Score) -> Floats:
    """The points, raised where one answer marks a rare diagnosis and no other, so that it beats any rival.

    The few cases of such a diagnosis cannot show how it fares against all that speaks for the others.
    """
    search, fit, points = score.search, score.fit, score.fit.points.copy()
    for at, draft in enumerate(score.drafts, score.bases):
        (correct, matched), size = search.counts(draft), search.sizes[draft.diagnosis]
        rare = size < min(20, len(search.labels) / 20)
        if rare and search.length(draft) == 1 and matched == correct >= max(3, 0.75 * size):
            shares = fit.shares[:, : search.practice.real]
            behind = np.log(shares.max(axis=0) / shares[draft.diagnosis])
            points[at] = max(points[at], np.quantile(behind, 0.99) + 1)
    return points


def _scale(score: Score) -> float:
    """What to multiply all points by, so that the score is about as sure as the teacher was right."""
    practice = score.search.practice
    if practice.accuracy is None:
        return 1.0
    totals, scales = np.log(score.fit.shares[:, : practice.real]), np.linspace(0.7, 1.3, 13)
    sure = [softmax(scale * totals).max(axis=0).mean() for scale in scales]
    return float(np.interp(practice.accuracy, sure, scales))


def _written(score: Score, cases: Cases) -> Learned:
    """The rules by diagnosis, the strongest first, with one decimal."""
    bases, points = np.split(_decisive(score) * _scale(score), [score.bases])
    points = np.maximum(points.round(1), SMALLEST).tolist()
    scored = sorted(zip(score.drafts, points, strict=True), key=lambda pair: (pair[0].diagnosis, -pair[1]))
    grid = score.search.grid
    rules = [Rule("", grid.conditions(d), cases.diagnoses[d.diagnosis], points=p) for d, p in scored]
    base = dict(zip(cases.diagnoses, (bases.round(1) + 0.0).tolist(), strict=True))
    return Learned("points", rules, base, notes=_notes(rules, cases))


def _notes(rules: list[Rule], cases: Cases) -> tuple[str, ...]:
    concluded = {rule.diagnosis for rule in rules}
    lacking = [
        name
        for name, size in zip(cases.diagnoses, cases.sizes, strict=True)
        if size and name not in concluded
    ]
    if not rules or not lacking:
        return ()
    more = f" and {len(lacking) - 8:,} more" if len(lacking) > 8 else ""
    return (f"No rule within the limits speaks for {', '.join(lacking[:8])}{more}.",)
