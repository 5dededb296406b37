"""Choosing findings by the accuracy of random forests on random subsets of them.

Đồng Thị Ngọc Lan (2011), MSc thesis, University of Engineering and Technology, Hanoi: a genetic search
without crossover or mutation. It departs from that in these ways:

- Fitness is out-of-bag accuracy, which needs one forest where cross-validation needs several.
- The result is one round's survivors, never one of the random subsets, whose best is mostly luck. It is the
  smallest set within a standard error of the fittest that is also as fit as all the findings together.
- Where findings outnumber cases, a handful always fits by luck. So the search stops at as many findings as
  there are for each case, or at the square root of their number if that is less.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.miner.jobs import run_jobs
from whydx.miner.method import Progress, unwatched
from whydx.miner.sampling import sample_of
from whydx.miner.select.forest import Binned

SAMPLE = 2000
_SUBSET = 20
_JOBS, _DEALS = 4, 6
_SUBSET_TREES, _SURVIVOR_TREES = 24, 300
_FEW = 50
"""Down to this many findings a round keeps half of them, and from there on four fifths."""
_NOISE = 0.002
"""A difference in fitness that another seed could make."""


class Round(NamedTuple):
    findings: tuple[str, ...]
    fitness: float
    """Out-of-bag accuracy on the cases that chose the findings, so it flatters them."""


@dataclass(frozen=True)
class ForestSearch:
    findings: tuple[str, ...]
    rounds: tuple[Round, ...]
    cases: int
    """How many cases the forests were grown on."""


def search_forests(
    cases: Cases, most: int | None = None, seed: int = 0, progress: Progress = unwatched
) -> ForestSearch:
    """A small, fit set of at most `most` findings. A large table is judged by a sample of its cases."""
    if most is not None and (most < 1 or most != int(most)):
        raise InputError(f"--max-findings is a whole number of at least 1, not {most}.")
    sample = cases.take(sample_of(len(cases), SAMPLE, seed, cases.labels))
    table, names = Binned.of(sample), list(cases.findings)
    sizes = _sizes(len(names), len(cases), int(most or len(names)))
    work = np.cumsum(np.maximum(sizes, 2 * _SUBSET))
    pools = [np.arange(len(names))]
    for number, size in enumerate(sizes[1:]):
        pool = table.keep(pools[-1])
        weights = sum(run_jobs(_weigh, [(pool, (seed, number, job)) for job in range(_JOBS)]))
        pools.append(np.sort(pools[-1][np.argsort(-weights, kind="stable")[:size]]))
        progress(work[number] / work[-1])
    fitness = run_jobs(_fitness, ((table.keep(pool), seed) for pool in pools))
    rounds = tuple(Round(tuple(names[f] for f in p), fit) for p, fit in zip(pools, fitness, strict=True))
    allowed = [r for r in rounds if most is None or len(r.findings) <= most]
    progress(1)
    return ForestSearch(_winner(allowed, len(sample)).findings, rounds, len(sample))


def _winner(rounds: list[Round], cases: int) -> Round:
    best = max(r.fitness for r in rounds)
    bar = max(best - math.sqrt(best * (1 - best) / cases), rounds[0].fitness - _NOISE)
    return next(r for r in reversed(rounds) if r.fitness >= bar)


def _sizes(width: int, cases: int, most: int) -> list[int]:
    """How many findings each round starts with."""
    sizes, fewest = [width], max(1, min(width // cases, math.isqrt(width), most))
    while (size := sizes[-1]) > fewest:
        smaller = max(fewest, max(size // 2, _FEW) if size > _FEW else size * 4 // 5)
        sizes.append(most if smaller < most < size else smaller)
    return sizes


def _weigh(job: tuple[Binned, tuple[int, ...]]) -> NDArray[np.float64]:
    """Each finding's summed fitness. Every deal puts every finding in exactly one subset."""
    pool, seed = job
    rng, width = np.random.default_rng(seed), len(pool.ordered)
    weights = np.zeros(width)
    for _ in range(_DEALS):
        for subset in np.array_split(rng.permutation(width), max(2, math.ceil(width / _SUBSET))):
            weights[subset] += pool.keep(subset).accuracy(_SUBSET_TREES, rng)
    return weights


def _fitness(job: tuple[Binned, int]) -> float:
    pool, seed = job
    return pool.accuracy(_SURVIVOR_TREES, np.random.default_rng(seed))
