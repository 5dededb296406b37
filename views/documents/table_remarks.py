"""What was understood of a table, and what was left out."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from whydx.kb.cases import Cases, Note, row_name
from whydx.views.document import Paragraph, Section
from whydx.views.wording import Words, catalogue


def reading_remarks(cases: Cases, conflicts: Sequence[Any] = (), words: Words | None = None) -> list[Section]:
    """What reading a table left out, and what else it decided."""
    words = words or Words()
    notes = [translated(note, words) for note in cases.notes]
    if conflicts:
        rows = [row_name(cases.sheets, row) for row in cases.rows[conflicts[0]].tolist()]
        count = f"{sum(map(len, conflicts)):,}"
        notes.append(words("table_contradictions", count=count, rows=words.series(rows, most=6)))
    left_out = [f"{translated(what, words)}: {translated(why, words)}" for what, why in cases.left_out]
    remarks = {words("table_left_out"): left_out, words("table_notes"): notes}
    return [Section(heading, [*map(Paragraph, lines)]) for heading, lines in remarks.items() if lines]


def translated(text: str, words: Words) -> str:
    """The readers write English. The catalogue has the same wording, under a key that other languages use."""
    template, slots = (text.template, text.slots) if isinstance(text, Note) else (text, {})
    if template not in _keys():
        return text
    filled = {
        name: translated(slot, words) if isinstance(slot, str) else slot for name, slot in slots.items()
    }
    return words(_keys()[template], **filled)


@cache
def _keys() -> dict[str, str]:
    return {text: key for key, text in catalogue("en").items() if key.startswith("read_")}
