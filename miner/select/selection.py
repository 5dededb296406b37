"""Choosing which findings are worth asking."""

from typing import TYPE_CHECKING

from whydx.kb.errors import InputError
from whydx.kb.text import suggest
from whydx.miner.method import Progress, unwatched

if TYPE_CHECKING:
    from whydx.kb.cases import Cases

SELECTIONS = ("forest", "reduct", "key")


def check_selection(method: str) -> None:
    if method not in SELECTIONS:
        raise InputError(f"There is no way to select called '{method}'. {suggest(method, SELECTIONS)}")


def select(cases: "Cases", method: str, progress: Progress = unwatched) -> tuple[str, ...]:
    """The chosen findings, in the table's order.

    A reduct is of the kind that keeps each case's distribution of diagnoses, which loses the least. Where
    no finding tells any cases apart, there is nothing to choose by, and all are kept.
    """
    from whydx.miner.select.forest_search import search_forests
    from whydx.miner.select.reducts import find_key, find_reduct
    from whydx.miner.select.rough_sets import Tolerance

    check_selection(method)
    if method == "forest":
        return search_forests(cases, progress=progress).findings
    tolerance = Tolerance(cases)
    found = find_key(tolerance, progress) if method == "key" else find_reduct(tolerance, progress=progress)
    return found.findings or tuple(cases.findings)
