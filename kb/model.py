"""The knowledge base: everything that one rule file holds, as immutable data."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

from whydx.kb.conditions import Condition, Value
from whydx.kb.text import NO_WORDS, YES_WORDS, find, folded, format_number, tidy

FEWEST_CASES = 5
"""A diagnosis with fewer cases gets no figures of its own, from which a patient could be read back."""


@dataclass(frozen=True)
class Finding:
    """Something that is asked about a case or, if derived, concluded by rules."""

    name: str
    values: tuple[str, ...] = ()
    """The choices. A number has them only if it is a scale, such as grades from 0 to 3."""
    numeric: bool = False
    label: str = ""
    question: str = ""
    help: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""
    range: tuple[float, float] | None = None
    cost: float = 1.0
    ask_if: tuple[Condition, ...] = ()
    derived: bool = False
    otherwise: Value | None = None
    """Its value when `ask_if` fails or no rule derives it."""
    synonyms: tuple[str, ...] = ()
    in_tables: tuple[str, ...] = ()
    """What tables call it, if it was renamed on either side."""
    values_in_tables: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    line: int = field(default=0, compare=False)

    @property
    def title(self) -> str:
        return self.label or _spaced(self.name)

    @property
    def table_names(self) -> tuple[str, ...]:
        """What its column may be called, the likeliest first."""
        return tuple(filter(None, (*self.in_tables, self.name, self.label)))

    def from_table(self, cell: str) -> str:
        """A table's cell with a renamed value under its new name."""
        return next((value for value, texts in self.values_in_tables.items() if find(cell, texts)), cell)

    @cached_property
    def absent(self) -> str | None:
        """The value that says that a sign is not there: `no`, `none`, or grade 0 of a scale."""
        if not self.numeric and len(self.values) > 2 and "0" in self.values:
            return None  # a code among others
        return next((value for value in self.values if self._word(value) in {*NO_WORDS, "none"}), None)

    @cached_property
    def present(self) -> str | None:
        """The value that means yes. Only a yes/no finding has one."""
        if len(self.values) != 2 or self.absent is None:
            return None
        return next((value for value in self.values if self._word(value) in YES_WORDS), None)

    def _word(self, value: str) -> str:
        """A code means what its label says: 1 may be yes, or male. A scale's grade 0 is always none."""
        is_code = value.isdigit() and not (self.numeric and len(self.values) > 2)
        return folded(self.labels.get(value, value) if is_code else value)

    def show(self, value: Value) -> str:
        """An answer as a person reads it: its label, or the number with its unit."""
        text = value if isinstance(value, str) else format_number(value)
        if text in self.labels:
            return self.labels[text]
        return f"{text} {self.unit}".rstrip() if self.numeric else text


@dataclass(frozen=True)
class Diagnosis:
    name: str
    base: float = 0.0
    cases: int | None = None
    label: str = ""
    advice: str = ""
    code: str = ""
    """In a classification such as ICD-10."""
    flag_at: float | None = None
    """It is flagged while its estimate is at least this."""
    in_tables: tuple[str, ...] = ()
    line: int = field(default=0, compare=False)

    @property
    def title(self) -> str:
        return self.label or _spaced(self.name)

    @property
    def table_names(self) -> tuple[str, ...]:
        """What a table may call it, the likeliest first."""
        return tuple(filter(None, (*self.in_tables, self.name, self.label)))


class Counts(NamedTuple):
    """Of `total` cases, `matched` meet a rule's conditions and `correct` of those have its diagnosis."""

    correct: int
    matched: int
    total: int

    @property
    def support(self) -> float:
        return self.correct / self.total

    @property
    def confidence(self) -> float | None:
        return self.correct / self.matched if self.matched else None


