"""Learning and diagnosing as a scikit-learn estimator."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_array, check_is_fitted

from whydx.inference.rule_arrays import Floats
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.rulefile.writer import RuleFile
from whydx.kb.tables import read_answers
from whydx.kb.tables.cells import respelt
from whydx.kb.text import folded
from whydx.miner.estimators.inputs import TakesTables, as_cases, as_frame, diagnosis_of
from whydx.miner.evaluate.expect import estimated
from whydx.miner.learn import learn
from whydx.miner.method import METHODS, Settings
from whydx.miner.recipe import SENSITIVITY, Recipe
from whydx.miner.repeats import without_repeats

_MOST_WEIGHT = 2_000_000


class RuleClassifier(TakesTables, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Class association rules, from a DataFrame with text and blanks as it is, or from an array.

    The parameters are those of `whydx learn`; None leaves the choice to the method. After `fit`,
    `knowledge_base_` holds the rules, ready to save or to consult. In `predict`, a blank or a value that
    `fit` never saw is an unknown answer. `must_catch` is a class, or several, to get a `flag_at`.

    >>> import pandas as pd
    >>> cases = pd.DataFrame({"cough": ["dry", "wet", "dry", None] * 5})
    >>> model = RuleClassifier().fit(cases, ["flu", "cold", "flu", "cold"] * 5)
    >>> model.predict(pd.DataFrame({"cough": ["wet", "dry"]})).tolist()
    ['cold', 'flu']
    """

    def __init__(
        self,
        method: str = METHODS[0],
        min_support: float | None = None,
        min_confidence: float | None = None,
        max_conditions: int | None = None,
        max_rules: int | None = None,
        must_catch: Any = None,
        sensitivity: float = SENSITIVITY,
    ) -> None:
        self.method = method
        self.min_support = min_support
        self.min_confidence = min_confidence
        self.max_conditions = max_conditions
        self.max_rules = max_rules
        self.must_catch = must_catch
        self.sensitivity = sensitivity

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A weight of 3 counts as three patients, and one of 0 leaves the row out."""
        settings = Settings(self.min_support, self.min_confidence, self.max_conditions, self.max_rules)
        caught = () if self.must_catch is None else np.ravel(self.must_catch).tolist()
        names, weighted = tuple(map(diagnosis_of, caught)), sample_weight is not None
        recipe = Recipe(self.method, settings, None, names, self.sensitivity, every_row=weighted)
        if weighted:
            weights = _checked(sample_weight)
            cases, self.classes_ = as_cases(self, X, y, weights > 0)
            cases = _weighted(cases, weights[weights > 0])
        else:
            cases, self.classes_ = as_cases(self, X, y)
        kb = learn(cases, self.method, settings, every_row=weighted).kb
        if caught and weighted:  # a row's copies stay in one fold, and are no count of patients to quote
            kb = replace(estimated(kb, replace(cases, patients=cases.rows), recipe), expected=None)
        elif caught:
            kb = estimated(kb, cases, recipe)
        self.knowledge_base_ = RuleFile.of(kb)
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        kb, parts = self.knowledge_base_, []
        reasoner = Reasoner(kb)
        for batch in read_answers(as_frame(self, X, reset=False), kb, strict=False):
            verdicts = reasoner.verdicts(batch.cases.columns, len(batch.cases))
            estimate = verdicts.estimate.T
            # Break ties as the verdict does, so that the largest is always the leading diagnosis.
            estimate[np.arange(len(estimate)), verdicts.leading] = estimate.max(axis=1) + 1e-12
            parts.append(estimate / estimate.sum(axis=1, keepdims=True))
        position = {name: d for d, name in enumerate(kb.diagnoses)}
        return np.concatenate(parts)[:, [position[diagnosis_of(label)] for label in self.classes_]]

    def predict(self, X: Any) -> NDArray[Any]:
        """The leading diagnosis of each case, whether or not a consultation would name it."""
        leading = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[leading])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy. A label is right in any spelling that `fit` would take for the same."""
        if isinstance(self.classes_[0], str):
            spellings = {folded(label): label for label in self.classes_}
            keys = {label: folded(str(label)) for label in set(np.ravel(y))}
            meant = {
                label: key if key in spellings else respelt(key, spellings) for label, key in keys.items()
            }
            y = [spellings.get(meant[label] or "", label) for label in np.ravel(y)]
        return float(super().score(X, y, sample_weight))


def _checked(sample_weight: Any) -> Floats:
    weights: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.ndim != 1 or (weights < 0).any() or not weights.any():
        raise InputError("sample_weight is one number for each case, none negative and not all zero.")
    return weights


def _weighted(cases: Cases, weights: Floats) -> Cases:
    """Each case as many times as it weighs.

    Fractions, and whole weights that add up to too many, are scaled to a mean of 1. They are rounded by
    their running total, so that each diagnosis keeps its share.
    """
    distinct = without_repeats(cases)
    weights = weights[np.searchsorted(cases.rows, distinct.rows)]
    if (weights % 1).any() or weights.sum() > _MOST_WEIGHT:
        weights = weights / weights.mean()
    copies = np.zeros(len(distinct), np.intp)
    for diagnosis in np.unique(distinct.labels):
        own = distinct.labels == diagnosis
        copies[own] = np.diff(np.cumsum(weights[own]).round(), prepend=0)
    return replace(distinct.take(np.repeat(np.arange(len(distinct)), copies)), patients=None)
