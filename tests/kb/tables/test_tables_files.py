"""One table gives the same cases however it was saved, or a message that names the cause."""

import csv
import gzip
import io
import random
import unicodedata

import pytest
from table_files import HEADER, TARGET, as_text, clinic, content, save

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import read_answers, read_cases
from whydx.kb.tables.formats import delimited

ROWS = clinic()
CLEAN = as_text([HEADER, *ROWS])
SEMICOLONS = as_text([HEADER, *ROWS], ";").replace(".", ",")
FORMS = {
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": SEMICOLONS,
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "titles": "Phòng khám, tháng 3\nChẩn đoán:;tất cả\n\n" + SEMICOLONS,
    "padded title": "Report,,,,\nPrinted,2024-03-01,,,\n,,,,\n" + CLEAN,
    "group names": ",Symptoms,,,Chẩn đoán\nMã BN,Thân nhiệt,Ho,Pain,\n" + as_text(ROWS),
    "totals": CLEAN + "Tổng cộng,1500,40,40,40\n\nSource: made up\n",
    "empty rows and columns": as_text([["", *row, ""] for row in [HEADER, *ROWS]]).replace("\n", "\n\n", 9),
    "column numbers": as_text([HEADER, ["(1)", "(2)", "(3)", "(4)", "(5)"], *ROWS]),
    "subtotals": as_text([HEADER, *ROWS[:20], ["Cộng tháng 3", "750", "", "", "20"], *ROWS[20:]]),
    "signatures": CLEAN
    + "\n,,,,Huế ngày 5 tháng 3 năm 2024\nNgười lập,,,,Trưởng khoa\n\nLê A,,,,BS. Trần B\n",
    "header again": as_text([HEADER, *ROWS[:20], HEADER, *ROWS[20:]]),
    "quoted": as_text([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]], ", "),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "spellings": CLEAN.replace("Có", "CÓ ", 3).replace("cúm", " Cúm", 2),
    "marks": CLEAN.replace(",,", ",n/a,", 1).replace(",,", ",-,", 1).replace(",,", ",#DIV/0!,", 1),
}


@pytest.fixture
def clean(tmp_path):
    return content(read_cases(save(tmp_path, CLEAN, "clean.csv"), TARGET))


