"""What reading a rule file shows to be wrong with it. Each check is a function, listed in `CHECKS`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from whydx.kb import limits
from whydx.kb.checks.subsumption import can_hold, meeting, positions, wider_rules
from whydx.kb.conditions import Between, Condition, OneOf, both
from whydx.kb.edit.marks import is_as_mined, moved_rules
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase, Rule
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.text import folded, format_number

TRACED_CONDITIONS = 50
"""How far a chain is followed in search of a conflict."""


class Notice(NamedTuple):
    """A problem, which fails the check, or a remark on something that may well be meant."""

    line: int
    kind: str
    message: str
    is_problem: bool = True


def _problem(rule: Rule, kind: str, message: str) -> Notice:
    return Notice(rule.line, kind, f"rule {rule.id}: {message}")


def _remark(rule: Rule, kind: str, message: str) -> Notice:
    return _problem(rule, kind, message)._replace(is_problem=False)


def _named(rule: Rule) -> str:
    return f"rule {rule.id} (line {rule.line})"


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
        return bool(rule.derives) or (rule.diagnosis is not None and self.kb.method == "first-match")

    @cached_property
    def overlaps(self) -> list[Overlap]:
        """Rivals are the rules for one derived finding, those for the diagnoses, or the alerts."""
        groups: dict[object, list[Rule]] = {}
        for rule in filter(self.is_possible, self.kb.active_rules[: limits.COMPARED_RULES]):
            groups.setdefault(rule.derives[0] if rule.derives else rule.alert is None, []).append(rule)
        return [overlap for rivals in groups.values() for overlap in self._overlaps(rivals)]

    def _overlaps(self, rivals: list[Rule]) -> Iterator[Overlap]:
        wider = wider_rules(self.kb.findings, rivals)
        # Two rules fire on the same cases exactly when each, with its wider rules, makes the same set.
        sets = [rules | 1 << r for r, rules in enumerate(wider)]
        conclusions = [rule.derives or rule.diagnosis or rule.alert for rule in rivals]
        equal, agreeing = _alike([s.to_bytes(len(sets) // 8 + 1) for s in sets]), _alike(conclusions)
        for r, (rule, rules) in enumerate(zip(rivals, wider, strict=True)):
            if rules:
                earlier = rules & ((1 << r) - 1)
                yield Overlap(rule, rivals, earlier, rules ^ earlier, equal[r] & rules, agreeing[r])


def _alike(keys: Sequence[Hashable]) -> list[int]:
    """For each key, the bitset of the places that have it."""
    places: dict[object, int] = {}
    for place, key in enumerate(keys):
        places[key] = places.get(key, 0) | 1 << place
    return [places[key] for key in keys]


def impossible_conditions(subject: Subject) -> Iterator[Notice]:
    kb = subject.kb
    owners = [(f"rule {rule.id}", rule.line, rule.conditions) for rule in kb.active_rules]
    owners += [(f"finding '{f.name}'", f.line, f.ask_if) for f in kb.findings.values()]
    for owner, line, conditions in owners:
        for condition in (c for c in conditions if c.finding in kb.findings):
            if why := _why_impossible(kb.findings[condition.finding], condition):
                yield Notice(line, "impossible", f"{owner}: '{condition}' can never hold: {why}.")


def _why_impossible(finding: Finding, condition: Condition) -> str:
    if can_hold(finding, condition):
        return ""
    if isinstance(condition, Between) and condition.empty:
        return "no number is within both bounds"
    if finding.range and not finding.values:
        return f"its range is {format_number(finding.range[0])} to {finding.show(finding.range[1])}"
    return f"its values are {', '.join(finding.values[:12])}"


def unconcluded_values(subject: Subject) -> Iterator[Notice]:
    """Conditions on a value of a derived finding that nothing gives it."""
    kb = subject.kb
    given = {
        name: {kb.fallback(kb.findings[name]), *(rule.derives[1] for rule in rules if rule.derives)}
        for name, rules in kb.deriving.items()
    }
    for rule in filter(subject.is_possible, kb.active_rules if subject.whole else ()):
        for condition in (c for c in rule.conditions if c.finding in given):
            if not any(map(condition.holds, given[condition.finding])):
                mend = "Add one, switch it on, or give the finding an 'otherwise'."
                yield _problem(
                    rule, "impossible", f"It can never fire: no rule concludes '{condition}'. {mend}"
                )


def conflicting_chains(subject: Subject) -> Iterator[Notice]:
    """Conditions that contradict what another of the rule's conditions rests on."""
    kb = subject.kb
    if not subject.whole:
        return
    needs: dict[str, dict[str, dict[str, Condition]]] = {}
    for name in (finding.name for finding in kb.dependent if finding.derived):
        ways: dict[str, list[Rule]] = {}
        for rule in kb.deriving[name]:
            ways.setdefault(rule.derives[1] if rule.derives else "", []).append(rule)
        ways.pop(str(kb.fallback(kb.findings[name])), None)
        needs[name] = {v: _implied(kb, rules[0], needs) for v, rules in ways.items() if len(rules) == 1}
    for rule in filter(subject.is_possible, kb.active_rules if needs else ()):
        for name, condition in _implied(kb, rule, needs).items():
            if not can_hold(kb.findings[name], condition):
                why = f"its conditions, with the rules behind them, leave no possible answer to '{name}'"
                yield _problem(rule, "impossible", f"It can never fire: {why}.")


