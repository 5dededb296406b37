"""The interview on a terminal or through a pipe. It talks on standard error, apart from the result."""

from dataclasses import dataclass, field

from whydx.inference.consultation import Consultation, Question
from whydx.kb.answers import AnswerError
from whydx.kb.complaint import Ambiguous, Complaint
from whydx.kb.errors import InputError
from whydx.kb.model import Finding
from whydx.kb.text import NO_WORDS, bare, folded
from whydx.views.document import Entries
from whydx.views.documents.result import alert_blocks, candidate_text, rule_entry
from whydx.views.terminal.console import plain, say, show
from whydx.views.terminal.printing import print_block
from whydx.views.terminal.prompts import Choice, free_reply, interactive, picked_reply, piped_reply
from whydx.views.wording import Words

_COMMANDS = ("why", "tell", "back", "stop")
_INITIALS = {"y": "yes", "n": "no", "c": "co", "k": "khong"}
_MOST_CANDIDATES = 8


@dataclass
class _Step:
    """What one `back` takes back: an answer, or all that came of something told."""

    answered: list[str]
    to_ask: list[str] = field(default_factory=list)
    told: str = ""


def _spells(reply: str, *texts: str) -> bool:
    """Accents may be left out, but those that are typed count: `đúng` is not `dừng`."""
    return any(folded(reply) in (folded(text), bare(text)) for text in texts)


