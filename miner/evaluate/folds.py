"""Folds for cross-validation."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from whydx.kb.cases import Cases


def folds(cases: Cases, count: int, seed: int = 0) -> Iterator[tuple[Cases, Cases]]:
    """The training and held-out cases of each fold. There are at most as many folds as patients.

    Patients are dealt out, stratified by the diagnosis of their first row, and their rows go with them.
    StratifiedGroupKFold would take seconds over a large table's patients.
    """
    whose = cases.patients if cases.patients is not None and np.ptp(cases.patients) else np.arange(len(cases))
    _, first, patient = np.unique(whose, return_index=True, return_inverse=True)
    labels, count = cases.labels[first], min(count, len(first))
    splitter = StratifiedKFold if np.bincount(labels).max() >= count else KFold
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a diagnosis may be rare
        splits = list(splitter(count, shuffle=True, random_state=seed).split(first, labels))
    for _, patients in splits:
        held_out = np.isin(patient, patients)
        yield cases.take(~held_out), cases.take(held_out)
