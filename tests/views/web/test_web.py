"""The web application, through its requests and responses."""

import csv
import html
import io
import json
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import openpyxl
import pytest
from running import DERMATOLOGY, run
from web_person import HIDDEN, Person
from web_rules import AWKWARD, CLINIC, MARKUP, SYMPTOMS, serving

import whydx
from whydx.kb import limits
from whydx.views.web import actions, listing, records


@pytest.fixture
def clinic(tmp_path):
    path = tmp_path / "clinic.yaml"
    path.write_text(CLINIC, encoding="utf-8")
    return path


def rewrite(path, old, new):
    path.write_text(CLINIC.replace(old, new), encoding="utf-8")


def dermatology_cases(count):
    with DERMATOLOGY.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))[:count]


def interviewed(case):
    consultation = whydx.Consultation(whydx.load("dermatology"))
    while question := consultation.next_question():
        consultation.answer(question.name, case[question.name])
    return consultation


def test_a_change_keeps_the_order(clinic):
    person = Person(clinic).know({"temperature": "39,5", "stiff neck": "?", "cough": "=dry"})
    assert "Present answer: 39.5 °C" in person.open(1).text
    person.press("answer", value="37")
    assert list(person.answers.items()) == [("temperature", 37), ("stiff neck", None), ("cough", "dry")]


@pytest.mark.parametrize("typed", ["", "warm", "99", "1e999"])
def test_a_refused_answer_is_asked_again_and_replaces_nothing(clinic, typed):
    person = Person(clinic).know({"temperature": "39"}).open(1).press("answer", value=typed)
    assert f'value="{typed}"' in person.response.text and 'class="refusal"' in person.response.text
    assert (person.form["finding"], person.answers) == ("temperature", {"temperature": 39})


def test_a_blank_takes_an_answer_back_but_not_one_given_since_the_form_was_shown(clinic):
    person = Person(clinic).know({"cough": "=wet"})
    shown = person.open("findings").form
    person.know({"temperature": "39"}).press("known", **shown, **{"known:cough": "", "known:temperature": ""})
    assert person.answers == {"temperature": 39}


def test_another_browser_can_neither_see_nor_change_a_consultation(clinic):
    person = Person(clinic).know({"temperature": "39.25"})
    other = Person(app=person.app)
    for _ in ("before", "and after it has a consultation of its own"):
        for method, page in [("GET", "1"), ("GET", "result"), ("POST", "answer"), ("POST", "patient")]:
            assert other.request(method, f"/{person.key}/{page}").status_code == 410
        assert other.press("remove", key=person.key).response.status_code == 410
        assert "39.25" not in other.open("list").text
        other.know({"cough": "=dry"})
    assert "39.25" in person.open("list").text and person.answers == {"temperature": 39.25}


def test_a_full_server_refuses_a_new_consultation_and_drops_none(clinic, monkeypatch):
    monkeypatch.setattr(records, "MOST_RECORDS", 2)
    person, keys = Person(clinic), []
    for temperature in ("38.25", "39.25"):
        keys.append(person.start().know({"temperature": temperature}).key)
    unused = [person.start().key for _ in range(3)]
    assert person.request("GET", f"/{unused[0]}/1").status_code == 410
    assert person.know({"cough": "=dry"}).response.status_code == 507
    assert "38.25" in person.open("list").text and "39.25" in person.text
    assert "38.25" not in person.press("remove", key=keys[0]).text
    assert person.know({"cough": "=dry"}).answers == {"cough": "dry"}


def test_a_consultation_is_bounded_in_size_and_time(clinic, monkeypatch):
    monkeypatch.setattr(records, "MOST_ENTRIES", 2)
    person = Person(clinic).know({"cough": "=dry"}).know({"cough": "=wet"})
    assert len(person.download(note="x" * 9000).json()["note"]) == records.TEXT_CHARACTERS
    assert person.know({"cough": "=none"}).response.status_code == 409 and person.answers == {"cough": "wet"}
    monkeypatch.setattr(records, "KEPT_FOR", timedelta(0))
    assert person.open("result").response.status_code == 410


def test_a_saved_file_brings_back_what_was_set_aside():
    person = Person("respiratory").know({"blood in phlegm": "=yes", "cough": "=wet"}).know({"cough": "=none"})
    saved = person.download(patient="Bà Lan", note="a\r\nb").json()
    assert [answer["finding"] for answer in saved["set_aside"]] == ["blood in phlegm"]
    other = Person(app=person.app).upload(json.dumps(saved, ensure_ascii=False).encode("utf-8-sig"))
    assert "Set aside" in other.text and "ALERT" not in other.text
    assert {**other.download(patient="Bà Lan", note="a\nb").json(), "date": ""} == {**saved, "date": ""}


@pytest.mark.parametrize(
    "content", [b"", b"{}", b"format: 1", b'{"whydx_consultation": 1}', bytes(range(256))]
)
def test_a_file_that_is_no_consultation_is_named(clinic, content):
    assert "could not be opened. ca bệnh.json" in Person(clinic).upload(content).text


