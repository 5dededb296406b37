"""Reducts and keys: sets of findings that keep something of the whole table, and of which no part does.

The three kinds of reduct are those that Nguyễn Đức Toàn, Vũ Quang Hưng and Ngô Thị Oanh (REV-ECIT 2022)
compare. A table can have many reducts of a kind. Dropping the least relevant findings first gives a small
one, though not always the smallest.
"""

from collections.abc import Callable, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.kb.errors import InputError
from whydx.kb.text import suggest
from whydx.miner.method import Progress, unwatched
from whydx.miner.select.rough_sets import Counts, Tolerance

Same = Callable[[Counts, Counts], NDArray[np.bool_]]
"""Whether each case keeps its property, given its counts on some findings and on all."""

SUBSETS = 1 << 16
"""How many parts of a distribution reduct are tried, in a table with blanks."""
_FIRST_BLOCK, _WITNESSES = 256, 8


class Reduct(NamedTuple):
    findings: tuple[str, ...]
    minimal: bool = True
    """False if no one finding can be dropped, but the ways to drop several were too many to try."""


def _same_region(some: Counts, whole: Counts) -> NDArray[np.bool_]:
    return np.asarray((np.count_nonzero(some, axis=1) == 1) | (np.count_nonzero(whole, axis=1) > 1))


def _same_diagnoses(some: Counts, whole: Counts) -> NDArray[np.bool_]:
    return np.asarray(((some > 0) == (whole > 0)).all(axis=1))


def _same_distribution(some: Counts, whole: Counts) -> NDArray[np.bool_]:
    sizes, whole_sizes = (counts.sum(axis=1, keepdims=True, dtype=np.int64) for counts in (some, whole))
    return np.asarray((some * whole_sizes == whole * sizes).all(axis=1))


def _same_cases(some: Counts, whole: Counts) -> NDArray[np.bool_]:
    return np.asarray((some == whole).all(axis=1))


KINDS: dict[str, Same] = {
    "region": _same_region,
    "diagnoses": _same_diagnoses,
    "distribution": _same_distribution,
}
DEFAULT_KIND = "distribution"


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise InputError(f"There is no kind of reduct called '{kind}'. {suggest(kind, KINDS)}")


def find_reduct(tolerance: Tolerance, kind: str = DEFAULT_KIND, progress: Progress = unwatched) -> Reduct:
    """Keeps the positive `region`, or each case's possible `diagnoses`, or their `distribution`."""
    check_kind(kind)
    keeps = _Keeps(tolerance, KINDS[kind])
    kept, minimal = _eliminate(keeps, progress), True
    if kind == "distribution" and tolerance.has_blanks:
        kept, minimal = _drop_together(kept, keeps)
    return Reduct(tolerance.named(kept), minimal)


def find_key(tolerance: Tolerance, progress: Progress = unwatched) -> Reduct:
    """Tells apart any two cases that all the findings tell apart. A blank tells nothing."""
    return Reduct(tolerance.named(_eliminate(_Keeps(tolerance, _same_cases), progress)))


def find_core(tolerance: Tolerance, progress: Progress = unwatched) -> tuple[str, ...]:
    """The findings that are in every reduct which keeps the positive region."""
    keeps = _Keeps(tolerance, _same_region)
    reduct = _eliminate(keeps, progress)
    return tolerance.named([f for f in reduct if not keeps(_without(tolerance.everything, [f]))])


class _Keeps:
    """Whether some findings keep a property of every case. Cases that lost it lately are tried first."""

    def __init__(self, tolerance: Tolerance, same: Same) -> None:
        self.tolerance, self._same = tolerance, same
        self._whole = tolerance.counts(tolerance.everything)
        self._witnesses = np.zeros(1, np.intp)

    def __call__(self, findings: Sequence[int]) -> bool:
        if len(self._losing(findings, self._witnesses)):
            return False
        start, total = 0, len(self.tolerance)
        while start < total:
            end = min(total, 2 * start + _FIRST_BLOCK)
            if len(lost := self._losing(findings, np.arange(start, end))):
                self._witnesses = np.append(lost[0], self._witnesses)[:_WITNESSES]
                return False
            start = end
        return True

    def _losing(self, findings: Sequence[int], cases: NDArray[np.intp]) -> NDArray[np.intp]:
        return cases[~self._same(self.tolerance.counts(findings, cases), self._whole[cases])]


def _without(findings: Sequence[int], dropped: Sequence[int]) -> list[int]:
    return sorted(set(findings).difference(dropped))


def _eliminate(keeps: _Keeps, progress: Progress) -> list[int]:
    """Drop findings from the last to the first: a whole block if it can go, or else each of its halves."""
    everything = keeps.tolerance.everything
    kept, blocks = list(everything), [everything] if everything else []
    while blocks:
        block = blocks.pop()
        if keeps(rest := _without(kept, block)):
            kept = rest
        elif len(block) > 1:
            blocks += [block[: len(block) // 2], block[len(block) // 2 :]]
        progress(1 - block.stop / len(everything))
    progress(1)
    return kept


def _drop_together(kept: list[int], keeps: _Keeps) -> tuple[list[int], bool]:
    """With blanks, dropping one finding can upset a distribution that dropping a second one restores.

    A lost set of possible diagnoses is never restored, so only findings that it can do without are tried.
    """
    keeps_diagnoses = _Keeps(keeps.tolerance, _same_diagnoses)
    while True:
        spare = [f for f in kept if keeps_diagnoses(_without(kept, [f]))]
        drops = chain.from_iterable(combinations(spare, size) for size in range(1, len(spare) + 1))
        parts = (_without(kept, dropped) for dropped in islice(drops, SUBSETS))
        if (part := next(filter(keeps, parts), None)) is None:
            return kept, 2 ** len(spare) <= SUBSETS
        kept = part
