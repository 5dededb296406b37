"""How many dermatology cases the interview diagnoses without a biopsy.

    python benchmarks/biopsy.py

First the bundled file on the cases that it was learned from; then five folds, learning with its costs.
"""

import numpy as np
from suites import folds

import whydx
from whydx.inference.batch import judge
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import BUNDLED
from whydx.kb.tables import cases_for
from whydx.miner.learn import learn


def played(kb: KnowledgeBase, cases: Cases) -> np.ndarray:
    """For each case: whether it needed no biopsy, whether it came out right, and the questions."""
    result = judge(Reasoner(kb), cases, interview=True)
    biopsy = [finding.cost > 1 for finding in kb.findings.values()]
    spared = ~result.asked[biopsy].any(axis=0)
    return np.array([spared, result.verdicts.leading == cases.labels, result.asked.sum(axis=0)])


def main() -> None:
    kb = whydx.load("dermatology")
    cases = cases_for(BUNDLED / "dermatology.csv", kb, kb.target)
    held_out = np.hstack([played(learn(training).kb, test) for training, test in folds(cases, 5)])
    print("| cases | no biopsy answer | right, of those | right, of all | questions |\n|---|--:|--:|--:|--:|")
    for name, (spared, right, questions) in {"learned from": played(kb, cases), "held out": held_out}.items():
        share, rights = (
            f"{spared.sum()} of {len(spared)}",
            f"{right[spared > 0].mean():.1%} | {right.mean():.1%}",
        )
        print(f"| {name} | {share} | {rights} | {questions.mean():.1f} |")


if __name__ == "__main__":
    main()
