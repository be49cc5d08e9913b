"""A launcher: forks one child per request, watches it, and reports how it ended.

After a fork, each page that either side writes to costs a fault, and Python writes to every object that it
touches. So all that can be worked out beforehand is, and the child only runs through a list of calls.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import resource
import select
import sys
import time
from _functools import partial  # type: ignore[import-not-found]
from _operator import call

from judge.sandbox.launcher import kernel, stat_guard, wire
from judge.sandbox.launcher.monitor import Monitor, has_kin
from judge.sandbox.launcher.script import ScriptRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.sandbox.launcher.wire import Reply, Spec

SAMPLE_INTERVAL_MS = 10
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
OPEN_FILES = 256
# Where core dumps are piped to a crash reporter, Linux ignores a limit of 0 but honours 1.
NO_CORE = 1 if sys.platform == "linux" else 0
FAULTS = 3
"""The pipe on which a child says that it could not start. All later descriptors are the launcher's own."""
FAILED_TO_START = 127
INHERITED_LIMITS = (resource.RLIMIT_AS, resource.RLIMIT_DATA, resource.RLIMIT_CPU, resource.RLIMIT_FSIZE)
"""A shell's soft limits on these would end a program that keeps to ours."""


def serve(descriptor: int) -> None:
    """Returns only in a child whose script needs the interpreter's full shutdown."""
    channel = _socket.socket(fileno=descriptor)
    try:
        supervisor = Supervisor(channel, wire.receive(channel)[0])
        steps, cage, script, wait = supervisor.steps, supervisor.cage, supervisor.script, supervisor.wait
        argv = supervisor.spec["argv"]
        gc.collect()
        gc.freeze()
        while True:
            request, streams = wire.receive(channel)
            if not streams:  # a stop or a lap that crossed with the reply
                continue
            args, seed, quota = request
            for target, stream in enumerate(streams):
                os.dup2(stream, target)
                os.close(stream)
            started = time.monotonic()
            pid = os.fork()
            if pid == 0:
                break
            wire.send(channel, wait(pid, started, quota))
    except (EOFError, BrokenPipeError):
        os._exit(0)
    except BaseException as error:  # any fault here is the judge's, and must reach it as such
        wire.send(channel, f"the launcher failed: {type(error).__name__}: {error}")
        os._exit(1)

    try:
        if cage:
            cage()
        [*map(call, steps)]
        if not script:
            os.execv(argv[0], [*argv, *args])
    except BaseException as error:
        os.write(FAULTS, f"could not start {argv[0]}: {error}".encode(errors="replace"))
        os._exit(FAILED_TO_START)
    script.run(args, seed)


