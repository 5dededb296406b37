"""What a person deletes, renames or writes in a rule file outlasts `learn --update` and `recount`."""

import json
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from rule_files import clinic
from running import run, run_apart

from whydx.inference.consultation import Consultation
from whydx.kb.edit.marks import own_fingerprint
from whydx.kb.edit.record import shape_mark
from whydx.kb.files import locked
from whydx.kb.model import Rule
from whydx.kb.rulefile.loader import load
from whydx.miner.revise.rule_lists import _ordered

RULES, CASES = Path("rules.yaml"), Path("cases.csv")
UPDATE = ["learn", CASES, "-o", RULES, "--update", "--no-estimate"]
RECOUNT = ["recount", RULES, CASES]
either_command = pytest.mark.parametrize("command", [UPDATE, RECOUNT], ids=["update", "recount"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clinic(CASES)


def learn(method="cba", *options):
    result = run(
        "learn", CASES, "--target", "illness", "--method", method, "--no-estimate", "-o", RULES, *options
    )
    assert result.status == 0, result.err
    return load(RULES)


def after(command, *options):
    result = run(*command, *options)
    assert result.status == 0, result.err
    return load(RULES)


def edit(pattern, replacement, figures=False):
    """The figures at the end, which nobody need edit, are left unless asked for."""
    own, mark, rest = RULES.read_text().partition("\n# Written by")
    changed, times = re.subn(pattern, replacement, own)
    assert times
    RULES.write_text(changed + mark + (re.sub(pattern, replacement, rest) if figures else rest))


def without_record():
    """As release 0.1.0 wrote it."""
    kb = load(RULES)
    replace(kb, learned={k: v for k, v in kb.learned.items() if k in ("method", "bases", "default")}).save(
        RULES
    )


def uses(rule, finding):
    return any(condition.finding == finding for condition in rule.conditions)


@pytest.mark.parametrize("method", ["points", "cba", "cmar"])
def test_a_deleted_rule_stays_out_even_with_another_bound(method):
    kb = learn(method)
    shapes = [shape_mark(rule) for rule in kb.rules]
    alone = [rule for rule in kb.rules if shapes.count(shape_mark(rule)) == 1]
    deleted = [alone[-1], next(rule for rule in alone if uses(rule, "temperature"))]
    replace(kb, rules=tuple(rule for rule in kb.rules if rule not in deleted)).save(RULES)
    assert {rule.id for rule in after(UPDATE).rules} == {rule.id for rule in kb.rules if rule not in deleted}
    for seed in (1, 2):
        clinic(CASES, 300, seed)
        after(RECOUNT)
        new = after(UPDATE).rules
        assert not {*map(shape_mark, new)} & {*map(shape_mark, deleted)}
        assert not {rule.id for rule in new} & {rule.id for rule in deleted}


def test_a_new_rule_joins_those_of_its_diagnosis():
    def rules(*ids):
        return [Rule(name, (), diagnosis=name[0], mined="x") for name in ids]

    old, fresh = rules("a1", "b1", "b2", "d1"), rules("a1", "a2", "b2", "b3", "b1", "c1", "d1")
    ordered = [rule.id for rule in _ordered(old, fresh, set(), "points")]
    assert ordered == ["a1", "a2", "b3", "b1", "b2", "d1", "c1"]


def test_a_rule_deleted_from_a_file_without_a_record():
    kb = learn()
    replace(kb, rules=kb.rules[1:]).save(RULES)
    without_record()
    assert [after(UPDATE).rules for _ in range(2)] == [kb.rules[1:]] * 2


@pytest.mark.parametrize("recorded", [True, False])
def test_a_deleted_finding_stays_out_until_it_is_declared_again(recorded):
    kb = learn()
    if not recorded:
        without_record()
    figures = RULES.read_text().partition("\n# Written by")[1:]
    findings = {name: finding for name, finding in kb.findings.items() if name != "rash"}
    replace(kb, findings=findings, rules=tuple(r for r in kb.rules if not uses(r, "rash"))).save(RULES)
    RULES.write_text("".join([RULES.read_text().partition("\n# Written by")[0], *figures]))
    edit("\ndiagnoses:", "  travel: {values: [yes, no]}\n\ndiagnoses:")
    for command in RECOUNT, UPDATE, UPDATE:
        assert "rash" not in after(command).text
    edit("\nfindings:", "\nfindings:\n  rash: {values: [yes, no]}")
    assert "rash" in after(UPDATE).frequencies


def test_a_deleted_diagnosis_stays_out_and_can_be_merged_into_another():
    kb, sizes = learn("points"), pd.read_csv(CASES).illness.value_counts()
    diagnoses = {name: diagnosis for name, diagnosis in kb.diagnoses.items() if name != "measles"}
    replace(kb, diagnoses=diagnoses, rules=tuple(r for r in kb.rules if r.diagnosis != "measles")).save(RULES)
    assert f"{sizes.measles} rows with 'measles'" in run(*UPDATE).out
    assert "measles" not in after(UPDATE).text
    edit("\n  flu:\n", "\n  flu:\n    in_tables: [flu, measles]\n")
    assert after(UPDATE).diagnoses["flu"].cases == sizes.flu + sizes.measles


RENAMES = {
    "diagnosis": ("flu", "influenza", "influenza", "in_tables: flu"),
    "number": ("temperature", "body heat", "body heat", "in_tables: temperature"),
    "category": ("rash", "spots", "spots", "in_tables: rash"),
    "value": ("wet", "productive", "cough", "values_in_tables: {productive: wet}"),
}


@either_command
@pytest.mark.parametrize("how", ["declarations", "everywhere", "no record"])
@pytest.mark.parametrize("kind", RENAMES)
def test_a_rename_stops_the_command_and_is_followed_once_stated(kind, how, command):
    old, new, entry, statement = RENAMES[kind]
    kb = learn()
    if how == "no record":
        without_record()
    edit(rf"\b{old}\b", new, figures=how != "declarations")
    before, refused = RULES.read_text(), run(*command)
    assert refused.status == 2 and f"`{statement}`" in " ".join(refused.err.split())
    assert RULES.read_text() == before
    edit(f"\n  {entry}:\n", f"\n  {entry}:\n    {statement}\n")
    assert [(r.id, r.counts) for r in after(command).rules] == [(r.id, r.counts) for r in kb.rules]
    assert run(*UPDATE, "--json").json["kept"] == [] and run("check", RULES).status == 0
    followed = load(RULES)
    assert (len(followed.findings), len(followed.diagnoses)) == (len(kb.findings), len(kb.diagnoses))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("flu", "grippe", "in_tables: grippe"),
        ("rash", "spots", "in_tables: spots"),
        ("wet", "moist", "{wet: moist}"),
    ],
)
def test_a_rename_in_the_table_stops_it_too(old, new, said):
    learn()
    CASES.write_text(CASES.read_text().replace(old, new))
    assert all(said in " ".join(run(*command).err.split()) for command in (UPDATE, RECOUNT))


