"""The experta engine, which does a consultation's inference.

Answers go in as facts. experta decides the conditions, derives findings and fires the rules. Facts only
accumulate: a derived value is declared once no open rule could give another, so the order of firing cannot
matter. Findings and rules go by their positions, so that users' names never become keys.
"""

import collections
import collections.abc
import logging
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np

from whydx.inference.rule_arrays import FALSE, OPEN, TRUE, Rulebook, Standing, least
from whydx.kb.conditions import Condition, Value

# experta pins a frozendict that wants `collections.Mapping`, and its import sets up the root logger.
_handlers = logging.root.handlers[:]
vars(collections)["Mapping"] = collections.abc.Mapping
try:
    import experta
    from experta.matchers import ReteMatcher
    from experta.matchers.rete.nodes import ConflictSetNode
finally:
    del vars(collections)["Mapping"]
    logging.root.handlers[:] = _handlers

Production = tuple[list[Any], Callable[[], object]]
"""Patterns, and what to do when they all match."""


class Known(experta.Fact):  # type: ignore[misc]
    """`finding` has `value`: given, derived, or None where it does not apply."""


class RuledOut(experta.Fact):  # type: ignore[misc]
    """A condition of a `rule` that derives a finding has failed."""


class Unopposed(experta.Fact):  # type: ignore[misc]
    """Up to and with `rule`, those that would give its finding another value than `value` are ruled out."""


class _Matcher(ReteMatcher):  # type: ignore[misc]
    """experta's own takes quadratic time to list its rules, and polls them all after every firing."""

    @cached_property
    def _ends(self) -> list[Any]:
        nodes, waiting = {}, [self.root_node]
        while waiting:
            node = waiting.pop()
            if id(node) not in nodes:
                nodes[id(node)] = node
                waiting += [child.node for child in node.children]
        return [node for node in nodes.values() if isinstance(node, ConflictSetNode)]

    def _get_conflict_set_nodes(self) -> list[Any]:
        return [node for node in self._ends if node.added or node.removed]

    def changes(self, adding: Any = None, deleting: Any = None) -> Any:
        return super().changes(adding, deleting) if adding or deleting else ([], [])


class Engine(experta.KnowledgeEngine):  # type: ignore[misc]
    __matcher__ = _Matcher

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._answers: dict[int, Value] = {}
        self._known: dict[int, Value | None] = {}
        self._met: set[int] = set()
        self._fired: set[int] = set()
        super().__init__()
        self.reset()

    def infer(self, answers: Mapping[str, Value | None]) -> Standing:
        """Bring the facts in line with one case, run, and say where its conditions and rules stand."""
        book = self._book
        given = {book.position[name]: value for name, value in answers.items() if value is not None}
        new = given.keys() - self._answers.keys()
        if not self._answers.items() <= given.items() or new & self._known.keys():
            # Retracting would leave derived facts behind, so start again.
            for found in (self._known, self._met, self._fired):
                found.clear()
            self.reset()
        self._answers = given
        for f, value in given.items():
            self._know(f, value)
        self.run()

        cells = book.unknown[:, None].copy()
        for f, known in self._known.items():
            cells[f] = book.scales[f].cell(known)
        asked = np.where(np.isin(np.arange(len(cells)), list(given))[:, None], cells, book.unknown[:, None])
        conditions = np.full((len(book.conditions) + 1, 1), OPEN, dtype=np.uint8)
        conditions[:-1][np.isin(book.finding_of, list(self._known))] = FALSE
        conditions[[*self._met, -1]] = TRUE
        rules = np.minimum(least(conditions, book.members), OPEN)
        rules[list(self._fired)] = TRUE
        return Standing(asked, cells, conditions, rules)

    def _know(self, f: int, value: Value | None) -> None:
        if f not in self._known:
            self._known[f] = value
            self.declare(Known(finding=f, value=value))

    def get_rules(self) -> list[Any]:
        def rule(patterns: list[Any], action: Callable[[], object]) -> Any:
            return experta.Rule(*patterns)(lambda _: action())

        return [rule(*production) for production in self._productions()]

    def _productions(self) -> Iterator[Production]:
        book = self._book
        # experta may test a fact's value before its finding, and `holds` is false of any foreign value.
        meets = {
            c: Known(finding=book.position[c.finding], value=experta.P(c.holds)) for c in book.conditions
        }
        for number, pattern in enumerate(meets.values()):
            yield [pattern], partial(self._met.add, number)
        for r, rule in enumerate(book.rules):
            yield [meets[c] for c in rule.conditions], partial(self._fired.add, r)
        for finding in book.kb.dependent:
            f, fallback = book.position[finding.name], book.kb.fallback(finding)
            for condition in finding.ask_if:
                yield [self._fails(condition)], partial(self._know, f, fallback)
            if finding.derived:
                yield from self._derivations(f, fallback, meets)

    def _derivations(
        self, f: int, fallback: Value | None, meets: dict[Condition, Any]
    ) -> Iterator[Production]:
        """The first rule that fires gives the value, once those before it that disagree are ruled out."""
        rules = {r: self._book.rules[r] for r, _ in self._book.deriving[f]}
        values = {r: rule.derives[1] for r, rule in rules.items() if rule.derives}
        for r, rule in rules.items():
            for condition in rule.conditions:
                yield [self._fails(condition)], partial(self._declare_new, RuledOut, rule=r)
        for value in dict.fromkeys([*values.values(), fallback]):
            unopposed: list[Any] = []
            for r, rule in rules.items():
                if values[r] == value:
                    yield [*unopposed, *(meets[c] for c in rule.conditions)], partial(self._know, f, value)
                else:
                    yield (
                        [*unopposed, RuledOut(rule=r)],
                        partial(self._declare_new, Unopposed, rule=r, value=value),
                    )
                    unopposed = [Unopposed(rule=r, value=value)]
            if value == fallback:
                yield unopposed, partial(self._know, f, fallback)

    def _fails(self, condition: Condition) -> Any:
        fails = experta.P(lambda value: not condition.holds(value))
        return Known(finding=self._book.position[condition.finding], value=fails)

    def _declare_new(self, kind: type, **fields: object) -> None:
        self.declare(kind(**fields))
