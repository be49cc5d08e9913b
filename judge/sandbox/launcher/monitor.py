"""Holding a running child to its limits. Most runs end before the first sample."""

from __future__ import annotations

import os
import time

from judge.sandbox.launcher.samples import Family, LoneProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Spec

MAX_THREADS = 256
MAX_SCRATCH_FILES = 10_000
LONGEST_WAIT_FACTOR = 20
"""However busy the machine is, a run ends at this multiple of its wall-clock limit."""


class Monitor:
    """The running totals of one child."""

    def __init__(self, pid: int, started: float, spec: Spec, quota: int, shared_sizes: list[int]) -> None:
        self.spec, self.quota = spec, quota
        self.source: Family | LoneProcess
        if spec["forks"]:
            self.source = Family(pid, spec["psutil_folder"])
        else:
            self.source = LoneProcess(pid, spec["memory"], shared_sizes)
        self.started = self.sampled_at = started
        self.cpu_s = 0.0
        self.peak = 0
        self.asleep_s = self.runnable_s = 0.0

    def breach(self) -> str:
        """Take a sample. Returns the limit that the child has passed, as the value of a `Stop`; empty if none."""
        spec, sample, now = self.spec, self.source.sample(), time.monotonic()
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
