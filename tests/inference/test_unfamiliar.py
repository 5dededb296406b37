"""The status `unfamiliar`, on Iris, the bundled dermatology table and made-up tables."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

import whydx
from whydx.inference.batch import judge
from whydx.inference.verdict.reasoner import UNFAMILIAR, Reasoner
from whydx.kb.conditions import Between
from whydx.kb.model import Diagnosis, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import BUNDLED, loads
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.tables import read_cases
from whydx.miner.counts.counting import counted
from whydx.miner.evaluate.folds import folds
from whydx.miner.learn import learn


def clinic(size, seed=0):
    """Made-up colds and flu."""
    random = np.random.default_rng(seed)
    flu = np.arange(size) % 2 == 0
    signs = {
        name: np.where(random.random(size) < np.where(flu, *chances), "yes", "no")
        for name, chances in {"aches": (0.9, 0.2), "sneezing": (0.2, 0.9), "cough": (0.7, 0.5)}.items()
    }
    return pd.DataFrame(
        {
            "temperature": random.normal(np.where(flu, 39, 37.2), 0.4).round(1),
            "pulse": random.normal(np.where(flu, 95, 75), 8).round(),
            **signs,
            "diagnosis": np.where(flu, "flu", "cold"),
        }
    )


def learned(table, method="points"):
    """As saved and loaded again."""
    return loads(to_yaml(learn(read_cases(table, "diagnosis"), method).kb))


def unruled(table):
    cases = read_cases(table, "diagnosis")
    return counted(
        KnowledgeBase(cases.findings, {name: Diagnosis(name) for name in cases.diagnoses}, ()), cases
    )


def share_marked(kb, table):
    return (whydx.diagnose(kb, table).status == "unfamiliar").mean()


@pytest.fixture(scope="module")
def kb():
    return learned(clinic(400))


def test_setosa_is_caught_when_it_was_never_seen():
    iris = load_iris()
    table = pd.DataFrame(iris.data, columns=list("abcd")).assign(diagnosis=iris.target_names[iris.target])
    kb = learned(table[50:])
    assert share_marked(kb, table[:50]) >= 0.95 and share_marked(kb, table[50:]) <= 0.05


def test_few_held_out_cases_are_marked_and_fewer_after_an_interview():
    full, short = [], []
    for training, held_out in folds(read_cases(BUNDLED / "dermatology.csv", "disease"), 3):
        reasoner = Reasoner(learn(training).kb)
        full += list(judge(reasoner, held_out).verdicts.status == UNFAMILIAR)
        short += list(
            judge(reasoner, held_out.take(np.arange(30)), interview=True).verdicts.status == UNFAMILIAR
        )
    assert 0 < np.mean(full) <= 0.05 and np.mean(short) <= 0.025


@pytest.mark.parametrize("size", [60, 400, 30_000])
def test_false_alarms_stay_low_with_any_number_of_cases_or_answers(size):
    kb, new = unruled(clinic(size)), clinic(4000, seed=1)
    halved = new.mask(np.random.default_rng(0).random(new.shape) < 0.5)
    assert (
        max(share_marked(kb, table) for table in (new, halved, new[["pulse"]].reindex(columns=new.columns)))
        <= 0.05
    )


def test_a_sign_too_rare_to_be_counted_does_not_overturn_a_verdict_but_another_diseases_does():
    rows = [("fever; aches; chills", "flu")] * 300 + [("sneezing; drip; itch", "hay fever")] * 300
    rows += [("fever; aches; chills; hiccups", "flu")] * 4
    kb = learn(read_cases(pd.DataFrame(rows, columns=["symptoms", "disease"]), "disease"), every_row=True).kb
    flu = dict.fromkeys(["fever", "aches", "chills"], "yes")
    assert whydx.Consultation(kb, flu | {"hiccups": "yes"}).explain().diagnosis == "flu"
    assert whydx.Consultation(kb, flu | {"itch": "yes"}).explain().status == "unfamiliar"


def test_categories_alone_can_make_a_case_unfamiliar():
    random = np.random.default_rng(0)
    usual = np.repeat([[1] * 6 + [0] * 6, [0] * 6 + [1] * 6, [1, 0] * 6], 200, axis=0)
    signs = np.where(usual ^ (random.random(usual.shape) < 0.05), "yes", "no")
    table = pd.DataFrame(signs, columns=list("abcdefghijkl")).assign(
        diagnosis=np.repeat(["x", "y", "new"], 200)
    )
    kb = unruled(table[:400])
    assert share_marked(kb, table[400:]) >= 0.95 and share_marked(kb, table[:400]) <= 0.05


def test_the_explanation_names_the_answers_and_still_raises_alerts(kb):
    alert = Rule("hot", (Between("temperature", 41),), alert="Seek care.")
    answers = {"temperature": 44, "pulse": 96, "aches": "yes", "sneezing": "no"}
    explanation = whydx.Consultation(replace(kb, rules=(*kb.rules, alert)), answers).explain()
    assert (explanation.status, explanation.diagnosis, explanation.leading) == ("unfamiliar", None, "flu")
    assert [answer.finding for answer in explanation.unusual] == ["temperature"]
    assert [alert.state for alert in explanation.alerts] == ["raised"]


def test_no_answers_are_undecided(kb):
    for answers in ({}, {"temperature": None}):
        explanation = whydx.Consultation(kb, answers).explain()
        assert (explanation.status, explanation.unusual) == ("undecided", [])


def test_consultation_and_batch_agree_and_the_leading_diagnosis_stays(kb):
    table = clinic(60, seed=2).drop(columns="diagnosis")
    table["pulse"] += np.linspace(-70, 70, 60).round()
    table.loc[0, "temperature"] = 1e300
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.2)
    screened, plain = whydx.diagnose(kb, table), whydx.diagnose(replace(kb, evidence=None), table)
    marked = screened.status == "unfamiliar"
    assert 10 < marked.sum() < 50 and screened.predicted[marked].isna().all()
    assert screened[~marked].equals(plain[~marked])
    assert screened.leading.equals(plain.leading) and screened.probability[marked].isna().all()
    consultation = whydx.Consultation(kb)
    for (_, row), status in zip(table.iterrows(), screened.status, strict=True):
        consultation.restart(row.dropna().to_dict())
        explanation = consultation.explain(brief=True)
        assert (explanation.status, bool(explanation.unusual)) == (status, status == "unfamiliar")


def test_the_likely_diagnosis_is_only_a_shortcut(kb):
    cases, familiarity = read_cases(clinic(500, seed=3), "diagnosis"), Reasoner(kb).familiarity
    expected = familiarity.strangeness(cases.columns, np.arange(500)) > kb.evidence.threshold
    assert expected.any()
    for likely in (cases.labels, 1 - cases.labels):
        assert (familiarity.unfamiliar(cases.columns, likely) == expected).all()


@pytest.mark.parametrize("method", ["points", "cba", "cpar"])
@pytest.mark.parametrize("size", [100, 1000])
def test_a_rare_diagnosis_whose_rule_fired_is_not_masked(size, method):
    table = clinic(size).assign(neck="supple")
    table.loc[:2, ["neck", "diagnosis"]] = ["stiff", "meningitis"]
    kb = learned(table, method)
    assert all("meningitis" not in triangles for triangles in kb.evidence.triangles.values())
    case = table.iloc[0].drop("diagnosis").to_dict()
    for answers in (case, case | {"temperature": 43, "pulse": 170}, {"neck": "stiff", "pulse": 170}):
        explanation = whydx.Consultation(kb, answers).explain()
        fired = any(rule.diagnosis == "meningitis" for rule in explanation.fired)
        assert not (fired and explanation.status == "unfamiliar")
    assert whydx.Consultation(kb, case | {"pulse": 170}).explain().diagnosis == "meningitis"


def test_a_diagnosis_added_or_renamed_by_hand_is_not_masked(kb):
    head, figures = re.split(r"(?m)^(?=frequencies:)", to_yaml(kb))
    renamed = loads(head.replace("flu", "influenza") + figures)
    answers = {"temperature": 39.5, "pulse": 110, "aches": "yes", "sneezing": "no"}
    assert whydx.Consultation(renamed, answers).explain().diagnosis == "influenza"
    rule = Rule("heat", (Between("temperature", 42),), "heatstroke", points=30)
    added = replace(
        kb, rules=(*kb.rules, rule), diagnoses={**kb.diagnoses, "heatstroke": Diagnosis("heatstroke")}
    )
    assert whydx.Consultation(added, answers | {"temperature": 44}).explain().diagnosis == "heatstroke"


def test_tiny_tables_store_no_evidence():
    assert learn(read_cases(BUNDLED / "flu.csv", "flu")).kb.evidence is None
    assert unruled(clinic(39)).evidence is None


def test_a_planted_patient_cannot_be_read_back():
    def triangles(pulse, diagnosis):
        table = clinic(100)
        table.loc[0, ["pulse", "diagnosis"]] = [pulse, diagnosis]
        return unruled(table).evidence.triangles["pulse"]

    assert triangles(187.3, "flu") == triangles(186.1, "flu") == triangles(188.4, "flu")
    assert triangles(187.3, "flu")["flu"].high > 188.4
    assert triangles(187.3, "rare") == triangles(20, "rare") and "rare" not in triangles(20, "rare")


def test_a_measurement_that_is_constant_within_a_diagnosis_leaves_some_room():
    table = clinic(200).assign(ward=5)
    table.loc[table.diagnosis == "cold", "temperature"] = 37.0
    case = {"pulse": 75, "aches": "no", "sneezing": "yes"}
    kb = learned(table)
    statuses = [whydx.Consultation(kb, case | {"temperature": t}).explain().status for t in (37, 37.1, 34)]
    assert [status == "unfamiliar" for status in statuses] == [False, False, True]


def test_25_diagnoses_with_60_measurements_and_a_lone_case():
    random = np.random.default_rng(0)
    centres, names = random.normal(size=(27, 60)), np.array([f"d{d}" for d in range(27)])

    def table(labels):
        numbers = random.normal(centres[labels]).round(2)
        return pd.DataFrame(numbers).add_prefix("m").assign(diagnosis=names[labels])

    kb = unruled(table(np.array([*range(25)] * 12 + [25])))
    assert share_marked(kb, table(np.arange(1000) % 25)) <= 0.05
    assert share_marked(kb, table(np.full(100, 26))) >= 0.8
