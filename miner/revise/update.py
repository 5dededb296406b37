"""Mining a rule file again, while all that a person put into it stays."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from statistics import fmean
from typing import Any

from whydx.kb.cases import Cases
from whydx.kb.checks.subsumption import can_hold, meeting, positions, wider_rules
from whydx.kb.conditions import Between
from whydx.kb.edit.marks import (
    base_edits,
    is_untouched,
    mined_fingerprint,
    mined_number,
    mined_start,
    moved_rules,
    own_fingerprint,
)
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.text import folded, parse_number
from whydx.miner.method import METHODS, Settings
from whydx.miner.revise.recount import recount
from whydx.miner.revise.refit import refitted


@dataclass
class Update:
    kb: KnowledgeBase
    kept: list[Rule]
    """Written, edited, moved or switched off by a person."""
    added: list[Rule] = field(default_factory=list)
    dropped: list[Rule] = field(default_factory=list)
    changed: list[tuple[Rule, Rule]] = field(default_factory=list)
    """Before and after, for rules whose bounds or points moved."""
    withheld: list[tuple[Rule, Rule]] = field(default_factory=list)
    """Mined but left out, each with the person's rule that stands for it."""
    uncounted: dict[str, list[str]] = field(default_factory=dict)


def recipe_of(kb: KnowledgeBase, method: str | None, settings: Settings) -> tuple[str, Settings]:
    """What was given, and for the rest what the file was learned with."""
    recorded: dict[str, Any] = {}
    for name in (setting.name for setting in fields(Settings)):
        if (text := kb.learned.get(key := name.replace("_", "-"))) is None:
            continue
        if (number := parse_number(text)) is None:
            raise InputError(f"{kb.source}: under 'learned', '{key}' needs a number, not '{text}'.")
        recorded[name] = int(number) if number.is_integer() else number
    fitting = kb.method if kb.method in METHODS else "cba"
    return method or kb.learned.get("method", fitting), Settings(**{**recorded, **settings.given})


def update(kb: KnowledgeBase, mined: KnowledgeBase, cases: Cases) -> Update:
    """`kb` with its untouched rules replaced by those of `mined`. It declares all that the cases have."""
    moved = moved_rules(kb)
    kept = [r for r in kb.rules if not (is_untouched(r) and mined_number(r)) or r.id in moved]
    result, theirs = Update(kb, kept), {rule.id for rule in kept}
    distinct = _distinct(mined.rules)
    twins = _twins(kb, distinct, theirs)
    fresh = []
    for place, (rule, twin) in enumerate(zip(distinct, twins, strict=True)):
        if twin and twin.id in theirs:
            result.withheld.append((rule, twin))
        else:  # no id of the file starts with a space
            fresh.append(_as_twin(rule, twin) if twin else replace(rule, id=f" {place}"))
    rules = _ordered(kb.rules, fresh, theirs, mined.method == "first-match")
    if mined.method == "first-match":
        rules = _reachable(kb, rules, theirs, result)
    rules = _numbered(kb, rules)

    new = replace(
        kb,
        method=mined.method,
        default=_default(kb, mined, cases),
        default_counts=None,
        diagnoses={name: replace(d, base=mined.diagnoses[name].base) for name, d in kb.diagnoses.items()},
        rules=tuple(_for_method(rule, mined.method) for rule in rules),
        learned=_record(kb, mined, rules, moved),
    )
    if new.method == "points" and (result.withheld or any(r.diagnosis and r.enabled for r in kept)):
        new = refitted(new, cases, held={rule.id for rule in kept if rule.points is not None})
    if new.method == kb.method == "points":
        new = _with_base_edits(kb, _with_own_bases(_with_bases_moved(kb, base_edits(kb), -1), new, cases))
    counted = recount(replace(new, fitted=new.rules_fingerprint), cases)
    result.kb, result.uncounted = counted.kb, counted.uncounted
    _compare(kb, result)
    return result


def _default(kb: KnowledgeBase, mined: KnowledgeBase, cases: Cases) -> str | None:
    """The file's, unless it is still as it was mined."""
    if kb.default is None or mined.method == "points":
        return mined.default
    edited = "method" not in kb.learned or folded(kb.learned.get("default", "")) != folded(kb.default)
    is_own = edited or not cases.sizes[cases.diagnoses.index(kb.default)]
    return kb.default if is_own else mined.default


def _with_own_bases(old: KnowledgeBase, new: KnowledgeBase, cases: Cases) -> KnowledgeBase:
    """Fitting would sink a diagnosis without cases, and so silence its written rules.

    It keeps its base instead, and the others, of which only the differences were fitted, their mean.
    """
    present = [name for name, size in zip(cases.diagnoses, cases.sizes, strict=True) if size]
    if len(present) == len(new.diagnoses):
        return new
    shift = round(fmean(old.diagnoses[name].base - new.diagnoses[name].base for name in present), 1)
    shifted = {
        n: replace(new.diagnoses[n], base=round(new.diagnoses[n].base + shift, 1) + 0.0) for n in present
    }
    return replace(new, diagnoses={**old.diagnoses, **shifted})


