"""A table's profile as a document. Each figure comes with what it means."""

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.model import FEWEST_CASES
from whydx.kb.text import format_percent, series
from whydx.miner.discretize import uncut_notes
from whydx.miner.select.profile import Profile
from whydx.miner.select.rough_sets import Measures
from whydx.views.document import Block, Document, Entries, Entry, Paragraph, Section, Table, percent
from whydx.views.documents.table_remarks import reading_remarks

MEANINGS = {
    "certainty": "1 when every case's answers point to one diagnosis; 0.5 when they leave two possible.",
    "consistency": "Certainty on a scale that starts at 0, where no diagnosis can be told from any other.",
    "support": "The share of the table that a case is alike to. Near 0, each case stands almost alone.",
}
ALIKE = (
    "Two cases are alike when on every finding they agree or one is blank. Numbers are cut into intervals."
)
_MOST = 10


def profile_document(cases: Cases, profile: Profile) -> Document:
    sections = [
        Section(f"{len(cases):,} cases and {len(cases.findings):,} findings", _balance(cases)),
        Section("Blanks", _blanks(cases, profile)),
        Section("Repeated cases", _repeats(cases, profile)),
        Section("Findings that give the diagnosis away", _giveaways(profile)),
        Section("How well the findings tell the diagnoses apart", _rough(cases, profile)),
        *reading_remarks(cases),
    ]
    data = {
        "cases": len(cases),
        "findings": len(cases.findings),
        "diagnoses": dict(zip(cases.diagnoses, cases.sizes.tolist(), strict=True)),
        "blanks": profile.blanks,
        "incomplete_cases": profile.incomplete,
        "duplicates": [cases.rows[group].tolist() for group in profile.duplicates],
        "contradictions": [cases.rows[group].tolist() for group in profile.contradictions],
        "giveaways": [giveaway._asdict() for giveaway in profile.giveaways],
        **figures(profile.measures),
        "outside_positive_region": cases.rows[~profile.measures.region].tolist(),
        "core": list(profile.core),
        "uncut": list(profile.uncut),
        "left_out": [entry._asdict() for entry in cases.left_out],
        "notes": list(cases.notes),
    }
    return Document("Profile of a table", sections, cases.title, data=data)


def figures(measures: Measures) -> dict[str, float]:
    return {
        "certainty": measures.certainty,
        "consistency": measures.consistency,
        "support": measures.support,
        "positive_region": int(measures.region.sum()),
        "approximation_accuracy": measures.accuracy,
    }


def _balance(cases: Cases) -> list[Block]:
    sizes = list(zip(cases.diagnoses, cases.sizes.tolist(), strict=True))
    guessing = format_percent(cases.sizes.max() / len(cases), 1)
    blocks: list[Block] = [
        Table([cases.target, "Cases", "Share"], [[name, n, percent(n / len(cases))] for name, n in sizes]),
        Paragraph(
            f"Always guessing the commonest diagnosis is right {guessing} of the time. Rules must beat that."
        ),
    ]
    if rare := [name for name, size in sizes if size < FEWEST_CASES]:
        names = series(rare, most=_MOST)
        blocks.append(Paragraph(f"Under {FEWEST_CASES} cases, too few to rely on: {names}.", "warning"))
    return blocks


def _blanks(cases: Cases, profile: Profile) -> list[Block]:
    if not profile.incomplete:
        return [Paragraph("None: every case has every answer.")]
    worst = sorted((pair for pair in profile.blanks.items() if pair[1]), key=lambda pair: -pair[1])
    share = sum(profile.blanks.values()) / (len(cases) * len(cases.findings))
    return [
        Paragraph(
            f"Blank: {format_percent(share, 1)} of the answers, in {profile.incomplete:,} of the cases. "
            'A blank means "not known", never "no".'
        ),
        Table(["Finding", "Blank", "Share"], [[f, n, percent(n / len(cases))] for f, n in worst[:_MOST]]),
        *_more(len(worst)),
    ]


