"""Accuracy, rules, questions, unknown answers, calibration and fitting time, beside scikit-learn's models.

    python benchmarks/headline.py DATA_FOLDER [--method cba] [--only interview] [--seed 1]

The `accuracy` suite has 10 folds and the `interview` suite 5. Accuracy is that of the leading diagnosis,
and a suite's figure is the mean of its tables'. A question answered "don't know" counts as asked. For "half",
each answer of a held-out case is blanked with chance one half. The forest and the tree get a column for each
value of a category, and can learn from a blank, which whydx treats as an open answer.
"""

import argparse
import os
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier
from suites import folds, listed, tables

from whydx.inference.interview.questions import Interview
from whydx.inference.verdict.reasoner import Reasoner, Verdicts
from whydx.kb.cases import Cases
from whydx.kb.rulefile.schema import STATUSES
from whydx.kb.tables import read_cases
from whydx.miner.evaluate.metrics import calibration_error
from whydx.miner.learn import learn
from whydx.miner.method import METHODS

Numbers = NDArray[np.float64]
PARTS = ("accuracy", "interview", "timing")
SITUATIONS = ("all answers", "interview", "half")


def matrix(cases: Cases) -> Numbers:
    columns = [
        column[:, None] if finding.numeric else column[:, None] == np.arange(len(finding.values))
        for finding, column in ((f, cases.columns[name]) for name, f in cases.findings.items())
    ]
    return np.hstack(columns, dtype=np.float64)


def naive_bayes(train: Cases, test: Cases) -> Numbers:
    """Whether each case is right. A model for each finding, numbers in quintiles; blanks are left out."""
    diagnoses = np.arange(len(train.diagnoses))
    totals = np.tile(np.log(train.sizes + 0.5), (len(test), 1))
    for name, finding in train.findings.items():
        seen, asked = train.columns[name][train.known(name)], test.columns[name][test.known(name)]
        if not len(seen):
            continue
        size = len(finding.values)
        if finding.numeric:
            cuts = np.unique(np.quantile(seen, [0.2, 0.4, 0.6, 0.8]))
            seen, asked, size = np.searchsorted(cuts, seen), np.searchsorted(cuts, asked), len(cuts) + 1
        model = MultinomialNB(fit_prior=False)
        model.partial_fit(np.eye(size)[seen], train.labels[train.known(name)], classes=diagnoses)
        totals[test.known(name)] += model.feature_log_prob_.T[asked]
    return np.asarray(totals.argmax(axis=1) == test.labels, dtype=np.float64)


def halved(cases: Cases, random: np.random.RandomState) -> Cases:
    columns = {
        name: np.where(
            random.random_sample(len(cases)) < 0.5, np.nan if f.numeric else -1, cases.columns[name]
        )
        for name, f in cases.findings.items()
    }
    return replace(cases, columns=columns)


def results(verdicts: Verdicts, cases: Cases) -> Numbers:
    """Rows: whether each case is right, the stated probability, and the status."""
    return np.array([verdicts.leading == cases.labels, verdicts.probability, verdicts.status])


def calibration(found: Numbers) -> float:
    return calibration_error(found[1], found[0] == 1)


def print_table(rows: dict[str, dict[str, float]]) -> None:
    heads = list(next(iter(rows.values())))
    means = {head: float(np.mean([row[head] for row in rows.values()])) for head in heads}
    print(f"\n| table | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|")
    for name, row in (rows | {"**mean**": means}).items():
        cells = [f"{value:.3f}" if "calibration" in head else f"{value:.2f}" for head, value in row.items()]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def accuracy(folder: Path, method: str, seed: int) -> None:
    rows, pooled = {}, []
    for name, cases in tables(folder, "accuracy"):
        found, figures = [], defaultdict(list)
        for train, test in folds(cases, 10, seed):
            kb = learn(train, method).kb
            found.append(results(Reasoner(kb).verdicts(test.columns, len(test)), test))
            forest = RandomForestClassifier(100, random_state=0).fit(matrix(train), train.labels)
            tree = DecisionTreeClassifier(min_samples_leaf=2, random_state=0).fit(matrix(train), train.labels)
            figures[f"{method} %"].extend(100 * found[-1][0])
            figures["rules"].append(len(kb.rules))
            figures["forest %"].extend(100 * (forest.predict(matrix(test)) == test.labels))
            figures["tree %"].extend(100 * (tree.predict(matrix(test)) == test.labels))
            figures["leaves"].append(tree.get_n_leaves())
            figures["naive Bayes %"].extend(100 * naive_bayes(train, test))
        pooled.append(np.hstack(found))
        rows[name] = {head: float(np.mean(values)) for head, values in figures.items()}
        rows[name]["calibration"] = calibration(pooled[-1])
    print_table(rows)
    print(f"\nCalibration error, pooled: {calibration(np.hstack(pooled)):.3f}")


