"""Format 1 of the rule file: every key, its shape and its meaning. Loading and the JSON Schema use it."""

from whydx.kb.rulefile.shapes import (
    FIGURE,
    FLAG,
    Either,
    ListOf,
    MapOf,
    Nothing,
    Prose,
    Record,
    Schema,
    Text,
    choice,
    number,
    titled,
)

FORMAT = 1
VOTE_NAMES = ("points", "first-match", "cmar", "cpar")
LANGUAGES = ("en", "vi")
STATUSES = ("settled", "probable", "undecided", "unfamiliar")

_TEXT, _PROSE, _NUMBER = Text(), Prose(), number()
_POINTS, _COUNT = number(-1000, 1000), number(0, 10**12, whole=True)
_VALUES = ListOf(_TEXT, "a list of values such as [yes, no]", least=1)
_NAMES = Either([_TEXT, _VALUES], "a name, or a list of names")
_COUNTS = ListOf(_COUNT, "a list of counts", least=1)

_TEST = Record(
    {
        "not": (Either([_TEXT, _VALUES], "a value or a list of values"), "Any answer but this, or these."),
        "above": (_NUMBER, "More than this number."),
        "at_least": (_NUMBER, "This number or more."),
        "below": (_NUMBER, "Less than this number."),
        "at_most": (_NUMBER, "This number or less."),
    }
)
_CONDITIONS = MapOf(
    Either([_TEXT, _VALUES, _TEST], "a value, a list of values, {not: value} or bounds such as {above: 38}"),
    expected="conditions such as {cough: dry}",
)

_FINDING = Record(
    {
        "label": (_PROSE, "The name that people see."),
        "question": (_PROSE, "How to ask for it."),
        "help": (_PROSE, "Shown with the question."),
        "synonyms": (ListOf(_TEXT, "a list of other words for it"), "What else people call it."),
        "type": (choice("number", "category"), "A number, or (the default) one of 'values'."),
        "values": (_VALUES, "The possible answers. For a number, the grades of its scale."),
        "labels": (MapOf(_TEXT), "The words that people see for each value."),
        "in_tables": (_NAMES, "What tables call it, if it was renamed here or there."),
        "values_in_tables": (MapOf(_NAMES), "For each renamed value, what tables call it."),
        "unit": (_PROSE, "The unit of a number."),
        "range": (
            ListOf(_NUMBER, "two numbers such as [30, 45]", 2, 2),
            "The least and most that is accepted.",
        ),
        "cost": (
            number(0, 10**9),
            "How costly the answer is; 1 by default. Costly ones are asked last, or never.",
        ),
        "ask_if": (_CONDITIONS, "Ask only when these conditions hold."),
        "derived": (FLAG, "Concluded by rules, and never asked."),
        "otherwise": (_TEXT, "Its value when no rule derives it, or when 'ask_if' fails."),
    },
    expected="{values: [yes, no]} or {type: number}",
)

_DIAGNOSIS = Record(
    {
        "label": (_PROSE, "The name that people see."),
        "base": (_POINTS, "Its starting points."),
        "cases": (_COUNT, "How many of the counted cases had it."),
        "advice": (_PROSE, "Shown when it is named or flagged."),
        "code": (_TEXT, "Its code, as in ICD-10."),
        "in_tables": (_NAMES, "What tables call it, if it was renamed here or there."),
        "flag_at": (FIGURE, "It is flagged while its estimate is at least this, whichever diagnosis leads."),
    }
)

_RULE = Record(
    {
        "id": (_TEXT, "A short name that no other rule has."),
        "if": (_CONDITIONS, "The conditions, which must all hold."),
        "then": (Either([_TEXT, MapOf(_TEXT)], "a diagnosis, or {finding: value}"), "What follows."),
        "alert": (_PROSE, "In place of 'then': a warning that heads the result."),
        "excludes": (
            Either([_TEXT, ListOf(_TEXT, "a list of diagnoses", least=1)], "a diagnosis, or a list of them"),
            "In place of 'then': diagnoses that it rules out, whatever the points say.",
        ),
        "decides": (FLAG, "true makes its diagnosis the verdict, whatever the points say."),
        "points": (_POINTS, "What the rule adds to its diagnosis."),
        "support": (FIGURE, "Cases that match and have the diagnosis / all cases."),
        "confidence": (FIGURE, "Cases that match and have the diagnosis / cases that match."),
        "counted": (_TEXT, "Fingerprint of the rule as it was counted. Leave it as it is."),
        "mined": (_TEXT, "Fingerprint of the rule as it was mined. Leave it as it is."),
        "enabled": (FLAG, "false switches the rule off."),
        "note": (_PROSE, "Shown with the rule."),
        "source": (_PROSE, "Where the rule comes from."),
    },
    required=("id", "if"),
    expected="rules such as {id: R1, if: {cough: dry}, then: flu}",
)

