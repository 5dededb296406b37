"""`whydx recount`."""

from typing import Annotated

import typer

from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.revise.recount import recount_file
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_rule_file_reading_options
from whydx.views.documents.recounted import recount_document
from whydx.views.terminal.printing import print_document


@with_rule_file_reading_options
def recount(
    kb: Annotated[str, typer.Argument(metavar="KB", help="The rule file, which is changed in place.")],
    cases: options.CasesFile,
    target: options.OptionalTarget = None,
    refit: Annotated[bool, typer.Option("--refit", help="Also fit the points to the cases.")] = False,
    reading: Reading = DEFAULT_READING,
    json: options.Json = False,
) -> None:
    """Refresh a rule file's counts from cases, keeping its comments and layout."""

    print_document(recount_document(recount_file(kb, cases, target, reading, refit), refit), json)
