"""Report formats. To add one, write a function from a document to bytes and list it in FORMATS."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydx.inference.consultation import Consultation
from whydx.inference.explain.explanation import Explanation
from whydx.inference.saved import SavedConsultation
from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.files import FilePath, read_text, writing
from whydx.kb.model import KnowledgeBase
from whydx.kb.rulefile.loader import load
from whydx.kb.text import tidy, worded
from whydx.views.document import Block, Document, Entries, Figure, Paragraph, Table, runs
from whydx.views.documents.result import consultation_document
from whydx.views.documents.rule_list import rule_file_document
from whydx.views.render.spreadsheets import PERCENT, is_own_workbook, write_workbook
from whydx.views.terminal.console import printable
from whydx.views.wording import Words

Reportable = Consultation | Explanation | SavedConsultation | KnowledgeBase | Document

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$#]")
_MARKDOWN_OPENING = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
"""Where a backslash keeps a line from becoming a list or a heading's underline."""
_MARKDOWN_TONES = {"verdict": "**{}**", "alert": "> **{}**", "warning": "> {}"}


class Format(NamedTuple):
    name: str
    media_type: str
    render: Callable[[Document], bytes]


def write_report(thing: Reportable, path: FilePath) -> None:
    """Write a consultation or a rule file as a report. The name's ending chooses the format.

    >>> import tempfile, whydx
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     whydx.write_report(whydx.load("flu"), f"{folder}/rules.html")
    """
    check_report_name(path)
    content = FORMATS[Path(path).suffix.lower()].render(document_of(thing))
    with writing(path) as file:
        file.write(content)


def report_name(saved: SavedConsultation, suffix: str) -> str:
    """A file's name from the patient's label and the day, with nothing that a file system refuses."""
    label = "-".join(re.findall(r"[^\W_]+", tidy(saved.patient)))[:60].rstrip("-")
    return f"{label or 'consultation'}-{'-'.join(re.findall('[0-9]+', saved.date)[:3])}{suffix}"


def check_report_name(path: FilePath) -> None:
    if Path(path).suffix.lower() not in FORMATS:
        raise InputError(
            worded("{path}: end a report's name in one of {formats}.", path=path, formats=", ".join(FORMATS))
        )
    if Path(path).suffix.lower() == ".xlsx" and zipfile.is_zipfile(path) and not is_own_workbook(path):
        raise InputError(
            worded("{path}: whydx did not write this workbook. Give the report another name.", path=path)
        )


def document_of(thing: Reportable) -> Document:
    match thing:
        case Consultation():
            return document_of(thing.explain())
        case Explanation():
            return document_of(SavedConsultation.now(thing))
        case SavedConsultation():
            return consultation_document(thing)
        case KnowledgeBase():
            return rule_file_document(thing)
        case Document():
            return thing
    raise TypeError(f"A report is made of a consultation or a rule file, not of a {type(thing).__name__}.")


def read_subject(path: Path) -> Document:
    """A saved consultation or a rule file. Its name tells which or, failing that, its first character."""
    suffix = path.suffix.lower()
    saved = suffix == ".json" or (
        suffix not in (".yaml", ".yml")
        and path.is_file()
        and read_text(path, limits.RULE_FILE_BYTES).lstrip().startswith("{")
    )
    return document_of(SavedConsultation.load(path) if saved else load(path))


def _html(document: Document) -> bytes:
    from whydx.views.render.html import templates

    return templates().get_template("report.html").render(document=document).encode()


def _json(document: Document) -> bytes:
    return (json.dumps(document.data, ensure_ascii=False, indent=2, allow_nan=False) + "\n").encode()


def _markdown(document: Document) -> bytes:
    parts = [
        f"# {_inline(document.title)}",
        *map(_line, (*document.header, document.date, document.subtitle)),
    ]
    for section in document.sections:
        blocks = ["\n".join(_markdown_lines(block)) for block in section.blocks]
        if any(blocks):
            parts += [section.heading and f"## {_inline(section.heading)}", *blocks]
    if document.footer:
        parts += ["---", *map(_line, document.footer)]
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def _markdown_lines(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield _MARKDOWN_TONES.get(block.tone, "{}").format(_line(block.text))
    elif isinstance(block, Entries):
        for group, run in runs(block.entries):
            if group:
                yield f"\n### {_inline(group)}\n"
            for entry in run:
                label, (text, *more) = _inline(entry.label), entry.text.strip().split("\n")
                yield f"- **{label}**: {_inline(text)}" if label else f"- {_line(text)}"
                yield from (f"  - {_line(detail)}" for detail in (*more, *entry.details))
    elif isinstance(block, Table):
        figures = block.figure_columns
        yield f"| {' | '.join(map(_inline, block.header))} |"
        yield f"| {' | '.join('--:' if c in figures else '---' for c in range(len(block.header)))} |"
        yield from (f"| {' | '.join(map(_inline, row))} |" for row in block.rows)
    elif block.table:
        yield from (_line(block.caption), "", *_markdown_lines(block.table))


def _inline(text: object) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", printable(" ".join(str(text).split())))


def _line(text: str) -> str:
    return _MARKDOWN_OPENING.sub(r"\1\\", _inline(text))


def _workbook(document: Document) -> bytes:
    """The prose on the first sheet, and each table on a sheet of its own."""
    first = Words(document.language)("summary")
    prose: list[Sequence[object]] = [[first, document.title]]
    prose += [["", line] for line in (*document.header, document.date, document.subtitle) if line]
    sheets, tables = {first: prose}, []
    for section in document.sections:
        for block in section.blocks:
            if isinstance(block, Paragraph):
                prose.append([section.heading, block.text])
            elif table := block if isinstance(block, Table) else block.table:
                rows = [[c.value if isinstance(c, Figure) else c for c in row] for row in table.rows]
                sheets[_sheet_name(section.heading or document.title, [*sheets])] = [table.header, *rows]
                tables.append(table)
            elif isinstance(block, Entries):
                texts = ([f"{e.label}: {e.text}", *e.details] for e in block.entries)
                prose += [[section.heading, "\n".join(lines)] for lines in texts]
    prose += [["", line] for line in document.footer]
    file = io.BytesIO()
    write_workbook(file, sheets, formats=_number_formats(tables))
    return file.getvalue()


def _number_formats(tables: Sequence[Table]) -> dict[str, str]:
    """By column title. A column whose figures disagree gets none, lest a count be shown as a percentage."""
    found: dict[str, set[str]] = {}
    for table in tables:
        for title, *cells in zip(table.header, *table.rows, strict=False):
            found.setdefault(title, set()).update(
                (cell.number_format or (PERCENT if cell.share else "")) if isinstance(cell, Figure) else ""
                for cell in cells
                if not isinstance(cell, str)
            )
    return {title: min(formats) for title, formats in found.items() if len(formats) == 1 and min(formats)}


def _sheet_name(heading: str, taken: Sequence[str]) -> str:
    """Excel allows 31 characters, few signs, and no two names that differ only in case."""
    plain = " ".join(re.sub(r"[^\w,.()-]", " ", heading).split())
    stem = plain if len(plain) <= 31 else f"{plain[:30]}…"
    names = (f"{stem[:27]} {n}" if n > 1 else stem for n in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


FORMATS = {
    ".html": Format("HTML", "text/html", _html),
    ".md": Format("Markdown", "text/markdown", _markdown),
    ".xlsx": Format("Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook),
    ".json": Format("JSON", "application/json", _json),
}
