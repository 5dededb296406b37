"""Numbers as a whole column writes them: the decimal mark, thousands and a unit, limits and codes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whydx.kb.tables.cells import SAMPLE, Stored
from whydx.kb.text import format_number, parse_number, tidy

Numbers = NDArray[np.float64]

_EITHER = re.compile(r"[-+−]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"([-+−]?[1-9][0-9]{0,2}([.,' ’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)([.,])([0-9]+))?")
_WITH_UNIT = re.compile(
    r"(.*?[0-9]) ?(%|℃|℉|(?:[°º˚]|độ) ?[CFcf]?|[^\W\d_]+"
    r"|(?:[^\W\d_]*|[x×*] ?10\^?\d+|(?<= )10\^\d+)/[^\W\d_]+[23²³]?)"
)
_UNIT_INSIDE = re.compile(r"([0-9]+) ?([°º˚]|độ|m) ?([0-9][0-9]?)")
_LIMIT = re.compile(r"([<>]=?|[≤≥]) ?(?=[0-9.,])")
_CODE = re.compile(r"9{2,}(\.9+)?|9+[78]|88+|77+|-(1|[789]|9{2,}|88+|77+)")
_NOT_PLAIN = re.compile(r"[^-0-9.,\n]")
_OTHER = {".": ",", ",": "."}


class Style(NamedTuple):
    """What a table as a whole says about a number such as 1,234."""

    separator: str
    missing: Sequence[str] = ()
    """The user's codes for unknown."""
    marks: frozenset[str] = frozenset()
    """The decimal marks that its cells have shown."""

    def seeing(self, columns: Iterable[Sequence[str]]) -> "Style":
        shown = (_marks_shown(texts[:SAMPLE]) for texts in columns)
        return self._replace(marks=self.marks.union(*shown))

    @property
    def decimal(self) -> str:
        """The mark to write numbers with."""
        return "," if self.marks == {","} or (not self.marks and self.separator == ";") else "."


def _read(text: str) -> tuple[float | None, str]:
    """A number, and the decimal mark that it proves: `?` for one such as 1,234, read as a decimal."""
    if isinstance(text, Stored):
        return parse_number(text), ""
    if _EITHER.fullmatch(text):
        return parse_number(text), "?"
    if grouped := _GROUPED.fullmatch(text):
        whole, between, point, decimals = grouped.groups("")
        return parse_number(f"{whole.replace(between, '')}.{decimals}"), point or _OTHER.get(between, "")
    number = parse_number(text)
    return number, "" if number is None else "," if "," in text else "." if "." in text else ""


def _unit_key(unit: str) -> str:
    """`c` for each way to write °C, nothing for degrees of no stated scale, and `day` for `days`."""
    unit = unit.casefold().replace("℃", "c").replace("℉", "f")
    return re.sub("[°º˚ ]|độ|^o(?=[cf]$)|(?<=[a-z]{2})s$", "", unit)


def _unit_last(text: str) -> str:
    """`38.5 °` for `38°5`, and `1.65 m` for `1m65`."""
    written = _UNIT_INSIDE.fullmatch(text)
    return written.expand(r"\1.\3 \2") if written else text


def _bare(text: str, unit: str) -> str:
    bare = tidy(text)
    if (
        unit
        and (written := _WITH_UNIT.fullmatch(_unit_last(bare)))
        and _unit_key(written[2]) in (_unit_key(unit), "")
    ):
        bare = written[1]
    bare = bare.removesuffix(unit).rstrip()
    return Stored(bare) if isinstance(text, Stored) else bare


def _marks_shown(texts: Sequence[str]) -> set[str]:
    """The decimal marks in a column, unless it is text such as the list `1,2` beside `1,2,3`."""
    readings = [_read(_bare(text, "%")) for text in texts]
    numbers = sum(number is not None for number, _ in readings)
    return {mark for _, mark in readings} & set(_OTHER) if numbers > 0.7 * len(texts) else set()


def commonest_unit(texts: Iterable[str]) -> str:
    """The unit, such as `%` or `kg`, that most of these cells have after a number."""
    written = filter(None, (_WITH_UNIT.fullmatch(_LIMIT.sub("", _unit_last(tidy(text)))) for text in texts))
    units = Counter(match[2] for match in written if _read(match[1])[0] is not None)
    return max(units, key=lambda unit: (bool(_unit_key(unit)), units[unit], unit), default="")


def plain_numbers(texts: Sequence[str]) -> Numbers | None:
    """The usual column, all at once: only blanks and bare numbers, with a decimal mark beyond doubt."""
    joined = "\n".join(texts)
    if _NOT_PLAIN.search(joined):
        return None
    marks = {mark for mark in _OTHER if mark in joined}
    if (marks and marks != {_read(text)[1] for text in texts[:SAMPLE]} - {"", "?"}) or len(marks) > 1:
        return None
    try:
        cells = [text.replace(",", ".") for text in texts] if "," in marks else texts
        numbers = np.array([text or "nan" for text in cells], np.float64)
    except ValueError:
        return None
    return None if np.isinf(numbers).any() else numbers


class Reading(NamedTuple):
    numbers: Numbers
    """One for each text; NaN where it is no number."""
    doubtful: list[int]
    """The texts, such as 1,234, that `settle` must decide."""
    marks: set[str]
    beyond: dict[int, int]
    """The texts that give a limit: -1 for one such as `<5`, and 1 for `>100`."""


