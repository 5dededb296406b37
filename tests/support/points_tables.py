"""Made-up tables for the tests of the `points` method and the interview."""

import numpy as np
import pandas as pd

from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.tables import cases_from


def mixed_table(seed, size, noise=0.1, blanks=0.05):
    """Flu is a high temperature; a cold is a cough under the age of 50; all else is an allergy."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "heat": random.normal(37.5, 1, size),
            "age": random.integers(1, 90, size).astype(float),
            "cough": pd.Categorical(random.choice(["dry", "none", "wet"], size)),
            "town": pd.Categorical(random.choice(list("ABCDE"), size)),
        }
    )
    names = ["allergy", "cold", "flu"]
    labels = np.select(
        [table.heat > 38, (table.cough != "none") & (table.age < 50)], ["flu", "cold"], "allergy"
    )
    labels = np.where(random.random(size) < noise, random.choice(names, size), labels)
    labels[:3] = names
    return cases_from(table.mask(random.random(table.shape) < blanks), labels)


def meningitis(size, noisy, flu, seed=0):
    """The first three cases have meningitis and a stiff neck. With `flu`, fever tells it from a cold."""
    random = np.random.default_rng(seed)
    labels = random.choice(["cold", "flu" if flu else "cold"], size).astype(object)
    labels[:3] = "meningitis"
    table = {f"sign {n}": random.random(size) < 0.4 for n in range(noisy)}
    if flu:
        table["fever"] = random.random(size) < np.where(labels == "flu", 0.97, 0.03)
    table["stiff neck"] = labels == "meningitis"
    return cases_from(pd.DataFrame({name: np.where(met, "yes", "no") for name, met in table.items()}), labels)


def verdict_of(kb, answers):
    """The diagnosis that is named, or None."""
    reasoner = Reasoner(kb)
    verdict = reasoner.verdicts(reasoner.book.columns(answers), 1)
    return list(kb.diagnoses)[verdict.leading[0]] if verdict.named[0] else None
