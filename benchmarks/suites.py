"""The benchmark tables of a data folder, which its `tables.tsv` lists with their suites and targets."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from whydx.kb.cases import Cases
from whydx.kb.tables import read_cases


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
