"""An evaluation of methods, or of a rule file, as a document."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.rulefile.loader import load
from whydx.kb.tables import cases_for
from whydx.miner.evaluate.cross_validate import INTERVIEWS, Outcome, cross_validate, score
from whydx.miner.evaluate.metrics import measures
from whydx.miner.method import learner
from whydx.miner.recipe import Recipe
from whydx.views.document import Block, Cell, Document, Figure, Paragraph, Section, Table, decimal, percent
from whydx.views.documents.learned import guessing_warning
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.render.charts import Axis, Series, xy_chart
from whydx.views.terminal.console import progress

WIDEST_ON_TERMINAL = 12
_LEGEND = (
    "Accuracy is that of the leading diagnosis with all answers. Balanced accuracy is the mean sensitivity. "
    "Calibration error is the mean gap between the stated probability and the share that was right."
)


def evaluate_methods(cases: Cases, recipes: Sequence[Recipe], folds: int) -> Document:
    for recipe in recipes:
        learner(recipe.method)  # a misspelt method is refused before the others run
    outcomes = {}
    for recipe in recipes:
        with progress(f"Cross-validating {recipe.method}") as advance:
            outcomes[recipe.method] = cross_validate(cases, recipe, folds, progress=advance)
    used = min(folds, len(cases))
    return _document(
        cases, outcomes, f"{used}-fold cross-validation, with all learning inside the folds.", used
    )


def evaluate_rule_file(rule_file: str, table: Path, target: str | None, sheet: str | None) -> Document:
    kb = load(rule_file)
    if not (target or kb.target):
        raise InputError(
            f"{kb.source} names no 'target'. Name the column that holds the diagnosis with --target."
        )
    cases = cases_for(table, kb, target or kb.target, sheet)
    how = "If the rules were learned from these cases, the figures flatter them: expect less on new cases."
    return _document(cases, {Path(kb.source).name: score(kb, cases)}, how, None)


def _document(cases: Cases, outcomes: Mapping[str, Outcome], how: str, folds: int | None) -> Document:
    figures = {name: measures(outcome, cases.diagnoses) for name, outcome in outcomes.items()}
    guessing = next(iter(outcomes.values())).guessing
    rows: list[list[Cell]] = [
        [
            name,
            percent(f["accuracy"]),
            percent(f["balanced_accuracy"]),
            decimal(f["calibration_error"], 3),
            decimal(f["rules"]),
            decimal(f["questions"]),
            percent(f["interview_accuracy"]),
        ]
        for name, f in figures.items()
    ]
    rows.append(
        [
            "guessing the commonest",
            percent(guessing),
            percent(1 / int((cases.sizes > 0).sum())),
            "",
            "",
            "",
            "",
        ]
    )
    header = ["Method", "Accuracy", "Balanced", "Calibration error", "Rules", "Questions", "After interview"]
    sampled = f" Interviews were played on a sample of {INTERVIEWS:,} cases." * (len(cases) > INTERVIEWS)
    overview: list[Block] = [Paragraph(how), Table(header, rows), Paragraph(_LEGEND + sampled, "muted")]
    for name, outcome in outcomes.items():
        overview += guessing_warning(outcome, f"{name} is")
    sections = [
        Section(f"{len(cases):,} cases from {cases.title}", overview),
        *reading_remarks(cases),
    ]
    for name, f in figures.items():
        sections += _details(name, f, cases.diagnoses)
    data = {"cases": len(cases), "folds": folds, "guessing": guessing, "methods": figures}
    return Document(f"Evaluation: {cases.target}", [*sections, _calibration(figures)], data=data)


def _details(name: str, figures: dict[str, Any], diagnoses: Sequence[str]) -> list[Section]:
    each = [
        [diagnosis, f["cases"], percent(f["sensitivity"]), percent(f["specificity"])]
        for diagnosis, f in figures["diagnoses"].items()
    ]
    numbers = [str(number) for number in range(1, len(diagnoses) + 1)]
    confusion = [
        [f"{number} {diagnosis}", *(count or Figure("·", 0) for count in row)]
        for number, diagnosis, row in zip(numbers, diagnoses, figures["confusion"], strict=True)
    ]
    statuses = [
        [s, percent(f["share"]), percent(f["accuracy"])] for s, f in figures["statuses"].items() if f["share"]
    ]
    return [
        Section(
            f"{name}: each diagnosis", [Table(["Diagnosis", "Cases", "Sensitivity", "Specificity"], each)]
        ),
        Section(
            f"{name}: confusion matrix",
            [Table(["True ↓  leading →", *numbers], confusion)],
            on_terminal=len(diagnoses) <= WIDEST_ON_TERMINAL,
        ),
        Section(f"{name}: each status", [Table(["Status", "Share of cases", "Accuracy"], statuses)]),
    ]


def _calibration(figures: Mapping[str, dict[str, Any]]) -> Section:
    bins = [(name, b) for name, f in figures.items() for b in f["calibration"]]
    series = [
        Series(name, [(b["stated"], b["right"]) for b in some], notes=[f"{b['cases']} cases" for b in some])
        for name, f in figures.items()
        if (some := f["calibration"])
    ]
    if not series:
        return Section("Calibration", [Paragraph("These rules state no probability.")], on_terminal=False)
    chart = xy_chart(
        "On the diagonal, a stated probability is right as often as it says.",
        series,
        Axis("Stated probability", (0, 1), share=True),
        Axis("Share that was right", (0, 1), share=True),
        diagonal=True,
    )
    rows = [[name, percent(b["stated"]), percent(b["right"]), b["cases"]] for name, b in bins]
    return Section(
        "Calibration", [chart, Table(["Method", "Stated", "Right", "Cases"], rows)], on_terminal=False
    )
