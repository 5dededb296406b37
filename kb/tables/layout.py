"""Finding the table among a sheet's titles, labels, totals and signatures."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.kb.answers import UNKNOWN_MARKS
from whydx.kb.tables.cells import SAMPLE, Cells, Mask, cell_text
from whydx.kb.text import NO_WORDS, YES_WORDS, bare, folded, parse_number, tidy

HEAD_ROWS = 200
"""The header is looked for in this many rows from the top."""
FOOT_ROWS = 50
BLOCK_CELLS = 1 << 20

Row = Sequence[Any]
Matrix = NDArray[np.object_]

_TOTAL = re.compile(
    r"((grand |sub[- ]?)?totals?|tổng|cộng)\b.{0,40}|.{1,40} totals?:?"
    r"|(sum|count|mean|average|trung bình)( ?[:(].*)?"
)
_HAS_TOTAL = re.compile("total|tổng|cộng|sum|count|mean|average|trung bình")
_PLAINLY_TOTAL = re.compile(r"grand |sub[- ]?totals?:? ?\d|tổng cộng|.*: ?\d")
_ONLY_TOTAL = re.compile(r"((sub[- ]?)?totals?|tổng( số)?|cộng|sum|mean|average)( ?[:(].*)?")
_NOTE = re.compile(
    r"[#*].*|.*: .*|\(.*\)|.*ngay.*thang.*nam.*|(page|trang|end of|exported|generated|printed|signature"
    r"|(prepared|approved|checked|signed) by|nguoi lap|truong khoa|giam doc)\b.*"
)


class Header(NamedTuple):
    names: list[str]
    """As typed."""
    first: int
    end: int
    """The position of its first row, and of the row after its last."""
    matches: int
    """How many of the wanted names it has."""


def find_header(head: Sequence[Row], wanted: Collection[str]) -> Header | None:
    """The first row that is about as wide as the table, or a later row of names with more of the wanted ones.

    `wanted` is folded. Under a row of group names, a column without a name takes the one above it.
    """
    rows = [tuple(folded(cell_text(cell)) for cell in row) for row in head]
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        return None
    usual = median_high(count for count in filled if count >= min(2, max(filled)))
    wide = [place for place, count in enumerate(filled) if count >= max(min(2, usual), usual / 2)]
    candidates = [
        wide[0],
        *(at for at in wide[1:] if _count(rows[at], wanted) and _like_data(rows, at) < 0.3),
    ]
    last = max(candidates, key=lambda place: _count(rows[place], wanted))
    for below in (place for place in wide if place > last):
        if not _fills_gaps(rows[last], rows[below], wanted) or _like_data(rows, below, rows[last]):
            break
        last = below
    names = [cell_text(cell) for cell in head[last]]
    first = last - 1 if last and filled[last - 1] > 1 else last
    above = [cell_text(cell) for cell in head[first]]
    joined = [name or upper for name, upper in zip_longest(names, above, fillvalue="")]
    if joined == names or not _fills_gaps(rows[first], rows[last], ()):
        first, joined = last, names
    if last and (grouped := _with_groups(joined, head[last - 1])) != joined:
        first, joined = last - 1, grouped
    return Header(joined, first, last + 1, _count(tuple(map(folded, joined)), wanted))


def _with_groups(names: list[str], upper: Row) -> list[str]:
    """Names that say too little alone, with the group above them: `Left eye: red`, `Fever: Yes`."""
    groups = [""]
    for cell in [*upper, *[""] * len(names)]:
        groups.append(tidy(cell_text(cell)) or groups[-1])
    del groups[0]
    keys = [folded(name) for name in names]
    uses, in_group = Counter(keys), Counter(zip(groups, keys, strict=False))

    def needs(group: str, key: str) -> bool:
        answer = (key in YES_WORDS and any(in_group[group, no] for no in NO_WORDS)) or (
            key in NO_WORDS and any(in_group[group, yes] for yes in YES_WORDS)
        )
        return bool(group and key) and in_group[group, key] == 1 and (uses[key] > 1 or answer)

    return [f"{g}: {name}" if needs(g, k) else name for g, k, name in zip(groups, keys, names, strict=False)]


def label_rows(rows: Sequence[Row], header: Sequence[str]) -> int:
    """How many rows under the header still describe the columns: questions, units or column numbers."""
    texts = [[folded(cell_text(cell)) for cell in row] for row in rows]
    columns = list(zip_longest(*texts, fillvalue=""))
    count = 0
    while count < min(3, len(rows) - 1):
        filled = [(cell, column[count + 1 :]) for column in columns if (cell := column[count])]
        if not (_numbers_columns(filled, header) or _describes_columns(filled)):
            break
        count += 1
    return count


def _numbers_columns(filled: Sequence[tuple[str, Sequence[str]]], header: Sequence[str]) -> bool:
    """Whether a row is 1, 2, 3 or (1), (2), (3), perhaps after A and B."""
    cells = [cell.strip("()[]-") for cell, _ in filled]
    letters = next((at for at, cell in enumerate(cells) if cell != chr(ord("a") + at)), len(cells))
    first = letters + 1 if cells[letters : letters + 1] == [str(letters + 1)] else 1
    counting = cells[letters:] == [str(first + at) for at in range(len(cells) - letters)]
    strangers = sum(cell not in below for cell, below in filled)
    return counting and len(cells) >= max(3, sum(map(bool, header)) - 1) and 2 * strangers > len(cells)


def _describes_columns(filled: Sequence[tuple[str, Sequence[str]]]) -> bool:
    """Whether no cell of a row is like those under it, and some are plainly unlike them."""
    if any(cell in ("response", "open-ended response") and cell not in under for cell, under in filled):
        return True  # SurveyMonkey's, which also has the choices of each question
    unlike = 0
    for cell, under in filled:
        below = [other for other in under if other]
        if parse_number(cell) is not None or cell in below or cell in UNKNOWN_MARKS:
            return False
        usual = below[2:] or below  # there may be more such rows
        numbers = sum(parse_number(other) is not None for other in usual)
        wordier = len(cell.split()) > max((len(other.split()) for other in usual), default=99)
        among_numbers = numbers > max(2, 0.8 * len(usual)) and not re.match(r"[<>≤≥]? ?[0-9]", cell)
        repeated = 2 * len(set(usual)) <= len(usual)
        unlike += among_numbers or (wordier and repeated) or cell.endswith("?") or cell.startswith('{"')
    return unlike >= max(2, len(filled) / 3)


def _count(row: Row, wanted: Collection[str]) -> int:
    return len({cell for cell in row if cell in wanted})


def _like_data(rows: Sequence[Row], place: int, upper: Row = ()) -> float:
    """The share of a row's cells that are numbers or recur in their column, as names seldom do."""
    own = {at: cell for at, cell in enumerate(rows[place]) if cell and upper[at : at + 1] != (cell,)}
    others = (row for row in rows if row != rows[place])
    recurring = {at for row in others for at, cell in enumerate(row) if own.get(at) == cell}
    return sum(at in recurring or parse_number(cell) is not None for at, cell in own.items()) / len(own)


