"""Made-up rule files with awkward names, complete cases for them, and the engines that run their exports."""

import os
import random
import shutil
from dataclasses import dataclass, field

import clips
import pytest

from whydx.inference.export.clips import slots
from whydx.inference.export.formats import exported
from whydx.inference.rule_arrays import FALSE, TRUE, least
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.conditions import Between, OneOf
from whydx.kb.model import Counts, Diagnosis, Finding, KnowledgeBase, Rule
from whydx.kb.rulefile.loader import loads
from whydx.kb.rulefile.writer import to_yaml

AWKWARD = [
    *[
        "Nhiệt độ (°C)",
        'say "ah"',
        "back\\slash",
        "a b",
        "a-b",
        "a;b",
        "<b>&amp;</b>",
        "?x",
        "$?x",
        "nil",
        "007",
    ],
    *[
        "7",
        "1e3",
        "not",
        "test",
        "case",
        "complete",
        "leading",
        "diagnosis",
        "(exit)",
        "=1+1",
        "+",
        "-",
        "it's",
    ],
    *["咳", "🤒", "a|b&~c", "]]>", "{x}", "TRUE", "NaN", "top score", "%s"],
]
BOUNDS = [-1.5, 0.0, 1e-7, 0.1, 2.0, 38.5, 1e17]


@dataclass
class Result:
    leading: str | None
    alerts: set[str] = field(default_factory=set)
    flagged: set[str] = field(default_factory=set)
    probability: float | None = field(default=None, compare=False)


def generated(seed, method):
    """Few distinct points and counts, so that ties are common."""
    rng = random.Random(seed)
    findings, rules, ids = {}, [], iter([*rng.sample(AWKWARD, 20), *(f"R{n}" for n in range(99))])

    def conditions(most):
        chosen = rng.sample(list(findings.values()), min(rng.randint(1, most), len(findings)))
        return tuple(_condition(rng, finding) for finding in chosen)

    for place, name in enumerate(rng.sample(AWKWARD, 8)):
        kind = rng.choice(["category", "number", "scale", "derived"][: 3 + (place > 1)])
        values = {"number": (), "scale": ("0", "0.1", "2")}.get(
            kind, tuple(rng.sample(AWKWARD, rng.randint(2, 3)))
        )
        numeric = kind in ("number", "scale")
        gate = conditions(2) if place and kind != "derived" and rng.random() < 0.4 else ()
        otherwise = rng.choice([None, 2.0 if numeric else values[0]]) if gate or kind == "derived" else None
        for _ in range(rng.randint(0, 3) if kind == "derived" else 0):
            rules.append(Rule(next(ids), conditions(2), derives=(name, rng.choice(values))))
        findings[name] = Finding(
            name, values, numeric, ask_if=gate, derived=kind == "derived", otherwise=otherwise
        )
    points = method == "points"
    diagnoses = {
        name: Diagnosis(
            name,
            rng.choice([0, 0.1, 0.3]) * points,
            rng.choice([None, 30, 30, 40]),
            flag_at=rng.choice([None, 0.25, 0.5]),
        )
        for name in rng.sample(AWKWARD, rng.randint(1, 4))
    }
    for _ in range(rng.choice([0, 3, 12, 30, 30])):
        rules.append(
            Rule(
                next(ids),
                conditions(3),
                rng.choice(list(diagnoses)),
                points=rng.choice([0.1, 0.2, 0.3, -0.1]) if points else None,
                counts=rng.choice([None, Counts(9, 10, 100), Counts(20, 25, 100), Counts(1, 30, 100)]),
                enabled=rng.random() < 0.9,
            )
        )
    rules += [Rule(next(ids), conditions(2), alert=rng.choice(AWKWARD)) for _ in range(2)]
    for _ in range(seed % 2 * rng.randint(1, 4)):
        name = rng.choice(list(diagnoses))
        ruling = rng.choice(
            [{"diagnosis": name, "decides": True}, {"excludes": (name,)}, {"excludes": (name,)}]
        )
        rules.insert(rng.randint(0, len(rules)), Rule(next(ids), conditions(2), **ruling))
    default = None if points else rng.choice([None, *diagnoses])
    return loads(to_yaml(KnowledgeBase(findings, diagnoses, tuple(rules), method, default=default)))


