"""Every limit on input, each well above real use. docs/limits.md lists them."""

RULE_FILE_BYTES = 20 << 20
YAML_DEPTH = 20
YAML_NODES = 2_000_000
YAML_ALIASED_NODES = 100_000
NAME_CHARACTERS = 1024
"""YAML's own limit on a key."""
COMPARED_RULES = 20_000
"""By `check`, which takes a bit of memory for each pair."""
PROBLEMS = 500
"""In one rule file, after which loading stops looking."""
SAVED_CONSULTATION_BYTES = 20 << 20
REQUEST_BYTES = 256 << 10

TABLE_ROWS = 20_000_000
TABLE_COLUMNS = 16_384
TABLE_BYTES = 4 << 30
"""Of a CSV file, after unpacking."""
LINE_CHARACTERS = 2_000_000
WORKBOOK_BYTES = 1 << 30
"""Of a workbook, after unpacking."""
SHEET_CELLS = 50_000_000
"""From A1 to a sheet's last filled row and column, all of which are held in memory."""
BAD_CELLS = 200
"""That one message lists."""
DIAGNOSES = 500

MINED_RULES = 50_000_000
PAIRS_CASES = 30_000
"""Distinct cases, for the `pairs` method."""
WORKING_CASES = 30
"""For `--show-working`, which lists every pair."""
CROSS_TABLE_VALUES = 200
