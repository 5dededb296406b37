"""`whydx report`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.files import check_output
from whydx.views.render.reports import check_report_name, read_subject, write_report
from whydx.views.terminal.console import say
from whydx.views.wording import Words


def report(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A saved consultation, a rule file, or a bundled one's name."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="The report: .html, .md, .xlsx or .json.")
    ],
) -> None:
    """Write a saved consultation or a rule file as a report."""

    check_report_name(output)
    check_output(output, file)
    document = read_subject(file)
    write_report(document, output)
    say(Words(document.language)("report_written", file=output), stderr=True)
