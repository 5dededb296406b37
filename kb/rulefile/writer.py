"""Writing a knowledge base as YAML that is pleasant to read and edit.

Each part is a list of lines, indented as at the top level, so that one part can be put into an edited file.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import dropwhile
from operator import not_
from statistics import mode
from typing import Self

from whydx.kb import limits
from whydx.kb.conditions import Between, Condition, Value
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, write_text
from whydx.kb.model import Diagnosis, Example, Expected, Finding, Frequencies, KnowledgeBase, Rule
from whydx.kb.rulefile.schema import FORMAT
from whydx.kb.text import format_number

HEADER = """\
# A whydx rule file. Change it in any text editor, then run `whydx check` on it.
#   findings  What is asked. Add `question:`, `unit:`, `range: [30, 45]`, or `cost: 20` for a costly test.
#   rules     `if` all conditions hold, `then` the diagnosis. `enabled: false` switches a rule off.
#             A condition is a value, [any, of, these], {not: value}, or above, at_least, below, at_most.
#             support = cases it is right on / all cases; confidence = the same / cases it matches.
#   After editing a rule, `whydx recount` refreshes its figures. Leave `counted` and `mined` as they are.
"""
METHOD_COMMENTS = {
    "points": "each rule that fires adds its points to its diagnosis",
    "first-match": "the first rule below that fires decides",
    "cmar": "the rules that fire vote, each weighted by its chi-squared",
    "cpar": "the best five rules that fire for each diagnosis are averaged",
}
FIGURES_COMMENT = (
    "# Written by `whydx learn` and `whydx recount`, for answers that are unknown. No need to edit below."
)

MANY_RULES, MANY_DIAGNOSES = 200, 12
"""Past these, each rule, and each finding's figures, take one line."""

_PLAIN = re.compile(r"(\w|[+°(<]|-(?=\w))[\w .+/()<>=%°'≤≥-]*")
_PLAIN_PROSE = re.compile(r"(?!.*: )(?!.* #)\w[^\n]*[^:]")
_SPECIAL = re.compile(r"(?i)null|<<|\d{4}-\d\d?-\d\d?\b.*|[-+]?0[bx]_+")
"""What other YAML readers take for nothing, a merge or a date, or fail on."""
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]")


def scalar(value: Value | None, prose: bool = False) -> str:
    """Text in quotes only where YAML needs them. Prose, on a line of its own, needs fewer."""
    if not isinstance(value, str):
        # To other YAML readers an exponent without a decimal point is text.
        return '"?"' if value is None else re.sub(r"^(-?\d+)e", r"\1.0e", format_number(value))
    plain = _PLAIN.fullmatch(value) or (prose and _PLAIN_PROSE.fullmatch(value))
    if plain and value.isprintable() and value == value.strip() and not _SPECIAL.fullmatch(value):
        return value
    if '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _key(name: str) -> str:
    if len(written := scalar(name)) > limits.NAME_CHARACTERS:
        raise InputError(f"The name '{name[:40]}...' is too long for a rule file. Shorten it.")
    return written


def listed(values: Iterable[Value]) -> str:
    return f"[{', '.join(map(scalar, values))}]"


def _one_or_more(names: Sequence[str]) -> str:
    return listed(names) if len(names) > 1 else "".join(map(scalar, names))


def braced(entries: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{_key(key)}: {text}" for key, text in entries.items() if text) + "}"


def block(entries: Mapping[str, str | list[str]]) -> list[str]:
    """A line for each key with text, a nested block for each with lines, and nothing for an empty one."""
    lines = []
    for key, entry in entries.items():
        if entry and isinstance(entry, str):
            lines.append(f"{_key(key)}: {entry}")
        elif entry:
            lines += [f"{_key(key)}:", *(f"  {line}" if line else "" for line in entry)]
    return lines


def _prose(owner: object, *keys: str) -> dict[str, str]:
    return {key: scalar(text, prose=True) for key in keys if (text := getattr(owner, key))}


def _percentage(share: float | None) -> str:
    return "" if share is None else f"{scalar(round(share * 100, 10))}%"


def _item(lines: list[str]) -> list[str]:
    return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]


