"""An explanation as plain data. The terminal, the pages and every report format are renderings of it.

Saved consultations hold these fields, so a field may be added, with a default, but never renamed or removed.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from whydx.kb.model import FEWEST_CASES, Expected

CONVINCING = 0.5
"""The confidence from which a rule is a reason by itself."""
NOTABLE = 0.1
"""A diagnosis this likely is stated beside the verdict. Two figures closer than this agree."""

Sign = Literal["", "present", "absent"]
Withheld = Literal[
    "conflict",
    "unfamiliar",
    "nothing_known",
    "no_sign",
    "nothing_applies",
    "nothing_fits",
    "disputed",
    "no_rule",
    "unsure",
]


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
    sign: Sign = ""
    """Set where the condition asks only whether a sign is there."""


@dataclass(frozen=True)
class ShownRule:
    id: str
    kind: Literal["diagnosis", "derived", "alert", "exclusion"]
    conditions: list[ShownCondition]
    then: str
    """The diagnosis's title, the derived finding's value, the alert's message, or the excluded titles."""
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
    base_rate: float | None = None
    """The share of all cases that had its diagnosis."""
    decides: bool = False
    excludes: list[str] = field(default_factory=list)

    @property
    def against(self) -> bool:
        """Whether it speaks against its diagnosis."""
        return (self.weight or 0) < 0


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
class RareAnswer:
    """An answer that only `count` of a diagnosis's `cases` gave."""

    condition: ShownCondition
    count: int
    cases: int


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
    """Its probability from the fired rules alone. It differs from `probability` only if 0.1.0 saved it."""
    fired: list[str]
    open: list[str]
    ruled_out: list[ShownRule]
    """Of the rules for it that are ruled out, those that came closest."""
    estimate: float | None = None
    shown: float | None = None
    """The one figure that a page gives for it: the probability if a diagnosis is named, else the estimate."""
    base_rate: float | None = None
    cases: int | None = None
    code: str = ""
    excluded: bool = False
    rare_answer: RareAnswer | None = None
    """The answer that fits it worst, beside the leading diagnosis."""

    def __post_init__(self) -> None:
        if self.shown is None:
            object.__setattr__(self, "shown", self.probability)

    @property
    def overstated(self) -> bool:
        """Whether its figure is too high for so few past cases to bear it out."""
        return 0 < (self.cases or 0) < FEWEST_CASES and (self.shown or 0) > CONVINCING

    @property
    def notable(self) -> bool:
        """The estimate counts only for a diagnosis that further answers could still put first."""
        return (self.probability or 0) >= NOTABLE or (self.possible and (self.estimate or 0) >= NOTABLE)


@dataclass(frozen=True)
class GivenAnswer:
    finding: str
    title: str
    question: str
    value: str | float | None
    shown: str | None
    """None for "don't know"."""
    sign: Sign = ""
    """Set where the answer says no more than whether a sign is there."""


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
    expected: Expected | None = None


@dataclass(frozen=True)
class Explanation:
    diagnosis: str | None
    """None unless one is named."""
    status: Literal["settled", "probable", "undecided", "unfamiliar"]
    probability: float | None
    """Of the leading diagnosis, from the bases and the fired rules."""
    leading: str
    decided_by: str | None
    """The fired rule that is the first reason. None where the diagnosis is what remains."""
    advice: str
    """The named diagnosis's. It is withheld while an alert is raised or a diagnosis is flagged."""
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
    estimate: float | None = None
    """Of the leading diagnosis."""
    withheld: Withheld | None = None
    """Why no diagnosis is named."""
    points_to: str | None = None
    """The diagnosis that the fired rules alone put first, if one of them speaks for it."""
    usual_causes: list[str] = field(default_factory=list)
    """Where the leader lacks its usual signs: the diagnoses that most often have the signs present."""

    @property
    def estimated(self) -> bool:
        """Whether the figures to show allow for unanswered questions, and so must be called estimates."""
        gaps = (abs((c.probability or 0) - (c.from_fired or 0)) for c in self.ranking)
        return self.diagnosis is None or any(gap > 1e-6 for gap in gaps)

    @property
    def urgent(self) -> bool:
        return bool(self.flagged) or any(alert.state == "raised" for alert in self.alerts)

    def candidate(self, diagnosis: str) -> Candidate | None:
        return next((c for c in self.ranking if c.diagnosis == diagnosis), None)

    def rules_for(self, candidate: Candidate) -> list[ShownRule]:
        """Its fired rules, the best reason first.

        That is a rule that decides, else the strongest of those whose confidence bears out the probability,
        else of those that are mostly right. Under first-match, the file's order stands.
        """

        def rank(rule: ShownRule) -> tuple[bool, bool, bool, bool, float]:
            sure = 1 if rule.confidence is None or self.rule_file.method == "first-match" else rule.confidence
            if rule.figures == "stale" and self.rule_file.method != "first-match":
                sure = CONVINCING
            borne_out = sure >= (candidate.probability or 0) - NOTABLE
            return rule.id == self.decided_by, rule.decides, sure >= CONVINCING, borne_out, rule.weight or 0

        own = [rule for rule in self.fired if rule.diagnosis == candidate.diagnosis and not rule.against]
        return sorted((rule for rule in own if rule.weight != 0), key=rank, reverse=True)

    def worth_listing(self, candidate: Candidate) -> bool:
        """In an unfamiliar case the estimate means nothing, and a rule that is mostly wrong is no lead."""
        if self.status != "unfamiliar" or candidate.diagnosis == self.points_to:
            return True
        flagged = any(flag.diagnosis == candidate.diagnosis for flag in self.flagged)
        return flagged or self.convinces(candidate)

    def convinces(self, candidate: Candidate) -> bool:
        return any(
            rule.confidence is None or rule.confidence >= CONVINCING for rule in self.rules_for(candidate)
        )

    def rules_against(self, candidate: Candidate) -> list[ShownRule]:
        """The fired rules that exclude it, then those that take most points from it."""
        name = candidate.diagnosis
        rules = [r for r in self.fired if name in r.excludes or (r.diagnosis == name and r.against)]
        return sorted(rules, key=lambda rule: (not rule.excludes, rule.weight or 0))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
