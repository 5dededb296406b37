"""Reading tables of cases from CSV, TSV and Excel files and from DataFrames."""

from whydx.kb.tables.for_learning import cases_from, contradictions, read_cases
from whydx.kb.tables.for_rules import Batch, cases_for, read_answers, read_table

__all__ = ["Batch", "cases_for", "cases_from", "contradictions", "read_answers", "read_cases", "read_table"]
