"""Which questions an interview asks, and when it stops."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from points_tables import meningitis, mixed_table, verdict_of
from random_rules import rule_file, some_answers
from sklearn.metrics import roc_auc_score

import whydx
from whydx.inference.interview.questions import MOST_ANSWERS, Interview
from whydx.inference.rule_arrays import FALSE, OPEN, TRUE
from whydx.inference.verdict.reasoner import SETTLED, Reasoner
from whydx.kb.conditions import OneOf
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule
from whydx.kb.tables import cases_from
from whydx.miner.learn import learn


def interviewed(kb, truth, thorough=False, told=()):
    """What was asked of someone who knows `truth`, in order, with the answers."""
    interview, answers = Interview(Reasoner(kb)), dict.fromkeys(told, "yes")
    book = interview.book
    while ask := interview.next(
        book.stand(book.encode(book.columns(answers), 1)),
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


def test_a_costly_finding_is_asked_last():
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


def injuries(seed, size):
    """A rare outcome that each of six signs makes a few times likelier, and none makes probable."""
    random = np.random.default_rng(seed)
    signs = random.random((size, 6)) < 0.12
    injured = random.random(size) < 1 / (1 + np.exp(4 - 1.5 * signs.sum(axis=1)))
    table = pd.DataFrame(np.where(signs, "yes", "no"), columns=list("abcdef"))
    return cases_from(table, np.where(injured, "injury", "sound"))


def early_and_late(kb, cases):
    reasoner = Reasoner(kb)
    given = Interview(reasoner).play(cases.columns, len(cases))[0]
    return [reasoner.verdicts(columns, len(cases)) for columns in (given, cases.columns)]


def test_the_risk_of_a_rare_outcome_is_known_though_it_seldom_leads():
    new = injuries(1, 4000)
    early, late = early_and_late(learn(injuries(0, 3000)).kb, new)
    assert (
        roc_auc_score(new.labels == 0, early.estimate[0])
        > roc_auc_score(new.labels == 0, late.estimate[0]) - 0.03
    )


@pytest.mark.parametrize("flag_at", [0.04, 0.15])
def test_an_interview_flags_what_all_answers_would(flag_at):
    kb = learn(injuries(0, 3000)).kb
    kb = replace(kb, diagnoses={**kb.diagnoses, "injury": replace(kb.diagnoses["injury"], flag_at=flag_at)})
    early, late = early_and_late(kb, injuries(1, 2000))
    assert 0.05 < late.flagged[0].mean() < 0.7
    assert (
        early.flagged[0, late.flagged[0]].mean() > 0.97
        and np.mean(early.flagged[0] == late.flagged[0]) > 0.95
    )


def test_a_hallmark_of_two_cases_is_asked():
    cases = meningitis(1000, 4, 1)
    cases = cases.take(np.arange(1, len(cases)))
    kb = learn(cases).kb
    assert verdict_of(kb, interviewed(kb, cases.answers(5) | {"stiff neck": "yes"})) == "meningitis"


def test_an_experts_rule_is_asked_about_while_it_can_fire():
    rules = [Rule("a", yes("fever"), "flu", points=9), Rule("b", yes("swab", "drip"), "cold", decides=True)]
    kb = written([*rules, Rule("c", yes("vaccinated"), excludes=("flu",))])
    assert set(interviewed(kb, {"fever": "yes", "swab": "yes", "drip": "yes"})) >= {"swab", "drip"}
    assert "vaccinated" in interviewed(kb, {"fever": "yes", "swab": "no", "drip": "no"})


@cache
def symptom_rules():
    """Twelve made-up diseases, each with one symptom of its own and four of thirty that are shared."""
    random, rows = np.random.default_rng(0), []
    for d in range(12):
        symptoms = [f"own {d}", *(f"shared {s}" for s in random.choice(30, 4, replace=False))]
        rows += [("; ".join(random.choice(symptoms, 4, replace=False)), f"disease {d}") for _ in range(30)]
    table = pd.DataFrame(rows, columns=["symptoms", "disease"])
    return learn(cases_from(table[["symptoms"]], table.disease.to_numpy()), every_row=True).kb


def test_one_symptom_is_not_enough_when_the_typical_others_are_denied():
    kb = symptom_rules()
    answers = interviewed(kb, dict.fromkeys(kb.findings, "no"), told=["own 3"])
    typical = [name for name in answers if kb.frequencies[name].counts["disease 3"][1] > 15]
    assert len(typical) >= 3 and len(answers) <= MOST_ANSWERS
    assert not judged(kb, answers).probability[0] > 0.9


def test_a_symptom_whose_usual_company_is_denied_fits_nothing():
    consultation = whydx.Consultation(whydx.load("primary-care"), {"coughing up blood": "yes"})
    while question := consultation.next_question():
        consultation.answer(question.name, question.name == "cough")
    explanation = consultation.explain()
    assert (explanation.diagnosis, explanation.withheld) == (None, "nothing_fits")
    assert "lung tumour" in explanation.usual_causes and "groin hernia" not in explanation.usual_causes


def denying_all_else(complaint):
    consultation = whydx.Consultation(whydx.load("primary-care"))
    consultation.tell(complaint)
    while question := consultation.next_question():
        consultation.answer(question.name, "no")
    return consultation.explain()


def test_an_illness_that_the_file_lacks_is_not_pinned_on_a_weak_rule():
    explanation = denying_all_else("fever, diarrhoea and a rash")
    assert explanation.usual_causes == []
    assert explanation.diagnosis is explanation.points_to is None
    assert not any(map(explanation.worth_listing, explanation.ranking))


@pytest.mark.parametrize("complaint", ["diarrhoea, vomiting, stomach pain", "tired, cough, stomach pain"])
def test_common_signs_do_not_make_a_grave_disease_the_likeliest_when_its_own_are_denied(complaint):
    explanation = denying_all_else(complaint)
    assert explanation.diagnosis == "stomach bug" or explanation.withheld == "nothing_fits"


def test_a_case_that_is_odd_only_for_what_it_lacks_is_told_the_usual_causes():
    explanation = denying_all_else("cough, phlegm, fever, short of breath, chills")
    assert (explanation.status, explanation.usual_causes) == ("unfamiliar", ["pneumonia"])


@pytest.mark.parametrize("reply", [None, "no"])
def test_the_questions_of_alerts_count_towards_the_limit(reply):
    consultation, asked = whydx.Consultation(whydx.load("primary-care"), {"chest pain": "yes"}), 1
    while question := consultation.next_question():
        consultation.answer(question.name, reply)
        asked += 1
    assert asked <= MOST_ANSWERS


def test_a_symptom_too_rare_to_be_counted_points_to_no_diagnosis():
    symptoms = ["fever"] * 60 + ["cough"] * 60 + ["rash"] * 6 + ["fever; hiccups", "cough; hiccups"]
    labels = ["flu"] * 60 + ["cold"] * 60 + ["measles"] * 6 + ["flu", "cold"]
    table = pd.DataFrame(
        {name: [name in row for row in symptoms] for name in ("fever", "cough", "rash", "hiccups")}
    )
    reasoner = Reasoner(learn(cases_from(table, labels), every_row=True).kb)
    cells = reasoner.book.encode(reasoner.book.columns({"hiccups": "yes"}), 1)
    assert reasoner.estimator.weights(cells)[:, 0] == pytest.approx(reasoner.estimator.prior)


def test_an_alert_that_the_complaint_touches_is_asked_about_first():
    consultation = whydx.Consultation(whydx.load("primary-care"), {"headache": "yes"})
    assert consultation.next_question().name == "sudden severe headache"


def test_a_flagged_diagnosis_is_checked_first():
    consultation = whydx.Consultation(whydx.load("primary-care"), {"loss of appetite": "yes"})
    assert [flag.diagnosis for flag in consultation.explain().flagged] == ["heart attack"]
    consultation.answer(consultation.next_question().name, "no")
    assert not consultation.explain().flagged


def test_a_diagnosis_whose_cases_are_mostly_blank_is_not_lost_in_the_estimate():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.choice(["low", "high"], (212, 8)), columns=list("abcdefgh"))
    labels = np.where(table.a == "high", "flu", "cold").astype(object)
    table["burn"] = np.where(np.arange(212) < 12, "seen", "unseen")
    table.iloc[:12, :8], labels[:12] = None, "scald"
    kb = learn(cases_from(table, labels), every_row=True).kb
    assert judged(kb, {"burn": "seen"}).estimate[list(kb.diagnoses).index("scald")] > 0.8


def test_someone_with_nothing_wrong_gets_no_disease():
    kb = symptom_rules()
    nothing = dict.fromkeys(kb.findings, "no")
    answers = interviewed(kb, nothing)
    assert len(answers) <= MOST_ANSWERS
    assert verdict_of(kb, answers) is verdict_of(kb, nothing) is None
