"""The web application, through its requests and responses."""

import asyncio
import csv
import html
import io
import json
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import openpyxl
import pytest
from running import DERMATOLOGY, run
from web_rules import AWKWARD, CLINIC, MARKUP, serving

import whydx
from whydx.kb import limits
from whydx.views.web import listing, pages
from whydx.views.web.app import create_app
from whydx.views.web.watching import WatchedRules

HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


class Person:
    """Sends each page's hidden fields on to the next, as a browser does. No network is involved."""

    def __init__(self, rule_file, **options):
        self.app = create_app(WatchedRules(rule_file), **options)
        self.see(self.request("GET", "/"))

    def request(self, method, path, **details):
        async def send():
            async with httpx.AsyncClient(transport=httpx.ASGITransport(self.app)) as client:
                return await client.request(method, f"http://localhost{path}", **details)

        return asyncio.run(send())

    def see(self, response):
        self.response = response
        self.form = {html.unescape(n): html.unescape(v) for n, v in HIDDEN.findall(response.text)}
        self.text = html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", response.text, flags=re.S))
        return self

    def press(self, path, **fields):
        return self.see(self.request("POST", path, data={**self.form, **fields}))

    def know(self, answers):
        return self.press("/known", **{f"known:{name}": value for name, value in answers.items()})

    @property
    def answers(self):
        return json.loads(self.form["state"])["answers"]

    @property
    def rules(self):
        return re.findall(r'<th scope="row">(.*?)</th>', self.response.text)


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


def test_back_offers_the_last_question_again_and_a_change_keeps_the_order(clinic):
    person = Person(clinic).know({"temperature": "39,5", "stiff neck": "?", "cough": "=dry"})
    assert person.answers == {"temperature": 39.5, "stiff neck": None, "cough": "dry"}
    assert "Present answer: 39.5 °C" in person.press("/change", finding="temperature").text
    assert list(person.press("/answer", value="37").answers.items())[:1] == [("temperature", 37)]
    assert "Earlier answer: dry" in person.press("/back").text
    assert (person.form["finding"], list(person.answers)) == ("cough", ["temperature", "stiff neck"])


@pytest.mark.parametrize("typed", ["", "warm", "99", "1e999"])
def test_a_refused_answer_is_asked_again_and_replaces_nothing(clinic, typed):
    person = Person(clinic).know({"temperature": "39"}).press("/answer", finding="temperature", value=typed)
    assert person.response.status_code == 422
    assert (person.form["finding"], person.answers) == ("temperature", {"temperature": 39})


def test_a_slip_among_the_known_findings_keeps_the_others_and_a_blank_takes_one_back(clinic):
    person = Person(clinic).know({"temperature": "390", "cough": "=wet"})
    assert "must be from 30 to 45" in person.text and 'value="390"' in person.response.text
    assert person.answers == {"cough": "wet"}
    assert person.know({"cough": ""}).answers == {}


def test_going_on_asks_until_the_verdict_is_settled():
    person = Person("dermatology")
    case = next(case for case in dermatology_cases(20) if interviewed(case).explain().status == "probable")
    for expected in ("Status: probable", "Status: settled"):
        while "finding" in person.form:
            person.press("/answer", value=case[person.form["finding"]])
        assert expected in person.text
        assert ("Go on until it is settled" in person.text) == ("probable" in expected)
        person.press("/", thorough="1")


def test_a_file_without_frequencies_shows_no_probability(clinic):
    person = Person(clinic).know({"temperature": "39"})
    assert "Points, not probabilities" in person.text and "%" not in person.text


def test_an_edit_shows_on_the_next_page_even_if_the_size_is_the_same(clinic):
    person = Person(clinic).know({"temperature": "39", "stiff neck": "=no", "cough": "=dry"})
    rewrite(clinic, "Stay in bed", "Go to sleep")
    assert "Go to sleep" in person.press("/").text and "The rule file has changed" in person.text
    assert "The rule file has changed" not in person.press("/").text


@pytest.mark.parametrize("damage", ["misspelt", "emptied", "removed"])
def test_a_broken_file_shows_why_and_loses_not_even_the_answer_just_given(clinic, damage):
    person = Person(clinic).know({"stiff neck": "=no"})
    if damage == "removed":
        clinic.unlink()
    else:
        rewrite(clinic, *(("then: cold", "then: cld") if damage == "misspelt" else (CLINIC, "")))
    person.press("/answer", finding="temperature", value="39").press("/answer")
    assert person.response.status_code == 503 and "clinic.yaml" in person.text
    assert str(clinic.parent) not in person.text
    assert damage != "misspelt" or "clinic.yaml:13:" in person.text
    assert person.request("POST", "/api/consult", json={}).json()["problems"]
    clinic.write_text(CLINIC, encoding="utf-8")
    assert person.press("/answer").answers == {"stiff neck": "no", "temperature": 39}


