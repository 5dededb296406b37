"""Diagnosing whole tables over arrays, a batch of rows at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import OPEN, TRUE, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner, Verdicts
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.schema import STATUSES
from whydx.kb.tables import read_answers
from whydx.kb.tables.table import Source
from whydx.kb.text import folded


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


def diagnose(
    kb: KnowledgeBase, cases: Source, *, interview: bool = False, sheet: str | None = None
) -> pd.DataFrame:
    """The table as it was, with `predicted, leading, status, probability, rules, alerts` (and `questions`).

    `predicted` is blank unless a diagnosis is named; `leading` never is.
    """
    reasoner = Reasoner(kb)
    parts = [
        beside(batch.table, result_columns(reasoner, judge(reasoner, batch.cases, interview)))
        for batch in read_answers(cases, kb, sheet=sheet)
    ]
    return pd.concat(parts, ignore_index=not isinstance(cases, pd.DataFrame))


def result_columns(
    reasoner: Reasoner, diagnosed: Diagnosed, not_ruled_out: str = "Alert not ruled out: {message}"
) -> dict[str, Any]:
    book, verdicts, names = reasoner.book, diagnosed.verdicts, list(reasoner.kb.diagnoses)
    messages = [book.rules[r].alert or "" for r in book.alerting]
    alerts = [*messages, *(not_ruled_out.format(message=message) for message in messages)]
    states = verdicts.rules[book.alerting]
    columns = {
        "predicted": _texts([*names, None], np.where(verdicts.named, verdicts.leading, len(names))),
        "leading": _texts(names, verdicts.leading),
        "status": _texts(STATUSES, verdicts.status),
        "probability": verdicts.probability,
        "rules": listing(verdicts.rules == TRUE, lambda fired: ", ".join([book.rules[r].id for r in fired])),
        "alerts": listing(
            np.concatenate([states == TRUE, states == OPEN]), lambda some: " | ".join(alerts[a] for a in some)
        ),
    }
    return columns if diagnosed.asked is None else {**columns, "questions": diagnosed.asked.sum(axis=0)}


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
