"""Thresholds under `flag_at` that every case reaches, or none can."""

from collections.abc import Iterator

import numpy as np

from whydx.inference.verdict.votes import VOTES, Vote
from whydx.kb.checks.subject import Notice, about
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.kb.text import format_percent, worded

RULES_AT_ONCE = 256


def unworkable_flags(kb: KnowledgeBase) -> Iterator[Notice]:
    flagged = [(d, each) for d, each in enumerate(kb.diagnoses.values()) if each.flag_at is not None]
    if not flagged:
        return
    vote = VOTES[kb.method](kb)
    for d, diagnosis in flagged:
        if fault := _fault(kb, diagnosis, *_reach(vote, d)):
            yield about(diagnosis, "flag", fault)
    if not kb.frequencies:
        said = (
            "Without frequencies, 'flag_at' sees only the rules that have fired, and not what "
            "unanswered questions could show. Run `whydx recount`, or write an 'alert'."
        )
        yield about(flagged[0][1], "flag", said, is_problem=False)


def _fault(kb: KnowledgeBase, diagnosis: Diagnosis, least: float, most: float) -> str:
    name, bar = diagnosis.name, diagnosis.flag_at or 0
    if any(name in rule.excludes or (rule.decides and rule.diagnosis != name) for rule in kb.active_rules):
        least = 0
    if any(
        set(rule.excludes) - {name} or (rule.decides and rule.diagnosis == name) for rule in kb.active_rules
    ):
        most = 1
    if bar <= least:
        return worded(
            "Every case is flagged, since the rules never put it under {least}. Raise 'flag_at', or "
            "give it rules that speak against it.",
            least=format_percent(least),
        )
    if bar > most or bar == 1:
        return worded(
            "'flag_at' is {bar}, and the rules never put it over {most}, so it cannot be flagged in "
            "time. Lower 'flag_at', to a share such as 5%, or give it stronger rules.",
            bar=format_percent(bar),
            most=format_percent(most),
        )
    return ""


def _reach(vote: Vote, d: int) -> tuple[float, float]:
    """Bounds on a diagnosis's probability, and so on its estimate, which is a mean of probabilities."""
    favours = (vote.diagnosis_of == d) == (vote.weights >= 0)
    reached = [vote.probabilities(np.column_stack((favours, ~favours, np.zeros(len(favours)))))[d]]
    if vote.kb.method != "points":  # here the strongest rule goes furthest when it fires alone
        for start in range(0, len(favours), RULES_AT_ONCE):
            reached.append(vote.probabilities(np.eye(len(favours), RULES_AT_ONCE, -start))[d])
    probabilities = np.concatenate(reached)
    return float(probabilities.min()), float(probabilities.max())
