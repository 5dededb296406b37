"""For each diagnosis, the answer that its own cases gave least often beside those of the leading one."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace

from whydx.inference.explain.explanation import RareAnswer
from whydx.inference.explain.shown_rules import describe_condition
from whydx.kb.conditions import Between, Condition, OneOf, Value
from whydx.kb.model import Frequencies, KnowledgeBase

RARER = 0.5
"""An answer speaks against a diagnosis if its cases gave it under this many times as often."""


def rare_answers(
    kb: KnowledgeBase, answers: Mapping[str, Value | None], leading: str
) -> dict[str, RareAnswer]:
    rarest: dict[str, tuple[float, Condition, Value, int, int]] = {}
    for name, value in answers.items():
        frequencies = kb.frequencies.get(name)
        if value is None or frequencies is None or leading not in frequencies.counts:
            continue
        for condition, bins in _holding(name, value, frequencies):
            counts = {d: (sum(row[bins]), sum(row)) for d, row in frequencies.counts.items()}
            shares = {d: (count + 0.5) / (cases + 1) for d, (count, cases) in counts.items()}
            for d, share in shares.items():
                if (ratio := share / shares[leading]) < (rarest[d][0] if d in rarest else RARER):
                    rarest[d] = (ratio, condition, value, *counts[d])
    found = {}
    for d, (_, condition, value, count, cases) in rarest.items():
        answer = kb.findings[condition.finding].show(value)
        found[d] = RareAnswer(
            replace(describe_condition(kb, condition), state="met", answer=answer), count, cases
        )
    return found


def _holding(name: str, value: Value, frequencies: Frequencies) -> Iterator[tuple[Condition, slice]]:
    """What the counts can say of an answer: this value or, of a number, this low or this high."""
    if isinstance(value, str):
        if value in frequencies.values:
            at = frequencies.values.index(value)
            yield OneOf(name, (value,)), slice(at, at + 1)
    elif cuts := frequencies.cuts:
        at = bisect_left(cuts, value)
        if at < len(cuts):
            yield Between(name, high=math.floor(cuts[at]) if frequencies.whole else cuts[at]), slice(at + 1)
        if at:
            yield (
                Between(name, math.floor(cuts[at - 1]) if frequencies.whole else cuts[at - 1]),
                slice(at, None),
            )
