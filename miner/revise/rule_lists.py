"""Joining newly mined rules with a file's own: which of them are the same rule, and in what order they go."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from whydx.kb.checks.subsumption import can_hold, meeting, positions, wider_rules
from whydx.kb.conditions import Between
from whydx.kb.edit.marks import (
    has_mined_conditions,
    is_untouched,
    last_number,
    mined_fingerprint,
    mined_number,
    mined_points,
    moved_rules,
    own_fingerprint,
    spellings,
)
from whydx.kb.edit.record import removed_rules, shape_mark
from whydx.kb.model import KnowledgeBase, Rule


@dataclass(frozen=True)
class Pairing:
    kept: list[Rule]
    """The person's rules."""
    mined: list[tuple[Rule, Rule | None]]
    """Each newly mined rule, with its twin in the file. Its id starts with a space, as none there does."""
    deleted: set[str]
    """The ids of those among them that the person has deleted."""
    removed: Counter[str]
    """The shape marks of all that the person has deleted."""

    @property
    def in_force(self) -> list[Rule]:
        """The mined rules, new or kept, that will be in the file and switched on, or have a twin that is."""
        twins = {twin.id for _, twin in self.mined if twin}
        new = [r for r, twin in self.mined if r.id not in self.deleted and (twin is None or twin.enabled)]
        old = [r for r in self.kept if r.id not in twins and r.enabled and has_mined_conditions(r)]
        return [*new, *(replace(rule, points=mined_points(rule) or 1.0, decides=False) for rule in old)]


def paired(kb: KnowledgeBase, mined: KnowledgeBase, total: int) -> Pairing:
    moved = moved_rules(kb)
    kept = [r for r in kb.rules if not (is_untouched(r) and mined_number(r)) or r.id in moved]
    rules = [replace(rule, id=f" {place}") for place, rule in enumerate(_distinct(mined.rules))]
    pairs = list(zip(rules, _twins(kb, rules, {rule.id for rule in kept}), strict=True))
    removed = removed_rules(kb) if "rules" in kb.learned else _missing_rules(kb, mined, total)
    deleted = {
        rule.id
        for rule, twin in pairs
        if twin is None and removed and any(shape_mark(each) in removed for each in spellings(kb, rule))
    }
    return Pairing(kept, pairs, deleted, removed)


def _missing_rules(kb: KnowledgeBase, mined: KnowledgeBase, total: int) -> Counter[str]:
    """Without a record, deletions show only if mining has just given the same rules under the same ids."""
    own = {rule.id: mined_fingerprint(rule) for rule in kb.rules if rule.mined}
    again = {rule.id: own_fingerprint(rule) for rule in mined.rules}
    totals = {rule.counts.total for rule in kb.rules if rule.counts}
    if not own or totals != {total} or not own.items() <= again.items():
        return Counter()
    return Counter(shape_mark(rule) for rule in mined.rules if rule.id not in own)


def arranged(
    kb: KnowledgeBase, pairing: Pairing, method: str
) -> tuple[list[Rule], list[tuple[Rule, Rule | None]]]:
    """The new file's rules, and the mined ones that are withheld, each with the person's rule for it."""
    theirs, fresh, withheld = {rule.id for rule in pairing.kept}, [], []
    for rule, twin in pairing.mined:
        if rule.id in pairing.deleted or (twin and twin.id in theirs):
            withheld.append((rule, twin))
        else:
            fresh.append(_as_twin(rule, twin) if twin else rule)
    rules = _ordered(kb.rules, fresh, theirs, method)
    if method == "first-match":
        hidden = _hidden(kb, rules, theirs)
        withheld += [(rule, hidden[rule.id]) for rule in rules if rule.id in hidden]
        rules = [rule for rule in rules if rule.id not in hidden]
    ids, numbers = {rule.id for rule in kb.rules}, count(last_number(kb) + 1)
    return [rule if rule.id in ids else replace(rule, id=f"R{next(numbers)}") for rule in rules], withheld


def order_record(old: KnowledgeBase, new: KnowledgeBase) -> dict[str, str]:
    """Under first-match, the mined order, unless the ids give it."""
    moved, numbered = moved_rules(old), [rule for rule in new.rules if rule.mined and mined_number(rule)]
    if new.method != "first-match" or not (moved or numbered != sorted(numbered, key=mined_number)):
        return {}
    return {"order": " ".join(rule.id for rule in numbered if rule.id not in moved) or "none"}


def _distinct(rules: Sequence[Rule]) -> list[Rule]:
    first: dict[str, Rule] = {}
    return [rule for rule in rules if first.setdefault(own_fingerprint(rule), rule) is rule]


def _twins(kb: KnowledgeBase, mined: Sequence[Rule], theirs: set[str]) -> list[Rule | None]:
    """For each mined rule, the file's rule that is or was the same, or else differs only in its bounds."""
    old = sorted((rule for rule in kb.rules if rule.diagnosis), key=lambda rule: rule.id in theirs)
    # A person's rule may have begun as a pasted copy, so a mined rule that is still there is its own twin.
    exact = {mined_fingerprint(rule): rule for rule in old} | {own_fingerprint(r): r for r in reversed(old)}
    twins = [exact.get(own_fingerprint(rule)) for rule in mined]
    taken, by_id = {twin.id for twin in twins if twin}, {rule.id: rule for rule in old}
    alike: dict[Hashable, list[Rule]] = defaultdict(list)
    for rule in (r for r in reversed(old) if r.id not in taken and (r.mined or not r.enabled)):
        for original in _originals(rule):
            alike[_shape(kb, original)].append(original)
    pairs = [
        (_distance(rule, other), m, n, other)
        for m, rule in enumerate(mined)
        for n, other in enumerate(alike[_shape(kb, rule)] if twins[m] is None else ())
    ]
    for _, m, _, other in sorted(pairs, key=lambda pair: pair[:3]):
        if twins[m] is None and other.id not in taken:
            twins[m] = by_id[other.id]
            taken.add(other.id)
    return twins


