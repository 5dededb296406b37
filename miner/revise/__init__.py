"""Bringing an edited rule file up to date with cases."""
