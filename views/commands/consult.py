"""`whydx consult`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.views.commands.options import Json, Report, RuleFile


def consult(
    kb: RuleFile,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="An answer known beforehand. Repeatable.")
    ] = None,
    no_input: Annotated[bool, typer.Option("--no-input", help="Ask nothing: use the answers given.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Ask on until the verdict is settled.")
    ] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the consultation, as JSON.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry on from a saved one.")] = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Interview someone about a case, and explain the diagnosis."""
    from whydx.views.consulting import hold_consultation

    hold_consultation(
        kb,
        answer or (),
        ask=not no_input,
        thorough=thorough,
        save=save,
        resume=resume,
        report=report,
        as_json=json,
    )
