"""Starting a process through a launcher, and waiting for one or several."""

from __future__ import annotations

import functools
import importlib.util
import os
import select
import signal
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.model.run import DEFAULT_OUTPUT, Run, Stop
from judge.sandbox.interface import Command, Policy
from judge.sandbox.launcher import wire
from judge.sandbox.launcher.monitor import over_quota
from judge.sandbox.pipes import READ_SIZE, Capture, Recorder
from judge.sandbox.spawner import BASE_ENVIRONMENT, Spawner, stack_for

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Confinement, Ending, Request, Spec

POLL_INTERVAL_MS = 5


class Launcher:
    """The judge's end of one launcher: it runs one command, any number of times, one at a time."""

    def __init__(self, spawner: Spawner, command: Command, policy: Policy, rules: Confinement | None) -> None:
        """Raises JudgeError if it cannot be started. With no `rules`, nothing is confined."""
        self.command, self.policy = command, policy
        self.traps_allocation = policy.trap_allocation and rules is not None
        self._spawner = spawner
        spec = _spec_of(command, policy, rules)
        try:
            self.channel, self._root = spawner.channel(command.interpreter, spec["memory"] if command.script else 0)
        except (OSError, EOFError) as error:
            raise JudgeError(f"could not start a launcher: {error}") from None
        self.alive = True
        self.send(spec)

    def send(self, message: Spec | Request, descriptors: Sequence[int] = ()) -> None:
        """Raises JudgeError if the launcher has died."""
        try:
            wire.send(self.channel, message, descriptors)
        except (BrokenPipeError, ConnectionResetError):
            self.reply()  # raises, with the cause if the launcher left one

    def reply(self) -> Ending:
        """Wait for how its child ended. Raises JudgeError if the launcher failed."""
        try:
            answer: Ending | str = wire.receive(self.channel)[0]
        except EOFError:
            answer = f"the launcher died. {self._root.last_words()}".strip()
        if isinstance(answer, str):
            self.close()
            raise JudgeError(answer)
        return answer

    def interrupt(self) -> None:
        """From any thread: make it kill its child and leave. A thread that waits on it gets a JudgeError."""
        self._spawner.interrupt(self.channel)

    def close(self) -> None:
        """Also kills its child, if it has one."""
        self.alive = False
        self._spawner.release(self.channel)


def _spec_of(command: Command, policy: Policy, rules: Confinement | None) -> Spec:
    forks = command.forks or rules is None
    home = command.writable[0] if command.writable else command.folder
    return {
        "argv": list(command.argv),
        "environment": BASE_ENVIRONMENT | {"HOME": home, "TMPDIR": home} | dict(command.environment),
        "folder": command.folder,
        "script": command.script,
        "confinement": rules,
        "forks": forks,
        "has_laps": policy.has_laps,
        "talks": policy.talks,
        "psutil_folder": _folder_holding("psutil") if forks else "",
        "cpu_s": policy.cpu_s,
        "wall_s": policy.wall_s,
        "memory": policy.limits.memory,
        "stack": stack_for(policy.limits.memory),
        "scratch": policy.limits.scratch,
        "writable": home,
    }


@functools.cache
def _folder_holding(package: str) -> str:
    found = importlib.util.find_spec(package)
    return os.path.dirname(os.path.dirname(found.origin)) if found and found.origin else ""


class Start(Struct, frozen=True, kw_only=True):
    """What differs from one child of a launcher to the next."""

    stdin: int
    stdout: int | None = None
    """None to capture it."""
    merge_stderr: bool = False
    args: tuple[str, ...] = ()
    seed: int | None = None
    laid_bytes: int = 0
    """What its writable folder holds already, which is not charged to it."""
    is_crash: Callable[[Run], bool] | None = None
    """If given, any exit code for which this is false counts as 0."""


