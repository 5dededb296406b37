"""What the exports for other engines share. Each gives the leading diagnosis of a complete case."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

RULED_OUT = -1e12
"""The score of a diagnosis that a rule excludes, or that is not the one that a rule decides."""
DISAGREEMENT = "rules disagree"


@dataclass(frozen=True)
class Scoring:
    """The figures of a vote, which the engine that reads an export does not work out for itself."""

    weights: Mapping[str, float]
    """What each diagnosing rule, by id, adds to its diagnosis."""
    tie: float
    """Scores closer than this are equal."""
    best: int
    """How many of a diagnosis's fired rules `cpar` averages."""
    precedence: Sequence[Diagnosis]
    """Of diagnoses with equal scores, the first of these leads."""
    unopposed: str
    """What leads when no rule fires, except under `points`."""


def needed(kb: KnowledgeBase) -> list[Finding]:
    """The findings on which a diagnosis or an alert depends, in the file's order."""
    names = {c.finding for rule in kb.active_rules if not rule.derives for c in rule.conditions}
    for finding in reversed(kb.dependent):
        if finding.name in names:
            names.update(kb.inputs(finding.name))
    return [finding for finding in kb.findings.values() if finding.name in names]


def alerts(kb: KnowledgeBase) -> list[Rule]:
    return [rule for rule in kb.active_rules if rule.alert is not None]


def flags(kb: KnowledgeBase) -> dict[str, float]:
    """Each `flag_at` that is exported. Only `points` gives the other engines a probability to hold it to."""
    diagnoses = kb.diagnoses.values() if kb.method == "points" else ()
    return {diagnosis.name: diagnosis.flag_at for diagnosis in diagnoses if diagnosis.flag_at is not None}


def left_behind(kb: KnowledgeBase) -> list[str]:
    """The parts of this file that play no part in the leading diagnosis, and that no export carries."""
    parts = {
        "questions and costs": any(f.question or f.cost != 1 for f in kb.findings.values()),
        "advice": any(diagnosis.advice for diagnosis in kb.diagnoses.values()),
        "rules that are switched off": len(kb.active_rules) < len(kb.rules),
        "examples": bool(kb.examples),
        "'flag_at'": not flags(kb) and any(d.flag_at is not None for d in kb.diagnoses.values()),
        "'needs_a_sign'": kb.needs_a_sign,
        "'min_probability'": kb.min_probability != 0.5,
        "'frequencies' (for missing answers)": bool(kb.frequencies),
        "'evidence' (for unfamiliar cases)": kb.evidence is not None,
    }
    return [part for part, present in parts.items() if present]


def scope(kb: KnowledgeBase) -> list[str]:
    """Sentences for whoever takes over an export."""
    results = "leading diagnosis, flags and alerts" if flags(kb) else "leading diagnosis and the alerts"
    return [
        f"It gives the {results} of a complete case.",
        "It gives no status: a diagnosis leads even where whydx would name none.",
        *([f"Left behind: {', '.join(parts)}."] if (parts := left_behind(kb)) else []),
    ]


def check_texts(kb: KnowledgeBase, format_name: str) -> None:
    """Refuse a name or message with a control character, which XML lacks and CLIPS takes for editing."""
    places = [
        ("the file's name or target", [kb.name, kb.target]),
        *((f"finding {f.name!r}", [f.name, *f.values]) for f in kb.findings.values()),
        *((f"diagnosis {name!r}", [name]) for name in kb.diagnoses),
        *((f"rule {rule.id!r}", [rule.id, rule.alert or ""]) for rule in kb.active_rules),
    ]
    for place, texts in places:
        if found := _CONTROL.search("".join(texts)):
            raise refusal(kb, format_name, f"the control character {found[0]!r} in {place}. Remove it")


def refusal(kb: KnowledgeBase, format_name: str, what: str) -> InputError:
    return InputError(f"{kb.source or 'The rule file'}: {format_name} cannot express {what}.")


class FreshNames:
    """Hands out names, none of them twice."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def __call__(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}-{number}"
        self._taken.add(name)
        return name
