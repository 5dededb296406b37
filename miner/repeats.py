"""Rows that are no new evidence: one patient's further visits, and copies of other rows."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.kb.cases import Cases, Column, LeftOut

FEWEST_REPEATED = 10
"""Fewer different rows that repeat, however often, could be a small table's own doing."""
UNLIKELY, COPIED_SHARE = 0.1, 0.15
"""Of the rows that chance would repeat this seldom, related findings repeat a tenth. More are copies."""
IMPOSSIBLE = 1e-6
"""A row that chance would repeat this seldom is a copy, however few such rows there are."""


def without_repeats(cases: Cases) -> Cases:
    """One row for each patient and diagnosis, and copied rows once. `left_out` says what went."""
    for find, why in (
        (_further_visits, "further visits: each patient counts once for each diagnosis"),
        (_pasted, "the same table is in the file more than once"),
        (_copies, "copies of other rows, more than chance would give"),
    ):
        if (repeats := find(cases)).any():
            note = LeftOut(f"{repeats.sum():,} repeated row{'s' if repeats.sum() > 1 else ''}", why)
            cases = replace(cases.take(~repeats), left_out=(*cases.left_out, note))
    return cases


def patterns(columns: Iterable[Column], size: int) -> Positions:
    """For each of `size` rows, a number from 0 up that it shares with the rows that are the same."""
    groups, alike = np.zeros(size, np.intp), np.arange(size)
    for column in columns:
        codes, distinct = pd.factorize(column[alike], use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0]
        shared = np.bincount(groups)[groups] > 1
        alike, groups = alike[shared], groups[shared]
    numbers = np.arange(size)
    numbers[alike] = size + groups
    return np.asarray(pd.factorize(numbers)[0])


def rank_in_group(groups: Column) -> Positions:
    """For each row, how many rows of its group come before it."""
    return np.asarray(pd.Series(groups).groupby(groups).cumcount())


def _further_visits(cases: Cases) -> Mask:
    """All but the fullest row of each patient and diagnosis."""
    further = np.zeros(len(cases), np.bool_)
    if cases.patients is not None:
        blanks = sum((~cases.known(name) for name in cases.findings), np.zeros(len(cases), np.intp))
        order = np.argsort(blanks, kind="stable")
        further[order] = rank_in_group(patterns([cases.patients, cases.labels], len(cases))[order]) > 0
    return further


def _pasted(cases: Cases) -> Mask:
    """Where each of many different rows occurs a multiple of k times, all but a k-th of them."""
    pattern = patterns([cases.labels, *cases.columns.values()], len(cases))
    counts = np.bincount(pattern)
    if len(counts) < 2 * FEWEST_REPEATED or (times := np.gcd.reduce(counts)) == 1:
        return np.zeros(len(cases), np.bool_)
    return np.asarray(rank_in_group(pattern) >= counts[pattern] // times)


def _copies(cases: Cases) -> Mask:
    """Repeats of rows whose answers, for their diagnosis, are too unusual to have come up twice."""
    answers = patterns(cases.columns.values(), len(cases))
    pattern = patterns([answers, cases.labels], len(cases))
    rank, none = rank_in_group(pattern), np.zeros(len(cases), np.bool_)
    if (rank == 1).sum() < FEWEST_REPEATED:
        return none
    chance = _expected_twins(cases)
    mixed = np.bincount(answers)[answers] > np.bincount(pattern)[pattern]
    widespread = (rank[chance < UNLIKELY] > 0).sum() > COPIED_SHARE * (chance < UNLIKELY).sum()
    suspect = (rank == 1) & (chance < (UNLIKELY if widespread else IMPOSSIBLE))
    # Answers that often recur with another diagnosis too are common answers, whatever the formula says.
    if suspect.sum() < FEWEST_REPEATED or mixed[suspect].mean() > 2 * COPIED_SHARE:
        return none
    return np.asarray((rank > 0) & (chance < (1 if widespread else IMPOSSIBLE)))


def _expected_twins(cases: Cases) -> Floats:
    """n × Π P(answer | diagnosis), for the n cases of each row's diagnosis. Equal columns count once."""
    sizes = cases.sizes[cases.labels]
    coded = (pd.factorize(column, use_na_sentinel=False)[0] for column in cases.columns.values())
    expected, seen = sizes.astype(np.float64), set()
    for codes in coded:
        if (key := hash(codes.tobytes())) not in seen:
            seen.add(key)
            cell = pd.factorize(codes * len(cases.diagnoses) + cases.labels)[0]
            expected *= np.bincount(cell)[cell] / sizes
    return expected
