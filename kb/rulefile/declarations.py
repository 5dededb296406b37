"""The findings that a rule file declares, and its conditions, which are typed by those declarations."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from whydx.kb.answers import parse_answer
from whydx.kb.conditions import Between, Condition, OneOf, Value
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.rulefile.shapes import Fields, Report, within
from whydx.kb.text import folded, format_number, parse_number, suggest

_BOUNDS: dict[str, Callable[[str, float], Between]] = {
    "above": lambda name, bound: Between(name, low=bound),
    "at_least": lambda name, bound: Between(name, low=bound, low_included=True),
    "below": lambda name, bound: Between(name, high=bound, high_included=False),
    "at_most": lambda name, bound: Between(name, high=bound),
}


class Names:
    """Declared names, found under any spelling."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self.kind = kind
        self.names = {folded(name): name for name in names}

    def get(self, text: str) -> str | None:
        return self.names.get(folded(text))

    def need(self, text: str, line: int, report: Report) -> str | None:
        if (name := self.get(text)) is None:
            report(line, f"'{text}' is not {self.kind}. {suggest(text, self.names.values())}")
        return name


class Declarations:
    """A finding whose declaration is faulty keeps its name, so it is reported once, not at each use."""

    def __init__(self, section: Fields, report: Report) -> None:
        self.names = Names("a declared finding", section.lines)
        self.findings: dict[str, Finding] = {}
        reports = {name: within(f"finding '{name}'", report) for name in section}
        for name, fields in section.items():
            if fields.whole and (finding := _finding(name, fields, section.lines[name], reports[name])):
                self.findings[name] = finding
        self.values = {name: Names(f"a value of '{name}'", f.values) for name, f in self.findings.items()}
        for name, finding in self.findings.items():
            if gate := section[name].get("ask_if"):
                self.findings[name] = replace(finding, ask_if=self.conditions(gate, reports[name]) or ())

    def finding(self, text: str, line: int, report: Report) -> Finding | None:
        return self.findings.get(self.names.need(text, line, report) or "")

    def conditions(self, fields: Fields, report: Report) -> tuple[Condition, ...] | None:
        found: list[Condition | None] = []
        for text, test in fields.items():
            line = fields.lines[text]
            finding = self.finding(text, line, report)
            if finding is None or (isinstance(test, Fields) and not test.whole):
                found.append(None)
            elif finding.numeric:
                found.append(_between(finding, test, line, report))
            else:
                found.append(self._one_of(finding, test, line, report))
        return tuple(filter(None, found)) if fields.whole and None not in found else None

    def _one_of(self, finding: Finding, test: Any, line: int, report: Report) -> OneOf | None:
        negated = isinstance(test, Fields)
        if negated and list(test) != ["not"]:
            mend = f"Name its values ({', '.join(finding.values[:8])}), or declare it with 'type: number'."
            report(line, f"'{finding.name}' is not a number, so it takes no bounds. {mend}")
            return None
        texts = one_or_more(test["not"] if negated else test)
        values = [self.values[finding.name].need(text, line, report) for text in texts]
        if None in values:
            return None
        return OneOf(finding.name, tuple(dict.fromkeys(filter(None, values))), negated)


def one_or_more(listed: str | Iterable[str]) -> tuple[str, ...]:
    return (listed,) if isinstance(listed, str) else tuple(listed)


def _between(finding: Finding, test: Any, line: int, report: Report) -> Between | None:
    if isinstance(test, str) and (exactly := parse_number(test)) is not None:
        return Between(finding.name, exactly, exactly, low_included=True)
    if isinstance(test, Fields) and test and "not" not in test:
        return reduce(Between.__and__, (_BOUNDS[key](finding.name, bound) for key, bound in test.items()))
    report(
        line,
        f"'{finding.name}' is a number. Give bounds, such as {{above: 38}} or {{at_least: 1, below: 3}}.",
    )
    return None


def _finding(name: str, fields: Fields, line: int, report: Report) -> Finding | None:
    numeric, values = fields.get("type") == "number", fields.get("values", [])
    if numeric:
        numbers = [parse_number(value) for value in values]
        values = [format_number(number) for number in numbers if number is not None]
    low, high = fields.get("range", (0, 0))
    faults = {
        "Give its 'values', such as [yes, no], or 'type: number'.": not numeric and not values,
        "The 'values' of a number must all be numbers.": len(values) < len(fields.get("values", [])),
        "A value is listed twice. Keep one.": len(set(map(folded, values))) < len(values),
        "Only a number has a 'range'. Add 'type: number'.": not numeric and "range" in fields,
        "Write its 'range' with the lower number first.": low > high,
        "A derived finding has 'values', not 'type: number'.": fields.get("derived") and numeric,
        "A derived finding is never asked. Remove 'ask_if'.": fields.get("derived") and "ask_if" in fields,
        "'otherwise' needs 'ask_if' or 'derived: true'.": (
            "otherwise" in fields and not (fields.get("derived") or fields.get("ask_if"))
        ),
    }
    for fault in filter(faults.get, faults):
        report(line, fault)
    if any(faults.values()):
        return None
    names, labels = Names("one of its values", values), fields.get("labels", Fields(line))
    renamed = fields.get("values_in_tables", Fields(line))
    finding = Finding(
        name,
        tuple(values),
        numeric,
        labels={
            known: text for v, text in labels.items() if (known := names.need(v, labels.lines[v], report))
        },
        range=(low, high) if "range" in fields else None,
        synonyms=tuple(fields.get("synonyms", ())),
        in_tables=one_or_more(fields.get("in_tables", ())),
        values_in_tables={
            known: one_or_more(texts)
            for v, texts in renamed.items()
            if (known := names.need(v, renamed.lines[v], report))
        },
        line=line,
        **{
            key: fields[key]
            for key in ("label", "question", "help", "unit", "cost", "derived")
            if key in fields
        },
    )
    if "otherwise" not in fields:
        return finding
    return replace(finding, otherwise=answer(finding, fields["otherwise"], fields.lines["otherwise"], report))


def answer(finding: Finding, text: str, line: int, report: Report) -> Value | None:
    try:
        return parse_answer(finding, text)
    except InputError as error:
        report(line, str(error))
        return None
