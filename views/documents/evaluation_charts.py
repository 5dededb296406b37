"""The curves of an evaluation's report: ROC, predicted against observed risk, and net benefit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from whydx.kb.cases import Cases
from whydx.miner.evaluate.metrics import net_benefit, risks, roc
from whydx.miner.evaluate.outcome import Outcome, Trial
from whydx.views.document import Block, Cell, Chart, Paragraph, Section, Table, decimal, percent
from whydx.views.render.charts import Axis, Series, panel_charts, xy_chart

ALL_ANSWERS, INTERVIEW = "all answers", "interview"
MOST_PANELS = 60

_ROC = "Each threshold is a point. The nearer the top left corner, the better; the diagonal is chance."
_RISK = "On the diagonal, a diagnosis is present as often as its estimate says."
_DECISION = (
    "Acting on the rules is worthwhile at the thresholds where their curve is above both acting on everyone "
    "and acting on no one (0)."
)
_ROC_AXES = (
    Axis("False alarms (1 − specificity)", (0, 1), share=True),
    Axis("Sensitivity", (0, 1), share=True),
)
_RISK_AXES = Axis("Predicted risk", (0, 1), share=True), Axis("Observed risk", (0, 1), share=True)
_DECISION_AXES = Axis("Risk at which one would act", (0, 0), share=True), Axis("Net benefit", (0, 0))

Outcomes = Mapping[str, Outcome]


def chart_sections(trials: Mapping[str, Trial], cases: Cases, focus: Sequence[str]) -> list[Section]:
    """Large charts for the diagnoses in `focus` and, of more than two, small ones for all."""
    outcomes = {f"{name}, {INTERVIEW}": trial.interviewed for name, trial in trials.items()}
    if len(trials) <= 2:  # more curves could not be told apart
        outcomes = {f"{name}, {ALL_ANSWERS}": trial for name, trial in trials.items()} | outcomes
    stating = {name: o for name, o in outcomes.items() if not np.isnan(o.probability).all()}
    drawn = [d for d in np.argsort(-cases.sizes, kind="stable").tolist() if 0 < cases.sizes[d] < len(cases)]
    if not drawn:
        return [Section("Curves", [Paragraph("None can be drawn: all cases have one diagnosis.")], False)]
    large = {f"{cases.target}: {cases.diagnoses[d]}": d for d in drawn if cases.diagnoses[d] in focus}
    small = {cases.diagnoses[d]: d for d in sorted(drawn[:MOST_PANELS]) if len(cases.diagnoses) > 2}

    curves: list[Block] = [
        xy_chart(f"{name}. {_ROC}", _rocs(outcomes, d), *_ROC_AXES, diagonal=True)
        for name, d in large.items()
    ]
    curves += panel_charts(_ROC, {n: _rocs(outcomes, d) for n, d in small.items()}, *_ROC_AXES, diagonal=True)
    if len(drawn) > MOST_PANELS:
        curves.append(Paragraph(f"Curves are drawn for the {MOST_PANELS} commonest diagnoses.", "muted"))
    if not stating:
        lack = Paragraph("These rules state no probabilities, so there is no risk to compare or to act on.")
        return [Section("ROC curves", curves, False), Section("Risk and decision curves", [lack], False)]

    risk = [_risk(name, stating, [d]) for name, d in large.items()]
    if small:
        risk.append(_risk("All diagnoses together", stating, range(len(cases.diagnoses))))
    decisions: list[Block] = [_decision(name, stating, d) for name, d in large.items()]
    decisions += panel_charts(
        _DECISION, {n: _benefits(stating, d) for n, d in small.items()}, *_DECISION_AXES
    )
    return [
        Section("ROC curves", curves, on_terminal=False),
        Section("Predicted and observed risk", risk, on_terminal=False),
        Section("Decision curves", decisions, on_terminal=False),
    ]


def _rocs(outcomes: Outcomes, d: int) -> list[Series]:
    return [Series(name, roc(outcome, d), line=True, marks=False) for name, outcome in outcomes.items()]


def _risk(title: str, outcomes: Outcomes, diagnoses: Sequence[int]) -> Chart:
    bins = {name: risks(outcome, diagnoses) for name, outcome in outcomes.items()}
    series = [
        Series(name, [(x, y) for x, y, _ in some], line=True, notes=[f"{n:,} estimates" for _, _, n in some])
        for name, some in bins.items()
    ]
    rows: list[list[Cell]] = [
        [name, percent(x), percent(y), n] for name, some in bins.items() for x, y, n in some
    ]
    chart = xy_chart(f"{title}. {_RISK}", series, *_RISK_AXES, diagonal=True)
    return replace(chart, table=Table(["Method", "Predicted", "Observed", "Estimates"], rows))


def _benefits(outcomes: Outcomes, d: int) -> list[Series]:
    """Harm is drawn only a little way below 0, so that it does not flatten the rest."""
    curves = {name: net_benefit(outcome, d) for name, outcome in outcomes.items()}
    first = next(iter(outcomes.values()))
    curves["acting on everyone"] = net_benefit(first, d, everyone=True)
    floor = -first.mean(first.truth == d) / 5
    return [
        Series(name, [point for point in curve if point[1] >= floor], line=True, marks=False)
        for name, curve in curves.items()
    ]


def _decision(title: str, outcomes: Outcomes, d: int) -> Chart:
    chart = xy_chart(f"{title}. {_DECISION}", _benefits(outcomes, d), *_DECISION_AXES)
    curves = [dict(net_benefit(outcome, d)) for outcome in outcomes.values()]
    rows = [[percent(t, 0), *(decimal(curve[t], 3) for curve in curves)] for t in (0.02, 0.05, 0.1, 0.2, 0.5)]
    return replace(chart, table=Table(["Threshold", *outcomes], rows))
