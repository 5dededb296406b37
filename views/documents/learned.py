"""The summary of `whydx learn`, in the table's language: what was understood, and what to expect."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from whydx.inference.explain.shown_rules import diagnosis_title, wilson
from whydx.kb.cases import Cases
from whydx.kb.model import Expected, KnowledgeBase
from whydx.kb.tables import contradictions
from whydx.kb.text import format_number
from whydx.miner.evaluate.expect import caught_before
from whydx.miner.evaluate.flagging import cases_needed
from whydx.miner.repeats import REASONS
from whydx.miner.select.giveaways import Giveaway
from whydx.views.document import Block, Cell, Document, Figure, Paragraph, Section
from whydx.views.documents.checked import whole
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words

MOST_DIAGNOSES = 12
MOST_FINDINGS = 20


@dataclass(frozen=True)
class Learned:
    table: Cases
    """As it was read."""
    used: Cases
    """Without its repeats, and with the chosen findings."""
    kb: KnowledgeBase
    notes: Sequence[str]
    giveaways: Sequence[Giveaway]
    one_row_each: bool
    output: Path
    backup: Path | None


def learned_document(learned: Learned) -> Document:
    table, used, kb = learned.table, learned.used, learned.kb
    words, method, conflicts = Words(kb.language), kb.learned["method"], contradictions(table)
    wrote = "learn_wrote_one" if len(kb.rules) == 1 else "learn_wrote"
    done = [
        Paragraph(
            words(wrote, count=whole(len(kb.rules), words), method=method, output=learned.output), "verdict"
        ),
        *(Paragraph(words.note(note), "warning") for note in learned.notes),
    ]
    if learned.backup:
        done.append(Paragraph(words("learn_backup", path=learned.backup), "muted"))
    if learned.one_row_each:
        done.append(Paragraph(words("learn_one_row_each"), "warning"))
    read = words("learn_read", cases=whole(len(table), words), source=table.source)
    left_out = tuple(entry for entry in used.left_out if entry.why not in REASONS)  # those have a remark
    sections = [
        Section(read, [*_diagnoses(table, kb, words), *repeats_remark(table, used, words)]),
        Section(words("learn_findings"), _findings(table.keep(used.findings), words)),
        *reading_remarks(replace(table, left_out=left_out), conflicts, words),
        Section("", done),
    ]
    data: dict[str, Any] = {
        "output": str(learned.output),
        "backup": learned.backup and str(learned.backup),
        "method": method,
        "rules": len(kb.rules),
        "cases": len(table),
        "repeated_rows": len(table) - len(used),
        "diagnoses": dict(zip(table.diagnoses, table.sizes.tolist(), strict=True)),
        "findings": {name: "number" if f.numeric else "category" for name, f in used.findings.items()},
        "left_out": [entry._asdict() for entry in used.left_out],
        "contradictory_cases": sum(map(len, conflicts)),
        "notes": [*table.notes, *learned.notes],
    }
    return with_expectation(Document(kb.name, sections, data=data), kb, learned.giveaways)


def with_expectation(document: Document, kb: KnowledgeBase, giveaways: Sequence[Giveaway]) -> Document:
    """What gives the diagnosis away comes first, and what to expect comes last."""
    sections = [
        Section("", giveaway_warning(giveaways, Words(kb.language))),
        *document.sections,
        *_expectation(kb),
    ]
    data = {"giveaways": [giveaway._asdict() for giveaway in giveaways], "expected": _expected_data(kb)}
    shown = [section for section in sections if section.blocks]
    return replace(document, sections=shown, language=kb.language, data=document.data | data)


def giveaway_warning(giveaways: Sequence[Giveaway], words: Words) -> list[Block]:
    if not giveaways:
        return []
    shown = giveaways[:5]
    lines = [
        words(
            "learn_giveaway_blanks" if by_blanks else "learn_giveaway",
            finding=name,
            share=words.percent(share),
        )
        for name, share, by_blanks in shown
    ]
    options = " ".join(f"--ignore {shlex.quote(giveaway.finding)}" for giveaway in shown)
    return [Paragraph(" ".join([*lines, words("learn_giveaway_advice", options=options)]), "warning")]


def repeats_remark(table: Cases, used: Cases, words: Words) -> list[Block]:
    if len(used) == len(table):
        return []
    visits = table.patients is not None and len(np.unique(table.patients)) < len(table)
    cases, rows = whole(len(used), words), whole(len(table), words)
    return [Paragraph(words("learn_visits" if visits else "learn_copies", cases=cases, rows=rows))]


def _diagnoses(cases: Cases, kb: KnowledgeBase, words: Words) -> list[Block]:
    """All of them or, of very many, the commonest."""
    own, sizes = [rule.diagnosis for rule in kb.rules], cases.sizes
    rows: list[dict[str, Cell]] = [
        {
            "diagnosis": cases.diagnoses[d],
            "learn_cases": int(sizes[d]),
            "learn_share": words.share(sizes[d] / len(cases)),
            "learn_rules": own.count(cases.diagnoses[d]),
        }
        for d in np.sort(np.argsort(-sizes, kind="stable")[:MOST_DIAGNOSES])
    ]
    return [words.table(rows), *_unlisted(len(sizes) - len(rows), words)]


def _findings(cases: Cases, words: Words) -> list[Block]:
    """A row for each. Where they are many, the yes/no findings share a line."""
    many = len(cases.findings) > MOST_FINDINGS
    signs = [name for name, finding in cases.findings.items() if many and finding.present]
    others = [finding for finding in cases.findings.values() if not (many and finding.present)]
    rows: list[dict[str, Cell]] = []
    for finding in others[:MOST_FINDINGS]:
        values = [words.answer(finding, value) for value in finding.values]
        seen, column = words.series(values, most=6), cases.columns[finding.name]
        if finding.numeric:
            low, high = (_marked(format_number(end(column)), words) for end in (np.nanmin, np.nanmax))
            seen = words("learn_span", low=low, high=high)
        rows.append(
            {
                "learn_finding": finding.name,
                "learn_type": words("learn_number" if finding.numeric else "learn_category"),
                "learn_values": seen,
                "learn_blank": int((~cases.known(finding.name)).sum()),
            }
        )
    blocks: list[Block] = [words.table(rows), *_unlisted(len(others) - len(rows), words)] if rows else []
    if signs:
        blocks.append(Paragraph(words("learn_signs", count=len(signs), names=words.series(signs, most=12))))
    return blocks


def _expectation(kb: KnowledgeBase) -> list[Section]:
    """It ends with how many of each diagnosis are found, which accuracy alone would hide."""
    expected, words = kb.expected, Words(kb.language)
    if expected is None or expected.interview_accuracy is None:
        return []
    interviews = sum(cases for _, cases in expected.found.values())
    low, high = map(words.percent, wilson(round(expected.interview_accuracy * interviews), interviews))
    accuracy = words(
        "learn_accuracy",
        accuracy=words.percent(expected.accuracy or 0),
        interview=words.percent(expected.interview_accuracy),
        low=low,
        high=high,
        questions=words.number(expected.questions or 0),
        guessing=words.percent(expected.guessing or 0),
    )
    blocks: list[Block] = [Paragraph(accuracy)]
    missed = [
        name
        for name, (found, cases) in expected.found.items()
        if found < cases / 2 and cases >= 5 and name not in expected.flagged
    ]
    if not expected.beats_guessing:
        blocks.append(Paragraph(words("learn_guessing"), "warning"))
    elif missed:
        named = words.series([_named(kb, name) for name in missed], most=5)
        blocks.append(Paragraph(words("learn_missed", diagnoses=named), "warning"))
    for name in expected.flagged:
        blocks += _flagging(kb, expected, name, words)
    return [Section(words("learn_expected"), [*blocks, *_found(kb, expected, interviews, words)])]


def _flagging(kb: KnowledgeBase, expected: Expected, name: str, words: Words) -> list[Block]:
    (caught, cases), (alarms, others) = expected.flagged[name], expected.false_alarms[name]
    low, high = map(words.percent, wilson(caught, cases))
    cost = words(
        "learn_flagged",
        diagnosis=_named(kb, name),
        threshold=_marked(f"{100 * (kb.diagnoses[name].flag_at or 0):g}%", words),
        caught=whole(caught, words),
        cases=whole(cases, words),
        share=words.percent(caught / cases),
        low=low,
        high=high,
        alarms=whole(alarms, words),
        others=whole(others, words),
        alarm_share=words.percent(alarms / max(others, 1)),
    )
    asked, sensitivity = caught_before(kb)
    warning = too_few(_named(kb, name), kb.diagnoses[name].cases or 0, sensitivity, words)
    return [Paragraph(cost), *(warning if name in asked else [])]


def too_few(diagnosis: str, cases: int, sensitivity: float, words: Words) -> list[Block]:
    if cases >= (needed := cases_needed(sensitivity)):
        return []
    share = words.percent(sensitivity)
    text = words("learn_too_few", sensitivity=share, cases=cases, diagnosis=diagnosis, needed=needed)
    return [Paragraph(text, "warning")]


def _found(kb: KnowledgeBase, expected: Expected, interviews: int, words: Words) -> list[Block]:
    def cell(part: int, total: int) -> Figure:
        counts = words("learn_of", part=whole(part, words), whole=whole(total, words))
        return Figure(f"{counts} ({words.percent(part / total)})", part / total, share=True)

    names, caption = list(expected.found), words("learn_found")
    if len(names) > MOST_DIAGNOSES:
        names.sort(key=lambda name: (name not in expected.flagged, wilson(*expected.found[name])[1]))
        names, caption = (
            names[:MOST_DIAGNOSES],
            words("learn_found_least", count=MOST_DIAGNOSES, cases=whole(interviews, words)),
        )
    rows: list[dict[str, Cell]] = [
        {
            "diagnosis": diagnosis_title(kb, name),
            "learn_found": cell(*expected.found[name]),
            "learn_flagged": cell(*expected.flagged[name]) if name in expected.flagged else "",
        }
        for name in names
    ]
    return [Paragraph(caption), words.table(rows)]


def _expected_data(kb: KnowledgeBase) -> dict[str, Any] | None:
    expected = kb.expected
    if expected is None or expected.accuracy is None:
        return None
    asked, sensitivity = caught_before(kb)
    flagged = {
        name: {
            "flag_at": kb.diagnoses[name].flag_at,
            "caught": caught,
            "false_alarms": expected.false_alarms[name],
            "too_few_cases": name in asked and (kb.diagnoses[name].cases or 0) < cases_needed(sensitivity),
        }
        for name, caught in expected.flagged.items()
    }
    return {
        "accuracy": expected.accuracy,
        "guessing": expected.guessing,
        "better": expected.beats_guessing,
        "interview_accuracy": expected.interview_accuracy,
        "questions": expected.questions,
        "found": dict(expected.found),
        "flagged": flagged,
    }


def _named(kb: KnowledgeBase, name: str) -> str:
    return f"'{diagnosis_title(kb, name)}'"


def _unlisted(count: int, words: Words) -> list[Block]:
    return [Paragraph(words("learn_unlisted", count=whole(count, words)), "muted")] if count else []


def _marked(number: str, words: Words) -> str:
    return number.replace(".", words("decimal_mark"))
