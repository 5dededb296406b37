"""Time every command, and its Python equivalent, as whole processes with their peak memory.

    python benchmarks/commands.py [--only targets|small|large|wide]... [--work NAME]...

The tables are made up (see made_up.py), in a temporary folder. Each shape is run at its size and at ten
times that. Kernels are compiled beforehand, except in the row that times the very first run.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir
from pathlib import Path

import pexpect

import whydx

# Nothing large is imported until the shapes are timed: a child's peak memory starts from its parent's.
TARGET = "diagnosis"
WHYDX = str(Path(sys.executable).with_name("whydx"))
HERE = str(Path(__file__).parent.resolve())
LONGEST_SECONDS = 300
SHAPES = {
    "small": [(300, 12), (3000, 12)],
    "large": [(100_000, 30), (1_000_000, 30)],
    "wide": [(200, 200), (200, 2000)],
}
ON = f"cases.csv --target {TARGET}"
FRAME = f"import pandas, whydx; X = pandas.read_csv('cases.csv'); y = X.pop('{TARGET}'); "
RULES = "import whydx; kb = whydx.load('kb.yaml'); "
WORK = {
    "learn": (f"learn {ON} -o kb.yaml --force", FRAME + "whydx.RuleClassifier().fit(X, y)"),
    "learn cba": (
        f"learn {ON} --method cba -o cba.yaml --force",
        FRAME + "whydx.RuleClassifier('cba').fit(X, y)",
    ),
    "mine": (
        f"mine {ON} --max-conditions 2 -o mined.csv",
        f"import whydx; whydx.mine_rules('cases.csv', '{TARGET}', max_conditions=2).to_frame()",
    ),
    "evaluate": (
        f"evaluate {ON} --folds 3",
        FRAME + "import sklearn.model_selection as m; m.cross_val_score(whydx.RuleClassifier(), X, y, cv=3)",
    ),
    "diagnose": ("diagnose kb.yaml blanks.csv -o out.csv", RULES + "whydx.diagnose(kb, 'blanks.csv')"),
    "consult": ("consult kb.yaml", RULES + "c = whydx.Consultation(kb); c.next_question(); c.explain()"),
    "report": ("report kb.yaml -o kb.html", RULES + "whydx.write_report(kb, 'kb.html')"),
    "check": ("check kb.yaml --cases cases.csv", None),
    "recount": ("recount kb.yaml cases.csv", None),
    "export": ("export kb.yaml -o kb.pmml --force", None),
    "init": ("init -o new.yaml --force", None),
    "profile": (f"profile {ON}", None),
    "select forest": (f"select {ON} --no-estimate", FRAME + "whydx.ForestSelector().fit(X, y)"),
    "select reduct": (
        f"select {ON} --method reduct --no-estimate",
        FRAME + "whydx.ReductSelector().fit(X, y)",
    ),
    "evidence": (f"evidence {ON} --answer finding_1=50", None),
    "cluster": (f"cluster cases.csv --by {TARGET} -k 5 -o groups.csv", FRAME + "whydx.KPrototypes(5).fit(X)"),
}


def measure(command: list[str], repeats: int = 1, **environment: str) -> tuple[float, str]:
    """The best time, and that with the peak memory as a table's cell."""
    times = []
    for _ in range(repeats):
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(
            command, stdin=quiet, stdout=quiet, stderr=quiet, env=os.environ | environment
        )
        watch = threading.Timer(LONGEST_SECONDS, process.kill)
        watch.start()
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - start)
        watch.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode and (command[1], process.returncode) != ("check", 1):  # it may find problems
            return math.nan, f"exit {process.returncode} after {times[-1]:.0f} s"
    return min(times), f"{min(times):.2f} s, {usage.ru_maxrss >> 10} MB"


def command_line(text: str) -> list[str]:
    return [WHYDX, *(word.replace("finding_", "finding ") for word in text.split())]


