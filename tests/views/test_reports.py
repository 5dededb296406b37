"""Reports in each format, read back by other people's parsers."""

import html
import json
import re
from dataclasses import replace

import openpyxl
import pytest
from markdown_it import MarkdownIt
from running import run
from web_rules import AWKWARD, CLINIC, MARKUP

import whydx
from whydx.inference.saved import SavedConsultation
from whydx.kb.rulefile.loader import bundled_names, loads
from whydx.views.document import Document, Entries, Entry, Paragraph, Section, Table, percent
from whydx.views.render.html import templates
from whydx.views.render.reports import FORMATS, document_of, report_name, write_report
from whydx.views.wording import Words

ANSWERS = {"temperature": 39, "stiff neck": None, "cough": "wet"}
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def written(thing, folder, suffix):
    write_report(thing, folder / f"report{suffix}")
    return folder / f"report{suffix}"


def text_of(path):
    """What a reader sees."""
    if path.suffix == ".xlsx":
        cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row]
        assert not any(cell.data_type == "f" for cell in cells)
        return "\n".join(str(cell.value) for cell in cells)
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return str(json.loads(text))
    page = MARKDOWN.render(text) if path.suffix == ".md" else text
    return html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.S))


@pytest.mark.parametrize("suffix", [".html", ".md", ".xlsx"])
def test_a_consultation_report_holds_the_whole_story(tmp_path, suffix):
    kb = loads(CLINIC, "private/clinic.yaml")
    saved = SavedConsultation(
        whydx.Consultation(kb, ANSWERS).explain(), "2020-02-03 10:00+07:00", "Lê A", "Seen at home."
    )
    text = text_of(written(saved, tmp_path, suffix))
    for part in [
        "Diagnosis: cold",
        "Alert not ruled out: Seek emergency care.",
        "Patient: Lê A",
        "Note: Seen at home.",
        "temperature above 38 °C (here 39 °C)",
        "base 0.5; wet +1.75",
        "Answered “don't know”: stiff neck.",
        f"2020-02-03 10:00+07:00 · rule file clinic.yaml · SHA-256 {kb.digest}",
        *([] if suffix == ".xlsx" else ["confidence 80% (40 of 50; 95% interval 67% to 89%); support 40%"]),
    ]:
        assert part in text
    assert re.search(r"How warm\?\s+39 °C\s+Stiff neck\s+don't know\s+Cough\s+with phlegm", text)
    assert "private" not in text


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("name", bundled_names())
def test_the_disclaimer_stands_once_in_the_files_language(tmp_path, name, suffix):
    kb = whydx.load(name)
    for thing in (kb, whydx.Consultation(kb)):
        assert text_of(written(thing, tmp_path, suffix)).count(Words(kb.language)("disclaimer")) == 1


@pytest.mark.parametrize("suffix", FORMATS)
def test_names_stay_text(tmp_path, suffix):
    kb = loads(AWKWARD)
    for thing, advice in ((kb, "=3+3"), (whydx.Consultation(kb, {"=1+1": MARKUP}), "")):
        path = written(thing, tmp_path, suffix)
        assert all(part in text_of(path) for part in (MARKUP, "=1+1", advice, "<i>", "1. # not a list"))
        if suffix == ".html":
            assert not re.search(r"<script|<link|<i>|src=|href=|url\(", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "- a",
        "+",
        "12. a",
        "3) a",
        "---",
        "===",
        "# a #",
        "> a",
        "a|b",
        "a\\|b",
        "`a`",
        "~~a~~",
        "![a](b)",
        "a\\",
    ],
)
def test_markdown_reads_back_as_it_was_written(tmp_path, text):
    blocks = [Paragraph(text), Entries([Entry(text, text, [text])]), Table([text], [[text]])]
    source = written(Document(text, [Section(text, blocks)]), tmp_path, ".md").read_text(encoding="utf-8")
    lines = [token.children for token in MARKDOWN.parse(source) if token.type == "inline"]
    read = ["".join(part.content for part in line if part.type == "text") for line in lines]
    assert read == [text, text, text, f"{text}: {text}", text, text, text]


@pytest.mark.parametrize("suffix", [".html", ".md", ".xlsx"])
def test_an_unfinished_interview_and_its_set_aside_answers_are_reported(tmp_path, suffix):
    consultation = whydx.Consultation(whydx.load("respiratory"), {"cough": "wet", "blood in phlegm": "yes"})
    consultation.answer("cough", "none")
    text = text_of(written(consultation, tmp_path, suffix))
    assert "interview is unfinished" in text and "no longer applies: blood in phlegm." in text


