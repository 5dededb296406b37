"""`whydx select`."""

from typing import Annotated

import typer

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.repeats import without_repeats
from whydx.miner.select.before_after import try_selection
from whydx.miner.select.selection import SELECTIONS, Selection
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.chosen_findings import selection_document
from whydx.views.terminal.console import progress


@with_reading_options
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
    reading: Reading = DEFAULT_READING,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Choose the findings that are worth asking."""
    selection = Selection(method, keep, max_findings, seed)

    def work() -> Document:
        table, trial = without_repeats(reading.read(cases, target)), None
        with progress("Choosing findings") as advance:
            choice = selection.with_working(table, advance)
        if not no_estimate:
            with progress("Trying the choice on held-out cases") as advance:
                trial = try_selection(table, lambda part: selection.choose(part).findings, progress=advance)
        return selection_document(table, method, choice, trial)

    present(work, json, report, cases)
