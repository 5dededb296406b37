"""A document on the terminal."""

from whydx.views.document import Block, Document, Entries, Paragraph, Table
from whydx.views.terminal.console import say, show_json, show_table
from whydx.views.wording import Words

_STYLES = {"plain": "", "muted": "dim", "verdict": "bold green", "warning": "yellow", "alert": "bold red"}


def print_document(document: Document, as_json: bool = False, details: bool = False) -> None:
    if as_json:
        show_json(document.data)
        return
    for line in document.header:
        say(line, "bold")
    sections = [s for s in document.sections if s.on_terminal and (details or not s.detail)]
    one_screen = any(section.detail for section in document.sections)
    for before, section in zip([None, *sections], sections, strict=False):
        if before and not (one_screen and before.heading and section.heading and not section.detail):
            say()
        if section.heading:
            say(section.heading, "bold")
        for block in section.blocks:
            print_block(block, indent=2 if section.heading else 0)
    if one_screen and not details:
        say(Words(document.language)("how_to_see_details"), "dim")
    elif document.footer:
        say()
    for line in document.footer:
        say(line, "dim")


def print_block(block: Block, indent: int = 0, stderr: bool = False) -> None:
    if isinstance(block, Paragraph):
        say(block.text, _STYLES[block.tone], indent, stderr)
    elif isinstance(block, Table):
        show_table(block.header, block.rows, block.figure_columns)
    elif isinstance(block, Entries):
        margin = indent + block.margin
        for entry in block.entries:
            label = " " * indent + entry.label
            if len(entry.label) + 2 > block.margin:
                say(stderr=stderr, label=label)
                label = ""
            say(entry.text, "", margin, stderr, label)
            for detail in entry.details:
                say(detail, "dim", margin, stderr)
