"""`whydx consult`, through a pipe and on a terminal."""

import json
import os
import subprocess
from pathlib import Path

import pexpect
import pytest
from running import COMMAND, run, run_apart

import whydx
from whydx.kb.answers import parse_answer, split_answer
from whydx.kb.model import Finding
from whydx.views.terminal.prompts import completions

RULES = """
format: 1
name: "[red]Made-up\\e[2J"
findings:
  temperature: {type: number, unit: °C, range: [30, 45]}
  pain: {values: [back, head], question: "Where does it hurt?"}
diagnoses: {flu: {advice: Rest.}, strain: }
rules:
  - {id: hot, if: {temperature: {above: 38.5}}, alert: Very hot.}
  - {id: R1, if: {pain: head, temperature: {at_least: 38}}, then: flu, points: 2}
  - {id: R2, if: {pain: back}, then: strain, points: 1, confidence: 80%}
"""
SYMPTOMS = """
format: 1
opening: What is the trouble?
findings:
  fever: {type: number, values: [0, 1], synonyms: [feverish]}
  cough: {values: [none, dry, wet]}
  chest pain: {values: [Unchecked, Checked]}
  back pain: {values: [no, yes]}
diagnoses: {flu: , strain: }
rules:
  - {id: heart, if: {chest pain: Checked}, alert: Get help.}
  - {id: R1, if: {fever: 1}, then: flu, points: 2}
  - {id: R2, if: {back pain: yes}, then: strain, points: 3}
"""
DOWN, UP, ENTER = "\x1b[B", "\x1b[A", "\r"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules.yaml").write_text(RULES, encoding="utf-8")
    Path("symptoms.yaml").write_text(SYMPTOMS, encoding="utf-8")


def answers(result):
    return {answer["finding"]: answer["value"] for answer in result["answers"]}


def test_piped_answers_with_a_decimal_comma():
    result = run("consult", "rules.yaml", "--json", typed="38,6\nHEAD\n").json
    assert (result["diagnosis"], result["status"], result["probability"]) == ("flu", "settled", None)
    assert [(alert["id"], alert["state"]) for alert in result["alerts"]] == [("hot", "raised")]


@pytest.mark.parametrize(("temperature", "raised"), [("38.4", False), ("38.5", False), ("38.51", True)])
def test_a_number_on_a_bound_falls_on_one_side(temperature, raised):
    result = run(
        "consult", "rules.yaml", "--no-input", "--json", "--answer", f"Temperature={temperature}"
    ).json
    assert bool(result["alerts"]) == raised


def test_back_leaves_no_trace_and_a_value_wins_over_a_command():
    undone = run("consult", "rules.yaml", "--json", typed="40\nwhy\n/back\n37\nback\n").json
    direct = run("consult", "rules.yaml", "--json", typed="37\nback\n").json
    assert {**undone, "date": ""} == {**direct, "date": ""}
    assert undone["diagnosis"] == "strain"


def test_an_alert_left_open_is_not_ruled_out():
    result = run("consult", "rules.yaml", typed="?\nback\n")
    assert result.out.startswith("Alert not ruled out: Very hot.")
    assert "confidence 80%" in result.out and "author's own" in result.out


@pytest.mark.parametrize("typed", ["37\nstop\nback\n", "37\n"])
def test_stopping_and_the_end_of_input_give_the_verdict_so_far(typed):
    result = run("consult", "rules.yaml", "--json", typed=typed).json
    assert (answers(result), result["status"]) == ({"temperature": 37}, "undecided")


def test_it_asks_only_what_can_still_matter():
    assert answers(run("consult", "flu", "--json", "--answer", "headache=severe", typed="normal\n").json) == {
        "headache": "severe"
    }