def test_the_clean_table(tmp_path):
    cases = read_cases(save(tmp_path, CLEAN), "CHẨN ĐOÁN")
    assert cases.target == TARGET
    assert cases.left_out == (("Mã BN", "an identifier"),)
    assert cases.findings["Pain"].values == ("Mild", "None", "Severe")
    assert cases.rows.tolist() == list(range(2, 42))
    assert cases.answers(0) == {"Thân nhiệt": float(ROWS[0][1]), "Ho": ROWS[0][2], "Pain": ROWS[0][3]}
    assert [cases.diagnoses[label] for label in cases.labels] == [row[-1] for row in ROWS]


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_text(tmp_path, clean, form):
    path = save(tmp_path, FORMS[form])
    assert content(read_cases(path, TARGET)) == clean
    assert list(read_cases(path, None).findings) == HEADER[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_encodings(tmp_path, clean, encoding):
    assert content(read_cases(save(tmp_path, CLEAN, encoding=encoding), TARGET)) == clean


@pytest.mark.parametrize(
    ("encoding", "yes", "no"),
    [("utf-8", "đỏ", "ít"), ("cp1258", "sô\u0301t vư\u0300a", "đau nă\u0323ng"), ("cp1252", "São", "élevée")],
)
def test_short_files(tmp_path, encoding, yes, no):
    cases = read_cases(save(tmp_path, f"a,dx\n{yes},x\n{no},y\n", encoding=encoding), "dx")
    assert cases.answers(0)["a"] == unicodedata.normalize("NFC", yes)


@pytest.mark.parametrize(("encoding", "word"), [("cp1258", "đau đâ\u0300u"), ("cp1251", "простуда")])
def test_long_files_in_a_code_page(tmp_path, encoding, word):
    path = save(tmp_path, "a,dx\n" + f"{word},x\nho,y\n" * 300, encoding=encoding)
    assert read_cases(path, "dx").answers(0)["a"] == unicodedata.normalize("NFC", word)


def test_an_encoding_that_is_given(tmp_path):
    path = save(tmp_path, "a,dx\nπυρετός,x\nβήχας,y\n", encoding="cp1253")
    assert read_cases(path, "dx", encoding="windows-1253").answers(0) == {"a": "πυρετός"}
    for encoding, message in ("utf-8", "is not in utf-8"), ("greekish", "is not known"):
        with pytest.raises(InputError, match=message):
            read_cases(path, "dx", encoding=encoding)


def test_a_sample_cut_inside_a_character(tmp_path, clean, monkeypatch):
    for size in range(400, 440, 4):
        monkeypatch.setattr(delimited, "_SAMPLE_BYTES", size)
        assert content(read_cases(save(tmp_path, CLEAN), TARGET)) == clean


def test_gzip_and_its_limit(tmp_path, clean, monkeypatch):
    path = tmp_path / "cases.csv.gz"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    assert content(read_cases(path, TARGET)) == clean
    monkeypatch.setattr(limits, "TABLE_BYTES", 500)
    with pytest.raises(InputError, match="limit"):
        read_cases(path, TARGET)


@pytest.mark.parametrize("awkward", [[], ['say "a"', "a,b", "two\nlines"]])
def test_blocks_give_the_cells_that_were_written(tmp_path, monkeypatch, awkward):
    monkeypatch.setattr(delimited, "BLOCK_CELLS", 900)
    draw = random.Random(2)
    cells = ["a", " b", "007", "", "NA", "#c", "đ", "\\"] * 40 + awkward
    rows = [[draw.choice(cells), f"{draw.random():.5f}", draw.choice("xy")] for _ in range(3000)]
    text = io.StringIO()
    csv.writer(text).writerows([["word", "size", "dx"], *rows, ["Total", "9", ""]])
    path = save(tmp_path, text.getvalue())
    cases = read_cases(path, "dx")
    assert cases.columns["size"].tolist() == [float(row[1]) for row in rows]
    batches = read_answers(path, KnowledgeBase(cases.findings, {}, ()))
    assert [row for batch in batches for row in batch.table.to_numpy().tolist()] == rows


def test_a_row_of_questions_gives_the_findings_their_questions(tmp_path):
    questions = ["Mã của bạn?", "Sốt bao nhiêu?", "Có ho không?", "Any pain?", "Bệnh gì?"]
    cases = read_cases(save(tmp_path, as_text([HEADER, questions, *ROWS])), TARGET)
    assert len(cases) == len(ROWS)
    assert [finding.question for finding in cases.findings.values()] == questions[1:4]


def test_a_last_case_is_not_taken_for_a_total(tmp_path):
    text = "resection,age,died\ntotal,60,1\npartial,50,0\npartial,55,0\ntotal,70,1\n"
    assert len(read_cases(save(tmp_path, text), "died")) == 4
    assert len(read_cases(save(tmp_path, "age,dx\n60,a\n50,b\n55,a\n2,total anomalous return\n"), "dx")) == 4


def test_repeated_and_empty_headers(tmp_path):
    cases = read_cases(save(tmp_path, ",a,A,dx\n0,u,p,1\n1,y,q,2\n"), "dx")
    assert list(cases.findings) == ["a", "A (2)"]
    assert cases.left_out == (("column A", "no header"),)
    assert "A (2)" in cases.notes[0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "holds no table"),
        ("a.csv", "a,dx\n", "no cases"),
        ("a.csv", "a,dxx\nx,1\n", "Did you mean 'dxx'"),
        ("a.csv", "a,b\nx,flu\nx,dx\ny,cold\n", "no column is called 'dx'"),
        ("a.csv", "dx,a,dx\n1,x,1\n", "more than one column"),
        ("a.csv", "a,dx\n1,x\n38,5,y\n2,y\n", "row 3: more cells"),
        ("a.csv", 'a,dx\n1,x\n"2,y\n3,y\n', "row 3: a quotation mark"),
        ("a.csv", "a,dx\n1,x\0\0\0\n" * 9, "Save it as"),
        ("a.csv.gz", "a,dx\n", "cannot be unpacked"),
        ("a.xlsx", "a,dx\n", "cannot be read as a workbook"),
        ("a.xls", "", "cannot be read as a workbook"),
        ("a.sav", "a,dx\n", "cannot be read as a SPSS file"),
    ],
)
def test_refusals(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_cases(save(tmp_path, text, name), "dx")


def test_a_missing_file_and_a_sheet_of_a_csv(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_cases(tmp_path / "none.xlsx", "dx")
    with pytest.raises(InputError, match="--sheet"):
        read_cases(save(tmp_path, CLEAN), TARGET, sheet="one")
