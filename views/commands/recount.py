"""`whydx recount`."""

from typing import Annotated

import typer

from whydx.views.commands import options
from whydx.views.documents.recounted import recount_rule_file
from whydx.views.terminal.printing import print_document


def recount(
    kb: Annotated[str, typer.Argument(metavar="KB", help="The rule file, which is changed in place.")],
    cases: options.CasesFile,
    target: options.OptionalTarget = None,
    refit: Annotated[bool, typer.Option("--refit", help="Also fit the points to the cases.")] = False,
    sheet: options.Sheet = None,
    json: options.Json = False,
) -> None:
    """Refresh a rule file's counts from cases, keeping its comments and layout."""

    print_document(recount_rule_file(kb, cases, target=target, sheet=sheet, refit=refit), json)