def test_the_explanation_gives_figures_as_shares_and_counts():
    out = run("consult", "flu", "--answer", "headache=severe", "--details").out
    assert "If headache is severe, then flu" in out
    assert "confidence 100% (2 of 2; 95% interval 34% to 100%)" in out and "support 33% (2 of 6)" in out
    assert out.count("no substitute for a clinician") == 1


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        (["--answer", "temprature=38"], "", "Did you mean 'temperature'?"),
        (["--answer", "pain=haed"], "", "Did you mean 'head'?"),
        (["--answer", "pain"], "", "NAME=VALUE"),
        ([], "why\n380\n", "standard input, line 2: 'temperature' must be from 30 to 45 °C"),
        (["--answer", "pain=head", "--answer", "Pain=back"], "", "two different answers: 'head' and 'back'"),
        (["--answer", "temperature=101 F"], "", "needs a number in °C"),
        (["--tell", "a" * 6000], "", "fewer words"),
        (["--save", "rules.yaml"], "", "another name"),
        (["--report", "visit.pdf"], "", ".html"),
        (["--resume", "rules.yaml"], "", "not a saved consultation"),
    ],
)
def test_bad_input_is_named(arguments, typed, message):
    result = run("consult", "rules.yaml", *arguments, typed=typed)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert Path("rules.yaml").read_text(encoding="utf-8") == RULES


def test_resuming_carries_on_and_checks_the_answers_against_changed_rules():
    run("consult", "rules.yaml", "--save", "visit.json", typed="44\nstop\n")
    resumed = run("consult", "rules.yaml", "--resume", "visit.json", "--json", typed="head\n")
    assert answers(resumed.json) == {"temperature": 44, "pain": "head"}
    assert "changed" not in resumed.err
    Path("rules.yaml").write_text(RULES.replace("45]", "43]"), encoding="utf-8")
    changed = run("consult", "rules.yaml", "--resume", "visit.json", "--json", "--no-input")
    assert answers(changed.json) == {}
    assert "has changed" in changed.err and "'temperature' no longer fits" in changed.err


def test_a_damaged_consultation_says_where():
    run("consult", "flu", "--save", "visit.json", "--answer", "headache=severe")
    saved = json.loads(Path("visit.json").read_text(encoding="utf-8"))
    saved["fired"][0]["support"] = "many"
    Path("visit.json").write_text(json.dumps(saved), encoding="utf-8")
    assert "damaged at 'fired.0.support'" in run("consult", "flu", "--resume", "visit.json").err


def test_a_comma_that_could_mark_thousands_is_refused_unless_the_range_decides():
    with pytest.raises(whydx.InputError, match=r"150000 or 150\.000"):
        parse_answer(Finding("platelets", numeric=True), "150,000")
    assert parse_answer(Finding("gravity", numeric=True, range=(1, 1.1)), "1,025") == 1.025


@pytest.mark.parametrize(("name", "value"), [("age>=65", "yes"), ("dose", ">=10")])
def test_a_name_or_a_value_may_hold_an_equals_sign(name, value):
    assert split_answer(f"{name}={value}", dict.fromkeys(["age>=65", "dose"])) == (name, value)


def test_consult_needs_no_heavy_library_and_leaves_python_as_it_was():
    check = """
import atexit, collections, logging, sys
heavy = lambda: {"pandas", "numba", "sklearn", "scipy"} & set(sys.modules)
traces = lambda: (logging.root.handlers, hasattr(collections, "Mapping"))
atexit.register(lambda: print(heavy(), *traces(), "experta" in sys.modules))
"""
    assert run_apart("consult", "dermatology", "--report", "r.html", before=check).out.endswith(
        "set() [] False True\n"
    )


def test_a_complaint_is_shown_as_understood_and_an_answer_corrects_it():
    told = [
        "--tell",
        "feverish, no back pain, pain, hiccups",
        "--answer",
        "back pain=y",
        "--answer",
        "back pain=1",
    ]
    result = run("consult", "symptoms.yaml", *told, "--no-input", "--json")
    assert answers(result.json) == {"fever": 1, "back pain": "yes"}
    assert result.json["complaint"]["not_understood"] == ["hiccups"]
    for said in ("Understood: fever", "Not understood: 'hiccups'", "It could mean chest pain"):
        assert said in result.err


def test_a_pipe_gets_no_opening_and_is_offered_yes_and_no():
    result = run("consult", "symptoms.yaml", "--json", typed="có\n" * 3)
    assert answers(result.json)["chest pain"] == "Checked"
    assert "trouble" not in result.err and "Chest pain? [no, yes]" in result.err and "Get help." in result.err


