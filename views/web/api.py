"""The consultation for other programs: answers in, the next question and the explanation out."""

from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.responses import JSONResponse, Response

from whydx.inference.consultation import Consultation, Question
from whydx.kb.answers import finding_named
from whydx.kb.errors import InputError
from whydx.views.documents.rule_list import finding_data
from whydx.views.render.reports import document_of
from whydx.views.web.visit import next_question
from whydx.views.wording import Words

_SHAPE = 'Send JSON such as {"answers": {"cough": "dry", "age": 40, "rash": null}, "thorough": false}.'


class Asked(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)

    answers: dict[str, str | bool | int | float | None] = {}
    tell: str = ""
    thorough: bool = False


def consult(consultation: Consultation, body: bytes) -> Response:
    try:
        asked = Asked.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][:2])) or "the request"
        return refusal(400, f"At {place}: {first['msg']}. {_SHAPE}")
    consultation.restart()
    try:
        told = consultation.tell(asked.tell) if asked.tell else None
        for name, value in asked.answers.items():  # after the complaint, which they may correct
            consultation.answer(name, value)
        _check_distinct(consultation, list(asked.answers))
    except InputError as error:
        return refusal(422, str(error))
    question = next_question(consultation, told.to_ask if told else (), asked.thorough)
    return JSONResponse(
        {
            "opening": consultation.kb.opening or None,
            "told": told and asdict(told),
            "question": question and _question(question, Words(consultation.kb.language)),
            "explanation": document_of(consultation).data,
        }
    )


def refusal(status: int, message: str, **details: object) -> Response:
    return JSONResponse({"error": message, **details}, status)


def _check_distinct(consultation: Consultation, spellings: list[str]) -> None:
    seen: dict[str, str] = {}
    for spelling in spellings:
        first = seen.setdefault(finding_named(spelling, consultation.kb.findings).name, spelling)
        if first != spelling:
            raise InputError(f"'{first}' and '{spelling}' are the same finding. Answer it once.")


def _question(question: Question, words: Words) -> dict[str, Any]:
    return {**finding_data(question.finding, words), "why": [asdict(rule) for rule in question.why]}