def test_a_file_without_frequencies_shows_no_probability(clinic):
    person = Person(clinic).know({"temperature": "39"})
    assert "Points, not probabilities" in person.text and "%" not in person.text


def test_an_edit_shows_on_the_next_page_even_if_the_size_is_the_same(clinic):
    person = Person(clinic).know({"temperature": "39", "stiff neck": "=no", "cough": "=dry"})
    rewrite(clinic, "Stay in bed", "Go to sleep")
    assert "Go to sleep" in person.open("next").text and "The rule file has changed" in person.text
    assert "The rule file has changed" not in person.open("next").text


@pytest.mark.parametrize("damage", ["misspelt", "emptied", "removed"])
def test_a_broken_file_shows_why_and_loses_not_even_the_answer_just_given(clinic, damage):
    person = Person(clinic).know({"stiff neck": "=no"})
    if damage == "removed":
        clinic.unlink()
    else:
        rewrite(clinic, *(("then: cold", "then: cld") if damage == "misspelt" else (CLINIC, "")))
    person.press("answer", finding="temperature", value="39")
    assert person.response.status_code == 503 and "clinic.yaml" in person.text
    assert str(clinic.parent) not in person.text
    assert damage != "misspelt" or "clinic.yaml:13:" in person.text
    assert person.request("POST", "/api/consult", json={}).json()["problems"]
    clinic.write_text(CLINIC, encoding="utf-8")
    assert person.answers == {"stiff neck": "no", "temperature": 39}


def test_a_download_is_the_result_that_was_read(clinic):
    person = Person(clinic).know({"temperature": "39", "stiff neck": "=no", "cough": "=dry"})
    sheet = openpyxl.load_workbook(io.BytesIO(person.download(".xlsx").content)).active
    assert any("Stay in bed" in str(row) for row in sheet.values)
    rewrite(clinic, "base: 0.5", "base: 9")
    person.see(person.download(".md"))
    assert "content-disposition" not in person.response.headers
    assert "nothing was downloaded" in person.text and "Stay in bed" not in person.text


def test_rules_are_searched_sorted_and_paged(clinic, monkeypatch):
    person = Person(clinic)
    assert person.open("rules").rules == ["hot", "dry", "wet", "neck"]
    assert person.press("search", sort="-confidence").rules == ["dry", "hot", "wet", "neck"]
    assert person.press("search", search="FLU").rules == ["dry", "hot"]
    assert person.press("search", search="flu cough").rules == ["dry"]
    assert person.press("search", sort="points").rules == ["dry", "wet", "hot", "neck"]
    monkeypatch.setattr(listing, "PAGE_SIZE", 3)
    assert person.press("search", page="2").rules == ["neck"]
    link = re.search(r'rules\?rule=\w+(?=#\w+">neck<)', person.open(1).response.text)[0]
    assert person.open(link).rules == ["neck"]
    assert "cứng-gáy" in Person("respiratory-vi").open("rules").press("search", search="viem mang nao").rules


def test_names_stay_text_on_every_page_and_a_question_mark_can_be_a_value(tmp_path):
    (tmp_path / "a.yaml").write_text(AWKWARD, encoding="utf-8")
    person = Person(tmp_path / "a.yaml")
    assert person.know({"=1+1": "=?"}).answers == {"=1+1": "?"}
    assert person.know({"=1+1": "==2+2"}).answers == {"=1+1": "=2+2"}
    assert person.know({"=1+1": "?"}).answers == {"=1+1": None}
    person.press("answer", finding="=1+1", value=f"={MARKUP}").press("patient", patient=MARKUP, note=MARKUP)
    for page in ("result", "findings", "rules", "list", 1):
        assert MARKUP in person.open(page).text and "<script>alert" not in person.response.text


@pytest.mark.parametrize(
    ("host", "options", "status"),
    [
        ("localhost:8000", {}, 200),
        ("127.0.0.1", {}, 200),
        ("[::1]:8000", {}, 200),
        ("elsewhere.example", {}, 400),
        ("localhost.example", {}, 400),
        ("", {}, 400),
        ("192.0.2.1:8000", {}, 400),
        ("192.0.2.1:8000", {"any_address": True}, 200),
        ("elsewhere.example", {"any_address": True}, 400),
        ("Clinic-PC:8000", {"names": ["clinic-pc"]}, 200),
    ],
)
def test_the_host_header_is_checked(clinic, host, options, status):
    assert Person(clinic, **options).request("GET", "/", headers={"host": host}).status_code == status


