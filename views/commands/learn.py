"""`whydx learn`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.errors import InputError
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.method import METHODS, Settings
from whydx.miner.recipe import Recipe
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.documents.learned import learn_file
from whydx.views.terminal.printing import print_document


@with_reading_options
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
    reading: Reading = DEFAULT_READING,
    update: Annotated[bool, typer.Option("--update", help="Learn again, keeping all hand edits.")] = False,
    force: options.Force = False,
    no_estimate: Annotated[
        bool, typer.Option("--no-estimate", help="Skip the estimate of accuracy on held-out cases.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Learn a rule file from a table of past cases."""

    if update and force:
        raise InputError(
            "Use --update to keep the file's hand edits, or --force to replace it, but not both."
        )
    settings = Settings(min_support, min_confidence, max_conditions, max_rules)
    recipe = Recipe(method or METHODS[0], settings, select)
    if update:
        from whydx.views.documents.updated import update_rule_file

        document = update_rule_file(
            output, cases, method, settings, target=target, select=select, **vars(reading)
        )
    else:
        document = learn_file(cases, target, output, recipe, reading, force=force, expect=not no_estimate)
    print_document(document, json)
