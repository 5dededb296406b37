"""What stands around a question: the alerts above it, and the likeliest diagnoses beside it."""

import re
from contextlib import suppress
from typing import NamedTuple

from whydx.inference.explain.explanation import Explanation
from whydx.kb.answers import finding_named, parse_answer
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.views.documents.result import flag_blocks
from whydx.views.web.records import Record
from whydx.views.web.visit import Visit
from whydx.views.wording import Words

LIKELY = 0.5
MOST_BARS = 5
GIST_ANSWERS = 4
_FIRST_SENTENCE = re.compile(r"((?:\S+ ){2,}?\S*\w\w)[.!](?: |$)")
"""Of three words at least, since "Emergency!" names nothing."""


class Urgent(NamedTuple):
    raised: list[str]
    flagged: list[str]
    not_ruled_out: list[str]

    @property
    def names(self) -> list[str]:
        """Of the alerts not ruled out: the first sentence of each, without the advice that follows it."""
        heads = [_FIRST_SENTENCE.match(message) for message in self.not_ruled_out]
        names = [head[1] if head else whole for head, whole in zip(heads, self.not_ruled_out, strict=True)]
        return names if len({*names}) == len(names) else self.not_ruled_out


class Bar(NamedTuple):
    """One diagnosis. Without a figure to draw, it has no `share`."""

    title: str
    text: str = ""
    share: float | None = None


class Standings(NamedTuple):
    heading: str
    bars: list[Bar]
    note: str


def urgent(explanation: Explanation, words: Words) -> Urgent:
    """Each message once, though several rules may give it.

    Before the questions are asked many a complaint is flagged, so only a likely diagnosis gives advice yet.
    """
    likely = [flag_blocks(flag, words)[0].text for flag in explanation.flagged if flag.estimate >= LIKELY]
    early = [flag.title for flag in explanation.flagged if flag.estimate < LIKELY]
    raised = dict.fromkeys(alert.message for alert in explanation.alerts if alert.state == "raised")
    return Urgent(
        [words("raised", message=message) for message in raised],
        [*likely, words("flagged_for_now", diagnoses=words.series(early))] if early else likely,
        [*dict.fromkeys(alert.message for alert in explanation.alerts if alert.message not in raised)],
    )


def standings(explanation: Explanation, kb: KnowledgeBase, words: Words) -> Standings:
    """The estimate; without one, points; without those, only which diagnoses are still possible."""
    ranking = explanation.ranking
    if explanation.status == "unfamiliar":
        return Standings(words("so_far"), [], words("unfamiliar_means"))
    if estimates := [(c.title, c.estimate) for c in ranking if c.estimate is not None and not c.excluded]:
        likeliest = sorted(estimates, key=lambda pair: -pair[1])[:MOST_BARS]
        bars = [Bar(title, words.probability(share), share) for title, share in likeliest if share >= 0.01]
        note = words("estimate_note" if explanation.answers else "before_answers")
        return Standings(words("estimate_heading"), bars, note)
    if kb.method == "points":
        low, high = min(0, *(c.total for c in ranking)), _most_points(kb)
        bars = [Bar(c.title, words.points(c.total), (c.total - low) / (high - low or 1)) for c in ranking]
        return Standings(words("so_far"), bars[:MOST_BARS], words("points_only"))
    possible = [Bar(c.title) for c in ranking if c.possible]
    note = words("more", count=len(possible) - MOST_BARS) if len(possible) > MOST_BARS else ""
    return Standings(words("still_possible"), possible[:MOST_BARS], note)


def gist(record: Record, visit: Visit) -> str:
    """The first things that were found, by which a consultation without a label is known again."""
    found = []
    for name, given in dict(record.history).items():
        with suppress(InputError):  # the rule file has changed since
            finding = finding_named(name, visit.kb.findings)
            value = parse_answer(finding, given)
            if value is not None and value != parse_answer(finding, finding.absent):
                found.append(visit.words.statement(finding.title, visit.words.answer(finding, value)))
    return "; ".join(found[:GIST_ANSWERS])


def _most_points(kb: KnowledgeBase) -> float:
    """A full bar. Were the leader's bar always full, half a point would look like certainty."""
    most = {name: diagnosis.base for name, diagnosis in kb.diagnoses.items()}
    for rule in kb.active_rules:
        if rule.diagnosis is not None:
            most[rule.diagnosis] += max(rule.points or 0, 0)
    return max(0, *most.values())
