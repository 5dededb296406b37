"""Rough-set measures for tables with blanks.

Nguyễn Đức Toàn, Vũ Quang Hưng and Ngô Thị Oanh (REV-ECIT 2022). Two cases are *tolerant* on some findings
when on each they are equal or either is blank. The paper has only categories: here numbers are cut first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.miner.cars.items import Layout
from whydx.miner.cars.simd import popcount
from whydx.miner.discretize import mdl_cuts
from whydx.miner.jit import compiled

Counts = NDArray[np.int32]
"""For each case, how many of the cases tolerant with it have each diagnosis, itself included."""

_GRADES, _CASES_A_GRADE = 10, 5


@dataclass(frozen=True, eq=False)
class Measures:
    certainty: float
    consistency: float
    support: float
    region: NDArray[np.bool_]
    """The positive region: whether each case is tolerant only with cases of its own diagnosis."""
    accuracy: float
    """Of approximation."""


class Tolerance:
    """Counts the cases that are tolerant with each case, without comparing every pair.

    Each answer has a bitset of the cases that give it or are blank. Those tolerant with a case are the AND of
    its answers' bitsets. The cases are sorted, so that neighbours share the ANDs of their first findings and
    most words soon become zero.
    """

    def __init__(self, cases: Cases) -> None:
        coded = {name: _coded(cases, name) for name in cases.findings}
        self.uncut = tuple(name for name, codes in coded.items() if codes is None)
        """The measurements that no threshold makes useful."""
        usable = {name: codes for name, codes in coded.items() if codes is not None}
        columns = np.array(list(usable.values()), np.int32).reshape(len(usable), len(cases))
        ranked = np.argsort([-_relevance(column, cases) for column in columns], kind="stable")
        names = list(usable)
        self.names = tuple(names[place] for place in ranked)
        """The findings, the most relevant first. Methods take rising positions in this."""
        self.table_order = tuple(cases.findings)
        columns = columns[ranked]
        self._order = np.lexsort((cases.labels, *columns[::-1]))
        columns = columns[:, self._order]
        self.has_blanks = bool((columns < 0).any())
        layout = Layout(cases.keep(()).take(self._order))
        self._diagnosis = np.repeat(np.arange(len(layout.sizes)), np.diff(layout.starts))
        bits = [layout.everyone]
        self._answers = np.full((len(cases), len(columns)), -1, np.int32)
        for place, column in enumerate(columns):
            self._answers[:, place] = np.where(column < 0, -1, column + len(bits))
            placed = column[layout.order]
            bits += [layout.pack((placed == code) | (placed < 0)) for code in range(column.max() + 1)]
        self._bits = np.array(bits).view(np.int64)
        self.everything = range(len(self.names))

    def __len__(self) -> int:
        return len(self._order)

    def counts(self, findings: Sequence[int], cases: NDArray[np.intp] | None = None) -> Counts:
        """The counts of all the cases, or of some, in this object's own order of cases."""
        cases = np.arange(len(self)) if cases is None else cases
        counts = np.zeros((len(cases), self._diagnosis[-1] + 1), np.int32)
        _count(self._answers, self._bits, self._diagnosis, np.array(findings, np.intp), cases, counts)
        return counts

    def measures(self, names: Sequence[str] | None = None) -> Measures:
        """The measures of the named findings, or of all."""
        wanted = set(self.names if names is None else names)
        counts = self.counts([place for place, name in enumerate(self.names) if name in wanted])
        possible, total = np.count_nonzero(counts, axis=1), len(self)
        certainty = float(np.mean(1 / possible))
        region = np.zeros(total, np.bool_)
        region[self._order] = possible == 1
        return Measures(
            certainty=certainty,
            consistency=(total * certainty - 1) / (total - 1) if total > 1 else 1.0,
            support=float(counts.sum(dtype=np.int64) / total**2),
            region=region,
            accuracy=float(region.sum() / possible.sum()),
        )

    def named(self, findings: Sequence[int]) -> tuple[str, ...]:
        """The findings' names, in the table's order."""
        wanted = {self.names[place] for place in findings}
        return tuple(name for name in self.table_order if name in wanted)


def _coded(cases: Cases, name: str) -> NDArray[Any] | None:
    """A finding as categories, -1 where blank. A few numbers that many cases share are grades, and stay."""
    column, known = cases.columns[name], cases.known(name)
    if not cases.findings[name].numeric:
        return column
    values = np.unique(column[known])
    is_grade = len(values) <= max(2, min(_GRADES, int(known.sum()) // _CASES_A_GRADE))
    cuts = values[:-1] if is_grade else np.array(mdl_cuts(column, cases.labels))
    return np.where(known, np.searchsorted(cuts, column), -1) if len(cuts) else None


def _relevance(column: NDArray[np.int32], cases: Cases) -> float:
    """How much more often a finding tells two cases apart if their diagnoses differ than if they agree."""
    diagnoses, known = len(cases.diagnoses), column >= 0
    cells = column[known] * diagnoses + cases.labels[known]
    counts = np.bincount(cells, minlength=(column.max() + 1) * diagnoses).reshape(-1, diagnoses)
    apart = counts.sum() ** 2 - (counts.sum(axis=1) ** 2).sum()
    apart_agreeing = (counts.sum(axis=0) ** 2).sum() - (counts**2).sum()
    agreeing = (cases.sizes**2).sum()
    differing = len(cases) ** 2 - agreeing
    return float(
        (apart - apart_agreeing) / max(differing, 1) - apart_agreeing / max(agreeing - len(cases), 1)
    )


@compiled()
def _count(answers: Any, bits: Any, diagnosis: Any, findings: Any, cases: Any, counts: Any) -> None:
    """After d findings, the words that are not zero lie between `starts[d]` and `ends[d]`."""
    size = bits.shape[1]
    words = np.empty((len(findings) + 1) * size, np.int64)
    places = np.empty(len(words), np.int64)
    starts, ends = np.zeros(len(findings) + 1, np.int64), np.zeros(len(findings) + 1, np.int64)
    for at in range(size):
        words[at], places[at] = bits[0, at], at
    ends[0], reached = size, 0
    for number in range(len(cases)):
        case, before, depth = cases[number], cases[max(number - 1, 0)], 0
        while depth < reached and answers[case, findings[depth]] == answers[before, findings[depth]]:
            depth += 1
        while depth < len(findings):
            start, end = starts[depth], ends[depth]
            if end - start == 1 and popcount(words[start]) == 1:  # only the case itself is left
                break
            answer, free = answers[case, findings[depth]], end
            if answer >= 0:
                for at in range(start, end):
                    word = words[at] & bits[answer, places[at]]
                    words[free], places[free] = word, places[at]
                    free += word != 0
                start = end
            depth += 1
            starts[depth], ends[depth] = start, free
        reached = depth
        for at in range(starts[depth], ends[depth]):
            counts[number, diagnosis[places[at]]] += popcount(words[at])
