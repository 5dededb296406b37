"""`whydx diagnose`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from whydx.inference.batch import COLUMNS, Tally, beside, judge_table, result_columns
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.rulefile.loader import load, locate
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.jobs import run_jobs
from whydx.views.commands.options import CasesFile, Json, RuleFile
from whydx.views.commands.reading_options import with_rule_file_reading_options
from whydx.views.documents.diagnosed import diagnosed_document, reasons
from whydx.views.render.spreadsheets import PERCENT, check_table_output, write_table
from whydx.views.terminal.printing import print_document
from whydx.views.wording import Words


@with_rule_file_reading_options
def diagnose(
    kb: RuleFile,
    cases: CasesFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .csv, .tsv or .xlsx file.")
    ],
    interview: Annotated[
        bool, typer.Option("--interview", help="Use only the answers that a consultation would ask for.")
    ] = False,
    reading: Reading = DEFAULT_READING,
    json: Json = False,
) -> None:
    """Diagnose every row of a table, and write it out with the results."""

    reasoner = Reasoner(load(kb))
    suffix = check_table_output(
        output, COLUMNS, cases, locate(kb), optional=("flagged", "questions", "reasons")
    )
    words, tally = Words(reasoner.kb.language), Tally()
    judged = judge_table(reasoner, cases, interview=interview, run=run_jobs, **vars(reading))
    first = next(judged)
    batch = first[0]

    def chunks() -> Iterator[pd.DataFrame]:
        nonlocal batch
        not_ruled_out = words("not_ruled_out", message="{message}")
        for batch, diagnosed in chain([first], judged):
            columns = result_columns(reasoner, diagnosed, batch.invalid, not_ruled_out)
            columns["probability"] = np.minimum(columns["probability"].round(3), 0.999)
            if suffix == ".xlsx":
                columns["reasons"] = reasons(reasoner, diagnosed, batch, words)
            tally.add(reasoner, batch, diagnosed)
            yield beside(batch.table, columns)

    [name] = beside(batch.table[:0], {"probability": []}).columns[-1:]
    write_table(output, chunks(), separator=batch.separator, decimal=batch.decimal, formats={name: PERCENT})
    print_document(diagnosed_document(reasoner.kb, tally, batch, output, interview=interview), json)
    if batch.faults:
        raise typer.Exit(1)
