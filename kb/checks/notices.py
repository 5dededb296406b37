"""What reading a rule file shows to be wrong with it. Each check is a function, listed in `CHECKS`."""

from collections.abc import Callable, Iterable, Iterator

from whydx.kb import limits
from whydx.kb.checks.subject import Notice, Subject, about, named, problem, remark
from whydx.kb.checks.subsumption import can_hold, meeting, positions, wider_rules
from whydx.kb.conditions import Between, Condition, OneOf, both, merged
from whydx.kb.edit.marks import has_mined_conditions, is_as_mined, moved_rules
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase, Rule
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.text import folded, format_number, series, worded

TRACED_CONDITIONS = 50
"""How far a chain is followed in search of a conflict."""
COMPARED_OVERRIDES = 300
"""Rules that decide or exclude, which are compared pair by pair."""

Needs = dict[str, dict[str, dict[str, Condition]]]
"""For each value of a derived finding that only one rule gives, the conditions behind it, by finding."""


def impossible_conditions(subject: Subject) -> Iterator[Notice]:
    kb = subject.kb
    for rule in kb.active_rules:
        yield from (problem(rule, "impossible", said) for said in _impossible(kb, rule.conditions))
    for finding in kb.findings.values():
        yield from (about(finding, "impossible", said) for said in _impossible(kb, finding.ask_if))


def _impossible(kb: KnowledgeBase, conditions: Iterable[Condition]) -> Iterator[str]:
    for condition in (c for c in conditions if c.finding in kb.findings):
        if not can_hold(finding := kb.findings[condition.finding], condition):
            why = _why_impossible(finding, condition)
            yield worded("'{condition}' can never hold: {why}.", condition=condition, why=why)


def _why_impossible(finding: Finding, condition: Condition) -> str:
    if isinstance(condition, Between) and condition.empty:
        return "no number is within both bounds"
    if finding.range and not finding.values:
        low, high = format_number(finding.range[0]), finding.show(finding.range[1])
        return worded("its range is {low} to {high}", low=low, high=high)
    return worded("its values are {values}", values=", ".join(finding.values[:12]))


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
                said = worded(
                    "It can never fire: no rule concludes '{condition}'. Add one, switch it on, or give the "
                    "finding an 'otherwise'.",
                    condition=condition,
                )
                yield problem(rule, "impossible", said)


def conflicting_chains(subject: Subject) -> Iterator[Notice]:
    """Conditions that contradict what another of the rule's conditions rests on."""
    kb, needs = subject.kb, _needs(subject)
    for rule in filter(subject.is_possible, kb.active_rules if needs else ()):
        for name, condition in _implied(kb, rule, needs).items():
            if not can_hold(kb.findings[name], condition):
                said = worded(
                    "It can never fire: its conditions, with the rules behind them, leave no possible "
                    "answer to '{name}'.",
                    name=name,
                )
                yield problem(rule, "impossible", said)


def _needs(subject: Subject) -> Needs:
    kb, needs = subject.kb, Needs()
    for name in (finding.name for finding in kb.dependent if finding.derived and subject.whole):
        ways: dict[str, list[Rule]] = {}
        for rule in kb.deriving[name]:
            ways.setdefault(rule.derives[1] if rule.derives else "", []).append(rule)
        ways.pop(str(kb.fallback(kb.findings[name])), None)
        needs[name] = {v: _implied(kb, rules[0], needs) for v, rules in ways.items() if len(rules) == 1}
    return needs


def _implied(kb: KnowledgeBase, rule: Rule, needs: Needs) -> dict[str, Condition]:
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
        rule, same = overlap.rule, overlap.earlier & overlap.equal & overlap.agreeing
        if not same or _mined_apart(rule, other := overlap.first(same)):
            continue
        if rule.points is not None and bool(rule.mined) != bool(other.mined):
            if not _is_meant(rule, other):
                said = worded(
                    "It has the conditions of {other}, and the points of both count. If that is meant, say "
                    "so in a 'note'.",
                    other=named(other),
                )
                yield remark(rule, "duplicate", said)
        else:
            twice = ", so it counts twice" if _adds_up(subject, rule) else ""
            said = worded("It is a duplicate of {other}{twice}. Keep one.", other=named(other), twice=twice)
            yield problem(rule, "duplicate", said)


