"""The equality-set method step by step, as it is done on paper."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from whydx.kb import limits
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.miner.cars.items import Items
from whydx.miner.thresholds import Thresholds


@dataclass(frozen=True)
class Agreement:
    rows: tuple[int, int]
    columns: tuple[str, ...]
    """Where the two cases agree, the target included."""


@dataclass(frozen=True)
class Candidate:
    conditions: str
    diagnosis: str
    pairs_correct: int
    """The pairs that agree on the rule's conditions and on its diagnosis."""
    pairs_matched: int
    correct: int
    matched: int
    kept: bool


@dataclass(frozen=True)
class Working:
    agreements: list[Agreement]
    candidates: list[Candidate]


def cases_among(pairs: int) -> int:
    """How many cases make this many pairs."""
    return (1 + math.isqrt(1 + 8 * pairs)) // 2


def check_size(cases: Cases) -> None:
    if len(cases) > limits.WORKING_CASES:
        raise InputError(
            f"The working lists every pair, so it is shown for at most {limits.WORKING_CASES} cases, not "
            f"{len(cases):,}. Leave out --show-working."
        )


def items_by_case(items: Items) -> list[frozenset[int]]:
    met = np.unpackbits(items.bits.view(np.uint8), axis=1, bitorder="little")
    real = np.flatnonzero(np.unpackbits(items.layout.everyone.view(np.uint8), bitorder="little"))
    return [
        frozenset(np.flatnonzero(met[:, bit]).tolist()) for bit in real[items.layout.order[real].argsort()]
    ]


def working(cases: Cases, items: Items, thresholds: Thresholds) -> Working:
    check_size(cases)
    held = items_by_case(items)
    agreements, shared = [], []
    for one, other in combinations(range(len(cases)), 2):
        common = held[one] & held[other]
        diagnosis = int(cases.labels[one]) if cases.labels[one] == cases.labels[other] else None
        columns = [items.conditions[item].finding for item in sorted(common)]
        columns += [] if diagnosis is None else [cases.target]
        agreements.append(Agreement((int(cases.rows[one]), int(cases.rows[other])), tuple(columns)))
        shared.append((common, diagnosis))
    candidates = []
    for chosen, diagnosis in dict.fromkeys(shared):
        if chosen and diagnosis is not None:
            agreeing = [label for common, label in shared if chosen <= common]
            pairs = agreeing.count(diagnosis), len(agreeing)
            correct, matched = map(cases_among, pairs)
            reached = thresholds.reached(np.array(correct), np.array(matched))[diagnosis]
            kept = bool(reached) and len(chosen) <= thresholds.conditions
            conditions = " and ".join(str(items.conditions[item]) for item in sorted(chosen))
            candidates.append(
                Candidate(conditions, cases.diagnoses[diagnosis], *pairs, correct, matched, kept)
            )
    return Working(agreements, candidates)
