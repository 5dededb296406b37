"""A knowledge base as a PMML 4.4 rule set.

PMML's own weighted sum has no base points, and leaves ties to rounding. So, except under `first-match`, each
rule and each score is a derived field, and the rule set picks the first diagnosis that has the top score.

Names and values stand in attributes only: pypmml drops whatever comes before an escaped sign in a Constant.
"""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, indent, tostring

from whydx.inference.export.shared import (
    DISAGREEMENT,
    RULED_OUT,
    FreshNames,
    Scoring,
    alerts,
    check_texts,
    flags,
    needed,
    scope,
)
from whydx.kb.conditions import Condition, OneOf, Value
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase, Rule
from whydx.kb.text import format_number

NAMESPACE = "http://www.dmg.org/PMML-4_4"

_OPERATORS = {
    "above": "greaterThan",
    "at_least": "greaterOrEqual",
    "below": "lessThan",
    "at_most": "lessOrEqual",
}
_NUMBER = {"optype": "continuous", "dataType": "double"}
_TEXT = {"optype": "categorical", "dataType": "string"}


def to_pmml(kb: KnowledgeBase, scoring: Scoring) -> str:
    check_texts(kb, "PMML")
    document = _Model(kb, scoring).document()
    indent(document)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(document, encoding="unicode")}\n'


def _node(tag: str, /, *children: Element, **attributes: str) -> Element:
    node = Element(tag, attributes)
    node.extend(children)
    return node


def _field(name: str) -> Element:
    return _node("FieldRef", field=name)


def _constant(number: float) -> Element:
    node = _node("Constant", dataType="double")
    node.text = format_number(number)
    return node


def _apply(function: str, *arguments: Element | float) -> Element:
    nodes = (argument if isinstance(argument, Element) else _constant(argument) for argument in arguments)
    return _node("Apply", *nodes, function=function)


def _value_at(field: str, values: Sequence[str]) -> Element:
    """The value at the place, from 0, that a field gives. Beyond the last, it is missing."""
    places = (
        _node("Interval", closure="closedClosed", leftMargin=str(place), rightMargin=str(place))
        for place in range(len(values))
    )
    bins = (
        _node("DiscretizeBin", place, binValue=value) for place, value in zip(places, values, strict=True)
    )
    return _node("Discretize", *bins, field=field, dataType="string")


def _joined(function: str, arguments: Sequence[Element]) -> Element:
    return arguments[0] if len(arguments) == 1 else _apply(function, *arguments)


def _is_one(name: str) -> Element:
    return _apply("equal", _field(name), 1)


def _compare(field: str, operator: str, value: Value) -> Element:
    text = value if isinstance(value, str) else format_number(value)
    return _node("SimplePredicate", field=field, operator=operator, value=text)


def _compound(operator: str, predicates: Sequence[Element]) -> Element:
    if len(predicates) > 1:
        return _node("CompoundPredicate", *predicates, booleanOperator=operator)
    return predicates[0] if predicates else _node("False")


def _kind(finding: Finding) -> dict[str, str]:
    return _NUMBER if finding.numeric else _TEXT


