"""Understanding a complaint in free text."""

import random

import pytest

import whydx
from whydx.kb.complaint import LONGEST_COMPLAINT, Complaint, understand
from whydx.kb.conditions import OneOf
from whydx.kb.model import Finding


def signs(names, values=("no", "yes")):
    return {name: Finding(name, values) for name in names.split("|")}


ENGLISH = {
    **signs("sore throat|cough|skin_rash|chest pain|back pain|headache|coughing up blood|hypertension"),
    **signs("no appetite|can't smell|not sleeping|hepatitis A|hepatitis B|pins and needles"),
    "fever": Finding("fever", ("0", "1"), numeric=True, synonyms=("high temperature",)),
    "sob": Finding("sob", ("Unchecked", "Checked"), label="short of breath"),
    "rash": Finding("rash", ("no", "yes")),
    "nose": Finding("nose", ("clear", "runny", "blocked")),
    "itching": Finding("itching", ("0", "1", "2"), numeric=True, labels={"1": "mild", "2": "severe"}),
    "temperature": Finding("temperature", numeric=True, unit="°C", range=(30, 45)),
    "age": Finding("age", numeric=True),
    "ill": Finding("ill", ("no", "yes"), derived=True),
}
VIETNAMESE = {
    **signs("đau họng|sốt|ho|ho ra máu|đau cổ|đau cơ|đau bụng|ăn không ngon|khó thở", ("không", "có")),
    "nhiệt độ": Finding("nhiệt độ", numeric=True, unit="°C"),
    "tuổi": Finding("tuổi", numeric=True),
}


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (
            "I have a sore throat and fever, no cough or rash",
            {"sore throat": "yes", "fever": 1, "cough": "no", "rash": "no"},
        ),
        ("no cough, rash or fever", {"cough": "no", "rash": "no", "fever": 0}),
        ("no cough, fever", {"cough": "no", "fever": 1}),
        ("no cough but fever", {"cough": "no", "fever": 1}),
        ("no cough and a fever", {"cough": "no", "fever": 1}),
        ("fever no cough", {"fever": 1, "cough": "no"}),
        ("I don’t have any fever. Coughing!", {"fever": 0, "cough": "yes"}),
        ("fever: no, cough = yes", {"fever": 0, "cough": "yes"}),
        ("fever: no cough: yes", {"fever": 0, "cough": "yes"}),
        ("fever? no. cough? yes", {"fever": 0, "cough": "yes"}),
        ("fever? no cough", {"fever": 1, "cough": "no"}),
        ("the fever has gone", {"fever": 0}),
        ("my throat is not sore", {"sore throat": "no"}),
        ("pain in my chest and my head hurts", {"chest pain": "yes", "headache": "yes"}),
        ("chest pain back pain", {"chest pain": "yes", "back pain": "yes"}),
        ("Skin rash; SHORT OF BREATH", {"skin_rash": "yes", "sob": "Checked"}),
        ("a high temperature", {"fever": 1}),
        (
            "sore throt, fevr, haedache, rsah",
            {"sore throat": "yes", "fever": 1, "headache": "yes", "rash": "yes"},
        ),
        ("coughing up blood", {"coughing up blood": "yes"}),
        (
            "no appetite, cannot smell, not sleeping",
            {"no appetite": "yes", "can't smell": "yes", "not sleeping": "yes"},
        ),
        ("no pins and needles, hepatitis A", {"pins and needles": "no", "hepatitis A": "yes"}),
        ("my nose is runny, severe itching", {"nose": "runny", "itching": 2}),
        ("no itching", {"itching": 0}),
        ("itching 1, temperature of 38,5", {"itching": 1, "temperature": 38.5}),
        ("45 years old, fever of 39.5°C", {"fever": 1, "age": 45, "temperature": 39.5}),
        ("denies fever, rash and cough", {"fever": 0, "rash": "no", "cough": "no"}),
        ("cough-free", {"cough": "no"}),
        ("nothing wrong", {}),
        ("negative for fever, cough", {"fever": 0, "cough": "no"}),
        ("denies rash, has cough, fever", {"rash": "no", "cough": "yes", "fever": 1}),
        ("nil rash, w/o cough, I no longer have a fever", {"rash": "no", "cough": "no", "fever": 0}),
        ("fever no cough yes", {"fever": 0, "cough": "yes"}),
        ("fever no cough no rash no", {"fever": 0, "cough": "no", "rash": "no"}),
        ("fever no cough no rash", {"fever": 1, "cough": "no", "rash": "no"}),
        ("fever - cough", {"fever": 1, "cough": "yes"}),
        ("- fever\n- cough + rash", {"fever": 1, "cough": "yes", "rash": "yes"}),
        ("fever neg, hypertension ruled out", {"fever": 0, "hypertension": "no"}),
        ("rash denied", {"rash": "no"}),
        ("not able to smell", {"can't smell": "yes"}),
    ],
)
def test_english(text, answers):
    assert understand(text, ENGLISH) == Complaint(answers)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("đau họng, sốt, không ho", {"đau họng": "có", "sốt": "có", "ho": "không"}),
        ("dau hong sot khong ho", {"đau họng": "có", "sốt": "có", "ho": "không"}),
        ("Tôi không bị sốt hay ho nhưng khó thở", {"sốt": "không", "ho": "không", "khó thở": "có"}),
        ("toi co dau bung", {"đau bụng": "có"}),
        ("ăn không ngon, ko ho ra máu", {"ăn không ngon": "có", "ho ra máu": "không"}),
        ("sốt (-), ho (+)", {"sốt": "không", "ho": "có"}),
        ("sốt không ho có", {"sốt": "không", "ho": "có"}),
        ("sốt không ho không khó thở", {"sốt": "có", "ho": "không", "khó thở": "không"}),
        ("họng không đau", {"đau họng": "không"}),
        ("đau cô\u0309", {"đau cổ": "có"}),
        ("45 tuổi, sốt 38 độ 5", {"tuổi": 45, "sốt": "có", "nhiệt độ": 38.5}),
    ],
)
def test_vietnamese(text, answers):
    assert understand(text, VIETNAMESE) == Complaint(answers)