def _implied(
    kb: KnowledgeBase, rule: Rule, needs: dict[str, dict[str, dict[str, Condition]]]
) -> dict[str, Condition]:
    """A rule's conditions, and those of each deriving rule that is the only way to meet one."""
    found = {condition.finding: condition for condition in rule.conditions}
    for condition in (c for c in rule.conditions if isinstance(c, OneOf) and c.finding in needs):
        values = meeting(kb.findings[condition.finding], condition)
        behind = needs[condition.finding].get(values[0], {}) if len(values) == 1 else {}
        if len(behind) < TRACED_CONDITIONS and all(can_hold(kb.findings[n], c) for n, c in behind.items()):
            found |= {name: both(found.get(name, need), need) for name, need in behind.items()}
    return found


def duplicate_rules(subject: Subject) -> Iterator[Notice]:
    for overlap in subject.overlaps:
        same = overlap.earlier & overlap.equal & overlap.agreeing
        if same and not _mined_apart(overlap.rule, overlap.first(same)):
            twice = "" if subject.goes_in_order(overlap.rule) else ", so it counts twice"
            said = f"It is a duplicate of {_named(overlap.first(same))}{twice}. Keep one."
            yield _problem(overlap.rule, "duplicate", said)


def _mined_apart(rule: Rule, other: Rule) -> bool:
    """Mining may say one thing in two ways. A pasted copy says it in the same way."""
    return is_as_mined(rule) and is_as_mined(other) and rule.conditions != other.conditions


def contradicting_rules(subject: Subject) -> Iterator[Notice]:
    """The same conditions, another conclusion. Where rules add up, a sign may speak for two diagnoses."""
    for overlap in subject.overlaps:
        rule, opposed = overlap.rule, overlap.earlier & overlap.equal & ~overlap.agreeing
        if not opposed or rule.alert is not None:
            continue
        other = overlap.first(opposed)
        said = f"It contradicts {_named(other)}: the same conditions, another conclusion."
        if subject.goes_in_order(rule):
            yield _problem(rule, "contradiction", f"{said} Only the first has any effect.")
        elif not _is_meant(rule, other):
            yield _remark(rule, "contradiction", f"{said} Both count. If that is meant, say so in a 'note'.")


def unreachable_rules(subject: Subject) -> Iterator[Notice]:
    """Not where mining itself put a rare diagnosis's sign ahead of a rule, which is nobody's slip."""
    moved = moved_rules(subject.kb)
    for overlap in subject.overlaps:
        if not subject.goes_in_order(overlap.rule) or not overlap.earlier or overlap.earlier & overlap.equal:
            continue
        ahead = overlap.first(overlap.earlier)
        if any(rule.id in moved or not is_as_mined(rule) for rule in (ahead, overlap.rule)):
            said = f"{_named(ahead)} comes first, and fires whenever this one does"
            yield _problem(
                overlap.rule, "unreachable", f"It is unreachable: {said}. Move it up, or remove it."
            )


def subsumed_rules(subject: Subject) -> Iterator[Notice]:
    """A special case of another rule with the same conclusion."""
    for overlap in subject.overlaps:
        rule, in_order = overlap.rule, subject.goes_in_order(overlap.rule)
        wider = (overlap.earlier | overlap.later) & overlap.agreeing & ~overlap.equal
        if not wider or (in_order and overlap.earlier) or _is_meant(rule, other := overlap.first(wider)):
            continue
        effect = "Both count" if rule.diagnosis and not in_order else "It may be needless"
        said = f"It is subsumed by {_named(other)}, which fires whenever this one does, to the same end."
        yield _remark(rule, "subsumed", f"{said} {effect}. If that is meant, say so in a 'note'.")


