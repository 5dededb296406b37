"""A knowledge base in another engine's language, with the figures that our own vote uses."""

from collections.abc import Callable

from whydx.inference.export.clips import to_clips
from whydx.inference.export.pmml import to_pmml
from whydx.inference.export.shared import Scoring
from whydx.inference.verdict.votes import TIE, VOTES, Cpar
from whydx.kb.model import KnowledgeBase

WRITERS: dict[str, Callable[[KnowledgeBase, Scoring], str]] = {".clp": to_clips, ".pmml": to_pmml}


def exported(kb: KnowledgeBase, suffix: str) -> str:
    vote = VOTES[kb.method](kb)
    weights = {rule.id: float(weight) for rule, weight in zip(vote.rules, vote.weights, strict=True)}
    precedence = sorted(kb.diagnoses.values(), key=lambda diagnosis: -(diagnosis.cases or 0))
    return WRITERS[suffix](kb, Scoring(weights, TIE, Cpar.BEST, precedence, kb.default or precedence[0].name))
