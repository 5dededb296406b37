"""Running the `whydx` command, in this process for speed or as a process of its own."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from whydx.cli import main
from whydx.kb.rulefile.loader import BUNDLED

FLU, DERMATOLOGY = BUNDLED / "flu.csv", BUNDLED / "dermatology.csv"
COMMAND = [sys.executable, "-c", "from whydx.cli import main; main()"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def run(*arguments, typed=""):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with (
        patch("sys.argv", ["whydx", *map(str, arguments)]),
        patch("sys.stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return Result(status, out.getvalue(), err.getvalue())


def run_apart(*arguments, before="", **options):
    """`before` is Python to run first."""
    command = [*COMMAND[:2], f"{before}\n{COMMAND[2]}", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options)
    return Result(done.returncode, done.stdout, done.stderr)
