"""Grouping cases that have no diagnosis."""