class Dialogue:
    def __init__(self, consultation: Consultation, thorough: bool, ask: bool = True) -> None:
        self.consultation, self.thorough, self.ask = consultation, thorough, ask
        self.findings = consultation.kb.findings
        self.words = Words(consultation.kb.language)
        self.interactive = ask and interactive()
        self.replies = 0
        self.steps: list[_Step] = []
        self.announced: set[str] = set()

    def run(self, told: Complaint | None = None, opening: bool = True) -> None:
        """Ask until there is nothing left to ask, the person stops, or the input ends.

        `told` is what the consultation has made of a complaint given beforehand.
        """
        kb = self.consultation.kb
        for text, style in ((kb.name, "bold"), (kb.description, "dim"), (self.words("how_to_answer"), "dim")):
            if text and self.interactive:
                say(text, style, stderr=True)
        if not self.ask and told is None:
            return
        say(stderr=True)
        try:
            self._announce_alerts()
            if told is not None:
                self.steps.append(_Step([], [n for n in told.to_ask if n not in self.consultation.answers]))
                self._take(told)
            elif opening and kb.opening and self.interactive:
                self._listen(kb.opening)
            while self.ask and self._turn():
                pass
        except EOFError:
            pass
        say(stderr=True)

    def _turn(self) -> bool:
        """Ask one question, and say whether to go on."""
        waiting: list[str] = []
        for step in self.steps:
            waiting = [name for name in (*waiting, *step.to_ask) if name not in step.answered]
        if waiting:
            return self._ask(Question(self.findings[waiting[0]], [], 0))
        if question := self.consultation.next_question(self.thorough):
            return self._ask(question)
        return self.interactive and self._offer_more()

    def _offer_more(self) -> bool:
        if self.thorough or self.consultation.next_question(thorough=True) is None:
            return False
        explanation, words = self.consultation.explain(brief=True), self.words
        named = explanation.diagnosis is not None
        verdict = candidate_text(explanation.ranking[0], words) if named else words("none_named_yet")
        offer = Finding("", (words("no"), words("yes")))
        choices = [*(Choice(value, value) for value in offer.values), *self._commands(offer, "tell", "back")]
        reply = picked_reply(words("go_on", verdict=verdict), [], choices)
        if value := self._value(offer, reply):
            self.thorough = value == words("yes")
            return self.thorough
        return self._obey(*self._command(reply))

    def _ask(self, question: Question) -> bool:
        finding = question.finding
        reply = self._reply(finding)
        value = self._value(finding, reply)
        command, rest = (None, "") if value else self._command(reply)
        if command == "why":
            self._why(question)
        elif command is None:
            unknown = not value and _spells(reply, self.words("dont_know"))
            self._answer(finding, None if unknown else value or reply)
        return self._obey(command, rest)

    def _reply(self, finding: Finding) -> str:
        words = self.words
        self.replies += 1
        if not self.interactive:
            say(f"{words.question(finding)} [{words.expected(finding)}]", stderr=True)
            return piped_reply()
        labels = [words.answer(finding, value) for value in finding.values]
        unknown = words("dont_know")
        choices = [
            *(Choice(label, label) for label in labels),
            Choice(unknown, "?" if self._value(finding, unknown) else unknown, True),
            *self._commands(finding, *_COMMANDS),
        ]
        remarks = [finding.help, "" if finding.values else words.expected(finding)]
        return picked_reply(words.question(finding), [*filter(None, remarks)], choices)

    def _value(self, finding: Finding, reply: str) -> str | None:
        """The one value that the reply spells, if need be without its accents, or as y, n, c or k."""
        typed = (reply, _INITIALS.get(folded(reply), reply))
        spellings = {value: (value, self.words.answer(finding, value)) for value in finding.values}
        exact = [value for value, texts in spellings.items() if reply in texts]
        close = [value for value, texts in spellings.items() if any(_spells(t, *texts) for t in typed)]
        return exact[0] if exact else close[0] if len(close) == 1 else None

    def _answer(self, finding: Finding, reply: str | None) -> None:
        words = self.words
        try:
            self.consultation.answer(finding.name, reply)
        except AnswerError as error:
            self._refuse(words.refusal(error, finding, reply or ""))
            if " " in (reply or "") and not finding.numeric:
                say(words("how_to_tell"), "dim", stderr=True)
            return
        self.steps.append(_Step([finding.name]))
        asked = f"{words.question(finding)} " if self.interactive else "> "
        show(plain(asked) + plain(self._shown(finding.name), "bold cyan"), stderr=True)
        self._announce_alerts()

    def _refuse(self, reason: str) -> None:
        if not self.interactive:  # asking again would hand every later line to the wrong question
            raise InputError(self.words("piped_line", line=self.replies, reason=reason))
        say(reason, "red", stderr=True)

    def _shown(self, name: str) -> str:
        answers = {**self.consultation.set_aside, **self.consultation.answers}
        return self.words.answer(self.findings[name], answers[name])

    def _announce_alerts(self) -> None:
        """An alert does not wait for the end of the interview."""
        if not self.ask or not any(rule.alert for rule in self.consultation.kb.active_rules):
            return
        raised = [alert for alert in self.consultation.explain(brief=True).alerts if alert.state == "raised"]
        for alert in raised:
            if alert.id not in self.announced:
                print_block(alert_blocks(alert, self.words)[0], stderr=True)
        self.announced = {alert.id for alert in raised}

    # Commands

    def _commands(self, finding: Finding, *commands: str) -> list[Choice]:
        """`/back` is the command even where `back` is also an answer."""
        choices = []
        for command in commands:
            typed = self.words(command)
            slash = "/" if self._value(finding, typed) else ""
            choices.append(Choice(self.words(f"{command}_choice"), slash + typed, True))
        return choices

    def _command(self, reply: str) -> tuple[str | None, str]:
        """The command in a reply, and what follows `tell`."""
        reply = reply.removeprefix("/")
        for command in _COMMANDS:
            if _spells(reply, command, self.words(command), self.words(f"{command}_choice")):
                return command, ""
        first, _, rest = reply.partition(" ")
        return ("tell", rest) if _spells(first, "tell", self.words("tell")) else (None, "")

    def _obey(self, command: str | None, text: str) -> bool:
        if command == "back":
            if told := self._undo():
                self._listen(self.words("say_it_again"), told)
        elif command == "tell" and (text or not self.interactive):
            self._tell(text)
        elif command == "tell":
            self._listen(self.words("anything_else"))
        return command != "stop"

    def _undo(self) -> str:
        """Take back the last step. If it was something told, give its text, to be corrected."""
        if self.steps and not self.steps[-1].answered and not self.steps[-1].told:
            self.steps.pop()
        step = self.steps.pop() if self.steps else None
        undone = [self.consultation.undo() for _ in range(len(step.answered) if step else 1)]
        told = step.told if step else ""
        shown = told or ", ".join(self.findings[name].title for name in undone if name)
        say(f"← {shown}" if shown else self.words("nothing_to_undo"), "dim", stderr=True)
        self._announce_alerts()
        return told if self.interactive else ""

    def _why(self, question: Question) -> None:
        words, method = self.words, self.consultation.kb.method
        say(
            f"{question.finding.title}. {words('why_asking' if question.why else 'why_no_rule')}", stderr=True
        )
        print_block(Entries([rule_entry(rule, method, words) for rule in question.why]), 2, stderr=True)
        if question.waiting > len(question.why):
            say(words("more", count=question.waiting - len(question.why)), "dim", 2, stderr=True)

    # The complaint

    def _listen(self, prompt: str, draft: str = "") -> None:
        """Take what the person has to tell, and their corrections, until they enter an empty line."""
        words, hint = self.words, self.words("how_to_complain")
        names = {finding.title: finding.title for finding in self.findings.values() if not finding.derived}
        names |= {text: f.title for f in self.findings.values() if not f.derived for text in f.synonyms}
        while text := free_reply(prompt, hint, names, draft):
            command, rest = self._command(text)
            if command == "stop":
                raise EOFError
            if command == "back":
                draft = self._undo()
                prompt = words("say_it_again") if draft else prompt
                continue
            show(plain(f"{prompt} ") + plain(text, "bold cyan"), stderr=True)
            if folded(text) in NO_WORDS or self._tell(rest or text) == Complaint():  # as "nothing" is
                break
            prompt, hint, draft = words("anything_else"), words("how_to_correct"), ""

    def _tell(self, text: str) -> Complaint | None:
        try:
            complaint = self.consultation.tell(text)
        except AnswerError as error:
            self._refuse(self.words(f"refused_{error.fault}", reason=error, **error.slots))
            return None
        if complaint != Complaint():
            self.steps.append(_Step([*complaint.answers], [*complaint.to_ask], text))
            self._take(complaint)
        return complaint

    def _take(self, complaint: Complaint) -> None:
        """Show what was made of a complaint, and settle what was ambiguous."""
        words = self.words
        self._show_understood([*complaint.answers], complaint.to_ask)
        if complaint.not_understood:
            quoted = ", ".join(f"'{text}'" for text in complaint.not_understood)
            say(f"{words('not_understood')}: {quoted}", "yellow", 2, stderr=True)
        self._announce_alerts()
        for ambiguous in complaint.ambiguous:
            if self.interactive:
                self._choose(ambiguous)
            else:
                titles = [self.findings[name].title for name in ambiguous.answers]
                could_be = words.series(titles, "or", _MOST_CANDIDATES)
                say(words("could_mean", words=ambiguous.words, findings=could_be), "yellow", 2, stderr=True)

    def _show_understood(self, answered: list[str], to_ask: list[str]) -> None:
        if answered:
            shown = "; ".join(self.words.statement(self.findings[n].title, self._shown(n)) for n in answered)
            say(f"{self.words('understood')}: {shown}", "green", 2, stderr=True)
        if to_ask:
            shown = ", ".join(self.findings[name].title for name in to_ask)
            say(f"{self.words('to_ask')}: {shown}", "", 2, stderr=True)

    def _choose(self, ambiguous: Ambiguous) -> None:
        words, step = self.words, self.steps[-1]
        names = {self.findings[name].title: name for name in ambiguous.answers}
        offer = Finding("", (*names, words("none_of_these")))
        choices = [Choice(title, title, title not in names) for title in offer.values]
        title = None
        while title is None:
            reply = picked_reply(words("which_one", words=ambiguous.words), [words("how_to_choose")], choices)
            left = self._command(reply)[0] or folded(reply) in {*NO_WORDS, "none", "k", "khong", "?"}
            title = self._value(offer, reply) or ("" if left else None)
        if (name := names.get(title)) is None:
            say(f"{words('not_understood')}: '{ambiguous.words}'", "yellow", 2, stderr=True)
        elif (value := ambiguous.answers[name]) is None:
            step.to_ask.append(name)
            self._show_understood([], [name])
        else:
            self.consultation.answer(name, value)
            step.answered.append(name)
            self._show_understood([name], [])
            self._announce_alerts()
