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


def test_a_patient_who_keeps_one_diagnosis_counts_once_by_the_fullest_row():
    cases = replace(signs(6, 3), labels=np.array([0, 0, 0, 1, 1, 0]), patients=np.array([7, 7, 7, 8, 8, 9]))
    cases.columns["sign 1"][0] = -1
    assert without_repeats(cases).rows.tolist() == cases.rows[[1, 3, 5]].tolist()


@pytest.mark.parametrize(("changing", "least", "most"), [(1, 2700, 3000), (0.5, 600, 1200), (0.05, 300, 300)])
def test_visits_count_as_far_as_the_diagnosis_changes_and_each_keeps_its_share(changing, least, most):
    random, patients = np.random.default_rng(0), np.arange(3000) // 10
    usual, today = (random.random(300) < 0.2)[patients], random.random(3000) < 0.2
    labels = np.where(random.random(3000) < changing, today, usual).astype(np.int32)
    kept = without_repeats(replace(signs(3000, 4), labels=labels, patients=patients))
    assert least <= len(kept) <= most and kept.labels.mean() == pytest.approx(labels.mean(), abs=0.03)
    assert len(without_repeats(kept)) == len(kept)


def test_the_one_visit_with_a_rare_diagnosis_is_kept():
    cases, patients = signs(400, 4), np.arange(400) // 4
    labels = np.where(np.arange(400) % 50 == 0, 2, patients % 2).astype(np.int32)
    kept = without_repeats(replace(cases, diagnoses=("a", "b", "rare"), labels=labels, patients=patients))
    assert kept.sizes[2] == 8 and len(kept) <= 108
