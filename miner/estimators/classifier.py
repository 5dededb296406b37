"""Learning and diagnosing as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from whydx.inference.rule_arrays import Floats
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.tables import read_answers
from whydx.miner.estimators.inputs import TakesTables, as_cases, as_frame
from whydx.miner.learn import learn
from whydx.miner.method import METHODS, Settings


class RuleClassifier(TakesTables, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Class association rules, from a DataFrame with text and blanks as it is, or from an array.

    The parameters are those of `whydx learn`; None leaves the choice to the method. After `fit`,
    `knowledge_base_` holds the rules, ready to save or to consult. In `predict`, a blank or a value that
    `fit` never saw is an unknown answer.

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
    ) -> None:
        self.method = method
        self.min_support = min_support
        self.min_confidence = min_confidence
        self.max_conditions = max_conditions
        self.max_rules = max_rules

    def fit(self, X: Any, y: Any) -> Self:
        settings = Settings(self.min_support, self.min_confidence, self.max_conditions, self.max_rules)
        cases, self.classes_ = as_cases(self, X, y)
        self.knowledge_base_ = learn(cases, self.method, settings).kb
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        kb, parts = self.knowledge_base_, []
        reasoner = Reasoner(kb)
        for batch in read_answers(as_frame(self, X, reset=False), kb, strict=False):
            verdicts = reasoner.verdicts(batch.cases.columns, len(batch.cases))
            shares = verdicts.estimate.T
            # Break ties as the verdict does, so that the largest is always the leading diagnosis.
            shares[np.arange(len(shares)), verdicts.leading] = shares.max(axis=1) + 1e-12
            parts.append(shares / shares.sum(axis=1, keepdims=True))
        position = {name: d for d, name in enumerate(kb.diagnoses)}
        return np.concatenate(parts)[:, [position[str(label)] for label in self.classes_]]

    def predict(self, X: Any) -> NDArray[Any]:
        """The leading diagnosis of each case, whether or not a consultation would name it."""
        leading = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[leading])
