"""`whydx evidence`."""

from typing import Annotated

import typer

from whydx.inference.unfamiliar.deng import MARGIN
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.repeats import without_repeats
from whydx.miner.weighing import weigh
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.masses import evidence_document


@with_reading_options
def evidence(
    cases: options.CasesFile,
    target: options.Target,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A measurement to weigh. Repeatable.")
    ] = None,
    margin: Annotated[
        float, typer.Option(metavar="N", help="Standard deviations beyond the extreme cases.")
    ] = MARGIN,
    reading: Reading = DEFAULT_READING,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Weigh measurements for each known diagnosis, and for none of them."""

    def work() -> Document:
        table = without_repeats(reading.read(cases, target))
        return evidence_document(table, weigh(table, answer or (), margin))

    present(work, json, report, cases)
