import itertools
import json
import random

import pandas as pd
import pytest
import yaml
from rule_files import FIRST_LINE, clinic, rule_file
from typer.testing import CliRunner

from whydx.cli import app
from whydx.inference.check.coverage import Search
from whydx.inference.check.examples import check_text
from whydx.inference.consultation import Consultation
from whydx.inference.rule_arrays import Rulebook
from whydx.kb.checks.subsumption import can_hold, positions, wider_rules
from whydx.kb.conditions import Between, OneOf
from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import bundled_names, load
from whydx.kb.rulefile.starter import SCHEMA_FILE, start
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.tables import read_cases
from whydx.miner.learn import learn
from whydx.miner.method import Settings

A, B, C = range(FIRST_LINE, FIRST_LINE + 3)


def found(text, but=("unused", "uncovered")):
    return [(n.line, n.kind, n.is_problem) for n in check_text(text).notices if n.kind not in but]


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_files_pass(name):
    assert found(load(name).text, but=["unused"] * (name == "flu")) == []


@pytest.mark.parametrize("name", ["respiratory", "respiratory-vi", "starter"])
def test_written_files_invent_no_figures_and_their_examples_hold_in_a_consultation(name):
    kb = load(name)
    assert not kb.frequencies and not any(rule.counts or rule.stated_confidence for rule in kb.rules)
    assert [Consultation(kb, e.answers).explain().diagnosis for e in kb.examples] == [
        e.expect for e in kb.examples
    ]


@pytest.mark.parametrize(
    "conditions",
    [
        "temperature: {above: 39, below: 38}",
        "temperature: {above: 39, at_most: 39}",
        "temperature: {above: 45}",
        "rash: {not: [yes, no]}",
        "fever: yes, temperature: {below: 38}",
    ],
)
def test_conditions_that_cannot_hold(conditions):
    assert found(rule_file(f"{conditions} -> flu")) == [(A, "impossible", True)]


def test_conditions_that_only_just_hold():
    assert found(rule_file("temperature: {at_least: 45} -> flu", "fever: yes, temperature: 38 -> cold")) == []


def test_a_derived_value_whose_rule_is_off():
    text = rule_file("fever: yes -> flu").replace("id: hot,", "id: hot, enabled: false,")
    assert found(text) == [(A, "impossible", True)]


@pytest.mark.parametrize(
    ("first", "second", "in_order", "adding"),
    [
        ("cough: [dry, wet] -> flu", "cough: {not: none} -> flu", ("duplicate", True), ("duplicate", True)),
        ("cough: dry -> flu", "cough: dry -> cold", ("contradiction", True), ("contradiction", False)),
        ("cough: dry -> flu", "cough: dry, rash: no -> flu", ("unreachable", True), ("subsumed", False)),
        ("temperature: {above: 38} -> flu", "temperature: {above: 39} -> cold", ("unreachable", True), None),
        ("temperature: {above: 39} -> flu", "temperature: {at_least: 39} -> cold", None, None),
    ],
)
def test_what_an_overlap_means_depends_on_the_method(first, second, in_order, adding):
    for method, expected in ("first-match", in_order), ("points", adding), ("cmar", adding):
        assert found(rule_file(first, second, method=method)) == ([(B, *expected)] if expected else [])


def test_a_note_answers_a_remark_and_a_rule_that_is_off_is_not_compared():
    assert found(rule_file("cough: dry -> flu", "cough: dry, rash: no -> flu, note: meant")) == []
    assert found(rule_file("cough: dry -> flu", "cough: dry -> flu, enabled: false")) == []


def test_rules_that_the_earlier_ones_cover_between_them():
    text = rule_file("rash: yes -> flu", "rash: no -> cold", "cough: dry -> flu", method="first-match")
    assert found(text) == [(C, "unreachable", False)]


def test_deriving_rules_go_in_order_under_every_method():
    text = rule_file("{id: A, if: {temperature: {above: 40}}, then: {fever: no}}", "fever: yes -> flu")
    assert found(text) == [(A, "unreachable", True)]


