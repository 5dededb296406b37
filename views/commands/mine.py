"""`whydx mine`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.method import Settings
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.documents.mined import mine_file
from whydx.views.terminal.printing import print_document


@with_reading_options
def mine(
    cases: options.CasesFile,
    target: options.Target,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The list of rules: .csv, .tsv or .xlsx.")
    ],
    min_support: options.MinSupport = None,
    min_confidence: options.MinConfidence = None,
    max_conditions: options.MaxConditions = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="all, or pairs: only rules that two cases agree on exactly.")
    ] = "all",
    show_working: Annotated[
        bool, typer.Option("--show-working", help="Show each step of --method pairs, on a small table.")
    ] = False,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="Most threads to use. By default, one for each core.")
    ] = None,
    reading: Reading = DEFAULT_READING,
    json: options.Json = False,
) -> None:
    """List every class association rule of a table.

    By default: support 1%, confidence 50%, and up to 3 conditions.
    """

    settings = Settings(min_support, min_confidence, max_conditions)
    document = mine_file(
        cases, target, output, settings, reading, method=method, threads=threads, show_working=show_working
    )
    print_document(document, json)
