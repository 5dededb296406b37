"""What `learned` records of the file as whydx left it, so that a later edit shows, and stays.

Rules and names are recorded as short digests: one that is deleted leaves no text behind.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from whydx.kb.conditions import Between
from whydx.kb.edit.marks import has_mined_conditions, last_number, mined_start, spellings
from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule, digest
from whydx.kb.text import find, folded, format_number, nearest

_SETTINGS = {"min_probability": 0.5, "needs_a_sign": False}
"""What a method may set, each with its value when it does not."""


def recorded(kb: KnowledgeBase) -> KnowledgeBase:
    """A knowledge base that has just been learned and counted, with its record."""
    record = {
        **mined_start(kb),
        **{
            key: json.dumps(getattr(kb, key)) for key, usual in _SETTINGS.items() if getattr(kb, key) != usual
        },
        "threshold": threshold_text(kb),
        "last-id": str(last_number(kb)),
        **name_record(kb),
        "rules": rule_record(kb, Counter()),
    }
    return replace(kb, learned={**kb.learned, **record})


def threshold_text(kb: KnowledgeBase) -> str:
    return format_number(kb.evidence.threshold) if kb.evidence else "none"


def own_settings(kb: KnowledgeBase) -> dict[str, Any]:
    """Those that a person has changed."""
    learned = {key: kb.learned.get(key, json.dumps(usual)) for key, usual in _SETTINGS.items()}
    return {key: getattr(kb, key) for key, text in learned.items() if json.dumps(getattr(kb, key)) != text}


def with_settings(kb: KnowledgeBase, mined: KnowledgeBase) -> KnowledgeBase:
    """With the settings of `mined`, except those that a person has changed."""
    learned = {key: text for key, text in kb.learned.items() if key not in _SETTINGS}
    own = own_settings(kb)
    for key, usual in _SETTINGS.items():
        if key in own and key in kb.learned:
            learned[key] = kb.learned[key]
        elif key not in own and getattr(mined, key) != usual:
            learned[key] = json.dumps(getattr(mined, key))
    return replace(kb, learned=learned, **{key: own.get(key, getattr(mined, key)) for key in _SETTINGS})


def base_edits(kb: KnowledgeBase) -> dict[str, float]:
    """What a person has added to each mined base."""
    try:
        mined = json.loads(kb.learned.get("bases", "{}"))
        return {
            d.name: round(d.base - mined[key], 9)
            for d in kb.diagnoses.values()
            if (key := next(filter(None, (find(name, mined) for name in (d.name, *d.in_tables))), None))
        }
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{kb.source}: under 'learned', 'bases' is damaged. Delete it.") from error


def name_mark(name: str) -> str:
    return digest([folded(name)])[:6]


def former(kb: KnowledgeBase, section: str) -> list[str]:
    """The marks of the "findings" or "diagnoses" that the file had when it was last counted, or before."""
    return kb.learned.get(section, "").split() or list(map(name_mark, kb.counted_names.get(section, ())))


def refuse_rename(kb: KnowledgeBase, lacking: Iterable[Finding | Diagnosis], unused: Iterable[str]) -> None:
    """Stop where something that a table lacks was counted under a name that the table still has."""
    marks = {*former(kb, "findings"), *former(kb, "diagnoses")}
    old = [name for name in unused if name_mark(name) in marks]
    for declared in (d for d in lacking if old and not d.in_tables and name_mark(d.name) not in marks):
        if declared.cases if isinstance(declared, Diagnosis) else declared.name in kb.frequencies:
            raise InputError(
                f"{kb.source}:{declared.line}: '{declared.name}' was renamed, and the table lacks it. "
                f"Say what the table calls it, as in `in_tables: {nearest(declared.name, old) or old[0]}`."
            )


def name_record(kb: KnowledgeBase, ignored: Iterable[str] = ()) -> dict[str, str]:
    """Every name that the file has or had, and the columns that are to stay out of it."""
    names = {"findings": [*kb.findings, *ignored], "diagnoses": list(kb.diagnoses)}
    marks = {key: [*map(name_mark, present), *former(kb, key)] for key, present in names.items()}
    return {key: " ".join(dict.fromkeys(found)) for key, found in marks.items() if found}


def shape_mark(rule: Rule) -> str:
    """Of its `if` and `then` without the numbers, so that it is the same after a bound has moved."""
    tests = (
        json.dumps([folded(c.finding), *c.sides]) if isinstance(c, Between) else c.meaning
        for c in rule.conditions
    )
    return digest([*sorted(tests), folded(rule.diagnosis or "")])[:6]


def removed_rules(kb: KnowledgeBase) -> Counter[str]:
    """The shape marks of the mined rules that a person has deleted, or made into other rules."""
    marks = Counter(kb.learned.get("rules", "").split()) - Counter(["none"])
    for rule in filter(has_mined_conditions, kb.rules):
        if mark := next((mark for mark in map(shape_mark, spellings(kb, rule)) if marks[mark]), None):
            marks[mark] -= 1
    return +marks


def rule_record(kb: KnowledgeBase, removed: Counter[str]) -> str:
    present = map(shape_mark, filter(has_mined_conditions, kb.rules))
    return " ".join(sorted([*present, *removed.elements()])) or "none"
