"""Made-up tables, and slow but plain reckonings, for the tests of the miner."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

import whydx

FLU = Path(whydx.__file__).parent / "rules" / "flu.csv"


def random_table(seed, cases, findings, diagnoses=3, values=3, blanks=0.1):
    """Skewed categories that lean towards the diagnosis."""
    random = np.random.default_rng(seed)
    labels = np.append(np.arange(diagnoses), random.geometric(0.4, cases - diagnoses) % diagnoses)
    table = {}
    for finding in range(findings):
        noise = random.geometric(random.uniform(0.2, 0.8), cases)
        codes = np.where(random.random(cases) < 0.3, labels + finding, noise) % values
        codes[random.random(cases) < blanks] = -1
        table[f"f{finding}"] = pd.Categorical.from_codes(codes, [f"v{v}" for v in range(values)])
    return pd.DataFrame(table).assign(disease=pd.Categorical([f"d{label}" for label in labels]))


def rows_of(table):
    """Each case's items, as `mine` writes them, and its diagnosis."""
    return [
        (
            tuple(f"{name} = {v}" for name, v in zip(table.columns, row[:-1], strict=False) if pd.notna(v)),
            row[-1],
        )
        for row in table.itertuples(index=False)
    ]


def brute_force(table, support, confidence, longest):
    """{(items, diagnosis): (correct, matched)}, with the thresholds given as text."""
    matched, correct = Counter(), Counter()
    for items, diagnosis in rows_of(table):
        for length in range(1, longest + 1):
            for chosen in combinations(items, length):
                matched[chosen] += 1
                correct[chosen, diagnosis] += 1
    fewest, confidence = Fraction(support) * len(table), Fraction(confidence)
    return {
        (chosen, diagnosis): (right, matched[chosen])
        for (chosen, diagnosis), right in correct.items()
        if right >= fewest and right >= confidence * matched[chosen]
    }


def as_dict(mined):
    frame = mined.to_frame()
    rules = {
        (tuple(row.conditions.split(" and ")), row.diagnosis): (row.correct, row.matched)
        for row in frame.itertuples()
    }
    assert len(rules) == len(frame) == len(mined)
    return rules


def clinic(cases, rare=3, others=("cold", "flu"), seed=0):
    """A few cases of meningitis, the only ones with a stiff neck, among common diagnoses."""
    random = np.random.default_rng(seed)
    kind = random.integers(len(others), size=cases)
    table = pd.DataFrame(
        {
            name: np.where(random.random(cases) < np.where(kind == 1, chance, 0.15), "yes", "no")
            for name, chance in {"fever": 0.9, "ache": 0.8, "cough": 0.6, "chills": 0.7, "rash": 0.15}.items()
        }
    )
    table["stiff neck"] = np.where(np.arange(cases) < rare, "yes", "no")
    table["disease"] = np.where(np.arange(cases) < rare, "meningitis", np.array(others)[kind])
    return table
