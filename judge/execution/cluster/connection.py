"""The judge's side of a cluster: sending batches of jobs, and taking their answers."""

from __future__ import annotations

import contextlib
import itertools
import logging
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import distributed

from judge.errors import InputError, JudgeError
from judge.execution import machine
from judge.execution.batch import Answer, Job, Work
from judge.execution.cluster import remote
from judge.execution.cluster.parcels import pack
from judge.execution.engine import Client
from judge.files import storage

CONNECT_S, WAIT_FOR_WORKERS_S, POLL_S = 3, 20, 0.5
BATCH_S, LARGEST_BATCH = 0.3, 500
"""A batch should run long enough to be worth the scheduler's time, and lose little if its worker dies."""
DaskFuture = Any


@contextlib.contextmanager
def connect(address: str, local: Client) -> Iterator[Cluster]:
    """A cluster, until the block ends. Raises InputError if there is no scheduler at the address."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")  # a large case, sent once on purpose
    try:
        dask = distributed.Client(address, timeout=CONNECT_S)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"--cluster {address}: cannot reach a Dask scheduler there: {error}") from None
    with contextlib.closing(Cluster(dask, local)) as cluster:
        yield cluster


class Cluster:
    """An `Executor` whose jobs run on Dask's workers. Its methods raise JudgeError if the cluster fails."""

    def __init__(self, dask: Any, local: Client) -> None:
        self.dask, self.local = dask, local
        self.visit = remote.Visit(
            name=storage.unique_name(),
            code=machine.code_digest(),
            sandbox=local.engine.sandbox.confines,
            secrets=local.setting.secrets,
        )
        self.uploads: dict[str, DaskFuture] = {}
        self.jobs = 0
        self.seen_workers_at = time.monotonic()

    def close(self) -> None:
        """End this judge's programs on every worker, and disconnect."""
        with contextlib.suppress(OSError, RuntimeError):
            self.dask.run(remote.leave, self.visit, on_error="ignore")
        self.dask.close()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, ImportError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise JudgeError(f"the cluster failed: {type(error).__name__}: {error}") from None

    def _count_workers(self) -> None:
        while not (threads := sum(self.dask.nthreads().values())):
            if time.monotonic() > self.seen_workers_at + WAIT_FOR_WORKERS_S:
                raise JudgeError(f"the cluster has had no worker for {WAIT_FOR_WORKERS_S} s")
            time.sleep(POLL_S)
        self.jobs, self.seen_workers_at = threads, time.monotonic()

    def _submit(self, work: Work[Job, Answer], batch: list[Job]) -> DaskFuture:
        message, parcels = pack((work, batch))
        for name in parcels.keys() - self.uploads.keys():
            # A task rather than `scatter`: the scheduler can then replace what a dead worker held.
            key = f"judge-parcel-{self.visit.name}-{name}"
            self.uploads[name] = self.dask.submit(bytes, parcels[name](), key=key)
        needed = {name: self.uploads[name] for name in parcels}
        return self.dask.submit(remote.run_batch, self.visit, message, needed, pure=False)

    def each(self, work: Work[Job, Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]) -> None:
        """See `Executor.each`. Jobs travel in batches, which grow until one is worth the trip."""
        pending, size = iter(jobs), 1
        running: dict[DaskFuture, list[Job]] = {}
        self.seen_workers_at = time.monotonic()
        with self._reporting():
            self._count_workers()
        while True:
            self.local.raise_if_cancelled()
            with self._reporting():
                while len(running) < 2 * self.jobs and (batch := list(itertools.islice(pending, size))):
                    running[self._submit(work, batch)] = batch
                if not running:
                    return
                try:
                    ready = distributed.wait(list(running), POLL_S, "FIRST_COMPLETED").done
                except TimeoutError:
                    self._count_workers()
                    continue
                # Dask runs a lost batch again, and each future is read once.
                finished = [(running.pop(future), future.result()) for future in ready]
            for batch, (answers, seconds) in finished:
                size = max(1, min(LARGEST_BATCH, 4 * size, int(BATCH_S * len(answers) / seconds)))
                for job, answer in zip(batch, answers, strict=False):
                    done(job, answer)
                if left := batch[len(answers) :]:
                    pending = itertools.chain(left, pending)

    def everywhere(self, work: Work[Job, Answer], job: Job) -> list[Answer]:
        """Run one job, which may hold no files, in each worker process."""
        with self._reporting():
            self._count_workers()
            message, _ = pack((work, [job]))
            replies = self.dask.run(remote.run_batch, self.visit, message, {})
        return [answers[0] for answers, _ in replies.values()]
