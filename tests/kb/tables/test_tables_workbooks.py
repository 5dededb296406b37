"""Workbooks, and the files of statistics programs."""

import zipfile

import pandas as pd
import pyreadstat
import pytest
import xlsxwriter
from table_files import HEADER, TARGET, as_text, clinic, content, save, save_workbook

from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import cases_for, read_cases

ROWS = clinic()


@pytest.fixture
def clean(tmp_path):
    return content(read_cases(save(tmp_path, as_text([HEADER, *ROWS]), "clean.csv"), TARGET))


def test_the_sheet_with_the_target_is_chosen(tmp_path, clean):
    typed = [[a, float(b) if b else None, *rest] for a, b, *rest in ROWS]
    path = save_workbook(tmp_path, Notes=[["a", "b"], [1, 2]], March=[["Title"], [], HEADER, *typed])
    cases = read_cases(path, TARGET)
    assert content(cases) == clean
    assert cases.rows[0] == 4


def test_a_sheet_that_copies_another_is_not_read_twice(tmp_path):
    path = save_workbook(tmp_path, March=[HEADER, *ROWS], April=[HEADER, *ROWS[:20]])
    with pytest.raises(InputError, match=r"'March', 'April'.*--sheet"):
        read_cases(path, TARGET)
    assert len(read_cases(path, TARGET, sheet="april")) == 20
    with pytest.raises(InputError, match="Did you mean 'April'"):
        read_cases(path, TARGET, sheet="Apirl")


def test_merged_and_formatted_cells(tmp_path):
    def edit(sheet):
        sheet.merge_cells("D2:D3")
        for share, code, *_ in sheet.iter_rows(min_row=2):
            share.number_format, code.number_format = "0%", "000"

    rows = [["share", "code", "density", "dx"], [0.07, 7, 1.025, "x"], [0.5, 8, 1.015], [1, 7, "#N/A", "y"]]
    cases = read_cases(save_workbook(tmp_path, edit, One=rows), "dx")
    assert cases.labels.tolist() == [0, 0, 1]
    assert cases.answers(0) == {"share": 7, "code": "007", "density": 1.025}
    assert cases.answers(2) == {"share": 100, "code": "007"}


def test_a_formula_without_a_result(tmp_path):
    with pytest.raises(InputError, match=r"cell A3 .*the formula"):
        read_cases(save_workbook(tmp_path, One=[["a", "dx"], [1, "x"], ["=A2+1", "y"]]), "dx")


def test_a_formula_that_was_stored_as_zero(tmp_path):
    path = tmp_path / "cases.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(
            [["oxygen", "look", "dx"], ["=90+8", "blue\r\nlips", "x"], [88, "none", "y"]]
        ):
            sheet.write_row(number, 0, row)
    with pytest.raises(InputError, match=r"cell A2 .*the formula has no saved result"):
        read_cases(path, "dx")
    assert read_cases(path, "dx", ignore=["oxygen"]).answers(0) == {"look": "blue lips"}


@pytest.mark.parametrize(
    ("number_format", "read"),
    [("0.00%", 45), ("0.00\\ %", 45), ("0.0%;[Red]-0.0%", 45), ('0.00"%"', 0.45), ("0.00\\%", 0.45)],
)
def test_percentages_are_read_as_they_are_shown(tmp_path, number_format, read):
    def edit(sheet):
        sheet["A2"].number_format = sheet["A3"].number_format = number_format

    path = save_workbook(tmp_path, edit, One=[["share", "dx"], [0.45, "x"], [0.5, "y"]])
    assert read_cases(path, "dx").answers(0) == {"share": read}


def test_hidden_rows_are_read_and_named(tmp_path, clean):
    def edit(sheet):
        sheet.row_dimensions[5].hidden = True

    cases = read_cases(save_workbook(tmp_path, edit, One=[HEADER, *ROWS]), TARGET)
    assert content(cases) == clean
    assert "Hidden or filtered rows were read like the others: 5." in cases.notes[0]


