"""`whydx consult`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from whydx.inference.consultation import Consultation
from whydx.inference.saved import SavedConsultation
from whydx.kb.answers import split_answer
from whydx.kb.errors import InputError
from whydx.kb.files import check_output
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
    answer: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="An answer known beforehand. Repeatable.")
    ] = None,
    no_input: Annotated[bool, typer.Option("--no-input", help="Ask nothing: use the answers given.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Ask on until the verdict is settled.")
    ] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the consultation, as JSON.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry on from a saved one.")] = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Interview someone about a case, and explain the diagnosis."""

    hold_consultation(
        kb,
        answer or (),
        ask=not no_input,
        thorough=thorough,
        save=save,
        resume=resume,
        report=report,
        as_json=json,
    )


def hold_consultation(
    rule_file: str,
    answers: Sequence[str],
    *,
    ask: bool,
    thorough: bool,
    save: Path | None,
    resume: Path | None,
    report: Path | None,
    as_json: bool,
) -> None:
    consultation = Consultation(load(rule_file))
    words = Words(consultation.kb.language)
    if report:
        check_report_name(report)
        check_output(report, locate(rule_file), resume, save)
    if save:
        _check_saving(save, locate(rule_file))
    if resume:
        _resume(consultation, SavedConsultation.load(resume), words)
    for text in answers:
        _answer_beforehand(consultation, text)

    def conclude() -> SavedConsultation:
        saved = SavedConsultation.now(consultation.explain())
        if save:
            saved.save(save)
        return saved

    try:
        if ask:
            Dialogue(consultation, thorough).run()
    except KeyboardInterrupt:
        kept = words("saved", file=save) if save and conclude() else ""
        say(f"{words('interrupted')} {kept}", stderr=True)
        raise
    document = consultation_document(conclude())
    print_document(document, as_json)
    if save:
        say(words("saved", file=save), stderr=True)
    if report:
        write_report(document, report)
        say(words("report_written", file=report), stderr=True)


def _check_saving(path: Path, rule_file: Path) -> None:
    check_output(path, rule_file)
    try:
        if path.exists() and path.stat().st_size:
            SavedConsultation.load(path)
    except InputError as error:
        raise InputError(
            f"{path}: --save would replace a file that is no consultation. Choose another name."
        ) from error


def _resume(consultation: Consultation, saved: SavedConsultation, words: Words) -> None:
    if saved.explanation.rule_file.digest != consultation.kb.digest:
        say(words("rules_changed"), "yellow", stderr=True)
    for name, value in saved.answers.items():
        try:
            consultation.answer(name, value)
        except InputError as error:
            say(words("answer_dropped", finding=name, reason=error), "yellow", stderr=True)


def _answer_beforehand(consultation: Consultation, text: str) -> None:
    try:
        consultation.answer(*split_answer(text, consultation.kb.findings))
    except InputError as error:
        raise InputError(f"--answer {text}: {error}") from error
