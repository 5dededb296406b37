"""Profiling a table, and choosing its findings."""
