"""Turning what a person typed into an answer, the same way in every interface."""

import math
import re
from collections.abc import Mapping
from numbers import Real

from whydx.kb.conditions import Value
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.text import (
    NO_WORDS,
    YES_WORDS,
    bare,
    find,
    folded,
    format_number,
    nearest,
    parse_number,
    suggest,
)

UNKNOWN_MARKS = frozenset(
    {"", "?", "-", "--", "–", "—", "n/a", "na", "#n/a", "nan", "null", "unknown", "don't know", "dont know"}
    | {folded("không rõ"), folded("không biết"), folded("chưa rõ")}
)
"""Folded spellings of "not known". A value that the finding declares always wins over them."""

_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_NUMBER_AND_UNIT = re.compile(r"([-+−]?[0-9.,]*[0-9])\s*(\D.*)")
_DEGREES_AND_TENTHS = re.compile(r"([0-9]+) ?(?:độ|do) ?([0-9])")  # 38 độ 5 is 38.5

_DEGREES = "||deg|degree|degrees|do"  # the empty one is a bare °
_UNITS = {
    "°C": f"c|oc|celsius|degc|degreesc|degreescelsius|doc{_DEGREES}",
    "°F": f"f|of|fahrenheit|degf|degreesf|degreesfahrenheit|dof{_DEGREES}",
    "years": "years|year|yrs|yr|y|yo|y/o|yearsold|yearold|yrsold|tuoi|nam",
    "months": "months|month|mo|monthsold|thang|thangtuoi",
    "weeks": "weeks|week|wks|wk|tuan",
    "days": "days|day|d|ngay",
    "hours": "hours|hour|hrs|hr|h|gio",
    "kg": "kg|kgs|kilo|kilos|kilograms|ky|can",
    "per minute": "/min|bpm|perminute|beats/min|breaths/min|lan/phut|nhip/phut|l/p",
    "%": "%|percent|phantram",
}
"""The ways to write each unit, as `_unit_key` leaves them."""
_USUAL_UNITS = {r"\b(age|tuoi)\b": "years", r"\b(temp|temperature|nhiet do|than nhiet)\b": "°C"}
"""For a finding that states no unit, by its name."""


class AnswerError(InputError):
    """An answer that a finding cannot take. `fault` and `slots` let a view say why in another language."""

    def __init__(self, message: str, fault: str = "value", **slots: object) -> None:
        super().__init__(message)
        self.fault, self.slots = fault, slots


def finding_named(name: str, findings: Mapping[str, Finding]) -> Finding:
    """The finding that can be answered under this name or label."""
    labels = {finding.title: finding.name for finding in findings.values()}
    known = name if name in findings else find(name, findings) or labels.get(find(name, labels) or "")
    if known is None:
        askable = [finding.name for finding in findings.values() if not finding.derived]
        message, meant = f"There is no finding '{name}'. {suggest(name, askable)}", nearest(name, askable)
        raise AnswerError(message, "misspelt" if meant else "finding", name=name, meant=meant)
    if findings[known].derived:
        raise AnswerError(
            f"'{known}' is concluded by rules, so it cannot be answered.", "derived", name=known
        )
    return findings[known]


def split_answer(text: str, findings: Mapping[str, Finding]) -> tuple[str, str]:
    """The two parts of `NAME=VALUE`, either of which may itself hold a `=`."""
    splits = [(text[:at].strip(), text[at + 1 :]) for at, sign in enumerate(text) if sign == "="]
    if not splits:
        raise AnswerError("write it as NAME=VALUE, in quotes if it has spaces.", "form")
    return next((parts for parts in reversed(splits) if find(parts[0], findings)), splits[0])


