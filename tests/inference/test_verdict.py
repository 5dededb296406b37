"""The verdict and the experta engine, against brute force on generated rule files."""

import itertools
import math
import random
from dataclasses import replace

import pandas as pd
import pytest
from random_rules import asked, choices, rule_file, some_answers, with_overrides
from scipy.stats import binomtest, chi2_contingency

import whydx
from whydx.inference.engine import Engine
from whydx.inference.explain.shown_rules import wilson
from whydx.inference.rule_arrays import Rulebook
from whydx.inference.verdict.votes import Cmar
from whydx.kb.model import Frequencies
from whydx.kb.rulefile.loader import BUNDLED, loads
from whydx.kb.tables import cases_for

SEEDS = range(60)


def any_file(seed):
    return with_overrides(rule_file(seed), seed) if seed % 3 == 0 else rule_file(seed)


def fired_by_hand(kb, answers):
    """The rules that fire in a complete case, worked out by recursion with no arrays and no engine."""

    def value(name):
        finding = kb.findings[name]
        if not finding.derived:
            return answers[name]
        concluded = (r.derives[1] for r in kb.active_rules if r.derives and r.derives[0] == name and holds(r))
        return next(concluded, kb.fallback(finding))

    def holds(rule):
        return all(condition.holds(value(condition.finding)) for condition in rule.conditions)

    return [rule for rule in kb.active_rules if holds(rule)]


def completions(kb, answers):
    missing = [finding for finding in asked(kb) if finding.name not in answers]
    for values in itertools.product(*map(choices, missing)):
        case = {**answers, **{finding.name: value for finding, value in zip(missing, values, strict=True)}}
        applies = all(c.holds(case[c.finding]) for c in kb.findings["g"].ask_if)
        yield case if applies or "g" in answers else {**case, "g": kb.findings["g"].otherwise}


