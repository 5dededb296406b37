"""A consultation's explanation as a document: one screen with the reason first, and then the details."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from whydx.inference.explain.explanation import (
    NOTABLE,
    Alert,
    Candidate,
    Explanation,
    Flag,
    GivenAnswer,
    ShownRule,
)
from whydx.inference.saved import SavedConsultation
from whydx.views.document import Block, Cell, Document, Entries, Entry, Figure, Paragraph, Section, Table
from whydx.views.documents.expected import cautions, record
from whydx.views.documents.ranking import balance, counterfactual, ranking, unknown, why_not
from whydx.views.documents.reasons import LINES, height, main_reasons
from whydx.views.wording import Words, capitalised

LIKELIEST = 4
MOST_OPEN_ALERTS = 3
LONGEST_HEADER = 300
"""A browser repeats a header on each sheet only while it is short. A longer note is also given whole."""
_OTHER_LINES = 5
"""Of a screen: two blank lines, how to see the details, the disclaimer, and the shell's prompt."""


def consultation_document(saved: SavedConsultation) -> Document:
    explanation, rule_file = saved.explanation, saved.explanation.rule_file
    words = Words(rule_file.language)
    labels = (("patient_line", saved.patient), ("note_line", saved.note))
    lines = [words(key, text=text) for key, text in labels if text]
    header = [textwrap.shorten(line, LONGEST_HEADER, placeholder=" …") for line in lines]
    cut_short = [Paragraph(line) for line in lines if len(line) > LONGEST_HEADER]
    origin = words("made_from", date=saved.date, file=rule_file.file, digest=rule_file.digest)
    sections = [
        *result_sections(explanation, words, height([Paragraph(line) for line in header])),
        Section("", cut_short, on_terminal=False),
        Section(words("answers_in_brief"), _answers_in_brief(explanation, words), on_terminal=False),
        Section(words("about_rules"), [*_record(explanation, words), Paragraph(origin, "muted")], False),
        *detail_sections(explanation, words),
        Section(words("answers"), _answers(explanation, words), on_terminal=False, detail=True),
    ]
    return Document(
        rule_file.name or words("untitled"),
        [section for section in sections if section.blocks],
        rule_file.description,
        [words("disclaimer")],
        rule_file.language,
        {**saved.to_dict(), "disclaimer": words("disclaimer")},
        header,
        saved.date,
    )


def result_sections(explanation: Explanation, words: Words, lines_taken: int = 0) -> list[Section]:
    """What fits one screen: alerts and flags, the verdict, and its main reasons."""
    head = [Section("", b) for b in (urgent_blocks(explanation, words), _verdict(explanation, words)) if b]
    closing = list(_closing(explanation, words))
    longest = Paragraph(" ".join([*closing, words("more_fired", count=len(explanation.fired))]))
    taken = lines_taken + sum(height(section.blocks) for section in head) + len(head) - 1 + height([longest])
    reasons, left_out = main_reasons(explanation, words, LINES - _OTHER_LINES - taken)
    if left_out and reasons:
        closing.append(words("one_more_fired") if left_out == 1 else words("more_fired", count=left_out))
    return [*head, *reasons, *([Section("", [Paragraph(" ".join(closing))])] if closing else [])]


def detail_sections(explanation: Explanation, words: Words) -> list[Section]:
    """The rest, which is shown on request."""
    alerts = [alert_blocks(alert, words) for alert in explanation.alerts if alert.state != "raised"]
    sections = [
        Section(words("alerts"), [*chain(*alerts)] if len(alerts) > 1 else []),
        Section(words("tipping"), counterfactual(explanation, words)),
        Section(words("unknown"), unknown(explanation, words)),
        Section(words("ranking"), ranking(explanation, words)),
        Section(words("balance"), balance(explanation, words), on_terminal=False),
        *_fired(explanation, words),
        Section(words("why_not"), why_not(explanation, words)),
    ]
    return [replace(section, detail=True) for section in sections if section.blocks]


def urgent_blocks(explanation: Explanation, words: Words) -> list[Block]:
    """The raised alerts, the flagged diagnoses, and the alerts that are not ruled out."""
    raised = [
        b for alert in explanation.alerts if alert.state == "raised" for b in alert_blocks(alert, words)
    ]
    flags = [flag_blocks(flag, words) for flag in explanation.flagged]
    if len(flags) > 1:
        flags = [*(blocks[:1] for blocks in flags), [Paragraph(words("flags_mean"), "muted")]]
    return [*raised, *chain(*flags), *_open_alerts(explanation, words)]


