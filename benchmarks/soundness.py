"""The share of learned rules that are not sound, counted case by case on the medical tables.

    python benchmarks/soundness.py DATA_FOLDER

No exception is made here for an interaction. Two rules are near copies if they have the same diagnosis,
direction and findings, and share 80% of their cases.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from headline import print_table
from suites import tables

from whydx.inference.rule_arrays import Mask
from whydx.kb.cases import Cases
from whydx.kb.conditions import Condition
from whydx.kb.model import Rule
from whydx.miner.learn import learn
from whydx.miner.repeats import without_repeats

NOT_MEDICAL = {"soybean"}


def faults(cases: Cases) -> dict[str, float]:
    rules, rows = learn(cases).kb.rules, [cases.answers(case) for case in range(len(cases))]
    meets = {c: np.array([c.holds(row.get(c.finding)) for row in rows]) for r in rules for c in r.conditions}

    def meeting(conditions: Iterable[Condition]) -> Mask:
        return np.all([np.ones(len(rows), dtype=np.bool_), *(meets[c] for c in conditions)], axis=0)

    def kind(rule: Rule) -> object:
        return rule.diagnosis, rule.points > 0, {c.finding for c in rule.conditions}

    found = []
    for rule in rules:
        side = (cases.labels == cases.diagnoses.index(rule.diagnosis)) == (rule.points > 0)
        met, base = meeting(rule.conditions), side.mean()
        confidence = side[met].mean()
        alike = [meeting(other.conditions) for other in rules if other != rule and kind(other) == kind(rule)]
        found.append(
            [
                confidence * (1 - base) < 2 * base * (1 - confidence) - 1e-9,
                any(side[meeting(set(rule.conditions) - {c})].mean() >= confidence for c in rule.conditions),
                any(side[meets[c]].mean() < base for c in rule.conditions),
                any((met & other).sum() >= 0.8 * (met | other).sum() for other in alike),
            ]
        )
    heads = "weak %", "idle condition %", "points the other way %", "near copy %"
    shares = dict(zip(heads, 100 * np.mean(found, axis=0), strict=True))
    return {"rules": len(rules), **shares, "not sound %": 100 * np.any(found, axis=1).mean()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    medical = dict(table for suite in ("interview", "screening") for table in tables(folder, suite))
    print_table({n: faults(without_repeats(cases)) for n, cases in medical.items() if n not in NOT_MEDICAL})


if __name__ == "__main__":
    main()