def table(kb, cases):
    return pd.DataFrame(cases, columns=[finding.name for finding in asked(kb)], index=range(len(cases)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_batch_agrees_with_experta_in_any_order_of_answering(seed):
    kb, draw = any_file(seed), random.Random(seed)
    cases = [some_answers(kb, draw) for _ in range(6)]
    consultation = whydx.Consultation(kb)
    for answers in cases:
        consultation.restart()
        for name in draw.sample(list(answers), len(answers)):
            consultation.answer(name, draw.choice(choices(kb.findings[name])))
            consultation.explain(brief=True)
            if draw.random() < 0.5:
                consultation.undo()
            consultation.answer(name, answers[name])
        assert consultation.answers | consultation.set_aside == answers
        explanation = consultation.explain(brief=True)
        row = next(whydx.diagnose(kb, table(kb, [consultation.answers])).itertuples())
        assert ", ".join(rule.id for rule in explanation.fired) == row.rules
        assert (explanation.leading, explanation.status) == (row.leading, row.status)
        assert explanation.diagnosis == (None if pd.isna(row.predicted) else row.predicted)
        assert (explanation.probability or math.nan) == pytest.approx(row.probability, nan_ok=True)
        assert len(explanation.alerts) == row.alerts.count(" | ") + bool(row.alerts)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_played_row_is_asked_what_a_consultation_asks(seed):
    kb, draw = any_file(seed), random.Random(seed)
    cases = [some_answers(kb, draw, 0.8) for _ in range(4)]
    consultation = whydx.Consultation(kb)
    for answers, row in zip(
        cases, whydx.diagnose(kb, table(kb, cases), interview=True).itertuples(), strict=True
    ):
        consultation.restart()
        while question := consultation.next_question():
            consultation.answer(question.name, answers.get(question.name))
        explanation = consultation.explain(brief=True)
        assert (len(consultation.answers), explanation.leading) == (row.questions, row.leading)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_fired_or_settled_stays_so_in_every_completion(seed):
    kb, draw = any_file(seed), random.Random(seed)
    for answers in (some_answers(kb, draw, share) for share in (0.4, 0.7, 0.7, 1)):
        explanation = whydx.Consultation(kb, answers).explain(brief=True)
        cases = list(completions(kb, answers))
        fired = [{rule.id for rule in fired_by_hand(kb, case)} for case in cases]
        results = whydx.diagnose(kb, table(kb, cases))
        assert [set(filter(None, ids.split(", "))) for ids in results["rules"]] == fired
        assert {rule.id for rule in explanation.fired} <= set.intersection(*fired)
        raisable = {rule.id for rule in kb.rules if rule.alert} & set.union(*fired)
        assert raisable <= {alert.id for alert in explanation.alerts}
        assert set(results["predicted"].dropna()) <= {c.diagnosis for c in explanation.ranking if c.possible}
        if explanation.status == "settled":
            assert set(results["leading"]) == {explanation.diagnosis}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_arrays_stand_where_experta_does(seed):
    book, draw = Rulebook(any_file(seed)), random.Random(seed)
    engine, answers = Engine(book), {}
    for _ in range(12):
        answers = {**answers, **some_answers(book.kb, draw, 0.2)} if draw.random() < 0.7 else {}
        inferred, looked_up = engine.infer(answers), book.stand(book.encode(book.columns(answers), 1))
        for part in "answers", "cells", "conditions", "rules":
            assert getattr(inferred, part).tolist() == getattr(looked_up, part).tolist()


def test_without_experta_a_consultation_has_no_verdict_and_no_alert(monkeypatch):
    kb, answers = (
        whydx.load("respiratory"),
        {"temperature": 39, "stiff neck": "yes", "cough": "dry", "onset": "sudden"},
    )
    explanation = whydx.Consultation(kb, answers).explain()
    assert explanation.diagnosis == "flu" and "raised" in {alert.state for alert in explanation.alerts}
    monkeypatch.setattr(Engine, "run", lambda engine: None)
    explanation = whydx.Consultation(kb, answers).explain()
    assert explanation.fired == [] and explanation.diagnosis != "flu"
    assert "raised" not in {alert.state for alert in explanation.alerts}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_experts_rule_has_the_last_word(seed):
    kb = with_overrides(rule_file(seed), seed)
    cases = list(completions(kb, {"g": "x"}))
    for case, row in zip(cases, whydx.diagnose(kb, table(kb, cases)).itertuples(), strict=True):
        fired = fired_by_hand(kb, case)
        decided, excluded = {r.diagnosis for r in fired if r.decides}, {d for r in fired for d in r.excludes}
        if len(decided) > 1 or decided & excluded or excluded == set(kb.diagnoses):
            assert row.status == "undecided"
        elif decided:
            assert ({row.predicted}, row.status) == (decided, "settled")
        else:
            assert row.leading not in excluded


def test_a_verdict_that_a_skipped_answer_could_overturn_is_not_settled():
    kb = loads("""
format: 1
findings: {fever: {values: [yes, no]}, x-ray: {values: [clear, shadow], ask_if: {fever: yes}}}
diagnoses: [cold, pneumonia]
rules:
  - {id: A, if: {fever: no}, then: cold, points: 1}
  - {id: B, if: {x-ray: shadow}, then: pneumonia, points: 5}
""")
    consultation = whydx.Consultation(kb, {"fever": "no"})
    assert consultation.next_question(thorough=True) is None and consultation.explain().status == "probable"
    consultation.answer("x-ray", "clear")
    assert consultation.explain().status == "settled"


def test_an_answer_is_set_aside_while_its_question_no_longer_applies():
    consultation = whydx.Consultation(whydx.load("respiratory"), {"cough": "wet", "blood in phlegm": "yes"})
    for cough, aside in ("none", {"blood in phlegm": "yes"}), ("wet", {}):
        consultation.answer("cough", cough)
        raised = [alert.id for alert in consultation.explain().alerts if alert.state == "raised"]
        assert (consultation.set_aside, raised) == (aside, [] if aside else ["blood"])


@pytest.mark.parametrize("share", [0.1, 0.3, 0.6, 1])
def test_a_named_verdict_follows_from_the_bases_and_the_fired_rules(share):
    kb, draw = whydx.load("dermatology"), random.Random(0)
    cases, consultation, named = (
        cases_for(BUNDLED / "dermatology.csv", kb, kb.target),
        whydx.Consultation(kb),
        0,
    )
    for case in draw.sample(range(len(cases)), 25):
        consultation.restart(
            {name: value for name, value in cases.answers(case).items() if draw.random() < share}
        )
        explanation = consultation.explain(brief=True)
        odds = {
            name: math.exp(d.base + sum(rule.weight for rule in explanation.fired if rule.diagnosis == name))
            for name, d in kb.diagnoses.items()
        }
        if explanation.diagnosis:
            named += 1
            assert explanation.diagnosis == max(odds, key=odds.get)
            assert explanation.probability == pytest.approx(max(odds.values()) / sum(odds.values()))
    assert named


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if rule_file(seed).method == "points"])
def test_points_are_a_sum_and_a_softmax(seed):
    kb = rule_file(seed)
    answers = some_answers(kb, random.Random(seed), 1)
    totals = {name: diagnosis.base for name, diagnosis in kb.diagnoses.items()}
    for rule in fired_by_hand(kb, answers):
        if rule.diagnosis:
            totals[rule.diagnosis] += rule.points
    ranking = whydx.Consultation(kb, answers).explain().ranking
    assert {c.diagnosis: c.total for c in ranking} == pytest.approx(totals)
    whole = sum(map(math.exp, totals.values()))
    expected = [math.exp(totals[c.diagnosis]) / whole if kb.frequencies else None for c in ranking]
    assert [c.probability for c in ranking] == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tipping_point_tips_and_nothing_smaller_does(seed):
    kb = rule_file(seed)
    answers = some_answers(kb, random.Random(seed), 1)
    explanation = whydx.Consultation(kb, answers).explain()
    cases = list(completions(kb, {"g": "x"})) + list(completions(kb, {"g": "y"}))
    results = whydx.diagnose(kb, table(kb, cases))
    others = results["predicted"].notna() & (results["predicted"] != explanation.leading)
    sizes = [
        sum(case[n] != answers[n] for n in answers)
        for case, other in zip(cases, others, strict=True)
        if other
    ]
    point = explanation.tipping_point
    assert point is not None or not (sizes and explanation.diagnosis)
    if point:
        changed = {**answers, **{change.finding: change.value for change in point.changes}}
        assert whydx.Consultation(kb, changed).explain().leading == point.diagnosis != explanation.leading
        assert point.smallest and len(point.changes) <= min(sizes, default=4)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_answers_name_no_diagnosis(seed):
    kb = rule_file(seed)
    explanation = whydx.Consultation(kb, dict.fromkeys(["a", "b"])).explain()
    assert (explanation.status, explanation.diagnosis, explanation.fired) == ("undecided", None, [])


