"""Weighing one case's measurements against a table: triangles, masses and Deng's combination."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from whydx.inference.unfamiliar.deng import MARGIN, Combination, Masses, combine, masses, triangle_of
from whydx.kb.answers import finding_named, parse_answer, split_answer
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import FEWEST_CASES, Triangle
from whydx.kb.text import find

MOST_MARGIN = 10

Triangles = dict[str, dict[str, Triangle]]
"""By measurement and diagnosis."""


@dataclass(frozen=True)
class Weighing:
    margin: float
    triangles: Triangles
    """Of the measurements that were given or, without any, of all."""
    values: dict[str, float]
    masses: dict[str, Masses]
    combination: Combination | None
    unweighed: list[str]
    """The diagnoses with too few measured cases."""


def weigh(cases: Cases, answers: Iterable[str], margin: float = MARGIN) -> Weighing:
    """Each answer is `NAME=VALUE`."""
    triangles, values = _triangles(cases, margin), dict[str, float]()
    for text in answers:
        try:
            name, value = _measurement(cases, triangles, text)
            if name in values:
                raise InputError(f"'{name}' is given twice. Keep one.")
        except InputError as error:
            raise InputError(f"--answer {text}: {error}") from error
        if value is not None:
            values[name] = value
    weighed = [name for name in cases.diagnoses if any(name in table for table in triangles.values())]
    sources = {
        name: masses(triangles[name], value, [d for d in weighed if d not in triangles[name]])
        for name, value in values.items()
    }
    return Weighing(
        margin=margin,
        triangles={name: triangles[name] for name in values or triangles},
        values=values,
        masses=sources,
        combination=combine(list(sources.values())) if sources else None,
        unweighed=[name for name in cases.diagnoses if name not in weighed],
    )


def _triangles(cases: Cases, margin: float) -> Triangles:
    if not 0 <= margin <= MOST_MARGIN:
        raise InputError(f"--margin is from 0 to {MOST_MARGIN} standard deviations, not {margin:g}.")
    triangles: Triangles = {}
    rows = {diagnosis: np.flatnonzero(cases.labels == d) for d, diagnosis in enumerate(cases.diagnoses)}
    for name in (name for name, finding in cases.findings.items() if finding.numeric):
        for diagnosis, own in rows.items():
            numbers = cases.columns[name][own]
            if len(known := numbers[~np.isnan(numbers)]) >= FEWEST_CASES:
                triangles.setdefault(name, {})[diagnosis] = triangle_of(known, margin)
    if not triangles:
        raise InputError(
            f"{cases.source}: evidence needs a column of numbers that is filled in for {FEWEST_CASES} "
            "or more cases of one diagnosis, and there is none."
        )
    return triangles


def _measurement(cases: Cases, triangles: Triangles, text: str) -> tuple[str, float | None]:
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
