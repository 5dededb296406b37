"""`whydx evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.errors import InputError
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.miner.method import METHODS, Settings
from whydx.miner.recipe import Recipe
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document
from whydx.views.documents.evaluation import evaluate_methods, evaluate_rule_file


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
    reading: Reading = DEFAULT_READING,
    report: Annotated[
        Path | None,
        typer.Option("--report", "-o", metavar="FILE", help="Write a report: .html, .md, .xlsx or .json."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Cross-validate learning methods, or score a rule file."""

    settings = Settings(min_support, min_confidence, max_conditions, max_rules)
    if kb and any(
        (
            method,
            folds is not None,
            settings.given,
            select,
            reading.ignore,
            reading.numbers,
            reading.categories,
        )
    ):
        raise InputError("--kb scores a rule file as it is. Leave out the options for learning.")

    def work() -> Document:
        if kb:
            return evaluate_rule_file(kb, cases, target, reading.sheet)
        recipes = [Recipe(name, settings, select) for name in dict.fromkeys(method or METHODS[:1])]
        table = reading.read(cases, target)
        return evaluate_methods(table, recipes, 10 if folds is None else folds)

    present(work, json, report, cases, kb)