def test_an_unknown_answer_is_not_no():
    flu = whydx.load("flu")
    denied = whydx.Consultation(flu, {"temperature": "normal", "headache": "none"}).explain()
    unknown = whydx.Consultation(flu, {"temperature": "normal", "headache": None}).explain()
    assert (denied.diagnosis, denied.status, denied.decided_by) == ("no", "settled", None)
    assert unknown.diagnosis is None
    assert [(m.finding, m.rules, m.declined) for m in unknown.missing] == [("headache", ["R2"], True)]


def test_an_answer_that_tells_nothing_leaves_it_undecided():
    assert whydx.Consultation(whydx.load("flu"), {"cough": "yes"}).explain().status == "undecided"


def test_an_edited_rule_shows_no_figures():
    edited = loads(whydx.load("flu").text.replace("headache: severe", "headache: [ache, severe]"))
    explanation = whydx.Consultation(edited, {"headache": "ache", "temperature": "high fever"}).explain()
    assert [(r.id, r.figures, r.confidence) for r in explanation.fired] == [
        ("R1", "counted", 1),
        ("R2", "stale", None),
    ]
    assert explanation.rule_file.fit == "edited"


def test_a_new_finding_withholds_the_probability_only_while_its_rule_is_open():
    kb = whydx.load("dermatology")
    text = kb.text.replace("findings:\n", "findings:\n  nails: {values: [yes, no]}\n", 1)
    text = text.replace(
        "\nrules:\n", "\nrules:\n  - {id: new, if: {nails: yes}, then: psoriasis, points: 1}\n", 1
    )
    assert whydx.Consultation(loads(text), {"itching": 2}).explain().probability is None
    assert whydx.Consultation(loads(text), {"itching": 2, "nails": "no"}).explain().probability > 0


