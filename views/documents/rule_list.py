"""A rule file as a document: its rules in plain words, with their figures."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date

from whydx.inference.explain.build import rule_file
from whydx.inference.explain.explanation import ShownRule
from whydx.inference.explain.shown_rules import base_rate, describe, describe_condition, diagnosis_title
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.text import format_number
from whydx.views.document import Block, Cell, Document, Entries, Entry, Figure, Paragraph, Section
from whydx.views.documents.expected import cautions, record
from whydx.views.documents.result import rule_entries
from whydx.views.render.charts import PALETTE, Axis, Series, panel_charts, xy_chart
from whydx.views.wording import Words

LONG_LIST = 12


def rule_file_document(kb: KnowledgeBase) -> Document:
    words, about, today = Words(kb.language), rule_file(kb), date.today().isoformat()
    rules = [describe(kb, rule) for rule in kb.rules]
    flags = {d.name: d.flag_at for d in kb.diagnoses.values() if d.flag_at is not None}
    sections = [
        Section("", summary(kb, words)),
        Section(
            words("about_rules"),
            record(about, {name: diagnosis_title(kb, name) for name in flags}, words, flags),
        ),
        Section(words("diagnoses"), [words.table([_diagnosis(kb, d, words) for d in kb.diagnoses.values()])]),
        *_rule_sections(kb, rules, words),
        Section(words("scatter"), _scatter(rules, words), on_terminal=False),
        Section(words("findings"), [words.table([_finding(kb, f, words) for f in kb.findings.values()])]),
    ]
    data = {
        "date": today,
        "rule_file": asdict(about),
        "default": kb.default,
        "diagnoses": [
            {"diagnosis": d.name, "title": diagnosis_title(kb, d.name)}
            | {key: getattr(d, key) for key in ("base", "cases", "advice", "code", "flag_at")}
            for d in kb.diagnoses.values()
        ],
        "findings": [finding_data(finding, words) for finding in kb.findings.values()],
        "rules": [{**asdict(rule), "text": words.rule(rule, in_case=False)} for rule in rules],
        "disclaimer": words("disclaimer"),
    }
    return Document(
        kb.name or words("rule_file"),
        [section for section in sections if section.blocks],
        kb.description,
        [words("disclaimer"), words("made_from", date=today, file=about.file, digest=about.digest)],
        kb.language,
        data,
    )


def summary(kb: KnowledgeBase, words: Words) -> list[Block]:
    """What the file holds, and how its rules become a verdict."""
    sentences = [
        words("contents", rules=len(kb.rules), diagnoses=len(kb.diagnoses), findings=len(kb.findings)),
        words(f"how_{kb.method}"),
    ]
    if kb.default is not None:
        sentences.append(words("default", diagnosis=kb.diagnoses[kb.default].title))
    blocks: list[Block] = [Paragraph(" ".join(sentences)), Paragraph(words("figures_mean"), "muted")]
    if kb.edited_since_fitted:
        blocks.append(Paragraph(words("fit_edited"), "warning"))
    return [*cautions(rule_file(kb), words), *blocks]


def finding_data(finding: Finding, words: Words) -> dict[str, object]:
    """What another program needs in order to ask for it."""
    return {
        "finding": finding.name,
        "title": finding.title,
        "question": words.question(finding),
        "help": finding.help,
        "type": "number" if finding.numeric else "category",
        "values": list(finding.values),
        "labels": dict(finding.labels),
        "unit": finding.unit,
        "range": finding.range,
        "cost": finding.cost,
        "derived": finding.derived,
    }


def _rule_sections(kb: KnowledgeBase, rules: Sequence[ShownRule], words: Words) -> list[Section]:
    """A long list is read by diagnosis, unless its order decides. A spreadsheet gets it as one table."""
    voting = [rule for rule in rules if rule.diagnosis and not rule.decides]
    groups = {
        "alerts": [rule for rule in rules if rule.kind == "alert"],
        "rules_overruling": [rule for rule in rules if rule.decides or rule.excludes],
        "derived_findings": [rule for rule in rules if rule.derives],
        "rules": voting,
    }
    listed = {
        words(key): rule_entries(group, kb.method, words, in_case=False)
        for key, group in groups.items()
        if group
    }
    if kb.method != "first-match" and len(voting) > LONG_LIST:
        whole, parts = listed[words("rules")], {name: list[Entry]() for name in kb.diagnoses}
        for rule, entry in sorted(
            zip(voting, whole.entries, strict=True), key=lambda pair: -(pair[0].weight or 0)
        ):
            parts[rule.diagnosis or ""].append(entry)
        listed[words("rules")] = Entries(
            [
                replace(entry, group=diagnosis_title(kb, name))
                for name, part in parts.items()
                for entry in part
            ],
            whole.table,
        )
    return [Section(heading, [entries]) for heading, entries in listed.items()]


def _diagnosis(kb: KnowledgeBase, diagnosis: Diagnosis, words: Words) -> dict[str, Cell]:
    found = kb.expected.found.get(diagnosis.name) if kb.expected else None
    return {
        "diagnosis": diagnosis_title(kb, diagnosis.name),
        "code": diagnosis.code,
        "base": Figure(words.points(diagnosis.base), diagnosis.base) if kb.method == "points" else "",
        "total": "" if diagnosis.cases is None else diagnosis.cases,
        "base_rate": words.share(base_rate(kb, diagnosis.name)),
        "found": words("of", part=found[0], whole=found[1]) if found else "",
        "flag_at": words.share(diagnosis.flag_at),
        "advice": diagnosis.advice,
    }


def _finding(kb: KnowledgeBase, finding: Finding, words: Words) -> dict[str, Cell]:
    gate = words.all_of([describe_condition(kb, condition) for condition in finding.ask_if], in_case=False)
    return {
        "finding": finding.title,
        "question": finding.question,
        "answers": words.expected(finding),
        "cost": "" if finding.cost == 1 else Figure(words.value(format_number(finding.cost)), finding.cost),
        "remarks": words("derived_finding")
        if finding.derived
        else gate and words("asked_if", conditions=gate),
    }


def _scatter(rules: Sequence[ShownRule], words: Words) -> list[Block]:
    """One series for each diagnosis or, if there are too many to tell apart, one small chart."""
    drawn = [r for r in rules if r.enabled and r.support is not None and r.confidence is not None]
    if not drawn:
        return []
    groups: dict[str, list[ShownRule]] = {}
    for rule in drawn:
        groups.setdefault(rule.then, []).append(rule)
    series = [
        Series(
            name,
            [(rule.support or 0, rule.confidence or 0) for rule in group],
            notes=[f"{rule.id}: {words.rule(rule, in_case=False)}" for rule in group],
        )
        for name, group in groups.items()
    ]
    x, y = Axis(words("support_column"), (0, 0), share=True), Axis(words("confidence_column"), (0, 1), True)
    caption, mark = words("scatter_caption"), words("decimal_mark")
    if len(series) <= len(PALETTE):
        return [xy_chart(caption, series, x, y, decimal_mark=mark)]
    return [*panel_charts(caption, {s.name: [replace(s, name="")] for s in series}, x, y, decimal_mark=mark)]
