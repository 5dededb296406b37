"""The pages. Each takes a visit and gives a response, without awaiting anything."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from whydx.kb.complaint import Complaint
from whydx.kb.model import Finding
from whydx.views.document import Paragraph
from whydx.views.documents.result import detail_sections, result_sections, rule_entry
from whydx.views.documents.rule_list import summary
from whydx.views.render.html import templates
from whydx.views.render.reports import FORMATS
from whydx.views.web import panels, records
from whydx.views.web.listing import list_rules
from whydx.views.web.visit import Visit
from whydx.views.wording import Words


class Field(NamedTuple):
    """One finding's place in a form."""

    finding: Finding
    choices: list[tuple[str, str]]
    """What each is posted as, and how it reads."""
    was: str
    typed: str
    refusal: str


def proceed(visit: Visit) -> Response:
    if visit.kb.opening and visit.record.complaint is None and not visit.record.history:
        return visit.go("start")
    return visit.go(len(visit.answers) + 1)


def start(visit: Visit) -> Response:
    """The complaint in the person's own words, and what was made of it."""
    if not visit.kb.opening:
        return proceed(visit)
    return _form(visit, "start", complaint=visit.record.complaint or Complaint())


def findings(visit: Visit) -> Response:
    """Every finding on one form, for what is known beforehand."""
    return _form(visit, "findings")


def question(visit: Visit, step: int) -> Response:
    """An earlier question with its answer or, after the last of them, the next one or the result."""
    words, steps, refused = visit.words, list(visit.answers), visit.record.refused
    asked = None
    if step <= len(steps):
        name = steps[step - 1]
    elif step > len(steps) + 1:
        return proceed(visit)
    elif asked := visit.next_question():
        name = asked.name
    else:
        return visit.go("result")
    [field] = _fields(visit, [visit.kb.findings[name]], refused)
    if refused.get(name) == "":
        field = field._replace(refusal=words("answer_needed"))
    why = [rule_entry(rule, visit.kb.method, words) for rule in asked.why] if asked else []
    explanation = visit.explain(brief=True)
    return _page(
        visit,
        "question",
        here=step,
        field=field,
        why=why,
        more_why=asked.waiting - len(why) if asked else 0,
        explanation=explanation,
        urgent=panels.urgent(explanation, words),
        standings=panels.standings(explanation, visit.kb, words),
    )


def result(visit: Visit) -> Response:
    consultation, words, explanation = visit.consultation, visit.words, visit.explain()
    sections = result_sections(explanation, words)
    unfinished = visit.next_question() is not None
    paragraphs = [block for section in sections for block in section.blocks if isinstance(block, Paragraph)]
    if explanation.finished:
        visit.record.outcome = [p for p in paragraphs if p.tone in ("alert", "verdict")]
    return _page(
        visit,
        "result",
        explanation=explanation,
        sections=sections,
        details=detail_sections(explanation, words),
        unfinished=unfinished,
        can_go_on=not unfinished and consultation.next_question(True) is not None,
    )


def rules(visit: Visit) -> Response:
    asked = visit.record.searches.get(visit.form.get("search", ""), {})
    anchor = visit.form.get("rule")
    linked = next((rule.id for rule in visit.kb.rules if anchor and visit.anchor(rule.id) == anchor), None)
    listing = list_rules(visit.kb, visit.words, asked, linked)
    return _page(visit, "rules", summary=summary(visit.kb, visit.words), listing=listing, linked=linked)


def consultations(visit: Visit) -> Response:
    entries = [(record, panels.gist(record, visit)) for record in visit.records.of(visit.browser)]
    return _page(visit, "list", entries=entries)


def alerts(visit: Visit, typed: Mapping[str, str]) -> Response:
    return render("urgent", 200, visit.words, urgent=_urgent_with(visit, typed))


def step_of(visit: Visit, name: str) -> int:
    steps = list(visit.answers)
    return steps.index(name) + 1 if name in steps else len(steps) + 1


def named(page: str) -> Callable[[Visit], Response] | None:
    if page.isdecimal() and len(page) < 6 and int(page):
        return partial(question, step=int(page))
    return PAGES.get(page)


def render(name: str, status: int, words: Words, **context: object) -> Response:
    page = templates().get_template(f"web/{name}.html").render(page=name, words=words, **context)
    return HTMLResponse(page, status)


def _page(visit: Visit, name: str, **context: object) -> Response:
    """What was left for the next page is shown once."""
    record, words = visit.record, visit.words
    notices = record.notices
    if record.digest not in ("", visit.kb.digest):
        record.outcome = []
        if record.history:
            notices = [words("file_changed"), *notices]
    record.notices, record.refused, record.digest = [], {}, visit.kb.digest
    common = {"kb": visit.kb, "visit": visit, "record": record, "notices": notices, "here": name}
    return render(name, 200, words, formats=FORMATS, limits=records, today=date.today(), **common | context)


def _form(visit: Visit, name: str, **context: object) -> Response:
    refused = visit.record.refused
    fields = _fields(visit, [f for f in visit.kb.findings.values() if not f.derived], refused)
    aside = visit.consultation.set_aside
    return _page(visit, name, fields=fields, aside=aside, urgent=_urgent_with(visit, refused), **context)


def _fields(visit: Visit, asked: list[Finding], typed: Mapping[str, str]) -> list[Field]:
    refusals = visit.read({f.name: typed[f.name] for f in asked if f.name in typed})[1]

    def field(finding: Finding) -> Field:
        values = sorted(finding.values, key=lambda value: value != finding.present)
        choices = [(visit.choice(value), visit.words.answer(finding, value)) for value in values]
        was = visit.field(finding)
        return Field(finding, choices, was, typed.get(finding.name, was), refusals.get(finding.name, ""))

    return list(map(field, asked))


def _urgent_with(visit: Visit, typed: Mapping[str, str]) -> panels.Urgent:
    """With entries that are not kept yet, since a slip in one must not hide what another raises."""
    for name, value in visit.read({name: text for name, text in typed.items() if visit.finding(name)})[
        0
    ].items():
        visit.consultation.answer(name, value)
    if not visit.consultation.answers:
        return panels.Urgent([], [], [])
    return panels.urgent(visit.explain(brief=True), visit.words)


PAGES: dict[str, Callable[[Visit], Response]] = {
    "next": proceed,
    "start": start,
    "findings": findings,
    "result": result,
    "rules": rules,
    "list": consultations,
}
