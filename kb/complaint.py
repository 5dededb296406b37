"""Understanding what a person says is wrong, in their own words. What is not plain is asked, not guessed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from itertools import groupby

from whydx.kb.answers import AnswerError, parse_answer
from whydx.kb.conditions import Value
from whydx.kb.model import Finding
from whydx.kb.phrases import (
    FILLERS,
    NEGATIONS,
    TOKEN,
    Match,
    Phrase,
    Phrasebook,
    either_way,
    may_be_negation,
    word_of,
)
from whydx.kb.text import bare

LONGEST_COMPLAINT = 5_000
"""In characters."""

_AND = either_way("and & + plus và với")
_OR = either_way("or nor / hay hoặc")
_BUT = either_way(". ; ! ? ( ) but however though although except just only because nhưng mà chỉ vì") | {"\n"}
_BREAKS = _AND | _OR | _BUT | {",", ":", "="}
_NEW_CLAUSE = either_way("i im ive he she hes shes it its my has have with reports complains positive tôi em")
_DOUBTS = either_way(
    "maybe perhaps possibly possible might unsure whether if cant wouldnt used normal fine worried hardly "
    "zero negative absence free hình lẽ khỏi chả hông hổng đâu kg (-) "
    "family mother father mum mom dad brother sister wife husband mẹ bố vợ chồng"
)
_DENIALS = either_way("denies denied deny")
"""Each denies a whole list."""
_GONE = either_way(
    "gone free stopped resolved subsided disappeared none negative neg denied denies nope hết khỏi (-)"
)
_RETRACTIONS = NEGATIONS | _GONE | either_way("absent away broken 0")
_ANSWERS = either_way("yes no y n pos neg positive negative có không ko k")
_ASIDES = either_way("present noted reported seen all either anywhere")
_CIRCUMSTANCES = either_way("when while on at after khi")
_TIMES = either_way(
    "today yesterday tonight ago last past few hour hours day days week weeks month months year years yrs "
    "morning yet far currently moment recently lately nay qua hôm giờ ngày tuần tháng năm"
)
_NOTHING = re.compile(
    r"(no|none|nothing( is)?( wrong| at all)?|(i am |i'?m |i feel )?(fine|well)"
    r"|khong( co gi| sao| bi gi)?)\W*"
)
_SIGN = re.compile(r"[-–+](ve\b| *([,;.\n]|$))|(^|\s)\+[^\W\d]")
"""A plus or minus that joins no two things."""
_LONGEST_NUMBER = 4
"""In tokens, with its unit: `38.5 ° C`."""


@dataclass(frozen=True)
class Ambiguous:
    """Words that could mean any of several findings, or are only part of a name. None is answered."""

    words: str
    answers: dict[str, Value | None]
    """For each finding that could be meant, the answer that the words would give. None: ask for it."""


@dataclass(frozen=True)
class Complaint:
    answers: dict[str, Value] = field(default_factory=dict)
    ambiguous: list[Ambiguous] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    to_ask: list[str] = field(default_factory=list)
    """Findings that were named without a plain answer: no grade or number, a doubt, or both yes and no."""


_Answers = dict[str, Value | None]


class _Stance(Enum):
    AFFIRMED, DENIED, DOUBTFUL = range(3)


def understand(text: str, findings: Mapping[str, Finding]) -> Complaint:
    """The answers that a text gives, and all of it that gives none.

    >>> findings = {name: Finding(name, ("no", "yes")) for name in ("sore throat", "cough", "rash")}
    >>> understand("My throat is sore, no coughing or rash", findings).answers
    {'sore throat': 'yes', 'cough': 'no', 'rash': 'no'}
    """
    if len(text) > LONGEST_COMPLAINT:
        message = f"That is over {LONGEST_COMPLAINT:,} characters. Say it in fewer words."
        raise AnswerError(message, "long", most=LONGEST_COMPLAINT)
    complaint = _Reader(text, [finding for finding in findings.values() if not finding.derived]).read()
    if not text.strip() or (_NOTHING.fullmatch(bare(text)) and not complaint.answers):
        return Complaint()
    return complaint if complaint != Complaint() else Complaint(not_understood=[text.strip()])


class _Reader:
    def __init__(self, text: str, findings: list[Finding]) -> None:
        self.text, self.findings = unicodedata.normalize("NFC", text), findings
        self.tokens = list(TOKEN.finditer(self.text))
        self.words = [word_of(token[0]) for token in self.tokens]
        self.book = Phrasebook(findings, self.words)
        self.matches = self.book.matches()
        self.used = {at for match in self.matches for at in range(match.start, match.end)}
        """The places of the words that are accounted for."""
        self.named = frozenset(self.used)
        self.negations = {at for at, word in enumerate(self.words) if word in NEGATIONS} - self.used

    def read(self) -> Complaint:
        complaint = Complaint()
        said: dict[str, set[Value | None]] = {}
        meanings = [(match, self._meaning(match)) for match in self.matches]
        for match, answers in [*self._implied(meanings), *meanings, *self._measurements()]:
            if len(answers) > 1:
                complaint.ambiguous.append(Ambiguous(self._quote(match.start, match.end), answers))
            else:
                [(name, value)] = answers.items()
                said.setdefault(name, set()).add(value)
        for name, values in said.items():
            plain = [value for value in values if value is not None]
            if len(plain) == 1:
                complaint.answers[name] = plain[0]
            else:
                complaint.to_ask.append(name)
        for start, end in list(self._leftovers()):
            places = [at for at in range(start, end) if self.words[at] not in FILLERS | NEGATIONS]
            places = [at for at in places if not self.words[at][0].isdigit()]
            phrases = [p for p in self.book.resembling(places) if p.finding.name not in said]
            if phrases and (_TIMES | _GONE | _DOUBTS).isdisjoint(self.words[start:end]):
                stance = self._stance(Match(places[0], places[-1] + 1, phrases))
                if stance is _Stance.DENIED and len(places) > 1:  # `không thở được` denies no `khó thở`
                    stance = _Stance.DOUBTFUL
                complaint.ambiguous.append(Ambiguous(self._quote(start, end), _answers(phrases, stance)))
            else:
                complaint.not_understood.append(self._quote(start, end))
        return complaint

    def _quote(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start() : self.tokens[end - 1].end()]

    def _word(self, at: int) -> str:
        """A full stop beyond the ends of the text, and nothing for a word of a finding's name."""
        if not 0 <= at < len(self.words):
            return "."
        return "" if at in self.named else self.words[at]

    def _past_fillers(self, at: int, step: int = 1) -> int:
        while self._word(at) in FILLERS:
            at += step
        return at

    def _meaning(self, match: Match) -> _Answers:
        stance = self._stance(match)
        answers, finding = _answers(match.phrases, stance), match.phrases[0].finding
        bare_name = len(answers) == 1 and stance is _Stance.AFFIRMED and match.phrases[0].value is None
        if bare_name and (stated := self._stated(finding, match)) is not None:
            return {finding.name: stated}
        unclear = self._qualified(match) if stance is _Stance.DENIED else self._retracted(match)
        return dict.fromkeys(answers) if unclear else answers

    def _qualified(self, match: Match) -> bool:
        """Whether a denial is of less than the finding: `no high fever`, `no pain when walking`."""
        after = self._word(self._past_fillers(match.end))
        if all(phrase.narrow for phrase in match.phrases):
            return True
        if not after:
            return self.words[match.end] in _CIRCUMSTANCES
        return after not in _BREAKS | _RETRACTIONS | _TIMES | _ASIDES - {"present"} and not after.isdigit()

    def _retracted(self, match: Match) -> bool:
        """Whether a denial follows that has nothing else to deny: `a fever and a cough, but not now`."""
        at, joined = match.end, False
        broke = (
            self._word(self._past_fillers(at)) == "broke" and self._word(self._past_fillers(at) + 1) != "out"
        )
        if broke or self._word(at) in _GONE or self._has_minus(match):
            return True
        while (word := self._word(at)) != "." and (word or joined):
            joined = word in _AND or (joined and (not word or word in FILLERS))
            at += 1
            after = self._word(self._past_fillers(at))
            if word in _RETRACTIONS and (after in _BREAKS | _ASIDES | _TIMES or after.isdigit()):
                return True
            if word in NEGATIONS or word == "wont":  # `it has not gone`
                break
        return False

    def _has_minus(self, match: Match) -> bool:
        """Whether a dash beside the name may be a minus: `fever -, cough +`, but not `fever - cough`."""
        before, after = (
            self.text[: self.tokens[match.start].start()],
            self.text[self.tokens[match.end - 1].end() :],
        )
        dashed = before.endswith(("-", "–")) or after.lstrip(" :").startswith(("-", "–"))
        return dashed and bool(_SIGN.search(self.text))

    def _implied(self, meanings: list[tuple[Match, _Answers]]) -> Iterator[tuple[Match, _Answers]]:
        """`severe headache` also tells of the headache, if it is asked only of those who have one."""
        for match, answers in meanings:
            finding = match.phrases[0].finding
            if (
                not finding.ask_if
                or not finding.present
                or answers != _answers(match.phrases, _Stance.AFFIRMED)
            ):
                continue
            gates = {condition.finding for condition in finding.ask_if}
            within = _Reader(
                self._quote(match.start, match.end), [f for f in self.findings if f.name in gates]
            )
            if len(answers) == 1:
                yield from ((match, _Answers({n: v})) for n, v in within.read().answers.items())

    def _stance(self, match: Match) -> _Stance:
        """A negation reaches the next finding and the rest of a list with `or`: `no cough, rash or fever`."""
        if match.negated:
            return _Stance.DENIED
        before = self._past_fillers(match.start - 1, -1)
        between: list[str] = []
        at = match.start - 1
        while at not in self.negations:
            word = self._word(at)
            if (word in _DOUBTS and "," not in between) or (
                at == before and at not in self.used and word not in _BREAKS and may_be_negation(word)
            ):
                return _Stance.DOUBTFUL
            if word in _BUT or (word in _NEW_CLAUSE and self._word(at - 1) in _BREAKS):
                return _Stance.DOUBTFUL if self._word(before) in _OR else _Stance.AFFIRMED
            between.append(word)
            at -= 1
        if at - 1 in self.negations or (self.words[at] == "never" and "so" in between):  # `chưa hết sốt`
            return _Stance.DOUBTFUL
        listed = self._word(before) in _OR or (self._word(before) == "," and self._in_list(match))
        if self.words[at] in _DENIALS and self._word(before) in _BREAKS:
            if self._word(self._past_fillers(at + 1)) not in ("", ":"):  # `negative for covid, cough`
                return _Stance.DOUBTFUL
            listed = True
        if at == before or listed:
            self.used.add(at)
            return _Stance.DENIED
        goes_on = self._word(match.end) in {",", *_AND} and not self._word(match.end + 1)
        if {*between} <= {"", ",", *_AND} and (goes_on or len([*filter(None, between)]) > 1):
            return _Stance.DOUBTFUL  # `no fever, cough, rash`
        if "," in between or (self._word(before) in _AND and before < match.start - 1):  # `and a fever`
            return _Stance.AFFIRMED
        return _Stance.DOUBTFUL

    def _in_list(self, match: Match) -> bool:
        """Whether only findings and commas stand between this one and an `or`."""
        at = match.end
        while self._word(at) in ("", ","):
            at += 1
        return self._word(at) in _OR and self._word(match.start - 1) == ","

    def _stated(self, finding: Finding, match: Match) -> Value | None:
        """An answer that follows the name: `temperature of 39`, `fever: no`, `the cough has gone`."""
        marked = self._word(match.end) in (":", "=")
        at = match.end + 1 if marked or self._word(match.end) == "?" else self._past_fillers(match.end)
        if finding.numeric and (
            number := self._number(finding, at) or self._number(finding, match.start - 1)
        ):
            self.used.update(range(*number[1]))
            return number[0]
        word = self._word(at)
        after = self._word(self._past_fillers(at + 1))
        gone = word in _GONE and self._word(at - 1) != "?" and after
        last = self._word(at + 1) in _BREAKS or (word in _ANSWERS and self._answers_follow(at + 1))
        if word in _BREAKS or after == "?" or not (marked or gone or last):
            return None
        value = finding.absent if word in _GONE else word
        answer = None if word.isdigit() and not marked else _parsed(finding, value)
        if answer is not None:
            self.used.add(at)
            self.negations.discard(at)
        return answer

    def _answers_follow(self, at: int) -> bool:
        """Whether the names from here on have their answers after them: `cough no rash yes`."""
        while not self._word(at):
            while not self._word(at):
                at += 1
            if self._word(at) not in _ANSWERS:
                return False
            if self._word(at) == "yes" or self._word(at + 1) in _BREAKS - {"?", ":"}:
                return True
            at += 1
        return False

    def _number(self, finding: Finding, at: int) -> tuple[Value, tuple[int, int]] | None:
        """With its unit, or else with no word after it that could be another: not the 2 of `2 days`."""
        if at in self.used or not self._word(at)[:1].isdigit():
            return None
        if at and self.text[self.tokens[at].start() - 1] == "-":  # a minus sign, a range or a dash
            return None
        for end in range(min(at + _LONGEST_NUMBER, len(self.words)), at, -1):
            after = self._word(end)
            if end > at + 1 or not after or after in _BREAKS or after in FILLERS:
                value = _parsed(finding, self._quote(at, end))
                if value is not None and not after[:1].isdigit() and after != "f":
                    return value, (at, end)
        return None

    def _measurements(self) -> Iterator[tuple[Match, _Answers]]:
        """Numbers whose unit says what they are: `39 °C`, `45 years old`. A length of time does not."""
        numeric = [finding for finding in self.findings if finding.numeric and not finding.values]
        for at in range(len(self.words)):
            answers: _Answers = {}
            last = at
            for finding in numeric:
                if number := self._number(finding, at):
                    value, (_, end) = number
                    if end > at + 1 and self.words[end - 1] not in _TIMES and len(self._quote(at, end)) > 2:
                        answers[finding.name], last = value, max(last, end)
            if answers:
                self.used.update(range(at, last))
                yield Match(at, last, []), answers

    def _leftovers(self) -> Iterator[tuple[int, int]]:
        """The stretches that say something and were not understood."""
        for free, run in groupby(
            range(len(self.words)), lambda at: at not in self.used and self.words[at] not in _BREAKS
        ):
            places = [at for at in run if self.words[at] not in FILLERS]
            if free and any(self.words[at][0].isalnum() for at in places):
                yield places[0], places[-1] + 1


def _parsed(finding: Finding, text: str | None) -> Value | None:
    try:
        return parse_answer(finding, text)
    except AnswerError:
        return None


def _answers(phrases: list[Phrase], stance: _Stance) -> _Answers:
    """For each finding, the one answer that its phrases give, or None."""
    values: dict[str, set[Value | None]] = {}
    for phrase in phrases:
        finding, value = phrase.finding, None
        if stance is _Stance.AFFIRMED:
            value = _parsed(finding, finding.present) if phrase.value is None else phrase.value
        elif stance is _Stance.DENIED and phrase.value is None:
            value = _parsed(finding, finding.absent)
        values.setdefault(finding.name, set()).add(value)
    return {name: found.pop() if len(found) == 1 else None for name, found in values.items()}
