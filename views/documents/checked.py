"""`whydx check`, from the files to what it says."""

from pathlib import Path
from typing import Any

from whydx.inference.check.examples import Checked, check_text
from whydx.kb.checks.notices import Notice
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath
from whydx.kb.rulefile.loader import copy_hint, read_rule_file
from whydx.views.document import Document, Paragraph, Section


def check_rule_file(
    path: str, table: Path | None = None, *, target: str | None = None, sheet: str | None = None
) -> Document:
    """Its `data["ok"]` says whether the file passed."""
    if table is None and (target or sheet):
        raise InputError("--target and --sheet say how to read a table. Give the table with --cases.")
    checked = check_text(*read_rule_file(path))
    lines = [_line(checked.source, notice) for notice in checked.notices]
    sections = [Section("", lines)] if lines else []
    data: dict[str, Any] = {
        "file": checked.source,
        "ok": not checked.problems,
        "problems": [_entry(checked.source, notice) for notice in checked.notices if notice.is_problem],
        "remarks": [_entry(checked.source, notice) for notice in checked.notices if not notice.is_problem],
        "unexercised": checked.unexercised,
    }
    if table is not None and checked.kb is not None:
        from whydx.views.documents.rule_trial import rules_on_cases

        tried, data["cases"] = rules_on_cases(checked.kb, table, target, sheet)
        sections = [*tried, *sections]
    sections.append(Section("", [_summary(checked, with_cases=table is not None)]))
    if hint := copy_hint(path):
        sections.append(Section("", [Paragraph(f"This was the bundled file. {hint}", "warning")]))
    return Document(checked.source, sections, data=data)


def problems_left(path: FilePath) -> tuple[list[Paragraph], list[str]]:
    """What a command that has just changed the file says of its problems, such as examples that now fail."""
    problems = [str(problem) for problem in check_text(*read_rule_file(path)).problems]
    heading = (
        f"`whydx check` finds {counted_noun(len(problems), 'problem')}{', such as' * (len(problems) > 5)}:"
    )
    return [Paragraph(line, "warning") for line in (heading, *problems[:5]) if problems], problems


def counted_noun(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _line(source: str, notice: Notice) -> Paragraph:
    if notice.is_problem:
        return Paragraph(f"{source}:{notice.line}: {notice.message}")
    return Paragraph(f"{source}:{notice.line}: remark: {notice.message}", "muted")


def _entry(source: str, notice: Notice) -> dict[str, object]:
    return {"file": source, "line": notice.line, "kind": notice.kind, "message": notice.message}


def _summary(checked: Checked, with_cases: bool) -> Paragraph:
    kb, problems, remarks = checked.kb, len(checked.problems), len(checked.remarks)
    found = counted_noun(problems, "problem") if problems else "No problems"
    found += f" and {counted_noun(remarks, 'remark')}" if remarks and problems else ""
    if kb is None:
        waiting = "no example or case" if with_cases else "no example"
        return Paragraph(f"{found}. The file does not load yet, so {waiting} was tried.", "alert")
    said = f"{found} in {counted_noun(len(kb.rules), 'rule')}"
    said += f", and {counted_noun(remarks, 'remark')}." if remarks and not problems else "."
    if kb.examples:
        failed = {notice.line for notice in checked.notices if notice.kind == "example"}
        said += f" Examples that pass: {len(kb.examples) - len(failed):,} of {len(kb.examples):,}."
    return Paragraph(said, "alert" if problems else "verdict")
