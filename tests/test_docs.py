"""The commands and Python examples of the README and the manual run as shown."""

import doctest
import importlib
import re
import shlex
import shutil
from pathlib import Path

import pytest
from running import run

from whydx.cli import COMMANDS
from whydx.kb import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
OPENING = "What is the trouble?"
LAYERS = ("kb", "inference", "miner", "views")
SOURCES = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    monkeypatch.chdir(tmp_path)


def run_commands(code):
    for program, *arguments in filter(None, (shlex.split(line, comments=True) for line in code.splitlines())):
        if program == "whydx" and arguments[0] != "serve":
            result = run(*arguments, typed="0\n" * 3)
            assert result.status == 0, (arguments, result.err)


def replay(transcript):
    """A command, any questions with their replies, and its output, in which … stands for what is left out."""
    command, *lines = transcript.splitlines()
    arguments, replies = shlex.split(command)[2:], {}
    while lines and (asked := re.fullmatch(r"(\S.*\?) (.+)|  (Not u|U)nderstood: .*", lines[0])):
        lines.pop(0)
        if asked[1] == OPENING:  # a pipe is not asked it
            arguments += ["--tell", asked[2]]
        elif asked[1]:
            replies[asked[1]] = asked[2]
    real = run(*arguments, typed="\n".join(replies.values()))
    assert real.status == 0, real.err
    assert re.findall(r"(?m)^(.*\?) \[", real.err) == list(replies)
    shown = ".*".join(re.escape(" ".join(part.split())) for part in " ".join(lines).split("…"))
    assert re.search(shown, " ".join(real.out.split())), real.out


def add_lines(code):
    """`# in FILE`, a line of that file, and the lines to put under it."""
    heading, anchor, added = code.split("\n", 2)
    path = Path(heading.removeprefix("# in "))
    before, found, after = text(path).partition(f"\n{anchor}\n")
    assert found
    path.write_text(before + found + added + after, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, checkout):
    names = {}
    for language, code in EXAMPLE.findall(text(page)):
        if language == "python":
            exec(code, names)
        elif language == "sh":
            run_commands(code)
        elif code.startswith("$ whydx "):
            replay(code)
        elif code.startswith("# in "):
            add_lines(code)
        elif code.startswith("format:"):
            Path("example.yaml").write_text(code, encoding="utf-8")
            assert run("check", "example.yaml", "--json").json["problems"] == []


@pytest.mark.parametrize(
    "path", [path for path in SOURCES if ">>> " in text(path)], ids=lambda path: path.name
)
def test_the_docstrings_examples(path, checkout):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    failed, tried = doctest.testmod(importlib.import_module(f"whydx.{name}"))
    assert tried and not failed


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", EXAMPLE.sub("", text(page)))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "rules" / "README.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", text(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), (name, anchor)


def test_every_command_is_in_the_manual():
    page = text(ROOT / "docs" / "commands.md")
    assert [name for name in COMMANDS if f"`{name}`" not in page] == []


def test_the_architecture_shows_todays_folders():
    tree = dict(EXAMPLE.findall(text(ROOT / "docs" / "architecture.md")))["tree"]
    folders = [path for layer in LAYERS for path in (ROOT / layer, *(ROOT / layer).glob("[a-z]*/"))]
    assert sorted(re.findall(r"(?m)^ *(\w+)/", tree)) == sorted(path.name for path in folders)


def test_every_limit_is_in_the_manual():
    page = text(ROOT / "docs" / "limits.md")
    for name, limit in vars(limits).items():
        if name.isupper():
            scaled = {"KB": 1 << 10, "MB": 1 << 20, "GB": 1 << 30, "million": 10**6}
            spellings = [f"{limit // size:,} {unit}" for unit, size in scaled.items() if limit % size == 0]
            assert any(spelling in page for spelling in (f"{limit:,}", *spellings)), name
