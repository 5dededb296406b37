"""The list of rules, searched, sorted and cut into pages."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from whydx.inference.explain.explanation import ShownRule
from whydx.inference.explain.shown_rules import describe, diagnosis_title
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.text import bare, folded
from whydx.views.wording import Words

PAGE_SIZE = 100
FIELDS = ("search", "diagnosis", "finding", "order", "sort", "page")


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
    filters: dict[str, dict[str, str]]
    """For each filter, the titles of its choices by their names."""
    asked: Mapping[str, str]
    column: str
    descending: bool
    page: int
    pages: int

    @property
    def order(self) -> str:
        return f"-{self.column}" if self.descending else self.column

    def order_for(self, column: str) -> str:
        """What choosing a column does: figures start from the largest, and a second time turns it round."""
        descending = not self.descending if column == self.column else column in _FIGURES
        return f"-{column}" if descending else column


def list_rules(kb: KnowledgeBase, words: Words, asked: Mapping[str, str], linked: str | None) -> Listing:
    """Rules without a figure sort last. A link to a rule leads to the page that holds it."""
    order = asked.get("sort") or asked.get("order", "")
    column = order.removeprefix("-") if order.removeprefix("-") in _KEYS else "rule"
    rows = [_row(place, describe(kb, rule), words) for place, rule in enumerate(kb.rules)]
    columns = [key for key, value in _KEYS.items() if any(value(row) is not None for row in rows)]
    rows = [
        row for row in rows if _about(kb.rules[row.place], asked) and _holds(row, asked.get("search", ""))
    ]
    key, descending = _KEYS[column], order.startswith("-")
    ordered = sorted((row for row in rows if key(row) is not None), key=key, reverse=descending)
    ordered += [row for row in rows if key(row) is None]
    pages = max(math.ceil(len(rows) / PAGE_SIZE), 1)
    page = next((number for number in range(1, pages + 1) if str(number) == asked.get("page")), 1)
    page = next((place // PAGE_SIZE + 1 for place, row in enumerate(ordered) if row.rule.id == linked), page)
    shown = ordered[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    filters = {
        "diagnosis": {name: diagnosis_title(kb, name) for name in kb.diagnoses},
        "finding": {name: finding.title for name, finding in kb.findings.items()},
    }
    return Listing(shown, len(rows), columns, filters, asked, column, descending, page, pages)


def _about(rule: Rule, asked: Mapping[str, str]) -> bool:
    findings = [condition.finding for condition in rule.conditions]
    if rule.derives:
        findings.append(rule.derives[0])
    diagnoses = [rule.diagnosis, *rule.excludes]
    return asked.get("diagnosis", "") in ("", *diagnoses) and asked.get("finding", "") in ("", *findings)


def _holds(row: Row, search: str) -> bool:
    """Every word of the search, whole. One typed without accents matches with any."""
    if not (wanted := _words(folded(search))):
        return not search
    text = " ".join([row.rule.id, row.conditions, row.conclusion, *row.remarks])
    return wanted <= _words(f"{folded(text)} {bare(text)}")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text))


def _row(place: int, rule: ShownRule, words: Words) -> Row:
    conclusion = words("raised", message=rule.then) if rule.kind == "alert" else words.conclusion(rule)
    remarks = [*filter(None, [words.caveat(rule), *words.remarks(rule)])]
    return Row(place, rule, words.all_of(rule.conditions, in_case=False), conclusion, remarks)
