"""A clinic's day in Chromium and in Firefox: consultations, their mistakes, and the next patient."""

import json
import re

import pytest
from playwright.sync_api import expect
from web_browsing import control, download, know, press
from web_rules import CLINIC, PHLEGM, SYMPTOMS, bundled

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

FLU = {"How warm?": "39", "Stiff neck?": "No", "Cough?": "Dry"}
BROKEN = CLINIC.replace("then: cold", "then: cld")


def consulted(visit, answers=FLU, rules=CLINIC, **options):
    page = visit(rules, **options)
    know(page, answers)
    press(page, "Continue")
    return page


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
    press(page, "Don't know")
    know(page, {"How warm?": "39", "Cough?": "Dry"})
    press(page, "Rules")
    press(page, "Consultation")
    expect(page.locator(".verdict")).to_contain_text("flu")
    expect(page.get_by_text("not ruled out").first).to_be_visible()
    press(page, "Change: cough")
    press(page, "With phlegm")
    expect(page.locator("#answers")).to_contain_text("with phlegm")


def test_a_whole_consultation_by_keyboard(visit):
    page = visit(CLINIC)
    page.locator(":focus").wait_for()
    while not page.locator(".verdict").count():
        if reply := {"Stiff neck?": "No", "Cough?": "With phlegm"}.get(page.locator("h1").inner_text()):
            tab_to(page, reply)
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        else:
            page.keyboard.type("37,5 C")
        enter(page)
    expect(page.locator(".verdict")).to_contain_text("cold")


def test_the_browsers_back_and_forward_step_through_the_questions(visit):
    page = visit(CLINIC)
    press(page, "Yes")
    second = page.locator("h1").inner_text()
    press(page, "Don't know")
    for move, question, chosen in [
        ("back", second, "Don't know"),
        ("back", "Stiff neck?", "Yes"),
        ("forward", second, "Don't know"),
    ]:
        page.evaluate(f"setTimeout(() => history.{move}())")
        expect(page.locator("h1")).to_have_text(question)
        expect(page.locator(".choice[aria-current]")).to_have_text(chosen)
        expect(page.locator("#answers li")).to_have_count(2)


def test_the_pages_back_shows_each_earlier_answer_and_loses_none(visit):
    page = consulted(visit, {"How warm?": "39", "Stiff neck?": "Yes"})
    for earlier in ("Present answer: yes", "Present answer: 39 °C"):
        press(page, "Back")
        expect(page.locator("#help")).to_contain_text(earlier)
        expect(page.get_by_role("alert")).to_contain_text("Seek emergency care.")
    press(page, "Forward")
    expect(page.locator("h1")).to_have_text("Stiff neck?")


def test_an_answer_whose_question_no_longer_applies_is_set_aside_until_it_does(visit):
    page = consulted(visit, {"Cough?": "With phlegm", "Blood?": "Yes"}, PHLEGM)
    press(page, "Change: cough")
    press(page, "None")
    expect(page.get_by_role("status")).to_contain_text("no longer applies: blood")
    expect(page.locator("#aside")).to_contain_text("Blood yes")
    know(page, {"How warm?": "37"})
    press(page, "Continue")
    expect(page.locator(".alert")).to_have_count(0)
    press(page, "Change: cough")
    press(page, "With phlegm")
    expect(page.locator(".alert")).to_contain_text("Coughing up blood.")
    expect(page.locator("#aside")).to_have_count(0)


def test_an_answer_that_an_edit_makes_invalid_returns_when_the_file_is_mended(visit, edit):
    page = consulted(visit, {**FLU, "How warm?": "44", "Stiff neck?": "Yes"})
    edit(CLINIC.replace("45]", "43]").replace("stiff neck", "rash"))
    page.reload()
    expect(page.locator("#misfits b")).to_have_text(["temperature: 44", "stiff neck: yes"])
    know(page, {"Cough?": "None"})
    press(page, "Continue")
    edit(CLINIC)
    page.reload()
    expect(page.locator("#answers b")).to_have_text(["44 °C", "yes", "none"])
    expect(page.locator("#misfits")).to_have_count(0)


def test_a_double_click_answers_one_question(visit):
    page = visit(CLINIC)
    # On the same page, the second click sends the form again and may cancel the first one's navigation.
    control(page, "No").evaluate("button => { button.click(); setTimeout(() => button.click()); }")
    expect(page.locator("#answers li")).to_have_count(1)
    page.wait_for_load_state()
    page.evaluate("document.getAnimations().forEach(guard => guard.finish())")
    control(page, "Don't know").dispatch_event("click", {"detail": 2})  # as the system counts a slow one
    page.evaluate(
        """() => {
          const columns = document.querySelector(".columns");
          columns.parentElement.append(columns);  // which starts its animation again
          document.getAnimations().forEach(guard => guard.pause());
        }"""
    )
    box = control(page, "Don't know").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.reload()
    expect(page.locator("#answers li")).to_have_count(1)


