"""A document on the terminal."""

from rich.table import Table as Grid

from whydx.views.document import Block, Document, Entries, Paragraph, Table
from whydx.views.terminal.console import plain, say, show, show_json, show_table

_STYLES = {"plain": "", "muted": "dim", "verdict": "bold green", "warning": "yellow", "alert": "bold red"}


def print_document(document: Document, as_json: bool = False, details: bool = False) -> None:
    if as_json:
        show_json(document.data)
        return
    for number, section in enumerate(
        s for s in document.sections if s.on_terminal and (details or not s.detail)
    ):
        if number:
            say()
        if section.heading:
            say(section.heading, "bold")
        for block in section.blocks:
            print_block(block, indent=2 if section.heading else 0)
    if document.footer:
        say()
    for line in document.footer:
        say(line, "dim")


def print_block(block: Block, indent: int = 0, stderr: bool = False) -> None:
    if isinstance(block, Paragraph):
        say(block.text, _STYLES[block.tone], indent, stderr)
    elif isinstance(block, Table):
        show_table(block.header, block.rows, block.figure_columns)
    elif isinstance(block, Entries):
        grid = Grid.grid(padding=(0, 2))
        grid.add_column(style="cyan", max_width=26, overflow="fold")
        grid.add_column(overflow="fold")
        for entry in block.entries:
            text = plain(entry.text)
            for detail in entry.details:
                text += plain(f"\n{detail}", "dim")
            grid.add_row(plain(entry.label), text)
        show(grid, indent, stderr)
