"""The `whydx` command: it gathers the commands, and turns bad input into a message and exit status 2."""

import atexit
import gc
import importlib
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from whydx.kb.errors import InputError

COMMANDS = {
    "learn": "Learn a rule file from a table of past cases.",
    "evaluate": "Cross-validate learning methods, or score a rule file.",
    "mine": "List every class association rule of a table.",
    "consult": "Interview someone about a case, and explain the diagnosis.",
    "serve": "Hold consultations in a browser.",
    "diagnose": "Diagnose every row of a table, and write it out with the results.",
    "report": "Write a saved consultation or a rule file as a report.",
    "init": "Write a commented rule file to start from, or a copy of a bundled one.",
    "check": "List every problem in a rule file, and run its examples.",
    "recount": "Refresh a rule file's counts from cases, keeping its comments and layout.",
    "export": "Write the rules as an Excel sheet for review, as CLIPS or as PMML.",
    "profile": "Say whether a table can support a diagnosis.",
    "select": "Choose the findings that are worth asking.",
    "evidence": "Weigh measurements for each known diagnosis, and for none of them.",
    "cluster": "Group patients who have no diagnosis yet.",
}
"""Each is the function of that name in the module of that name in `views/commands`."""


class _Commands(TyperGroup):
    """Imports only the command that is run: `--help` and `consult` must not wait for pandas or Numba."""

    def __init__(self, **settings: Any) -> None:
        listed = {name: TyperCommand(name, short_help=summary) for name, summary in COMMANDS.items()}
        super().__init__(**{**settings, "commands": listed})

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        from whydx.views.commands.options import Command
        from whydx.views.terminal.console import bar

        name, _, rest = super().resolve_command(ctx, args)
        command = typer.Typer(add_completion=False, rich_markup_mode=None)
        with bar("Starting"):
            module = importlib.import_module(f"whydx.views.commands.{name}")
        command.command(name, cls=Command)(getattr(module, str(name)))
        return name, typer.main.get_command(command), rest


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