def test_what_is_no_rename_can_be_said_so():
    learn()
    CASES.write_text(CASES.read_text().replace("measles", "rubella"))
    assert "`in_tables: measles`" in " ".join(run(*UPDATE).err.split())
    edit("\n  measles:\n", "\n  measles:\n    in_tables: measles\n")
    assert list(after(UPDATE).diagnoses) == ["cold", "flu", "measles", "rubella"]


def test_a_deleted_rule_stays_out_after_a_rename():
    kb = learn()
    deleted = next(rule for rule in kb.rules if rule.diagnosis == "flu")
    replace(kb, rules=tuple(rule for rule in kb.rules if rule is not deleted)).save(RULES)
    edit(r"\bflu\b", "influenza")
    edit("\n  influenza:\n", "\n  influenza:\n    in_tables: flu\n")
    assert [len(after(UPDATE).rules) for _ in range(2)] == [len(kb.rules) - 1] * 2


@either_command
@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(
    ("pattern", "replacement", "threshold"),
    [
        (r"(?s)\nevidence:.*", "\n", None),
        (r"(evidence:)\n.*", r"\1", None),
        (r"(evidence:\n  threshold:).*", r"\1 9.5", 9.5),
    ],
    ids=["section deleted", "line deleted", "changed"],
)
def test_a_changed_or_deleted_threshold_stays(pattern, replacement, threshold, recorded, command):
    assert learn().evidence
    if not recorded:
        without_record()
    RULES.write_text(re.sub(pattern, replacement, RULES.read_text()))
    for size in 200, 30, 300:
        evidence = after(command).evidence if clinic(CASES, size) else None
        assert (evidence and evidence.threshold) == threshold


def test_an_untouched_threshold_follows_the_cases():
    learn()
    clinic(CASES, 30)
    assert after(RECOUNT).evidence is None
    clinic(CASES, 400, seed=3)
    threshold = after(RECOUNT).evidence.threshold
    assert threshold == learn("cba", "--force").evidence.threshold


