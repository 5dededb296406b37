"""Mining a rule file again, while all that a person put into it stays."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from statistics import fmean
from typing import Any

from whydx.kb.cases import Cases
from whydx.kb.edit.forget import without_findings
from whydx.kb.edit.marks import has_hand_points, last_number, mined_start, own_fingerprint, with_renames
from whydx.kb.edit.record import base_edits, rule_record, with_settings
from whydx.kb.edit.save import revising, save_revision
from whydx.kb.errors import InputError
from whydx.kb.files import backups_of
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.kb.text import find, parse_number
from whydx.miner.method import METHODS, NoRules, Progress, Settings, unwatched
from whydx.miner.recipe import Recipe
from whydx.miner.revise.newer_table import NewerTable
from whydx.miner.revise.recount import Revision, problems_in, recount, right_on
from whydx.miner.revise.refit import refitted
from whydx.miner.revise.rule_lists import Pairing, arranged, order_record, paired

Finish = Callable[[KnowledgeBase, Cases, Recipe], KnowledgeBase]


@dataclass(frozen=True)
class Update:
    kb: KnowledgeBase
    kept: list[Rule]
    """Written, edited, moved or switched off by a person."""
    added: list[Rule]
    dropped: list[Rule]
    changed: list[tuple[Rule, Rule]]
    """Before and after, for rules whose bounds or points moved."""
    withheld: list[tuple[Rule, Rule | None]]
    """Mined but left out, each with the person's rule that stands for it, or None if they deleted it."""
    uncounted: dict[str, list[str]]


@dataclass(frozen=True)
class UpdatedFile(Revision):
    update: Update
    method: str
    notes: tuple[str, ...]
    removed: list[str]
    """The findings that were taken out of the file, for `--ignore` or as private text."""
    earlier_backups: list[Path]
    """Those that may still hold them."""


def update_file(
    path: Path,
    table: Path,
    *,
    target: str | None = None,
    method: str | None = None,
    settings: Settings | None = None,
    select: str | None = None,
    reading: Reading = DEFAULT_READING,
    finish: Finish | None = None,
    progress: Progress = unwatched,
) -> UpdatedFile:
    """What is not given is as the file was learned. `finish` may add to the new file before it is saved."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file to update. Leave out --update to make one.")
    with revising(path, table) as opened:
        recipe = _recipe(opened, method, settings or Settings(), select)
        newer = NewerTable(opened, table, target, reading)
        removed = sorted(newer.ignored_findings(opened) | newer.private_findings(opened))
        old = without_findings(opened, removed)
        kb, cases, minable = newer.widened(old)
        chosen = recipe.selected(cases.keep(minable))
        try:
            learning = recipe.learn_selected(chosen, progress)
        except NoRules as error:
            raise NoRules(f"{table}: {error} {path} was not changed.") from error
        kb = _with_new_names(old, kb, learning.kb)
        counted = cases.keep(kb.findings)
        result = update(kb, learning.kb, counted)
        new = finish(result.kb, cases.keep(minable), recipe) if finish else result.kb
        right = right_on(kb, counted), right_on(new, counted)
        earlier = backups_of(path) if removed else []
        written, backup = save_revision(old, new, backup=True, opened=opened)
    return UpdatedFile(
        *(old, new, chosen, result.uncounted, right, written, backup, problems_in(path)),
        *(result, recipe.method, learning.notes, removed, earlier),
    )


def _recipe(kb: KnowledgeBase, method: str | None, settings: Settings, select: str | None) -> Recipe:
    recorded: dict[str, Any] = {}
    for name in (setting.name for setting in fields(Settings)):
        if (text := kb.learned.get(key := name.replace("_", "-"))) is None:
            continue
        if (number := parse_number(text)) is None:
            raise InputError(f"{kb.source}: under 'learned', '{key}' needs a number, not '{text}'.")
        recorded[name] = int(number) if number.is_integer() else number
    method = method or kb.learned.get("method", kb.method if kb.method in METHODS else "cba")
    return Recipe(method, Settings(**{**recorded, **settings.given}), select or kb.learned.get("select"))


def _with_new_names(old: KnowledgeBase, widened: KnowledgeBase, mined: KnowledgeBase) -> KnowledgeBase:
    """New findings and diagnoses as learning declares them. A finding that it did not choose is not added."""
    findings = {name: mined.findings.get(name) for name in widened.findings}
    findings |= {name: widened.findings[name] for name in old.findings}
    diagnoses = {name: old.diagnoses.get(name) or replace(d, base=0.0) for name, d in mined.diagnoses.items()}
    return replace(widened, findings={name: f for name, f in findings.items() if f}, diagnoses=diagnoses)


def update(kb: KnowledgeBase, mined: KnowledgeBase, cases: Cases) -> Update:
    """`kb` with its untouched rules replaced by those of `mined`. It declares all that the cases have."""
    kb = with_renames(kb)
    pairing = paired(kb, mined, len(cases))
    if mined.method == "points":
        mined, pairing = _fitted_without_removed(kb, mined, pairing, cases)
    rules, withheld = arranged(kb, pairing, mined.method)
    new = replace(
        with_settings(kb, mined),
        method=mined.method,
        opening=kb.opening if "rules" in kb.learned else kb.opening or mined.opening,
        default=_default(kb, mined, cases),
        default_counts=None,
        diagnoses={name: replace(d, base=mined.diagnoses[name].base) for name, d in kb.diagnoses.items()},
        rules=tuple(_for_method(rule, mined.method) for rule in rules),
    )
    new = replace(new, learned=_record(kb, mined, new, pairing.removed))
    if new.method == kb.method == "points":
        new = _with_own_bases(kb, new, pairing.kept, cases)
    unchanged = new.rules_fingerprint == kb.fitted and kb.expected and kb.expected.cases == len(cases)
    fitted = "" if has_hand_points(new) else new.rules_fingerprint
    counted = recount(replace(new, fitted=fitted, expected=kb.expected if unchanged else None), cases)

    before, after = ({rule.id: rule for rule in each.rules} for each in (kb, counted.kb))
    pairs = [(before[name], rule) for name, rule in after.items() if name in before]
    return Update(
        counted.kb,
        pairing.kept,
        added=[rule for name, rule in after.items() if name not in before],
        dropped=[rule for name, rule in before.items() if name not in after],
        changed=[
            (a, b) for a, b in pairs if (a.points, own_fingerprint(a)) != (b.points, own_fingerprint(b))
        ],
        withheld=withheld,
        uncounted=counted.uncounted,
    )


def _fitted_without_removed(
    kb: KnowledgeBase, mined: KnowledgeBase, pairing: Pairing, cases: Cases
) -> tuple[KnowledgeBase, Pairing]:
    """Points are fitted to the mined rules that will be in force. A person's own add on top."""
    if pairing.in_force == [rule for rule, _ in pairing.mined]:
        return mined, pairing
    fitted = refitted(
        replace(kb, method="points", diagnoses=mined.diagnoses, rules=tuple(pairing.in_force)), cases
    )
    rules = {rule.id: rule for rule in fitted.rules}
    again = [(rules.get(rule.id, rule), twin) for rule, twin in pairing.mined]
    return replace(mined, diagnoses=fitted.diagnoses), replace(pairing, mined=again)


