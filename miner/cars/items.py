"""Items: the conditions that rules are made of, each with a bitset of the cases that meet it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.conditions import Between, Condition, OneOf, merged
from whydx.kb.model import Rule
from whydx.miner.discretize import mdl_cuts, quantile_cuts, uncut_notes

Bits = NDArray[np.uint64]
"""A bit for each case along the last axis, as a `Layout` places them."""

_MANY_VALUES = 32
_PARTS = 5


class Layout:
    """Places the cases in 64-bit words, sorted by diagnosis, each diagnosis starting a new word.

    One pass over a bitset then counts its cases for every diagnosis.
    """

    def __init__(self, cases: Cases) -> None:
        self.sizes = cases.sizes.astype(np.int64)
        words = np.maximum(1, -(-self.sizes // 64))
        self.starts = np.concatenate(([0], np.cumsum(words)))
        """The first word of each diagnosis, and then the number of words."""
        filled = np.arange(self.starts[-1] * 64) < np.repeat(self.starts[:-1] * 64 + self.sizes, words * 64)
        self.order = np.zeros(len(filled), np.intp)
        """The case at each bit; any case at a bit that only fills up a word."""
        self.order[filled] = np.argsort(cases.labels.astype(np.min_scalar_type(len(words))), kind="stable")
        self.everyone: Bits = np.packbits(filled, bitorder="little").view(np.uint64)

    def pack(self, met: NDArray[np.bool_]) -> Bits:
        """Bitsets from truth values that are already in `order`."""
        return np.packbits(met, axis=-1, bitorder="little").view(np.uint64) & self.everyone

    def count(self, bits: Bits) -> NDArray[np.int64]:
        """The cases of each diagnosis in a bitset, or in each of several."""
        return np.add.reduceat(np.bitwise_count(bits), self.starts[:-1], axis=-1, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Items:
    """A table's items, in the order of its columns. A blank meets no item."""

    conditions: tuple[Condition, ...]
    bits: Bits
    layout: Layout
    diagnoses: tuple[str, ...]
    uncut: tuple[str, ...] = ()
    """The measurements that gave no item."""

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """Cases, by item and diagnosis."""
        return self.layout.count(self.bits)

    @property
    def total(self) -> int:
        return int(self.layout.sizes.sum())

    @property
    def notes(self) -> tuple[str, ...]:
        return uncut_notes(self.uncut)

    def meeting(self, chosen: Sequence[int]) -> Bits:
        """The cases that meet all the chosen items, of which there is at least one."""
        return np.asarray(np.bitwise_and.reduce(self.bits[list(chosen)]))

    def rule(self, chosen: Iterable[int], diagnosis: int) -> Rule:
        """The rule made of the chosen items. Negative numbers, which fill up a short rule, are skipped."""
        conditions = [self.conditions[item] for item in sorted(chosen) if item >= 0]
        return Rule("", merged(conditions), self.diagnoses[diagnosis])


def find_items(cases: Cases, fewest: int = 1, *, overlapping: bool = False) -> Items:
    """An item for each value of a category and for each interval between a measurement's MDL cuts.

    With `overlapping`, a measurement gives both sides of each cut and of each quintile instead, and a
    category also gives "not this value". Items that fewer than `fewest` cases meet may be left out.
    """
    layout = Layout(cases)
    conditions: list[Condition] = []
    bits = [np.empty((0, len(layout.everyone)), np.uint64)]
    uncut = []
    for name, finding in cases.findings.items():
        column = cases.columns[name]
        if not finding.numeric:
            codes = _common_codes(column, len(finding.values), fewest)
            placed = column.take(layout.order)
            conditions += [OneOf(name, (finding.values[code],)) for code in codes]
            bits += (equal := _category_bits(placed, codes, layout))
            if overlapping and len(finding.values) > 2:
                conditions += [OneOf(name, (finding.values[code],), negated=True) for code in codes]
                bits += [layout.pack(placed >= 0) & ~some for some in equal]
        elif cuts := mdl_cuts(column, cases.labels):
            intervals = _sides(name, column, cuts) if overlapping else _intervals(name, cuts)
            placed = column.take(layout.order)
            conditions += intervals
            bits += [layout.pack((placed > i.low) & (placed <= i.high))[None] for i in intervals]
        else:
            uncut.append(name)
    return Items(tuple(conditions), np.concatenate(bits), layout, cases.diagnoses, tuple(uncut))


def plainly(condition: Condition, cases: Cases) -> Condition:
    """`cough = dry` rather than `cough ≠ none nor wet`, where that is no longer."""
    if isinstance(condition, OneOf) and condition.negated:
        others = tuple(filter(condition.holds, cases.findings[condition.finding].values))
        if len(others) <= len(condition.values):
            return replace(condition, values=others, negated=False)
    return condition


def _common_codes(column: NDArray[Any], values: int, fewest: int) -> list[int]:
    if values <= _MANY_VALUES:
        return list(range(values))
    return np.flatnonzero(np.bincount(column[column >= 0], minlength=values) >= fewest).tolist()


def _category_bits(placed: NDArray[Any], codes: list[int], layout: Layout) -> list[Bits]:
    wanted = np.array(codes, placed.dtype)[:, None]
    return [
        layout.pack(placed == wanted[at : at + _MANY_VALUES]) for at in range(0, len(codes), _MANY_VALUES)
    ]


def _sides(name: str, column: NDArray[np.float64], cuts: list[float]) -> list[Between]:
    cuts = sorted({*cuts, *quantile_cuts(column, _PARTS)})
    return [side for cut in cuts for side in (Between(name, high=cut), Between(name, low=cut))]


def _intervals(name: str, cuts: list[float]) -> list[Between]:
    return [Between(name, low, high) for low, high in pairwise([-math.inf, *cuts, math.inf])]
