"""The rules as arrays, which say for many cases at once which rules have fired, are open or are ruled out.

Each finding's answers are sorted into *cells*, within which no condition tells them apart. `Condition.holds`
decides each cell beforehand, and all else is look-up. Arrays have one column for each case.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Column
from whydx.kb.conditions import Between, Condition, Value
from whydx.kb.model import Finding, KnowledgeBase

FALSE, OPEN, TRUE = 0, 1, 2
"""In this order, a rule's state is the least of its conditions' states."""

Cells = NDArray[np.int32]
States = NDArray[np.uint8]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


class Scale:
    """The cells of one finding: its values or, for a number, each bound and each gap between bounds."""

    def __init__(self, finding: Finding, bounds: Iterable[float]) -> None:
        self.finding = finding
        self.edges = np.array(sorted(set(bounds)), dtype=np.float64)
        self.samples: list[Value] = list(finding.values)
        if finding.numeric:
            self.samples = [math.nextafter(min(self.edges.tolist(), default=0.0), -math.inf)]
            for edge in self.edges.tolist():
                self.samples += [edge, math.nextafter(edge, math.inf)]
        self.size = len(self.samples)
        self.inapplicable = self.size
        """The cell of a finding that does not apply: it meets no condition."""
        self.unknown = self.size + 1

    def encode(self, column: Column) -> NDArray[Any]:
        if not self.finding.numeric:
            return np.where(column < 0, np.int32(self.unknown), column)
        below = np.searchsorted(self.edges, column)
        cells = 2 * below + (np.append(self.edges, np.nan)[below] == column)
        return np.where(np.isnan(column), self.unknown, cells)

    def column(self, value: Value) -> Column:
        """One answer as a table's column."""
        return np.array([self.finding.values.index(value) if isinstance(value, str) else value])

    def cell(self, value: Value | None) -> int:
        return self.inapplicable if value is None else int(self.encode(self.column(value))[0])


@dataclass(frozen=True)
class Standing:
    """Where each finding, condition and rule stands in each case."""

    answers: Cells
    cells: Cells
    """The answers with derived findings, and those that do not apply, filled in."""
    conditions: States
    rules: States

    def take(self, cases: NDArray[Any]) -> "Standing":
        return Standing(
            self.answers[:, cases], self.cells[:, cases], self.conditions[:, cases], self.rules[:, cases]
        )


