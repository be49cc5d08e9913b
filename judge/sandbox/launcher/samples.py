"""Reading what a running child uses: from /proc for a lone process, through psutil for a family."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import psutil

FAMILY_SCAN_INTERVAL_S = 0.05
PAGE = os.sysconf("SC_PAGE_SIZE")
TICK_S = 1 / os.sysconf("SC_CLK_TCK")
# Places in /proc/PID/stat, counted from the field after the name. See proc_pid_stat(5).
STATE, MINOR_FAULTS, USER_TICKS, SYSTEM_TICKS, THREADS = 0, 7, 11, 12, 17


class Sample:
    """What a child uses at one moment."""

    cpu_s = 0.0
    memory = 0
    threads = 0
    runnable = False
    """Whether any of its threads is running, or waiting for a core."""


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:  # the process or thread has ended
        return b""


def _stat_fields(folder: str) -> list[bytes]:
    return _read(f"{folder}/stat").rpartition(b") ")[2].split()


def _thread_folders(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:  # it has ended, or this is not Linux
        return []


def _any_thread_runnable(pid: int) -> bool:
    return any(_stat_fields(folder)[:1] == [b"R"] for folder in _thread_folders(pid))


def _resident_and_page_tables(folder: str) -> int:
    lines = _read(f"{folder}/status").splitlines()
    return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith((b"VmRSS:", b"VmPTE:")))


class LoneProcess:
    """A confined child that cannot fork."""

    def __init__(self, pid: int, memory_limit: int, shared_sizes: list[int]) -> None:
        """`shared_sizes` grows with the size of each shared anonymous mapping that the child makes."""
        self.pid, self.memory_limit, self.shared_sizes = pid, memory_limit, shared_sizes
        self.folder = f"/proc/{pid}"

    def sample(self) -> Sample:
        """What it uses now."""
        fields = _stat_fields(self.folder)
        sample = Sample()
        sample.cpu_s = (int(fields[USER_TICKS]) + int(fields[SYSTEM_TICKS])) * TICK_S
        sample.threads = int(fields[THREADS])
        sample.runnable = fields[STATE] == b"R" or (sample.threads > 1 and _any_thread_runnable(self.pid))
        sample.memory = _resident_and_page_tables(self.folder)
        if not sample.memory and sample.threads > 1:  # the first thread has left, and took the figure with it
            sample.memory = max(map(_resident_and_page_tables, _thread_folders(self.pid)), default=0)
        touched = int(fields[MINOR_FAULTS]) * PAGE
        if touched > self.memory_limit and self.shared_sizes:
            sample.memory = max(sample.memory, min(touched, self._shared_bytes()))
        return sample

    def _shared_bytes(self) -> int:
        """A bound on its shared anonymous memory, all of which stays allocated while any part is mapped."""
        listings = (_read(f"{folder}/maps") for folder in _thread_folders(self.pid))
        mappings = next(filter(None, listings), b"").splitlines()
        inodes = {line.split()[4] for line in mappings if line.endswith(b"/dev/zero (deleted)")}
        return sum(sorted(self.shared_sizes, reverse=True)[: len(inodes)])

    def kill_strays(self) -> None:
        """It can have none."""


class Family:
    """A child and its descendants."""

    def __init__(self, pid: int, psutil_folder: str) -> None:
        sys.path.append(psutil_folder)
        self.psutil = __import__("psutil")
        sys.path.pop()
        self.pid = pid
        self.members: set[psutil.Process] = set()
        self.scanned_at = 0.0

    def sample(self) -> Sample:
        """What they use now, together."""
        if time.monotonic() > self.scanned_at + FAMILY_SCAN_INTERVAL_S:
            self._scan()
        sample = Sample()
        for member in list(self.members):
            try:
                with member.oneshot():
                    sample.cpu_s += sum(member.cpu_times()[:4])
                    sample.memory += member.memory_info().rss
                    sample.threads += member.num_threads()
                    if member.status() == "running" or (member.num_threads() > 1 and _any_thread_runnable(member.pid)):
                        sample.runnable = True
            except self.psutil.Error:
                self.members.discard(member)
        return sample

    def _scan(self) -> None:
        self.scanned_at = time.monotonic()
        try:
            child = self.psutil.Process(self.pid)
            self.members.update([child, *child.children(recursive=True)])
        except self.psutil.Error:
            return

    def kill_strays(self) -> None:
        """Without the sandbox a process can leave its group. psutil checks that the pid is still its."""
        for member in self.members:
            try:
                member.kill()
            except self.psutil.Error:
                continue
