"""The subgroups of `evaluate --by`."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb.errors import InputError
from whydx.kb.model import FEWEST_CASES
from whydx.kb.tables.reading import Reading
from whydx.kb.text import find, folded, format_number, suggest

MOST_GROUPS = 20
MOST_GRADES = 6


def subgroups(table: Path, target: str, column: str, reading: Reading) -> dict[str, NDArray[np.int64]]:
    """The rows of each value of a column, or of each quartile of a measurement. It need not be a finding.

    Values that few cases have share one group, so that no patient can be picked out.
    """
    reading = replace(reading, ignore=[name for name in reading.ignore if folded(name) != folded(column)])
    cases = reading.read(table, target)
    if not find(column, cases.findings) and find(column, [entry.what for entry in cases.left_out]):
        cases = replace(reading, categories=[*reading.categories, column]).read(table, target)
    if (name := find(column, cases.findings)) is None:
        raise InputError(
            f"{table}: '{column}' cannot divide the cases (--by). {suggest(column, cases.findings)}"
        )
    cells, known = cases.columns[name], cases.known(name)
    if not cases.findings[name].numeric:
        groups = {value: cells == v for v, value in enumerate(cases.findings[name].values)}
    elif len(grades := np.unique(cells[known])) <= MOST_GRADES:
        groups = {format_number(grade): cells == grade for grade in grades}
    else:
        cuts = pd.unique(np.nanquantile(cells, [0.25, 0.5, 0.75], method="lower"))
        bounds, quartile = [format_number(cut) for cut in cuts], np.searchsorted(cuts, cells)
        bands = [f"over {low} to {high}" for low, high in pairwise(bounds)]
        names = [f"up to {bounds[0]}", *bands, f"over {bounds[-1]}"]
        groups = {band: known & (quartile == q) for q, band in enumerate(names)}
    largest = sorted(groups, key=lambda value: -groups[value].sum())[:MOST_GROUPS]
    kept = {value: has for value, has in groups.items() if value in largest and has.sum() >= FEWEST_CASES}
    kept |= {"(other)": known & ~np.any([*kept.values()], axis=0), "(blank)": ~known}
    return {value: cases.rows[has] for value, has in kept.items() if has.any()}
