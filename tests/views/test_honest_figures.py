"""What `whydx learn` and `whydx evaluate` say to expect. The tables are made up or bundled."""

from itertools import combinations
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from running import DERMATOLOGY, FLU, run

import whydx

QUICK = "--target", "disease", "--method", "cba"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def injuries(size=600, seed=0):
    """One in six is injured, and each sign is then likelier."""
    random = np.random.default_rng(seed)
    injured = random.random(size) < 1 / 6
    signs = {f"sign_{n}": np.where(random.random(size) < 0.15 + 0.4 * injured, "yes", "no") for n in range(6)}
    ward = random.choice(["north", "south"], size)
    return pd.DataFrame({**signs, "ward": ward, "disease": np.where(injured, "brain_injury", "bruise")})


def noise(size):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.choice(["no", "yes"], (size, 20))).add_prefix("sign ")
    return table.assign(disease=random.choice(["cold", "flu", "covid"], size))


def learned(table, *options, name="cases.csv"):
    table.to_csv(name, index=False)
    return run("learn", name, "-o", "rules.yaml", *(options or QUICK))


def evaluated(table, *options):
    table.to_csv("cases.csv", index=False)
    return run("evaluate", "cases.csv", *QUICK, "--folds", "3", *options)


def test_learn_ends_with_how_many_are_found_and_records_it():
    Path("private").mkdir()
    table = injuries()
    out = learned(table, name="private/head-injuries.csv").out
    kb = whydx.load("rules.yaml")
    found, cases = kb.expected.found["brain_injury"]
    assert (
        cases == (table["disease"] == "brain_injury").sum() and f"{found} of {cases}" in out.splitlines()[-2]
    )
    assert (kb.name, kb.expected.table, kb.expected.cases) == ("Head injuries", "head-injuries.csv", 600)
    assert f"whydx {kb.expected.version}\n" == run("--version").out and "private" not in kb.text
    assert (kb.findings["sign_0"].title, kb.diagnoses["brain_injury"].title) == ("sign 0", "brain injury")


def test_sorting_the_sheet_changes_no_rule():
    table = injuries()
    labels = table.pop("disease")
    models = [whydx.RuleClassifier("cpar").fit(table[::step], labels[::step]) for step in (1, -1)]
    assert models[0].knowledge_base_.rules == models[1].knowledge_base_.rules


@pytest.mark.parametrize("identified", [True, False])
def test_noise_with_four_visits_each_is_no_better_than_guessing(identified):
    table, options = noise(100), []
    table = table.assign(chart=np.arange(100)).loc[table.index.repeat(4)]
    if identified:
        table["pulse"], options = np.random.default_rng(1).integers(60, 100, 400), ["--patient-id", "chart"]
    else:
        del table["chart"]
    out = learned(table, "--target", "disease", "--method", "cpar", *options).out
    kb = whydx.load("rules.yaml")
    assert "100 of the 400 rows" in out and "no better than guessing" in out
    assert kb.expected.accuracy < 0.45 and not kb.expected.beats_guessing
    assert {rule.counts.total for rule in kb.rules} == {100}
    figures = evaluated(table, *options, "--json").json
    assert figures["cases"] == 100 and figures["methods"]["cba"]["accuracy"] < 0.45


def test_a_column_that_gives_the_diagnosis_away_is_named_first():
    table = injuries(200).assign(
        given=lambda t: t["disease"].map({"bruise": "ice", "brain_injury": "surgery"})
    )
    for result in learned(table), learned(table, "--update"), evaluated(table):
        assert "'given' alone gives the diagnosis away" in result.out.splitlines()[0]


@pytest.mark.parametrize("copies", [1, 12])
def test_one_row_for_each_disease_gets_no_claim_of_accuracy(copies):
    table = pd.concat([noise(8).assign(disease=list("abcdefgh"))] * copies)
    out = learned(table, "--target", "disease").out
    assert "describes each diagnosis once" in out and "held-out" not in out
    assert whydx.load("rules.yaml").expected.accuracy is None
    assert "none can be held out" in evaluated(table).err


@pytest.mark.parametrize("command", ["learn", "evaluate", "mine", "profile", "select", "evidence"])
def test_a_second_target_is_refused(command):
    result = run(command, FLU, "--target", "flu", "--target=headache")
    assert result.status == 2 and "--target is given more than once" in result.err


def test_force_leaves_a_backup():
    Path("rules.yaml").write_text("mine")
    assert "rules.yaml.bak" in learned(injuries(), *QUICK, "--force", "--no-estimate").out
    assert Path("rules.yaml.bak").read_text() == "mine"


def test_a_vietnamese_symptom_table_is_summed_up_in_vietnamese():
    signs, others = {"cúm": "sốt", "cảm lạnh": "sổ mũi"}, ["ho", "đau đầu", "hắt hơi", "mệt", "đau họng"]
    rows = [("; ".join([signs[d], *some]), d) for d in signs for some in combinations(others, 2)]
    table = pd.DataFrame(rows, columns=["triệu chứng", "bệnh"])
    out = learned(table, "--target", "bệnh", "--method", "cba").out
    assert "Đã đọc 20 ca" in out and "10 trong 10" in out and "held-out" not in out
    assert whydx.load("rules.yaml").opening.startswith("Bạn")


