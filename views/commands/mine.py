"""`whydx mine`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from whydx.kb.errors import InputError
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.cars.mine import COLUMNS, mine_rules
from whydx.miner.method import NoRules, Settings
from whydx.miner.methods.pairs import none_agreed
from whydx.miner.methods.pairs_working import check_size, working
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.documents.mined import mined_document
from whydx.views.render.spreadsheets import PERCENT, check_table_output, write_table
from whydx.views.terminal.console import progress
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
    given: dict[str, Any] = Settings(min_support, min_confidence, max_conditions).given
    if show_working and method != "pairs":
        raise InputError("--show-working goes with --method pairs.")
    check_table_output(output, COLUMNS, cases)
    table = reading.read(cases, target)
    if show_working:
        check_size(table)
    with progress("Mining rules") as advance:
        mined = mine_rules(table, **given, method=method, threads=threads, progress=advance)
    if not len(mined):
        cause = mined.thresholds.no_rule(mined.items.counts, mined.items.uncut)
        raise NoRules(f"{cases}: {none_agreed(mined.thresholds) if method == 'pairs' else cause}")
    with progress("Writing rules") as advance:
        formats = {"support": PERCENT, "confidence": PERCENT, "lift": "0.00"}
        write_table(output, mined.frames(progress=advance), formats=formats, rows=len(mined))
    steps = working(table, mined.items, mined.thresholds) if show_working else None
    print_document(mined_document(table, mined, output, method, steps), json)
