"""Which questions the open rules wait for."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from whydx.inference.rule_arrays import OPEN, TRUE, Mask, Positions, Rulebook, Standing


@dataclass(frozen=True)
class Waiting:
    """Pairs of an open rule and a finding that can be asked for it."""

    rules: Positions
    findings: Positions
    can_fire: Mask
    """No other condition of the rule was answered "don't know"."""

    def __bool__(self) -> bool:
        return bool(len(self.rules))

    def where(self, kept: Mask) -> "Waiting":
        return Waiting(self.rules[kept], self.findings[kept], self.can_fire[kept])

    def able_to_fire(self) -> "Waiting":
        return self.where(self.can_fire)


def waiting(
    book: Rulebook, standing: Standing, rules: Positions, declined: Collection[int], urgent: bool = False
) -> Waiting:
    """For those of the rules that are open in one case. A derived finding is asked through its inputs.

    Where nobody can say whether a question applies, it is asked only for an `urgent` rule.
    """
    rules = rules[standing.rules[rules, 0] == OPEN]
    row, place = np.nonzero(standing.conditions[book.members[rules], 0] == OPEN)
    rules, findings = rules[row], book.finding_of[book.members[rules[row], place]]
    instead = {f: set[int]() for f in declined} | _behind(book, standing, declined, urgent)
    stuck = np.zeros(len(book.rules), dtype=np.bool_)
    direct, more = np.ones(len(rules), dtype=np.bool_), set[tuple[int, int]]()
    for f, questions in instead.items():
        waits = findings == f
        direct &= ~waits
        stuck[rules[waits]] |= not questions
        more.update((r, question) for r in rules[waits].tolist() for question in questions)
    pairs = np.column_stack([rules[direct], findings[direct]])
    if more:
        pairs = np.unique(np.vstack([pairs, sorted(more)]), axis=0)
    return Waiting(pairs[:, 0], pairs[:, 1], ~stuck[pairs[:, 0]])


def _behind(
    book: Rulebook, standing: Standing, declined: Collection[int], urgent: bool
) -> dict[int, set[int]]:
    """For each derived finding, and each whose `ask_if` is open: the questions to ask in its place."""
    behind: dict[int, set[int]] = {}

    def questions(conditions: Positions) -> set[int]:
        findings = book.finding_of[conditions[standing.conditions[conditions, 0] == OPEN]].tolist()
        return {q for f in findings for q in behind.get(f, (f,)) if q not in declined}

    for f in book.fallbacks:
        if f in book.deriving:
            behind[f] = set()
            for r, _ in book.deriving[f]:
                if standing.rules[r, 0] == TRUE:
                    break
                if standing.rules[r, 0] == OPEN:
                    behind[f] |= questions(book.members[r])
        elif (standing.conditions[book.gates[f], 0] == OPEN).any():
            behind[f] = questions(book.gates[f]) or ({f} if urgent and f not in declined else set())
    return behind
