"""`whydx profile` and `whydx select`."""

from typing import Annotated

import typer

from whydx.miner.select.selection import SELECTIONS
from whydx.views.commands import options
from whydx.views.commands.presenting import present


def profile(
    cases: options.CasesFile,
    target: options.Target,
    ignore: options.Ignore = None,
    number: options.Number = None,
    category: options.Category = None,
    sheet: options.Sheet = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Say whether a table can support a diagnosis."""
    from whydx.views.documents.learned import Reading
    from whydx.views.documents.table_profile import profile_document

    reading = Reading(ignore or (), number or (), category or (), sheet)
    present(lambda: profile_document(reading.read(cases, target)), json, report, cases)


def select(
    cases: options.CasesFile,
    target: options.Target,
    method: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of {', '.join(SELECTIONS)}.")
    ] = SELECTIONS[0],
    keep: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="What a reduct keeps: region, diagnoses or, by default, distribution."
        ),
    ] = None,
    max_findings: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Most findings that the forest search keeps.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Of the forest search; 0 by default.")
    ] = None,
    no_estimate: Annotated[
        bool, typer.Option("--no-estimate", help="Skip the accuracy before and after, on held-out cases.")
    ] = False,
    ignore: options.Ignore = None,
    number: options.Number = None,
    category: options.Category = None,
    sheet: options.Sheet = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Choose the findings that are worth asking."""
    from whydx.views.documents.chosen_findings import Request, selection_document
    from whydx.views.documents.learned import Reading

    request = Request(method, keep, max_findings, seed)
    reading = Reading(ignore or (), number or (), category or (), sheet)
    present(
        lambda: selection_document(reading.read(cases, target), request, not no_estimate), json, report, cases
    )
