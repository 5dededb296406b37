"""The exports, run in the engines that they are written for."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import clips
import pytest
from export_engines import Clips, Ours, Pmml, Result, complete_cases, generated
from openpyxl import load_workbook
from typer.testing import CliRunner

import whydx
from whydx.cli import app
from whydx.inference.export import clips as clips_writer
from whydx.inference.export.formats import exported
from whydx.inference.export.pmml import NAMESPACE
from whydx.kb.errors import InputError
from whydx.kb.rulefile.loader import BUNDLED, loads
from whydx.kb.rulefile.schema import VOTE_NAMES
from whydx.kb.tables import read_cases
from whydx.miner.learn import learn
from whydx.miner.method import Settings

engines = pytest.mark.parametrize("engine", [Clips, Pmml])

CLINIC = """
format: 1
findings:
  temperature: {type: number, range: [30, 45]}
  cough: {values: [yes, no]}
  sputum: {values: [clear, bloody], ask_if: {cough: yes}}
  unused: {values: [yes, no]}
  fever: {values: [yes, no], derived: true}
diagnoses:
  cold: {cases: 10, advice: Rest.}
  flu: {cases: 30}
  other: {cases: 20}
rules:
  - {id: F, if: {temperature: {at_least: 38}}, then: {fever: yes}}
  - {id: C1, if: {cough: yes}, then: cold, points: 0.1}
  - {id: C2, if: {sputum: clear}, then: cold, points: 0.2}
  - {id: C3, if: {fever: no}, then: cold, points: 1}
  - {id: U1, if: {fever: yes, cough: yes}, then: flu, points: 0.3}
  - {id: A, if: {sputum: {not: clear}}, alert: See a doctor.}
"""


def assert_agreement(engine, kb, cases):
    ours = Ours(kb)
    for case in cases:
        expected, got = ours(case), engine(case)
        assert got == expected, case
        assert got.probability == pytest.approx(expected.probability, abs=1e-8)


@engines
@pytest.mark.parametrize("method", VOTE_NAMES)
def test_generated_files_with_awkward_names(engine, method, tmp_path):
    for seed in range(16):
        kb = generated(seed, method)
        assert_agreement(engine(kb, tmp_path), kb, complete_cases(kb, 10))


@engines
@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED.glob("*.yaml")))
def test_bundled_files(engine, name, tmp_path):
    kb = whydx.load(name)
    assert_agreement(engine(kb, tmp_path), kb, complete_cases(kb, 30))


@pytest.fixture(scope="module", params=["cba", "cmar", "cpar", "tree"])
def learned(request):
    cases = read_cases(BUNDLED / "dermatology.csv", "disease")
    settings = Settings(max_conditions=2) if request.param in ("cba", "cmar") else None
    complete = [
        case for case in map(cases.answers, range(0, len(cases), 12)) if len(case) == len(cases.findings)
    ]
    return learn(cases, request.param, settings).kb, complete


@engines
def test_learned_files(engine, learned, tmp_path):
    kb, cases = learned
    assert_agreement(engine(kb, tmp_path), kb, cases)


@engines
def test_a_tie_goes_to_the_commoner_diagnosis_despite_rounding(engine, tmp_path):
    run = engine(loads(CLINIC), tmp_path)
    assert run({"temperature": 38.0, "cough": "yes", "sputum": "clear"}).leading == "flu"  # 0.1 + 0.2 = 0.3
    assert run({"temperature": 38.0, "cough": "no"}) == Result("flu")
    assert run({"temperature": 37.0, "cough": "yes", "sputum": "bloody"}) == Result("cold", {"A"})


@engines
def test_rules_that_decide_or_exclude_have_the_last_word(engine, tmp_path):
    overrides = """
  - {id: G1, if: {sputum: bloody}, then: other, decides: true}
  - {id: G2, if: {temperature: {above: 41}}, excludes: [flu, other]}
