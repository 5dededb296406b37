"""Time `mine_rules(...).to_frame()` beside pyfim on the `mining` suite, and check that the rules agree.

    python benchmarks/mining.py DATA_FOLDER

whydx is timed from a categorical DataFrame to `to_frame()`: every rule as text, ranked; pyfim from
prepared transactions to its list of rules. Each figure is the best of several runs, after compiling.
"""

import argparse
import math
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import fim
import pandas as pd
from suites import listed

from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED
from whydx.miner.cars.mine import MinedRules, mine_rules

CONDITIONS = {
    "connect-4": 3,
    "splice": 3,
    "mushroom": 4,
    "kr-vs-kp": 4,
    "soybean": 4,
    "adult": 5,
    "nursery": 5,
}


def categorical_table(path: Path) -> pd.DataFrame:
    """Numeric columns of over ten values in quintiles, and all else as categories."""
    frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
    for name, column in frame.items():
        if column.dtype.kind in "if" and column.nunique() > 10:
            frame[name] = pd.qcut(column, 5, labels=False, duplicates="drop")
    return frame.astype("category")


def best_time(work: Callable[[], object], runs: int, clock: Callable[[], float]) -> float:
    times = []
    for _ in range(runs):
        start = clock()
        result = work()
        times.append(clock() - start)
        del result
    return min(times)


def pyfim_miners(frame: pd.DataFrame, target: str, conditions: int) -> tuple[dict[str, Any], list[str]]:
    """A call for each of pyfim's algorithms, and the text of each of the numbers that stand for items."""
    texts: list[str] = []
    columns, appear = [], {None: "a"}
    for name, column in frame.items():
        first = len(texts)
        columns.append([first + code if code >= 0 else -1 for code in column.cat.codes.tolist()])
        texts += [str(value) if name == target else f"{name} = {value}" for value in column.cat.categories]
        if name == target:
            appear |= dict.fromkeys(range(first, len(texts)), "c")
    transactions = [[item for item in row if item >= 0] for row in zip(*columns, strict=True)]
    options = {"target": "r", "mode": "o", "supp": -math.ceil(len(frame) / 100), "conf": 50, "report": "ab"}
    options |= {"zmin": 2, "zmax": conditions + 1, "appear": appear}
    names = ("eclat", "fpgrowth", "apriori")
    return {name: partial(getattr(fim, name), transactions, **options) for name in names}, texts


def same_rules(mined: MinedRules, theirs: list[Any], texts: list[str]) -> bool:
    ours, diagnoses = [str(condition) for condition in mined.items.conditions], mined.items.diagnoses
    found = {
        (
            diagnoses[row[DIAGNOSIS]],
            row[CORRECT],
            row[MATCHED],
            *sorted(ours[i] for i in row[ITEMS:] if i >= 0),
        )
        for piece in mined.pieces
        for row in piece.tolist()
    }
    expected = {
        (texts[head], correct, matched, *sorted(texts[item] for item in body))
        for head, body, correct, matched in theirs
    }
    return found == expected and len(mined) == len(theirs)


def readable(mine: Callable[..., MinedRules], threads: int | None) -> pd.DataFrame:
    return mine(threads=threads).to_frame()


def folder_and_clock(description: str) -> tuple[Path, Callable[[], float]]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine; hides the threads' gain")
    arguments = parser.parse_args()
    return arguments.folder, time.process_time if arguments.cpu_time else time.perf_counter


def main() -> None:
    folder, clock = folder_and_clock(__doc__)
    print(f"{os.cpu_count()} cores\n")
    print("| table | rules | pyfim's fastest | whydx | times faster | one thread | times faster |")
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for name, path, target in listed(folder, "mining"):
        frame = categorical_table(path)
        mine = partial(mine_rules, frame, target, 0.01, 0.5, CONDITIONS[name])
        miners, texts = pyfim_miners(frame, target, CONDITIONS[name])
        fastest = min(miners, key=lambda algorithm: best_time(miners[algorithm], 1, clock))
        mined = mine()
        if not same_rules(mined, miners[fastest](), texts):
            raise SystemExit(f"{name}: the rules differ from pyfim's")
        theirs = best_time(miners[fastest], 3, clock)
        ours = [best_time(partial(readable, mine, threads), 7, clock) for threads in (None, 1)]
        ratios.append([theirs / seconds for seconds in ours])
        figures = " | ".join(f"{seconds * 1000:.1f} ms | {theirs / seconds:.1f}" for seconds in ours)
        print(f"| {name} | {len(mined):,} | {theirs * 1000:.0f} ms ({fastest}) | {figures} |", flush=True)
    threaded, alone = (geometric_mean(column) for column in zip(*ratios, strict=True))
    print(f"| geometric mean | | | | {threaded:.1f} | | {alone:.1f} |")
    print("\nEvery rule and count equals pyfim's.")


if __name__ == "__main__":
    main()
