"""Text that few patients share. It may name someone, so it is kept out of all that whydx writes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whydx.kb.cases import Cases
from whydx.kb.model import FEWEST_CASES
from whydx.kb.rarity import is_hallmark, is_rare
from whydx.kb.tables.cells import Codes, Mask, Rows, kept_values
from whydx.kb.tables.people import speaks_of_someone
from whydx.kb.tables.symptoms import NOTHING
from whydx.kb.text import NO_WORDS, YES_WORDS, folded

Counts = NDArray[np.intp]

_CODE = re.compile(r"(?=.{1,8}$)(\S{1,2}|(?!.*\d{5})(\w?\w?\W*\d\S*|\W+))")
_CONTACT = re.compile(r"\w@\w+\.\w|(?<![\w:])\+?\d(?:[ .]?\d){8}")
_TITLED = re.compile(r"\b(?:[Mm]rs?|Ms|Miss|[Dd]r|BS|[Ôô]ng|[Bb]à|[Aa]nh|[Cc]hị|[Cc]ô)\.? (\w)")
_ASIDE = re.compile(r"[;:(,[]| [-–] ")


def patients_with(codes: Codes, patients: Rows | None, values: int) -> Counts:
    """For each value, how many patients have it. Without `patients`, each case is another's."""
    if patients is None:
        return np.bincount(codes + 1, minlength=values + 1)[1:]
    known = codes >= 0
    return np.bincount(pd.unique(patients[known] * values + codes[known]) % max(values, 1), minlength=values)


def private_values(values: Sequence[str], codes: Codes, patients: Rows | None, labels: Codes) -> Mask:
    """Which of a column's values must not be written.

    Besides what is private in a list, that is a text that a few patients among many share, if it is written
    as a name is or the column otherwise says `none`, and a rare sentence among short values; but not if it is
    the hallmark of a diagnosis.
    """
    total = len(codes) if patients is None else len(pd.unique(patients))
    sharing = patients_with(codes, patients, len(values))
    private = _private(values, sharing, total)
    for at in np.flatnonzero(~private & is_rare(sharing, total)).tolist():
        usual, words = values[int(sharing.argmax())], values[at].split()
        exception = folded(usual) in NOTHING and sharing.max() > 0.9 * sharing.sum()
        few = sharing[at] < FEWEST_CASES and is_rare(2 * sharing[at], total)
        named = few and _could_name(values[at]) and (exception or all(word[:1].isupper() for word in words))
        if named or len(words) > max(4, 2 * len(usual.split())):
            theirs = np.bincount(labels[codes == at] + 1)
            private[at] = not is_hallmark(theirs.max(), theirs.sum(), np.sum(labels + 1 == theirs.argmax()))
    return private


def without_private_values(cases: Cases, name: str) -> Cases:
    """For a column that was read as a category without the user vouching for its every cell."""
    finding, codes = cases.findings[name], cases.columns[name]
    private = private_values(finding.values, codes, cases.patients, np.zeros(len(cases), np.int32))
    values, codes = kept_values(finding.values, codes, ~private)
    findings = {**cases.findings, name: replace(finding, values=values)}
    return replace(cases, findings=findings, columns={**cases.columns, name: codes})


def private_items(items: Sequence[str], codes: Codes, patients: Rows, total: int) -> Mask:
    """Which items of a list must not be written. Each mention has a code and a patient."""
    return _private(items, patients_with(codes, patients, len(items)), total)


def _private(texts: Sequence[str], sharing: Counts, total: int) -> Mask:
    """The remarks, and the texts of one patient among many. In a small table most words are seen once."""
    if not len(texts):
        return np.zeros(0, bool)
    usual = _Usual([*compress(texts, sharing >= min(FEWEST_CASES, sharing.max()))])
    commonest = _marks(texts[int(sharing.argmax())], set())

    def private(text: str, count: int) -> bool:
        if not _could_name(text):
            return False
        if count >= FEWEST_CASES:  # which may all be the visits of one patient
            marks = _marks(text, set())
            someone = "someone" in marks - commonest and count <= total / 5
            return "contact" in marks or someone or {"long", "name"} <= marks - commonest
        if count == 1 and is_rare(count, total):
            return True
        marks = usual.unlike(text)
        return "contact" in marks or (bool(marks) and (count == 1 or count <= total / 5))

    return np.array([private(text, count) for text, count in zip(texts, sharing.tolist(), strict=True)])


def diagnoses_with_remarks(diagnoses: Sequence[str], sharing: Counts) -> Mask:
    """Which diagnoses have a remark about the patient in them. One that is only rare keeps its name."""
    common = [name for name, count in zip(diagnoses, sharing, strict=True) if count >= min(3, sharing.max())]
    usual, known = _Usual(common), set(map(folded, diagnoses))
    later = [word.istitle() for name in common for word in name.split()[1:]]
    capitals = 2 * sum(later) > len(later)

    def remark(name: str) -> bool:
        marks, (head, *rest) = usual.unlike(name), _ASIDE.split(name, maxsplit=1)
        words = re.findall(r"[^\s()[\],;:]+", "".join(rest))
        if marks & {"contact", "someone"}:
            return True
        if words and folded(head) in known:
            return len(words) > 2 or (not capitals and any(w[0].isupper() and len(w) > 2 for w in words))
        if "aside" in marks:
            return len(words) > 3 or "name" in _marks(" ".join(words), usual.words)
        added = "name" in marks or re.search(r"\d{5}", name)
        return bool(added) and any(re.match(rf"{re.escape(c)}\W", name, re.IGNORECASE) for c in common)

    found = zip(diagnoses, sharing.tolist(), strict=True)
    return np.array([count < FEWEST_CASES and remark(name) for name, count in found], bool)


def _could_name(text: str) -> bool:
    """A code such as `AB` or `4b` says nothing of anyone."""
    return not (_CODE.fullmatch(text) or folded(text) in YES_WORDS or folded(text) in NO_WORDS)


class _Usual:
    """How a column's common values are written."""

    def __init__(self, common: Sequence[str]) -> None:
        self.words = {word for value in common for word in folded(value).split()}
        self._marks = {mark for value in common for mark in _marks(value, set())} - {"contact", "someone"}

    def unlike(self, text: str) -> set[str]:
        return _marks(text, self.words) - self._marks


def _marks(text: str, usual_words: set[str]) -> set[str]:
    """What a text has of a remark: an aside, length, two capitalised words, a person, or their address."""
    words = re.findall(r"[^\W\d_]+", text)
    named = [word.istitle() and len(word) > 1 and folded(word) not in usual_words for word in words]
    marks = {
        "aside": any(
            a[0] not in "(," or text[a.end() :].lstrip()[:1].isupper() for a in _ASIDE.finditer(text)
        ),
        "long": len(text.split()) >= 4,
        "name": any(first and second for first, second in pairwise(named)),
        "someone": speaks_of_someone(text),
        "contact": _CONTACT.search(text) or any(letter.isupper() for letter in _TITLED.findall(text)),
    }
    return {mark for mark, found in marks.items() if found}
