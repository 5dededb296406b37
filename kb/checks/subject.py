"""What every check is given, and what it gives back."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from whydx.kb import limits
from whydx.kb.checks.subsumption import can_hold, positions, wider_rules
from whydx.kb.model import Diagnosis, Example, Finding, KnowledgeBase, Rule
from whydx.kb.text import worded

_OWNERS = {
    Finding: "finding '{name}': {text}",
    Diagnosis: "diagnosis '{name}': {text}",
    Example: "example {name}: {text}",
}


class Notice(NamedTuple):
    """A problem, which fails the check, or a remark on something that may well be meant."""

    line: int
    kind: str
    message: str
    is_problem: bool = True


def problem(rule: Rule, kind: str, message: str) -> Notice:
    return Notice(rule.line, kind, worded("rule {id}: {text}", id=rule.id, text=message))


def remark(rule: Rule, kind: str, message: str) -> Notice:
    return problem(rule, kind, message)._replace(is_problem=False)


def named(rule: Rule) -> str:
    return worded("rule {id} (line {line})", id=rule.id, line=rule.line)


def about(
    declared: Finding | Diagnosis | Example, kind: str, message: str, is_problem: bool = True
) -> Notice:
    owner = _OWNERS[type(declared)]
    return Notice(declared.line, kind, worded(owner, name=declared.name, text=message), is_problem)


class Overlap(NamedTuple):
    """A rule, and its rivals that fire whenever it does, as bitsets over `rivals`."""

    rule: Rule
    rivals: list[Rule]
    earlier: int
    later: int
    equal: int
    """Those among them that fire only then."""
    agreeing: int
    """All the rivals with its conclusion."""

    def first(self, rules: int) -> Rule:
        return self.rivals[next(positions(rules))]


@dataclass(frozen=True)
class Subject:
    """A file to check. Of a faulty one `kb` is the sound part, so no check may build on what it lacks."""

    kb: KnowledgeBase
    whole: bool = True
    mentioned: frozenset[str] = frozenset()
    """Folded names that the faulty parts may refer to."""

    def is_possible(self, rule: Rule) -> bool:
        return all(can_hold(self.kb.findings[c.finding], c) for c in rule.conditions)

    def goes_in_order(self, rule: Rule) -> bool:
        """Whether only the first of the rule and its rivals that fires has any effect."""
        return bool(rule.derives) or (_kind(rule) == "vote" and self.kb.method == "first-match")

    @cached_property
    def overlaps(self) -> list[Overlap]:
        """Rivals are the rules of one kind."""
        groups: dict[object, list[Rule]] = {}
        for rule in filter(self.is_possible, self.kb.active_rules[: limits.COMPARED_RULES]):
            groups.setdefault(_kind(rule), []).append(rule)
        return [overlap for rivals in groups.values() for overlap in self._overlaps(rivals)]

    def _overlaps(self, rivals: list[Rule]) -> Iterator[Overlap]:
        wider = wider_rules(self.kb.findings, rivals)
        # Two rules fire on the same cases exactly when each, with its wider rules, makes the same set.
        sets = [rules | 1 << r for r, rules in enumerate(wider)]
        conclusions = [
            (r.derives or r.diagnosis or r.alert or frozenset(r.excludes), r.speaks_against) for r in rivals
        ]
        equal, agreeing = _alike([s.to_bytes(len(sets) // 8 + 1) for s in sets]), _alike(conclusions)
        for r, (rule, rules) in enumerate(zip(rivals, wider, strict=True)):
            if rules:
                earlier = rules & ((1 << r) - 1)
                yield Overlap(rule, rivals, earlier, rules ^ earlier, equal[r] & rules, agreeing[r])


def _kind(rule: Rule) -> str:
    if rule.derives:
        return f"derive {rule.derives[0]}"
    return "decide" if rule.decides else "exclude" if rule.excludes else "vote" if rule.diagnosis else "alert"


def _alike(keys: Sequence[Hashable]) -> list[int]:
    """For each key, the bitset of the places that have it."""
    places: dict[object, int] = {}
    for place, key in enumerate(keys):
        places[key] = places.get(key, 0) | 1 << place
    return [places[key] for key in keys]
