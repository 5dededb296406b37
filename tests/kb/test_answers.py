"""What a person may type as an answer."""

import pytest

from whydx.kb.answers import AnswerError, parse_answer
from whydx.kb.model import Finding

TEMPERATURE = Finding("temperature", numeric=True, unit="°C", range=(30, 45))


@pytest.mark.parametrize(
    "values",
    [("no", "yes"), ("không", "có"), ("0", "1"), ("Unchecked", "Checked"), ("False", "True"), ("N", "Y")],
)
def test_any_yes_no_finding_takes_every_yes_and_no(values):
    finding = Finding("cough", values)
    assert {parse_answer(finding, yes) for yes in ("y", "YES", "1", "có", "co", 1, 1.0, True)} == {values[1]}
    assert {parse_answer(finding, no) for no in ("n", "No", "0", "không", "khong", 0, False)} == {values[0]}


def test_no_is_the_absence_of_a_graded_sign_but_yes_is_no_grade():
    cough = Finding("cough", ("none", "dry", "wet"))
    assert parse_answer(cough, "no") == "none"
    with pytest.raises(AnswerError):
        parse_answer(cough, "yes")


@pytest.mark.parametrize("text", ["38.5 C", "38,5 độ", "38.5°", "38.5 °c", "38,5 độ C", "38.5℃", "38 độ 5"])
def test_a_temperature_as_people_write_it(text):
    assert parse_answer(TEMPERATURE, text) == 38.5
    assert parse_answer(Finding("Nhiệt độ", numeric=True), text) == 38.5


@pytest.mark.parametrize(
    ("name", "unit", "text"),
    [
        ("age", "years", "45 yrs"),
        ("Age", "", "45 years old"),
        ("age", "", "45 tuổi"),
        ("weight_kg", "", "45kg"),
        ("white cells", "10^9/L", "45 10^9/L"),
    ],
)
def test_a_number_with_its_own_unit(name, unit, text):
    assert parse_answer(Finding(name, numeric=True, unit=unit), text) == 45


@pytest.mark.parametrize(
    ("name", "unit", "text"),
    [
        ("temperature", "°C", "101 F"),
        ("temperature", "", "101 °F"),
        ("temperature_f", "", "38 C"),
        ("age", "", "6 months"),
        ("age (months)", "", "2 yrs"),
        ("dose", "g", "5 mg"),
    ],
)
def test_another_unit_is_refused(name, unit, text):
    with pytest.raises(AnswerError, match="needs a number"):
        parse_answer(Finding(name, numeric=True, unit=unit), text)


def test_a_refusal_suggests_only_the_range():
    with pytest.raises(AnswerError, match=r"^'temperature' needs a number from 30 to 45 °C, not 'hot'\.$"):
        parse_answer(TEMPERATURE, "hot")