def _with_base_edits(old: KnowledgeBase, new: KnowledgeBase) -> KnowledgeBase:
    """What a person added to a base, to favour or to doubt a diagnosis, is added to the new one."""
    return _with_bases_moved(replace(new, learned={**new.learned, **mined_start(new)}), base_edits(old), 1)


def _with_bases_moved(kb: KnowledgeBase, edits: dict[str, float], sign: int) -> KnowledgeBase:
    moved = {n: replace(d, base=round(d.base + sign * edits.get(n, 0), 9)) for n, d in kb.diagnoses.items()}
    return replace(kb, diagnoses=moved)


def _distinct(rules: Sequence[Rule]) -> list[Rule]:
    first: dict[str, Rule] = {}
    return [rule for rule in rules if first.setdefault(own_fingerprint(rule), rule) is rule]


def _twins(kb: KnowledgeBase, mined: Sequence[Rule], theirs: set[str]) -> list[Rule | None]:
    """For each mined rule, the file's rule that is or was the same, or else differs only in its bounds."""
    old = sorted((rule for rule in kb.rules if rule.diagnosis), key=lambda rule: rule.id in theirs)
    exact = {mark: rule for rule in old for mark in (own_fingerprint(rule), mined_fingerprint(rule))}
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
        ("above" in c.bounds or "at_least" in c.bounds, "below" in c.bounds or "at_most" in c.bounds)
        if isinstance(c, Between)
        else tuple(meeting(kb.findings[c.finding], c))
        for c in rule.conditions
    )
    return rule.diagnosis, frozenset(zip((c.finding for c in rule.conditions), tests, strict=True))


def _distance(first: Rule, second: Rule) -> float:
    def bounds(rule: Rule) -> list[float]:
        ordered = sorted(rule.conditions, key=lambda condition: condition.finding)
        return [bound for c in ordered if isinstance(c, Between) for bound in c.bounds.values()]

    pairs = zip(bounds(first), bounds(second), strict=True)
    return sum(abs(a - b) / (abs(a) + abs(b)) for a, b in pairs if a != b)


def _ordered(old: Sequence[Rule], fresh: list[Rule], theirs: set[str], first_match: bool) -> list[Rule]:
    """Old rules stay where they were, and each new one joins its neighbour in the mined list.

    Under first-match the mined order must prevail instead, but only after the last of the person's rules:
    no rule overtakes one of those, unless it stood behind every mined rule as a last resort.
    """
    again = {rule.id: rule for rule in fresh}
    staying = [again.get(rule.id, rule) for rule in old if rule.id in theirs or rule.id in again]
    if not first_match:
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


def _reachable(kb: KnowledgeBase, rules: list[Rule], theirs: set[str], result: Update) -> list[Rule]:
    """Without the mined rules that one of the person's always gets ahead of."""
    live = [r for r in rules if r.enabled and r.diagnosis]
    live = [r for r in live if all(can_hold(kb.findings[c.finding], c) for c in r.conditions)]
    hidden, ahead = set(), 0
    for at, (rule, wider) in enumerate(zip(live, wider_rules(kb.findings, live), strict=True)):
        if rule.id in theirs:
            ahead |= 1 << at
        elif wider & ahead:
            hidden.add(rule.id)
            result.withheld.append((rule, live[next(positions(wider & ahead))]))
    return [rule for rule in rules if rule.id not in hidden]


def _last_number(kb: KnowledgeBase) -> int:
    return max([int(parse_number(kb.learned.get("last-id", "")) or 0), *map(mined_number, kb.rules)])


def _numbered(kb: KnowledgeBase, rules: list[Rule]) -> list[Rule]:
    """New rules get numbers that no rule of this file has ever had."""
    ids, numbers = {rule.id for rule in kb.rules}, count(_last_number(kb) + 1)
    return [rule if rule.id in ids else replace(rule, id=f"R{next(numbers)}") for rule in rules]


def _for_method(rule: Rule, method: str) -> Rule:
    if method != "points":
        return replace(rule, points=None)
    return replace(rule, points=1.0) if rule.diagnosis and rule.points is None else rule


def _record(kb: KnowledgeBase, mined: KnowledgeBase, rules: list[Rule], moved: set[str]) -> dict[str, str]:
    """The file's `learned`, with what the next update cannot tell from the rules themselves."""
    learned = {
        key: text for key, text in kb.learned.items() if key not in ("order", "last-id", "bases", "default")
    }
    learned |= mined.learned
    if _last_number(kb) > max(map(mined_number, rules), default=0):
        learned["last-id"] = str(_last_number(kb))
    numbered = [rule for rule in rules if rule.mined and mined_number(rule)]
    if mined.method == "first-match" and (moved or numbered != sorted(numbered, key=mined_number)):
        learned["order"] = " ".join(rule.id for rule in numbered if rule.id not in moved) or "none"
    return learned


def _compare(old: KnowledgeBase, result: Update) -> None:
    before, after = ({rule.id: rule for rule in kb.rules} for kb in (old, result.kb))
    result.added = [rule for name, rule in after.items() if name not in before]
    result.dropped = [rule for name, rule in before.items() if name not in after]
    result.changed = [
        (before[name], rule)
        for name, rule in after.items()
        if name in before
        and (before[name].points, own_fingerprint(before[name])) != (rule.points, own_fingerprint(rule))
    ]
