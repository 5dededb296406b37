"""Time batch diagnosis beside CLIPS on the same rules and complete cases, and check that they agree.

    python benchmarks/batch.py DATA_FOLDER

Rules are learned from each table of the `interview` suite. Its blanks are filled with other cases' answers,
and rows are drawn from it at random. whydx is timed from a DataFrame to a DataFrame with every result column.
CLIPS runs our export through clipspy: loading is not timed, its rows are made beforehand and hold only the
findings that rules use, it returns only the leading diagnosis, and the faster of two ways to call it counts.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import clips
import numpy as np
import pandas as pd
from suites import tables

import whydx
from whydx.inference.export.clips import literal, slots
from whydx.inference.export.formats import exported
from whydx.inference.export.shared import needed
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.miner.learn import learn


def complete_table(cases: Cases, size: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    rows, frame = random.integers(len(cases), size=size), {}
    for name, finding in cases.findings.items():
        known = cases.known(name)
        filled = np.where(known[rows], rows, random.choice(np.flatnonzero(known), size))
        column = cases.columns[name][filled]
        frame[name] = column if finding.numeric else np.array(finding.values, dtype=object)[column]
    return pd.DataFrame(frame)


def clips_ways(kb: KnowledgeBase, frame: pd.DataFrame) -> list[Callable[[], list[str]]]:
    environment = clips.Environment()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.clp")
        path.write_text(exported(kb, ".clp"), encoding="utf-8")
        environment.load(str(path))
    used = {slots(kb)[finding.name]: finding.name for finding in needed(kb)}
    rows = frame[list(used.values())].to_numpy(object).tolist()
    filled = " ".join(f"({slot} ?a{place})" for place, slot in enumerate(used))
    verdict = "(do-for-fact ((?verdict verdict)) TRUE ?verdict:leading)"
    parameters = " ".join(f"?a{place}" for place in range(len(used)))
    environment.build(f"(deffunction one ({parameters}) (reset) (assert (case {filled})) (run) {verdict})")
    one = environment.find_function("one")
    calls = [f"(one {' '.join(map(literal, row))})" for row in rows]
    return [lambda: [one(*row) for row in rows], lambda: list(map(environment.eval, calls))]


def timed(work: Callable[[], list[str]], runs: int, clock: Callable[[], float]) -> tuple[float, list[str]]:
    """The best of several runs, and the result."""
    times = []
    for _ in range(runs):
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), list(result)


def leading(kb: KnowledgeBase, frame: pd.DataFrame) -> list[str]:
    return whydx.diagnose(kb, frame)["leading"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cases", type=int, default=200_000, help="CLIPS is given the first twentieth")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a busy machine")
    options = parser.parse_args()
    best = partial(timed, runs=options.runs, clock=time.process_time if options.cpu else time.perf_counter)
    print("| table | rules | whydx, cases/s | CLIPS, cases/s | times as fast |\n|---|---|---|---|---|")
    ratios = []
    for name, cases in tables(options.folder, "interview"):
        kb, frame = learn(cases).kb, complete_table(cases, options.cases)
        seconds, ours = best(partial(leading, kb, frame))
        peer_seconds, theirs = min(map(best, clips_ways(kb, frame.head(options.cases // 20))))
        if theirs != ours[: len(theirs)]:
            raise SystemExit(f"{name}: CLIPS gives other diagnoses.")
        speed, peer_speed = len(ours) / seconds, len(theirs) / peer_seconds
        ratios.append(speed / peer_speed)
        print(
            f"| {name} | {len(kb.rules)} | {speed:,.0f} | {peer_speed:,.0f} | {ratios[-1]:.1f} |", flush=True
        )
    print(f"\nThe diagnoses agree. Geometric mean: {geometric_mean(ratios):.1f} times as fast (target: 20).")


if __name__ == "__main__":
    main()
