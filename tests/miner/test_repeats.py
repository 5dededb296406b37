"""Repeat visits and copied rows count once; rows that repeat naturally all count. The tables are made up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from whydx.kb.tables import read_cases
from whydx.miner.learn import learn
from whydx.miner.repeats import patterns, without_repeats


def signs(size, findings, seed=0):
    """Only the first sign tells anything."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.choice(["no", "yes"], (size, findings))).add_prefix("sign ")
    ill = random.random(size) < np.where(table["sign 0"] == "yes", 0.8, 0.1)
    return read_cases(table.assign(disease=np.where(ill, "ill", "well")), "disease")


def test_patterns_are_those_of_pandas():
    table = pd.DataFrame(np.random.default_rng(0).choice([1, 2.5, np.nan], (200, 5)))
    expected = table.groupby(list(table), sort=False, dropna=False).ngroup()
    assert patterns([table[name].to_numpy() for name in table], 200).tolist() == expected.tolist()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("size", "findings"), [(30, 2), (100, 4), (100, 8), (2000, 6), (2000, 12)])
def test_rows_that_repeat_by_chance_all_count(size, findings, seed):
    assert len(without_repeats(signs(size, findings, seed))) == size


def test_related_findings_do_not_make_rows_look_copied():
    cases = signs(500, 5)
    twins = {f"{name} {n}": name for name in cases.findings for n in range(8)}
    findings = {twin: replace(cases.findings[name], name=twin) for twin, name in twins.items()}
    wide = replace(cases, findings=findings, columns={t: cases.columns[name] for t, name in twins.items()})
    assert len(without_repeats(wide)) == 500


@pytest.mark.parametrize("findings", [6, 25])
def test_a_table_pasted_three_times_gives_the_rules_of_one(findings):
    cases = signs(150, findings)
    pasted = cases.take(np.tile(np.arange(150), 3))
    assert learn(pasted, "cba").kb == learn(cases, "cba").kb
    assert without_repeats(pasted).left_out[-1].what == "300 repeated rows"
    assert learn(pasted, "cba", every_row=True).kb.rules[0].counts.total == 450


@pytest.mark.parametrize(("findings", "copies"), [(16, 150), (30, 15)])
def test_rows_copied_here_and_there_count_once(findings, copies):
    cases = signs(150, findings)
    copied = cases.take(np.r_[np.arange(150), np.random.default_rng(1).choice(150, copies)])
    assert len(without_repeats(copied)) == pytest.approx(150, abs=1)


def test_a_patient_counts_once_for_each_diagnosis_by_the_fullest_row():
    cases = replace(signs(6, 3), labels=np.array([0, 0, 1, 0, 0, 0]), patients=np.array([7, 7, 7, 8, 8, 9]))
    cases.columns["sign 1"][0] = -1
    assert without_repeats(cases).rows.tolist() == cases.rows[[1, 2, 3, 5]].tolist()
