"""`whydx export`."""

from pathlib import Path
from typing import Annotated

import typer

from whydx.inference.export.formats import WRITERS, exported
from whydx.inference.export.shared import left_behind, scope
from whydx.kb.errors import InputError
from whydx.kb.files import check_output, check_replace, write_text
from whydx.kb.rulefile.loader import load, locate
from whydx.views.commands.options import Force, Json, RuleFile
from whydx.views.document import Document, Paragraph, Section
from whydx.views.render.reports import write_report
from whydx.views.terminal.printing import print_document


def export(
    kb: RuleFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .xlsx, .clp or .pmml file.")
    ],
    force: Force = False,
    json: Json = False,
) -> None:
    """Write the rules as an Excel sheet for review, as CLIPS or as PMML."""

    print_document(export_file(kb, output, force=force), json)


def export_file(rule_file: str, output: Path, *, force: bool) -> Document:
    suffix = output.suffix.lower()
    if suffix not in (".xlsx", *WRITERS):
        raise InputError(f"{output}: end an export's name in .xlsx (Excel), .clp (CLIPS) or .pmml.")
    kb = load(rule_file)
    check_output(output, locate(rule_file))
    check_replace(output, force)
    if suffix == ".xlsx":
        write_report(kb, output)
        rules, notes, left = len(kb.rules), ["It is for reading: make any changes in the rule file."], []
    else:
        write_text(output, exported(kb, suffix))
        rules, notes, left = len(kb.active_rules), scope(kb), left_behind(kb)
    written = Paragraph(f"Wrote {rules:,} {'rule' if rules == 1 else 'rules'} to {output}.", "verdict")
    data = {"output": str(output), "rules": rules, "left_behind": left}
    return Document(kb.name, [Section("", [written, *map(Paragraph, notes)])], data=data)
