"""Independent jobs under joblib: on this machine's cores or, within `cluster_at`, on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

from whydx.kb.errors import InputError
from whydx.miner.method import Progress, unwatched

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_on_cluster = ContextVar("on_cluster", default=False)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Matrix products then round alike on any number of cores, and do not compete with jobs for them."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield


def on_all_cores(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """In threads of this process, for short work on arrays that is not worth sending to a cluster."""
    jobs = list(jobs)
    if len(jobs) == 1:
        return [work(jobs[0])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, jobs))


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    count: int = 0,
    progress: Progress = unwatched,
    processes: bool = False,
) -> Iterator[Result]:
    """The results in the jobs' order, with only a few of the `count` jobs in memory at a time.

    Threads suit work that releases the interpreter lock; other work asks for `processes`. Each job carries
    its own seed, so that the results are the same wherever it runs.
    """
    from joblib import Parallel, delayed, effective_n_jobs

    waiting, done = iter(jobs), 0
    with one_blas_thread(), Parallel(n_jobs=-1, prefer="processes" if processes else "threads") as parallel:
        wave = effective_n_jobs(-1) * (4 if processes or _on_cluster.get() else 2)
        while batch := list(islice(waiting, wave)):
            yield from parallel(map(delayed(work), batch)) if len(batch) > 1 else map(work, batch)
            done += len(batch)
            progress(done / max(count, done))


@contextmanager
def cluster_at(address: str) -> Iterator[None]:
    """Send the jobs started within to the Dask scheduler at `address`."""
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--dask needs Dask. Install whydx with its extra: ".[dask]"') from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"--dask {address}: no Dask scheduler answers there ({error}).") from error
    token = _on_cluster.set(True)
    try:
        with client, parallel_config("dask"):
            try:
                client.wait_for_workers(1, _CONNECT_SECONDS)
            except TimeoutError as error:
                raise InputError(
                    f"--dask {address}: that scheduler has no workers. Start one with: dask worker {address}"
                ) from error
            yield
    finally:
        _on_cluster.reset(token)