def _mined_apart(rule: Rule, other: Rule) -> bool:
    """Mining may say one thing in two ways. A pasted copy says it in the same way."""
    return is_as_mined(rule) and is_as_mined(other) and rule.conditions != other.conditions


def _adds_up(subject: Subject, rule: Rule) -> bool:
    return bool(rule.diagnosis) and not rule.decides and not subject.goes_in_order(rule)


def contradicting_rules(subject: Subject) -> Iterator[Notice]:
    """The same conditions, another conclusion."""
    for overlap in subject.overlaps:
        rule, opposed = overlap.rule, overlap.earlier & overlap.equal & ~overlap.agreeing
        said = "It contradicts {other}: the same conditions, another conclusion. {effect}"
        if opposed and subject.goes_in_order(rule):
            other, effect = overlap.first(opposed), "Only the first has any effect."
            yield problem(rule, "contradiction", worded(said, other=named(other), effect=effect))
        elif opposed and _adds_up(subject, rule):
            others = (overlap.rivals[r] for r in positions(opposed))
            if rival := next((other for other in others if _are_opposed(rule, other)), None):
                effect = "Both count. If that is meant, say so in a 'note'."
                yield remark(rule, "contradiction", worded(said, other=named(rival), effect=effect))


def _are_opposed(rule: Rule, other: Rule) -> bool:
    """A sign may speak for one diagnosis and against another and, as mining often finds, for several."""
    if rule.diagnosis == other.diagnosis:
        return not _is_meant(rule, other)
    return not any(r.speaks_against or r.note or has_mined_conditions(r) for r in (rule, other))


def disagreeing_overrides(subject: Subject) -> Iterator[Notice]:
    """Rules that decide or exclude, and that can fire together to leave no diagnosis."""
    kb, needs = subject.kb, _needs(subject)

    def can_fire(conditions: tuple[Condition, ...]) -> bool:
        implied = _implied(kb, Rule("", conditions), needs)
        return all(can_hold(kb.findings[name], condition) for name, condition in implied.items())

    rules = [r for r in kb.active_rules if (r.decides or r.excludes) and can_fire(r.conditions)]
    for rule in (rule for rule in rules if len(rule.excludes) == len(kb.diagnoses)):
        yield problem(rule, "conflict", "It excludes every diagnosis. Leave one out, or make it an 'alert'.")
    rules = [rule for rule in rules if len(rule.excludes) < len(kb.diagnoses)][:COMPARED_OVERRIDES]
    wider = wider_rules(kb.findings, rules)
    for r, rule in enumerate(rules):
        rivals = [o for o, other in enumerate(rules[:r]) if _disagree(kb, rule, other)]
        rivals = [o for o in rivals if can_fire(merged([*rules[o].conditions, *rule.conditions]))]
        always = [o for o in rivals if wider[r] >> o & 1 or wider[o] >> r & 1]
        if rivals:
            other = rules[(always or rivals)[0]]
            case = series([str(condition) for condition in merged([*other.conditions, *rule.conditions])])
            when = (
                "One never fires without the other" if always else worded("Both fire when {case}", case=case)
            )
            said = worded(
                "It {ruling}, but {other} {theirs}. {when}, and then no diagnosis is named. Add a "
                "condition that tells them apart.",
                ruling=_ruling(rule),
                other=named(other),
                theirs=_ruling(other),
                when=when,
            )
            yield (problem if always else remark)(rule, "conflict", said)


