"""What runs inside a Dask worker."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from judge.errors import JudgeError
from judge.execution import machine
from judge.execution.cluster.parcels import unpack
from judge.execution.engine import MAX_JOBS, Engine

LONGEST_BATCH_S = 2.0
"""What is left of a slow batch goes back, to be shared out again."""
ABANDONED_S = 600


class Visit(Struct, frozen=True, kw_only=True):
    """One judge's use of the cluster."""

    name: str
    code: str
    sandbox: bool
    secrets: frozenset[str]


class _Site:
    """An engine on this machine, for one visit. Dask's threads decide how many jobs run at once."""

    def __init__(self, visit: Visit) -> None:
        self.engine = Engine(MAX_JOBS, sandbox=visit.sandbox, machine_name=machine.processor())
        self.client = self.engine.client()
        self.files = Path(self.engine.spawner.work_folder, "files")
        self.client.keep_secret([*visit.secrets, str(self.files.parent.parent)])  # Dask spills there too
        self.files.parent.mkdir(0o700, exist_ok=True)
        self.files.mkdir()
        self.engine.spawner.root()  # which removes the files when it ends
        self.used_at = time.monotonic()
        self.busy = 0


_sites: dict[Visit, _Site] = {}
_lock = threading.Lock()


@contextlib.contextmanager
def _at_site(visit: Visit) -> Iterator[_Site]:
    if visit.code != machine.code_digest():
        raise JudgeError(f"the worker on {os.uname().nodename} has another version of judge; install the client's")
    with _lock:
        for other, old in list(_sites.items()):  # its judge was killed
            if not old.busy and time.monotonic() > old.used_at + ABANDONED_S:
                _sites.pop(other).engine.close()
        site = _sites[visit] = _sites.get(visit) or _Site(visit)
        site.busy += 1
    try:
        site.engine.sandbox.require()
        yield site
    finally:
        with _lock:
            site.busy, site.used_at = site.busy - 1, time.monotonic()


def run_batch(visit: Visit, message: bytes, parcels: Mapping[str, bytes]) -> tuple[list[object], float]:
    """Answers to the first jobs, at least one; and how long they took."""
    started = time.monotonic()
    answers = []
    with _at_site(visit) as site:
        work, jobs = unpack(message, parcels, site.files)
        for job in jobs:
            answers.append(site.client.submit(work, job).result())
            if time.monotonic() > started + LONGEST_BATCH_S:
                break
    return answers, time.monotonic() - started


def leave(visit: Visit) -> None:
    """End the visit's programs, and remove its files."""
    with _lock:
        site = _sites.pop(visit, None)
    if site:
        site.engine.close()
