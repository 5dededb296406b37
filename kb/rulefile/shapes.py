"""The shapes that parts of a rule file can have. Each reads its YAML nodes and states its own JSON Schema."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from whydx.kb.rulefile.yaml_nodes import Collection, Node, Scalar
from whydx.kb.text import find, folded, format_number, parse_number, suggest, tidy

Report = Callable[[int, str], None]
"""Takes a line and what is wrong there."""
Schema = dict[str, Any]

_COMMA = "A comma inside { } starts a new key: write numbers as 38.5, lists in [ ], and prose in quotes."


class Fields(dict[str, Any]):
    """A mapping that knows the line of each key. A value that could not be read is left out."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}
        self.whole = True
        """Nothing in it, at any depth, was refused."""


class Shape(ABC):
    expected: str

    @abstractmethod
    def fits(self, node: Node) -> bool:
        """Whether the node is of the right kind: a scalar, a list or a mapping."""

    @abstractmethod
    def convert(self, node: Any, name: str, report: Report) -> Any: ...

    @abstractmethod
    def schema(self) -> Schema: ...

    def read(self, node: Node, name: str, report: Report) -> Any:
        """The node's value, or None once its problem is reported."""
        if self.fits(node):
            return self.convert(node, name, report)
        found = "a mapping" if _is_mapping(node) else "a list"
        if isinstance(node, Scalar):
            found = "nothing" if node.blank else f"'{node.text[:60]}'"
        report(node.line, f"'{name}' needs {self.expected}, but has {found}.")
        return None


class Text(Shape):
    """A name or value, as typed: `yes`, `007` and `1e3` stay text."""

    expected = "a word or phrase"

    def fits(self, node: Node) -> bool:
        return isinstance(node, Scalar) and bool(node.text.strip())

    def convert(self, node: Scalar, name: str, report: Report) -> Any:
        return tidy(node.text)

    def schema(self) -> Schema:
        return {"type": ["string", "number", "boolean"]}


class Prose(Text):
    expected = "text (in quotes, if it has ': ' or brackets)"

    def fits(self, node: Node) -> bool:
        return isinstance(node, Scalar)

    def convert(self, node: Scalar, name: str, report: Report) -> Any:
        return "\n".join(map(tidy, node.text.strip().split("\n")))

    def schema(self) -> Schema:
        return {"type": ["string", "number", "boolean", "null"]}


@dataclass
class Parsed(Text):
    """Text that `parse` turns into a value, or into None if it is not what is expected."""

    expected: str = field()
    parse: Callable[[str], Any]
    json: Schema

    def convert(self, node: Scalar, name: str, report: Report) -> Any:
        value = self.parse(node.text.strip()) if len(node.text) < 100 else None
        if value is None:
            report(node.line, f"'{name}' needs {self.expected}, but has '{node.text[:60]}'.")
        return value

    def schema(self) -> Schema:
        return dict(self.json)


def number(least: float = -1e300, most: float = 1e300, whole: bool = False) -> Parsed:
    def parse(text: str) -> float | None:
        value = parse_number(text)
        if value is None or not least <= value <= most or (whole and not value.is_integer()):
            return None
        return int(value) if whole else value

    bounds = f" from {format_number(least)} to {format_number(most)}" if most < 1e300 else ""
    json = {
        "type": "integer" if whole else "number",
        **({"minimum": least, "maximum": most} if bounds else {}),
    }
    return Parsed(f"a {'whole number' if whole else 'number'}{bounds}", parse, json)


def choice(*words: str) -> Parsed:
    return Parsed(" or ".join(f"'{w}'" for w in words), lambda text: find(text, words), {"enum": list(words)})


def _figure(text: str) -> tuple[int, int] | float | None:
    if counts := re.fullmatch(r"([0-9]{1,12})\s*/\s*([0-9]{1,12})", text):
        part, whole = map(int, counts.groups())
        return (part, whole) if part <= whole else None
    share = parse_number(text.removesuffix("%"))
    if share is not None and text.endswith("%"):
        share /= 100
    return round(share, 12) if share is not None and 0 <= share <= 1 else None


_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
FLAG = Parsed("true or false", lambda text: _FLAGS.get(text.lower()), {"enum": [True, False, *_FLAGS]})
FIGURE = Parsed(
    "counts such as 41/44, or a share such as 80%",
    _figure,
    {"type": ["string", "number"], "pattern": r"^(\d+\s*/\s*\d+|[\d.,]+\s*%?)$", "minimum": 0, "maximum": 1},
)


