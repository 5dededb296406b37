"""All that `learn` does to a table, as one thing that each fold of an evaluation can repeat."""

from dataclasses import dataclass, field, replace

from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.text import find, suggest, worded
from whydx.miner.learn import Learning, as_words, learn
from whydx.miner.method import METHODS, NoRules, Progress, Settings, unwatched
from whydx.miner.select.selection import select

SENSITIVITY = 0.95
SENSITIVITY_ALONE = "--sensitivity needs --must-catch NAME, the diagnosis that it is for."


@dataclass(frozen=True)
class Recipe:
    method: str = METHODS[0]
    settings: Settings = field(default_factory=Settings)
    select: str | None = None
    """How findings are chosen first: forest, reduct or key."""
    must_catch: tuple[str, ...] = ()
    sensitivity: float = SENSITIVITY
    """The share of their cases in which those diagnoses are to be flagged. `estimated` sees to it."""
    every_row: bool = False
    """Whether repeated rows are meant, as weights."""

    def __post_init__(self) -> None:
        if not 0 < self.sensitivity < 1:
            raise InputError(
                f"--sensitivity is a share above 0 and below 1, such as 0.9 or 90%, not {self.sensitivity:g}."
            )

    def caught_in(self, cases: Cases) -> tuple[str, ...]:
        """`must_catch`, as the table spells it."""
        names = {as_words(name): name for name in cases.diagnoses} | {name: name for name in cases.diagnoses}
        caught = []
        for given in self.must_catch:
            name = names.get(given) or names.get(find(given, names) or "")
            if name is None or not cases.sizes[cases.diagnoses.index(name)]:
                hint = "" if name else f" {suggest(given, cases.diagnoses)}"
                raise InputError(
                    f"{cases.source}: no case has '{given}' in '{cases.target}' (--must-catch).{hint}"
                )
            caught.append(name)
        return tuple(caught)

    def selected(self, cases: Cases, progress: Progress = unwatched) -> Cases:
        if self.select is None:
            return cases
        chosen = cases.keep(select(cases, self.select, progress))
        if not (dropped := len(cases.findings) - len(chosen.findings)):
            return chosen
        what = worded("{count} findings", count=f"{dropped:,}")
        why = worded("not chosen by --select {name}", name=self.select)
        return replace(chosen, left_out=(*cases.left_out, LeftOut(what, why)))

    def learn(self, cases: Cases, progress: Progress = unwatched) -> Learning:
        return self.learn_selected(self.selected(cases, progress), progress)

    def learn_selected(self, cases: Cases, progress: Progress = unwatched) -> Learning:
        learning = learn(cases, self.method, self.settings, progress, every_row=self.every_row)
        if not learning.kb.rules:
            lower = " Loosen the settings, or add" if self.settings.given else " Add"
            raise NoRules(f"No rule tells the diagnoses apart in these cases.{lower} cases or findings.")
        if self.select:
            kb = replace(learning.kb, learned={**learning.kb.learned, "select": self.select})
            return replace(learning, kb=kb)
        return learning
