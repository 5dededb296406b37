"""`whydx check`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands import options
from whydx.views.documents.checked import check_rule_file
from whydx.views.terminal.printing import print_document


def check(
    kb: options.RuleFile,
    cases: Annotated[
        Path | None, typer.Option("--cases", metavar="CASES", help="Also try each rule on this table.")
    ] = None,
    target: options.OptionalTarget = None,
    sheet: options.Sheet = None,
    json: options.Json = False,
) -> None:
    """List every problem in a rule file, and run its examples."""

    document = check_rule_file(kb, cases, target=target, sheet=sheet)
    print_document(document, json)
    if not document.data["ok"]:
        raise typer.Exit(1)
