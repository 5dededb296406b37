"""Choosing the next question."""
