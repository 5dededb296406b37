"""`whydx learn`, `diagnose` and `evaluate`, and the classifier. The tables are made up or bundled."""

import csv
import os
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from running import DERMATOLOGY, FLU, run, run_apart
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

import whydx
from whydx.kb.tables import read_cases
from whydx.miner.evaluate.folds import folds
from whydx.miner.evaluate.metrics import calibration_error
from whydx.miner.method import METHODS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def clinic(size=120):
    random = np.random.default_rng(1)
    flu = np.arange(size) % 2 == 0
    return pd.DataFrame(
        {
            "patient": [f"BN{number:03}" for number in range(size)],
            "temperature": (37 + 2 * flu + random.normal(0, 0.4, size)).round(1),
            "cough": random.choice(["dry", "wet", None], size),
            "job": random.choice(["farmer", "teacher"], size),
            "disease": np.where(flu, "flu", "cold"),
        }
    )


def learned(table, *options):
    table.to_csv("cases.csv", index=False)
    return run("learn", "cases.csv", "--target", "disease", "-o", "rules.yaml", *options)


def test_the_six_patients_by_cba():
    options = ["--method", "cba", "--min-support", "30%", "--min-confidence", "0,6"]
    summary = run("learn", FLU, "--target", "flu", "-o", "flu.yaml", "--json", *options).json
    kb, bundled = whydx.load("flu.yaml"), whydx.load("flu")
    assert (kb.rules, kb.default) == (bundled.rules, "no")
    assert (summary["contradictory_cases"], summary["expected"]["better"]) == (2, False)


def test_learn_says_what_it_understood():
    table = clinic()
    table.loc[3, "disease"] = None
    out = learned(table).out
    assert "Read 119 cases" in out and "patient: an identifier" in out and "row 5" in out
    assert "held-out" in out and "no better than guessing" not in out
    assert "BN0" not in Path("rules.yaml").read_text(encoding="utf-8")


def test_rules_from_noise_are_called_no_better_than_guessing():
    table = clinic().assign(temperature=lambda t: np.random.default_rng(0).permutation(t["temperature"]))
    assert "no better than guessing" in learned(table, "--method", "cba").out
    result = learned(table, "--force")
    assert "no better than guessing" in result.out or "No rule tells the diagnoses apart" in result.err


