"""`whydx consult`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from whydx.inference.consultation import Consultation
from whydx.inference.saved import SavedConsultation
from whydx.kb.answers import AnswerError, finding_named, parse_answer, split_answer
from whydx.kb.conditions import Value
from whydx.kb.errors import InputError
from whydx.kb.files import check_output
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import load, locate
from whydx.views.commands.options import Json, Report, RuleFile
from whydx.views.documents.result import consultation_document
from whydx.views.render.reports import check_report_name, write_report
from whydx.views.terminal.console import say
from whydx.views.terminal.dialogue import Dialogue
from whydx.views.terminal.printing import print_document
from whydx.views.wording import Words


def consult(
    kb: RuleFile,
    tell: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="What is wrong, in your own words.")
    ] = None,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="An answer known beforehand. Repeatable.")
    ] = None,
    no_input: Annotated[bool, typer.Option("--no-input", help="Ask nothing: use the answers given.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Ask on until the verdict is settled.")
    ] = False,
    details: Annotated[
        bool, typer.Option("--details", help="Also show the sum of points and every other diagnosis.")
    ] = False,
    patient: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Whom it is about, for the top of the report.")
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="A note for the report.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the consultation, as JSON.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry on from a saved one.")] = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Interview someone about a case, and explain the diagnosis."""
    consultation = Consultation(load(kb))
    words = Words(consultation.kb.language)
    try:
        if report:
            check_report_name(report)
            check_output(report, locate(kb), resume, save)
        if save:
            _check_saving(save, locate(kb), words)
        earlier = SavedConsultation.load(resume) if resume else None
    except InputError as error:
        raise InputError(words.note(error.args[0])) from error
    given = _given_answers(answer or (), consultation.kb, words)
    if earlier:
        _resume(consultation, earlier, words)
        patient = earlier.patient if patient is None else patient
        note = earlier.note if note is None else note
    try:
        told = consultation.tell("\n".join(tell)) if tell else None
    except AnswerError as error:
        raise InputError(f"--tell: {words.refusal(error, None, '')}") from error
    for name, value in given.items():
        consultation.answer(name, value)

    def conclude() -> SavedConsultation:
        saved = SavedConsultation.now(consultation.explain(), patient or "", note or "")
        if save:
            saved.save(save)
        return saved

    try:
        Dialogue(consultation, thorough, ask=not no_input).run(told, opening=not resume)
    except KeyboardInterrupt:
        kept = words("saved", file=save) if save and conclude() else ""
        say(f"{words('interrupted')} {kept}", stderr=True)
        raise
    except SystemExit:  # Rich's way of saying that nobody reads the questions any more: `2>&1 | head`
        pass
    document = consultation_document(conclude())
    if report:  # before any printing, which ends the program if the pipe has been closed
        write_report(document, report)
    if told is not None:
        document = replace(document, data={**document.data, "complaint": asdict(told)})
    print_document(document, json, details)
    if save:
        say(words("saved", file=save), stderr=True)
    if report:
        say(words("report_written", file=report), stderr=True)


def _check_saving(path: Path, rule_file: Path, words: Words) -> None:
    check_output(path, rule_file)
    try:
        if path.exists() and path.stat().st_size:
            SavedConsultation.load(path)
    except InputError as error:
        raise InputError(words("not_a_consultation", file=path)) from error


def _given_answers(texts: Sequence[str], kb: KnowledgeBase, words: Words) -> dict[str, Value | None]:
    answers: dict[str, Value | None] = {}
    typed: dict[str, str] = {}
    for text in texts:
        finding, reply = None, ""
        try:
            name, reply = split_answer(text, kb.findings)
            finding = finding_named(name, kb.findings)
            value = parse_answer(finding, reply)
        except AnswerError as error:
            raise InputError(f"--answer {text}: {words.refusal(error, finding, reply)}") from error
        first = typed.setdefault(finding.name, reply)
        if answers.setdefault(finding.name, value) != value:
            raise InputError(
                f"--answer: {words('two_answers', name=finding.name, first=first, second=reply)}"
            )
    return answers


def _resume(consultation: Consultation, saved: SavedConsultation, words: Words) -> None:
    if saved.explanation.rule_file.digest != consultation.kb.digest:
        say(words("rules_changed"), "yellow", stderr=True)
    for name, value in saved.answers.items():
        try:
            consultation.answer(name, value)
        except AnswerError as error:
            reason = words.refusal(error, consultation.kb.findings.get(name), str(value))
            say(words("answer_dropped", finding=name, reason=reason), "yellow", stderr=True)
