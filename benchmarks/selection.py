"""Choosing findings: accuracy and time of the forest search, and time of the rough sets on a large table.

python benchmarks/selection.py DATA [--repeats N] [--suite]
"""

import argparse
import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np
from suites import tables

from whydx.kb.cases import Cases
from whydx.kb.tables import read_cases
from whydx.miner.select.before_after import try_selection
from whydx.miner.select.profile import profile_of
from whydx.miner.select.reducts import KINDS, find_key, find_reduct
from whydx.miner.select.rough_sets import Tolerance
from whydx.miner.select.selection import SELECTIONS, select


def timed(label, work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    print(f"  {label}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of CPU)")
    return result


def colon(folder, repeats):
    cases = read_cases(folder / "colon-alon.csv", "tissue")
    print(f"colon-alon: {len(cases)} cases, {len(cases.findings)} genes")
    chosen = timed("one selection, with any compiling", lambda: select(cases, "forest"))
    print(f"  kept {len(chosen)}, dropped {1 - len(chosen) / len(cases.findings):.1%}")
    trials = [try_selection(cases, partial(select, method="forest"), seed=seed) for seed in range(repeats)]
    for label in ("before", "after"):
        figures = [getattr(trial, label) for trial in trials]
        print(f"  {label}: {statistics.mean(figures):.1%}, deviation {statistics.stdev(figures):.1%}")
    kept = sorted(size for trial in trials for size in trial.kept)
    print(f"  {repeats} x 5 folds kept {kept[0]} to {kept[-1]} genes, median {statistics.median(kept):g}")


def with_blanks(cases: Cases, share: float) -> Cases:
    rng = np.random.default_rng(0)
    blanked = cases.take(np.arange(min(len(cases), 50_000)))
    for name, column in blanked.columns.items():
        column[rng.random(len(column)) < share] = np.nan if cases.findings[name].numeric else -1
    return blanked


def rough_sets(folder):
    for name, whole in tables(folder, "mining"):
        for share in (0.1, 0.4) if len(whole) > 40_000 else ():
            cases = with_blanks(whole, share)
            print(f"{name}: {len(cases):,} cases, {len(cases.findings)} findings, {share:.0%} blanked")
            timed("profile", partial(profile_of, cases))
            tolerance = timed("bitsets", partial(Tolerance, cases))
            found = [timed(f"{kind} reduct", partial(find_reduct, tolerance, kind)) for kind in KINDS]
            found.append(timed("key", partial(find_key, tolerance)))
            print("  sizes:", *(f"{len(f.findings)}{'' if f.minimal else ' (unproven)'}" for f in found))


def suite(folder):
    print("table, findings, accuracy; then findings kept and accuracy by", ", ".join(SELECTIONS))
    rows = []
    for name, cases in tables(folder, "accuracy"):
        trials = [try_selection(cases, partial(select, method=method)) for method in SELECTIONS]
        row = [len(cases.findings), 100 * trials[0].before]
        rows.append(row + [figure for t in trials for figure in (statistics.mean(t.kept), 100 * t.after)])
        print(f"{name:14}", *(f"{figure:6.1f}" for figure in rows[-1]), flush=True)
    print(f"{'mean':14}", *(f"{figure:6.1f}" for figure in np.mean(rows, axis=0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=10, help="of 5-fold cross-validation on colon-alon")
    parser.add_argument("--suite", action="store_true", help="also try each method on the accuracy suite")
    arguments = parser.parse_args()
    colon(arguments.data, arguments.repeats)
    rough_sets(arguments.data)
    if arguments.suite:
        suite(arguments.data)
