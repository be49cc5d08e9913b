"""What this machine, or the container that the judge runs in, has to give."""

import contextlib
import functools
import os
import re
import resource
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.files import content
from judge.model.units import MIB

CGROUPS, OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
JUDGE_MEMORY = 128 * MIB
"""Set aside for the judge and its launchers."""
DESCRIPTORS_PER_JOB, DESCRIPTORS_SPARE = 20, 48


@functools.cache
def processor() -> str:
    """The kind of processor: times from different kinds cannot be compared."""
    with contextlib.suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as description:
        facts = dict(re.findall(r"^(\S[^\t:]*)\s*: (.*)", description.read(4096), re.MULTILINE))
        if "model name" in facts:
            return f"{facts['model name']} (family {facts.get('cpu family')}, model {facts.get('model')})"
        return f"{os.uname().machine} (part {facts.get('CPU part')})"
    return f"{os.uname().sysname} on {os.uname().machine}"


@functools.cache
def code_digest() -> str:
    """Names the judge's own source as it is installed here, which results depend on too."""
    package = Path(__file__).parents[1]
    names = sorted(path for path in package.rglob("*.py") if path.relative_to(package).parts[0] != "examples")
    return content.hash_of(path.read_bytes() for path in names)


def usable_cores() -> int:
    """The cores that this process may run on, or its container's CPU quota if that is fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for folder in _cgroup_folders("cpu"):
        quota = _numbers(folder / "cpu.max") or _numbers(folder / "cpu.cfs_quota_us", folder / "cpu.cfs_period_us")
        if len(quota) == 2:
            cores = min(cores, max(1, quota[0] // quota[1]))
    return cores


def runs_that_fit(memory: int) -> int:
    """How many runs of this many bytes its container's memory quota has room for; at least 1."""
    quotas = [
        quota
        for folder in _cgroup_folders("memory")
        for quota in _numbers(folder / "memory.max") or _numbers(folder / "memory.limit_in_bytes")
    ]
    return max(1, (min(quotas, default=sys.maxsize) - JUDGE_MEMORY) // memory)


def jobs_with_descriptors(wanted: int) -> int:
    """Raise the limit on open files as far as this many jobs need. Returns how many it then allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = DESCRIPTORS_SPARE + wanted * DESCRIPTORS_PER_JOB
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    soft = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return max(1, (soft - DESCRIPTORS_SPARE) // DESCRIPTORS_PER_JOB)


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's cgroup and those above it, in either version of cgroups. Some may not exist."""
    for line in _text(OWN_CGROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own = Path(path.lstrip("/"))
            for folder in (own, *own.parents):
                yield CGROUPS / (controller if controllers else "") / folder


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""


def _numbers(*files: Path) -> list[int]:
    """Empty if one says that there is no quota, by `max` or -1."""
    found = [word for file in files for word in _text(file).split()]
    return [int(word) for word in found] if all(word.isdigit() for word in found) else []
