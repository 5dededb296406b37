"""Conditions: what a rule asks of one finding. Every interface decides them with `holds`."""

import json
import math
from dataclasses import dataclass
from functools import cached_property

from whydx.kb.text import folded, format_number

Value = str | float
"""An answer: one of a finding's values, or a number."""


@dataclass(frozen=True)
class OneOf:
    """The answer is any of the values or, when negated, none of them."""

    finding: str
    values: tuple[str, ...]
    negated: bool = False

    def holds(self, value: object) -> bool:
        return isinstance(value, str) and (value in self.values) != self.negated

    @cached_property
    def meaning(self) -> str:
        """The same however the condition is spelt. Fingerprints digest it, so it must never change."""
        return json.dumps([folded(self.finding), self.negated, *sorted(map(folded, self.values))])

    def __str__(self) -> str:
        if self.negated:
            return f"{self.finding} ≠ {' nor '.join(self.values)}"
        return f"{self.finding} = {' or '.join(self.values)}"


@dataclass(frozen=True)
class Between:
    """The answer is a number within bounds. By default: above `low`, and at most `high`."""

    finding: str
    low: float = -math.inf
    high: float = math.inf
    low_included: bool = False
    high_included: bool = True

    def holds(self, value: object) -> bool:
        return (
            isinstance(value, float)
            and (value >= self.low if self.low_included else value > self.low)
            and (value <= self.high if self.high_included else value < self.high)
        )

    @property
    def bounds(self) -> dict[str, float]:
        """The bounds under their keys in the rule file."""
        lower = "at_least" if self.low_included else "above"
        upper = "at_most" if self.high_included else "below"
        return {key: bound for key, bound in ((lower, self.low), (upper, self.high)) if math.isfinite(bound)}

    @property
    def sides(self) -> tuple[bool, bool]:
        """Whether it has a lower bound, and an upper one."""
        return math.isfinite(self.low), math.isfinite(self.high)

    @cached_property
    def meaning(self) -> str:
        return json.dumps([folded(self.finding), {key: format_number(b) for key, b in self.bounds.items()}])

    @property
    def empty(self) -> bool:
        return self.low > self.high or (self.low == self.high and not self.holds(float(self.low)))

    def __and__(self, other: "Between") -> "Between":
        low, low_excluded = max((self.low, not self.low_included), (other.low, not other.low_included))
        high, high_included = min((self.high, self.high_included), (other.high, other.high_included))
        return Between(self.finding, low, high, not low_excluded, high_included)

    def __str__(self) -> str:
        signs = {"above": ">", "at_least": "≥", "below": "<", "at_most": "≤"}
        tests = [f"{signs[key]} {format_number(bound)}" for key, bound in self.bounds.items()]
        return f"{self.finding} {' and '.join(tests)}"


Condition = OneOf | Between


def both(first: Condition, second: Condition) -> Condition:
    """The one condition that holds when two on the same finding do."""
    if isinstance(first, Between) and isinstance(second, Between):
        return first & second
    assert isinstance(first, OneOf) and isinstance(second, OneOf)
    if first.negated and second.negated:
        return OneOf(first.finding, tuple(dict.fromkeys(first.values + second.values)), negated=True)
    listed, other = (second, first) if first.negated else (first, second)
    return OneOf(first.finding, tuple(value for value in listed.values if other.holds(value)))


def merged(conditions: list[Condition]) -> tuple[Condition, ...]:
    """The same conditions with one for each finding, as a rule holds them."""
    found: dict[str, Condition] = {}
    for condition in conditions:
        earlier = found.get(condition.finding)
        found[condition.finding] = both(earlier, condition) if earlier else condition
    return tuple(found.values())
