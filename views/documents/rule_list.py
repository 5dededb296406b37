"""A rule file as a document: its rules in plain words, with their figures."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from whydx.inference.explain.build import rule_file
from whydx.inference.explain.explanation import ShownRule
from whydx.inference.explain.shown_rules import describe, describe_condition
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.text import format_number
from whydx.views.document import Block, Cell, Document, Figure, Paragraph, Section, Table
from whydx.views.documents.result import rule_entries
from whydx.views.render.charts import PALETTE, Axis, Series, xy_chart
from whydx.views.wording import Words


def rule_file_document(kb: KnowledgeBase) -> Document:
    words, about, today = Words(kb.language), rule_file(kb), date.today().isoformat()
    rules = [describe(kb, rule) for rule in kb.rules]
    sections = [
        Section("", summary(kb, words)),
        Section(words("diagnoses"), [_diagnoses(kb, words)]),
        Section(words("scatter"), _scatter(rules, words), on_terminal=False),
    ]
    for kind, heading in (("alert", "alerts"), ("derived", "derived_findings"), ("diagnosis", "rules")):
        if group := [rule for rule in rules if rule.kind == kind]:
            sections.append(Section(words(heading), [rule_entries(group, kb.method, words, in_case=False)]))
    sections.append(
        Section(words("findings"), [words.table([_finding(kb, f, words) for f in kb.findings.values()])])
    )
    data = {
        "date": today,
        "rule_file": asdict(about),
        "default": kb.default,
        "diagnoses": [
            {"diagnosis": d.name, "title": d.title, "base": d.base, "cases": d.cases, "advice": d.advice}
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
    return blocks + [Paragraph(words("fit_edited"), "warning")] * kb.edited_since_fitted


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


def _diagnoses(kb: KnowledgeBase, words: Words) -> Table:
    return words.table(
        [
            {
                "diagnosis": d.title,
                "base": Figure(words.points(d.base), d.base) if kb.method == "points" else "",
                "total": "" if d.cases is None else d.cases,
                "advice": d.advice,
            }
            for d in kb.diagnoses.values()
        ]
    )


def _finding(kb: KnowledgeBase, finding: Finding, words: Words) -> dict[str, Cell]:
    gate = words.all_of([describe_condition(kb, condition) for condition in finding.ask_if], in_case=False)
    return {
        "finding": finding.title,
        "question": finding.question,
        "answers": words.expected(finding),
        "cost": "" if finding.cost == 1 else Figure(format_number(finding.cost), finding.cost),
        "remarks": words("derived_finding")
        if finding.derived
        else gate and words("asked_if", conditions=gate),
    }


def _scatter(rules: Sequence[ShownRule], words: Words) -> list[Block]:
    """One series for each diagnosis, if there are few enough to tell apart."""
    drawn = [r for r in rules if r.enabled and r.support is not None and r.confidence is not None]
    if not drawn:
        return []
    few = len({rule.then for rule in drawn}) <= len(PALETTE)
    groups: dict[str, list[ShownRule]] = {}
    for rule in drawn:
        groups.setdefault(rule.then if few else "", []).append(rule)
    series = [
        Series(
            name,
            [(rule.support or 0, rule.confidence or 0) for rule in group],
            notes=[f"{rule.id}: {words.rule(rule, in_case=False)}" for rule in group],
        )
        for name, group in groups.items()
    ]
    x, y = Axis(words("support_column"), (0, 0), share=True), Axis(words("confidence_column"), (0, 1), True)
    return [xy_chart(words("scatter_caption"), series, x, y, decimal_mark=words("decimal_mark"))]
