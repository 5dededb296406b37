"""A knowledge base as a CLIPS program.

A case is one fact with a slot for each finding. Derived findings and `ask_if` are settled first, in the order
of their inputs, by rules of falling salience. Then the other rules fire, and the last adds up their votes.
"""

import re
from collections.abc import Iterator, Sequence

from whydx.inference.export.shared import (
    DISAGREEMENT,
    RULED_OUT,
    FreshNames,
    Scoring,
    check_texts,
    flags,
    needed,
    refusal,
    scope,
)
from whydx.kb.conditions import Condition, OneOf, Value
from whydx.kb.model import Finding, KnowledgeBase, Rule

MOST_SALIENCE = 10_000

_SIGNS = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<="}

_RESULTS = """\
(deftemplate verdict (slot leading) (slot probability))
(deftemplate alert (slot rule) (slot message))
(deftemplate fired (slot rule) (slot diagnosis) (slot weight))
(deftemplate decided (slot rule) (slot diagnosis))
(deftemplate excluded (slot rule) (slot diagnosis))
(deftemplate flagged (slot diagnosis))
(deftemplate derived (slot finding) (slot value))
(deftemplate refused (slot reason) (slot finding))

(defrule one-case-at-a-time
  (declare (salience {salience}))
  ?one <- (case)
  ?other <- (case)
  (test (neq ?one ?other))
  =>
  (assert (refused (reason "more than one case"))))"""

_SCORES = {
    "points": "(+ 0 ?base (expand$ ?weights))",
    "first-match": "(max 0 0 (expand$ ?weights))",
    "cmar": "(+ 0 0 (expand$ ?weights))",
    "cpar": "(bind ?best (subseq$ (sort < ?weights) 1 {best}))\n"
    "  (/ (+ 0 0 (expand$ ?best)) (max 1 (length$ ?best)))",
}

_SOFTMAX = """\
(bind ?sum 0)
  (foreach ?score ?scores (bind ?sum (+ ?sum (exp (- ?score ?most)))))
  {flags}(if (any-factp ((?rule decided)) TRUE)
    then (assert (verdict (leading ?leading)))
    else (assert (verdict (leading ?leading) (probability (/ 1 ?sum)))))"""

_FLAG = """\
(if (>= (/ (exp (- (nth$ {place} ?scores) ?most)) ?sum) {share!r})
    then (assert (flagged (diagnosis {diagnosis}))))
  """

_UNOPPOSED = """\
(if (and (= ?most 0) (allowed {unopposed})) then (bind ?leading {unopposed}))
  (assert (verdict (leading ?leading)))"""

_VERDICT = """\
; Rules that decide or exclude have the last word.
(deffunction allowed (?diagnosis)
  (not (or (any-factp ((?rule excluded)) (eq ?rule:diagnosis ?diagnosis))
           (any-factp ((?rule decided)) (neq ?rule:diagnosis ?diagnosis)))))

(deffunction score (?diagnosis ?base)
  (if (not (allowed ?diagnosis)) then (return {ruled_out!r}))
  (bind ?weights (create$))
  (do-for-all-facts ((?rule fired)) (eq ?rule:diagnosis ?diagnosis)
    (bind ?weights (create$ ?weights ?rule:weight)))
  {score})

; Of diagnoses with equal scores, the one listed first leads.
(defrule give-verdict
  (declare (salience -1))
  (case)
  (not (refused))
  =>
  (bind ?scores (create$
    {scores}))
  (bind ?most (max (nth$ 1 ?scores) (expand$ ?scores)))
  (if (= ?most {ruled_out!r}) then
    (assert (refused (reason "{disagreement}")))
    (return))
  (bind ?place 1)
  (while (< (nth$ ?place ?scores) (- ?most {tie})) (bind ?place (+ ?place 1)))
  (bind ?leading (nth$ ?place (create$ {diagnoses})))
  {conclusion})"""


