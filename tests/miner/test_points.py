"""The `points` method: what every learned rule must be, and its arithmetic against other reckonings."""

import numpy as np
import pandas as pd
import pytest
from mining_tables import FLU
from points_tables import meningitis, mixed_table, verdict_of
from scipy.optimize import minimize
from scipy.special import log_softmax

import whydx
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.conditions import Between
from whydx.kb.rulefile.loader import BUNDLED
from whydx.kb.tables import cases_for, cases_from, read_cases
from whydx.miner.learn import learn
from whydx.miner.method import Settings, unwatched
from whydx.miner.methods.points import learner as points
from whydx.miner.methods.points.fit import fit_points
from whydx.miner.methods.points.grid import Grid
from whydx.miner.methods.points.practice import practice


def cases_of(labels, **columns):
    return cases_from(pd.DataFrame(columns), np.array(labels))


@pytest.mark.parametrize("seed", range(4))
def test_every_rule_makes_sense_alone(seed):
    cases = mixed_table(seed, 300)
    kb = learn(cases).kb
    assert {rule.diagnosis for rule in kb.rules} == set(cases.diagnoses)
    for rule in kb.rules:
        assert len({c.finding for c in rule.conditions}) == len(rule.conditions) <= 3
        assert rule.counts.confidence > kb.diagnoses[rule.diagnosis].cases / len(cases)
        assert rule.points > 0 and rule.points == round(rule.points, 1)
    order = [(cases.diagnoses.index(rule.diagnosis), -rule.points) for rule in kb.rules]
    assert order == sorted(order)


def test_thresholds_are_round_and_whole_numbers_are_included():
    conditions = [c for rule in learn(mixed_table(0, 2000)).kb.rules for c in rule.conditions]
    ages = [c.bounds for c in conditions if c.finding == "age"]
    heats = [bound for c in conditions if c.finding == "heat" for bound in c.bounds.values()]
    assert ages and all(
        set(b) <= {"at_least", "at_most"} and not any(v % 1 for v in b.values()) for b in ages
    )
    assert heats and all(bound == round(bound, 3) for bound in heats)


def test_planted_rules_are_recovered():
    held_out = mixed_table(1, 2000, noise=0, blanks=0)
    kb = learn(mixed_table(0, 600, noise=0.05)).kb
    assert np.mean(Reasoner(kb).verdicts(held_out.columns, 2000).leading == held_out.labels) > 0.95


def test_a_band_is_one_condition():
    level = np.arange(300) % 30
    kb = learn(cases_of(np.where((level >= 10) & (level <= 14), "well", "ill"), level=level)).kb
    assert (Between("level", 10, 14, low_included=True),) in [rule.conditions for rule in kb.rules]


def test_six_patients_yield_rules():
    assert {rule.diagnosis for rule in learn(read_cases(FLU, "flu")).kb.rules} == {"yes", "no"}


@pytest.mark.parametrize(
    ("size", "noisy", "flu"), [(100, 0, 0), (100, 6, 0), (1000, 8, 0), (1000, 8, 1), (8000, 8, 1)]
)
def test_a_rare_diagnosis_wins_when_its_rule_is_clear(size, noisy, flu):
    cases = meningitis(size, noisy, flu)
    kb = learn(cases).kb
    assert verdict_of(kb, {"stiff neck": "yes"}) == "meningitis"
    for case in range(3, 23):
        assert verdict_of(kb, cases.answers(case) | {"stiff neck": "yes"}) == "meningitis"
        assert verdict_of(kb, cases.answers(case)) != "meningitis"


@pytest.mark.parametrize("size", [400, 30_000])
def test_settings_are_honoured(size):
    settings = Settings(min_support=0.08, min_confidence=0.8, max_conditions=2, max_rules=5)
    rules = learn(mixed_table(2, size), settings=settings).kb.rules
    assert 2 <= len(rules) <= 5
    for rule in rules:
        assert rule.counts.support >= 0.08 and rule.counts.confidence >= 0.8 and len(rule.conditions) <= 2


