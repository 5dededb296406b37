"""What `mine` found."""

from dataclasses import asdict, astuple
from pathlib import Path

from whydx.kb.cases import Cases
from whydx.miner.cars.mine import MinedRules
from whydx.miner.methods.pairs_working import Working
from whydx.views.document import Cell, Document, Paragraph, Section, Table, decimal, percent
from whydx.views.documents.table_remarks import reading_remarks

SHOWN = 10


def mined_document(
    cases: Cases, mined: MinedRules, output: Path, method: str, steps: Working | None
) -> Document:
    thresholds, best = mined.thresholds, next(mined.frames(SHOWN))
    rows: list[list[Cell]] = [
        [text, diagnosis, percent(support), percent(confidence), f"{correct}/{matched}", decimal(lift, 2)]
        for text, diagnosis, correct, matched, support, confidence, lift in best.to_numpy().tolist()
    ]
    noun = "rule" if len(mined) == 1 else "rules"
    written = (
        f"Wrote {len(mined):,} {noun} from {len(cases):,} cases to {output} "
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
    candidates = [[*astuple(c)[:-1], "yes" if c.kept else "no"] for c in steps.candidates]
    formula = Paragraph("If s pairs agree on something, (1 + √(1 + 8s))/2 cases have it.", "muted")
    return [
        Section("Agree sets", [Table(["Rows", "Agree on"], agreements)]),
        Section("Candidates", [Table(header, candidates), formula]),
    ]