def injuries():
    draw, rows = random.Random(0), []
    for _ in range(1500):
        signs = [draw.random() < share for share in (0.04, 0.2, 0.15, 0.3)]
        risk = 0.02 + 0.5 * signs[0] + 0.2 * (signs[1] and signs[2]) + 0.05 * signs[3]
        rows.append(["yes" if sign else "no" for sign in (*signs, draw.random() < risk)])
    pd.DataFrame(rows, columns=["fracture", "vomiting", "amnesia", "elderly", "illness"]).to_csv(
        CASES, index=False
    )


@pytest.mark.parametrize("conditions", ["fracture: yes", "amnesia: yes, elderly: no"])
def test_written_points_add_on_top_of_the_learned_ones(conditions):
    injuries()
    kb = learn("points")
    edit("\nrules:\n", f"\nrules:\n  - {{id: mine, if: {{{conditions}}}, then: yes, points: 5}}\n")
    patient = {"fracture": "yes", "vomiting": "no", "amnesia": "yes", "elderly": "no"}
    before, new = Consultation(load(RULES), patient).explain(), after(UPDATE)
    assert new.rules[1:] == kb.rules and new.diagnoses == kb.diagnoses and new.rules[0].points == 5
    now = Consultation(new, patient).explain()
    assert (now.diagnosis, now.probability) == ("yes", before.probability)
    assert run("check", RULES).status == 0


def test_a_rule_that_began_as_a_pasted_copy_leaves_its_original_alone():
    kb = learn("points")
    other = next(name for name in kb.diagnoses if name != kb.rules[0].diagnosis)
    replace(kb, rules=(*kb.rules, replace(kb.rules[0], id="mine", diagnosis=other))).save(RULES)
    assert after(UPDATE).rules[:-1] == kb.rules


@pytest.mark.parametrize("method", ["points", "cba"])
def test_rules_that_decide_or_exclude_and_the_wording_stay(method):
    learn(method)
    own = "  - {id: G1, if: {rash: yes}, then: measles, decides: true}\n"
    own += "  - {id: G2, if: {cough: wet}, excludes: flu}\n"
    edit("\nrules:\n", f"\nopening: What is wrong?\nmin_probability: 70%\nrules:\n{own}")
    edit("\n  measles:\n", "\n  measles:\n    code: B05\n    flag_at: 12%\n")
    edit("\n  rash:\n", "\n  rash:\n    question: Any spots?\n    synonyms: [spots]\n")
    old = load(RULES)
    clinic(CASES, 300, seed=1)
    for command in RECOUNT, UPDATE, [*RECOUNT, "--refit"] if method == "points" else UPDATE:
        new = after(command)
        rules = {rule.id: rule for rule in new.rules}
        assert rules["G2"] == old.rules[1] and rules["G1"].decides and rules["G1"].points is None
        assert (new.opening, new.min_probability, new.findings) == (old.opening, 0.7, old.findings)
        assert (new.diagnoses["measles"].code, new.diagnoses["measles"].flag_at) == ("B05", 0.12)


def test_held_out_figures_go_when_they_are_of_other_rules():
    assert run("learn", CASES, "--target", "illness", "--method", "cba", "-o", RULES).status == 0
    kb = load(RULES)
    assert kb.expected.accuracy and after(RECOUNT).expected == kb.expected
    replace(kb, rules=kb.rules[1:]).save(RULES)
    assert after(RECOUNT).expected.accuracy is None
    kb.save(RULES)
    clinic(CASES, 300, seed=1)
    assert (after(UPDATE).expected.cases, load(RULES).expected.accuracy) == (300, None)


def test_a_file_of_the_first_release_gets_the_rules_that_learn_now_gives():
    learn("points")
    fresh = {(own_fingerprint(rule), rule.points) for rule in load(RULES).rules}
    clinic(CASES, 60, seed=4)
    learn("points", "--force", "--max-rules", "3")
    without_record()
    clinic(CASES)
    assert {(own_fingerprint(rule), rule.points) for rule in after(UPDATE).rules} == fresh


NAMES = {"flu": "Zebulon Quark", "cold": "Xaviera Plonk", "measles": "Yolanda Vex"}


