"""K-prototypes, Gower silhouettes, the clusterer and the `cluster` command."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from exploring_tables import printed, refusal, ward
from joblib import parallel_config
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import parametrize_with_checks

import whydx
from whydx.kb.errors import InputError
from whydx.kb.tables import read_cases
from whydx.miner.cluster.gower import gower
from whydx.miner.cluster.grouping import Scaling
from whydx.miner.cluster.kprototypes import Points, _merged, fit_prototypes, refine
from whydx.miner.cluster.traits import flat_map
from whydx.miner.estimators.clusterer import KPrototypes

KINDS = [0] * 60 + [1] * 40 + [2] * 20


def random_points(seed, size):
    rng = np.random.default_rng(seed)
    numbers = np.where(rng.random((size, 2)) < 0.15, np.nan, rng.normal(size=(size, 2)))
    return Points(numbers, rng.integers(-1, 3, (size, 2), np.int32), np.ones(size), 0.5)


def cost_of(points, labels):
    cost = 0
    for members in (points.take(labels == group) for group in set(labels)):
        for known in (column[~np.isnan(column)] for column in members.numbers.T):
            cost += len(known) and known.var() * len(known)
        for known in (column[column >= 0] for column in members.codes.T):
            cost += points.gamma * (len(known) - np.bincount(known).max(initial=0))
    return cost


@pytest.fixture
def table(tmp_path):
    ward().to_csv(tmp_path / "cases.csv", index=False)
    return tmp_path / "cases.csv"


@pytest.mark.parametrize("seed", range(6))
def test_the_cost_is_the_least_of_all_divisions(seed):
    points = random_points(seed, 7)
    least = min(cost_of(points, np.array((0, *labels))) for labels in product((0, 1), repeat=6))
    assert fit_prototypes(points, 2, 10, True, 0).cost == pytest.approx(least)


@pytest.mark.parametrize("multilevel", [False, True])
def test_the_cost_is_that_of_the_groups(multilevel):
    points = random_points(0, 900)
    fit = fit_prototypes(points, 4, 2, multilevel, 0)
    assert fit.cost == pytest.approx(cost_of(points, points.nearest(fit.prototypes)[0]))


def test_numbers_alone_give_k_means():
    numbers = load_iris().data
    theirs = KMeans(3, n_init=30, random_state=0).fit(scale(numbers))
    assert KPrototypes(3).fit(numbers).cost_ == pytest.approx(theirs.inertia_)


def test_weights_are_repeated_cases():
    points, repeats = random_points(1, 40), np.arange(40) % 3 + 1
    weighted = Points(points.numbers, points.codes, repeats * 1.0, 0.5)
    repeated = points.take(np.repeat(np.arange(40), repeats))
    costs = [refine(table, points.prototypes_at([0, 1, 2])).cost for table in (weighted, repeated)]
    assert costs[0] == pytest.approx(costs[1])


def test_merging_keeps_the_weight_and_the_means():
    rng = np.random.default_rng(0)
    points = Points(rng.normal(size=(101, 2)), np.zeros((101, 0), np.int32), np.ones(101), 0.5)
    merged = _merged(_merged(points, rng), rng)
    assert len(merged) < 40
    assert merged.weights.sum() == 101
    assert merged.weights @ merged.numbers == pytest.approx(points.numbers.sum(axis=0))


def test_a_small_distant_group_survives_merging():
    numbers = np.random.default_rng(0).normal(size=(4000, 3))
    numbers[:15] += 40
    labels = KPrototypes(2, n_init=1).fit_predict(numbers)
    assert np.flatnonzero(labels).tolist() == list(range(15))


def test_an_empty_group_is_filled():
    points = random_points(2, 30)
    groups = points.nearest(refine(points, points.prototypes_at([0, 0, 0])).prototypes)[0]
    assert set(groups) == {0, 1, 2}


def test_gower_by_hand():
    frame = pd.DataFrame(
        {"age": [20, 30, 60, None], "rash": ["no", "no", "yes", None], "sex": ["f", "m", None, "f"]}
    )
    cases = read_cases(frame, None)
    scaling = Scaling.of(cases)
    matrix = gower(scaling.points(cases), scaling.categories)
    pairs = {(0, 1): (0.25 + 1) / 2, (0, 2): 1, (0, 3): 0, (1, 2): (0.75 + 1) / 2, (1, 3): 1}
    assert {pair: matrix[pair] for pair in pairs} == pytest.approx(pairs)
    assert matrix[2, 3] == matrix[3, 2] == pytest.approx(np.mean(list(pairs.values())))


def test_the_picture_is_the_principal_components():
    numbers = scale(load_iris().data)
    places, shown = flat_map(Points(numbers, np.zeros((150, 0), np.int32), np.ones(150), 0.5))
    theirs = PCA(2).fit(numbers)
    assert np.abs(places) == pytest.approx(np.abs(theirs.transform(numbers)))
    assert shown == pytest.approx(theirs.explained_variance_ratio_.sum())


@parametrize_with_checks([KPrototypes(n_init=2), KPrototypes(2, n_init=2, multilevel=False)])
def test_estimator_checks(estimator, check):
    with parallel_config("sequential"):
        check(estimator)


def test_the_clusterer_finds_the_kinds_and_their_number():
    frame = ward().drop(columns="ward")
    model = KPrototypes().fit(frame)
    assert model.labels_.tolist() == model.predict(frame).tolist() == KINDS
    assert model.prototypes_["cough"].tolist() == ["wet", "none", "dry"]
    assert model.prototypes_["age"].tolist() == pytest.approx(frame["age"].groupby(np.array(KINDS)).mean())
    new = pd.DataFrame([[80, None, "barking", None], [None] * 4], columns=frame.columns)
    assert model.predict(new).tolist() == [2, -1]


def test_groups_depend_on_neither_units_nor_threads():
    numbers = np.random.default_rng(0).random((300, 3))
    with parallel_config("sequential"):
        alone = KPrototypes(5).fit_predict(numbers)
    assert KPrototypes(5).fit_predict(numbers * [1e200, 1, 1e-200]).tolist() == alone.tolist()


def test_five_groups_of_three_distinct_cases(tmp_path):
    (table := tmp_path / "few.csv").write_text("fever,pulse\n" + "yes,90\nno,60\nno,75\n" * 4)
    assert "at most 3" in refusal("cluster", table, "-k", 5)
    assert printed("cluster", table, "-k", 3, "--json")["cost"] == pytest.approx(0)
    assert printed("cluster", table, "--json")["k"] == 3


def test_cases_that_differ_only_by_blanks_make_no_group():
    frame = pd.DataFrame({"a": ["x", "y", "x"], "b": pd.Categorical(["p", "p", None])})
    with pytest.raises(InputError, match="at most 2"):
        KPrototypes(3).fit(frame)


def test_the_written_table_keeps_its_cells(tmp_path):
    lines = [
        "patient id;group;weight",
        "007;a;70,5",
        "008;a;71",
        "009;;",
        "",
        "010;b;9,5",
        "011;b;10",
        "012;b;9",
    ]
    (table := tmp_path / "cases.csv").write_text("\n".join(lines))
    assert printed("cluster", table, "-k", 2, "-o", tmp_path / "out.csv", "--json")["ungrouped"] == [4]
    ends = ["whydx_group", "2", "2", "", "1", "1", "1"]
    expected = [f"{line};{end}" for line, end in zip(filter(None, lines), ends, strict=True)]
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines() == expected


def test_every_row_of_a_patient_gets_the_group(tmp_path):
    kinds = [("fever", "cough", "chills"), ("itch", "rash")]
    rows = [f"P{n:03},{symptom}" for n in range(40) for symptom in kinds[n % 3 == 0]]
    (table := tmp_path / "cases.csv").write_text("\n".join(["patient id,symptom", *rows]))
    printed("cluster", table, "-k", 2, "-o", tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    assert written["group"].tolist() == [1 if symptom in kinds[0] else 2 for symptom in written["symptom"]]


def test_the_by_column_is_crossed_but_not_clustered(table):
    crossed = printed("cluster", table, "-k", 3, "--by", "WARD", "--json")
    assert crossed["groups"] == printed("cluster", table, "-k", 3, "--ignore", "ward", "--json")["groups"]
    rows = {row["value"]: row["cases"] for row in crossed["by"]["rows"]}
    assert rows == {"children": [60, 0, 0], "surgery": [0, 40, 0], "lungs": [0, 0, 20]}
    assert {"finding": "cough", "value": "dry", "inside": 1, "outside": 0} in crossed["groups"][2]["traits"]
    assert "(--by). Did you mean 'ward'" in refusal("cluster", table, "--by", "wart")


def test_the_report_has_a_picture_and_keeps_text_as_text(tmp_path):
    ward().replace("dry", "<script>").to_csv(table := tmp_path / "cases.csv", index=False)
    printed("cluster", table, "-k", 3, "--by", "ward", "--report", tmp_path / "groups.html")
    page = (tmp_path / "groups.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("<svg", "Prototypes", "Groups by ward", "cough is &lt;script&gt;"))


def test_the_rule_file_places_a_new_patient_and_is_never_replaced_unasked(table, tmp_path):
    command = ["cluster", table, "-k", 3, "--by", "ward", "--rules", rules := tmp_path / "groups.yaml"]
    faithfulness = printed(*command, "--json")["faithfulness"]
    kb = whydx.load(rules)
    assert faithfulness["held_out"] > 0.9
    assert f"{faithfulness['held_out']:.1%} of held-out cases" in kb.description
    assert "ward" not in kb.findings
    answers = [f"--answer={answer}" for answer in ("age=76", "temperature=38", "cough=dry", "pain=chest")]
    assert printed("consult", rules, *answers, "--no-input", "--json")["diagnosis"] == "3"

    rules.write_text("edited")
    assert "--force" in refusal(*command, "-o", tmp_path / "out.csv")
    assert rules.read_text() == "edited"
    assert not (tmp_path / "out.csv").exists()
    printed(*command, "--force")
    assert whydx.load(rules).rules == kb.rules


def test_no_output_replaces_the_table_or_another_output(table, tmp_path):
    for options in (["-o", table], ["-o", tmp_path / "a.xlsx", "--report", tmp_path / "a.xlsx"]):
        assert "also uses that file" in refusal("cluster", table, *options)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_output_replaces_only_an_earlier_one(table, tmp_path, name):
    for k in (2, 3):
        printed("cluster", table, "-k", k, "-o", tmp_path / name)
    (tmp_path / name).write_text("\ufeffage,group\n40,control\n", encoding="utf-8")
    assert "this file exists" in refusal("cluster", table, "-k", 2, "-o", tmp_path / name)


@pytest.mark.parametrize("output", [["out.xlsx"], ["out.csv", "--force"]])
def test_the_result_of_another_table_can_be_replaced(table, tmp_path, output):
    other = tmp_path / "other.csv"
    pd.read_csv(table).add_prefix("new ").to_csv(other, index=False)
    for source in (table, other):
        printed("cluster", source, "-k", 2, "-o", tmp_path / output[0], *output[1:])


def test_starts_that_compete_on_a_sample_end_as_cheap(monkeypatch):
    random = np.random.default_rng(0)
    numbers = random.normal(size=(3000, 2)) + 6 * random.integers(0, 2, (3000, 2))
    points = Points(numbers, np.zeros((3000, 0), np.int32), np.ones(3000), 0.5)
    on_all = fit_prototypes(points, 4, 3, True, 0).cost
    monkeypatch.setattr("whydx.miner.cluster.kprototypes.COMPETING_CASES", 200)
    assert fit_prototypes(points, 4, 3, True, 0).cost == pytest.approx(on_all, rel=1e-4)
