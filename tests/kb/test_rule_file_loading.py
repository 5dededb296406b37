import json
import pickle
import random
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import yaml
from rule_files import FIRST_LINE, clinic, restyled, rule_file

from whydx.inference.check.examples import check_text
from whydx.inference.consultation import Consultation
from whydx.kb import limits
from whydx.kb.answers import AnswerError
from whydx.kb.conditions import Between, OneOf
from whydx.kb.errors import InputError, RuleFileError
from whydx.kb.model import Diagnosis, Example, Finding, Frequencies, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import BUNDLED, bundled_names, load, loads
from whydx.kb.rulefile.schema import json_schema
from whydx.kb.rulefile.starter import schema_text
from whydx.kb.rulefile.writer import to_yaml
from whydx.kb.tables import read_cases
from whydx.kb.text import folded, tidy
from whydx.miner.learn import learn
from whydx.miner.method import METHODS

DOCS = Path(__file__).parents[2] / "docs"
SOUND = rule_file("fever: yes, cough: [dry, wet] -> flu", "fever: no, rash: {not: yes} -> cold")
HOSTILE = [
    *(
        "yes",
        "No",
        "null",
        "~",
        "007",
        "1e3",
        "0x1F",
        "1_000",
        "12:30",
        "2020-13-45",
        "=",
        "<<",
        "-",
        "+",
        "?",
    ),
    *("a: b", "a #b", "#a", "[a]", "{a}", "a, b", "*a", "&a", "!a", "|", ">", "%a", "@a", "`a", "- a", "? a"),
    *("'a'", '"a"', "a\\n", "---", "...", "a:", "<script>", "=1+1", "Sốt cao", "😀", "\x1b[31m", "a\x00b"),
    *("not", "if", "a\ufeffb", "\x7f", "x" * 1024),
]


@pytest.fixture(params=["libyaml", "pure Python"])
def either_parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(yaml, "__with_libyaml__", False)
        monkeypatch.delattr(yaml, "CBaseLoader", raising=False)


def refusal(text):
    with pytest.raises(RuleFileError) as caught:
        loads(text, "f.yaml")
    return str(caught.value)


def named_throughout(name):
    return KnowledgeBase(
        {
            name: Finding(name, (name, "other"), label=name, question=name, labels={name: name}),
            "r": Finding("r", (name,), in_tables=(name,), values_in_tables={name: (name, "b")}),
            "n": Finding("n", numeric=True, unit=name, ask_if=(OneOf(name, (name,)),), otherwise=0.0),
        },
        {name: Diagnosis(name, advice=f"{name}\n\n{name}"), "well": Diagnosis("well", in_tables=(name,))},
        (Rule(name, (OneOf(name, (name,), True), Between("n", -1e-7, 1e22)), name, note=name),),
        method="first-match",
        name=name,
        target=name,
        default=name,
        examples=(Example(name, {name: name, "n": None}, name),),
        learned={"ignore": name},
    )


@pytest.mark.parametrize("name", HOSTILE, ids=range(len(HOSTILE)))
def test_any_name_survives_saving_and_loading(name):
    kb = named_throughout(name)
    assert loads(to_yaml(kb)) == kb
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(to_yaml(kb)))), json_schema())


def test_a_name_that_yaml_cannot_hold_is_refused():
    with pytest.raises(InputError, match="too long"):
        to_yaml(named_throughout("x" * 1025))


def test_random_names_survive_saving_and_loading():
    draw = random.Random(0)
    for _ in range(300):
        name = tidy("".join(draw.choices("ab1 .:,#-?'\"\\[]{}<=%°é\u0301/()+_", k=draw.randint(1, 5))))
        if folded(name) not in ("", "?"):
            assert loads(to_yaml(named_throughout(name))) == named_throughout(name), name


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_files_fit_the_schema_and_any_style_reads_the_same(name):
    kb = load(name)
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(kb.text))), json_schema())
    assert loads(to_yaml(kb)) == kb
    assert all(loads(restyled(kb.text, seed)) == kb for seed in range(3))


@pytest.mark.parametrize("method", METHODS)
def test_learned_files_fit_the_schema_and_pass_without_noise(method, tmp_path):
    kb = learn(read_cases(clinic(tmp_path / "c.csv"), "illness"), method).kb
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(to_yaml(kb)))), json_schema())
    checked = check_text(to_yaml(kb))
    assert (checked.kb, checked.notices) == (kb, [])


