"""Lets one job have the machine to itself, so that a borderline time can be measured fairly."""

import contextlib
import threading
from collections.abc import Iterator


class Gate:
    """Every job runs inside `with gate:`."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running = 0
        self._wanting_quiet = 0
        self._turn = threading.Lock()

    def __enter__(self) -> None:
        with self._changed:
            while self._wanting_quiet:
                self._changed.wait()
            self._running += 1

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._running -= 1
            if self._wanting_quiet:
                self._changed.notify_all()

    @contextlib.contextmanager
    def alone(self) -> Iterator[None]:
        """From inside a job: wait until the others have finished, and keep new ones out."""
        with self._changed:
            self._wanting_quiet += 1
            self._running -= 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._running)
        try:
            with self._turn:
                yield
        finally:
            with self._changed:
                self._wanting_quiet -= 1
                self._changed.notify_all()
            self.__enter__()