def _fills_gaps(upper: Row, lower: Row, wanted: Collection[str]) -> bool:
    """Whether `lower` has cells where `upper`, a title or a row of group names, has none of its own."""
    above = dict(enumerate(upper))
    own = {at: cell for at, cell in enumerate(lower) if cell and cell != above.get(at)}
    expected = {*wanted, *YES_WORDS, *NO_WORDS}  # Yes and No may stand under Fever
    replaces = any(above.get(at) in wanted and cell not in expected for at, cell in own.items())
    return not replaces and any(not above.get(at) or above[at] == above.get(at - 1) for at in own)


def unique_names(header: Sequence[str]) -> list[str]:
    """A name for every column: `Cough (2)` for a second `Cough`, `column D` for one without a header."""
    names = [tidy(name) or f"column {column_letter(place)}" for place, name in enumerate(header)]
    taken = set(map(folded, names))
    copies: dict[str, int] = {}
    for place, name in enumerate(names):
        key = folded(name)
        copies[key] = copies.get(key, 0) + 1
        if copies[key] > 1:
            while folded(f"{name} ({copies[key]})") in taken:
                copies[key] += 1
            names[place] = f"{name} ({copies[key]})"
    return names


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def is_blank(cell: object) -> bool:
    return not cell_text(cell).strip()