def test_the_summary_stays_short_with_many_diagnoses_and_findings():
    disease = np.arange(300) % 60
    has = (np.arange(120) // 2 == disease[:, None]) | (np.random.default_rng(0).random((300, 120)) < 0.01)
    table = (
        pd.DataFrame(np.where(has, "yes", "no"))
        .add_prefix("sign ")
        .assign(disease=[f"d{d}" for d in disease])
    )
    out = learned(table, *QUICK, "--max-conditions", "1", "--no-estimate").out
    assert len(out.splitlines()) < 35 and "and 48 more" in out


def test_must_catch_flags_its_share_of_new_cases_after_an_interview():
    options = "--target", "disease", "--must-catch", "Brain injury", "--sensitivity", "90%"
    out = learned(injuries(1500), *options).out
    assert "false alarm" in out and "Too few" not in out
    new = whydx.diagnose(whydx.load("rules.yaml"), injuries(6000, seed=1), interview=True)
    flagged = (new["flagged"].fillna("") != "").groupby(new["disease"]).mean()
    assert flagged["brain_injury"] >= 0.87 and flagged["bruise"] < 0.45


def test_too_few_cases_promise_nothing():
    options = "--must-catch", "brain_injury"
    assert "Too few cases to promise 95%" in learned(injuries(120), *QUICK, *options).out
    assert "Too few cases to promise 95%" in evaluated(injuries(120), *options).out


def test_an_update_finds_a_threshold_again_unless_it_was_edited():
    def updated(table, *options):
        assert learned(table, "--update", *options).status == 0
        return whydx.load("rules.yaml")

    learned(injuries())
    first = updated(injuries(), "--must-catch", "brain_injury", "--sensitivity", "70%")
    second = updated(injuries(400, seed=2))
    assert first.diagnoses["brain_injury"].flag_at != second.diagnoses["brain_injury"].flag_at
    assert (second.learned["sensitivity"], second.expected.cases) == ("0.7", 400)
    line = next(line for line in second.text.splitlines() if line.strip().startswith("flag_at"))
    Path("rules.yaml").write_text(second.text.replace(line, "    flag_at: 1.23%"), encoding="utf-8")
    third = updated(injuries())
    assert third.diagnoses["brain_injury"].flag_at == 0.0123 and third.expected.flagged


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--must-catch", "brain injry"], "Did you mean 'brain_injury'?"),
        (["--must-catch", "bruise", "--sensitivity", "90"], "such as 0.9 or 90%"),
        (["--sensitivity", "90%"], "needs --must-catch"),
    ],
)
def test_a_wrong_must_catch_is_refused(options, said):
    assert said in learned(injuries(), *QUICK, *options).err and not Path("rules.yaml").exists()
    assert said in evaluated(injuries(), *options).err


def test_subgroups_add_up_and_need_not_be_findings():
    table = injuries().assign(age=np.arange(600) * 7 % 80)
    table.loc[0, "ward"] = "Mrs Planted's room"
    result = evaluated(table, "--by", "ward", "--ignore", "ward", "--json")
    whole = result.json["methods"]["cba"]
    assert sum(np.array(f["confusion"]) for f in whole["subgroups"].values()).tolist() == whole["confusion"]
    assert (
        whole["subgroups"]["north"]["cases"] == (table["ward"] == "north").sum()
        and "Planted" not in result.out
    )
    assert "over 59" in evaluated(table, "--by", "age").out
    assert "Did you mean 'ward'?" in evaluated(table, "--by", "wards").err


def test_the_report_has_what_the_terminal_leaves_out():
    out = evaluated(injuries(), "--must-catch", "brain_injury", "--by", "ward", "--report", "e.html").out
    page = Path("e.html").read_text(encoding="utf-8")
    for part in "ROC curves", "Predicted and observed risk", "Decision curves", "Negative predictive value":
        assert part in page and part not in out
    assert page.count("<svg") == 3 and "True ↓ leading →   brain_injury   bruise" in out


def test_a_workbook_holds_the_intervals_as_numbers():
    cba = evaluated(injuries(), "--report", "e.xlsx", "--json").json["methods"]["cba"]
    rows = [row for sheet in openpyxl.load_workbook("e.xlsx") for row in sheet.values]
    npv = next(row for row in rows if row[:2] == ("bruise", "NPV"))
    assert npv[3:5] == pytest.approx(cba["diagnoses"]["bruise"]["intervals"]["npv"])


def test_a_rule_file_is_scored_on_a_diagnosis_that_it_does_not_know():
    table = pd.read_csv(DERMATOLOGY)[:60]
    table.loc[:9, "disease"] = "eczema"
    table.to_csv("new.csv", index=False)
    figures = run("evaluate", "new.csv", "--kb", "dermatology", "--by", "age", "--json").json
    eczema = figures["methods"]["dermatology.yaml"]["after_interview"]["diagnoses"]["eczema"]
    assert (eczema["sensitivity"], eczema["missing"]["ppv"]) == (0, "never leads")
