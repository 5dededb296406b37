"""Hallmarks: rules that all but single out a rare diagnosis, such as a stiff neck for meningitis.

Ranking by support, voting and pruning all let the many rules of common diagnoses bury such a rule.
So a list of rules starts with the hallmarks, and in a vote the other rules stand aside where one holds.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.conditions import Between, Condition, OneOf, merged
from whydx.kb.model import Rule
from whydx.kb.rarity import HALLMARK_CASES, HALLMARK_SHARE, is_rare
from whydx.kb.text import worded
from whydx.miner.cars.items import Items, plainly
from whydx.miner.cars.kernel import DIAGNOSIS, ITEMS, Numbers
from whydx.miner.cars.search import RuleTable, TooManyRules, as_rules, ranked, search
from whydx.miner.method import Learned, Settings
from whydx.miner.thresholds import Thresholds, exact

_CONDITIONS, _LIMIT = 2, 1_000_000
_MOST_GUARDS, _KNOWN = 2, 0.9


def rare(sizes: Numbers) -> NDArray[np.bool_]:
    """The diagnoses that can have a hallmark, given the number of cases of each."""
    return np.asarray(is_rare(sizes, sizes.sum()) & (sizes >= HALLMARK_CASES))


def find_hallmarks(items: Items, thresholds: Thresholds) -> RuleTable:
    """For each rare diagnosis, its best short rule that holds for most of its cases and for few others."""
    sizes = items.layout.sizes
    if not rare(sizes).any():
        return np.empty((0, ITEMS + 1), np.int32)
    most = np.ceil(HALLMARK_SHARE * sizes).astype(np.int64)
    strict = replace(
        thresholds,
        fewest=np.where(rare(sizes), np.maximum(thresholds.fewest, most), items.total + 1),
        confidence=max(thresholds.confidence, exact(HALLMARK_SHARE)),
        conditions=min(thresholds.conditions, _CONDITIONS),
    )
    try:
        pieces = search(items, strict, improving=True, limit=_LIMIT)
    except TooManyRules:  # among so many pairs of findings, the best would be an accident
        pieces = search(items, replace(strict, conditions=1))
    rules = ranked(np.concatenate(pieces))
    return rules[np.sort(np.unique(rules[:, DIAGNOSIS], return_index=True)[1])]


def headed_by(hallmarks: RuleTable, rules: RuleTable) -> RuleTable:
    """One table of the hallmarks and then the rules."""
    if not len(hallmarks):
        return rules
    joined = np.full((len(hallmarks) + len(rules), max(hallmarks.shape[1], rules.shape[1])), -1, np.int32)
    joined[: len(hallmarks), : hallmarks.shape[1]], joined[len(hallmarks) :, : rules.shape[1]] = (
        hallmarks,
        rules,
    )
    return joined


def default_diagnosis(
    diagnoses: tuple[str, ...], sizes: Numbers, left: Numbers, hallmarks: list[Rule]
) -> str:
    """The commonest among the cases that no rule covers, or else among all. Never one with a hallmark."""
    left = np.where(np.isin(diagnoses, [str(rule.diagnosis) for rule in hallmarks]), 0, left)
    return diagnoses[(left if left.any() else sizes).argmax()]


@dataclass(frozen=True, eq=False)
class Ballot:
    """The hallmarks of a method that votes, and what its other rules are learned from.

    Each of those gets the `guards`, which say that a hallmark is absent. They lengthen every rule, so only
    the two rarest diagnoses have one, and only for one condition on a finding that is seldom blank.
    """

    cases: Cases
    hallmarks: list[Rule]
    guards: list[Condition]
    items: Items
    """Met only by cases that meet the guards."""
    thresholds: Thresholds
    room: int | None
    """How many more rules the user allows."""

    @classmethod
    def of(cls, cases: Cases, items: Items, thresholds: Thresholds, settings: Settings) -> "Ballot":
        table = find_hallmarks(items, thresholds)
        table = table[np.argsort(cases.sizes[table[:, DIAGNOSIS]], kind="stable")][: settings.max_rules]
        most = min(_MOST_GUARDS, thresholds.conditions - 1) if settings.max_conditions else _MOST_GUARDS
        guards: list[Condition] = []
        for row in table[(table[:, ITEMS + 1 :] < 0).all(axis=1)]:
            hallmark = items.conditions[row[ITEMS]]
            known = cases.known(hallmark.finding)
            if len(guards) < most and known.mean() >= _KNOWN and (guard := _absence(hallmark, cases)):
                guards.append(guard)
                absent = items.layout.pack(known[items.layout.order]) & ~items.bits[row[ITEMS]]
                items = replace(items, bits=items.bits & absent)
        if settings.max_conditions:
            thresholds = replace(thresholds, conditions=thresholds.conditions - len(guards))
        room = int(settings.max_rules) - len(table) if settings.max_rules else None
        return cls(cases, as_rules(items, table), guards, items, thresholds, room)

    def result(self, vote: str, rules: RuleTable, notes: tuple[str, ...]) -> Learned:
        items, rules = self.items, rules[: self.room]
        found = list(self.hallmarks)
        for rule in as_rules(items, rules):
            conditions = merged([*rule.conditions, *self.guards])
            found.append(replace(rule, conditions=tuple(plainly(c, self.cases) for c in conditions)))
        uncovered = np.bitwise_or.reduce(items.bits, axis=0)
        for chosen in rules[:, ITEMS:]:
            uncovered &= ~items.meeting(chosen[chosen >= 0])
        default = default_diagnosis(
            items.diagnoses, items.layout.sizes, items.layout.count(uncovered), self.hallmarks
        )
        if self.guards and len(rules):
            absent = " and ".join(map(str, self.guards))
            note = "The other rules also require {absent}, so that they cannot outvote a rare diagnosis."
            notes += (worded(note, absent=absent),)
        return Learned(vote, list(dict.fromkeys(found)), default=default, notes=items.notes + notes)


def _absence(hallmark: Condition, cases: Cases) -> Condition | None:
    if isinstance(hallmark, OneOf):
        if len(cases.findings[hallmark.finding].values) == 1:
            return None
        return plainly(replace(hallmark, negated=not hallmark.negated), cases)
    if len(hallmark.bounds) > 1:
        return None
    if "above" in hallmark.bounds:
        return Between(hallmark.finding, high=hallmark.low)
    return Between(hallmark.finding, low=hallmark.high)
