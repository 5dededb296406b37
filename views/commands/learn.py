"""`whydx learn`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.files import back_up, check_output, check_replace, locked
from whydx.kb.rulefile.writer import save
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.evaluate.cross_validate import one_row_each
from whydx.miner.evaluate.expect import estimated, estimated_again
from whydx.miner.method import METHODS, NoRules, Settings
from whydx.miner.recipe import SENSITIVITY, SENSITIVITY_ALONE, Recipe
from whydx.miner.repeats import without_repeats
from whydx.miner.revise.update import update_file
from whydx.miner.select.giveaways import giveaways
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.learned import Learned, learned_document, with_expectation
from whydx.views.documents.updated import update_document
from whydx.views.terminal.console import progress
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
    must_catch: options.MustCatch = None,
    sensitivity: options.Sensitivity = None,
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
    if sensitivity is not None and not (must_catch or update):
        raise InputError(SENSITIVITY_ALONE)
    share = SENSITIVITY if sensitivity is None else sensitivity
    recipe = Recipe(method or METHODS[0], settings, select, tuple(must_catch or ()), share)
    if update:
        with progress("Learning rules") as advance:
            file = update_file(
                output,
                cases,
                target=target,
                method=method,
                settings=settings,
                select=select,
                reading=reading,
                finish=partial(
                    estimated_again,
                    must_catch=recipe.must_catch,
                    sensitivity=sensitivity,
                    figures=not no_estimate,
                    progress=advance,
                ),
                progress=advance,
            )
        document = with_expectation(update_document(file), file.kb, giveaways(file.cases))
    else:
        check_output(output, cases)
        with locked(output):
            check_replace(output, force, "Use --update to keep them")
            with progress("Reading the table"):
                table = reading.read(cases, target)
            document = _afresh(table, recipe, output, figures=not no_estimate)
    print_document(document, json)


def _afresh(table: Cases, recipe: Recipe, output: Path, figures: bool) -> Document:
    cases = without_repeats(table)
    recipe.caught_in(cases)  # a misspelt name is refused before the work
    with progress("Choosing findings") as advance:
        chosen = recipe.selected(cases, advance)
    with progress("Learning rules") as advance:
        try:
            learning = recipe.learn_selected(chosen, advance)
        except NoRules as error:
            raise NoRules(f"{table.source}: {error}") from error
    with progress("Trying the method on held-out cases") as advance:
        kb = estimated(learning.kb, cases, recipe, advance, figures)
    backup = back_up(output)
    save(kb, output)
    warnings = learning.notes, giveaways(cases), one_row_each(cases)
    return learned_document(Learned(table, chosen, kb, *warnings, output, backup))
