"""The forest search, the transformers, and the `profile` and `select` commands."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from exploring_tables import coded, printed, refusal, ward
from joblib import parallel_config
from sklearn.base import clone
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from whydx.kb.tables import cases_from, read_cases
from whydx.miner.estimators.classifier import RuleClassifier
from whydx.miner.estimators.selectors import ForestSelector, KeySelector, ReductSelector
from whydx.miner.select import before_after as selection_trial
from whydx.miner.select import forest_search
from whydx.miner.select.before_after import try_selection
from whydx.miner.select.forest import Binned
from whydx.miner.select.forest_search import search_forests
from whydx.miner.select.profile import profile_of
from whydx.miner.select.selection import SELECTIONS, select


@pytest.fixture(autouse=True)
def small_judge(monkeypatch):
    monkeypatch.setattr(selection_trial, "_TREES", 10)


def planted(cases=200, findings=12, seed=0):
    """Only f2 and f5 matter."""
    codes = np.random.default_rng(seed).integers(3, size=(cases, findings))
    return coded(codes, (codes[:, 2] == 0) + (codes[:, 5] == 1) * 2)


def test_out_of_bag_accuracy_is_near_that_of_scikit_learn():
    frame, labels = load_wine(return_X_y=True, as_frame=True)
    for names in (frame.columns, ["ash", "magnesium", "hue"]):
        theirs = RandomForestClassifier(150, oob_score=True, random_state=0).fit(frame[names], labels)
        ours = Binned.of(cases_from(frame[names], labels.astype(str))).accuracy(300, np.random.default_rng(0))
        assert ours == pytest.approx(theirs.oob_score_, abs=0.04)


def test_out_of_bag_accuracy_on_noise_is_chance():
    rng = np.random.default_rng(0)
    noise = coded(rng.integers(-1, 40, size=(600, 6)), rng.integers(2, size=600))
    assert Binned.of(noise).accuracy(50, rng) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("method", ["forest", "reduct"])
def test_planted_findings_are_chosen(method):
    shares = []
    assert select(planted(), method, shares.append) == ("f2", "f5")
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_every_finding_appears_equally_often(monkeypatch):
    monkeypatch.setattr(Binned, "accuracy", lambda *_: 1.0)
    weights = forest_search._weigh((Binned.of(planted(findings=47)), (0,)))
    assert weights.tolist() == [forest_search._DEALS] * 47


def test_the_search_is_seeded_whatever_the_threads():
    cases = planted(40)
    with parallel_config("sequential"):
        alone = search_forests(cases, seed=3)
    assert search_forests(cases, seed=3) == alone != search_forests(cases, seed=4)


def test_a_wide_table_keeps_more_than_a_lucky_handful_unless_asked():
    cases = planted(24, 150)
    assert 6 <= len(search_forests(cases).findings) < 50
    assert len(search_forests(cases, most=3).findings) <= 3


def test_a_rare_diagnosis_keeps_its_finding():
    codes = np.random.default_rng(0).integers(2, size=(5000, 5))
    codes[:, 3] = np.arange(5000) < 3
    assert "f3" in select(coded(codes, np.where(codes[:, 3], 2, codes[:, 0])), "forest")


def test_findings_are_chosen_without_the_held_out_cases():
    cases, seen = planted(50), []
    trial = try_selection(cases, lambda training: seen.append(training.rows) or ["f0"])
    assert np.bincount(np.concatenate(seen))[2:].tolist() == [4] * 50
    assert trial.after < trial.before - trial.margin


def test_with_nothing_to_choose_by_all_are_kept():
    assert select(coded([[0, 1], [0, 1]], [0, 1]), "reduct") == ("f0", "f1")


@parametrize_with_checks([ForestSelector(), ReductSelector(), KeySelector()])
def test_estimator_checks(estimator, check):
    with parallel_config("sequential"):
        check(estimator)


@pytest.mark.parametrize("selector", [ForestSelector(), ReductSelector("region"), KeySelector()])
def test_transformers_take_text_and_blanks(selector):
    frame = ward().rename(columns={"pain": " where  it hurts"}).assign(name=[f"BN{n:03}" for n in range(120)])
    labels = frame.pop("ward")
    pipeline = make_pipeline(clone(selector), RuleClassifier()).fit(frame, labels)
    names = pipeline[0].get_feature_names_out().tolist()
    assert "name" not in names
    assert len(names) == len(pipeline[0].findings_)
    pd.testing.assert_frame_equal(pipeline[0].transform(frame), frame[names])
    assert pipeline.score(frame, labels) > 0.95


def test_profile_names_rows_and_explains_figures(tmp_path):
    lines = ["fever,cough,flu", "yes,dry,yes", "no,,no", "yes,dry,no", "", "no,,no", "no,wet,no"]
    (table := tmp_path / "cases.csv").write_text("\n".join(lines))
    data = printed("profile", table, "--target", "flu", "--json")
    assert data["blanks"] == {"fever": 0, "cough": 2}
    assert (data["duplicates"], data["contradictions"]) == ([[3, 6]], [[2, 4]])
    assert (data["positive_region"], data["outside_positive_region"], data["core"]) == (3, [2, 4], ["fever"])
    text = printed("profile", table, "--target", "flu", "--report", tmp_path / "profile.html")
    assert "no: row 4; yes: row 2" in text
    assert "wrong on at least 1 of them" in (tmp_path / "profile.html").read_text(encoding="utf-8")


def test_giveaways():
    rng = np.random.default_rng(0)
    ill = np.arange(100) < 20
    frame = pd.DataFrame(
        {
            "drug": np.where(ill, "given", "none"),
            "biopsy": np.where(ill, rng.random(100), np.nan),
            "marker": ill + rng.random(100) / 2,
            "fever": np.where(ill ^ (np.arange(100) % 10 == 0), "yes", "no"),
            "bed": [f"b{n}" for n in range(100)],
            "ill": ill,
        }
    )
    cases = read_cases(frame, "ill", categories=["bed"])
    assert profile_of(cases).giveaways == [("drug", 1, False), ("biopsy", 1, True), ("marker", 1, False)]
    assert profile_of(replace(cases, labels=rng.permutation(cases.labels))).giveaways == []


@pytest.mark.parametrize("method", SELECTIONS)
def test_select_command(tmp_path, method):
    ward(blanks=0).to_csv(table := tmp_path / "cases.csv", index=False)
    data = printed("select", table, "--target", "ward", "--method", method, "--json")
    assert (len(data["findings"]), len(data["dropped"])) == (1, 3)
    assert data["accuracy"]["before"] == data["accuracy"]["after"] == 1
    assert "Chose 1 of 4 findings" in printed(
        "select", table, "--target", "ward", "--method", method, "--no-estimate"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "forrest"], "Did you mean 'forest'"),
        (["--keep", "region"], "only for --method reduct"),
        (["--method", "key", "--seed", "0"], "only for --method forest"),
        (["--method", "reduct", "--keep", "regoin"], "Did you mean 'region'"),
    ],
)
def test_options_are_honoured_or_refused(options, message):
    assert message in refusal("select", "cases.csv", "--target", "ward", *options)
