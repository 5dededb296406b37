"""A table of cases, typed and coded as arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.kb.conditions import Value
from whydx.kb.model import Finding

Column = NDArray[Any]
"""Numbers as float64, NaN where blank; or integer positions in the finding's values, -1 where blank."""
Sheets = tuple[tuple[str, int], ...]
"""Of a table that spans several sheets: each one's title, and the number that its rows count on from."""


def row_name(sheets: Sheets, row: int, column: str = "") -> str:
    """A row or cell as a spreadsheet names it: `7`, `B7` or `March!B7`."""
    on_sheet = (f"{title}!{column}{row - before}" for title, before in reversed(sheets) if row > before)
    return next(on_sheet, f"{column}{row}")


class LeftOut(NamedTuple):
    """A column, or some rows, that reading left out."""

    what: str
    why: str


@dataclass(frozen=True, eq=False)
class Cases:
    findings: Mapping[str, Finding]
    columns: Mapping[str, Column]
    diagnoses: tuple[str, ...]
    labels: NDArray[np.int32]
    """Each case's position in `diagnoses`; -1 throughout in a table without a target."""
    rows: NDArray[np.int64]
    """Each case's row number as a spreadsheet shows it."""
    target: str = ""
    source: str = ""
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()
    """What else the reader decided, for the summary."""
    patients: NDArray[np.int64] | None = None
    """A number for each case's patient, where the table says whose each row is."""
    symptoms: tuple[str, ...] = ()
    """The yes/no findings that the table lists as what each patient had."""
    origins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The columns that a finding was read from, unless it is the one column of its name."""
    recorded: Mapping[str, str] = field(default_factory=dict)
    """For a rule file's `learned`: what it takes to read another table in the same way."""
    sheets: Sheets = ()

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def title(self) -> str:
        """The source without its folder, which a report that is handed on should not give away."""
        path, *sheet = self.source.partition(", sheet ")
        return "".join([PurePath(path).name, *sheet])

    @property
    def sizes(self) -> NDArray[np.intp]:
        """The number of cases of each diagnosis. In part of a table, some may be 0."""
        return np.bincount(self.labels, minlength=len(self.diagnoses))

    def known(self, name: str) -> NDArray[np.bool_]:
        column = self.columns[name]
        return np.asarray(~np.isnan(column) if self.findings[name].numeric else column >= 0)

    def take(self, chosen: NDArray[Any]) -> "Cases":
        """Some of the cases, by position or by mask."""
        columns = {name: column[chosen] for name, column in self.columns.items()}
        patients = None if self.patients is None else self.patients[chosen]
        return replace(
            self, columns=columns, labels=self.labels[chosen], rows=self.rows[chosen], patients=patients
        )

    def keep(self, names: Iterable[str]) -> "Cases":
        """Some of the findings, in the table's order."""
        wanted = set(names)
        findings = {name: finding for name, finding in self.findings.items() if name in wanted}
        return replace(self, findings=findings, columns={name: self.columns[name] for name in findings})

    def answers(self, case: int) -> dict[str, Value]:
        """One case's answers, without its blanks."""
        answers: dict[str, Value] = {}
        for name, finding in self.findings.items():
            cell = self.columns[name][case]
            if finding.numeric and not np.isnan(cell):
                answers[name] = float(cell)
            elif not finding.numeric and cell >= 0:
                answers[name] = finding.values[cell]
        return answers
