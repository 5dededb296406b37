"""Rules and their figures, as an explanation shows them."""

import math
from dataclasses import replace
from typing import Any, Literal

from whydx.inference.explain.explanation import ShownCondition, ShownRule
from whydx.inference.rule_arrays import TRUE, Standing
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.conditions import Condition, OneOf, Value
from whydx.kb.model import KnowledgeBase, Rule

_STATES: tuple[Literal["failed", "open", "met"], ...] = ("failed", "open", "met")
_Z = 1.959964


def wilson(correct: int, matched: int) -> tuple[float, float]:
    """The 95% score interval of a proportion."""
    middle = (correct + _Z**2 / 2) / (matched + _Z**2)
    half = _Z * math.sqrt(correct * (matched - correct) / matched + _Z**2 / 4) / (matched + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def describe(kb: KnowledgeBase, rule: Rule) -> ShownRule:
    """A rule apart from any case. Figures that an edit has made stale are left out."""
    conditions = [describe_condition(kb, condition) for condition in rule.conditions]
    common: dict[str, Any] = {"enabled": rule.enabled, "note": rule.note, "source": rule.source}
    if rule.derives:
        finding = kb.findings[rule.derives[0]]
        value = finding.show(rule.derives[1])
        return ShownRule(rule.id, "derived", conditions, value, derives=finding.title, **common)
    if rule.diagnosis is None:
        return ShownRule(rule.id, "alert", conditions, rule.alert or "", **common)
    title = kb.diagnoses[rule.diagnosis].title
    common |= {"diagnosis": rule.diagnosis, "weight": rule.points, **_figures(kb, rule)}
    return ShownRule(rule.id, "diagnosis", conditions, title, **common)


def _figures(kb: KnowledgeBase, rule: Rule) -> dict[str, Any]:
    if kb.is_stale(rule):
        return {"figures": "stale"}
    if counts := rule.counts:
        return {
            "figures": "counted" if rule.counted else "stated",
            "support": counts.support,
            "confidence": counts.confidence,
            "interval": wilson(counts.correct, counts.matched) if counts.matched else None,
            **counts._asdict(),
        }
    if rule.stated_support is None and rule.stated_confidence is None:
        return {}
    return {"figures": "stated", "support": rule.stated_support, "confidence": rule.stated_confidence}


def describe_condition(kb: KnowledgeBase, condition: Condition) -> ShownCondition:
    finding = kb.findings[condition.finding]
    shown = ShownCondition(finding.name, finding.title, "open", derived=finding.derived)
    if isinstance(condition, OneOf):
        return replace(shown, values=[finding.show(v) for v in condition.values], negated=condition.negated)
    if finding.values and len(grades := [g for g in map(float, finding.values) if condition.holds(g)]) == 1:
        return replace(shown, values=[finding.show(grades[0])])
    if finding.labels and finding.values and grades:
        return replace(shown, values=[finding.show(grade) for grade in grades])
    if condition.low == condition.high and not condition.empty:
        return replace(shown, values=[finding.show(condition.low)])
    return replace(shown, bounds={key: finding.show(bound) for key, bound in condition.bounds.items()})


class Describer:
    """Describes rules as they stand in one case."""

    def __init__(self, reasoner: Reasoner, standing: Standing, answers: dict[str, Value | None]) -> None:
        self.kb, self.book, self.standing, self.answers = reasoner.kb, reasoner.book, standing, answers
        self.weights = dict(zip(self.book.diagnosing.tolist(), reasoner.vote.weights.tolist(), strict=True))

    def rule(self, r: int) -> ShownRule:
        shown = describe(self.kb, self.book.rules[r])
        conditions = [
            self._stood(*pair) for pair in zip(shown.conditions, self.book.members[r], strict=False)
        ]
        weight = None if self.kb.method == "first-match" else self.weights.get(r)
        return replace(shown, conditions=conditions, weight=weight)

    def _stood(self, shown: ShownCondition, c: int) -> ShownCondition:
        book, finding = self.book, self.kb.findings[shown.finding]
        f = book.position[finding.name]
        cell, value = self.standing.cells[f, 0], self.answers.get(finding.name)
        if value is None and cell < book.scales[f].size:
            value = finding.values[cell] if finding.derived else finding.otherwise
        behind = [r for r, concluded in book.deriving.get(f, ()) if concluded == cell]
        return replace(
            shown,
            state=_STATES[self.standing.conditions[c, 0]],
            answer=None if value is None else finding.show(value),
            derived_by=[book.rules[r].id for r in behind if self.standing.rules[r, 0] == TRUE],
        )
