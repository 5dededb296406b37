"""The errors that a user can cause, and mend."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


class InputError(ValueError):
    """Bad input. The message names the file, line or cell, and is shown without a traceback."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickled without `__init__`, which a subclass may give other parameters than the message."""
        return _restored, (type(self), self.args), vars(self)


def _restored(kind: type[InputError], args: tuple[Any, ...]) -> InputError:
    return kind.__new__(kind, *args)


@dataclass(frozen=True, order=True)
class Problem:
    """Something wrong at one line of a rule file."""

    source: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.message}"


class RuleFileError(InputError):
    """A rule file that cannot be used, with every problem found in it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))
