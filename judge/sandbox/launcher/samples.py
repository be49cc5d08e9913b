"""Reading what a running child uses: from /proc where it is confined, and through psutil where it may fork freely."""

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
CHILDRENS_TICKS = slice(13, 15)
RESET_PEAK = b"5"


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


def _bytes_listed(path: str, *labels: bytes) -> int:
    return 1024 * sum(int(line.split()[1]) for line in _read(path).splitlines() if line.startswith(labels))


def _resident_and_page_tables(folder: str) -> int:
    return _bytes_listed(f"{folder}/status", b"VmRSS:", b"VmPTE:")


def descendants(pid: int) -> list[int]:
    """Parents come before their children."""
    found = [pid]
    for parent in found:
        found += [int(child) for folder in _thread_folders(parent) for child in _read(f"{folder}/children").split()]
    return found[1:]


def is_zombie(pid: int) -> bool:
    """Whether all its threads have ended."""
    fields = _stat_fields(f"/proc/{pid}")
    return not fields or (fields[STATE] == b"Z" and int(fields[THREADS]) <= 1)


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
        if not fields:  # only one that has kin can be reaped by another
            return sample
        sample.cpu_s = sum(map(int, [fields[USER_TICKS], fields[SYSTEM_TICKS], *fields[CHILDRENS_TICKS]])) * TICK_S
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

    def end_lap(self) -> tuple[float, int]:
        """Its exact CPU time so far, and its peak since the last call."""
        peak = _bytes_listed(f"{self.folder}/status", b"VmHWM:")
        try:
            with open(f"{self.folder}/clear_refs", "wb", buffering=0) as control:
                control.write(RESET_PEAK)
            return time.clock_gettime(~self.pid << 3 | 2), peak  # see MAKE_PROCESS_CPUCLOCK in the kernel
        except OSError:  # it has just ended
            return 0.0, peak

    def kill_strays(self) -> None:
        """It can have none."""


class ConfinedFamily:
    """A confined child that may fork: all the descendants of this launcher."""

    def __init__(self, memory_limit: int, shared_sizes: list[int]) -> None:
        self.memory_limit, self.shared_sizes = memory_limit, shared_sizes
        self.reaped_s = 0.0
        """The CPU time of orphans that the launcher has waited for."""

    def sample(self) -> Sample:
        """What they use now, together. A page that several share counts once."""
        total, proportional = Sample(), 0
        total.cpu_s = self.reaped_s
        for pid in descendants(os.getpid()):
            own = LoneProcess(pid, self.memory_limit, self.shared_sizes).sample()
            total.cpu_s += own.cpu_s
            total.threads += own.threads if own.memory else 0
            total.runnable |= own.runnable
            total.memory = max(total.memory, own.memory)
            proportional += _bytes_listed(f"/proc/{pid}/smaps_rollup", b"Pss:") or own.memory
        total.memory = max(total.memory, proportional)
        return total

    def end_lap(self) -> tuple[float, int]:
        """Samples are all that there is."""
        return 0.0, 0

    def kill_strays(self) -> None:
        """None can leave the process group."""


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

    def end_lap(self) -> tuple[float, int]:
        """Samples are all that there is."""
        return 0.0, 0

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
