"""Counting a knowledge base on cases: each rule's support and confidence, and the answer frequencies."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from whydx.inference.rule_arrays import TRUE, Mask, Rulebook
from whydx.kb.cases import Cases
from whydx.kb.model import Counts, KnowledgeBase, Rule
from whydx.miner.counts.frequencies import with_frequencies
from whydx.miner.counts.triangles import with_evidence


def matches(kb: KnowledgeBase, rules: list[Rule], cases: Cases) -> Iterator[tuple[Mask, slice]]:
    """Which cases meet each of the rules, switched on or not, a slice of the cases at a time."""
    deriving = [rule for rule in kb.rules if rule.derives]
    asked = [r if r.enabled and not r.derives else replace(r, derives=None, enabled=True) for r in rules]
    book = Rulebook(replace(kb, rules=(*asked, *deriving), frequencies={}))
    step = max((1 << 21) // (len(book.rules) + len(book.scales) + 1), 1)
    for start in range(0, len(cases), step):
        part = slice(start, min(start + step, len(cases)))
        columns = {name: column[part] for name, column in cases.columns.items()}
        yield book.stand(book.encode(columns, part.stop - start)).rules[: len(rules)] == TRUE, part


def counted(kb: KnowledgeBase, cases: Cases) -> KnowledgeBase:
    """The knowledge base with every figure that comes from cases worked out afresh; points stay.

    The cases are coded by the file's findings, and their diagnoses begin with the file's.
    """
    rules = [rule for rule in kb.rules if rule.diagnosis is not None]
    position = {name: d for d, name in enumerate(cases.diagnoses)}
    concluded = np.array([position[rule.diagnosis or ""] for rule in rules], dtype=np.int32)[:, None]
    enabled = np.array([rule.enabled for rule in rules], dtype=np.bool_)
    correct, matched = np.zeros((2, len(rules)), dtype=np.int64)
    unmatched = np.zeros(len(position), dtype=np.int64)
    for met, part in matches(kb, rules, cases):
        matched += met.sum(axis=1)
        correct += (met & (cases.labels[part] == concluded)).sum(axis=1)
        unmatched += np.bincount(cases.labels[part][~met[enabled].any(axis=0)], minlength=len(position))
    counts = iter(zip(correct.tolist(), matched.tolist(), strict=True))

    def recounted(rule: Rule) -> Rule:
        figures = Counts(*next(counts), len(cases))
        mark = kb.fingerprint(rule)
        return replace(rule, counts=figures, counted=mark, stated_support=None, stated_confidence=None)

    sizes = cases.sizes
    kb = replace(
        kb,
        rules=tuple(recounted(rule) if rule.diagnosis is not None else rule for rule in kb.rules),
        diagnoses={name: replace(d, cases=int(sizes[position[name]])) for name, d in kb.diagnoses.items()},
        default_counts=(int(unmatched[position[kb.default]]), int(unmatched.sum())) if kb.default else None,
    )
    return replace(with_evidence(with_frequencies(kb, cases), cases), fitted=kb.rules_fingerprint)