def _default(kb: KnowledgeBase, mined: KnowledgeBase, cases: Cases) -> str | None:
    """The file's, unless it is still as it was mined."""
    if kb.default is None or mined.method == "points":
        return mined.default
    as_mined = find(kb.learned.get("default", ""), kb.diagnoses[kb.default].table_names)
    return mined.default if as_mined and cases.sizes[cases.diagnoses.index(kb.default)] else kb.default


def _with_own_bases(old: KnowledgeBase, new: KnowledgeBase, kept: list[Rule], cases: Cases) -> KnowledgeBase:
    """What a person added to a base, to favour or to doubt a diagnosis, is added to the new one.

    Fitting sinks a diagnosis without cases. One that has a person's rules keeps its base instead, and the
    others, of which only the differences were fitted, their mean.
    """
    edits = base_edits(old)
    before = {name: d.base - edits.get(name, 0) for name, d in old.diagnoses.items()}
    bases = {name: d.base for name, d in new.diagnoses.items()}
    present = [name for name, size in zip(cases.diagnoses, cases.sizes, strict=True) if size]
    if written := {rule.diagnosis for rule in kept if rule.diagnosis} - set(present):
        shift = fmean(before[name] - bases[name] for name in present)
        bases = {
            n: before[n] if n in written else round(base + round(shift, 1), 1) for n, base in bases.items()
        }

    def with_bases(added: dict[str, float]) -> KnowledgeBase:
        moved = {name: round(base + added.get(name, 0), 9) + 0.0 for name, base in bases.items()}
        return replace(
            new, diagnoses={name: replace(d, base=moved[name]) for name, d in new.diagnoses.items()}
        )

    return replace(with_bases(edits), learned={**new.learned, **mined_start(with_bases({}))})


def _for_method(rule: Rule, method: str) -> Rule:
    if method != "points":
        return replace(rule, points=None)
    return replace(rule, points=1.0) if rule.diagnosis and rule.points is None and not rule.decides else rule


def _record(
    old: KnowledgeBase, mined: KnowledgeBase, new: KnowledgeBase, removed: Counter[str]
) -> dict[str, str]:
    """The file's `learned`, with what the next update cannot tell from the rules themselves."""
    recipe = ("method", "select", *(setting.name.replace("_", "-") for setting in fields(Settings)))
    return {
        **{key: text for key, text in new.learned.items() if key not in ("order", "bases", "default")},
        **{key: text for key, text in mined.learned.items() if key in recipe},
        **mined_start(mined),
        **order_record(old, new),
        "last-id": str(max(last_number(old), last_number(new))),
        "rules": rule_record(new, removed),
    }