def _test(condition: Condition) -> str:
    if isinstance(condition, Between):
        if condition.low == condition.high and not condition.empty:
            return scalar(condition.low)
        return braced({key: scalar(bound) for key, bound in condition.bounds.items()})
    values = _one_or_more(condition.values) or "[]"
    return f"{{not: {values}}}" if condition.negated else values


def _conditions(conditions: Iterable[Condition]) -> list[str]:
    return block({condition.finding: _test(condition) for condition in conditions})


def finding_lines(finding: Finding) -> list[str]:
    renamed = {value: _one_or_more(texts) for value, texts in finding.values_in_tables.items()}
    kind = {
        "synonyms": listed(finding.synonyms) if finding.synonyms else "",
        "type": "number" if finding.numeric else "",
        "values": listed(finding.values) if finding.values else "",
        "labels": braced({v: scalar(text) for v, text in finding.labels.items()}) if finding.labels else "",
        "in_tables": _one_or_more(finding.in_tables),
        "values_in_tables": braced(renamed) if renamed else "",
        "unit": scalar(finding.unit) if finding.unit else "",
        "range": listed(finding.range) if finding.range else "",
        "cost": scalar(finding.cost) if finding.cost != 1 else "",
        "derived": "true" if finding.derived else "",
        "otherwise": scalar(finding.otherwise) if finding.otherwise is not None else "",
    }
    described = {**_prose(finding, "label", "question", "help"), **kind}
    return block({finding.name: block({**described, "ask_if": _conditions(finding.ask_if)})})


def diagnosis_lines(diagnosis: Diagnosis, method: str) -> list[str]:
    figures = {
        "base": scalar(diagnosis.base) if method == "points" else "",
        "cases": "" if diagnosis.cases is None else str(diagnosis.cases),
        "in_tables": _one_or_more(diagnosis.in_tables),
        "flag_at": _percentage(diagnosis.flag_at),
    }
    entries = {**_prose(diagnosis, "label", "code"), **figures, **_prose(diagnosis, "advice")}
    return block({diagnosis.name: block(entries) or "{}"})


def rule_figures(rule: Rule) -> dict[str, str]:
    """The keys that counting and fitting write; empty text for one that the rule lacks."""
    support, confidence = _percentage(rule.stated_support), _percentage(rule.stated_confidence)
    if rule.counts:
        correct, matched, total = rule.counts
        support, confidence = f"{correct}/{total}", f"{correct}/{matched}"
    points = "" if rule.points is None else scalar(rule.points)
    return {"points": points, "support": support, "confidence": confidence, "counted": rule.counted}


def _rule_lines(rule: Rule, short: bool) -> list[str]:
    """In a `short` file a mined rule takes one line."""
    tests = {condition.finding: _test(condition) for condition in rule.conditions}
    then = braced({rule.derives[0]: scalar(rule.derives[1])}) if rule.derives else ""
    prose = _prose(rule, "alert", "note", "source")
    entries = {
        "id": scalar(rule.id),
        "enabled": "" if rule.enabled else "false",
        "if": braced(tests),
        "then": scalar(rule.diagnosis) if rule.diagnosis else then,
        "decides": "true" if rule.decides else "",
        "excludes": listed(rule.excludes) if rule.excludes else "",
        **prose,
        **rule_figures(rule),
        "mined": rule.mined,
    }
    if short and rule.mined and not prose:
        return [f"- {braced(entries)}"]
    return ["", *_item(block({**entries, "if": block(tests)}))]


def _example_lines(example: Example) -> list[str]:
    entries = {
        "name": scalar(example.name, prose=True),
        "answers": braced({name: scalar(value) for name, value in example.answers.items()}),
        **_prose(example, "expect", "status"),
        "alerts": "" if example.alerts is None else listed(example.alerts),
    }
    return _item(block(entries))


def _frequency_entry(table: Frequencies, sizes: Mapping[str, int]) -> str | list[str]:
    """With `sizes` it takes one line, less the diagnoses in which every case gave the usual answer."""
    counts, others = table.counts, ""
    if sizes and table.values and counts.keys() == sizes.keys():
        unanimous = {
            name: row.index(max(row)) for name, row in counts.items() if max(row) == sum(row) == sizes[name]
        }
        if unanimous:
            usual = mode(unanimous.values())
            counts = {name: row for name, row in counts.items() if unanimous.get(name) != usual}
            others = scalar(table.values[usual])
    rows = {name: listed(row) for name, row in counts.items()}
    entries = {
        "values" if table.values else "cuts": listed(table.values or table.cuts),
        "whole": "true" if table.whole else "",
        "counts": braced(rows) if rows else "",
        "others": others,
        "pooled": listed(table.pooled) if table.pooled else "",
    }
    return braced(entries) if sizes else block({**entries, "counts": block(rows)})


