"""The class association rules that the `points` method chooses from: mined, and then held to be sound.

A rule is sound if it at least doubles its diagnosis's odds over the base rate, or halves them; if each
condition makes it more confident; and if no condition alone points the other way, unless the cases show
that interaction beyond chance.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from whydx.inference.interview.information import surprise
from whydx.inference.interview.questions import COSTLY
from whydx.inference.rule_arrays import Floats, Mask
from whydx.miner.cars.items import Bits, Items
from whydx.miner.cars.kernel import ITEMS, Numbers
from whydx.miner.cars.search import search
from whydx.miner.cars.simd import popcount
from whydx.miner.jit import compiled
from whydx.miner.jobs import on_all_cores
from whydx.miner.methods.points.grid import COLUMN, HIGH, LOW, Grid, Rules
from whydx.miner.methods.points.tuning import EARNS, INTERACTS
from whydx.miner.thresholds import Thresholds

MINED_RULES = 300_000
"""For all diagnoses together: only as many of the strongest items are combined as give about this many."""
POOL = 4000
"""Of each kind of rule for a diagnosis, so many are kept; a third of that from ten diagnoses on."""
TESTED_FROM = 15
"""With fewer cases of every diagnosis, no test of significance can be passed, and none is asked for."""


@dataclass(frozen=True)
class Candidates:
    """Rules about one diagnosis."""

    rules: Rules
    signs: Numbers
    """1 for the diagnosis, -1 against."""
    correct: Numbers
    """The cases that meet the rule and are on its side."""
    matched: Numbers
    needed: Mask
    """It is the only convincing reason for some cases, and so pays no price."""

    def __len__(self) -> int:
        return len(self.rules)

    def take(self, chosen: Mask | Numbers | list[int]) -> "Candidates":
        return Candidates(*(array[chosen] for array in vars(self).values()))

    def __add__(self, other: "Candidates") -> "Candidates":
        return Candidates(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def lengths(self) -> Numbers:
        return np.asarray((self.rules >= 0).sum(axis=1))

    @property
    def convincing(self) -> Mask:
        return np.asarray(2 * self.correct >= self.matched)


class Miner:
    """Finds sound rules for and against each diagnosis. Of two, a rule against one is for the other."""

    def __init__(self, grid: Grid, thresholds: Thresholds, needs_a_sign: bool) -> None:
        self.grid, self.thresholds, self.needs_a_sign = grid, thresholds, needs_a_sign
        self.sizes, self.counts = grid.layout.sizes, grid.layout.count(grid.bits)
        self.matched = self.counts.sum(axis=1)
        self.diagnoses = np.flatnonzero(self.sizes).tolist()
        self.two = len(self.diagnoses) == 2
        self._against = not (thresholds.support or thresholds.confidence)
        self._tested = self.sizes.max() >= TESTED_FROM
        self.width = min(thresholds.conditions, len(grid.axes))
        most = max(MINED_RULES // len(self.diagnoses), POOL)
        self.pool_size = POOL if len(self.diagnoses) < 10 else POOL // 3
        self.breadth = max(k for k in range(self.width, 200) if math.comb(k, self.width) <= most)

    def mine(self, diagnosis: int) -> Candidates:
        """Where some findings are costly, the others are also mined alone, lest they be crowded out."""
        grid = self.grid
        singles = self._padded(np.flatnonzero(grid.mined)[:, None])
        found = self._sound(singles, diagnosis, 1) + self._sound(singles, diagnosis, -1)
        cheap = grid.costs[grid.items[:, COLUMN]] < COSTLY
        usable = [grid.mined] if cheap.all() else [grid.mined, grid.mined & cheap]

        def combined(kind: tuple[Mask, int]) -> Candidates:
            items, sign = kind
            rules = self._conjunctions(diagnosis if sign > 0 else self.other(diagnosis), items)
            return self._sound(rules, diagnosis, sign)

        return sum(on_all_cores(combined, product(usable, (1, -1) if self.two else (1,))), found)

    def beyond_chance(self, rules: Candidates, diagnosis: int) -> bool:
        """Whether some rule's G-test stands at about 1%, with Bonferroni's correction for all those tried.

        A table too small to pass whatever its rules is given the benefit of the doubt.
        """
        total, size = self.sizes.sum(), self.sizes[diagnosis]
        if not self._tested:
            return True
        own = np.where(rules.signs > 0, rules.correct, rules.matched - rules.correct)
        cells = np.array([own, rules.matched - own, size - own, total - size - rules.matched + own])
        margins = np.array(
            [rules.matched, total - rules.matched, *np.full((2, len(own)), [[size], [total - size]])]
        )
        half_g = surprise(margins).sum(axis=0) - surprise(cells).sum(axis=0) + total * np.log(total)
        tried = [
            math.comb(int(self.grid.mined.sum()), n) * len(self.diagnoses) for n in range(self.width + 1)
        ]
        return bool((half_g >= np.array([math.log(max(n, 1)) for n in tried])[rules.lengths] + 1).any())

    def refinements(self, chosen: Candidates, diagnosis: int) -> Candidates:
        """The sound rules that differ from a chosen one by a threshold, or by a condition left out."""
        items, rule, place = self.grid.items, *np.nonzero(chosen.rules >= 0)
        old = chosen.rules[rule, place][:, None]
        new = (old + np.array([-4, -2, -1, 1, 2, 4])).clip(0, len(items) - 1)
        one_end = (items[new, LOW] == items[old, LOW]) | (items[new, HIGH] == items[old, HIGH])
        moved = one_end & (items[new, COLUMN] == items[old, COLUMN]) & (new != old)
        shortened = chosen.lengths[rule, None] > 1
        which, step = np.nonzero(np.hstack([moved, shortened]))
        rules, signs = chosen.rules[rule[which]], chosen.signs[rule[which]]
        rules[np.arange(len(which)), place[which]] = np.hstack([new, np.full_like(old, -1)])[which, step]
        return self._sound(rules[signs > 0], diagnosis, 1) + self._sound(rules[signs < 0], diagnosis, -1)

    def wordiness(self, rules: Candidates) -> Numbers:
        """The conditions beyond the first. An absent sign is a poor reason, and counts as three more."""
        if not self.needs_a_sign:
            return rules.lengths - 1
        absent = (rules.rules >= 0) & ~self.grid.present[rules.rules] & (rules.signs > 0)[:, None]
        return np.asarray(rules.lengths - 1 + 3 * absent.sum(axis=1))

    def other(self, diagnosis: int) -> int:
        return next(d for d in self.diagnoses if d != diagnosis)

    def _conjunctions(self, diagnosis: int, usable: Mask) -> Rules:
        grid, size, total = self.grid, int(self.sizes[diagnosis]), int(self.sizes.sum())
        chosen = self._strongest_items(diagnosis, usable)
        conditions = tuple(grid.conditions(item)[0] for item in chosen[:, None])
        fewest = np.where(np.arange(len(self.sizes)) == diagnosis, self.thresholds.fewest, total + 1)
        confidence = max(self.thresholds.confidence, Fraction(2 * size, total + size))
        thresholds = replace(self.thresholds, fewest=fewest, confidence=confidence, conditions=self.width)
        items = Items(conditions, grid.bits[chosen], grid.layout, ())
        mined = np.concatenate(search(items, thresholds, improving=True, threads=1))[:, ITEMS:]
        rules = self._padded(np.append(chosen, -1)[mined[(mined >= 0).sum(axis=1) > 1]])
        columns = np.sort(np.append(grid.items[:, COLUMN], -1)[rules], axis=1)
        repeats = ((columns[:, 1:] == columns[:, :-1]) & (columns[:, 1:] >= 0)).any(axis=1)
        return np.asarray(rules[~repeats])

    def _strongest_items(self, diagnosis: int, usable: Mask) -> Numbers:
        """Those that point to the diagnosis most clearly, a few for each finding; then any others."""
        own = self.counts[:, diagnosis]
        z = z_score(own, self.matched, self.sizes[diagnosis], self.sizes.sum())
        items = np.flatnonzero(usable & (own >= self.thresholds.fewest[diagnosis]))
        items = items[self._is_plain(items, diagnosis, 1)]
        items = items[np.lexsort((-z[items], self.grid.items[items, COLUMN]))]
        columns = self.grid.items[items, COLUMN]
        place = np.arange(len(items)) - np.searchsorted(columns, columns)
        order = np.lexsort((-z[items] / (1 + place / 3), z[items] <= 0))
        return np.asarray(items[order[: self.breadth]])

    def _is_plain(self, items: Numbers | Rules, diagnosis: int, sign: int) -> Mask:
        """Whether each item is no range, or one that is clearly better than either threshold alone."""
        plain, own = self.grid.halves[items, 0] < 0, self.counts[:, diagnosis]
        ranges = items[~plain][:, None]
        halves = self.grid.halves[ranges[:, 0]]
        z = z_score(own[ranges], self.matched[ranges], own[halves], self.matched[halves])
        plain[~plain] = (sign * z >= EARNS + 1).all(axis=1)
        return np.asarray(plain)

    def _padded(self, rules: Numbers) -> Rules:
        padded = np.full((len(rules), self.width), -1, dtype=np.int32)
        padded[:, : rules.shape[1]] = rules
        return padded

    def _sound(self, rules: Rules, diagnosis: int, sign: int) -> Candidates:
        """Those of the rules that are sound, for the diagnosis or against it, and reach the thresholds.

        Of too many, those are kept whose weakest condition raises the confidence most clearly.
        """
        if self.two and sign < 0:
            found = self._sound(rules, self.other(diagnosis), 1)
            return replace(found, signs=-found.signs)
        layout, total, size = self.grid.layout, self.sizes.sum(), self.sizes[diagnosis]
        own, matched = np.empty((2, len(rules), self.width + 1), dtype=np.int64)
        start, end = layout.starts[diagnosis : diagnosis + 2]
        _count(self.grid.bits, layout.everyone, start, end, rules, own, matched)
        used, correct = rules >= 0, own[:, 0] if sign > 0 else matched[:, 0] - own[:, 0]
        z = np.where(used, sign * z_score(own[:, :1], matched[:, :1], own[:, 1:], matched[:, 1:]), np.inf)
        other_way = used & (sign * (self.counts[rules, diagnosis] * total - self.matched[rules] * size) < 0)
        confidence = self.thresholds.confidence
        side = size if sign > 0 else total - size
        sound = (correct * (total - side) >= 2 * (matched[:, 0] - correct) * side) & (
            z.min(axis=1) >= np.where(other_way.any(axis=1), INTERACTS, EARNS if self._tested else 1)
        )
        sound &= (self._is_plain(rules, diagnosis, sign) | ~used).all(axis=1)
        if sign < 0:
            # Its confidence and support in the file are low by nature, so none is made if the user set any.
            sound &= (z.min(axis=1) >= EARNS) & (matched[:, 0] * size >= total) & self._against
        else:
            sound &= correct >= self.thresholds.fewest[diagnosis]
            if self.needs_a_sign:  # an absent sign may only sharpen a rule into a convincing one
                present = self.grid.present[rules] & used
                sound &= present.any(axis=1)
                sound &= (present == used).all(axis=1) | (2 * correct >= matched[:, 0])
        sound &= correct * confidence.denominator >= matched[:, 0] * confidence.numerator
        signs = np.full(len(rules), sign)
        found = Candidates(rules, signs, correct, matched[:, 0], np.zeros_like(sound))
        return found.take(
            np.flatnonzero(sound)[np.argsort(-z.min(axis=1)[sound], kind="stable")[: self.pool_size]]
        )


def z_score(own: Numbers, matched: Numbers, all_own: Numbers, all_matched: Numbers) -> Floats:
    """Of `own` among `matched` cases, drawn from `all_own` among `all_matched`: √χ² with its sign."""
    rate = all_own / np.maximum(all_matched, 1)
    variance = matched * rate * (1 - rate) * (1 - matched / np.maximum(all_matched, 1))
    return np.asarray((own - matched * rate) / np.sqrt(np.maximum(variance, 1e-9)))


@compiled()
def _count(
    bits: Bits, everyone: Bits, start: int, end: int, rules: Rules, own: Numbers, matched: Numbers
) -> None:
    """Each rule's cases, and those in words `start` to `end`: whole, and then without each item in turn."""
    met = np.empty_like(everyone)
    for r in range(len(rules)):
        for without in range(-1, rules.shape[1]):
            inside = cases = 0
            if without < 0 or rules[r, without] >= 0:
                for word in range(len(met)):
                    met[word] = everyone[word]
                for place in range(rules.shape[1]):
                    if place != without and rules[r, place] >= 0:
                        row = bits[rules[r, place]]
                        for word in range(len(met)):
                            met[word] &= row[word]
                for word in range(len(met)):
                    cases += popcount(np.int64(met[word]))
                for word in range(start, end):
                    inside += popcount(np.int64(met[word]))
            own[r, without + 1], matched[r, without + 1] = inside, cases
