"""Symptoms that a table lists: several in one cell, one in each of several slots, or one in each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from whydx.kb.tables.blocks import TableColumn, first_few
from whydx.kb.tables.cells import DASHES, SAMPLE, Cells, Codes, Mask, Positions, cells_of, unknown_marks
from whydx.kb.tables.identifiers import (
    header_words,
    is_personal,
    is_remarks,
    mostly_dates,
    mostly_full_names,
    names_symptoms,
)
from whydx.kb.tables.numbers import read_numbers
from whydx.kb.text import NO_WORDS, YES_WORDS, folded, tidy, worded

NOTHING = frozenset(
    {"", "none", "nil", "nothing", "no symptoms", "none of these", "none of the above", *DASHES, *NO_WORDS}
    | set(map(folded, ("negative", "neg", "âm tính", "ko", "không có", "không có triệu chứng")))
) - {"n"}
"""What a list holds when the patient had no symptom."""

_PHRASES = NOTHING | unknown_marks(())
_SEPARATOR = re.compile(r"(?:;#|[;|\n；•])(?![^()]*\))")
_COMMA = re.compile(r"[,，、](?![^()]*\))")
_AND = re.compile(r" (?:and|và|[-–&+]) |[+/]")
_BRACKETED = re.compile(r"[\[{](?![-\d])([^\]}]*)[\]}]|\((['\"].*['\"]),?\)", re.DOTALL)
_WRAPPING = re.compile(r"^(?:and |và |[-–*+] ?(?=[^\W\d])|\d\d?[.)] )|\.+$")
_DENIAL = re.compile(r"(?:no|denies|không|ko)(?: có| bị)? (.+)")
_SLOT = re.compile(r"\d+|\b(first|second|third|fourth|fifth|st|nd|rd|th)\b")
_BACKGROUND = re.compile(r"\b(history|family|past|allerg\w+|medic\w+s?|drugs?|tien su|thuoc|di ung)\b")
_VAGUE = re.compile(r"\d+|others?|none( of .*)?|unknown|khác")


def spaced(item: str) -> str:
    """What `body_aches`, `body _aches` and `Body aches` share."""
    return folded(item.replace("_", " "))


def items_of(texts: Sequence[str], known: Collection[str] = (), *, single: bool = False) -> list[list[str]]:
    """The items that each text lists. `known` are folded names, which are never split.

    Where semicolons part the items, or each text is a `single` one, a comma may be within a name. It then
    parts items only if one of them is also seen alone. `and` and `/` part them if all are, and `/` also if
    most texts have it and nothing else parts them. `no fever` is no item where `fever` is one.
    """
    codes = not single and are_codes(texts)
    texts = [_parted_at_spaces(_without_brackets(text), known, codes=codes) for text in texts]
    lists = [[item for part in _SEPARATOR.split(text) if (item := _trimmed(part))] for text in texts]
    by_commas = sum(len(items) == 1 and bool(_COMMA.search(items[0])) for items in lists)
    always = not single and by_commas > sum(len(items) > 1 for items in lists)
    joining = "[+/]| - " if any(text.count(" - ") > 1 for text in texts) else "[+/]"  # not `R50 - fever`
    slashed = sum(bool(re.search(joining, text)) for text in texts) > len(texts) / 2
    slashed = slashed and not (single or always) and all(len(items) < 2 for items in lists)
    for separator, enough in (_COMMA, any), (_AND, all):
        distinct = {item for items in lists for item in items}
        alone, parted = {*known, *map(folded, distinct)}, {}
        for item in distinct:
            parts = list(filter(None, map(_trimmed, separator.split(item))))
            seen = enough(folded(part) in alone for part in parts) or (always and separator is _COMMA)
            seen = seen or (slashed and separator is _AND and " and " not in item)
            parted[item] = parts if seen and folded(item) not in known else [item]
        lists = [[part for item in items for part in parted[item]] for items in lists]
    named = {spaced(item) for items in lists for item in items}
    denied = {d[0] for d in map(_DENIAL.fullmatch, named) if d and (d[1] in named or d[1] in known)}
    nothing = (NOTHING | denied).difference(known)
    return [[item for item in items if spaced(item) not in nothing] for items in lists]


def are_codes(texts: Sequence[str]) -> bool:
    """Whether spaces part the items, as in `fever dry_cough` from Kobo and ODK.

    Underscores then do the work of spaces in many lists, or else every common word is also seen alone.
    """
    texts = [text for text in map(folded, texts[:SAMPLE]) if text not in _PHRASES]
    if not any(" " in text for text in texts) or re.search(r"[^\w ]", "".join(texts)):
        return False
    lists = [text.split() for text in texts]
    several = [words for words in lists if len(words) > 1]
    joined = sum(any("_" in word.strip("_") for word in words) for words in several)
    uses = Counter(word for words in several for word in words)
    common = {word for word, count in uses.items() if count > 2}
    alone = len(common) > max(len(uses) / 2, 2) and common <= {words[0] for words in lists if len(words) == 1}
    return 3 * len(several) > len(lists) and (4 * joined > len(several) or alone)


def _parted_at_spaces(text: str, known: Collection[str], *, codes: bool) -> str:
    """A list of `codes`, or of nothing but known names, with semicolons."""
    words = text.split()
    parted = codes or (bool(known) and all(spaced(word) in known for word in words))
    return ";".join(words) if parted and spaced(text) not in known and spaced(text) not in _PHRASES else text


def _without_brackets(text: str) -> str:
    """`a;b` for `['a', 'b']`, as pandas, JSON and databases save a list."""
    if not (written := _BRACKETED.fullmatch(text)):
        return text
    return re.sub(
        r"(^|(?<=[,;]))\s*['\"]|['\"](?=[,;]|$)",
        "",
        re.sub(r"['\"](, ?|\s+)['\"]", ";", written[1] or written[2] or ""),
    )


def _trimmed(item: str) -> str:
    """Without a bullet, its number in the list, or a full stop."""
    return _WRAPPING.sub("", tidy(item))


def is_list(column: TableColumn) -> bool:
    """Whether its cells combine a set of items in many ways, as names, dates and remarks do not."""
    texts = [text for text in column.sample if text.strip()]
    parting = [_SEPARATOR, _COMMA, _BRACKETED, *([_AND] if names_symptoms(column.name) else [])]
    if is_personal(column.name) or is_remarks(column.name):
        return False
    if not (any(separator.search(text) for separator in parting for text in texts) or are_codes(texts)):
        return False
    if mostly_dates(texts) or np.isnan(read_numbers(texts, "%").numbers).mean() < 0.2:
        return False
    lists = items_of(texts)
    uses = Counter(spaced(item) for items in lists for item in items)
    several = sum(len(items) > 1 for items in lists)
    if not several or sum(uses[word] for word in YES_WORDS - {"1"}) > len(lists) / 5:
        return False
    if several > 1 and uses.keys() <= {spaced(items[0]) for items in lists if len(items) == 1}:
        return True  # each is also seen alone
    shared = sum(count for count in uses.values() if count > 1) / uses.total()
    if names_symptoms(column.name):
        return shared >= 0.3 or sum(len(item.split()) for item in uses) <= 4 * len(uses)
    places = Counter(item for item, _ in {(folded(i), at) for items in lists for at, i in enumerate(items)})
    people = mostly_full_names(list({item for items in lists for item in items}))
    return several >= 3 and shared >= 0.5 and sum(count > 1 for count in places.values()) >= 2 and not people


def stem(header: str) -> str:
    """What the headers of slots share: `symptom` for `Symptom_1` and `Second symptom`."""
    if choice := re.fullmatch(r"([Qq]\d+)_\d+", header):  # of one question among Q1, Q2 and Q3
        return choice[1]
    return tidy(_SLOT.sub(" ", header_words(header)))


def slot_groups(
    columns: Sequence[TableColumn], header: Sequence[str], told: Collection[TableColumn]
) -> list[list[TableColumn]]:
    """The columns of text, and those that the user `told` of, by their stems.

    One without a header goes with the column before it.
    """
    groups, keys = defaultdict(list), dict[int, str]()
    for column in columns:
        if header[column.place].strip():
            keys[column.place] = stem(column.name)
        elif column.place - 1 in keys and any(map(str.strip, column.sample)):
            keys[column.place] = keys[column.place - 1]
        if column in told or (column.sample and column.place in keys):
            groups[keys.get(column.place, column.name)].append(column)
    return list(groups.values())


def find_lists(
    columns: Sequence[TableColumn], header: Sequence[str], told: Collection[TableColumn]
) -> list[list[TableColumn]]:
    """Each set of slots, and each column of lists, unless columns such as `symptoms/fever` repeat it."""
    lists, repeated = [], {column.name.partition("/")[0] for column in columns if "/" in column.name}
    for group in slot_groups(columns, header, told):
        if are_slots(group) or all(column in told for column in group):
            lists.append(group)
        else:
            lists += [
                [column]
                for column in group
                if column in told or (column.name not in repeated and is_list(column))
            ]
    return _with_unnumbered_slots(lists, [c for c in columns if c.sample and names_symptoms(c.name)])


def _with_unnumbered_slots(
    lists: list[list[TableColumn]], named: list[TableColumn]
) -> list[list[TableColumn]]:
    """Join such columns as `Main symptom` and `Other symptoms`, if they share names but never in one row."""
    items = {c: {folded(i) for items in items_of(c.sample) for i in items} for c in named if len(named) > 1}
    uses = Counter(item for own in items.values() for item in own)
    sharing = [c for c, own in items.items() if 2 * sum(uses[item] > 1 for item in own) > len(own)]
    touched = [group for group in lists if not set(group).isdisjoint(sharing)]
    listed = [column for group in touched for column in group]
    joined = [column for column in named if column in sharing or column in listed]
    if len(joined) <= len(listed) or not are_slots(joined, surely=True):
        return lists
    return [*(group for group in lists if group not in touched), joined]


def holds_single_items(column: TableColumn) -> bool:
    """Whether its cells are mostly one name each, as in a table with a row for each patient and symptom."""
    texts = column.sample or column.cells.texts[:SAMPLE]
    several = sum(bool(_SEPARATOR.search(text) or _COMMA.search(text)) for text in texts)
    return several <= 0.3 * len(texts) and not are_codes(texts)


def understood(columns: Sequence[str], findings: int) -> str:
    text = "{columns}: what each case had, read as {count} yes/no findings. One that is not listed is no."
    return worded(text, columns=first_few(columns, 3, "'"), count=f"{findings:,}")


def are_slots(group: Sequence[TableColumn], *, surely: bool = False) -> bool:
    """Whether columns hold the same names, each at most once in a row, unlike a series of grades."""
    if len(group) < 2:
        return False
    texts = {folded(text) for column in group for text in column.sample}
    names = sorted(texts - NOTHING - unknown_marks(texts))
    if len(names) < 3 or is_personal(stem(group[0].name)) or is_remarks(group[0].name) or mostly_dates(names):
        return False
    if np.isnan(read_numbers(names, "%").numbers).mean() < 0.5 or not YES_WORDS.isdisjoint(names):
        return False
    rows = min(len(group[0].rows), 5 * SAMPLE)
    said = mentions([column.take(np.arange(rows)) for column in group], np.arange(rows), single=True)
    codes, items = pd.factorize(np.array([folded(text) for text in said.items.texts], object))
    known = ~np.isin(items, list(unknown_marks(items)))[codes][said.items.codes]
    item = codes[said.items.codes][known]
    if not len(item):
        return False
    repeated = 1 - len(np.unique(said.case[known] * len(items) + item)) / len(item)
    if names_symptoms(group[0].name) and not surely:
        return repeated < 0.15
    distinct = len(np.unique(item))
    shared = len(np.unique(said.column[known] * len(items) + item)) / distinct
    # Survey tools save each choice in a column of its own.
    boxes = shared == 1 and distinct == len(np.unique(said.column[known]))
    return (
        repeated < 0.01 and (shared > 1.3 or boxes) and rows >= 20 and not mostly_full_names(said.items.texts)
    )


class Mentions(NamedTuple):
    """Each time that an item is listed: its text, and its case, column and position in that column."""

    items: Cells
    case: Positions
    column: Positions
    at: Positions

    def answers(self, symptom: Codes, symptoms: int, cases: int, unknown: Mask) -> Codes:
        """By symptom and case: 1 if it is listed, 0 if not, and -1 if the case lists only `unknown`."""
        listed = np.zeros((symptoms, cases), np.int32)
        listed[:, np.setdiff1d(self.case[unknown], self.case[~unknown])] = -1
        listed[symptom[symptom >= 0], self.case[symptom >= 0]] = 1
        return listed

    def spelt_alike(self) -> Cells:
        """The items, with spaces for underscores if any mention has them so."""
        plainest = sorted(self.items.texts, key=lambda text: (text.count("_"), len(text), text), reverse=True)
        spelling = {spaced(text): text for text in plainest}
        texts = [spelling[spaced(text)] if "_" in text else text for text in self.items.texts]
        return Cells(self.items.codes, texts)

    def cells_of(self, number: int, column: TableColumn, chosen: Mask) -> Mask:
        """The cells of one of the columns that hold the chosen mentions."""
        return np.isin(np.arange(len(column.rows)), self.at[chosen & (self.column == number)])


def mentions(
    group: Sequence[TableColumn], case: Positions, known: Collection[str] = (), *, single: bool = False
) -> Mentions:
    """`case` gives each row's case, or -1 for a row that does not count."""
    texts = [text for column in group for text in column.cells.texts]
    starts = np.cumsum([0, *(len(column.cells.texts) for column in group)])
    codes = np.concatenate([column.cells.codes + start for column, start in zip(group, starts, strict=False)])
    lists = pd.Series(items_of(texts, known, single=single or len(group) > 1), dtype=object)
    counted = np.flatnonzero(np.tile(case >= 0, len(group)))
    items = lists.take(codes[counted]).set_axis(counted).explode().dropna()
    column, at = np.divmod(items.index.to_numpy(np.intp), max(len(case), 1))
    return Mentions(cells_of(items.to_numpy(object)), case[at], column, at)


def question_of(header: str) -> str:
    """A list's header without the number of a slot."""
    return re.sub(r"[ _.#(]*\d+\)?$", "", header).rstrip(":? ") or header


def is_background(question: str) -> bool:
    """Whether a list is of drugs or of earlier illnesses, whose items would mislead as symptoms."""
    return bool(_BACKGROUND.search(header_words(question))) and not names_symptoms(question)


def finding_name(question: str, item: str) -> str:
    """A listed or ticked item as it is written or, if that would say too little, with its question."""
    return f"{question}: {item}" if is_background(question) or _VAGUE.fullmatch(folded(item)) else item
