"""Starting a process through a launcher, and waiting for one or several."""

from __future__ import annotations

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import JudgeError
from judge.model import DEFAULT_OUTPUT, Limits, Run, Stop
from judge.sandbox.launcher import wire
from judge.sandbox.launcher.watch import over_quota
from judge.sandbox.linux import confinement
from judge.sandbox.roots import BASE_ENVIRONMENT, Roots, stack_for
from judge.sandbox.streams import READ_SIZE, Capture, Tail, Whole

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Script, Spec


class Command(NamedTuple):
    """What to start, and which files it needs."""

    argv: tuple[str, ...]
    folder: str
    runtime: tuple[str, ...]
    own: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    script: Script | None = None
    interpreter: str = sys.executable


class Policy(NamedTuple):
    """What it may do."""

    limits: Limits
    cpu_s: float
    """When to stop it, which may be later than its limit."""
    wall_s: float
    writable: tuple[str, ...] = ()
    """The first counts towards `limits.scratch`."""
    forks: bool = False
    trap_allocation: bool = False
    talks: bool = False
    """With an interactor: only a pause counts against `wall_s`."""


class Launcher:
    """The judge's end of one launcher: it runs one command, any number of times, one at a time."""

    def __init__(self, roots: Roots, command: Command, policy: Policy, hidden: frozenset[str] | None) -> None:
        """With `hidden` None, nothing is confined."""
        self.roots, self.policy = roots, policy
        self.trapping = policy.trap_allocation and hidden is not None
        forks = policy.forks or hidden is None
        cage = None
        if hidden is not None:
            cage = confinement.confinement(
                command.runtime, hidden, command.own, policy.writable, forks, policy.trap_allocation
            )
        home = policy.writable[0] if policy.writable else command.folder
        spec: Spec = {
            "argv": list(command.argv),
            "environment": BASE_ENVIRONMENT | {"HOME": home, "TMPDIR": home} | dict(command.environment),
            "folder": command.folder,
            "script": command.script,
            "confinement": cage,
            "forks": forks,
            "talks": policy.talks,
            "psutil_folder": _folder_holding("psutil") if forks else "",
            "cpu_s": policy.cpu_s,
            "wall_s": policy.wall_s,
            "memory": policy.limits.memory,
            "stack": stack_for(policy.limits.memory),
            "scratch": policy.limits.scratch,
            "writable": home,
        }
        try:
            self.channel, self.root = roots.channel(command.interpreter, spec["memory"] if command.script else 0)
        except OSError as error:
            raise JudgeError(f"could not start a launcher: {error}") from None
        self.alive = True
        self.send(spec)

    def send(self, message: object, descriptors: Sequence[int] = ()) -> None:
        try:
            wire.send(self.channel, message, descriptors)
        except (BrokenPipeError, ConnectionResetError):
            self.reply()  # raises, with the cause if the launcher left one

    def reply(self) -> tuple[int, str, float, float, int, float]:
        try:
            answer: tuple[int, str, float, float, int, float] | str = wire.receive(self.channel)[0]
        except EOFError:
            answer = f"the launcher died. {self.root.last_words()}".strip()
        if isinstance(answer, str):
            self.close()
            raise JudgeError(answer)
        return answer

    def close(self) -> None:
        """Also kills its child, if it has one."""
        self.alive = False
        self.roots.release(self.channel)


def _folder_holding(package: str) -> str:
    import importlib.util

    found = importlib.util.find_spec(package)
    return os.path.dirname(os.path.dirname(found.origin)) if found and found.origin else ""


class Process:
    """A started child. Use it as a context manager, and pass it to `wait`."""

    def __init__(
        self,
        launcher: Launcher,
        stdin: int,
        stdout: int | Callable[[], str],
        args: tuple[str, ...] = (),
        seed: int | None = None,
        merge_stderr: bool = False,
    ) -> None:
        """`stdout` is a descriptor, or a source of file names in case the captured output is large."""
        self.launcher = launcher
        self.run: Run | None = None
        self.overflowed = False
        self.errors = Tail()
        self.captures: list[Capture] = [self.errors]
        self.output: Whole | None = None
        try:
            if not isinstance(stdout, int):
                self.output = Whole(stdout)
                self.captures.append(self.output)
                stdout = self.output.sink
            launcher.send((args, seed), [stdin, stdout, stdout if merge_stderr else self.errors.sink])
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> Process:
        return self

    def __exit__(self, *_: object) -> None:
        if self.run is None:
            self.launcher.close()
        for capture in self.captures:
            capture.close()

    def result(self, discard: int | None = None) -> Run:
        while self.run is None:
            wait(self, discard=discard)
        return self.run

    def stop(self) -> None:
        if self.run is None:
            self.launcher.send(None)

    def pump(self, capture: Capture) -> None:
        capture.pump()
        if not self.overflowed and capture.size > (self.launcher.policy.limits.output or DEFAULT_OUTPUT):
            self.overflowed = True
            self.stop()

    def finish(self) -> None:
        status, reason, cpu_s, wall_s, memory, ended_at = self.launcher.reply()
        policy = self.launcher.policy
        stopped = Stop(reason) if reason else None
        if self.overflowed and stopped in (None, Stop.ASKED):
            stopped = Stop.OUTPUT
        elif not stopped and status == -signal.SIGSYS and self.launcher.trapping:
            stopped = Stop.ALLOCATION
        elif not stopped and policy.limits.scratch and over_quota(policy.writable[0], policy.limits.scratch):
            stopped = Stop.SCRATCH
        stdout = self.output.data() if self.output else b""
        self.run = Run(status, stopped, cpu_s, wall_s, memory, ended_at, stdout, self.errors.text())


def wait(*processes: Process, seconds: float | None = None, discard: int | None = None) -> None:
    """Keep the pipes of all drained until one has its `run`, or for `seconds`. Also drains `discard`."""
    deadline = None if seconds is None else time.monotonic() + seconds
    events = select.poll()
    pipes = {capture.source: (process, capture) for process in processes for capture in process.captures}
    channels = {process.launcher.channel.fileno(): process for process in processes}
    for descriptor in (*pipes, *channels, *([] if discard is None else [discard])):
        events.register(descriptor, select.POLLIN)
    while deadline is None or time.monotonic() < deadline:
        ready = [descriptor for descriptor, _ in events.poll(None if deadline is None else 5)]
        busy = []
        for descriptor in ready:
            if descriptor in pipes:
                process, capture = pipes[descriptor]
                process.pump(capture)
                if not process.overflowed:
                    busy.append(process)
            elif descriptor == discard and not os.read(descriptor, READ_SIZE):
                events.unregister(descriptor)
        for descriptor in ready:
            # The reply comes after the child's last write, so it is final once the pipes are empty.
            if (ended := channels.get(descriptor)) and ended not in busy:
                ended.finish()
                return
