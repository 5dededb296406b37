"""`whydx evidence`."""

from typing import Annotated

import typer

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.documents.masses import evidence_document


@with_reading_options
def evidence(
    cases: options.CasesFile,
    target: options.Target,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A measurement to weigh. Repeatable.")
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(metavar="N", help="Standard deviations beyond the extreme cases; 0.3 by default."),
    ] = None,
    reading: Reading = DEFAULT_READING,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Weigh measurements for each known diagnosis, and for none of them."""

    present(lambda: evidence_document(reading.read(cases, target), answer or (), margin), json, report, cases)
