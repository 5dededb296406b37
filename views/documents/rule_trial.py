"""How each rule of a file does on a table of cases, and which cases the rules get wrong."""

from pathlib import Path
from typing import Any

from whydx.kb.model import KnowledgeBase
from whydx.miner.evaluate.per_rule import Miss, RuleTrial, try_rules
from whydx.miner.revise.recount import cases_of, lacking
from whydx.views.document import Cell, Paragraph, Section, Table, percent
from whydx.views.documents.recounted import limited, table_warnings
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words


def rules_on_cases(
    kb: KnowledgeBase, table: Path, target: str | None, sheet: str | None
) -> tuple[list[Section], dict[str, Any]]:
    cases = cases_of(kb, table, target, sheet)
    uncounted = lacking(kb, cases)
    trials, misses, wrong = try_rules(kb, cases)
    trials = [trial for trial in trials if trial.id not in uncounted]
    right = len(cases) - wrong
    accuracy = (
        f"The leading diagnosis is right in {right:,} of these {len(cases):,} cases "
        f"({Words().percent(right / len(cases))}). That is not what to expect of new cases, if the rules "
        "were learned or tuned on these."
    )
    rules = Table(
        ["Rule", "Then", "Matches", "Right", "Confidence", "Wrong in rows"], [*map(_rule_row, trials)]
    )
    sections = [*reading_remarks(cases), Section(f"Each rule on {cases.source}", [rules])]
    if misses:
        header = ["Row", "Diagnosis", "Leading", "Status", "Rules that fired"]
        sections.append(
            Section("Cases that the rules get wrong", limited(header, [*map(_miss_row, misses)], wrong))
        )
    sections.append(Section("", [Paragraph(accuracy), *table_warnings(kb, cases, uncounted)]))
    data = {
        "count": len(cases),
        "accuracy": right / len(cases),
        "rules": [trial._asdict() for trial in trials],
        "wrong_count": wrong,
        "wrong": [miss._asdict() for miss in misses],
        "not_counted": uncounted,
    }
    return sections, data


def _rule_row(trial: RuleTrial) -> list[Cell]:
    name = trial.id if trial.enabled else f"{trial.id} (off)"
    if trial.correct is None:
        return [name, trial.then, trial.matched, "", "", ""]
    rows, errors = trial.wrong_rows[:5], trial.matched - trial.correct
    wrong = ", ".join(map(str, rows)) + (f" and {errors - len(rows):,} more" if errors > len(rows) else "")
    confidence = percent(trial.correct / trial.matched if trial.matched else None, 0)
    return [name, trial.then, trial.matched, trial.correct, confidence, wrong]


def _miss_row(miss: Miss) -> list[Cell]:
    return [
        str(miss.row),
        miss.diagnosis,
        miss.leading,
        miss.status,
        Words().series(miss.fired, most=8) or "none",
    ]
