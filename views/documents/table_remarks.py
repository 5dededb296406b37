"""What was understood of a table, and what was left out."""

from collections.abc import Sequence
from typing import Any

from whydx.kb.cases import Cases, row_name
from whydx.views.document import Paragraph, Section
from whydx.views.wording import Words


def reading_remarks(cases: Cases, conflicts: Sequence[Any] = (), words: Words | None = None) -> list[Section]:
    """What reading a table left out, and what else it decided."""
    words = words or Words()
    notes = [words.note(note) for note in cases.notes]
    if conflicts:
        rows = [row_name(cases.sheets, row) for row in cases.rows[conflicts[0]].tolist()]
        count = f"{sum(map(len, conflicts)):,}"
        notes.append(words("table_contradictions", count=count, rows=words.series(rows, most=6)))
    left_out = [f"{words.note(what)}: {words.note(why)}" for what, why in cases.left_out]
    remarks = {words("table_left_out"): left_out, words("table_notes"): notes}
    return [Section(heading, [*map(Paragraph, lines)]) for heading, lines in remarks.items() if lines]
