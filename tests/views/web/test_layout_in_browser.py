"""How the pages look in Chromium: on a desk, on a phone and on paper."""

import re

import pytest
from playwright.sync_api import expect
from web_browsing import BROKEN_WORDS, FAULTS, know, press
from web_rules import AWKWARD, CLINIC, MARKUP, bundled

from whydx.views.document import Document, Section, Table, percent
from whydx.views.render.reports import write_report

PHONE = 390
PRINTED_WIDTH = 672  # CSS pixels, of A4 within its margins


def test_markup_in_names_is_shown_as_it_was_written(visit):
    page = visit(AWKWARD)
    press(page, MARKUP)
    expect(page.locator(".verdict")).to_contain_text(MARKUP)
    expect(page.locator("main script")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "width"), [("primary-care", PHONE), ("respiratory-vi", 320), ("dermatology", 1200)]
)
def test_every_page_fits_the_screen_with_labels_and_contrast(visit, name, width):
    page = visit(bundled(name), width)
    assert page.locator("html").get_attribute("lang") == ("vi" if name.endswith("-vi") else "en")
    assert page.evaluate("getComputedStyle(document.body).display") == "flex", "the style sheet was refused"
    assert page.evaluate(FAULTS) == []
    consultation = page.url.rpartition("/")[0]
    page.goto(f"{consultation}/1")
    with page.expect_navigation():
        page.locator(".unsure").press("Enter")
    for other in ("1", "result", "findings", "rules", "list"):
        page.goto(f"{consultation}/{other}")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate(FAULTS) + page.evaluate(BROKEN_WORDS) == [], other


def test_on_a_phone_the_open_alerts_and_the_question_are_above_the_fold(visit):
    page = visit(bundled("respiratory"), PHONE)
    page.goto(page.url.rpartition("/")[0] + "/1")
    named = page.locator("#open-alerts summary")
    expect(named).to_contain_text("can be meningitis")
    expect(named).not_to_contain_text("emergency")
    expect(page.locator("#open-alerts")).to_be_in_viewport(ratio=1)
    expect(page.locator(".choices > *").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_the_result_fits_one_screen_with_its_details_folded_until_printed(visit):
    page = visit(CLINIC)
    know(page, {"How warm?": "39", "Stiff neck?": "No", "Cough?": "Dry"})
    press(page, "Continue")
    expect(page.locator(".lead")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="hot").first).to_be_visible()
    expect(page.locator("#details section").first).to_be_hidden()
    expect(page.locator(".bars")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#details section").first).to_be_visible()


def test_a_printed_page_says_whose_it_is(visit):
    page = visit(CLINIC)
    page.get_by_label("Patient", exact=True).fill("Bed 4")
    page.get_by_label("Note").fill("Came by bus.")
    page.emulate_media(media="print")
    expect(page.locator(".running :is(time, p):visible")).to_contain_text(["20", "Bed 4", "Came by bus."])


def test_the_side_panel_lists_a_few_diagnoses_and_calls_their_figures_an_estimate(visit):
    page = visit(bundled("dermatology"))
    expect(page.locator("#ranking h2")).to_contain_text("estimate")
    expect(page.locator(".bars li")).to_have_count(5)


def test_wide_tables_print_whole_on_a4(browser, tmp_path):
    names = [f"diagnosis-number-{n} of the skin" for n in range(40)]
    counts = Table(["True", *names], [[name, *range(990, 1030)] for name in names])
    shares = Table(["Finding", *names[:15]], [["sensitivity", *[percent(0.125)] * 15]])
    write_report(Document("Wide", [Section("Tables", [counts, shares])]), tmp_path / "wide.html")
    page = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000})
    page.set_content((tmp_path / "wide.html").read_text(encoding="utf-8"))
    page.emulate_media(media="print")
    assert page.evaluate(FAULTS) == []
    assert page.locator("td.figure").count() == 40 * 40 + 15
    size = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", page.pdf(prefer_css_page_size=True)).groups()
    assert [float(points) for points in size] == pytest.approx([595.3, 841.9], abs=1)
    page.close()
