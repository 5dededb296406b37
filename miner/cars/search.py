"""Every rule that reaches the thresholds: sets up the kernel, shares it among threads, and bounds it."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import pairwise

import numba
import numpy as np
from numpy.typing import NDArray

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.model import Rule
from whydx.miner.cars.items import Items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, ITEMS, MATCHED, Goal, Numbers, Stack, advance
from whydx.miner.cars.simd import LANES
from whydx.miner.jit import compiled
from whydx.miner.method import Progress, Settings, unwatched
from whydx.miner.thresholds import Thresholds

RuleTable = NDArray[np.int32]
"""A row for each rule, with the columns that `kernel` names."""

_EFFORT_PER_RULE = 100
_CANDIDATE_SHARE = 10
_QUOTA = 1 << 27
"""Words that the kernel reads before it reports back: a few hundredths of a second."""
_WORTH_THREADS = 1 << 23
"""A rough guess at the words to read, under which starting threads takes longer than it saves."""
_SHEET_CELLS = 1 << 21
_SHARES_PER_THREAD = 12


class TooManyRules(InputError):
    """A search that was given up because of its size."""

    @classmethod
    def at(cls, limit: str, thresholds: Thresholds) -> "TooManyRules":
        return cls(f"The search was stopped at its limit of {limit}. {_narrowing(thresholds)}")


def _narrowing(thresholds: Thresholds) -> str:
    return (
        f"Lower --max-conditions (now {thresholds.conditions}), raise --min-support "
        f"(now {thresholds.shown_support}), or leave out columns with --ignore."
    )


def most_rules(longest: int, limit: int) -> int:
    """The limit on rules. Long ones take more memory, so fewer are allowed."""
    return min(limit, limit * (ITEMS + 5) // (ITEMS + longest))


def search(
    items: Items,
    thresholds: Thresholds,
    progress: Progress = unwatched,
    *,
    improving: bool = False,
    threads: int | None = None,
    limit: int | None = None,
) -> list[RuleTable]:
    """All the rules, in pieces whose joint order does not depend on the threads.

    `improving` allows it to skip any rule that is no more confident than one with a condition fewer.
    """
    run = _Search(items, thresholds, improving, limit or limits.MINED_RULES)
    if run.longest > 1 and len(run.order) > 1:
        try:
            run.complete(int(threads or numba.config.NUMBA_NUM_THREADS), progress)
        except MemoryError:
            run.pieces.clear()
            raise InputError(f"The search ran out of memory. {_narrowing(thresholds)}") from None
    run.check_limits()
    progress(1.0)
    return [piece for start in sorted(run.pieces) for piece in run.pieces[start]]


def ranked(rules: RuleTable) -> RuleTable:
    """In CBA's order: by confidence, support, fewer items, and then the order of the table's columns.

    It also puts each rule's items in that order, in place.
    """
    # Sorting numbers is several times faster than argsort, so a key carries its position in its low bits.
    # A key that is too long for one word is sorted a word at a time, the least significant first.
    longest, shift = rules.shape[1] - ITEMS, len(rules).bit_length()
    bits = [int(column.max(initial=0) + 1).bit_length() for column in rules.T]
    items = [max(bits[ITEMS:])] * longest
    widths = np.array([bits[DIAGNOSIS], *items, longest.bit_length(), bits[CORRECT], 2 * bits[MATCHED] + 1])
    keys = np.zeros((widths.sum() // (63 - shift) + 1, len(rules)), np.int64)
    _pack_keys(rules, widths, 63 - shift, keys)
    order = positions = np.arange(len(rules))
    for word in keys:
        key = word if order is positions else word[order]
        key <<= shift
        key |= positions
        key.sort()
        key &= (1 << shift) - 1
        order = key if order is positions else order[key]
    return rules.take(order, axis=0)


@compiled(_nrt=False)
def _pack_keys(rules: RuleTable, widths: Numbers, room: int, keys: Numbers) -> None:
    """Sort each rule's items, and write its key from the least significant field on, `room` bits a word."""
    longest, mask = rules.shape[1] - ITEMS, (1 << room) - 1
    for at in range(len(rules)):
        rule, length = rules[at], 0
        while length < longest and rule[ITEMS + length] >= 0:
            item = rule[ITEMS + length]
            for place in range(ITEMS, ITEMS + length):
                rule[place], item = min(item, rule[place]), max(item, rule[place])
            rule[ITEMS + length], length = item, length + 1
        word = used = filled = 0
        for field, width in enumerate(widths):
            if field == 0:
                value = rule[DIAGNOSIS]
            elif field <= longest:
                value = rule[ITEMS + longest - field] + 1
            elif field == longest + 1:
                value = length
            elif field == longest + 2:
                value = (1 << width) - 1 - rule[CORRECT]
            else:  # two different confidences differ by more than 1 / matched², so they stay apart
                value = int((rule[MATCHED] - rule[CORRECT]) / rule[MATCHED] * (1 << width - 1))
            word, used = word | value << used, used + width
            while used >= room:
                keys[filled, at], filled, used = word & mask, filled + 1, used - room
                word = value >> width - used
        keys[filled, at] = word


