"""`whydx diagnose`, and what any command says of the table that it read."""

import ast
import json
from functools import partial
from pathlib import Path
from string import Formatter

import pandas as pd
import pytest
from running import run

import whydx
from whydx.kb.tables import read_cases
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words, translations

RULES = """format: 1
method: points
findings:
  heat: {type: number, range: [30, 45]}
  crp: {type: number}
  cough: {values: [no, yes]}
  stiff neck: {values: [no, yes]}
diagnoses: {cold: {base: 1}, flu: {}, meningitis: {base: -4, flag_at: 2%}}
rules:
  - {id: R1, if: {heat: {above: 38}}, then: flu, points: 4}
  - {id: R2, if: {cough: yes}, then: cold, points: 0.5}
  - {id: R3, if: {stiff neck: yes}, then: meningitis, points: 5}
  - {id: R4, if: {crp: {above: 200}}, then: meningitis, points: 1}
  - {id: G1, if: {heat: {below: 35}}, excludes: [flu]}
  - {id: A1, if: {stiff neck: yes}, alert: See a doctor.}
"""


@pytest.fixture
def diagnose(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text(RULES)

    def diagnose(text, output="out.csv", *options):
        (tmp_path / "cases.csv").write_text(text)
        result = run("diagnose", rules, tmp_path / "cases.csv", "-o", tmp_path / output, *options)
        read = pd.read_csv if output.endswith(".csv") else partial(pd.read_excel, engine="openpyxl")
        return result, read(tmp_path / output, dtype=str).fillna("")

    return diagnose


def test_a_flagged_diagnosis_is_given_beside_the_leader(diagnose):
    result, table = diagnose("heat,crp,cough,stiff neck\n39,5,no,yes\n37,5,yes,no\n")
    assert table[["predicted", "flagged"]].to_numpy().tolist() == [["flu", "meningitis"], ["cold", ""]]
    assert (result.status, "Flagged for meningitis: 1" in result.out) == (0, True)


def test_a_bad_row_gets_no_verdict_and_stops_no_other(diagnose):
    rows = ["39,5,no,no", "hot,5,no,yes", "37,5,yse,no", "38,5,5,no,no", "370,5,no,no", "37,5,yes,no"]
    text = "\n".join(["heat,crp,cough,stiff neck", *rows])
    result, table = diagnose(text, "out.csv", "--json")
    assert result.status == 1
    assert table["predicted"].tolist() == ["flu", "", "", "", "", "cold"]
    assert table.loc[1, ["heat", "leading", "status", "probability", "alerts"]].tolist() == [
        "hot",
        "",
        "invalid",
        "",
        "See a doctor.",
    ]
    data = json.loads(result.out)
    assert data["statuses"]["invalid"] == 4
    assert {line.split(" (")[0].split(":")[0] for line in data["bad_cells"]} >= {
        "cell A3",
        "cell C4",
        "row 5",
        "cell A6",
    }


def test_python_warns_of_a_finding_without_a_column_and_not_of_a_shape(tmp_path, recwarn):
    (tmp_path / "rules.yaml").write_text(RULES)
    kb = whydx.load(tmp_path / "rules.yaml")
    table = pd.DataFrame({"heat": [39], "crp": [5], "symptoms": ["cough"]})
    whydx.diagnose(kb, table)
    assert not recwarn
    with pytest.warns(UserWarning, match="No column is called 'heat'.* Is it 'heat C'"):
        whydx.diagnose(kb, table.rename(columns={"heat": "heat C"}))


def test_python_warns_of_a_bad_row(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text(RULES)
    with pytest.warns(UserWarning, match="cell A3"), pytest.warns(UserWarning, match="'crp'"):
        table = whydx.diagnose(whydx.load(rules), pd.DataFrame({"heat": [39, 390]}))
    assert (table["leading"][0], table["status"][1]) == ("flu", "invalid")


def test_a_limit_decides_only_what_it_can(diagnose):
    result, table = diagnose("crp,heat\n>300,37\n>100,37\n<5,37\n")
    assert table["rules"].tolist() == ["R4", "", ""]
    assert "cell A3: a limit" in result.out


def test_each_row_of_a_patient_gets_that_patients_verdict(diagnose):
    result, table = diagnose("patient,symptom\nP1,cough\nP2,cough\nP1,stiff neck\n")
    assert table["rules"].tolist() == ["R2, R3, A1", "R2", "R2, R3, A1"]
    assert "Diagnosed 2 cases" in result.out


def test_a_mistyped_symptom_is_not_taken_for_an_absent_one(diagnose):
    result, table = diagnose('symptoms\n"cough, stif neck"\n"cough, hiccups"\n')
    assert table["status"][0] == "invalid"
    assert "Did you mean 'stiff neck'?" in result.out
    assert table["predicted"][1] == "cold"
    assert "cell A3: something that the rule file does not know" in result.out


def test_reasons_begin_with_what_matters_most(diagnose):
    _, table = diagnose("heat,cough,stiff neck\n39,yes,yes\n34,yes,no\n", "out.xlsx")
    ids = [[line.split(":")[0] for line in reasons.splitlines()] for reasons in table["reasons"]]
    assert ids == [["A1", "R1", "R3", "R2"], ["G1", "R2"]]


def test_only_its_own_result_is_replaced(diagnose, tmp_path):
    for _ in range(2):
        assert diagnose("heat\n39\n")[0].status == 0
    (tmp_path / "mine.csv").write_text("a,b\n1,2\n")
    result, table = diagnose("heat\n39\n", "mine.csv")
    assert (result.status, list(table)) == (2, ["a", "b"])


def test_remarks_follow_the_language():
    frame = pd.DataFrame({"STT": range(8), "sốt": [37, 38, 39, 999] * 2, "dx": [*"ababab", "a", None]})
    sections = reading_remarks(read_cases(frame, "dx"), words=Words("vi"))
    lines = [block.text for section in sections for block in section.blocks]
    assert lines[:2] == ["1 dòng (dòng 9): không có chẩn đoán", "STT: mã hoặc tên định danh"]
    assert lines[2].startswith("'sốt', ô B5: 999 khác xa")


def test_each_translation_is_of_a_note_in_the_source_and_has_its_slots():
    def slots(text):
        return {slot for _, slot, _, _ in Formatter().parse(text) if slot}

    root = Path(whydx.__file__).parent
    paths = [path for layer in ("kb", "inference", "miner", "views") for path in (root / layer).rglob("*.py")]
    trees = (ast.parse(path.read_text("utf-8")) for path in paths)
    texts = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert translations("vi").keys() - texts == set()
    assert [note for note, said in translations("vi").items() if slots(note) != slots(said)] == []


def test_check_speaks_the_files_language(tmp_path):
    (path := tmp_path / "vi.yaml").write_text(
        "format: 1\nlanguage: vi\nmethod: points\nfindings: {ho: {values: [có, không]}}\n"
        "diagnoses: {cúm: {}, khỏe: {base: 1}}\nrules:\n"
        "  - {id: A, if: {ho: có}, then: cúm, points: 2}\n  - {id: B, if: {ho: có}, then: cúm, points: 2}\n",
        "utf-8",
    )
    assert ":8: luật B: Luật này trùng với luật A (dòng 7), nên được tính hai lần." in run("check", path).out


def test_a_number_that_the_rules_expect_is_no_code_for_unknown(diagnose):
    result, _ = diagnose("crp\n" + "\n".join(map(str, [*range(11), *range(11), 88])))
    assert "far from all others" not in result.out + result.err
