"""The figures of an evaluation, as plain data. One that has no cases to rest on is None."""

import math
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from whydx.kb.rulefile.schema import STATUSES
from whydx.miner.evaluate.cross_validate import Outcome, calibration, calibration_error


def measures(outcome: Outcome, diagnoses: Sequence[str]) -> dict[str, Any]:
    truth, right = outcome.truth, outcome.right
    each = {
        name: {
            "cases": int((truth == d).sum()),
            "sensitivity": _mean(right[truth == d]),
            "specificity": _mean(outcome.leading[truth != d] != d),
        }
        for d, name in enumerate(diagnoses)
    }
    sensitivities = [f["sensitivity"] for f in each.values() if f["sensitivity"] is not None]
    error = calibration_error(outcome.probability, right)
    return {
        "accuracy": outcome.accuracy,
        "balanced_accuracy": sum(sensitivities) / len(sensitivities),
        "better_than_guessing": outcome.beats_guessing,
        "rules": _mean(outcome.rules),
        "questions": _mean(outcome.questions),
        "interview_accuracy": _mean(outcome.interview_right),
        "calibration_error": None if math.isnan(error) else error,
        "calibration": [
            {"stated": stated, "right": share, "cases": cases}
            for stated, share, cases in calibration(outcome.probability, right)
        ],
        "statuses": {
            name: {"share": _mean(outcome.status == s), "accuracy": _mean(right[outcome.status == s])}
            for s, name in enumerate(STATUSES)
        },
        "diagnoses": each,
        "confusion": outcome.confusion(len(diagnoses)).tolist(),
    }


def _mean(values: NDArray[Any]) -> float | None:
    return float(values.mean()) if len(values) else None
