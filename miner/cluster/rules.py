"""A rule file that places new patients in the groups."""

from dataclasses import replace
from typing import NamedTuple

from whydx.kb.cases import Cases
from whydx.kb.model import KnowledgeBase
from whydx.kb.text import format_percent
from whydx.miner.cluster.grouping import Groups
from whydx.miner.evaluate.cross_validate import estimate
from whydx.miner.evaluate.outcome import score
from whydx.miner.method import NoRules, Progress
from whydx.miner.recipe import Recipe
from whydx.miner.repeats import without_repeats


class Faithfulness(NamedTuple):
    """How often a case is placed in its own group."""

    grouped_cases: float
    held_out: float
    guessing: float


def rules_for(
    cases: Cases, groups: Groups, column: str, progress: Progress
) -> tuple[KnowledgeBase, Faithfulness]:
    """The diagnoses are the groups' numbers, and the target is `column`."""
    names = tuple(str(number) for number in range(1, len(groups.sizes) + 1))
    grouped = replace(cases, diagnoses=names, labels=groups.labels, target=column).take(groups.labels >= 0)
    try:
        kb = Recipe().learn(grouped, progress).kb
    except NoRules as error:
        raise NoRules(f"{cases.source}: too few cases to learn rules. Leave out --rules.") from error
    outcome = estimate(without_repeats(grouped), Recipe(), progress)
    figures = Faithfulness(
        score(kb, grouped.keep(kb.findings), 0).accuracy, outcome.accuracy, outcome.guessing
    )
    own, held_out, guessing = (format_percent(share, 1) for share in figures)
    description = (
        f"The rules place {own} of the {len(grouped):,} grouped cases in their own group. Rules learned "
        f"the same way placed {held_out} of held-out cases, where always naming the largest "
        f"group places {guessing}. The groups were found by clustering: they are not diagnoses."
    )
    diagnoses = {name: replace(d, label=f"group {name}") for name, d in kb.diagnoses.items()}
    return replace(kb, name="Patient groups", description=description, diagnoses=diagnoses), figures
