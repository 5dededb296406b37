"""Open-world evidence as a document: triangles, each measurement's masses, and their combination."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.inference.unfamiliar.deng import MARGIN, NONE, Combination, Masses, combine, masses, triangle_of
from whydx.kb.answers import finding_named, parse_answer, split_answer
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import FEWEST_CASES, Finding, Triangle
from whydx.kb.text import find
from whydx.views.document import Block, Cell, Chart, Document, Paragraph, Section, Table, decimal
from whydx.views.render.charts import Axis, Series, xy_chart

MOST_SHOWN = 12
"""Sets of diagnoses in the combination."""
MOST_MARGIN = 10

Triangles = Mapping[str, Mapping[str, Triangle]]


def evidence_document(cases: Cases, answers: Sequence[str], margin: float | None = None) -> Document:
    """With answers it covers their measurements, and without any it shows the triangles of all."""
    margin = MARGIN if margin is None else margin
    triangles = _triangles(cases, margin)
    values = _values(cases, triangles, answers)
    weighed = [name for name in cases.diagnoses if any(name in table for table in triangles.values())]
    sources = {
        name: masses(triangles[name], value, [d for d in weighed if d not in triangles[name]])
        for name, value in values.items()
    }
    shown = {name: triangles[name] for name in values or triangles}
    sections = [
        Section(
            cases.findings[name].title
            if name not in values
            else f"{name} = {cases.findings[name].show(values[name])}",
            _measurement(cases, cases.findings[name], table, values.get(name), sources.get(name)),
        )
        for name, table in shown.items()
    ]
    combination = combine(list(sources.values())) if sources else None
    if combination:
        sections.append(Section("Combined by Deng's rule", _combined(cases, combination, sources)))
    unweighed = [name for name in cases.diagnoses if name not in weighed]
    notes = [f"Left out: {what} ({why})." for what, why in cases.left_out]
    if unweighed:
        notes.append(
            f"Not weighed, having fewer than {FEWEST_CASES} measured cases: {', '.join(unweighed)}. "
            "They count under 'none of these'."
        )
    if not values:
        notes.append("To weigh a case, give its measurements with --answer NAME=VALUE.")
    data = {
        "margin": margin,
        "triangles": {
            name: {d: list(corners) for d, corners in table.items()} for name, table in shown.items()
        },
        "answers": values,
        "masses": {name: _listed(cases, source) for name, source in sources.items()},
        "combined": _listed(cases, combination.masses) if combination else None,
        "error": combination.error if combination else None,
        "not_weighed": unweighed,
    }
    return Document(f"Evidence for {cases.target}", sections, footer=notes, data=data)


def _triangles(cases: Cases, margin: float) -> Triangles:
    if not 0 <= margin <= MOST_MARGIN:
        raise InputError(f"--margin is from 0 to {MOST_MARGIN} standard deviations, not {margin:g}.")
    triangles = {
        name: {diagnosis: triangle_of(part, margin) for diagnosis, part in numbers.items()}
        for name, numbers in _measured(cases)
    }
    if not triangles:
        raise InputError(
            f"{cases.source}: evidence needs a column of numbers that is filled in for {FEWEST_CASES} "
            "or more cases of one diagnosis, and there is none."
        )
    return triangles


def _values(cases: Cases, triangles: Triangles, answers: Sequence[str]) -> dict[str, float]:
    values: dict[str, float] = {}
    for text in answers:
        try:
            name, value = _value(cases, triangles, text)
            if name in values:
                raise InputError(f"'{name}' is given twice. Keep one.")
        except InputError as error:
            raise InputError(f"--answer {text}: {error}") from error
        if value is not None:
            values[name] = value
    return values


def _value(cases: Cases, triangles: Triangles, text: str) -> tuple[str, float | None]:
    name, answer = split_answer(text, cases.findings)
    if left_out := find(name, reasons := dict(cases.left_out)):
        raise InputError(f"that column was left out: {reasons[left_out]}.")
    finding = finding_named(name, cases.findings)
    if not finding.numeric:
        raise InputError(f"'{finding.name}' is a category. Only measurements have triangles.")
    if finding.name not in triangles:
        raise InputError(f"no diagnosis has {FEWEST_CASES} cases with a value for '{finding.name}'.")
    value = parse_answer(finding, answer)
    return finding.name, None if value is None else float(value)


def _measurement(
    cases: Cases,
    finding: Finding,
    triangles: Mapping[str, Triangle],
    value: float | None,
    source: Masses | None,
) -> list[Block]:
    width = max(t.high for t in triangles.values()) - min(t.low for t in triangles.values())
    digits = max(2 - math.floor(math.log10(width)), 0) if 0 < width < math.inf else 2
    rows = [[name, *(decimal(corner, digits) for corner in triangle)] for name, triangle in triangles.items()]
    blocks: list[Block] = [
        Table(["Diagnosis", "From", "Peak", "To"], rows),
        _chart(finding, triangles, value),
    ]
    return blocks if source is None else [*blocks, _mass_table(cases, list(source.items()), 2)]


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


def _measured(cases: Cases) -> Iterator[tuple[str, dict[str, Floats]]]:
    """Each measurement's numbers by diagnosis, where there are enough of them."""
    groups = [np.flatnonzero(cases.labels == d) for d in range(len(cases.diagnoses))]
    for name, finding in cases.findings.items():
        if finding.numeric:
            column, known = cases.columns[name], cases.known(name)
            parts = zip(cases.diagnoses, (column[group[known[group]]] for group in groups), strict=True)
            if numbers := {diagnosis: part for diagnosis, part in parts if len(part) >= FEWEST_CASES}:
                yield name, numbers
