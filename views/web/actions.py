"""What the forms do. Each leads to a page by a redirect, so that Back and Reload never send one again."""

import json
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from whydx.inference.saved import SavedConsultation
from whydx.kb import limits
from whydx.kb.complaint import Complaint
from whydx.kb.errors import InputError
from whydx.views.render.reports import FORMATS, Reportable, document_of, report_name
from whydx.views.web import listing, pages
from whydx.views.web.records import LABEL_CHARACTERS, TEXT_CHARACTERS
from whydx.views.web.visit import Visit

_KNOWN, _WAS, _ASK = "known:", "was:", "ask:"


def answer(visit: Visit) -> Response:
    finding = visit.finding(visit.form.get("finding", ""))
    if finding is None:
        return visit.go("next")
    typed = {finding.name: _text(visit, "unknown") or _text(visit, "value")}
    if not typed[finding.name] or not _enter(visit, typed):
        visit.record.refused = typed
        return visit.go(pages.step_of(visit, finding.name))
    return visit.go("next")


def known(visit: Visit) -> Response:
    return visit.go(_destination(visit) if _enter(visit, _changed_fields(visit)) else "findings")


def tell(visit: Visit) -> Response:
    """After any words of their own, the person is shown what was understood before going on."""
    record, changed, text = visit.record, _changed_fields(visit), _text(visit, "tell")
    accepted, before = _enter(visit, changed), record.complaint or Complaint()
    named = [name for name in visit.kb.findings if _ASK + name in visit.form]
    settled = {*named, *changed} if accepted else {*named}
    record.complaint = replace(before, ambiguous=[d for d in before.ambiguous if not settled & {*d.answers}])
    if text:
        record.complaint = visit.consultation.tell(text)
        record.give(record.complaint.answers)
        for name in record.complaint.to_ask:  # `the fever went away` reopens an earlier answer
            record.forget(name)
            named.append(name)
    record.to_ask = [*dict.fromkeys([*record.to_ask, *named])]
    return visit.go(_destination(visit) if accepted and not text else "start")


def alerts(visit: Visit) -> Response:
    """The alerts as they would be if a form were sent as it stands. Nothing is kept."""
    return pages.alerts(visit, _changed_fields(visit))


def go_on(visit: Visit) -> Response:
    visit.record.thorough = True
    return visit.go("next")


def patient(visit: Visit) -> Response:
    """Keep the label and the note, and download a report if one is asked for."""
    record = visit.record
    record.patient, record.note = _text(visit, "patient")[:LABEL_CHARACTERS], _text(visit, "note")
    if "format" not in visit.form:
        return visit.go(_destination(visit))
    saved = SavedConsultation.now(visit.explain(), record.patient, record.note)
    return _download(visit, saved, report_name(saved, visit.form["format"]))


def rules_report(visit: Visit) -> Response:
    return _download(visit, visit.kb, "rules" + visit.form.get("format", ""))


def search(visit: Visit) -> Response:
    asked = {name: _text(visit, name) for name in listing.FIELDS if name in visit.form}
    return visit.go(f"rules?search={visit.record.remember_search(asked)}")


def open_saved(visit: Visit) -> Response:
    name = _text(visit, "filename")
    try:
        saved = SavedConsultation.loads(visit.form.get("saved", ""), name)
    except InputError as error:
        visit.record.notices = [visit.words("not_opened", reason=str(error)[:TEXT_CHARACTERS])]
        return visit.go("list")
    answers, aside = saved.explanation.answers, saved.explanation.set_aside
    if len(json.dumps([vars(answer) for answer in (*answers, *aside)])) > limits.REQUEST_BYTES:
        raise HTTPException(409)
    visit.record = record = visit.records.start()
    visit.records.claim(record, visit.browser)
    record.give({answer.finding: answer.value for answer in answers})
    record.digest = saved.explanation.rule_file.digest
    record.patient, record.note = saved.patient[:LABEL_CHARACTERS], saved.note[:TEXT_CHARACTERS]
    record.saved_aside = aside
    return visit.go("next")


def remove(visit: Visit) -> Response:
    record = visit.records.find(visit.form.get("key", ""), visit.browser)
    visit.records.remove(record)
    if record is visit.record:
        visit.record = visit.records.start()
    return visit.go("list")


def _text(visit: Visit, name: str) -> str:
    return visit.form.get(name, "").strip().replace("\r\n", "\n")[:TEXT_CHARACTERS]


def _changed_fields(visit: Visit) -> dict[str, str]:
    """Only what the person altered, so that a page left open elsewhere takes back no later answer."""
    changed = {}
    for field in visit.form:
        name, typed = field.removeprefix(_KNOWN), _text(visit, field)
        if field.startswith(_KNOWN) and typed != _text(visit, _WAS + name) and (found := visit.finding(name)):
            changed[found.name] = typed
    return changed


def _enter(visit: Visit, typed: dict[str, str]) -> bool:
    """Take all the fields or, if one is refused, none. A blank takes its answer back."""
    answers, refusals = visit.read(typed)
    if refusals:
        visit.record.refused = typed
        return False
    aside = visit.consultation.set_aside
    visit.record.give({n: v for n, v in answers.items() if (n, v) not in visit.answers.items()})
    for name in typed.keys() - answers.keys():
        visit.record.forget(name)
    visit.replay()
    if titles := [visit.kb.findings[n].title for n in visit.consultation.set_aside if n not in aside]:
        visit.record.notices = [visit.words("just_set_aside", findings=visit.words.series(titles))]
    return True


def _destination(visit: Visit) -> str:
    page = visit.form.get("then", "")
    return page if pages.named(page) else "next"


def _download(visit: Visit, subject: Reportable, name: str) -> Response:
    if visit.form.get("format") not in FORMATS:
        raise HTTPException(400)
    if visit.broken or visit.form.get("digest") != visit.kb.digest:  # it would not be what the person read
        visit.record.notices = [visit.words("download_again")]
        return visit.go(_destination(visit))
    report = FORMATS[visit.form["format"]]
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(report.render(document_of(subject)), 200, headers, report.media_type)


ACTIONS: dict[str, Callable[[Visit], Response]] = {
    "answer": answer,
    "known": known,
    "tell": tell,
    "alerts": alerts,
    "go-on": go_on,
    "patient": patient,
    "rules-report": rules_report,
    "search": search,
    "open": open_saved,
    "remove": remove,
}