def _repeats(cases: Cases, profile: Profile) -> list[Block]:
    blocks: list[Block] = [Paragraph("No case repeats another's answers and diagnosis.")]
    if groups := profile.duplicates:
        text = (
            f"Duplicates: {sum(len(group) - 1 for group in groups):,}. Each repeats another case's answers "
            "and diagnosis. If it is one patient entered twice, it flatters the accuracy."
        )
        listed = [Entry(_rows(cases, group), cases.diagnoses[cases.labels[group[0]]]) for group in groups[:3]]
        blocks = [Paragraph(text), Entries(listed), *_more(len(groups), 3)]
    if not (groups := profile.contradictions):
        return [*blocks, Paragraph("No two cases have the same answers and different diagnoses.")]
    errors = sum(len(group) - int(np.bincount(cases.labels[group]).max()) for group in groups)
    text = (
        f"Contradictions: {sum(map(len, groups)):,} cases have the same answers as another but a different "
        f"diagnosis. Any rules must be wrong on at least {errors:,} of them. Check them, or add a finding."
    )
    listed = [_contradiction(cases, group) for group in groups[:_MOST]]
    return [*blocks, Paragraph(text, "warning"), Entries(listed), *_more(len(groups))]


def _contradiction(cases: Cases, group: NDArray[np.intp]) -> Entry:
    labels = cases.labels[group]
    sides = (f"{cases.diagnoses[d]}: {_rows(cases, group[labels == d])}" for d in np.unique(labels))
    return Entry(f"{len(group):,} cases", "; ".join(sides))


def _giveaways(profile: Profile) -> list[Block]:
    if not profile.giveaways:
        return [Paragraph("None: no one finding names the diagnosis of nearly every case.")]
    how = {False: "Its answer alone", True: "Whether it is blank"}
    listed = [
        Entry(g.finding, f"{how[g.by_blanks]} diagnoses {format_percent(g.accuracy, 1)} of the cases.")
        for g in profile.giveaways[:_MOST]
    ]
    advice = "If it is only known after the diagnosis, as a treatment is, leave it out with --ignore."
    return [Entries(listed), *_more(len(profile.giveaways)), Paragraph(advice, "warning")]


def _rough(cases: Cases, profile: Profile) -> list[Block]:
    measures, inside = profile.measures, int(profile.measures.region.sum())
    outside = np.flatnonzero(~measures.region)
    region = "The cases that are alike only to cases of their own diagnosis."
    entries = [
        *(Entry(name.title(), f"{getattr(measures, name):.3f}", [text]) for name, text in MEANINGS.items()),
        Entry(
            "Positive region",
            f"{inside:,} of {len(cases):,} cases",
            [f"{region} Outside it: {_rows(cases, outside)}." if len(outside) else region],
        ),
        Entry(
            "Approximation accuracy",
            f"{measures.accuracy:.3f}",
            ["The positive region over the sum of the cases' possible diagnoses. 1 means no doubt anywhere."],
        ),
        Entry(
            "Core",
            series(profile.core, most=30) or "none",
            ["The findings that no others can stand in for: without one, the positive region shrinks."],
        ),
    ]
    caution = (
        "These figures describe this table only: with many findings, even random diagnoses look certain. "
        "`whydx evaluate` measures accuracy on new cases."
    )
    notes = [*uncut_notes(profile.uncut), caution]
    return [Paragraph(ALIKE), Entries(entries), *(Paragraph(note, "muted") for note in notes)]


def _rows(cases: Cases, group: NDArray[np.intp]) -> str:
    numbers = series([str(row) for row in cases.rows[group].tolist()], most=6)
    return f"rows {numbers}" if len(group) > 1 else f"row {numbers}"


def _more(total: int, shown: int = _MOST) -> list[Block]:
    return [Paragraph(f"--json lists all {total:,}.", "muted")] if total > shown else []
