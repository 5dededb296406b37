"""The default `fit` beside a forest of 100 trees, both on all cores; the best of three runs.

    python benchmarks/fitting.py DATA_FOLDER

Each gets the table ready for it: whydx a DataFrame, and the forest a matrix with categories as codes, which
gives it fewer columns to try than a column for each value would.
"""

import argparse
import tempfile
import timeit
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from commands import command_line, measure
from sklearn.ensemble import RandomForestClassifier

import whydx

TABLES = "symptoms/symcat90-train.csv.gz", "letter.csv", "adult.csv.gz"


def read(path: Path) -> tuple[pd.DataFrame, pd.Series]:
    table = pd.read_csv(path)
    findings, diagnoses = table.iloc[:, :-1], table.iloc[:, -1]
    if "symptoms" in findings:
        findings = findings["symptoms"].str.get_dummies("; ")
    return findings, diagnoses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--table", action="append", help="a file in the folder, in place of the usual three")
    arguments = parser.parse_args()
    ratios = []
    for name in arguments.table or TABLES:
        findings, diagnoses = read(arguments.folder / name)
        codes = findings.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.factorize()[0])
        fits = (
            partial(whydx.RuleClassifier().fit, findings, diagnoses),
            partial(RandomForestClassifier(100, n_jobs=-1).fit, codes.to_numpy(np.float32), diagnoses),
        )
        ours, forest = (min(timeit.repeat(fit, number=1, repeat=3)) for fit in fits)
        ratios.append(forest / ours)
        print(
            f"{name}: whydx {ours:.2f} s, forest {forest:.2f} s: {ratios[-1]:.2f} times as fast", flush=True
        )
    print(f"Geometric mean: {np.exp(np.log(ratios).mean()):.2f}")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        table = findings.join(diagnoses)
        table.to_csv("cases.csv", index=False)
        table.to_excel("cases.xlsx", index=False)
        for file in "cases.csv", "cases.xlsx":
            command = command_line(f"learn {file} --target {diagnoses.name} -o rules.yaml --force")
            print(f"`whydx learn` on the last table as {file}: {measure(command, 3)[0]:.1f} s")


if __name__ == "__main__":
    main()
