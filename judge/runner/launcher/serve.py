"""A launcher: forks one child per request, watches it, and reports how it ended."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import resource
import select
import sys
import time

from judge.runner.launcher import wire
from judge.runner.launcher.kernel import Cage
from judge.runner.launcher.script import ScriptRunner
from judge.runner.launcher.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.runner.launcher.wire import Reply, Request, Spec

SAMPLE_INTERVAL_MS = 10
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
OPEN_FILES = 256
# Where core dumps are piped to a crash reporter, Linux ignores a limit of 0 but honours 1.
NO_CORE = 1 if sys.platform == "linux" else 0


class Launcher:
    def __init__(self, channel: _socket.socket) -> None:
        self.channel = channel

    def serve(self) -> None:
        """Returns only in a child whose script needs the interpreter's full shutdown."""
        try:
            self._prepare(wire.receive(self.channel)[0])
            while True:
                request, streams = wire.receive(self.channel)
                if request is None:  # a stop that crossed with the reply
                    continue
                started = time.monotonic()
                pid = os.fork()
                if pid == 0:
                    break
                for stream in streams:
                    os.close(stream)
                wire.send(self.channel, self._wait(pid, started))
        except (EOFError, BrokenPipeError):
            os._exit(0)
        except BaseException as error:  # any fault here is the judge's, and must reach it as such
            wire.send(self.channel, f"the launcher failed: {type(error).__name__}: {error}")
            os._exit(1)
        self._become_child(request, streams)

    def _prepare(self, spec: Spec) -> None:
        self.spec = spec
        os.chdir(spec["folder"])
        self.script = ScriptRunner(spec, spec["script"]) if spec["script"] else None
        if not self.script:
            _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
        # The hard limit stays: raising the stack's limit is a common idiom, and memory is watched anyway.
        _limit(resource.RLIMIT_STACK, spec["stack"], keep_hard=True)
        _limit(resource.RLIMIT_CORE, NO_CORE)
        _limit(resource.RLIMIT_NOFILE, OPEN_FILES)
        if spec["scratch"]:
            _limit(resource.RLIMIT_FSIZE, spec["scratch"] + 1)

        self.fault_in, self.fault_out = os.pipe()
        self.wake_in, wake_out = os.pipe()
        os.set_blocking(self.fault_in, False)
        os.set_blocking(wake_out, False)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        _signal.set_wakeup_fd(wake_out)
        self.events = select.poll()
        self.events.register(self.wake_in, select.POLLIN)
        self.events.register(self.channel, select.POLLIN)
        self.own_descriptors = [self.fault_in, self.wake_in, wake_out]

        self.cage = Cage(spec["confinement"]) if spec["confinement"] else None
        gc.freeze()

    def _become_child(self, request: Request, streams: list[int]) -> None:
        args, seed = request
        spec = self.spec
        try:
            os.setpgid(0, 0)
            _signal.set_wakeup_fd(-1)
            for target, stream in enumerate(streams):
                os.dup2(stream, target)
            for descriptor in streams + self.own_descriptors:
                os.close(descriptor)
            self.channel.close()
            if spec["forks"]:  # ends a stray process that outlives its launcher
                _limit(resource.RLIMIT_CPU, int(spec["cpu_s"]) + 5)
            if self.cage:
                self.cage.enter()
            if not self.script:
                os.execve(spec["argv"][0], [*spec["argv"], *args], spec["environment"])
            _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
            os.close(self.fault_out)
        except BaseException as error:
            os.write(self.fault_out, f"could not start {spec['argv'][0]}: {error}".encode(errors="replace"))
            os._exit(127)
        self.script.run(args, seed)

    def _wait(self, pid: int, started: float) -> Reply:
        watch = None
        stopped = ""
        try:
            while True:
                ready = self.events.poll(SAMPLE_INTERVAL_MS)
                asked = False
                for descriptor, _ in ready:
                    if descriptor == self.wake_in:
                        os.read(descriptor, 64)
                    else:
                        wire.receive(self.channel)
                        asked = True
                ended, status, usage = os.wait4(pid, os.WNOHANG)
                if ended:
                    break
                if not stopped:
                    watch = watch or Watch(pid, started, self.spec)
                    if stopped := "asked" if asked else watch.breach():
                        _kill(pid)
        except BaseException:
            _kill(pid)
            os.waitpid(pid, 0)
            raise
        finally:
            if self.spec["forks"]:
                _kill_group(pid)
                if watch:
                    watch.kill_strays()
        now = time.monotonic()
        code = os.waitstatus_to_exitcode(status)
        if code == 127 and select.select([self.fault_in], [], [], 0)[0]:
            return os.read(self.fault_in, 4096).decode(errors="replace")
        cpu_s, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_UNIT
        if watch:
            cpu_s, peak = max(cpu_s, watch.cpu_s), max(peak, watch.peak)
        return code, stopped, cpu_s, now - started, peak, now


def _limit(kind: int, value: int, keep_hard: bool = False) -> None:
    hard = resource.getrlimit(kind)[1]
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(kind, (value, hard if keep_hard else value))


def _kill(pid: int) -> None:
    os.kill(pid, _signal.SIGKILL)


def _kill_group(leader: int) -> None:
    try:
        os.killpg(leader, _signal.SIGKILL)
    except (ProcessLookupError, PermissionError):  # macOS says the second of a group of zombies
        return
