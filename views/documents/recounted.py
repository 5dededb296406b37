"""`whydx recount`, from the files to what it says."""

from pathlib import Path
from typing import Any

from whydx.inference.explain.shown_rules import describe
from whydx.kb.cases import Cases
from whydx.kb.edit.save import open_to_revise, save_revision
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.rulefile.writer import rule_figures
from whydx.miner.revise.recount import cases_of, recount, right_on
from whydx.views.document import Block, Cell, Document, Paragraph, Section, Table
from whydx.views.documents.checked import counted_noun, problems_left
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words

MOST_ROWS = 40


def recount_rule_file(
    path: str, table: Path, *, target: str | None = None, sheet: str | None = None, refit: bool = False
) -> Document:
    old = open_to_revise(path, table)
    cases = cases_of(old, table, target, sheet)
    result = recount(old, cases, refit)
    pairs = [pair for pair in zip(old.rules, result.kb.rules, strict=True) if pair[0].diagnosis]
    changed = [(before, after) for before, after in pairs if before != after]
    stated = any(describe(old, before).figures == "stated" for before, _ in changed)
    accuracy, accuracy_data = before_and_after(old, result.kb, cases)
    written, backup = save_revision(old, result.kb, backup=refit or stated)

    done = f"Counted {counted_noun(len(pairs) - len(result.uncounted), 'rule')} on {len(cases):,} cases"
    done += " and fitted the points" * refit + (f", in {path}." if written else f". {path} was up to date.")
    blocks: list[Block] = [Paragraph(done, "verdict"), accuracy, *backup_remark(backup)]
    blocks += table_warnings(result.kb, cases, result.uncounted)
    if old.method == "points" and not refit and (old.edited_since_fitted or not old.fitted):
        blocks.append(Paragraph("The points were left as they are. --refit fits them to the cases."))
    warnings, problems = problems_left(path)
    sections = [
        *reading_remarks(cases),
        *_changes(old, result.kb, changed),
        Section("", [*blocks, *warnings]),
    ]
    data = {
        "file": path,
        "written": written,
        "backup": backup and str(backup),
        "cases": len(cases),
        "accuracy": accuracy_data,
        "changed": [{"id": a.id, "before": rule_figures(b), "after": rule_figures(a)} for b, a in changed],
        "not_counted": result.uncounted,
        "problems": problems,
        "notes": list(cases.notes),
    }
    return Document(old.name, sections, data=data)


def backup_remark(backup: Path | None) -> list[Paragraph]:
    return [Paragraph(f"The file as it was is kept in {backup}.")] if backup else []


def before_and_after(
    old: KnowledgeBase, new: KnowledgeBase, cases: Cases
) -> tuple[Paragraph, dict[str, Any]]:
    before, after = right_on(old, cases), right_on(new, cases)
    shown = [
        f"{Words().percent(right / len(cases))} ({right:,} of {len(cases):,})" for right in (before, after)
    ]
    text = (
        f"Accuracy on these cases: {shown[0]} before, {shown[1]} after. That is not what to expect of new "
        "cases, if the rules were learned or tuned on these."
    )
    return Paragraph(text), {"before": before / len(cases), "after": after / len(cases), "held_out": False}


def table_warnings(kb: KnowledgeBase, cases: Cases, uncounted: dict[str, list[str]]) -> list[Paragraph]:
    """What the table cannot say about the rules, and what the rules cannot say about the table."""
    words, warnings = Words(), []
    if uncounted:
        findings = list(dict.fromkeys(f"'{name}'" for names in uncounted.values() for name in names))
        warnings.append(
            f"Not counted, since no case has an answer to {words.series(findings, 'or', 6)}: "
            f"{words.series(list(uncounted), most=12)}. Any figures of theirs are from earlier cases."
        )
    if others := [f"'{name}'" for name in cases.diagnoses[len(kb.diagnoses) :]]:
        warnings.append(
            f"The rule file does not declare {words.series(others, 'or', 6)}, so every rule is wrong on "
            f"{counted_noun(int(cases.sizes[len(kb.diagnoses) :].sum()), 'case')}."
        )
    return [Paragraph(warning, "warning") for warning in warnings]


def limited(header: list[str], rows: list[list[Cell]], total: int) -> list[Block]:
    """A table cut to what a screen or two can show."""
    listed = "them" if total == len(rows) else f"the first {len(rows):,}"
    more = [Paragraph(f"and {total - MOST_ROWS:,} more; --json lists {listed}", "muted")]
    return [Table(header, rows[:MOST_ROWS]), *(more if total > MOST_ROWS else ())]


def _changes(old: KnowledgeBase, new: KnowledgeBase, changed: list[tuple[Rule, Rule]]) -> list[Section]:
    keys = ["support", "confidence", *["points"] * any(b.points != a.points for b, a in changed)]
    rows: list[list[Cell]] = []
    for before, after in sorted(changed, key=lambda pair: pair[0].counted == pair[1].counted):
        was, now = rule_figures(before), rule_figures(after)
        cells = [now[key] if was[key] in ("", now[key]) else f"{was[key]} → {now[key]}" for key in keys]
        why = "edited" if old.is_stale(before) else "" if before.counted else "first count"
        rows.append([after.id, new.diagnoses[after.diagnosis or ""].title, *cells, why])
    header = ["Rule", "Then", *map(str.capitalize, keys), ""]
    return [Section("New figures", limited(header, rows, len(rows)))] if rows else []