@pytest.mark.parametrize("text", ["họ", "đau hông", "sót"])
def test_accents_that_are_typed_count(text):
    assert understand(text, VIETNAMESE).answers == {}


def test_a_file_without_accents_takes_a_complaint_with_them():
    assert understand("đau họng, không sốt", signs("dau hong|sot")).answers == {
        "dau hong": "yes",
        "sot": "no",
    }


@pytest.mark.parametrize(
    ("text", "findings", "candidates"),
    [
        ("dau co", VIETNAMESE, {"đau cổ": "có", "đau cơ": "có"}),
        ("no pain", signs("chest pain|back pain|cough"), {"chest pain": "no", "back pain": "no"}),
        ("hepatitis", ENGLISH, {"hepatitis A": "yes", "hepatitis B": "yes"}),
        ("pain in the left chest", ENGLISH, {"chest pain": "yes"}),
        ("dysphaia", signs("dysphagia|dysphasia"), {"dysphagia": "yes", "dysphasia": "yes"}),
    ],
)
def test_it_offers_the_candidates_and_never_guesses(text, findings, candidates):
    complaint = understand(text, findings)
    assert complaint.answers == {}
    assert [ambiguous.answers for ambiguous in complaint.ambiguous] == [candidates]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("itching", "itching"),
        ("itching for 2 days", "itching"),
        ("no severe itching", "itching"),
        ("temperature 101 F", "temperature"),
        ("temperature 39 F", "temperature"),
        ("temperature 38-39", "temperature"),
        ("maybe a fever", "fever"),
        ("cough or fever", "fever"),
        ("my mother has hypertension", "hypertension"),
        ("not sure about fever", "fever"),
        ("no cough and fever", "fever"),
        ("fever, no fever", "fever"),
        ("my mother has gout and hypertension", "hypertension"),
        ("witout fever", "fever"),
        ("negative for covid, cough", "cough"),
        ("hardly any cough", "cough"),
        ("the fever went away", "fever"),
        ("I had a fever, but not now", "fever"),
        ("my fever broke last night", "fever"),
        ("the fever went away 2 days ago", "fever"),
        ("fever -, cough +", "fever"),
        ("fever - cough +", "fever"),
        ("-fever +cough", "fever"),
        ("fever -ve", "fever"),
        ("fever is not present", "fever"),
        ("fever and cough have gone", "fever"),
        ("never had chest pain like this", "chest pain"),
        ("denies fever, cough present", "cough"),
    ],
)
def test_what_is_not_plain_is_asked(text, name):
    complaint = understand(text, ENGLISH)
    assert complaint.to_ask == [name] and name not in complaint.answers


@pytest.mark.parametrize(
    ("text", "answer"),
    [("no rash yet", "no"), ("no rash so far", "no"), ("no rash either", "no"), ("a rash broke out", "yes")],
)
def test_an_aside_leaves_a_plain_answer(text, answer):
    assert understand(text, ENGLISH).answers == {"rash": answer}


def test_a_bare_list_after_a_no_may_all_be_denied():
    assert understand("no fever, cough, rash", ENGLISH) == Complaint({"fever": 0}, to_ask=["cough", "rash"])