def test_the_published_schema_is_current_and_refuses_a_stray_key():
    assert (DOCS / "rule-file.schema.json").read_text(encoding="utf-8") == schema_text()
    jsonschema.Draft7Validator.check_schema(json_schema())
    with pytest.raises(jsonschema.ValidationError, match="pionts"):
        jsonschema.validate(yaml.safe_load(SOUND.replace("points: 2", "pionts: 2")), json_schema())


def test_the_reference_names_every_key():
    def keys(schema):
        if isinstance(schema, dict):
            yield from schema.get("properties", ())
        for part in (
            schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ()
        ):
            yield from keys(part)

    reference = (DOCS / "rule-file.md").read_text(encoding="utf-8")
    assert [key for key in keys(json_schema()) if f"`{key}`" not in reference] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(encoding, newline, tmp_path, either_parser):
    kb, path = load("respiratory-vi"), tmp_path / "r.yaml"
    path.write_bytes(unicodedata.normalize("NFD", kb.text).replace("\n", newline).encode(encoding))
    assert load(path) == kb
    assert load(path).rules[0].line == kb.rules[0].line


def test_unquoted_no_and_codes_stay_text():
    text = rule_file("rash: no, cough: 007 -> cold").replace("[none, dry, wet]", "[007, 7]")
    assert Consultation(loads(text), {"rash": "no", "cough": "007"}).explain().diagnosis == "cold"
    assert not Consultation(loads(text), {"rash": "no", "cough": "7"}).explain().fired


def test_spellings_of_a_name_are_one():
    assert loads(SOUND.replace("cough: [dry", "COUGH: [Dry").replace("at_least", "At least")) == loads(SOUND)


@pytest.mark.parametrize("bound", [38.5, 0.1 + 0.2, 1e-9, 123456789.123456789])
def test_a_number_on_a_bound_stays_on_its_side(bound):
    kb = loads(rule_file("temperature: {above: 1} -> flu"))
    kb = loads(
        to_yaml(replace(kb, rules=(replace(kb.rules[1], conditions=(Between("temperature", bound),)),)))
    )
    assert kb.rules[0].conditions[0].low == bound
    assert not kb.rules[0].conditions[0].holds(bound)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("cuogh: dry -> flu", "'cuogh' is not a declared finding. Did you mean 'cough'?"),
        ("cough: dyr -> flu", "Did you mean 'dry'?"),
        ("cough: dry -> flue", "Did you mean 'flu'?"),
        ("temperature: {above: 38,5} -> flu", "A comma inside { }"),
        ("temperature: {abov: 38} -> flu", "Did you mean 'above'?"),
        ("temperature: > 38 -> flu", "Write bounds as"),
        ("temperature: high -> flu", "is a number"),
        ("temperature: {above: .nan} -> flu", "needs a number"),
        ("cough: {above: 1} -> flu", "takes no bounds"),
        ("cough: dry, Cough: wet -> flu", "given twice"),
        ("cough: dry -> {rash: yes}", "rule A"),
        ("{id: A, if: {cough: dry}, then: flu}", "Add 'points'"),
        ("{id: A, if: {}, then: flu, points: 1}", "at least one condition"),
        ("{id: hot, if: {cough: dry}, alert: x}", f"line {FIRST_LINE - 1} has this id"),
        ("{id: A, if: {fever: no}, then: {fever: yes}}", "cycle: fever -> fever"),
        ("{id: A, if: {cough: dry}, then: flu, points: 1, support: 3/9, confidence: 4/5}", "the same cases"),
        ("!!python/object/apply:os.getcwd []", "tags such as"),
        ("id: if:\xa0cough: dry", "no-break space"),
        ("*nowhere", "No '&nowhere'"),
        ("[" * 100_000, "nested over"),
        ("a\x07", "control character"),
        ("a\ud800", "control character"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_named_with_its_line(rule, said, either_parser):
    message = refusal(rule_file(rule))
    assert message.startswith(f"f.yaml:{FIRST_LINE}: ") and said in message


def test_a_key_twice_gives_both_lines():
    assert "on lines 2 and 3" in refusal(SOUND.replace("target: illness", "target: a\ntarget: b"))


def test_a_tab_is_named(either_parser):
    assert refusal(SOUND.replace("  cough: {v", "\tcough: {v")).startswith("f.yaml:6: ")
    assert "not tabs" in refusal(SOUND.replace("  cough: {v", "\tcough: {v"))


@pytest.mark.parametrize(("text", "said"), [("", "empty"), ("- a", "needs keys"), ("format: 2", "Upgrade")])
def test_what_is_no_rule_file(text, said):
    assert said in refusal(text)


def test_an_alias_bomb_is_refused():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    assert "Aliases repeat" in refusal("\n".join(["a0: &a0 [x]", *levels]))


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "r.yaml").write_bytes(b"#" * (limits.RULE_FILE_BYTES + 1))
    with pytest.raises(InputError, match="larger than the limit"):
        load(tmp_path / "r.yaml")


