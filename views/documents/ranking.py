"""The details of a result: the sums of points, why not each other diagnosis, and what could alter it."""

from collections.abc import Iterator
from itertools import islice

from whydx.inference.explain.explanation import Candidate, Explanation, ShownRule
from whydx.views.document import Block, Cell, Entries, Entry, Figure, Paragraph, Table
from whydx.views.documents.reasons import needs
from whydx.views.render.charts import Bar, bar_chart
from whydx.views.wording import Words

MOST_LISTED = 6
MOST_BARS = 14


def _outlook(explanation: Explanation, candidate: Candidate, words: Words) -> str:
    if candidate.diagnosis == explanation.diagnosis:
        return words("leads")
    return words("ruled_out" if candidate.excluded else "possible" if candidate.possible else "excluded")


def ranking(explanation: Explanation, words: Words) -> list[Block]:
    method, stated = explanation.rule_file.method, explanation.probability is not None
    weights = {rule.id: rule.weight for rule in explanation.fired if rule.weight is not None}
    decided = any(rule.decides for rule in explanation.fired)
    # A score that rests on an edited rule's old counts is not shown.
    scored = method in ("cmar", "cpar") and not any(rule.figures == "stale" for rule in explanation.fired)
    in_excel = f'[>0.99]"{words.probability(1)}";[<0.01]"{words.probability(0)}";0%'

    def cells(c: Candidate) -> Iterator[tuple[str, Cell]]:
        yield "diagnosis", c.title
        if stated:
            figure = Figure(words.probability(c.shown or 0), c.shown or 0, True, in_excel)
            cell = words("ruled_out") if c.excluded else words("too_few_cases") if c.overstated else figure
            yield "estimate_column" if explanation.estimated else "probability", cell
        elif explanation.status != "unfamiliar" and explanation.withheld != "conflict":
            yield "outlook", _outlook(explanation, c, words)
        if method == "points":
            terms = [f"{rule} {words.points(weights[rule], '+')}" for rule in c.fired if rule in weights]
            yield "sum", "" if c.excluded else Figure(words.points(c.total), c.total)
            yield (
                "made_of",
                "" if c.excluded else "; ".join([f"{words('base')} {words.points(c.base)}", *terms]),
            )
        elif scored:
            yield "score", Figure(words.number(c.total, ".2f"), c.total)

    how = [f"how_{method}"]
    if stated:
        how.append("how_estimated" if explanation.estimated else f"how_probable_{method}")
    elif decided:
        how.append("how_decided")
    elif explanation.status != "unfamiliar" and explanation.withheld != "conflict":
        how.append("no_probability")
    rows = [dict(cells(candidate)) for candidate in explanation.ranking]
    return [
        Paragraph(" ".join(map(words, how)), "muted"),
        Table([words(key) for key in rows[0]], [list(row.values()) for row in rows]),
    ]


def balance(explanation: Explanation, words: Words) -> list[Block]:
    """A bar for each fired rule: to the right if it helps the leading diagnosis, else to the left."""
    leading, method = explanation.ranking[0], explanation.rule_file.method
    measure = {"points": "points", "first-match": "confidence"}.get(method, "weight")

    def bar(rule: ShownRule, size: float) -> Bar:
        if measure == "points":
            text = words.points(size, "+")
        else:
            text = words.percent(size) if measure == "confidence" else words.number(size, ".2f")
        label = f"{rule.id} ({words.conclusion(rule)}): {words.all_of(rule.conditions, in_case=False)}"
        return Bar(label, size if rule.diagnosis == leading.diagnosis else -size, text)

    # Rules about diagnoses far behind would crowd out those that made the difference.
    contending = {c.diagnosis for c in explanation.ranking[:MOST_LISTED] if not c.excluded}
    rules = [rule for rule in explanation.fired if rule.diagnosis in contending]
    sizes = [(rule, rule.confidence if measure == "confidence" else rule.weight) for rule in rules]
    strongest = sorted((bar(rule, size) for rule, size in sizes if size), key=lambda bar: -abs(bar.value))
    shown = sorted(strongest[:MOST_BARS], key=lambda bar: -bar.value)
    if not shown or any(rule.decides for rule in explanation.fired):
        return []
    caption = words(f"balance_{measure}", diagnosis=leading.title)
    if len(shown) < (total := sum(rule.kind == "diagnosis" for rule in explanation.fired)):
        caption += " " + words("strongest_shown", count=len(shown), total=total)
    return [bar_chart(caption, shown, sides=(words("for", diagnosis=leading.title), words("against")))]


