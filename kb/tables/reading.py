"""The options that say how a table is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.tables.for_learning import read_cases


@dataclass(frozen=True)
class Reading:
    ignore: Sequence[str] = ()
    numbers: Sequence[str] = ()
    categories: Sequence[str] = ()
    sheet: str | None = None

    def read(self, table: Path, target: str | None) -> Cases:
        if target is None:
            raise InputError("Name the column that holds the diagnosis with --target.")
        return read_cases(table, target, **vars(self))


DEFAULT_READING = Reading()