def as_rules(items: Items, rules: RuleTable) -> list[Rule]:
    return [items.rule(row[ITEMS:], row[DIAGNOSIS]) for row in rules.tolist()]


def improving_rules(items: Items, thresholds: Thresholds, progress: Progress, limit: int) -> RuleTable:
    return np.concatenate(search(items, thresholds, progress, improving=True, limit=limit))


def candidates(
    items: Items,
    thresholds: Thresholds,
    settings: Settings,
    progress: Progress,
    find: Callable[[Items, Thresholds, Progress, int], RuleTable] = improving_rules,
) -> tuple[RuleTable, tuple[str, ...]]:
    """The ranked rules that a classifier is chosen from, and notes for the user.

    Unless the user set their length, it is lowered until there are few enough.
    """
    limit = limits.MINED_RULES // (1 if settings.max_conditions else _CANDIDATE_SHARE)
    notes: tuple[str, ...] = ()
    while True:
        try:
            return ranked(find(items, thresholds, progress, limit)), notes
        except TooManyRules:
            if settings.max_conditions or thresholds.conditions == 1:
                raise
        thresholds = replace(thresholds, conditions=thresholds.conditions * 3 // 4)
        notes = (
            f"The search reached its limit, so --max-conditions was lowered to {thresholds.conditions}. "
            "Raise --min-support, or choose findings with --select, to allow longer rules.",
        )


class _Search:
    def __init__(self, items: Items, thresholds: Thresholds, improving: bool, limit: int) -> None:
        self.items, self.thresholds = items, thresholds
        self.goal = Goal(thresholds.fewest, *thresholds.confidence.as_integer_ratio(), improving)
        matched = items.counts.sum(axis=1)
        frequent = np.flatnonzero((items.counts >= thresholds.fewest).any(axis=1))
        self.order = frequent[np.argsort(matched[frequent], kind="stable")]
        findings = {items.conditions[item].finding for item in frequent.tolist()}
        self.longest = max(1, min(thresholds.conditions, len(findings)))
        self.most_rules, self.most_effort = most_rules(self.longest, limit), limit * _EFFORT_PER_RULE
        self.pieces = {-1: [self._single_items(matched)]}
        self.found, self.effort, self.done = len(self.pieces[-1][0]), 0, 0.0
        self.lock = threading.Lock()
        self.stopped = False

    def _single_items(self, matched: Numbers) -> RuleTable:
        item, diagnosis = np.nonzero(self.thresholds.reached(self.items.counts, matched[:, None]))
        rules = np.full((len(item), ITEMS + self.longest), -1, np.int32)
        rules[:, DIAGNOSIS], rules[:, ITEMS] = diagnosis, item
        rules[:, CORRECT], rules[:, MATCHED] = self.items.counts[item, diagnosis], matched[item]
        return rules

    def check_limits(self) -> None:
        if self.found > self.most_rules:
            raise TooManyRules.at(f"{self.most_rules:,} rules", self.thresholds)
        if self.effort > self.most_effort:
            raise TooManyRules.at(f"{self.most_effort:,} combinations of conditions", self.thresholds)

    def complete(self, threads: int, progress: Progress) -> None:
        """Search on this thread, which reports progress and hears Ctrl-C, and on others if it pays."""
        top, width = self._top_matrix(), len(self.order)
        brief = len(top) * (width / 6) ** min(self.longest - 1, 4) < _WORTH_THREADS
        shares = 1 if brief else min(width, threads * _SHARES_PER_THREAD)
        pending = iter(list(pairwise(width * share // shares for share in range(shares + 1))))
        if (helpers := min(threads, shares) - 1) == 0:
            self._work(top, pending, progress)
            return
        with ThreadPoolExecutor(helpers) as pool:
            try:
                jobs = [pool.submit(self._work, top, pending, unwatched) for _ in range(helpers)]
                self._work(top, pending, progress)
                while wait(jobs, timeout=0.1).not_done:
                    progress(self.done)
                for job in jobs:
                    job.result()
            finally:
                self.stopped = True

    def _work(self, top: Numbers, pending: Iterator[tuple[int, int]], progress: Progress) -> None:
        stack, width = self._stack(top), len(self.order)
        margin = width * len(self.goal.fewest)
        sheet = np.empty((0, ITEMS + self.longest), np.int32)
        while share := self._next_share(pending):
            first, last = share
            pieces = self.pieces[first] = []
            stack.position[0], depth = first, 0
            while depth >= 0 and not self.stopped:
                if len(sheet) < margin:
                    sheet = np.empty((2 * margin + _SHEET_CELLS // sheet.shape[1], sheet.shape[1]), np.int32)
                depth, written, effort = advance(stack, self.goal, depth, last, sheet, _QUOTA)
                pieces.append(sheet[:written])
                sheet = sheet[written:]
                with self.lock:
                    self.found += written
                    self.effort += effort
                    self.done += (last - first) / width if depth < 0 else 0
                self.check_limits()
                progress(min(self.done, 1.0))

    def _next_share(self, pending: Iterator[tuple[int, int]]) -> tuple[int, int] | None:
        with self.lock:
            return next(pending, None)

    def _top_matrix(self) -> Numbers:
        bits = self.items.bits.view(np.int64)
        blocks = -(-len(self.order) // LANES)
        matrix = _aligned(blocks * LANES * bits.shape[1])
        columns = bits[np.resize(self.order, blocks * LANES)].reshape(blocks, LANES, -1)
        matrix.reshape(blocks, -1, LANES)[:] = columns.transpose(0, 2, 1)
        return matrix

    def _stack(self, top: Numbers) -> Stack:
        levels, width, diagnoses = self.longest - 1, len(self.order), len(self.goal.fewest)
        starts = self.items.layout.starts
        height = int(starts[-1])

        def zeros(*shape: int) -> Numbers:
            return np.zeros(shape, np.int64)

        stack = Stack(
            top=top,
            matrices=_aligned((levels - 1) * len(top)).reshape(levels - 1, len(top)),
            items=zeros(levels, width),
            width=zeros(levels),
            position=zeros(levels),
            segments=zeros(levels),
            diagnoses=zeros(levels, diagnoses),
            bounds=zeros(levels, diagnoses + 2),
            path=zeros(self.longest),
            words=zeros(2 * height + 1),
            places=zeros(2 * height + 1),
            ends=zeros(diagnoses + 2),
            live=zeros(diagnoses),
            own=zeros(diagnoses),
            counts=zeros((diagnoses + 1) * LANES),
            followers=zeros(width + LANES),
            moves=zeros(6 * height),
        )
        stack.items[0], stack.width[0], stack.segments[0] = self.order, width, diagnoses
        stack.diagnoses[0], stack.bounds[0, :-1], stack.bounds[0, -1] = np.arange(diagnoses), starts, height
        return stack


def _aligned(size: int) -> Numbers:
    """Unset words that start at a cache line, so that no block's row straddles two."""
    words = np.empty(size + LANES, np.int64)
    skip = -words.ctypes.data // 8 % LANES
    return words[skip : skip + size]