def damaged(text, draw):
    lines = text.split("\n")
    for _ in range(draw.randint(1, 3)):
        at, other = draw.randrange(len(lines)), draw.choice(lines)
        key, cut = lines[at].partition(":")[0], draw.randint(0, len(lines[at]))
        junk = draw.choice([*HOSTILE[:-1], "", "[]", "{}", "0/0", "-1", "1e999", "[[a]]", "{a: {}}", "true"])
        lines[at] = draw.choice(
            [
                "",
                other,
                f"{key}: {junk}",
                f"{key}:{other.partition(':')[2]}",
                f"{other.partition(':')[0]}:{lines[at].partition(':')[2]}",
                lines[at][:cut] + junk + lines[at][cut + 1 :],
            ]
        )
    return "\n".join(lines)


def test_a_damaged_file_loads_or_is_refused_with_a_line(tmp_path):
    draw, outcomes = random.Random(0), set()
    texts = [
        load("starter").text,
        to_yaml(learn(read_cases(clinic(tmp_path / "c.csv"), "illness"), "cba").kb),
    ]
    for _ in range(500):
        text = damaged(draw.choice(texts), draw)
        checked = check_text(text)
        outcomes.add(checked.kb is None)
        assert all(1 <= notice.line <= text.count("\n") + 2 for notice in checked.notices)
        assert checked.problems if checked.kb is None else loads(to_yaml(checked.kb)) == checked.kb
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["Viêm gan", "Ménière", "Sốt", "38 °C", "µ"])
def test_utf_8_with_few_accents_is_not_taken_for_a_code_page(name, tmp_path):
    text = (BUNDLED / "flu.yaml").read_text(encoding="utf-8").encode("ascii", "ignore").decode()
    (path := tmp_path / "rules.yaml").write_text(text.replace("Influenza", name, 1), encoding="utf-8")
    assert load(path).name.startswith(name)


@pytest.mark.parametrize("quote", ["'", '"'])
def test_an_unclosed_quote_is_reported_where_it_opens(quote, either_parser):
    tail = '# it\'s late\ndescription: "Made up"\n'
    for text in load("starter").text.replace("description:", "#") + tail, SOUND + tail, SOUND:
        lines = text.split("\n")
        for at, line in enumerate(lines[:-3]):
            for found in re.finditer(r": (?=\w)", line.partition("#")[0]):
                broken = [*lines[:at], line[: found.end()] + quote + line[found.end() :], *lines[at + 1 :]]
                message = refusal("\n".join(broken))
                assert message.startswith(f"f.yaml:{at + 1}: ") and "quote" in message, broken[at]


def test_errors_survive_pickling():
    with pytest.raises(RuleFileError) as caught:
        loads(rule_file("cuogh: dry -> flue"))
    for error in caught.value, AnswerError("Too high.", "range"), InputError("No."):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_changed_or_pickled_copy_can_still_be_saved(tmp_path):
    pickle.loads(pickle.dumps(replace(load("starter"), name="Ward 3"))).save(tmp_path / "r.yaml")
    assert load(tmp_path / "r.yaml").name == "Ward 3"


def test_a_file_of_many_diagnoses_is_short_and_loses_no_count():
    draw, names = random.Random(0), [f"disease {n}" for n in range(40)]
    signs = {f"sign {n}": Finding(f"sign {n}", ("no", "yes")) for n in range(100)}
    rows = [(30, 0)] * 20 + [(0, 30), (12, 18), (29, 0)]
    frequencies = {
        sign: Frequencies(("no", "yes"), counts={name: draw.choice(rows) for name in names[at % 9 == 0 :]})
        for at, sign in enumerate(signs)
    }
    rules = [
        Rule(f"R{n}", (OneOf(f"sign {n % 100}", ("yes",)),), names[n % 40], points=1, mined="a")
        for n in range(600)
    ]
    rules[5] = replace(rules[5], note="Seen, often: here")
    kb = KnowledgeBase(
        signs, {name: Diagnosis(name) for name in names}, tuple(rules), frequencies=frequencies
    )
    text = to_yaml(kb)
    assert loads(text) == kb and text.count("\n") < 1100 and text.count("[30, 0]") < 500
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(text))), json_schema())
    declared, figures = text.split("\nsizes:")
    renamed = loads(f"{declared.replace('disease 39', 'other')}\nsizes:{figures}")
    assert not any("other" in table.counts for table in renamed.frequencies.values())
