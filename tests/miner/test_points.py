"""The `points` method: what every learned rule must be, and its arithmetic against other reckonings."""

import numpy as np
import pandas as pd
import pytest
from mining_tables import FLU
from points_tables import meningitis, mixed_table, verdict_of
from scipy.optimize import Bounds, minimize
from scipy.special import log_expit

import whydx
from whydx.inference.interview.questions import Interview
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.conditions import Between
from whydx.kb.rulefile.loader import BUNDLED
from whydx.kb.tables import cases_for, cases_from, read_cases
from whydx.miner.learn import learn
from whydx.miner.method import Settings, unwatched
from whydx.miner.methods.points import learner as points
from whydx.miner.methods.points import training
from whydx.miner.methods.points.grid import Grid
from whydx.miner.methods.points.logistic import BASE_RIDGE, Regression


def cases_of(labels, **columns):
    return cases_from(pd.DataFrame(columns), np.array(labels))


def odds(share):
    return share / (1 - share) if share < 1 else np.inf


@pytest.mark.parametrize("table", [*range(3), "dermatology"])
def test_every_rule_is_sound_when_counted_by_hand(table):
    cases = (
        read_cases(BUNDLED / "dermatology.csv", "disease")
        if table == "dermatology"
        else mixed_table(table, 300)
    )
    kb, rows = learn(cases, every_row=True).kb, [cases.answers(case) for case in range(len(cases))]

    def meeting(conditions):
        return np.array([all(c.holds(row.get(c.finding)) for c in conditions) for row in rows])

    for rule in kb.rules:
        side = (cases.labels == cases.diagnoses.index(rule.diagnosis)) == (rule.points > 0)
        met = meeting(rule.conditions)
        assert odds(side[met].mean()) >= 2 * odds(side.mean()) - 1e-9
        for condition in rule.conditions:
            assert side[met].mean() > side[meeting(set(rule.conditions) - {condition})].mean()
            assert side[meeting([condition])].mean() >= side.mean() or table != "dermatology"
        for other in kb.rules:
            alike = other.diagnosis == rule.diagnosis and other.points * rule.points > 0 and other is not rule
            if alike and {c.finding for c in other.conditions} == {c.finding for c in rule.conditions}:
                assert (met & meeting(other.conditions)).sum() < 0.8 * (met | meeting(other.conditions)).sum()
        assert len({c.finding for c in rule.conditions}) == len(rule.conditions) <= 3
        assert rule.points == round(rule.points, 1) != 0
    assert {rule.diagnosis for rule in kb.rules if rule.points > 0} == set(cases.diagnoses)
    order = [(cases.diagnoses.index(rule.diagnosis), -rule.points) for rule in kb.rules]
    assert order == sorted(order)


def test_an_interaction_beyond_chance_is_learned_though_no_answer_tells_alone():
    a, b, other = np.random.default_rng(0).choice(["left", "right"], (3, 400))
    kb = learn(cases_of(np.where(a == b, "same", "unlike"), a=a, b=b, other=other)).kb
    assert [verdict_of(kb, {"a": "left", "b": side}) for side in ("left", "right")] == ["same", "unlike"]


@pytest.mark.parametrize(("seed", "size", "names"), [(0, 100, "abc"), (1, 300, "ab"), (2, 6000, "abc")])
def test_noise_names_no_diagnosis(seed, size, names):
    random = np.random.default_rng(seed)
    columns = {f"sign {n}": random.choice(["yes", "no"], size) for n in range(15)}
    cases = cases_of(random.choice(list(names), size), **columns)
    learned = points.learn(cases, Settings(), unwatched)
    assert not learned.rules or "chance" in learned.notes[0]
    assert not Reasoner(learn(cases).kb).verdicts(cases.columns, size).named.any()


