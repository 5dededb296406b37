"""How long the web application takes over an answer: for one person, and for twenty at once.

    python benchmarks/web.py [--consultations N] [--seconds S]

It starts `whydx serve dermatology` on a free loopback port and plays the bundled cases through the pages.
The time runs from posting an answer to holding the whole next page; each last answer brings the result page.
"""

import argparse
import csv
import html
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np

from whydx.kb.rulefile.loader import BUNDLED

CROWDS = (("1 person", 1, 0.0), ("20, a second to think", 20, 1.0), ("20, without a pause", 20, 0.0))
_FINDING = re.compile(r'<input type="hidden" name="finding" value="([^"]*)"')


def person(port: int, cases: list[dict[str, str]], pause: float, deadline: float, seed: int) -> list[float]:
    """The milliseconds that each answer took."""
    waits, chance = [], random.Random(seed)
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, trust_env=False) as client:
        for case in cases:
            page = client.get("/")
            while asked := _FINDING.search(page.raise_for_status().text):
                time.sleep(pause * chance.uniform(0.5, 1.5))
                if time.monotonic() > deadline:
                    return waits
                name, started = html.unescape(asked[1]), time.perf_counter()
                page = client.post(
                    page.url.join("answer"), data={"finding": name, "value": case[name] or "?"}
                )
                waits.append((time.perf_counter() - started) * 1000)
            client.post(page.url.join("remove"), data={"key": page.url.path.split("/")[1]})
    return waits


def measure(port: int, cases: list[dict[str, str]], people: int, pause: float, seconds: float) -> list[float]:
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(people) as pool:
        runs = [pool.submit(person, port, cases[n::people], pause, deadline, n) for n in range(people)]
        return [wait for run in runs for wait in run.result()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--consultations", type=int, default=358, help="at most, for each row")
    parser.add_argument("--seconds", type=float, default=20, help="at most, for each row")
    options = parser.parse_args()
    with (BUNDLED / "dermatology.csv").open(encoding="utf-8-sig", newline="") as file:
        cases = list(csv.DictReader(file))
    random.Random(0).shuffle(cases)
    whydx = [sys.executable, "-c", "from whydx.cli import main; main()"]
    with subprocess.Popen([*whydx, "serve", "dermatology", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            port = int(re.search(rb":(\d+)/", server.stdout.readline())[1])
            print(f"{'people':24}{'answers':>8}{'median':>10}{'95th':>10}{'slowest':>10}  (ms)")
            for name, people, pause in CROWDS:
                waits = measure(port, cases[: options.consultations], people, pause, options.seconds)
                figures = np.percentile(waits, [50, 95, 100]) if waits else []
                print(f"{name:24}{len(waits):8}" + "".join(f"{figure:10.1f}" for figure in figures))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
