"""The options that say how a table is read, declared once for every command that learns from one."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from whydx.kb.tables.reading import Reading
from whydx.views.commands.options import Sheet

Columns = list[str] | None


def _reading(
    ignore: Annotated[Columns, typer.Option(metavar="COL", help="Leave this column out. Repeatable.")] = None,
    number: Annotated[Columns, typer.Option(metavar="COL", help="Read this column as numbers.")] = None,
    category: Annotated[Columns, typer.Option(metavar="COL", help="Read this column as categories.")] = None,
    sheet: Sheet = None,
) -> Reading:
    return Reading(ignore or (), number or (), category or (), sheet)


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the options of `_reading` in place of the command's parameter `reading`."""
    options = inspect.signature(_reading).parameters
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        parameters += options.values() if parameter.name == "reading" else [parameter]

    @functools.wraps(command)
    def run(**given: Any) -> None:
        reading = _reading(**{name: given.pop(name) for name in options})
        command(**given, reading=reading)

    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