def to_clips(kb: KnowledgeBase, scoring: Scoring) -> str:
    check_texts(kb, "CLIPS")
    return "\n\n".join(_Program(kb, scoring).constructs()) + "\n"


def slots(kb: KnowledgeBase) -> dict[str, str]:
    """The slot of `case` for each finding that is asked: its name, with hyphens for spaces and signs."""
    fresh = FreshNames()
    return {name: fresh(_symbol(name)) for name, finding in kb.findings.items() if not finding.derived}


def literal(value: Value) -> str:
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return repr(float(value))


def _symbol(name: str) -> str:
    symbol = re.sub(r"\W+", "-", name).strip("-")
    return symbol if symbol[:1].isalpha() else f"x{symbol}"


def _comment(text: str) -> str:
    return "; " + " ".join(text.split())


class _Program:
    def __init__(self, kb: KnowledgeBase, scoring: Scoring) -> None:
        self.kb, self.scoring, self.slots = kb, scoring, slots(kb)
        self.needed = {finding.name: finding for finding in needed(kb)}
        self.fresh = FreshNames()
        self.saliences = iter(range(MOST_SALIENCE - 1, 0, -1))

    def constructs(self) -> Iterator[str]:
        usage = "For each case: (reset), assert one `case`, (run). Read verdict, alert, flagged and refused."
        yield "\n".join(map(_comment, [f"{self.kb.name or 'Rules'}, from whydx.", *scope(self.kb), usage]))
        declared = (self._slot(self.kb.findings[name]) for name in self.slots)
        yield "\n  ".join(["(deftemplate case", *declared]) + "\n)"
        yield _RESULTS.format(salience=MOST_SALIENCE)
        yield from (self._need(f, MOST_SALIENCE) for f in self.needed.values() if not (f.derived or f.ask_if))
        for finding in self.kb.dependent:
            if finding.name in self.needed:
                yield from self._derivation(finding) if finding.derived else self._gate(finding)
        voting = [rule for rule in self.kb.active_rules if not rule.derives]
        yield from (self._voting(rule, len(voting) - place) for place, rule in enumerate(voting))
        yield self._verdict()

    def _slot(self, finding: Finding) -> str:
        if finding.numeric and finding.values:
            grades = [float(value) for value in finding.values]
            numbers = [*map(literal, grades), *(f"{g:.0f}" for g in grades if g % 1 == 0 and abs(g) < 1e15)]
            allowed = f"(type NUMBER SYMBOL) (allowed-numbers {' '.join(numbers)})"
        elif finding.numeric:
            allowed = "(type NUMBER SYMBOL)"
            allowed += f" (range {' '.join(map(literal, finding.range))})" if finding.range else ""
        else:
            allowed = f"(type STRING SYMBOL) (allowed-strings {' '.join(map(literal, finding.values))})"
        slot = self.slots[finding.name]
        renamed = "" if slot == finding.name else f"  {_comment(finding.name)}"
        return f"(slot {slot} {allowed} (allowed-symbols nil) (default nil)){renamed}"

    def _defrule(self, name: str, salience: int, patterns: Sequence[str], action: str) -> str:
        declared = [f"(declare (salience {salience}))"] if salience else []
        return (
            "\n  ".join([f"(defrule {self.fresh(_symbol(name))}", *declared, *patterns, "=>", action]) + ")"
        )

    def _next_salience(self) -> int:
        if (salience := next(self.saliences, None)) is None:
            what = f"an order among {MOST_SALIENCE:,} or more rules for derived findings and 'ask_if'"
            raise refusal(self.kb, "CLIPS", what)
        return salience

    def _patterns(self, conditions: Sequence[Condition], *more: str) -> list[str]:
        tests, derived = list(more), []
        for number, condition in enumerate(conditions, 1):
            finding = self.kb.findings[condition.finding]
            if isinstance(condition, OneOf):
                test = "|".join(literal(value) for value in finding.values if condition.holds(value))
            else:
                bounds = (f":({_SIGNS[key]} ?n{number} {bound!r})" for key, bound in condition.bounds.items())
                test = "&".join([f"?n{number}", "~nil", *bounds])
            if not test:
                derived.append("(test (eq TRUE FALSE))")
            elif finding.derived:
                derived.append(f"(derived (finding {literal(finding.name)}) (value {test}))")
            else:
                tests.append(f"({self.slots[finding.name]} {test})")
        return [f"({' '.join(['case', *tests])})", *derived]

    def _need(self, finding: Finding, salience: int) -> str:
        patterns = self._patterns(finding.ask_if, f"({self.slots[finding.name]} nil)")
        action = f'(assert (refused (reason "missing answer") (finding {literal(finding.name)})))'
        return self._defrule(f"need {finding.name}", salience, patterns, action)

    def _gate(self, finding: Finding) -> Iterator[str]:
        yield self._need(finding, self._next_salience())
        if finding.otherwise is not None:
            slot = self.slots[finding.name]
            patterns = [f"?case <- (case ({slot} nil))", "(not (refused))"]
            action = f"(modify ?case ({slot} {literal(finding.otherwise)}))"
            yield self._defrule(f"otherwise {finding.name}", self._next_salience(), patterns, action)

    def _derivation(self, finding: Finding) -> Iterator[str]:
        name = literal(finding.name)
        steps: list[tuple[str, Sequence[Condition], Value | None]] = [
            (f"rule {rule.id}", rule.conditions, rule.derives and rule.derives[1])
            for rule in self.kb.deriving[finding.name]
        ]
        for title, conditions, value in [
            *steps,
            (f"otherwise {finding.name}", (), self.kb.fallback(finding)),
        ]:
            if value is not None:
                patterns = [
                    *self._patterns(conditions),
                    f"(not (derived (finding {name})))",
                    "(not (refused))",
                ]
                action = f"(assert (derived (finding {name}) (value {literal(value)})))"
                yield self._defrule(title, self._next_salience(), patterns, action)

    def _voting(self, rule: Rule, rank: int) -> str:
        by = f"(rule {literal(rule.id)})"
        if rule.excludes:
            facts = [f"(excluded {by} (diagnosis {literal(name)}))" for name in rule.excludes]
        elif rule.diagnosis is None:
            facts = [f"(alert {by} (message {literal(rule.alert or '')}))"]
        elif rule.decides:
            facts = [f"(decided {by} (diagnosis {literal(rule.diagnosis)}))"]
        else:
            weight = rank if self.kb.method == "first-match" else self.scoring.weights[rule.id]
            facts = [f"(fired {by} (diagnosis {literal(rule.diagnosis)}) (weight {weight!r}))"]
        return self._defrule(
            f"rule {rule.id}", 0, self._patterns(rule.conditions), f"(assert {' '.join(facts)})"
        )

    def _verdict(self) -> str:
        scoring, method = self.scoring, self.kb.method
        unopposed = _UNOPPOSED.format(unopposed=literal(scoring.unopposed))
        places = {diagnosis.name: place for place, diagnosis in enumerate(scoring.precedence, 1)}
        flagging = "".join(
            _FLAG.format(place=places[name], share=share - scoring.tie / 2, diagnosis=literal(name))
            for name, share in flags(self.kb).items()
        )
        return _VERDICT.format(
            ruled_out=RULED_OUT,
            disagreement=DISAGREEMENT,
            score=_SCORES[method].format(best=scoring.best),
            scores="\n    ".join(f"(score {literal(d.name)} {literal(d.base)})" for d in scoring.precedence),
            tie=scoring.tie,
            diagnoses=" ".join(literal(diagnosis.name) for diagnosis in scoring.precedence),
            conclusion=_SOFTMAX.format(flags=flagging) if method == "points" else unopposed,
        )