def read_numbers(texts: Sequence[str], unit: str = "", *, limits: bool = False) -> Reading:
    if (plain := plain_numbers(texts)) is not None:
        return Reading(plain, [], _marks_shown(texts[:SAMPLE]), {})
    bare, beyond = [_bare(text, unit) for text in texts], {}
    for at, text in enumerate(bare if limits else ()):
        if sign := _LIMIT.match(text):
            bare[at], beyond[at] = text[sign.end() :], {"<": -1, ">": 1}.get(sign[1], 0)
    readings = [_read(text) for text in bare]
    marks = [mark for _, mark in readings]
    numbers = np.array([number for number, _ in readings], np.float64)
    doubtful = [at for at, mark in enumerate(marks) if mark == "?"]
    beyond = {at: side for at, side in beyond.items() if not np.isnan(numbers[at])}
    return Reading(numbers, doubtful, set(marks) & set(_OTHER), beyond)


def settle(reading: Reading, texts: Sequence[str], style: Style) -> tuple[Numbers, list[int]]:
    """The numbers, and the texts such as 1,234 that neither their column nor their table decides.

    A limit becomes the nearest number past it that has one more decimal: `<5` is 4.9.
    """
    numbers = reading.numbers.copy()
    undecided = _settle_thousands(numbers, reading, texts, style) if reading.doubtful else []
    for at, side in reading.beyond.items():
        decimals = len(format_number(numbers[at]).partition(".")[2]) + 1
        numbers[at] = round(numbers[at] + side * 10.0**-decimals, decimals)
    return numbers, undecided


def _settle_thousands(numbers: Numbers, reading: Reading, texts: Sequence[str], style: Style) -> list[int]:
    shown = reading.marks or style.marks
    usual = {",": ".", ";": ","}.get(style.separator)
    # A density of 1.020 may be pasted in among decimal commas, so thousands need large neighbours.
    others = np.abs(np.delete(numbers, reading.doubtful))
    others = others[others > 0]
    alone, large = not len(others), others.max(initial=0) >= 100
    size = np.median(np.abs(numbers[reading.doubtful]))
    too_small = large and not reading.marks and np.median(others) > size * 1000**0.5
    undecided = []
    for at in reading.doubtful:
        mark = "," if "," in texts[at] else "."
        decimal = shown == {mark} or (mark == usual and (mark in shown or not shown))
        grouped = bool(shown) and mark not in shown and (large or (alone and mark == ","))
        if grouped or (too_small and others.max() >= 1000):
            numbers[at] = round(numbers[at] * 1000)
        elif too_small or not (decimal or (mark == usual == "." and alone)):
            undecided.append(at)
    return undecided


def ambiguous(text: str) -> str:
    return (
        f"'{text.strip()}' could be a decimal or a number in the thousands. Write the "
        "column without thousands separators or, if it is a decimal, add a 0 at its end."
    )


def lost_thousands(numbers: Numbers) -> NDArray[np.bool_]:
    """Which are such as 8.28 beside 11730: typed as 8.280, which a spreadsheet then took for a decimal."""
    small, large = numbers[(numbers > 0) & (numbers < 1000)], numbers[numbers >= 1000]
    apart = len(large) > 2 and (small % 1).any() and not (large % 1).any() and 20 * small.max() < large.min()
    if apart and 1 / 3 < 1000 * np.median(small) / np.median(large) < 3:
        return (numbers > 0) & (numbers < 1000)
    return np.zeros(len(numbers), bool)


def missing_codes(numbers: Numbers, missing: Sequence[str], usual: Iterable[float] = ()) -> list[float]:
    """The numbers that stand for unknown: the user's, or those like 999 and -9 that lie far from all others.

    `usual` are other numbers that this measurement is known to take.
    """
    if missing:
        return [code for code in map(parse_number, missing) if code is not None and code in numbers]
    smallest = np.fmin.reduce(numbers, where=numbers != 0, initial=np.inf)
    low, high = np.fmin.reduce(numbers, initial=0), np.fmax.reduce(numbers, initial=0)
    impossible = [0.0] if smallest > 3 * (high - smallest) > 0 and 0 in numbers else []  # as a temperature is
    if not (is_code(low) or is_code(high) or high == 9 or impossible):
        return []
    sizes = np.unique(np.append(numbers[~np.isnan(numbers)], list(usual)))
    codes = [size for size in (*sizes[:3].tolist(), *sizes[-3:].tolist()) if is_code(size)]
    real = sizes[~np.isin(sizes, codes)]
    if high == 9 and len(real) > 2 and set(real.tolist()) <= {0, 1, 2, 9}:
        return [9]
    if len(real) < 2 or real.max() <= 0:
        return []
    # A skewed measurement, such as an income, has a long tail: a code must be further out.
    stretch = np.clip(real.max() / np.median(real[real > 0]), 2, 5)
    above = [code for code in codes if code >= max(stretch * real.max(), 99)]
    above = [code for code in above if code > 900 or len(real) >= 5]
    below = [code for code in codes if code < 0 <= real.min() and (code <= -9 or real.min() >= 2)]
    # A few children's ages look like a scale too, and 77 or 88 beside them is no code.
    least = 77 if real.max() <= 1 or np.isin(numbers, real).sum() >= 20 else 99
    coded_answers = [code for code in codes if code >= least and set(real.tolist()) <= set(range(11))]
    return sorted({*above, *below, *coded_answers, *(impossible if len(real) > 5 else ())})


def is_code(number: float) -> bool:
    return bool(_CODE.fullmatch(format_number(number)))
