"""The equality-set miner: two cases with one diagnosis propose the rule made of the answers they share.

Phạm Hạ Thủy (2006), as used by Phạm Thanh Tuấn (2019). There, a rule's cases are worked out from the
number of pairs that agree on it; `pairs_working` does so, and the miner counts the same cases on bitsets. The
optional last step, which drops a rule contained in another, is left out. `learn` then chooses as CBA does.
"""

# mypy: allow-untyped-decorators

import numpy as np

from whydx.kb import limits
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.miner.cars.items import Items, find_items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED, Goal, Numbers, inlined
from whydx.miner.cars.search import RuleTable, TooManyRules, candidates, most_rules
from whydx.miner.cars.simd import lowest_bit, popcount
from whydx.miner.jit import compiled
from whydx.miner.method import Learned, NoRules, Progress, Settings
from whydx.miner.methods.blanks import reranked
from whydx.miner.methods.cba import build_classifier
from whydx.miner.methods.covering import UNPRUNED
from whydx.miner.thresholds import Thresholds

_PAIRS_A_BATCH = 1 << 20
_CELLS = 1 << 22


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    thresholds, items = Thresholds.of(cases, settings, conditions=len(cases.findings)), items_of(cases)
    rules, notes = candidates(items, thresholds, settings, lambda share: progress(share / 2), agreed_rules)
    if not len(rules) and len(items.conditions):
        raise none_agreed(thresholds)
    return build_classifier(
        items, reranked(cases, items, rules), thresholds, settings, progress, notes, UNPRUNED
    )


def none_agreed(thresholds: Thresholds) -> NoRules:
    return NoRules(
        "No two cases agree exactly on a rule that reaches the thresholds. Lower --min-support (now "
        f"{thresholds.shown_support}) or --min-confidence, raise --max-conditions (now "
        f"{thresholds.conditions}), or use another method."
    )


def items_of(cases: Cases) -> Items:
    """Every item that two cases can share."""
    return find_items(cases, 2)


