"""Checks that need verdicts: examples and gaps."""
