"""Choosing from ranked rules by the cases that they cover, as CBA and CMAR do."""

# mypy: allow-untyped-decorators

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.miner.cars.items import Items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED, Numbers, inlined
from whydx.miner.cars.search import RuleTable
from whydx.miner.cars.simd import popcount
from whydx.miner.jit import compiled
from whydx.miner.method import Progress, unwatched

UNPRUNED, BY_ERROR, BY_PESSIMISTIC_ERROR = range(3)
"""How a rule is compared with those that have one item fewer."""

_QUOTA = 1 << 28
"""Words to read, at most, between two reports of progress."""

_CONFIDENCE_FACTOR = 0.25
_Z = 0.6744897501960817
"""C4.5's confidence factor, and the normal deviate that goes with it."""


class Cover(NamedTuple):
    kept: RuleTable
    wrong: Numbers
    """For each kept rule, the cases of other diagnoses that it was the last to cover."""
    left: Numbers
    """For each kept rule, the cases of each diagnosis that are still to be covered after it."""


@compiled()
def pessimistic_error(errors: float, cases: float) -> float:
    """C4.5's upper bound on the error rate behind these counts (Quinlan 1993)."""
    if errors == 0:
        return float(1 - _CONFIDENCE_FACTOR ** (1 / cases))
    rate, square = (errors + 0.5) / cases, _Z**2 / cases
    if rate >= 1:
        return 1.0
    return (rate + square / 2 + math.sqrt(square * rate * (1 - rate) + square**2 / 4)) / (1 + square)


def cover(
    items: Items, rules: RuleTable, pruning: int, times: int = 1, progress: Progress = unwatched
) -> Cover:
    """Keep each rule that is right on a case not yet covered so many times.

    A rule is passed over if its items suit another diagnosis better, or if it errs no less than it would
    with one item fewer. Only a rule that would be kept is tested, which saves a lookup table of all rules.
    """
    bits, starts = items.bits.view(np.int64), items.layout.starts
    uncovered = np.tile(items.layout.everyone.view(np.int64), (times, 1))
    left, scratch = items.layout.sizes.copy(), np.empty(bits.shape[1], np.int64)
    step = max(1, min(_QUOTA // bits.shape[1], (1 << 20) // len(left)))
    parts = []
    for start in range(0, max(len(rules), 1), step):
        batch = rules[start : start + step]
        log = np.empty((len(batch), 2 + len(left)), np.int64)
        log = log[: _cover(bits, starts, batch, pruning, uncovered, left, scratch, log)].copy()
        parts.append(Cover(batch[log[:, 0]], log[:, 1], log[:, 2:]))
        progress(start / max(len(rules), 1))
        if not left.any():
            break
    return Cover(*map(np.concatenate, zip(*parts, strict=True)))


@compiled(_nrt=False)
def _cover(
    bits: Numbers,
    starts: Numbers,
    rules: NDArray[np.int32],
    pruning: int,
    uncovered: Numbers,
    left: Numbers,
    met: Numbers,
    log: Numbers,
) -> int:
    """Row k of `uncovered` has the cases that need more than k further covers. Returns the rules kept."""
    kept = 0
    for rule in range(len(rules)):
        diagnosis = rules[rule, DIAGNOSIS]
        if not left[diagnosis] or not _reaches(bits, rules, rule, uncovered, starts):
            continue
        if pruning and _has_better_part(bits, starts, rules, rule, pruning == BY_PESSIMISTIC_ERROR, met):
            continue
        meet(bits, rules, rule, -1, met)
        if _has_better_diagnosis(starts, rules, rule, met):
            continue
        log[kept, 0], log[kept, 1] = rule, 0
        for other in range(len(left)):
            finished = _count_cover(uncovered, met, starts[other], starts[other + 1])
            left[other] -= finished
            log[kept, 1] += 0 if other == diagnosis else finished
            log[kept, 2 + other] = left[other]
        kept += 1
    return kept


@inlined
def _reaches(bits: Numbers, rules: NDArray[np.int32], rule: int, uncovered: Numbers, starts: Numbers) -> bool:
    """Whether the rule is right on a case that still needs covering."""
    diagnosis = rules[rule, DIAGNOSIS]
    for word in range(np.uint64(starts[diagnosis]), np.uint64(starts[diagnosis + 1])):
        cases = uncovered[0, word]
        if cases:
            for place in range(ITEMS, rules.shape[1]):
                if rules[rule, place] >= 0:
                    cases &= bits[np.uint64(rules[rule, place]), word]
            if cases:
                return True
    return False


@inlined
def meet(bits: Numbers, rules: NDArray[np.int32], rule: int, without: int, met: Numbers) -> None:
    """Set `met` to the cases that meet a rule's items, but for the one in column `without`."""
    for word in range(len(met)):
        met[word] = -1
    for place in range(ITEMS, rules.shape[1]):
        item = rules[rule, place]
        if item >= 0 and place != without:
            for word in range(len(met)):
                met[word] &= bits[np.uint64(item), word]


@inlined
def count_cases(met: Numbers, start: int, end: int) -> int:
    count = 0
    for word in range(np.uint64(start), np.uint64(end)):
        count += popcount(met[word])
    return count


@inlined
def _has_better_part(
    bits: Numbers, starts: Numbers, rules: NDArray[np.int32], rule: int, pessimistic: bool, met: Numbers
) -> bool:
    if rules.shape[1] == ITEMS + 1 or rules[rule, ITEMS + 1] < 0:
        return False
    diagnosis, correct, matched = rules[rule, DIAGNOSIS], rules[rule, CORRECT], rules[rule, MATCHED]
    error = pessimistic_error(float(matched - correct), float(matched))
    for place in range(ITEMS, rules.shape[1]):
        if rules[rule, place] >= 0:
            meet(bits, rules, rule, place, met)
            right = count_cases(met, starts[diagnosis], starts[diagnosis + 1])
            cases = count_cases(met, 0, len(met))
            if right * matched >= correct * cases:
                return True
            if pessimistic and pessimistic_error(float(cases - right), float(cases)) <= error:
                return True
    return False


@inlined
def _has_better_diagnosis(starts: Numbers, rules: NDArray[np.int32], rule: int, met: Numbers) -> bool:
    for other in range(len(starts) - 1):
        earlier = other < rules[rule, DIAGNOSIS]
        if count_cases(met, starts[other], starts[other + 1]) + earlier > rules[rule, CORRECT]:
            return True
    return False


@inlined
def _count_cover(uncovered: Numbers, met: Numbers, start: int, end: int) -> int:
    """Note that the cases in `met` were covered once more. Returns how many now need no more."""
    finished = 0
    for word in range(start, end):
        finished += popcount(uncovered[0, word])
        for row in range(len(uncovered)):
            more = uncovered[row + 1, word] if row + 1 < len(uncovered) else 0
            uncovered[row, word] &= more | ~met[word]
        finished -= popcount(uncovered[0, word])
    return finished
