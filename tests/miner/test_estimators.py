"""What the scikit-learn classes make of the labels, weights and tables that people pass."""

import numpy as np
import pandas as pd
import pytest
from exploring_tables import ward

import whydx

SYMPTOMS = {"flu": ["fever", "cough"], "cold": ["runny nose", "cough"], "allergy": ["itch", "runny nose"]}


def signs():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((90, 3)) < 0.5, columns=["fever", "cough", "rash"])
    return frame, np.where(frame["fever"], "flu", "cold")


def fitted(*arguments, **options):
    return whydx.RuleClassifier("cba").fit(*arguments, **options)


def reloaded(model, tmp_path):
    model.knowledge_base_.save(tmp_path / "rules.yaml")
    return whydx.load(tmp_path / "rules.yaml")


@pytest.mark.parametrize("learned_as", [bool, int, float, "boolean", "Int64"])
@pytest.mark.parametrize("asked_as", [bool, int, float, "boolean"])
def test_booleans_and_zero_and_one_are_the_same_answers(learned_as, asked_as):
    frame, labels = signs()
    assert fitted(frame.astype(learned_as), labels).score(frame.astype(asked_as), labels) == 1


@pytest.mark.parametrize("dtype", ["Int64", "category", float, int])
def test_whole_labels_are_saved_as_whole(dtype, tmp_path):
    frame, _ = signs()
    labels = frame["fever"].astype(int).astype(dtype)
    model = fitted(frame, labels)
    assert list(reloaded(model, tmp_path).diagnoses) == ["0", "1"]
    assert model.predict(frame).tolist() == labels.tolist()
    assert model.score(frame, labels) == 1


@pytest.mark.parametrize("labels", [pd.array([1, None, 0] * 30, "Int64"), ["flu", " ", "cold"] * 30])
def test_a_blank_label_is_refused(labels):
    with pytest.raises(whydx.InputError, match="blanks"):
        fitted(signs()[0], labels)


def test_two_spellings_of_a_label_are_one_diagnosis(tmp_path):
    frame, labels = signs()
    labels = [label.title() + " " if row % 4 == 0 else label for row, label in enumerate(labels)]
    model = fitted(frame, labels)
    assert list(reloaded(model, tmp_path).diagnoses) == model.classes_.tolist() == ["cold", "flu"]
    assert model.score(frame, labels) == 1


def test_weights_are_repeated_rows():
    frame, labels = signs()
    labels[::5] = "cold"
    weights = np.arange(90) % 4
    repeated = fitted(frame.loc[frame.index.repeat(weights)], labels.repeat(weights))
    assert (
        fitted(frame, labels, sample_weight=weights).knowledge_base_.rules == repeated.knowledge_base_.rules
    )


@pytest.mark.parametrize(
    ("weights", "sizes"),
    [((1, 1, 3), (60, 40, 60)), ((1 / 60, 1 / 40, 1 / 20), (40, 40, 40)), ((1e9, 1e9, 1e9), (60, 40, 20))],
)
def test_weights_set_each_diagnosis_share(weights, sizes):
    frame = ward()
    labels = frame.pop("ward")
    kb = fitted(frame, labels, sample_weight=np.repeat(weights, (60, 40, 20))).knowledge_base_
    assert tuple(kb.diagnoses[name].cases for name in labels.unique()) == sizes


@pytest.mark.parametrize("must_catch", [1, [1]])
def test_must_catch_flags_the_cases_that_predict_misses(must_catch):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((1600, 3)) < 0.3, columns=["vomiting", "amnesia", "fall"])
    injured = (random.random(1600) < 0.01 + 0.2 * frame["vomiting"] + 0.2 * frame["amnesia"]).astype(int)
    model = whydx.RuleClassifier(must_catch=must_catch, sensitivity=0.85).fit(frame[:800], injured[:800])
    new = frame[800:][injured[800:] == 1]
    flag_at = model.knowledge_base_.diagnoses["1"].flag_at
    assert (model.predict_proba(new)[:, 1] >= flag_at).mean() > 0.8 > model.predict(new).mean()


@pytest.mark.parametrize("shape", ["list", "slots"])
def test_symptom_tables_are_learned_selected_and_grouped(shape):
    labels = np.array([*SYMPTOMS] * 20)
    rows = [SYMPTOMS[label][:: 1 if row % 2 else -1] for row, label in enumerate(labels)]
    frame = pd.DataFrame(rows, columns=["Symptom_1", "Symptom_2"])
    if shape == "list":
        frame = pd.DataFrame({"symptoms": map(", ".join, rows)})
    model = fitted(frame, labels)
    assert set(model.knowledge_base_.findings) == {"fever", "cough", "runny nose", "itch"}
    assert model.score(frame, labels) == 1
    assert whydx.ReductSelector().fit(frame, labels).transform(frame).equals(frame)
    groups = whydx.KPrototypes(3).fit(frame)
    assert len(set(zip(groups.predict(frame), groups.labels_, labels, strict=True))) == 3


def test_weights_move_the_threshold_of_a_diagnosis_that_must_be_caught():
    random = np.random.default_rng(0)
    ill = random.random(900) < 0.15
    table = pd.DataFrame({"crp": random.normal(20 + 15 * ill, 8).round(1)})
    model = whydx.RuleClassifier(must_catch=True, sensitivity=0.9)
    thresholds = []
    for weights in None, np.where(ill[:600], 5, 1):
        kb = model.fit(table[:600], ill[:600], sample_weight=weights).knowledge_base_
        thresholds.append(kb.diagnoses["True"].flag_at)
        assert (whydx.diagnose(kb, table[600:])["flagged"][ill[600:]] != "").mean() > 0.8
    assert thresholds[0] < thresholds[1]


def test_a_label_with_a_full_stop_is_the_same_class():
    frame = pd.DataFrame({"cough": ["dry", "dry", "dry", "wet", "wet"] * 6})
    labels = ["flu", "flu", "Flu.", "cold", "cold"] * 6
    model = whydx.RuleClassifier().fit(frame, labels)
    assert (model.classes_.tolist(), model.score(frame, labels)) == (["cold", "flu"], 1)
