"""Fitting the points of a rule file's own rules to cases."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.special import log_softmax

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.kb.edit.marks import mined_fingerprint, mined_mark, mined_start, own_fingerprint
from whydx.kb.model import KnowledgeBase, Rule
from whydx.miner.counts.counting import matches
from whydx.miner.methods.points.grid import Grid
from whydx.miner.methods.points.logistic import BASE_RIDGE
from whydx.miner.methods.points.stepwise import SMALLEST
from whydx.miner.methods.points.training import (
    Partial,
    Training,
    blanked,
    interviewed,
    sampled,
    whole_cases,
)
from whydx.miner.methods.points.tuning import BLANKED, FEW_CASES, INTERVIEWED, RIDGE


def refitted(kb: KnowledgeBase, cases: Cases, held: Collection[str] = ()) -> KnowledgeBase:
    """With new bases and points. Points keep their sign, and stay if no case matches.

    The others are fitted as if the `held` rules were not there, and so cannot cancel them.
    """
    rules = [rule for rule in kb.active_rules if rule.diagnosis and rule.id not in held]
    bases, points = _fit(
        kb, rules, replace(cases.take(cases.labels < len(kb.diagnoses)), diagnoses=tuple(kb.diagnoses))
    )
    kb = replace(
        kb,
        diagnoses={
            name: replace(d, base=b) for (name, d), b in zip(kb.diagnoses.items(), bases, strict=True)
        },
        rules=tuple(_with_points(rule, points[rule.id]) if rule.id in points else rule for rule in kb.rules),
    )
    return replace(kb, learned={**kb.learned, **mined_start(kb)}) if "bases" in kb.learned else kb


def _with_points(rule: Rule, points: float) -> Rule:
    """Fitting is no edit, so the mark of a mined rule follows."""
    rule = replace(rule, points=points)
    return replace(rule, mined=mined_mark(rule)) if mined_fingerprint(rule) == own_fingerprint(rule) else rule


def _fit(kb: KnowledgeBase, rules: list[Rule], cases: Cases) -> tuple[list[float], dict[str, float]]:
    """Softmax regression with the learner's ridge, on the rows that the learner fits to."""
    names, diagnoses = list(kb.diagnoses), len(kb.diagnoses)
    rows, weights = _training_rows(kb, cases)
    fired = sparse.hstack([sparse.csr_array(part) for part, _ in matches(kb, rules, rows)], format="coo")
    concluded = np.array([names.index(rule.diagnosis or "") for rule in rules], dtype=np.intp)
    design = sparse.csr_array(
        (np.ones(fired.nnz), (fired.row, concluded[fired.row] * len(rows) + fired.col)),
        shape=(len(rules), diagnoses * len(rows)),
    )
    targets = rows.labels == np.arange(diagnoses)[:, None]
    ridges = np.append([BASE_RIDGE] * diagnoses, RIDGE * np.clip(cases.sizes[concluded] / FEW_CASES, 0.05, 1))
    # In units of 1 / √curvature all points are about equally steep, and the optimiser needs few steps.
    units = (np.append(targets @ weights, design @ (targets * weights).ravel()) / 4 + ridges) ** -0.5

    def loss(scaled: Floats) -> tuple[float, Floats]:
        points = scaled * units
        logs = log_softmax(
            points[:diagnoses, None] + (points[diagnoses:] @ design).reshape(targets.shape), axis=0
        )
        errors = (np.exp(logs) - targets) * weights
        gradient = np.append(errors.sum(axis=1), design @ errors.ravel()) + ridges * points
        return ridges @ points**2 / 2 - logs[rows.labels, np.arange(len(rows))] @ weights, gradient * units

    given = np.array([0.0] * diagnoses + [rule.points or 0.0 for rule in rules])
    low, high = np.where(given >= 0, SMALLEST, -np.inf), np.where(given >= 0, np.inf, -SMALLEST)
    low[:diagnoses] = -np.inf
    bounds = Bounds(low / units, high / units)
    best = minimize(loss, given.clip(low, high) / units, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7)
    points, met = ((best.x * units).round(1) + 0.0).tolist(), set(fired.row.tolist())
    return points[:diagnoses], {rule.id: points[diagnoses + r] for r, rule in enumerate(rules) if r in met}


def _training_rows(kb: KnowledgeBase, cases: Cases) -> tuple[Cases, Floats]:
    """The cases whole, blanked and interviewed, as one table, and each row's weight."""
    grid, random = Grid(cases), np.random.default_rng(0)
    whole, (chosen, _) = whole_cases(grid, cases), sampled(cases)
    used = {c.finding for rule in kb.active_rules for c in rule.conditions}
    asked = np.flatnonzero([axis.finding.name in used for axis in grid.axes])
    symptoms = list(cases.findings) if kb.opening else []
    parts = [
        Partial(np.arange(len(chosen)), np.ones(whole.bins.shape, dtype=np.bool_)),
        blanked(grid, whole, random),
        interviewed(grid, whole, asked, symptoms, random),
    ]
    rows = cases.take(chosen[np.concatenate([part.rows for part in parts])])
    columns = dict(rows.columns)
    for axis, known in zip(grid.axes, np.hstack([part.known for part in parts]), strict=True):
        name = axis.finding.name
        columns[name] = np.where(known, columns[name], np.nan if axis.finding.numeric else -1)
    mixed = Training.mixed(len(cases), *zip(map(whole.masked, parts), (1, BLANKED, INTERVIEWED), strict=True))
    return replace(rows, columns=columns), mixed.weights.astype(np.float64)