def test_unused_names():
    notices = check_text(rule_file("fever: yes, cough: dry -> flu")).notices
    unused = [(n.message.split(":")[0], n.is_problem) for n in notices if n.kind == "unused"]
    assert unused == [("finding 'rash'", False), ("diagnosis 'cold'", True)]
    fallback = rule_file(
        "fever: yes, cough: dry, rash: no -> flu", method="first-match", tail="default: cold"
    )
    assert found(fallback, but=()) == []


def test_a_column_too_sparse_for_frequencies_is_no_noise_but_an_added_finding_is_remarked_on(tmp_path):
    frame = pd.read_csv(clinic(tmp_path / "c.csv"))
    frame.loc[:3, "biopsy"] = ["x", "y", "x", "y"]
    text = to_yaml(kb := learn(read_cases(frame, "illness"), "cba", Settings(min_support=0.1)).kb)
    assert "biopsy" in kb.findings and check_text(text).notices == []
    added = check_text(text.replace("findings:\n", "findings:\n  travel: {values: [yes, no]}\n"))
    assert "'travel': No rule uses it" in added.remarks[0].message


def test_all_problems_come_at_once_and_none_follows_from_another():
    rules = ["cuogh: dry, rash: no -> cold", "fever: yes -> flu", "fever: yes -> flu"]
    text = rule_file(*rules, "{id: D, if: {fever: no}, then: {fever: yes}}", tail="nmae: x\n")
    kinds = [(A, "invalid"), (C, "duplicate"), (C + 1, "invalid"), (C + 2, "invalid")]
    assert found(text, but=()) == [(*kind, True) for kind in kinds]


def test_examples():
    examples = """examples:
      - {name: right, answers: {temperature: 39}, expect: flu, alerts: []}
      - {name: wrong, answers: {temperature: 39}, expect: cold}
      - {name: unsure, answers: {temperature: 39}, status: undecided, alerts: [C]}
      - {name: idle, answers: {}}
    """
    alert = "{id: C, if: {rash: yes}, alert: Look.}"
    checked = check_text(rule_file("fever: yes -> flu", "fever: no -> cold", alert, tail=examples))
    assert [problem.message for problem in checked.problems] == [
        "example wrong: It expects 'cold', but 'flu' is named. Rules that fired: A.",
        "example unsure: Alerts expected: C. Alerts raised: none.",
        "example unsure: It expects the status 'undecided', but that is 'settled'.",
        "example idle: It expects nothing. Add 'expect', 'status' or 'alerts'.",
    ]
    assert checked.unexercised == ["B", "C"]


def test_the_example_of_an_uncovered_combination_gets_no_diagnosis():
    checked = check_text(rule_file("fever: yes -> flu", "temperature: {at_most: 37.5} -> cold"))
    [message] = [notice.message for notice in checked.notices if notice.kind == "uncovered"]
    answers = yaml.safe_load(message[message.index("{") : message.index("}") + 1])
    assert 37.5 < answers["temperature"] < 38
    assert Consultation(checked.kb, answers).explain().diagnosis is None


FINDINGS = {
    "a": Finding("a", ("x", "y", "z")),
    "b": Finding("b", ("x", "y")),
    "n": Finding("n", numeric=True, range=(0, 3)),
    "g": Finding("g", ("0", "1", "2"), numeric=True),
}
ANSWERS = {"a": "xyz", "b": "xy", "n": [n / 2 for n in range(7)], "g": [0.0, 1.0, 2.0]}


def random_rules(draw, number):
    def condition(name):
        if not FINDINGS[name].numeric:
            return OneOf(name, tuple(draw.sample(ANSWERS[name], draw.randint(1, 2))), draw.random() < 0.3)
        return Between(
            name, draw.randint(-1, 2), draw.randint(1, 4), draw.random() < 0.5, draw.random() < 0.5
        )

    drawn = (tuple(map(condition, draw.sample(list(FINDINGS), draw.randint(1, 3)))) for _ in range(number))
    return [
        Rule(str(r), c, "d") for r, c in enumerate(drawn) if all(can_hold(FINDINGS[x.finding], x) for x in c)
    ]


def firing(rule, blanks):
    cases = itertools.product(*([*answers, *[None] * blanks] for answers in ANSWERS.values()))
    return {case for case in cases if all(c.holds(case["abng".index(c.finding)]) for c in rule.conditions)}


