"""One value, written in several ways, is one value to learn from and to diagnose."""

import pandas as pd
import pytest

from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.kb.tables import cases_for, read_answers, read_cases


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["dry", "dry.", "wet", "ｗｅｔ;"], ("dry", "wet")),
        (["neg", "-", "positive", "+"], ("neg", "positive")),
        (["F", "female", "M", "male"], ("female", "male")),
    ],
)
def test_spellings_of_values_and_diagnoses(cells, values):
    frame = pd.DataFrame({"x": cells * 5, "dx": ["cold", "cold.", "flu.", "flu"] * 5})
    cases = read_cases(frame, "dx")
    assert (cases.findings["x"].values, cases.diagnoses) == (values, ("cold", "flu"))
    kb = KnowledgeBase(cases.findings, {name: Diagnosis(name) for name in cases.diagnoses}, ())
    for read in cases, cases_for(frame, kb, "dx"):
        assert read.columns["x"].tolist() == read.labels.tolist() == [0, 0, 1, 1] * 5


def test_a_letter_among_other_codes_is_no_sex():
    frame = pd.DataFrame({"x": ["M", "male", "F", "L"] * 5, "dx": ["flu", "cold"] * 10})
    assert len(read_cases(frame, "dx").findings["x"].values) == 4


def test_numbers_in_several_units_are_called_that():
    ages = [f"{n % 11 + 1} {'years' if n % 3 else 'months'}" for n in range(90)]
    frame = pd.DataFrame({"age": ages, "cough": ["yes", "no"] * 45, "dx": ["flu", "cold"] * 45})
    assert "several units" in dict(read_cases(frame, "dx").left_out)["age"]


def test_symptoms_between_slashes():
    cells = ["fever / cough", "rash / fever", "cough", "rash / itch / cough"]
    frame = pd.DataFrame({"Presenting problem": cells * 5, "dx": ["flu", "cold"] * 10})
    assert list(read_cases(frame, "dx").findings) == ["cough", "fever", "itch", "rash"]


def test_a_code_for_unknown_is_remembered_for_a_single_new_case():
    frame = pd.DataFrame({"grade": [0, 1, 2, 9] * 10, "site": ["arm", "leg", "-99", "arm"] * 10})
    cases = read_cases(frame.assign(dx=["flu", "cold"] * 20), "dx")
    assert cases.findings["site"].values == ("arm", "leg")
    kb = KnowledgeBase(cases.findings, {}, (), learned=cases.recorded)
    [batch] = read_answers(pd.DataFrame({"grade": [9], "site": ["-99"]}), kb)
    assert batch.cases.answers(0) == {}


def test_a_codebook_beside_the_monthly_sheets_is_passed_over(tmp_path):
    frame = pd.DataFrame({"age": range(20, 80, 3), "cough": ["yes", "no"] * 10, "dx": ["flu", "cold"] * 10})
    with pd.ExcelWriter(path := tmp_path / "cases.xlsx") as book:
        frame[:10].to_excel(book, sheet_name="Jan", index=False)
        frame[10:].to_excel(book, sheet_name="Feb", index=False)
        codebook = pd.DataFrame({"column": ["dx", "age", "cough"], "meaning": ["final", "years", "any"]})
        codebook.to_excel(book, sheet_name="Key", index=False)
    assert len(read_cases(path, "dx")) == 20
