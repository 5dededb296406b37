"""Rules and their figures, as an explanation shows them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from whydx.inference.explain.explanation import ShownCondition, ShownRule, Sign
from whydx.inference.rule_arrays import TRUE, Standing
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.conditions import Between, Condition, OneOf, Value
from whydx.kb.model import Finding, KnowledgeBase, Rule
from whydx.kb.text import NO_WORDS, YES_WORDS, folded, parse_number, tidy

_STATES: tuple[Literal["failed", "open", "met"], ...] = ("failed", "open", "met")
_Z = 1.959964
_ABSENT = {*NO_WORDS, "none"}
_MEANINGLESS_ALONE = {*YES_WORDS, *NO_WORDS, "positive", "negative", "dương tính", "âm tính"}
_NO_SIGN = {"class", "target", "label", "outcome", "result", "diagnosis", "status", "y", "sex", "gender"}
_NO_SIGN |= {"chẩn đoán", "kết quả", "giới", "giới tính"}
"""Names of columns whose yes and no are codes: nobody says "no class"."""


def wilson(correct: int, matched: int) -> tuple[float, float]:
    """The 95% score interval of a proportion."""
    middle = (correct + _Z**2 / 2) / (matched + _Z**2)
    half = _Z * math.sqrt(correct * (matched - correct) / matched + _Z**2 / 4) / (matched + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def diagnosis_title(kb: KnowledgeBase, name: str) -> str:
    """With its column's name, where it would say nothing alone: `no flu`, `outcome = 1`."""
    diagnosis, word, column = kb.diagnoses[name], folded(name), tidy(kb.target.replace("_", " "))
    if diagnosis.label or not column or (word not in _MEANINGLESS_ALONE and parse_number(name) is None):
        return diagnosis.title
    if word not in ("yes", "no", "có", "không") or folded(column) in _NO_SIGN or column.endswith("?"):
        return f"{column} = {name}"
    return column if word == "yes" else f"{name.lower()} {column}"


def base_rate(kb: KnowledgeBase, name: str) -> float | None:
    cases = kb.diagnoses[name].cases
    return cases / sum(diagnosis.cases or 0 for diagnosis in kb.diagnoses.values()) if cases else None


def describe(kb: KnowledgeBase, rule: Rule) -> ShownRule:
    """A rule apart from any case. Figures that an edit has made stale are left out."""
    conditions = [describe_condition(kb, condition) for condition in rule.conditions]
    common: dict[str, Any] = {"enabled": rule.enabled, "note": rule.note, "source": rule.source}
    if rule.derives:
        finding = kb.findings[rule.derives[0]]
        value = finding.show(rule.derives[1])
        return ShownRule(rule.id, "derived", conditions, value, derives=finding.title, **common)
    if rule.excludes:
        titles = ", ".join(diagnosis_title(kb, name) for name in rule.excludes)
        return ShownRule(rule.id, "exclusion", conditions, titles, excludes=list(rule.excludes), **common)
    if rule.diagnosis is None:
        return ShownRule(rule.id, "alert", conditions, rule.alert or "", **common)
    common |= {"diagnosis": rule.diagnosis, "decides": rule.decides, **_figures(kb, rule)}
    common |= {
        "weight": (rule.points or None) if rule.decides else rule.points,
        "base_rate": base_rate(kb, rule.diagnosis),
    }
    return ShownRule(rule.id, "diagnosis", conditions, diagnosis_title(kb, rule.diagnosis), **common)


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
    """In its plainest form: a sign, the values that meet it unless fewer fail it, or its bounds."""
    finding = kb.findings[condition.finding]
    choices: list[Value] = [*sorted(map(float, finding.values))] if finding.numeric else [*finding.values]
    meeting = [value for value in choices if condition.holds(value)]
    values = [finding.show(value) for value in meeting]
    sign = sign_of(finding, meeting)
    shown = ShownCondition(
        finding.name, finding.title, "open", None, values, derived=finding.derived, sign=sign
    )
    if isinstance(condition, OneOf):
        if (
            condition.negated
            and len(meeting) > len(condition.values)
            and finding.absent not in condition.values
        ):
            return replace(shown, values=[finding.show(value) for value in condition.values], negated=True)
        return shown if meeting else replace(shown, values=[*map(finding.show, choices)], negated=True)
    if len(meeting) == 1:
        return shown
    if meeting and len(meeting) < len(choices):
        ends = (("at_least", 0), ("at_most", -1))
        return replace(shown, bounds={key: values[end] for key, end in ends if meeting[end] != choices[end]})
    if (none := condition.holds(0.0)) != condition.holds(1.0) and is_graded(kb, finding):
        if none:
            return replace(shown, values=["0"], sign="absent")
        if len(condition.bounds) == 1:
            return replace(shown, sign="present")
    within = condition & Between(finding.name, *finding.range, True) if finding.range else condition
    if within.low == within.high and not within.empty:
        return replace(shown, values=[finding.show(within.low)])
    return replace(shown, bounds={key: finding.show(bound) for key, bound in condition.bounds.items()})


def is_graded(kb: KnowledgeBase, finding: Finding) -> bool:
    """Whether it is a plain number whose 0 reads as "no"."""
    return kb.counts_from_zero(finding) and folded(finding.title) not in _NO_SIGN


def sign_of(finding: Finding, values: Sequence[Value]) -> Sign:
    """Whether these are just the answers in which a sign is there, or just the one in which it is not."""
    absent, labels = finding.absent, finding.labels
    if (
        absent is None
        or folded(finding.title) in _NO_SIGN
        or folded(labels.get(absent, absent)) not in _ABSENT
    ):
        return ""
    if finding.numeric and not labels and finding.present is None:
        return ""  # its 0 may be a code
    if (float(absent) if finding.numeric else absent) in values:
        return "absent" if len(values) == 1 else ""
    if len(values) != len(finding.values) - 1:
        return ""
    # Among several values a "yes" leaves the others in doubt; a single one must be a "yes", not a grade.
    says_yes = any(folded(finding.show(value)) in YES_WORDS for value in values)
    return "present" if says_yes == (len(values) == 1) else ""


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
        from_counts = self.kb.method in ("cmar", "cpar") and shown.figures != "stale" and not shown.decides
        return replace(
            shown, conditions=conditions, weight=self.weights.get(r) if from_counts else shown.weight
        )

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
