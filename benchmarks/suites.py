"""The benchmark tables of a data folder, which its `tables.tsv` lists with their suites and targets."""

import csv
import gzip
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.tables import read_cases
from whydx.kb.text import folded


def listed(folder: Path, suite: str) -> Iterator[tuple[str, Path, str]]:
    """The name, path and target of each table in a suite."""
    with (folder / "tables.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if suite in row["suites"].split(","):
                yield row["file"].split(".")[0], folder / row["file"], row["target"]


def tables(folder: Path, suite: str) -> Iterator[tuple[str, Cases]]:
    """Each table of a suite, read as `whydx learn` reads it."""
    for name, path, target in listed(folder, suite):
        yield name, read_cases(path, target)


def folds(cases: Cases, count: int, seed: int = 0) -> Iterator[tuple[Cases, Cases]]:
    """The suites' folds, which the peers' figures share: shuffled cases are sorted by diagnosis and dealt."""
    rank = np.argsort(np.argsort(np.array(cases.diagnoses)))
    order = np.random.RandomState(seed).permutation(len(cases))
    order = order[np.argsort(rank[cases.labels[order]], kind="stable")]
    fold = np.empty(len(cases), dtype=np.intp)
    fold[order] = np.arange(len(cases)) % count
    for held_out in range(min(count, len(cases))):
        yield cases.take(fold != held_out), cases.take(fold == held_out)


def symptom_set(folder: Path, name: str) -> tuple[Cases, Cases, NDArray[np.bool_]]:
    """A set's training and test cases, and by finding and test case the symptoms that are told first."""
    train = read_cases(folder / "symptoms" / f"{name}-train.csv.gz", "diagnosis")
    with gzip.open(folder / "symptoms" / f"{name}-test.csv.gz", "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    def ticks(column: str) -> NDArray[np.bool_]:
        lists = [{folded(symptom) for symptom in row[column].split(";")} for row in rows]
        return np.array([[folded(finding) in listed for listed in lists] for finding in train.findings])

    told, had = ticks("told"), ticks("symptoms")
    names = [folded(diagnosis) for diagnosis in train.diagnoses]
    places = {name: place for place, name in enumerate(names)}  # one that was never seen counts as missed
    labels = np.array([places.get(folded(row["diagnosis"]), -1) for row in rows], dtype=np.int32)
    columns = dict(zip(train.findings, (had | told).astype(np.int8), strict=True))
    return (
        train,
        replace(train, columns=columns, labels=labels, rows=np.arange(len(rows)), patients=None),
        told,
    )
