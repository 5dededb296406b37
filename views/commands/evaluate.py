"""`whydx evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.errors import InputError
from whydx.kb.rulefile.loader import load
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.evaluate.cross_validate import cross_validate, interview_budget
from whydx.miner.evaluate.outcome import score
from whydx.miner.evaluate.subgroups import subgroups
from whydx.miner.method import METHODS, Settings, learner
from whydx.miner.recipe import SENSITIVITY, SENSITIVITY_ALONE, Recipe
from whydx.miner.repeats import without_repeats
from whydx.miner.select.giveaways import giveaways
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.evaluation import Evaluation, evaluation_document
from whydx.views.terminal.console import progress, say


@with_reading_options
def evaluate(
    cases: options.CasesFile,
    target: options.OptionalTarget = None,
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"{', '.join(METHODS)}. Repeat it to compare.")
    ] = None,
    kb: Annotated[
        str | None, typer.Option("--kb", metavar="KB", help="Score this rule file instead.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="Folds of cross-validation; 10 by default.")
    ] = None,
    min_support: options.MinSupport = None,
    min_confidence: options.MinConfidence = None,
    max_conditions: options.MaxConditions = None,
    max_rules: options.MaxRules = None,
    select: options.Select = None,
    must_catch: options.MustCatch = None,
    sensitivity: options.Sensitivity = None,
    by: Annotated[
        str | None, typer.Option(metavar="COL", help="Give the figures for each subgroup of this column too.")
    ] = None,
    reading: Reading = DEFAULT_READING,
    report: Annotated[
        Path | None,
        typer.Option("--report", "-o", metavar="FILE", help="Write a report: .html, .md, .xlsx or .json."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Cross-validate learning methods, or score a rule file."""

    settings = Settings(min_support, min_confidence, max_conditions, max_rules)
    columns = reading.ignore, reading.numbers, reading.categories
    if kb and any((method, folds is not None, settings.given, select, must_catch, *columns)):
        raise InputError("--kb scores a rule file as it is. Leave out the options for learning.")
    if sensitivity is not None and not must_catch:
        raise InputError(SENSITIVITY_ALONE)
    share = SENSITIVITY if sensitivity is None else sensitivity
    names = dict.fromkeys(method or METHODS[:1])
    recipes = [Recipe(name, settings, select, tuple(must_catch or ()), share) for name in names]
    for name in names:
        learner(name)  # a misspelt method is refused before the others run

    def score_file(rule_file: str) -> Document:
        rules = load(rule_file)
        if not (column := target or rules.target):
            raise InputError(
                f"{rules.source} names no 'target'. Name the column that holds the diagnosis with --target."
            )
        table = reading.read_for(cases, rules, column)
        groups = subgroups(cases, column, by, reading.after(rules)) if by else None
        used = without_repeats(table)
        trials = {Path(rules.source).name: score(rules, used, 5 * interview_budget(used))}
        return evaluation_document(Evaluation(table, used, trials, by=by, subgroups=groups))

    def compare_methods() -> Document:
        table = reading.read(cases, target)
        groups = subgroups(cases, table.target, by, reading) if by else None
        used, trials = without_repeats(table), {}
        for recipe in recipes:
            with progress(f"Cross-validating {recipe.method}") as advance:
                trials[recipe.method] = cross_validate(
                    used, recipe, 10 if folds is None else folds, progress=advance
                )
        count = len(trials[recipes[0].method].rules)
        return evaluation_document(Evaluation(table, used, trials, count, share, giveaways(used), by, groups))

    present(lambda: score_file(kb) if kb else compare_methods(), json, report, cases, kb)
    if not (json or report):
        say(
            "--report FILE.html adds every figure with its interval, the curves, and what each term means.",
            "dim",
        )
