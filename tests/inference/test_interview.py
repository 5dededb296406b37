"""Which questions an interview asks, and when it stops."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from points_tables import meningitis, mixed_table, verdict_of
from random_rules import rule_file, some_answers

from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import FALSE, OPEN, TRUE
from whydx.inference.verdict.reasoner import SETTLED, Reasoner
from whydx.kb.conditions import OneOf
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule
from whydx.miner.learn import learn


def interviewed(kb, truth, thorough=False):
    """What was asked of someone who knows `truth`, in order, with the answers."""
    interview, answers = Interview(Reasoner(kb)), {}
    book = interview.book
    while ask := interview.next(
        book.encode(book.columns(answers), 1),
        {book.position[name] for name, value in answers.items() if value is None},
        thorough,
    ):
        name = list(kb.findings)[ask.finding]
        assert name not in answers and not kb.findings[name].derived and ask.rules
        answers[name] = truth.get(name)
    return answers


def judged(kb, answers):
    reasoner = Reasoner(kb)
    return reasoner.verdicts(reasoner.book.columns(answers), 1)


def yes(*names):
    return tuple(OneOf(name, ("yes",)) for name in names)


def written(rules, **changes):
    names = dict.fromkeys([*(c.finding for rule in rules for c in rule.conditions), *changes])
    findings = {name: Finding(name, ("yes", "no"), **changes.get(name, {})) for name in names}
    return KnowledgeBase(findings, {name: Diagnosis(name) for name in ("flu", "cold")}, tuple(rules))


def with_cost(kb, name, cost):
    return replace(kb, findings={**kb.findings, name: replace(kb.findings[name], cost=cost)})


@cache
def clinic(method="points"):
    return learn(mixed_table(0, 500), method).kb


@pytest.mark.parametrize("method", ["points", "cba"])
def test_few_questions_give_nearly_the_verdict_of_all(method):
    cases, reasoner = mixed_table(1, 400), Reasoner(clinic(method))
    columns, asked = Interview(reasoner).play(cases.columns, len(cases))
    early, late = (reasoner.verdicts(given, len(cases)) for given in (columns, cases.columns))
    assert asked.sum(axis=0).mean() < 2.7
    assert np.mean(early.leading == late.leading) > 0.97


def test_playing_a_table_asks_what_single_interviews_do():
    cases, kb = mixed_table(2, 25, blanks=0.2), clinic()
    asked = Interview(Reasoner(kb)).play(cases.columns, len(cases))[1]
    for case in range(len(cases)):
        assert set(interviewed(kb, cases.answers(case))) == set(np.array(list(kb.findings))[asked[:, case]])


def test_it_does_not_stop_before_a_rule_for_the_leader_has_fired():
    cases, kb = mixed_table(3, 60, blanks=0), clinic()
    for case in range(len(cases)):
        verdict = judged(kb, interviewed(kb, cases.answers(case)))
        own = verdict.rules[[rule.diagnosis == list(kb.diagnoses)[verdict.leading[0]] for rule in kb.rules]]
        assert (own == TRUE).any() or (own == FALSE).all()


def test_a_thorough_interview_goes_on_until_it_is_settled():
    cases, kb = mixed_table(4, 30, blanks=0), clinic()
    for case in range(len(cases)):
        verdict = judged(kb, interviewed(kb, cases.answers(case), thorough=True))
        assert verdict.contenders.sum() == 1 or not (verdict.rules == OPEN).any()


@pytest.mark.parametrize(("size", "noisy", "flu"), [(100, 0, 0), (100, 6, 0), (1000, 8, 0), (1000, 8, 1)])
def test_a_rare_diagnosis_is_not_missed_for_its_rarity(size, noisy, flu):
    cases = meningitis(size, noisy, flu)
    kb = learn(cases).kb
    for case in range(20):
        assert verdict_of(kb, interviewed(kb, cases.answers(case) | {"stiff neck": "yes"})) == "meningitis"


def test_a_dear_finding_is_asked_last():
    truth = {"heat": 39.5, "age": 20.0, "cough": "dry", "town": "A"}
    assert next(iter(interviewed(clinic(), truth))) == "heat"
    asked = list(interviewed(with_cost(clinic(), "heat", 20), truth))
    assert asked[-1] == "heat" and len(asked) > 1


def test_findings_that_tell_nothing_are_not_asked_after_dont_know():
    kb = learn(meningitis(1000, 8, 1)).kb
    assert len(interviewed(kb, {})) <= 4


def test_an_alert_is_asked_about_even_when_the_verdict_is_settled():
    kb = written([Rule("a", yes("fever"), "flu", points=9), Rule("b", yes("rash", "fever"), alert="Go.")])
    assert set(interviewed(kb, {"fever": "yes", "rash": "yes"})) == {"fever", "rash"}


def test_a_file_without_frequencies_stops_only_when_settled():
    rules = [Rule("a", yes("fever"), "flu", points=9), Rule("b", yes("sneeze"), "cold", points=5)]
    kb = written([*rules, Rule("c", yes("drip"), "cold", points=5)])
    assert len(interviewed(kb, {"fever": "yes", "sneeze": "yes", "drip": "yes"})) == 3
    assert judged(kb, interviewed(kb, {"fever": "yes", "sneeze": "no", "drip": "no"})).status == SETTLED


def test_derived_findings_and_gates_lead_to_their_inputs():
    rules = [Rule("a", yes("chest"), "flu", points=2), Rule("b", yes("phlegm"), derives=("chest", "yes"))]
    kb = written(rules, chest={"derived": True}, phlegm={"ask_if": yes("cough")}, cough={})
    assert list(interviewed(kb, {"cough": "yes", "phlegm": "yes"})) == ["cough", "phlegm"]
    assert list(interviewed(kb, {"cough": "no", "phlegm": "yes"})) == ["cough"]


@pytest.mark.parametrize("seed", range(80))
def test_any_file_raises_every_alert_that_all_answers_would(seed):
    kb = rule_file(seed)
    truth = some_answers(kb, random.Random(seed), share=1)
    answers, alerting = interviewed(kb, truth), Reasoner(kb).book.alerting
    gated = {name for name, finding in kb.findings.items() if finding.ask_if and name not in answers}
    everything = {name: value for name, value in truth.items() if name not in gated}
    assert (judged(kb, answers).rules[alerting] == TRUE).tolist() == (
        judged(kb, everything).rules[alerting] == TRUE
    ).tolist()