@dataclass(frozen=True)
class Rule:
    """Conditions, one for each finding, and a diagnosis, a derived value, an alert or exclusions."""

    id: str
    conditions: tuple[Condition, ...]
    diagnosis: str | None = None
    derives: tuple[str, str] | None = None
    alert: str | None = None
    excludes: tuple[str, ...] = ()
    decides: bool = False
    """Its diagnosis is the verdict, whatever the other rules say."""
    points: float | None = None
    counts: Counts | None = None
    stated_support: float | None = None
    stated_confidence: float | None = None
    """Figures that the author gave as shares, without counts."""
    counted: str = ""
    mined: str = ""
    enabled: bool = True
    note: str = ""
    source: str = ""
    line: int = field(default=0, compare=False)

    @property
    def speaks_against(self) -> bool:
        return bool(self.excludes) or ((self.points or 0) < 0 and not self.decides)


@dataclass(frozen=True)
class Frequencies:
    """How often each answer to one finding occurs with each diagnosis.

    A row has a count for each of `values` or, for a number, for each interval: at most the first cut,
    above it and at most the second, and so on. `pooled` stands for the diagnoses that have no row.
    """

    values: tuple[str, ...] = ()
    cuts: tuple[float, ...] = ()
    whole: bool = False
    """Every answer was a whole number."""
    counts: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    pooled: tuple[int, ...] = ()

    @property
    def totals(self) -> list[int]:
        """The row of all diagnoses together. A value of under FEWEST_CASES cases has 0."""
        return [*map(sum, zip(*filter(None, (*self.counts.values(), self.pooled)), strict=True))]


class Triangle(NamedTuple):
    """The spread of one measurement within one diagnosis."""

    low: float
    peak: float
    high: float


@dataclass(frozen=True)
class Evidence:
    """What tells a familiar case from one that is unlike every diagnosis."""

    threshold: float
    triangles: Mapping[str, Mapping[str, Triangle]] = field(default_factory=dict)
    """By finding, then by diagnosis."""


@dataclass(frozen=True)
class Example:
    """A case that the author expects the rules to get right."""

    name: str
    answers: Mapping[str, Value | None]
    expect: str | None = None
    status: str | None = None
    alerts: tuple[str, ...] | None = None
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Expected:
    """What the rules were learned from, and how the method did on cases that it had not seen."""

    table: str = ""
    cases: int | None = None
    version: str = ""
    accuracy: float | None = None
    guessing: float | None = None
    """The accuracy of always naming the commonest diagnosis."""
    beats_guessing: bool = True
    interview_accuracy: float | None = None
    questions: float | None = None
    found: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each diagnosis: its cases in which it led after an interview, and all its cases."""
    flagged: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    false_alarms: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each with `flag_at`: the flagged among its cases, and among all others, after an interview."""


