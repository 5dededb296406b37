"""Jobs on a real local Dask cluster of two worker processes give what they give on this machine."""

from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from running import DERMATOLOGY, run

from whydx.miner import jobs as running_jobs

COMMANDS = {
    "folds": ["evaluate", DERMATOLOGY, "--target", "disease", "--method", "cba", "--folds", "4"],
    "subsets": ["select", "few.csv", "--target", "disease", "--method", "forest"],
    "starts": ["cluster", DERMATOLOGY, "-k", "4", "-o", "out.csv"],
    "chunks": ["diagnose", "dermatology", "many.csv", "-o", "out.csv"],
}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(processes=True, **options) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.mark.parametrize("jobs", COMMANDS)
def test_the_results_are_identical(jobs, client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    header, *rows = DERMATOLOGY.read_text(encoding="utf-8").splitlines(keepends=True)
    Path("many.csv").write_text("".join([header, *rows * 200]))
    Path("few.csv").write_text("".join(",".join(row.split(",")[-7:]) for row in [header, *rows[:60]]))
    out = Path("out.csv")

    def result(*options):
        out.write_text("")
        return run(*options, *COMMANDS[jobs], "--json").json, out.read_bytes()

    def tasks_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    here, before = result(), tasks_done()
    assert result("--dask", client.scheduler.address) == here
    assert tasks_done() > before


def test_a_scheduler_without_workers_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(running_jobs, "_CONNECT_SECONDS", 1)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        result = run("--dask", cluster.scheduler_address, *COMMANDS["folds"])
    assert result.status == 2 and "no workers" in result.err
