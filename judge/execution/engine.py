"""Running many jobs in parallel on this machine."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from judge.errors import InputError
from judge.execution.worker import Worker, Workshop
from judge.sandbox.roots import Roots

MAX_JOBS = 256
Job = TypeVar("Job")
Answer = TypeVar("Answer")


class Executor(Protocol):
    """Something that runs jobs: a `Pool`, or a cluster."""

    local: Pool
    jobs: int
    sandbox: bool

    def each(
        self, work: Callable[[Worker, Job], Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]
    ) -> None:
        """Call `done` once per job, in any order, never two at once.

        Jobs are drawn only as workers fall free, so `jobs` may depend on what `done` has seen.
        `work` must be a module-level function, and jobs and answers plain values.
        """

    def everywhere(self, work: Callable[[Worker, Job], Answer], job: Job) -> list[Answer]:
        """Run one job on each machine."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Threads suffice: the work is done in other processes, and a worker mostly waits for its launcher."""

    def __init__(
        self, jobs: int | None = None, sandbox: bool = True, roots: Roots | None = None, keep_builds: bool = True
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}")
        self.local = self
        self.jobs = jobs or usable_cores()
        self.sandbox = sandbox
        self.workshop = Workshop(sandbox, roots, keep_builds)
        self._workers = [Worker(self.workshop) for _ in range(self.jobs)]
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        self.workshop.roots.stop()
        for thread in self._threads:
            thread.join()
        self.workshop.roots.close()

    def each(
        self, work: Callable[[Worker, Job], Answer], jobs: Iterable[Job], done: Callable[[Job, Answer], None]
    ) -> None:
        pending = iter(jobs)
        lock = threading.Lock()
        failures: list[BaseException] = []

        def serve(worker: Worker) -> None:
            try:
                for job in _shared(pending, lock, failures):
                    with self.workshop.gate:
                        answer = work(worker, job)
                    with lock:
                        if not failures:
                            done(job, answer)
            except BaseException as error:  # raised again in the calling thread
                failures.append(error)

        self._threads = []
        try:
            for worker in self._workers:
                thread = threading.Thread(target=serve, args=(worker,))
                thread.start()
                self._threads.append(thread)
            for thread in self._threads:
                thread.join()
        except BaseException as interruption:
            with lock:
                failures.append(interruption)
            self.workshop.roots.stop()
            raise
        if failures:
            raise failures[0]

    def everywhere(self, work: Callable[[Worker, Job], Answer], job: Job) -> list[Answer]:
        return [self.do(lambda worker: work(worker, job))]

    def do(self, work: Callable[[Worker], Answer]) -> Answer:
        """Run one job in the calling thread."""
        with self.workshop.gate:
            return work(self._workers[0])

    def map(self, work: Callable[[Worker, Job], Answer], jobs: Iterable[Job]) -> list[Answer]:
        """The answers, in order."""
        answers: dict[int, Answer] = {}
        self.each(
            lambda worker, job: work(worker, job[1]),
            enumerate(jobs),
            lambda job, answer: answers.__setitem__(job[0], answer),
        )
        return [answers[index] for index in range(len(answers))]


def _shared(pending: Iterator[Job], lock: threading.Lock, failures: list[BaseException]) -> Iterator[Job]:
    while True:
        with lock:
            if failures:
                return
            try:
                job = next(pending)
            except StopIteration:
                return
        yield job
