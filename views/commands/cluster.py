"""`whydx cluster`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands import options
from whydx.views.commands.presenting import present


def cluster(
    cases: options.CasesFile,
    k: Annotated[
        int | None, typer.Option("-k", metavar="N", min=2, help="How many groups. By default, by silhouette.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="TABLE", help="Write the table with its groups.")
    ] = None,
    report: options.Report = None,
    by: Annotated[
        str | None, typer.Option(metavar="COL", help="Leave this column out, and cross it with the groups.")
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(metavar="KB", help="Write a rule file that places new patients.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the rule file if it exists.")] = False,
    gamma: Annotated[
        float | None, typer.Option(metavar="G", help="The weight of an unequal category; 0.5 by default.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Of the random starts.")] = 0,
    ignore: options.Ignore = None,
    number: options.Number = None,
    category: options.Category = None,
    sheet: options.Sheet = None,
    json: options.Json = False,
) -> None:
    """Group patients who have no diagnosis yet."""
    from whydx.miner.cluster.grouping import GAMMA, GroupSettings
    from whydx.views.documents.learned import Reading
    from whydx.views.grouping import Outputs, group_file

    reading = Reading(ignore or (), number or (), category or (), sheet)
    settings = GroupSettings(k, GAMMA if gamma is None else gamma, seed=seed)
    outputs = Outputs(output, rules, force)
    present(lambda: group_file(cases, reading, by, settings, outputs), json, report, cases, output, rules)