def test_an_existing_file_is_replaced_only_on_request():
    Path("rules.yaml").write_text("mine")
    refused = learned(clinic())
    assert (refused.status, Path("rules.yaml").read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert learned(clinic(), "--force").status == 0 and whydx.load("rules.yaml").rules


@pytest.mark.parametrize("method", METHODS)
def test_a_planted_patient_cannot_be_read_back(method):
    table = clinic()
    table.loc[120] = ["BN999", 41.37, "dry", "farmer", "malaria"]
    table.loc[121] = ["BN998", 33.19, "wet", "astronaut", "flu"]
    learned(table, "--method", method, "--no-estimate")
    kb = whydx.load("rules.yaml")
    assert not any(secret in kb.text for secret in ("41.37", "33.19", "BN99", "astronaut"))
    for name, frequencies in kb.frequencies.items():
        assert "malaria" not in frequencies.counts and not frequencies.pooled, name
    assert not kb.evidence or all("malaria" not in table for table in kb.evidence.triangles.values())


@pytest.mark.parametrize("method", ["points", "cba"])
def test_the_same_cases_give_the_same_bytes_whatever_the_hash_seed_or_threads(method):
    for number in ("1", "2"):
        environment = {
            **os.environ,
            "PYTHONHASHSEED": number,
            "NUMBA_NUM_THREADS": number,
            "OMP_NUM_THREADS": number,
        }
        options = ["--target", "disease", "--method", method, "--no-estimate", "-o", number]
        assert run_apart("learn", DERMATOLOGY, *options, env=environment).status == 0
    assert Path("1").read_bytes() == Path("2").read_bytes()


def test_diagnose_keeps_every_column_and_row():
    rows = [
        ["code", "temperature", "headache", "Status"],
        ["007", "HIGH fever", "", "=1+1"],
        ["8", "", "?", "x"],
    ]
    with Path("new.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    assert run("diagnose", "flu", "new.csv", "-o", "out.csv", "--json").json["cases"] == 2
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, first, second = csv.reader(file, delimiter=";")
    added = ["predicted", "leading", "whydx_status", "probability", "rules", "alerts", "flagged"]
    assert header == [*rows[0], *added]
    assert first[:7] == ["007", "HIGH fever", "", "'=1+1", "yes", "yes", "settled"]
    assert second[:7] == [*rows[2], "", "no", "undecided"]


def test_diagnose_gives_reasons_in_a_workbook():
    run("diagnose", "flu", FLU, "-o", "out.xlsx", "--interview")
    header, *rows = openpyxl.load_workbook("out.xlsx").active.values
    case = dict(zip(header, rows[1], strict=True))
    assert case["reasons"].startswith("R2: ") and "support 33% (2 of 6)" in case["reasons"]
    assert case["questions"] in (1, 2)


def test_diagnose_names_the_cell_that_it_cannot_read_and_goes_on():
    Path("new.csv").write_text("temperature,headache\nnormal,none\nnormal,sever\n")
    result = run("diagnose", "flu", "new.csv", "-o", "out.csv")
    assert result.status == 1 and "cell B3" in result.out and "'severe'" in result.out
    assert pd.read_csv("out.csv")["predicted"].notna().tolist() == [True, False]


def test_evaluate_agrees_with_scikit_learn():
    table, cases = pd.read_csv(DERMATOLOGY), read_cases(DERMATOLOGY, "disease")
    fold = np.zeros(len(table))
    for number, (_, held_out) in enumerate(folds(cases, 3)):
        fold[held_out.rows - 2] = number
    truth = table.pop("disease")
    predicted = cross_val_predict(whydx.RuleClassifier("cba"), table, truth, cv=PredefinedSplit(fold))
    result = run(
        "evaluate", DERMATOLOGY, "--target", "disease", "--method", "cba", "--folds", "3", "--json"
    ).json
    cba = result["methods"]["cba"]
    assert cba["confusion"] == metrics.confusion_matrix(truth, predicted).tolist()
    assert cba["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(truth, predicted))
    specificity = metrics.recall_score(truth != "psoriasis", predicted != "psoriasis")
    assert cba["diagnoses"]["psoriasis"]["specificity"] == pytest.approx(specificity)
    assert result["guessing"] == pytest.approx(111 / 358)


def test_evaluate_scores_a_rule_file_and_writes_a_report():
    result = run("evaluate", FLU, "--kb", "flu", "--json").json
    assert result["methods"]["flu.yaml"]["accuracy"] == pytest.approx(5 / 6)
    run("evaluate", DERMATOLOGY, "--kb", "dermatology", "--report", "e.html")
    assert "<svg" in Path("e.html").read_text(encoding="utf-8")
    assert run("evaluate", FLU, "--kb", "flu", "--max-rules", "3").status == 2


def test_calibration_error_by_hand():
    stated, right = np.array([0.95, 0.95, 0.55, 0.55, np.nan]), np.array([True, True, True, False, False])
    assert calibration_error(stated, right) == pytest.approx(0.05)


def test_the_classifier_takes_text_and_blanks_and_saves_its_rules():
    table = clinic()
    labels = table.pop("disease")
    model = whydx.RuleClassifier().fit(table, labels)
    new = table[:3].assign(cough=["barking", None, "DRY"], temperature=[39.5, 36.5, np.nan])
    assert model.predict(new)[:2].tolist() == ["flu", "cold"]
    model.knowledge_base_.save("rules.yaml")
    saved = whydx.diagnose(whydx.load("rules.yaml"), table)
    assert saved["probability"].to_numpy() == pytest.approx(model.predict_proba(table).max(axis=1))


@parametrize_with_checks([whydx.RuleClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)
