"""All that `learn` does to a table, as one thing that each fold of an evaluation can repeat."""

from dataclasses import dataclass, field, replace

from whydx.kb.cases import Cases, LeftOut
from whydx.miner.learn import Learning, learn
from whydx.miner.method import METHODS, NoRules, Progress, Settings, unwatched


@dataclass(frozen=True)
class Recipe:
    method: str = METHODS[0]
    settings: Settings = field(default_factory=Settings)
    select: str | None = None
    """How findings are chosen first: forest, reduct or key."""

    def selected(self, cases: Cases, progress: Progress = unwatched) -> Cases:
        if self.select is None:
            return cases
        from whydx.miner.select.selection import select

        chosen = cases.keep(select(cases, self.select, progress))
        dropped = len(cases.findings) - len(chosen.findings)
        left_out = (
            [LeftOut(f"{dropped:,} findings", f"not chosen by --select {self.select}")] if dropped else []
        )
        return replace(chosen, left_out=(*cases.left_out, *left_out))

    def learn(self, cases: Cases, progress: Progress = unwatched) -> Learning:
        return self.learn_selected(self.selected(cases, progress), progress)

    def learn_selected(self, cases: Cases, progress: Progress = unwatched) -> Learning:
        learning = learn(cases, self.method, self.settings, progress)
        if not learning.kb.rules:
            lower = " Loosen the settings, or add" if self.settings.given else " Add"
            raise NoRules(f"No rule tells the diagnoses apart in these cases.{lower} cases or findings.")
        return learning
