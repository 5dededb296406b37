"""Rules read as a person says them, and the explanation says only what is true, in every language."""

import random
import re
import unicodedata
from dataclasses import replace
from string import Formatter

import pandas as pd
import pytest
from random_rules import asked, choices, rule_file, some_answers

import whydx
from whydx.inference.explain.shown_rules import describe
from whydx.kb.rulefile.loader import loads
from whydx.kb.rulefile.schema import LANGUAGES
from whydx.views.render.reports import FORMATS, document_of
from whydx.views.wording import Words, catalogue

TWO = """format: 1
findings: {a: {values: [y, n]}, b: {values: [y, n]}, c: {values: [y, n]}}
diagnoses: {flu: {}, cold: {}}
"""


def told(thing):
    return FORMATS[".md"].render(document_of(thing)).decode()


def explained(rules, method="points", **answers):
    return whydx.Consultation(loads(f"method: {method}\n{TWO}rules: [{rules}]"), answers).explain()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_and_slots(language):
    def slots(texts):
        return {
            key: {slot for _, slot, _, _ in Formatter().parse(text) if slot}
            for key, text in texts.items()
            if not key.startswith("refused_")  # English passes on the reason that it is given
        }

    assert catalogue(language).keys() == catalogue("en").keys()
    assert slots(catalogue(language)) == slots(catalogue("en"))
    assert all(unicodedata.is_normalized("NFC", text) for text in catalogue(language).values())


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), (0.0004, "0,04%"), (0.056, "5,6%"), (0.5, "50%"), (0.9996, "99,96%"), (1, "100%")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, shown):
    assert Words("vi").percent(share) == shown


def test_what_is_said_holds_however_the_case_is_completed():
    checked = set()
    for seed in range(120):
        kb, draw = rule_file(seed), random.Random(seed)
        consultation, answers = whydx.Consultation(kb), some_answers(kb, draw)
        consultation.restart(answers)
        explanation = consultation.explain()
        text, first = told(explanation), re.search(r"## Because\n\n- \*\*(\w+)", told(explanation))
        assert (first and first[1]) == explanation.decided_by
        assert ("No probability is given" in text) == (explanation.probability is None)
        assert ("| Probability |" in text) == bool(explanation.diagnosis and explanation.probability)
        for candidate in explanation.ranking:
            figures = re.findall(rf"\b{candidate.title}(?:,| \|) ((?:over |under )?\d+%)", text)
            assert len(set(figures)) <= 1
        for own, leader in re.findall(r"it has (\S+) points against (\S+)", text):
            assert float(own) < float(leader)
        assert "{" not in text + told(
            replace(explanation, rule_file=replace(explanation.rule_file, language="vi"))
        )
        beaten = re.findall(r"^\| (\w+) .* cannot lead", text, re.M)
        for _ in range(4):
            consultation.restart({f.name: draw.choice(choices(f)) for f in asked(kb)} | answers)
            complete = consultation.explain(brief=True)
            assert complete.diagnosis not in beaten
            if "No further answer could put another diagnosis ahead" in text:
                assert complete.leading == explanation.diagnosis
                checked.add(kb.method)
    assert checked == {"points", "first-match", "cmar", "cpar"}


def test_a_first_match_names_the_rule_that_came_first():
    rules = "{id: A, if: {a: y}, then: flu}, {id: B, if: {b: y}, then: cold}, {id: C, if: {c: y}, then: flu}"
    text = told(explained(rules, "first-match", a="n", b="y", c="y"))
    assert "c \\[C\\] speaks for it, but b \\[B\\] comes earlier in the file" in text
    assert "Every rule is ruled out" in told(explained(rules, "first-match", a="n", b="n", c="n"))


def test_negative_points_count_against():
    rules = "{id: A, if: {a: y}, then: flu, points: -1}, {id: B, if: {b: y}, then: cold, points: -3}"
    explanation = explained(rules, a="y", b="y")
    assert explanation.decided_by is None and "## Because" not in told(explanation)
    assert "## Against it\n\n- **A**: a: speaks against flu" in told(explanation)


