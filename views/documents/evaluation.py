"""An evaluation of methods, or of a rule file. The terminal shows the few figures that matter."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.text import format_percent
from whydx.miner.evaluate.metrics import Figures, by_subgroup, measures
from whydx.miner.evaluate.outcome import Trial
from whydx.miner.select.giveaways import Giveaway
from whydx.views.document import (
    Block,
    Cell,
    Document,
    Entries,
    Entry,
    Figure,
    Paragraph,
    Section,
    Table,
    decimal,
    percent,
)
from whydx.views.documents.evaluation_charts import ALL_ANSWERS, INTERVIEW, chart_sections
from whydx.views.documents.learned import MOST_DIAGNOSES, giveaway_warning, repeats_remark, too_few
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words

WIDEST_MATRIX = 50
TERMINAL_WIDTH = 78
_COLUMNS = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "PPV",
    "npv": "NPV",
    "auc": "AUC",
    "brier": "Brier",
}
_TERMS = {
    "All answers": "The rules are given every answer that the table has for the case.",
    "Interview": "Only the answers that a consultation asks for, after one symptom if it opens with that.",
    "With it": "The number of cases that have the diagnosis.",
    "Accuracy": "The share of cases whose leading diagnosis is right, whether or not it would be named.",
    "Balanced": "The mean of the diagnoses' sensitivities, so that a rare one counts like a common one.",
    "Sensitivity": "Of the cases that have a diagnosis, the share in which it leads (or is flagged).",
    "Specificity": "Of the cases without it, the share in which it does not lead (or is not flagged).",
    "PPV": "Positive predictive value: where it leads (or is flagged), the share of cases that have it.",
    "NPV": "Negative predictive value: of the other cases, the share that do not have it.",
    "AUC": "Area under the ROC curve: how often a case with it gets a higher estimate than one without.",
    "Brier": "The mean squared error of an estimate; 0 is perfect. Over all diagnoses, half their sum.",
    "Calibration error": "The mean gap between the leader's probability and how often it was right.",
    "Named": "The share of cases in which the rules name a diagnosis.",
    "Status": "Settled and probable verdicts name a diagnosis. Undecided and unfamiliar ones do not.",
    "Net benefit": "(Cases caught − false alarms × t / (1 − t)) / all cases, when acting at a risk of t.",
    "In brackets": "The 95% interval: Wilson's for a share, and Hanley and McNeil's variance for an area.",
}


@dataclass(frozen=True)
class Evaluation:
    table: Cases
    """As it was read."""
    used: Cases
    """Without its repeats."""
    trials: Mapping[str, Trial]
    """By method, or by the name of the rule file."""
    folds: int | None = None
    sensitivity: float | None = None
    """What `--must-catch` was asked for."""
    giveaways: Sequence[Giveaway] = ()
    by: str | None = None
    subgroups: Mapping[str, NDArray[np.int64]] | None = None


def evaluation_document(evaluation: Evaluation) -> Document:
    cases, trials = evaluation.used, evaluation.trials
    figures = {name: measures(trial, cases.diagnoses) for name, trial in trials.items()}
    first = next(iter(trials.values()))
    focus = _focus(cases, first)
    sections = [
        Section("", giveaway_warning(evaluation.giveaways, Words())),
        Section(f"{len(cases):,} cases from {cases.title}", _overview(evaluation, figures)),
        *reading_remarks(evaluation.table),
    ]
    matrices = []
    for name, f in figures.items():
        errors, matrix = _confusion(name, f)
        sections += [_in_brief(name, f, cases), _flags(name, f, evaluation), errors]
        matrices.append(matrix)
    for name, f in figures.items():
        sections += _in_full(name, f)
        if evaluation.subgroups:
            f["subgroups"] = by_subgroup(trials[name], cases.diagnoses, evaluation.subgroups)
            listed = focus or (cases.diagnoses if len(cases.diagnoses) <= MOST_DIAGNOSES else ())
            sections += _subgroups(f"{name}: by {evaluation.by}", f["subgroups"], listed, brief=bool(focus))
    sections += [*chart_sections(trials, cases, focus), *matrices]
    sections.append(Section("Terms", [Entries([Entry(*term) for term in _TERMS.items()])], on_terminal=False))
    data = {
        "table": cases.title,
        "version": version("whydx"),
        "cases": len(cases),
        "repeated_rows": len(evaluation.table) - len(cases),
        "folds": evaluation.folds,
        "guessing": first.guessing,
        "giveaways": [giveaway._asdict() for giveaway in evaluation.giveaways],
        "by": evaluation.by,
        "methods": figures,
    }
    footer = [f"whydx {data['version']}, {date.today()}"]
    return Document(
        f"Evaluation: {cases.target}", [s for s in sections if s.blocks], footer=footer, data=data
    )


def _focus(cases: Cases, trial: Trial) -> list[str]:
    """The diagnoses that get charts of their own: those that are flagged, or else the rarer of two."""
    flagged = [name for name in cases.diagnoses if name in trial.watched]
    if flagged or len(cases.diagnoses) != 2:
        return flagged
    return [cases.diagnoses[int(cases.sizes[1] <= cases.sizes[0])]]


def _modes(figures: Figures) -> tuple[tuple[str, Figures], tuple[str, Figures]]:
    return (ALL_ANSWERS, figures), (INTERVIEW, figures["after_interview"])


def _overview(evaluation: Evaluation, figures: Mapping[str, Figures]) -> list[Block]:
    cases, first = evaluation.used, next(iter(evaluation.trials.values()))
    how = "If the rules were learned from these cases, the figures flatter them: expect less on new cases."
    if evaluation.folds:
        how = f"{evaluation.folds}-fold cross-validation, with all learning inside the folds."
        if cases.patients is not None and len(np.unique(cases.patients)) < len(cases):
            how += " One patient's rows are in one fold."
    if len(first.interviewed) < len(cases):
        how += f" Interviews were played on {len(first.interviewed):,} cases, weighted to stand for all."
    rows: list[list[Cell]] = [
        [
            f"{name}, {mode}",
            percent(m["accuracy"]),
            percent(m["balanced_accuracy"]),
            decimal(m["auc"], 3),
            decimal(m["brier"], 3),
            decimal(f["questions"]) if mode == INTERVIEW else "",
        ]
        for name, f in figures.items()
        for mode, m in _modes(f)
    ]
    shares = cases.sizes[cases.sizes > 0] / len(cases)
    chance = percent(1 / len(shares)), decimal(0.5, 3), decimal(float(1 - shares @ shares) / 2, 3)
    rows.append(["guessing", percent(first.guessing), *chance, ""])
    blocks = [
        Paragraph(how),
        *repeats_remark(evaluation.table, cases, Words()),
        Table(["Method", "Accuracy", "Balanced", "AUC", "Brier", "Questions"], rows),
    ]
    for name, f in figures.items():
        if not f["better_than_guessing"]:
            blocks.append(
                Paragraph(f"{name} is no better than guessing, as far as these cases can show.", "warning")
            )
        if f["brier"] is None:
            blocks.append(Paragraph(f"{name} has no Brier score: it states no probabilities.", "muted"))
    return blocks


def _cell(figures: Figures, key: str, interval: bool = True) -> Cell:
    """A figure with its interval, or why there is none."""
    if (value := figures[key]) is None:
        return str(figures["missing"][key])
    if key == "brier":
        return decimal(value, 3)
    low, high = figures["intervals"][key]
    if key == "auc":
        return Figure(f"{value:.3f} ({low:.2f}–{high:.2f})", value, number_format="0.000")
    return _share(value, low, high) if interval else percent(value, 0)


def _share(share: float, low: float, high: float) -> Figure:
    ends = "–".join(format_percent(end).removesuffix("%") for end in (low, high))
    return Figure(f"{format_percent(share)} ({ends})", share, share=True)


def _in_brief(name: str, figures: Figures, cases: Cases) -> Section:
    each, heading = figures["after_interview"]["diagnoses"], "each diagnosis"
    names = list(each)
    if len(names) > MOST_DIAGNOSES:
        tried = [diagnosis for diagnosis in names if each[diagnosis]["cases"]]
        names = sorted(tried, key=lambda d: each[d]["intervals"]["sensitivity"][1])[:MOST_DIAGNOSES]
        heading = f"the {len(names)} diagnoses missed most"
    rows = [
        [
            diagnosis,
            each[diagnosis]["cases"],
            _cell(each[diagnosis], "sensitivity"),
            *(_cell(each[diagnosis], key, interval=False) for key in ("specificity", "ppv")),
        ]
        for diagnosis in names
    ]
    header = [cases.target, "Cases", "Sensitivity", "Specificity", "PPV"]
    return Section(f"{name}: {heading}, after an interview", [Table(header, rows)])


def _flags(name: str, figures: Figures, evaluation: Evaluation) -> Section:
    blocks: list[Block] = []
    for diagnosis, thresholds in figures["flag_at"].items():
        both = {mode: m["diagnoses"][diagnosis]["flagged"] for mode, m in _modes(figures)}
        at = " to ".join(f"{100 * end:g}%" for end in sorted({min(thresholds), max(thresholds)}))
        text = f"{evaluation.used.target} '{diagnosis}' is flagged at an estimate of {at}"
        text += ", as each fold chose from its own training cases." if evaluation.folds else "."
        if (specificity := both[INTERVIEW]["specificity"]) is not None:
            text += (
                f" After an interview, {format_percent(1 - specificity)} of the other cases are false alarms."
            )
        keys = list(_COLUMNS)[:4]
        rows = [[mode, *(_cell(f, key) for key in keys)] for mode, f in both.items()]
        blocks += [Paragraph(text), Table(["", *(_COLUMNS[key] for key in keys)], rows)]
        if evaluation.sensitivity:
            size = figures["diagnoses"][diagnosis]["cases"]
            blocks += too_few(f"'{diagnosis}'", size, evaluation.sensitivity, Words())
    return Section(f"{name}: flagged diagnoses", blocks)


def _confusion(name: str, figures: Figures) -> tuple[Section, Section]:
    """The commonest errors, if the matrix is too wide for a terminal; and the matrix."""
    names, counts = list(figures["diagnoses"]), np.array(figures["confusion"])
    corner, digits = "True ↓ leading →", len(str(counts.max()))
    fits = max(map(len, [corner, *names])) + sum(max(len(n), digits) + 3 for n in names) <= TERMINAL_WIDTH
    matrix: Block = Paragraph(f"{len(names)} diagnoses are too many to draw. The JSON report has the matrix.")
    if len(names) <= WIDEST_MATRIX:
        cells = [[count or Figure("·", 0) for count in row] for row in figures["confusion"]]
        matrix = Table([corner, *names], [[true, *row] for true, row in zip(names, cells, strict=True)])
    np.fill_diagonal(counts, 0)
    commonest = sorted(np.argwhere(counts).tolist(), key=lambda pair: -counts[*pair])[:5]
    rows: list[list[Cell]] = [
        [names[true], names[taken], int(counts[true, taken])] for true, taken in commonest
    ]
    errors = [Table(["True diagnosis", "Taken for", "Cases"], rows)] if rows and not fits else []
    return (
        Section(f"{name}: commonest errors, with all answers", errors),
        Section(f"{name}: confusion matrix, with all answers", [matrix], on_terminal=fits),
    )


def _subgroups(
    heading: str, groups: Mapping[str, Figures], diagnoses: Sequence[str], brief: bool
) -> Iterator[Section]:
    rows: list[list[Cell]] = [
        [group, f["cases"], *(_accuracy(m) for _, m in _modes(f))] for group, f in groups.items()
    ]
    yield Section(heading, [Table(["Group", "Cases", "Accuracy, all answers", "Accuracy, interview"], rows)])
    interviewed = {group: f["after_interview"] for group, f in groups.items() if f["after_interview"]}
    for diagnosis in diagnoses:
        title = f"{heading}, '{diagnosis}'"
        if any("flagged" in f["diagnoses"][diagnosis] for f in groups.values()):
            title += " as flagged"
        complete, played = (
            {group: _as_flagged(f["diagnoses"][diagnosis]) for group, f in some.items()}
            for some in (groups, interviewed)
        )
        if brief:
            yield Section(
                f"{title}, after an interview", [_table("Group", played, ["sensitivity", "specificity"])]
            )
        tables = [
            _table(f"Group ({ALL_ANSWERS})", complete, _COLUMNS),
            _table(f"Group ({INTERVIEW})", played, _COLUMNS),
        ]
        yield Section(f"{title}: every figure", tables, on_terminal=False)


def _as_flagged(figures: Figures) -> Figures:
    flagged: Figures = figures.get("flagged", figures)
    return figures | flagged | {key: figures[key] | flagged[key] for key in ("intervals", "missing")}


def _accuracy(figures: Figures | None) -> Cell:
    return _share(figures["accuracy"], *figures["accuracy_interval"]) if figures else "none interviewed"


def _table(title: str, each: Mapping[str, Figures], keys: Collection[str]) -> Table:
    rows = [[name, f["cases"], *(_cell(f, key) for key in keys)] for name, f in each.items()]
    return Table([title, "With it", *(_COLUMNS[key] for key in keys)], rows)


def _in_full(name: str, figures: Figures) -> list[Section]:
    sections = []
    for mode, m in _modes(figures):
        error = m["calibration_error"]
        overall = (
            f"Accuracy {_accuracy(m)}. Named: {format_percent(m['named'])}. "
            f"Calibration error: {'no probabilities' if error is None else f'{error:.3f}'}. "
            f"Rules: {figures['rules']:.0f}."
        )
        statuses = [
            [status, percent(f["share"]), percent(f["accuracy"])]
            for status, f in m["statuses"].items()
            if f["share"]
        ]
        blocks: list[Block] = [
            Paragraph(overall),
            _table("Diagnosis", m["diagnoses"], _COLUMNS),
            _intervals(m["diagnoses"]),
            Table(["Status", "Share of cases", "Accuracy"], statuses),
        ]
        sections.append(Section(f"{name}, {mode}: every figure", blocks, on_terminal=False))
    return sections


def _intervals(each: Mapping[str, Any]) -> Entries:
    """For a spreadsheet alone, whose cells hold one number each."""
    rows = [
        [name, _COLUMNS[key], *(decimal(number, 3) for number in (f[key], *interval))]
        for name, f in each.items()
        for key, interval in f["intervals"].items()
    ]
    return Entries([], Table(["Diagnosis", "Figure", "Value", "95% from", "95% to"], rows))