def write_tables(cases: int, findings: int) -> None:
    calls = f"w(P('cases.csv'), {cases}, {findings}); w(P('blanks.csv'), {cases}, {findings}, 0.2)"
    code = f"from pathlib import Path as P; from made_up import write_table as w; {calls}"
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONPATH": HERE})


def shape(name: str, work: list[str]) -> None:
    results: dict[str, list[tuple[float, str]]] = {}
    for size in SHAPES[name]:
        write_tables(*size)
        Path("groups.csv").unlink(missing_ok=True)  # that of another table would not be replaced
        for job in dict.fromkeys(["learn", *work]):
            command, python = WORK[job]
            results.setdefault(job, []).append(measure(command_line(command), 2 if name == "small" else 1))
            if python:
                results.setdefault(f"{job}, Python", []).append(measure([sys.executable, "-c", python]))
    sizes = " | ".join(f"{cases:,} × {findings:,}" for cases, findings in SHAPES[name])
    print(f"\n| {name} | {sizes} | times longer |\n|---|---|---|---|")
    for job, ((short, first), (long, second)) in results.items():
        print(f"| {job} | {first} | {second} | {long / short:.1f} |", flush=True)


def first_question() -> float:
    start = time.perf_counter()
    terminal = pexpect.spawn(WHYDX, ["consult", "dermatology"], encoding="utf-8")
    terminal.expect_exact("stop here")
    seconds = time.perf_counter() - start
    terminal.close(force=True)
    return seconds


def next_questions(kb: Path, table: Path) -> list[float]:
    """From an answer to the next question, with experta kept up to date."""
    from whydx.kb.tables import cases_for

    rules = whydx.load(kb)
    consultation, cases, times = whydx.Consultation(rules), cases_for(table, rules, TARGET), []
    consultation.explain(brief=True)
    for case in range(0, len(cases), len(cases) // 20):
        consultation.restart()
        question = consultation.next_question()
        while question:
            start = time.perf_counter()
            consultation.answer(question.name, cases.answers(case).get(question.name))
            consultation.explain(brief=True)
            question = consultation.next_question()
            times.append(time.perf_counter() - start)
    return times


def targets() -> None:
    from made_up import write_rules, write_symptoms, write_table

    from whydx.kb.rulefile.loader import BUNDLED

    learn = command_line(f"learn {BUNDLED / 'dermatology.csv'} --target disease -o skin.yaml --force")
    table, some, many = Path("cases.csv"), Path("1000.yaml"), Path("5000.yaml")
    write_table(table, 2000, 30)
    write_rules(some, table, 1000)
    write_rules(many, table, 5000)
    write_symptoms(Path("400.csv"), 4800, 400, 130)
    bundled = BUNDLED / "primary-care.yaml", BUNDLED / "primary-care.csv"
    seconds = {
        "`--help`": measure([WHYDX, "--help"], 5)[0],
        "first question of `consult dermatology`, on a terminal": min(first_question() for _ in range(5)),
        "next question, 1,000 rules, 95th percentile": statistics.quantiles(
            next_questions(some, table), n=20
        )[-1],
        "the same with `primary-care`": statistics.quantiles(next_questions(*bundled), n=20)[-1],
        "`learn`, 400 diagnoses": measure(command_line(f"learn 400.csv --target {TARGET} -o 400.yaml"))[0],
        "`check`, 5,000 rules": measure([WHYDX, "check", str(many)], 2)[0],
        "`learn` on dermatology": measure(learn, 4)[0],
        "the same, the very first time": measure(learn, NUMBA_CACHE_DIR=str(Path("cache").resolve()))[0],
    }
    print(
        "| work | seconds |\n|---|---|", *(f"| {name} | {s:.3f} |" for name, s in seconds.items()), sep="\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=["targets", *SHAPES])
    parser.add_argument("--work", action="append", choices=list(WORK))
    arguments = parser.parse_args()
    parts = arguments.only or ["targets", *SHAPES]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in filter(SHAPES.get, parts):
            shape(name, arguments.work or list(WORK))
        if "targets" in parts:
            targets()


if __name__ == "__main__":
    main()
