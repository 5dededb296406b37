"""`whydx diagnose`."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer

from whydx.inference.batch import Diagnosed, beside, judge, listing, result_columns
from whydx.inference.explain.shown_rules import describe
from whydx.inference.rule_arrays import TRUE
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.files import check_output
from whydx.kb.rulefile.loader import load, locate
from whydx.kb.rulefile.schema import STATUSES
from whydx.kb.tables import read_answers
from whydx.miner.jobs import run_jobs
from whydx.views.commands.options import CasesFile, Json, RuleFile, Sheet
from whydx.views.document import Document, Paragraph, Section, Table, percent
from whydx.views.documents.result import rule_entry
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.render.spreadsheets import PERCENT, check_table_name, write_table
from whydx.views.terminal.printing import print_document
from whydx.views.wording import Words

MOST_REASONS = 10


def diagnose(
    kb: RuleFile,
    cases: CasesFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .csv, .tsv or .xlsx file.")
    ],
    interview: Annotated[
        bool, typer.Option("--interview", help="Use only the answers that a consultation would ask for.")
    ] = False,
    sheet: Sheet = None,
    json: Json = False,
) -> None:
    """Diagnose every row of a table, and write it out with the results."""

    print_document(diagnose_file(kb, cases, output, interview=interview, sheet=sheet), json)


def diagnose_file(
    rule_file: str, table: Path, output: Path, *, interview: bool, sheet: str | None
) -> Document:
    reasoner = Reasoner(load(rule_file))
    with_reasons = check_table_name(output) == ".xlsx"
    check_output(output, table, locate(rule_file))
    batches = read_answers(table, reasoner.kb, sheet=sheet)
    first = next(batches)
    words, tally, read = Words(reasoner.kb.language), Counter[str](), deque([first], maxlen=1)

    def chunks() -> Iterator[pd.DataFrame]:
        tables = deque[pd.DataFrame]()  # they wait here, so that only the coded answers go to the workers

        def jobs() -> Iterator[Cases]:
            for batch in chain([first], batches):
                tables.append(batch.table)
                read.append(batch)
                yield batch.cases

        for diagnosed in run_jobs(partial(judge, reasoner, interview=interview), jobs()):
            columns = result_columns(reasoner, diagnosed, words("not_ruled_out", message="{message}"))
            columns["probability"] = np.minimum(columns["probability"].round(3), 0.999)
            if with_reasons:
                columns["reasons"] = _reasons(reasoner, diagnosed, words)
            tally.update(_counts(reasoner, diagnosed))
            yield beside(tables.popleft(), columns)

    [name] = beside(first.table[:0], {"probability": []}).columns[-1:]
    write_table(output, chunks(), separator=first.separator, decimal=first.decimal, formats={name: PERCENT})
    return _summary(reasoner, tally, read[0].cases, output, interview)


def _reasons(reasoner: Reasoner, diagnosed: Diagnosed, words: Words) -> Any:
    """Each case's fired rules in plain words, the strongest first."""
    kb, rules = reasoner.kb, reasoner.book.rules
    entries = [rule_entry(describe(kb, rule), kb.method, words, in_case=False) for rule in rules]
    lines = ["; ".join([f"{entry.label}: {entry.text}", *entry.details[:1]]) for entry in entries]

    def phrase(fired: list[int]) -> str:
        fired.sort(key=lambda r: (rules[r].alert is None, -(rules[r].points or 0)))
        more = [words("more", count=len(fired) - MOST_REASONS)] if len(fired) > MOST_REASONS else []
        return "\n".join([*(lines[r] for r in fired[:MOST_REASONS]), *more])

    return listing(diagnosed.verdicts.rules == TRUE, phrase)


def _counts(reasoner: Reasoner, diagnosed: Diagnosed) -> dict[str, int]:
    verdicts = diagnosed.verdicts
    return {
        **dict(zip(STATUSES, np.bincount(verdicts.status, minlength=len(STATUSES)).tolist(), strict=True)),
        "alerted": int((verdicts.rules[reasoner.book.alerting] == TRUE).any(axis=0).sum()),
        "questions": 0 if diagnosed.asked is None else int(diagnosed.asked.sum()),
    }


def _summary(reasoner: Reasoner, tally: Counter[str], last: Cases, output: Path, interview: bool) -> Document:
    total, kb = sum(tally[status] for status in STATUSES), reasoner.kb
    statuses = {status: tally[status] for status in STATUSES}
    questions = tally["questions"] / max(total, 1) if interview else None
    blocks = [Paragraph(f"Diagnosed {total:,} cases into {output}.", "verdict")]
    if tally["alerted"]:
        blocks.append(Paragraph(f"An alert was raised in {tally['alerted']:,} of them.", "alert"))
    if questions is not None:
        blocks.append(Paragraph(f"An interview took {questions:.1f} questions on average."))
    if kb.frequencies and (kb.edited_since_fitted or not kb.fitted):
        blocks.append(Paragraph(Words()("fit_edited" if kb.fitted else "fit_unfitted"), "warning"))
    rows = [[status, count, percent(count / total, 0)] for status, count in statuses.items() if count]
    remarks = reading_remarks(last)
    sections = [Section("", [*blocks, Table(["Status", "Cases", "Share"], rows)]), *remarks]
    data = {"output": str(output), "cases": total, "statuses": statuses, "alerted": tally["alerted"]}
    return Document("Diagnoses", sections, data={**data, "questions": questions, "notes": list(last.notes)})
