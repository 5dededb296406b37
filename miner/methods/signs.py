"""Signs: rules that all but single out a rare diagnosis, such as a stiff neck for meningitis.

Ranking by support, voting and pruning all let the many rules of common diagnoses bury such a rule.
So a list of rules starts with the signs, and in a vote the other rules stand aside where a sign holds.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.conditions import Between, Condition, OneOf, merged
from whydx.kb.model import Rule
from whydx.miner.cars.items import Items, plainly
from whydx.miner.cars.kernel import DIAGNOSIS, ITEMS, Numbers
from whydx.miner.cars.search import RuleTable, TooManyRules, as_rules, ranked, search
from whydx.miner.method import Learned, Settings
from whydx.miner.thresholds import Thresholds

RARE = 0.05
"""The largest share of the cases that a rare diagnosis has."""

_FEWEST, _CONFIDENCE, _CONDITIONS, _LIMIT = 3, Fraction(3, 4), 2, 1_000_000
_MOST_GUARDS, _KNOWN = 2, 0.9


def rare(sizes: Numbers) -> NDArray[np.bool_]:
    """The diagnoses that can have a sign, given the number of cases of each."""
    return np.asarray((sizes <= RARE * sizes.sum()) & (sizes >= _FEWEST))


def find_signs(items: Items, thresholds: Thresholds) -> RuleTable:
    """For each rare diagnosis, its best short rule that holds for most of its cases and for few others."""
    sizes = items.layout.sizes
    if not rare(sizes).any():
        return np.empty((0, ITEMS + 1), np.int32)
    fewest = np.maximum(np.maximum(thresholds.fewest, _FEWEST), sizes - sizes // 4)
    strict = replace(
        thresholds,
        fewest=np.where(rare(sizes), fewest, items.total + 1),
        confidence=max(thresholds.confidence, _CONFIDENCE),
        conditions=min(thresholds.conditions, _CONDITIONS),
    )
    try:
        pieces = search(items, strict, improving=True, limit=_LIMIT)
    except TooManyRules:  # among so many pairs of findings, the best would be an accident
        pieces = search(items, replace(strict, conditions=1))
    rules = ranked(np.concatenate(pieces))
    return rules[np.sort(np.unique(rules[:, DIAGNOSIS], return_index=True)[1])]


def headed_by(signs: RuleTable, rules: RuleTable) -> RuleTable:
    """One table of the signs and then the rules."""
    if not len(signs):
        return rules
    joined = np.full((len(signs) + len(rules), max(signs.shape[1], rules.shape[1])), -1, np.int32)
    joined[: len(signs), : signs.shape[1]], joined[len(signs) :, : rules.shape[1]] = signs, rules
    return joined


def default_diagnosis(diagnoses: tuple[str, ...], sizes: Numbers, left: Numbers, signs: list[Rule]) -> str:
    """The commonest among the cases that no rule covers, or else among all. Never one that has a sign."""
    signed = {sign.diagnosis for sign in signs}
    left = left * [diagnosis not in signed for diagnosis in diagnoses]
    return diagnoses[(left if left.any() else sizes).argmax()]


@dataclass(frozen=True, eq=False)
class Ballot:
    """The signs of a method that votes, and what its other rules are learned from.

    Each of those gets the `guards`, which say that a sign is absent. They lengthen every rule, so only the
    two rarest diagnoses have one, and only for a sign of one condition on a finding that is seldom blank.
    """

    cases: Cases
    signs: list[Rule]
    guards: list[Condition]
    items: Items
    """Met only by cases that meet the guards."""
    thresholds: Thresholds
    room: int | None
    """How many more rules the user allows."""

    @classmethod
    def of(cls, cases: Cases, items: Items, thresholds: Thresholds, settings: Settings) -> "Ballot":
        table = find_signs(items, thresholds)
        table = table[np.argsort(cases.sizes[table[:, DIAGNOSIS]], kind="stable")][: settings.max_rules]
        most = min(_MOST_GUARDS, thresholds.conditions - 1) if settings.max_conditions else _MOST_GUARDS
        guards: list[Condition] = []
        for row in table[(table[:, ITEMS + 1 :] < 0).all(axis=1)]:
            sign = items.conditions[row[ITEMS]]
            known = cases.known(sign.finding)
            if len(guards) < most and known.mean() >= _KNOWN and (guard := _absence(sign, cases)):
                guards.append(guard)
                absent = items.layout.pack(known[items.layout.order]) & ~items.bits[row[ITEMS]]
                items = replace(items, bits=items.bits & absent)
        if settings.max_conditions:
            thresholds = replace(thresholds, conditions=thresholds.conditions - len(guards))
        room = int(settings.max_rules) - len(table) if settings.max_rules else None
        return cls(cases, as_rules(items, table), guards, items, thresholds, room)

    def result(self, vote: str, rules: RuleTable, notes: tuple[str, ...]) -> Learned:
        items, rules = self.items, rules[: self.room]
        found = list(self.signs)
        for rule in as_rules(items, rules):
            conditions = merged([*rule.conditions, *self.guards])
            found.append(replace(rule, conditions=tuple(plainly(c, self.cases) for c in conditions)))
        uncovered = np.bitwise_or.reduce(items.bits, axis=0)
        for chosen in rules[:, ITEMS:]:
            uncovered &= ~items.meeting(chosen[chosen >= 0])
        default = default_diagnosis(
            items.diagnoses, items.layout.sizes, items.layout.count(uncovered), self.signs
        )
        if self.guards and len(rules):
            absent = " and ".join(map(str, self.guards))
            notes += (
                f"The other rules also require {absent}, so that they cannot outvote a rare diagnosis.",
            )
        return Learned(vote, list(dict.fromkeys(found)), default=default, notes=items.notes + notes)


def _absence(sign: Condition, cases: Cases) -> Condition | None:
    if isinstance(sign, OneOf):
        if len(cases.findings[sign.finding].values) == 1:
            return None
        return plainly(replace(sign, negated=not sign.negated), cases)
    if len(sign.bounds) > 1:
        return None
    return (
        Between(sign.finding, high=sign.low)
        if "above" in sign.bounds
        else Between(sign.finding, low=sign.high)
    )
