"""Understanding what a person says is wrong, in their own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whydx.kb.conditions import Value
from whydx.kb.model import Finding
from whydx.kb.text import find


@dataclass(frozen=True)
class Ambiguous:
    """Words that could mean any of several findings. None of them is answered."""

    words: str
    answers: dict[str, Value]
    """For each finding that could be meant, the answer that the words would give it."""


@dataclass(frozen=True)
class Complaint:
    answers: dict[str, Value] = field(default_factory=dict)
    ambiguous: list[Ambiguous] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)


def understand(text: str, findings: Mapping[str, Finding]) -> Complaint:
    complaint = Complaint()
    for words in filter(None, map(str.strip, text.split(","))):
        name = find(words, findings)
        if name and (present := findings[name].present):
            complaint.answers[name] = present
        else:
            complaint.not_understood.append(words)
    return complaint
