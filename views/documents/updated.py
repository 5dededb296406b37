"""`whydx learn --update`, from the files to what it says."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whydx.inference.explain.shown_rules import describe
from whydx.kb.edit.save import open_to_revise, save_revision
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.model import KnowledgeBase, Rule
from whydx.kb.text import format_number
from whydx.miner.method import NoRules, Settings
from whydx.miner.recipe import Recipe
from whydx.miner.revise.newer_table import read_for_update
from whydx.miner.revise.recount import target_of
from whydx.miner.revise.update import Update, recipe_of, update
from whydx.views.document import Block, Document, Entries, Entry, Paragraph, Section
from whydx.views.documents.checked import problems_left
from whydx.views.documents.recounted import MOST_ROWS, backup_remark, before_and_after, table_warnings
from whydx.views.documents.table_remarks import reading_remarks
from whydx.views.terminal.console import progress
from whydx.views.wording import Words


def update_rule_file(
    path: FilePath,
    cases_path: FilePath,
    method: str | None,
    settings: Settings,
    *,
    target: str | None = None,
    ignore: Sequence[str] = (),
    numbers: Sequence[str] = (),
    categories: Sequence[str] = (),
    sheet: str | None = None,
    select: str | None = None,
) -> Document:
    """What is not given is as the file was learned."""
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file to update. Leave out --update to make one.")
    old = open_to_revise(path, cases_path)
    method, settings = recipe_of(old, method, settings)
    options = {"ignore": ignore, "number": numbers, "category": categories}
    reading = read_for_update(old, cases_path, target_of(old, target), options, sheet)
    kb, cases = reading.kb, reading.cases
    if select:
        kb = replace(kb, learned={**kb.learned, "select": select})
    recipe = Recipe(method, settings, kb.learned.get("select"))
    with progress("Learning rules") as advance:
        chosen = recipe.selected(cases.keep(reading.minable))
        try:
            learning = recipe.learn_selected(chosen, advance)
        except NoRules as error:
            raise NoRules(f"{cases_path}: {error} {path} was not changed.") from error
    findings = {name: f for name, f in kb.findings.items() if name in old.findings or name in chosen.findings}
    kb, cases = replace(kb, findings=findings), cases.keep(findings)
    result = update(kb, learning.kb, cases)
    accuracy, accuracy_data = before_and_after(kb, result.kb, cases)
    written, backup = save_revision(old, result.kb, backup=True)

    news = _news(old, result.kb)
    tally = (
        f"{len(result.added):,} added, {len(result.dropped):,} dropped, {len(result.changed):,} changed, "
        f"{len(result.kept):,} of your own kept"
    )
    done = f"Updated {path} from {len(cases):,} cases ({method}). Rules: {tally}."
    blocks: list[Block] = [
        Paragraph(done if written else f"{path} is up to date with these cases.", "verdict")
    ]
    blocks += [accuracy, *backup_remark(backup), *table_warnings(result.kb, cases, result.uncounted)]
    warnings, problems = problems_left(path)
    blocks += [*(Paragraph(note, "warning") for note in learning.notes), *warnings]
    sections = [*reading_remarks(chosen), *_rule_sections(kb, result)]
    sections += [Section("Also changed", [*map(Paragraph, news)])] if news else []
    data = {
        "output": str(path),
        "written": written,
        "backup": backup and str(backup),
        "method": method,
        "cases": len(cases),
        "rules": len(result.kb.rules),
        "added": [rule.id for rule in result.added],
        "dropped": [rule.id for rule in result.dropped],
        "changed": [rule.id for _, rule in result.changed],
        "kept": [rule.id for rule in result.kept],
        "not_counted": result.uncounted,
        "accuracy": accuracy_data,
        "problems": problems,
        "notes": [*cases.notes, *learning.notes, *news],
    }
    return Document(old.name, [*sections, Section("", blocks)], data=data)


def _rule_sections(old: KnowledgeBase, result: Update) -> list[Section]:
    def said(kb: KnowledgeBase, rule: Rule) -> str:
        shown = describe(kb, rule)
        weight = Words().weight(shown, "points")
        return Words().rule(shown, in_case=False) + (f" ({weight})" if weight else "")

    def was(before: Rule, after: Rule) -> str:
        same = set(before.conditions) == set(after.conditions) and before.points is not None
        return f"was {format_number(before.points or 0)} points" if same else f"was: {said(old, before)}"

    kb = result.kb
    lists = {
        "Added": [Entry(rule.id, said(kb, rule)) for rule in result.added],
        "Dropped": [Entry(rule.id, said(old, rule)) for rule in result.dropped],
        "Changed": [
            Entry(after.id, said(kb, after), [was(before, after)]) for before, after in result.changed
        ],
        "Mined, but left out for a rule of yours": [
            Entry(f"for {own.id}", said(kb, rule)) for rule, own in result.withheld
        ],
    }
    sections = []
    for heading, entries in lists.items():
        more = [Paragraph(f"and {len(entries) - MOST_ROWS:,} more", "muted")] * (len(entries) > MOST_ROWS)
        sections += [Section(heading, [Entries(entries[:MOST_ROWS]), *more])] if entries else []
    if result.kept:
        sections.append(
            Section("Kept as yours", [Paragraph(Words().series([r.id for r in result.kept], most=40))])
        )
    return sections


def _news(old: KnowledgeBase, new: KnowledgeBase) -> list[str]:
    """What changed besides the rules and the counts."""
    bases = [
        f"{name} {format_number(d.base)} → {format_number(new.diagnoses[name].base)}"
        for name, d in old.diagnoses.items()
        if d.base != new.diagnoses[name].base
    ]
    lists = {
        "New findings": [name for name in new.findings if name not in old.findings],
        **{
            f"New values of '{name}'": [v for v in new.findings[name].values if v not in finding.values]
            for name, finding in old.findings.items()
        },
        "New diagnoses": [name for name in new.diagnoses if name not in old.diagnoses],
        "Base points": bases,
        "Method": [f"{old.method} → {new.method}"] * (old.method != new.method),
        "Default": [f"{old.default or 'none'} → {new.default or 'none'}"] * (old.default != new.default),
    }
    return [f"{heading}: {Words().series(items, most=12)}" for heading, items in lists.items() if items]
