"""Diagnosing whole tables over arrays, a batch of rows at a time."""

import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import OPEN, TRUE, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner, Verdicts
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES
from whydx.kb.tables import Batch, read_answers
from whydx.kb.tables.table import Source
from whydx.kb.text import folded

COLUMNS = ("predicted", "leading", "status", "probability", "rules", "alerts", "flagged")
INVALID = "invalid"
"""The status of a row that has a cell that cannot be read."""

Runner = Callable[[Callable[[Cases], "Diagnosed"], Iterator[Cases]], Iterable["Diagnosed"]]


@dataclass(frozen=True)
class Diagnosed:
    verdicts: Verdicts
    asked: Mask | None
    """After an interview: by finding and case, what was asked."""


def judge(reasoner: Reasoner, cases: Cases, interview: bool = False) -> Diagnosed:
    """With `interview`, each case gives only the answers that a consultation would ask it for."""
    columns, asked = (
        Interview(reasoner).play(cases.columns, len(cases)) if interview else (cases.columns, None)
    )
    return Diagnosed(reasoner.verdicts(columns, len(cases)), asked)


def diagnose(kb: KnowledgeBase, cases: Source, *, interview: bool = False, **reading: Any) -> pd.DataFrame:
    """The table as it was, with the `COLUMNS` of the result (and `questions`, after an interview).

    `predicted` is blank unless a diagnosis is named. A row with a cell that cannot be read has the status
    `invalid` and no verdict, and a warning names the cell. Another tells of what was not read, such as a
    finding without a column. The keywords say how the table is read.
    """
    reasoner, parts = Reasoner(kb), []
    for batch, diagnosed in judge_table(reasoner, cases, interview=interview, **reading):
        parts.append(beside(batch.table, result_columns(reasoner, diagnosed, batch.invalid)))
    if batch.warnings:
        warnings.warn("\n".join(batch.warnings), stacklevel=2)
    if batch.faults:
        warnings.warn("\n".join(["Some rows have no verdict:", *batch.faults]), stacklevel=2)
    return pd.concat(parts, ignore_index=not isinstance(cases, pd.DataFrame))


def judge_table(
    reasoner: Reasoner, table: Source, *, interview: bool, run: Runner = map, **reading: Any
) -> Iterator[tuple[Batch, Diagnosed]]:
    """Each batch of a table with its verdicts. `run` is like `map`, and may use other processes."""
    waiting = deque[Batch]()  # so that only the coded answers go to the workers

    def jobs() -> Iterator[Cases]:
        for batch in read_answers(table, reasoner.kb, strict=False, **reading):
            waiting.append(batch)
            yield batch.cases

    for diagnosed in run(partial(judge, reasoner, interview=interview), jobs()):
        yield waiting.popleft(), diagnosed


def result_columns(
    reasoner: Reasoner,
    diagnosed: Diagnosed,
    invalid: Mask,
    not_ruled_out: str = "Alert not ruled out: {message}",
) -> dict[str, Any]:
    """An `invalid` row keeps the alerts and flags that its other cells give, since they may be urgent."""
    book, verdicts, names = reasoner.book, diagnosed.verdicts, list(reasoner.kb.diagnoses)
    messages = [book.rules[r].alert or "" for r in book.alerting]
    alerts = [*messages, *(not_ruled_out.format(message=message) for message in messages)]
    states, fired = verdicts.rules[book.alerting], (verdicts.rules == TRUE) & ~invalid
    leading = np.where(invalid, len(names), verdicts.leading)
    columns = {
        "predicted": _texts([*names, None], np.where(verdicts.named, leading, len(names))),
        "leading": _texts([*names, None], leading),
        "status": _texts([*STATUSES, INVALID], np.where(invalid, len(STATUSES), verdicts.status)),
        "probability": np.where(invalid, np.nan, verdicts.probability),
        "rules": listing(fired, lambda some: ", ".join([book.rules[r].id for r in some])),
        "alerts": listing(
            np.concatenate([states == TRUE, states == OPEN]), lambda some: " | ".join(alerts[a] for a in some)
        ),
        "flagged": listing(verdicts.flagged, lambda some: " | ".join(names[d] for d in some)),
    }
    return columns if diagnosed.asked is None else {**columns, "questions": diagnosed.asked.sum(axis=0)}


@dataclass
class Tally:
    """What the batches of a table came to. A case that has several rows counts once."""

    statuses: Counter[str] = field(default_factory=Counter)
    flagged: Counter[str] = field(default_factory=Counter)
    alerted: int = 0
    questions: int = 0

    def add(self, reasoner: Reasoner, batch: Batch, diagnosed: Diagnosed) -> None:
        verdicts, valid = diagnosed.verdicts, batch.first & ~batch.invalid
        statuses = np.bincount(verdicts.status[valid], minlength=len(STATUSES)).tolist()
        self.statuses.update(dict(zip(STATUSES, statuses, strict=True)))
        self.statuses[INVALID] += int(np.sum(batch.first & batch.invalid))
        flagged = verdicts.flagged[:, batch.first].sum(axis=1).tolist()
        self.flagged += Counter(dict(zip(reasoner.kb.diagnoses, flagged, strict=True)))
        self.alerted += int((verdicts.rules[reasoner.book.alerting] == TRUE).any(axis=0)[batch.first].sum())
        self.questions += 0 if diagnosed.asked is None else int(diagnosed.asked[:, valid].sum())


def listing(marked: Mask, phrase: Callable[[list[int]], str]) -> Any:
    """For each case, a text made from the rows marked in its column. Each distinct text is made once."""
    kinds = np.zeros(marked.shape[1], dtype=np.intp)
    for start in range(0, len(marked), 32):
        part = marked[start : start + 32]
        kinds = pd.factorize(kinds << 32 | (2.0 ** np.arange(len(part)) @ part).astype(np.intp))[0]
    example = np.zeros(kinds.max(initial=-1) + 1, dtype=np.intp)
    example[kinds] = np.arange(len(kinds))
    patterns = marked[:, example].T
    rows, ends = np.nonzero(patterns)[1].tolist(), np.cumsum(patterns.sum(axis=1)).tolist()
    return _texts([phrase(rows[start:end]) for start, end in zip([0, *ends], ends, strict=False)], kinds)


def _texts(texts: Sequence[str | None], codes: Positions) -> Any:
    return pd.Series(list(texts)).array.take(codes)


def beside(table: pd.DataFrame, columns: dict[str, Any]) -> pd.DataFrame:
    """The table with more columns, each prefixed `whydx_` for as long as the table has its name."""
    taken, added = {folded(str(name)) for name in table.columns}, {}
    for name, column in columns.items():
        while name in taken:
            name = f"whydx_{name}"
        added[name] = column
    return pd.concat([table, pd.DataFrame(added, index=table.index)], axis=1)
