"""Saving a changed knowledge base into the text that it was loaded from.

The old and the new one are both written out afresh, and only what differs between the two is carried into
the person's text. So comments, order, spelling and layout stay, and a new key needs no code here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from whydx.kb.edit.splice import Span, Splicer, flow, is_flow
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import parse
from whydx.kb.rulefile.schema import RULE_FILE
from whydx.kb.rulefile.writer import FIGURES_COMMENT, METHOD_COMMENTS, figure_entries, to_yaml
from whydx.kb.rulefile.yaml_nodes import Collection, Node, Scalar, compose
from whydx.kb.text import folded

Entries = dict[str, tuple[Node, Node]]


def rewritten(old: KnowledgeBase, new: KnowledgeBase, keep_comments: bool = True) -> str:
    """The text of `old`, changed as little as makes it load as `new`. Raises InputError if it would not.

    Without `keep_comments`, those on what is taken out go with it.
    """
    fresh, before = _opened(to_yaml(new)), _opened(to_yaml(old)).root
    try:
        text = _changed(
            old.text, lambda file: _Merge(file, fresh, set(figure_entries(new))).top(before), keep_comments
        )
        if [rule.id for rule in old.rules] != [rule.id for rule in new.rules]:
            text = _changed(text, lambda file: _arrange_rules(file, fresh), keep_comments)
        text = text.replace(f"# {METHOD_COMMENTS[old.method]}", f"# {METHOD_COMMENTS[new.method]}")
        reloaded, problems = parse(text, old.source)
    except InputError:
        reloaded, problems = None, []
    if reloaded is None or problems or reloaded != new:
        raise InputError(
            f"{old.source}: the changes cannot be fitted safely into this file's layout, so nothing was "
            "changed. Write its keys plainly, as `key: value`, and try again."
        )
    return text


def _opened(text: str) -> Splicer:
    return Splicer(text, compose(text, "rules"))


def _changed(text: str, change: Callable[[Splicer], list[Node]], keep_comments: bool) -> str:
    """Make a change, once the aliases in its way are written out. `change` gives those that it ran into."""
    while True:
        file = Splicer(text, compose(text, "rules"), keep_comments)
        aliases = {alias.start: alias for alias in (*change(file), *file.broken_aliases())}
        if not aliases:
            return file.result()
        file.changes.clear()
        for alias in aliases.values():
            file.put(alias.start, alias.end, flow(alias))
        text = file.result()


def _same(first: Node, second: Node) -> bool:
    if isinstance(first, Collection) and isinstance(second, Collection):
        alike = first.is_mapping == second.is_mapping and len(first.children) == len(second.children)
        return alike and all(map(_same, first.children, second.children))
    return isinstance(first, Scalar) and isinstance(second, Scalar) and first.text == second.text


def _entries(node: Node | None, top: bool = False) -> Entries:
    pairs = node.pairs() if isinstance(node, Collection) and node.is_mapping else []
    names = (folded(key.text) if isinstance(key, Scalar) else "" for key, _ in pairs)
    return {RULE_FILE.key(name) if top else name: pair for name, pair in zip(names, pairs, strict=True)}


def _rules(root: Node) -> dict[str, Node]:
    rules = _entries(root, top=True)["rules"][1]
    assert isinstance(rules, Collection)
    ids = (_entries(rule)["id"][1] for rule in rules.children)
    return {
        folded(i.text): rule for i, rule in zip(ids, rules.children, strict=True) if isinstance(i, Scalar)
    }


class _Merge:
    """Each step has a node of the file, and the same node as written afresh before and after the change."""

    def __init__(self, file: Splicer, fresh: Splicer, figures: set[str]) -> None:
        self.file, self.fresh, self.figures = file, fresh, figures
        self.aliases: list[Node] = []

    def top(self, before: Node) -> list[Node]:
        root = self.file.root
        assert isinstance(root, Collection)
        own, old, new = (_entries(node, top=True) for node in (root, before, self.fresh.root))
        own_rules, old_rules, new_rules = map(_rules, (root, before, self.fresh.root))
        for name in (name for name in own_rules if name in new_rules):
            self.value(own_rules[name], old_rules[name], new_rules[name])
        old["rules"] = new["rules"]
        # Loading passes over the figures of findings that are gone, so those are compared as written.
        old = {name: entry for name, entry in old.items() if name not in self.figures}
        old |= {name: entry for name, entry in own.items() if name in self.figures}
        first_figures = [name for name in new if name in self.figures and self.figures.isdisjoint(own)]
        if root.flow or not first_figures:
            new |= {name: new.pop(name) for name in list(new) if name in self.figures and name not in own}
            self.mapping(root, own, old, new)
            return self.aliases
        lines = [line for name in first_figures for line in self.fresh.lines(*new.pop(name))]
        self.mapping(root, own, old, new)
        closed = re.search(r"(?m)^\.\.\.", self.file.text[root.end :])
        end = self.file.end(root) if closed else len(self.file.text.rstrip())
        self.file.add_lines(end, self.file.column(root.children[0]), ["", FIGURES_COMMENT, *lines])
        return self.aliases

    def value(self, own: Node, old: Node | None, new: Node) -> bool:
        """False if the node cannot be changed where it stands, and its whole entry must be written anew."""
        if old is not None and _same(old, new):
            return True
        if isinstance(own, Scalar):
            self.file.put(own.start, self.file.end(own), f" {flow(new)}" if own.blank else flow(new))
            return True
        if not (isinstance(own, Collection) and isinstance(new, Collection)):
            return False
        if own.origin:
            self.aliases.append(own)
            return True
        if own.is_mapping and new.is_mapping:
            self.mapping(own, _entries(own), _entries(old), _entries(new))
            return True
        both_lists = not own.is_mapping and not new.is_mapping
        return both_lists and isinstance(old, Collection) and self.values(own, old, new)

    def values(self, own: Collection, old: Collection, new: Collection) -> bool:
        """A list whose items change in place, and which may grow at its end."""
        if not 0 < len(own.children) == len(old.children) <= len(new.children):
            return False
        for nodes in zip(own.children, old.children, new.children, strict=False):
            self.value(*nodes)
        last, added = own.children[-1], [flow(node) for node in new.children[len(own.children) :]]
        if added and own.flow:
            self.file.put(last.end, last.end, "".join(f", {text}" for text in added))
        elif added:
            line = self.file.text[self.file.line_start(last.start) : last.start]
            self.file.add_lines(last.end, len(line) - len(line.lstrip()), [f"- {text}" for text in added])
        return True

    def mapping(self, node: Collection, own: Entries, old: Entries, new: Entries) -> None:
        kept = [name for name in own if name in new or name not in old]
        for place, (name, (key, value)) in enumerate(own.items()):
            if name in new:
                if not self.value(value, old[name][1] if name in old else None, new[name][1]):
                    self.replace(node, key, value, new[name])
            elif name in old and node.flow:
                self.file.remove_flow_entry(
                    node, place, leading=not kept or own[kept[0]][0].start > key.start
                )
            elif name in old:
                self.file.replace_entry(key, value)
        after, separator = own[kept[-1]][1] if kept else None, ""
        for name, entry in new.items():
            if name in own:
                after = own[name][1]
            elif name not in old or not _same(old[name][1], entry[1]):
                self.add(node, after, entry, separator)
                separator = ", "

    def replace(self, node: Collection, key: Node, value: Node, entry: tuple[Node, Node]) -> None:
        if not node.flow:
            self.file.replace_entry(key, value, self.fresh.lines(*entry))
            return
        comments = self.file.comments(value.start, value.end, [value])
        margin = " " * (self.file.column(key) + 1)
        self.file.put(value.start, value.end, "".join(f"{c}\n{margin}" for c in comments) + flow(entry[1]))

    def add(self, node: Collection, after: Node | None, entry: tuple[Node, Node], separator: str) -> None:
        if node.flow:
            at = after.end if after else node.end - 1
            self.file.put(at, at, f"{', ' if after else separator}{flow(entry[0])}: {flow(entry[1])}")
        else:
            column = self.file.column(node.children[0])
            self.file.add_lines(self.file.end(after or node), column, self.fresh.lines(*entry))


@dataclass(frozen=True)
class _Item:
    """A rule of a block list, with the comments above it and those indented under it."""

    span: Span
    gap: str
    """The line breaks before it."""
    text: str


def _arrange_rules(file: Splicer, fresh: Splicer) -> list[Node]:
    """Take out, put in and move whole rules."""
    assert isinstance(file.root, Collection)
    key, section = _entries(file.root, top=True)["rules"]
    own, new = _rules(file.root), _rules(fresh.root)
    if [name for name in own if name in new] != [name for name in new if name in own]:
        file.disturbed.append(Span(section.start, section.end))
    file.disturbed += [Span(rule.start, rule.end) for name, rule in own.items() if name not in new]
    if not file.root.flow and not (own and new):
        file.replace_entry(key, section, fresh.lines(*_entries(fresh.root)["rules"]))
    elif is_flow(section):
        _arrange_flow(file, section, own, new)
    else:
        _arrange_block(file, fresh, file.line_end(key.end), own, new)
    return []


def _arrange_flow(file: Splicer, section: Node, own: dict[str, Node], new: dict[str, Node]) -> None:
    lines, start = [], section.start
    comments: dict[str, list[str]] = {}
    for name, rule in own.items():
        if name in new:
            comments[name] = file.comments(start, rule.start, ())
        elif file.keeps_comments:
            lines += file.comments(start, rule.end, [rule])
        start = rule.end
    for name, rule in new.items():
        written = file.text[own[name].start : own[name].end] if name in own else flow(rule)
        lines += [*comments.get(name, ()), f"{written},"]
    lines += file.comments(start, section.end, ())
    margin = "\n" + " " * (file.column(next(iter(_entries(file.root).values()))[0]) + 2)
    file.put(section.start, section.end, f"[{margin}{margin.join([*lines, ']'])}", disturbs=False)


def _arrange_block(
    file: Splicer, fresh: Splicer, start: int, own: dict[str, Node], new: dict[str, Node]
) -> None:
    dash = re.compile(r"[\r\n]( *)-\s").search(file.text, start)
    margin = dash[1] if dash else ""
    items = _items(file, start, own, margin)
    first, last = items[next(iter(own))], items[next(reversed(own))]
    gap = last.gap if len(items) > 1 else "\n\n"
    written = []
    for name, rule in new.items():
        if name in items:
            written.append((gap if items[name] is first else items[name].gap, items[name].text))
        else:
            written.append((gap, f"{margin}- " + f"\n{margin}  ".join(fresh.lines(rule, rule))))
    for name in (name for name in own if name not in new):
        if file.keeps_comments and (comments := file.comments(*items[name].span, [own[name]])):
            heading = f"# Rule {flow(_entries(own[name])['id'][1])} was dropped. It had these comments:"
            written.append((gap, "\n".join(margin + line for line in (heading, *comments))))
    written[0] = (first.gap, written[0][1])
    file.put(start, last.span.end, "".join(gap + text for gap, text in written), disturbs=False)


def _items(file: Splicer, start: int, rules: dict[str, Node], margin: str) -> dict[str, _Item]:
    under = re.compile(rf"(?:(?:\r\n|[\r\n]){margin} +#[^\r\n]*)*")
    items = {}
    for name, rule in rules.items():
        end = file.line_end(file.end(rule))
        end = found.end() if (found := under.match(file.text, end)) else end
        body = file.line_start(end - len(file.text[start:end].lstrip()))
        items[name] = _Item(Span(start, end), file.text[start:body], file.text[body:end])
        start = end
    return items
