"""What the user can say about how a table is read, and how a rule file remembers it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.text import folded

_COLUMN_KEYS = {"ignore": "ignore", "numbers": "number", "categories": "category", "symptoms": "symptoms"}
"""The fields that name columns, with their options, which are also their keys under `learned`."""
KEYS = (*_COLUMN_KEYS.values(), "patient-id", "missing", "lists", "ticks", "not-listed", "withheld", "codes")
"""All that reading records under `learned`: the options, and then what it found. That is the columns that
list symptoms, the findings whose blanks mean no, the yes/no findings that no list holds, the findings of
which some rare text was withheld, and the numbers that stood for unknown, such as `age=999`."""


@dataclass(frozen=True)
class Options:
    ignore: Sequence[str] = ()
    numbers: Sequence[str] = ()
    categories: Sequence[str] = ()
    sheet: str | None = None
    symptoms: Sequence[str] = ()
    """Columns that list what each patient had, or tick it."""
    patient_id: str | None = None
    missing: Sequence[str] = ()
    """The cells that mean unknown, in place of the usual codes."""
    encoding: str | None = None

    def __post_init__(self) -> None:
        for field in (*_COLUMN_KEYS, "missing"):
            given = getattr(self, field)
            vars(self)[field] = (given,) if isinstance(given, str) else tuple(map(str, given))

    @property
    def named(self) -> list[tuple[str, str]]:
        """Each column that is named, with its option."""
        named = [(name, f"--{key}") for field, key in _COLUMN_KEYS.items() for name in getattr(self, field)]
        return named if self.patient_id is None else [*named, (self.patient_id, "--patient-id")]

    @property
    def recorded(self) -> dict[str, str]:
        """For a rule file's `learned`. A sheet and an encoding belong to one file, and are not kept."""
        columns = {key: getattr(self, field) for field, key in _COLUMN_KEYS.items()}
        patient = [self.patient_id] if self.patient_id else []
        return as_record({**columns, "patient-id": patient, "missing": self.missing})

    def after(self, kb: KnowledgeBase) -> Self:
        """These options and, for the other columns, those that the rule file was learned with."""
        given = {folded(name) for name, _ in self.named}

        def earlier(key: str) -> list[str]:
            return [name for name in recorded(kb, key) if folded(name) not in given]

        columns = {field: (*earlier(key), *getattr(self, field)) for field, key in _COLUMN_KEYS.items()}
        return replace(
            self,
            patient_id=self.patient_id or next(iter(earlier("patient-id")), None),
            missing=self.missing or recorded(kb, "missing"),
            **columns,  # type: ignore[arg-type]
        )


def as_record(lists: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {key: json.dumps(list(names), ensure_ascii=False) for key, names in lists.items() if names}


def recorded(kb: KnowledgeBase, key: str) -> list[str]:
    try:
        names = json.loads(kb.learned.get(key, "[]"))
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"""{kb.source}: under 'learned', '{key}' needs a quoted list such as '["age"]'.""")
    return names
