"""Mining a table's rules into a spreadsheet, and saying what was found."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.files import check_output
from whydx.kb.tables.reading import Reading
from whydx.miner.cars.mine import CHUNK, MinedRules, mine_rules
from whydx.miner.method import NoRules, Progress, Settings
from whydx.miner.methods.pairs import none_agreed
from whydx.miner.methods.pairs_working import Working, check_size, working
from whydx.views.document import Cell, Document, Paragraph, Section, Table, decimal, percent
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.render.spreadsheets import PERCENT, check_table_name, write_table
from whydx.views.terminal.console import progress

SHOWN = 10


def mine_file(
    table: Path,
    target: str,
    output: Path,
    settings: Settings,
    reading: Reading,
    *,
    method: str,
    threads: int | None,
    show_working: bool,
) -> Document:
    if show_working and method != "pairs":
        raise InputError("--show-working goes with --method pairs.")
    check_table_name(output)
    check_output(output, table)
    cases = reading.read(table, target)
    if show_working:
        check_size(cases)
    given: dict[str, Any] = settings.given
    with progress("Mining rules") as advance:
        mined = mine_rules(cases, **given, method=method, threads=threads, progress=advance)
    if not len(mined):
        cause = mined.thresholds.no_rule(mined.items.counts, mined.items.uncut)
        raise NoRules(f"{table}: {none_agreed(mined.thresholds) if method == 'pairs' else cause}")
    with progress("Writing rules") as advance:
        formats = {"support": PERCENT, "confidence": PERCENT, "lift": "0.00"}
        write_table(output, _reporting(mined, advance), formats=formats)
    steps = working(cases, mined.items, mined.thresholds) if show_working else None
    return _summary(cases, mined, output, method, steps)


def _reporting(mined: MinedRules, advance: Progress) -> Iterator[pd.DataFrame]:
    written = 0
    for frame in mined.frames(CHUNK):
        yield frame
        written += len(frame)
        advance(written / len(mined))


def _summary(cases: Cases, mined: MinedRules, output: Path, method: str, steps: Working | None) -> Document:
    thresholds, best = mined.thresholds, next(mined.frames(SHOWN))
    rows: list[list[Cell]] = [
        [
            conditions,
            diagnosis,
            percent(support),
            percent(confidence),
            f"{correct}/{matched}",
            decimal(lift, 2),
        ]
        for conditions, diagnosis, correct, matched, support, confidence, lift in best.to_numpy().tolist()
    ]
    written = (
        f"Wrote {len(mined):,} rule{'s' * (len(mined) != 1)} from {len(cases):,} cases to {output} "
        f"(--min-support {thresholds.shown_support}, --min-confidence {thresholds.shown_confidence}, "
        f"--max-conditions {thresholds.conditions})."
    )
    sections = [
        *(_working_sections(steps) if steps else ()),
        Section(
            "Rules" if len(mined) <= SHOWN else f"The {SHOWN} most confident rules",
            [Table(["If", cases.target, "Support", "Confidence", "Cases", "Lift"], rows)],
        ),
        *reading_remarks(cases),
        Section("", [Paragraph(written, "verdict"), *(Paragraph(n, "warning") for n in mined.items.notes)]),
    ]
    data = {
        "output": str(output),
        "method": method,
        "rules": len(mined),
        "cases": len(cases),
        "min_support": thresholds.support,
        "min_confidence": float(thresholds.confidence),
        "max_conditions": thresholds.conditions,
        "best": best.to_dict("records"),
        "left_out": [entry._asdict() for entry in cases.left_out],
        "notes": [*cases.notes, *mined.items.notes],
    }
    return Document(cases.target, sections, data=data | ({"working": asdict(steps)} if steps else {}))


def _working_sections(steps: Working) -> list[Section]:
    agreements = [
        [f"{pair.rows[0]} and {pair.rows[1]}", ", ".join(pair.columns) or "nothing"]
        for pair in steps.agreements
    ]
    header = ["If", "Then", "Pairs correct", "Pairs matched", "Correct", "Matched", "Kept"]
    candidates: list[list[Cell]] = [
        [
            c.conditions,
            c.diagnosis,
            c.pairs_correct,
            c.pairs_matched,
            c.correct,
            c.matched,
            "yes" if c.kept else "no",
        ]
        for c in steps.candidates
    ]
    formula = Paragraph("If s pairs agree on something, (1 + √(1 + 8s))/2 cases have it.", "muted")
    return [
        Section("Agree sets", [Table(["Rows", "Agree on"], agreements)]),
        Section("Candidates", [Table(header, candidates), formula]),
    ]