@pytest.mark.parametrize(("correct", "matched"), [(2, 2), (200, 200), (0, 5), (41, 44)])
def test_the_interval_is_wilsons(correct, matched):
    assert wilson(correct, matched) == pytest.approx(
        binomtest(correct, matched).proportion_ci(method="wilson"), abs=1e-6
    )


def test_cmar_weighs_by_chi_squared():
    kb = loads("""
format: 1
method: cmar
findings: {a: {values: [yes, no]}}
diagnoses: {flu: {cases: 40}, cold: {cases: 60}}
rules: [{id: R1, if: {a: yes}, then: flu, support: 18/100, confidence: 18/25}]
""")
    observed = chi2_contingency([[18, 7], [22, 53]], correction=False).statistic
    most = chi2_contingency([[25, 0], [15, 60]], correction=False).statistic
    assert Cmar(kb).weights[0] == pytest.approx(observed**2 / most)


def test_cpar_averages_the_best_five():
    rules = [
        f"{{id: R{n}, if: {{a: yes}}, then: flu, support: {n}/100, confidence: {n}/8}}" for n in range(1, 8)
    ]
    text = "format: 1\nmethod: cpar\nfindings: {a: {values: [yes, no]}}\ndiagnoses: [flu, cold]\n"
    explanation = whydx.Consultation(loads(f"{text}rules: [{', '.join(rules)}]"), {"a": "yes"}).explain()
    assert explanation.ranking[0].total == pytest.approx((8 + 7 + 6 + 5 + 4) / 10 / 5)


def test_the_estimate_withholds_a_name_also_for_a_rival_whose_rules_cannot_catch_up():
    kb = loads(
        """
        format: 1
        method: points
        findings: {fever: &sign {values: [no, yes]}, spots: *sign, a: *sign, b: *sign}
        diagnoses: {flu: {cases: 100}, cold: {cases: 100}, measles: {cases: 100}}
        rules:
          - {id: R1, if: {fever: yes}, then: flu, points: 1}
          - {id: R2, if: {a: yes}, then: cold, points: 3}
          - {id: R3, if: {b: yes}, then: flu, points: 0.1}
        """.replace("\n        ", "\n")
    )
    counts = {"spots": [(100, 0), (100, 0), (0, 100)], **dict.fromkeys("ab", [(70, 30)] * 3)}
    frequencies = {
        name: Frequencies(values=("no", "yes"), counts=dict(zip(kb.diagnoses, rows, strict=True)))
        for name, rows in counts.items()
    }
    kb = replace(kb, frequencies=frequencies)
    assert whydx.Consultation(kb, {"fever": "yes", "spots": "no"}).explain().diagnosis == "flu"
    explanation = whydx.Consultation(kb, {"fever": "yes", "spots": "yes"}).explain()
    assert (explanation.diagnosis, explanation.leading, explanation.withheld) == (None, "measles", "disputed")
