"""`whydx init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from whydx.kb.rulefile.starter import STARTER, start
from whydx.views.commands import options
from whydx.views.document import Document, Paragraph, Section
from whydx.views.terminal.printing import print_document


def init(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="A bundled rule file to copy, or a name for a new one."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="KB", help="The file to write.")
    ] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Put a JSON Schema beside it, so that editors complete its keys.")
    ] = False,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Write a commented rule file to start from, or a copy of a bundled one."""

    print_document(start_rule_file(name, output, schema=schema, force=force), json)


def start_rule_file(name: str | None, output: Path | None, *, schema: bool, force: bool) -> Document:
    copied, written = start(name, output, schema, force)
    what = "a rule file to start from" if copied == STARTER else f"a copy of the bundled '{copied}'"
    path = shlex.quote(str(written[0]))
    blocks = [
        Paragraph(f"Wrote {written[0]}, {what}.", "verdict"),
        *(Paragraph(f"Wrote {file}, for editors that check YAML as you type.") for file in written[1:]),
        Paragraph(f"Change it in any text editor, then run `whydx check {path}` and `whydx consult {path}`."),
    ]
    return Document(copied, [Section("", blocks)], data={"from": copied, "written": list(map(str, written))})
