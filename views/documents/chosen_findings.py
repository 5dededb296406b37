"""The findings that were chosen, with what that keeps and what it costs."""

from dataclasses import asdict
from typing import Any

from whydx.kb.cases import Cases
from whydx.kb.text import series
from whydx.miner.discretize import uncut_notes
from whydx.miner.select.before_after import Trial
from whydx.miner.select.forest_search import ForestSearch
from whydx.miner.select.rough_sets import Measures
from whydx.miner.select.selection import Reducts
from whydx.views.document import Block, Cell, Document, Paragraph, Section, Table, decimal, percent
from whydx.views.documents.table_profile import ALIKE, MEANINGS, figures
from whydx.views.documents.table_remarks import reading_remarks

_MOST_NAMES = 100
_FEWEST_TO_JUDGE = 20
_KEEPS = {
    "region": "the cases whose diagnosis is certain",
    "diagnoses": "each case's possible diagnoses",
    "distribution": "each case's probability of each diagnosis",
    "key": "all differences between cases",
}


def selection_document(
    cases: Cases, method: str, choice: ForestSearch | Reducts, trial: Trial | None
) -> Document:
    working, data = _rounds(cases, choice) if isinstance(choice, ForestSearch) else _reducts(cases, choice)
    chosen = choice.findings
    names = Paragraph(series(chosen, _MOST_NAMES), "verdict")
    nothing = Paragraph("None: the findings of this table hold nothing for this method to keep.", "warning")
    sections = [
        Section(f"Chose {len(chosen):,} of {len(cases.findings):,} findings", [names if chosen else nothing]),
        working,
        *([Section("Accuracy on held-out cases", _accuracy(trial, len(cases)))] if trial else []),
        *reading_remarks(cases),
    ]
    data = {
        "method": method,
        "findings": list(chosen),
        "dropped": [name for name in cases.findings if name not in chosen],
        "accuracy": trial and asdict(trial),
        **data,
        "left_out": [entry._asdict() for entry in cases.left_out],
    }
    return Document("Findings worth asking", sections, cases.title, data=data)


def _rounds(cases: Cases, search: ForestSearch) -> tuple[Section, dict[str, Any]]:
    rows: list[list[Cell]] = [
        [len(r.findings), percent(r.fitness), "chosen" if r.findings == search.findings else ""]
        for r in search.rounds
    ]
    sampled = f" of a sample of {search.cases:,} cases" if search.cases < len(cases) else ""
    note = f"Fitness is out-of-bag accuracy{sampled}. The same cases chose the findings, so it flatters them."
    working = Section("Rounds", [Table(["Findings", "Fitness", ""], rows), Paragraph(note, "muted")])
    return working, {"rounds": [{"findings": len(r.findings), "fitness": r.fitness} for r in search.rounds]}


def _reducts(cases: Cases, found: Reducts) -> tuple[Section, dict[str, Any]]:
    def row(name: str, keeps: str, size: int, measures: Measures) -> list[Cell]:
        return [name, keeps, size, *(decimal(getattr(measures, figure), 3) for figure in MEANINGS)]

    rows = [row("all findings", "", len(cases.findings), found.of_all)]
    notes = [
        *(f"{name.title()}: {text}" for name, text in MEANINGS.items()),
        ALIKE,
        *uncut_notes(found.uncut),
    ]
    remarks = [Paragraph(note, "muted") for note in notes]
    for kind, reduct in found.sets.items():
        name = f"{kind} (chosen)" if kind == found.kind else kind
        rows.append(row(name, _KEEPS[kind], len(reduct.findings), found.measures[kind]))
        if not reduct.minimal:
            text = f"No one finding can leave the {kind} set. Not every way to drop several was tried."
            remarks.append(Paragraph(text, "warning"))
    table = Table(["Set", "Keeps", "Findings", *map(str.title, MEANINGS)], rows)
    sets = {kind: reduct._asdict() | figures(found.measures[kind]) for kind, reduct in found.sets.items()}
    data = {"sets": sets, "all_findings": figures(found.of_all), "uncut": list(found.uncut)}
    return Section("Compared with all the findings", [table, *remarks]), data


def _accuracy(trial: Trial, total: int) -> list[Block]:
    rows = [["all findings", percent(trial.before)], ["chosen findings", percent(trial.after)]]
    change, fewest, most = trial.after - trial.before, min(trial.kept), max(trial.kept)
    kept = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
    sampled = f" of a sample of {trial.cases:,} cases" if trial.cases < total else ""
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
