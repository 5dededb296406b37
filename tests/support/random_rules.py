"""Seeded, made-up rule files that use the whole language, and answers to them."""

import random
from dataclasses import replace

from whydx.kb.conditions import Between, OneOf
from whydx.kb.model import Counts, Diagnosis, Finding, Frequencies, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import loads
from whydx.kb.rulefile.schema import VOTE_NAMES
from whydx.kb.rulefile.writer import to_yaml

BOUNDS = (1.0, 2.0)
NUMBERS = (0.5, 1.0, 1.5, 2.0, 2.5)


def choices(finding):
    return NUMBERS if finding.numeric else finding.values


def _conditions(draw, findings, most):
    conditions = []
    for finding in draw.sample(findings, draw.randint(1, min(most, len(findings)))):
        if finding.numeric and draw.random() < 0.5:
            conditions.append(
                Between(finding.name, low=draw.choice(BOUNDS), low_included=draw.random() < 0.5)
            )
        elif finding.numeric:
            conditions.append(
                Between(finding.name, high=draw.choice(BOUNDS), high_included=draw.random() < 0.5)
            )
        else:
            values = draw.sample(finding.values, draw.randint(1, len(finding.values) - 1))
            conditions.append(OneOf(finding.name, tuple(values), negated=draw.random() < 0.3))
    return tuple(conditions)


def _frequencies(draw, finding, diagnoses):
    width = len(finding.values) or len(BOUNDS) + 1
    counts = {name: tuple(draw.randint(1, 20) for _ in range(width)) for name in diagnoses}
    return Frequencies(finding.values, BOUNDS if finding.numeric else (), counts=counts)


def rule_file(seed):
    """It has been through YAML, so it is one that a person could have written."""
    draw = random.Random(seed)
    method = VOTE_NAMES[seed % len(VOTE_NAMES)]
    findings = [
        Finding("n__1", numeric=True),
        Finding("a", ("yes", "no")),
        Finding("b", ("1", "007", "True")),
    ]
    gate = _conditions(draw, findings, 1) if draw.random() < 0.5 else ()
    otherwise = draw.choice([None, "x"]) if gate else None
    findings.append(Finding("g", ("x", "y"), ask_if=gate, otherwise=otherwise, cost=draw.choice([1.0, 30.0])))
    rules = []
    for name, values in [("d1", ("yes", "no")), ("d2", ("low", "mid", "high"))][: draw.randint(0, 2)]:
        for _ in range(draw.randint(1, 3)):
            rules.append(Rule("", _conditions(draw, findings, 2), derives=(name, draw.choice(values))))
        findings.append(Finding(name, values, derived=True))
    names = ["flu", "cold", "other"][: draw.randint(2, 3)]
    for _ in range(draw.randint(1, 12)):
        correct = draw.randint(5, 20)
        rule = Rule("", _conditions(draw, findings, 3), draw.choice(names), enabled=draw.random() < 0.9)
        points = draw.randint(-5, 25) / 10 if method == "points" else None
        rules.append(replace(rule, points=points, counts=Counts(correct, correct + draw.randint(0, 5), 100)))
    rules += [Rule("", _conditions(draw, findings, 2), alert=f"Alert {n}") for n in range(draw.randint(0, 2))]
    draw.shuffle(rules)
    default = None if method == "points" else draw.choice([None, *names])
    charted = [f for f in findings if not f.derived and draw.random() < 0.9] if draw.random() < 0.75 else []
    kb = KnowledgeBase(
        {finding.name: finding for finding in findings},
        {
            n: Diagnosis(n, draw.randint(-3, 3) / 10 * (method == "points"), draw.randint(25, 33))
            for n in names
        },
        tuple(replace(rule, id=f"R{number}") for number, rule in enumerate(rules)),
        method,
        default=default,
        default_counts=(4, 5) if default else None,
        frequencies={finding.name: _frequencies(draw, finding, names) for finding in charted},
    )
    return loads(to_yaml(kb))


def asked(kb):
    return [finding for finding in kb.findings.values() if not finding.derived]


def some_answers(kb, draw, share=0.6):
    return {f.name: draw.choice(choices(f)) for f in asked(kb) if draw.random() < share}


def with_overrides(kb, seed):
    """The file with a few rules that decide or exclude."""
    draw, findings, names = random.Random(seed), list(kb.findings.values()), list(kb.diagnoses)
    rules = [
        Rule(f"G{n}", _conditions(draw, findings, 2), draw.choice(names), decides=True)
        if draw.random() < 0.5
        else Rule(f"G{n}", _conditions(draw, findings, 2), excludes=(draw.choice(names),))
        for n in range(draw.randint(1, 3))
    ]
    return loads(to_yaml(replace(kb, rules=(*kb.rules, *rules))))
