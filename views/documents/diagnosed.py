"""What `diagnose` says: each case's reasons, and a summary of the table."""

from pathlib import Path
from typing import Any

import numpy as np

from whydx.inference.batch import INVALID, Diagnosed, Tally, listing
from whydx.inference.explain.shown_rules import describe, diagnosis_title
from whydx.inference.rule_arrays import TRUE
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.tables import Batch
from whydx.views.document import Document, Paragraph, Section, Table, percent
from whydx.views.documents.result import rule_entry
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words

MOST_REASONS = 10


def reasons(reasoner: Reasoner, diagnosed: Diagnosed, batch: Batch, words: Words) -> Any:
    """Each case's fired rules in plain words. A row that cannot be read says so."""
    kb, rules, verdicts = reasoner.kb, reasoner.book.rules, diagnosed.verdicts
    entries = [rule_entry(describe(kb, rule), kb.method, words, in_case=False) for rule in rules]
    lines = ["; ".join([f"{entry.label}: {entry.text}", *entry.details[:1]]) for entry in entries]
    names = list(kb.diagnoses)

    def phrase(marked: list[int]) -> str:
        *fired, leader = marked
        fired.sort(key=lambda r: _rank(rules[r], names[leader - len(rules)]))
        more = [words("more", count=len(fired) - MOST_REASONS)] if len(fired) > MOST_REASONS else []
        return "\n".join([*(lines[r] for r in fired[:MOST_REASONS]), *more])

    leads = np.arange(len(names))[:, None] == verdicts.leading
    texts = listing(np.concatenate([verdicts.rules == TRUE, leads]), phrase)
    texts[batch.invalid] = words("row_cannot_be_read")
    return texts


def _rank(rule: Rule, leader: str) -> tuple[int, float]:
    """Alerts, the rules that have the last word, those for and against the leader, and then the others."""
    points = rule.points or 0
    if rule.alert is not None:
        return 0, 0
    if rule.decides or rule.excludes:
        return 1, rule.diagnosis != leader
    if rule.diagnosis == leader:
        return 2 if points >= 0 else 3, -abs(points)
    return 4 if rule.diagnosis else 5, -points


def diagnosed_document(
    kb: KnowledgeBase, tally: Tally, last: Batch, output: Path, *, interview: bool
) -> Document:
    words, total, invalid = Words(kb.language), tally.statuses.total(), tally.statuses[INVALID]
    questions = tally.questions / max(total - invalid, 1) if interview else None
    blocks = [Paragraph(words("diagnosed_into", count=f"{total - invalid:,}", file=output), "verdict")]
    if tally.alerted:
        blocks.append(Paragraph(words("alerted_cases", count=f"{tally.alerted:,}"), "alert"))
    for name, count in tally.flagged.most_common():
        flagged = words("flagged_cases", diagnosis=diagnosis_title(kb, name), count=f"{count:,}")
        blocks.append(Paragraph(flagged, "alert"))
    if questions is not None:
        blocks.append(Paragraph(words("questions_on_average", count=words.number(questions))))
    if kb.expected and not kb.expected.beats_guessing:
        blocks.append(Paragraph(words("no_better_than_guessing"), "warning"))
    if kb.frequencies and (kb.edited_since_fitted or not kb.fitted):
        blocks.append(Paragraph(words("fit_edited" if kb.fitted else "fit_unfitted"), "warning"))
    rows = [[status, count, percent(count / total, 0)] for status, count in tally.statuses.items() if count]
    header = [words(key) for key in ("batch_status", "batch_cases", "batch_share")]
    sections = [Section("", [*blocks, Table(header, rows)]), *reading_remarks(last.cases, words=words)]
    if last.faults:
        heading = words("without_verdict", count=f"{invalid:,}")
        sections.append(Section(heading, [Paragraph(fault, "warning") for fault in last.faults]))
    data = {
        "output": str(output),
        "cases": total,
        "statuses": {status: count for status, count in tally.statuses.items() if count or status != INVALID},
        "alerted": tally.alerted,
        "flagged": dict(tally.flagged),
        "questions": questions,
        "notes": list(last.cases.notes),
        "bad_cells": list(last.faults),
    }
    return Document(words("batch_title"), sections, data=data)
