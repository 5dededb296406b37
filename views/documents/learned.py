"""Learning a rule file from a table, and saying what was understood and what to expect."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from whydx.inference.explain.shown_rules import wilson
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.files import check_output
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import contradictions
from whydx.kb.tables.reading import Reading
from whydx.kb.text import format_number
from whydx.miner.evaluate.cross_validate import ESTIMATE_CASES, ESTIMATE_FOLDS, Outcome, estimate
from whydx.miner.method import NoRules
from whydx.miner.recipe import Recipe
from whydx.views.document import Block, Cell, Document, Paragraph, Section, Table, percent
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.terminal.console import progress
from whydx.views.wording import Words

MOST_FINDINGS = 60


def learn_file(
    table: Path,
    target: str | None,
    output: Path,
    recipe: Recipe,
    reading: Reading,
    *,
    force: bool,
    expect: bool,
) -> Document:
    check_output(output, table)
    _keep_existing(output, force)
    cases = reading.read(table, target)
    with progress("Choosing findings") as advance:
        chosen = recipe.selected(cases, advance)
    with progress("Learning rules") as advance:
        try:
            learning = recipe.learn_selected(chosen, advance)
        except NoRules as error:
            raise NoRules(f"{table}: {error}") from error
    with progress("Trying the method on held-out cases") as advance:
        outcome = estimate(cases, recipe, advance) if expect else None
    kb = with_options(learning.kb, recipe, reading)
    _keep_existing(output, force)
    kb.save(output)

    written = f"Wrote {len(kb.rules):,} rule{'s' * (len(kb.rules) != 1)} ({recipe.method}) to {output}."
    result = [Paragraph(written, "verdict"), *(Paragraph(note, "warning") for note in learning.notes)]
    conflicts = contradictions(cases)
    sections = [*_understood(chosen, kb), *reading_remarks(chosen, conflicts)]
    sections.append(Section("", [*result, *(_expectation(outcome, cases) if outcome else ())]))
    data: dict[str, Any] = {
        "output": str(output),
        "method": recipe.method,
        "rules": len(kb.rules),
        "cases": len(cases),
        "diagnoses": dict(zip(cases.diagnoses, cases.sizes.tolist(), strict=True)),
        "findings": {name: "number" if f.numeric else "category" for name, f in chosen.findings.items()},
        "left_out": [entry._asdict() for entry in chosen.left_out],
        "contradictory_cases": sum(map(len, conflicts)),
        "notes": [*cases.notes, *learning.notes],
        "expected": outcome
        and {"accuracy": outcome.accuracy, "guessing": outcome.guessing, "better": outcome.beats_guessing},
    }
    return Document(kb.name, sections, data=data)


def _keep_existing(output: Path, force: bool) -> None:
    if output.exists() and not force:
        raise InputError(
            f"{output}: this file exists, and may hold hand edits. "
            "Use --update to keep them, or --force to replace it."
        )


def with_options(kb: KnowledgeBase, recipe: Recipe, reading: Reading) -> KnowledgeBase:
    """With a record of how the table was read, for `--update`."""
    columns = {"ignore": reading.ignore, "number": reading.numbers, "category": reading.categories}
    options = {key: json.dumps(list(names), ensure_ascii=False) for key, names in columns.items() if names}
    learned = {**kb.learned, **options, **({"select": recipe.select} if recipe.select else {})}
    return replace(kb, learned=learned)


def _understood(cases: Cases, kb: KnowledgeBase) -> list[Section]:
    own = [rule.diagnosis for rule in kb.rules]
    diagnoses: list[list[Cell]] = [
        [name, size, percent(size / len(cases), 0), own.count(name)]
        for name, size in zip(cases.diagnoses, cases.sizes.tolist(), strict=True)
    ]
    findings: list[list[Cell]] = []
    for name, finding in list(cases.findings.items())[:MOST_FINDINGS]:
        column = cases.columns[name]
        seen = Words().series(finding.values, most=6)
        if finding.numeric:
            seen = f"{format_number(np.nanmin(column))} to {format_number(np.nanmax(column))}"
        findings.append(
            [name, "number" if finding.numeric else "category", seen, int((~cases.known(name)).sum())]
        )
    unlisted = len(cases.findings) - len(findings)
    more = [Paragraph(f"and {unlisted:,} more, which --json lists", "muted")] if unlisted else []
    return [
        Section(
            f"Read {len(cases):,} cases from {cases.source}",
            [Table([cases.target, "Cases", "Share", "Rules"], diagnoses)],
        ),
        Section("Findings", [Table(["Finding", "Type", "Values", "Blank"], findings), *more]),
    ]


def _expectation(outcome: Outcome, cases: Cases) -> list[Block]:
    low, high = wilson(int(outcome.right.sum()), len(outcome.right))
    how = f"{ESTIMATE_FOLDS}-fold cross-validation"
    if len(cases) > ESTIMATE_CASES:
        how = "learning from one sample of the table, tested on another"
    words = Words()
    expected = (
        f"On held-out cases the method was right {words.percent(outcome.accuracy)} of the time "
        f"(95% interval {words.percent(low)} to {words.percent(high)}; {how}). "
        f"Always guessing the commonest diagnosis: {words.percent(outcome.guessing)}."
    )
    return [Paragraph(expected), *guessing_warning(outcome)]


def guessing_warning(outcome: Outcome, subject: str = "These rules are") -> list[Paragraph]:
    if outcome.beats_guessing:
        return []
    return [Paragraph(f"{subject} no better than guessing, as far as these cases can show.", "warning")]