class Process:
    """A started child. Use it as a context manager, and pass it to `wait`."""

    def __init__(self, launcher: Launcher, start: Start, new_path: Callable[[], str]) -> None:
        """`new_path` names a file to keep a large output in."""
        self.launcher = launcher
        self.run: Run | None = None
        self.overflowed = False
        self.lap: Run | None = None
        self._is_crash = start.is_crash
        scratch = launcher.policy.limits.scratch
        self._quota = scratch + start.laid_bytes if scratch else 0
        self._errors = Recorder(new_path) if launcher.policy.trusted else Capture()
        self._output: Recorder | None = None
        self.captures = [self._errors]
        try:
            stdout = start.stdout
            if stdout is None:
                self._output = Recorder(new_path)
                self.captures.append(self._output)
                stdout = self._output.sink
            stderr = stdout if start.merge_stderr else self._errors.sink
            launcher.send((start.args, start.seed, self._quota), [start.stdin, stdout, stderr])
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
        """Wait for its end, draining the descriptor `discard` meanwhile."""
        while self.run is None:
            wait(self, discard=discard)
        return self.run

    def stop(self) -> None:
        """Ask the launcher to kill it. It must still be waited for."""
        if self.run is None:
            self.launcher.send(None)

    def end_lap(self) -> Run:
        """What it has used since the last lap; its limits then start anew. If it has ended, its `run`."""
        self.lap = None
        if self.run is None:
            self.launcher.send(wire.LAP)
        while not (outcome := self.run or self.lap):
            wait(self)
        return outcome

    def pump(self, capture: Capture) -> None:
        """Take what waits in one of its pipes, and stop it if that is too much."""
        capture.pump()
        if not self.overflowed and capture.size > (self.launcher.policy.limits.output or DEFAULT_OUTPUT):
            self.overflowed = True
            self.stop()

    def finish(self) -> None:
        """Take the launcher's reply, and set `run` or `lap`."""
        status, reason, cpu_s, wall_s, memory = self.launcher.reply()
        if reason == "starved":
            raise JudgeError(f"the machine is too busy: a program got {cpu_s:.1f} s of CPU in {wall_s:.0f} s")
        if reason == wire.LAP:
            stderr = self._errors.tail()
            self.lap = Run(status=0, stopped=None, cpu_s=cpu_s, wall_s=wall_s, memory=memory, stdout=b"", stderr=stderr)
            self._errors.forget()
            return
        self.run = Run(
            status=status,
            stopped=self._why_stopped(Stop(reason) if reason else None, status),
            cpu_s=cpu_s,
            wall_s=wall_s,
            memory=memory,
            stdout=self._output.data() if self._output else b"",
            stderr=self._errors.tail(),
            whole_stderr=self._errors.data(),
        )
        if self._is_crash and status > 0 and not self._is_crash(self.run):
            self.run = replace(self.run, status=0)

    def _why_stopped(self, by_launcher: Stop | None, status: int) -> Stop | None:
        if self.overflowed and by_launcher in (None, Stop.ASKED):
            return Stop.OUTPUT
        if by_launcher:
            return by_launcher
        if status == -signal.SIGSYS and self.launcher.traps_allocation:
            return Stop.ALLOCATION
        if self._quota and over_quota(self.launcher.command.writable[0], self._quota):
            return Stop.SCRATCH
        return None


def wait(
    *processes: Process, seconds: float | None = None, discard: int | None = None, until: int | None = None
) -> None:
    """Keep the pipes of all drained until one's launcher replies, `until` can be read, or `seconds` have passed.

    Also drains `discard`.
    """
    deadline = None if seconds is None else time.monotonic() + seconds
    events = select.poll()
    pipes = {capture.source: (process, capture) for process in processes for capture in process.captures}
    channels = {process.launcher.channel.fileno(): process for process in processes}
    for descriptor in (*pipes, *channels):
        events.register(descriptor, select.POLLIN)
    for other in (discard, until):
        if other is not None:
            events.register(other, select.POLLIN)
    while deadline is None or time.monotonic() < deadline:
        ready = [descriptor for descriptor, _ in events.poll(None if deadline is None else POLL_INTERVAL_MS)]
        busy = []
        for descriptor in ready:
            if descriptor in pipes:
                process, capture = pipes[descriptor]
                process.pump(capture)
                if not process.overflowed:
                    busy.append(process)
            elif descriptor == discard and not os.read(descriptor, READ_SIZE):
                events.unregister(descriptor)
        if until in ready:
            return
        for descriptor in ready:
            # The reply comes after the child's last write, so it is final once the pipes are empty.
            if (ended := channels.get(descriptor)) and ended not in busy:
                ended.finish()
                return
