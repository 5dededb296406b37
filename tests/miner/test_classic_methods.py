"""What CBA, pairs, CMAR, CPAR and the tree all promise, and then each one's own workings."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from mining_tables import FLU, as_dict, brute_force, clinic, random_table, rows_of
from scipy.stats import beta, chi2_contingency
from sklearn.datasets import load_wine

from whydx import InputError, RuleClassifier, mine_rules
from whydx.kb import limits
from whydx.kb.tables import read_cases
from whydx.miner.learn import learn
from whydx.miner.method import NoRules, Settings
from whydx.miner.methods import pairs
from whydx.miner.methods.covering import pessimistic_error

every_method = pytest.mark.parametrize("method", ["cba", "pairs", "cmar", "cpar", "tree"])


def learned(table, method, **settings):
    return learn(read_cases(table, "disease"), method, Settings(**settings)).kb


def listed(kb):
    return [(tuple(map(str, rule.conditions)), rule.diagnosis) for rule in kb.rules]


def fitted(table, method):
    return RuleClassifier(method).fit(table.drop(columns="disease"), table["disease"])


@every_method
@pytest.mark.parametrize(
    ("cases", "others"), [(100, ("cold",)), (100, ("cold", "flu")), (1000, ("cold", "flu"))]
)
def test_a_stiff_neck_decides_whatever_else_is_found(method, cases, others):
    table = clinic(cases, others=others)
    model = fitted(table, method)
    assert (("stiff neck = yes",), "meningitis") in listed(model.knowledge_base_)
    every_case = pd.DataFrame(product(["yes", "no"], repeat=6), columns=table.columns[:-1])
    assert ((model.predict(every_case) == "meningitis") == (every_case["stiff neck"] == "yes")).all()


@every_method
@pytest.mark.parametrize(
    "settings",
    [
        {"min_support": 0.05},
        {"min_confidence": 0.8},
        {"max_conditions": 1},
        {"max_conditions": 2, "max_rules": 4},
        {"max_rules": 1},
        {"min_support": 0, "min_confidence": 0},
    ],
)
def test_settings_are_honoured(method, settings):
    for table in clinic(400), random_table(3, 300, 6):
        rules = learned(table, method, **settings).rules
        assert 1 <= len(rules) <= settings.get("max_rules", np.inf)
        for rule in rules:
            assert rule.counts.correct and rule.counts.support >= settings.get("min_support", 0)
            assert rule.counts.confidence >= settings.get("min_confidence", 0)
            assert len(rule.conditions) <= settings.get("max_conditions", np.inf)


@every_method
def test_no_rule_names_the_cause(method):
    with pytest.raises(NoRules, match="--min-support"):
        learned(clinic(100), method, min_support=0.9)
    with pytest.raises(NoRules, match=r"[Aa]dd cases"):
        learned(pd.DataFrame({"heat": [37.5, 37.5, 38.5, 38.5] * 5, "disease": ["a", "b"] * 10}), method)


@pytest.mark.parametrize("method", ["cmar", "cpar"])
def test_findings_that_say_nothing_are_named_as_the_cause(method):
    with pytest.raises(NoRules, match="tell the diagnoses apart"):
        learned(pd.DataFrame({"cough": ["dry", "dry", "wet", "wet"] * 5, "disease": ["a", "b"] * 10}), method)


@every_method
def test_held_out_measurements_are_diagnosed(method):
    wine = load_wine(as_frame=True)
    model = RuleClassifier(method).fit(wine.data[::2], wine.target[::2])
    assert model.score(wine.data[1::2], wine.target[1::2]) > 0.8


@every_method
def test_six_patients_are_enough(method):
    assert learn(read_cases(FLU, "flu"), method).kb.rules


@every_method
def test_identical_columns_and_a_diagnosis_without_cases(method):
    table = pd.DataFrame({f"c{n}": list("xyz") * 20 for n in range(40)}).assign(disease=list("pqr") * 20)
    cases = read_cases(table, "disease")
    kb = learn(cases.take(cases.labels != 1), method).kb
    assert {rule.diagnosis for rule in kb.rules} | {kb.default} == {"p", "r"}


@pytest.mark.parametrize("method", ["cba", "pairs"])
def test_six_patients_keep_two_rules(method):
    kb = learn(read_cases(FLU, "flu"), method, Settings(0.3, 0.6)).kb
    assert listed(kb) == [(("temperature = high fever",), "yes"), (("headache = severe",), "yes")]
    assert (kb.default, kb.default_counts) == ("no", (2, 3))


def plain_cover(table, longest, times, error):
    """Mine everything, prune, rank and cover, one case at a time. Yields each kept rule and what is left."""
    counts = brute_force(table, "0", "0", longest)
    rules = brute_force(table, "0.02", "0.5", longest)
    wanting = Counter(dict.fromkeys(enumerate(rows_of(table)), times))
    for items, diagnosis in sorted(rules, key=lambda r: (-Fraction(*rules[r]), -rules[r][0], len(r[0]), r)):
        own = counts[items, diagnosis]
        parts = combinations(items, len(items) - 1) if len(items) > 1 else ()
        if any(error(*counts[part, diagnosis]) <= error(*own) for part in parts):
            continue
        if any(counts.get((items, other)) == own for other in set(table["disease"]) if other < diagnosis):
            continue
        met = [case for case in wanting if set(items) <= set(case[1][0])]
        if any(case[1][1] == diagnosis for case in met):
            wanting -= Counter(met)
            yield (items, diagnosis), [case[1][1] for case in met], Counter(case[1][1] for case in wanting)


@pytest.mark.parametrize("seed", range(8))
def test_cba_equals_the_paper_done_plainly(seed):
    table = random_table(seed, 150, 6, blanks=0)
    steps = list(plain_cover(table, 3, 1, lambda right, n: pessimistic_error(float(n - right), float(n))))
    wrong = np.cumsum([len(met) - met.count(rule[1]) for rule, met, _ in steps])
    last = np.argmin(wrong + [left.total() - max(left.values(), default=0) for *_, left in steps])
    kb, left = learned(table, "cba", min_support=0.02), steps[last][2]
    assert listed(kb) == [rule for rule, *_ in steps[: last + 1]]
    assert left[kb.default] == max(left.values(), default=0)


@pytest.mark.parametrize("seed", range(3))
def test_cmar_covers_each_case_four_times(seed, monkeypatch):
    monkeypatch.setattr("whydx.miner.methods.cmar._correlated", lambda items, rules, least: rules)
    table = random_table(seed, 150, 6, blanks=0)
    steps = plain_cover(table, 4, 4, lambda right, n: 1 - Fraction(right, n))
    assert listed(learned(table, "cmar", min_support=0.02)) == [rule for rule, *_ in steps]


def test_cmar_rules_are_significant():
    kb = learned(random_table(0, 200, 6), "cmar")
    for rule in kb.rules:
        (correct, matched, n), size = rule.counts, kb.diagnoses[rule.diagnosis].cases
        table = [[correct, matched - correct], [size - correct, n - matched - size + correct]]
        assert chi2_contingency(table, correction=False).statistic > 3.84 and correct / matched > size / n


@pytest.mark.parametrize(("errors", "cases"), [(0, 1), (0, 6), (1, 16), (5, 14), (30, 200)])
def test_pessimistic_error_is_near_the_binomial_bound(errors, cases):
    exact = beta.ppf(0.75, errors + 1, cases - errors)
    assert pessimistic_error(float(errors), float(cases)) == pytest.approx(exact, abs=0.005)


@pytest.mark.parametrize("method", ["cba", "cmar"])
def test_a_search_at_its_limit_is_shortened_and_says_so(monkeypatch, method):
    monkeypatch.setattr(limits, "MINED_RULES", 10_000)
    cases = read_cases(random_table(0, 200, 14), "disease")
    learning = learn(cases, method)
    assert "--max-conditions was lowered to 2" in learning.notes[0]
    assert max(len(rule.conditions) for rule in learning.kb.rules) == 2
    with pytest.raises(InputError, match="--max-conditions"):
        learn(cases, method, Settings(max_conditions=6))


@pytest.mark.parametrize("method", ["cba", "cpar"])
def test_a_test_done_only_for_one_diagnosis_does_not_capture_the_other(method):
    table = pd.DataFrame(
        {
            "swab": ["positive"] * 58 + ["negative"] * 2 + [None] * 40,
            "fever": ["yes"] * 50 + ["no"] * 50,
            "disease": ["flu"] * 60 + ["cold"] * 40,
        }
    )
    kb = fitted(table, method).knowledge_base_
    assert listed(kb)[0] == (("fever = yes",), "flu")


@pytest.mark.parametrize(("seed", "findings", "longest"), [(0, 4, 4), (1, 7, 3), (2, 7, 7), (3, 30, 30)])
def test_pairs_finds_the_exact_agreements(seed, findings, longest, monkeypatch):
    monkeypatch.setattr(pairs, "_PAIRS_A_BATCH", 200)
    monkeypatch.setattr(pairs, "_CELLS", 300)
    table = random_table(seed, 120 if findings < 30 else 50, findings)
    rows, expected = rows_of(table), {}
    for (one, diagnosis), (other, second) in combinations(rows, 2):
        shared = tuple(item for item in one if item in other)
        if diagnosis == second and 0 < len(shared) <= longest:
            met = [label for items, label in rows if set(shared) <= set(items)]
            if met.count(diagnosis) >= max(len(rows) / 40, len(met) / 2):
                expected[shared, diagnosis] = (met.count(diagnosis), len(met))
    assert as_dict(mine_rules(table, "disease", 0.025, 0.5, longest, method="pairs")) == expected != {}


def test_pairs_is_limited_by_distinct_cases(monkeypatch):
    monkeypatch.setattr(limits, "PAIRS_CASES", 20)
    assert learned(pd.concat([random_table(0, 20, 6)] * 5), "pairs").rules
    with pytest.raises(InputError, match="at most 20 distinct"):
        learned(random_table(0, 40, 6), "pairs")


def test_cpar_recovers_a_planted_formula():
    table = pd.DataFrame(list(product("ny", repeat=5)) * 3, columns=list("abcde"))
    ill = ((table.a == "y") & (table.b == "y")) | ((table.c == "y") & (table.d == "n"))
    rules = listed(learned(table.assign(disease=np.where(ill, "ill", "well")), "cpar"))
    assert {items for items, d in rules if d == "ill"} == {("a = yes", "b = yes"), ("c = yes", "d = no")}


def test_a_tree_speaks_in_the_users_categories_and_prunes_noise():
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {"cough": random.choice(["none", "dry", "wet"], 600), "rash": random.choice(["y", "n"], 600)}
    )
    table["heat"] = random.choice([36.5, 37.1, 38.9, 39.5], 600)
    disease = np.where(table.heat < 38, "cold", np.where(table.cough == "dry", "flu", "pneumonia"))
    disease[::40] = "flu"
    assert set(listed(learned(table.assign(disease=disease), "tree"))) == {
        (("heat ≤ 38",), "cold"),
        (("heat > 38", "cough = dry"), "flu"),
        (("heat > 38", "cough ≠ dry"), "pneumonia"),
    }


def test_every_complete_case_reaches_one_leaf():
    cases = read_cases(random_table(5, 300, 6, blanks=0), "disease")
    rules = learn(cases, "tree").kb.rules
    for answers in map(cases.answers, range(len(cases))):
        assert sum(all(c.holds(answers[c.finding]) for c in rule.conditions) for rule in rules) == 1
