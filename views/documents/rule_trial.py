"""How each rule of a file does on a table of cases, and which cases the rules get wrong."""

from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.miner.revise.recount import lacking
from whydx.miner.revise.trial import Miss, RuleTrial, Trials
from whydx.views.document import Cell, Document, Paragraph, Section, Table
from whydx.views.documents.checked import whole
from whydx.views.documents.recounted import limited, table_warnings
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words


def trial_document(kb: KnowledgeBase, cases: Cases, tried: Trials) -> Document:
    words, uncounted, right = Words(kb.language), lacking(kb, cases), len(cases) - tried.wrong
    trials = [trial for trial in tried.rules if trial.id not in uncounted]
    rules = Table(words("check_rule_columns").split("|"), [_rule_row(trial, words) for trial in trials])
    sections = [
        *reading_remarks(cases, words=words),
        Section(words("check_each_rule", table=cases.source), [rules]),
    ]
    if tried.misses:
        header, rows = words("check_miss_columns").split("|"), [_miss_row(m, words) for m in tried.misses]
        sections.append(Section(words("check_misses"), limited(header, rows, tried.wrong, words)))
    share = words.percent(right / len(cases))
    accuracy = words("check_right", right=whole(right, words), cases=whole(len(cases), words), share=share)
    said = Paragraph(f"{accuracy} {words('revised_not_held_out')}")
    sections.append(Section("", [said, *table_warnings(kb, cases, uncounted, words)]))
    data = {
        "count": len(cases),
        "accuracy": right / len(cases),
        "rules": [trial._asdict() for trial in trials],
        "wrong_count": tried.wrong,
        "wrong": [miss._asdict() for miss in tried.misses],
        "not_counted": uncounted,
    }
    return Document(kb.name, sections, data=data)


def _rule_row(trial: RuleTrial, words: Words) -> list[Cell]:
    name = trial.id if trial.enabled else words("check_off", rule=trial.id)
    then = words("check_against", diagnosis=trial.then) if trial.against else trial.then
    if trial.correct is None:
        return [name, then, trial.matched, "", "", ""]
    rows, unlisted = trial.wrong_rows[:5], trial.matched - trial.correct - 5
    wrong = ", ".join(map(str, rows)) + (f" {words('more', count=unlisted)}" if unlisted > 0 else "")
    return [
        name,
        then,
        trial.matched,
        trial.correct,
        words.share(trial.correct / trial.matched if trial.matched else None),
        wrong,
    ]


def _miss_row(miss: Miss, words: Words) -> list[Cell]:
    fired = words.series(miss.fired, most=8) or words("revised_none")
    return [str(miss.row), miss.diagnosis, miss.leading, miss.status, fired]
