"""Accuracy, rules, questions, unknown answers, reasons and calibration, beside scikit-learn's models.

    python benchmarks/headline.py DATA_FOLDER [--method cba] [--only interview] [--seeds 0 1 2 3]

The `accuracy` suite has 10 folds and the `interview` suite 5. Accuracy is that of the leading diagnosis,
and a suite's figure is the mean of its tables'. A question answered "don't know" counts as asked. For "half",
each answer of a held-out case is blanked with chance one half. The forest and the tree get a column for each
value of a category, and can learn from a blank, which whydx treats as an open answer.
"""

import argparse
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier
from suites import folds, tables

from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import TRUE
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases, Column
from whydx.kb.rulefile.schema import STATUSES
from whydx.miner.evaluate.metrics import calibration_error
from whydx.miner.learn import learn
from whydx.miner.method import METHODS

Numbers = NDArray[np.float64]
PARTS = ("accuracy", "interview")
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


def results(reasoner: Reasoner, columns: Mapping[str, Column], cases: Cases) -> pd.DataFrame:
    """A row for each case. `confidence` is the highest among the rules that fired for the leader."""
    verdicts, vote = reasoner.verdicts(columns, len(cases)), reasoner.vote
    reasons = (verdicts.rules[reasoner.book.diagnosing] == TRUE) & (vote.weights[:, None] >= 0)
    reasons &= vote.diagnosis_of[:, None] == verdicts.leading
    confidences = np.array([[rule.counts.confidence] for rule in vote.rules])
    return pd.DataFrame(
        {
            "right": verdicts.leading == cases.labels,
            "named": verdicts.named,
            "status": verdicts.status,
            "probability": verdicts.probability,
            "confidence": (confidences * reasons).max(axis=0),
        }
    )


def calibration(found: pd.DataFrame) -> float:
    """Of the named verdicts."""
    named = found[found.named]
    return calibration_error(named.probability.to_numpy(), named.right.to_numpy())


def verdict_figures(found: pd.DataFrame) -> dict[str, float]:
    named = found[found.named]
    return {
        "named %": 100 * found.named.mean(),
        "by a rule of 50% %": 100 * (named.confidence >= 0.5).mean(),
        "by one within 10 points %": 100 * (named.confidence >= named.probability - 0.1).mean(),
        "calibration": calibration(found),
    }


def print_table(rows: dict[str, dict[str, float]]) -> None:
    heads = list(next(iter(rows.values())))
    means = {head: float(np.mean([row[head] for row in rows.values()])) for head in heads}
    print(f"\n| table | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|")
    for name, row in (rows | {"**mean**": means}).items():
        cells = [f"{value:.3f}" if "calibration" in head else f"{value:.2f}" for head, value in row.items()]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def accuracy(folder: Path, method: str, seeds: list[int]) -> None:
    rows = {}
    for name, cases in tables(folder, "accuracy"):
        figures = defaultdict(list)
        for train, test in chain(*(folds(cases, 10, seed) for seed in seeds)):
            kb = learn(train, method).kb
            forest = RandomForestClassifier(100, random_state=0).fit(matrix(train), train.labels)
            tree = DecisionTreeClassifier(min_samples_leaf=2, random_state=0).fit(matrix(train), train.labels)
            figures[f"{method} %"].extend(100 * results(Reasoner(kb), test.columns, test).right)
            figures["rules"].append(len(kb.rules))
            figures["forest %"].extend(100 * (forest.predict(matrix(test)) == test.labels))
            figures["tree %"].extend(100 * (tree.predict(matrix(test)) == test.labels))
            figures["leaves"].append(tree.get_n_leaves())
            figures["naive Bayes %"].extend(100 * naive_bayes(train, test))
        rows[name] = {head: float(np.mean(values)) for head, values in figures.items()}
    print_table(rows)


def interview(folder: Path, method: str, seeds: list[int]) -> None:
    rows, pooled = {}, defaultdict(list)
    for name, cases in tables(folder, "interview"):
        runs = [interviewed(cases, method, seed) for seed in seeds]
        rows[name] = pd.DataFrame([figures for figures, _ in runs]).mean().to_dict()
        for situation in SITUATIONS:
            pooled[situation] += [found[situation] for _, found in runs]
    print_table(rows)
    print_statuses({situation: pd.concat(parts) for situation, parts in pooled.items()})


def interviewed(cases: Cases, method: str, seed: int) -> tuple[dict[str, float], dict[str, pd.DataFrame]]:
    """One table's figures, and its results in each situation."""
    parts, figures, random = defaultdict(list), defaultdict(list), np.random.RandomState(seed)
    for train, test in folds(cases, 5, seed):
        reasoner, half = Reasoner(learn(train, method).kb), halved(test, random)
        given, asked = Interview(reasoner).play(test.columns, len(test))
        for situation, columns in zip(SITUATIONS, (test.columns, given, half.columns), strict=True):
            parts[situation].append(results(reasoner, columns, test))
            figures[f"{situation} %"].extend(100 * parts[situation][-1].right)
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(matrix(train), train.labels)
        figures["questions"].extend(asked.sum(axis=0))
        figures["tree %"].extend(100 * (tree.predict(matrix(test)) == test.labels))
        figures["tree's questions"].extend(tree_questions(tree, test))
        figures["naive Bayes, half %"].extend(100 * naive_bayes(train, half))
    found = {situation: pd.concat(frames) for situation, frames in parts.items()}
    means = {head: float(np.mean(values)) for head, values in figures.items()}
    return means | verdict_figures(found["interview"]), found


def tree_questions(tree: DecisionTreeClassifier, cases: Cases) -> list[int]:
    """The different findings on each case's path."""
    widths = [1 if finding.numeric else len(finding.values) for finding in cases.findings.values()]
    finding_of = np.repeat(np.arange(len(widths)), widths)
    tested = [tree.tree_.feature[path] for path in tree.decision_path(matrix(cases)).toarray() > 0]
    return [len(set(finding_of[columns[columns >= 0]])) for columns in tested]


def print_statuses(pooled: dict[str, pd.DataFrame]) -> None:
    print("\nAll tables pooled: each status's share of the cases, and how many of those are right.\n")
    print(f"| | calibration error | {' | '.join(STATUSES)} |\n{'|---' * (len(STATUSES) + 2)}|")
    for situation, found in pooled.items():
        groups = [found.status == status for status in range(len(STATUSES))]
        cells = [f"{g.mean():.1%}, {found.right[g].mean():.1%} right" if g.any() else "none" for g in groups]
        print(f"| {situation} | {calibration(found):.3f} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", choices=METHODS, default=METHODS[0])
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given more than once")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0], help="of the folds and the blanks")
    arguments = parser.parse_args()
    for part in accuracy, interview:
        if part.__name__ in (arguments.only or PARTS):
            part(arguments.folder, arguments.method, arguments.seeds)


if __name__ == "__main__":
    main()
