"""Stratified folds for cross-validation."""

from collections.abc import Iterator

import numpy as np

from whydx.kb.cases import Cases


def folds(cases: Cases, count: int, seed: int = 0) -> Iterator[tuple[Cases, Cases]]:
    """The training and held-out cases of each fold. Shuffled cases are sorted by diagnosis and dealt out.

    Unlike scikit-learn's splitter, this also takes diagnoses with fewer cases than there are folds.
    """
    rank = np.argsort(np.argsort(np.array(cases.diagnoses)))
    order = np.random.RandomState(seed).permutation(len(cases))
    order = order[np.argsort(rank[cases.labels[order]], kind="stable")]
    fold = np.empty(len(cases), dtype=np.intp)
    fold[order] = np.arange(len(cases)) % count
    for held_out in range(min(count, len(cases))):
        yield cases.take(fold != held_out), cases.take(fold == held_out)
