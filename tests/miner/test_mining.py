import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from mining_tables import FLU, as_dict, brute_force, random_table

from whydx import InputError, mine_rules
from whydx.kb import limits
from whydx.miner.cars import search


def test_six_patients_have_exactly_three_rules():
    frame = mine_rules(FLU, "flu", 0.3, 0.6).to_frame()
    assert list(frame) == ["conditions", "diagnosis", "correct", "matched", "support", "confidence", "lift"]
    assert frame.to_numpy().tolist() == [
        ["temperature = high fever", "yes", 2, 2, 2 / 6, 1, 1.5],
        ["headache = severe", "yes", 2, 2, 2 / 6, 1, 1.5],
        ["temperature = mild fever and chills = chills", "no", 2, 3, 2 / 6, 2 / 3, 2],
    ]


@pytest.mark.parametrize("seed", range(24))
def test_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    cases = int(random.choice([10, 63, 64, 65, 130, 400]))
    table = random_table(seed, cases, random.integers(1, 9), random.integers(2, 7), random.integers(2, 6))
    support, confidence = random.choice(["0", "0.01", "0.1"]), random.choice(["0", "0.3", "0.5", "1"])
    longest = int(random.integers(1, 7))
    mined = mine_rules(table, "disease", float(support), float(confidence), longest)
    assert as_dict(mined) == brute_force(table, support, confidence, longest)


@pytest.mark.parametrize(
    ("cases", "findings", "values", "longest"), [(700, 13, 3, 4), (300, 40, 4, 3), (900, 3, 50, 3)]
)
def test_equals_brute_force_where_cases_are_squeezed_together(cases, findings, values, longest):
    table = random_table(1, cases, findings, values=values, blanks=0.5 if findings > 20 else 0.05)
    mined = mine_rules(table, "disease", 0.002, 0.4, longest)
    assert as_dict(mined) == brute_force(table, "0.002", "0.4", longest)


@pytest.mark.parametrize(("cases", "items", "longest"), [(9, 6, 2), (5000, 300, 4), (20_000_000, 70_000, 12)])
def test_ranking_equals_sorting_by_fractions(cases, items, longest):
    random, rows = np.random.default_rng(0), []
    for _ in range(600):
        matched = int(random.integers(max(1, cases - 9), cases + 1))
        chosen = sorted(random.choice(items, random.integers(1, longest + 1), replace=False).tolist())
        rows.append([int(random.integers(3)), max(1, matched - int(random.integers(3))), matched, *chosen])

    def table(rows):
        return np.array([row + [-1] * (3 + longest - len(row)) for row in rows], np.int32)

    expected = sorted(rows, key=lambda r: (-Fraction(r[1], r[2]), -r[1], len(r), r[3:], r[0]))
    assert np.array_equal(search.ranked(table([row[:3] + row[:2:-1] for row in rows])), table(expected))


def test_the_frame_reads_as_the_rules_do():
    mined = mine_rules(random_table(4, 200, 7), "disease", max_conditions=5)
    texts = [[" and ".join(map(str, rule.conditions)), rule.diagnosis] for rule in mined]
    assert mined.to_frame()[["conditions", "diagnosis"]].to_numpy().tolist() == texts


def test_threads_and_pauses_change_nothing(monkeypatch):
    table = random_table(2, 500, 12)
    alone = mine_rules(table, "disease", max_conditions=4, threads=1).to_frame()
    for name, value in {"_WORTH_THREADS": 0, "_QUOTA": 5000, "_SHEET_CELLS": 100}.items():
        monkeypatch.setattr(search, name, value)
    shares = []
    shared = mine_rules(table, "disease", max_conditions=4, threads=3, progress=shares.append)
    pd.testing.assert_frame_equal(shared.to_frame(), alone)
    assert shares == sorted(shares) and shares[-1] == 1


def test_an_interrupt_ends_the_search(monkeypatch):
    def interrupt(share):
        raise KeyboardInterrupt

    monkeypatch.setattr(search, "_QUOTA", 5000)
    with pytest.raises(KeyboardInterrupt):
        mine_rules(identical_columns(), "disease", 0.01, 1, 40, threads=2, progress=interrupt)


@pytest.mark.parametrize(("share", "correct", "cases"), [(0.3, 3, 10), (0.07, 7, 100), (5 / 6, 5, 6)])
def test_a_rule_exactly_at_a_threshold_is_kept(share, correct, cases):
    table = pd.DataFrame(
        {"a": pd.Categorical(["x"] * cases), "d": ["p"] * correct + ["q"] * (cases - correct)}
    )
    table["b"] = table["a"]
    key = (("a = x", "b = x"), "p")
    assert key in as_dict(mine_rules(table, "d", share, share))
    assert key not in as_dict(mine_rules(table, "d", share + 1e-8, share))
    assert key not in as_dict(mine_rules(table, "d", share, share + 1e-8))


def identical_columns():
    return pd.DataFrame({f"c{n}": ["x", "y"] * 20 for n in range(40)}).assign(disease=list("ppqqp") * 8)


@pytest.mark.parametrize(("confidence", "what"), [(0.5, "rules"), (1, "combinations")])
def test_a_search_past_the_limit_is_refused(monkeypatch, confidence, what):
    monkeypatch.setattr(limits, "MINED_RULES", 100_000)
    assert len(mine_rules(identical_columns(), "disease")) == 2 * (40 + 780 + 9880)
    with pytest.raises(InputError, match=f"{what}.*--max-conditions") as caught:
        mine_rules(identical_columns(), "disease", 0.01, confidence, 40)
    assert repr(pickle.loads(pickle.dumps(caught.value))) == repr(caught.value)


def test_measurements_are_cut_and_useless_ones_named():
    table = pd.DataFrame({"heat": [36.5, 36.9, 39.1, 40.2] * 10, "height": [1.5] * 20 + [1.7] * 20})
    mined = mine_rules(table.assign(disease=["cold", "cold", "flu", "flu"] * 10), "disease")
    assert [(str(r.conditions[0]), r.diagnosis, r.counts) for r in mined] == [
        ("heat ≤ 38", "cold", (20, 20, 40)),
        ("heat > 38", "flu", (20, 20, 40)),
    ]
    assert "height" in mined.notes[0]


def test_no_rule_is_an_empty_table():
    mined = mine_rules(FLU, "flu", 0.9)
    assert len(mined) == 0 and list(mined) == [] and mined.to_frame().shape == (0, 7)


@pytest.mark.parametrize(
    "options",
    [{"min_support": 5}, {"max_conditions": 0}, {"threads": 0}, {"method": "pair"}, {"target": None}],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        mine_rules(FLU, **{"target": "flu", **options})
