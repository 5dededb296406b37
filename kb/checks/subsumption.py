"""Which rules hold whenever another does. Sets of rules are bitsets, so no two are compared one by one."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate
from operator import and_, or_

from whydx.kb.conditions import Between, Condition
from whydx.kb.model import Finding, Rule

Bound = tuple[float, int]
"""A number, and whether the bound lies just under it (-1), on it or just over it (1)."""


def meeting(finding: Finding, condition: Condition) -> list[str]:
    """The values, or the grades of a scale, that meet the condition."""
    return [v for v in finding.values if condition.holds(float(v) if finding.numeric else v)]


def within_range(finding: Finding, condition: Between) -> Between:
    low, high = finding.range or (-math.inf, math.inf)
    return condition & Between(finding.name, low, high, low_included=bool(finding.range))


def can_hold(finding: Finding, condition: Condition) -> bool:
    if isinstance(condition, Between) and not finding.values:
        return not within_range(finding, condition).empty
    return bool(meeting(finding, condition))


def positions(rules: int) -> Iterator[int]:
    """The members of a bitset, first to last."""
    while rules:
        yield (rules & -rules).bit_length() - 1
        rules &= rules - 1


def wider_rules(findings: Mapping[str, Finding], rules: Sequence[Rule]) -> list[int]:
    """For each rule, the others that fire whenever it does. Every condition must be one that can hold."""
    users: dict[str, dict[Condition, int]] = defaultdict(lambda: defaultdict(int))
    of_length: dict[int, int] = defaultdict(int)
    for r, rule in enumerate(rules):
        of_length[len(rule.conditions)] |= 1 << r
        for condition in rule.conditions:
            users[condition.finding][condition] |= 1 << r
    implied: dict[Condition, int] = {}
    for name, on in users.items():
        implied |= (_by_values if findings[name].values else _by_bounds)(findings[name], on)
    wider = []
    for r, rule in enumerate(rules):
        met = [-1]  # met[n]: the rules of which at least n conditions follow from this one's
        for condition in rule.conditions:
            met = [
                -1,
                *(had | fewer & implied[condition] for fewer, had in zip(met, [*met[1:], 0], strict=True)),
            ]
        wider.append(reduce(or_, (these & of_length[n] for n, these in enumerate(met))) & ~(1 << r))
    return wider


def _by_values(finding: Finding, users: Mapping[Condition, int]) -> dict[Condition, int]:
    values = {condition: meeting(finding, condition) for condition in users}
    accepting: dict[str, int] = defaultdict(int)
    for condition, rules in users.items():
        for value in values[condition]:
            accepting[value] |= rules
    return {condition: reduce(and_, map(accepting.__getitem__, values[condition])) for condition in users}


def _by_bounds(finding: Finding, users: Mapping[Condition, int]) -> dict[Condition, int]:
    spans = [within_range(finding, c) for c in users if isinstance(c, Between)]
    lows: list[Bound] = [(span.low, 0 if span.low_included else 1) for span in spans]
    highs: list[Bound] = [(span.high, 0 if span.high_included else -1) for span in spans]
    starts, started = _cumulative(lows, users.values())
    ends, ended = _cumulative(highs, users.values())
    return {
        condition: started[bisect_right(starts, low)] & ~ended[bisect_left(ends, high)]
        for condition, low, high in zip(users, lows, highs, strict=True)
    }


def _cumulative(bounds: list[Bound], rules: Iterable[int]) -> tuple[list[Bound], list[int]]:
    """The bounds in order, and the rules that have one of the first n."""
    ordered = sorted(zip(bounds, rules, strict=True))
    return [bound for bound, _ in ordered], list(accumulate((r for _, r in ordered), or_, initial=0))
