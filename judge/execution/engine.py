"""The engine: worker threads that serve any number of clients, for as long as it is open."""

from __future__ import annotations

import functools
import queue
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from judge.errors import InputError
from judge.execution import machine
from judge.execution.batch import Answer, Batch, Job, Work
from judge.execution.builds import Builds
from judge.execution.gate import Gate
from judge.execution.secrets import secrets_of
from judge.execution.worker import Setting, Worker
from judge.files import cache, paths
from judge.files.paths import AnyPath
from judge.model.problem import Problem
from judge.sandbox.interface import Sandbox
from judge.sandbox.linux.confinement import Confined
from judge.sandbox.spawner import Spawner
from judge.sandbox.unconfined import Unconfined

MAX_JOBS = 256


class Executor(Protocol):
    """Something that runs jobs: a `Client` of this machine's engine, or a cluster."""

    @property
    def local(self) -> Client:
        """For the work that stays on this machine."""

    def each(self, work: Work[Job, Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]) -> None:
        """Call `done` once per job, in any order, never two at once. Raises the first error of any job.

        Jobs are drawn only as workers fall free, so `jobs` may depend on what `done` has seen.
        """

    def everywhere(self, work: Work[Job, Answer], job: Job) -> list[Answer]:
        """Run one job on each machine."""


class Engine:
    """Threads suffice: the work is done in other processes, and a worker mostly waits for its launcher.

    Clients take turns job by job, so a long batch does not hold up a short one. All methods are thread-safe.
    """

    def __init__(
        self, jobs: int | None = None, *, sandbox: bool = True, spawner: Spawner | None = None, machine_name: str = ""
    ) -> None:
        """`jobs` is how many run at once: by default, as many as this machine or container has room for."""
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}")
        self.jobs = machine.jobs_with_descriptors(jobs or min(machine.usable_cores(), MAX_JOBS))
        self.jobs_were_chosen = jobs is not None
        self.sandbox: Sandbox = Confined() if sandbox else Unconfined()
        self.spawner = spawner or Spawner()
        self._new_worker = functools.partial(Worker, self.spawner, self.sandbox, Gate(), machine_name)
        self._turns: queue.SimpleQueue[Batch[Any, Any] | None] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._batches: set[Batch[Any, Any]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def client(self, *, keep_builds: bool = True) -> Client:
        """A new caller. Without `keep_builds`, its builds stay out of the cache and go when the engine ends."""
        if keep_builds:
            home = cache.folder()
        else:
            home = Path(self.spawner.work_folder)
            home.mkdir(0o700, exist_ok=True)
        # An unconfined compiler could build a secret in, so the two kinds are kept apart.
        return Client(self, Builds(home / ("builds" if self.sandbox.confines else "unconfined-builds")))

    def enqueue(self, batch: Batch[Any, Any]) -> None:
        """Give a batch its turns. Raises CancelledError once the engine is closed."""
        with self._lock:
            if self._closed:
                raise CancelledError
            self._batches.add(batch)
            while len(self._threads) < self.jobs and len(self._threads) < sum(one.turns for one in self._batches):
                self._threads.append(threading.Thread(target=self._serve, name="judge worker", daemon=True))
                self._threads[-1].start()
            for _ in range(batch.turns):
                self._turns.put(batch)
        batch.future.add_done_callback(lambda _: self._forget(batch))

    def _forget(self, batch: Batch[Any, Any]) -> None:
        with self._lock:
            self._batches.discard(batch)

    def _serve(self) -> None:
        worker = self._new_worker()
        while batch := self._turns.get():
            if batch.take_turn(worker):
                self._turns.put(batch)
            del batch  # an idle worker must not keep the last one alive

    def close(self) -> None:
        """Cancel all work, and wait until every thread and process has ended."""
        with self._lock:
            self._closed = True
            batches, threads, self._threads = list(self._batches), self._threads, []
        for batch in batches:
            batch.future.cancel()
        self.spawner.stop()
        for _ in threads:
            self._turns.put(None)
        for thread in threads:
            thread.join()
        self.spawner.close()


class Client:
    """One caller's use of an engine. Its jobs share secrets and builds, and can be cancelled together.

    A job must not wait for other jobs of the engine, since it holds a worker.
    """

    def __init__(self, engine: Engine, builds: Builds) -> None:
        self.engine, self.jobs = engine, engine.jobs
        self.setting = Setting(builds=builds, secrets=paths.real_paths([cache.folder(), engine.spawner.work_folder]))
        self._futures: set[Future[Any]] = set()
        self._lock = threading.RLock()
        self._cancelled = False

    @property
    def local(self) -> Client:
        """Itself."""
        return self

    def keep_secret(self, secrets: Iterable[str]) -> None:
        """Keep these real paths from the programs of all later jobs."""
        self.setting = replace(self.setting, secrets=self.setting.secrets | frozenset(secrets))

    def work_on(self, problems: Sequence[Problem], handed_in: Iterable[AnyPath] = ()) -> None:
        """Keep these problems and submissions secret, and run no more at once than memory has room for."""
        self.keep_secret(secrets_of(problems, handed_in))
        if not self.engine.jobs_were_chosen:
            self.jobs = min(self.jobs, machine.runs_that_fit(max(problem.limits.memory for problem in problems)))

    def submit(self, work: Work[Job, Answer], job: Job) -> Future[Answer]:
        """Queue one job. Cancelling the future ends the job even while it runs."""
        return self._start(Batch(work, [job], None, setting=self.setting, turns=1)).future

    def do(self, work: Callable[[Worker], Answer]) -> Answer:
        """Run one job, and wait for its answer."""
        return self._start(Batch(lambda worker, _: work(worker), [None], None, setting=self.setting, turns=1)).wait()

    def each(self, work: Work[Job, Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]) -> None:
        """See `Executor.each`."""
        self._start(Batch(work, jobs, done, setting=self.setting, turns=self.jobs)).wait()

    def everywhere(self, work: Work[Job, Answer], job: Job) -> list[Answer]:
        """There is one machine."""
        return [self.do(lambda worker: work(worker, job))]

    def map(self, work: Work[Job, Answer], jobs: Iterable[Job]) -> list[Answer]:
        """Run the jobs side by side. Returns their answers in order."""
        answers: dict[int, Answer] = {}

        def keep(numbered: tuple[int, Job], answer: Answer) -> None:
            answers[numbered[0]] = answer

        self.each(lambda worker, numbered: work(worker, numbered[1]), enumerate(jobs), keep)
        return [answers[index] for index in range(len(answers))]

    def cancel(self) -> None:
        """End its jobs. Whoever waits for one, or gives it another, gets CancelledError."""
        with self._lock:
            self._cancelled = True
            futures = list(self._futures)
        for future in futures:
            future.cancel()

    def raise_if_cancelled(self) -> None:
        """For work that is done elsewhere on its behalf."""
        if self._cancelled:
            raise CancelledError

    def _start(self, batch: Batch[Job, Answer]) -> Batch[Job, Answer]:
        with self._lock:
            self.raise_if_cancelled()
            self.engine.enqueue(batch)
            self._futures.add(batch.future)
            batch.future.add_done_callback(self._forget)
        return batch

    def _forget(self, future: Future[Any]) -> None:
        with self._lock:
            self._futures.discard(future)