def interview(folder: Path, method: str, seed: int) -> None:
    rows, pooled = {}, defaultdict(list)
    for name, cases in tables(folder, "interview"):
        found, figures, random = defaultdict(list), defaultdict(list), np.random.RandomState(seed)
        for train, test in folds(cases, 5, seed):
            reasoner, half = Reasoner(learn(train, method).kb), halved(test, random)
            given, asked = Interview(reasoner).play(test.columns, len(test))
            for situation, columns in zip(SITUATIONS, (test.columns, given, half.columns), strict=True):
                found[situation].append(results(reasoner.verdicts(columns, len(test)), test))
                figures[f"{situation} %"].extend(100 * found[situation][-1][0])
            tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(
                matrix(train), train.labels
            )
            figures["questions"].extend(asked.sum(axis=0))
            figures["tree %"].extend(100 * (tree.predict(matrix(test)) == test.labels))
            figures["tree's questions"].extend(tree_questions(tree, test))
            figures["naive Bayes, half %"].extend(100 * naive_bayes(train, half))
        rows[name] = {head: float(np.mean(values)) for head, values in figures.items()}
        rows[name]["points lost"] = rows[name]["all answers %"] - rows[name]["interview %"]
        for situation in SITUATIONS:
            pooled[situation].append(np.hstack(found[situation]))
            rows[name][f"calibration, {situation}"] = calibration(pooled[situation][-1])
    print_table(rows)
    print_statuses({situation: np.hstack(parts) for situation, parts in pooled.items()})


def tree_questions(tree: DecisionTreeClassifier, cases: Cases) -> list[int]:
    """The different findings on each case's path."""
    widths = [1 if finding.numeric else len(finding.values) for finding in cases.findings.values()]
    finding_of = np.repeat(np.arange(len(widths)), widths)
    tested = [tree.tree_.feature[path] for path in tree.decision_path(matrix(cases)).toarray() > 0]
    return [len(set(finding_of[columns[columns >= 0]])) for columns in tested]


def print_statuses(pooled: dict[str, Numbers]) -> None:
    print("\nAll tables pooled: each status's share of the cases, and how many of those are right.\n")
    print(f"| | calibration error | {' | '.join(STATUSES)} |\n{'|---' * (len(STATUSES) + 2)}|")
    for situation, found in pooled.items():
        groups = [found[2] == status for status in range(len(STATUSES))]
        cells = [f"{g.mean():.1%}, {found[0, g].mean():.1%} right" if g.any() else "none" for g in groups]
        print(f"| {situation} | {calibration(found):.3f} | {' | '.join(cells)} |")


def timing(folder: Path, method: str, seed: int) -> None:
    cases = next(
        read_cases(path, target) for name, path, target in listed(folder, "mining") if name == "adult"
    )
    forest = RandomForestClassifier(100, random_state=seed, n_jobs=-1)
    # Category codes give the forest fewer columns to try than a column for each value would.
    codes = np.column_stack(list(cases.columns.values())).astype(np.float32)
    seconds = []
    for fit in partial(learn, cases, method), partial(forest.fit, codes, cases.labels):
        times = []
        for _ in range(3):
            start = time.perf_counter()
            fit()
            times.append(time.perf_counter() - start)
        seconds.append(min(times))
    print(f"\nFitting adult on {os.cpu_count()} cores, best of three: {method} {seconds[0]:.2f} s, ", end="")
    print(f"a forest of 100 trees {seconds[1]:.2f} s, which is {seconds[1] / seconds[0]:.1f} times as long.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", choices=METHODS, default=METHODS[0])
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given more than once")
    parser.add_argument("--seed", type=int, default=0, help="of the folds and the blanks")
    arguments = parser.parse_args()
    for part in accuracy, interview, timing:
        if part.__name__ in (arguments.only or PARTS):
            part(arguments.folder, arguments.method, arguments.seed)


if __name__ == "__main__":
    main()
