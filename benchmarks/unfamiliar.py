"""Measure the status `unfamiliar`: how often it marks known diagnoses, and how often it catches a new one.

    python benchmarks/unfamiliar.py DATA_FOLDER

Each diagnosis of four tables is left out in turn. Rules are learned on folds of the other cases, and given
the held-out fold and every case of the missing diagnosis. An isolation forest is fitted to the same cases,
and its threshold is set, with hindsight, to mark as many held-out cases as whydx did. Rates are means over
the diagnoses left out. Then false alarms are counted on the other `accuracy` and `interview` tables.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.ensemble import IsolationForest
from suites import tables

from whydx.inference.batch import judge
from whydx.inference.verdict.reasoner import UNFAMILIAR, Reasoner
from whydx.kb.cases import Cases
from whydx.miner.evaluate.folds import folds
from whydx.miner.learn import learn

OPEN_WORLD = ("iris", "wine", "dermatology", "soybean")
INTERVIEWS = 100
"""At most so many cases of a fold, or of a missing diagnosis, are interviewed."""


def without(cases: Cases, diagnosis: int) -> Cases:
    rest = cases.take(cases.labels != diagnosis)
    names = tuple(name for d, name in enumerate(cases.diagnoses) if d != diagnosis)
    return replace(rest, diagnoses=names, labels=(rest.labels - (rest.labels > diagnosis)).astype(np.int32))


def marked(reasoner: Reasoner, cases: Cases, interview: bool) -> np.ndarray:
    if interview:
        cases = cases.take(np.random.RandomState(0).permutation(len(cases))[:INTERVIEWS])
    return judge(reasoner, cases, interview).verdicts.status == UNFAMILIAR


def matrix(cases: Cases, training: Cases) -> np.ndarray:
    """Categories as indicators, and numbers with the median for a blank."""
    columns = []
    for name, finding in cases.findings.items():
        column = cases.columns[name][:, None]
        if finding.numeric:
            columns.append(np.where(np.isnan(column), np.nanmedian(training.columns[name]), column))
        else:
            columns.append(column == np.arange(len(finding.values)))
    return np.hstack(columns)


def leave_out(cases: Cases, diagnosis: int, count: int) -> list[float]:
    """False alarms and catches with all answers, the same after an interview, and the forest's catches."""
    new, trials = cases.take(cases.labels == diagnosis), []
    for training, held_out in folds(without(cases, diagnosis), count):
        reasoner = Reasoner(learn(training).kb)
        forest = IsolationForest(random_state=0).fit(matrix(training, training))
        ours = [marked(reasoner, part, interview) for interview in (False, True) for part in (held_out, new)]
        trials.append([*ours, *(-forest.score_samples(matrix(part, training)) for part in (held_out, new))])
    *ours, known_scores, new_scores = map(np.concatenate, zip(*trials, strict=True))
    threshold = np.sort(known_scores)[-1 - ours[0].sum()]
    return [*(marks.mean() for marks in ours), (new_scores > threshold).mean()]


def false_alarms(cases: Cases, count: int) -> list[float]:
    trials = []
    for training, held_out in folds(cases, count):
        reasoner = Reasoner(learn(training).kb)
        trials.append([marked(reasoner, held_out, interview) for interview in (False, True)])
    return [np.concatenate(marks).mean() for marks in zip(*trials, strict=True)]


def row(name: str, shares: object) -> None:
    print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    options = parser.parse_args()
    suite = dict(tables(options.folder, "accuracy")) | dict(tables(options.folder, "interview"))
    print("| table | false alarms | caught | interview: false alarms | interview: caught | forest: caught |")
    print("|---" * 6 + "|")
    for name in OPEN_WORLD:
        cases = suite.pop(name)
        results = [leave_out(cases, d, options.folds) for d in range(len(cases.diagnoses))]
        row(name, np.mean(results, axis=0))
        for diagnosis, shares in zip(cases.diagnoses, results, strict=True):
            if "setosa" in diagnosis:
                row(f"{name}, setosa alone", shares)
    print("\n| table | false alarms | interview: false alarms |\n|---|---|---|")
    results = []
    for name, cases in suite.items():
        results.append(false_alarms(cases, options.folds))
        row(name, results[-1])
    row("mean", np.mean(results, axis=0))
    row("highest", np.max(results, axis=0))


if __name__ == "__main__":
    main()
