"""Written tables, read back with csv and openpyxl."""

import csv
import datetime
import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.escape import unescape

from whydx.kb.errors import InputError
from whydx.views.render import spreadsheets
from whydx.views.render.spreadsheets import PERCENT, check_table_output, write_table, write_workbook

FORMULAS = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "\t=1", " =A1"]
HARMLESS = ["-3", "+", "-", "+++", "+/-", "-1,5", "-1e-05", "007", "cúm", 'a "b", c', "two\nlines", "<b>&"]
HARMLESS += ["<r><t>a</t></r>", "{=1+1}", "http://example.org"]


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.mark.parametrize("cell", FORMULAS + HARMLESS)
def test_csv_text_stays_text(tmp_path, cell):
    write_table(tmp_path / "out.csv", [pd.DataFrame({cell: ["x", cell]})])
    written = "'" + cell if cell in FORMULAS else cell
    assert read_csv(tmp_path / "out.csv") == [[written], ["x"], [written]]


def test_csv_follows_the_input_style(tmp_path):
    chunk = pd.DataFrame([["1.5", 0.25, None], ["38,9", np.nan, 3]], columns=["a", "p", "a"])
    write_table(tmp_path / "out.csv", [chunk, chunk[:0], chunk[:1]], separator=";", decimal=",")
    assert (
        tmp_path / "out.csv"
    ).read_bytes().decode() == "\ufeffa;p;a\r\n1.5;0,25;\r\n38,9;;3\r\n1.5;0,25;\r\n"
    write_table(tmp_path / "out.tsv", [chunk], separator=";")
    assert read_csv(tmp_path / "out.tsv", "\t")[1] == ["1.5", "0.25", ""]


def test_sheet_cells_keep_their_types(tmp_path):
    cells = [*FORMULAS, *HARMLESS, "#N/A", "\x1b[0m", "_x0041_", None, 3, True, datetime.datetime(2024, 3, 1)]
    chunk = pd.DataFrame({"=a": pd.Series(cells, dtype=object), "share": 0.25})
    write_table(tmp_path / "out.xlsx", [chunk[:5], chunk[5:]], formats={"share": PERCENT})
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [unescape(c.value) if c.data_type == "s" else c.value for c in sheet["A"]] == ["=a", *cells]
    assert not {"f", "e"} & {cell.data_type for cell in sheet["A"]}
    assert (sheet["B9"].value, sheet["B9"].number_format) == (0.25, PERCENT)
    assert sheet.auto_filter.ref == f"A1:B{len(cells) + 1}"


def test_a_failed_write_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_SHEET_ROWS", 5)
    path = tmp_path / "out.xlsx"
    path.write_text("old")
    with pytest.raises(InputError, match="holds only 5 rows"):
        write_table(path, [pd.DataFrame({"a": [1, 2, 3]})] * 2)
    with pytest.raises(InputError, match=r"\.csv, \.tsv or \.xlsx"):
        write_table(tmp_path / "out.pdf", [])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_report():
    file = io.BytesIO()
    rows = [["rule", "confidence"], ["=1+1", 0.5], ["\0long " * 40, np.float64("nan")]]
    write_workbook(file, {"Rules: all": rows, "Empty": []}, formats={"confidence": PERCENT})
    sheet = openpyxl.load_workbook(file).worksheets[0]
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["B3"].value) == ("=1+1", "s", None)
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["B2"].number_format) == ("A2", "A1:B3", PERCENT)
    assert sheet["A1"].font.bold
    assert sheet["A3"].alignment.wrap_text


def test_a_report_needs_no_pandas():
    code = (
        "import io, sys, whydx.views.render.spreadsheets as s; s.write_workbook(io.BytesIO(), {'a': [['b']]})"
    )
    assert (
        subprocess.run([sys.executable, "-c", code + "; sys.exit('pandas' in sys.modules)"]).returncode == 0
    )


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
def test_only_the_commands_own_result_may_be_replaced(tmp_path, name):
    def check():
        return check_table_output(tmp_path / name, ["predicted", "status"], optional=["questions"])

    def write(*columns):
        write_table(tmp_path / name, [pd.DataFrame([columns], columns=columns)], separator=";")

    for columns in (["a, b", "predicted", "status"], ["status", "predicted", "whydx_status", "questions"]):
        write(*columns)
        assert name.endswith(check())
    mine = pd.DataFrame({"predicted": [1], "status": [2]})
    for other in (
        lambda: write("age", "status"),
        lambda: write("predicted", "status", "my remarks"),
        lambda: (tmp_path / name).write_bytes(b"\xff\xfe\0"),
        lambda: (mine.to_excel if name == "out.xlsx" else mine.to_csv)(tmp_path / name, index=False),
    ):
        other()
        with pytest.raises(InputError, match="another name"):
            check()
