"""A rule's `mined` mark, which tells a rule that is as it was mined from one that a person has changed."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice, product

from whydx.kb.conditions import Between, Condition, OneOf
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.text import format_number, parse_number

_MINED_ID = re.compile(r"[Rr]([0-9]{1,99})")
_NO_CHAINS = KnowledgeBase({}, {}, ())


def own_fingerprint(rule: Rule) -> str:
    """Of its `if` and `then` alone, whatever lies behind its findings."""
    return _NO_CHAINS.fingerprint(rule)


def mined_mark(rule: Rule) -> str:
    """Its fingerprint and, if it has any, its points: `7c1e4a/2.5`."""
    return own_fingerprint(rule) + ("" if rule.points is None else f"/{format_number(rule.points)}")


def mined_fingerprint(rule: Rule) -> str:
    return rule.mined.partition("/")[0]


def mined_points(rule: Rule) -> float | None:
    return parse_number(rule.mined.partition("/")[2])


def has_mined_points(rule: Rule) -> bool:
    """Whether it was mined, and nobody has changed its points since."""
    return bool(rule.mined) and mined_points(rule) in (None, rule.points)


def has_mined_conditions(rule: Rule) -> bool:
    """Whether its `if` and `then` are still the miner's."""
    return bool(rule.mined) and mined_fingerprint(rule) == own_fingerprint(rule)


def is_as_mined(rule: Rule) -> bool:
    return has_mined_points(rule) and has_mined_conditions(rule) and not rule.decides


def is_untouched(rule: Rule) -> bool:
    return is_as_mined(rule) and rule.enabled and not rule.note and not rule.source


def has_hand_points(kb: KnowledgeBase) -> bool:
    voting = (rule for rule in kb.active_rules if rule.diagnosis and not rule.decides)
    return kb.method == "points" and not all(map(has_mined_points, voting))


def spellings(kb: KnowledgeBase, rule: Rule) -> Iterator[Rule]:
    """A diagnosing rule as it is, and then under the other names that `in_tables` gives its parts."""

    def variants(condition: Condition) -> Iterator[Condition]:
        finding = kb.findings[condition.finding]
        for name in (finding.name, *finding.in_tables):
            if isinstance(condition, Between):
                yield replace(condition, finding=name)
            else:
                texts = ((value, *finding.values_in_tables.get(value, ())) for value in condition.values)
                yield from (OneOf(name, values, condition.negated) for values in islice(product(*texts), 64))

    names = (rule.diagnosis, *kb.diagnoses[rule.diagnosis].in_tables) if rule.diagnosis else ()
    for name, conditions in product(names, islice(product(*map(variants, rule.conditions)), 256)):
        yield replace(rule, diagnosis=name, conditions=conditions)


def with_renames(kb: KnowledgeBase) -> KnowledgeBase:
    """A stated rename is no edit of a rule, so the marks of mined rules follow it."""

    def followed(rule: Rule) -> Rule:
        mark = mined_fingerprint(rule)
        if mark and mark in map(own_fingerprint, spellings(kb, rule)):
            return replace(rule, mined=own_fingerprint(rule) + rule.mined[len(mark) :])
        return rule

    return replace(kb, rules=tuple(map(followed, kb.rules)))


def mined_start(kb: KnowledgeBase) -> dict[str, str]:
    """For `learned`: the bases, or the default, as they were worked out, so that a later edit shows."""
    if kb.method == "points":
        return {"bases": json.dumps({d.name: d.base for d in kb.diagnoses.values()}, ensure_ascii=False)}
    return {"default": kb.default} if kb.default else {}


def mined_number(rule: Rule) -> int:
    """7 for the id `R7`, and 0 for one that learning does not give."""
    return int(found[1]) if (found := _MINED_ID.fullmatch(rule.id)) else 0


def last_number(kb: KnowledgeBase) -> int:
    """The highest that a rule of this file has ever had."""
    return max([int(parse_number(kb.learned.get("last-id", "")) or 0), *map(mined_number, kb.rules)])


def moved_rules(kb: KnowledgeBase) -> set[str]:
    """Under first-match, the fewest mined rules that a person must have moved to give this order."""
    if kb.method != "first-match":
        return set()
    rules = [rule for rule in kb.rules if rule.mined and mined_number(rule)]
    ids = [rule.id for rule in rules]
    mined = (
        kb.learned["order"].split()
        if "order" in kb.learned
        else [r.id for r in sorted(rules, key=mined_number)]
    )
    blocks = SequenceMatcher(None, ids, mined, autojunk=False).get_matching_blocks()
    return set(ids) - {name for start, _, size in blocks for name in ids[start : start + size]}