@pytest.mark.parametrize(
    ("patient", "name"),
    [
        ("Trần Thị B, 1961", "Trần-Thị-B-1961"),
        ("../a\\b:\n*", "a-b"),
        ("", "consultation"),
        ("x" * 99, "x" * 60),
    ],
)
def test_a_report_is_named_after_its_patient(patient, name):
    saved = SavedConsultation(whydx.Consultation(loads(CLINIC)).explain(), "2020-02-03 10:00+07:00", patient)
    assert report_name(saved, ".md") == f"{name}-2020-02-03.md"


def test_a_matrix_shades_its_errors_apart(tmp_path):
    matrix = Table(["Had", "flu", "cold"], [["flu", 7, 2], ["cold", 0, 9]])
    page = written(Document("T", [Section("", [matrix])]), tmp_path, ".html").read_text(encoding="utf-8")
    assert re.findall(r'wrong">(\d+)', page) == ["2"]


def test_a_page_can_link_each_rule_that_is_cited():
    answers = {"temperature": 39, "stiff neck": "yes", "cough": "wet"}
    sections = document_of(whydx.Consultation(loads(CLINIC), answers)).sections
    page = templates().get_template("blocks.html").module.sections(sections, lambda rule: f"→{rule}←")
    assert all(part in page for part in ("Rule →neck←: stiff neck.", "<dt>→hot←</dt>", "°C) [→hot←] speaks"))


def test_figures_are_numbers_in_excel(tmp_path):
    sheet = openpyxl.load_workbook(written(loads(CLINIC), tmp_path, ".xlsx"))["Rules"]
    row = {title.value: cell for title, cell in zip(sheet[1], sheet[2], strict=True)}
    assert [row[key].value for key in ("Points", "Support", "Confidence", "Matches")] == [2, 0.4, 0.8, 50]
    assert (row["Confidence"].number_format, row["Points"].number_format) == ("0.0%", "General")


def test_no_table_is_lost_to_another_of_the_same_name(tmp_path):
    headings = ["Summary", "a/b", "A:B", *["A heading that is far too long for a sheet"] * 3]
    sections = [Section(heading, [Table(["x"], [[percent(n / 10)]])]) for n, heading in enumerate(headings)]
    book = openpyxl.load_workbook(written(Document("T", sections), tmp_path, ".xlsx"))
    assert [sheet["A2"].value for sheet in book.worksheets[1:]] == [0, 0.1, 0.2, 0.3, 0.4, 0.5]
    assert all(len(name) <= 31 for name in book.sheetnames)


def test_a_rule_file_report_charts_only_figures_that_hold(tmp_path):
    kb = whydx.load("dermatology")
    first, second, *rest = kb.rules
    edited = replace(
        kb, rules=(replace(first, conditions=rest[-1].conditions), replace(second, enabled=False), *rest)
    )
    page = written(edited, tmp_path, ".html").read_text(encoding="utf-8")
    assert sorted(re.findall(r"<title>(\w+): If", page)) == sorted(rule.id for rule in rest)
    assert all(part in page for part in ("edited since it was counted", "switched off", "whydx recount"))
    assert json.loads(written(edited, tmp_path, ".json").read_bytes())["rules"][0]["confidence"] is None


@pytest.mark.parametrize("name", ["case.json", "case"])
def test_a_saved_consultation_outlives_its_rule_file(tmp_path, name):
    rules, saved, first, later = (tmp_path / file for file in ("r.yaml", name, "first.html", "later.html"))
    rules.write_text(CLINIC, encoding="utf-8")
    run("consult", rules, "--no-input", "--answer", "temperature=39", "--save", saved, "--report", first)
    rules.unlink()
    assert run("report", saved, "-o", later).status == 0
    assert later.read_bytes() == first.read_bytes()


def test_the_command_takes_a_bundled_name_and_refuses_what_it_cannot_do(tmp_path):
    assert run("report", "flu", "-o", tmp_path / "flu.JSON").status == 0
    before = (tmp_path / "flu.JSON").read_bytes()
    for source, output, said in [
        ("flu", "out.pdf", "end a report's name in"),
        (tmp_path / "flu.JSON", "flu.JSON", "also uses that file"),
        (tmp_path / "flu.JSON", "out.md", "not a saved consultation"),
        (tmp_path / "none.yaml", "out.md", "no such rule file"),
    ]:
        result = run("report", source, "-o", tmp_path / output)
        assert result.status == 2 and said in result.err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_excel_is_no_surer_of_a_probability_than_the_page(tmp_path):
    consultation = whydx.Consultation(whydx.load("dermatology"), {"itching": 2})
    cell = openpyxl.load_workbook(written(consultation, tmp_path, ".xlsx"))["How the diagnoses rank"]["B2"]
    assert cell.value == pytest.approx(consultation.explain().estimate)
    assert cell.number_format == '[>0.99]"over 99%";[<0.01]"under 1%";0%'
