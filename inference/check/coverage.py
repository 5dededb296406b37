"""Looking for answers on which none of some rules fires."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from whydx.inference.rule_arrays import FALSE, OPEN, TRUE, Cells, Positions, Rulebook, States
from whydx.kb.conditions import Between, Value
from whydx.kb.model import Finding

EFFORT = 100_000_000
"""How many states of a rule in a case one search may work out."""
WIDEST = 4096


class TooManyCombinations(Exception):
    """None was found, but not all could be tried."""


class Search:
    """Partial cases grow one finding at a time, and one that has missed the aim is dropped.

    If too many remain, those with the fewest open rules go on. `searches` will share the effort.
    """

    def __init__(self, book: Rulebook, searches: int = 1) -> None:
        self.book = book
        self.choices = {f: _choices(book, f) for f in _order(book)}
        size = len(book.rules) + len(book.conditions) + len(book.scales)
        breadth = searches * size * sum(map(len, self.choices.values()))
        self.width = min(EFFORT // max(breadth, 1), WIDEST)

    def find(self, ruled_out: Positions, firing: int | None = None) -> Cells | None:
        """A case that rules out all these rules and fires that one, or None if there is none."""
        if not self.width:
            raise TooManyCombinations
        cases, complete = self.book.unknown[:, None], True
        for f, answers in self.choices.items():
            cases = np.repeat(cases, len(answers), axis=1)
            cases[f] = np.resize(list(answers), cases.shape[1])
            states = self._misses(cases, ruled_out, firing)
            alive = np.flatnonzero((states != TRUE).all(axis=0))
            if not len(alive):
                break
            still_open = (states[:, alive] == OPEN).sum(axis=0)
            if not still_open.min():
                return cases[:, [alive[still_open.argmin()]]]
            complete &= len(alive) <= self.width
            cases = cases[:, alive[np.argsort(still_open, kind="stable")[: self.width]]]
        if not complete:
            raise TooManyCombinations
        return None

    def _misses(self, cases: Cells, ruled_out: Positions, firing: int | None = None) -> States:
        """TRUE where a rule has come out the wrong way."""
        states = self.book.stand(cases, supposed=self.choices).rules
        return states[ruled_out] if firing is None else np.vstack((states[ruled_out], TRUE - states[firing]))

    def uncovered(self) -> dict[str, Value] | None:
        """Answers that rule out every diagnosing rule, without those that make no difference."""
        book, case = self.book, self.find(self.book.diagnosing)
        if case is None:
            return None
        for f in reversed([f for f in self.choices if case[f, 0] != book.unknown[f]]):
            cell, case[f] = case[f, 0], book.unknown[f]
            if (self._misses(case, book.diagnosing) != FALSE).any():
                case[f] = cell
        given = (f for f in sorted(self.choices) if case[f, 0] != book.unknown[f])
        return {book.scales[f].finding.name: self.choices[f][case[f, 0]] for f in given}


def _order(book: Rulebook) -> list[int]:
    """The findings that are asked: those that others rest on first, then the most used."""
    kb = book.kb
    behind = {book.position[name] for finding in kb.dependent for name in kb.inputs(finding.name)}
    uses = np.bincount(book.members.ravel(), minlength=len(book.conditions) + 1)
    asked = [f for f, on in enumerate(book.conditions_on) if on and f not in book.deriving]
    return sorted(asked, key=lambda f: (f not in behind, -uses[book.conditions_on[f]].sum()))


def _choices(book: Rulebook, f: int) -> dict[int, Value]:
    """By cell, one answer for each way in which the conditions on the finding can come out."""
    scale, conditions = book.scales[f], book.conditions_on[f]
    answers: Sequence[Value] = scale.finding.values
    if scale.finding.numeric:
        answers = _numbers(scale.finding, scale.edges.tolist())
    truth = np.array([book.truth[c] for c in conditions]).T
    distinct: dict[bytes, tuple[int, Value]] = {}
    for answer in answers:
        distinct.setdefault(truth[cell := scale.cell(answer)].tobytes(), (cell, answer))
    return dict(distinct.values())


def _numbers(finding: Finding, edges: list[float]) -> list[float]:
    """A number in every cell that the finding can take, the plainest first."""
    if finding.values:
        return [float(value) for value in finding.values]
    low, high = finding.range or (-math.inf, math.inf)
    allowed = Between(finding.name, low, high, low_included=True)
    whole = [float(n) for edge in edges for n in (math.ceil(edge) - 1, math.floor(edge) + 1)]
    ends = sorted({*edges, *(finding.range or ())})
    between = [a / 2 + b / 2 for a, b in pairwise(ends)]
    numbers = [*whole, *ends, *(float(f"{n:.6g}") for n in between), *between]
    return sorted(filter(allowed.holds, numbers), key=lambda number: number < 0)
