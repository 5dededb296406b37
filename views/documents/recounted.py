"""What `whydx recount` says, and the parts that `learn --update` and `check --cases` say too."""

from typing import Any

from whydx.inference.explain.shown_rules import diagnosis_title
from whydx.kb.cases import Cases
from whydx.kb.edit.record import threshold_text
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.rulefile.writer import rule_figures
from whydx.miner.revise.recount import Revision
from whydx.views.document import Block, Cell, Document, Paragraph, Section, Table
from whydx.views.documents.checked import amount, problems_left, whole
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words

MOST_ROWS = 40


def recount_document(revision: Revision, refit: bool = False) -> Document:
    old, new, cases, words = revision.old, revision.kb, revision.cases, Words(revision.kb.language)
    pairs = [pair for pair in zip(old.rules, new.rules, strict=True) if pair[0].diagnosis]
    changed = [(before, after) for before, after in pairs if before != after]
    done = words(
        "recount_current" if not revision.written else "recount_refitted" if refit else "recount_done",
        rules=amount(len(pairs) - len(revision.uncounted), "rule_counted", words),
        cases=amount(len(cases), "case_counted", words),
        path=old.source,
    )
    blocks = [Paragraph(done, "verdict"), *outcome(revision, words)]
    if old.method == "points" and not refit and (old.edited_since_fitted or not old.fitted):
        blocks.append(Paragraph(words("recount_points_left")))
    data = {
        "file": old.source,
        **outcome_data(revision),
        "changed": [{"id": a.id, "before": rule_figures(b), "after": rule_figures(a)} for b, a in changed],
        "notes": list(cases.notes),
    }
    sections = [*reading_remarks(cases, words=words), *_changes(old, changed, words), Section("", blocks)]
    return Document(old.name, sections, language=words.language, data=data)


def outcome(revision: Revision, words: Words) -> list[Paragraph]:
    kb, total = revision.kb, len(revision.cases)
    before, after = (
        words(
            "revised_share", share=words.percent(n / total), right=whole(n, words), cases=whole(total, words)
        )
        for n in revision.right
    )
    said = [f"{words('revised_accuracy', before=before, after=after)} {words('revised_not_held_out')}"]
    if revision.backup:
        said.append(words("revised_backup", backup=revision.backup))
    if kb.evidence and (counted := kb.learned.get("threshold", "none")) not in (threshold_text(kb), "none"):
        said.append(words("revised_threshold", own=threshold_text(kb), counted=counted))
    return [
        *map(Paragraph, said),
        *table_warnings(kb, revision.cases, revision.uncounted, words),
        *problems_left(revision.problems, words),
    ]


def outcome_data(revision: Revision) -> dict[str, Any]:
    before, after = (right / len(revision.cases) for right in revision.right)
    return {
        "written": revision.written,
        "backup": revision.backup and str(revision.backup),
        "cases": len(revision.cases),
        "accuracy": {"before": before, "after": after, "held_out": False},
        "not_counted": revision.uncounted,
        "problems": revision.problems,
    }


def table_warnings(
    kb: KnowledgeBase, cases: Cases, uncounted: dict[str, list[str]], words: Words
) -> list[Paragraph]:
    """What the table cannot say about the rules, and what the rules cannot say about the table."""
    warnings = []
    if uncounted:
        findings = list(dict.fromkeys(f"'{name}'" for names in uncounted.values() for name in names))
        rules = words.series(list(uncounted), most=12)
        warnings.append(words("revised_uncounted", findings=words.series(findings, "or", 6), rules=rules))
    if others := [f"'{name}'" for name in cases.diagnoses[len(kb.diagnoses) :]]:
        size = amount(int(cases.sizes[len(kb.diagnoses) :].sum()), "case_counted", words)
        warnings.append(words("revised_undeclared", diagnoses=words.series(others, "or", 6), cases=size))
    return [Paragraph(warning, "warning") for warning in warnings]


def limited(header: list[str], rows: list[list[Cell]], total: int, words: Words) -> list[Block]:
    """A table cut to what a screen or two can show."""
    if total <= MOST_ROWS:
        return [Table(header, rows)]
    more = words("more", count=whole(total - MOST_ROWS, words))
    return [
        Table(header, rows[:MOST_ROWS]),
        Paragraph(words("revised_more", more=more, count=len(rows)), "muted"),
    ]


def _changes(old: KnowledgeBase, changed: list[tuple[Rule, Rule]], words: Words) -> list[Section]:
    keys = ["support", "confidence"]
    if any(before.points != after.points for before, after in changed):
        keys.append("points")
    rows: list[list[Cell]] = []
    for before, after in sorted(changed, key=lambda pair: pair[0].counted == pair[1].counted):
        was, now = rule_figures(before), rule_figures(after)
        cells = [now[key] if was[key] in ("", now[key]) else f"{was[key]} → {now[key]}" for key in keys]
        why = (
            words("recount_edited")
            if old.is_stale(before)
            else ""
            if before.counted
            else words("recount_first")
        )
        rows.append([after.id, diagnosis_title(old, after.diagnosis or ""), *cells, why])
    header = [*words("recount_columns").split("|")[: 2 + len(keys)], ""]
    return [Section(words("recount_figures"), limited(header, rows, len(rows), words))] if rows else []
