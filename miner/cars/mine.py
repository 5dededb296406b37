"""Listing every class association rule of a table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import Counts, Rule
from whydx.kb.tables import read_cases
from whydx.kb.tables.table import Source
from whydx.kb.text import suggest
from whydx.miner.cars.items import Items, find_items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED, Numbers
from whydx.miner.cars.search import RuleTable, ranked, search
from whydx.miner.method import Progress, Settings, unwatched
from whydx.miner.methods import pairs
from whydx.miner.thresholds import CONDITIONS, CONFIDENCE, SUPPORT, Thresholds

MINERS = ("all", "pairs")
COLUMNS = ("conditions", "diagnosis", "correct", "matched", "support", "confidence", "lift")


@dataclass(frozen=True, eq=False)
class MinedRules:
    """Rules held in arrays. They are read out best first: by confidence, support, then fewer conditions."""

    items: Items
    thresholds: Thresholds
    pieces: list[RuleTable]
    notes: tuple[str, ...] = ()
    """The columns and rows that were left out, and why."""

    def __len__(self) -> int:
        return sum(map(len, self.pieces))

    def __repr__(self) -> str:
        return f"<{len(self):,} rules mined from {self.items.total:,} cases>"

    def __iter__(self) -> Iterator[Rule]:
        for row in map(np.ndarray.tolist, self._ranked):
            counts = Counts(row[CORRECT], row[MATCHED], self.items.total)
            yield replace(self.items.rule(row[ITEMS:], row[DIAGNOSIS]), counts=counts)

    @cached_property
    def _ranked(self) -> RuleTable:
        self.pieces[:] = [np.concatenate(self.pieces)]
        self.pieces[0] = ranked(self.pieces[0])
        return self.pieces[0]

    def to_frame(self) -> pd.DataFrame:
        """A row for each rule: conditions, diagnosis, correct, matched, support, confidence and lift."""
        return self._frame(self._ranked)

    def frames(self, size: int = 50_000, progress: Progress = unwatched) -> Iterator[pd.DataFrame]:
        """The rows of `to_frame`, so many at a time."""
        for start in range(0, max(len(self), 1), size):
            progress(start / max(len(self), 1))
            yield self._frame(self._ranked[start : start + size])

    def _frame(self, rules: RuleTable) -> pd.DataFrame:
        columns = (
            pd.array(_spelt(rules[:, ITEMS:], [*map(str, self.items.conditions)]), dtype=str, copy=False),
            pd.array(self.items.diagnoses, dtype=str).take(rules[:, DIAGNOSIS]),
            *_figures(rules, self.items.layout.sizes),
        )
        return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)), copy=False)


def _spelt(items: RuleTable, texts: list[str]) -> NDArray[np.object_]:
    """Each row's conditions as one text. Many rules share a half, so each distinct half is joined once."""
    following = np.array([*(f" and {text}" for text in texts), ""], object)

    def joined(half: RuleTable, known: NDArray[np.object_]) -> NDArray[np.object_]:
        codes: NDArray[Any] = half[:, 0]
        keys = np.empty(len(half), np.int64)
        for column in half.T[1:]:
            np.multiply(codes, len(following), out=keys, dtype=np.int64)
            keys += column
            codes, distinct = pd.factorize(keys, size_hint=1024)
            earlier, item = np.divmod(distinct + 1, len(following))
            known = known[earlier] + following[item - 1]
        return np.asarray(known[codes])

    middle = (items.shape[1] + 1) // 2
    spelt = joined(items[:, :middle], np.array(texts, object))
    if middle < items.shape[1]:
        spelt += joined(items[:, middle:], following)
    return spelt


def _figures(rules: RuleTable, sizes: Numbers) -> list[NDArray[Any]]:
    """Correct, matched, support, confidence and lift. Filling two blocks spares large temporary arrays."""
    counts, ratios = np.empty((2, len(rules)), np.int64), np.empty((3, len(rules)))
    (correct, matched), (support, confidence, lift) = counts, ratios
    correct[:], matched[:] = rules[:, CORRECT], rules[:, MATCHED]
    np.multiply(matched, sizes[rules[:, DIAGNOSIS]], out=support)
    np.multiply(correct, sizes.sum(), out=lift)
    lift /= support
    np.divide(correct, sizes.sum(), out=support)
    np.divide(correct, matched, out=confidence)
    return [*counts, *ratios]


def mine_rules(
    cases: Source | Cases,
    target: str | None = None,
    min_support: float = SUPPORT,
    min_confidence: float = CONFIDENCE,
    max_conditions: int = CONDITIONS,
    *,
    method: str = "all",
    threads: int | None = None,
    progress: Progress = unwatched,
    **reading: Any,
) -> MinedRules:
    """Every rule at or above both thresholds, from a DataFrame or a file; there may be none.

    Measurements are cut by the MDL method. A search past the limits raises `InputError`. The method
    `pairs` lists only the rules on which some two cases agree exactly. `reading` is as for `read_cases`.

    >>> table = pd.DataFrame({"rash": ["yes", "yes", "no"], "disease": ["measles", "measles", "cold"]})
    >>> mine_rules(table, "disease", min_support=0.5).to_frame().to_numpy().tolist()
    [['rash = yes', 'measles', 2, 2, 0.6666666666666666, 1.0, 1.5]]
    """
    settings = Settings(min_support, min_confidence, max_conditions)
    if method not in MINERS:
        raise InputError(f"There is no mining method '{method}'. {suggest(method, MINERS)}")
    if threads is not None and (threads < 1 or threads != int(threads)):
        raise InputError(f"--threads is a whole number of at least 1, not {threads}.")
    if isinstance(cases, Cases):
        if any(reading.values()) or target not in (None, cases.target):
            raise InputError("These cases are already read. Give the reading options to read_cases.")
    else:
        cases = read_cases(cases, target, **reading)
    if not cases.diagnoses:
        raise InputError("Name the column that holds the diagnosis with `target`.")
    thresholds = Thresholds.of(cases, settings)
    if method == "pairs":
        items = pairs.items_of(cases)
        pieces = [pairs.agreed_rules(items, thresholds, progress, limits.MINED_RULES)]
    else:
        items = find_items(cases, int(thresholds.fewest.min()))
        pieces = search(items, thresholds, progress, threads=threads)
    left_out = tuple(f"Left out {what}: {why}." for what, why in cases.left_out)
    return MinedRules(items, thresholds, pieces, left_out + cases.notes + items.notes)
