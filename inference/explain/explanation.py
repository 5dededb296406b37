"""An explanation as plain data. The terminal, the pages and every report format are renderings of it.

Saved consultations hold these fields, so a field may be added, with a default, but never renamed or removed.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class ShownCondition:
    finding: str
    title: str
    state: Literal["met", "failed", "open"]
    answer: str | None = None
    """As a person reads it."""
    values: list[str] = field(default_factory=list)
    negated: bool = False
    bounds: dict[str, str] = field(default_factory=dict)
    derived: bool = False
    derived_by: list[str] = field(default_factory=list)
    """The ids of the fired rules that gave a derived finding its value."""


@dataclass(frozen=True)
class ShownRule:
    id: str
    kind: Literal["diagnosis", "derived", "alert"]
    conditions: list[ShownCondition]
    then: str
    """The diagnosis's title, the derived finding's value, or the alert's message."""
    diagnosis: str | None = None
    derives: str | None = None
    """The derived finding's title."""
    weight: float | None = None
    """Its points, or its weight in the vote."""
    figures: Literal["counted", "stated", "uncounted", "stale"] = "uncounted"
    support: float | None = None
    confidence: float | None = None
    interval: tuple[float, float] | None = None
    """Wilson's 95% interval for the confidence."""
    correct: int | None = None
    matched: int | None = None
    total: int | None = None
    enabled: bool = True
    note: str = ""
    source: str = ""


@dataclass(frozen=True)
class Alert:
    id: str
    message: str
    state: Literal["raised", "not_ruled_out"]
    conditions: list[ShownCondition]


@dataclass(frozen=True)
class Flag:
    """A diagnosis that must not be missed, whose estimate is at or above its `flag_at`."""

    diagnosis: str
    title: str
    estimate: float
    flag_at: float
    advice: str


@dataclass(frozen=True)
class Candidate:
    """Where one diagnosis stands."""

    diagnosis: str
    title: str
    probability: float | None
    possible: bool
    """Further answers could still put it first."""
    base: float
    total: float
    """Its score from the base and the fired rules."""
    from_fired: float | None
    """Its probability from the fired rules alone. The rest is what open rules contributed."""
    fired: list[str]
    open: list[str]
    ruled_out: list[ShownRule]
    """Of its rules that are ruled out, those that came closest."""


@dataclass(frozen=True)
class GivenAnswer:
    finding: str
    title: str
    question: str
    value: str | float | None
    shown: str | None
    """None for "don't know"."""


@dataclass(frozen=True)
class MissingAnswer:
    finding: str
    title: str
    rules: list[str]
    declined: bool
    """It was asked, and the answer was "don't know"."""


@dataclass(frozen=True)
class Change:
    finding: str
    title: str
    old: str
    new: str
    value: str | float


@dataclass(frozen=True)
class TippingPoint:
    """Other answers that would put another diagnosis first."""

    changes: list[Change]
    diagnosis: str
    title: str
    smallest: bool
    """Every smaller change was tried."""


@dataclass(frozen=True)
class RuleFile:
    name: str
    description: str
    file: str
    digest: str
    method: str
    language: str
    fit: Literal["fitted", "edited", "unfitted"]
    """Whether the probability was fitted to these rules, to others, or to none."""


@dataclass(frozen=True)
class Explanation:
    diagnosis: str | None
    """None unless one is named."""
    status: Literal["settled", "probable", "undecided", "unfamiliar"]
    probability: float | None
    """Of the leading diagnosis."""
    leading: str
    decided_by: str | None
    """The fired rule that decided, or counted most. None where the diagnosis is what remains."""
    advice: str
    alerts: list[Alert]
    fired: list[ShownRule]
    ranking: list[Candidate]
    missing: list[MissingAnswer]
    """Those that could still change the verdict, the most useful first."""
    answers: list[GivenAnswer]
    rule_file: RuleFile
    tipping_point: TippingPoint | None = None
    unusual: list[GivenAnswer] = field(default_factory=list)
    """The answers that make an unfamiliar case so."""
    flagged: list[Flag] = field(default_factory=list)
    set_aside: list[GivenAnswer] = field(default_factory=list)
    """Answers to questions that a later change made inapplicable. They do not count."""
    finished: bool = True
    """False while the interview would still ask something."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