def _condition(rng, finding):
    if not finding.numeric:
        return OneOf(finding.name, tuple(rng.sample(finding.values, rng.randint(1, 2))), rng.random() < 0.3)
    low, high = sorted(rng.sample(BOUNDS, 2))
    bounds = rng.choice([{"low": low}, {"high": high}, {"low": low, "high": high}])
    return Between(finding.name, **bounds, low_included=rng.random() < 0.5, high_included=rng.random() < 0.5)


def complete_cases(kb, count, seed=0):
    """Numbers fall on the rules' bounds or next to them. A question that is not asked is mostly blank."""
    rng, book = random.Random(seed), Reasoner(kb).book
    choices = {}
    for scale in book.scales:
        finding = scale.finding
        low, high = finding.range or (-1e300, 1e300)
        if finding.numeric:
            numbers = map(float, finding.values) if finding.values else scale.samples
            choices[finding.name] = [number for number in numbers if low <= number <= high] or [low]
        elif not finding.derived:
            choices[finding.name] = finding.values
    for _ in range(count):
        case = {name: rng.choice(values) for name, values in choices.items()}
        for finding in kb.dependent:
            states = book.stand(book.encode(book.columns(case), 1)).conditions
            if least(states, book.gates)[book.position[finding.name], 0] == FALSE and rng.random() < 0.7:
                del case[finding.name]
        yield case


class Ours:
    def __init__(self, kb):
        self.kb, self.reasoner = kb, Reasoner(kb)

    def __call__(self, case):
        book = self.reasoner.book
        verdict = self.reasoner.verdicts(book.columns(case), 1)
        alerts = {book.rules[r].id for r in book.alerting if verdict.rules[r, 0] == TRUE}
        if verdict.conflict[0]:
            return Result(None, alerts)
        names, points = list(self.kb.diagnoses), self.kb.method == "points"
        flagged = {name for name, on in zip(names, verdict.flagged[:, 0], strict=True) if on and points}
        probability = verdict.probabilities.max() if points and not verdict.decided[0] else None
        return Result(names[verdict.leading[0]], alerts, flagged, probability)


class Clips:
    def __init__(self, kb, folder):
        path = folder / "rules.clp"
        path.write_text(exported(kb, ".clp"), encoding="utf-8")
        self.environment, self.slots = clips.Environment(), slots(kb)
        self.environment.load(str(path))

    def tell(self, case):
        template = self.environment.find_template("case")
        template.assert_fact(**{self.slots[name]: value for name, value in case.items()})

    def facts(self, name):
        return [dict(fact) for fact in self.environment.find_template(name).facts()]

    def __call__(self, case):
        self.environment.reset()
        self.tell(case)
        self.environment.run()
        [verdict] = self.facts("verdict") or [{}]
        probability = verdict.get("probability")
        alerts = {fact["rule"] for fact in self.facts("alert")}
        flagged = {fact["diagnosis"] for fact in self.facts("flagged")}
        return Result(
            verdict.get("leading"), alerts, flagged, probability if isinstance(probability, float) else None
        )


class Pmml:
    def __init__(self, kb, folder):
        if not shutil.which("java") and not os.environ.get("CI"):
            pytest.skip("pypmml needs Java")
        from pypmml import Model

        path = folder / "rules.pmml"
        path.write_text(exported(kb, ".pmml"), encoding="utf-8")
        self.model = Model.fromFile(str(path))
        self.inputs, self.outputs = list(self.model.inputNames), list(self.model.outputNames)

    def __call__(self, case):
        values = list(self.model.predict([case.get(name) for name in self.inputs]))
        outputs = dict(zip(self.outputs, values, strict=True))
        alerts = {name[6:-1] for name, value in outputs.items() if name.startswith("alert(") and value == 1}
        flagged = {
            name[8:-1] for name, value in outputs.items() if name.startswith("flagged(") and value == 1
        }
        return Result(
            None if values[0] == "(rules disagree)" else values[0],
            alerts,
            flagged,
            outputs.get("probability"),
        )