def _open_alerts(explanation: Explanation, words: Words) -> list[Paragraph]:
    """The more there are, the more briefly each is named. The details give them whole."""
    alerts = [alert for alert in explanation.alerts if alert.state != "raised"]
    if len(alerts) == 1:
        return alert_blocks(alerts[0], words)
    if len(alerts) <= MOST_OPEN_ALERTS:
        return [alert_blocks(alert, words)[0] for alert in alerts]
    openings = (re.split(r"[.!] ", alert.message)[0].rstrip(".") for alert in alerts)
    return [Paragraph(words("many_not_ruled_out", messages="; ".join(dict.fromkeys(openings))), "warning")]


def alert_blocks(alert: Alert, words: Words) -> list[Paragraph]:
    raised, conditions = alert.state == "raised", words.all_of(alert.conditions)
    return [
        Paragraph(words(alert.state, message=alert.message), "alert" if raised else "warning"),
        Paragraph(
            words("alert_because" if raised else "alert_if", rule=alert.id, conditions=conditions),
            "muted",
            alert.id,
        ),
    ]


def flag_blocks(flag: Flag, words: Words) -> list[Paragraph]:
    """The estimate itself is left out: the page may hold a probability for the same diagnosis."""
    return [
        Paragraph(words("flagged_line", diagnosis=flag.title, advice=flag.advice).rstrip(), "alert"),
        Paragraph(words("flag_means", share=words.percent(flag.flag_at)), "muted"),
    ]


def rule_entry(rule: ShownRule, method: str, words: Words, in_case: bool = True) -> Entry:
    weight = words.weight(rule, method)
    details = [*filter(None, [words.figures(rule), *words.remarks(rule)])]
    return Entry(
        rule.id, words.rule(rule, in_case) + (f" ({weight})" if weight else ""), details, is_rule=True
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
            "base_rate": words.share(None if rule.confidence is None else rule.base_rate),
            **{key: "" if count is None else count for key, count in counts.items()},
            "remarks": "; ".join(filter(None, [words.caveat(rule), *words.remarks(rule)])),
        }

    rows = [cells(rule) for rule in rules]
    return Entries([rule_entry(rule, method, words, in_case) for rule in rules], words.table(rows))


def candidate_text(candidate: Candidate, words: Words) -> str:
    if candidate.shown is None or candidate.overstated:
        return candidate.title
    return f"{candidate.title}, {words.probability(candidate.shown)}"


def _verdict(explanation: Explanation, words: Words) -> list[Block]:
    about = explanation.rule_file
    blocks = (_named if explanation.diagnosis else _unnamed)(explanation, words)
    if not explanation.finished:
        blocks.append(Paragraph(words("unfinished"), "warning"))
    if explanation.set_aside:
        answers = "; ".join(_statement(answer, words) for answer in explanation.set_aside)
        blocks.append(Paragraph(words("answers_set_aside", answers=answers), "warning"))
    if explanation.probability is not None and about.fit != "fitted":
        blocks.append(Paragraph(words(f"fit_{about.fit}"), "warning"))
    return [blocks[0], *cautions(about, words), *blocks[1:]]


def _named(explanation: Explanation, words: Words) -> list[Block]:
    leading = explanation.ranking[0]
    title = f"{leading.title} ({leading.code})" if leading.code else leading.title
    heading = candidate_text(replace(leading, title=title), words)
    if explanation.estimated:
        heading += f" ({words('an_estimate')})"
    sentences = [words(f"{explanation.status}_means")]
    if leading.overstated:
        sentences.append(words("few_cases", count=leading.cases))
    if explanation.decided_by is None:
        sentences.append(
            words("remains_on_points" if explanation.rule_file.method == "points" else "remains")
        )
    blocks: list[Block] = [
        Paragraph(words("named", diagnosis=heading), "verdict"),
        Paragraph(" ".join(sentences)),
    ]
    if rivals := [_rival(c, words) for c in explanation.ranking[1:] if c.notable]:
        blocks.append(Paragraph(words("also_possible", candidates="; ".join(rivals)), "warning"))
    if explanation.advice and not explanation.urgent:
        blocks.append(Paragraph(words("advice", advice=explanation.advice)))
    return blocks


def _rival(candidate: Candidate, words: Words) -> str:
    """Where only its estimate makes it notable, that is said without a second number."""
    if (candidate.shown or 0) >= NOTABLE:
        return candidate_text(candidate, words)
    return f"{candidate_text(candidate, words)} ({words('likelier_by_estimate')})"


