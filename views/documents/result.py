"""A consultation's explanation as a document."""

from collections.abc import Iterator, Sequence

from whydx.inference.explain.explanation import Alert, Candidate, Explanation, ShownRule
from whydx.inference.saved import SavedConsultation
from whydx.views.document import Block, Cell, Document, Entries, Entry, Figure, Paragraph, Section, Table
from whydx.views.documents.ranking import MOST_LISTED, balance, first_fired, ranking, why_not
from whydx.views.wording import Words


def consultation_document(saved: SavedConsultation) -> Document:
    explanation, rule_file = saved.explanation, saved.explanation.rule_file
    words = Words(rule_file.language)
    answers = [Section(words("answers"), _answers(explanation, words), on_terminal=False)]
    return Document(
        rule_file.name or words("untitled"),
        [*verdict_sections(explanation, words), *reason_sections(explanation, words)]
        + answers * bool(explanation.answers),
        rule_file.description,
        [
            words("disclaimer"),
            words("made_from", date=saved.date, file=rule_file.file, digest=rule_file.digest),
        ],
        rule_file.language,
        {**saved.to_dict(), "disclaimer": words("disclaimer")},
    )


def result_sections(explanation: Explanation, words: Words) -> list[Section]:
    """What fits one screen: alerts and flags, the verdict, and its main reasons."""
    return verdict_sections(explanation, words)


def detail_sections(explanation: Explanation, words: Words) -> list[Section]:
    """The rest, which is shown on request."""
    return reason_sections(explanation, words)


def urgent_blocks(explanation: Explanation, words: Words) -> list[Block]:
    """The raised alerts, the flagged diagnoses, and the alerts that are not ruled out."""
    return [block for alert in explanation.alerts for block in alert_blocks(alert, words)]


def verdict_sections(explanation: Explanation, words: Words) -> list[Section]:
    """The alerts, if there are any, and then the verdict."""
    alerts = [block for alert in explanation.alerts for block in alert_blocks(alert, words)]
    return [Section("", blocks) for blocks in (alerts, _verdict(explanation, words)) if blocks]


def reason_sections(explanation: Explanation, words: Words) -> list[Section]:
    sections = [
        *_fired(explanation, words),
        Section(words("balance"), balance(explanation, words), on_terminal=False),
        Section(words("ranking"), ranking(explanation, words)),
        Section(words("why_not"), why_not(explanation, words)),
        Section(words("unknown"), _unknown(explanation, words), _anything_unknown(explanation)),
        Section(words("tipping"), _tipping(explanation, words)),
    ]
    return [section for section in sections if section.blocks]


def alert_blocks(alert: Alert, words: Words) -> list[Paragraph]:
    raised, conditions = alert.state == "raised", words.all_of(alert.conditions)
    return [
        Paragraph(words(alert.state, message=alert.message), "alert" if raised else "warning"),
        Paragraph(
            words("alert_because" if raised else "alert_if", rule=alert.id, conditions=conditions), "muted"
        ),
    ]


def rule_entry(rule: ShownRule, method: str, words: Words, in_case: bool = True) -> Entry:
    weight = words.weight(rule, method)
    details = [words.figures(rule), *words.remarks(rule)]
    return Entry(
        rule.id,
        words.rule(rule, in_case) + (f" ({weight})" if weight else ""),
        [*filter(None, details)],
        True,
    )


def rule_entries(rules: Sequence[ShownRule], method: str, words: Words, in_case: bool = True) -> Entries:
    """Rules in plain words and, for a spreadsheet, with each figure in a column of its own."""

    def cells(rule: ShownRule) -> dict[str, Cell]:
        weight = "" if rule.weight is None else Figure(words.points(rule.weight), rule.weight)
        counts = {"correct": rule.correct, "matched": rule.matched, "total": rule.total}
        return {
            "rule": rule.id,
            "if": words.all_of(rule.conditions, in_case),
            "then": words.conclusion(rule),
            "points" if method == "points" else "weight": weight,
            "support": words.share(rule.support),
            "confidence": words.share(rule.confidence),
            **{key: "" if count is None else count for key, count in counts.items()},
            "remarks": "; ".join(filter(None, [words.caveat(rule), *words.remarks(rule)])),
        }

    rows = [cells(rule) for rule in rules]
    return Entries([rule_entry(rule, method, words, in_case) for rule in rules], words.table(rows))


def candidate_text(candidate: Candidate, words: Words) -> str:
    if candidate.probability is None:
        return candidate.title
    return f"{candidate.title} ({words.probability(candidate.probability)})"


def _verdict(explanation: Explanation, words: Words) -> list[Block]:
    leading, named = explanation.ranking[0], explanation.diagnosis is not None
    status = words("status_line", status=words(explanation.status))
    if named and explanation.probability is not None:
        status += ", " + words("probability_line", probability=words.probability(explanation.probability))
    sentences = (_why_named if named else _why_unnamed)(explanation, words)
    heading = words("named", diagnosis=leading.title) if named else words("not_named")
    blocks: list[Block] = [Paragraph(heading, "verdict"), Paragraph(" ".join([f"{status}.", *sentences]))]
    if explanation.probability is not None and explanation.rule_file.fit != "fitted":
        blocks.append(Paragraph(words(f"fit_{explanation.rule_file.fit}"), "warning"))
    if explanation.advice:
        blocks.append(Paragraph(words("advice", advice=explanation.advice)))
    return blocks


