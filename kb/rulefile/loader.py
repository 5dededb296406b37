"""Loading a rule file, with every problem in it reported at once."""

import hashlib
from dataclasses import replace
from graphlib import CycleError
from pathlib import Path
from typing import Any

from whydx.kb import limits
from whydx.kb.errors import InputError, Problem, RuleFileError
from whydx.kb.files import FilePath, read_text
from whydx.kb.model import (
    Counts,
    Diagnosis,
    Evidence,
    Example,
    Expected,
    Frequencies,
    Rule,
    Triangle,
)
from whydx.kb.rulefile.declarations import Declarations, Names, answer, one_or_more
from whydx.kb.rulefile.schema import FORMAT, RULE_FILE
from whydx.kb.rulefile.shapes import Fields, Report, within
from whydx.kb.rulefile.writer import RuleFile
from whydx.kb.rulefile.yaml_nodes import compose
from whydx.kb.text import find, folded, suggest

BUNDLED = Path(__file__).parents[2] / "rules"


def load(path: FilePath) -> RuleFile:
    """The rule file at `path`, or the bundled one of that name. Raises InputError."""
    return loads(*read_rule_file(path))


def read_rule_file(path: FilePath) -> tuple[str, str]:
    """Its text, and what messages call it."""
    found = locate(path)
    return read_text(found, limits.RULE_FILE_BYTES), found.name if found.parent == BUNDLED else str(path)


def loads(text: str, source: str = "rules") -> RuleFile:
    kb, problems = parse(text, source)
    if kb is None or problems:
        raise RuleFileError(problems)
    return kb


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def locate(path: FilePath) -> Path:
    if Path(path).is_file():
        return Path(path)
    if name := find(str(path), bundled_names()):
        return BUNDLED / f"{name}.yaml"
    nearby = [*bundled_names(), *(str(other) for other in Path(path).parent.glob("*.y*ml"))]
    raise InputError(f"{path}: there is no such rule file, nor a bundled one. {suggest(str(path), nearby)}")


def copy_hint(path: FilePath) -> str:
    """For someone who gives a bundled name, though a copy of that name is at hand."""
    copy = Path(locate(path).name)
    if Path(path).is_file() or not copy.is_file() or copy.resolve().parent == BUNDLED.resolve():
        return ""
    return f"For your own copy, give its full name: {copy}."


def parse(text: str, source: str) -> tuple[RuleFile | None, list[Problem]]:
    """As much of the file as is sound, and what is wrong with the rest."""
    problems: list[Problem] = []
    text = text.lstrip("\ufeff")

    def report(line: int, message: str) -> None:
        if len(problems) >= limits.PROBLEMS:
            raise RuleFileError([*problems, Problem(source, line, "Stopped here, with too many problems.")])
        problems.append(Problem(source, line, message))

    try:
        top = RULE_FILE.read(compose(text, source), "the rule file", report)
        if top is not None and top.get("format", FORMAT) != FORMAT:
            newer = f"This is format {top['format']}, and this whydx reads format {FORMAT}. Upgrade whydx."
            return None, [Problem(source, top.lines["format"], newer)]
        complete = top is not None and all(key in top for key in ("findings", "diagnoses", "rules"))
        kb = (
            _Builder(top, report).build(source, hashlib.sha256(text.encode()).hexdigest())
            if complete
            else None
        )
    except RuleFileError as error:
        return None, error.problems
    if kb is not None:
        object.__setattr__(kb, "text", text)
    return kb, sorted(problems)


