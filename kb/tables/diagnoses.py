"""The column that holds the diagnoses."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from whydx.kb import limits
from whydx.kb.cases import LeftOut, Sheets
from whydx.kb.errors import InputError
from whydx.kb.tables.blocks import Table, TableColumn, some_rows
from whydx.kb.tables.cells import Codes, Rows, categorical, category, kept_values, lookalikes
from whydx.kb.tables.columns import without_uncalculated
from whydx.kb.tables.identifiers import (
    DATE,
    IDENTIFIER,
    header_words,
    is_personal,
    mostly_dates,
    mostly_full_names,
)
from whydx.kb.tables.numbers import read_numbers
from whydx.kb.tables.privacy import diagnoses_with_remarks, patients_with
from whydx.kb.text import folded

_SEVERAL = re.compile(r"[;,+/|&\n]| and | và ")
_DISEASE = re.compile(
    r"\b(diseases?|diagnos[ie]s|dx|prognosis|condition|disorder|illness|chan doan)\b|^(ten )?benh$"
)


def read_diagnoses(
    table: Table, column: TableColumn, missing: Sequence[str]
) -> tuple[tuple[str, ...], Codes]:
    if not isinstance(column.data, pd.Categorical):
        return category(without_uncalculated(table, column).cells, missing)
    diagnoses, labels = categorical(column.data, missing)
    return kept_values(diagnoses, labels, np.bincount(labels + 1, minlength=len(diagnoses) + 1)[1:] > 0)


def without_remarks(
    table: Table,
    column: TableColumn,
    diagnoses: tuple[str, ...],
    labels: Codes,
    patients: Rows | None,
    declared: Collection[str] = (),
) -> tuple[tuple[str, ...], Codes]:
    """Blank the diagnoses that hold a remark, and point out those that are several in one."""
    if not any(_SEVERAL.search(name) or re.search("[ @(:]", name) for name in diagnoses):
        return diagnoses, labels
    known = set(map(folded, diagnoses))
    parts = [[folded(part) in known for part in _SEVERAL.split(name) if part.strip()] for name in diagnoses]
    sharing = patients_with(labels, patients, len(diagnoses))
    private = diagnoses_with_remarks(diagnoses, sharing)
    private &= [
        name not in declared and not (len(p) > 1 and all(p)) for name, p in zip(diagnoses, parts, strict=True)
    ]
    several = [
        len(p) > 1 and (any(p) or ";" in name) for name, p in zip(diagnoses, parts, strict=True)
    ] & ~private
    text = "several diagnoses in one cell. Each mixture counts as a diagnosis of its own; keep the main one"
    table.note(column, text, np.append(several, False)[labels])
    text = (
        "a remark with the diagnosis, so the row was not used. "
        "Remove the remark, or give this column to --category"
    )
    table.note(column, text, np.append(private, False)[labels])
    return kept_values(diagnoses, labels, ~private)


def without_diagnosis(rows: Rows, sheets: Sheets) -> list[LeftOut]:
    """What the summary says of the rows that have no diagnosis."""
    return [LeftOut(some_rows(rows, sheets), "no diagnosis")] if len(rows) else []


def check_target(table: Table, name: str, diagnoses: Sequence[str], known: int, *, symptoms: bool) -> None:
    """Refuse a column that holds no diagnoses. A table of `symptoms` may have one row for each."""
    if why := _why_no_target(name, diagnoses, known, symptoms=symptoms):
        raise InputError(
            f"{table.source}: '{name}' looks like {why}, with {len(diagnoses):,} different values. Give "
            f"--target the column of diagnoses or, if this is it, add --category '{name}'."
        )


def _why_no_target(name: str, values: Sequence[str], known: int, *, symptoms: bool) -> str:
    distinct = len(values)
    if distinct < 3:
        return ""
    if mostly_dates(values):
        return DATE
    numbers = read_numbers(values).numbers
    in_words = not mostly_full_names(values) and sum(bool(re.search(r"\d", v)) for v in values) < distinct / 2
    if symptoms and in_words and (folded(name) == "name" or not is_personal(name)):
        return ""
    if is_personal(name) and known <= 6 * distinct:
        return IDENTIFIER
    if not np.isnan(numbers).any():
        most = 5 if (numbers % 1).any() else 10
        if distinct > 5 * most or (distinct > most and known < 10 * distinct):
            return "a measurement"
    unique = distinct >= 10 and distinct > 0.8 * known
    return IDENTIFIER if unique and not (symptoms and _DISEASE.search(header_words(name))) else ""


def check_enough(table: Table, column: TableColumn, diagnoses: Sequence[str]) -> None:
    if len(diagnoses) < 2:
        found = f"only one diagnosis, '{diagnoses[0]}'" if diagnoses else "no diagnosis"
        raise InputError(
            f"{table.source}: '{column.name}' holds {found}. Rules need two or more to tell apart."
        )
    if slip := lookalikes(diagnoses):
        table.note(column, slip)


def check_limit(table: Table, name: str, diagnoses: Collection[str]) -> None:
    if len(diagnoses) > limits.DIAGNOSES:
        raise InputError(
            f"{table.source}: '{name}' holds {len(diagnoses):,} diagnoses, more than the limit of "
            f"{limits.DIAGNOSES}. Group them."
        )