class Rulebook:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.rules = kb.active_rules
        self.position = {name: f for f, name in enumerate(kb.findings)}
        groups = [rule.conditions for rule in self.rules] + [f.ask_if for f in kb.findings.values()]
        self.conditions = list(dict.fromkeys(condition for group in groups for condition in group))
        self.finding_of = np.array([self.position[c.finding] for c in self.conditions], dtype=np.intp)
        self.conditions_on: list[list[int]] = [[] for _ in kb.findings]
        for c, f in enumerate(self.finding_of):
            self.conditions_on[f].append(c)
        self.scales = [
            Scale(finding, self._bounds(finding, on))
            for finding, on in zip(kb.findings.values(), self.conditions_on, strict=True)
        ]
        self.unknown = np.array([scale.unknown for scale in self.scales], dtype=np.int32)
        self.absent = np.array([self._absent(scale) for scale in self.scales], dtype=np.int32)
        """For each finding, the cell that says that the sign is not there; -1 if it is no sign."""

        # Rows of condition numbers, padded with one more that is always true.
        number = {condition: c for c, condition in enumerate(self.conditions)}
        members = np.full((len(groups), max([1, *map(len, groups)])), len(number), dtype=np.intp)
        for row, group in zip(members, groups, strict=True):
            row[: len(group)] = [number[condition] for condition in group]
        self.members, self.gates = members[: len(self.rules)], members[len(self.rules) :]

        self.truth = [self._truth(c, self.scales[self.position[c.finding]]) for c in self.conditions]
        self._table = np.concatenate([*self.truth, np.zeros(0, np.uint8)])
        self._start = np.cumsum([0, *map(len, self.truth)])[:-1, None].astype(np.int32)

        self.diagnosing = np.flatnonzero([rule.diagnosis is not None for rule in self.rules])
        self.alerting = np.flatnonzero([rule.alert is not None for rule in self.rules])
        self.deriving: dict[int, list[tuple[int, int]]] = {self.position[name]: [] for name in kb.deriving}
        """For each derived finding: its rules, and the cell that each concludes."""
        for r, rule in enumerate(self.rules):
            if rule.derives:
                f = self.position[rule.derives[0]]
                self.deriving[f].append((r, self.scales[f].cell(rule.derives[1])))
        self.fallbacks = {
            (f := self.position[finding.name]): self.scales[f].cell(kb.fallback(finding))
            for finding in kb.dependent
        }
        """For each dependent finding, inputs first: its cell when it is not derived or not asked."""

    def _absent(self, scale: Scale) -> int:
        finding = scale.finding
        if finding.absent is not None:
            return scale.cell(float(finding.absent) if finding.numeric else finding.absent)
        return scale.cell(0.0) if self.kb.counts_from_zero(finding) else -1

    def _bounds(self, finding: Finding, on: list[int]) -> list[float]:
        if not finding.numeric:
            return []
        conditions = [condition for c in on if isinstance(condition := self.conditions[c], Between)]
        frequencies = self.kb.frequencies.get(finding.name)
        return [
            *(bound for condition in conditions for bound in condition.bounds.values()),
            *(frequencies.cuts if frequencies else ()),
            *map(float, finding.values),
        ]

    @staticmethod
    def _truth(condition: Condition, scale: Scale) -> States:
        truth = np.full(scale.unknown + 1, FALSE, dtype=np.uint8)
        truth[scale.unknown] = OPEN
        if isinstance(condition, Between):  # the cells are in order, so those within the bounds are one run
            over = Between("", condition.low, low_included=condition.low_included)
            under = Between("", high=condition.high, high_included=condition.high_included)
            end = bisect_left(scale.samples, True, key=lambda value: not under.holds(value))
            truth[bisect_left(scale.samples, True, key=over.holds) : end] = TRUE
        else:
            truth[: scale.size] = [TRUE * condition.holds(value) for value in scale.samples]
        return truth

    def columns(self, answers: Mapping[str, Value | None]) -> dict[str, Column]:
        """One case as a table."""
        return {n: self.scales[self.position[n]].column(v) for n, v in answers.items() if v is not None}

    def encode(self, columns: Mapping[str, Column], size: int) -> Cells:
        """The cell of each finding in each of `size` cases. The columns are coded by this file's findings."""
        cells = np.empty((len(self.scales), size), dtype=np.int32)
        for row, scale in zip(cells, self.scales, strict=True):
            column = columns.get(scale.finding.name)
            row[:] = scale.unknown if column is None else scale.encode(column)
        return cells

    def stand(self, cells: Cells, supposed: Collection[int] = (), skipping: bool = True) -> Standing:
        """Decide every condition and rule. A `supposed` finding's answer counts only where it is asked.

        Without `skipping`, a finding that is not asked and has no `otherwise` stays open: it may be given.
        """
        states = np.full((len(self.conditions) + 1, cells.shape[1]), TRUE, dtype=np.uint8)
        states[:-1] = self._table.take(self._start + cells[self.finding_of])
        answers = cells
        if self.fallbacks:
            cells = cells.copy()
        for f, fallback in self.fallbacks.items():
            if f in self.deriving:
                cells[f] = self._derive(f, states)
            elif skipping or fallback != self.scales[f].inapplicable:
                skipped = least(states, self.gates[[f]])[0] == FALSE
                cells[f, skipped & ((cells[f] == self.unknown[f]) | (f in supposed))] = fallback
            on = self.conditions_on[f]
            states[on] = self._table.take(self._start[on] + cells[f])
        return Standing(answers, cells, states, least(states, self.members))

    def _derive(self, f: int, states: States) -> Cells:
        """The first rule that fires gives the value, once no open rule before it could give another."""
        cell = np.full(states.shape[1], self.fallbacks[f], dtype=np.int32)
        for r, concluded in reversed(self.deriving[f]):
            state = least(states, self.members[[r]])[0]
            cell[(state == OPEN) & (cell != concluded)] = self.unknown[f]
            cell[state == TRUE] = concluded
        return cell


def least(states: States, members: Positions) -> States:
    result = states[members[:, 0]]
    for column in members.T[1:]:
        np.minimum(result, states[column], out=result)
    return result
