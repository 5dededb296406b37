"""`whydx init`, `whydx check` and `whydx recount`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands import options


def init(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="A bundled rule file to copy, or a name for a new one."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="KB", help="The file to write.")
    ] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Put a JSON Schema beside it, so that editors complete its keys.")
    ] = False,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Write a commented rule file to start from, or a copy of a bundled one."""
    from whydx.views.starting import start_rule_file
    from whydx.views.terminal.printing import print_document

    print_document(start_rule_file(name, output, schema=schema, force=force), json)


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
    from whydx.views.documents.checked import check_rule_file
    from whydx.views.terminal.printing import print_document

    document = check_rule_file(kb, cases, target=target, sheet=sheet)
    print_document(document, json)
    if not document.data["ok"]:
        raise typer.Exit(1)


def recount(
    kb: Annotated[str, typer.Argument(metavar="KB", help="The rule file, which is changed in place.")],
    cases: options.CasesFile,
    target: options.OptionalTarget = None,
    refit: Annotated[bool, typer.Option("--refit", help="Also fit the points to the cases.")] = False,
    sheet: options.Sheet = None,
    json: options.Json = False,
) -> None:
    """Refresh a rule file's counts from cases, keeping its comments and layout."""
    from whydx.views.documents.recounted import recount_rule_file
    from whydx.views.terminal.printing import print_document

    print_document(recount_rule_file(kb, cases, target=target, sheet=sheet, refit=refit), json)