def _as_twin(rule: Rule, twin: Rule) -> Rule:
    """Under its twin's id, and with its conditions in the order in which the file has them."""
    order = [condition.finding for condition in twin.conditions]
    conditions = sorted(rule.conditions, key=lambda condition: order.index(condition.finding))
    return replace(rule, id=twin.id, conditions=tuple(conditions))


def _originals(rule: Rule) -> list[Rule]:
    """What it may have been when mined: as it is or, if it was edited, without one of its conditions."""
    if not rule.mined or mined_fingerprint(rule) == own_fingerprint(rule):
        return [rule]
    shorter = (tuple(c for c in rule.conditions if c is not added) for added in rule.conditions)
    return [rule, *(replace(rule, conditions=c) for c in shorter if any(isinstance(x, Between) for x in c))]


def _shape(kb: KnowledgeBase, rule: Rule) -> Hashable:
    """The rule without the numbers of its bounds."""
    tests = (
        c.sides if isinstance(c, Between) else tuple(meeting(kb.findings[c.finding], c))
        for c in rule.conditions
    )
    return rule.diagnosis, frozenset(zip((c.finding for c in rule.conditions), tests, strict=True))


def _distance(first: Rule, second: Rule) -> float:
    def bounds(rule: Rule) -> list[float]:
        ordered = sorted(rule.conditions, key=lambda condition: condition.finding)
        return [bound for c in ordered if isinstance(c, Between) for bound in c.bounds.values()]

    pairs = zip(bounds(first), bounds(second), strict=True)
    return sum(abs(a - b) / (abs(a) + abs(b)) for a, b in pairs if a != b)


def _ordered(old: Sequence[Rule], fresh: list[Rule], theirs: set[str], method: str) -> list[Rule]:
    """Old rules stay where they were, and each new one joins its neighbour in the mined list.

    Under first-match the mined order must prevail instead, but only after the last of the person's rules:
    no rule overtakes one of those, unless it stood behind every mined rule as a last resort.
    """
    again = {rule.id: rule for rule in fresh}
    staying = [again.get(rule.id, rule) for rule in old if rule.id in theirs or rule.id in again]
    if method == "points":
        return _grouped(staying, fresh)
    if method != "first-match":
        return _woven(staying, fresh)
    last_mined = max((at for at, rule in enumerate(old) if rule.mined), default=len(old))
    tail = [rule for rule in old[last_mined + 1 :] if rule.id in theirs]
    body = staying[: len(staying) - len(tail)]
    deciding = (at for at, r in enumerate(body) if r.id in theirs and r.enabled and r.diagnosis)
    head = body[: max(deciding, default=-1) + 1]
    placed = {rule.id for rule in head}
    rules = [*head, *_woven([r for r in fresh if r.id not in placed], body[len(head) :]), *tail]
    deriving = (rule for rule in old if rule.derives)  # their order among themselves decides, too
    return [next(deriving) if rule.derives else rule for rule in rules]


def _grouped(staying: list[Rule], fresh: list[Rule]) -> list[Rule]:
    """`staying`, and each new rule among the mined ones of its diagnosis, or else last."""
    rules = list(staying)
    for diagnosis in dict.fromkeys(rule.diagnosis for rule in fresh):
        own = [at for at, rule in enumerate(rules) if rule.mined and rule.diagnosis == diagnosis]
        group = slice(own[0], own[-1] + 1) if own else slice(len(rules), None)
        rules[group] = _woven(rules[group], [rule for rule in fresh if rule.diagnosis == diagnosis])
    return rules


def _woven(main: list[Rule], other: list[Rule]) -> list[Rule]:
    """`main`, and each rule that only `other` has before the one that it precedes there, or else last."""
    before: dict[str, list[Rule]] = {rule.id: [] for rule in main}
    waiting: list[Rule] = []
    for rule in other:
        if rule.id in before:
            before[rule.id], waiting = waiting, []
        else:
            waiting.append(rule)
    return [*(each for rule in main for each in (*before[rule.id], rule)), *waiting]


def _hidden(kb: KnowledgeBase, rules: list[Rule], theirs: set[str]) -> dict[str, Rule]:
    """By id, the mined rules that one of the person's always gets ahead of, each with that one."""
    live = [r for r in rules if r.enabled and r.diagnosis]
    live = [r for r in live if all(can_hold(kb.findings[c.finding], c) for c in r.conditions)]
    hidden, ahead = {}, 0
    for at, (rule, wider) in enumerate(zip(live, wider_rules(kb.findings, live), strict=True)):
        if rule.id in theirs:
            ahead |= 1 << at
        elif wider & ahead:
            hidden[rule.id] = live[next(positions(wider & ahead))]
    return hidden
