"""Sampling a running child against its limits. Most runs end before the first sample."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import psutil

    from judge.sandbox.launcher.wire import Spec

MAX_THREADS = 256
MAX_SCRATCH_FILES = 10_000
LONGEST_WAIT_FACTOR = 20
"""However busy the machine is, a run ends at this multiple of its wall-clock limit."""
TREE_SCAN_INTERVAL_S = 0.05
PAGE = os.sysconf("SC_PAGE_SIZE")
TICK_S = 1 / os.sysconf("SC_CLK_TCK")


class Watch:
    def __init__(self, pid: int, started: float, spec: Spec) -> None:
        self.pid, self.started, self.spec = pid, started, spec
        self.clock_started = started
        self.cpu_s = 0.0
        self.peak = 0
        self.threads = 0
        self.shared_extents: dict[bytes, int] = {}
        self.family: set[psutil.Process] = set()
        self.scanned_at = 0.0

    def breach(self) -> str:
        """The limit that the child has passed, as the value of a `Stop`; empty if none."""
        spec, cpu_before_s = self.spec, self.cpu_s
        if spec["forks"]:
            self._sample_family()
        else:
            self._sample_process()
        if self.peak > spec["memory"]:
            return "memory"
        if self.cpu_s > spec["cpu_s"]:
            return "cpu"
        if self.threads > MAX_THREADS:
            return "threads"
        if spec["scratch"] and over_quota(spec["writable"], spec["scratch"]):
            return "scratch"
        now = time.monotonic()
        if spec["talks"] and self.cpu_s > cpu_before_s:  # its partner's share of the time is not its own
            self.clock_started = now
        overdue_s = now - self.clock_started - spec["wall_s"]
        if (overdue_s > 0 and overdue_s > self._queued_s()) or now - self.started > spec[
            "wall_s"
        ] * LONGEST_WAIT_FACTOR:
            return "wall"
        return ""

    def _proc(self, name: str) -> bytes:
        with open(f"/proc/{self.pid}/{name}", "rb", buffering=0) as file:
            return file.read()

    def _sample_process(self) -> None:
        fields = self._proc("stat").rpartition(b") ")[2].split()  # proc_pid_stat(5), from field 3
        self.cpu_s = (int(fields[11]) + int(fields[12])) * TICK_S
        self.threads = int(fields[17])
        resident, touched = int(fields[21]) * PAGE, int(fields[7]) * PAGE
        if not resident and self.threads > 1:  # the first thread has left, and took the figure with it
            resident = max(self._per_thread("statm", 1), default=0) * PAGE
        if touched > self.spec["memory"]:
            resident = max(resident, min(touched, self._shared_bytes()))
        self.peak = max(self.peak, resident)

    def _shared_bytes(self) -> int:
        """Shared anonymous memory stays allocated even when its pages are dropped from the resident set."""
        try:
            mappings = self._proc("maps").splitlines()
        except OSError:  # it is exiting
            return 0
        for line in mappings:
            if line.endswith(b"/dev/zero (deleted)"):
                span, _, offset, _, inode = line.split()[:5]
                start, end = (int(address, 16) for address in span.split(b"-"))
                extent = int(offset, 16) + end - start
                self.shared_extents[inode] = max(extent, self.shared_extents.get(inode, 0))
        mapped = {line.split()[4] for line in mappings}
        return sum(extent for inode, extent in self.shared_extents.items() if inode in mapped)

    def _per_thread(self, name: str, field: int) -> list[int]:
        try:
            threads = os.listdir(f"/proc/{self.pid}/task")
            return [int(self._proc(f"task/{thread}/{name}").split()[field]) for thread in threads]
        except OSError:  # a thread ended, or this is not Linux
            return []

    def _queued_s(self) -> float:
        """Time spent waiting for a core is the machine's doing, not the program's."""
        return max(self._per_thread("schedstat", 1), default=0) / 1e9

    def _sample_family(self) -> None:
        if "psutil" not in sys.modules:
            sys.path.append(self.spec["psutil_folder"])
            __import__("psutil")
            sys.path.pop()
        import psutil

        if time.monotonic() > self.scanned_at + TREE_SCAN_INTERVAL_S:
            self.scanned_at = time.monotonic()
            try:
                child = psutil.Process(self.pid)
                self.family.update([child, *child.children(recursive=True)])
            except psutil.Error:
                return
        cpu_s, resident, self.threads = 0.0, 0, 0
        for member in list(self.family):
            try:
                with member.oneshot():
                    cpu_s += sum(member.cpu_times()[:4])
                    resident += member.memory_info().rss
                    self.threads += member.num_threads()
            except psutil.Error:
                self.family.discard(member)
        self.cpu_s, self.peak = max(self.cpu_s, cpu_s), max(self.peak, resident)

    def kill_strays(self) -> None:
        """Without the sandbox a process can leave its group. psutil checks that the pid is still its."""
        import psutil

        for member in self.family:
            try:
                member.kill()
            except psutil.Error:
                continue


def over_quota(folder: str, quota: int) -> bool:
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
