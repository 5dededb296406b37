"""From cases to a knowledge base, by any method."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from whydx.kb.cases import Cases
from whydx.kb.edit.marks import mined_mark
from whydx.kb.edit.record import recorded
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.kb.rulefile.writer import RuleFile
from whydx.kb.text import folded, format_number, reads_as_vietnamese, tidy
from whydx.miner.counts.counting import counted
from whydx.miner.counts.signs import needs_a_sign
from whydx.miner.method import METHODS, Progress, Settings, learner, unwatched
from whydx.miner.repeats import in_fixed_order, without_repeats

_OPENINGS = {"en": "What is the trouble?", "vi": "Bạn thấy khó chịu thế nào?"}
_JOINT = re.compile(r"_|(?<=[^\W\d]{2})\.(?=[^\W\d]{2})")
_HUMP = re.compile(r"(?<=[a-z]{3})[A-Z](?=[a-z]{2})")


@dataclass(frozen=True)
class Learning:
    kb: KnowledgeBase
    notes: tuple[str, ...]


def learn(
    cases: Cases,
    method: str = METHODS[0],
    settings: Settings | None = None,
    progress: Progress = unwatched,
    *,
    every_row: bool = False,
) -> Learning:
    """The findings and diagnoses are the table's, in its order, so that its arrays serve as they are.

    Repeat visits and copied rows count once, unless `every_row` is asked for.
    """
    cases = in_fixed_order(cases if every_row else without_repeats(cases))
    settings = settings or Settings()
    learned = learner(method)(cases, settings, progress)
    given = {name.replace("_", "-"): format_number(value) for name, value in settings.given.items()}
    findings, diagnoses, language = _labels(cases.findings), _labels(cases.diagnoses), _language(cases)
    kb = KnowledgeBase(
        findings={name: replace(f, label=f.label or findings[name]) for name, f in cases.findings.items()},
        diagnoses={
            name: Diagnosis(name, learned.base.get(name, 0.0), label=label)
            for name, label in diagnoses.items()
        },
        rules=(),
        method=learned.vote,
        name=_title(cases),
        target=cases.target,
        language=language,
        opening=_OPENINGS[language] if cases.symptoms else "",
        needs_a_sign=needs_a_sign(cases),
        default=learned.default,
        min_probability=learned.min_probability,
    )
    rules = (replace(r, id=f"R{number}", mined=mined_mark(r)) for number, r in enumerate(learned.rules, 1))
    kb = replace(kb, rules=tuple(rules), learned={"method": method, **given, **cases.recorded})
    return Learning(RuleFile.of(recorded(counted(kb, cases))), learned.notes)


def _language(cases: Cases) -> str:
    return "vi" if reads_as_vietnamese([cases.target, *cases.findings, *cases.diagnoses]) else "en"


def as_words(name: str) -> str:
    """
    >>> [as_words(name) for name in ("skin_rash", "skin.rash", "BloodPressure", "HbA1c", "eGFR")]
    ['skin rash', 'skin rash', 'Blood pressure', 'HbA1c', 'eGFR']
    """
    return tidy(_HUMP.sub(lambda capital: f" {capital[0].lower()}", _JOINT.sub(" ", name)))


def _labels(names: Collection[str]) -> dict[str, str]:
    """Blank where a name already reads as words, or would then read like another."""
    words = {name: as_words(name) for name in names}
    uses = Counter(map(folded, words.values()))
    return {name: text if text != name and uses[folded(text)] == 1 else "" for name, text in words.items()}


def _title(cases: Cases) -> str:
    """`Head injury` for head-injury.csv. A table that came from no file is called after its target."""
    stem, suffixes = re.subn(r"(\.[A-Za-z]{3,4})(\.gz)?(, sheet .*)?$", "", cases.title)
    title = as_words(re.sub(r"(?<!\d)-(?!\d)", " ", stem) if suffixes else cases.target)
    return title if title[1:2].isupper() else title[:1].upper() + title[1:]
