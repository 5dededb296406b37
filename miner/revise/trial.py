"""Trying each rule of a file on cases, and finding the cases that the file gets wrong."""

from typing import NamedTuple

import numpy as np

from whydx.inference.rule_arrays import TRUE
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.rulefile.schema import STATUSES
from whydx.miner.counts.counting import matches
from whydx.miner.revise.recount import leading_on

ROWS_A_RULE = 100
MISSES = 1000


class RuleTrial(NamedTuple):
    id: str
    then: str
    against: bool
    """It excludes these diagnoses, or has negative points: it is right where a case has another."""
    enabled: bool
    matched: int
    correct: int | None
    """None for an alert, or a rule that derives a finding."""
    wrong_rows: list[int]
    """The first of them."""


class Miss(NamedTuple):
    row: int
    diagnosis: str
    leading: str
    status: str
    fired: list[str]


class Trials(NamedTuple):
    rules: list[RuleTrial]
    misses: list[Miss]
    """The first of the cases whose leading diagnosis is wrong."""
    wrong: int


def try_rules(kb: KnowledgeBase, cases: Cases) -> Trials:
    wrong = np.flatnonzero(leading_on(kb, cases) != cases.labels)
    return Trials(_trials(kb, cases), _misses(kb, cases.take(wrong[:MISSES])), len(wrong))


def _trials(kb: KnowledgeBase, cases: Cases) -> list[RuleTrial]:
    refutes = np.array([[_refutes(name, rule) for name in cases.diagnoses] for rule in kb.rules], np.bool_)
    matched, errors = np.zeros((2, len(kb.rules)), dtype=np.int64)
    rows: list[list[int]] = [[] for _ in kb.rules]
    for met, part in matches(kb, list(kb.rules), cases):
        wrong = met & refutes.reshape(-1, len(cases.diagnoses))[:, cases.labels[part]]
        for r in np.flatnonzero(wrong.any(axis=1) & (errors < ROWS_A_RULE)):
            rows[r] += cases.rows[part][wrong[r]][: ROWS_A_RULE - errors[r]].tolist()
        matched += met.sum(axis=1)
        errors += wrong.sum(axis=1)
    return [
        RuleTrial(
            rule.id,
            _then(rule),
            rule.speaks_against,
            rule.enabled,
            count,
            count - bad if rule.diagnosis or rule.excludes else None,
            listed,
        )
        for rule, count, bad, listed in zip(kb.rules, matched.tolist(), errors.tolist(), rows, strict=True)
    ]


def _refutes(diagnosis: str, rule: Rule) -> bool:
    """Whether the rule is wrong on a case that it matches and that has this diagnosis."""
    named = rule.excludes or ((rule.diagnosis,) if rule.diagnosis else ())
    return bool(named) and (diagnosis in named) == rule.speaks_against


def _then(rule: Rule) -> str:
    return (
        rule.diagnosis or ", ".join(rule.excludes) or (" = ".join(rule.derives) if rule.derives else "alert")
    )


def _misses(kb: KnowledgeBase, cases: Cases) -> list[Miss]:
    verdicts = Reasoner(kb).verdicts(cases.columns, len(cases))
    return [
        Miss(
            int(cases.rows[case]),
            cases.diagnoses[cases.labels[case]],
            cases.diagnoses[verdicts.leading[case]],
            STATUSES[verdicts.status[case]],
            [kb.active_rules[r].id for r in np.flatnonzero(verdicts.rules[:, case] == TRUE)],
        )
        for case in range(len(cases))
    ]