class _Model:
    def __init__(self, kb: KnowledgeBase, scoring: Scoring) -> None:
        self.kb, self.scoring, self.fresh = kb, scoring, FreshNames(kb.findings)
        self.needed = {finding.name: finding for finding in needed(kb)}
        self.asked = [finding for finding in self.needed.values() if not finding.derived]
        self.fields = {name: name for name in self.needed}
        """For each finding, the field that conditions test."""
        self.target = self.fresh(kb.target or "diagnosis")
        self.transformations = _node("LocalTransformations")
        self.outputs = [_node("OutputField", name=self.fresh("leading"), feature="predictedValue", **_TEXT)]
        self.complete = self._settle_findings()
        self.decided: list[Element] = []
        self.allowed = self._overrides()
        """For each diagnosis, the field that is 0 if rules that decide or exclude put it out. Often none."""
        self.no_diagnosis = FreshNames(kb.diagnoses)(f"({DISAGREEMENT})")

    def document(self) -> Element:
        rules = self._first_match() if self.kb.method == "first-match" else self._top_score()
        if self.allowed:
            none_left = _compound("and", [_compare(field, "equal", 0) for field in self.allowed.values()])
            rules.insert(0, _node("SimpleRule", none_left, score=self.no_diagnosis))
        for rule in alerts(self.kb):
            self._output(f"alert({rule.id})", _field(self._rule(rule)), displayName=rule.alert or "")
        inputs = (_node("MiningField", name=finding.name) for finding in self.asked)
        model = _node(
            "RuleSetModel",
            _node("MiningSchema", *inputs, _node("MiningField", name=self.target, usageType="target")),
            _node("Output", *self.outputs),
            self.transformations,
            _node(
                "RuleSet",
                _node("RuleSelectionMethod", criterion="firstHit"),
                _node("CompoundRule", _compare(self.complete, "equal", 1), *rules),
            ),
            modelName=self.kb.name or self.target,
            functionName="classification",
            algorithmName=self.kb.method,
        )
        header = _node("Header", _node("Application", name="whydx"), description=" ".join(scope(self.kb)))
        return _node("PMML", header, self._dictionary(), model, xmlns=NAMESPACE, version="4.4")

    def _dictionary(self) -> Element:
        results = (*self.kb.diagnoses, self.no_diagnosis) if self.allowed else tuple(self.kb.diagnoses)
        fields = [*self.asked, Finding(self.target, results)]
        dictionary = _node("DataDictionary", numberOfFields=str(len(fields)))
        for finding in fields:
            allowed = [_node("Value", value=value) for value in finding.values]
            if finding.range and not allowed:
                low, high = map(format_number, finding.range)
                allowed = [_node("Interval", closure="closedClosed", leftMargin=low, rightMargin=high)]
            dictionary.append(_node("DataField", *allowed, name=finding.name, **_kind(finding)))
        return dictionary

    def _derive(self, name: str, expression: Element, kind: dict[str, str] = _NUMBER) -> str:
        self.transformations.append(_node("DerivedField", expression, name=name, **kind))
        return name

    def _number(self, name: str, expression: Element) -> str:
        return self._derive(self.fresh(name), expression)

    def _output(self, name: str, expression: Element, **more: str) -> None:
        """A figure that is missing unless the case is complete."""
        given = _apply("if", _is_one(self.complete), expression)
        attributes = {"name": self.fresh(name), "feature": "transformedValue", **_NUMBER, **more}
        self.outputs.append(_node("OutputField", given, **attributes))

    def _values(self, condition: OneOf) -> list[str]:
        return list(filter(condition.holds, self.kb.findings[condition.finding].values))

    def _meets(self, condition: Condition) -> Element:
        """1 or 0. A finding without a value meets no condition."""
        field = self.fields[condition.finding]
        if isinstance(condition, OneOf):
            marks = [
                _node("NormDiscrete", field=field, value=v, mapMissingTo="0") for v in self._values(condition)
            ]
            return _joined("sum", marks or [_constant(0)])
        tests = [_apply(_OPERATORS[key], _field(field), bound) for key, bound in condition.bounds.items()]
        return _apply("if", _apply("isMissing", _field(field)), 0, _apply("if", _joined("and", tests), 1, 0))

    def _holds(self, conditions: Sequence[Condition]) -> Element:
        return _joined("product", list(map(self._meets, conditions)))

    def _rule(self, rule: Rule) -> str:
        return self._number(f"rule({rule.id})", self._holds(rule.conditions))

    def _settle_findings(self) -> str:
        """Derive the dependent findings. Gives the field that is 1 when no needed answer is missing."""
        missing = [_apply("isMissing", _field(f.name)) for f in self.asked if not f.ask_if]
        for finding in self.kb.dependent:
            if finding.name in self.needed and finding.derived:
                self._conclude(finding)
            elif finding.name in self.needed:
                gate = self._number(f"asked({finding.name})", self._holds(finding.ask_if))
                unanswered = _apply("isMissing", _field(finding.name))
                missing.append(_apply("and", unanswered, _is_one(gate)))
                if finding.otherwise is not None:
                    instead = finding.otherwise
                    given = _value_at(gate, [instead]) if isinstance(instead, str) else instead
                    value = _apply("if", unanswered, given, _field(finding.name))
                    name = self.fresh(f"value({finding.name})")
                    self.fields[finding.name] = self._derive(name, value, _kind(finding))
        return self._number(
            "complete", _apply("if", _joined("or", missing), 0, 1) if missing else _constant(1)
        )

    def _conclude(self, finding: Finding) -> None:
        """The first rule that fires gives the value."""
        rules = self.kb.deriving[finding.name]
        places = [_apply("if", _is_one(self._rule(r)), place, len(rules)) for place, r in enumerate(rules)]
        first = self._number(f"first({finding.name})", _joined("min", places or [_constant(0)]))
        values = [*(rule.derives[1] for rule in rules if rule.derives), self.kb.fallback(finding)]
        self._derive(finding.name, _value_at(first, [v for v in values if isinstance(v, str)]), _TEXT)

    def _overrides(self) -> dict[str, str]:
        rules = [rule for rule in self.kb.active_rules if rule.decides or rule.excludes]
        fields = [self._rule(rule) for rule in rules]
        self.decided = [_field(field) for rule, field in zip(rules, fields, strict=True) if rule.decides]
        allowed = {}
        for name in self.kb.diagnoses if rules else ():
            against = [
                _field(field)
                for rule, field in zip(rules, fields, strict=True)
                if name in rule.excludes or (rule.decides and rule.diagnosis != name)
            ]
            out = _joined("max", against or [_constant(0)])
            allowed[name] = self._number(f"allowed({name})", _apply("-", 1, out))
        return allowed

    def _naming(self, diagnosis: str, *predicates: Element, **attributes: str) -> Element:
        """A rule that gives the diagnosis, if it is allowed."""
        tests = [*predicates, _compare(self.allowed[diagnosis], "equal", 1)] if self.allowed else predicates
        predicate = _compound("and", tests) if tests else _node("True")
        return _node("SimpleRule", predicate, score=diagnosis, **attributes)

    def _first_match(self) -> list[Element]:
        rules = [
            self._naming(
                rule.diagnosis, *map(self._predicate, rule.conditions), id=rule.id, **self._counts(rule)
            )
            for rule in self.kb.active_rules
            if rule.diagnosis is not None
        ]
        others = [diagnosis.name for diagnosis in self.scoring.precedence if self.allowed]
        return [*rules, *map(self._naming, dict.fromkeys([self.scoring.unopposed, *others]))]

    def _predicate(self, condition: Condition) -> Element:
        field = self.fields[condition.finding]
        if isinstance(condition, OneOf):
            return _compound("or", [_compare(field, "equal", value) for value in self._values(condition)])
        return _compound("and", [_compare(field, _OPERATORS[key], b) for key, b in condition.bounds.items()])

    def _counts(self, rule: Rule) -> dict[str, str]:
        if not rule.counts or rule.counts.confidence is None or self.kb.is_stale(rule):
            return {}
        correct, matched, _ = rule.counts
        return {"recordCount": str(matched), "nbCorrect": str(correct), "confidence": str(correct / matched)}

    def _top_score(self) -> list[Element]:
        scores = {
            d.name: self._number(f"score({d.name})", self._allowed_score(d)) for d in self.scoring.precedence
        }
        top = self._number("top score", _joined("max", list(map(_field, scores.values()))))
        leads = {
            name: self._number(f"lead({name})", _apply("-", _field(score), _field(top)))
            for name, score in scores.items()
        }
        rules = [
            _node("SimpleRule", _compare(lead, "greaterOrEqual", -self.scoring.tie), score=name)
            for name, lead in leads.items()
        ]
        if self.kb.method != "points":
            return [self._naming(self.scoring.unopposed, _compare(top, "equal", 0)), *rules]
        odds = _joined("sum", [_apply("exp", _field(lead)) for lead in leads.values()])
        total, in_play = self._number("odds", odds), _apply("greaterThan", _field(top), RULED_OUT)
        undecided = [_apply("equal", rule, 0) for rule in self.decided]
        probability = _apply("/", 1, _field(total))
        self._output("probability", _apply("if", _joined("and", [in_play, *undecided]), probability))
        for name, share in flags(self.kb).items():
            own = _apply("/", _apply("exp", _field(leads[name])), _field(total))
            reached = _apply("greaterOrEqual", own, share - self.scoring.tie / 2)
            self._output(f"flagged({name})", _apply("if", _apply("and", in_play, reached), 1, 0))
        return rules

    def _allowed_score(self, diagnosis: Diagnosis) -> Element:
        if not self.allowed:
            return self._score(diagnosis)
        return _apply("if", _is_one(self.allowed[diagnosis.name]), self._score(diagnosis), RULED_OUT)

    def _score(self, diagnosis: Diagnosis) -> Element:
        rules = [
            rule for rule in self.kb.active_rules if rule.diagnosis == diagnosis.name and not rule.decides
        ]
        if self.kb.method != "cpar" or not rules:
            terms = [_apply("*", self.scoring.weights[rule.id], _field(self._rule(rule))) for rule in rules]
            return _joined("sum", [_constant(diagnosis.base), *terms])
        rules.sort(key=lambda rule: -self.scoring.weights[rule.id])
        steps = list(self._best_of(rules))
        total = _joined("sum", [term for term, _ in steps])
        return _apply("/", total, _apply("max", 1, steps[-1][1]))

    def _best_of(self, rules: Sequence[Rule]) -> Iterator[tuple[Element, Element]]:
        """For each rule: its weight if it is among the first few that fire, and how many are taken so far."""
        before = _constant(0)
        for rule in rules:
            count = _apply("min", self.scoring.best, _apply("+", before, _field(self._rule(rule))))
            taken = _field(self._number(f"taken({rule.id})", count))
            yield _apply("*", self.scoring.weights[rule.id], _apply("-", taken, before)), taken
            before = taken
