"""The explanation of one case, as data."""
