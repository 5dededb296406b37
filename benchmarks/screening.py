"""The `screening` suite: how well the rarer diagnosis is ranked and flagged, beside logistic regression.

    python benchmarks/screening.py DATA_FOLDER [--table NAME] [--seed N]

Each figure pools the suite's 5 folds. whydx is asked to catch 90%, and chooses its threshold inside each
fold. Logistic regression has all answers, and its specificity is read off its held-out ROC curve: at 90%,
and at the sensitivity that whydx reached.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from suites import folds, tables

from whydx.kb.cases import Cases
from whydx.miner.evaluate.cross_validate import estimate
from whydx.miner.evaluate.flagging import with_thresholds
from whydx.miner.evaluate.outcome import Trial, score
from whydx.miner.recipe import Recipe
from whydx.miner.repeats import without_repeats

SENSITIVITY = 0.9


def matrix(cases: Cases) -> np.ndarray:
    """Numbers as they are, and a column for each value of a category."""
    parts = [
        cases.columns[name][:, None]
        if f.numeric
        else cases.columns[name][:, None] == np.arange(len(f.values))
        for name, f in cases.findings.items()
    ]
    return np.hstack(parts, dtype=np.float64)


def measured(cases: Cases, seed: int) -> dict[str, float]:
    rare = int(cases.sizes.argmin())
    recipe = Recipe(must_catch=(cases.diagnoses[rare],), sensitivity=SENSITIVITY)
    trials, risks = [], []
    for training, held_out in folds(cases, 5, seed):
        flag_at = estimate(without_repeats(training), recipe).flag_at[0]
        trials.append(score(with_thresholds(recipe.learn(training).kb, flag_at), held_out, len(held_out)))
        model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression(max_iter=1000))
        risks.append(
            model.fit(matrix(training), training.labels == rare).predict_proba(matrix(held_out))[:, 1]
        )
    trial, risk = Trial.pooled(trials), np.concatenate(risks)
    played, has = trial.interviewed, trial.truth == rare
    alarms, caught, _ = roc_curve(has, risk, drop_intermediate=False)
    sensitivity = played.flagged[rare, has].mean()
    return {
        "AUC": roc_auc_score(has, trial.estimate[rare]),
        "AUC after interview": roc_auc_score(has, played.estimate[rare]),
        "questions": played.questions.mean(),
        "sensitivity": sensitivity,
        "specificity": 1 - played.flagged[rare, ~has].mean(),
        "LR AUC": roc_auc_score(has, risk),
        "LR specificity at 90%": 1 - alarms[caught >= SENSITIVITY][0],
        "LR at the same sensitivity": 1 - alarms[caught >= sensitivity - 1e-9][0],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--table", action="append", help="only these")
    parser.add_argument("--seed", type=int, default=0, help="of the folds")
    arguments = parser.parse_args()
    wanted = arguments.table
    chosen = [(name, c) for name, c in tables(arguments.folder, "screening") if not wanted or name in wanted]
    figures = pd.DataFrame({name: measured(cases, arguments.seed) for name, cases in chosen})
    print(figures.assign(mean=figures.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main()