def test_known_findings_raise_alerts_at_once_and_cancel_keeps_nothing_after_a_refusal(visit):
    page = visit(CLINIC)
    know(page, {"How warm?": "390", "Stiff neck?": "Yes"})
    expect(page.get_by_role("alert")).to_contain_text("Seek emergency care.")
    press(page, "Continue")
    expect(page.get_by_label("How warm?")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Stiff neck?")).to_have_value("=yes")
    expect(page.get_by_role("alert")).to_contain_text("Seek emergency care.")
    press(page, "Cancel")
    expect(page.locator("#answers, .alert")).to_have_count(0)


def test_a_download_from_a_broken_file_leads_back_to_the_result(visit, edit):
    page = consulted(visit)
    edit(BROKEN)
    press(page, "HTML")
    expect(page.get_by_role("listitem")).to_contain_text("Did you mean 'cold'?")
    edit(CLINIC.replace("Stay in bed", "Drink tea"))
    press(page, "Try again")
    expect(page.get_by_text("Drink tea.")).to_be_visible()


def test_the_last_patient_is_listed_and_reopened_in_this_browser_alone(visit):
    page = consulted(visit)
    address = page.url
    page.get_by_label("Patient", exact=True).press_sequentially("Bed 4")
    press(page, "New consultation")
    press(page, "Yes")
    press(page, "Patients")
    expect(page.locator(".records li")).to_contain_text(["Stiff neck", "flu"])
    with page.expect_navigation():
        page.get_by_role("link", name="Bed 4").click()
    expect(page.locator("#answers li")).to_have_count(3)
    assert page.evaluate("[localStorage.length, sessionStorage.length, history.state]") == [0, 0, None]
    assert [cookie["httpOnly"] for cookie in page.context.cookies()] == [True]
    other = visit(CLINIC)
    other.goto(address)
    expect(other.get_by_text("no such consultation")).to_be_visible()
    press(other, "Patients")
    expect(other.locator(".records")).to_have_text("No consultation yet.")


def test_a_consultation_is_saved_at_a_question_and_opened_from_its_file(visit, tmp_path):
    page = visit(CLINIC)
    press(page, "Yes")
    question = page.locator("h1").inner_text()
    page.get_by_label("Patient", exact=True).fill("Trần Thị B")
    page.get_by_label("Note").fill("Came by bus.")
    name, content = download(page, "Save to a file")
    assert name.startswith("Trần-Thị-B-2") and json.loads(content)["finished"] is False
    (tmp_path / "saved.json").write_bytes(content)
    other = visit(CLINIC)
    press(other, "Patients")
    other.get_by_label("Open a saved consultation").set_input_files(tmp_path / "saved.json")
    press(other, "Open")
    expect(other.locator("h1")).to_have_text(question)
    expect(other.get_by_role("alert")).to_contain_text("Seek emergency care.")
    press(other, "Show the result now")
    report = download(other, "HTML")[1].decode()
    assert "Trần Thị B" in report and "Came by bus." in report


def test_the_interview_goes_on_when_asked(visit):
    page = visit(bundled("dermatology"))
    while not page.locator(".verdict").count():
        with page.expect_navigation():
            page.locator(".choice").first.press("Enter")
    asked = page.locator("#answers li").count()
    press(page, "Ask more questions")
    expect(page.locator(".eyebrow")).to_have_text(f"Question {asked + 1}")


def test_a_complaint_is_shown_as_it_was_understood_and_can_be_corrected(visit):
    page = visit(SYMPTOMS)
    page.get_by_label("own words").fill("feverish, no skin rash, pain, xylophone")
    enter(page)
    expect(page.locator("#understood option:checked")).to_have_text(["Yes", "No"])
    expect(page.locator("#not-understood")).to_contain_text("xylophone")
    page.locator("#understood select").last.select_option(label="Yes")
    page.get_by_role("group", name="“pain”").get_by_label("back").check()
    press(page, "Continue")
    expect(page.locator("#answers b")).to_have_text(["yes", "yes", "yes"])
    press(page, "Change: fever")
    expect(page.locator(".choice")).to_have_text(["Yes", "No", "Don't know"])


def test_a_finding_that_was_named_without_its_answer_is_asked_first(visit):
    page = visit(SYMPTOMS)
    page.get_by_label("own words").fill("cough")
    enter(page)
    press(page, "Continue")
    expect(page.locator("h1")).to_have_text("Cough?")


def test_the_list_of_symptoms_is_searched_and_a_flag_shows_at_once(visit):
    page = visit(SYMPTOMS)
    for typed, found in (("dau lu", "back.pain"), ("ches", "chest.pain")):
        page.get_by_label("Search").fill(typed)
        expect(page.locator("#searched > :visible")).to_have_text([re.compile(found, re.I)])
    page.get_by_role("checkbox").check()
    expect(page.get_by_role("alert")).to_contain_text("heart attack")
    press(page, "Continue")
    expect(page.get_by_text(re.compile("flagged.*heart attack", re.I)).first).to_be_visible()


def test_a_complaint_alone_calls_no_ambulance_for_an_unlikely_diagnosis(visit):
    page = visit(bundled("primary-care"))
    page.locator("#tell").fill("no appetite")
    press(page, "Continue")
    expect(page.get_by_role("alert")).to_have_text(
        "Flagged until the next questions rule it out: heart attack."
    )


def test_rules_are_filtered_searched_by_whole_words_and_linked_to(visit):
    page = consulted(visit, rules=CLINIC.replace("cold", "notflu"))
    press(page, "hot")
    expect(page.locator("tr:target th")).to_have_text("hot")
    page.get_by_label("Search the rules").fill("flu")
    press(page, "Search")
    for order in (["dry", "hot"], ["hot", "dry"]):
        press(page, "Sort by Confidence")
        expect(page.get_by_role("rowheader")).to_have_text(order)
    page.get_by_label("Search the rules").fill("")
    for label, choice, found in (("Finding", "cough", ["dry", "wet"]), ("Diagnosis", "notflu", ["wet"])):
        page.get_by_label(label, exact=True).select_option(choice)
        press(page, "Search")
        expect(page.get_by_role("rowheader")).to_have_text(found)
