"""Telling a case that is unlike every diagnosis."""