def _sizes(kb: KnowledgeBase) -> dict[str, int]:
    """Of many diagnoses: the cases of each that has rows in the frequencies."""
    sizes: dict[str, int] = {}
    for table in kb.frequencies.values() if len(kb.diagnoses) > MANY_DIAGNOSES else ():
        for name, row in table.counts.items():
            sizes[name] = max(sizes.get(name, 0), sum(row))
    return {name: sizes[name] for name in kb.diagnoses if name in sizes}


def _expected_lines(expected: Expected) -> list[str]:
    entries: dict[str, str | list[str]] = {}
    for key, entry in vars(expected).items():
        if isinstance(entry, Mapping):
            entries[key] = block({name: f"{part}/{whole}" for name, (part, whole) in entry.items()})
        elif isinstance(entry, bool):
            entries[key] = "" if entry else "false"
        elif entry not in (None, ""):
            entries[key] = scalar(entry)
    return block(entries)


def figure_entries(kb: KnowledgeBase) -> dict[str, str | list[str]]:
    """The keys at the end of the file."""
    evidence, sizes = [], _sizes(kb)
    if kb.evidence:
        triangles = {
            name: (braced if sizes and table else block)(
                {diagnosis: listed(triangle) for diagnosis, triangle in table.items()}
            )
            for name, table in kb.evidence.triangles.items()
        }
        evidence = block({"threshold": scalar(kb.evidence.threshold), "triangles": block(triangles)})
    return {
        "expected": _expected_lines(kb.expected) if kb.expected else "",
        "learned": block({key: scalar(text) for key, text in kb.learned.items()}),
        "fitted": kb.fitted,
        "softening": scalar(kb.softening) if kb.softening != 1 else "",
        "sizes": braced({name: str(size) for name, size in sizes.items()}) if sizes else "",
        "frequencies": block(
            {name: _frequency_entry(table, sizes) for name, table in kb.frequencies.items()}
        ),
        "evidence": evidence,
    }


def to_yaml(kb: KnowledgeBase) -> str:
    heading = {
        "format": str(FORMAT),
        **_prose(kb, "name", "description", "language", "opening", "target"),
        "needs_a_sign": "true" if kb.needs_a_sign else "",
        "method": f"{kb.method}  # {METHOD_COMMENTS[kb.method]}",
        **_prose(kb, "default"),
        "default_confidence": "/".join(map(str, kb.default_counts or ())),
        "min_probability": scalar(kb.min_probability) if kb.min_probability != 0.5 else "",
    }
    diagnoses = [line for d in kb.diagnoses.values() for line in diagnosis_lines(d, kb.method)]
    rules = [line for rule in kb.rules for line in _rule_lines(rule, len(kb.rules) > MANY_RULES)]
    figures = block(figure_entries(kb))
    sections = [
        block(heading),
        block({"findings": [line for f in kb.findings.values() for line in finding_lines(f)] or "{}"}),
        block({"diagnoses": diagnoses}),
        block({"rules": list(dropwhile(not_, rules)) or "[]"}),
        block({"examples": [line for example in kb.examples for line in _example_lines(example)]}),
        figures and [FIGURES_COMMENT, *figures],
    ]
    return HEADER + "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def save(kb: KnowledgeBase, path: FilePath) -> None:
    """Write the rule file, whole or not at all. One that was loaded keeps its comments and layout."""
    write_text(path, kb.text or to_yaml(kb))


class RuleFile(KnowledgeBase):
    """A knowledge base as a program is given it: with `.save(path)`, which a changed copy has too."""

    save = save

    @classmethod
    def of(cls, kb: KnowledgeBase) -> Self:
        return cls(**{field.name: getattr(kb, field.name) for field in fields(kb) if field.init})

    def __eq__(self, other: object) -> bool:
        compared = [field.name for field in fields(self) if field.compare]
        return isinstance(other, KnowledgeBase) and all(
            getattr(self, name) == getattr(other, name) for name in compared
        )
