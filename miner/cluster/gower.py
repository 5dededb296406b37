"""Gower's dissimilarity, and the silhouette of groups under it.

Gower (1971), "A general coefficient of similarity and some of its properties", and Rousseeuw (1987),
"Silhouettes". Gower leaves a pair with nothing to compare undefined. Here it is 0 if all that the two cases
share is absent symptoms, and otherwise the mean of the other pairs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import silhouette_score

from whydx.inference.rule_arrays import Floats
from whydx.kb.model import Finding
from whydx.kb.text import NO_WORDS, folded
from whydx.miner.cluster.kprototypes import Codes, Points
from whydx.miner.jit import compiled

_ABSENT = frozenset(map(folded, (*NO_WORDS, "negative", "-", "âm tính")))


def gower(points: Points, categories: Sequence[Finding]) -> Floats:
    """Each pair's mean, over the findings known in both, of 0 or 1 or of the difference over the range."""
    spans = np.fmax.reduce(points.numbers) - np.fmin.reduce(points.numbers)
    absent = np.array([_absent(finding) for finding in categories], np.int32)
    matrix = np.zeros((len(points), len(points)))
    _fill(points.numbers / np.where(spans > 0, spans, 1), points.codes, absent, matrix)
    undefined = np.isnan(matrix)
    defined = matrix.size - len(matrix) - undefined.sum()
    matrix[undefined] = np.nansum(matrix) / defined if defined else 1
    return matrix


def silhouette(matrix: Floats, groups: Codes) -> float:
    """Near 1 if the groups lie well apart, near 0 if they overlap. A case alone in its group counts 0."""
    if not 1 < len(np.unique(groups)) < len(groups):
        return 0.0
    return float(silhouette_score(matrix, groups, metric="precomputed"))


def _absent(finding: Finding) -> int:
    """The code of a symptom's "no"; -1 for any other finding."""
    codes = [code for code, value in enumerate(finding.values) if folded(value) in _ABSENT]
    return codes[0] if len(finding.values) == 2 and len(codes) == 1 else -1


@compiled()
def _fill(numbers: Any, codes: Any, absent: Any, matrix: Any) -> None:
    for one in range(len(matrix)):
        for other in range(one):
            total, shared, lacking = 0.0, 0, 0
            for finding in range(numbers.shape[1]):
                gap = abs(numbers[one, finding] - numbers[other, finding])
                if not np.isnan(gap):
                    total += gap
                    shared += 1
            for finding in range(codes.shape[1]):
                mine, theirs = codes[one, finding], codes[other, finding]
                if mine >= 0 and theirs >= 0:
                    total += mine != theirs
                    shared += 1
                    lacking += mine == theirs and mine == absent[finding]
            matrix[one, other] = matrix[other, one] = total / max(shared - lacking, 1) if shared else np.nan
