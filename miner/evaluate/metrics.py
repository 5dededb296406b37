"""The figures of an evaluation, as plain data. One that cannot be had is None, and `missing` says why."""

import math
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import brier_score_loss, confusion_matrix, roc_auc_score, roc_curve

from whydx.inference.explain.shown_rules import wilson
from whydx.inference.rule_arrays import Floats, Mask
from whydx.inference.verdict.reasoner import PROBABLE
from whydx.kb.rulefile.schema import STATUSES
from whydx.miner.evaluate.outcome import Outcome, Trial

Figures = dict[str, Any]
Points = list[tuple[float, float]]

TENTHS = np.arange(1, 10) / 10
RISKS: Floats = np.r_[0.01, 0.02, 0.05, TENTHS]
"""Where bins meet. Those of risk are finer at the low end, where a rare outcome is ruled out."""
FEWEST_IN_BIN = 20
"""A bin of risk with fewer estimates, which would show only noise, joins its neighbour."""


def measures(trial: Trial, diagnoses: Sequence[str]) -> Figures:
    played, watched = trial.interviewed, trial.watched
    return {
        **summary(trial, diagnoses, watched),
        "better_than_guessing": trial.beats_guessing,
        "rules": float(trial.rules.mean()),
        "questions": played.mean(played.questions),
        "interview_accuracy": played.accuracy,
        "flag_at": {n: [t[n] for t in trial.flag_at if n in t] for n in diagnoses if n in watched},
        "after_interview": summary(played, diagnoses, watched),
    }


def by_subgroup(
    trial: Trial, diagnoses: Sequence[str], rows: Mapping[str, NDArray[np.int64]]
) -> dict[str, Figures]:
    """The same verdicts, counted apart for each group of the table's rows."""

    def within(outcome: Outcome, group: str) -> Figures | None:
        some = outcome.take(np.isin(outcome.rows, rows[group]))
        return summary(some, diagnoses, trial.watched) if len(some) else None

    return {
        group: {**figures, "after_interview": within(trial.interviewed, group)}
        for group in rows
        if (figures := within(trial, group))
    }


def summary(outcome: Outcome, diagnoses: Sequence[str], watched: Collection[str] = ()) -> Figures:
    """Each diagnosis counts as called where it leads and, if it is `watched`, also where it is flagged."""
    each = {name: _diagnosis(outcome, d, name in watched) for d, name in enumerate(diagnoses)}
    right, stated = outcome.right, ~np.isnan(outcome.probability)
    briers = [f["brier"] for f in each.values() if f["brier"] is not None]
    bins = calibration(outcome.probability[stated], right[stated], outcome.weight[stated])
    error = calibration_error(outcome.probability, right, outcome.weight)
    counts = confusion_matrix(outcome.truth, outcome.leading, labels=np.arange(len(diagnoses)))
    return {
        "cases": len(outcome),
        "accuracy": outcome.accuracy,
        "accuracy_interval": _interval(outcome.accuracy, outcome.weight),
        "balanced_accuracy": _mean([f["sensitivity"] for f in each.values()]),
        "auc": _mean([f["auc"] for f in each.values()]),
        "brier": sum(briers) / 2 if briers else None,
        "named": outcome.mean(outcome.status <= PROBABLE),
        "calibration_error": None if math.isnan(error) else error,
        "calibration": [{"stated": mean, "right": share, "cases": cases} for mean, share, cases in bins],
        "statuses": {
            name: {"share": outcome.mean(outcome.status == s), "accuracy": _accuracy(outcome, s)}
            for s, name in enumerate(STATUSES)
        },
        "diagnoses": each,
        "confusion": counts.tolist(),
    }


def _diagnosis(outcome: Outcome, d: int, watched: bool) -> Figures:
    has, risk = outcome.truth == d, outcome.estimate[d]
    figures = {"cases": int(has.sum()), **_as_a_test(outcome, has, outcome.leading == d, "leads")}
    figures["auc"] = figures["brier"] = None
    if lack := figures["missing"].get("sensitivity") or figures["missing"].get("specificity"):
        figures["missing"]["auc"] = lack
    else:
        figures["auc"] = float(roc_auc_score(has, risk, sample_weight=outcome.weight))
        figures["intervals"]["auc"] = auc_interval(figures["auc"], int(has.sum()), int((~has).sum()))
    if np.isnan(outcome.probability).all():
        figures["missing"]["brier"] = "no probabilities"
    else:
        figures["brier"] = float(brier_score_loss(has, risk.clip(0, 1), sample_weight=outcome.weight))
    if watched:
        figures["flagged"] = _as_a_test(outcome, has, outcome.flagged[d], "flagged")
    return figures


