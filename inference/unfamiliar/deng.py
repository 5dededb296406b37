"""Open-world evidence from measurements: triangles, their masses, and Deng's rule of combination.

After Nguyễn Văn Thẩm and Nguyễn Đỗ Kiều Loan (2024), on Deng's generalized evidence theory (2015). The paper
leaves open how measurements are combined, and what a diagnosis without a triangle means. Here Deng's rule
combines them, and a measurement does not speak against a diagnosis that has no triangle for it.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from whydx.inference.rule_arrays import Floats, Mask
from whydx.kb.model import Triangle

MARGIN = 0.3
"""How many standard deviations a triangle reaches beyond the lowest and the highest case."""
MOST_SETS = 8000

Masses = Mapping[frozenset[str], float]
"""The empty set stands for none of the known diagnoses."""
NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Combination:
    masses: Masses
    """The heaviest first."""
    error: float = 0.0
    """No mass is further than this from its exact value."""


def triangle_of(numbers: Floats, margin: float = MARGIN) -> Triangle:
    """Of two or more numbers."""
    low, high = float(numbers.min()), float(numbers.max())
    if low == high:
        return Triangle(low, low, low)
    return Triangle(*triangle_from(low, float(numbers.mean()), high, float(numbers.std(ddof=1)), margin))


def triangle_from(
    least: Any, mean: Any, most: Any, deviation: Any, margin: float = MARGIN
) -> tuple[Any, Any, Any]:
    """The corners of one triangle, or of an array of them."""
    return least - margin * deviation, mean, most + margin * deviation


def membership(triangle: Triangle, value: float) -> float:
    low, peak, high = triangle
    if value == peak:
        return 1.0
    if not low < value < high:
        return 0.0
    return (value - low) / (peak - low) if value < peak else (high - value) / (high - peak)


def masses(triangles: Mapping[str, Triangle], value: float, unmeasured: Collection[str] = ()) -> Masses:
    """What one measurement says: the k-th highest membership is the mass of the first k diagnoses.

    >>> found = masses({"a": Triangle(0, 1, 2), "b": Triangle(1, 3, 5)}, 1.5)
    >>> [(sorted(diagnoses), mass) for diagnoses, mass in found.items()]
    [(['a'], 0.5), (['a', 'b'], 0.25), ([], 0.25)]
    """
    fits = {name: fit for name, triangle in triangles.items() if (fit := membership(triangle, value))}
    ranked, total = sorted(fits, key=lambda name: -fits[name]), math.fsum(fits.values())
    found = {
        frozenset([*ranked[:k], *unmeasured]): fits[name] / max(total, 1) for k, name in enumerate(ranked, 1)
    }
    return found | {NONE: 1 - total} if total < 1 else found


def combine(sources: Sequence[Masses], most_sets: int = MOST_SETS) -> Combination:
    """Deng's rule: the masses of the empty set multiply, and Dempster's rule shares out the rest.

    Only intersections that occur are formed. Should there be more than `most_sets`, those that can add least
    to the result are dropped, and `error` says how much that could matter.
    """
    names = sorted({name for source in sources for diagnoses in source for name in diagnoses})
    plausible = np.array([[sum(m for s, m in source.items() if n in s) for n in names] for source in sources])
    alive = np.all(plausible > 0, axis=0).reshape(len(names))
    if not alive.any():
        return Combination({NONE: 1.0})
    names = list(compress(names, alive))
    joint, error = _intersect(sources, names, np.log(plausible[:, alive]), most_sets)
    doubt = math.prod(source.get(NONE, 0.0) for source in sources)
    sets = (frozenset(compress(names, row)) for row in _members(list(joint), len(names)))
    found = {s: mass * (1 - doubt) for s, mass in zip(sets, joint.values(), strict=True)} | {NONE: doubt}
    return Combination({s: found[s] for s in sorted(found, key=lambda s: -found[s]) if found[s] > 0}, error)


def _intersect(
    sources: Sequence[Masses], names: list[str], log_plausible: Floats, most_sets: int
) -> tuple[dict[int, float], float]:
    """Dempster's rule on sets held as bits, and a bound on the share of the result that was dropped."""
    bits = {name: 1 << place for place, name in enumerate(names)}
    joint, log_total, log_dropped = {sum(bits.values()): 1.0}, 0.0, -math.inf
    for step, source in enumerate(sources, 1):
        meeting: dict[int, float] = defaultdict(float)
        for diagnoses, mass in source.items():
            other = sum(bits.get(name, 0) for name in diagnoses)
            for held, weight in joint.items():
                meeting[held & other] += weight * mass
        meeting.pop(0, None)
        if len(meeting) > most_sets:
            # A set survives the remaining sources no more often than its members do, one by one.
            ahead = log_plausible[step:].sum(axis=0)
            sets = list(meeting)
            worth = _members(sets, len(names)) @ np.exp(ahead - ahead.max()) * list(meeting.values())
            order = np.argsort(-worth, kind="stable")
            lost = worth[order[most_sets:]].sum() + 1e-300
            log_dropped = np.logaddexp(log_dropped, log_total + ahead.max() + math.log(lost))
            meeting = {sets[place]: meeting[sets[place]] for place in order[:most_sets]}
        total = math.fsum(meeting.values())
        joint, log_total = {held: mass / total for held, mass in meeting.items()}, log_total + math.log(total)
    return joint, math.exp(log_dropped - np.logaddexp(log_dropped, log_total))


def _members(sets: list[int], count: int) -> Mask:
    packed = np.frombuffer(b"".join(held.to_bytes(count // 8 + 1, "little") for held in sets), np.uint8)
    return np.unpackbits(packed.reshape(len(sets), -1), axis=1, count=count, bitorder="little").view(np.bool_)