def agreed_rules(items: Items, thresholds: Thresholds, progress: Progress, limit: int) -> RuleTable:
    """The rules that reach the thresholds and are exactly what two cases of their diagnosis share."""
    order = np.argsort(items.counts.sum(axis=1), kind="stable")  # rare items first end a count soonest
    bits, starts = items.bits[order].view(np.int64), items.layout.starts
    groups = _distinct_cases(bits, items)
    longest = min(thresholds.conditions, len({condition.finding for condition in items.conditions}))
    goal = Goal(thresholds.fewest, *thresholds.confidence.as_integer_ratio(), False)
    most, met = most_rules(longest, limit), np.empty(bits.shape[1], np.int64)
    work, done = sum(len(rows) ** 2 for rows, _ in groups), 0
    tables: list[RuleTable] = []
    for diagnosis, (rows, repeats) in enumerate(groups):
        seen = np.zeros((min(len(rows) ** 2, _CELLS // rows.shape[1]) + 1, rows.shape[1]), np.int64)
        step = min(_PAIRS_A_BATCH, _CELLS // rows.shape[1]) // (len(rows) + 1) + 1
        found = np.empty((min(step, len(rows)) * len(rows), 2 + rows.shape[1]), np.int64)
        room, heap, sifted = most - sum(map(len, tables)), [found[:0]], 0
        for first in range(0, len(rows), step):
            count = _agreements(
                rows[first:], repeats[first:], step, bits, starts, goal, diagnosis, longest, seen, met, found
            )
            heap.append(found[:count].copy())
            if sum(map(len, heap)) > max(room, sifted * 3 // 2) or first + step >= len(rows):
                heap = [_distinct(np.concatenate(heap))[0]]
                if (sifted := len(heap[0])) > room:
                    raise TooManyRules.at(f"{most:,} rules", thresholds)
            progress((done + len(rows) ** 2 - (len(rows) - first) ** 2) / work)
        done += len(rows) ** 2
        tables.append(_rule_table(heap[0], diagnosis, order, longest))
    return np.concatenate(tables)


def _distinct(rows: Numbers) -> tuple[Numbers, Numbers]:
    """The different rows, and how often each occurs."""
    whole, repeats = np.unique(rows.view(f"V{8 * rows.shape[1]}").ravel(), return_counts=True)
    return whole.view(np.int64).reshape(-1, rows.shape[1]), repeats


def _distinct_cases(bits: Numbers, items: Items) -> list[tuple[Numbers, Numbers]]:
    """For each diagnosis, its distinct cases as rows with a bit for each item, and how often each occurs."""
    groups: list[tuple[Numbers, Numbers]] = []
    for start, size in zip(items.layout.starts, items.layout.sizes, strict=False):
        rows = np.zeros((size, len(bits) // 64 + 1), np.int64)
        _transpose(bits, start, rows)
        groups.append(_distinct(rows))
        if sum(len(rows) for rows, _ in groups) > limits.PAIRS_CASES:
            raise InputError(
                f"The pairs method compares every two cases, and takes at most {limits.PAIRS_CASES:,} "
                "distinct ones. This table has more: use another method, or fewer cases."
            )
    return groups


def _rule_table(found: Numbers, diagnosis: int, order: Numbers, longest: int) -> RuleTable:
    rules = np.full((len(found), ITEMS + max(longest, 1)), -1, np.int32)
    rules[:, DIAGNOSIS], rules[:, CORRECT], rules[:, MATCHED] = diagnosis, found[:, 0], found[:, 1]
    _list_items(found, order, rules)
    return rules


@compiled(_nrt=False)
def _list_items(found: Numbers, order: Numbers, rules: RuleTable) -> None:
    for rule in range(len(found)):
        place = ITEMS
        for word in range(found.shape[1] - 2):
            shared = found[rule, 2 + word]
            while shared:
                rules[rule, place] = order[64 * word + lowest_bit(shared)]
                shared, place = shared & (shared - 1), place + 1


@compiled(_nrt=False)
def _transpose(bits: Numbers, start: int, rows: Numbers) -> None:
    for item in range(len(bits)):
        for case in range(len(rows)):
            rows[case, item >> 6] |= (bits[item, start + (case >> 6)] >> (case & 63) & 1) << (item & 63)


@compiled(_nrt=False)
def _agreements(
    rows: Numbers,
    repeats: Numbers,
    firsts: int,
    bits: Numbers,
    starts: Numbers,
    goal: Goal,
    diagnosis: int,
    longest: int,
    seen: Numbers,
    met: Numbers,
    found: Numbers,
) -> int:
    """Pair each of the first rows with the later ones, and write `correct`, `matched` and the shared items.

    `seen` remembers recent agreements, so that few are counted or written twice. Returns the number written.
    """
    written, start, end = 0, starts[diagnosis], starts[diagnosis + 1]
    for one in range(min(firsts, len(rows))):
        for other in range(one if repeats[one] > 1 else one + 1, len(rows)):
            length = mixed = 0
            for word in range(rows.shape[1]):
                shared = rows[one, word] & rows[other, word]
                length += popcount(shared)
                mixed = (mixed ^ shared ^ shared >> 32) * 0x2545F4914F6CDD1D
            if not 0 < length <= longest:
                continue
            slot, new = (mixed >> 32 & 0xFFFFFFFF) * len(seen) >> 32, False
            for word in range(rows.shape[1]):
                shared = rows[one, word] & rows[other, word]
                new |= seen[slot, word] != shared
                seen[slot, word] = found[written, 2 + word] = shared
            correct = _meeting(bits, seen[slot], start, end, goal.fewest[diagnosis], met) if new else 0
            if correct:
                matched = _meeting(bits, seen[slot], 0, len(met), 0, met)
                found[written, 0], found[written, 1] = correct, matched
                written += correct * goal.denominator >= matched * goal.numerator
    return written


@inlined
def _meeting(bits: Numbers, chosen: Numbers, start: int, end: int, fewest: int, met: Numbers) -> int:
    """The cases in a run of words that meet the chosen items, or 0 if they are fewer than `fewest`."""
    count, unset = 0, -1
    for word in range(len(chosen)):
        remaining = chosen[word]
        while remaining:
            item, count = np.uint64(64 * word + lowest_bit(remaining)), 0
            for at in range(np.uint64(start), np.uint64(end)):
                met[at] = cases = (met[at] | unset) & bits[item, at]
                count += popcount(cases)
            if count < fewest:
                return 0
            remaining, unset = remaining & (remaining - 1), 0
    return count
