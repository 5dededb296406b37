"""The fired rules that matter most, as many as there is room for on one screen."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, zip_longest

from whydx.inference.explain.explanation import CONVINCING, Explanation, ShownRule
from whydx.views.document import Block, Entries, Entry, Paragraph, Section
from whydx.views.wording import Words

COLUMNS, LINES = 80, 24
MOST_PER_HEADING = 4
SELDOM_RIGHT = 0.1
_HEADINGS = ("because", "rules_fired", "against_it", "against_others", "for_others", "rules_conflict")

Reason = tuple[str, ShownRule]
"""A rule under one of the headings."""


def height(blocks: Sequence[Block], indent: int = 0) -> int:
    """The lines that paragraphs and entries take on a terminal."""
    lines = 0
    for block in blocks:
        if isinstance(block, Paragraph):
            lines += len(textwrap.wrap(block.text, COLUMNS - indent))
        elif isinstance(block, Entries):
            margin = indent + block.margin
            texts = [text for entry in block.entries for text in (entry.text, *entry.details)]
            lines += sum(len(textwrap.wrap(text, COLUMNS - margin)) for text in texts)
            lines += sum(len(entry.label) + 2 > block.margin for entry in block.entries)
    return lines


def main_reasons(explanation: Explanation, words: Words, room: int) -> tuple[list[Section], int]:
    """Their sections, and how many fired rules are left out. The essential ones stand even without room."""
    essential, optional = (_named if explanation.diagnosis else _unnamed)(explanation)
    chosen = list({rule.id: (heading, rule) for heading, rule in essential}.values())
    for heading, rule in optional:
        crowded = sum(taken == heading for taken, _ in chosen) >= MOST_PER_HEADING
        if crowded or any(rule.id == taken.id for _, taken in chosen):
            continue
        sections = _sections(explanation, [*chosen, (heading, rule)], words)
        if sum(1 + height(section.blocks, 2) for section in sections) > room:
            break
        chosen.append((heading, rule))
    shown = {rule.id for _, rule in chosen}
    left_out = [r for r in explanation.fired if r.kind in ("diagnosis", "exclusion") and r.id not in shown]
    return _sections(explanation, chosen, words), len(left_out)


def _named(explanation: Explanation) -> tuple[list[Reason], Iterator[Reason]]:
    """The best reason for the diagnosis and the worst against it; then some of each kind, in turn."""
    leading, *rivals = explanation.ranking
    because = _under("because", _worth_telling(explanation.rules_for(leading)))
    against = _under("against_it", explanation.rules_against(leading))
    # An excluded diagnosis is ranked last, but the rule that excludes it is the first thing to say.
    excluded = sorted((c for c in rivals if c.excluded), key=lambda c: not explanation.rules_for(c))
    against_others = [rule for c in (*excluded, *rivals) for rule in explanation.rules_against(c)[:1]]
    if not because and not against_others:
        against_others = [rule for c in rivals for rule in c.ruled_out[:1]]
    flagged = {flag.diagnosis for flag in explanation.flagged}
    serious = [c for c in rivals if c.diagnosis in flagged]
    serious += [c for c in rivals if c.notable or (c.shown is None and not c.excluded)]
    for_others = _under("for_others", [rule for c in serious for rule in explanation.rules_for(c)[:1]])
    others = _under("against_others", against_others)
    essential = [*(because or others)[:1], *against[:1]]
    minor = _under(
        "for_others", [rule for c in rivals if not c.excluded for rule in explanation.rules_for(c)]
    )
    return essential, chain(_in_turn(for_others, because[1:], others, against[1:]), minor)


def _unnamed(explanation: Explanation) -> tuple[list[Reason], Iterator[Reason]]:
    """The rules that contradict each other, or else the best reason for each of the likeliest diagnoses."""
    if explanation.withheld == "conflict":
        decided = {rule.diagnosis for rule in explanation.fired if rule.decides}
        clashing = [r for r in explanation.fired if r.decides or decided & set(r.excludes)]
        return _under("rules_conflict", clashing or [r for r in explanation.fired if r.excludes]), iter(())
    if explanation.withheld in ("no_sign", "nothing_fits"):
        return [], iter(())
    first = [explanation.points_to] if explanation.withheld in ("disputed", "unfamiliar") else []
    first += [explanation.leading, *(flag.diagnosis for flag in explanation.flagged)]
    ranking = sorted(
        filter(explanation.worth_listing, explanation.ranking),
        key=lambda c: (*first, c.diagnosis).index(c.diagnosis),
    )
    likely = [c for c in ranking if c.diagnosis in first or c.shown is None or c.shown >= 0.01 or c.notable]
    rules = [_under("rules_fired", explanation.rules_for(c)) for c in likely if not c.excluded]
    rules = [own for own in rules if own][:MOST_PER_HEADING]
    rules.append(_under("rules_fired", [r for c in ranking[:2] for r in explanation.rules_against(c)]))
    rules.append(_under("rules_fired", [rule for rule in explanation.fired if rule.excludes]))
    return [*chain(*rules)][:1], _in_turn(*rules)


def _worth_telling(rules: Sequence[ShownRule]) -> list[ShownRule]:
    """Beside a convincing reason, one that is seldom right would only distract."""
    convinced = any((rule.confidence or 0) >= CONVINCING for rule in rules)
    return [
        r for r in rules if not convinced or r.decides or r.confidence is None or r.confidence >= SELDOM_RIGHT
    ]


def _under(heading: str, rules: Sequence[ShownRule]) -> list[Reason]:
    return [(heading, rule) for rule in rules]


def _in_turn(*lists: list[Reason]) -> Iterator[Reason]:
    return filter(None, chain(*zip_longest(*lists)))


def _sections(explanation: Explanation, chosen: Sequence[Reason], words: Words) -> list[Section]:
    entries: dict[str, list[Entry]] = {heading: [] for heading in _HEADINGS}
    derived: set[str] = set()
    for place, (heading, rule) in enumerate(chosen):
        entries[heading].append(_entry(explanation, rule, heading, place == 0, derived, words))
    shown = {rule.id for _, rule in chosen}
    if entries["because"] and explanation.rule_file.method == "points":
        rest = [
            rule
            for rule in _worth_telling(explanation.rules_for(explanation.ranking[0]))
            if rule.id not in shown
        ]
        if rest and not chosen[0][1].decides:
            entries["because"].append(_in_brief(rest, words))
    return [Section(words(heading), [Entries(listed)]) for heading, listed in entries.items() if listed]


def _in_brief(rules: Sequence[ShownRule], words: Words) -> Entry:
    """Points add up, so a verdict may rest on many weak rules. Those that have no room are at least named."""
    texts = [words.all_of(rule.conditions, in_case=False) for rule in rules]
    fitting = max(sum(length <= 1.5 * COLUMNS for length in accumulate(len(text) + 2 for text in texts)), 1)
    more = [words("more", count=len(texts) - fitting)] if fitting < len(texts) else []
    return Entry(words("also_for_it"), "; ".join([*texts[:fitting], *more]))


def _entry(
    explanation: Explanation, rule: ShownRule, heading: str, first: bool, derived: set[str], words: Words
) -> Entry:
    text = words.all_of(rule.conditions)
    if any(condition.state == "failed" for condition in rule.conditions):
        return Entry(rule.id, needs(rule, words), is_rule=True)
    details = list(_derivations(explanation, rule, derived, words))
    if details and len(rule.conditions) == 1 and details[0].startswith(text):
        text = details.pop(0)
    figures = words.figures(rule, "sentence" if first else "short")
    if rule.against and rule.matched:
        return Entry(rule.id, f"{text}: {figures}", details, is_rule=True)
    if rule.confidence is None:
        figures = "; ".join(filter(None, (words.weight(rule, explanation.rule_file.method), figures)))
    if heading != "because" or rule.decides:
        text += f": {words.conclusion(rule)}"
    return Entry(rule.id, text, [*filter(None, (*details, figures))], is_rule=True)


def needs(rule: ShownRule, words: Words) -> str:
    """What a rule that is ruled out would have needed."""
    failed = [condition for condition in rule.conditions if condition.state == "failed"]
    return words("needs", diagnosis=rule.then, conditions=words.all_of(failed))


def _derivations(explanation: Explanation, rule: ShownRule, told: set[str], words: Words) -> Iterator[str]:
    """How the rule's derived findings follow from the answers, unless that has been told."""
    behind = [condition.derived_by[0] for condition in rule.conditions if condition.derived_by]
    for step in explanation.fired:
        if step.id in behind and step.id not in told:
            told.add(step.id)
            yield words(
                "derived_from", finding=words.conclusion(step), conditions=words.all_of(step.conditions)
            )
            yield from _derivations(explanation, step, told, words)