@dataclass
class ListOf(Shape):
    item: Shape
    expected: str = "a list such as [a, b]"
    least: int = 0
    most: int | None = None
    title: Callable[[Node], str] | None = None
    """Names an item in messages. With it, the sound items of a list are kept when others are refused."""

    def fits(self, node: Node) -> bool:
        return isinstance(node, Collection) and not node.is_mapping

    def convert(self, node: Collection, name: str, report: Report) -> Any:
        if not self.least <= len(node.children) <= (self.most or len(node.children)):
            report(node.line, f"'{name}' needs {self.expected}, but has {len(node.children)} entries.")
            return None
        if self.title is None:
            items = [self.item.read(child, name, report) for child in node.children]
            return None if None in items else items
        items = [self.item.read(child, name, within(self.title(child), report)) for child in node.children]
        return [item for item in items if item is not None]

    def schema(self) -> Schema:
        most = {"maxItems": self.most} if self.most else {}
        return {"type": "array", "items": self.item.schema(), "minItems": self.least, **most}


class _Mapping(Shape):
    expected = "keys and values, such as {key: value}"

    @abstractmethod
    def entry(self, key: Scalar, value: Node, report: Report) -> tuple[str, Any]: ...

    def fits(self, node: Node) -> bool:
        return _is_mapping(node)

    def convert(self, node: Collection, name: str, report: Report) -> Fields:
        fields, seen = Fields(node.line), dict[str, int]()

        def refuse(line: int, message: str) -> None:
            fields.whole = False
            report(line, message)

        for key, value in node.pairs():
            if not isinstance(key, Scalar) or not key.text.strip():
                refuse(key.line, f"A key of '{name}' must be a word or phrase.")
            elif (same := folded(key.text)) in seen:
                refuse(
                    key.line, f"'{key.text}' is given twice, on lines {seen[same]} and {key.line}. Keep one."
                )
            elif node.flow and isinstance(value, Scalar) and value.blank and value.start <= key.end:
                mend = "Put a space after the colon." if ":" in key.text else _COMMA
                refuse(key.line, f"'{key.text}' stands alone, without a value. {mend}")
            else:
                seen[same] = key.line
                known, read = self.entry(key, value, refuse)
                fields.lines[known] = key.line
                if read is not None:
                    fields[known] = read
        return fields


@dataclass
class MapOf(_Mapping):
    """A mapping whose keys are the user's own names."""

    value: Shape
    noun: str = ""
    expected: str = _Mapping.expected

    def entry(self, key: Scalar, value: Node, report: Report) -> tuple[str, Any]:
        name = tidy(key.text)
        return name, self.value.read(
            value, name, within(f"{self.noun} '{name}'", report) if self.noun else report
        )

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.value.schema()}


@dataclass
class Record(_Mapping):
    """A mapping with fixed keys, each with its shape and description."""

    keys: Mapping[str, tuple[Shape, str]]
    required: Sequence[str] = ()
    expected: str = _Mapping.expected

    @staticmethod
    def key(text: str) -> str:
        """`At least` and `at-least` are `at_least`."""
        return folded(text).replace(" ", "_").replace("-", "_")

    def entry(self, key: Scalar, value: Node, report: Report) -> tuple[str, Any]:
        name = self.key(key.text)
        if name in self.keys:
            return name, self.keys[name][0].read(value, name, report)
        report(key.line, f"Unknown key '{key.text}'. {suggest(key.text, self.keys)}")
        return name, None

    def convert(self, node: Collection, name: str, report: Report) -> Fields:
        fields = super().convert(node, name, report)
        for key in self.required:
            if key not in fields.lines:
                fields.whole = False
                report(node.line, f"Add the key '{key}'. {self.keys[key][1]}")
        return fields

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {key: {"description": says, **s.schema()} for key, (s, says) in self.keys.items()},
            "required": list(self.required),
            "additionalProperties": False,
        }


class Nothing(Shape):
    """A key with nothing after it, which reads as an empty mapping."""

    expected = "nothing"

    def fits(self, node: Node) -> bool:
        return isinstance(node, Scalar) and node.blank

    def convert(self, node: Scalar, name: str, report: Report) -> Fields:
        return Fields(node.line)

    def schema(self) -> Schema:
        return {"type": "null"}


@dataclass
class Either(Shape):
    shapes: Sequence[Shape]
    expected: str

    def fits(self, node: Node) -> bool:
        return any(shape.fits(node) for shape in self.shapes)

    def convert(self, node: Node, name: str, report: Report) -> Any:
        return next(shape for shape in self.shapes if shape.fits(node)).convert(node, name, report)

    def schema(self) -> Schema:
        return {"anyOf": [shape.schema() for shape in self.shapes]}


def within(place: str, report: Report) -> Report:
    return lambda line, message: report(line, f"{place}: {message}")


def titled(noun: str, key: str) -> Callable[[Node], str]:
    """Names a list's item by one of its keys: `rule R1`."""

    def title(node: Node) -> str:
        for name, value in node.pairs() if isinstance(node, Collection) and node.is_mapping else ():
            if isinstance(name, Scalar) and isinstance(value, Scalar) and folded(name.text) == key:
                return f"{noun} {tidy(value.text)}"
        return noun

    return title


def _is_mapping(node: Node) -> bool:
    return isinstance(node, Collection) and node.is_mapping
