"""The smallest change of answers that would put another diagnosis first."""

import math
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from whydx.inference.explain.explanation import Change, TippingPoint
from whydx.inference.explain.shown_rules import diagnosis_title
from whydx.inference.rule_arrays import OPEN, TRUE, Floats, Positions
from whydx.inference.verdict.reasoner import Reasoner
from whydx.kb.cases import Column
from whydx.kb.conditions import Value
from whydx.kb.text import format_number

MOST_CHANGES = 4
_WORK = 500_000
"""Rules judged at each size of change. Past it, only the most promising changes are tried and extended."""
_FEWEST_TRIED = 8


def tipping_point(reasoner: Reasoner, answers: Mapping[str, Value], leading: int) -> TippingPoint | None:
    """One answer is changed, then two, and so on; but only answers that some rule tests."""
    kb, book = reasoner.kb, reasoner.book
    options = [
        (n, value) for n in kb.findings if n in answers for value in _alternatives(reasoner, n, answers[n])
    ]
    if not options or len(kb.diagnoses) < 2:
        return None
    finding_of = np.array([book.position[name] for name, _ in options])
    coded = np.array([book.scales[book.position[name]].column(value)[0] for name, value in options])
    present, beam = book.columns(answers), np.zeros((1, 0), dtype=np.intp)

    def changed(sets: Positions) -> dict[str, Column]:
        columns = {name: np.repeat(column, len(sets)) for name, column in present.items()}
        for name, column in columns.items():
            cases, places = np.nonzero(finding_of[sets] == book.position[name])
            column[cases] = coded[sets[cases, places]]
        return columns

    def odds(probabilities: Floats) -> Floats:
        return np.asarray(np.delete(probabilities, leading, 0).max(axis=0) / (probabilities[leading] + 1e-12))

    # While a rule is open, the estimate judges every rule once for each diagnosis.
    open_rules = (book.stand(book.encode(present, 1)).rules == OPEN).any()
    most_tried = max(_WORK // (len(book.rules) * (len(kb.diagnoses) if open_rules else 1)), _FEWEST_TRIED)
    width = max(most_tried // len(options), 1)
    smaller_tried = all_tried = True
    for _ in range(MOST_CHANGES):
        kept, added = np.nonzero((finding_of[beam][:, :, None] != finding_of).all(axis=1))
        sets = np.unique(np.sort(np.column_stack([beam[kept], added]), axis=1), axis=0)
        if not len(sets):
            return None
        if len(sets) > most_tried:
            fired = book.stand(book.encode(changed(sets), len(sets))).rules[book.diagnosing] == TRUE
            promise = odds(reasoner.vote.probabilities(fired.astype(np.float64)))
            sets, all_tried = sets[np.sort(np.argsort(-promise, kind="stable")[:most_tried])], False
        verdicts = reasoner.verdicts(changed(sets), len(sets))
        ahead = odds(verdicts.estimate)
        tipped = np.flatnonzero((verdicts.leading != leading) & (ahead > 1 + 1e-9))
        if len(tipped):
            best = tipped[np.argmax(verdicts.named[tipped])]  # alternatives are listed nearest first
            name = list(kb.diagnoses)[verdicts.leading[best]]
            changes = [_change(reasoner, answers, *options[o]) for o in sets[best]]
            return TippingPoint(changes, name, diagnosis_title(kb, name), smaller_tried)
        smaller_tried, all_tried = all_tried, all_tried and len(sets) <= width
        beam = sets[np.argsort(-ahead, kind="stable")[:width]]
    return None


def _change(reasoner: Reasoner, answers: Mapping[str, Value], name: str, value: Value) -> Change:
    finding = reasoner.kb.findings[name]
    return Change(name, finding.title, finding.show(answers[name]), finding.show(value), value)


def _alternatives(reasoner: Reasoner, name: str, answer: Value) -> list[Value]:
    """One other answer for each way in which the conditions could come out, the nearest first."""
    book, finding = reasoner.book, reasoner.kb.findings[name]
    conditions = [book.conditions[c] for c in book.conditions_on[book.position[name]]]
    values: list[Value] = list(finding.values)
    if isinstance(answer, float):
        edges = book.scales[book.position[name]].edges.tolist()
        digits = max(-int(Decimal(format_number(number)).as_tuple().exponent) for number in [answer, *edges])
        step = 10.0 ** -max(digits, 0)
        beside = [round(edge + side * step, max(digits, 0)) for edge in edges for side in (-1, 0, 1)]
        low, high = finding.range or (0 if min([answer, *edges]) >= 0 else -math.inf, math.inf)
        numbers = [float(value) for value in finding.values] or [n for n in beside if low <= n <= high]
        values = [*sorted(numbers, key=lambda number: abs(number - answer))]
    outcomes: dict[tuple[bool, ...], Value] = {}
    for value in [answer, *values]:
        outcomes.setdefault(tuple(condition.holds(value) for condition in conditions), value)
    return list(outcomes.values())[1:]