def test_a_rule_exactly_at_both_thresholds_is_kept():
    cases = cases_of(list("aaaabbbbbbaaaabbbbbb"), sign=["yes"] * 5 + ["no"] * 15)
    rules = learn(cases, settings=Settings(min_support=0.2, min_confidence=0.8)).kb.rules
    assert [rule.counts[:2] for rule in rules] == [(4, 5)]


def test_a_diagnosis_left_without_a_rule_is_reported():
    learning = learn(mixed_table(0, 200), settings=Settings(max_rules=2))
    (lacking,) = set(learning.kb.diagnoses) - {rule.diagnosis for rule in learning.kb.rules}
    assert lacking in learning.notes[0]


def test_the_same_cases_give_the_same_file():
    assert learn(mixed_table(3, 200)).kb == learn(mixed_table(3, 200)).kb


def test_a_diagnosis_without_cases_never_leads():
    cases = mixed_table(0, 200)
    kb = learn(cases.take(cases.labels != 0)).kb
    assert 0 not in Reasoner(kb).verdicts(cases.columns, len(cases)).leading


def test_tables_with_nothing_to_learn_give_no_rules():
    cases = cases_of(list("aabb"), x=[1.0, 2, 1, 2], y=list("uvuv"))
    for part in cases, cases.take(np.array([0, 1])), cases.take(np.array([0, 2])), cases.keep([]):
        assert points.learn(part, Settings(), unwatched).rules == []


def test_two_cases_are_enough():
    kb = learn(cases_of(["a", "b"], x=[1.5, 4.0])).kb
    assert [verdict_of(kb, {"x": x}) for x in (1.5, 4.0)] == ["a", "b"]


def test_a_sample_keeps_rare_cases_and_stands_for_the_rest():
    cases = meningitis(9000, 2, 1)
    sample = practice(Grid(cases), cases.labels, 3, 1000)
    assert 800 < sample.real < 1200
    assert sample.targets[cases.diagnoses.index("meningitis")].sum() == 3
    assert sample.targets @ sample.weights == pytest.approx(cases.sizes)


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_agrees_with_a_general_optimiser(seed):
    random = np.random.default_rng(seed)
    met = random.choice([0, 0.25, 1], (7, 120), p=[0.6, 0.1, 0.3]).astype(np.float32)
    concluded, targets = np.arange(7) % 3, random.dirichlet([0.3] * 3, 120).T.copy()
    weights, penalties, start = random.uniform(0.5, 2, 120), random.uniform(0.1, 2, 7), np.full(10, 0.7)

    def loss(p):
        totals = p[:3, None] + ((concluded == np.arange(3)[:, None]) * p[3:]) @ met
        ridge = np.append([0.01] * 3, penalties) @ p**2 / 2
        return ridge - (weights * targets * log_softmax(totals, axis=0)).sum()

    best = minimize(loss, start, bounds=[(None, None)] * 3 + [(0.7, 0.7)] + [(0, None)] * 6, tol=1e-12)
    fit = fit_points(
        met, concluded, targets, weights, penalties, start, held=np.arange(7) == 0, tolerance=1e-7
    )
    assert fit.loss == pytest.approx(best.fun, abs=1e-3)
    assert fit.points[3:] == pytest.approx(best.x[3:], abs=0.01)


def test_dear_findings_leave_each_diagnosis_a_way_without_them():
    kb = whydx.load("dermatology")
    learned = learn(cases_for(BUNDLED / "dermatology.csv", kb, kb.target)).kb
    cheap = [r for r in learned.rules if all(kb.findings[c.finding].cost == 1 for c in r.conditions)]
    assert {rule.diagnosis for rule in cheap} == set(kb.diagnoses)
    assert len(cheap) < len(learned.rules) <= 40 and all(rule.points > 0 for rule in learned.rules)
