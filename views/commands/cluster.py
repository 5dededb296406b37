"""`whydx cluster`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from whydx.inference.batch import beside
from whydx.kb import limits
from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.files import check_output
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import read_cases, read_table
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.kb.tables.table import open_table
from whydx.kb.text import find
from whydx.miner.cluster.grouping import GAMMA, Groups, GroupSettings, find_groups
from whydx.miner.evaluate.cross_validate import estimate, score
from whydx.miner.method import NoRules
from whydx.miner.recipe import Recipe
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document, Paragraph, Section
from whydx.views.documents.groups import groups_document
from whydx.views.documents.learned import with_options
from whydx.views.render.spreadsheets import check_table_name, write_table
from whydx.views.terminal.console import progress


@with_reading_options
def cluster(
    cases: options.CasesFile,
    k: Annotated[
        int | None, typer.Option("-k", metavar="N", min=2, help="How many groups. By default, by silhouette.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="TABLE", help="Write the table with its groups.")
    ] = None,
    report: options.Report = None,
    by: Annotated[
        str | None, typer.Option(metavar="COL", help="Leave this column out, and cross it with the groups.")
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(metavar="KB", help="Write a rule file that places new patients.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the rule file if it exists.")] = False,
    gamma: Annotated[
        float | None, typer.Option(metavar="G", help="The weight of an unequal category; 0.5 by default.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Of the random starts.")] = 0,
    reading: Reading = DEFAULT_READING,
    json: options.Json = False,
) -> None:
    """Group patients who have no diagnosis yet."""

    settings = GroupSettings(k, GAMMA if gamma is None else gamma, seed=seed)
    outputs = Outputs(output, rules, force)
    present(lambda: group_file(cases, reading, by, settings, outputs), json, report, cases, output, rules)


@dataclass(frozen=True)
class Outputs:
    table: Path | None = None
    rules: Path | None = None
    force: bool = False

    def check(self, source: Path) -> None:
        if self.table:
            check_table_name(self.table)
            check_output(self.table, source, self.rules)
        if self.rules:
            check_output(self.rules, source)
            if self.rules.exists() and not self.force:
                raise InputError(
                    f"{self.rules}: this file exists, and may hold hand edits. Use --force to replace it."
                )


def group_file(
    source: Path, reading: Reading, by: str | None, settings: GroupSettings, outputs: Outputs
) -> Document:
    outputs.check(source)
    cases, apart = _read(source, reading, by)
    with progress("Grouping the cases") as advance:
        groups = find_groups(cases, settings, advance)
    document = groups_document(cases, groups, apart)
    names = [*cases.findings, *(apart.findings if apart else ()), *(entry.what for entry in cases.left_out)]
    column = str(beside(pd.DataFrame(columns=names), {"group": []}).columns[-1])
    written, faithfulness = [], None
    if outputs.rules:
        unused = replace(reading, ignore=[*reading.ignore, *(apart.findings if apart else ())])
        kb, faithfulness = _rules(cases, groups, column, unused)
        outputs.check(source)
        kb.save(outputs.rules)
        written += [Paragraph(f"Wrote the rules to {outputs.rules}.", "verdict"), Paragraph(kb.description)]
    if outputs.table:
        batch = read_table(source, cases, sheet=reading.sheet)
        numbers = pd.Series(groups.labels + 1, cases.rows, "Int64").mask(groups.labels < 0)
        table = beside(batch.table, {column: numbers})
        write_table(outputs.table, [table], separator=batch.separator, decimal=batch.decimal)
        written.append(Paragraph(f"Wrote the table to {outputs.table}, with a column '{column}'.", "verdict"))
    sections = [*document.sections, *([Section("Files", written)] if written else [])]
    return replace(document, sections=sections, data={**document.data, "faithfulness": faithfulness})


def _read(source: Path, reading: Reading, by: str | None) -> tuple[Cases, Cases | None]:
    """The cases to group and, apart from them, the column to set the groups against."""
    if by is None:
        return read_cases(source, None, **vars(reading)), None
    with open_table(source, [], reading.sheet) as table:
        by = table.names[table.place(by, "--by")]
    if find(by, reading.numbers):
        raise InputError(f"{source}: '{by}' has both --by and --number. --by reads it as categories.")
    ignore = [name for name in reading.ignore if not find(name, [by])]
    cases = read_cases(
        source, None, **vars(replace(reading, ignore=ignore, categories=[*reading.categories, by]))
    )
    if by not in cases.findings:
        raise InputError(f"{source}: '{by}' is empty, so --by cannot apply.")
    if (values := len(cases.findings[by].values)) > limits.CROSS_TABLE_VALUES:
        raise InputError(
            f"{source}: '{by}' has {values:,} values; --by takes at most {limits.CROSS_TABLE_VALUES}. "
            "Give it a column of categories, such as the department."
        )
    if len(cases.findings) == 1:
        raise InputError(f"{source}: besides '{by}' (--by), no column can serve as a finding.")
    left_out = (*cases.left_out, LeftOut(by, "only compared with the groups (--by)"))
    return replace(cases.keep(set(cases.findings) - {by}), left_out=left_out), cases.keep([by])


def _rules(
    cases: Cases, groups: Groups, column: str, reading: Reading
) -> tuple[KnowledgeBase, dict[str, float]]:
    """The rule file, and how often it agrees with the groups."""
    names = tuple(str(number) for number in range(1, len(groups.sizes) + 1))
    grouped = replace(cases, diagnoses=names, labels=groups.labels, target=column).take(groups.labels >= 0)
    with progress("Learning rules for the groups") as advance:
        try:
            kb = Recipe().learn(grouped, advance).kb
        except NoRules as error:
            raise NoRules(f"{cases.source}: too few cases to learn rules. Leave out --rules.") from error
        held_out = estimate(grouped, Recipe(), advance)
    own = float(np.mean(score(kb, grouped.keep(kb.findings), interviews=0).right))
    description = (
        f"The rules place {own:.1%} of the {len(grouped):,} grouped cases in their own group. Rules learned "
        f"the same way placed {held_out.accuracy:.1%} of held-out cases, where always naming the largest "
        f"group places {held_out.guessing:.1%}. The groups were found by clustering: they are not diagnoses."
    )
    diagnoses = {name: replace(d, label=f"group {name}") for name, d in kb.diagnoses.items()}
    kb = replace(kb, name="Patient groups", description=description, diagnoses=diagnoses)
    figures = {"grouped_cases": own, "held_out": held_out.accuracy, "guessing": held_out.guessing}
    return with_options(kb, Recipe(), reading), figures
