"""A pruned decision tree, written as a rule for each leaf.

Quinlan (1993), "C4.5: programs for machine learning": gain ratio, blanks shared between the branches, and
pruning by pessimistic error. Unlike C4.5, every split is in two, so a category is tested for one value;
no subtree is raised; the first split is never pruned; and the hallmarks of rare diagnoses head the list.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from whydx.inference.rule_arrays import Floats
from whydx.kb.cases import Cases
from whydx.kb.conditions import Condition, merged
from whydx.kb.model import Rule
from whydx.miner.cars.items import find_items, plainly
from whydx.miner.cars.kernel import Numbers
from whydx.miner.cars.search import as_rules
from whydx.miner.method import Learned, NoRules, Progress, Settings
from whydx.miner.methods.covering import pessimistic_error
from whydx.miner.methods.hallmarks import default_diagnosis, find_hallmarks, rare
from whydx.miner.methods.tree_splits import Splitter
from whydx.miner.thresholds import Thresholds

SUPPORT, CONFIDENCE = 0.001, 0.0

_LEAST_WEIGHT = 1e-3


@dataclass(eq=False)
class _Node:
    conditions: tuple[Condition, ...]
    weights: Floats
    """By diagnosis, with a share of the cases that a blank could have brought here."""
    counts: Numbers
    """By diagnosis, the cases known to meet the conditions."""
    children: list["_Node"] = field(default_factory=list)

    @property
    def errors(self) -> float:
        """What to expect of it as a leaf, pessimistically."""
        cases = float(self.weights.sum())
        return float(cases * pessimistic_error(cases - self.weights.max(), cases))

    def walk(self) -> Iterator["_Node"]:
        """Parents before their children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    thresholds = Thresholds.of(cases, settings, SUPPORT, CONFIDENCE, len(cases.findings))
    hallmarks = []
    if rare(cases.sizes).any():
        items = find_items(cases, int(thresholds.fewest.min()))
        hallmarks = as_rules(items, find_hallmarks(items, thresholds))
    root = _grow(cases, thresholds, progress)
    _prune(root)
    if settings.max_rules:
        _cut_back(root, max(2, int(settings.max_rules) - len(hallmarks)))
    leaves = _leaf_rules(root, cases, thresholds)
    distinct = {(rule.diagnosis, frozenset(rule.conditions)): rule for rule in [*hallmarks, *leaves]}
    rules = list(distinct.values())[: settings.max_rules]
    if not rules:
        raise NoRules(
            "No rule can be made: no finding splits the cases into two groups that differ in their diagnoses "
            "and reach the thresholds. Lower --min-support or --min-confidence, or add cases or findings."
        )
    left = cases.sizes - sum(leaves.get(rule, 0) for rule in rules)
    return Learned(
        "first-match", rules, default=default_diagnosis(cases.diagnoses, cases.sizes, left, hallmarks)
    )


def _leaf_rules(root: _Node, cases: Cases, thresholds: Thresholds) -> dict[Rule, Numbers]:
    """The leaves that reach the thresholds, largest first, with their cases by diagnosis."""
    rules = {}
    for leaf in sorted(root.walk(), key=lambda node: -node.counts.max()):
        diagnosis = int(leaf.weights.argmax())
        if (
            leaf.conditions
            and not leaf.children
            and thresholds.reached(leaf.counts, leaf.counts.sum())[diagnosis]
        ):
            conditions = tuple(plainly(condition, cases) for condition in leaf.conditions)
            rules[Rule("", conditions, cases.diagnoses[diagnosis])] = leaf.counts
    return rules


def _grow(cases: Cases, thresholds: Thresholds, progress: Progress) -> _Node:
    splitter, kinds = Splitter(cases, thresholds.fewest), len(cases.diagnoses)
    root, done = _Node((), cases.sizes.astype(np.float64), cases.sizes), 0.0
    pending = [(root, np.arange(len(cases)), np.ones(len(cases)))]
    while pending:
        node, rows, weights = pending.pop()
        full = len(node.conditions) >= thresholds.conditions
        among = {condition.finding for condition in node.conditions} if full else None
        branches = splitter.split(rows, weights, among) if np.count_nonzero(node.weights) > 1 else None
        if branches is None:
            done += weights.sum()
            progress(min(done / len(cases), 1.0))
            continue
        blank = ~(branches[0].meeting | branches[1].meeting)
        for condition, meeting in branches:
            shared = weights * np.where(blank, weights[meeting].sum() / weights[~blank].sum(), meeting)
            kept = shared > _LEAST_WEIGHT
            own_rows, own_weights = rows[kept], shared[kept]
            labels = cases.labels[own_rows]
            child = _Node(
                merged([*node.conditions, condition]),
                np.bincount(labels, own_weights, kinds).astype(np.float64),
                np.bincount(labels[own_weights == 1], minlength=kinds),
            )
            node.children.append(child)
            pending.append((child, own_rows, own_weights))
    return root


def _prune(root: _Node) -> None:
    errors: dict[_Node, float] = {}
    for node in reversed(list(root.walk())[1:]):
        below = sum(errors[child] for child in node.children) if node.children else np.inf
        errors[node] = below
        if node.errors <= below + 0.1:  # C4.5's margin in favour of the simpler tree
            errors[node], node.children = node.errors, []


def _cut_back(root: _Node, most: int) -> None:
    """Undo the least useful splits until there are at most so many leaves."""
    while sum(not node.children for node in root.walk()) > most:
        twigs = [n for n in root.walk() if n.children and not any(child.children for child in n.children)]
        min(twigs, key=lambda n: n.errors - sum(child.errors for child in n.children)).children = []
