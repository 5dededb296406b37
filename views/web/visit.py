"""One request's view of a consultation: its record, read against the rule file as that now is."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from starlette.responses import RedirectResponse, Response

from whydx.inference.consultation import Consultation, Question
from whydx.inference.explain.explanation import Explanation
from whydx.kb.answers import AnswerError, finding_named, parse_answer
from whydx.kb.conditions import Value
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.text import format_number
from whydx.views.web.records import Record, Records
from whydx.views.web.watching import WatchedRules
from whydx.views.wording import Words

CHOICE, UNKNOWN = "=", "?"
"""A choice is posted with a mark before it, since a file may declare `?` as a value."""


def next_question(consultation: Consultation, named: Iterable[str], thorough: bool) -> Question | None:
    """Findings that the complaint named without an answer come first."""
    findings, answered = consultation.kb.findings, {**consultation.answers, **consultation.set_aside}
    for name in named:
        if name in findings and not findings[name].derived and name not in answered:
            return Question(findings[name], [], 0)
    return consultation.next_question(thorough)


class Misfit(NamedTuple):
    """An answer that the rule file cannot take at present."""

    name: str
    answer: str
    reason: str


class Visit:
    def __init__(
        self, rules: WatchedRules, records: Records, record: Record, browser: str, form: Mapping[str, str]
    ) -> None:
        """While the file is broken, its last sound version takes what is entered, so that nothing is lost."""
        self.consultation, self.broken = rules.consultation, bool(rules.problems)
        self.kb, self.words = self.consultation.kb, Words(self.consultation.kb.language)
        self.records, self.record, self.browser, self.form = records, record, browser, form
        self.replay()

    def replay(self) -> None:
        """Give the consultation the record's answers, in their order, without those that do not fit."""
        entries, misfits = [], {}
        for name, value in self.record.history:
            finding = self.finding(name)
            name = finding.name if finding else name
            entries.append((name, value))
            reason = self._refusal(finding, value) if finding else self.words("finding_gone")
            misfits[name] = (value, reason)
        self.record.history = entries
        self.misfits = [
            Misfit(n, self._text(v), reason) for n, (v, reason) in misfits.items() if reason and v is not None
        ]
        self.answers: dict[str, Value | None] = {}
        """Those that fit, set aside or not. Each is one step of the consultation."""
        self.consultation.restart()
        for name, value in entries:
            if not misfits[name][1] and not self._refusal(self.kb.findings[name], value):
                self.consultation.answer(name, value)
                self.answers[name] = parse_answer(self.kb.findings[name], value)

    def finding(self, name: str) -> Finding | None:
        """None if the rule file no longer asks it."""
        try:
            return finding_named(name, self.kb.findings)
        except InputError:
            return None

    def _refusal(self, finding: Finding, answer: Value | None) -> str:
        try:
            parse_answer(finding, answer)
        except AnswerError as error:
            return self.words.refusal(error, finding, self._text(answer))
        return ""

    def read(self, typed: Mapping[str, str]) -> tuple[dict[str, Value | None], dict[str, str]]:
        """The answers in a form's fields, and why each of the others is refused. Blanks are neither.

        A finding comes after those that decide whether it is asked, as it would in an interview.
        """
        answers, refusals = {}, {}
        depth = {finding.name: place for place, finding in enumerate(self.kb.dependent)}
        for name in sorted(filter(typed.get, typed), key=lambda name: depth.get(name, -1)):
            finding, text = self.kb.findings[name], typed[name]
            answer = None if text == UNKNOWN else text.removeprefix(CHOICE)
            if refusal := self._refusal(finding, answer):
                refusals[name] = refusal
            else:
                answers[name] = parse_answer(finding, answer)
        return answers, refusals

    def field(self, finding: Finding) -> str:
        """The present answer, as its field holds it."""
        if finding.name not in self.answers:
            return ""
        if (value := self.answers[finding.name]) is None:
            return UNKNOWN
        return self.choice(value) if finding.values else self._text(value)

    def choice(self, value: Value) -> str:
        return CHOICE + (value if isinstance(value, str) else format_number(value))

    def _text(self, value: Value | None) -> str:
        if isinstance(value, float):
            return format_number(value).replace(".", self.words("decimal_mark"))
        return value or ""

    def next_question(self) -> Question | None:
        return next_question(self.consultation, self.record.to_ask, self.record.thorough)

    def explain(self, brief: bool = False) -> Explanation:
        explanation = self.consultation.explain(brief)
        saved = [answer for answer in self.record.saved_aside if answer.finding not in self.answers]
        return replace(explanation, set_aside=[*explanation.set_aside, *saved])

    def address(self, page: str | int) -> str:
        """A question's page is its number, since its name would tell of the answers before it."""
        return f"/{self.record.key}/{page}"

    def anchor(self, rule: str) -> str:
        """What stands for a rule in an address, where its id would tell which rules fired."""
        return "r" + hmac.digest(self.record.secret, rule.encode(), "sha256").hex()[:12]

    def go(self, page: str | int) -> Response:
        return RedirectResponse(self.address(page), 303)
