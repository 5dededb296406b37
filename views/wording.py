"""The fixed wording in each language, and rules put into plain words."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from whydx.inference.explain.explanation import ShownCondition, ShownRule
from whydx.kb.answers import AnswerError
from whydx.kb.model import Finding
from whydx.kb.rulefile.schema import LANGUAGES
from whydx.kb.text import format_number, format_percent, series
from whydx.views.document import Cell, Figure, Table


@cache
def catalogue(language: str) -> dict[str, str]:
    name = language if language in LANGUAGES else LANGUAGES[0]
    files = sorted((Path(__file__).parent / "words" / name).glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


def capitalised(text: str) -> str:
    """A name such as `pH` or `eGFR` is left as it is."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


class Words:
    def __init__(self, language: str = LANGUAGES[0]) -> None:
        self.language = language
        self._texts = catalogue(language)

    def __call__(self, key: str, /, **slots: object) -> str:
        return self._texts[key].format(**slots)

    def number(self, number: float, style: str = ".1f") -> str:
        return format(number, "z" + style if style[0] != "+" else "+z" + style[1:]).replace(
            ".", self("decimal_mark")
        )

    def percent(self, share: float) -> str:
        """Never rounded to 0% or 100% unless it is."""
        return format_percent(share, 1 if 0 < share < 0.095 else 0).replace(".", self("decimal_mark"))

    def probability(self, share: float) -> str:
        """No table of cases supports more than "over 99%"."""
        if share > 0.99:
            return self("over", share="99%")
        return self("under", share="1%") if share < 0.01 else f"{share:.0%}"

    def series(self, items: Sequence[str], joiner: str = "and", most: int = 1000) -> str:
        return series(items, most, self(joiner), self._texts["more"])

    def share(self, share: float | None) -> Cell:
        """A support or a confidence, for a table."""
        return "" if share is None else Figure(self.percent(share), share, share=True)

    def table(self, rows: Sequence[Mapping[str, Cell]]) -> Table:
        """Each row is keyed as the wording keys its columns. A column that is all blank is left out."""
        keys = [key for key in (rows[0] if rows else ()) if any(row[key] != "" for row in rows)]
        return Table([self(f"{key}_column") for key in keys], [[row[key] for key in keys] for row in rows])

    def condition(self, condition: ShownCondition) -> str:
        if condition.bounds:
            bounds = [self(key, bound=bound) for key, bound in condition.bounds.items()]
            return self("is", finding=condition.title, values=self.series(bounds))
        if condition.negated:
            key = "is_neither" if len(condition.values) > 1 else "is_not"
            return self(key, finding=condition.title, values=", ".join(condition.values))
        return self("is", finding=condition.title, values=self.series(condition.values, "or"))

    def standing(self, condition: ShownCondition) -> str:
        """A condition, with the answer that met or failed it unless that would only repeat it."""
        remarks = []
        if condition.answer is None:
            remarks.append(self("not_known" if condition.state == "open" else "not_applicable"))
        elif condition.values != [condition.answer] or condition.negated:
            remarks.append(
                condition.answer if condition.derived else self("answered", answer=condition.answer)
            )
        if condition.derived_by:
            remarks.append(self("derived_by", rules=self.series(condition.derived_by)))
        elif condition.derived and condition.answer is not None:
            remarks.append(self("not_derived"))
        return self.condition(condition) + (f" ({', '.join(remarks)})" if remarks else "")

    def all_of(self, conditions: Sequence[ShownCondition], in_case: bool = True) -> str:
        return self("also").join(map(self.standing if in_case else self.condition, conditions))

    def conclusion(self, rule: ShownRule) -> str:
        return self("is", finding=rule.derives, values=rule.then) if rule.derives else rule.then

    def rule(self, rule: ShownRule, in_case: bool = True) -> str:
        then = self("then_alert" if rule.kind == "alert" else "then", conclusion=self.conclusion(rule))
        return f"{self('if', conditions=self.all_of(rule.conditions, in_case))}, {then}"

    def weight(self, rule: ShownRule, method: str) -> str:
        if rule.weight is None:
            return ""
        if method == "points":
            return self("points", points=self.points(rule.weight, "+"))
        return self("weight", weight=self.number(rule.weight, ".2f"))

    def points(self, points: float, sign: str = "") -> str:
        """One decimal, or as many as the author wrote, so that a sum can be checked."""
        return self.number(
            points, f"{sign}.{max(len(format_number(round(points, 4)).partition('.')[2]), 1)}f"
        )

    def figures(self, rule: ShownRule) -> str:
        """Support and confidence, as percentages and as counts; or why there are none."""
        if rule.figures in ("stale", "uncounted"):
            return self.caveat(rule)
        parts = []
        for key, share, whole in (
            ("support", rule.support, rule.total),
            ("confidence", rule.confidence, rule.matched),
        ):
            details = [self("of", part=rule.correct, whole=whole)] if whole else []
            if key == "confidence" and rule.interval:
                low, high = map(self.percent, rule.interval)
                details.append(self("interval", low=low, high=high))
            if share is not None:
                parts.append(
                    self(key, share=self.percent(share)) + (f" ({'; '.join(details)})" if details else "")
                )
        return ", ".join(filter(None, [*parts, self.caveat(rule)]))

    def caveat(self, rule: ShownRule) -> str:
        """Why a rule's figures are missing, or are not counts."""
        return self(rule.figures) if rule.kind == "diagnosis" and rule.figures != "counted" else ""

    def remarks(self, rule: ShownRule) -> list[str]:
        source = rule.source and self("source", source=rule.source)
        return [*filter(None, ("" if rule.enabled else self("switched_off"), rule.note, source))]

    def question(self, finding: Finding) -> str:
        return finding.question or f"{capitalised(finding.title)}?"

    def expected(self, finding: Finding) -> str:
        """What an answer can be: the choices, or a number with its range and unit."""
        if finding.values:
            return ", ".join(finding.labels.get(value, value) for value in finding.values)
        if finding.range is None:
            return ", ".join(filter(None, (self("a_number"), finding.unit)))
        low, high = finding.range
        return f"{self('a_number')}, {self('from_to', low=format_number(low), high=finding.show(high))}"

    def refusal(self, error: AnswerError, finding: Finding, text: str) -> str:
        return self(f"refused_{error.fault}", reason=error, text=text, expected=self.expected(finding))
