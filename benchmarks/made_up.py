"""Made-up tables of cases and rule files, of any size, from a seed. No method was tuned on them."""

from pathlib import Path

import numpy as np
import pandas as pd

from whydx.kb.conditions import Between, OneOf, merged
from whydx.kb.model import Diagnosis, KnowledgeBase, Rule
from whydx.kb.rulefile.writer import save
from whydx.kb.tables import read_cases
from whydx.miner.counts.counting import counted

TARGET = "diagnosis"


def write_table(path: Path, cases: int, findings: int, blank: float = 0.0) -> None:
    """Five diagnoses of unequal size; a third each of measurements, yes-or-no findings and grades.

    Each finding tells less than the one before, and all share one hidden cause besides the diagnosis.
    """
    design, random = np.random.default_rng(0), np.random.default_rng(cases)
    labels = random.choice(5, cases, p=[0.4, 0.25, 0.2, 0.1, 0.05])
    shared, columns = random.normal(size=cases), {}
    for f in range(findings):
        level = design.normal(size=5)[labels] * 1.5 * 0.9**f + 0.5 * shared + random.normal(size=cases)
        column = (50 + 10 * level).round(1)
        if f % 3:
            names = ["no", "yes"] if f % 3 == 1 else ["none", "mild", "moderate", "severe"]
            column = pd.Categorical.from_codes(
                np.digitize(level, [0.3] if f % 3 == 1 else [-0.7, 0.2, 1]), names
            )
        columns[f"finding {f + 1}"] = pd.Series(column).mask(random.random(cases) < blank)
    table = pd.DataFrame({**columns, TARGET: np.array([f"disease {letter}" for letter in "ABCDE"])[labels]})
    table.to_csv(path, index=False)


def write_symptoms(path: Path, cases: int, diagnoses: int, symptoms: int) -> None:
    """Each diagnosis has eight of the symptoms, each in 30% to 90% of its cases."""
    random, names = np.random.default_rng(0), np.array([f"symptom {s + 1}" for s in range(symptoms)])
    chances = np.zeros((diagnoses, symptoms))
    for row in chances:
        row[random.choice(symptoms, 8, replace=False)] = random.uniform(0.3, 0.9, 8)
    labels = np.arange(cases) % diagnoses
    lists = ["; ".join(names[had]) for had in random.random((cases, symptoms)) < chances[labels]]
    pd.DataFrame({"symptoms": lists, TARGET: [f"disease {d + 1}" for d in labels]}).to_csv(path, index=False)


def write_rules(path: Path, table: Path, count: int) -> None:
    """Random rules of up to three conditions, counted on the table."""
    cases, random, rules = read_cases(table, TARGET), np.random.default_rng(0), []
    findings = list(cases.findings.values())
    for number in range(count):
        conditions = [
            Between(f.name, low=float(random.integers(35, 65)))
            if f.numeric
            else OneOf(f.name, (str(random.choice(f.values)),))
            for f in (findings[f] for f in random.choice(len(findings), 3, replace=False))
        ]
        points = int(random.integers(1, 6)) / 10
        rules.append(
            Rule(f"R{number}", merged(conditions), str(random.choice(cases.diagnoses)), points=points)
        )
    diagnoses = {name: Diagnosis(name) for name in cases.diagnoses}
    save(counted(KnowledgeBase(cases.findings, diagnoses, tuple(rules), target=TARGET), cases), path)
