"""What a rule file records of its table, and of how it can be expected to do."""

from dataclasses import replace
from importlib.metadata import version

from whydx.inference.rule_arrays import Mask
from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import Expected, KnowledgeBase
from whydx.kb.text import format_number, parse_number
from whydx.miner.evaluate.cross_validate import estimate, interview_budget, one_row_each
from whydx.miner.evaluate.flagging import with_thresholds
from whydx.miner.evaluate.outcome import Outcome, thresholds_of
from whydx.miner.method import Progress, unwatched
from whydx.miner.recipe import SENSITIVITY, SENSITIVITY_ALONE, Recipe
from whydx.miner.repeats import without_repeats

_FOUND_AT = "must-catch "


def estimated(
    kb: KnowledgeBase, cases: Cases, recipe: Recipe, progress: Progress = unwatched, figures: bool = True
) -> KnowledgeBase:
    """With `expected`, and with `flag_at` for the recipe's `must_catch`. Other thresholds stay.

    Without `figures`, no cases are held out unless a threshold needs them.
    """
    recipe = replace(recipe, must_catch=recipe.caught_in(cases))
    cases = cases if recipe.every_row else without_repeats(cases)
    source = Expected(cases.title, len(cases), version("whydx"))
    if not (figures or recipe.must_catch):
        return replace(kb, expected=source)
    if one_row_each(cases):
        if recipe.must_catch:
            raise InputError(
                f"{cases.source}: with one row for each diagnosis, --must-catch can find no threshold. "
                "Leave it out, and write one such as 'flag_at: 5%' beside the diagnosis in the rule file."
            )
        return replace(kb, expected=source)
    trial = estimate(cases, recipe, progress, interview_budget(cases), thresholds_of(kb))
    played, flag_at = trial.interviewed, trial.flag_at[0]
    tried = {name: d for d, name in enumerate(cases.diagnoses) if (played.truth == d).any()}
    watched = {name: d for name, d in tried.items() if name in flag_at}
    expected = replace(
        source,
        accuracy=round(trial.accuracy, 4),
        guessing=round(trial.guessing, 4),
        beats_guessing=trial.beats_guessing,
        interview_accuracy=round(played.accuracy, 4),
        questions=round(played.mean(played.questions), 1),
        found={name: _count(played, played.right, played.truth == d) for name, d in tried.items()},
        flagged={name: _count(played, played.flagged[d], played.truth == d) for name, d in watched.items()},
        false_alarms={n: _count(played, played.flagged[d], played.truth != d) for n, d in watched.items()},
    )
    learned = {
        key: text for key, text in kb.learned.items() if not key.startswith((_FOUND_AT, "sensitivity"))
    }
    if recipe.must_catch:
        learned["sensitivity"] = format_number(recipe.sensitivity)
        learned |= {_FOUND_AT + name: format_number(flag_at[name]) for name in recipe.must_catch}
    return replace(with_thresholds(kb, flag_at), expected=expected, learned=learned)


def estimated_again(
    kb: KnowledgeBase,
    cases: Cases,
    recipe: Recipe,
    *,
    must_catch: tuple[str, ...],
    sensitivity: float | None,
    progress: Progress,
    figures: bool,
) -> KnowledgeBase:
    """After an update. Unless others are named, the thresholds found before and not edited are found anew."""
    before, asked = caught_before(kb)
    names = must_catch or tuple(name for name in before if kb.diagnoses[name].cases)
    if sensitivity and not names:
        raise InputError(SENSITIVITY_ALONE)
    return estimated(
        kb, cases, replace(recipe, must_catch=names, sensitivity=sensitivity or asked), progress, figures
    )


def caught_before(kb: KnowledgeBase) -> tuple[tuple[str, ...], float]:
    """The diagnoses whose `flag_at` is still as `--must-catch` found it, and the sensitivity asked for."""
    recorded = {key: parse_number(text) for key, text in kb.learned.items()}
    names = tuple(name for name, at in thresholds_of(kb).items() if recorded.get(_FOUND_AT + name) == at)
    return names, recorded.get("sensitivity") or SENSITIVITY


def _count(outcome: Outcome, hits: Mask, among: Mask) -> tuple[int, int]:
    """So many of so many, in the proportion that the whole table would have."""
    size = int(among.sum())
    return round(outcome.take(among).mean(hits[among]) * size) if size else 0, size