def test_bad_requests_are_refused_and_nothing_may_be_cached(clinic):
    async def without_length():
        for _ in range(3):
            yield b"a" * (limits.REQUEST_BYTES // 2)

    person = Person(clinic)
    answer = f"/{person.key}/answer"
    for status, path, body in [
        (200, answer, b"a=".ljust(limits.REQUEST_BYTES, b"a")),
        (413, answer, b"a=".ljust(limits.REQUEST_BYTES + 1, b"a")),
        (413, "/api/consult", without_length()),
        (400, answer, b"value=%FF"),
        (400, f"/{person.key}/patient", b"format=.exe"),
        (404, "/answer", b""),
        (404, f"/{person.key}/nowhere", b""),
    ]:
        response = person.request("POST", path, content=body)
        assert (response.status_code, response.headers["cache-control"]) == (status, "no-store")
        assert "default-src 'none'" in response.headers["content-security-policy"]


def test_a_fault_is_logged_without_its_message(clinic, monkeypatch, caplog):
    person, answer = Person(clinic), "38.75"
    monkeypatch.setitem(actions.ACTIONS, "answer", lambda visit: {}[visit.form["value"]])
    assert person.press("answer", value=answer).response.status_code == 500
    assert "KeyError" in caplog.text and answer not in caplog.text


def test_another_program_can_hold_a_consultation():
    person, [case], answers = Person("dermatology"), dermatology_cases(1), {}
    while question := (reply := person.request("POST", "/api/consult", json={"answers": answers}).json())[
        "question"
    ]:
        answer = case[question["finding"]]
        assert question["why"] and (answer in question["values"] or question["finding"] == "age")
        answers[question["finding"]] = int(answer) if answer.isdigit() else answer
    expected = json.loads(json.dumps(interviewed(case).explain().to_dict()))
    assert {key: reply["explanation"][key] for key in expected} == expected


def test_a_doubt_about_what_was_told_has_it_asked_again(clinic):
    clinic.write_text(SYMPTOMS, encoding="utf-8")
    person = Person(clinic).press("tell", tell="skin rash, fever").press("tell", tell="the fever went away")
    assert "To be asked" in person.text and list(person.answers) == ["skin_rash"]


def test_the_endpoint_takes_a_complaint_whose_answers_can_be_corrected(clinic):
    clinic.write_text(SYMPTOMS, encoding="utf-8")
    asked = {"tell": "skin rash, fever, xylophone", "answers": {"fever": "no", "chest_pain": "yes"}}
    reply = Person(clinic).request("POST", "/api/consult", json=asked).json()
    assert reply["opening"] == "What is the trouble?"
    assert (list(reply["told"]["answers"]), reply["told"]["not_understood"]) == (
        ["skin_rash", "fever"],
        ["xylophone"],
    )
    given = {answer["finding"]: answer["value"] for answer in reply["explanation"]["answers"]}
    assert given == {"skin_rash": "1", "fever": "0", "chest_pain": "1"}
    assert [flag["diagnosis"] for flag in reply["explanation"]["flagged"]] == ["heart attack"]


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ('{"answers": {"cogh": "dry"}}', 422, "Did you mean 'cough'"),
        ('{"answers": {"temperature": 99}}', 422, "from 30 to 45"),
        ('{"answers": {"cough": "dry", "Cough": "wet"}}', 422, "the same finding"),
        ('{"answers": {"temperature": NaN}}', 400, "answers.temperature"),
        ('{"answers": {"cough": ["dry"]}}', 400, "answers.cough"),
        ('{"cough": "dry"}', 400, "At cough"),
        ("cough=dry", 400, "Send JSON"),
    ],
)
def test_the_endpoint_says_what_is_wrong(clinic, body, status, said):
    response = Person(clinic).request("POST", "/api/consult", content=body)
    assert response.status_code == status and said in response.json()["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent Ctrl+C there")
def test_simultaneous_consultations_do_not_mix_and_leave_no_trace_in_the_output():
    def consult(case):
        with httpx.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=60) as client:
            page = client.get("/")
            while "finding" in (form := {n: html.unescape(value) for n, value in HIDDEN.findall(page.text)}):
                page = client.post(
                    page.url.join("answer"), data={**form, "value": case[form["finding"]] or "?"}
                )
            report = client.post(page.url.join("patient"), data={**form, "format": ".json"}).json()
        return [answer["finding"] for answer in report["answers"]], [rule["id"] for rule in report["fired"]]

    cases = dermatology_cases(8)
    with serving("dermatology") as (address, server):
        assert address.startswith("http://127.0.0.1:")
        with ThreadPoolExecutor(len(cases)) as pool:
            results = list(pool.map(consult, cases))
        server.send_signal(signal.SIGINT)
        assert (*server.communicate(timeout=30), server.returncode) == ("", "", 0)
    alone = map(interviewed, cases)
    assert results == [(list(one.answers), [rule.id for rule in one.explain().fired]) for one in alone]


def test_serve_says_why_it_cannot_start(clinic):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for options, said in [([], "already in use"), (["--allow-host", "pc:80"], "without a port")]:
            result = run("serve", clinic, "--port", port, *options)
            assert result.status == 2 and said in result.err
        rewrite(clinic, "then: cold", "then: cld")
        result = run("serve", clinic, "--port", port)
        assert result.status == 2 and "clinic.yaml:13:" in result.err


def test_the_json_download_is_a_saved_consultation(clinic, tmp_path):
    person = Person(clinic).know({"temperature": "39", "stiff neck": "?", "cough": "=dry"})
    saved = tmp_path / "consultation.json"
    saved.write_bytes(person.download().content)
    resumed = run("consult", clinic, "--resume", saved, "--no-input", "--json").json
    assert {**resumed, "date": ""} == {**json.loads(saved.read_bytes()), "date": ""}