_EXAMPLE = Record(
    {
        "name": (_TEXT, "What this case stands for."),
        "answers": (MapOf(_PROSE), "The answers; those left out are unknown."),
        "expect": (_TEXT, "The diagnosis that must be named."),
        "status": (choice(*STATUSES), "The status that the verdict must have."),
        "alerts": (ListOf(_TEXT, "a list of rule ids"), "Exactly the alerts that must be raised."),
    },
    required=("name", "answers"),
)

_FREQUENCIES = Record(
    {
        "values": (_VALUES, "The values that were counted."),
        "cuts": (ListOf(_NUMBER, "a list of numbers"), "The upper end of each interval but the last."),
        "whole": (FLAG, "Every answer was a whole number."),
        "counts": (MapOf(_COUNTS), "For each diagnosis, the cases with each value or in each interval."),
        "others": (_TEXT, "The answer of every case of the other diagnoses under 'sizes'."),
        "pooled": (_COUNTS, "The same for the diagnoses with too few cases, together."),
    }
)

_EVIDENCE = Record(
    {
        "threshold": (_NUMBER, "A case stranger than this is unfamiliar."),
        "triangles": (
            MapOf(MapOf(ListOf(_NUMBER, "three numbers", 3, 3))),
            "For each measurement and diagnosis: lowest, typical and highest.",
        ),
    }
)

_EXPECTED = Record(
    {
        "table": (_PROSE, "The name of the table that the rules were learned from."),
        "cases": (_COUNT, "How many cases it had."),
        "version": (_TEXT, "Of the whydx that learned them."),
        "accuracy": (number(0, 1), "Share of held-out cases in which the right diagnosis led."),
        "guessing": (number(0, 1), "The same for always naming the commonest diagnosis."),
        "beats_guessing": (FLAG, "false is said in every consultation."),
        "interview_accuracy": (number(0, 1), "The accuracy after an interview."),
        "questions": (number(0, 10**6), "Mean number of questions."),
        "found": (MapOf(FIGURE), "For each diagnosis, its cases in which it led after an interview / all."),
        "flagged": (MapOf(FIGURE), "For each with 'flag_at', its cases that were flagged / all."),
        "false_alarms": (MapOf(FIGURE), "For each with 'flag_at', other cases that were flagged / all."),
    }
)

RULE_FILE = Record(
    {
        "format": (number(1, 1000, whole=True), f"The version of the format, which is {FORMAT}."),
        "name": (_PROSE, "The title of consultations and reports."),
        "description": (_PROSE, "Shown under the title: what the rules are for, and their limits."),
        "language": (choice(*LANGUAGES), "The language of the fixed wording."),
        "opening": (_PROSE, "Asked first, so that a person can say what is wrong in their own words."),
        "needs_a_sign": (FLAG, "true names no diagnosis while every sign is absent."),
        "target": (_PROSE, "The column that holds the diagnosis in tables of cases."),
        "method": (choice(*VOTE_NAMES), "How fired rules become a verdict; 'points' by default."),
        "default": (_TEXT, "The diagnosis when no rule fires. Not for 'points'."),
        "default_confidence": (
            FIGURE,
            "Cases that match no rule and have the default / cases that match none.",
        ),
        "min_probability": (FIGURE, "A diagnosis is named only above this probability; 50% by default."),
        "findings": (MapOf(_FINDING, "finding"), "What can be asked or derived, each under its name."),
        "diagnoses": (
            Either(
                [MapOf(Either([_DIAGNOSIS, Nothing()], "keys such as {advice: Rest}"), "diagnosis"), _VALUES],
                "the diagnoses, such as [flu, cold]",
            ),
            "The possible results, each under its name.",
        ),
        "rules": (
            ListOf(_RULE, "a list of rules, each starting with '- '", title=titled("rule", "id")),
            "The rules.",
        ),
        "examples": (
            Either([ListOf(_EXAMPLE, title=titled("example", "name")), Nothing()], "a list of examples"),
            "Cases that `whydx check` tries.",
        ),
        "expected": (_EXPECTED, "Written by `learn`: how the method did on held-out cases."),
        "learned": (MapOf(_TEXT), "The settings that `whydx learn --update` repeats."),
        "fitted": (_TEXT, "Fingerprint of the rules that the probability was fitted to. Leave it as it is."),
        "softening": (number(0.1, 1000), "How far the frequencies are discounted, as findings overlap."),
        "sizes": (MapOf(_COUNT), "The cases of each diagnosis that the frequencies count."),
        "frequencies": (MapOf(_FREQUENCIES, "frequencies of"), "Written by `learn` and `recount`."),
        "evidence": (
            Either([_EVIDENCE, Nothing()], "a 'threshold' and 'triangles'"),
            "Written by `learn` and `recount`. Without its threshold no case is unfamiliar.",
        ),
    },
    required=("format", "findings", "diagnoses", "rules"),
    expected="keys such as 'format', 'findings', 'diagnoses' and 'rules'",
)


def json_schema() -> Schema:
    heading = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"whydx rule file, format {FORMAT}",
    }
    return {**heading, **RULE_FILE.schema()}
