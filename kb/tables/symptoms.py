"""Symptoms that a table lists for each patient, as one yes/no finding each."""

from collections import Counter

import numpy as np

from whydx.kb.tables.cells import Cells, Codes, merge_spellings

NO_YES = ("no", "yes")


def listed(cells: Cells) -> dict[str, Codes]:
    """A column of lists as a column of 0 and 1 for each item; nothing if its cells are no lists."""
    separator = ";" if any(";" in text for text in cells.texts) else ","
    lists = [text.split(separator) for text in cells.texts]
    if all(item.strip().isdigit() for items in lists for item in items if item):
        return {}
    uses = Counter(item for items in lists for item in items)
    if sum(len(items) > 1 for items in lists) < max(len(lists) / 3, 2) or uses.total() < 2 * len(uses):
        return {}
    names, places = merge_spellings(list(uses), uses.values())
    place = dict(zip(uses, places.tolist(), strict=True))
    has = np.zeros((len(names) + 1, len(lists)), np.int32)
    has[
        [place[i] for items in lists for i in items], [at for at, items in enumerate(lists) for _ in items]
    ] = 1
    return {name: row[cells.codes] for name, row in zip(names, has, strict=False)}
