"""The result that a clinician reads: its order, its reasons, and that its figures can be checked."""

import math
import random
import re
import textwrap
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest

import whydx
from whydx.inference.saved import SavedConsultation
from whydx.kb.conditions import OneOf
from whydx.kb.model import Counts, Diagnosis, Expected, Finding, Frequencies, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import loads
from whydx.views.render.reports import FORMATS, document_of
from whydx.views.terminal.printing import print_document

SKIN = """format: 1
findings:
  knees: {values: [no, yes]}
  scalp: {values: [no, yes]}
  papules: {values: [no, yes]}
  sex: {values: [female, male]}
diagnoses:
  psoriasis: {cases: 30, code: L40, advice: Use the cream.}
  lichen: {cases: 20, advice: Take a biopsy.}
  eczema: {cases: 50}
rules:
  - {id: weak, if: {scalp: yes}, then: psoriasis, points: 3, support: 20/100, confidence: 20/45}
  - {id: sure, if: {knees: yes}, then: psoriasis, points: 2, support: 24/100, confidence: 24/25}
  - {id: flat, if: {papules: no}, then: lichen, points: -2, support: 1/100, confidence: 1/70}
  - {id: bumps, if: {papules: yes}, then: lichen, points: 4, support: 19/100, confidence: 19/30}
"""
COUNTS = {
    "knees": {"psoriasis": (6, 24), "lichen": (20, 0), "eczema": (49, 1)},
    "scalp": {"psoriasis": (10, 20), "lichen": (15, 5), "eczema": (30, 20)},
    "papules": {"psoriasis": (25, 5), "lichen": (1, 19), "eczema": (44, 6)},
}
TYPICAL = {"knees": "yes", "scalp": "yes", "papules": "no"}


def skin(*rules, flag_at=None, **changes):
    kb = loads(SKIN + "".join(f"  - {rule}\n" for rule in rules))
    frequencies = {name: Frequencies(("no", "yes"), counts=counts) for name, counts in COUNTS.items()}
    diagnoses = {**kb.diagnoses, "lichen": replace(kb.diagnoses["lichen"], flag_at=flag_at)}
    return replace(kb, frequencies=frequencies, diagnoses=diagnoses, fitted=kb.rules_fingerprint, **changes)


def explained(kb, **answers):
    return whydx.Consultation(kb, answers).explain()


def screen(thing, details=False):
    with redirect_stdout(StringIO()) as out:
        print_document(document_of(thing), details=details)
    return out.getvalue()


def test_the_reason_comes_first_beside_its_base_rate():
    explanation = explained(skin(), **TYPICAL)
    text = screen(explanation)
    assert text.startswith("Diagnosis: psoriasis (L40), over 99%\n")
    assert explanation.decided_by == "sure"  # `weak` has more points, but is mostly wrong
    assert re.search(
        r"Because\n  sure  knees\n +confidence 96%: 24 of 25 such patients had psoriasis, ", text
    )
    assert "against 30% of all; support 24%" in text
    assert re.search(
        "Against the others\n  flat  no papules: lichen in 1 of 70 such patients, against 20%", text
    )
    assert "Made up of" not in text and "base 0.0; weak +3.0; sure +2.0" in screen(explanation, True)


def test_why_not_gives_the_answer_and_the_count():
    text = screen(explained(skin(), knees="yes", scalp="yes", papules="yes"), True).partition("Why not")[2]
    assert "knees: given by 1 of 50 patients with eczema" in text
    assert "papules [bumps] speaks for it, but it has 4.0 points against 5.0 for psoriasis" in text


def test_a_diagnosis_of_two_cases_gets_no_percentage():
    kb = skin()
    kb = replace(kb, diagnoses={**kb.diagnoses, "psoriasis": replace(kb.diagnoses["psoriasis"], cases=2)})
    text = screen(explained(kb, **TYPICAL), True)
    assert (
        text.startswith("Diagnosis: psoriasis (L40)\n")
        and "only 2 past cases" in text
        and "over 99%" not in text
    )


