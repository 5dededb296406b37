"""A consultation: a pure function of the rule file and the answers, so that undo is replay."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from whydx.inference.explain.build import explain, given
from whydx.inference.explain.explanation import Explanation, ShownRule
from whydx.inference.explain.shown_rules import Describer
from whydx.inference.interview.questions import Interview
from whydx.inference.rule_arrays import FALSE, TRUE, least
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.answers import finding_named, parse_answer
from whydx.kb.complaint import Complaint, understand
from whydx.kb.conditions import Value
from whydx.kb.model import Finding, KnowledgeBase

if TYPE_CHECKING:
    from whydx.inference.engine import Engine

WHY_RULES = 3


@dataclass(frozen=True)
class Question:
    finding: Finding
    why: list[ShownRule]
    """The strongest of the open rules that wait for the answer."""
    waiting: int
    """How many do."""

    @property
    def name(self) -> str:
        return self.finding.name

    @property
    def values(self) -> tuple[str, ...]:
        return self.finding.values


class Consultation:
    """Asks about one case and explains its verdict.

    >>> import whydx
    >>> consultation = whydx.Consultation(whydx.load("flu"))
    >>> consultation.answer("temperature", "high fever")
    >>> consultation.explain().diagnosis
    'yes'
    """

    def __init__(self, kb: KnowledgeBase, answers: Mapping[str, object] | None = None) -> None:
        self.kb = kb
        self._reasoner = Reasoner(kb)
        self._interview = Interview(self._reasoner)
        self._history: list[tuple[str, Value | None]] = []
        self.restart(answers)

    @cached_property
    def _engine(self) -> "Engine":
        from whydx.inference.engine import Engine

        return Engine(self._reasoner.book)

    @property
    def answers(self) -> dict[str, Value | None]:
        """Those that count, in the order given; None is "don't know"."""
        return self._replay()[0]

    @property
    def set_aside(self) -> dict[str, Value | None]:
        """Answers whose `ask_if` once held, and now fails because another answer was changed."""
        return self._replay()[1]

    def _replay(self) -> tuple[dict[str, Value | None], dict[str, Value | None]]:
        answers: dict[str, Value | None] = {}
        applied: set[str] = set()
        for name, value in self._history:
            if name in answers:  # only a changed answer can make an `ask_if` fail that held
                applied |= {asked for asked, state in self._gates(answers).items() if state == TRUE}
            applied.discard(name)
            answers[name] = value
        aside = {}
        for finding in self.kb.dependent:
            if finding.name in applied and self._gates(answers)[finding.name] == FALSE:
                aside[finding.name] = answers.pop(finding.name)
        return answers, aside

    def _gates(self, answers: Mapping[str, Value | None]) -> dict[str, int]:
        """Where the `ask_if` of each answered finding that has one stands."""
        book = self._reasoner.book
        states = least(book.stand(book.encode(book.columns(answers), 1)).conditions, book.gates)[:, 0]
        return {name: int(states[book.position[name]]) for name in answers if self.kb.findings[name].ask_if}

    def tell(self, text: str) -> Complaint:
        """Take answers from a person's own words, and say what was understood and what was not."""
        complaint = understand(text, self.kb.findings)
        self._history += complaint.answers.items()
        return complaint

    def restart(self, answers: Mapping[str, object] | None = None) -> None:
        """Turn to another case, which is far quicker than making a new consultation."""
        self._history = [self._parsed(name, value) for name, value in (answers or {}).items()]

    def answer(self, name: str, value: object) -> None:
        """Give or change an answer: a value, its label, a number, or None for "don't know"."""
        self._history.append(self._parsed(name, value))

    def _parsed(self, name: str, value: object) -> tuple[str, Value | None]:
        finding = finding_named(name, self.kb.findings)
        return finding.name, parse_answer(finding, value)

    def undo(self) -> str | None:
        """Take back the last answer, and give its finding's name; None if there was no answer."""
        return self._history.pop()[0] if self._history else None

    def next_question(self, thorough: bool = False) -> Question | None:
        """None once the verdict is very unlikely to change or, if `thorough`, cannot be changed by asking."""
        book, answers = self._reasoner.book, self.answers
        standing = self._engine.infer(answers)
        declined = {book.position[name] for name, value in answers.items() if value is None}
        ask = self._interview.next(standing, declined, thorough)
        if ask is None:
            return None
        describer = Describer(self._reasoner, standing, answers)
        strongest = sorted(ask.rules, key=lambda r: -abs(describer.weights.get(r, 0)))[:WHY_RULES]
        return Question(
            book.scales[ask.finding].finding, list(map(describer.rule, strongest)), len(ask.rules)
        )

    def explain(self, brief: bool = False) -> Explanation:
        """The verdict as it stands, from the rules that experta fired.

        A brief one, for showing between questions, leaves out missing answers, near misses and what-ifs.
        """
        reasoner, answers = self._reasoner, self.answers
        standing = self._engine.infer(answers)
        verdict = reasoner.screen(reasoner.decide(standing), reasoner.book.columns(answers))
        useful = [] if brief else self._interview.useful(standing)
        explanation = explain(reasoner, answers, standing, verdict, useful, brief)
        aside = [given(self.kb, name, value) for name, value in self.set_aside.items()]
        return replace(explanation, set_aside=aside, finished=brief or self.next_question() is None)
