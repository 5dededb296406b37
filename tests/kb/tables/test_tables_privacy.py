"""Planted names reach no finding, value, diagnosis or note. All the names here are made up."""

import random

import pandas as pd
import pytest
from running import run

from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.kb.tables import cases_for, read_cases

NAME = "Quillfeather"


def clinic(size=200):
    draw = random.Random(4)
    labels = [draw.choice(["flu", "cold"]) for _ in range(size)]
    return pd.DataFrame(
        {
            "fever": ["yes" if (label == "flu") == (draw.random() < 0.9) else "no" for label in labels],
            "cough": [draw.choice(["dry", "wet", "none"]) for _ in labels],
            "Other": "none",
            "symptoms": [", ".join(draw.sample(["aches", "rash", "nausea", "chills"], 2)) for _ in labels],
            "dx": labels,
        }
    )


def written(cases):
    return repr([cases.findings, cases.diagnoses, cases.notes, cases.left_out, cases.recorded])


PLANTED = [
    ("fever", f"yes - per wife Mary {NAME}", 1),
    ("fever", NAME, 1),
    ("cough", NAME.lower(), 1),
    ("cough", NAME, 3),
    ("cough", f"dry, says Mrs {NAME}", 8),
    ("Other", f"HIV positive; wife Mary {NAME} not told", 1),
    ("Other", f"HIV positive; wife Mary {NAME} not told", 8),
    ("Other", f"lives with the {NAME.lower()} family", 4),
    ("Other", NAME.lower(), 3),
    ("symptoms", f"rash, {NAME}", 1),
    ("symptoms", f"rash, caught it from Peter {NAME}", 3),
    ("dx", f"flu; HIV+ (Mr {NAME})", 1),
    ("dx", f"flu ({NAME})", 2),
    ("Other", f"peter {NAME.lower()}", 8),
    ("cough", f"son of {NAME.lower()} the mayor", 8),
    ("dx", f"flu john {NAME.lower()}", 1),
    ("dx", f"flu (mr {NAME.lower()})", 1),
    ("dx", f"flu nguyễn văn {NAME.lower()}", 1),
    ("dx", f"flu [{NAME}]", 1),
    ("dx", f"flu/ Lê Thị {NAME}", 1),
    ("dx", f"flu 2345678 {NAME.lower()}", 1),
    ("dx", f"lao, con anh {NAME.lower()}", 1),
    ("dx", f"cold per Anna {NAME}", 1),
    ("dx", f"measles - call the {NAME.lower()} family today", 1),
]


@pytest.mark.parametrize(("column", "text", "times"), PLANTED)
def test_planted_text_is_withheld_and_its_place_is_named(column, text, times):
    frame = clinic()
    clean = read_cases(frame, "dx")
    frame.loc[: times - 1, column] = text
    cases = read_cases(frame, "dx")
    assert NAME.lower() not in written(cases).lower()
    assert (cases.findings, cases.diagnoses) == (clean.findings, clean.diagnoses)
    assert column == "Other" or any(f"{'ABCDE'[list(frame).index(column)]}2" in note for note in cases.notes)

    kb = KnowledgeBase(cases.findings, {d: Diagnosis(d) for d in cases.diagnoses}, (), learned=cases.recorded)
    for again in cases_for(frame, kb, "dx"), read_cases(frame, "dx", kb=kb):
        assert NAME.lower() not in written(again).lower()
        assert len(again) == len(cases)


@pytest.mark.parametrize("size", [6, 12, 30])
def test_a_remark_in_a_small_table(size):
    frame = clinic(size)
    frame.loc[0, ["cough", "Other"]] = f"ask Anna {NAME}"
    assert NAME not in written(read_cases(frame, "dx"))


