"""Patient groups as a scikit-learn clusterer."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from whydx.kb.errors import InputError
from whydx.kb.tables import cases_from, read_answers
from whydx.miner.cluster.grouping import GAMMA, STARTS, GroupSettings, declarations, find_groups
from whydx.miner.cluster.kprototypes import Codes
from whydx.miner.estimators.inputs import TakesTables, as_frame
from whydx.miner.estimators.selectors import seed_of


class KPrototypes(TakesTables, ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Groups the cases of a DataFrame with text and blanks as it is, or of an array. It scales the numbers.

    With `n_clusters=None` the silhouette chooses. Group 0 is the largest, and a case without any answer gets
    -1. After `fit` there are `labels_`, `n_clusters_`, `prototypes_` (a DataFrame in the table's units),
    `cost_` and `silhouettes_`. In `predict`, a value that `fit` never saw counts as a blank.

    >>> cases = pd.DataFrame({"age": [5, 7, 6, 70, None], "cough": ["wet", "wet", "wet", "dry", "dry"]})
    >>> KPrototypes(2).fit_predict(cases).tolist()
    [0, 0, 0, 1, 1]
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        gamma: float = GAMMA,
        n_init: int = STARTS,
        multilevel: bool = True,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.gamma = gamma
        self.n_init = n_init
        self.multilevel = multilevel
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        seed = seed_of(self.random_state)
        settings = GroupSettings(self.n_clusters, self.gamma, self.n_init, self.multilevel, seed)
        frame = as_frame(self, X, reset=True)
        cases = cases_from(frame, np.full(len(frame), "", object))
        if not cases.findings:
            raise InputError(f"No column can serve as a finding, in {len(frame)} sample(s): none varies.")
        self._declared, self._groups = declarations(cases), find_groups(cases, settings)
        self.labels_, self.n_clusters_ = self._groups.labels, len(self._groups.sizes)
        self.prototypes_ = pd.DataFrame(self._groups.prototypes(cases))
        self.cost_, self.silhouettes_ = self._groups.fit.cost, self._groups.silhouettes
        return self

    def predict(self, X: Any) -> Codes:
        """The group of the nearest prototype."""
        check_is_fitted(self)
        frame = as_frame(self, X, reset=False)
        batches = read_answers(frame, self._declared, strict=False)
        return np.concatenate([self._groups.place(batch.cases) for batch in batches])
