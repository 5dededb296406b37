"""The options that say how a table is read, declared once for every command that reads one."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from whydx.kb.tables.reading import Reading
from whydx.views.commands.options import Sheet

Command = Callable[..., None]
Repeated = list[str] | None


def _column(help: str) -> Any:
    return typer.Option(metavar="COL", help=help)


def _reading(
    ignore: Annotated[Repeated, _column("Leave this column out. Repeatable.")] = None,
    number: Annotated[Repeated, _column("Read this column as numbers.")] = None,
    category: Annotated[Repeated, _column("Read this column as categories, keeping every value.")] = None,
    symptoms: Annotated[Repeated, _column("This column lists or ticks symptoms. Repeatable.")] = None,
    patient_id: Annotated[str | None, _column("The column that says whose each row is.")] = None,
    missing: Annotated[
        Repeated,
        typer.Option(metavar="CODES", help="The cells that mean unknown, such as UNK,999, and no others."),
    ] = None,
    sheet: Sheet = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="A text file's encoding, such as windows-1258.")
    ] = None,
) -> Reading:
    codes = [code for given in missing or () for code in given.split(",")]
    columns = ignore or (), number or (), category or ()
    return Reading(*columns, sheet, symptoms or (), patient_id, codes, encoding)


def with_reading_options(command: Command, without: tuple[str, ...] = ()) -> Command:
    """Show Typer the options of `_reading` in place of the command's parameter `reading`."""
    options = {name: o for name, o in inspect.signature(_reading).parameters.items() if name not in without}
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


def with_rule_file_reading_options(command: Command) -> Command:
    """The same, for a command whose rule file says what each column is."""
    return with_reading_options(command, without=("ignore", "number", "category"))