@dataclass(frozen=True)
class KnowledgeBase:
    findings: Mapping[str, Finding]
    diagnoses: Mapping[str, Diagnosis]
    rules: tuple[Rule, ...]
    method: str = "points"
    """How fired rules become a verdict: points, first-match, cmar or cpar."""
    name: str = ""
    description: str = ""
    target: str = ""
    language: str = "en"
    opening: str = ""
    """The question that lets a person say what is wrong, before any other."""
    needs_a_sign: bool = False
    """No diagnosis is named until some finding that can be `absent` is not."""
    default: str | None = None
    """The diagnosis when no rule fires. Not for `points`, which has base points."""
    default_counts: tuple[int, int] | None = None
    """Cases that no rule matched: how many had the default diagnosis, and how many there were."""
    min_probability: float = 0.5
    examples: tuple[Example, ...] = ()
    learned: Mapping[str, str] = field(default_factory=dict)
    """The method and settings that `learn` was given, for `learn --update`."""
    fitted: str = ""
    """`rules_fingerprint` when the figures behind the probability were last worked out."""
    frequencies: Mapping[str, Frequencies] = field(default_factory=dict)
    softening: float = 1.0
    """Above 1, softens what the frequencies say, since findings are not independent."""
    evidence: Evidence | None = None
    expected: Expected | None = None
    counted_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """The "findings" and "diagnoses" that the file's frequencies name, declared or not."""
    source: str = field(default="", compare=False)
    digest: str = field(default="", compare=False)
    text: str = field(default="", init=False, compare=False, repr=False)
    """The file as it was read. A changed copy has none, so saving never writes outdated text."""

    @cached_property
    def active_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.enabled)

    @cached_property
    def deriving(self) -> Mapping[str, list[Rule]]:
        """The rules that are switched on for each derived finding, in the file's order."""
        found: dict[str, list[Rule]] = {name: [] for name, f in self.findings.items() if f.derived}
        for rule in self.active_rules:
            if rule.derives:
                found[rule.derives[0]].append(rule)
        return found

    def inputs(self, name: str) -> list[str]:
        """The findings that a derived finding is concluded from, or that decide whether one is asked."""
        conditions = [c for rule in self.deriving.get(name, ()) for c in rule.conditions]
        return list(dict.fromkeys(c.finding for c in (*self.findings[name].ask_if, *conditions)))

    @cached_property
    def dependent(self) -> tuple[Finding, ...]:
        """Derived findings and those with `ask_if`, each after its inputs. Raises CycleError."""
        graph = {name: self.inputs(name) for name, f in self.findings.items() if f.derived or f.ask_if}
        return tuple(self.findings[name] for name in TopologicalSorter(graph).static_order() if name in graph)

    def fallback(self, finding: Finding) -> Value | None:
        """The value of a finding that no rule derives, or whose `ask_if` fails. None meets no condition.

        Without `otherwise`, a derived finding takes the one value that no rule concludes, if there is one.
        """
        if finding.otherwise is not None or not finding.derived:
            return finding.otherwise
        unconcluded = [value for value in finding.values if (finding.name, value) not in self._concluded]
        return unconcluded[0] if len(unconcluded) == 1 else None

    @cached_property
    def _concluded(self) -> set[tuple[str, str]]:
        return {rule.derives for rule in self.rules if rule.derives}

    def fingerprint(self, rule: Rule) -> str:
        """A short digest of a rule's `if` and `then`, and of the rules behind its derived findings."""
        return _meaning(rule, self._behind)[:6]

    def counts_from_zero(self, finding: Finding) -> bool:
        """Whether the cases show a plain number to be a grade or a count, of which 0 is none."""
        seen = self.frequencies.get(finding.name)
        from_zero = seen is not None and seen.whole and seen.cuts[:1] == (0,)
        return from_zero and not (finding.values or finding.unit)

    def is_stale(self, rule: Rule) -> bool:
        """Whether the rule was edited since it was counted."""
        return bool(rule.counted) and rule.counted != self.fingerprint(rule)

    @cached_property
    def rules_fingerprint(self) -> str:
        """A short digest of all that turns answers into a probability."""
        rules = [(self.fingerprint(r), r.points) for r in self.active_rules if r.diagnosis and not r.decides]
        votes = [f"{mark} {format_number(points or 0)}" for mark, points in rules]
        bases = sorted(f"{folded(d.name)} {format_number(d.base)}" for d in self.diagnoses.values())
        ordered = votes if self.method == "first-match" else sorted(votes)
        return digest([self.method, folded(self.default or ""), *ordered, *bases])[:6]

    @property
    def edited_since_fitted(self) -> bool:
        return bool(self.fitted) and self.fitted != self.rules_fingerprint

    @cached_property
    def _behind(self) -> Mapping[str, str]:
        digests: dict[str, str] = {}
        for finding in self.dependent:
            rules = [_meaning(rule, digests) for rule in self.deriving.get(finding.name, ())]
            gate = _meaning(Rule("", finding.ask_if), digests)
            digests[finding.name] = digest([*rules, gate, folded(str(self.fallback(finding)))])
        return digests


def _spaced(name: str) -> str:
    return tidy(name.replace("_", " ")) or name


# Rule files store these digests, so they must stay the same from release to release.


def _meaning(rule: Rule, behind: Mapping[str, str]) -> str:
    tests = sorted([c.meaning + behind.get(c.finding, "") for c in rule.conditions])
    return digest([*tests, *map(folded, rule.derives or sorted(rule.excludes) or (rule.diagnosis or "",))])


def digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="surrogatepass")).hexdigest()
