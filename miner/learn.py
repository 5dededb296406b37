"""From cases to a knowledge base, by any method."""

from dataclasses import dataclass, replace

from whydx.kb.cases import Cases
from whydx.kb.edit.marks import mined_mark, mined_start
from whydx.kb.model import Diagnosis, KnowledgeBase
from whydx.kb.text import format_number
from whydx.miner.counts.counting import counted
from whydx.miner.method import METHODS, Progress, Settings, learner, unwatched


@dataclass(frozen=True)
class Learning:
    kb: KnowledgeBase
    notes: tuple[str, ...]


def learn(
    cases: Cases, method: str = METHODS[0], settings: Settings | None = None, progress: Progress = unwatched
) -> Learning:
    """The findings and diagnoses are the table's, in its order, so that its arrays serve as they are."""
    settings = settings or Settings()
    learned = learner(method)(cases, settings, progress)
    given = {name.replace("_", "-"): format_number(value) for name, value in settings.given.items()}
    kb = KnowledgeBase(
        findings=cases.findings,
        diagnoses={name: Diagnosis(name, learned.base.get(name, 0.0)) for name in cases.diagnoses},
        rules=(),
        method=learned.vote,
        name=cases.target,
        target=cases.target,
        default=learned.default,
    )
    rules = (replace(r, id=f"R{number}", mined=mined_mark(r)) for number, r in enumerate(learned.rules, 1))
    record = {"method": method, **given, **mined_start(kb)}
    return Learning(counted(replace(kb, rules=tuple(rules), learned=record), cases), learned.notes)
