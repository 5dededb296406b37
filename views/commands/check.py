"""`whydx check`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.inference.check.examples import check_text
from whydx.kb.errors import InputError
from whydx.kb.rulefile.loader import copy_hint, read_rule_file
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.views.commands import options
from whydx.views.commands.reading_options import with_rule_file_reading_options
from whydx.views.documents.checked import check_document
from whydx.views.terminal.printing import print_document


@with_rule_file_reading_options
def check(
    kb: options.RuleFile,
    cases: Annotated[
        Path | None, typer.Option("--cases", metavar="CASES", help="Also try each rule on this table.")
    ] = None,
    target: options.OptionalTarget = None,
    reading: Reading = DEFAULT_READING,
    json: options.Json = False,
) -> None:
    """List every problem in a rule file, and run its examples."""

    if cases is None and (target or reading != DEFAULT_READING):
        raise InputError(
            "--target, --sheet and the like say how to read a table. Give the table with --cases."
        )
    checked, trial = check_text(*read_rule_file(kb)), None
    if cases is not None and checked.kb is not None:
        from whydx.miner.revise.newer_table import NewerTable
        from whydx.miner.revise.trial import try_rules
        from whydx.views.documents.rule_trial import trial_document

        table = NewerTable(checked.kb, cases, target, reading).cases(checked.kb)
        trial = trial_document(checked.kb, table, try_rules(checked.kb, table))
    print_document(check_document(checked, copy_hint(kb), trial, with_cases=cases is not None), json)
    if checked.problems:
        raise typer.Exit(1)
