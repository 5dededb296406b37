"""What the scikit-learn estimators share: their `X` and `y` as a table of cases."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from whydx.kb.cases import Cases
from whydx.kb.tables import cases_from


class TakesTables:
    """Tells scikit-learn that text and blanks are welcome. It goes before BaseEstimator among the bases."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def as_frame(estimator: Any, X: Any, *, reset: bool) -> pd.DataFrame:
    """A DataFrame as it is, or an array as one. Its columns are recorded if `reset`, or else checked."""
    if not isinstance(X, pd.DataFrame) or X.empty:
        X = np.array(X, dtype=object) if isinstance(X, list) else X  # or NumPy would make text of its blanks
        X = validate_data(estimator, X, reset=reset, dtype=None, ensure_all_finite=False)
        frame = pd.DataFrame(X).infer_objects()
    else:
        frame = validate_data(estimator, X, reset=reset, skip_check_array=True)
    names = list(getattr(estimator, "feature_names_in_", range(frame.shape[1])))
    return frame if frame.columns.tolist() == names else frame.set_axis(names, axis=1)


def as_cases(estimator: Any, X: Any, y: Any) -> tuple[Cases, NDArray[Any]]:
    """The training cases, and the sorted classes. Each class is the diagnosis `str(class)`."""
    target = getattr(y, "name", None)
    y = validate_data(estimator, y=y)
    codes, classes = pd.factorize(y)
    if (codes < 0).any():
        raise ValueError("y has blanks. Leave out the cases that have no diagnosis.")
    if not all(isinstance(label, str) for label in classes):
        check_classification_targets(y)
    frame = as_frame(estimator, X, reset=True)
    check_consistent_length(frame, y)
    labels = np.array([str(label) for label in classes], dtype=object)[codes]
    return cases_from(frame, labels, target=target if isinstance(target, str) else "diagnosis"), np.sort(
        classes
    )