"""
    run = engine(loads(CLINIC.replace("cases: 20", "flag_at: 90%") + overrides), tmp_path)
    assert run({"temperature": 37.0, "cough": "yes", "sputum": "bloody"}) == Result("other", {"A"}, {"other"})
    assert run({"temperature": 42.0, "cough": "no"}) == Result("cold")
    assert run({"temperature": 42.0, "cough": "yes", "sputum": "bloody"}) == Result(None, {"A"})


@engines
@pytest.mark.parametrize("case", [{"cough": "no"}, {"temperature": 37.0, "cough": "yes"}, {}])
def test_a_missing_answer_gives_no_diagnosis(engine, case, tmp_path):
    result = engine(loads(CLINIC), tmp_path)(case)
    assert (result.leading, result.probability) == (None, None)


@pytest.mark.parametrize(
    "case", [{"temperature": 37.0, "cough": "Yes!"}, {"temperature": 98.6, "cough": "no"}]
)
def test_an_impossible_answer_gives_no_diagnosis(case, tmp_path):
    assert Pmml(loads(CLINIC), tmp_path)(case).leading is None
    with pytest.raises((ValueError, clips.CLIPSError)):
        Clips(loads(CLINIC), tmp_path)(case)


def test_clips_says_why_it_gives_no_verdict(tmp_path):
    run = Clips(loads(CLINIC), tmp_path)
    run({"temperature": 37.0, "cough": "yes"})
    assert run.facts("refused") == [{"reason": "missing answer", "finding": "sputum"}]
    run.environment.reset()
    run.tell({"temperature": 37.0, "cough": "no"})
    run.tell({"temperature": 39.0, "cough": "no"})
    run.environment.run()
    assert [fact["reason"] for fact in run.facts("refused")] == ["more than one case"]
    assert not run.facts("verdict")


def test_clips_takes_whole_numbers_for_grades(tmp_path):
    kb = whydx.load("dermatology")
    run = Clips(kb, tmp_path)
    for case in complete_cases(kb, 5):
        whole = {
            name: int(v) for name, v in case.items() if kb.findings[name].numeric and kb.findings[name].values
        }
        assert whole and run(case | whole) == run(case)


def test_pmml_has_counts_only_while_they_are_true(learned):
    kb, _ = learned
    edited = replace(kb.rules[0], conditions=kb.rules[1].conditions, diagnosis=kb.rules[1].diagnosis)
    kb = replace(kb, method="first-match", rules=(edited, *kb.rules[1:]))
    first, second, *_ = ElementTree.fromstring(exported(kb, ".pmml")).iter(f"{{{NAMESPACE}}}SimpleRule")
    assert "confidence" not in first.attrib and "nbCorrect" not in first.attrib
    assert (int(second.get("nbCorrect")), int(second.get("recordCount"))) == kb.rules[1].counts[:2]


@pytest.mark.parametrize("suffix", [".clp", ".pmml"])
def test_a_control_character_is_refused_by_name(suffix):
    kb = loads(CLINIC)
    kb = replace(kb, rules=(*kb.rules[:-1], replace(kb.rules[-1], alert="See\ba doctor")))
    with pytest.raises(InputError, match=r"cannot express the control character '\\x08' in rule 'A'"):
        exported(kb, suffix)


def test_more_steps_than_clips_has_saliences_are_refused(monkeypatch):
    monkeypatch.setattr(clips_writer, "MOST_SALIENCE", 3)
    with pytest.raises(InputError, match="CLIPS cannot express an order among 3 or more rules"):
        exported(loads(CLINIC), ".clp")


def export(*arguments):
    return CliRunner().invoke(app, ["export", *map(str, arguments)], catch_exceptions=False)


def test_the_command_names_what_it_leaves_behind(tmp_path):
    rules, output = tmp_path / "clinic.yaml", tmp_path / "clinic.CLP"
    rules.write_text(CLINIC + "min_probability: 80%\n")
    summary = json.loads(export(rules, "-o", output, "--json").stdout)
    assert (summary["rules"], summary["left_behind"]) == (6, ["advice", "'min_probability'"])
    assert "; Left behind: advice, 'min_probability'." in output.read_text()


def test_the_command_keeps_an_existing_file_and_refuses_other_formats(tmp_path):
    output = tmp_path / "flu.pmml"
    output.write_text("notes")
    with pytest.raises(InputError, match="--force"):
        export("flu", "-o", output)
    assert output.read_text() == "notes"
    export("flu", "-o", output, "--force")
    assert "<RuleSetModel" in output.read_text()
    with pytest.raises(InputError, match=r"\.xlsx .* \.clp .* \.pmml"):
        export("flu", "-o", Path(tmp_path, "flu.drl"))


def test_the_sheet_has_every_rule_in_words_and_no_stale_figures(tmp_path):
    kb, rules, output = whydx.load("flu"), tmp_path / "flu.yaml", tmp_path / "flu.xlsx"
    first, second = kb.rules[:2]
    edited = replace(first, id="=1+1", diagnosis=next(d for d in kb.diagnoses if d != first.diagnosis))
    replace(kb, rules=(edited, *kb.rules[1:])).save(rules)
    export(rules, "-o", output)
    sheet = load_workbook(output)["Rules"]
    header, *rows = sheet.values
    stale, counted, *_ = (dict(zip(header, row, strict=True)) for row in rows)
    assert len(rows) == len(kb.rules) and (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert stale["Confidence"] is None and "edited since" in stale["Remarks"]
    assert counted["Confidence"] == pytest.approx(second.counts.confidence)
    assert second.conditions[0].finding in counted["If"]
