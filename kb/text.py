"""Names, values and numbers as people type them."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

_TONE_INSIDE_WORD = re.compile("([\u0300\u0301\u0303\u0309\u0323])([\u0302\u0306\u031b]?[aey])(?![^\\W\\d])")
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")

YES_WORDS = frozenset({"yes", "y", "1", "true", "present", "checked", "có"})
NO_WORDS = frozenset({"no", "n", "0", "false", "absent", "unchecked", "không"})


class Note(str):
    """A remark in English that keeps its parts, so that a view can say it in another language."""

    template: str
    slots: Mapping[str, object]


def worded(template: str, **slots: object) -> Note:
    note = Note(template.format(**slots))
    note.template, note.slots = template, slots
    return note


def tidy(text: str) -> str:
    """Compose the accents and drop stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=1 << 16)
def folded(text: str) -> str:
    """What two spellings of one name or value share: `Có` and `CÓ `, or `hòa` and `hoà`."""
    if text.isascii():
        return " ".join(text.lower().split())
    return tidy(_TONE_INSIDE_WORD.sub(r"\2\1", unicodedata.normalize("NFD", text).casefold()))


def find(text: str, known: Iterable[str]) -> str | None:
    """The known name that `text` is a spelling of."""
    wanted = folded(text)
    return next((name for name in known if folded(name) == wanted), None)


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known name that `text` may be a slip for."""
    names = {bare(name): name for name in known}
    return next((names[key] for key in difflib.get_close_matches(bare(text)[:200], names, n=1)), None)


def suggest(text: str, known: Iterable[str]) -> str:
    """The sentence that ends a message about an unknown name: the nearest known one, or the choices."""
    names = {bare(name): name for name in known}
    if meant := nearest(text, names.values()):
        return f"Did you mean '{meant}'?"
    if not names:
        return "None is declared."
    closest = difflib.get_close_matches(bare(text)[:200], names, n=8, cutoff=0)
    shown = ", ".join(f"'{name}'" for key, name in names.items() if key in closest)
    return f"Choose from {shown}{', ...' if len(names) > len(closest) else '.'}"


def bare(text: str) -> str:
    """Folded, and without its accents."""
    letters = unicodedata.normalize("NFD", folded(text).replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def parse_number(text: str) -> float | None:
    """A finite number with a decimal point or a decimal comma, or None."""
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def format_number(number: float) -> str:
    """The shortest text that reads back as the same number: `38.5`, `3`."""
    return repr(float(number) + 0.0).removesuffix(".0")


def format_percent(share: float, digits: int = 0) -> str:
    """With more digits where it would otherwise read as 0% or 100%, and is not."""
    digits = next((d for d in range(digits, 6) if round(share * 100, d) not in (0, 100)), digits)
    return f"{share:z.{digits}%}"


def series(
    items: Sequence[str],
    most: int = 1000,
    whole: str = "{items} and {last}",
    cut: str = "{items} and {count} more",
) -> str:
    """`a, b and c` or, past `most` items, `a, b and 7 more`, in parts that can be translated."""
    if len(items) > most:
        return worded(cut, items=", ".join(items[:most]), count=len(items) - most)
    if len(items) > 1:
        return worded(whole, items=", ".join(items[:-1]), last=items[-1])
    return "".join(items)


def reads_as_vietnamese(names: Iterable[str]) -> bool:
    """Whether over a quarter of the names have a letter that hardly any other language uses."""
    found = [bool(re.search("[ơưăđĩũ\u1ea1-\u1ef9]", tidy(name).lower())) for name in names]
    return 4 * sum(found) > len(found)