@pytest.mark.parametrize("text", ["chưa hết sốt", "không sốt cao", "đã khỏi sốt", "có sốt không?"])
def test_vietnamese_that_is_not_plain_is_asked(text):
    assert understand(text, VIETNAMESE).to_ask == ["sốt"]


def test_a_denial_of_less_than_a_finding_leaves_it_open():
    findings = whydx.load("primary-care").findings
    for text in ("no high fever", "no vomiting", "no chest pain when walking"):
        assert understand(text, findings).answers == {}
    for text in ("the cough is not bad", "my cough won't go away", "the cough has not stopped"):
        assert understand(text, findings).answers == {"cough": "yes"}
    assert understand("no cough no phlegm", findings).answers == {"cough": "no", "phlegm": "no"}
    assert understand("không thở được", VIETNAMESE).ambiguous[0].answers == {"khó thở": None}


def test_a_longer_name_tells_of_the_finding_within_it_that_it_depends_on():
    gate = (OneOf("headache", ("yes",)),)
    gated = {name: Finding(name, ("no", "yes"), ask_if=gate) for name in ("severe headache", "stiff neck")}
    findings = signs("headache") | gated
    assert understand("severe headache", findings).answers == {"severe headache": "yes", "headache": "yes"}
    assert understand("no severe headache", findings).answers == {"severe headache": "no"}
    assert understand("stiff neck", findings).answers == {"stiff neck": "yes"}


def test_a_name_is_known_without_its_brackets():
    findings = {**signs("Symptoms (choice=fever)"), "Age (years)": Finding("Age (years)", numeric=True)}
    assert understand("fever, age 45", findings).answers == {
        "Symptoms (choice=fever)": "yes",
        "Age (years)": 45,
    }


def test_two_names_can_share_a_word():
    findings = signs("chest pain|pain spreading to the arm")
    assert understand("chest pain spreading to my arm", findings).answers == dict.fromkeys(findings, "yes")


def test_a_lone_word_is_not_stretched_to_a_finding():
    findings = {**signs("sores"), "coryza": Finding("coryza", ("no", "yes"), synonyms=("a cold",))}
    assert understand("pain, I feel cold", findings).answers == {}
    assert understand("I have a cold", findings).answers == {"coryza": "yes"}
    assert understand("in a cold sweat", findings | signs("cold sweat")).answers == {"cold sweat": "yes"}


def test_nothing_is_dropped_in_silence():
    complaint = understand("cough for 2 years, hypotension, I feel ill and no hiccups, a rush, 7.5", ENGLISH)
    assert complaint.answers == {"cough": "yes"}
    assert complaint.not_understood == ["2 years", "hypotension", "ill", "no hiccups", "rush", "7.5"]
    assert understand("tôi cảm thấy bị cảm", VIETNAMESE).not_understood == ["cảm"]
    assert understand("it is so", ENGLISH).not_understood == ["it is so"]


@pytest.mark.parametrize(
    "findings", [ENGLISH, VIETNAMESE, signs("pain (left)|pain (right)|nausea, vomiting|T3|T4")]
)
def test_any_list_of_names_is_read_back(findings):
    names, pick = (
        [name for name, finding in findings.items() if finding.present and not finding.derived],
        random.Random(0),
    )
    for _ in range(40):
        told = {name: pick.random() < 0.5 for name in pick.sample(names, 4)}
        text = "; ".join(name if present else f"no {name}" for name, present in told.items())
        answers = understand(text, findings).answers
        assert {name: value in ("yes", "có", "Checked", 1) for name, value in answers.items()} == told, text


def test_any_jumble_is_read_without_a_crash_and_a_long_one_is_refused():
    pieces, pick = (
        [*ENGLISH, "no", "or", "and", "39", "gone", *",.:°-'(\n\u0301\x00i2"],
        random.Random(0),
    )
    for _ in range(150):
        text = " ".join(pick.choices(pieces, k=pick.randrange(8)))
        assert set(understand(text, ENGLISH).answers) <= set(ENGLISH) - {"ill"}
    with pytest.raises(whydx.InputError, match="fewer words"):
        understand("a" * (LONGEST_COMPLAINT + 1), ENGLISH)


def test_every_name_and_synonym_in_primary_care_means_its_own_finding():
    findings = whydx.load("primary-care").findings
    for finding in findings.values():
        complaint = understand(". ".join((finding.name, *finding.synonyms)), findings)
        gates = [condition.finding for condition in finding.ask_if]
        assert complaint in [Complaint(dict.fromkeys([finding.name, *more], "yes")) for more in ([], gates)]
