"""`whydx learn`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.errors import InputError
from whydx.miner.method import METHODS, Settings
from whydx.views.commands import options


def learn(
    cases: options.CasesFile,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="KB", help="The rule file to write.")],
    target: options.OptionalTarget = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(METHODS)}. The first is the default.")
    ] = None,
    min_support: options.MinSupport = None,
    min_confidence: options.MinConfidence = None,
    max_conditions: options.MaxConditions = None,
    max_rules: options.MaxRules = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    number: options.Number = None,
    category: options.Category = None,
    sheet: options.Sheet = None,
    update: Annotated[bool, typer.Option("--update", help="Learn again, keeping all hand edits.")] = False,
    force: options.Force = False,
    no_estimate: Annotated[
        bool, typer.Option("--no-estimate", help="Skip the estimate of accuracy on held-out cases.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Learn a rule file from a table of past cases."""
    from whydx.miner.recipe import Recipe
    from whydx.views.documents.learned import Reading, learn_file
    from whydx.views.terminal.printing import print_document

    if update and force:
        raise InputError(
            "Use --update to keep the file's hand edits, or --force to replace it, but not both."
        )
    settings = Settings(min_support, min_confidence, max_conditions, max_rules)
    recipe = Recipe(method or METHODS[0], settings, select)
    reading = Reading(ignore or (), number or (), category or (), sheet)
    if update:
        from whydx.views.documents.updated import update_rule_file

        document = update_rule_file(
            output, cases, method, settings, target=target, select=select, **vars(reading)
        )
    else:
        document = learn_file(cases, target, output, recipe, reading, force=force, expect=not no_estimate)
    print_document(document, json)
