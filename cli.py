"""The `whydx` command: it gathers the commands, and turns bad input into a message and exit status 2."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from whydx.kb.errors import InputError
from whydx.views.commands import (
    check,
    cluster,
    consult,
    diagnose,
    evaluate,
    evidence,
    export,
    learn,
    mine,
    report,
    select,
    serve,
)

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
for command in (
    *(learn.learn, evaluate.evaluate, mine.mine),
    *(consult.consult, serve.serve, diagnose.diagnose, report.report),
    *(check.init, check.check, check.recount, export.export),
    *(select.profile, select.select, evidence.evidence, cluster.cluster),
):
    app.command(short_help=str(command.__doc__).splitlines()[0])(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"whydx {version('whydx')}")
        raise typer.Exit


@app.callback()
def whydx(
    context: typer.Context,
    dask: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run folds, subsets, starts and batches on this Dask cluster."),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """From a spreadsheet of past cases to editable rules and an explained diagnosis."""
    if dask:
        from whydx.miner.jobs import cluster_at

        context.with_resource(cluster_at(dask))


def main() -> None:
    # pandas and Numba import many lasting objects. Sweeping them, as they come and at exit, is slow.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="whydx")
    except InputError as error:
        from whydx.views.terminal.console import say

        say(str(error), "red", stderr=True)
        sys.exit(2)
