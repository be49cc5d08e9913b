"""Running jobs on a Dask cluster, through the same job code as a local run."""

from __future__ import annotations

import contextlib
import itertools
import logging
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from judge.errors import InputError, JudgeError
from judge.execution.cluster import remote
from judge.execution.cluster.parcels import Packer
from judge.execution.engine import Answer, Job, Pool
from judge.execution.worker import Worker
from judge.files import storage

try:
    import distributed
except ImportError:
    raise InputError("--cluster needs Dask; from a clone of judge, run: pip install '.[cluster]'") from None

CONNECT_S, WAIT_FOR_WORKERS_S, POLL_S = 3, 20, 0.5
BATCH_S, LARGEST_BATCH = 0.3, 500
"""A batch should run long enough to be worth the scheduler's time, and lose little if its worker dies."""
Future = Any


@contextlib.contextmanager
def connect(address: str, local: Pool) -> Iterator[Cluster]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")  # a large case, sent once on purpose
    try:
        client = distributed.Client(address, timeout=CONNECT_S)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"--cluster {address}: cannot reach a Dask scheduler there: {error}") from None
    with contextlib.closing(Cluster(client, local)) as cluster:
        yield cluster


class Cluster:
    def __init__(self, client: Any, local: Pool) -> None:
        self.client, self.local, self.sandbox = client, local, local.sandbox
        self.visit = remote.Visit(storage.unique_name(), storage.code_digest(), local.sandbox)
        self.packer = Packer()
        self.uploads: dict[str, Future] = {}
        self.jobs = 0
        self.seen_workers_at = time.monotonic()

    def close(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):
            self.client.run(remote.leave, self.visit, on_error="ignore")
        self.client.close()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, ImportError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise JudgeError(f"the cluster failed: {type(error).__name__}: {error}") from None

    def _count_workers(self) -> None:
        while not (threads := sum(self.client.nthreads().values())):
            if time.monotonic() > self.seen_workers_at + WAIT_FOR_WORKERS_S:
                raise JudgeError(f"the cluster has had no worker for {WAIT_FOR_WORKERS_S} s")
            time.sleep(POLL_S)
        self.jobs, self.seen_workers_at = threads, time.monotonic()

    def _submit(self, work: Callable[[Worker, Job], Answer], batch: list[Job]) -> Future:
        message, parcels = self.packer.pack((work, batch))
        for name in parcels.keys() - self.uploads.keys():
            # A task rather than `scatter`: the scheduler can then replace what a dead worker held.
            key = f"judge-parcel-{self.visit.name}-{name}"
            self.uploads[name] = self.client.submit(bytes, parcels[name](), key=key)
        needed = {name: self.uploads[name] for name in parcels}
        return self.client.submit(remote.run_batch, self.visit, message, needed, pure=False)

    def each(
        self, work: Callable[[Worker, Job], Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]
    ) -> None:
        pending, size = iter(jobs), 1
        running: dict[Future, list[Job]] = {}
        self.seen_workers_at = time.monotonic()
        with self._reporting():
            self._count_workers()
        while True:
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
                pending = itertools.chain(batch[len(answers) :], pending) if batch[len(answers) :] else pending

    def everywhere(self, work: Callable[[Worker, Job], Answer], job: Job) -> list[Answer]:
        with self._reporting():
            self._count_workers()
            message, _ = self.packer.pack((work, [job]))
            replies = self.client.run(remote.run_batch, self.visit, message, {})
        return [answers[0] for answers, _ in replies.values()]
