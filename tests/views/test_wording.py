"""The explanation says only what is true, under every vote and in every language."""

import random
import re
import unicodedata
from dataclasses import replace
from string import Formatter

import pytest
from random_rules import asked, choices, rule_file, some_answers

import whydx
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
        text, fired = told(explanation), [rule.id for rule in explanation.fired if rule.diagnosis]
        assert ("No probability is given" in text) == (explanation.probability is None)
        assert ("| Probability |" in text) == (explanation.probability is not None)
        assert "{" not in text + told(
            replace(explanation, rule_file=replace(explanation.rule_file, language="vi"))
        )
        for rule in re.findall(r"Rule (\w+) (?:decided|is the first)", text):
            assert rule == next(r.id for r in kb.rules if r.id in fired)
        for name in re.findall(r"\*\*(\w+)\*\*: no rule concludes it", text):
            assert not any(rule.diagnosis == name for rule in kb.active_rules)
        beaten = re.findall(r"^\| (\w+) .* cannot lead", text, re.M)
        for _ in range(4):
            consultation.restart({f.name: draw.choice(choices(f)) for f in asked(kb)} | answers)
            complete = consultation.explain(brief=True)
            assert complete.diagnosis not in beaten
            if "No further answer could put another diagnosis ahead" in text:
                assert complete.leading == explanation.diagnosis
                checked.add(kb.method)
    assert checked == {"points", "first-match", "cmar", "cpar"}


def test_a_first_match_has_not_decided_while_an_earlier_rule_is_open():
    rules = "{id: A, if: {a: y}, then: flu}, {id: B, if: {b: y}, then: cold}, {id: C, if: {c: y}, then: flu}"
    assert "Rule B decided" in told(explained(rules, "first-match", a="n", b="y", c="y"))
    waiting = explained(rules, "first-match", b="y", c="y")
    assert "decided" not in told(waiting).replace("undecided", "")
    overruled = replace(
        waiting, diagnosis="flu", status="probable", decided_by="C", ranking=waiting.ranking[::-1]
    )
    assert "Rule C fired for it, but after B" in told(overruled)
    assert "B fired, but earlier rules that are still open" in told(overruled)
    assert "Every rule is ruled out" in told(explained(rules, "first-match", a="n", b="n", c="n"))


def test_negative_points_count_against():
    rules = "{id: A, if: {a: y}, then: flu, points: -1}, {id: B, if: {b: y}, then: cold, points: -3}"
    text = told(explained(rules, a="y", b="y"))
    assert "## Rules that fired against flu" in text and "counted most" not in text
    assert "**cold**: B counted against it" in text
    assert "| B (cold): b is y | for flu | +3.0 |" in text


def test_an_unfamiliar_case_has_candidates_but_no_probability():
    kb = whydx.load("dermatology")
    strange = whydx.Consultation(kb, {name: 3 for name, f in kb.findings.items() if f.labels}).explain()
    text = told(strange)
    assert f"Most unusual: {strange.unusual[0].title} is marked" in text
    assert f"Candidates: {strange.ranking[0].title}" in text
    assert "robability" not in text
    assert all("support" in line for line in text.splitlines() if "%" in line)
