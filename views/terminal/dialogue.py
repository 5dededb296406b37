"""The interview on a terminal or through a pipe. It talks on standard error, apart from the result."""

from whydx.inference.consultation import Consultation, Question
from whydx.kb.answers import AnswerError
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.text import bare
from whydx.views.document import Entries
from whydx.views.documents.result import alert_blocks, candidate_text, rule_entry
from whydx.views.terminal.console import plain, say, show
from whydx.views.terminal.printing import print_block
from whydx.views.terminal.prompts import Choice, interactive, picked_reply, piped_reply
from whydx.views.wording import Words

_COMMANDS = ("why", "back", "stop")
_INITIALS = {"y": "yes", "n": "no", "c": "co", "k": "khong"}


class Dialogue:
    def __init__(self, consultation: Consultation, thorough: bool) -> None:
        self.consultation, self.thorough = consultation, thorough
        self.words = Words(consultation.kb.language)
        self.interactive = interactive()
        self.replies = 0
        self.announced: set[str] = set()

    def run(self) -> None:
        """Ask until there is nothing left to ask, the person stops, or the input ends."""
        kb = self.consultation.kb
        for text, style in ((kb.name, "bold"), (kb.description, "dim"), (self.words("how_to_answer"), "dim")):
            if text and self.interactive:
                say(text, style, stderr=True)
        say(stderr=True)
        try:
            while question := self.consultation.next_question(self.thorough) or self._going_on():
                if not self._ask(question):
                    break
        except EOFError:
            pass
        say(stderr=True)

    def _going_on(self) -> Question | None:
        """Offer to carry on after a verdict that is only probable."""
        question = self.consultation.next_question(thorough=True) if self.interactive else None
        if question is None:
            return None
        explanation, words = self.consultation.explain(brief=True), self.words
        verdict = (
            candidate_text(explanation.ranking[0], words)
            if explanation.diagnosis
            else words(explanation.status)
        )
        offer = Finding("", (words("no"), words("yes")))
        while True:
            choices = [Choice(value, value) for value in offer.values]
            reply = picked_reply(words("go_on", verdict=verdict), [], choices)
            value = _value(offer, reply)
            if self._command(reply) == "back":
                self.consultation.undo()
                return self.consultation.next_question()
            if value or self._command(reply) == "stop":
                self.thorough = value == words("yes")
                return question if self.thorough else None

    def _ask(self, question: Question) -> bool:
        finding, words = question.finding, self.words
        reply = self._reply(finding)
        value = _value(finding, reply)
        command = None if value else self._command(reply)
        if command == "why":
            self._why(question)
        elif command == "back":
            undone = self.consultation.undo()
            title = self.consultation.kb.findings[undone].title if undone else ""
            say(f"← {title}" if undone else words("nothing_to_undo"), "dim", stderr=True)
        elif command is None:
            self._answer(
                finding, None if not value and bare(reply) == bare(words("dont_know")) else value or reply
            )
        return command != "stop"

    def _reply(self, finding: Finding) -> str:
        words = self.words
        self.replies += 1
        if not self.interactive:
            say(f"{words.question(finding)} [{words.expected(finding)}]", stderr=True)
            return piped_reply()
        labels = [finding.labels.get(value, value) for value in finding.values]
        choices = [Choice(label, label) for label in labels]
        choices.append(
            Choice(
                words("dont_know"), "?" if _value(finding, words("dont_know")) else words("dont_know"), True
            )
        )
        for command in _COMMANDS:
            typed = words(command)
            choices.append(
                Choice(words(f"{command}_choice"), f"/{typed}" if _value(finding, typed) else typed, True)
            )
        remarks = [finding.help, "" if finding.values else words.expected(finding)]
        return picked_reply(words.question(finding), [*filter(None, remarks)], choices)

    def _command(self, reply: str) -> str | None:
        """`/back` is the command even where `back` is also an answer."""
        typed = bare(reply.removeprefix("/"))
        spellings = {c: (c, self.words(c), self.words(f"{c}_choice")) for c in _COMMANDS}
        return next((command for command, texts in spellings.items() if typed in map(bare, texts)), None)

    def _answer(self, finding: Finding, reply: str | None) -> None:
        words = self.words
        try:
            self.consultation.answer(finding.name, reply)
        except AnswerError as error:
            if not self.interactive:  # asking again would hand every later line to the wrong question
                raise InputError(f"standard input, line {self.replies}: {error}") from error
            say(words.refusal(error, finding, reply or ""), "red", stderr=True)
            return
        value = self.consultation.answers[finding.name]
        shown = plain(words("dont_know") if value is None else finding.show(value), "bold cyan")
        show(plain(f"{words.question(finding)} " if self.interactive else "> ") + shown, stderr=True)
        self._announce_alerts()

    def _announce_alerts(self) -> None:
        """An alert does not wait for the end of the interview."""
        if not self.interactive or not any(rule.alert for rule in self.consultation.kb.active_rules):
            return
        raised = [alert for alert in self.consultation.explain(brief=True).alerts if alert.state == "raised"]
        for alert in raised:
            if alert.id not in self.announced:
                print_block(alert_blocks(alert, self.words)[0], stderr=True)
        self.announced = {alert.id for alert in raised}

    def _why(self, question: Question) -> None:
        words, method = self.words, self.consultation.kb.method
        say(f"{question.finding.title}. {words('why_asking')}", stderr=True)
        print_block(Entries([rule_entry(rule, method, words) for rule in question.why]), 2, stderr=True)
        if question.waiting > len(question.why):
            say(words("more", count=question.waiting - len(question.why)), "dim", 2, stderr=True)


def _value(finding: Finding, reply: str) -> str | None:
    """The one value that the reply spells, if need be without its accents, or as y, n, c or k."""
    typed = {bare(reply), _INITIALS.get(bare(reply))}
    spellings = {value: (value, finding.labels.get(value, value)) for value in finding.values}
    exact = [value for value, texts in spellings.items() if reply in texts]
    close = [value for value, texts in spellings.items() if typed & set(map(bare, texts))]
    return exact[0] if exact else close[0] if len(close) == 1 else None
