"""Putting the explanation of one case together."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np

from whydx.inference.explain.counterfactual import tipping_point
from whydx.inference.explain.explanation import (
    Alert,
    Candidate,
    Explanation,
    Flag,
    GivenAnswer,
    MissingAnswer,
    RuleFile,
    Withheld,
)
from whydx.inference.explain.rare_answers import rare_answers
from whydx.inference.explain.shown_rules import Describer, base_rate, diagnosis_title, is_graded, sign_of
from whydx.inference.interview.questions import Ask
from whydx.inference.rule_arrays import FALSE, OPEN, TRUE, Floats, Standing
from whydx.inference.verdict.reasoner import UNFAMILIAR, Reasoner, Verdicts
from whydx.kb.conditions import Value
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES

NEAREST_RULES = 2
USUAL_CAUSES = 4
LONG_SHOT = 0.25


def explain(
    reasoner: Reasoner,
    answers: dict[str, Value | None],
    standing: Standing,
    verdict: Verdicts,
    useful: list[Ask],
    brief: bool,
) -> Explanation:
    kb, book = reasoner.kb, reasoner.book
    describer, states = Describer(reasoner, standing, answers), standing.rules[:, 0]
    leading, named = list(kb.diagnoses.values())[verdict.leading[0]], bool(verdict.named[0])
    alerts = [
        Alert(rule.id, rule.then, "raised" if state == TRUE else "not_ruled_out", rule.conditions)
        for state in (TRUE, OPEN)
        for rule in map(describer.rule, book.alerting[states[book.alerting] == state].tolist())
    ]
    findings = list(kb.findings.values())
    missing = [
        MissingAnswer(f.name, f.title, [book.rules[r].id for r in ask.rules], f.name in answers)
        for ask in useful
        for f in [findings[ask.finding]]
    ]
    known = {name: value for name, value in answers.items() if value is not None}
    status: Any = STATUSES[verdict.status[0]]
    familiarity = reasoner.familiarity if status == "unfamiliar" else None
    unusual = familiarity.unusual(book.columns(answers)) if familiarity else []
    ranking = _ranking(reasoner, describer, verdict, brief)
    explanation = Explanation(
        diagnosis=leading.name if named else None,
        status=status,
        probability=ranking[0].probability,
        estimate=ranking[0].estimate,
        leading=leading.name,
        decided_by=None,
        advice="",
        alerts=alerts,
        fired=[describer.rule(r) for r in np.flatnonzero(states == TRUE).tolist()],
        ranking=ranking,
        missing=[] if status == "settled" else missing,
        answers=[given(kb, name, value) for name, value in answers.items()],
        rule_file=rule_file(kb),
        tipping_point=tipping_point(reasoner, known, verdict.leading[0]) if named and not brief else None,
        unusual=[given(kb, name, answers[name]) for name in unusual],
        flagged=_flags(kb, verdict),
    )
    explanation = replace(explanation, points_to=_points_to(kb, verdict, explanation))
    if not named:
        explanation = replace(explanation, usual_causes=_usual_causes(reasoner, standing, verdict))
        return replace(explanation, withheld=_withheld(reasoner, standing, verdict, explanation))
    first = next((rule.id for rule in explanation.rules_for(ranking[0])), None)
    return replace(explanation, decided_by=first, advice="" if explanation.urgent else leading.advice)


def given(kb: KnowledgeBase, name: str, value: Value | None) -> GivenAnswer:
    finding = kb.findings[name]
    if value is None:
        return GivenAnswer(name, finding.title, finding.question, None, None)
    sign = "absent" if value == 0 and is_graded(kb, finding) else sign_of(finding, [value])
    return GivenAnswer(name, finding.title, finding.question, value, finding.show(value), sign)


def rule_file(kb: KnowledgeBase) -> RuleFile:
    """Only the file's own name is kept: its folder is nobody else's business."""
    fit: Any = "edited" if kb.edited_since_fitted else "fitted" if kb.fitted else "unfitted"
    file = PurePath(kb.source).name
    return RuleFile(kb.name, kb.description, file, kb.digest, kb.method, kb.language, fit, kb.expected)


def _flags(kb: KnowledgeBase, verdict: Verdicts) -> list[Flag]:
    flags = [
        Flag(d.name, diagnosis_title(kb, d.name), float(verdict.estimate[at, 0]), d.flag_at or 0, d.advice)
        for at, d in enumerate(kb.diagnoses.values())
        if verdict.flagged[at, 0]
    ]
    return sorted(flags, key=lambda flag: -flag.estimate)


def _points_to(kb: KnowledgeBase, verdict: Verdicts, explanation: Explanation) -> str | None:
    probabilities = verdict.probabilities[:, 0]
    first, *level = np.flatnonzero(probabilities == probabilities.max())
    candidate = explanation.candidate(list(kb.diagnoses)[first])
    if level or verdict.conflict[0] or candidate is None or not explanation.rules_for(candidate):
        return None
    # Of many diseases one always comes first, even where the patient has none of them.
    if kb.needs_a_sign and explanation.status == "unfamiliar" and not explanation.convinces(candidate):
        return None
    return candidate.diagnosis


def _usual_causes(reasoner: Reasoner, standing: Standing, verdict: Verdicts) -> list[str]:
    """None unless nothing fits: the leader is refuted, or is a long shot that outlasted the usual cause.

    An unfamiliar case has them only if it is odd for what it lacks: the first of them explains every sign.
    """
    estimator, answers, names = reasoner.estimator, standing.answers, list(reasoner.kb.diagnoses)
    present = estimator.signs.present(answers)
    unfamiliar = verdict.status[0] == UNFAMILIAR
    if not (reasoner.kb.needs_a_sign and (verdict.has_probability[0] or unfamiliar) and present.any()):
        return []
    signs_alone = np.where(present, answers, reasoner.book.unknown[:, None])
    weights = estimator.weights(signs_alone) * ~verdict.excluded
    first = weights.argmax(axis=0)
    if unfamiliar:
        lacking = estimator.signs.explained(answers, first, np.zeros(1))
    else:
        lacking = estimator.signs.refuted(
            answers, first if verdict.estimate.max() < LONG_SHOT else verdict.leading
        )
    if not lacking[0]:
        return []
    commonest = np.argsort(-weights[:, 0], kind="stable")[:USUAL_CAUSES]
    return [names[d] for d in commonest if weights[d, 0] >= weights.max() / 10]


def _withheld(
    reasoner: Reasoner, standing: Standing, verdict: Verdicts, explanation: Explanation
) -> Withheld:
    if verdict.conflict[0]:
        return "conflict"
    if explanation.status == "unfamiliar":
        return "unfamiliar"
    if all(answer.value is None for answer in explanation.answers):
        return "nothing_known"
    if not reasoner.shows_something(standing.answers)[0]:
        return "no_sign"
    if not verdict.contenders.any():
        return "nothing_applies"
    if explanation.usual_causes:
        return "nothing_fits"
    if verdict.has_probability[0]:
        if explanation.points_to and verdict.probabilities.max() > reasoner.kb.min_probability:
            return "disputed"
    elif explanation.points_to not in (None, explanation.leading):
        return "disputed"
    return "unsure" if explanation.rules_for(explanation.ranking[0]) else "no_rule"


def _ranking(reasoner: Reasoner, describer: Describer, verdict: Verdicts, brief: bool) -> list[Candidate]:
    """The leader, then the others by the figure that is shown."""
    kb, book, vote, standing = reasoner.kb, reasoner.book, reasoner.vote, describer.standing
    states, leading = standing.rules[book.diagnosing], verdict.leading[0]
    counting = (states == TRUE) & ~verdict.excluded[vote.diagnosis_of]
    totals = vote.totals(counting.astype(np.float64))[:, 0]
    still_open = vote.relevant(counting, states == OPEN)[:, 0]
    failures = (standing.conditions[book.members[book.diagnosing], 0] == FALSE).sum(axis=1)
    closest = np.lexsort((-vote.weights, failures))
    closest = closest[(failures[closest] > 0) & (vote.weights[closest] >= 0)]
    shown = verdict.probabilities if verdict.named[0] else verdict.estimate
    diagnoses = list(kb.diagnoses.values())
    rare = {} if brief else rare_answers(kb, describer.answers, diagnoses[leading].name)

    def figure(figures: Floats, d: int) -> float | None:
        return float(figures[d, 0]) if verdict.has_probability[0] else None

    def candidate(d: int) -> Candidate:
        diagnosis, own = diagnoses[d], vote.diagnosis_of == d
        nearest = [] if brief else book.diagnosing[closest[own[closest]][:NEAREST_RULES]].tolist()
        return Candidate(
            diagnosis.name,
            diagnosis_title(kb, diagnosis.name),
            probability=figure(verdict.probabilities, d),
            possible=bool(verdict.contenders[d, 0]),
            base=diagnosis.base,
            total=round(float(totals[d]), 9),
            from_fired=figure(verdict.probabilities, d),
            fired=[vote.rules[r].id for r in np.flatnonzero(own & (states[:, 0] == TRUE))],
            open=[vote.rules[r].id for r in np.flatnonzero(own & still_open)],
            ruled_out=[describer.rule(r) for r in nearest],
            estimate=figure(verdict.estimate, d),
            shown=figure(shown, d),
            base_rate=base_rate(kb, diagnosis.name),
            cases=diagnosis.cases,
            code=diagnosis.code,
            excluded=bool(verdict.excluded[d, 0]),
            rare_answer=rare.get(diagnosis.name),
        )

    keys = (~verdict.contenders[:, 0], -totals, -shown[:, 0], verdict.excluded[:, 0])
    order = np.lexsort((*keys, np.arange(len(diagnoses)) != leading))
    return [candidate(d) for d in order.tolist()]