def test_sheets_with_the_same_columns_are_one_table(tmp_path, clean):
    april = [list(reversed(row)) for row in [HEADER, *ROWS[25:]]]
    cases = read_cases(
        save_workbook(tmp_path, March=[HEADER, *ROWS[:25]], April=[["Title"], [], *april]), TARGET
    )
    assert content(cases) == clean
    assert len(set(cases.rows)) == len(ROWS)
    april[2][3] = "hot"
    with pytest.raises(InputError, match="cell April!D3"):
        read_cases(save_workbook(tmp_path, March=[HEADER, *ROWS[:25]], April=april), TARGET)


def test_names_under_merged_groups(tmp_path):
    def edit(sheet):
        for cells in "A1:B1", "C1:D1", "E1:F1", "G1:G2":
            sheet.merge_cells(cells)

    header = [["Left", None, "Right", None, "Fever", None, "dx"], ["red", "pain", "red", "pain", "Yes", "No"]]
    rows = [[1, 0, 0, 1, "x", None, "a"], [0, 1, 1, 0, None, "x", "b"], [0, 0, 1, 1, None, None, "a"]]
    cases = read_cases(save_workbook(tmp_path, edit, One=header + rows), "dx")
    assert list(cases.findings) == ["Left: red", "Left: pain", "Right: red", "Right: pain", "Fever"]
    assert [cases.answers(case).get("Fever") for case in range(3)] == ["yes", "no", None]
    again = cases_for(tmp_path / "cases.xlsx", KnowledgeBase(cases.findings, {}, ()), "dx")
    assert content(again) == content(cases)


def test_thousands_that_a_spreadsheet_took_for_decimals(tmp_path):
    rows = [["wbc", "dx"], [11730, "x"], [8.28, "y"], [6200, "x"], [13310, "y"]]
    with pytest.raises(InputError, match=r"cell A3 .*8.28 is a thousandth"):
        read_cases(save_workbook(tmp_path, One=rows), "dx")


def test_a_stray_cell_far_away_is_refused_before_it_fills_memory(tmp_path):
    def edit(sheet):
        sheet["XFD900000"] = "stray"

    with pytest.raises(InputError, match="limit"):
        read_cases(save_workbook(tmp_path, edit, One=[HEADER, *ROWS]), TARGET)


def test_an_open_document_spreadsheet(tmp_path):
    def text(word, rows=1):
        about = f'office:value-type="string" table:number-rows-spanned="{rows}"'
        return f"<table:table-cell {about}><text:p>{word}</text:p></table:table-cell>"

    def share(number):
        return f'<table:table-cell office:value-type="percentage" office:value="{number}"/>'

    rows = [
        text("share") + text("dx"),
        share(0.45) + text("x", 2),
        share(0.5) + "<table:covered-table-cell/>",
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in [*rows, share(0.07) + text("y")])
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path := tmp_path / "cases.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="One">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    cases = read_cases(path, "dx")
    assert (cases.columns["share"].tolist(), cases.labels.tolist()) == ([45, 50, 7], [0, 0, 1])


@pytest.mark.parametrize(
    ("name", "write"), [("a.sav", pyreadstat.write_sav), ("a.dta", pyreadstat.write_dta)]
)
def test_labels_take_the_place_of_codes(tmp_path, name, write):
    frame = pd.DataFrame({"v1": [1, 2, 9, 1], "v2": [0, 4, 7, 10], "dx": [1, 2, 2, 1]})
    values = {
        "v1": {1: "Yes", 2: "No", 9: "Unknown"},
        "v2": {0: "none", 10: "worst"},
        "dx": {1: "flu", 2: "cold"},
    }
    write(
        frame,
        str(tmp_path / name),
        column_labels=["Fever", "Pain", "Diagnosis"],
        variable_value_labels=values,
    )
    cases = read_cases(tmp_path / name, "Diagnosis")
    assert cases.diagnoses == ("cold", "flu")
    assert [finding.label for finding in cases.findings.values()] == ["Fever", "Pain"]
    assert [cases.answers(case) for case in (1, 2)] == [{"v1": "no", "v2": 4}, {"v2": 7}]
