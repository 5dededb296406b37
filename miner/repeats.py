"""Rows that are no new evidence: one patient's further visits, and copies of other rows."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from whydx.inference.rule_arrays import Floats, Mask, Positions
from whydx.kb.cases import Cases, Column, LeftOut
from whydx.kb.text import worded

REASONS = (
    "every row is in the table more than once",
    "further visits of the same patients",
    "copies of other rows, more than chance would give",
)
FEW_PATIENTS = 20
FEWEST_REPEATED = 10
"""Fewer different rows that repeat, however often, could be a small table's own doing."""
UNLIKELY, COPIED_SHARE = 0.1, 0.15
"""Of the rows that chance would repeat this seldom, related findings repeat a tenth. More are copies."""
IMPOSSIBLE = 1e-6
"""A row that chance would repeat this seldom is a copy, however few such rows there are."""


def without_repeats(cases: Cases) -> Cases:
    """Without copied rows, or visits that say nothing new. `left_out` says what went, just once."""
    for find, why in zip((_pasted, _further_visits, _copies), REASONS, strict=True):
        if why not in (entry.why for entry in cases.left_out) and (repeats := find(cases)).any():
            rows = "{count} repeated rows" if repeats.sum() > 1 else "{count} repeated row"
            note = LeftOut(worded(rows, count=f"{repeats.sum():,}"), why)
            cases = replace(cases.take(~repeats), left_out=(*cases.left_out, note))
    return cases


def in_fixed_order(cases: Cases) -> Cases:
    """By a hash of each row, so that sorting the sheet changes no rule."""
    table = pd.DataFrame(dict(enumerate([cases.labels, *cases.columns.values()])), copy=False)
    hashes = pd.util.hash_pandas_object(table, index=False, categorize=False)
    return cases.take(hashes.to_numpy().argsort(kind="stable"))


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


def rank_in_group(groups: Column, by: Floats | None = None) -> Positions:
    """For each row, how many rows of its group come before it: in the table, or when sorted `by` these."""
    rows = pd.Series(np.zeros(len(groups)) if by is None else by)
    return np.asarray(rows.groupby(groups).rank(method="first"), np.intp) - 1


def _further_visits(cases: Cases) -> Mask:
    """A patient's m visits are worth m / (1 + (m - 1) ρ) cases, by Kish's design effect: keep so many.

    Where each patient keeps one diagnosis, ρ is 1 and the fullest row stays. Where diagnoses change from
    visit to visit, they are drawn by chance, so that each keeps its share; one that few have is always kept.
    """
    if cases.patients is None or (patient := pd.factorize(cases.patients)[0]).max() + 1 == len(cases):
        return np.zeros(len(cases), np.bool_)
    pair = patterns([patient, cases.labels], len(cases))
    visits, alike = np.bincount(patient)[patient], np.bincount(pair)[pair]
    again = visits > 1
    agreement = np.average((alike[again] - 1) / (visits[again] - 1), weights=1 / visits[again])
    by_chance = ((cases.sizes / len(cases)) ** 2).sum()
    rho = max(agreement - by_chance, 0) / (1 - by_chance) if by_chance < 1 else 1
    shuffled = np.random.default_rng(0).random(len(cases))
    drawn = rank_in_group(patient, by=shuffled) < np.round(visits / (1 + (visits - 1) * rho))
    blanks = np.sum([~cases.known(name) for name in cases.findings], axis=0) + np.zeros(len(cases))
    rank = rank_in_group(pair, by=blanks)
    few = np.bincount(cases.labels[rank == 0])[cases.labels] < FEW_PATIENTS
    return np.asarray(rank >= np.maximum(np.bincount(pair, drawn)[pair], few))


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
