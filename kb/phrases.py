"""Finding the names of findings in free text, however they are ordered, inflected, accented or mistyped."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from whydx.kb.answers import parse_answer
from whydx.kb.conditions import Value
from whydx.kb.model import Finding
from whydx.kb.text import bare, folded

TOKEN = re.compile(
    r"[0-9]+(?:[.,/][0-9]+)*|(?:can not|not able|no longer|negative for|ruled out|w/o|c[aả]m th[aấ]y)\b|\(-\)"
    r"|[^\W\d_]+(?:['’][^\W\d_]+)?|[^\s_'’\"“”-]|\n",
    re.I,
)


def either_way(words: str) -> frozenset[str]:
    """These words, with their accents and without."""
    return frozenset(folded(words).split() + bare(words).split())


NEGATIONS = either_way(
    "no not non nil nope without never neither dont doesnt didnt havent hasnt hadnt isnt arent wasnt aint "
    "denies denied deny không ko k kh hok chưa chẳng hết"
)
FILLERS = either_way(
    "i im ive me my he she his her hes shes we they their it its this that there theres patient a an the "
    "some any am is are was were be been being have has had having got get gets getting do does feel feels "
    "feeling felt keep keeps in on of at to for from with since also too very really quite so bit little "
    "lot both think seem seems suffer suffering complains reports experiencing now still anymore "
    "tôi em mình cháu bé bị có thấy đang đã rất hơi cũng còn ở là bệnh nhân người kèm thì quá lắm rồi hề ạ"
)
"""Words that say nothing of a finding, so that `pain in my chest` is `chest pain`."""
_SPELLINGS = {"no longer": "no", "negative for": "denies", "w/o": "without", "cam thay": "thay"}
_SPELLINGS |= dict.fromkeys(("cannot", "can not", "couldnt", "unable", "not able"), "cant")
_SPELLINGS["ruled out"] = "negative"
_PAIN = frozenset({"pain", "painful", "hurt", "ach", "sor"})  # as stems
_ENDING = re.compile(r"(?<=[a-z]{3})(iness|ness|ing|ish|ed|es|s|y|e)$")
_NEVER_SLIPS = NEGATIONS | FILLERS | {"fewer", "couch", "tried", "child", "small", "heard", "could", "three"}

SAME, UNACCENTED, INFLECTED, MISTYPED, RELATED = range(5)
"""How far a typed word is from a known one."""


class Phrase(NamedTuple):
    """One way to speak of a finding and, if it has a `value`, of that answer to it."""

    finding: Finding
    value: Value | None
    words: tuple[str, ...]
    """Without fillers, but for the last word: `hepatitis A`."""
    literal: tuple[str, ...]
    punctuation: frozenset[str]
    enough: bool
    """A value of one word, such as `severe`, only hints at its finding."""

    @property
    def narrow(self) -> bool:
        """Whether to deny it leaves the finding open: `high fever`, or half of `nausea or vomiting`."""
        title, own = {*map(word_of, TOKEN.findall(self.finding.title))}, {*self.literal}
        return title < own or ("or" in title and not title <= own)


class Match(NamedTuple):
    start: int
    end: int
    phrases: list[Phrase]
    """All that fit equally well."""
    negated: bool = False
    """A negation stands inside it: `my throat is not sore`."""


class _Rank(NamedTuple):
    """Of two phrases that fit, the lower is the better."""

    brevity: int
    """Minus its number of words, so that `a cold sweat` is not `a cold`."""
    negated: bool
    reordered: bool
    distance: int
    loose: bool
    """Its fillers are not as they were typed."""


@lru_cache(maxsize=1 << 16)
def word_of(token: str) -> str:
    word = re.sub("['’]", "", folded(token))
    return _SPELLINGS.get(bare(word), word or token)


def _phrases(finding: Finding) -> Iterator[Phrase]:
    names = {finding.name, finding.title, *finding.synonyms}
    if bracketed := re.fullmatch(r"(.+?) *\((choice=)?(.+)\)", finding.title):
        names.add(bracketed[3] if bracketed[2] else bracketed[1])  # `Symptoms (choice=fever)`, `Age (years)`
    names |= {re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|aches?\b)", " ", name) for name in names}  # head|ache
    spellings: list[tuple[str, Value | None, bool]] = [(name, None, True) for name in sorted(names)]
    for value in () if finding.present else finding.values:
        answer = parse_answer(finding, value)
        for text in sorted({value, finding.labels.get(value, value)}):
            if folded(text) not in NEGATIONS and not text.isdigit():
                spellings.append((text, answer, " " in text))
                spellings += [(f"{text} {name}", answer, True) for name in sorted(names)]
    for text, meant, enough in spellings:
        tokens = TOKEN.findall(unicodedata.normalize("NFC", text))
        if literal := tuple(word_of(token) for token in tokens if token[0].isalnum()):
            words = (*(word for word in literal[:-1] if word not in FILLERS), literal[-1])
            if len(words) == 1 and text in finding.synonyms:  # `a cold` is not any `cold`
                words = literal
            yield Phrase(finding, meant, words, literal, frozenset(tokens) - set(literal), enough)


def _marks(word: str) -> set[str]:
    return {mark for mark in unicodedata.normalize("NFD", word) if not mark.isascii()}


def may_be_negation(word: str) -> bool:
    """Whether it is one slip away from one: `witout`, `nto`."""
    return (
        len(word) > 2
        and word not in FILLERS
        and any(word[0] == no[0] and OSA.distance(word, no) == 1 for no in NEGATIONS)
    )


def _is_slip(typed: str, known: str) -> bool:
    """One wrong letter, or two late in a long word. A short word is too like others: `rash` and `rush`."""
    if typed[0] != known[0] or len(known) < 4 or not known.isalpha():
        return False
    if len(known) == 4 and sorted(typed) != sorted(known):
        return False
    return OSA.distance(typed, known) <= (2 if len(known) >= 8 and typed[:4] == known[:4] else 1)


class Phrasebook:
    """The phrases of a rule file's findings, looked for in the words of one text."""

    def __init__(self, findings: Iterable[Finding], words: Sequence[str]) -> None:
        self.words = words
        self._having: dict[str, list[Phrase]] = defaultdict(list)
        for finding in findings:
            for phrase in _phrases(finding):
                for word in dict.fromkeys(phrase.words):
                    self._having[word].append(phrase)
        self._known = [(word, bare(word), _ENDING.sub("", word)) for word in self._having]
        self._accented = not all(word.isascii() for word in self._having)
        self._readings = {word: self._read(word) for word in set(words)}

    def _read(self, typed: str) -> dict[str, int]:
        """The known words that a typed one may be, each with its distance. Accents that are typed count."""
        plain, stem = bare(typed) or typed, _ENDING.sub("", typed)
        marks = _marks(typed) if self._accented else set()
        readings, slips = {}, {}
        for known, known_plain, known_stem in self._known:
            if marks and marks != _marks(known):
                continue
            if plain == known_plain:
                readings[known] = SAME if typed == known else UNACCENTED
            elif stem == known_stem and (typed in FILLERS) == (known in FILLERS):
                readings[known] = INFLECTED
            elif {stem, known_stem} <= _PAIN:
                readings[known] = RELATED
            elif typed not in _NEVER_SLIPS and _is_slip(plain, known_plain):
                slips[known] = MISTYPED
        return readings or slips

    def _candidates(self, at: int) -> Iterator[Phrase]:
        for known in self._readings[self.words[at]]:
            yield from self._having[known]

    def _fit(self, phrase: Phrase, start: int) -> tuple[_Rank, int] | None:
        """The rank of a phrase that begins here, and where it ends."""
        wanted, distance, reordered, negated = list(phrase.words), 0, False, False
        for at in range(start, min(start + 4 * len(phrase.literal), len(self.words))):
            word = self.words[at]
            readings = self._readings[word]
            fixed = word in FILLERS or NEGATIONS.intersection(wanted)  # these never change places
            known = next((w for w in (wanted[:1] if fixed else wanted) if w in readings), None)
            if known and (readings[known] != RELATED or len(phrase.words) > 1):
                reordered |= known != wanted[0]
                distance += readings[known]
                wanted.remove(known)
            elif at == start:
                return None
            elif word in NEGATIONS:
                negated = True
            elif word not in FILLERS and (reordered or word not in phrase.punctuation):
                return None
            if not wanted:
                literal = tuple(self.words[max(at + 1 - len(phrase.literal), 0) : at + 1]) == phrase.literal
                length = 1 + sum(word not in FILLERS for word in phrase.words[:-1])
                return _Rank(-length, negated, reordered, distance, not literal), at + 1
        return None

    def matches(self) -> list[Match]:
        """Whole phrases: the longest first, and then the closest.

        A phrase in its own order may share one word with another: `chest pain spreading to the arm`.
        """
        fits: dict[tuple[_Rank, int, int], list[Phrase]] = defaultdict(list)
        for start in range(len(self.words)):
            for phrase in self._candidates(start):
                if phrase.enough and (fit := self._fit(phrase, start)):
                    fits[fit[0], start, fit[1]].append(phrase)
        found: list[Match] = []
        taken: set[int] = set()
        plain = {start for rank, start, _ in fits if not rank.negated}
        for sharing, key in product((False, True), sorted(fits)):
            rank, start, end = key
            if rank.negated and start in plain:  # `cough is not bad` denies no cough
                continue
            overlap = len(taken.intersection(range(start, end)))
            if not overlap or (sharing and overlap == 1 and rank.brevity < -1 and not rank.reordered):
                taken.update(range(start, end))
                found.append(Match(start, end, fits[key], rank.negated))
        return sorted(found, key=lambda match: match.start)

    def resembling(self, places: Sequence[int]) -> list[Phrase]:
        """The phrases that hold the most of these words, the most general first."""
        shared: dict[tuple[str, tuple[str, ...]], set[int]] = defaultdict(set)
        phrases = []
        for at in places:
            for phrase in self._candidates(at):
                shared[phrase.finding.name, phrase.words].add(at)
                phrases.append(phrase)
        counted = [(len(shared[phrase.finding.name, phrase.words]), phrase) for phrase in phrases]
        counted = [(count, phrase) for count, phrase in counted if _resembles(phrase, count, len(places))]
        most = max((count for count, _ in counted), default=0)
        best = [phrase for count, phrase in counted if count == most]
        return sorted(
            best, key=lambda phrase: (bool(phrase.finding.ask_if), len(phrase.finding.title.split()))
        )


def _resembles(phrase: Phrase, shared: int, typed: int) -> bool:
    """A title needs half of the typed words. Other phrases are many, so they need more in common."""
    if " ".join(phrase.literal) == folded(phrase.finding.title.replace("_", " ")):
        return 2 * shared >= typed
    return 2 * shared > typed and 2 * shared >= len(phrase.words)
