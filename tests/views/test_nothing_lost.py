"""Whatever goes wrong while a command writes, the user's files stay whole."""

import os
import shutil
from pathlib import Path

import openpyxl
import pytest
from running import FLU, run, run_apart

import whydx

LEARN = ["learn", "cases.csv", "--target", "flu", "--method", "cba", "--no-estimate", "--force", "-o"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(FLU, "cases.csv")
    whydx.load("flu").save("rules.yaml")
    assert run("diagnose", "flu", "cases.csv", "-o", "old.csv").status == 0


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_a_command_killed_in_mid_write():
    before = files()
    kill = "import os, signal; os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)"
    assert run_apart("diagnose", "rules.yaml", "cases.csv", "-o", "old.csv", before=kill).status == -9
    assert before.items() <= files().items()


@pytest.mark.parametrize(
    "arguments",
    [["consult", "flu", "--report", "old.html"], ["diagnose", "flu", "cases.csv", "-o", "old.csv"]],
)
def test_a_full_disk(arguments):
    Path("old.html").write_text("an earlier report")
    before = files()
    full = "import resource as r, sys; sys.dont_write_bytecode = True; r.setrlimit(r.RLIMIT_FSIZE, (99, 99))"
    result = run_apart(*arguments, before=full)
    assert (result.status, files()) == (2, before)
    assert "cannot be written" in result.err


def test_a_read_only_folder(monkeypatch):
    before, access = files(), os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode: not mode & os.W_OK and access(path, mode)
    )  # for root too
    result = run(*LEARN, "rules.yaml")
    assert (result.status, files()) == (2, before)
    assert "read-only" in result.err


@pytest.mark.parametrize(
    "arguments",
    [
        [*LEARN, "cases.csv"],
        [*LEARN, "link.csv"],
        ["diagnose", "rules.yaml", "cases.csv", "-o", "./cases.csv"],
        ["mine", "cases.csv", "--target", "flu", "-o", "cases.csv"],
        ["cluster", "cases.csv", "-k", "2", "-o", "link.csv"],
        ["consult", "rules.yaml", "--save", "cases.csv"],
        ["consult", "rules.yaml", "--save", "a.json", "--report", "a.json"],
    ],
)
def test_an_output_that_is_an_input(arguments):
    Path("link.csv").symlink_to("cases.csv")
    before = files()
    result = run(*arguments)
    assert (result.status, files()) == (2, before)
    assert "another name" in result.err


def test_replacing_a_file_keeps_its_permissions_and_links():
    Path("rules.yaml").chmod(0o600)
    Path("link.yaml").symlink_to("rules.yaml")
    assert run(*LEARN, "link.yaml").status == 0
    assert Path("link.yaml").is_symlink() and Path("rules.yaml").stat().st_mode & 0o777 == 0o600
    assert whydx.load("rules.yaml").name == "Cases"


def test_a_report_replaces_only_a_workbook_that_whydx_wrote():
    openpyxl.Workbook().save("ward.xlsx")
    before = files()
    assert (run("report", "flu", "-o", "ward.xlsx").status, files()) == (2, before)
    assert [run("report", "flu", "-o", "own.xlsx").status for _ in range(2)] == [0, 0]
