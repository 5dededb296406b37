"""What every learning method takes and gives, and the list of methods."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING

from whydx.kb.errors import InputError
from whydx.kb.model import Rule
from whydx.kb.text import suggest

if TYPE_CHECKING:
    from whydx.kb.cases import Cases

_MODULES = {
    "points": "points.learner",
    "cba": "cba",
    "pairs": "pairs",
    "cmar": "cmar",
    "cpar": "cpar",
    "tree": "tree",
}
"""Each method's module in `miner/methods`, whose function `learn` is a `Learner`."""
METHODS = tuple(_MODULES)
"""The first is the default."""

Progress = Callable[[float], None]
"""Told now and then what share of the work is done."""


class NoRules(InputError):
    """The cases hold no rule that meets the settings."""


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody watches."""


@dataclass(frozen=True)
class Settings:
    """What the user asked for; None leaves the choice to the method. A method honours each, or refuses it."""

    min_support: float | None = None
    min_confidence: float | None = None
    max_conditions: int | None = None
    max_rules: int | None = None

    def __post_init__(self) -> None:
        for name, value in self.given.items():
            option = "--" + name.replace("_", "-")
            if name.startswith("min") and not 0 <= value <= 1:
                raise InputError(f"{option} is a share from 0 to 1, such as 0.05 or 5%, not {value:g}.")
            if name.startswith("max") and (value < 1 or value != int(value)):
                raise InputError(f"{option} is a whole number of at least 1, not {value:g}.")

    @property
    def given(self) -> dict[str, float]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) is not None}


@dataclass(frozen=True)
class Learned:
    """A method's result. `miner.learn.learn` adds the ids, counts, fingerprints and frequencies."""

    vote: str
    """The rule file's `method`: points, first-match, cmar or cpar."""
    rules: list[Rule]
    base: Mapping[str, float] = field(default_factory=dict)
    default: str | None = None
    notes: tuple[str, ...] = ()
    """What the user should be told, such as a limit that was hit."""
    min_probability: float = 0.5
    """The least that a verdict needs. A method raises it where its rules show little."""


Learner = Callable[["Cases", Settings, Progress], Learned]


def learner(method: str) -> Learner:
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    function: Learner = importlib.import_module(f"whydx.miner.methods.{_MODULES[method]}").learn
    return function
