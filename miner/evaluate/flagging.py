"""The threshold at which a diagnosis that must not be missed is flagged."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

import numpy as np

from whydx.inference.explain.shown_rules import wilson
from whydx.inference.rule_arrays import Floats
from whydx.kb.model import KnowledgeBase

LOWEST, HIGHEST = 1e-6, 0.5
"""A diagnosis that is more likely than not is always flagged."""
LOWER, FREE = (0.1, 0.2, 0.3, 0.4), 0.005
"""A higher threshold comes down to the lowest of these that adds false alarms in at most that share."""
MARGIN = 0.1
"""A sensitivity is promised only if the cases can show it to within this."""


def threshold(estimates: Floats, others: Floats, sensitivity: float) -> float:
    """From the held-out estimates of a diagnosis's own n cases: the k-th lowest, rounded down to two figures.

    With k = ⌊(1 - sensitivity)(n + 1)⌋, a new case reaches it with at least that chance, as in conformal
    prediction. Where k is 0, no threshold can promise as much, and half of the lowest estimate is taken.
    The `others` are its estimates in the cases without it.

    >>> threshold(np.arange(1, 20) / 100, np.zeros(50), 0.9)
    0.02
    """
    k = math.floor((1 - sensitivity) * (len(estimates) + 1) + 1e-9)
    found = float(np.clip(np.sort(estimates)[k - 1] if k else estimates.min() / 2, LOWEST, HIGHEST))
    found = next(
        (t for t in LOWER if t < found and ((others >= t) & (others < found)).sum() <= FREE * len(others)),
        found,
    )
    decimals = 1 - math.floor(math.log10(found))
    return float(f"{math.floor(found * 10**decimals + 1e-9)}e-{decimals}")


def cases_needed(sensitivity: float) -> int:
    """The fewest cases that give a threshold, and a 95% interval that ends within MARGIN of the share."""
    fewest = math.ceil(sensitivity / (1 - sensitivity) - 1e-9)
    return next(n for n in count(max(fewest, 1)) if wilson(sensitivity * n, n)[0] >= sensitivity - MARGIN)  # type: ignore[arg-type]


def with_thresholds(kb: KnowledgeBase, flag_at: Mapping[str, float]) -> KnowledgeBase:
    flagged = {name: replace(d, flag_at=flag_at.get(name, d.flag_at)) for name, d in kb.diagnoses.items()}
    return replace(kb, diagnoses=flagged)
