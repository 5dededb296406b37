"""Whole consultations in Chromium: the one on PATH, or else Playwright's own."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from web_rules import AWKWARD, CLINIC, MARKUP, serving

from whydx.kb.rulefile.loader import BUNDLED
from whydx.views.document import Document, Section, Table, percent
from whydx.views.render.reports import write_report

QUIET = [f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")]
PRINTED_WIDTH = 672  # CSS pixels, of A4 within its margins

# Each visible text whose contrast is under WCAG's 4.5, and each control without a name.
FAULTS = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0) + 0.05;
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour == "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
  };
  const faint = [...document.querySelectorAll("body *")].filter(node => {
    const [a, b] = [light(getComputedStyle(node).color), light(behind(node))];
    return node.textContent.trim() && Math.max(a / b, b / a) < 4.5;
  });
  const nameless = [...document.querySelectorAll("input:not([type=hidden]), select, button, a")].filter(
    node => !(node.labels?.length || document.getElementById(node.getAttribute("aria-labelledby"))
      || node.matches("button, a") && node.textContent.trim()));
  const wide = document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : [];
  return [...faint, ...nameless].map(node => node.outerHTML).concat(wide);
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists():
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("No Chromium for the browser tests. Install one, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "clinic.yaml"
    path.write_text(CLINIC, encoding="utf-8")
    with serving(path) as (address, _):
        yield path, address


@pytest.fixture
def visit(browser, site):
    """Opens the site on a given rule file. Afterwards, no address that was asked for may hold an answer."""
    (path, address), requests, contexts = site, [], []

    def visit(rules, width=1200, **options):
        path.write_text(rules, encoding="utf-8")
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        return page

    yield visit
    assert all(re.fullmatch(re.escape(address) + "[a-z-]*", url) for url in requests), requests
    for context in contexts:
        context.close()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.locator(":focus").wait_for()


def tab_to(page, text):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent").strip() == text:
            return
    pytest.fail(f"Tab never reaches {text}")


def test_a_whole_consultation_with_scripts_switched_off(visit):
    page = visit(CLINIC, java_script_enabled=False)
    page.get_by_text("Why this question?").click()
    expect(page.get_by_text("then alert: Seek emergency care.")).to_be_visible()
    press(page, "yes")
    expect(page.get_by_role("alert")).to_contain_text("ALERT: Seek emergency care.")
    press(page, "Back")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Don't know")
    press(page, "Known findings")
    page.get_by_label("How warm?").fill("39")
    page.get_by_label("Cough?").select_option(label="dry")
    press(page, "Rules")
    press(page, "Consultation")
    expect(page.locator(".verdict")).to_have_text("Diagnosis: flu")
    expect(page.get_by_text("Alert not ruled out")).to_be_visible()
    press(page, "Change: cough")
    press(page, "with phlegm")
    expect(page.locator(".bars li").first).to_contain_text("cold")
    downloads = {}
    for name in ("HTML", "Markdown", "Excel", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        downloads[download.value.suggested_filename] = download.value.path().read_bytes()
    assert json.loads(downloads["consultation.json"])["diagnosis"] == "cold"
    assert downloads["consultation.xlsx"].startswith(b"PK")
    assert all(b"Diagnosis: cold" in downloads[f"consultation.{suffix}"] for suffix in ("html", "md"))


def test_a_whole_consultation_by_keyboard(visit):
    page = visit(CLINIC)
    page.locator(":focus").wait_for()
    for _ in range(3):
        reply = {"Stiff neck?": "no", "Cough?": "with phlegm"}.get(page.locator("h1").inner_text())
        if reply:
            tab_to(page, reply)
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        else:
            page.keyboard.type("37,5")
        enter(page)
        if page.locator(".verdict").count():
            break
    expect(page.locator(".verdict")).to_have_text("Diagnosis: cold")


def test_reloading_follows_the_editor_through_a_broken_file(visit, site):
    page = visit(CLINIC)
    press(page, "Enter what you already know")
    page.get_by_label("Stiff neck?").select_option(label="no")
    page.get_by_label("Cough?").select_option(label="dry")
    page.get_by_label("How warm?").fill("39")
    enter(page)
    site[0].write_text(CLINIC.replace("then: cold", "then: cld"), encoding="utf-8")
    page.reload()
    expect(page.get_by_role("listitem")).to_contain_text("Did you mean 'cold'?")
    site[0].write_text(CLINIC.replace("Stay in bed", "Drink tea"), encoding="utf-8")
    press(page, "Try again")
    expect(page.get_by_text("Advice: Drink tea.")).to_be_visible()


def test_rules_are_searched_and_sorted(visit):
    page = visit(CLINIC)
    press(page, "Rules")
    page.get_by_label("Search the rules").fill("flu")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for order in (["dry", "hot"], ["hot", "dry"]):
        press(page, "Sort by Confidence")
        expect(page.get_by_role("rowheader")).to_have_text(order)


def test_markup_in_names_is_shown_as_it_was_written(visit):
    page = visit(AWKWARD)
    press(page, MARKUP)
    expect(page.locator(".verdict")).to_have_text(f"Diagnosis: {MARKUP}")
    expect(page.locator("script")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "width"), [("dermatology", 320), ("respiratory-vi", 320), ("respiratory", 1200)]
)
def test_every_page_fits_the_screen_with_labels_and_contrast(visit, name, width):
    page = visit((BUNDLED / f"{name}.yaml").read_text(encoding="utf-8"), width)
    assert page.locator("html").get_attribute("lang") == ("vi" if name.endswith("-vi") else "en")
    assert page.evaluate("getComputedStyle(document.body).display") == "flex", "the style sheet was refused"
    for button in (
        ".choice >> nth=-1",
        "[formaction='/result']",
        "nav button >> nth=1",
        "nav button >> nth=2",
    ):
        with page.expect_navigation():
            page.locator(button).click()
        assert page.evaluate(FAULTS) == []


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
