"""What was understood of a table, and what was left out."""

from collections.abc import Sequence
from typing import Any

from whydx.kb.cases import Cases
from whydx.views.document import Paragraph, Section
from whydx.views.wording import Words


def reading_remarks(cases: Cases, conflicts: Sequence[Any] = ()) -> list[Section]:
    """What reading a table left out, and what else it decided."""
    notes = list(cases.notes)
    if conflicts:
        rows = Words().series([str(row) for row in cases.rows[conflicts[0][:7]].tolist()], most=6)
        notes.append(
            f"{sum(map(len, conflicts)):,} cases have the same answers as another but a different diagnosis, "
            f"such as rows {rows}. They were kept."
        )
    remarks = {"Left out": [f"{what}: {why}" for what, why in cases.left_out], "Notes": notes}
    return [Section(heading, [*map(Paragraph, lines)]) for heading, lines in remarks.items() if lines]
