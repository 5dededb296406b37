"""Count the operations of the equality-set method and of CBA-RG, to see where the first needs half as many.

    python benchmarks/pairs.py DATA_FOLDER

Both are counted as they are published, not as whydx speeds them up. One operation compares one set of items
with another. CBA-RG compares each candidate, level by level, with each case. The equality-set method
compares each two cases, and then each candidate with each distinct agree set. Rules have any length.
"""

import argparse
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from suites import tables

import whydx
from whydx.kb.cases import Cases
from whydx.kb.tables import read_cases
from whydx.miner.cars.items import find_items
from whydx.miner.method import Settings
from whydx.miner.methods.pairs_working import items_by_case
from whydx.miner.thresholds import Thresholds

TABLES = ("breast-w", "led7", "tic-tac-toe")
SIZES = (6, 12, 25, 50, 100, 200, 400)
SUPPORTS = (0.3, 0.1, 0.02)

Labelled = list[tuple[frozenset[int], int]]


def cba_rg_operations(cases: Labelled, fewest: int) -> int:
    operations, level = 0, {(frozenset([item]), label) for items, label in cases for item in items}
    while level:
        operations += len({chosen for chosen, _ in level}) * len(cases)
        frequent = {
            (chosen, label)
            for chosen, label in level
            if sum(label == own and chosen <= items for items, own in cases) >= fewest
        }
        every_item = frozenset().union(*(chosen for chosen, _ in frequent))
        parts = Counter(
            (chosen | {item}, label) for chosen, label in frequent for item in every_item - chosen
        )
        level = {candidate for candidate, count in parts.items() if count == len(candidate[0])}
    return operations


def pairs_operations(cases: Labelled) -> int:
    agree_sets = [(one & other, a if a == b else None) for (one, a), (other, b) in combinations(cases, 2)]
    distinct = set(agree_sets)
    candidates = sum(bool(shared) and label is not None for shared, label in distinct)
    return len(agree_sets) + candidates * len(distinct)


def report(name: str, cases: Cases, held: list[frozenset[int]]) -> None:
    labelled = list(zip(held, cases.labels.tolist(), strict=True))
    pairs, figures = pairs_operations(labelled), []
    for support in SUPPORTS:
        levels = cba_rg_operations(labelled, int(Thresholds.of(cases, Settings(support)).fewest[0]))
        figures.append(f"{levels:,} ({pairs / levels:.2f})")
    print(f"| {name} | {len(cases)} | {pairs:,} | {' | '.join(figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    columns = " | ".join(f"CBA-RG at {support:.0%} (pairs / CBA-RG)" for support in SUPPORTS)
    print(f"| table | cases | pairs | {columns} |\n{'|---' * (3 + len(SUPPORTS))}|")
    flu = read_cases(Path(whydx.__file__).parent / "rules" / "flu.csv", "flu")
    report("flu", flu, items_by_case(find_items(flu)))
    for name, cases in tables(folder, "accuracy"):
        if name in TABLES:
            held, order = items_by_case(find_items(cases)), np.random.default_rng(0).permutation(len(cases))
            for size in SIZES:
                report(name, cases.take(order[:size]), [held[case] for case in order[:size]])


if __name__ == "__main__":
    main()
