"""The launchers that a worker keeps warm, so that a program's later runs cost only a fork."""

import threading
from collections.abc import Hashable

from judge.errors import JudgeError
from judge.sandbox.interface import Command, Policy, Sandbox
from judge.sandbox.process import Launcher
from judge.sandbox.spawner import Spawner

KEPT = 6


class WarmLaunchers:
    """The few most recently used. All but `interrupt` is for the worker's own thread."""

    def __init__(self, spawner: Spawner, sandbox: Sandbox) -> None:
        self._spawner, self._sandbox = spawner, sandbox
        self._kept: dict[Hashable, Launcher] = {}
        self._lock = threading.Lock()
        self._interrupted = False

    def find(self, key: Hashable) -> Launcher | None:
        """The launcher that was opened under this key, if it is still there."""
        with self._lock:
            launcher = self._kept.pop(key, None)
            if launcher and launcher.alive:
                self._kept[key] = launcher
                return launcher
            return None

    def open(self, key: Hashable, command: Command, policy: Policy, secrets: frozenset[str]) -> Launcher:
        """A new launcher, which may take the place of the least recently used. Raises JudgeError."""
        launcher = Launcher(self._spawner, command, policy, self._sandbox.rules_for(command, policy, secrets))
        with self._lock:
            if self._interrupted:
                launcher.close()
                raise JudgeError("the job was cancelled")
            self._kept = {name: other for name, other in self._kept.items() if other.alive}
            self._kept[key] = launcher
            if len(self._kept) > KEPT:
                self._kept.pop(next(iter(self._kept))).close()
        return launcher

    def interrupt(self) -> None:
        """From any thread: end whatever is running, and start nothing more until `reset`."""
        with self._lock:
            self._interrupted = True
            for launcher in self._kept.values():
                launcher.interrupt()

    def reset(self) -> None:
        """Close them all."""
        with self._lock:
            self._interrupted = False
            while self._kept:
                self._kept.popitem()[1].close()
