"""`whydx diagnose`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands.options import CasesFile, Json, RuleFile, Sheet


def diagnose(
    kb: RuleFile,
    cases: CasesFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .csv, .tsv or .xlsx file.")
    ],
    interview: Annotated[
        bool, typer.Option("--interview", help="Use only the answers that a consultation would ask for.")
    ] = False,
    sheet: Sheet = None,
    json: Json = False,
) -> None:
    """Diagnose every row of a table, and write it out with the results."""
    from whydx.views.diagnosing import diagnose_file
    from whydx.views.terminal.printing import print_document

    print_document(diagnose_file(kb, cases, output, interview=interview, sheet=sheet), json)
