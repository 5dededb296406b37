"""What `whydx learn --update` says."""

from whydx.inference.explain.shown_rules import describe
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.text import format_number
from whydx.miner.revise.update import Update, UpdatedFile
from whydx.views.document import Block, Document, Entries, Entry, Paragraph, Section
from whydx.views.documents.checked import amount
from whydx.views.documents.recounted import MOST_ROWS, outcome, outcome_data
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.wording import Words


def update_document(file: UpdatedFile) -> Document:
    old, update, words = file.old, file.update, Words(file.kb.language)
    ids = {
        "added": [rule.id for rule in update.added],
        "dropped": [rule.id for rule in update.dropped],
        "changed": [rule.id for _, rule in update.changed],
        "kept": [rule.id for rule in update.kept],
    }
    done = words(
        "update_done" if file.written else "update_current",
        path=old.source,
        cases=amount(len(file.cases), "case_counted", words),
        method=file.method,
        **{key: len(rules) for key, rules in ids.items()},
    )
    warnings, news = [*map(words.note, file.notes)], _news(file, words)
    if file.earlier_backups:
        warnings.append(words("update_old_backups", backups=words.series([*map(str, file.earlier_backups)])))
    sections = [*reading_remarks(file.cases, words=words), *_rule_sections(old, update, words)]
    if update.kept:
        sections.append(Section(words("update_kept"), [Paragraph(words.series(ids["kept"], most=MOST_ROWS))]))
    if news:
        sections.append(Section(words("update_also"), [*map(Paragraph, news)]))
    blocks = [Paragraph(done, "verdict"), *outcome(file, words), *(Paragraph(w, "warning") for w in warnings)]
    data = {
        "output": old.source,
        "method": file.method,
        "rules": len(file.kb.rules),
        **ids,
        **outcome_data(file),
        "notes": [*file.cases.notes, *warnings, *news],
    }
    return Document(old.name, [*sections, Section("", blocks)], language=words.language, data=data)


def _rule_sections(old: KnowledgeBase, update: Update, words: Words) -> list[Section]:
    def said(kb: KnowledgeBase, rule: Rule) -> str:
        shown = describe(kb, rule)
        weight = words.weight(shown, "points")
        return words.rule(shown, in_case=False) + (f" ({weight})" if weight else "")

    def was(before: Rule, after: Rule) -> str:
        if set(before.conditions) == set(after.conditions) and before.points is not None:
            return words("update_was_points", points=words.points(before.points))
        return words("update_was", rule=said(old, before))

    kb = update.kb
    lists = {
        "update_added": [Entry(rule.id, said(kb, rule)) for rule in update.added],
        "update_dropped": [Entry(rule.id, said(old, rule)) for rule in update.dropped],
        "update_changed": [
            Entry(new.id, said(kb, new), [was(before, new)]) for before, new in update.changed
        ],
        "update_withheld": [
            Entry(words("update_for", rule=own.id) if own else words("update_deleted"), said(kb, rule))
            for rule, own in update.withheld
        ],
    }
    sections = []
    for heading, entries in lists.items():
        blocks: list[Block] = [Entries(entries[:MOST_ROWS])]
        if len(entries) > MOST_ROWS:
            blocks.append(Paragraph(words("more", count=len(entries) - MOST_ROWS), "muted"))
        if entries:
            sections.append(Section(words(heading), blocks))
    return sections


def _news(file: UpdatedFile, words: Words) -> list[str]:
    """What changed besides the rules and the counts."""
    old, new, none = file.old, file.kb, words("revised_none")
    lists = {
        words("update_removed"): file.removed,
        words("update_findings"): [name for name in new.findings if name not in old.findings],
        **{
            words("update_values", finding=name): [v for v in new.findings[name].values if v not in f.values]
            for name, f in old.findings.items()
        },
        words("update_diagnoses"): [name for name in new.diagnoses if name not in old.diagnoses],
        words("update_bases"): [
            f"{name} {format_number(d.base)} → {format_number(new.diagnoses[name].base)}"
            for name, d in old.diagnoses.items()
            if d.base != new.diagnoses[name].base
        ],
    }
    for key, before, after in (
        ("update_method", old.method, new.method),
        ("update_default", old.default, new.default),
    ):
        if before != after:
            lists[words(key)] = [f"{before or none} → {after or none}"]
    return [f"{heading}: {words.series(items, most=12)}" for heading, items in lists.items() if items]
