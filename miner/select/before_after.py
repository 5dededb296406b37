"""Whether choosing findings costs accuracy. Each fold chooses anew, from its own training cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from whydx.kb.cases import Cases
from whydx.miner.evaluate.folds import folds
from whydx.miner.method import Progress, unwatched
from whydx.miner.sampling import sample_of

_TREES, _FOLDS, _MOST_CASES = 100, 5, 5000
_MOST_VALUES = 32


@dataclass(frozen=True)
class Trial:
    """Held-out accuracy of scikit-learn's random forest, with all the findings and with the chosen ones."""

    before: float
    after: float
    margin: float
    """Two standard errors of the difference, taking the cases as independent."""
    kept: tuple[int, ...]
    """How many findings each fold chose."""
    cases: int


def try_selection(
    cases: Cases, choose: Callable[[Cases], Sequence[str]], seed: int = 0, progress: Progress = unwatched
) -> Trial:
    cases = cases.take(sample_of(len(cases), _MOST_CASES, labels=cases.labels))
    before, after, kept = [], [], []
    for number, (training, held_out) in enumerate(folds(cases, _FOLDS, seed), 1):
        chosen = choose(training)
        kept.append(len(chosen))
        before.append(_right(training, held_out, seed))
        after.append(_right(training.keep(chosen), held_out.keep(chosen), seed))
        progress(number / _FOLDS)
    right = np.array([np.concatenate(before), np.concatenate(after)], np.float64)
    margin = 2 * float(np.std(right[1] - right[0], ddof=1) / np.sqrt(len(cases)))
    return Trial(float(right[0].mean()), float(right[1].mean()), margin, tuple(kept), len(cases))


def _right(training: Cases, held_out: Cases, seed: int) -> NDArray[np.bool_]:
    if not training.findings:
        return np.asarray(held_out.labels == training.sizes.argmax())
    forest = RandomForestClassifier(_TREES, random_state=seed)
    forest.fit(_matrix(training), training.labels)
    return np.asarray(forest.predict(_matrix(held_out)) == held_out.labels)


def _matrix(cases: Cases) -> NDArray[np.float32]:
    """Numbers as they are, and a column for each value of a category, unless it has very many."""
    largest = np.finfo(np.float32).max / max(len(cases), 1)
    parts = []
    for name, finding in cases.findings.items():
        column = cases.columns[name][:, None]
        if finding.numeric or len(finding.values) > _MOST_VALUES:
            parts.append(np.clip(column.astype(np.float64), -largest, largest))
        else:
            parts.append(column == np.arange(max(len(finding.values), 1)))
    return np.hstack(parts, dtype=np.float32)
