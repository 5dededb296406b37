"""The pages of a consultation. Each takes a visit and gives a response, without awaiting anything."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from whydx.inference.consultation import Question
from whydx.inference.explain.explanation import Explanation
from whydx.kb.conditions import Value
from whydx.kb.model import Finding, KnowledgeBase
from whydx.kb.text import format_number
from whydx.views.documents.ranking import outlook
from whydx.views.documents.result import alert_blocks, reason_sections, rule_entry, verdict_sections
from whydx.views.documents.rule_list import summary
from whydx.views.render.html import templates
from whydx.views.render.reports import FORMATS, document_of
from whydx.views.web.listing import list_rules
from whydx.views.web.visit import Visit
from whydx.views.wording import Words

MOST_BARS = 8
_KNOWN, _CHOICE, _UNKNOWN = "known:", "=", "?"
"""A choice is posted with a mark before it, since a file may declare `?` as a value."""


class Standing(NamedTuple):
    """One diagnosis's bar. Without a figure to draw, it has no `share`."""

    title: str
    text: str
    share: float | None
    possible: bool


def proceed(visit: Visit) -> Response:
    """The next question or, once there is none, the result."""
    question = visit.consultation().next_question(visit.thorough)
    return _ask(visit, question.finding, question) if question else result(visit, finished=True)


def answer(visit: Visit) -> Response:
    finding = visit.finding(visit.form["finding"]) if "finding" in visit.form else None
    if finding is None:
        return proceed(visit)
    typed = None if "unknown" in visit.form else visit.form.get("value", "").strip()
    refusal = visit.words("answer_needed") if typed == "" else visit.give(finding, typed)
    return _ask_again(visit, finding, typed or "", refusal=refusal) if refusal else proceed(visit)


def back(visit: Visit) -> Response:
    if not visit.answers:
        return proceed(visit)
    name, value = visit.answers.popitem()
    return _offer_again(visit, name, value, "answer_before")


def change(visit: Visit) -> Response:
    name = visit.form.get("finding", "")
    if name not in visit.answers:
        return proceed(visit)
    return _offer_again(visit, name, visit.answers[name], "answer_now")


def findings(visit: Visit, refusals: Mapping[str, str] | None = None) -> Response:
    """Every finding on one form, for what is known beforehand."""

    def entered(finding: Finding) -> str:
        if refusals and finding.name in refusals:
            return visit.form[_KNOWN + finding.name]
        if (value := visit.answers.get(finding.name)) is None:
            return _UNKNOWN if finding.name in visit.answers else ""
        return _CHOICE * bool(finding.values) + _typed(value)

    fields = [(finding, entered(finding)) for finding in visit.kb.findings.values() if not finding.derived]
    return _page(visit, "findings", 422 if refusals else 200, fields=fields, refusals=refusals or {})


def known(visit: Visit) -> Response:
    refusals = {}
    for field, text in visit.form.items():
        name, typed = field.removeprefix(_KNOWN), text.strip()
        if not field.startswith(_KNOWN):
            continue
        if not typed:
            visit.answers.pop(name, None)
        elif finding := visit.finding(name):
            given = typed.removeprefix(_CHOICE) if finding.values else typed
            if refusal := visit.give(finding, None if typed == _UNKNOWN else given):
                refusals[name] = refusal
    if refusals or visit.form.get("then") == "findings":
        return findings(visit, refusals)
    return rules(visit) if visit.form.get("then") == "rules" else proceed(visit)


def result(visit: Visit, finished: bool = False) -> Response:
    consultation, words = visit.consultation(), visit.words
    explanation = consultation.explain()
    if not finished and consultation.next_question(visit.thorough):
        going_on = "go_on_asking"
    else:
        going_on = "go_on_settled" if not visit.thorough and consultation.next_question(True) else ""
    return _page(
        visit,
        "result",
        200,
        explanation=explanation,
        verdict=verdict_sections(explanation, words),
        reasons=reason_sections(explanation, words),
        going_on=going_on,
        formats=FORMATS,
        **_bars(visit, explanation),
    )


def report(visit: Visit) -> Response:
    if visit.file_changed:  # the report would not be the result that the person has read
        visit.notices.append(visit.words("download_again"))
        return result(visit)
    return _download(visit, "consultation")


def rules(visit: Visit) -> Response:
    listing = list_rules(visit.kb, visit.words, visit.form)
    return _page(
        visit, "rules", 200, summary=summary(visit.kb, visit.words), listing=listing, formats=FORMATS
    )