def data_rows(block: Matrix, head: Sequence[Row]) -> Mask:
    """Which rows are neither empty nor one of the header's rows again, as on each printed page."""
    empty = np.arange(len(block))
    for column in block.T:
        empty = empty[[is_blank(cell) for cell in column[empty]]]
    kept = np.ones(len(block), bool)
    kept[empty] = False
    for row in head:
        names = [(column, name) for column, name in zip(block.T, row, strict=False) if not is_blank(name)]
        repeated = np.arange(len(block) if names else 0)
        for column, name in names:
            repeated = repeated[column[repeated] == name]
        kept[repeated] = False
    return kept


def totals(columns: Sequence[Cells]) -> Mask:
    """Which rows are totals or subtotals: such a word, beside nothing but numbers.

    `total` is also a kind of resection, so the word must be in no row that is filled in as the cases are.
    """
    found = np.zeros(len(columns[0].codes), bool)
    found[-1:] = len(found) > 5 and _ends_in_sums(columns)
    for column in columns:
        if not _HAS_TOTAL.search(tidy(" ".join(column.texts)).lower()):
            continue
        others = [other for other in columns if other is not column]
        for at, text in enumerate(column.texts):
            if not _TOTAL.fullmatch(label := folded(text)):
                continue
            rows = np.flatnonzero(column.codes == at)
            if 3 * len(rows) > max(len(found), 3):
                continue
            cells = [other.take(rows).texts for other in others]
            if not all(re.match(r" *([-+.,]?[0-9]|#|$)", cell) for some in cells for cell in some):
                continue
            replaced = any(map(_mostly_words, others)) or _mostly_numbers(column)
            alone = not any(cell.strip() for some in cells for cell in some)
            at_end = rows.tolist() == [len(found) - 1]
            plainly = _PLAINLY_TOTAL.match(label) or ((alone or at_end) and _ONLY_TOTAL.fullmatch(label))
            found[rows] = bool(replaced or plainly)
    return found


def _ends_in_sums(columns: Sequence[Cells]) -> bool:
    """Whether the last row has only numbers, even under columns that have no other number."""
    last = {at: text for at, cells in enumerate(columns) if (text := cells.texts[cells.codes[-1]].strip())}
    if any(parse_number(text) is None for text in last.values()):
        return False
    counted = (columns[at] for at, text in last.items() if text not in ("0", "1"))
    alone = (c for c in counted if len(c.texts) < SAMPLE and c.counts()[c.codes[-1]] == 1)
    return sum(sum(parse_number(text) is not None for text in c.texts) == 1 for c in alone) > 1


def _mostly_numbers(cells: Cells) -> bool:
    return sum(parse_number(text) is not None for text in cells.texts) > len(cells.texts) / 2


def _mostly_words(cells: Cells) -> bool:
    words = cells.holding(at for at, text in enumerate(cells.texts) if text.strip()[:1].isalpha())
    return bool(words.mean() > 0.5)


def footer_start(block: Matrix, rows: NDArray[np.int64]) -> int:
    """Where the notes and signatures under the table begin: short rows that have nothing of a case."""
    start = len(block)
    if start < 2:
        return start
    usual = median_high(sum(not is_blank(cell) for cell in row) for row in block[:FOOT_ROWS])
    for place in range(len(block) - 1, max(len(block) - FOOT_ROWS, 0), -1):
        filled = {at: folded(cell_text(cell)) for at, cell in enumerate(block[place]) if not is_blank(cell)}
        label = next(iter(filled.values()))
        short = len(filled) < usual or len(filled) == 1 < block.shape[1]
        if not short or any(
            parse_number(text) is not None or text in (folded(cell_text(cell)) for cell in block[:place, at])
            for at, text in filled.items()
        ):
            break
        set_apart = rows[place] > rows[place - 1] + 1 and " " in label
        if set_apart or _NOTE.fullmatch(bare(label)):
            start = place
    return start


def as_matrix(rows: Sequence[Row], width: int, separator: str = "") -> Matrix:
    """Rows as one array. If any has cells past `width`, there is one more column, which holds them."""
    if any(len(row) != width for row in rows):
        over = ["" if all(map(is_blank, r[width:])) else separator.join(map(str, r[width:])) for r in rows]
        rows = [[*row[:width], *[""] * (width - len(row))] for row in rows]
        if any(over):
            return np.column_stack([np.array(rows, object), np.array(over, object)])
    return np.array(rows, object).reshape(len(rows), width)