def with_planted_names():
    frame = pd.read_csv(CASES)
    frame["Carer"] = [NAMES[illness] if row % 3 else "nobody" for row, illness in enumerate(frame.illness)]
    frame.to_csv(CASES, index=False)
    kb = learn("cba", "--category", "Carer")
    first, second, *_ = (rule.id for rule in kb.rules if uses(rule, "Carer"))
    edit(f"- id: {first}\n", f"- id: {first}  # Zebulon again\n    enabled: false\n")
    edit(f"- id: {second}\n", f"- id: {second}\n    note: Ask Xaviera.\n")
    edit("\n  Carer:\n", "\n  Carer:  # such as Yolanda\n")
    edit("\n  rash:\n", "\n  rash:  # my own remark\n")
    edit(
        "\nrules:\n",
        "\nexamples: [{name: a, answers: {Carer: Yolanda Vex, rash: yes}, alerts: []}]\nrules:\n",
    )


@pytest.mark.parametrize("still_in_table", [True, False])
def test_ignoring_a_column_removes_every_trace_of_it(still_in_table):
    with_planted_names()
    table = CASES.read_text()
    if not still_in_table:
        clinic(CASES)
    said = run(*UPDATE, "--ignore", "carer")
    assert said.status == 0, said.err
    CASES.write_text(table)
    after(UPDATE)
    written = [path.read_text() for path in Path().iterdir() if path != CASES]
    assert len(written) > 1 and all("# my own remark" in text for text in written)
    assert not re.search("(?i)carer|nobody", "".join(written))
    assert not re.search("|".join(" ".join(NAMES.values()).split()), "".join([*written, said.out]))
    assert load(RULES).examples[0].answers == {"rash": "yes"}


def test_ignoring_names_earlier_backups_and_never_cancels_a_written_rule():
    with_planted_names()
    shutil.copyfile(RULES, "rules.yaml.bak")
    edit("\nrules:\n", "\nrules:\n  - {id: mine, if: {Carer: nobody}, alert: Lives alone.}\n")
    before, refused = RULES.read_text(), run(*UPDATE, "--ignore", "Carer")
    assert (refused.status, RULES.read_text()) == (2, before) and "rule mine" in " ".join(refused.err.split())
    edit(".*id: mine.*\n", "")
    assert "rules.yaml.bak." in json.dumps(run(*UPDATE, "--ignore", "Carer", "--json").json["notes"])


@pytest.mark.parametrize(
    "command", [UPDATE, RECOUNT, ["learn", CASES, "--target", "illness", "-o", RULES, "--force"]]
)
def test_of_two_commands_at_once_the_later_fails(command):
    text = learn().text
    clinic(CASES, 100, seed=1)
    with locked(RULES):
        result = run_apart(*command)
    assert result.status == 2 and "another whydx command" in result.err
    assert RULES.read_text() == text and sorted(Path().iterdir()) == [CASES, RULES]


@either_command
def test_a_renamed_symptom_is_not_taken_for_one_that_nobody_has(command):
    frame = pd.read_csv(CASES)
    signs = {"fever": frame.temperature > 38, "spots": frame.rash == "yes", "phlegm": frame.cough == "wet"}
    lists = [", ".join(["tired", *(s for s in signs if signs[s][row])]) for row in frame.index]
    pd.DataFrame({"symptoms": lists, "illness": frame.illness}).to_csv(CASES, index=False)
    kb = learn()
    edit(r"\bspots\b", "skin rash")
    assert "`in_tables: spots`" in " ".join(run(*command).err.split())
    edit("\n  skin rash:\n", "\n  skin rash:\n    in_tables: spots\n")
    assert [rule.counts for rule in after(command).rules] == [rule.counts for rule in kb.rules]


def test_names_that_the_first_release_let_in_are_removed():
    frame = pd.read_csv(CASES)
    frame["Notes"] = [f"wife of Zebulon {row} not told" if row % 3 == 0 else "none" for row in frame.index]
    frame.to_csv(CASES, index=False)
    assert "Zebulon" in learn("cba", "--category", "Notes").text
    assert "Zebulon" in after(UPDATE).text
    without_record()
    assert "Zebulon" not in after(UPDATE).text


@pytest.mark.parametrize(
    ("old", "command"),
    [
        ("rash", ["diagnose", RULES, CASES, "-o", "out.csv"]),
        ("rash", ["evaluate", CASES, "--kb", RULES]),
        ("measles", ["evaluate", CASES, "--kb", RULES]),
    ],
)
def test_a_renamed_name_is_not_scored_or_diagnosed_as_missing(old, command):
    learn()
    edit(old, "spots", figures=True)
    refused = run(*command)
    assert refused.status == 2 and f"`in_tables: {old}`" in refused.err
    edit(r"(?m)^  spots:\n", f"  spots:\n    in_tables: {old}\n")
    assert run(*command).status == 0
