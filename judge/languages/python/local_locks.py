"""Laid beside a program that imports `multiprocessing`, as its `sitecustomize`.

The package's locks live in /dev/shm, which the sandbox withholds, and even its pool of threads makes some.
A confined program is one process, so the locks of `threading` serve it as well.
"""

import multiprocessing
import multiprocessing.context
import threading

try:
    multiprocessing.Lock()
except OSError:
    for name in ("Lock", "RLock", "Condition", "Semaphore", "BoundedSemaphore", "Event", "Barrier"):
        setattr(multiprocessing.context.BaseContext, name, staticmethod(getattr(threading, name)))
        setattr(multiprocessing, name, getattr(threading, name))