def test_a_sign_told_without_its_grade_is_asked_next_and_back_takes_back_all_that_was_told():
    typed = "tell fever and a cough\ndry\nback\nwet\n"
    assert answers(run("consult", "symptoms.yaml", "--json", typed=typed).json) == {
        "fever": 1,
        "cough": "wet",
    }
    typed = "tell fever, back pain, cough\nback\n"
    assert answers(run("consult", "symptoms.yaml", "--json", typed=typed).json) == {}


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        (["--answer", "nhiet do=38"], "", "Có phải là 'nhiệt độ'"),
        (["--answer", "nhiệt độ=380"], "", "nằm ngoài khoảng"),
        (["--answer", "sốt=có"], "", "do các luật suy ra"),
        (["--answer", "ho"], "", "TÊN=GIÁ TRỊ"),
        ([], "đúng\n", "dòng 1: 'đúng' không phải"),
    ],
)
def test_errors_follow_the_language_of_the_file(arguments, typed, message):
    assert message in run("consult", "respiratory-vi", *arguments, typed=typed).err


def test_the_patient_and_the_note_are_kept_on_resuming():
    run("consult", "flu", "--patient", "Bed 4", "--note", "Seen twice", "--save", "visit.json")
    result = run("consult", "flu", "--resume", "visit.json", "--note", "Better", "--json").json
    assert (result["patient"], result["note"]) == ("Bed 4", "Better")


@pytest.mark.parametrize("errors", [subprocess.DEVNULL, subprocess.STDOUT])
def test_files_are_written_though_nobody_reads_the_output(errors):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "consult", "flu", "--answer=headache=severe", "--report=r.md", "--save=visit.json"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=writing, stderr=errors)
    os.close(writing)
    assert "severe" in Path("r.md").read_text(encoding="utf-8") and Path("visit.json").exists()


def test_completion_takes_the_longest_beginning_and_one_name_for_each_finding():
    names = {
        "sore throat": "sore throat",
        "raw throat": "sore throat",
        "sore eyes": "eyes",
        "đau họng": "họng",
    }
    assert completions("fever and no sore th", names) == [("sore throat", 7)]
    assert completions("a cough,thr", names) == [("sore throat", 3)]
    assert completions("dau h", names) == [("đau họng", 5)]
    assert completions("sore throat ", names) == []


def terminal(*arguments):
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], "consult", *arguments], encoding="utf-8", timeout=60)


def test_on_a_terminal_with_arrow_keys():
    session = terminal("rules.yaml", "--save", "visit.json")
    session.expect_exact("[red]Made-up\ufffd[2J")
    for awaited, keys in [
        ("stop here", "99"),
        ("must be from 30 to 45", None),
        ("stop here", "39"),
        ("ALERT", None),
    ]:
        session.expect_exact(awaited)
        if keys:
            session.send(keys + ENTER)
    session.expect_exact("stop here")
    session.send(DOWN * 3 + UP + ENTER)
    session.expect_exact("Diagnosis: flu")
    session.expect(pexpect.EOF)
    saved = json.loads(Path("visit.json").read_text(encoding="utf-8"))
    assert answers(saved) == {"temperature": 39, "pain": "head"}


@pytest.mark.parametrize("nothing_else", ["", "n"])
def test_the_opening_is_completed_corrected_and_made_plain(nothing_else):
    session = terminal("symptoms.yaml", "--save", "visit.json")
    for awaited, keys in [
        ("What is the trouble?", "wet cough" + ENTER),
        ("Enter goes on", "back" + ENTER),
        ("What should it be?", "\x15pain, fev"),
        ("fever", "\t" + ENTER),
        ("none of these", DOWN + ENTER),
        ("Get help.", ""),
        ("Enter goes on", nothing_else + ENTER),
        ("stop here", "stop" + ENTER),
    ]:
        session.expect_exact(awaited)
        session.send(keys)
    session.expect(pexpect.EOF)
    saved = json.loads(Path("visit.json").read_text(encoding="utf-8"))
    assert answers(saved) == {"fever": 1, "chest pain": "Checked"}


def test_ctrl_c_leaves_cleanly_and_keeps_the_answers():
    session = terminal("rules.yaml", "--save", "visit.json", "--answer", "temperature=37")
    session.expect_exact("stop here")
    session.sendintr()
    session.expect(pexpect.EOF)
    session.close()
    assert session.exitstatus == 130 and "Traceback" not in session.before
    assert answers(json.loads(Path("visit.json").read_text(encoding="utf-8"))) == {"temperature": 37}


def test_a_fault_in_a_files_name_is_said_in_the_rule_files_language():
    result = run("consult", "respiratory-vi", "--save", "no/such/folder.json")
    assert result.status == 2 and "thư mục không tồn tại" in result.err