def test_made_up_cases_bring_the_probabilities_nearer_the_truth(monkeypatch):
    def brier():
        errors = []
        for seed in range(6):
            kb, new = learn(mixed_table(seed, 120, noise=0.3)).kb, mixed_table(99, 1000, noise=0.3)
            errors.append((Reasoner(kb).verdicts(new.columns, 1000).estimate.T - np.eye(3)[new.labels]) ** 2)
        return np.mean(errors)

    with_them = brier()
    monkeypatch.setattr(points, "synthetic", lambda *_: None)
    assert with_them < brier()


def test_after_an_interview_the_probability_is_near_the_share_right_and_no_higher():
    reasoner, new = Reasoner(learn(mixed_table(0, 1500, noise=0.2)).kb), mixed_table(1, 1500, noise=0.2)
    verdicts = reasoner.verdicts(Interview(reasoner).play(new.columns, len(new))[0], len(new))
    right = (verdicts.leading == new.labels)[verdicts.named]
    assert verdicts.named.mean() > 0.9
    assert right.mean() - 0.08 < verdicts.probability[verdicts.named].mean() < right.mean() + 0.02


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
    level = np.random.default_rng(0).integers(30, size=300)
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


def test_a_sample_keeps_rare_cases_and_stands_for_the_rest(monkeypatch):
    monkeypatch.setattr(training, "WHOLE_ROWS", 1000)
    cases = meningitis(9000, 2, 1)
    sample = training.whole_cases(Grid(cases), cases)
    assert 1000 <= len(sample.weights) < 1100
    assert sample.targets[cases.diagnoses.index("meningitis")].sum() == 3
    assert sample.targets @ sample.weights == pytest.approx(cases.sizes, rel=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_agrees_with_a_general_optimiser(seed):
    random = np.random.default_rng(seed)
    fired, signs, ridges = random.random((7, 120)) < 0.3, random.choice([-1, 1], 7), random.uniform(0.1, 2, 7)
    targets, weights, offsets = random.uniform([[0], [0.5], [-2]], [[1], [2], [2]], (3, 120)).astype(
        np.float32
    )

    def loss(p):
        totals = p[0] + (p[1:] * signs) @ fired + offsets
        likelihood = targets * log_expit(totals) + (1 - targets) * log_expit(-totals)
        return np.append(BASE_RIDGE, ridges) @ p**2 / 2 - weights @ likelihood

    least = np.where(random.random(7) < 0.3, 0.3, -np.inf)
    fit = Regression(np.arange(120), targets, weights, offsets).fit(fired, signs, ridges, least, np.zeros(8))
    best = minimize(loss, np.zeros(8), bounds=Bounds(np.append(-np.inf, least)))
    assert fit.points == pytest.approx(best.x, abs=0.01)


def test_many_cases_are_diagnosed_without_a_costly_finding():
    kb = whydx.load("dermatology")
    cases = cases_for(BUNDLED / "dermatology.csv", kb, kb.target)
    reasoner = Reasoner(learn(cases).kb)
    given, asked = Interview(reasoner).play(cases.columns, len(cases))
    spared = ~asked[[finding.cost > 1 for finding in kb.findings.values()]].any(axis=0)
    assert spared.mean() > 0.4
    assert (reasoner.verdicts(given, len(cases)).leading == cases.labels)[spared].mean() > 0.95


def test_no_one_answer_of_a_few_cases_outweighs_all_others():
    assert max(abs(rule.points) for rule in whydx.load("primary-care").rules if rule.diagnosis) < 10
    assert max(rule.points for rule in learn(meningitis(8000, 8, 1)).kb.rules) <= 12


def test_grades_are_signs_so_that_someone_without_any_gets_no_disease():
    cases = read_cases(BUNDLED / "dermatology.csv", "disease")
    well = dict.fromkeys(cases.findings, "0") | {"age": "40"}
    for kb in learn(cases).kb, whydx.load("dermatology"):
        assert whydx.Consultation(kb, well).explain().withheld == "no_sign"