@pytest.mark.parametrize("seed", range(10))
def test_wider_rules_agree_with_trying_every_case(seed):
    rules = random_rules(random.Random(seed), 40)
    cases = [firing(rule, blanks=True) for rule in rules]
    for r, wider in enumerate(wider_rules(FINDINGS, rules)):
        assert list(positions(wider)) == [o for o, other in enumerate(cases) if o != r and cases[r] <= other]


def test_coverage_agrees_with_trying_every_case():
    outcomes = set()
    for seed in range(60):
        rules = random_rules(random.Random(seed), 14)
        covered = set().union(*(firing(rule, blanks=False) for rule in rules))
        gap = Search(Rulebook(KnowledgeBase(FINDINGS, {"d": Diagnosis("d")}, tuple(rules)))).uncovered()
        outcomes.add(gap is None)
        assert (gap is None) == (len(covered) == 3 * 2 * 7 * 3)
        assert not gap or not any(all(case["abng".index(n)] == v for n, v in gap.items()) for case in covered)
    assert outcomes == {True, False}


def test_one_duplicate_is_found_among_five_thousand_rules():
    bands = [f"{{above: {30 + n / 500}, at_most: {30 + (n + 1) / 500}}}" for n in [*range(5000), 1234]]
    rules = [f"{{id: N{n}, if: {{temperature: {band}}}, then: flu}}" for n, band in enumerate(bands)]
    assert found(rule_file(*rules, method="first-match", tail="default: cold")) == [
        (A + 5000, "duplicate", True)
    ]


def test_the_command_fails_on_problems_but_not_on_remarks(tmp_path):
    path = tmp_path / "r.yaml"
    path.write_text(rule_file("fever: yes -> flu", "cough: dyr -> cold"))
    result = CliRunner().invoke(app, ["check", str(path)])
    assert result.exit_code == 1 and result.output.startswith(f"{path}:7: remark: finding 'rash'")
    assert f"\n{path}:{B}: rule B: 'dyr' is not a value" in result.output
    path.write_text(path.read_text().replace("dyr", "dry"))
    result = CliRunner().invoke(app, ["check", str(path), "--json"])
    data = json.loads(result.output)
    assert (result.exit_code, data["problems"], len(data["remarks"])) == (0, [], 2)


def test_each_rule_is_tried_on_cases(tmp_path):
    path, table = tmp_path / "r.yaml", clinic(tmp_path / "c.csv", 60)
    path.write_text(rule_file("fever: yes -> flu", "fever: no -> cold"))
    before = path.read_text()
    data = json.loads(CliRunner().invoke(app, ["check", str(path), "--cases", str(table), "--json"]).output)
    rows = dict(enumerate((line.split(",") for line in table.read_text().splitlines()[1:]), 2))
    hot = [row for row, cells in rows.items() if float(cells[0]) >= 38]
    rule = data["cases"]["rules"][1]
    assert (rule["matched"], rule["wrong_rows"]) == (len(hot), [row for row in hot if rows[row][4] != "flu"])
    wrong = [row for row, cells in rows.items() if cells[4] != ("flu" if row in hot else "cold")]
    assert [case["row"] for case in data["cases"]["wrong"]] == wrong
    assert path.read_text() == before


def test_init_copies_and_never_replaces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, copied, written in (
        (None, "starter", "rules"),
        ("Respiratory", *["respiratory"] * 2),
        ("ward", "starter", "ward"),
    ):
        start(name, None, schema=True, force=False)
        assert load(f"{written}.yaml") == load(copied)
    assert SCHEMA_FILE in (tmp_path / "ward.yaml").read_text().split("\n")[0]
    assert json.loads((tmp_path / SCHEMA_FILE).read_text())["required"]
    assert "full name: respiratory.yaml" in CliRunner().invoke(app, ["check", "respiratory"]).output
    (tmp_path / "ward.yaml").write_text("mine")
    for name, said in ("ward", "exists"), ("respiratry", "Did you mean 'respiratory'"):
        with pytest.raises(InputError, match=said):
            start(name, None, schema=False, force=False)
    assert (tmp_path / "ward.yaml").read_text() == "mine"


def override(name, conditions, ruling):
    then = f"excludes: {ruling}" if ruling.startswith("[") else f"then: {ruling}, decides: true"
    return f"{{id: {name}, if: {{{conditions}}}, {then}}}"


