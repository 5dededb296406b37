"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from whydx.kb.errors import InputError
from whydx.kb.text import parse_number


class Command(TyperCommand):
    """Refuses a second `--target`, of which Typer would silently take the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        if sum("--target" in option.opts for option in given) > 1:
            raise InputError(
                "--target is given more than once. Name the one column that holds the diagnosis, "
                "and run the command again for another."
            )
        return super().parse_args(ctx, args)


def share(text: str) -> float:
    """`0.05`, `0,05` or `5%`."""
    number = parse_number(text.strip().removesuffix("%"))
    if number is None:
        raise typer.BadParameter(f"'{text}' is not a share such as 0.05 or 5%.")
    return round(number / 100, 15) if text.strip().endswith("%") else number


CasesFile = Annotated[
    Path, typer.Argument(metavar="CASES", help="A table of cases: .csv, .xlsx, .xls, .ods, .sav or .dta.")
]
RuleFile = Annotated[str, typer.Argument(metavar="KB", help="A rule file, or the name of a bundled one.")]
Target = Annotated[str, typer.Option(metavar="COL", help="The column that holds the diagnosis.")]
OptionalTarget = Annotated[
    str | None,
    typer.Option(metavar="COL", help="The column that holds the diagnosis. A rule file may name it."),
]
Select = Annotated[
    str | None, typer.Option(metavar="NAME", help="Choose the findings first, by forest, reduct or key.")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet to read.")]
MinSupport = Annotated[
    float | None,
    typer.Option(parser=share, metavar="SHARE", help="Least share of all cases that a rule is right on."),
]
MinConfidence = Annotated[
    float | None,
    typer.Option(parser=share, metavar="SHARE", help="Least share of its own cases that a rule is right on."),
]
MaxConditions = Annotated[int | None, typer.Option(metavar="N", help="Most conditions in a rule.")]
MaxRules = Annotated[int | None, typer.Option(metavar="N", help="Most rules in the file.")]
MustCatch = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Flag this diagnosis even when it is not the likeliest. Repeatable."),
]
Sensitivity = Annotated[
    float | None,
    typer.Option(parser=share, metavar="SHARE", help="The share of its cases to flag; 95% by default."),
]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a report: .html, .md, .xlsx or .json.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