def test_a_rule_that_is_seldom_right_is_left_to_the_details():
    kb = skin("{id: poor, if: {sex: male}, then: psoriasis, points: 1, support: 4/100, confidence: 4/50}")
    explanation = explained(kb, **TYPICAL, sex="male")
    assert "male" not in screen(explanation) and "If sex is male, then psoriasis" in screen(explanation, True)


def test_a_rival_of_a_tenth_stands_beside_the_verdict():
    lines = screen(explained(skin(), knees="yes", scalp="yes", papules="yes")).splitlines()
    assert lines[0].endswith("73%") and lines[2] == "Also possible: lichen, 27%."


@pytest.mark.parametrize(
    ("kb", "first"),
    [
        (skin(flag_at=0.2), "FLAGGED: lichen. Take a biopsy."),
        (skin("{id: A, if: {scalp: yes}, alert: Go now.}"), "ALERT: Go now."),
    ],
)
def test_what_is_urgent_heads_the_result_and_withholds_routine_advice(kb, first):
    explanation = explained(kb, knees="yes", scalp="yes", papules="yes")
    assert (explanation.diagnosis, explanation.advice) == ("psoriasis", "")
    assert screen(explanation).startswith(first)
    assert all(
        b"cream" not in FORMATS[end].render(document_of(explanation)) for end in (".md", ".html", ".json")
    )
    assert "Advice: Use the cream." in screen(explained(skin(), **TYPICAL))


@pytest.mark.parametrize(
    ("kb", "answers", "withheld", "said"),
    [
        (skin(), {}, "nothing_known", "Nothing is known"),
        (skin(needs_a_sign=True), dict.fromkeys(COUNTS, "no"), "no_sign", "No sign of illness"),
        (skin(min_probability=0.9), dict.fromkeys(COUNTS, "yes"), "unsure", "not sure enough"),
        (skin(), {"sex": "male"}, "no_rule", "No rule has fired"),
        (
            skin("{id: odd, if: {sex: male}, then: lichen, points: 3}"),
            {"sex": "male", "knees": "yes", "scalp": None},
            "disputed",
            "point to lichen, but the estimate",
        ),
    ],
)
def test_it_is_said_why_none_is_named(kb, answers, withheld, said):
    explanation = explained(kb, **answers)
    text = screen(explanation)
    assert explanation.withheld == withheld and said in text
    likeliest = f"by estimate: {explanation.ranking[0].title}, {explanation.estimate:.0%}"
    assert (likeliest in text) == (withheld != "no_sign")
    assert "Rules that fired" in text or " more rule" not in text
    assert "Probability" not in screen(explanation, True)


def test_the_last_word_and_its_conflicts():
    kb = skin(
        "{id: G1, if: {sex: male}, then: eczema, decides: true}",
        "{id: G2, if: {papules: yes}, excludes: [eczema]}",
    )
    decided = explained(kb, **TYPICAL, sex="male")
    assert decided.decided_by == "G1" and "sex is male: eczema, whatever the other rules say" in screen(
        decided
    )
    assert "knees [sure] speaks for it, but sex is male [G1] has the last word" in screen(decided, True)
    assert "papules: rules out eczema" in screen(explained(kb, papules="yes", sex="female"))
    clash = screen(explained(kb, papules="yes", sex="male"))
    assert "contradict each other" in clash and "G1" in clash and "G2" in clash and "bumps" not in clash


def test_an_edited_rule_shows_nothing_from_its_old_counts():
    kb = skin()
    rules = [replace(rule, points=None, counted=kb.fingerprint(rule)) for rule in kb.rules]
    rules[1] = replace(rules[1], conditions=(OneOf("sex", ("male",)),))
    explanation = explained(
        replace(kb, method="cmar", rules=tuple(rules)), sex="male", scalp="no", papules="no"
    )
    edited = next(rule for rule in explanation.fired if rule.id == "sure")
    assert (edited.weight, edited.confidence, edited.matched) == (None, None, None)
    assert "then psoriasis\n" in screen(explanation, True) and "Score" not in screen(explanation, True)