def _why_named(explanation: Explanation, words: Words) -> Iterator[str]:
    rivals = words.series([c.title for c in explanation.ranking[1:] if c.possible], "or", MOST_LISTED)
    yield words(f"{explanation.status}_means", rivals=rivals)
    rule = next((rule for rule in explanation.fired if rule.id == explanation.decided_by), None)
    if rule is None:
        yield words("remains")
    elif explanation.rule_file.method != "first-match":
        yield words("counted_most" if (rule.weight or 0) > 0 else "no_points_added", rule=rule.id)
    elif rule.id != first_fired(explanation):
        yield words("behind_another", rule=rule.id, first=first_fired(explanation))
    else:
        yield words("decided_by" if explanation.status == "settled" else "first_so_far", rule=rule.id)


def _why_unnamed(explanation: Explanation, words: Words) -> Iterator[str]:
    leading, stated = explanation.ranking[0], explanation.probability is not None
    likely = [c for c in explanation.ranking if ((c.probability or 0) >= 0.01 if stated else c.possible)]
    if explanation.status == "unfamiliar":
        yield words("unfamiliar_means")
        likely = [c for c in explanation.ranking if c is leading or c.possible or c.fired]
    elif all(answer.value is None for answer in explanation.answers):
        yield words("nothing_known")
    elif not any(c.possible for c in explanation.ranking):
        yield words("nothing_applies")
    elif not leading.fired and ((leading.probability or 0) > 0.5 if stated else len(likely) == 1):
        yield words("none_fired", diagnosis=leading.title)
    else:
        yield words("undecided_means")
    if explanation.unusual:
        unusual = [words("is", finding=answer.title, values=answer.shown) for answer in explanation.unusual]
        yield words("unusual", answers="; ".join(unusual))
    if likely:
        texts = [candidate_text(c, words) if stated else c.title for c in likely]
        yield words("candidates", candidates=words.series(texts, most=MOST_LISTED))


def _fired(explanation: Explanation, words: Words) -> list[Section]:
    def group(rule: ShownRule) -> str:
        if explanation.diagnosis is None:
            return "rules_fired"
        if rule.diagnosis != explanation.diagnosis:
            return "rules_elsewhere"
        return "rules_against" if (rule.weight or 0) < 0 else "rules_for"

    rules = sorted((r for r in explanation.fired if r.diagnosis), key=lambda rule: -abs(rule.weight or 0))
    groups = {
        key: [rule for rule in rules if group(rule) == key]
        for key in ("rules_for", "rules_against", "rules_elsewhere", "rules_fired")
    }
    groups["rules_derived"] = [rule for rule in explanation.fired if rule.kind == "derived"]
    title, method = explanation.ranking[0].title, explanation.rule_file.method
    return [
        Section(words(key, diagnosis=title), [rule_entries(members, method, words)])
        for key, members in groups.items()
        if members
    ]


def _anything_unknown(explanation: Explanation) -> bool:
    return bool(explanation.missing) or any(answer.value is None for answer in explanation.answers)


def _unknown(explanation: Explanation, words: Words) -> list[Block]:
    blocks: list[Block] = []
    if declined := [answer.title for answer in explanation.answers if answer.value is None]:
        blocks.append(Paragraph(words("declined", findings=words.series(declined))))
    if explanation.missing:
        entries = [
            Entry(m.title, words("still_open", rules=words.series(m.rules, most=MOST_LISTED)))
            for m in explanation.missing[:MOST_LISTED]
        ]
        blocks += [Paragraph(words("missing")), Entries(entries)]
    elif explanation.status == "settled":
        blocks.append(Paragraph(words("nothing_missing")))
    if rest := [m.title for m in explanation.missing[MOST_LISTED:]]:
        blocks.append(Paragraph(f"{words('more', count=len(rest))}: {', '.join(rest)}", "muted"))
    return blocks


def _tipping(explanation: Explanation, words: Words) -> list[Block]:
    point = explanation.tipping_point
    if point is None:
        return []
    changes = words.series([words("change", finding=c.title, new=c.new, old=c.old) for c in point.changes])
    key = "tipping_smallest" if point.smallest else "tipping_found"
    return [Paragraph(words(key, changes=changes, diagnosis=point.title))]


def _answers(explanation: Explanation, words: Words) -> list[Block]:
    rows: list[list[Cell]] = [
        [number, answer.question or answer.title, answer.shown or words("dont_know")]
        for number, answer in enumerate(explanation.answers, 1)
    ]
    return [Table(["#", words("question"), words("answer")], rows), Paragraph(words("not_asked"), "muted")]
