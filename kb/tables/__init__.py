"""Reading tables of cases from text files, workbooks, SPSS and Stata files, and DataFrames."""

from whydx.kb.tables.for_learning import cases_from, contradictions, read_cases
from whydx.kb.tables.for_rules import Batch, cases_for, read_answers

__all__ = ["Batch", "cases_for", "cases_from", "contradictions", "read_answers", "read_cases"]
