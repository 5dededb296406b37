"""The fixed wording in each language, and rules put into plain words."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from whydx.inference.explain.explanation import GivenAnswer, ShownCondition, ShownRule
from whydx.inference.explain.shown_rules import sign_of
from whydx.kb.answers import AnswerError
from whydx.kb.conditions import Value
from whydx.kb.model import Finding
from whydx.kb.rulefile.schema import LANGUAGES
from whydx.kb.text import NO_WORDS, YES_WORDS, Note, folded, format_number, format_percent, series
from whydx.views.document import Cell, Figure, Table

_DECIMAL_POINT = re.compile(r"^(-?\d+)\.(?=\d+(?: |$))")
_CODES = (YES_WORDS | NO_WORDS) - {"present", "absent", "có", "không"}
_SIGNS = {"yes": "present", "có": "present", "no": "absent", "không": "absent", "none": "absent"}


@cache
def catalogue(language: str) -> dict[str, str]:
    name = language if language in LANGUAGES else LANGUAGES[0]
    files = sorted((Path(__file__).parent / "words" / name).glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


@cache
def translations(language: str) -> dict[str, str]:
    """Of the notes that readers, learners and checks write in English."""
    if language not in LANGUAGES[1:]:
        return {}
    return tomllib.loads((Path(__file__).parent / "words" / f"notes-{language}.toml").read_text("utf-8"))


def capitalised(text: str) -> str:
    """A name such as `pH` or `eGFR` is left as it is."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


