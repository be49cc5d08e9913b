"""Making `multiprocessing` work under `processes: N`.

Its locks and shared values are files in /dev/shm, where submissions could talk to each other and hide memory.
Anonymous shared memory serves as well between processes that are forks of one another.
"""

from __future__ import annotations

import _multiprocessing  # type: ignore[import-not-found]
import ctypes
import mmap
import multiprocessing.context
import multiprocessing.heap
import os
import sys
from typing import Any

SEMAPHORE_BYTES = 32
_NamedSemaphore: Any = _multiprocessing.SemLock
_libc = ctypes.CDLL(None)
_in_use: list[mmap.mmap] = []


class _Semaphore:
    SEM_VALUE_MAX = _NamedSemaphore.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, most: int, name: str, unlink: bool) -> Any:
        _in_use.append(mmap.mmap(-1, SEMAPHORE_BYTES))
        address = ctypes.addressof(ctypes.c_char.from_buffer(_in_use[-1]))
        _libc.sem_init(ctypes.c_void_p(address), 1, value)
        return _NamedSemaphore._rebuild(address, kind, most, None)


class _Arena:
    def __init__(self, size: int) -> None:
        self.size, self.buffer = size, mmap.mmap(-1, size)


def install(processes: int) -> None:
    """Every start method becomes a fork, and a pool of the default size fits in the limit."""
    contexts: Any = vars(multiprocessing.context)
    fork = contexts["_concrete_contexts"]["fork"]
    contexts["_concrete_contexts"].update(spawn=fork, forkserver=fork)
    contexts["_default_context"]._default_context = fork
    if sys.platform == "linux":
        vars(_multiprocessing)["SemLock"] = _Semaphore
        vars(multiprocessing.heap)["Arena"] = _Arena
    for name in {"cpu_count", "process_cpu_count"} & vars(os).keys():
        setattr(os, name, lambda: processes - 1)