def test_answers_that_no_longer_fit_are_named(clinic):
    person = Person(clinic).know({"temperature": "44", "stiff neck": "=no", "cough": "=dry"})
    clinic.write_text(CLINIC.replace("45]", "43]").replace("stiff neck", "rash"), encoding="utf-8")
    assert person.press("/").answers == {"cough": "dry"}
    assert "'temperature' no longer fits" in person.text and "'stiff neck' no longer fits" in person.text


def test_a_download_is_the_result_that_was_read(clinic):
    person = Person(clinic).know({"temperature": "39", "stiff neck": "=no", "cough": "=dry"})
    sheet = person.request("POST", "/report", data={**person.form, "format": ".xlsx"})
    assert sheet.headers["content-disposition"] == 'attachment; filename="consultation.xlsx"'
    assert openpyxl.load_workbook(io.BytesIO(sheet.content)).active["B2"].value == "Diagnosis: flu"
    rewrite(clinic, "base: 0.5", "base: 9")
    person.press("/report", format=".md")
    assert "content-disposition" not in person.response.headers
    assert "nothing was downloaded" in person.text and "No rule has fired for cold" in person.text


def test_rules_are_searched_sorted_and_paged(clinic, monkeypatch):
    person = Person(clinic)
    assert person.press("/rules").rules == ["hot", "dry", "wet", "neck"]
    assert person.press("/rules", sort="-confidence").rules == ["dry", "hot", "wet", "neck"]
    assert person.press("/rules", search="FLU").rules == ["dry", "hot"]
    assert person.press("/rules", search="flu cough").rules == ["dry"]
    assert person.press("/rules", sort="points").rules == ["dry", "wet", "hot", "neck"]
    monkeypatch.setattr(listing, "PAGE_SIZE", 3)
    assert person.press("/rules", page="2").rules == ["neck"]
    assert "cứng-gáy" in Person("respiratory-vi").press("/rules", search="viem mang nao").rules


def test_names_stay_text_on_every_page_and_a_question_mark_can_be_a_value(tmp_path):
    (tmp_path / "a.yaml").write_text(AWKWARD, encoding="utf-8")
    person = Person(tmp_path / "a.yaml")
    assert person.know({"=1+1": "=?"}).answers == {"=1+1": "?"}
    assert person.know({"=1+1": "==2+2"}).answers == {"=1+1": "=2+2"}
    assert person.know({"=1+1": "?"}).answers == {"=1+1": None}
    person.press("/answer", finding="=1+1", value=MARKUP)
    for path in ("/result", "/findings", "/rules", "/change"):
        person.press(path, finding="=1+1", search=MARKUP)
        assert MARKUP in person.text and "<script" not in person.response.text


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
    for status, path, body in [
        (200, "/", b"a=".ljust(limits.REQUEST_BYTES, b"a")),
        (413, "/", b"a=".ljust(limits.REQUEST_BYTES + 1, b"a")),
        (413, "/api/consult", without_length()),
        (400, "/", b"state=%7B"),
        (400, "/", b"state=" + b"[" * 5000),
        (400, "/", b"value=%FF"),
        (400, "/report", b"format=.exe"),
        (404, "/nowhere", b""),
    ]:
        response = person.request("POST", path, content=body)
        assert (response.status_code, response.headers["cache-control"]) == (status, "no-store")
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "set-cookie" not in response.headers


def test_a_fault_is_logged_without_its_message(clinic, monkeypatch, caplog):
    person, answer = Person(clinic), "38.75"
    monkeypatch.setitem(pages.PAGES, "/answer", lambda visit: {}[visit.form["value"]])
    assert person.press("/answer", value=answer).response.status_code == 500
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
        page = client.get("/").text
        while "finding" in (form := {name: html.unescape(value) for name, value in HIDDEN.findall(page)}):
            page = client.post("/answer", data={**form, "value": case[form["finding"]]}).text
        report = client.post("/report", data={**form, "format": ".json"}).json()
        return [answer["finding"] for answer in report["answers"]], [rule["id"] for rule in report["fired"]]

    cases = dermatology_cases(20)
    with (
        serving("dermatology") as (address, server),
        httpx.Client(base_url=address, trust_env=False) as client,
    ):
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
    saved.write_bytes(person.press("/report", format=".json").response.content)
    resumed = run("consult", clinic, "--resume", saved, "--no-input", "--json").json
    assert {**resumed, "date": ""} == {**person.response.json(), "date": ""}
