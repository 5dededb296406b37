"""Choosing which findings are worth asking."""

from dataclasses import dataclass

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.text import suggest
from whydx.miner.method import Progress, unwatched
from whydx.miner.select.forest_search import ForestSearch, search_forests
from whydx.miner.select.reducts import DEFAULT_KIND, KINDS, Reduct, check_kind, find_key, find_reduct
from whydx.miner.select.rough_sets import Measures, Tolerance

SELECTIONS = ("forest", "reduct", "key")


@dataclass(frozen=True)
class Reducts:
    """The chosen findings beside a reduct of each kind, or beside the key."""

    kind: str
    sets: dict[str, Reduct]
    measures: dict[str, Measures]
    of_all: Measures
    uncut: tuple[str, ...]

    @property
    def findings(self) -> tuple[str, ...]:
        return self.sets[self.kind].findings


@dataclass(frozen=True)
class Selection:
    """A method and its settings."""

    method: str
    keep: str | None = None
    max_findings: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.method not in SELECTIONS:
            hint = suggest(self.method, SELECTIONS)
            raise InputError(f"There is no way to select called '{self.method}'. {hint}")
        if self.keep is not None:
            check_kind(self.keep)
        for name, method in {"keep": "reduct", "max_findings": "forest", "seed": "forest"}.items():
            if getattr(self, name) is not None and self.method != method:
                raise InputError(f"--{name.replace('_', '-')} is only for --method {method}.")

    def choose(self, cases: Cases, progress: Progress = unwatched) -> ForestSearch | Reduct:
        if self.method == "forest":
            return search_forests(cases, self.max_findings, self.seed or 0, progress)
        if self.method == "key":
            return find_key(Tolerance(cases), progress)
        return find_reduct(Tolerance(cases), self.keep or DEFAULT_KIND, progress)

    def with_working(self, cases: Cases, progress: Progress = unwatched) -> ForestSearch | Reducts:
        """The choice, with what a reader would compare it with."""
        chosen = self.choose(cases, progress)
        if isinstance(chosen, ForestSearch):
            return chosen
        tolerance, kind = Tolerance(cases), "key" if self.method == "key" else self.keep or DEFAULT_KIND
        kinds = KINDS if kind in KINDS else [kind]
        sets = {k: chosen if k == kind else find_reduct(tolerance, k, progress) for k in kinds}
        measures = {k: tolerance.measures(reduct.findings) for k, reduct in sets.items()}
        return Reducts(kind, sets, measures, tolerance.measures(), tolerance.uncut)


def select(cases: Cases, method: str, progress: Progress = unwatched) -> tuple[str, ...]:
    """The chosen findings, in the table's order; all of them where no finding tells any cases apart."""
    return Selection(method).choose(cases, progress).findings or tuple(cases.findings)
