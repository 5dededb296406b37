"""All that is wrong with a rule file: what loading refuses, what reading shows, and what its verdicts do."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whydx.inference.check.coverage import Search, TooManyCombinations
from whydx.inference.check.flags import unworkable_flags
from whydx.inference.rule_arrays import TRUE, Rulebook
from whydx.inference.verdict.reasoner import Reasoner, Verdicts
from whydx.kb.checks.notices import CHECKS
from whydx.kb.checks.subject import Notice, Subject, about, remark
from whydx.kb.edit.marks import is_as_mined
from whydx.kb.errors import Problem
from whydx.kb.model import Example, KnowledgeBase
from whydx.kb.rulefile.loader import parse
from whydx.kb.rulefile.schema import LANGUAGES, STATUSES
from whydx.kb.rulefile.writer import braced, scalar
from whydx.kb.rulefile.yaml_nodes import Collection, Scalar, compose, walk
from whydx.kb.text import find, folded, series, worded

MOST_LISTED = 15
MOST_SEARCHED = 100


@dataclass(frozen=True)
class Checked:
    source: str
    kb: KnowledgeBase | None
    """None unless the file loads."""
    notices: list[Notice]
    unexercised: list[str]
    """The ids of the rules that no example fires, if there are examples."""
    language: str

    @property
    def problems(self) -> list[Problem]:
        return [Problem(self.source, n.line, n.message) for n in self.notices if n.is_problem]

    @property
    def remarks(self) -> list[Problem]:
        return [Problem(self.source, n.line, n.message) for n in self.notices if not n.is_problem]


def check_text(text: str, source: str = "rules") -> Checked:
    """Check the text of a rule file, whatever it holds. This raises nothing."""
    kb, problems = parse(text, source)
    notices = [Notice(problem.line, "invalid", problem.message) for problem in problems]
    if kb is None:
        return Checked(source, None, notices, [], _language(text))
    subject = Subject(kb, whole=not problems, mentioned=_mentioned(kb, problems))
    notices += [notice for check in CHECKS for notice in check(subject)]
    if problems:
        return Checked(source, None, sorted(notices), [], kb.language)
    trial = Trial(kb, {notice.line for notice in notices if notice.is_problem})
    notices += [notice for check in VERDICT_CHECKS for notice in check(trial)]
    notices += unworkable_flags(kb)
    return Checked(source, kb, sorted(notices), trial.unexercised(), kb.language)


def _language(text: str) -> str:
    """Of a file that is too damaged to be read."""
    found = re.search(r"""(?m)^language: *['"]?(\w+)""", text)
    return find(found[1] if found else "", LANGUAGES) or LANGUAGES[0]


def _mentioned(kb: KnowledgeBase, problems: Sequence[Problem]) -> frozenset[str]:
    """The names that a faulty file uses beyond declaring them, or that its problems suggest."""
    if not problems:
        return frozenset()
    root = compose(kb.text, kb.source)
    assert isinstance(root, Collection)
    uses = []
    for key, section in root.pairs():
        if not (isinstance(key, Scalar) and folded(key.text) in ("findings", "diagnoses")):
            uses.append(section)
        elif isinstance(section, Collection) and section.is_mapping:
            uses += section.children[1::2]
    texts = {node.text for use in uses for node in walk(use) if isinstance(node, Scalar)}
    suggested = (re.search(r"Did you mean '(.*)'\?$", problem.message) for problem in problems)
    return frozenset(map(folded, texts | {found[1] for found in suggested if found}))


@dataclass(frozen=True)
class Trial:
    """A file that loads. Its rules are made ready to run only if a check needs them."""

    kb: KnowledgeBase
    faulty_lines: set[int]

    @cached_property
    def reasoner(self) -> Reasoner:
        return Reasoner(self.kb)

    @property
    def book(self) -> Rulebook:
        return self.reasoner.book

    @cached_property
    def verdicts(self) -> Verdicts:
        """On the examples."""
        given = [self.book.columns(example.answers) for example in self.kb.examples]
        columns = {}
        for name in dict.fromkeys(name for answers in given for name in answers):
            blank = [np.nan if self.kb.findings[name].numeric else -1]
            columns[name] = np.concatenate([answers.get(name, blank) for answers in given])
        return self.reasoner.verdicts(columns, len(given))

    def fired(self, example: int, among: Iterable[int]) -> list[str]:
        return [self.book.rules[r].id for r in among if self.verdicts.rules[r, example] == TRUE]

    def unexercised(self) -> list[str]:
        idle = np.flatnonzero((self.verdicts.rules != TRUE).all(axis=1)) if self.kb.examples else ()
        return [self.book.rules[r].id for r in idle]


def failing_examples(trial: Trial) -> Iterator[Notice]:
    for e, example in enumerate(trial.kb.examples):
        for failure in _failures(trial, e, example):
            yield about(example, "example", failure)


def _failures(trial: Trial, e: int, example: Example) -> Iterator[str]:
    verdicts = trial.verdicts
    leading, status = list(trial.kb.diagnoses)[verdicts.leading[e]], STATUSES[verdicts.status[e]]
    if example.expect is not None and not (verdicts.named[e] and leading == example.expect):
        if verdicts.named[e]:
            got = worded("'{name}' is named", name=leading)
        else:
            got = worded("no diagnosis is named ({status})", status=status)
        why = ", as rules that decide or exclude disagree" if verdicts.conflict[e] else ""
        ruling = (r for r, rule in enumerate(trial.book.rules) if rule.diagnosis or rule.excludes)
        fired = _listed(trial.fired(e, ruling))
        said = "It expects '{name}', but {got}{why}. Rules that fired: {fired}."
        yield worded(said, name=example.expect, got=got, why=why, fired=fired)
    if example.status not in (None, status):
        yield worded(
            "It expects the status '{wanted}', but that is '{got}'.", wanted=example.status, got=status
        )
    if example.alerts is not None and {*(raised := trial.fired(e, trial.book.alerting))} != {*example.alerts}:
        wanted, found = _listed(example.alerts), _listed(raised)
        yield worded("Alerts expected: {wanted}. Alerts raised: {got}.", wanted=wanted, got=found)


def unexercised_rules(trial: Trial) -> Iterator[Notice]:
    """Only a person's own: mined rules rest on their cases, and may be hundreds."""
    mined = {rule.id for rule in trial.kb.rules if is_as_mined(rule)} if trial.kb.examples else set()
    if idle := [name for name in trial.unexercised() if name not in mined]:
        which = "this rule" if len(idle) == 1 else "these rules"
        said = worded("No example exercises {which}: {ids}.", which=which, ids=_listed(idle))
        yield Notice(trial.kb.examples[0].line, "unexercised", said, is_problem=False)


def uncovered_answers(trial: Trial) -> Iterator[Notice]:
    """A default covers all that the rules do not, and so do bases that were fitted or have one highest."""
    kb = trial.kb
    bases = sorted(diagnosis.base for diagnosis in kb.diagnoses.values())
    if kb.default or (kb.method == "points" and (kb.fitted or bases.count(bases[-1]) == 1)):
        return
    line = kb.rules[0].line if kb.rules else 1
    mend = "give one diagnosis a higher 'base'" if kb.method == "points" else "name a 'default'"
    try:
        answers = Search(trial.book).uncovered() if len(trial.book.diagnosing) else None
    except TooManyCombinations:
        said = worded(
            "The combinations of answers are too many to be sure that all are covered. To be sure, {mend}.",
            mend=mend,
        )
        yield Notice(line, "uncovered", said, is_problem=False)
        return
    if answers is not None:
        example = braced({name: scalar(value) for name, value in answers.items()})
        said = worded(
            "No rule covers some combinations of answers, such as {example}, so they get no "
            "diagnosis. Add a rule, or {mend}.",
            example=example,
            mend=mend,
        )
        yield Notice(line, "uncovered", said, is_problem=False)


def shadowed_rules(trial: Trial) -> Iterator[Notice]:
    """Under first-match, a person's rule whose cases the earlier rules take between them."""
    rules = list(
        enumerate(r for r in trial.kb.active_rules if r.diagnosis and trial.kb.method == "first-match")
    )
    own = [
        (at, r)
        for at, r in rules[2:]
        if not is_as_mined(r) and not r.decides and r.line not in trial.faulty_lines
    ]
    if not 0 < len(own) <= MOST_SEARCHED:
        return
    book = trial.book
    search = Search(book, searches=10 * len(own))
    for at, rule in own:
        with suppress(TooManyCombinations):
            if search.find(book.diagnosing[:at], book.diagnosing[at]) is None:
                said = "It is unreachable once every answer is known: one of the rules before it fires first."
                yield remark(rule, "unreachable", said)


def _listed(ids: Sequence[str]) -> str:
    return series(ids, MOST_LISTED) or "none"


VERDICT_CHECKS: tuple[Callable[[Trial], Iterable[Notice]], ...] = (
    failing_examples,
    unexercised_rules,
    uncovered_answers,
    shadowed_rules,
)
