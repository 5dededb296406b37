"""A command's reading options, ready to read its table with."""

from whydx.kb.cases import Cases
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables.for_learning import read_cases
from whydx.kb.tables.for_rules import cases_for
from whydx.kb.tables.options import Options
from whydx.kb.tables.table import Source, open_table


class Reading(Options):
    def read(self, table: Source, target: str | None, kb: KnowledgeBase | None = None) -> Cases:
        """Cases to learn from, afresh or in order to update a rule file."""
        if target is None:
            raise InputError("Name the column that holds the diagnosis with --target.")
        return read_cases(table, target, kb=kb, **vars(self))

    def columns(self, table: Source, target: str) -> list[str]:
        with open_table(table, [target], self.sheet, self.encoding) as opened:
            return opened.names

    def read_for(self, table: Source, kb: KnowledgeBase, target: str) -> Cases:
        """Cases typed as the rule file declares them."""
        return cases_for(table, kb, target, **vars(self))


DEFAULT_READING = Reading()
