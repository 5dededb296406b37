"""How the diagnoses stand against each other: the ranking, what counted for and against, and why not."""

from collections.abc import Iterator
from dataclasses import replace

from whydx.inference.explain.explanation import Candidate, Explanation, ShownRule
from whydx.views.document import Block, Cell, Entries, Entry, Figure, Paragraph, Table
from whydx.views.render.charts import Bar, bar_chart
from whydx.views.wording import Words

MOST_LISTED = 6
MOST_BARS = 14


def first_fired(explanation: Explanation) -> str | None:
    """The id of the earliest diagnosing rule in the file that fired."""
    return next((rule.id for rule in explanation.fired if rule.diagnosis), None)


def outlook(explanation: Explanation, candidate: Candidate, words: Words) -> str:
    if candidate.diagnosis == explanation.diagnosis:
        return words("leads")
    return words("possible" if candidate.possible else "excluded")


def ranking(explanation: Explanation, words: Words) -> list[Block]:
    method, stated = explanation.rule_file.method, explanation.probability is not None
    weights = {rule.id: rule.weight or 0 for rule in explanation.fired}
    averaged = stated and any(c.open for c in explanation.ranking)

    def probability(value: float | None) -> Figure:
        in_excel = f'[>0.99]"{words.probability(1)}";[<0.01]"{words.probability(0)}";0%'
        return Figure(words.probability(value or 0), value or 0, True, in_excel)

    def cells(c: Candidate) -> Iterator[tuple[str, Cell]]:
        yield "diagnosis", c.title
        if stated:
            yield "probability", probability(c.probability)
        if method == "points":
            terms = [f"{rule} {words.points(weights[rule], '+')}" for rule in c.fired]
            yield "sum", Figure(words.points(c.total), c.total)
            yield "made_of", ", ".join([f"{words('base')} {words.points(c.base)}", *terms])
        elif method != "first-match":
            yield "score", Figure(words.number(c.total, ".2f"), c.total)
        if averaged:
            change = (c.probability or 0) - (c.from_fired or 0)
            yield "from_fired", probability(c.from_fired)
            yield "from_open", Figure(f"{change:+z.0%}", change, share=True)
        if not stated and explanation.status != "unfamiliar":
            yield "outlook", outlook(explanation, c, words)

    rows = [dict(cells(candidate)) for candidate in explanation.ranking]
    how = [f"how_{method}", *[f"how_probable_{method}"] * stated, *["how_open"] * averaged]
    if not stated and explanation.status != "unfamiliar":
        how.append("no_probability")
    return [
        Table([words(key) for key in rows[0]], [list(row.values()) for row in rows]),
        Paragraph(" ".join(map(words, how)), "muted"),
    ]


def balance(explanation: Explanation, words: Words) -> list[Block]:
    """A bar for each fired rule: to the right if it helps the leading diagnosis, else to the left."""
    leading, method = explanation.ranking[0], explanation.rule_file.method
    measure = {"points": "points", "first-match": "confidence"}.get(method, "weight")

    def bar(rule: ShownRule, size: float) -> Bar:
        value = size if rule.diagnosis == leading.diagnosis else -size
        if measure == "points":
            text = words.points(value, "+")
        else:
            text = words.percent(size) if measure == "confidence" else words.number(size, ".2f")
        return Bar(f"{rule.id} ({rule.then}): {words.all_of(rule.conditions, in_case=False)}", value, text)

    sizes = [(r, r.confidence if measure == "confidence" else r.weight) for r in explanation.fired]
    bars = [bar(rule, size) for rule, size in sizes if size]
    if not bars:
        return []
    shown = sorted(sorted(bars, key=lambda bar: -abs(bar.value))[:MOST_BARS], key=lambda bar: -bar.value)
    caption = words(f"balance_{measure}", diagnosis=leading.title)
    if len(shown) < len(bars):
        caption += " " + words("strongest_shown", count=len(shown), total=len(bars))
    sides = words("for", diagnosis=leading.title), words("against")
    rows: list[dict[str, Cell]] = [
        {
            "rule": bar.label,
            "counts": sides[bar.value < 0],
            measure: Figure(
                bar.text, bar.value if measure == "points" else abs(bar.value), measure == "confidence"
            ),
        }
        for bar in shown
    ]
    return [replace(bar_chart(caption, shown, sides=sides), table=words.table(rows))]


def why_not(explanation: Explanation, words: Words) -> list[Block]:
    if explanation.diagnosis is None or len(explanation.ranking) < 2:
        return []
    reasons = {c.diagnosis: list(_reasons(explanation, c, words)) for c in explanation.ranking[1:]}
    entries = [
        Entry(c.title, first, rest)
        for c in explanation.ranking[1:]
        for first, *rest in [reasons[c.diagnosis] or [_without_rules(explanation, words)]]
    ]
    return [Entries(entries)]


def _reasons(explanation: Explanation, candidate: Candidate, words: Words) -> Iterator[str]:
    def listed(key: str, rules: list[str]) -> list[str]:
        return [words(key, rules=words.series(rules, most=MOST_LISTED), first=first)] if rules else []

    first = first_fired(explanation)
    if explanation.rule_file.method != "first-match":
        negative = {rule.id for rule in explanation.fired if (rule.weight or 0) < 0}
        yield from listed("outweighed", [rule for rule in candidate.fired if rule not in negative])
        yield from listed("counted_against", [rule for rule in candidate.fired if rule in negative])
    elif first in candidate.fired:
        yield words("overtaken", rule=first)
    else:
        yield from listed("outranked", candidate.fired)
    for rule in candidate.ruled_out:
        failed = [condition for condition in rule.conditions if condition.state == "failed"]
        yield words("needs", rule=rule.id, conditions=words.all_of(failed))
    yield from listed("still_open" if candidate.possible else "too_weak", candidate.open)


def _without_rules(explanation: Explanation, words: Words) -> str:
    """Why not a diagnosis that has no rule fired, ruled out or, among those that could still count, open."""
    first = first_fired(explanation)
    if explanation.rule_file.method == "first-match" and first:
        return words("too_late", first=first)
    return words("no_rules")
