"""The rule file's format: its keys, loading it and writing it."""
