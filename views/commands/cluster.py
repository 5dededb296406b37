"""`whydx cluster`."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from whydx.inference.batch import beside
from whydx.kb import limits
from whydx.kb.cases import Cases, LeftOut
from whydx.kb.errors import InputError
from whydx.kb.files import back_up, check_output, check_replace
from whydx.kb.rulefile.writer import save
from whydx.kb.tables import Batch, read_answers, read_cases
from whydx.kb.tables.privacy import without_private_values
from whydx.kb.tables.reading import DEFAULT_READING, Reading
from whydx.kb.tables.table import open_table
from whydx.kb.text import find
from whydx.miner.cluster.grouping import GAMMA, Groups, GroupSettings, declarations, find_groups
from whydx.miner.cluster.rules import rules_for
from whydx.views.commands import options
from whydx.views.commands.presenting import present
from whydx.views.commands.reading_options import with_reading_options
from whydx.views.document import Document, Paragraph
from whydx.views.documents.groups import groups_document
from whydx.views.render.spreadsheets import check_table_name, check_table_output, is_own_workbook, write_table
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
    force: Annotated[
        bool, typer.Option("--force", help="Replace the rule file, or another table's groups.")
    ] = False,
    gamma: Annotated[float, typer.Option(metavar="G", help="The weight of an unequal category.")] = GAMMA,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Of the random starts.")] = 0,
    reading: Reading = DEFAULT_READING,
    json: options.Json = False,
) -> None:
    """Group patients who have no diagnosis yet."""
    settings = GroupSettings(k, gamma, seed=seed)
    if output:
        check_table_name(output)
        check_output(output, cases, rules)
    if rules:
        check_output(rules, cases)
        check_replace(rules, force)

    def work() -> Document:
        table, apart = _read(cases, reading, by)
        names = [*table.findings, *(entry.what for entry in table.left_out)]
        if output:
            batches = read_answers(cases, declarations(table), strict=False, **vars(reading))
            first = next(batches)
            names = [str(name) for name in first.table.columns]
            # In a text file, a last column 'group' may as well be somebody's own.
            check_table_output(output, ["group"] if force or is_own_workbook(output) else [*names, "group"])
        column = str(beside(pd.DataFrame(columns=names), {"group": []}).columns[-1])
        with progress("Grouping the cases") as advance:
            groups = find_groups(table, settings, advance)
        written, faithfulness = [], None
        if rules:
            with progress("Learning rules for the groups") as advance:
                kb, faithfulness = rules_for(table, groups, column, advance)
            check_replace(rules, force)
            back_up(rules)
            save(kb, rules)
            written += [Paragraph(f"Wrote the rules to {rules}.", "verdict"), Paragraph(kb.description)]
        if output:
            chunks = (_with_group(batch, table, groups, column) for batch in chain([first], batches))
            write_table(output, chunks, separator=first.separator, decimal=first.decimal, rows=len(table))
            written.append(Paragraph(f"Wrote the table to {output}, with a column '{column}'.", "verdict"))
        return groups_document(table, groups, apart, written, faithfulness)

    present(work, json, report, cases, output, rules)


def _with_group(batch: Batch, grouped: Cases, groups: Groups, column: str) -> pd.DataFrame:
    """A patient's further rows are no cases of their own, and are placed by the answers they share."""
    case = pd.Index(grouped.rows).get_indexer(pd.Index(batch.cases.rows))
    labels = np.where(case >= 0, groups.labels[case], groups.place(batch.cases))
    return beside(batch.table, {column: pd.Series(labels + 1, batch.table.index, "Int64").mask(labels < 0)})


def _read(source: Path, reading: Reading, by: str | None) -> tuple[Cases, Cases | None]:
    """The cases to group and, apart from them, the column to set the groups against."""
    if by is None:
        return read_cases(source, None, **vars(reading)), None
    with open_table(source, [], reading.sheet, reading.encoding) as table:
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
    recorded = {key: text for key, text in cases.recorded.items() if key != "category"}
    recorded |= replace(reading, ignore=[*ignore, by]).recorded
    grouped = replace(cases.keep(set(cases.findings) - {by}), left_out=left_out, recorded=recorded)
    return grouped, without_private_values(cases.keep([by]), by)
