"""Working out the rules that a launcher applies: Landlock for files, seccomp for the rest."""

from __future__ import annotations

import functools
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from judge.errors import JudgeError
from judge.sandbox.launcher import kernel
from judge.sandbox.linux import bpf, seccomp
from judge.sandbox.linux.syscalls import ARCHITECTURES

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Confinement

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_REG, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE


@functools.cache
def landlock_version() -> int:
    return kernel.landlock_version() if sys.platform == "linux" else 0


def obstacle() -> str | None:
    """Why programs cannot be confined here, if they cannot."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if os.uname().machine not in ARCHITECTURES or sys.maxsize < 1 << 32:
        return f"the sandbox needs a 64-bit Python on {' or '.join(ARCHITECTURES)}"
    if not landlock_version():
        return "this kernel has no Landlock (Linux 5.13 and later; gVisor and some containers withhold it)"
    return None


def require() -> None:
    if reason := obstacle():
        raise JudgeError(f"cannot confine programs: {reason}. To run code that you trust, pass --no-sandbox")


def confinement(
    runtime: tuple[str, ...],
    hidden: frozenset[str],
    own: Iterable[str],
    writable: Iterable[str],
    forks: bool,
    trap_allocation: bool,
) -> Confinement:
    """Reading of `runtime` less anything `hidden`, reading of `own`, and all use of `writable`."""
    handled = (1 << {1: 13, 2: 14}.get(landlock_version(), 15)) - 1
    grants = [
        *_runtime_grants(runtime, hidden),
        *(_grant(path, READ) for path in own),
        *(_grant(path, WRITE) for path in (os.devnull, *writable)),
    ]
    child_filter = seccomp.child_filter(forks)
    return {
        "handled": struct.pack("=Q", handled),
        "grants": [(path, access & handled) for path, access in grants],
        "capset_number": bpf.number_of("capset") or 0,
        "launcher_filter": seccomp.launcher_filter(forks, trap_allocation),
        "child_filter": child_filter,
        "pid_offsets": bpf.pid_offsets(child_filter),
    }


def _grant(path: str, access: int) -> tuple[str, int]:
    return path, access if os.path.isdir(path) else access & FILE_RIGHTS


@functools.lru_cache(maxsize=64)
def _runtime_grants(runtime: tuple[str, ...], hidden: frozenset[str]) -> list[tuple[str, int]]:
    present = {path if path == kernel.OWN_PROC else os.path.realpath(path) for path in runtime if os.path.exists(path)}
    holders = {parent for path in hidden for parent in _parents(path)}
    return sorted({grant for path in present for grant in _around(path, hidden, holders)})


def _parents(path: str) -> Iterator[str]:
    while path != (path := os.path.dirname(path)):
        yield path


def _around(path: str, hidden: frozenset[str], holders: set[str]) -> Iterator[tuple[str, int]]:
    """Landlock cannot exclude a subfolder, so grant everything beside the way down to it."""
    if path in hidden:
        return
    if path not in holders:
        yield _grant(path, READ)
    elif os.access(path, os.R_OK | os.X_OK):
        yield path, READ_DIR  # Python lists a folder to import from it
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from _around(entry.path, hidden, holders)
