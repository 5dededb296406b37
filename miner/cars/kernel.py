"""The compiled depth-first search for class association rules.

A level of the search holds the cases that meet the items chosen so far, and the items that may follow:
those that were frequent beside the last choice. Its matrix has a column of bits for each such item,
stored in blocks of eight columns, word by word, so that one instruction counts eight rules. The words
fall into segments: one for each diagnosis that can still reach its support, and a last one for all other
cases, which is counted only for items that pass. The search keeps its place in a `Stack`, so that it can
pause, and allocates nothing.
"""

# mypy: allow-untyped-decorators

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whydx.miner.cars.simd import LANES, at_least, gather, load, lowest_bit, popcount, spread, store
from whydx.miner.jit import compiled

Numbers = NDArray[np.int64]

DIAGNOSIS, CORRECT, MATCHED, ITEMS = range(4)
"""The columns of a table of rules. Its items run from ITEMS to the end, filled up with -1."""

_STEP_EFFORT = 64
"""Taking up an item costs about as much as counting so many combinations."""
_WORTH_SQUEEZING = 4
"""How many items' worth of empty bits a level must have before closing the gaps saves time."""

inlined = njit(_nrt=False, forceinline=True, no_cpython_wrapper=True, error_model="numpy")


class Goal(NamedTuple):
    fewest: Numbers
    """The least `correct` for each diagnosis."""
    numerator: int
    denominator: int
    """The least confidence."""
    improving: bool
    """Skip rules that are plainly no more confident than a shorter one."""


class Stack(NamedTuple):
    """One thread's search. The first arrays have a row for each level; the rest serve the current item."""

    top: Numbers
    """The first level's matrix, which threads share. Deeper ones are in `matrices`."""
    matrices: Numbers
    items: Numbers
    width: Numbers
    """How many items the level has."""
    position: Numbers
    """How many of them have been taken up."""
    segments: Numbers
    """How many diagnoses have a segment."""
    diagnoses: Numbers
    bounds: Numbers
    """The first word of each segment, the last included, and then the number of words."""
    path: Numbers
    words: Numbers
    """The current item's words that are not empty: first those of live diagnoses, then the others."""
    places: Numbers
    """Where each of those lies within a block."""
    ends: Numbers
    """For each live diagnosis and then for the others, where its share of `words` starts and ends."""
    live: Numbers
    own: Numbers
    """The current item's cases of each live diagnosis."""
    counts: Numbers
    followers: Numbers
    """Where the columns of the items that go on to the next level start."""
    moves: Numbers


@compiled(_nrt=False)
def advance(
    stack: Stack, goal: Goal, depth: int, last: int, rules: NDArray[np.int32], quota: int
) -> tuple[int, int, int]:
    """Search on, up to the first level's item `last`, until `rules` may overflow or `quota` words are read.

    Writes rules of two or more items. Returns the depth to resume at (-1 when done), the number of rules
    written, and the effort: roughly, how many combinations of items were counted.
    """
    written = effort = 0
    longest = rules.shape[1] - ITEMS
    while depth >= 0 and quota > 0:
        at, width = stack.position[depth], stack.width[depth]
        if at >= width - 1 or (depth == 0 and at >= last):
            depth -= 1
            continue
        if written + (width - at) * stack.segments[depth] > len(rules):
            break
        stack.position[depth] += 1
        stack.path[depth] = stack.items[depth, at]
        matrix = stack.matrices[depth - 1] if depth else stack.top
        height = stack.bounds[depth, stack.segments[depth] + 1]
        alive, matched = _take_up(stack, goal, matrix, depth, at, height)
        effort += _STEP_EFFORT + width - at
        quota -= (_STEP_EFFORT + width - at) * (height + LANES)
        if goal.improving and alive == 1 and stack.own[0] == matched:
            continue
        written, following = _count(stack, goal, matrix, depth, at, height, alive, matched, rules, written)
        if following > 1:
            saving = following * (1 - matched / (64 * stack.ends[alive + 1]))
            squeeze = saving * (1 if depth + 3 == longest else following / 3) > _WORTH_SQUEEZING
            _descend(stack, matrix, depth, alive, matched, following, squeeze)
            depth += 1
    return depth, written, effort


@inlined
def _take_up(stack: Stack, goal: Goal, matrix: Numbers, depth: int, at: int, height: int) -> tuple[int, int]:
    """Copy an item's column to `words`. Returns how many diagnoses it keeps alive, and its cases."""
    column = (at >> 3) * height * LANES + (at & 7)
    words, places, segments = stack.words, stack.places, stack.segments[depth]
    alive = matched = kept = 0
    others = len(words)
    for segment in range(segments + 1):
        own = 0
        for row in range(stack.bounds[depth, segment], stack.bounds[depth, segment + 1]):
            word = matrix[np.uint64(column + row * LANES)]
            words[np.uint64(kept)], places[np.uint64(kept)] = word, row * LANES
            kept += word != 0
            own += popcount(word)
        matched += own
        if segment == segments:
            break
        if own >= goal.fewest[stack.diagnoses[depth, segment]]:
            stack.live[alive], stack.own[alive] = stack.diagnoses[depth, segment], own
            alive += 1
            stack.ends[alive] = kept
        while kept > stack.ends[alive]:
            kept, others = kept - 1, others - 1
            words[others], places[others] = words[kept], places[kept]
    for other in range(others, len(words)):
        words[kept], places[kept] = words[other], places[other]
        kept += 1
    stack.ends[alive + 1] = kept
    return alive, matched