def test_a_files_record_is_quoted_and_a_poor_one_is_said_each_time():
    counts = {"flagged": {"lichen": (18, 20)}, "false_alarms": {"lichen": (8, 80)}}
    kb = skin(flag_at=0.2, expected=Expected("skin.csv", 100, "0.2.0", 0.52, 0.5, False, **counts))
    explanation = explained(kb, papules="yes")
    assert "no better than guessing" in screen(explanation)
    saved = SavedConsultation.loads(FORMATS[".json"].render(document_of(explanation)).decode(), "saved")
    for thing in (saved, kb):
        text = FORMATS[".md"].render(document_of(thing)).decode()
        for part in (
            "skin.csv (100 cases) by whydx 0.2.0",
            "right 52%",
            "90% of those",
            "10% of the others (8 of 80",
        ):
            assert part in text


def test_an_older_saved_probability_that_the_rules_do_not_give_is_called_an_estimate():
    saved = SavedConsultation.load(Path(__file__).parents[1] / "fixtures" / "consultation-format-1.json")
    text = screen(saved, True)
    assert "Diagnosis: cúm, 98% (an estimate)" in text and "95%," not in text and "Probability" not in text


def crowded(draw):
    """Ninety diagnoses, each with rules for it and against it."""
    signs = [f"symptom number {n}" for n in range(60)]
    typical = {f"long name of disease {d}": draw.sample(signs, 7) for d in range(90)}
    rules = [
        Rule("", (OneOf(sign, (value,)),), name, points=points, counts=Counts(correct, 900, 9000))
        for name, own in typical.items()
        for sign in own
        for value, points, correct in (("yes", draw.randint(10, 30) / 10, 90), ("no", -0.7, 1))
    ]
    counts = {s: {name: (10, 90) if s in own else (99, 1) for name, own in typical.items()} for s in signs}
    kb = KnowledgeBase(
        {sign: Finding(sign, ("no", "yes")) for sign in signs},
        {name: Diagnosis(name, cases=100, advice="See a doctor within a few days.") for name in typical},
        tuple(replace(rule, id=f"R{n}") for n, rule in enumerate(rules)),
        frequencies={sign: Frequencies(("no", "yes"), counts=counts[sign]) for sign in signs},
    )
    return replace(kb, fitted=kb.rules_fingerprint), signs, list(typical.values())


def test_a_crowded_result_fits_one_screen_and_its_details_add_up():
    draw, named = random.Random(0), 0
    kb, signs, typical = crowded(draw)
    consultation = whydx.Consultation(kb)
    for present in (1, 2, 4, 7):
        answers = dict.fromkeys(draw.sample(signs, 6), "no") | dict.fromkeys(
            typical[present][:present], "yes"
        )
        consultation.restart(answers)
        explanation = consultation.explain()
        text = screen(explanation)
        indents = [(line, re.match(r"(  \w* +)?", line).end()) for line in text.splitlines()]
        assert sum(len(textwrap.wrap(line[at:], 80 - at)) or 1 for line, at in indents) <= 23
        shown, more = len(re.findall(r"^  R\d+", text, re.M)), re.search(r"(\d+) more rules fired", text)
        assert shown + int(more[1]) == len(explanation.fired) > 50
        if explanation.diagnosis:
            named += 1
            table = FORMATS[".md"].render(document_of(explanation)).decode()
            sums = [
                sum(float(term.split()[1]) for term in row.split("; "))
                for row in re.findall(r"\| (base .*) \|", table)
            ]
            assert math.exp(sums[0]) / sum(map(math.exp, sums)) == pytest.approx(explanation.probability)
    assert 0 < named < 4