def test_an_unfamiliar_case_says_where_its_rules_point_but_has_no_probability():
    kb = whydx.load("dermatology")
    strange = whydx.Consultation(kb, {name: 3 for name, f in kb.findings.items() if f.labels}).explain()
    text = told(strange)
    assert f"Most unusual: {strange.unusual[0].title} is marked" in text
    assert f"The fired rules point to {max(strange.ranking, key=lambda c: c.total).title}." in text
    assert "robability" not in text and "stimate" not in text


FINDINGS = """format: 1
target: {target}
findings:
  skin_rash: {{values: [0, 1]}}
  sex: {{values: [0, 1]}}
  Do you smoke?: {{values: [yes, no]}}
  itching: {{type: number, values: [0, 1, 2, 3], labels: {{0: absent, 1: slight, 2: moderate, 3: marked}}}}
  vessels: {{type: number, values: [0, 1, 2, 3]}}
  heat: {{type: number, unit: °C}}
  nose: {{values: [clear, runny, blocked, bleeding, sore]}}
  ho: {{values: [không, khan, đờm]}}
diagnoses: ['{diagnosis}', other]
rules: [{{id: A, if: {{{conditions}}}, then: '{diagnosis}', points: 1}}]
"""


def described(conditions="sex: 1", diagnosis="flu", target="illness"):
    kb = loads(FINDINGS.format(conditions=conditions, diagnosis=diagnosis, target=target))
    return describe(kb, kb.rules[0])


@pytest.mark.parametrize(
    ("conditions", "language", "said"),
    [
        ("skin_rash: 0, itching: {at_least: 2}", "en", "itching at least moderate, and no skin rash"),
        ("ho: không, skin_rash: 1, nose: sore", "en", "skin rash, nose is sore, and no ho"),
        ("skin_rash: {not: 0}, itching: {at_most: 0}", "en", "skin rash, and no itching"),
        ("itching: {above: 0.5, below: 3}", "en", "itching at least slight but at most moderate"),
        ("sex: 0, vessels: {below: 1}", "en", "sex is 0, and vessels is 0"),
        ("'Do you smoke?': no", "en", "“Do you smoke?” no"),
        ("nose: [runny, blocked], skin_rash: 1", "en", "nose is either runny or blocked, and skin rash"),
        ("nose: {not: [clear, sore]}", "en", "nose is neither clear nor sore"),
        ("ho: {not: không}, heat: {above: 38.5}", "vi", "ho, và heat trên 38,5 °C"),
        ("ho: không", "vi", "không ho"),
        ("ho: {not: [không, khan]}", "vi", "ho: đờm"),
    ],
)
def test_conditions_read_as_a_person_says_them(conditions, language, said):
    assert Words(language).all_of(described(conditions).conditions, in_case=False) == said


@pytest.mark.parametrize(
    ("diagnosis", "target", "title"),
    [
        ("1", "brain_injury", "brain injury = 1"),
        ("yes", "brain_injury", "brain injury"),
        ("No", "brain_injury", "no brain injury"),
        ("không", "cúm", "không cúm"),
        ("no", "class", "class = no"),
        ("flu", "illness", "flu"),
    ],
)
def test_a_diagnosis_that_says_nothing_alone_gets_its_columns_name(diagnosis, target, title):
    assert described(diagnosis=diagnosis, target=target).then == title


def test_grade_0_of_a_learned_scale_reads_as_none():
    frame = pd.DataFrame({"itching": [0, 0, 1, 2, 3, 0] * 10, "excess": [-2, 0, 1, 2, 3, -1] * 10})
    labels = ["other", "other", "eczema", "eczema", "eczema", "other"] * 10
    said, signs = {}, {}
    for name in frame:
        kb = whydx.RuleClassifier("tree").fit(frame[[name]], labels).knowledge_base_
        signs[name] = whydx.Consultation(kb, {name: 0}).explain().answers[0].sign
        said[name] = {Words().all_of(describe(kb, rule).conditions, in_case=False) for rule in kb.rules}
    assert signs == {"itching": "absent", "excess": ""}
    assert said["itching"] <= {"itching", "no itching"} and said["itching"]
    assert all(re.fullmatch(r"excess (at most|above) 0", text) for text in said["excess"])
