"""A rule's `mined` mark, which tells a rule that is as it was mined from one that a person has changed."""

import json
import re
from difflib import SequenceMatcher

from whydx.kb.errors import InputError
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


def has_mined_points(rule: Rule) -> bool:
    """Whether it was mined, and nobody has changed its points since."""
    points = rule.mined.partition("/")[2]
    return bool(rule.mined) and (not points or parse_number(points) == rule.points)


def is_as_mined(rule: Rule) -> bool:
    """Whether its conditions, conclusion and points are still the miner's."""
    return has_mined_points(rule) and mined_fingerprint(rule) == own_fingerprint(rule)


def is_untouched(rule: Rule) -> bool:
    return is_as_mined(rule) and rule.enabled and not rule.note and not rule.source


def mined_start(kb: KnowledgeBase) -> dict[str, str]:
    """For `learned`: the bases, or the default, as they were worked out, so that a later edit shows."""
    if kb.method == "points":
        return {"bases": json.dumps({d.name: d.base for d in kb.diagnoses.values()}, ensure_ascii=False)}
    return {"default": kb.default} if kb.default else {}


def base_edits(kb: KnowledgeBase) -> dict[str, float]:
    """What a person has added to each mined base."""
    try:
        mined = json.loads(kb.learned.get("bases", "{}"))
        return {d.name: round(d.base - mined[d.name], 9) for d in kb.diagnoses.values() if d.name in mined}
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{kb.source}: under 'learned', 'bases' is damaged. Delete it.") from error


def mined_number(rule: Rule) -> int:
    """7 for the id `R7`, and 0 for one that learning does not give."""
    return int(found[1]) if (found := _MINED_ID.fullmatch(rule.id)) else 0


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
