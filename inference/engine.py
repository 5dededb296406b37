"""The experta engine: the file's rules become experta rules, and answers become facts.

An answer is declared as one fact for each condition that it meets. Patterns then hold only literals, which
experta matches in whatever order it likes, and users' names and values never become keys.
"""

import collections
import collections.abc
import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any

from whydx.inference.rule_arrays import TRUE, Rulebook, Standing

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


class Answer(experta.Fact):  # type: ignore[misc]
    """The value of `finding` `meets` a condition. Both are positions in the rulebook."""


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
        self._fired: list[int] = []
        self._declared: dict[int, int] = {}
        self._cells: list[int] = []
        self._concludes = {r: (f, cell) for f, rules in book.deriving.items() for r, cell in rules}
        super().__init__()
        self.reset()

    def get_rules(self) -> list[Any]:
        book = self._book
        patterns = [Answer(finding=int(f), meets=c) for c, f in enumerate(book.finding_of)]
        return [
            # With equal saliences the order of firing would vary from run to run.
            experta.Rule(*(patterns[c] for c in members[: len(rule.conditions)]), salience=-r)(
                self._action(r)
            )
            for r, (rule, members) in enumerate(zip(book.rules, book.members, strict=True))
        ]

    def _action(self, r: int) -> Callable[["Engine"], None]:
        def fire(engine: Engine) -> None:
            engine._fired.append(r)
            f, cell = engine._concludes.get(r, (None, None))
            if f is not None and engine._cells[f] == cell:  # unless an earlier rule takes precedence
                engine._answer(f)

        return fire

    def _answer(self, f: int) -> None:
        if f not in self._declared:
            cell = self._declared[f] = self._cells[f]
            met = [c for c in self._book.conditions_on[f] if self._book.truth[c][cell] == TRUE]
            self.declare(*(Answer(finding=f, meets=c) for c in met))

    def fire(self, standing: Standing) -> list[int]:
        """Bring the facts in line with one case, and give the rules that have fired."""
        book, self._cells = self._book, standing.cells[:, 0].tolist()
        if any(self._cells[f] != cell for f, cell in self._declared.items()):
            # Retracting would leave derived facts behind, so start again.
            self._fired, self._declared = [], {}
            self.reset()
        for f, cell in enumerate(self._cells):
            # A rule declares what it derives, unless it fired while an earlier one was still open.
            awaited = [r for r, concluded in book.deriving.get(f, ()) if concluded == cell]
            left_to_rules = awaited and cell != book.fallbacks[f] and not set(awaited) & set(self._fired)
            if cell != book.unknown[f] and not left_to_rules:
                self._answer(f)
        self.run()
        return sorted(self._fired)