@inlined
def _overlap(stack: Stack, matrix: Numbers, block: int, segment: int):  # type: ignore[no-untyped-def]
    """The cases of one segment that the current item shares with each of a block's eight items."""
    shared = spread(0)
    for row in range(np.uint64(stack.ends[segment]), np.uint64(stack.ends[segment + 1])):
        shared = shared + popcount(load(matrix, block + stack.places[row]) & spread(stack.words[row]))
    return shared


@inlined
def _count(
    stack: Stack,
    goal: Goal,
    matrix: Numbers,
    depth: int,
    at: int,
    height: int,
    alive: int,
    cases: int,
    rules: NDArray[np.int32],
    written: int,
) -> tuple[int, int]:
    """Write the rules that add one later item to the current one, and list the next level's items."""
    counts, following = stack.counts, 0
    for first in range((at + 1) & -LANES, stack.width[depth], LANES):
        matched, frequent = spread(0), 0
        for segment in range(alive):
            correct = _overlap(stack, matrix, first * height, segment)
            store(counts, segment * LANES, correct)
            matched = matched + correct
            frequent |= at_least(correct, spread(goal.fewest[stack.live[segment]]))
        frequent &= (-1 << max(0, at + 1 - first)) & ~(-1 << min(LANES, stack.width[depth] - first))
        if not frequent:
            continue
        matched = matched + _overlap(stack, matrix, first * height, alive)
        store(counts, alive * LANES, matched)
        if goal.improving:
            frequent &= ~at_least(matched, spread(cases))
        needed = matched * spread(goal.numerator)
        for segment in range(alive):
            correct = load(counts, segment * LANES)
            passed = frequent & at_least(correct, spread(goal.fewest[stack.live[segment]]))
            passed &= at_least(correct * spread(goal.denominator), needed)
            if goal.improving:
                passed &= ~at_least(matched * spread(stack.own[segment]), correct * spread(cases))
            while passed:
                lane = lowest_bit(passed)
                passed &= passed - 1
                rule = np.uint64(written)
                rules[rule, DIAGNOSIS] = stack.live[segment]
                rules[rule, CORRECT] = counts[np.uint64(segment * LANES + lane)]
                rules[rule, MATCHED] = counts[np.uint64(alive * LANES + lane)]
                stack.path[depth + 1] = stack.items[depth, np.uint64(first + lane)]
                _write_items(stack.path, depth + 2, rules, written)
                written += 1
        while frequent and ITEMS + depth + 2 < rules.shape[1]:
            lane = lowest_bit(frequent)
            frequent &= frequent - 1
            stack.items[depth + 1, following] = stack.items[depth, first + lane]
            stack.followers[following] = first * height + lane
            following += 1
    return written, following


@inlined
def _write_items(path: Numbers, length: int, rules: NDArray[np.int32], rule: int) -> None:
    for place in range(rules.shape[1] - ITEMS):
        rules[np.uint64(rule), np.uint64(ITEMS + place)] = path[place] if place < length else -1


@inlined
def _descend(
    stack: Stack, matrix: Numbers, depth: int, alive: int, matched: int, following: int, squeeze: bool
) -> None:
    """Make the next level from the current item's cases. `squeeze` closes the gaps between them."""
    below, bounds = stack.matrices[depth], stack.bounds[depth + 1]
    stack.width[depth + 1], stack.position[depth + 1], stack.segments[depth + 1] = following, 0, alive
    store(stack.followers, following, spread(0))
    for segment in range(alive + 1):
        own = matched
        if segment < alive:
            stack.diagnoses[depth + 1, segment], own = stack.live[segment], stack.own[segment]
        matched -= own
        rows = (own + 63) >> 6 if squeeze else stack.ends[segment + 1] - stack.ends[segment]
        bounds[segment + 1] = bounds[segment] + rows
    height = bounds[alive + 1]
    if squeeze:
        for row in range(stack.ends[alive + 1]):
            _plan_moves(stack.words[row], stack.moves, row * 6)
    for first in range(0, following, LANES):
        columns = load(stack.followers, first)
        if squeeze:
            for segment in range(alive + 1):
                _squeeze(stack, matrix, columns, segment, below, first * height + bounds[segment] * LANES)
        else:
            for row in range(height):
                shared = gather(matrix, stack.places[row], columns) & spread(stack.words[row])
                store(below, first * height + row * LANES, shared)


@inlined
def _plan_moves(word: int, moves: Numbers, at: int) -> None:
    """Which bits to move down by 1, 2, 4 ... 32 places so that those of `word` end up side by side.

    This is the parallel-suffix compress of Warren's Hacker's Delight, chapter 7.
    """
    gaps = ~word << 1
    for step in range(6):
        odd = gaps
        for doubling in range(6):
            odd ^= odd << (1 << doubling)
        moves[at + step] = moving = odd & word
        word = word ^ moving | int(np.int64(np.uint64(moving) >> np.uint64(1 << step)))
        gaps &= ~odd


@inlined
def _squeeze(stack: Stack, matrix: Numbers, columns: int, segment: int, below: Numbers, to: int) -> None:
    """Copy one segment of eight columns, keeping only the bits of the current item's cases."""
    pending, filled = spread(0), 0
    for row in range(stack.ends[segment], stack.ends[segment + 1]):
        bits = gather(matrix, stack.places[row], columns) & spread(stack.words[row])
        for step in range(6):
            moving = bits & spread(stack.moves[np.uint64(row * 6 + step)])
            bits = bits ^ moving | moving >> spread(1 << step)
        pending = pending | bits << spread(filled)
        arriving = popcount(stack.words[row])
        if filled + arriving >= 64:
            store(below, to, pending)
            to += LANES
            pending = bits >> spread(63 - filled) >> spread(1)
        filled = (filled + arriving) & 63
    if filled:
        store(below, to, pending)
