"""Input past a limit is refused by a process with little memory and time; and a read-only install runs."""

import gzip
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from running import FLU, run_apart

import whydx
from whydx.kb import limits

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
CONSULT, RESUME = ["consult", "input.yaml"], ["consult", "flu", "--resume", "input.json"]


def learn(name):
    return ["learn", name, "--target", "dx", "-o", "out.yaml"]


def alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    return "\n".join(["a0: &a0 [x]", *levels]).encode()


def workbook_bomb():
    with zipfile.ZipFile("input.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 1000)
        archive.filelist[0].file_size = limits.WORKBOOK_BYTES + 1
    return Path("input.xlsx").read_bytes()


HOSTILE = {
    "alias bomb": (CONSULT, alias_bomb, "Aliases repeat"),
    "deep YAML": (CONSULT, lambda: b"rules: " + b"[" * 1_000_000, "nested over"),
    "Python tag": (CONSULT, lambda: b"format: !!python/object/apply:os.getcwd []", "tags"),
    "large rule file": (CONSULT, lambda: b"#" * (limits.RULE_FILE_BYTES + 1), "limit of 20 MB"),
    "deep JSON": (RESUME, lambda: b"[" * 1_000_000, "recursion limit"),
    "large JSON": (RESUME, lambda: b" " * (limits.SAVED_CONSULTATION_BYTES + 1), "limit of 20 MB"),
    "endless line": (learn("input.csv.gz"), lambda: gzip.compress(b"a" * (1 << 20)) * 5000, "not a table"),
    "many columns": (
        learn("input.csv"),
        lambda: (b"dx" + b",c" * limits.TABLE_COLUMNS + b"\n") * 3,
        "16,384",
    ),
    "workbook bomb": (learn("input.xlsx"), workbook_bomb, "limit"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_it_is_refused_under_a_cap_on_memory_and_time(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments, content, cause = HOSTILE[kind]
    Path(next(word for word in arguments if word.startswith("input"))).write_bytes(content())
    result = run_apart(*arguments, before=CAPPED, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})
    assert result.status == 2 and cause in result.err and "Traceback" not in result.err


def test_the_package_runs_where_nothing_can_be_written(tmp_path):
    """A file in the place of the home and of each `__pycache__` stops even root, whom permissions do not."""
    package, home = tmp_path / "site" / "whydx", Path(whydx.__file__).parent
    for layer in ("kb", "inference", "miner", "views", "rules"):
        shutil.copytree(home / layer, package / layer, ignore=shutil.ignore_patterns("__pycache__"))
    for module in home.glob("*.py"):
        shutil.copy(module, package)
    for module in list(package.rglob("__init__.py")):
        module.with_name("__pycache__").touch()
    before = sorted(package.rglob("*"))
    (nowhere := tmp_path / "home").touch()
    homeless = {"HOME": str(nowhere), "XDG_CACHE_HOME": str(nowhere / "cache")}
    environment = {**os.environ, "PYTHONPATH": str(package.parent), **homeless}
    environment.pop("NUMBA_CACHE_DIR", None)
    mined = run_apart("mine", FLU, "--target", "flu", "-o", "rules.csv", env=environment, cwd=tmp_path)
    assert mined.status == 0 and "Compiling" in mined.err
    assert run_apart("consult", "flu", "--report", "visit.html", env=environment, cwd=tmp_path).status == 0
    assert sorted(package.rglob("*")) == before