def _disagree(kb: KnowledgeBase, rule: Rule, other: Rule) -> bool:
    """Whether no diagnosis is allowed by both."""
    decided, excluded = {r.diagnosis for r in (rule, other) if r.decides}, {*rule.excludes, *other.excludes}
    return len(decided) > 1 or bool(decided & excluded) or len(excluded) == len(kb.diagnoses)


def _ruling(rule: Rule) -> str:
    if rule.decides:
        return worded("decides '{name}'", name=rule.diagnosis)
    return worded("excludes {names}", names=series([f"'{name}'" for name in rule.excludes], 5))


def unreachable_rules(subject: Subject) -> Iterator[Notice]:
    """Not where mining itself put a rare diagnosis's sign ahead of a rule, which is nobody's slip."""
    moved = moved_rules(subject.kb)
    for overlap in subject.overlaps:
        if not subject.goes_in_order(overlap.rule) or not overlap.earlier or overlap.earlier & overlap.equal:
            continue
        ahead = overlap.first(overlap.earlier)
        if any(rule.id in moved or not is_as_mined(rule) for rule in (ahead, overlap.rule)):
            said = worded(
                "It is unreachable: {other} comes first, and fires whenever this one does. Move it up, "
                "or remove it.",
                other=named(ahead),
            )
            yield problem(overlap.rule, "unreachable", said)


def subsumed_rules(subject: Subject) -> Iterator[Notice]:
    """A special case of another rule with the same conclusion."""
    for overlap in subject.overlaps:
        rule, in_order = overlap.rule, subject.goes_in_order(overlap.rule)
        wider = (overlap.earlier | overlap.later) & overlap.agreeing & ~overlap.equal
        if not wider or (in_order and overlap.earlier) or _is_meant(rule, other := overlap.first(wider)):
            continue
        if _adds_up(subject, rule) and has_mined_conditions(rule):  # a wider rule of one's own adds on top
            continue
        effect = "Both count" if _adds_up(subject, rule) else "It may be needless"
        said = worded(
            "It is subsumed by {other}, which fires whenever this one does, to the same end. "
            "{effect}. If that is meant, say so in a 'note'.",
            other=named(other),
            effect=effect,
        )
        yield remark(rule, "subsumed", said)


def _is_meant(rule: Rule, other: Rule) -> bool:
    return bool(rule.note or other.note) or (has_mined_conditions(rule) and has_mined_conditions(other))


def uncompared_rules(subject: Subject) -> Iterator[Notice]:
    for rule in subject.kb.active_rules[limits.COMPARED_RULES :][:1]:
        yield remark(
            rule,
            "limit",
            worded(
                "Only the {count} rules before this one were compared.", count=f"{limits.COMPARED_RULES:,}"
            ),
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
            yield about(diagnosis, "unused", "All its rules are switched off.", is_problem=False)
        elif not ("method" in kb.learned and diagnosis.cases is not None):
            fallback = "give it the highest 'base'" if kb.method == "points" else "make it the 'default'"
            said = worded("No rule concludes it. Write one, {fallback}, or remove it.", fallback=fallback)
            yield about(diagnosis, "unused", said)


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
        yield about(
            finding, "unused", worded("No rule uses it, so {effect}.", effect=effect), is_problem=False
        )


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
            said = worded(
                "{what} edited since it was counted, so its figures are stale. Run `whydx recount`.",
                what=edited,
            )
            yield problem(rule, "stale", said)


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
            yield about(example, "example", "It expects nothing. Add 'expect', 'status' or 'alerts'.")


CHECKS: tuple[Callable[[Subject], Iterable[Notice]], ...] = (
    impossible_conditions,
    unconcluded_values,
    conflicting_chains,
    duplicate_rules,
    contradicting_rules,
    disagreeing_overrides,
    unreachable_rules,
    subsumed_rules,
    uncompared_rules,
    unused_diagnoses,
    unused_findings,
    stale_counts,
    stale_probability,
    empty_examples,
)
