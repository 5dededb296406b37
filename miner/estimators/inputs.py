"""What the scikit-learn estimators share: their `X` and `y` as a table of cases."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.tables import cases_from
from whydx.kb.tables.cells import cell_text, respelt
from whydx.kb.text import folded, tidy

_BLANK_LABELS = "y has blanks. Leave out the cases that have no diagnosis."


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


def as_cases(
    estimator: Any, X: Any, y: Any, used: NDArray[np.bool_] | None = None
) -> tuple[Cases, NDArray[Any]]:
    """The training cases, and the sorted classes. `Flu` and `flu.` are one, in the commoner spelling."""
    target = getattr(y, "name", None)
    if isinstance(y, pd.Series | pd.api.extensions.ExtensionArray):
        y = pd.Series(y).astype(object).infer_objects()  # or scikit-learn makes floats of nullable integers
        if y.isna().any():
            raise InputError(_BLANK_LABELS)
    y = validate_data(estimator, y=y)
    codes, labels = pd.factorize(y)
    if (codes < 0).any() or not all(map(diagnosis_of, labels)):
        raise InputError(_BLANK_LABELS)
    if not all(isinstance(label, str) for label in labels):
        check_classification_targets(y)
    frame = as_frame(estimator, X, reset=True)
    check_consistent_length(frame, y, used)
    if used is not None:
        frame, (codes, labels) = frame[used], pd.factorize(y[used])
    keys = [folded(diagnosis_of(label)) for label in labels]
    keys = [respelt(key, keys) or key for key in keys]
    commonest = {keys[at]: at for at in np.argsort(-np.bincount(codes), kind="stable")[::-1]}
    names = np.array([diagnosis_of(labels[commonest[key]]) for key in keys], object)
    cases = cases_from(frame, names[codes], target=target if isinstance(target, str) else "diagnosis")
    return cases, np.sort(labels[list(commonest.values())])


def diagnosis_of(label: object) -> str:
    """A class as the rule file names it."""
    return tidy(cell_text(label))
