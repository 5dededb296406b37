"""Putting the explanation of one case together."""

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
)
from whydx.inference.explain.shown_rules import Describer
from whydx.inference.interview.questions import Ask
from whydx.inference.rule_arrays import FALSE, OPEN, TRUE, Standing
from whydx.inference.verdict.reasoner import Reasoner, Verdicts
from whydx.kb.conditions import Value
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES

NEAREST_RULES = 2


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
    fired = [describer.rule(r) for r in np.flatnonzero(states == TRUE).tolist()]
    own = [rule for rule in fired if rule.diagnosis == leading.name]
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
    return Explanation(
        diagnosis=leading.name if named else None,
        status=status,
        probability=float(verdict.probability[0]) if verdict.has_probability[0] else None,
        leading=leading.name,
        decided_by=max(own, key=lambda rule: rule.weight or 0).id if named and own else None,
        advice=leading.advice if named else "",
        alerts=alerts,
        fired=fired,
        ranking=_ranking(reasoner, describer, verdict, brief),
        missing=[] if status == "settled" else missing,
        answers=[given(kb, name, value) for name, value in answers.items()],
        rule_file=rule_file(kb),
        tipping_point=tipping_point(reasoner, known, verdict.leading[0]) if named and not brief else None,
        unusual=[given(kb, name, answers[name]) for name in unusual],
        flagged=[
            Flag(d.name, d.title, float(estimate), d.flag_at or 0, d.advice)
            for d, estimate, flagged in zip(
                kb.diagnoses.values(), verdict.estimate[:, 0], verdict.flagged[:, 0], strict=True
            )
            if flagged
        ],
    )


def given(kb: KnowledgeBase, name: str, value: Value | None) -> GivenAnswer:
    finding = kb.findings[name]
    return GivenAnswer(
        name, finding.title, finding.question, value, None if value is None else finding.show(value)
    )


def rule_file(kb: KnowledgeBase) -> RuleFile:
    """Only the file's own name is kept: its folder is nobody else's business."""
    fit: Any = "edited" if kb.edited_since_fitted else "fitted" if kb.fitted else "unfitted"
    return RuleFile(kb.name, kb.description, PurePath(kb.source).name, kb.digest, kb.method, kb.language, fit)


def _ranking(reasoner: Reasoner, describer: Describer, verdict: Verdicts, brief: bool) -> list[Candidate]:
    book, vote, standing = reasoner.book, reasoner.vote, describer.standing
    states = standing.rules[book.diagnosing]
    fired = (states == TRUE).astype(np.float64)
    totals, from_fired = vote.totals(fired)[:, 0], vote.probabilities(fired)[:, 0]
    still_open = vote.relevant(states == TRUE, states == OPEN)[:, 0]
    failures = (standing.conditions[book.members[book.diagnosing], 0] == FALSE).sum(axis=1)
    closest = np.lexsort((-vote.weights, failures))
    closest = closest[failures[closest] > 0]
    candidates = []
    for d, diagnosis in enumerate(reasoner.kb.diagnoses.values()):
        own = vote.diagnosis_of == d
        nearest = book.diagnosing[closest[own[closest]][: 0 if brief else NEAREST_RULES]]
        candidate = Candidate(
            diagnosis.name,
            diagnosis.title,
            probability=float(verdict.probabilities[d, 0]) if verdict.has_probability[0] else None,
            possible=bool(verdict.contenders[d, 0]),
            base=diagnosis.base,
            total=round(float(totals[d]), 9),
            from_fired=round(float(from_fired[d]), 9) if verdict.has_probability[0] else None,
            fired=[vote.rules[r].id for r in np.flatnonzero(own & (states[:, 0] == TRUE))],
            open=[vote.rules[r].id for r in np.flatnonzero(own & still_open)],
            ruled_out=[describer.rule(r) for r in nearest.tolist()],
        )
        candidates.append(
            (d != verdict.leading[0], -verdict.estimate[d, 0], not candidate.possible, d, candidate)
        )
    return [entry[-1] for entry in sorted(candidates)]
