"""Compare the learning methods: accuracy, rules and time on the `accuracy` suite, questions on `interview`.

    python benchmarks/methods.py DATA_FOLDER [--method NAME]...

Each figure is the mean of the tables' own. The time is that of learning once from each of the 25 tables.
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

from suites import folds, tables

from whydx.kb.cases import Cases
from whydx.miner.evaluate.metrics import calibration_error
from whydx.miner.evaluate.outcome import Trial, score
from whydx.miner.method import METHODS
from whydx.miner.recipe import Recipe


def tried(cases: Cases, recipe: Recipe, count: int, interviews: int) -> Trial:
    learned = ((recipe.learn(training).kb, held_out) for training, held_out in folds(cases, count))
    return Trial.pooled([score(kb, held_out.keep(kb.findings), interviews) for kb, held_out in learned])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", action="append", choices=METHODS)
    arguments = parser.parse_args()
    accuracy, interview = (
        [c for _, c in tables(arguments.folder, name)] for name in ("accuracy", "interview")
    )
    print("| method | accuracy | rules | calibration error | questions | accuracy after them | time |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for recipe in map(Recipe, arguments.method or METHODS):
        scored = [tried(cases, recipe, 10, 0) for cases in accuracy]
        played = [tried(cases, recipe, 5, len(cases)).interviewed for cases in interview]
        start = time.perf_counter()
        for cases in accuracy:
            recipe.learn(cases)
        cells = [
            recipe.method,
            f"{fmean(o.accuracy for o in scored):.2%}",
            f"{fmean(o.rules.mean() for o in scored):.0f}",
            f"{fmean(calibration_error(o.probability, o.right) for o in scored):.3f}",
            f"{fmean(o.questions.mean() for o in played):.1f}",
            f"{fmean(o.accuracy for o in played):.1%}",
            f"{time.perf_counter() - start:.1f} s",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
