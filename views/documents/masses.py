"""Open-world evidence as a document: triangles, each measurement's masses, and their combination."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from whydx.inference.unfamiliar.deng import NONE, Combination, Masses
from whydx.kb.cases import Cases
from whydx.kb.model import FEWEST_CASES, Finding, Triangle
from whydx.kb.text import series
from whydx.miner.weighing import Weighing
from whydx.views.document import Block, Cell, Chart, Document, Paragraph, Section, Table, decimal
from whydx.views.render.charts import Axis, Series, xy_chart

MOST_SHOWN = 12
"""Sets of diagnoses in the combination."""


def evidence_document(cases: Cases, weighing: Weighing) -> Document:
    combination = weighing.combination
    sections = [_measurement(cases, weighing, cases.findings[name]) for name in weighing.triangles]
    if combination:
        sections.append(Section("Combined by Deng's rule", _combined(cases, combination, weighing.masses)))
    notes = [f"Left out: {what} ({why})." for what, why in cases.left_out]
    if weighing.unweighed:
        notes.append(
            f"Not weighed, having fewer than {FEWEST_CASES} measured cases: {series(weighing.unweighed)}. "
            "They count under 'none of these'."
        )
    if not weighing.values:
        notes.append("To weigh a case, give its measurements with --answer NAME=VALUE.")
    data = {
        "margin": weighing.margin,
        "triangles": {
            name: {d: list(corners) for d, corners in table.items()}
            for name, table in weighing.triangles.items()
        },
        "answers": weighing.values,
        "masses": {name: _listed(cases, source) for name, source in weighing.masses.items()},
        "combined": _listed(cases, combination.masses) if combination else None,
        "error": combination.error if combination else None,
        "not_weighed": weighing.unweighed,
    }
    return Document(f"Evidence for {cases.target}", sections, footer=notes, data=data)


def _measurement(cases: Cases, weighing: Weighing, finding: Finding) -> Section:
    triangles, value = weighing.triangles[finding.name], weighing.values.get(finding.name)
    width = max(t.high for t in triangles.values()) - min(t.low for t in triangles.values())
    digits = max(2 - math.floor(math.log10(width)), 0) if 0 < width < math.inf else 2
    rows = [[name, *(decimal(corner, digits) for corner in triangle)] for name, triangle in triangles.items()]
    blocks: list[Block] = [
        Table(["Diagnosis", "From", "Peak", "To"], rows),
        _chart(finding, triangles, value),
    ]
    if value is None:
        return Section(finding.title, blocks)
    masses = _mass_table(cases, list(weighing.masses[finding.name].items()), 2)
    return Section(f"{finding.name} = {finding.show(value)}", [*blocks, masses])


def _chart(finding: Finding, triangles: Mapping[str, Triangle], value: float | None) -> Chart:
    return xy_chart(
        f"How well each value of {finding.title} fits each diagnosis",
        [
            Series(name, list(zip(corners, (0, 1, 0), strict=True)), line=True)
            for name, corners in triangles.items()
        ],
        Axis(f"{finding.title} ({finding.unit})" if finding.unit else finding.title),
        Axis("Membership", (0, 1)),
        marked=None if value is None else (value, finding.show(value)),
    )


def _combined(cases: Cases, combination: Combination, sources: Mapping[str, Masses]) -> list[Block]:
    ranked = list(combination.masses.items())
    blocks: list[Block] = [_mass_table(cases, ranked[:MOST_SHOWN], 4)]
    if rest := ranked[MOST_SHOWN:]:
        blocks.append(
            Paragraph(f"{len(rest):,} more sets share {sum(mass for _, mass in rest):.4f}.", "muted")
        )
    if combination.error >= 0.00005:
        approximate = (
            f"There were too many sets to keep. Each mass is right to within {combination.error:.4f}."
        )
        blocks.append(Paragraph(approximate, "warning"))
    if outside := [name for name, source in sources.items() if list(source) == [NONE]]:
        blocks.append(Paragraph(f"Outside every triangle: {', '.join(outside)}.", "warning"))
    elif list(combination.masses) == [NONE]:
        blocks.append(Paragraph("The measurements conflict: no diagnosis fits them all.", "warning"))
    caveat = (
        "Masses are not probabilities, and one measurement that fits well cancels the doubt of the others. "
        "To know whether a case is unfamiliar, learn rules and consult them."
    )
    return [*blocks, Paragraph(caveat, "muted")]


def _mass_table(cases: Cases, sets: Sequence[tuple[frozenset[str], float]], digits: int) -> Table:
    rows: list[list[Cell]] = [
        [" or ".join(_ordered(cases, diagnoses)) or "(none of these)", decimal(mass, digits)]
        for diagnoses, mass in sets
    ]
    return Table(["Diagnoses", "Mass"], rows)


def _listed(cases: Cases, source: Masses) -> list[dict[str, Any]]:
    return [{"diagnoses": _ordered(cases, diagnoses), "mass": mass} for diagnoses, mass in source.items()]


def _ordered(cases: Cases, diagnoses: frozenset[str]) -> list[str]:
    return [name for name in cases.diagnoses if name in diagnoses]