def _unnamed(explanation: Explanation, words: Words) -> list[Block]:
    withheld = explanation.withheld or ("unfamiliar" if explanation.status == "unfamiliar" else "unsure")
    backed = explanation.candidate(explanation.points_to or "")
    leading = explanation.ranking[0]
    sentences = [words(f"{withheld}_means", diagnosis=(backed or leading).title, leading=leading.title)]
    if explanation.unusual:
        sentences.append(
            words("unusual", answers="; ".join(_statement(a, words) for a in explanation.unusual))
        )
    if backed and (
        withheld == "unfamiliar" or (withheld == "no_rule" and backed.diagnosis != explanation.leading)
    ):
        sentences.append(words("points_to", diagnosis=backed.title))
    blocks: list[Block] = [Paragraph(words("not_named"), "verdict"), Paragraph(" ".join(sentences))]
    if withheld not in ("no_sign", "conflict", "nothing_applies") and (
        likeliest := _likeliest(explanation, words)
    ):
        blocks.append(Paragraph(likeliest))
    return blocks


def _likeliest(explanation: Explanation, words: Words) -> str:
    if explanation.usual_causes:
        titles = {c.diagnosis: c.title for c in explanation.ranking}
        return words("usual_causes", candidates=words.series([titles[d] for d in explanation.usual_causes]))
    if explanation.probability is None:
        leads = filter(explanation.worth_listing, explanation.ranking)
        backed = [c.title for c in leads if explanation.rules_for(c) and not c.excluded]
        possible = [c.title for c in explanation.ranking if c.possible and explanation.status != "unfamiliar"]
        listed = list(dict.fromkeys([*backed, *possible]))
        if explanation.status == "unfamiliar" and explanation.points_to and len(listed) == 1:
            return ""
        return words("candidates", candidates=words.series(listed, most=LIKELIEST + 1)) if listed else ""
    likely = [
        candidate_text(c, words)
        for place, c in enumerate(explanation.ranking)
        if (c.shown or 0) >= (0.01 if place < LIKELIEST else NOTABLE)
    ]
    return words("likeliest", candidates="; ".join(likely)) if likely else ""


def _closing(explanation: Explanation, words: Words) -> Iterator[str]:
    leading, *rivals = explanation.ranking
    rival = next((c for c in rivals if c.shown is not None and not c.excluded), None)
    if explanation.diagnosis and rival and not any(c.notable for c in rivals):
        text = rival.title if leading.overstated else candidate_text(rival, words)
        yield words("next_likeliest", candidate=text)
    if explanation.missing and explanation.withheld != "conflict":
        best = min(explanation.missing, key=lambda missing: missing.declined)
        yield words("would_tell_most", finding=best.title)


def _fired(explanation: Explanation, words: Words) -> list[Section]:
    """By diagnosis, in the order of the ranking, so that each sum can be checked."""
    place = {c.diagnosis: at for at, c in enumerate(explanation.ranking)}
    rules = [rule for rule in explanation.fired if rule.diagnosis]
    if explanation.rule_file.method != "first-match":
        rules.sort(key=lambda rule: (place.get(rule.diagnosis or "", 0), -(rule.weight or 0)))
    groups = {
        "rules_all": [*(rule for rule in explanation.fired if rule.excludes), *rules],
        "rules_derived": [rule for rule in explanation.fired if rule.derives],
    }
    method = explanation.rule_file.method
    return [
        Section(words(key), [rule_entries(group, method, words)]) for key, group in groups.items() if group
    ]


def _record(explanation: Explanation, words: Words) -> list[Block]:
    """The file's record overall, on the diagnosis that is named, and on those that are flagged."""
    flags = {flag.diagnosis: flag.flag_at for flag in explanation.flagged}
    titles = {
        c.diagnosis: c.title for c in explanation.ranking if c.diagnosis in (explanation.diagnosis, *flags)
    }
    return record(explanation.rule_file, titles, words, flags)


def _statement(answer: GivenAnswer, words: Words) -> str:
    return words.statement(answer.title, answer.shown or words("dont_know"), answer.sign)


def _answers_in_brief(explanation: Explanation, words: Words) -> list[Block]:
    groups: dict[str, list[str]] = {"found_present": [], "found_absent": [], "found_unknown": []}
    for answer in explanation.answers:
        if answer.value is None or answer.sign == "absent":
            groups["found_absent" if answer.sign else "found_unknown"].append(answer.title)
        else:
            groups["found_present"].append(_statement(answer, words))
    entries = [Entry(words(key), "; ".join(texts)) for key, texts in groups.items() if texts]
    return [Entries(entries)] if entries else []


def _answers(explanation: Explanation, words: Words) -> list[Block]:
    rows = [
        [answer.question or capitalised(answer.title), words.given(answer)] for answer in explanation.answers
    ]
    table = Table([words("question"), words("answer")], rows)
    return [table, Paragraph(words("not_asked"), "muted")] if rows else []
