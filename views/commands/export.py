"""`whydx export`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands.options import Force, Json, RuleFile


def export(
    kb: RuleFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .xlsx, .clp or .pmml file.")
    ],
    force: Force = False,
    json: Json = False,
) -> None:
    """Write the rules as an Excel sheet for review, as CLIPS or as PMML."""
    from whydx.views.exporting import export_file
    from whydx.views.terminal.printing import print_document

    print_document(export_file(kb, output, force=force), json)