def why_not(explanation: Explanation, words: Words) -> list[Block]:
    """Three reasons for each of the nearest rivals, and one for each of the rest."""
    if explanation.diagnosis is None or len(explanation.ranking) < 2:
        return []
    entries, fired = [], [rule.id for rule in explanation.fired]
    for place, candidate in enumerate(explanation.ranking[1:]):
        reasons = list(islice(_reasons(explanation, candidate, words), 3 if place < MOST_LISTED else 1))
        first, *rest = reasons or [words("none_fired_for_it")]
        entries.append(
            Entry(candidate.title, first, rest, cites={*fired, *(r.id for r in candidate.ruled_out)})
        )
    return [Entries(entries)]


def _reasons(explanation: Explanation, candidate: Candidate, words: Words) -> Iterator[str]:
    against, own = explanation.rules_against(candidate), explanation.rules_for(candidate)
    for rule in against[:2]:
        if rule.excludes:
            yield words("ruled_out_by", rule=_cited(rule, words))
            return
        said = words.figures(rule, "short") if rule.matched else words.weight(rule, "points")
        yield f"{_cited(rule, words)}: {said}"
    rare = candidate.rare_answer
    if rare and not any(c.finding == rare.condition.finding for rule in against[:2] for c in rule.conditions):
        counts = words("of", part=rare.count, whole=rare.cases)
        yield words(
            "rare_answer", answer=words.standing(rare.condition), counts=counts, diagnosis=candidate.title
        )
    if own:
        yield words(
            "for_it_but", rule=_cited(own[0], words), but=_outweighed(explanation, candidate, own[0], words)
        )
    elif candidate.ruled_out and not candidate.ruled_out[0].against:
        yield f"{needs(candidate.ruled_out[0], words)} [{candidate.ruled_out[0].id}]"


def _cited(rule: ShownRule, words: Words) -> str:
    return f"{words.all_of(rule.conditions)} [{rule.id}]"


def _outweighed(explanation: Explanation, candidate: Candidate, own: ShownRule, words: Words) -> str:
    """Why a diagnosis with a fired rule of its own is not the verdict."""
    leading, method = explanation.ranking[0], explanation.rule_file.method
    best = next(iter(explanation.rules_for(leading)), None)
    if best and best.decides:
        return words("overruled", rule=_cited(best, words))
    if best and method == "first-match" and explanation.fired.index(best) < explanation.fired.index(own):
        return words("outranked", rule=_cited(best, words))
    if candidate.total >= leading.total:
        return words("overtaken")
    if method == "points":
        return words(
            "fewer_points",
            own=words.points(candidate.total),
            leader=words.points(leading.total),
            diagnosis=leading.title,
        )
    return words("lower_score", diagnosis=leading.title)


def unknown(explanation: Explanation, words: Words) -> list[Block]:
    blocks: list[Block] = []
    if declined := [answer.title for answer in explanation.answers if answer.value is None]:
        blocks.append(Paragraph(words("declined", findings="; ".join(declined))))
    if missing := [answer.title for answer in explanation.missing]:
        blocks.append(Paragraph(words("missing", findings=words.series(missing, most=2 * MOST_LISTED))))
    return blocks


def counterfactual(explanation: Explanation, words: Words) -> list[Block]:
    point = explanation.tipping_point
    if point is None:
        return []
    changes = [
        words("change", finding=c.title, new=words.value(c.new), old=words.value(c.old))
        for c in point.changes
    ]
    key = "tipping_smallest" if point.smallest else "tipping_found"
    return [Paragraph(words(key, changes=words("also").join(changes), diagnosis=point.title))]
