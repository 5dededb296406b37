"""Triangles, masses and Deng's rule, against the published examples and the rule as it is written."""

import json
import random
from collections import defaultdict
from functools import reduce
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from typer.testing import CliRunner

from whydx.cli import app
from whydx.inference.unfamiliar.deng import NONE, combine, masses, membership, triangle_of
from whydx.kb.errors import InputError
from whydx.kb.model import Triangle
from whydx.kb.tables import read_cases
from whydx.miner.weighing import weigh
from whydx.views.document import Chart
from whydx.views.documents import masses as documents

FLOWER = {"sepal length": 5.6, "sepal width": 2.5, "petal length": 4.8, "petal width": 1.6}


@pytest.fixture(scope="module")
def iris():
    data = load_iris()
    return pd.DataFrame(data.data, columns=list(FLOWER)).assign(species=data.target_names[data.target])


def evidence_document(cases, *given):
    return documents.evidence_document(cases, weigh(cases, *given))


def deng(first, second):
    meeting = defaultdict(float)
    for b, mass in first.items():
        for c, other in second.items():
            meeting[b & c] += mass * other
    meeting.pop(NONE, None)
    if not meeting:
        return {NONE: 1.0}
    doubt, agreement = first.get(NONE, 0) * second.get(NONE, 0), sum(meeting.values())
    return {a: (1 - doubt) * mass / agreement for a, mass in meeting.items()} | {NONE: doubt}


def random_sources(seed, diagnoses, measurements, reach):
    rng = random.Random(seed)

    def triangle():
        peak = rng.uniform(-1, 1)
        return Triangle(peak - reach, peak, peak + reach)

    return [masses({f"d{d}": triangle() for d in range(diagnoses)}, 0.0) for _ in range(measurements)]


def distance(first, second):
    return max(abs(first.get(key, 0) - second.get(key, 0)) for key in {*first, *second})


def test_the_iris_example(iris, tmp_path):
    iris.to_csv(tmp_path / "iris.csv", index=False)
    answers = [f"--answer={name}={value}" for name, value in FLOWER.items()]
    arguments = [str(tmp_path / "iris.csv"), "--target=species", *answers, f"--report={tmp_path / 'e.html'}"]
    data = json.loads(
        CliRunner().invoke(app, ["evidence", *arguments, "--json"], catch_exceptions=False).stdout
    )
    assert {
        name: np.round(corners, 2).tolist() for name, corners in data["triangles"]["sepal length"].items()
    } == {
        "setosa": [4.19, 5.01, 5.91],
        "versicolor": [4.75, 5.94, 7.15],
        "virginica": [4.71, 6.59, 8.09],
    }
    one, two, three = "versicolor", "versicolor virginica", "setosa versicolor virginica"
    found = [{" ".join(m["diagnoses"]): round(m["mass"], 2) for m in data["masses"][name]} for name in FLOWER]
    assert found == [
        {one: 0.47, two: 0.31, three: 0.22},
        {one: 0.49, two: 0.33, three: 0.18},
        {one: 0.45, two: 0.38, "": 0.17},
        {one: 0.49, two: 0.40, "": 0.12},
    ]
    assert data["combined"][0]["diagnoses"] == ["versicolor"]
    assert (tmp_path / "e.html").read_text(encoding="utf-8").count("<svg") == 4


def test_dengs_example():
    a, b, bc = frozenset("a"), frozenset("b"), frozenset("bc")
    combined = combine([{a: 0.2, b: 0.2, NONE: 0.6}, {a: 0.2, bc: 0.1, NONE: 0.7}])
    assert combined.masses == pytest.approx({a: 0.3867, b: 0.1933, NONE: 0.42}, abs=5e-5)
    assert combine([{a: 1.0}, {bc: 1.0}]).masses == {NONE: 1.0}


@pytest.mark.parametrize("seed", range(30))
def test_combining_agrees_with_the_rule_as_written(seed):
    sources = random_sources(seed, 1 + seed % 6, 1 + seed % 5, reach=0.8 + seed % 3 / 4)
    combined = combine(sources)
    assert distance(combined.masses, reduce(deng, sources)) < 1e-12
    assert (sum(combined.masses.values()), combined.error) == (pytest.approx(1), 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_stated_error_covers_the_sets_that_were_dropped(seed):
    sources = random_sources(seed, 9, 8, reach=3)
    combined = combine(sources, most_sets=100)
    assert 0 < distance(combined.masses, reduce(deng, sources)) <= combined.error < 0.5


def test_25_diagnoses_with_60_measurements():
    combined = combine(random_sources(0, 25, 60, reach=3))
    assert sum(combined.masses.values()) == pytest.approx(1)
    assert combined.error < 0.01


def test_a_constant_fits_only_itself():
    spike = triangle_of(np.full(7, 0.1))
    assert [membership(spike, value) for value in (0.09, 0.1, 0.11)] == [0, 1, 0]


def test_a_measurement_does_not_rule_out_a_diagnosis_that_lacks_it(iris):
    table = iris.copy()
    table.loc[table.species == "versicolor", "petal length"] = np.nan
    data = evidence_document(read_cases(table, "species"), [f"{n}={v}" for n, v in FLOWER.items()]).data
    assert data["combined"][0]["diagnoses"] == ["versicolor"]


def test_a_lone_case_is_not_shown_and_names_stay_text(iris):
    table = iris.replace("setosa", "<script>")
    table.loc[150] = [9.87, 3, 3, 1, "lone"]
    document = evidence_document(read_cases(table, "species"), ["sepal length=9"])
    assert document.data["not_weighed"] == ["lone"] and "9.87" not in repr(document)
    assert document.data["combined"] == [{"diagnoses": [], "mass": 1.0}]
    [chart] = [block for section in document.sections for block in section.blocks if isinstance(block, Chart)]
    assert {"<script>", "9"} <= set(ElementTree.fromstring(chart.svg).itertext())


@pytest.mark.parametrize(
    ("answers", "margin", "message"),
    [
        (["sepal lenght=5"], 0.3, "Did you mean 'sepal length'"),
        (["sepal length"], 0.3, "NAME=VALUE"),
        (["sepal length=long"], 0.3, "needs a number"),
        (["sepal length=5", "Sepal length=6"], 0.3, "given twice"),
        (["colour=red"], 0.3, "is a category"),
        (["petals=3"], 0.3, "that column was left out"),
        ([], -1, "--margin is from 0"),
    ],
)
def test_bad_input_is_refused(iris, answers, margin, message):
    cases = read_cases(iris.assign(colour=["red", "blue"] * 75, petals=3), "species")
    with pytest.raises(InputError, match=message):
        evidence_document(cases, answers, margin)


def test_a_table_without_measurements_is_refused(iris):
    with pytest.raises(InputError, match="needs a column of numbers"):
        evidence_document(read_cases(iris[["species"]].assign(colour=["red", "blue"] * 75), "species"), [])
