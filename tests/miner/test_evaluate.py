"""Folds, thresholds and figures, against scikit-learn, SciPy and simulation. The tables are made up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from whydx.kb.tables import read_cases
from whydx.miner.evaluate import cross_validate
from whydx.miner.evaluate.flagging import cases_needed, threshold
from whydx.miner.evaluate.folds import folds
from whydx.miner.evaluate.metrics import TENTHS, auc_interval, calibration, net_benefit, risks, summary
from whydx.miner.evaluate.outcome import Outcome, score
from whydx.miner.learn import learn
from whydx.miner.recipe import Recipe


def measured(size, seed=0, signal=1.5):
    """One case in five is ill, and its three measurements are higher."""
    random = np.random.default_rng(seed)
    ill = random.random(size) < 0.2
    table = pd.DataFrame({name: (random.normal(5, 1, size) + signal * ill).round(1) for name in "abc"})
    return read_cases(table.assign(disease=np.where(ill, "ill", "well")), "disease")


def outcome(truth, estimate):
    size, leading = len(truth), estimate.argmax(axis=0)
    zeros, best = np.zeros(size, int), estimate.max(axis=0)
    return Outcome(
        np.arange(size), np.ones(size), truth, zeros, leading, zeros, best, zeros, estimate, estimate > 0.2
    )


def calibrated(size, diagnoses, seed=0):
    random = np.random.default_rng(seed)
    estimate = random.dirichlet(np.ones(diagnoses), size)
    return outcome((estimate.cumsum(axis=1) < random.random((size, 1))).sum(axis=1), estimate.T)


@pytest.mark.parametrize("count", [2, 5, 100])
def test_each_case_is_held_out_once_and_with_all_of_its_patients_rows(count):
    cases = replace(measured(120), patients=np.random.default_rng(0).integers(30, size=120))
    splits = list(folds(cases, count))
    assert len(splits) == min(count, len(set(cases.patients)))
    assert sorted(np.hstack([held_out.rows for _, held_out in splits])) == cases.rows.tolist()
    assert not any(set(training.patients) & set(held_out.patients) for training, held_out in splits)


def test_folds_are_stratified():
    assert np.ptp([held_out.sizes for _, held_out in folds(measured(200), 5)], axis=0).max() <= 1


def test_the_figures_are_those_of_scikit_learn_and_scipy():
    result = calibrated(300, 3)
    truth, leading, figures = result.truth, result.leading, summary(result, "abc", "b")
    b, flagged = figures["diagnoses"]["b"], result.flagged[1]
    assert b["sensitivity"] == pytest.approx(metrics.recall_score(truth == 1, leading == 1))
    assert b["specificity"] == pytest.approx(metrics.recall_score(truth != 1, leading != 1))
    assert b["ppv"] == pytest.approx(metrics.precision_score(truth == 1, leading == 1))
    assert b["npv"] == pytest.approx(metrics.precision_score(truth != 1, leading != 1))
    assert b["flagged"]["ppv"] == pytest.approx(metrics.precision_score(truth == 1, flagged))
    assert figures["auc"] == pytest.approx(metrics.roc_auc_score(truth, result.estimate.T, multi_class="ovr"))
    assert figures["brier"] == pytest.approx(((result.estimate.T - np.eye(3)[truth]) ** 2).sum() / 600)
    exact = binomtest(int((leading[truth == 1] == 1).sum()), b["cases"]).proportion_ci(method="wilson")
    assert b["intervals"]["sensitivity"] == pytest.approx(list(exact), abs=1e-4)
    observed, stated = calibration_curve(result.right, result.probability, n_bins=10)
    ours = np.array(calibration(result.probability, result.right, result.weight, TENTHS))
    assert ours[:, :2] == pytest.approx(np.c_[stated, observed])


def test_a_figure_that_cannot_be_had_says_why():
    figures = summary(outcome(np.array([0, 0, 1]), np.array([[0.8] * 3, [0.2] * 3, [0] * 3])), "abc")
    assert {name: f["missing"] for name, f in figures["diagnoses"].items()} == {
        "a": {"npv": "always leads"},
        "b": {"ppv": "never leads"},
        "c": {"sensitivity": "no cases", "ppv": "never leads", "auc": "no cases"},
    }


def test_the_interval_of_an_area_covers_the_true_one():
    random, has = np.random.default_rng(0), np.arange(100) < 25
    areas = [metrics.roc_auc_score(has, random.normal(has * 1.4657)) for _ in range(200)]
    assert (
        0.92 <= np.mean([low <= 0.85 <= high for low, high in (auc_interval(a, 25, 75) for a in areas)]) < 1
    )
    assert auc_interval(1, 5, 5)[0] < 0.8


def test_net_benefit_by_hand():
    risk = np.array([0.9, 0.1, 0.3, 0.1, 0.1])
    result = outcome(np.array([1, 1, 0, 0, 0]), np.array([1 - risk, risk]))
    assert dict(net_benefit(result, 1))[0.2] == pytest.approx(1 / 5 - 1 / 5 * 0.25)
    assert dict(net_benefit(result, 1, everyone=True))[0.2] == pytest.approx(2 / 5 - 3 / 5 * 0.25)


def test_risk_is_compared_over_the_whole_range_in_bins_that_are_not_tiny():
    predicted, observed, sizes = np.array(risks(calibrated(3000, 2), [1])).T
    assert predicted[0] < 0.02 and predicted[-1] > 0.9 and sizes.sum() == 3000 and sizes.min() >= 20
    assert observed == pytest.approx(predicted, abs=0.07)


def test_noise_seldom_beats_guessing_and_a_risk_that_never_leads_does():
    def shuffled(seed):
        result = calibrated(200, 3, seed)
        return replace(result, truth=np.random.default_rng(seed).permutation(result.truth))

    assert sum(shuffled(seed).beats_guessing for seed in range(100)) <= 8
    risk = np.random.default_rng(0).choice([0.02, 0.3], 500)
    rare = outcome((np.random.default_rng(1).random(500) < risk).astype(int), np.array([1 - risk, risk]))
    assert rare.accuracy == rare.guessing and rare.beats_guessing


@pytest.mark.parametrize("cases", [5, 12, 40, 300])
def test_a_threshold_catches_at_least_its_share_of_new_cases(cases):
    random = np.random.default_rng(0)
    caught = np.mean(
        [1 - 2 * threshold(random.random(cases) / 2, random.random(500), 0.9) for _ in range(1000)]
    )
    assert 0.895 <= caught <= 0.94


def test_a_threshold_is_no_higher_than_saves_false_alarms():
    assert threshold(np.full(50, 0.99), np.full(500, 0.01), 0.9) == 0.1
    assert threshold(np.full(50, 0.99), np.full(500, 0.25), 0.9) == 0.3


def test_the_cases_needed_give_an_interval_within_ten_points():
    needed = cases_needed(0.9)
    assert binomtest(round(0.9 * needed), needed).proportion_ci(method="wilson").low == pytest.approx(
        0.8, abs=0.01
    )


def test_a_sample_of_interviews_has_the_rare_cases_and_stands_for_all():
    cases = measured(400)
    played = score(learn(cases, "cba").kb, cases, interviews=200).interviewed
    assert len(played) == 200 and (played.truth == 0).sum() == cases.sizes[0]
    assert played.mean(played.truth == 0) == pytest.approx(cases.sizes[0] / 400)


def test_a_large_job_tries_fewer_folds(monkeypatch):
    cases = measured(200)
    assert len(cross_validate.estimate(cases, Recipe("cba")).rules) == 5
    monkeypatch.setattr(cross_validate, "ESTIMATE_WORK", 1)
    assert len(cross_validate.estimate(cases, Recipe("cba"))) == 40


def test_a_folds_threshold_does_not_depend_on_its_held_out_cases():
    cases, recipe = measured(200), Recipe("cba", must_catch=("ill",))
    before = cross_validate.cross_validate(cases, recipe, 2, interviews=2).flag_at
    held_out = np.isin(cases.rows, next(folds(cases, 2))[1].rows)
    scrambled = {name: np.where(held_out, column[::-1], column) for name, column in cases.columns.items()}
    after = cross_validate.cross_validate(replace(cases, columns=scrambled), recipe, 2, interviews=2).flag_at
    assert before[0] == after[0] and before[1] != after[1]


def test_an_interview_starts_from_a_symptom_where_the_file_opens_with_the_complaint():
    table = pd.DataFrame({f"sign {d}": np.where(np.arange(60) % 6 == d, "yes", "no") for d in range(6)})
    cases = read_cases(table.assign(disease=[f"d{n % 6}" for n in range(60)]), "disease")
    kb = learn(cases).kb
    told, untold = (score(replace(kb, opening=text), cases, 60).interviewed for text in ("What is it?", ""))
    assert told.accuracy == untold.accuracy == 1 and told.questions.mean() < untold.questions.mean() - 1
