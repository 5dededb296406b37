"""Choosing findings, as scikit-learn transformers."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from whydx.kb.cases import Cases
from whydx.kb.tables.table import FrameTable
from whydx.miner.estimators.inputs import TakesTables, as_cases, as_frame
from whydx.miner.repeats import without_repeats
from whydx.miner.select.forest_search import search_forests
from whydx.miner.select.reducts import DEFAULT_KIND, find_key, find_reduct
from whydx.miner.select.rough_sets import Tolerance


class _Selector(TakesTables, SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Where there is nothing to choose by, every column that can serve as a finding is kept."""

    def fit(self, X: Any, y: Any) -> Self:
        cases, _ = as_cases(self, X, y)
        self.findings_ = self._choose(without_repeats(cases)) or tuple(cases.findings)
        names = FrameTable(as_frame(self, X, reset=False)).names
        self.support_ = np.isin(
            names, [c for name in self.findings_ for c in cases.origins.get(name, [name])]
        )
        return self

    def transform(self, X: Any) -> Any:
        """The chosen columns. A DataFrame stays one, so that the next step sees its names and types."""
        support = self.get_support()
        frame = as_frame(self, X, reset=False)
        if isinstance(X, pd.DataFrame):
            return X.loc[:, support]
        return (X if isinstance(X, np.ndarray) else frame.to_numpy())[:, support]

    def _choose(self, cases: Cases) -> tuple[str, ...]:
        raise NotImplementedError

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class ForestSelector(_Selector):
    """Keeps the findings that random forests do best with, at most `max_findings` of them.

    >>> cases = pd.DataFrame({"cough": ["dry", "wet"] * 12, "rash": ["yes", "no", None] * 8})
    >>> ForestSelector().fit(cases, ["flu", "cold"] * 12).findings_
    ('cough',)
    """

    def __init__(self, max_findings: int | None = None, random_state: Any = 0) -> None:
        self.max_findings = max_findings
        self.random_state = random_state

    def _choose(self, cases: Cases) -> tuple[str, ...]:
        return search_forests(cases, self.max_findings, seed_of(self.random_state)).findings


class ReductSelector(_Selector):
    """Keeps a reduct, of the kind that keeps the positive `region`, `diagnoses` or their `distribution`."""

    def __init__(self, keep: str = DEFAULT_KIND) -> None:
        self.keep = keep

    def _choose(self, cases: Cases) -> tuple[str, ...]:
        return find_reduct(Tolerance(cases), self.keep).findings


class KeySelector(_Selector):
    """Keeps a key: a minimal set of findings that tells apart the cases that all of them tell apart."""

    def _choose(self, cases: Cases) -> tuple[str, ...]:
        return find_key(Tolerance(cases)).findings


def seed_of(random_state: Any) -> int:
    """A whole number stays as it is, so that Python and the command agree."""
    generator = check_random_state(random_state)
    return random_state if isinstance(random_state, int) else int(generator.randint(1 << 30))
