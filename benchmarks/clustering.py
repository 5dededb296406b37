"""K-prototypes beside the kmodes package, and the multilevel start beside the plain one.

python benchmarks/clustering.py DATA [-k N] [--starts N] [--only kmodes|starts]
"""

import argparse
import time
from pathlib import Path

import numpy as np
from suites import tables

from whydx.miner.cluster.grouping import GroupSettings, Scaling, find_groups
from whydx.miner.cluster.kprototypes import fit_prototypes

SEEDS = 30


def complete_tables(folder):
    """Without their incomplete rows, which kmodes cannot take. The target is no finding."""
    found = {name: cases for suite in ("accuracy", "mining") for name, cases in tables(folder, suite)}
    for name in ("iris", "german", "adult"):
        yield name, found[name].take(np.all([found[name].known(f) for f in found[name].findings], axis=0))


def timed(work, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments, **options)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def cost_of(points, labels):
    """Worked out from the groups alone, in the same way for both programs."""
    cost = 0.0
    for group in np.unique(labels):
        numbers, codes = points.numbers[labels == group], points.codes[labels == group]
        cost += ((numbers - numbers.mean(axis=0)) ** 2).sum()
        cost += points.gamma * sum(len(column) - np.bincount(column).max() for column in codes.T)
    return cost


def beside_kmodes(name, cases, k, starts):
    """kmodes has its default start and one process; whydx's time includes scaling, but not compiling."""
    from kmodes.kprototypes import KPrototypes

    points = Scaling.of(cases).points(cases)
    matrix = np.hstack([points.numbers, points.codes])
    categorical = list(range(points.numbers.shape[1], matrix.shape[1]))
    find_groups(cases, GroupSettings(k, starts=1))
    groups, *ours = timed(find_groups, cases, GroupSettings(k, starts=starts))
    peer = KPrototypes(k, gamma=points.gamma, n_init=starts, random_state=0)
    _, *theirs = timed(peer.fit, matrix, categorical=categorical)
    costs = cost_of(points, groups.labels), cost_of(points, peer.labels_)
    print(f"{name}: {len(cases):,} cases, k = {k}, {starts} starts, gamma {points.gamma}")
    for label, cost, (wall, cpu) in zip(("whydx", "kmodes"), costs, (ours, theirs), strict=True):
        print(f"  {label:7} cost {cost:12,.1f}  {wall:8.3f} s  {cpu:8.3f} s of CPU")
    faster = f"{theirs[0] / ours[0]:.0f} times faster ({theirs[1] / ours[1]:.0f} by CPU)"
    print(f"  {faster}, at a cost of {costs[0] / costs[1] - 1:+.2%}", flush=True)


def compare_starts(name, cases):
    points = Scaling.of(cases).points(cases)
    fit_prototypes(points, 2, 1, True, 0)
    for k in (3, 5, 8):
        runs = {}
        for label, starts, multilevel in (
            ("plain", 1, False),
            ("best of 8 plain", 8, False),
            ("multilevel", 1, True),
        ):
            fits = [timed(fit_prototypes, points, k, starts, multilevel, seed) for seed in range(SEEDS)]
            runs[label] = np.array([(fit.cost, cpu) for fit, _, cpu in fits])
        least = min(run[:, 0].min() for run in runs.values())
        figures = (
            f"{label} {run[:, 0].mean() / least - 1:+.2%} ({1000 * run[:, 1].mean():.1f} ms of CPU)"
            for label, run in runs.items()
        )
        print(f"{name}, k = {k}, mean cost of {SEEDS} seeds over the least:", "; ".join(figures), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-k", type=int, default=5, help="groups, beside kmodes")
    parser.add_argument("--starts", type=int, default=3, help="for each program")
    parser.add_argument("--only", choices=("kmodes", "starts"))
    arguments = parser.parse_args()
    for name, cases in complete_tables(arguments.data):
        if arguments.only != "kmodes":
            compare_starts(name, cases)
        if arguments.only != "starts" and name != "iris":
            beside_kmodes(name, cases, arguments.k, arguments.starts)
