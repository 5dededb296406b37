"""The list of rules, searched, sorted and cut into pages."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from whydx.inference.explain.explanation import ShownRule
from whydx.inference.explain.shown_rules import describe
from whydx.kb.model import KnowledgeBase
from whydx.kb.text import bare
from whydx.views.wording import Words

PAGE_SIZE = 100


class Row(NamedTuple):
    place: int
    rule: ShownRule
    conditions: str
    conclusion: str
    remarks: list[str]


_KEYS: dict[str, Callable[[Row], Any]] = {
    "rule": lambda row: row.place,
    "if": lambda row: bare(row.conditions),
    "then": lambda row: bare(row.conclusion),
    "points": lambda row: row.rule.weight,
    "support": lambda row: row.rule.support,
    "confidence": lambda row: row.rule.confidence,
}
_FIGURES = ("points", "support", "confidence")


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    found: int
    columns: list[str]
    search: str
    column: str
    descending: bool
    page: int
    pages: int
    just_sorted: bool

    @property
    def order(self) -> str:
        return "-" * self.descending + self.column

    def order_for(self, column: str) -> str:
        """What choosing a column does: figures start from the largest, and a second time turns it round."""
        return "-" * (not self.descending if column == self.column else column in _FIGURES) + column


def list_rules(kb: KnowledgeBase, words: Words, form: Mapping[str, str]) -> Listing:
    """Every word of the search must occur, with or without its accents. Rules without a figure sort last."""
    search, order = form.get("search", ""), form.get("sort") or form.get("order", "")
    column = order.removeprefix("-") if order.removeprefix("-") in _KEYS else "rule"
    rows = [_row(place, describe(kb, rule), words) for place, rule in enumerate(kb.rules)]
    columns = [key for key, value in _KEYS.items() if any(value(row) is not None for row in rows)]
    if wanted := set(bare(search).split()):
        texts = (bare(" ".join([row.rule.id, row.conditions, row.conclusion, *row.remarks])) for row in rows)
        rows = [row for row, text in zip(rows, texts, strict=True) if all(word in text for word in wanted)]
    key, descending = _KEYS[column], order.startswith("-")
    ordered = sorted((row for row in rows if key(row) is not None), key=key, reverse=descending)
    ordered += [row for row in rows if key(row) is None]
    pages = max(math.ceil(len(rows) / PAGE_SIZE), 1)
    page = next((number for number in range(1, pages + 1) if str(number) == form.get("page")), 1)
    shown = ordered[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return Listing(shown, len(rows), columns, search, column, descending, page, pages, "sort" in form)


def _row(place: int, rule: ShownRule, words: Words) -> Row:
    conclusion = words("raised", message=rule.then) if rule.kind == "alert" else words.conclusion(rule)
    remarks = [*filter(None, [words.caveat(rule), *words.remarks(rule)])]
    return Row(place, rule, words.all_of(rule.conditions, in_case=False), conclusion, remarks)