def _as_a_test(outcome: Outcome, has: Mask, called: Mask, verb: str) -> Figures:
    """Each of the four is the share of agreement in a row or a column of the two-by-two table."""
    figures: Figures = {"intervals": {}, "missing": {}}
    for key, among, lack in (
        ("sensitivity", has, "no cases"),
        ("specificity", ~has, "no other cases"),
        ("ppv", called, f"never {verb}"),
        ("npv", ~called, f"always {verb}"),
    ):
        if among.any():
            agrees, weight = (has == called)[among], outcome.weight[among]
            figures[key] = float(np.average(agrees, weights=weight))
            figures["intervals"][key] = _interval(figures[key], weight)
        else:
            figures[key], figures["missing"][key] = None, lack
    return figures


def _interval(share: float, weight: Floats) -> list[float]:
    """Wilson's, for Kish's effective number of cases: (Σw)² / Σw²."""
    size = weight.sum() ** 2 / (weight**2).sum()
    return [float(end) for end in wilson(share * size, size)]


def auc_interval(auc: float, cases: int, others: int) -> list[float]:
    """The 95% score interval: every area within 1.96 standard errors, by Hanley and McNeil's variance.

    The two groups' sizes are averaged in it, as Newcombe does. It is not empty at an area of 1.
    """
    area = np.r_[np.linspace(0, 1, 2001), auc]
    spread = 1 + ((cases + others) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area))
    within = area[(area - auc) ** 2 <= 1.96**2 * area * (1 - area) * spread / (cases * others)]
    return [float(within.min()), float(within.max())]


def calibration(
    probability: Floats, happened: Mask, weight: Floats, edges: Floats = TENTHS
) -> list[tuple[float, float, int]]:
    """For each bin that occurs: the mean probability, the share in which it happened, and the cases."""
    bins = np.searchsorted(edges, probability, side="right")
    cases, total, stated, observed = (
        np.bincount(bins, values) for values in (None, weight, weight * probability, weight * happened)
    )
    return [
        (float(stated[b] / total[b]), float(observed[b] / total[b]), int(cases[b]))
        for b in np.flatnonzero(cases)
    ]


def calibration_error(probability: Floats, right: Mask, weight: Floats | None = None) -> float:
    """|stated - right| over ten equal bins, weighted by their cases. NaN if no probability was stated."""
    stated = ~np.isnan(probability)
    weight = (np.ones(len(stated)) if weight is None else weight)[stated]
    bins = np.searchsorted(TENTHS, probability[stated], side="right")
    gaps = np.bincount(bins, weight * (probability - right)[stated])
    return float(np.abs(gaps).sum() / weight.sum()) if stated.any() else math.nan


def risks(outcome: Outcome, diagnoses: Sequence[int]) -> list[tuple[float, float, int]]:
    """Predicted against observed risk, from every case's estimate of each of these diagnoses."""
    happened = outcome.truth == np.array(diagnoses)[:, None]
    weight = np.tile(outcome.weight, len(diagnoses))
    estimates = outcome.estimate[list(diagnoses)].ravel()
    fewest, edges, start = min(FEWEST_IN_BIN, len(estimates) // 4), [], 0
    for edge, below in zip(RISKS, np.sort(estimates).searchsorted(RISKS).tolist(), strict=True):
        if min(below - start, len(estimates) - below) >= fewest:
            edges.append(edge)
            start = below
    return calibration(estimates, happened.ravel(), weight, np.array(edges))


def roc(outcome: Outcome, d: int) -> Points:
    """False alarms against sensitivity, to half a percent. A sample may lack the cases to draw it from."""
    if len(np.unique(outcome.truth == d)) < 2:
        return []
    alarms, caught, _ = roc_curve(outcome.truth == d, outcome.estimate[d], sample_weight=outcome.weight)
    return [(x, y) for x, y in np.unique((np.c_[alarms, caught] * 200).round() / 200, axis=0).tolist()]


def net_benefit(outcome: Outcome, d: int, everyone: bool = False) -> Points:
    """TP/n - FP/n × t/(1 - t), of acting on each case whose estimate reaches t, or on `everyone`."""
    has = outcome.truth == d
    return [
        (t, outcome.mean(np.where(everyone | (outcome.estimate[d] >= t), np.where(has, 1, -t / (1 - t)), 0)))
        for t in (np.arange(51) / 100).tolist()
    ]


def _accuracy(outcome: Outcome, status: int) -> float | None:
    return outcome.take(outcome.status == status).accuracy if status in outcome.status else None


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
