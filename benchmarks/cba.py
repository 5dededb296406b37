"""Time CBA's `fit` beside pyarc's on the `accuracy` suite, with the same cuts and settings.

    python benchmarks/cba.py DATA_FOLDER

Both get measurements already cut into the same categories, 1% support, 50% confidence and three conditions.
The last three columns say how many times faster whydx is:

- fit: `fit` against `fit`, though whydx's starts from a DataFrame and pyarc's from prepared transactions
- whole: both from the DataFrame
- prepared: both from their own prepared form, whydx through `learn`

pyarc installs with `pip install pyfim` and `pip install --no-deps pyarc`.
"""

from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
from mining import best_time, folder_and_clock
from pyarc import CBA, TransactionDB
from suites import tables

from whydx import RuleClassifier
from whydx.kb.cases import Cases
from whydx.kb.tables import cases_from
from whydx.miner.discretize import mdl_cuts
from whydx.miner.learn import learn
from whydx.miner.method import Settings


def cut_table(cases: Cases) -> pd.DataFrame:
    columns = {}
    for name, column in cases.columns.items():
        values = list(cases.findings[name].values)
        if cases.findings[name].numeric:
            cuts = mdl_cuts(column, cases.labels)
            values = [f"interval {number}" for number in range(len(cuts) + 1)]
            column = np.where(np.isnan(column), -1, np.searchsorted(cuts, column))
        if len(values) > 1:
            columns[name] = pd.Categorical.from_codes(column, values)
    return pd.DataFrame(columns)


def transactions_of(frame: pd.DataFrame, labels: np.ndarray) -> TransactionDB:
    return TransactionDB.from_DataFrame(frame.assign(target_=labels), unique_transactions=True)


def main() -> None:
    folder, clock = folder_and_clock(__doc__)
    print("| table | pyarc preparing | pyarc fit | whydx fit | whydx learn | fit | whole | prepared |")
    print("|---|---|---|---|---|---|---|---|")
    ratios = []
    for name, cases in tables(folder, "accuracy"):
        frame, labels = cut_table(cases), np.array(cases.diagnoses, object)[cases.labels]
        peer = CBA(support=0.01, confidence=0.5, maxlen=4)  # its length counts the diagnosis
        preparing = best_time(partial(transactions_of, frame, labels), 3, clock)
        theirs = best_time(partial(peer.fit, transactions_of(frame, labels)), 3, clock)
        fit = best_time(partial(RuleClassifier("cba", 0.01, 0.5, 3).fit, frame, labels), 7, clock)
        prepared = best_time(
            partial(learn, cases_from(frame, labels), "cba", Settings(0.01, 0.5, 3)), 7, clock
        )
        ratios.append((theirs / fit, (preparing + theirs) / fit, theirs / prepared))
        times = " | ".join(f"{seconds * 1000:.1f} ms" for seconds in (preparing, theirs, fit, prepared))
        print(f"| {name} | {times} | {' | '.join(f'{ratio:.1f}' for ratio in ratios[-1])} |", flush=True)
    means = " | ".join(f"{geometric_mean(column):.1f}" for column in zip(*ratios, strict=True))
    print(f"| geometric mean | | | | | {means} |")


if __name__ == "__main__":
    main()