@pytest.mark.parametrize("method", ["points", "first-match"])
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("rash: yes", "flu"), ("cough: dry", "cold"), ("conflict", False)),
        (("rash: yes", "flu"), ("cough: dry", "[flu]"), ("conflict", False)),
        (("rash: yes", "[cold]"), ("cough: dry", "[flu]"), ("conflict", False)),
        (("rash: yes", "flu"), ("rash: yes, cough: dry", "[flu]"), ("conflict", True)),
        (("rash: yes, cough: dry", "flu"), ("rash: yes", "cold"), ("conflict", True)),
        (("rash: yes", "flu"), ("cough: dry", "[flu, cold]"), ("conflict", True)),
        (("rash: yes", "[flu]"), ("rash: yes", "[flu]"), ("duplicate", True)),
        (("rash: yes", "flu"), ("rash: no", "cold"), None),
        (("rash: yes", "flu"), ("rash: yes", "[cold]"), None),
        (("fever: yes", "flu"), ("temperature: {below: 37}", "cold"), None),
    ],
)
def test_rules_that_decide_or_exclude_and_can_disagree(method, first, second, expected):
    text = rule_file(override("A", *first), override("B", *second), method=method)
    assert found(text) == ([(B, *expected)] if expected else [])


def test_a_disagreement_names_answers_that_give_no_diagnosis():
    checked = check_text(rule_file(override("A", "rash: yes", "flu"), override("B", "cough: dry", "cold")))
    assert any("Both fire when rash = yes and cough = dry" in remark.message for remark in checked.remarks)
    assert Consultation(checked.kb, {"rash": "yes", "cough": "dry"}).explain().diagnosis is None


def test_a_rule_that_decides_is_reached_wherever_it_stands():
    rules = "rash: yes -> flu", "rash: no -> flu", override("C", "rash: yes, cough: dry", "cold")
    assert found(rule_file(*rules, method="first-match")) == []


def test_a_rule_against_a_diagnosis_contradicts_only_one_for_it():
    def against(name, diagnosis):
        return f"{{id: {name}, if: {{rash: yes}}, then: {diagnosis}, points: -2, confidence: 1%}}"

    assert found(rule_file("rash: yes -> flu", against("B", "cold"))) == []
    assert found(rule_file(against("A", "flu"), against("B", "cold"))) == []
    assert found(rule_file(against("A", "flu"), "rash: yes, cough: dry -> flu")) == []
    assert found(rule_file("rash: yes -> flu", against("B", "flu"))) == [(B, "contradiction", False)]


@pytest.mark.parametrize(
    ("share", "said"),
    [
        ("0", "Every case"),
        ("11%", "Every case"),
        ("13%", ""),
        ("88%", ""),
        ("89%", "over 88%"),
        ("1", "over 88%"),
    ],
)
def test_a_flag_that_cannot_work(share, said):
    """Two points either way give 1/(1 + e²) = 11.9%, and 88.1%."""
    text = rule_file("rash: yes -> flu", "cough: dry -> cold")
    checked = check_text(text.replace("[flu, cold]", f"{{flu: {{flag_at: {share}}}, cold: {{}}}}"))
    assert [said in problem.message for problem in checked.problems] == ([True] if said else [])
    assert any("Without frequencies" in remark.message for remark in checked.remarks)


def test_a_rule_against_is_right_on_the_cases_of_other_diagnoses(tmp_path):
    path, table = tmp_path / "r.yaml", clinic(tmp_path / "c.csv", 60)
    path.write_text(rule_file(override("A", "rash: yes", "[flu, cold]")))
    data = json.loads(CliRunner().invoke(app, ["check", str(path), "--cases", str(table), "--json"]).output)
    rash, rule = pd.read_csv(table).query("rash == 'yes'"), data["cases"]["rules"][1]
    assert (rule["matched"], rule["correct"]) == (len(rash), (rash.illness == "measles").sum())


@pytest.mark.parametrize(("tail", "said"), [("", "Không có lỗi nào"), ("name: 'x", "Chưa mở được tệp")])
def test_the_summary_follows_the_files_language(tail, said, tmp_path):
    (path := tmp_path / "r.yaml").write_text(load("respiratory-vi").text + tail, encoding="utf-8")
    assert said in CliRunner().invoke(app, ["check", str(path)]).output
