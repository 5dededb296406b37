"""Rough-set measures, reducts and keys, against the worked example and against brute force."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from exploring_tables import coded

from whydx.kb.tables import read_cases
from whydx.miner.select import reducts
from whydx.miner.select.reducts import KINDS, find_core, find_key, find_reduct
from whydx.miner.select.rough_sets import Tolerance

EXAMPLE = pd.DataFrame(
    [
        ["high", "yes", "yes", "flu"],
        ["high", None, "no", "flu"],
        ["normal", "yes", "no", "cold"],
        [None, "yes", "no", "cold"],
        ["normal", "no", None, "healthy"],
        ["normal", "no", "no", "healthy"],
    ],
    columns=["fever", "cough", "ache", "diagnosis"],
)


def random_cases(seed, most=14):
    rng = np.random.default_rng(seed)
    codes = rng.integers(rng.integers(2, 4), size=(rng.integers(3, most), rng.integers(1, 6)))
    codes[rng.random(codes.shape) < rng.choice([0, 0.15, 0.4])] = -1
    return coded(codes, rng.integers(rng.integers(2, 4), size=len(codes)))


def tolerant(cases, names):
    matrix = np.ones((len(cases), len(cases)), bool)
    for column in map(cases.columns.get, names):
        matrix &= (column[:, None] == column) | (column[:, None] < 0) | (column < 0)
    return matrix


def kept_by(cases, names, kind):
    matrix = tolerant(cases, names)
    labels = [cases.labels[row].tolist() for row in matrix]
    return {
        "key": matrix.tolist(),
        "region": [len(set(seen)) == 1 for seen in labels],
        "diagnoses": [set(seen) for seen in labels],
        "distribution": [{d: Fraction(seen.count(d), len(seen)) for d in seen} for seen in labels],
    }[kind]


def all_reducts(cases, kind):
    whole, found = kept_by(cases, cases.findings, kind), []
    for size in range(len(cases.findings) + 1):
        for names in combinations(cases.findings, size):
            if (
                not any(set(smaller) <= set(names) for smaller in found)
                and kept_by(cases, names, kind) == whole
            ):
                found.append(names)
    return found


@pytest.mark.parametrize(
    ("names", "figures", "region"),
    [(None, (5 / 6, 4 / 5, 1 / 3), [1, 3, 5, 6]), (["fever", "cough"], (3 / 4, 7 / 10, 4 / 9), [3, 5, 6])],
)
def test_worked_example(names, figures, region):
    measures = Tolerance(read_cases(EXAMPLE, "diagnosis")).measures(names)
    assert (measures.certainty, measures.consistency, measures.support) == pytest.approx(figures)
    assert (np.flatnonzero(measures.region) + 1).tolist() == region
    assert measures.accuracy == pytest.approx(1 / 2 if names is None else 1 / 3)


@pytest.mark.parametrize("seed", range(12))
def test_measures_match_a_comparison_of_all_pairs(seed):
    cases = random_cases(seed, most=400)
    names = list(cases.findings)[seed % 2 :]
    matrix, measures = tolerant(cases, names), Tolerance(cases).measures(names)
    possible = np.array([len(set(cases.labels[row])) for row in matrix])
    assert measures.certainty == pytest.approx(np.mean(1 / possible))
    assert measures.support == pytest.approx(matrix.mean())
    assert measures.region.tolist() == (possible == 1).tolist()


def test_removing_findings_never_raises_certainty_or_lowers_support():
    for cases in map(random_cases, range(40)):
        tolerance, names = Tolerance(cases), list(cases.findings)
        growing = [tolerance.measures(names[:size]) for size in range(len(names) + 1)]
        assert (np.diff([[m.certainty, m.consistency, -m.support] for m in growing], axis=0) > -1e-12).all()


@pytest.mark.parametrize("kind", [*KINDS, "key"])
def test_reducts_and_keys_are_among_those_of_brute_force(kind):
    for cases in map(random_cases, range(120)):
        tolerance = Tolerance(cases)
        found = find_key(tolerance) if kind == "key" else find_reduct(tolerance, kind)
        assert found.minimal
        assert found.findings in all_reducts(cases, kind)


def test_core_is_what_all_reducts_share():
    for cases in map(random_cases, range(80)):
        assert set(find_core(Tolerance(cases))) == set.intersection(*map(set, all_reducts(cases, "region")))


def test_a_difference_in_the_last_of_many_cases_is_noticed():
    codes = np.random.default_rng(0).integers(2, size=(3000, 3))
    codes[:, 1] = 0
    codes[-1] = 1
    labels = codes[:, 0] ^ codes[:, 1]
    assert find_reduct(Tolerance(coded(codes, labels))).findings == ("f0", "f1")


def only_together():
    """The distributions survive dropping several findings at once, but none of them alone."""
    codes = [[-1, 0, 1, 1], [0, -1, 0, 1], [-1, 0, 0, 0], [1, 0, 0, 0], [-1, 1, 1, -1], [0, 1, 0, -1]]
    return coded(codes, [1, 0, 1, 0, 1, 1])


def test_findings_that_can_only_go_together_are_dropped():
    cases = only_together()
    found = find_reduct(Tolerance(cases))
    assert found.minimal
    assert found.findings in all_reducts(cases, "distribution")


def test_a_search_that_was_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(reducts, "SUBSETS", 1)
    cases = only_together()
    found = find_reduct(Tolerance(cases))
    assert not found.minimal
    assert found.findings not in all_reducts(cases, "distribution")


def test_measurements_are_cut_so_that_noise_is_no_key():
    rng = np.random.default_rng(0)
    fever = rng.uniform(36, 41, 80)
    frame = pd.DataFrame(
        {"noise": rng.random(80), "fever": fever, "flu": np.where(fever > 38.5, "yes", "no")}
    )
    tolerance = Tolerance(read_cases(frame, "flu"))
    assert find_key(tolerance).findings == ("fever",)
    assert tolerance.uncut == ("noise",)
    assert tolerance.measures().support > 0.4


def test_grades_that_matter_only_together_are_kept():
    frame = pd.DataFrame(
        [(a, b, f"d{(a + b) % 3}") for a in range(3) for b in range(3)] * 4, columns=[*"abd"]
    )
    assert find_reduct(Tolerance(read_cases(frame, "d"))).findings == ("a", "b")
