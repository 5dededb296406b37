"""Changes to the text of a YAML file that leave the rest of it, and every comment, as it was."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whydx.kb.rulefile.writer import scalar
from whydx.kb.rulefile.yaml_nodes import Collection, Node, Scalar, walk

_BREAK = re.compile(r"\r\n|[\r\n]")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT = re.compile(r"#[^\r\n]*")
_COMMENT_OR_COMMA = re.compile(r"#[^\r\n]*|,")


class Span(NamedTuple):
    start: int
    end: int


def flow(node: Node) -> str:
    """The node on one line, without aliases."""
    if isinstance(node, Scalar):
        return "" if node.blank else scalar(node.text)
    assert isinstance(node, Collection)
    if node.is_mapping:
        return "{" + ", ".join(f"{flow(key)}: {flow(value)}" for key, value in node.pairs()) + "}"
    return f"[{', '.join(map(flow, node.children))}]"


class Splicer:
    """Collects changes at the offsets of one text's nodes, and then makes them all."""

    def __init__(self, text: str, root: Node, keeps_comments: bool = True) -> None:
        self.text, self.root = text, root
        self.keeps_comments = keeps_comments
        """Those of an entry that is taken out."""
        self.newline = found[0] if (found := _BREAK.search(text)) else "\n"
        self.changes: list[tuple[Span, str]] = []
        self.disturbed: list[Span] = []
        """Where an anchor would no longer stand for what its aliases mean."""

    def put(self, start: int, end: int, text: str, disturbs: bool = True) -> None:
        self.changes.append((Span(start, end), _BREAK.sub(self.newline, text)))
        if disturbs:
            self.disturbed.append(Span(start, end))

    def result(self) -> str:
        parts, done = [], 0
        for span, text in sorted(self.changes, key=lambda change: change[0]):
            parts += [self.text[done : span.start], text]
            done = max(done, span.end)
        return "".join([*parts, self.text[done:]])

    def broken_aliases(self) -> list[Node]:
        """Those that must be written out first, because a change falls on them or on their anchor."""
        disturbed = sorted(self.disturbed)

        def is_disturbed(node: Node) -> bool:
            reach = self.end(node) if is_flow(node) else self.line_end(self.end(node))
            inside = 1 if is_flow(node) else 0
            return any(span.start <= reach - inside and span.end > node.start for span in disturbed)

        aliases = [node for node in walk(self.root) if node.origin]
        origins = {id(node.origin): node.origin for node in aliases if node.origin}
        changed = {key for key, origin in origins.items() if is_disturbed(origin)}
        return [node for node in aliases if id(node.origin) in changed]

    def end(self, node: Node) -> int:
        """Without the line breaks that close a block of text."""
        end = node.end
        while end > node.start and self.text[end - 1] in " \r\n":
            end -= 1
        return end

    def line_start(self, at: int) -> int:
        while at and self.text[at - 1] not in "\r\n":
            at -= 1
        return at

    def line_end(self, at: int) -> int:
        rest = _REST_OF_LINE.match(self.text, at)
        return rest.end() if rest else at

    def column(self, node: Node) -> int:
        return node.start - self.line_start(node.start)

    def comments(self, start: int, end: int, nodes: Iterable[Node]) -> list[str]:
        """The comments between two offsets, given the nodes that are written there."""
        found = []
        for part in (part for node in nodes for part in walk(node) if isinstance(part, Scalar)):
            found += _COMMENT.findall(self.text, start, part.start)
            start = part.end
        return found + _COMMENT.findall(self.text, start, end)

    def lines(self, first: Node, last: Node) -> list[str]:
        """The text from one node to the end of another, less the first one's indentation."""
        head, *rest = _BREAK.split(self.text[first.start : self.end(last)])
        return [head, *(line[self.column(first) :] for line in rest)]

    def add_lines(self, at: int, column: int, lines: Sequence[str]) -> None:
        """After the line that holds this offset."""
        end = self.line_end(at)
        self.put(end, end, "".join(f"\n{line and ' ' * column}{line}" for line in lines))

    def replace_entry(self, key: Node, value: Node, lines: Sequence[str] = ()) -> None:
        """Put other lines, or none, in place of an entry of a block mapping. Its comments stay."""
        start, end = key.start, self.line_end(self.end(value))
        comments = self.comments(start, end, (key, value)) if self.keeps_comments else []
        head, *rest = [*comments, *lines] or [""]
        if not head and not self.text[self.line_start(start) : start].strip():
            start = max(self.line_start(start) - len(self.newline), 0)
        self.put(start, end, head + "".join(f"\n{line and ' ' * self.column(key)}{line}" for line in rest))

    def remove_flow_entry(self, mapping: Collection, place: int, leading: bool) -> None:
        """Take out an entry and one comma: the one after it if no entry stays before it."""
        nodes = mapping.children
        key, value = nodes[2 * place : 2 * place + 2]
        comments = self.comments(key.start, value.end, (key, value)) if self.keeps_comments else []
        self.put(key.start, value.end, "".join(f" {c}\n{' ' * self.column(key)}" for c in comments))
        following = nodes[2 * place + 2].start if 2 * place + 2 < len(nodes) else mapping.end - 1
        gap = Span(value.end, following) if leading else Span(nodes[2 * place - 1].end, key.start)
        marks = list(_COMMENT_OR_COMMA.finditer(self.text, *gap))
        for comma in (mark for mark in marks if mark[0] == ","):
            self.put(*(gap if len(marks) == 1 else comma.span()), "", disturbs=False)


def is_flow(node: Node) -> bool:
    return not isinstance(node, Collection) or node.flow
