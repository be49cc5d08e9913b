"""A stream of jobs on its way through the engine."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Generic, TypeVar, cast

from judge.execution.worker import Setting, Worker

Job = TypeVar("Job")
Answer = TypeVar("Answer")
Work = Callable[[Worker, Job], Answer]
"""For a cluster it must be a module-level function, and its jobs and answers plain values."""


class Batch(Generic[Job, Answer]):
    """Jobs that are drawn one at a time, by as many workers as it has turns in the engine's queue.

    Its future holds the last answer. The future stays pending until the end, so that it can always be cancelled,
    which also ends the programs that are running for it.
    """

    def __init__(
        self,
        work: Work[Job, Answer],
        jobs: Iterable[Job],
        done: Callable[[Job, Answer], None] | None,
        *,
        setting: Setting,
        turns: int,
    ) -> None:
        """With no `done`, there must be exactly one job."""
        self.future: Future[Answer] = Future()
        self.turns = turns
        self._work, self._jobs, self._done, self._setting = work, iter(jobs), done, setting
        self._changed = threading.Condition()
        self._at_work: set[Worker] = set()
        self._closed = self._cancelled = False
        self._error: BaseException | None = None
        self._answers: list[Answer] = []
        self.future.add_done_callback(self._on_future_done)

    def take_turn(self, worker: Worker) -> bool:
        """Run its next job on this worker. Returns whether the turn should go back in the queue."""
        try:
            wants_more = self._run_next(worker)
        except BaseException as error:  # raised again for whoever waits on the future
            wants_more = False
            with self._changed:
                self._closed, self._error = True, self._error or error
        if not wants_more:
            self._give_up_turn()
        return wants_more

    def _run_next(self, worker: Worker) -> bool:
        with self._changed:
            drawn = [] if self._closed else list(itertools.islice(self._jobs, 1))
            if not drawn:
                self._closed = True
                return False
            self._at_work.add(worker)
        try:
            worker.setting = self._setting
            with worker.gate:
                answer = self._work(worker, drawn[0])
            with self._changed:
                if self._done is None:
                    self._answers.append(answer)
                elif not (self._error or self._cancelled):
                    self._done(drawn[0], answer)
        finally:
            with self._changed:
                self._at_work.remove(worker)
                if self._cancelled:
                    worker.launchers.reset()
                    self._changed.notify_all()
        return self._done is not None and not self._closed

    def _give_up_turn(self) -> None:
        with self._changed:
            self.turns -= 1
            if self.turns:
                return
        if not self.future.set_running_or_notify_cancel():
            return
        if self._error:
            self.future.set_exception(self._error)
        else:
            self.future.set_result(self._answers.pop() if self._answers else cast(Answer, None))

    def _on_future_done(self, future: Future[Answer]) -> None:
        if future.cancelled():
            with self._changed:
                self._closed = self._cancelled = True
                for worker in self._at_work:
                    worker.launchers.interrupt()

    def wait(self) -> Answer:
        """The future's result. If the wait ends early, as by Ctrl-C, no job is left running."""
        try:
            return self.future.result()
        except BaseException:
            if self.future.cancel():
                with self._changed:
                    self._changed.wait_for(lambda: not self._at_work)
            raise
