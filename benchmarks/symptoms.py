"""The `symptoms` suite: each test patient tells a complaint, and then answers the interview's questions.

    python benchmarks/symptoms.py DATA_FOLDER [--set NAME]...

The time is that from an answer to the next question, through experta, in the first 40 test cases.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from headline import print_table, results, verdict_figures
from suites import symptom_set

import whydx
from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import Mask
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.miner.learn import learn

SETS = "dxy", "ddxplus", "symcat90"


def question_times(kb: KnowledgeBase, cases: Cases, told: Mask) -> list[float]:
    consultation, names, times = whydx.Consultation(kb), np.array(list(kb.findings)), []
    for case in range(40):
        answers = cases.answers(case)
        consultation.restart({name: answers[name] for name in names[told[:, case]].tolist()})
        question = consultation.next_question()
        while question:
            start = time.perf_counter()
            consultation.answer(question.name, answers[question.name])
            question = consultation.next_question()
            times.append(time.perf_counter() - start)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", action="append", choices=SETS)
    arguments, rows = parser.parse_args(), {}
    for name in arguments.set or SETS:
        train, test, told = symptom_set(arguments.folder, name)
        reasoner = Reasoner(learn(train).kb)
        given, asked = Interview(reasoner).play(test.columns, len(test), told)
        found = results(reasoner, given, test)
        rows[name] = {
            "leader right %": 100 * found.right.mean(),
            "named and right %": 100 * (found.right & found.named).mean(),
            "questions": asked.sum(axis=0).mean(),
            **verdict_figures(found),
            "all answers %": 100 * results(reasoner, test.columns, test).right.mean(),
            "rules": len(reasoner.kb.rules),
            "ms, 95th percentile": 1000 * np.quantile(question_times(reasoner.kb, test, told), 0.95),
        }
    print_table(rows)


if __name__ == "__main__":
    main()