def parse_answer(finding: Finding, answer: object, *, decimal_comma: bool = False) -> Value | None:
    """The answer as the rules see it, or None for "don't know".

    `1,234` is refused as ambiguous, unless the finding's range decides or `decimal_comma` is known.
    """
    text = _as_text(answer, finding)
    choice = _choice(finding, text)
    if choice is not None:
        return float(choice) if finding.numeric else choice
    if folded(text) in UNKNOWN_MARKS:
        return None
    if finding.values:
        choices = [*finding.values, *finding.labels.values()]
        raise AnswerError(f"'{text}' is not a value of '{finding.name}'. {suggest(text, choices)}")
    return _measurement(finding, text, decimal_comma)


def _as_text(answer: object, finding: Finding) -> str:
    if answer is None:
        return ""
    if isinstance(answer, bool):
        spellings = ("true", "yes", "có", "1") if answer else ("false", "no", "không", "0")
        return next((word for word in spellings if find(word, finding.values)), spellings[0])
    if isinstance(answer, Real) and not isinstance(answer, int):
        return "" if math.isnan(answer) else format_number(float(answer))
    return str(answer).strip()


def _choice(finding: Finding, text: str) -> str | None:
    if (value := find(text, finding.values)) is not None:
        return value
    for value, label in finding.labels.items():
        if folded(label) == folded(text):
            return value
    number = parse_number(text) if finding.values else None
    if number is not None and not re.match(r"[+-]?0[0-9]", text):  # a code such as 007 is not the number 7
        text = format_number(number)
    if folded(text) in {*YES_WORDS, "co"} and finding.present:
        return finding.present
    if folded(text) in {*NO_WORDS, "khong"} and (finding.present or (finding.absent and number is None)):
        return finding.absent
    return find(text, finding.values)


def _unit_key(unit: str) -> str:
    return re.sub(r"[\s.°º˚]", "", bare(unit).replace("℃", "c").replace("℉", "f"))


def _unit_spellings(finding: Finding) -> set[str]:
    """Those of its unit or, if it states none, of the unit in its name: `weight_kg`, `Age (months)`."""
    name = re.sub(r"[\s_()\[\],]+", " ", bare(finding.title)).strip()
    last = _unit_key(name.rpartition(" ")[2]) if " " in name else "?"
    usual = [unit for pattern, unit in _USUAL_UNITS.items() if re.search(pattern, name)]
    for unit in [finding.unit] if finding.unit else [last, *usual]:
        for spellings in _UNITS.values():
            if _unit_key(unit) in spellings.split("|"):
                return set(spellings.split("|"))
    return {_unit_key(finding.unit) if finding.unit else last}


def _measurement(finding: Finding, text: str, decimal_comma: bool) -> float:
    low, high = finding.range or (-math.inf, math.inf)
    limits = f" from {format_number(low)} to {finding.show(high)}" if finding.range else ""
    if tenths := _DEGREES_AND_TENTHS.fullmatch(folded(text)):
        text = f"{tenths[1]}.{tenths[2]} độ"
    without_unit = text.casefold().removesuffix(finding.unit.casefold()).strip()
    if parse_number(without_unit) is not None:  # the unit itself may begin with a digit: 10^9/L
        text = without_unit
    elif parts := _NUMBER_AND_UNIT.fullmatch(text):
        if _unit_key(parts[2]) not in _unit_spellings(finding):
            wanted = f"in {finding.unit}" if finding.unit else "without a unit"
            raise AnswerError(f"'{finding.name}' needs a number {wanted}, not '{text}'.", "unit")
        text = parts[1]
    number = parse_number(text)
    if number is None:
        raise AnswerError(f"'{finding.name}' needs a number{limits}, not '{text}'.", "number")
    if not decimal_comma and _THOUSANDS_OR_DECIMAL.fullmatch(text) and low <= number * 1000 <= high:
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise AnswerError(f"'{text}' for '{finding.name}' could be {whole} or {decimal}. Write one.", "comma")
    if not low <= number <= high:
        raise AnswerError(f"'{finding.name}' must be{limits}, not {text}.", "range")
    return number