class _Builder:
    def __init__(self, top: Fields, report: Report) -> None:
        self.top, self.report = top, report
        self.method: str = top.get("method", "points")
        self.declared = Declarations(top["findings"], report)
        self.diagnoses = self._diagnoses(top["diagnoses"], top.lines["diagnoses"])
        self.diagnosis_names = Names("a declared diagnosis", self.diagnoses)
        self.alerts = Names(
            "an alert's id", (r["id"] for r in top["rules"] if "alert" in r.lines and "id" in r)
        )
        self.ids: dict[str, int] = {}

    def build(self, source: str, digest: str) -> RuleFile | None:
        top, tables = self.top, self.top.get("frequencies", {})
        rules = (self._rule(fields) for fields in top["rules"] if "id" in fields)
        kb = RuleFile(
            self.declared.findings,
            self.diagnoses,
            tuple(filter(None, rules)),
            self.method,
            examples=tuple(self._example(fields) for fields in top.get("examples", ()) if fields.whole),
            learned=dict(top.get("learned", {})),
            softening=top.get("softening", 1.0),
            frequencies=self._frequencies(tables),
            evidence=self._evidence(top.get("evidence")),
            expected=self._expected(top.get("expected")),
            counted_names={
                "findings": tuple(tables),
                "diagnoses": tuple(
                    {name: None for table in tables.values() for name in table.get("counts", ())}
                ),
            },
            source=source,
            digest=digest,
            **{
                key: top[key]
                for key in ("name", "description", "target", "language", "opening", "needs_a_sign", "fitted")
                if key in top
            },
            **self._verdict_settings(),
        )
        return self._without_cycles(kb) if self.diagnoses else None

    def _diagnoses(self, section: Fields | list[str], line: int) -> dict[str, Diagnosis]:
        if isinstance(section, list):
            if len(set(map(folded, section))) < len(section):
                self.report(line, "A diagnosis is listed twice. Keep one.")
            found = {name: Diagnosis(name, line=line) for name in section}
        else:
            found = {name: _diagnosis(name, section.get(name, {}), at) for name, at in section.lines.items()}
        if not 0 < len(found) <= limits.DIAGNOSES:
            self.report(line, f"Declare from 1 to {limits.DIAGNOSES} diagnoses, not {len(found)}.")
            return {}
        for diagnosis in found.values():
            if diagnosis.base and self.method != "points":
                self.report(diagnosis.line, f"diagnosis '{diagnosis.name}': {self._points_only('base')}")
        return found

    def _points_only(self, key: str) -> str:
        return f"'{key}' has no effect under 'method: {self.method}'. Remove it, or use 'method: points'."

    def _verdict_settings(self) -> dict[str, Any]:
        top, settings = self.top, dict[str, Any]()
        if "default" in top and self.method == "points":
            self.report(
                top.lines["default"], "'method: points' has no 'default'. Give that diagnosis a 'base'."
            )
        elif "default" in top:
            settings["default"] = self.diagnosis_names.need(top["default"], top.lines["default"], self.report)
        if isinstance(top.get("default_confidence"), float):
            self.report(top.lines["default_confidence"], "'default_confidence' needs counts, such as 41/44.")
        elif "default" in top:
            settings["default_counts"] = top.get("default_confidence")
        if "min_probability" in top:
            settings["min_probability"] = bar = _share(top["min_probability"]) or 0
            if not 0.5 <= bar < 1:
                self.report(top.lines["min_probability"], "'min_probability' is at least 50% and below 100%.")
        return settings

    def _rule(self, fields: Fields) -> Rule | None:
        report, same = within(f"rule {fields['id']}", self.report), folded(fields["id"])
        repeated = same in self.ids
        if repeated:
            report(fields.lines["id"], f"The rule on line {self.ids[same]} has this id too. Choose another.")
        self.ids.setdefault(same, fields.lines["id"])
        conditions = self.declared.conditions(fields["if"], report) if "if" in fields else None
        if conditions == ():
            report(fields.lines["if"], "'if' needs at least one condition, such as {cough: dry}.")
        conclusion = self._conclusion(fields, report)
        if repeated or not fields.whole or not conditions or conclusion is None:
            return None
        kept = ("points", "decides", "counted", "mined", "enabled", "note", "source")
        plain = {key: fields[key] for key in kept if key in fields}
        return Rule(
            fields["id"], conditions, line=fields.line, **conclusion, **plain, **_figures(fields, report)
        )

    def _conclusion(self, fields: Fields, report: Report) -> dict[str, Any] | None:
        then, line = fields.get("then"), fields.lines.get("then", fields.line)
        if not fields.whole and (then is None or isinstance(then, Fields)):
            return None
        if sum([then is not None, bool(fields.get("alert")), "excludes" in fields]) != 1:
            report(line, "Give either 'then', with a diagnosis, or 'alert', with a message, or 'excludes'.")
            return None
        if fields.get("decides") and not isinstance(then, str):
            report(fields.lines["decides"], "Only a rule that concludes a diagnosis 'decides'. Remove it.")
        if "points" in fields and not (isinstance(then, str) and self.method == "points"):
            useless = "Only a rule that concludes a diagnosis has 'points'. Remove them."
            report(fields.lines["points"], self._points_only("points") if isinstance(then, str) else useless)
        if "excludes" in fields:
            return self._excluded(fields["excludes"], fields.lines["excludes"], report)
        if then is None:
            return {"alert": fields["alert"]}
        if isinstance(then, Fields):
            derives = self._derived(then, line, report)
            return {"derives": derives} if derives else None
        if not self.diagnosis_names.get(then) and self.declared.names.get(then):
            report(line, f"'{then}' is a finding. To conclude it, write 'then: {{{then}: value}}'.")
            return None
        if self.method == "points" and "points" not in fields and not fields.get("decides") and fields.whole:
            report(line, "Add 'points', such as 'points: 2': what this rule adds to its diagnosis.")
        diagnosis = self.diagnosis_names.need(then, line, report)
        return {"diagnosis": diagnosis} if diagnosis else None

    def _excluded(self, listed: str | list[str], line: int, report: Report) -> dict[str, Any] | None:
        names = [self.diagnosis_names.need(text, line, report) for text in one_or_more(listed)]
        return None if None in names else {"excludes": tuple(dict.fromkeys(names))}

    def _derived(self, then: Fields, line: int, report: Report) -> tuple[str, str] | None:
        if len(then) != 1:
            report(line, "'then' concludes one finding. Write a rule for each.")
            return None
        [(name, text)] = then.items()
        finding = self.declared.finding(name, line, report)
        if finding and not finding.derived:
            report(line, f"'{finding.name}' is asked. To conclude it, declare it with 'derived: true'.")
        elif finding and (value := self.declared.values[finding.name].need(text, line, report)):
            return finding.name, value
        return None

    def _example(self, fields: Fields) -> Example:
        report, answers = within(f"example {fields['name']}", self.report), {}
        for name, text in fields["answers"].items():
            line = fields["answers"].lines[name]
            finding = self.declared.finding(name, line, report)
            if finding and finding.derived:
                report(line, f"'{finding.name}' is concluded by rules. Give the answers behind it.")
            elif finding:
                answers[finding.name] = answer(finding, text, line, report)
        example = Example(fields["name"], answers, status=fields.get("status"), line=fields.line)
        if "expect" in fields:
            expect = self.diagnosis_names.need(fields["expect"], fields.lines["expect"], report)
            example = replace(example, expect=expect)
        if "alerts" in fields:
            alerts = (self.alerts.need(text, fields.lines["alerts"], report) for text in fields["alerts"])
            example = replace(example, alerts=tuple(filter(None, alerts)))
        return example

    # Nobody should have to edit the figures at the end of the file, so those of a finding or a diagnosis that
    # has since been renamed or removed are passed over.

    def _frequencies(self, section: dict[str, Fields]) -> dict[str, Frequencies]:
        found, sizes = {}, self._by_diagnosis(self.top.get("sizes", {}))
        for text, fields in section.items():
            name = self.declared.names.get(text) or ""
            if name not in self.declared.findings or not fields.whole:
                continue
            values = tuple(
                self.declared.values[name].get(value) or value for value in fields.get("values", ())
            )
            cuts, pooled = tuple(fields.get("cuts", ())), tuple(fields.get("pooled", ()))
            counts = {d: tuple(row) for d, row in self._by_diagnosis(fields.get("counts", {})).items()}
            if usual := find(fields.get("others", ""), fields.get("values", ())):
                is_usual = [value == usual for value in fields["values"]]
                counts = {d: tuple(size if u else 0 for u in is_usual) for d, size in sizes.items()} | counts
            widths = {len(row) for row in (*counts.values(), pooled) if row}
            if widths - {len(values) or len(cuts) + 1} or list(cuts) != sorted(set(cuts)):
                damaged = (
                    "The counts do not fit the values or cuts. Delete this entry and run `whydx recount`."
                )
                self.report(fields.line, f"frequencies of '{name}': {damaged}")
            elif widths:
                found[name] = Frequencies(values, cuts, fields.get("whole", False), counts, pooled)
        return found

    def _evidence(self, fields: Fields | None) -> Evidence | None:
        if fields is None or not fields.whole or "threshold" not in fields:
            return None
        triangles = {}
        for text, table in fields.get("triangles", {}).items():
            finding = self.declared.findings.get(self.declared.names.get(text) or "")
            if any(corners != sorted(corners) for corners in table.values()):
                self.report(table.line, f"triangles of '{text}': Write each from lowest to highest.")
            elif finding and finding.numeric:
                triangles[finding.name] = {d: Triangle(*row) for d, row in self._by_diagnosis(table).items()}
        return Evidence(fields["threshold"], triangles)

    def _expected(self, fields: Fields | None) -> Expected | None:
        if fields is None or not fields.whole:
            return None
        entries = dict(fields)
        for key in entries.keys() & {"found", "flagged", "false_alarms"}:
            figures = self._by_diagnosis(entries[key])
            entries[key] = {name: figure for name, figure in figures.items() if isinstance(figure, tuple)}
        return Expected(**entries)

    def _by_diagnosis(self, rows: dict[str, Any]) -> dict[str, Any]:
        return {name: row for text, row in rows.items() if (name := self.diagnosis_names.get(text))}

    def _without_cycles(self, kb: RuleFile) -> RuleFile:
        """Each cycle is reported and cut, so that the rest of the file can still be checked."""
        findings = dict(kb.findings)
        while True:
            deriving = tuple(replace(rule, enabled=True) for rule in kb.rules if rule.derives)
            whole = replace(kb, findings=findings, rules=deriving)
            try:
                whole.dependent  # noqa: B018 (sorting the findings is the test)
            except CycleError as error:
                cycle = error.args[1]
            else:
                return replace(kb, findings=findings)
            links = [
                r for r in whole.deriving.get(cycle[1], ()) if cycle[0] in {c.finding for c in r.conditions}
            ]
            place = f"rule {links[0].id}" if links else f"finding '{cycle[1]}'"
            path = " -> ".join(cycle if len(cycle) < 20 else [*cycle[:9], "...", *cycle[-9:]])
            line = links[0].line if links else findings[cycle[1]].line
            self.report(line, f"{place}: These findings form a cycle: {path}. Remove one link.")
            cut = {rule.id for rule in links}
            kb = replace(kb, rules=tuple(rule for rule in kb.rules if rule.id not in cut))
            findings[cycle[1]] = replace(findings[cycle[1]], ask_if=())


def _diagnosis(name: str, fields: dict[str, Any], line: int) -> Diagnosis:
    read = {"flag_at": _share(fields.get("flag_at")), "in_tables": one_or_more(fields.get("in_tables", ()))}
    return Diagnosis(name, line=line, **{**fields, **read})


def _figures(fields: Fields, report: Report) -> dict[str, Any]:
    support, confidence = fields.get("support"), fields.get("confidence")
    if not (isinstance(support, tuple) and isinstance(confidence, tuple)):
        return {"stated_support": _share(support), "stated_confidence": _share(confidence)}
    if support[0] == confidence[0] and confidence[1] <= support[1] > 0:
        return {"counts": Counts(confidence[0], confidence[1], support[1])}
    mend = "Both start with the cases that the rule is right on. Delete both, and run `whydx recount`."
    report(fields.lines["support"], f"'support' and 'confidence' do not count the same cases. {mend}")
    return {}


def _share(figure: tuple[int, int] | float | None) -> float | None:
    if isinstance(figure, tuple):
        return round(figure[0] / figure[1], 12) if figure[1] else None
    return figure
