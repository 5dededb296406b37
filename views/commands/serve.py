"""`whydx serve`."""

from typing import Annotated

import typer

from whydx.views.commands.options import RuleFile
from whydx.views.web import server


def serve(
    kb: RuleFile,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 finds a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. The default serves this computer alone.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name to answer to. Repeatable.")
    ] = None,
) -> None:
    """Hold consultations in a browser."""

    server.serve(kb, host, port, allow_host or ())