class Words:
    def __init__(self, language: str = LANGUAGES[0]) -> None:
        self.language = language
        self._texts = catalogue(language)

    def __call__(self, key: str, /, **slots: object) -> str:
        return self._texts[key].format(**slots)

    def note(self, text: str) -> str:
        """In this language, part by part. A part that has no translation stays as it is."""
        known = translations(self.language)
        if not isinstance(text, Note):
            return known.get(text, text)
        slots = {
            name: self.note(slot) if isinstance(slot, str) else slot for name, slot in text.slots.items()
        }
        return known.get(text.template, text.template).format(**slots)

    def number(self, number: float, style: str = ".1f") -> str:
        return format(number, "z" + style if style[0] != "+" else "+z" + style[1:]).replace(
            ".", self("decimal_mark")
        )

    def percent(self, share: float) -> str:
        """Never rounded to 0% or 100% unless it is."""
        text = format_percent(share, 1 if 0 < share < 0.095 else 0).replace(".0%", "%")
        return text.replace(".", self("decimal_mark"))

    def probability(self, share: float) -> str:
        """No table of cases supports more than "over 99%"."""
        if share > 0.99:
            return self("over", share="99%")
        return self("under", share="1%") if share < 0.01 else f"{share:.0%}"

    def series(self, items: Sequence[str], joiner: str = "and", most: int = 1000) -> str:
        return series(items, most, f"{{items}} {self(joiner)} {{last}}", "{items} " + self._texts["more"])

    def share(self, share: float | None) -> Cell:
        """A support or a confidence, for a table."""
        return "" if share is None else Figure(self.percent(share), share, share=True)

    def table(self, rows: Sequence[Mapping[str, Cell]]) -> Table:
        """Each row is keyed as the wording keys its columns. A column that is all blank is left out."""
        keys = [key for key in (rows[0] if rows else ()) if any(row[key] != "" for row in rows)]
        return Table([self(f"{key}_column") for key in keys], [[row[key] for key in keys] for row in rows])

    def value(self, text: str) -> str:
        """A value as its finding shows it, with this language's decimal mark if it is a number."""
        return _DECIMAL_POINT.sub(rf"\g<1>{self('decimal_mark')}", text)

    def answer(self, finding: Finding, value: Value | None) -> str:
        """An answer, or one of a finding's choices, as a person reads it."""
        if value is None:
            return self("dont_know")
        value = float(value) if finding.numeric else value
        return self._answer(finding.show(value), sign_of(finding, [value]))

    def given(self, answer: GivenAnswer) -> str:
        return self("dont_know") if answer.shown is None else self._answer(answer.shown, answer.sign)

    def _answer(self, shown: str, sign: str) -> str:
        """A sign that is coded, as 1 or true, reads as yes."""
        if sign and folded(shown) in _CODES:
            return self("yes" if folded(shown) in YES_WORDS else "no")
        return self.value(shown)

    def statement(self, title: str, value: str, sign: str = "") -> str:
        """`fever`, `no fever` or `onset is sudden`. A question or a denial is quoted, with its answer."""
        sign = sign or _SIGNS.get(folded(value), "")
        if title.endswith("?") or (
            sign == "absent" and folded(title).partition(" ")[0] in ("no", "not", "không")
        ):
            answer = self("yes" if sign == "present" else "no") if sign else self.value(value)
            return f"“{title}” {answer}"
        if sign == "absent" and " có " in title:  # Vietnamese denies the verb: amiđan không có mủ
            return title.replace(" có ", " không có ", 1)
        return self(f"sign_{sign}" if sign else "is", finding=title, values=self.value(value))

    def condition(self, condition: ShownCondition) -> str:
        title, values = condition.title, [self.value(value) for value in condition.values]
        if condition.sign:
            return self.statement(title, "", condition.sign)
        if condition.bounds:
            bounds = [self(key, bound=self.value(bound)) for key, bound in condition.bounds.items()]
            return f"{title} {self('but').join(bounds)}"
        if not condition.negated:
            if len(values) == 1:
                return self.statement(title, values[0])
            return self(
                "is_either" if len(values) == 2 else "is", finding=title, values=self.series(values, "or")
            )
        if len(values) > 1:
            return self("is_neither", finding=title, values=self.series(values, "nor"))
        if _SIGNS.get(folded(values[0])) == "absent":
            return self.statement(title, "", "present")
        return self("is_not", finding=title, values=values[0])

    def standing(self, condition: ShownCondition) -> str:
        """A condition, with the answer that met or failed it unless that would only repeat it."""
        text, answer = self.condition(condition), condition.answer
        if answer is None:
            return f"{text} ({self('not_known' if condition.state == 'open' else 'not_applicable')})"
        at_bound = (
            condition.state == "met" and not condition.sign and [*condition.bounds.values()] == [answer]
        )
        if at_bound or (condition.values == [answer] and not condition.negated):
            return text
        return f"{text} ({self('answered', answer=self._answer(answer, condition.sign))})"

    def all_of(self, conditions: Sequence[ShownCondition], in_case: bool = True) -> str:
        """Absent signs come last, so that a "no" cannot seem to cover what follows it.

        Where a condition holds a list, every comma between conditions has its "and".
        """
        ordered = sorted(conditions, key=lambda condition: condition.sign == "absent")
        texts = [*map(self.standing if in_case else self.condition, ordered)]
        if len(texts) < 3 or any("," in text or f" {self('or')} " in text for text in texts):
            return self("also").join(texts)
        return self("also").join([", ".join(texts[:-1]), texts[-1]])

    def conclusion(self, rule: ShownRule) -> str:
        if rule.derives:
            return self.statement(rule.derives, rule.then)
        if rule.excludes or rule.decides or rule.against:
            key = "rule_excludes" if rule.excludes else "rule_decides" if rule.decides else "rule_against"
            return self(key, diagnosis=rule.then)
        return rule.then

    def rule(self, rule: ShownRule, in_case: bool = True) -> str:
        key = (
            "if_alert"
            if rule.kind == "alert"
            else "if_against"
            if rule.against or rule.excludes
            else "if_then"
        )
        return self(key, conditions=self.all_of(rule.conditions, in_case), conclusion=self.conclusion(rule))

    def weight(self, rule: ShownRule, method: str) -> str:
        if rule.weight is None or (rule.figures == "stale" and method != "points"):
            return ""
        if method == "points":
            return self("points", points=self.points(rule.weight, "+"))
        return self("weight", weight=self.number(rule.weight, ".2f"))

    def points(self, points: float, sign: str = "") -> str:
        """One decimal, or as many as the author wrote, so that a sum can be checked."""
        return self.number(
            points, f"{sign}.{max(len(format_number(round(points, 4)).partition('.')[2]), 1)}f"
        )

    def figures(self, rule: ShownRule, length: Literal["short", "sentence", "full"] = "full") -> str:
        """The confidence beside the base rate, then the support; or why there are none.

        A `sentence` says what the counts mean. In `full`, the interval and all the counts are given.
        """
        sentences = []
        if rule.confidence is not None:
            base = (
                "" if rule.base_rate is None else self("beside_base_rate", share=self.percent(rule.base_rate))
            )
            sentences.append(self._confidence(rule, self.percent(rule.confidence), length) + base)
        if rule.support is not None and (length == "full" or not rule.against):
            counts = (
                f" ({self('of', part=rule.correct, whole=rule.total)})"
                if length == "full" and rule.total
                else ""
            )
            sentences.append(self("support", share=self.percent(rule.support)) + counts)
        return "; ".join(filter(None, [*sentences, self.caveat(rule)]))

    def _confidence(self, rule: ShownRule, share: str, length: str) -> str:
        if not rule.matched:
            return self("confidence", share=share)
        counts, brackets = self("of", part=rule.correct, whole=rule.matched), []
        if length == "full" and rule.interval:
            brackets.append(self.interval(rule.interval))
        if rule.against:
            text = self("seen_in", diagnosis=rule.then, counts=counts)
            return f"{text} ({self('confidence', share=share)}; {brackets[0]})" if brackets else text
        if length == "sentence":
            return self("confidence_means", share=share, counts=counts, diagnosis=rule.then)
        return f"{self('confidence', share=share)} ({'; '.join([counts, *brackets])})"

    def interval(self, bounds: tuple[float, float]) -> str:
        return self("interval", low=self.percent(bounds[0]), high=self.percent(bounds[1]))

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
            return ", ".join(self.answer(finding, value) for value in finding.values)
        if finding.range is None:
            return ", ".join(filter(None, (self("a_number"), finding.unit)))
        low, high = finding.range
        span = self("from_to", low=self.value(format_number(low)), high=self.value(finding.show(high)))
        return f"{self('a_number')}, {span}"

    def refusal(self, error: AnswerError, finding: Finding | None, text: str) -> str:
        slots = {"text": text, **error.slots, "expected": self.expected(finding) if finding else ""}
        return self(f"refused_{error.fault}", reason=error, **slots)
