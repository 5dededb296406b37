"""What a rule file says of its own record: what it was learned from, and how it did on unseen cases."""

from collections.abc import Iterator, Mapping

from whydx.inference.explain.explanation import RuleFile
from whydx.inference.explain.shown_rules import wilson
from whydx.views.document import Block, Paragraph
from whydx.views.wording import Words


def cautions(about: RuleFile, words: Words) -> list[Block]:
    if about.expected and not about.expected.beats_guessing:
        return [Paragraph(words("no_better_than_guessing"), "warning")]
    return []


def record(
    about: RuleFile, titles: Mapping[str, str], words: Words, flags: Mapping[str, float]
) -> list[Block]:
    """The file's figures, those for the diagnoses in `titles`, and what each of the `flags` costs."""
    expected = about.expected
    if expected is None:
        return []

    def counted(key: str, counts: tuple[int, int], **slots: str) -> Iterator[str]:
        part, whole = counts
        if whole:
            brackets = f"{words('of', part=part, whole=whole)}; {words.interval(wilson(part, whole))}"
            yield f"{words(key, share=words.percent(part / whole), **slots)} ({brackets})"

    def overall() -> Iterator[str]:
        if expected.table:
            size = "" if expected.cases is None else words("table_size", count=expected.cases)
            version = expected.version and words("table_version", version=expected.version)
            yield words("learned_from", table=expected.table, size=size, version=version)
        if expected.accuracy is not None:
            yield words("expected_accuracy", share=words.percent(expected.accuracy))
        if expected.interview_accuracy is not None:
            yield words("expected_interview", share=words.percent(expected.interview_accuracy))
        if expected.questions is not None:
            yield words("expected_questions", count=words.number(expected.questions))
        if expected.guessing is not None:
            yield words("expected_guessing", share=words.percent(expected.guessing))
        if about.fit == "edited":
            yield words("expected_edited")

    def of_diagnosis(name: str) -> Iterator[str]:
        if name in flags and name in expected.flagged:
            yield from counted("expected_flagged", expected.flagged[name], level=words.percent(flags[name]))
            yield from counted("expected_false_alarms", expected.false_alarms.get(name, (0, 0)))
        else:
            yield from counted("expected_found", expected.found.get(name, (0, 0)))

    texts = [" ".join(overall())]
    texts += [
        f"{title}: {said}." for name, title in titles.items() if (said := "; ".join(of_diagnosis(name)))
    ]
    return [Paragraph(text, "muted") for text in texts if text]
