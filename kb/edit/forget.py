"""Taking findings out of a rule file, with all that was learned from them."""

from collections.abc import Collection
from dataclasses import replace

from whydx.kb.edit.marks import last_number
from whydx.kb.edit.merge import rewritten
from whydx.kb.edit.record import name_record, removed_rules, rule_record
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import loads
from whydx.kb.tables.options import KEYS, as_record, recorded
from whydx.kb.text import find


def without_findings(kb: KnowledgeBase, names: Collection[str]) -> KnowledgeBase:
    """The loaded file without their declarations, figures, mined rules, and the comments on these."""
    if not names:
        return kb
    users = [(f"rule {r.id}", r.line, r.conditions) for r in kb.rules if not r.mined or r.decides]
    users += [(f"finding '{f.name}'", f.line, f.ask_if) for f in kb.findings.values() if f.name not in names]
    for user, line, conditions in users:
        for name in (c.finding for c in conditions if c.finding in names):
            raise InputError(
                f"{kb.source}:{line}: --ignore would remove '{name}', but you wrote a condition on it in "
                f"{user}. Delete that first. Nothing was changed."
            )
    evidence = kb.evidence and replace(
        kb.evidence,
        triangles={name: rows for name, rows in kb.evidence.triangles.items() if name not in names},
    )
    new = replace(
        kb,
        findings={name: finding for name, finding in kb.findings.items() if name not in names},
        rules=tuple(rule for rule in kb.rules if not any(c.finding in names for c in rule.conditions)),
        examples=tuple(
            replace(example, answers={n: answer for n, answer in example.answers.items() if n not in names})
            for example in kb.examples
        ),
        frequencies={name: table for name, table in kb.frequencies.items() if name not in names},
        evidence=evidence,
    )
    columns = [column for name in names for column in kb.findings[name].in_tables]
    record = {"last-id": str(last_number(kb)), **name_record(kb, columns)}
    if "rules" in kb.learned:
        record["rules"] = rule_record(new, removed_rules(kb))
    gone = [*names, *columns]
    options = {key: [name for name in recorded(kb, key) if not find(name, gone)] for key in KEYS}
    options["codes"] = [entry for entry in options["codes"] if not find(entry.rpartition("=")[0], gone)]
    others = {key: text for key, text in kb.learned.items() if key not in KEYS}
    new = replace(new, learned=others | as_record(options) | record)
    return loads(rewritten(kb, new, keep_comments=False), kb.source)
