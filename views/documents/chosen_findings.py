"""Choosing a table's findings, and showing what that keeps and what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.miner.method import Progress, unwatched
from whydx.miner.sampling import sample_of
from whydx.miner.select.before_after import Trial, try_selection
from whydx.miner.select.forest_search import search_forests
from whydx.miner.select.reducts import DEFAULT_KIND, KINDS, check_kind, find_key, find_reduct
from whydx.miner.select.rough_sets import Tolerance
from whydx.miner.select.selection import check_selection
from whydx.views.document import Block, Cell, Document, Paragraph, Section, Table, decimal, percent
from whydx.views.documents.table_profile import ALIKE, MEANINGS, figures, uncut_note
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.terminal.console import progress
from whydx.views.wording import Words

TRIAL_CASES, TRIAL_FOLDS = 5000, 5
_MOST_NAMES = 100
_FEWEST_TO_JUDGE = 20
_KEEPS = {
    "region": "the cases whose diagnosis is certain",
    "diagnoses": "each case's possible diagnoses",
    "distribution": "each case's share of each diagnosis",
    "key": "all differences between cases",
}


class _Choice(NamedTuple):
    findings: tuple[str, ...]
    working: Section
    data: dict[str, Any]


@dataclass(frozen=True)
class Request:
    method: str
    keep: str | None = None
    max_findings: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        check_selection(self.method)
        check_kind(DEFAULT_KIND if self.keep is None else self.keep)
        owners = {"keep": "reduct", "max_findings": "forest", "seed": "forest"}
        for name, method in owners.items():
            if getattr(self, name) is not None and self.method != method:
                raise InputError(f"--{name.replace('_', '-')} is only for --method {method}.")

    def choose(self, cases: Cases, advance: Progress) -> _Choice:
        if self.method == "forest":
            return _by_forest(cases, self.max_findings, self.seed or 0, advance)
        return _by_rough_sets(cases, "key" if self.method == "key" else self.keep or DEFAULT_KIND, advance)


def selection_document(cases: Cases, request: Request, estimate: bool = True) -> Document:
    with progress("Choosing findings") as advance:
        chosen, working, data = request.choose(cases, advance)
    trial = _trial(cases, lambda part: request.choose(part, unwatched).findings) if estimate else None
    names = Paragraph(Words().series(chosen, most=_MOST_NAMES), "verdict")
    nothing = Paragraph("None: the findings of this table hold nothing for this method to keep.", "warning")
    sections = [
        Section(f"Chose {len(chosen):,} of {len(cases.findings):,} findings", [names if chosen else nothing]),
        working,
        *([Section("Accuracy on held-out cases", _accuracy(trial, len(cases)))] if trial else []),
        *reading_remarks(cases),
    ]
    data = {
        "method": request.method,
        "findings": list(chosen),
        "dropped": [name for name in cases.findings if name not in chosen],
        "accuracy": trial and asdict(trial),
        **data,
        "left_out": [entry._asdict() for entry in cases.left_out],
    }
    return Document("Findings worth asking", sections, cases.title, data=data)


def _by_forest(cases: Cases, most: int | None, seed: int, advance: Progress) -> _Choice:
    search = search_forests(cases, most, seed, advance)
    rows: list[list[Cell]] = [
        [len(r.findings), percent(r.fitness), "chosen" * (r.findings == search.findings)]
        for r in search.rounds
    ]
    sampled = f" of a sample of {search.cases:,} cases" * (search.cases < len(cases))
    note = f"Fitness is out-of-bag accuracy{sampled}. The same cases chose the findings, so it flatters them."
    working = Section("Rounds", [Table(["Findings", "Fitness", ""], rows), Paragraph(note, "muted")])
    rounds = [{"findings": len(r.findings), "fitness": r.fitness} for r in search.rounds]
    return _Choice(search.findings, working, {"rounds": rounds})


def _by_rough_sets(cases: Cases, wanted: str, advance: Progress) -> _Choice:
    tolerance = Tolerance(cases)
    if wanted == "key":
        found = {wanted: find_key(tolerance, advance)}
    else:
        found = {kind: find_reduct(tolerance, kind, advance) for kind in KINDS}
    sets = {"all findings": tuple(cases.findings)} | {kind: r.findings for kind, r in found.items()}
    measured = {kind: figures(tolerance.measures(names)) for kind, names in sets.items()}
    rows: list[list[Cell]] = [
        [
            kind + " (chosen)" * (kind == wanted),
            _KEEPS.get(kind, ""),
            len(names),
            *(decimal(measured[kind][measure], 3) for measure in MEANINGS),
        ]
        for kind, names in sets.items()
    ]
    blocks: list[Block] = [
        Table(["Set", "Keeps", "Findings", *map(str.title, MEANINGS)], rows),
        *(Paragraph(f"{name.title()}: {meaning}", "muted") for name, meaning in MEANINGS.items()),
        Paragraph(ALIKE, "muted"),
        *uncut_note(tolerance.uncut),
    ]
    for kind in (kind for kind, reduct in found.items() if not reduct.minimal):
        text = f"No one finding can be dropped from the {kind} set. Not every way to drop several was tried."
        blocks.append(Paragraph(text, "warning"))
    data = {kind: {**reduct._asdict(), **measured[kind]} for kind, reduct in found.items()}
    more = {"sets": data, "all_findings": measured["all findings"], "uncut": list(tolerance.uncut)}
    return _Choice(found[wanted].findings, Section("Compared with all the findings", blocks), more)


def _trial(cases: Cases, choose: Callable[[Cases], Sequence[str]]) -> Trial:
    with progress("Trying the choice on held-out cases") as advance:
        sample = cases.take(sample_of(len(cases), TRIAL_CASES, labels=cases.labels))
        return try_selection(sample, choose, TRIAL_FOLDS, progress=advance)


def _accuracy(trial: Trial, total: int) -> list[Block]:
    rows = [["all findings", percent(trial.before)], ["chosen findings", percent(trial.after)]]
    change, fewest, most = trial.after - trial.before, min(trial.kept), max(trial.kept)
    kept = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
    sampled = f" of a sample of {trial.cases:,} cases" * (trial.cases < total)
    how = (
        f"A random forest, in {len(trial.kept)} folds{sampled}. Each fold chose its own findings ({kept}) "
        "without seeing the cases it was tested on."
    )
    points = f"{100 * change:+z.1f} points, give or take {100 * trial.margin:.1f}"
    judgement = Paragraph(f"The difference is {points}: these cases show no clear change.")
    if trial.cases < _FEWEST_TO_JUDGE:
        judgement = Paragraph(f"{trial.cases} cases are too few to judge by.", "warning")
    elif not trial.margin and not change:
        judgement = Paragraph("Both got the same cases right.")
    elif change < -trial.margin:
        judgement = Paragraph(f"Choosing findings this way loses accuracy: {points}.", "warning")
    elif change > trial.margin:
        judgement = Paragraph(f"Choosing findings this way gains accuracy: {points}.")
    return [Table(["With", "Right"], rows), judgement, Paragraph(how, "muted")]