def rules_report(visit: Visit) -> Response:
    return _download(visit, "rules")


def render(name: str, status: int, words: Words, **context: object) -> Response:
    page = templates().get_template(f"web/{name}.html").render(page=name, words=words, **context)
    return HTMLResponse(page, status)


def _page(visit: Visit, name: str, status: int, **context: object) -> Response:
    common = {"kb": visit.kb, "state": visit.state(), "notices": visit.notices}
    return render(name, status, visit.words, **common, **context)


def _download(visit: Visit, name: str) -> Response:
    suffix = visit.form.get("format", ".html")
    if suffix not in FORMATS:
        raise HTTPException(400)
    document = document_of(visit.kb if name == "rules" else visit.consultation())
    headers = {"Content-Disposition": f'attachment; filename="{name}{suffix}"'}
    return Response(FORMATS[suffix].render(document), 200, headers, FORMATS[suffix].media_type)


def _offer_again(visit: Visit, name: str, value: Value | None, key: str) -> Response:
    finding = visit.kb.findings[name]
    shown = visit.words("dont_know") if value is None else finding.show(value)
    return _ask_again(visit, finding, _typed(value), remark=visit.words(key, answer=shown))


def _ask_again(visit: Visit, finding: Finding, typed: str, remark: str = "", refusal: str = "") -> Response:
    question = visit.consultation().next_question(visit.thorough)
    same = question if question and question.name == finding.name else None
    return _ask(visit, finding, same, typed, remark, refusal)


def _ask(
    visit: Visit,
    finding: Finding,
    question: Question | None,
    typed: str = "",
    remark: str = "",
    refusal: str = "",
) -> Response:
    explanation, words = visit.consultation().explain(brief=True), visit.words
    raised = [alert for alert in explanation.alerts if alert.state == "raised"]
    why = [rule_entry(rule, visit.kb.method, words) for rule in question.why] if question else []
    return _page(
        visit,
        "question",
        422 if refusal else 200,
        finding=finding,
        changing=finding.name in visit.answers,
        typed=typed,
        remark=remark,
        refusal=refusal,
        why=why,
        more_why=question.waiting - len(why) if question else 0,
        alerts=[block for alert in raised for block in alert_blocks(alert, words)],
        open_alerts=len(explanation.alerts) - len(raised),
        explanation=explanation,
        **_bars(visit, explanation),
    )


def _bars(visit: Visit, explanation: Explanation) -> dict[str, object]:
    """Probabilities; without them, points; without those, only which diagnoses are still possible."""
    ranking, words, note = explanation.ranking, visit.words, ""
    if explanation.status == "unfamiliar":
        figures: list[tuple[str, float | None]] = [("", None)] * len(ranking)
        note = words("unfamiliar_means")
    elif explanation.probability is not None:
        figures = [(words.probability(c.probability or 0), c.probability) for c in ranking]
        note = "" if explanation.answers else words("before_answers")
        if explanation.rule_file.fit != "fitted":
            note = f"{note} {words(f'fit_{explanation.rule_file.fit}')}"
    elif explanation.rule_file.method == "points":
        low, high = min(0, *(c.total for c in ranking)), _most_points(visit.kb)
        figures = [(words.points(c.total), (c.total - low) / (high - low or 1)) for c in ranking]
        note = words("points_only")
    else:
        figures = [(outlook(explanation, c, words), None) for c in ranking]
    bars = [Standing(c.title, *figure, c.possible) for c, figure in zip(ranking, figures, strict=True)]
    return {"bars": bars[:MOST_BARS], "more_bars": len(bars[MOST_BARS:]), "bars_note": note}


def _most_points(kb: KnowledgeBase) -> float:
    """A full bar. Were the leader's bar always full, half a point would look like certainty."""
    most = {name: diagnosis.base for name, diagnosis in kb.diagnoses.items()}
    for rule in kb.active_rules:
        if rule.diagnosis is not None:
            most[rule.diagnosis] += max(rule.points or 0, 0)
    return max(0, *most.values())


def _typed(value: Value | None) -> str:
    return format_number(value) if isinstance(value, float) else value or ""


PAGES: dict[str, Callable[[Visit], Response]] = {
    "/": proceed,
    "/answer": answer,
    "/back": back,
    "/change": change,
    "/findings": findings,
    "/known": known,
    "/result": result,
    "/report": report,
    "/rules": rules,
    "/rules-report": rules_report,
}