def test_one_patients_many_visits_count_once():
    frame = clinic().assign(patient=[n // 10 for n in range(200)])
    frame.loc[:9, "cough"] = NAME.lower()
    assert NAME.lower() not in written(read_cases(frame, "dx"))


def test_text_that_the_user_declares_is_kept():
    frame = clinic()
    frame.loc[0, "cough"] = "barking"
    assert "barking" in read_cases(frame, "dx", categories=["cough"]).findings["cough"].values


@pytest.mark.parametrize(
    "rare",
    [
        "Guillain Barre Syndrome",
        "flu (avian)",
        "pneumonia, unspecified",
        "COVID-19",
        "Charles Bonnet syndrome",
    ],
)
def test_a_rare_diagnosis_keeps_its_name(rare):
    frame = clinic()
    frame.loc[0, "dx"] = rare
    assert rare in read_cases(frame, "dx").diagnoses


def test_the_hallmark_of_a_rare_diagnosis_is_kept():
    frame = clinic()
    frame.loc[:1, ["cough", "symptoms", "dx"]] = "Whooping", "rash, Stiff neck", "pertussis"
    cases = read_cases(frame, "dx")
    assert "Whooping" in cases.findings["cough"].values
    assert "Stiff neck" in cases.findings


@pytest.mark.parametrize("header", ["Client", "x"])
def test_people_are_left_out_even_if_each_has_one_diagnosis(header):
    people = [f"{first} {last}" for first in ("Ann", "Bo", "Cy", "Di") for last in (NAME, "Voss", "Pell")]
    frame = clinic(240).assign(**{header: people * 20, "dx": ["flu", "cold", "cold"] * 80})
    cases = read_cases(frame, "dx")
    assert NAME not in written(cases)
    assert cases.patients.tolist() == list(range(12)) * 20
    kb = KnowledgeBase(cases.findings, {}, (), learned=cases.recorded)
    assert len(set(cases_for(frame, kb, "dx").patients)) == 12


def test_whose_rows_they_are():
    frame = clinic().assign(
        visit_id=range(200), Doctor=[f"D{n:03}" for n in range(20)] * 10, k=[*"abcd"] * 50
    )
    assert read_cases(frame, "dx").patients is None
    named = read_cases(frame, "dx", patient_id="k")
    assert (len(set(named.patients)), "k" in named.findings) == (4, False)
    with pytest.raises(InputError, match="--patient-id"):
        read_cases(frame, "dx", patient_id="nobody")


def test_no_name_reaches_the_rule_file_or_a_report(tmp_path):
    frame = clinic()
    for row, (column, text, _) in enumerate(PLANTED):
        frame.loc[row, column] = text.replace(NAME.lower(), NAME)
    frame.to_csv(table := tmp_path / "cases.csv", index=False)
    rules, out = tmp_path / "rules.yaml", tmp_path / "out"
    out.mkdir()
    for command in (
        ["learn", table, "--target", "dx", "-o", rules, "--method", "tree", "--no-estimate"],
        ["learn", table, "-o", rules, "--update"],
        ["recount", rules, table],
        ["evaluate", table, "--kb", rules, "--report", out / "evaluation.md"],
        ["cluster", table, "--by", "dx", "-k", "2", "--report", out / "groups.md"],
    ):
        result = run(*command)
        assert result.status == 0, result.err
        assert NAME.lower() not in result.out.lower()
    assert not any(NAME.lower() in path.read_text("utf-8").lower() for path in (rules, *out.iterdir()))


@pytest.mark.parametrize(
    "people",
    [
        ["anna", "omar", "zork", "priya", "yan"],
        ["nguyễn minh tâm", "trần thu hà", "phạm quốc bảo"],
        ["hoàng văn an", "lý thị bình", "dương minh châu"],
        [f"{first}ek {last}voss" for first, last in zip("bdfghjkl", "aeiouywz", strict=True)],
    ],
)
def test_names_without_capitals_are_left_out(people):
    draw = random.Random(1)
    assert "x" not in read_cases(clinic().assign(x=draw.choices(people, k=200)), "dx").findings


def test_unusual_names_with_one_diagnosis_each_are_left_out():
    people = [f"{letter}ulko" for letter in "bcdfghjklmnp"]
    frame = clinic(240).assign(x=people * 20, dx=["flu", "cold", "cold"] * 80)
    assert "ulko" not in written(read_cases(frame, "dx"))


@pytest.mark.parametrize(
    "values",
    [
        [f"{side} {part}" for side in ("left", "right") for part in ("arm", "leg", "hand", "foot")],
        [f"{side} {part}" for side in ("Left", "Right") for part in ("Upper", "Lower", "Flank")],
        ["farmer", "teacher", "bus driver", "nurse", "clerk", "retired", "student", "shop keeper"],
        ["dương tính mạnh", "dương tính yếu", "không phản ứng"],
    ],
)
def test_a_category_is_not_taken_for_names(values):
    draw = random.Random(1)
    assert {*read_cases(clinic().assign(x=draw.choices(values, k=200)), "dx").findings["x"].values} == {
        *values
    }
