"""Reading a table to learn from: every column is typed by its cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.tables.cells import Cells, Codes, cells_of, lookalikes, natural
from whydx.kb.tables.columns import EMPTY, Kind, Typed, categorical, category, type_column
from whydx.kb.tables.identifiers import DATE, IDENTIFIER, is_personal, mostly_dates
from whydx.kb.tables.numbers import SAMPLE, Style, read_numbers
from whydx.kb.tables.options import Options
from whydx.kb.tables.symptoms import NO_YES, listed
from whydx.kb.tables.table import FrameTable, Source, Table, open_table
from whydx.kb.text import folded, tidy

Rows = NDArray[np.int64]


def read_cases(
    source: Source,
    target: str | None,
    *,
    kb: KnowledgeBase | None = None,
    **given: Any,
) -> Cases:
    """The cases of a CSV, TSV or Excel file or of a DataFrame. With no `target`, they have no diagnoses.

    >>> cases = read_cases(pd.DataFrame({"cough": ["yes", "YES", "no"], "flu": [1, 1, 0]}), "flu")
    >>> cases.findings["cough"].values, cases.diagnoses
    (('no', 'yes'), ('0', '1'))
    """
    options = Options(**given)
    with open_table(source, [] if target is None else [target], options.sheet) as table:
        flags = _flags(table, options.ignore, options.numbers, options.categories)
        place = None if target is None else table.place(target, "--target")
        if place is not None and flags.get(place, "--category") != "--category":
            raise InputError(f"{table.source}: '{target}' is the target, so {flags[place]} cannot apply.")
        columns, rows = _gather(table)
    if not len(rows):
        raise InputError(f"{table.source}: there are no cases under the header.")
    diagnoses: tuple[str, ...] = ()
    labels = np.full(len(rows), -1, np.int32)
    if place is not None:
        diagnoses, labels = _diagnoses(table, place, _unpack(columns[place]), place in flags)
    cases = _cases(table, columns, rows, flags, place, diagnoses, labels)
    if not cases.findings:
        reasons = "".join(f" '{what}': {why}." for what, why in cases.left_out[:8])
        raise InputError(
            f"{table.source}: no column can serve as a finding.{reasons} Columns are separated by commas, "
            "semicolons or tabs, and --number or --category keeps one."
        )
    return replace(cases, recorded=options.recorded)


def cases_from(
    frame: pd.DataFrame,
    labels: Sequence[str] | NDArray[Any],
    *,
    target: str = "diagnosis",
    ignore: Iterable[str] = (),
    numbers: Iterable[str] = (),
    categories: Iterable[str] = (),
) -> Cases:
    """Cases whose diagnoses are given apart, and are taken as they are. There may be no finding left."""
    if len(frame) != len(labels):
        raise InputError(f"The table has {len(frame)} cases, but there are {len(labels)} diagnoses.")
    table = FrameTable(frame)
    unnamed = {place: "" for place, name in enumerate(frame.columns) if not isinstance(name, str)}
    flags = unnamed | _flags(table, ignore, numbers, categories)
    cells = cells_of(np.asarray(labels, object))
    diagnoses = tuple(sorted(cells.texts, key=lambda text: (natural(text), text)))
    check_diagnoses(table, target, diagnoses)
    codes = np.array([diagnoses.index(text) for text in cells.texts], np.int32)[cells.codes]
    return _cases(table, *_gather(table), flags, None, diagnoses, codes, target)


def contradictions(cases: Cases) -> list[NDArray[np.intp]]:
    """The groups of cases, by position, that have the same answers but not the same diagnosis."""
    alike, groups = np.arange(len(cases)), np.zeros(len(cases), np.int64)
    for column in cases.columns.values():
        codes, distinct = pd.factorize(column[alike], use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0]
        shared = np.bincount(groups)[groups] > 1
        alike, groups = alike[shared], groups[shared]
    some_label = np.zeros(len(cases), np.int32)
    some_label[groups] = cases.labels[alike]
    mixed = np.isin(groups, groups[some_label[groups] != cases.labels[alike]])
    alike, groups = alike[mixed], groups[mixed]
    order = np.argsort(groups, kind="stable")
    return np.split(alike[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(alike) else []


def without_diagnosis(rows: Rows) -> list[LeftOut]:
    """What the summary says of the rows that have no diagnosis."""
    shown = ", ".join(map(str, rows[:5])) + (", ..." if len(rows) > 5 else "")
    what = f"1 row (row {shown})" if len(rows) == 1 else f"{len(rows):,} rows (rows {shown})"
    return [LeftOut(what, "no diagnosis")] if len(rows) else []


def _flags(
    table: Table, ignore: Iterable[str], numbers: Iterable[str], categories: Iterable[str]
) -> dict[int, str]:
    flags: dict[int, str] = {}
    for flag, names in ("--ignore", ignore), ("--number", numbers), ("--category", categories):
        for name in [names] if isinstance(names, str) else names:
            if (other := flags.setdefault(table.place(name, flag), flag)) != flag:
                raise InputError(f"{table.source}: '{name}' has both {other} and {flag}. Choose one.")
    return flags


class _Packed:
    """A column of a file, block by block. Many distinct texts take far less room as one string."""

    def __init__(self) -> None:
        self.codes: list[NDArray[Any]] = []
        self.texts: list[str | list[str]] = []
        self.sample: list[str] = []

    def add(self, cells: Cells, is_text: bool) -> None:
        self.codes.append(cells.codes.astype(np.min_scalar_type(len(cells.texts))))
        self.texts.append("\0".join(cells.texts) if is_text and cells.texts else cells.texts)
        self.sample = self.sample or cells.texts[:SAMPLE]

    def cells(self) -> Cells:
        parts = [texts.split("\0") if isinstance(texts, str) else texts for texts in self.texts]
        starts = accumulate(map(len, parts[:-1]), initial=0)
        codes = np.concatenate([c.astype(np.int32) + at for c, at in zip(self.codes, starts, strict=True)])
        texts = [text for part in parts for text in part]
        self.codes, self.texts = [], []
        if 2 * len(texts) > len(codes) or len(parts) == 1:
            return Cells(codes, texts)
        merged = cells_of(np.array(texts, object))
        return Cells(merged.codes[codes], merged.texts)


def _gather(table: Table) -> tuple[list[Any], Rows]:
    if isinstance(table, FrameTable):
        block = table.whole()
        return list(block.columns), block.rows
    columns, rows = [_Packed() for _ in table.names], []
    for block in table.blocks():
        rows.append(block.rows)
        for packed, column in zip(columns, block.columns, strict=True):
            packed.add(cells_of(column), bool(table.separator))
    return columns, np.concatenate(rows)


def _unpack(column: Any) -> Any:
    return column.cells() if isinstance(column, _Packed) else column


def _diagnoses(table: Table, place: int, column: Any, declared: bool) -> tuple[tuple[str, ...], Codes]:
    name = table.names[place]
    if isinstance(column, pd.Categorical):
        diagnoses, labels = categorical(column)
        used = np.bincount(labels + 1, minlength=len(diagnoses) + 1)[1:] > 0
        if not used.all():
            diagnoses = tuple(d for d, is_used in zip(diagnoses, used, strict=True) if is_used)
            labels = np.append(np.cumsum(used) - 1, -1).astype(np.int32)[labels]
    else:
        diagnoses, labels = category(column if isinstance(column, Cells) else cells_of(column))
        if not declared and (why := _why_no_target(name, diagnoses, int((labels >= 0).sum()))):
            raise InputError(
                f"{table.source}: '{name}' looks like {why}, with {len(diagnoses):,} different values. Give "
                f"--target the column of diagnoses or, if this is it, add --category '{name}'."
            )
    if len(diagnoses) < 2:
        found = f"only one diagnosis, '{diagnoses[0]}'" if diagnoses else "no diagnosis"
        raise InputError(f"{table.source}: '{name}' holds {found}. Rules need two or more to tell apart.")
    check_diagnoses(table, name, diagnoses)
    return diagnoses, labels


def _why_no_target(name: str, values: Sequence[str], known: int) -> str:
    distinct = len(values)
    if distinct < 3:
        return ""
    if mostly_dates(values):
        return DATE
    if is_personal(name) and known <= 6 * distinct:
        return IDENTIFIER
    numbers = read_numbers(values).numbers
    if not np.isnan(numbers).any():
        most = 5 if (numbers % 1).any() else 10
        if distinct > 5 * most or (distinct > most and known < 10 * distinct):
            return "a measurement"
    return IDENTIFIER if distinct >= 10 and distinct > 0.8 * known else ""


def check_diagnoses(table: Table, name: str, diagnoses: Sequence[str]) -> None:
    if len(diagnoses) > limits.DIAGNOSES:
        raise InputError(
            f"{table.source}: '{name}' holds {len(diagnoses):,} diagnoses, more than the limit of "
            f"{limits.DIAGNOSES}. Group them."
        )


_KINDS: Mapping[str | None, Kind] = {"--number": "number", "--category": "category", "": "any"}


def _cases(
    table: Table,
    columns: list[Any],
    rows: Rows,
    flags: Mapping[int, str],
    target_place: int | None,
    diagnoses: tuple[str, ...],
    labels: Codes,
    target: str = "",
) -> Cases:
    """Type every column but the target, over the rows that have a diagnosis."""
    kept = labels >= 0 if diagnoses and labels.min() < 0 else None
    left_out = table.left_out + ([] if kept is None else without_diagnosis(rows[~kept]))
    if kept is not None:
        rows, labels = rows[kept], labels[kept]
    style = Style(table.separator).seeing(c.sample for c in columns if isinstance(c, _Packed))
    typed: dict[str, Typed] = {}
    symptoms: list[str] = []
    slip = "" if target_place is None else lookalikes(diagnoses)
    notes = [f"The diagnoses {slip}."] if slip else []
    for place, (name, header) in enumerate(zip(table.names, table.header, strict=True)):
        if place == target_place:
            continue
        flag = flags.get(place)
        if flag == "--ignore":
            left_out.append(LeftOut(name, "ignored, as asked"))
            continue
        column = _unpack(columns[place])
        if kept is not None:
            column = column.take(kept) if isinstance(column, Cells) else column[kept]
        if not header.strip() and flag is None and not isinstance(column, pd.Categorical):
            cells = column if isinstance(column, Cells) else cells_of(column)
            left_out += [LeftOut(name, "no header")] if any(map(folded, cells.texts)) else []
            continue
        if flag is None and (
            isinstance(column, Cells) or (column.dtype.kind == "O" and not isinstance(column, pd.Categorical))
        ):
            items = listed(column if isinstance(column, Cells) else cells_of(column))
            typed |= {item: Typed(Finding(item, NO_YES), codes) for item, codes in items.items()}
            symptoms += items
            if items:
                continue
        result = type_column(name, column, _KINDS.get(flag), style, table.locate(place, rows))
        if result == EMPTY and flag:
            raise InputError(f"{table.source}: '{name}' is empty, so {flag} cannot apply.")
        if isinstance(result, str):
            left_out.append(LeftOut(name, result))
            continue
        typed[name] = result
        if result.note:
            notes.append(f"'{name}': {result.note}.")
        if name != header and tidy(header) not in (name, ""):
            notes.append(f"More than one column is called '{tidy(header)}'. A later one is read as '{name}'.")
    return Cases(
        {name: result.finding for name, result in typed.items()},
        {name: result.column for name, result in typed.items()},
        diagnoses,
        labels,
        rows,
        target if target_place is None else table.names[target_place],
        table.source,
        tuple(left_out),
        tuple(notes),
        symptoms=tuple(symptoms),
    )
