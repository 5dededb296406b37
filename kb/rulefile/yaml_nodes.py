"""YAML as a tree of text, with every node's place in the file. No tag is run and no scalar is converted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from whydx.kb import limits
from whydx.kb.errors import Problem, RuleFileError

_TOO_DEEP = f"This is nested over {limits.YAML_DEPTH} deep, which is the limit."


@dataclass(slots=True)
class Node:
    line: int
    start: int
    end: int
    """Offsets in the text. A block mapping or list ends where its last value does."""
    origin: "Node | None" = field(default=None, kw_only=True)
    """For an alias, the node that it repeats."""


@dataclass(slots=True)
class Scalar(Node):
    text: str
    blank: bool
    """Nothing at all was written, not even quotes."""


@dataclass(slots=True)
class Collection(Node):
    is_mapping: bool
    flow: bool
    children: list[Node] = field(default_factory=list)
    """In a mapping, keys and values alternate."""

    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))


def walk(node: Node) -> Iterator[Node]:
    """The node and all that is written inside it, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Collection) and node.origin is None:
            waiting += reversed(node.children)


def compose(text: str, source: str) -> Node:
    try:
        return _Composer(source).compose(text)
    except yaml.MarkedYAMLError as error:
        raise RuleFileError([_syntax_problem(error, text, source)]) from error
    except (yaml.reader.ReaderError, UnicodeEncodeError) as error:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise RuleFileError(
            [Problem(source, line, "This line has a control character. Retype it.")]
        ) from error


class _Composer:
    def __init__(self, source: str) -> None:
        self.source = source
        self.document = Collection(1, 0, 0, is_mapping=False, flow=False)
        self.open: list[tuple[Collection, str | None, int]] = [(self.document, None, 0)]
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = self.aliased = 0

    def refuse(self, line: int, message: str) -> RuleFileError:
        return RuleFileError([Problem(self.source, line, message)])

    def compose(self, text: str) -> Node:
        for event in yaml.parse(text, Loader=_loader()):
            if isinstance(event, yaml.NodeEvent):
                self.open[-1][0].children.append(self.begin(event))
                if isinstance(event, yaml.CollectionStartEvent):
                    self.descend(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                node, anchor, size_before = self.open.pop()
                node.end = _offset(event.end_mark) if node.flow else node.children[-1].end
                if anchor:
                    self.anchors[anchor] = node, self.size - size_before + 1
        if not self.document.children:
            raise self.refuse(1, "The file is empty. `whydx init` writes one to start from.")
        if len(self.document.children) > 1:
            raise self.refuse(
                self.document.children[1].line, "A second document begins here. Remove the '---'."
            )
        return self.document.children[0]

    def begin(self, event: yaml.NodeEvent) -> Node:
        assert event.start_mark is not None
        line, start, end = event.start_mark.line + 1, event.start_mark.index, _offset(event.end_mark)
        self.size += 1
        if self.size > limits.YAML_NODES:
            raise self.refuse(line, f"The file has over {limits.YAML_NODES:,} entries, which is the limit.")
        if tag := getattr(event, "tag", None):
            raise self.refuse(
                line, f"YAML tags such as '{tag}' are not allowed. Put text with '!' in quotes."
            )
        if isinstance(event, yaml.ScalarEvent):
            node = Scalar(line, start, end, event.value, not event.value and not event.style)
            if event.anchor:
                self.anchors[event.anchor] = node, 1 + len(event.value) // 100
            return node
        if isinstance(event, yaml.CollectionStartEvent):
            return Collection(
                line, start, end, isinstance(event, yaml.MappingStartEvent), bool(event.flow_style)
            )
        if event.anchor not in self.anchors:
            raise self.refuse(
                line, f"No '&{event.anchor}' comes before this alias. Put text with '*' in quotes."
            )
        aliased, size = self.anchors[event.anchor]
        self.size += size
        self.aliased += size
        if self.aliased > limits.YAML_ALIASED_NODES:
            raise self.refuse(line, f"Aliases repeat over {limits.YAML_ALIASED_NODES:,} entries, the limit.")
        return replace(aliased, line=line, start=start, end=end, origin=aliased)

    def descend(self, event: yaml.CollectionStartEvent) -> None:
        node = self.open[-1][0].children[-1]
        assert isinstance(node, Collection)
        if len(self.open) > limits.YAML_DEPTH:
            raise self.refuse(node.line, _TOO_DEEP)
        self.open.append((node, event.anchor, self.size))


def _loader() -> Any:
    return yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def _offset(mark: object) -> int:
    return int(getattr(mark, "index", 0))


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, source: str) -> Problem:
    lines = re.split("\r\n|[\r\n]", text)
    mark = error.problem_mark
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    if unclosed and error.context_mark:
        mark = error.context_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    runaway = _runaway_quote(text, lines)
    if runaway is not None:
        number = runaway
    line, fault = lines[number], error.problem
    if "nesting depth" in (error.problem or ""):  # newer libyaml stops while it is still looking ahead
        return Problem(source, number + 1, _TOO_DEEP)
    if runaway is not None:
        fault, mend = "a quote is not closed", "Close the quote that opens here."
    elif re.match(r" *(- *)?\t", line):
        mend = "Indent with spaces, not tabs."
    elif any(re.search("(^ *|[:-])\xa0", near) for near in lines[max(number - 1, 0) : number + 1]):
        mend = "This line or the one above has a no-break space, as pasted text often does. Retype it."
    elif re.search(r":\s*[<>]", line):
        mend = "Write bounds as {above: 38}, {at_least: 38}, {below: 38} or {at_most: 38}."
    elif "simple key" in (error.context or ""):
        mend = "Put a colon and a space after the key."
    elif unclosed:
        mend = "Close the bracket or quote that opens here, and put text with ? : , [ ] { } in quotes."
    else:
        mend = "Line it up with its neighbours, and put text that has ': ' or starts with a sign in quotes."
    ids = re.findall(r"(?m)^ *- *(?:\{ *)?id: *([^\s,}]+)|^ {0,2}- |^[a-z]", "\n".join(lines[: number + 1]))
    rule = f"rule {ids[-1]}: " if ids and ids[-1] else ""
    return Problem(source, number + 1, f"{rule}This is not valid YAML ({fault}). {mend}")


def _runaway_quote(text: str, lines: list[str]) -> int | None:
    """The line, from 0, of quoted text that takes in later keys. YAML only fails at the next quote."""

    def margin(line: str) -> int:
        return len(line) - len(line.lstrip(" -"))

    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, Loader=_loader()):
            if isinstance(event, yaml.ScalarEvent) and event.style in ("'", '"'):
                assert event.start_mark is not None and event.end_mark is not None
                first, *later = lines[event.start_mark.line : event.end_mark.line + 1]
                if any(re.search(r":(\s|$)|^ *#", line) and margin(line) <= margin(first) for line in later):
                    return event.start_mark.line
    return None
