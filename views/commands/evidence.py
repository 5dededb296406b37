"""`whydx evidence`."""

from typing import Annotated

import typer

from whydx.views.commands import options
from whydx.views.commands.presenting import present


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
    ignore: options.Ignore = None,
    number: options.Number = None,
    category: options.Category = None,
    sheet: options.Sheet = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Weigh measurements for each known diagnosis, and for none of them."""
    from whydx.views.documents.learned import Reading
    from whydx.views.documents.masses import evidence_document

    reading = Reading(ignore or (), number or (), category or (), sheet)
    present(lambda: evidence_document(reading.read(cases, target), answer or (), margin), json, report, cases)
