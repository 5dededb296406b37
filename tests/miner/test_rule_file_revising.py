"""`recount` and `learn --update`, which write into a person's own text."""

import re
from dataclasses import replace

import pandas as pd
import pytest
from rule_files import clinic, comments, restyled, rule_file

from whydx.inference.check.examples import check_text
from whydx.inference.consultation import Consultation
from whydx.kb.conditions import Between, OneOf
from whydx.kb.edit.marks import is_untouched, mined_mark, own_fingerprint
from whydx.kb.edit.merge import rewritten
from whydx.kb.edit.save import save_revision
from whydx.kb.errors import InputError
from whydx.kb.model import Counts, Diagnosis, Example, Finding, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import load, loads
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.tables import cases_for, read_cases
from whydx.kb.tables.reading import Reading
from whydx.miner.learn import learn
from whydx.miner.method import METHODS, Settings
from whydx.miner.revise.recount import recount, recount_file
from whydx.miner.revise.update import update, update_file
from whydx.views.documents.recounted import recount_document
from whydx.views.documents.updated import update_document

WRITTEN = rule_file("fever: yes -> flu", "cough: {not: dry}, rash: no -> cold")


@pytest.fixture
def table(tmp_path):
    return clinic(tmp_path / "cases.csv")


@pytest.fixture
def newer(tmp_path):
    return clinic(tmp_path / "newer.csv", 300, seed=1, newer=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rules.yaml"


def learned(table, method="points"):
    return learn(read_cases(table, "illness"), method).kb


def edited(kb, **changes):
    return replace(kb, rules=tuple(replace(rule, **changes.get(rule.id, {})) for rule in kb.rules))


def updated(path, table, method=None, **options):
    result = update_file(
        path, table, method=method, settings=options.pop("settings", None), reading=Reading(**options)
    )
    return load(path), update_document(result).data


def recount_rule_file(path, table, target=None, refit=False):
    return recount_document(recount_file(path, table, target, refit=refit), refit)


def by_id(kb):
    return {rule.id: rule for rule in kb.rules}


def test_written_rules_are_counted_as_pandas_counts_them(path, table):
    path.write_text(WRITTEN)
    data = recount_rule_file(str(path), table).data
    frame, kb = pd.read_csv(table), load(path)
    for rule, met in ("A", frame.temperature >= 38), ("B", (frame.cough != "dry") & (frame.rash == "no")):
        right = met & (frame.illness == by_id(kb)[rule].diagnosis)
        assert by_id(kb)[rule].counts == Counts(right.sum(), met.sum(), 200)
    assert kb.diagnoses["flu"].cases == (frame.illness == "flu").sum() and kb.frequencies
    assert not kb.fitted and by_id(kb)["A"].points == 2
    assert data["written"] and not recount_rule_file(str(path), table).data["written"]


def test_an_edit_is_stale_until_recounted_and_only_figures_change(path, table):
    path.write_text(WRITTEN)
    recount_rule_file(str(path), table)
    before = path.read_text().replace("at_least: 38}", "at_least:   38.5}")
    path.write_text(before)
    assert [problem.message[:6] for problem in check_text(before).problems] == ["rule A"]
    recount_rule_file(str(path), table)
    assert not check_text(path.read_text()).problems
    figures = re.compile(r"(support|confidence|counted): [^,}]+|(?s:\n# Written by.*)")
    assert figures.sub("", path.read_text()) == figures.sub("", before)


def test_a_rule_whose_column_is_missing_keeps_its_figures(path, table):
    path.write_text(WRITTEN)
    recount_rule_file(str(path), table)
    before = load(path)
    pd.read_csv(table).head(100).drop(columns="temperature").to_csv(table, index=False)
    assert recount_rule_file(str(path), table).data["not_counted"] == {"A": ["temperature"]}
    assert [rule.counts.total for rule in load(path).rules[1:]] == [200, 100]
    assert load(path).frequencies["temperature"] == before.frequencies["temperature"]
    with pytest.raises(InputError, match="no case has an answer to 'temperature'"):
        recount_rule_file(str(path), table, refit=True)


def test_refitting_mends_bad_points_and_leaves_a_backup(path, table):
    text = to_yaml(
        edited(kb := learned(table), **{r.id: {"points": 40.0} for r in kb.rules if r.diagnosis == "cold"})
    )
    path.write_text(text)
    recount_rule_file(str(path), table)
    assert not load(path).fitted
    text = path.read_text()
    data = recount_rule_file(str(path), table, refit=True).data
    kb = load(path)
    assert kb.fitted == kb.rules_fingerprint and 0 < kb.rules[0].points < 10
    assert data["accuracy"]["after"] > data["accuracy"]["before"]
    assert all(map(is_untouched, kb.rules)) and path.with_name("rules.yaml.bak").read_text() == text


def test_refitting_keeps_signs_and_gives_about_the_tables_own_shares(table):
    kb = edited(loads(rule_file("fever: yes -> cold", "temperature: 44 -> flu")), A={"points": -0.5})
    frame = pd.read_csv(clinic(table, 3000)).query("illness != 'measles'")
    kb = recount(kb, cases_for(frame, kb, "illness"), refit=True).kb
    assert by_id(kb)["A"].points < -2 and by_id(kb)["B"].points == 2
    for heat, cases in (39, frame.query("temperature >= 38")), (37, frame.query("temperature < 38")):
        explanation = Consultation(kb, {"temperature": heat}).explain()
        assert explanation.probability == pytest.approx(
            (cases.illness == explanation.leading).mean(), abs=0.08
        )


def test_an_example_that_a_change_breaks_is_reported(path, table):
    example = "examples: [{name: hot, answers: {temperature: 40, cough: dry}, expect: cold}]\n"
    path.write_text(rule_file("fever: yes -> cold", "cough: dry -> flu, enabled: false", tail=example))
    assert not check_text(path.read_text()).problems
    assert "example hot: It expects 'cold'" in updated(path, table)[1]["problems"][0]


def test_what_recount_refuses(path, table):
    path.write_text(rule_file("fever: yes -> flu", method="first-match"))
    with pytest.raises(InputError, match="whydx init respiratory"):
        recount_rule_file("respiratory", table)
    with pytest.raises(InputError, match="no points to fit"):
        recount_rule_file(str(path), table, refit=True)
    with pytest.raises(InputError, match="none of the diagnoses"):
        recount_rule_file(str(path), table, target="aches")


def test_a_file_in_another_encoding_is_backed_up(path, table):
    path.write_bytes(saved := f"# ghi chú\n{WRITTEN}".encode("utf-16"))
    recount_rule_file(str(path), table)
    assert path.read_bytes().startswith("# ghi chú\n".encode())
    assert path.with_name("rules.yaml.bak").read_bytes() == saved


def test_a_file_saved_meanwhile_is_left_alone(path):
    path.write_text(WRITTEN)
    kb = load(path)
    path.write_text(WRITTEN + "# just now\n")
    with pytest.raises(InputError, match="meanwhile"):
        save_revision(kb, replace(kb, name="other"), backup=True)
    assert path.read_text().endswith("# just now\n") and len(list(path.parent.iterdir())) == 1


@pytest.mark.parametrize("method", ["points", "cba", "written"])
def test_any_layout_keeps_every_comment(method, path, table, newer):
    path.write_text(WRITTEN if method == "written" else to_yaml(learned(table, method)))
    old = load(path)
    counted = recount(old, cases_for(clinic(table, 150, seed=2), old, "illness")).kb
    relearned, _ = updated(path, newer, "tree" if method == "points" else "points")
    for seed in range(15):
        text = restyled(old.text, seed)
        recounted, mined = (rewritten(loads(text), new) for new in (counted, relearned))
        assert (loads(recounted), loads(mined)) == (counted, relearned)
        assert comments(recounted) == comments(text) and sorted(comments(mined)) == sorted(comments(text))
        assert all(len(set(re.findall("\r?\n", new))) == 1 for new in (recounted, mined))


def test_a_key_is_added_in_the_style_of_its_neighbours():
    old = loads(WRITTEN + "learned:\n    method: cba\n")
    assert rewritten(old, replace(old, learned={"method": "cba", "a": "b"})) == old.text + "    a: b\n"


def test_only_the_aliases_in_the_way_are_written_out():
    text = rule_file("fever: yes -> flu", "fever: no -> cold").replace(
        "rash: {values: ", "rash: {values: &yn "
    )
    text = text.replace("[yes, no], derived", "*yn, derived").replace(
        "[flu, cold]", "{flu: &d {base: 1}, cold: *d}"
    )
    old = loads(text)
    new = rewritten(old, replace(old, diagnoses={**old.diagnoses, "flu": Diagnosis("flu", 3)}))
    assert new == text.replace("&d {base: 1}, cold: *d", "&d {base: 3}, cold: {base: 1}")


@pytest.mark.parametrize("method", METHODS)
def test_updating_from_the_same_cases_changes_nothing(method, path, table):
    learned(table, method).save(path)
    _, data = updated(path, table)
    assert (data["written"], data["backup"], data["added"], data["dropped"]) == (False, None, [], [])


@pytest.mark.parametrize("method", METHODS)
def test_updating_keeps_all_of_a_persons_work(method, path, table, newer):
    kb = learned(table, method)
    points = 1.5 if method == "points" else None
    own = (
        Rule("hot", (Between("temperature", 38),), derives=("fever", "yes")),
        Rule("look", (OneOf("rash", ("yes",)),), alert="Look at it."),
        Rule("R900", (OneOf("fever", ("yes",)), OneOf("travel", ("yes",))), "malaria", points=points),
    )
    findings = {
        **kb.findings,
        "cough": replace(kb.findings["cough"], question="Any cough?", cost=3, labels={"wet": "phlegm"}),
        "fever": Finding("fever", ("yes", "no"), derived=True),
        "travel": Finding("travel", ("yes", "no")),
    }
    kb = replace(
        edited(kb, R1={"enabled": False}, R2={"note": "Seen often."}),
        findings=findings,
        diagnoses={**kb.diagnoses, "malaria": Diagnosis("malaria", advice="Test today.")},
        examples=(Example("spots", {"rash": "yes"}, alerts=("look",)),),
    )
    replace(kb, rules=(*own, *kb.rules)).save(path)
    before = path.read_text()
    new, data = updated(path, newer)

    assert data["kept"] == ["hot", "look", "R900", "R1", "R2"] and new.rules[:3] == own
    assert not by_id(new)["R1"].enabled and by_id(new)["R2"].note and by_id(new)["R2"].counts.total == 300
    assert new.findings["cough"] == replace(findings["cough"], values=(*findings["cough"].values, "barking"))
    assert new.examples == kb.examples and new.diagnoses["malaria"].advice == "Test today."
    assert "stridor" in new.findings and any(rule.diagnosis == "croup" for rule in new.rules)
    assert data["added"] and all(int(name[1:]) > 900 for name in data["added"])
    assert check_text(new.text).problems == [] and path.with_name("rules.yaml.bak").read_text() == before
    again, data = updated(path, newer)
    assert again == new and not data["written"]


@pytest.mark.parametrize("edit", ["enabled", "points", "conditions", "diagnosis"])
def test_an_edited_rule_is_not_mined_back_in(edit, path, table):
    kb = learned(table)
    rule = next(rule for rule in kb.rules if all(c.finding != "aches" for c in rule.conditions))
    changes = {
        "enabled": False,
        "points": 0.25,
        "conditions": (*rule.conditions, OneOf("aches", ("yes",))),
        "diagnosis": next(name for name in kb.diagnoses if name != rule.diagnosis),
    }
    edited(kb, **{rule.id: {edit: changes[edit]}}).save(path)
    new, data = updated(path, table)
    assert (data["kept"], data["added"], data["dropped"]) == ([rule.id], [], [])
    assert getattr(by_id(new)[rule.id], edit) == changes[edit]


def mined_list(kb, *rules):
    marked = (replace(rule, id=f"R{n}", mined=mined_mark(rule)) for n, rule in enumerate(rules, 1))
    return replace(kb, rules=tuple(marked), method="first-match", default="cold")


@pytest.fixture
def parts(table):
    cases = read_cases(table, "illness")
    kb = KnowledgeBase(cases.findings, {name: Diagnosis(name) for name in cases.diagnoses}, ())
    values = [("cough", "dry"), ("cough", "wet"), ("rash", "yes"), ("aches", "yes"), ("aches", "no")]
    return kb, cases, [Rule("", (OneOf(name, (value,)),), "flu") for name, value in values]


def test_a_rule_that_is_off_does_not_return_with_another_bound(parts):
    kb, cases, _ = parts
    old, new = (mined_list(kb, Rule("", (Between("temperature", b),), "flu")) for b in (38.4, 38.5))
    assert [rule.enabled for rule in update(edited(old, R1={"enabled": False}), new, cases).kb.rules] == [
        False
    ]
    [(before, after)] = update(old, new, cases).changed
    assert before.id == after.id == "R1" and own_fingerprint(after) == own_fingerprint(new.rules[0])


def test_under_first_match_no_rule_overtakes_a_persons(parts):
    kb, cases, (a, b, c, d, e) = parts
    old = mined_list(kb, a, b)
    old = replace(old, rules=(old.rules[0], replace(d, id="mine"), old.rules[1], replace(e, id="last")))
    new = update(old, mined_list(kb, c, b, a), cases).kb
    assert [rule.id for rule in new.rules] == ["R1", "mine", "R3", "R2", "last"]


def test_a_mined_rule_that_was_moved_stays_there(parts):
    kb, cases, (a, b, c, d, _) = parts
    old = mined_list(kb, a, b, c)
    new = replace(old, rules=(old.rules[2], *old.rules[:2]))
    for _ in range(2):
        new = update(new, mined_list(kb, d, b, a, c), cases).kb
        assert [rule.id for rule in new.rules] == ["R3", "R4", "R2", "R1"]


def test_a_rule_mined_again_with_its_conditions_in_another_order(parts):
    kb, cases, (a, _, c, _, _) = parts
    old, new = (mined_list(kb, Rule("", x.conditions + y.conditions, "flu")) for x, y in ((a, c), (c, a)))
    old = loads(to_yaml(old))
    assert loads(rewritten(old, update(old, new, cases).kb)).rules[0].conditions == old.rules[0].conditions


def test_a_mined_rule_is_unreachable_only_by_a_persons_doing(parts):
    kb, _, (a, _, c, _, _) = parts
    narrow = Rule("", a.conditions + c.conditions, "cold")
    moved = replace(kb := mined_list(kb, narrow, a), rules=kb.rules[::-1])
    kinds = [{n.kind for n in check_text(to_yaml(k)).notices} for k in (mined_list(kb, a, narrow), moved)]
    assert ["unreachable" in found for found in kinds] == [False, True]


def test_the_id_of_a_dropped_rule_is_never_used_again(parts):
    kb, cases, (a, b, c, _, _) = parts
    shorter = update(mined_list(kb, a, b), mined_list(kb, a), cases).kb
    assert [rule.id for rule in update(shorter, mined_list(kb, a, c), cases).kb.rules] == ["R1", "R3"]


@pytest.mark.parametrize("method", ["points", "first-match"])
def test_a_diagnosis_that_the_table_lacks_can_still_lead(method, path, table):
    example = "examples: [{name: x, answers: {temperature: 44, cough: dry, rash: no}, expect: stroke}]\n"
    text = rule_file("temperature: {above: 43} -> stroke", method=method, tail=example)
    text = text.replace("[flu, cold]", "[flu, cold, stroke]").replace("points: 2", "points: 9")
    path.write_text(text + "default: cold\n" * (method != "points"))
    kb, _ = updated(path, table)
    assert Consultation(kb, kb.examples[0].answers).explain().leading == "stroke"
    assert kb.diagnoses["stroke"].base == 0
    assert kb.default == (None if method == "points" else "cold")


def test_options_are_recorded_and_backups_pile_up(path, table, newer):
    learned(table).save(path)
    first = path.read_text()
    updated(path, newer, ignore=["stridor"], settings=Settings(max_rules=5))
    second = path.read_text()
    kb, _ = updated(path, clinic(newer, 250, seed=5, newer=True))
    assert "stridor" not in kb.findings and len(kb.rules) <= 5
    assert [path.with_name(f"rules.yaml{n}.bak").read_text() for n in ("", ".2")] == [first, second]
    with pytest.raises(InputError, match="how 'temperature' is declared"):
        updated(path, newer, categories=["temperature"])


def test_a_changed_base_carries_over_as_a_difference(path, table, newer):
    kb = learned(table)
    kb.save(path)
    untouched, _ = updated(path, newer)
    name, diagnosis = next(iter(kb.diagnoses.items()))
    replace(kb, diagnoses={**kb.diagnoses, name: replace(diagnosis, base=diagnosis.base + 1.5)}).save(path)
    for _ in range(2):
        new, _ = updated(path, newer)
        gaps = {n: d.base - untouched.diagnoses[n].base for n, d in new.diagnoses.items()}
        assert gaps == pytest.approx({**dict.fromkeys(gaps, 0), name: 1.5})


def test_a_changed_default_carries_over(path, table):
    kb = learned(table, "cba")
    other = next(name for name in kb.diagnoses if name != kb.default)
    replace(kb, default=other).save(path)
    assert [updated(path, table)[0].default for _ in range(2)] == [other, other]
