"""Patient groups as a document."""

from typing import Any

import numpy as np

from whydx.kb.cases import Cases
from whydx.kb.model import FEWEST_CASES, Finding
from whydx.kb.text import format_percent
from whydx.miner.cluster.grouping import SAMPLE, Groups
from whydx.miner.cluster.rules import Faithfulness
from whydx.miner.cluster.traits import Trait, flat_map, traits
from whydx.miner.sampling import sample_of
from whydx.views.document import (
    Block,
    Cell,
    Chart,
    Document,
    Figure,
    Paragraph,
    Section,
    Table,
    decimal,
    percent,
)
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.render.charts import Axis, Series, xy_chart

_PICTURED, _MOST_FINDINGS = 600, 60
_SILHOUETTES = (
    (0.7, "the groups lie well apart"),
    (0.5, "the groups are fairly distinct, though some may touch"),
    (0.25, "the groups overlap, and may be only one way among several to divide the cases"),
    (-2.0, "these cases form no clear groups, so the division is largely arbitrary"),
)
"""Kaufman and Rousseeuw's (1990) bands."""


def groups_document(
    cases: Cases, groups: Groups, by: Cases | None, files: list[Paragraph], faithfulness: Faithfulness | None
) -> Document:
    names = [f"Group {number}" for number in range(1, len(groups.sizes) + 1)]
    prototypes, apart, silhouette = groups.prototypes(cases), traits(cases, groups), groups.silhouette(cases)
    crossed = None if by is None else _crossed(by, groups)
    sections = [
        Section(f"{len(names)} groups in {len(cases):,} cases", _sizes(groups, names, silhouette)),
        Section("What sets each group apart", [_traits(cases, names, apart)]),
        Section("Prototypes", _prototypes(cases, names, prototypes)),
        Section("Picture", [_picture(cases, groups, names)], on_terminal=False),
    ]
    if crossed:
        table = Table(
            [crossed["column"], *names],
            [[row["value"] or "(blank)", *row["cases"]] for row in crossed["rows"]],
        )
        sections.append(Section(f"Groups by {crossed['column']}", [table]))
    if groups.silhouettes:
        sections.append(Section("The number of groups", _choice(groups)))
    sections += reading_remarks(cases)
    if files:
        sections.append(Section("Files", files))
    described = zip(groups.sizes, prototypes, apart, strict=True)
    data = {
        "k": len(names),
        "cases": len(cases),
        "ungrouped": cases.rows[groups.labels < 0].tolist(),
        "cost": groups.fit.cost,
        "silhouette": silhouette,
        "silhouettes": {str(k): value for k, value in groups.silhouettes.items()},
        "groups": [
            {"group": number, "cases": size, "prototype": prototype, "traits": [t._asdict() for t in found]}
            for number, (size, prototype, found) in enumerate(described, 1)
        ],
        "by": crossed,
        "faithfulness": faithfulness and faithfulness._asdict(),
        "left_out": [entry._asdict() for entry in cases.left_out],
    }
    footer = ["The groups were found by clustering. They are not diagnoses."]
    return Document("Patient groups", sections, cases.title, footer, data=data)


def _sizes(groups: Groups, names: list[str], silhouette: float) -> list[Block]:
    sizes, total = groups.sizes, len(groups.labels)
    rows: list[list[Cell]] = [[name, n, percent(n / total)] for name, n in zip(names, sizes, strict=True)]
    if ungrouped := total - sum(sizes):
        rows.append(["No group: every answer is blank", ungrouped, percent(ungrouped / total)])
    bar, meaning = next(band for band in _SILHOUETTES if silhouette > band[0])
    sampled = f", on a sample of {SAMPLE:,} cases" if sum(sizes) > SAMPLE else ""
    blocks: list[Block] = [
        Table(["Group", "Cases", "Share"], rows),
        Paragraph(f"Silhouette {silhouette:z.2f}{sampled}: {meaning}.", "plain" if bar > 0 else "warning"),
    ]
    if min(sizes) < FEWEST_CASES:
        text = f"A group of under {FEWEST_CASES} cases may be a typing error, and can show who a patient is."
        blocks.append(Paragraph(text, "warning"))
    return blocks


