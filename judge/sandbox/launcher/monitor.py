"""Holding a running child to its limits. Most runs end before the first sample."""

from __future__ import annotations

import os
import time

from judge.sandbox.launcher.samples import ConfinedFamily, Family, LoneProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Spec

MAX_THREADS = 256
MAX_SCRATCH_FILES = 10_000
LONGEST_WAIT_FACTOR = 20
"""However busy the machine is, a run ends at this multiple of its wall-clock limit."""


def has_kin(spec: Spec) -> bool:
    """Whether its child may have a limited number of processes."""
    guard = spec["confinement"] and spec["confinement"]["guard"]
    return bool(guard and guard["processes"] > 1)


class Monitor:
    """The running totals of one child, since it started or its last lap ended."""

    def __init__(self, pid: int, started: float, spec: Spec, quota: int, shared_sizes: list[int]) -> None:
        self.spec, self.quota = spec, quota
        self.source: ConfinedFamily | Family | LoneProcess
        if has_kin(spec):
            self.source = ConfinedFamily(spec["memory"], shared_sizes)
        elif spec["forks"]:
            self.source = Family(pid, spec["psutil_folder"])
        else:
            self.source = LoneProcess(pid, spec["memory"], shared_sizes)
        self.earlier_s = 0.0
        """The CPU time of its earlier laps."""
        self._start_lap(started)

    def _start_lap(self, now: float) -> None:
        self.started = self.sampled_at = now
        self.cpu_s = 0.0
        self.peak = 0
        self.asleep_s = self.runnable_s = 0.0

    def end_lap(self) -> tuple[float, float, int]:
        """The lap's CPU seconds, wall seconds and peak. Call it just after `breach`."""
        total_s, peak = self.source.end_lap()
        now = time.monotonic()
        used = max(self.cpu_s, total_s - self.earlier_s), now - self.started, max(self.peak, peak)
        self.earlier_s += used[0]
        self._start_lap(now)
        return used

    def note_reaped(self, cpu_s: float) -> None:
        """Count an orphan that the launcher has waited for."""
        if isinstance(self.source, ConfinedFamily):
            self.source.reaped_s += cpu_s

    def breach(self) -> str:
        """Take a sample. Returns the limit that the child has passed, as the value of a `Stop`; empty if none."""
        spec, sample, now = self.spec, self.source.sample(), time.monotonic()
        sample.cpu_s -= self.earlier_s
        if sample.runnable:
            self.runnable_s += now - self.sampled_at
        elif spec["talks"] and sample.cpu_s > self.cpu_s:  # each wait for its partner is timed by itself
            self.asleep_s = 0.0
        else:
            self.asleep_s += now - self.sampled_at
        self.sampled_at = now
        self.cpu_s, self.peak = max(self.cpu_s, sample.cpu_s), max(self.peak, sample.memory)

        if self.peak > spec["memory"]:
            return "memory"
        if self.cpu_s > spec["cpu_s"]:
            return "cpu"
        if sample.threads > MAX_THREADS:
            return "threads"
        if self.quota and over_quota(spec["writable"], self.quota):
            return "scratch"
        return self._overdue(now - self.started)

    def _overdue(self, elapsed_s: float) -> str:
        """Time spent waiting for a core is the machine's doing, so only sleep and work are charged."""
        charged_s = self.asleep_s if self.spec["talks"] else self.asleep_s + self.cpu_s
        if charged_s > self.spec["wall_s"]:
            return "wall"
        if elapsed_s > self.spec["wall_s"] * LONGEST_WAIT_FACTOR:
            return "starved" if self.runnable_s - self.cpu_s > elapsed_s / 2 else "wall"
        return ""


def over_quota(folder: str, quota: int) -> bool:
    """Whether a folder holds more bytes than this, or too many files."""
    used, entries, pending = 0, 0, [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        used += entry.stat(follow_symlinks=False).st_size
                    if used > quota or entries > MAX_SCRATCH_FILES:
                        return True
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # a folder made unreadable, or too deep, to hide what it holds
            return True
    return False