class Supervisor:
    """A launcher's state: what each child must do to start, and the means to wait for one."""

    def __init__(self, channel: _socket.socket, spec: Spec) -> None:
        self.channel, self.spec = channel, spec
        # The root's control socket was FAULTS, and is closed: so that is the first number to be given out.
        faults_in, faults_out = os.pipe()
        self.faults = os.dup(faults_in)
        os.dup2(faults_out, FAULTS, inheritable=False)
        os.close(faults_out)
        self.nowhere = os.open(os.devnull, os.O_RDWR)

        rules = spec["confinement"]
        # Before anything is loaded, since the guard is a fork of this process.
        self.guard = stat_guard.start(rules["guard"], channel) if rules and rules["guard"] else None

        os.chdir(spec["folder"])
        os.environ.clear()
        os.environ.update(spec["environment"])
        self.script = ScriptRunner(spec, spec["script"]) if spec["script"] else None
        for kind in INHERITED_LIMITS:
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (hard, hard))
        # The hard limit stays: raising the stack's limit is a common idiom, and memory is watched anyway.
        _limit(resource.RLIMIT_STACK, spec["stack"], keep_hard=True)
        _limit(resource.RLIMIT_CORE, NO_CORE)
        _limit(resource.RLIMIT_NOFILE, OPEN_FILES)
        if spec["scratch"]:
            _limit(resource.RLIMIT_FSIZE, spec["scratch"] + 1)

        self.wake_in, wake_out = os.pipe()
        os.set_blocking(wake_out, False)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        _signal.siginterrupt(_signal.SIGCHLD, False)  # or a `stat` that waits for the guard would fail
        _signal.set_wakeup_fd(wake_out)
        self.events = select.poll()
        self.events.register(self.wake_in, select.POLLIN)
        self.events.register(channel, select.POLLIN)
        self.cage = None
        self.has_kin = has_kin(spec)
        if self.has_kin:
            kernel.adopt_orphans()
        if rules:
            kernel.give_up_privileges(rules["capset_number"])
            if self.guard:
                self.guard.engage()
                self.events.register(self.guard.descriptor, select.POLLIN)
            self.cage = kernel.Cage(rules).enter

        self.steps: list[Callable[[], object]] = []
        if not self.cage:
            self.steps.append(partial(os.setpgid, 0, 0))
        if (spec["forks"] or self.has_kin) and not spec["has_laps"]:  # ends a stray process that outlives its launcher
            self.steps.append(partial(_limit, resource.RLIMIT_CPU, int(spec["cpu_s"]) + 5))
        if self.script:
            self.steps += [
                partial(_signal.set_wakeup_fd, -1),
                partial(_signal.signal, _signal.SIGCHLD, _signal.SIG_DFL),
                channel.detach,
                partial(os.closerange, FAULTS, OPEN_FILES),
            ]
        else:  # exec closes our descriptors, and drops our handlers
            os.set_inheritable(channel.fileno(), False)
            _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)

    def wait(self, pid: int, started: float, quota: int) -> Reply:
        """Wait for the child to end, and kill it if it passes a limit or the judge asks."""
        shared_sizes: list[int] = []
        monitor = Monitor(pid, started, self.spec, quota, shared_sizes) if self.has_kin else None
        stopped, orphans_s = "", 0.0
        try:
            for stream in 0, 1, 2:  # the child's partner may wait for the end of one
                os.dup2(self.nowhere, stream)
            while True:
                requests = self._listen(shared_sizes)
                ended, status, usage = os.wait4(-1, os.WNOHANG)
                while monitor and ended not in (0, pid):
                    orphans_s += usage[0] + usage[1]
                    monitor.note_reaped(usage[0] + usage[1])
                    ended, status, usage = os.wait4(-1, os.WNOHANG)
                if ended:
                    break
                if not stopped:
                    monitor = monitor or Monitor(pid, started, self.spec, quota, shared_sizes)
                    if stopped := "asked" if None in requests else monitor.breach():
                        os.kill(pid, _signal.SIGKILL)
                    elif requests:
                        wire.send(self.channel, (0, wire.LAP, *monitor.end_lap()))
        except BaseException:
            os.kill(pid, _signal.SIGKILL)
            os.waitpid(pid, 0)
            raise
        finally:
            if self.spec["forks"] or self.has_kin:
                _kill_group(pid)
                if monitor:
                    monitor.source.kill_strays()
            if self.has_kin:
                orphans_s += _reap_all()
        now = time.monotonic()
        code = os.waitstatus_to_exitcode(status)
        if code == FAILED_TO_START and select.select([self.faults], [], [], 0)[0]:
            return os.read(self.faults, 4096).decode(errors="replace")
        cpu_s, peak = usage[0] + usage[1] + orphans_s, usage[2] * MAXRSS_UNIT
        if monitor:
            cpu_s, peak = max(cpu_s - monitor.earlier_s, monitor.cpu_s), max(peak, monitor.peak)
            started = monitor.started
        return code, stopped, cpu_s, now - started, peak

    def _listen(self, shared_sizes: list[int]) -> list[str | None]:
        """Wait until it is time for a sample, or something happens. Returns what the judge has asked."""
        requests = []
        for descriptor, _ in self.events.poll(SAMPLE_INTERVAL_MS):
            if descriptor == self.wake_in:
                os.read(descriptor, 64)
            elif self.guard and descriptor == self.guard.descriptor:
                shared_sizes += self.guard.shared_sizes()
            else:
                requests.append(wire.receive(self.channel)[0])
        return requests


def _reap_all() -> float:
    """Wait for every remaining child. Returns their CPU time."""
    cpu_s = 0.0
    while True:
        try:
            usage = os.wait4(-1, 0)[2]
        except ChildProcessError:
            return cpu_s
        cpu_s += usage[0] + usage[1]


def _limit(kind: int, value: int, keep_hard: bool = False) -> None:
    hard = resource.getrlimit(kind)[1]
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(kind, (value, hard if keep_hard else value))


def _kill_group(leader: int) -> None:
    try:
        os.killpg(leader, _signal.SIGKILL)
    except (ProcessLookupError, PermissionError):  # macOS says the second of a group of zombies
        return