def _traits(cases: Cases, names: list[str], apart: list[list[Trait]]) -> Table:
    def cells(trait: Trait) -> list[Cell]:
        finding, figures = cases.findings[trait.finding], (trait.inside, trait.outside)
        if trait.value is not None:
            return [f"{finding.name} is {trait.value}", *map(format_percent, figures)]
        way = "higher" if trait.inside > trait.outside else "lower"
        return [f"mean {finding.name} is {way}", *(_mean(finding, mean) for mean in figures)]

    rows: list[list[Cell]] = []
    for name, found in zip(names, apart, strict=True):
        lines = [*map(cells, found)] or [["no one finding stands out", "", ""]]
        rows += [["" if number else name, *line] for number, line in enumerate(lines)]
    return Table(["Group", "Finding", "In the group", "Elsewhere"], rows)


def _mean(finding: Finding, mean: float) -> Figure:
    rounded = round(mean) if 1000 <= abs(mean) < 1e15 else float(f"{mean:.4g}")
    return Figure(finding.show(round(rounded, 12)), float(mean))


def _prototypes(cases: Cases, names: list[str], prototypes: list[dict[str, Any]]) -> list[Block]:
    def cell(finding: Finding, value: float | str | None) -> Cell:
        return _mean(finding, value) if isinstance(value, float) else value or ""

    shown = list(cases.findings.values())[:_MOST_FINDINGS]
    rows = [[f.name, *(cell(f, prototype[f.name]) for prototype in prototypes)] for f in shown]
    note = "Each group's mean or commonest answer, for the findings that made the groups."
    if len(shown) < len(cases.findings):
        note += f" --json lists all {len(cases.findings):,}."
    return [Table(["Finding", *names], rows), Paragraph(note, "muted")]


def _picture(cases: Cases, groups: Groups, names: list[str]) -> Chart:
    grouped = np.flatnonzero(groups.labels >= 0)
    sample = grouped[sample_of(len(grouped), _PICTURED, labels=groups.labels[grouped])]
    places, shown = flat_map(groups.scaling.points(cases.take(sample)))
    series = [
        Series(name, [(x, y) for x, y in places[groups.labels[sample] == group].tolist()])
        for group, name in enumerate(names)
    ]
    who = f"A sample of {len(sample):,} cases" if len(sample) < len(grouped) else "The cases"
    caption = f"{who}, flattened to two directions that show {format_percent(shown)} of their spread."
    return xy_chart(caption, series, Axis("First principal component"), Axis("Second principal component"))


def _crossed(by: Cases, groups: Groups) -> dict[str, Any]:
    [(name, finding)] = by.findings.items()
    counts = np.zeros((len(finding.values) + 1, len(groups.sizes)), np.int64)
    grouped = groups.labels >= 0
    np.add.at(counts, (by.columns[name][grouped], groups.labels[grouped]), 1)  # a blank, -1, is the last row
    rows = zip([*finding.values, None], counts.tolist(), strict=True)
    return {"column": name, "rows": [{"value": value, "cases": row} for value, row in rows if any(row)]}


def _choice(groups: Groups) -> list[Block]:
    rows: list[list[Cell]] = [
        [k, decimal(value, 3), "chosen" if k == len(groups.sizes) else ""]
        for k, value in groups.silhouettes.items()
    ]
    sampled = f" These come from grouping a sample of {SAMPLE:,} cases." if sum(groups.sizes) > SAMPLE else ""
    note = f"The silhouette is near 1 for groups that lie well apart, and near 0 for none.{sampled}"
    return [Table(["Groups", "Silhouette", ""], rows), Paragraph(f"{note} -k sets the number.", "muted")]