def _is_meant(rule: Rule, other: Rule) -> bool:
    return bool(rule.note or other.note) or (is_as_mined(rule) and is_as_mined(other))


def uncompared_rules(subject: Subject) -> Iterator[Notice]:
    for rule in subject.kb.active_rules[limits.COMPARED_RULES :][:1]:
        yield _remark(
            rule, "limit", f"Only the {limits.COMPARED_RULES:,} rules before this one were compared."
        )


def unused_diagnoses(subject: Subject) -> Iterator[Notice]:
    """Learning leaves some without a rule, and says so then. Under points the highest base needs none."""
    kb = subject.kb
    concluded, on = {rule.diagnosis for rule in kb.rules}, {rule.diagnosis for rule in kb.active_rules}
    highest = max(diagnosis.base for diagnosis in kb.diagnoses.values())
    for name, diagnosis in kb.diagnoses.items():
        remains = name == kb.default or (
            kb.method == "points" and diagnosis.base == highest != _next(kb, name)
        )
        if name in on or remains or folded(name) in subject.mentioned:
            continue
        if name in concluded:
            said = "All its rules are switched off."
            yield Notice(diagnosis.line, "unused", f"diagnosis '{name}': {said}", is_problem=False)
        elif not ("method" in kb.learned and diagnosis.cases is not None):
            fallback = "give it the highest 'base'" if kb.method == "points" else "make it the 'default'"
            said = f"No rule concludes it. Write one, {fallback}, or remove it."
            yield Notice(diagnosis.line, "unused", f"diagnosis '{name}': {said}")


def _next(kb: KnowledgeBase, name: str) -> float | None:
    """The highest base of the other diagnoses."""
    return max((diagnosis.base for other, diagnosis in kb.diagnoses.items() if other != name), default=None)


def unused_findings(subject: Subject) -> Iterator[Notice]:
    """One with frequencies has a use without a rule. Learning also lists some too seldom answered for any."""
    kb = subject.kb
    groups = [*(rule.conditions for rule in kb.rules), *(finding.ask_if for finding in kb.findings.values())]
    used = {condition.finding for group in groups for condition in group} | set(kb.frequencies)
    unused = [
        f for name, f in kb.findings.items() if name not in used and folded(name) not in subject.mentioned
    ]
    as_learned = bool(unused) and "method" in kb.learned and (not kb.frequencies or _is_as_written(kb))
    for finding in unused:
        if as_learned and not (finding.question or finding.derived):
            continue
        effect = "it has no effect" if finding.derived else "it is never asked"
        said = f"finding '{finding.name}': No rule uses it, so {effect}."
        yield Notice(finding.line, "unused", said, is_problem=False)


def _is_as_written(kb: KnowledgeBase) -> bool:
    try:
        return kb.text == to_yaml(kb)
    except InputError:
        return False


def stale_counts(subject: Subject) -> Iterator[Notice]:
    kb = subject.kb
    dependent = {finding.name for finding in kb.dependent}
    for rule in kb.active_rules:
        chained = any(condition.finding in dependent for condition in rule.conditions)
        if kb.is_stale(rule) and (subject.whole or not chained):
            edited = "It, or something that it rests on, was" if chained else "It was"
            said = f"{edited} edited since it was counted, so its figures are stale. Run `whydx recount`."
            yield _problem(rule, "stale", said)


def stale_probability(subject: Subject) -> Iterator[Notice]:
    """Edits that leave every count true: other points, or a rule added, removed or switched off."""
    kb = subject.kb
    if subject.whole and kb.edited_since_fitted and not any(map(kb.is_stale, kb.active_rules)):
        line = 1 + kb.text.count("\n", 0, kb.text.rfind("\nfitted:") + 1)
        said = "The rules were changed after the probability was fitted. Run `whydx recount`."
        yield Notice(line, "stale", said, is_problem=False)


def empty_examples(subject: Subject) -> Iterator[Notice]:
    for example in subject.kb.examples if subject.whole else ():
        if (example.expect, example.status, example.alerts) == (None, None, None):
            said = f"example {example.name}: It expects nothing. Add 'expect', 'status' or 'alerts'."
            yield Notice(example.line, "example", said)


CHECKS: tuple[Callable[[Subject], Iterable[Notice]], ...] = (
    impossible_conditions,
    unconcluded_values,
    conflicting_chains,
    duplicate_rules,
    contradicting_rules,
    unreachable_rules,
    subsumed_rules,
    uncompared_rules,
    unused_diagnoses,
    unused_findings,
    stale_counts,
    stale_probability,
    empty_examples,
)
