"""What runs inside a Dask worker."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.cluster.parcels import unpack
from judge.execution.worker import Worker, Workshop
from judge.files import storage
from judge.model import CaseResult
from judge.sandbox.linux import confinement

LONGEST_BATCH_S = 2.0
"""What is left of a slow batch goes back, to be shared out again."""
ABANDONED_S = 600


class Visit(NamedTuple):
    """One client's use of the cluster."""

    name: str
    code: str
    sandbox: bool


class _Site:
    def __init__(self, sandbox: bool) -> None:
        self.workshop = Workshop(sandbox)
        self.files = Path(self.workshop.roots.work_folder, "files")
        self.workshop.hide([self.files.parent.parent])  # Dask spills there too
        os.makedirs(self.files.parent, 0o700, exist_ok=True)
        self.files.mkdir()
        self.workshop.roots.root()  # which removes the files when it ends
        self.idle: list[Worker] = []
        self.busy = 0
        self.used_at = time.monotonic()


_sites: dict[Visit, _Site] = {}
_lock = threading.Lock()


@contextlib.contextmanager
def _at_site(visit: Visit) -> Iterator[tuple[_Site, Worker]]:
    if visit.code != storage.code_digest():
        raise JudgeError(f"the worker on {os.uname().nodename} has another version of judge; install the client's")
    if visit.sandbox:
        confinement.require()
    with _lock:
        for other, old in list(_sites.items()):  # its client was killed
            if not old.busy and time.monotonic() > old.used_at + ABANDONED_S:
                _sites.pop(other).workshop.roots.close()
        site = _sites[visit] = _sites.get(visit) or _Site(visit.sandbox)
        worker = site.idle.pop() if site.idle else Worker(site.workshop)
        site.busy += 1
    try:
        yield site, worker
    finally:
        with _lock:
            site.idle.append(worker)
            site.busy, site.used_at = site.busy - 1, time.monotonic()
            if not site.busy and _sites.get(visit) is not site:
                site.workshop.roots.close()


def run_batch(visit: Visit, message: bytes, parcels: Mapping[str, bytes]) -> tuple[list[object], float]:
    """Answers to the first jobs, at least one; and how long they took."""
    started = time.monotonic()
    answers = []
    with _at_site(visit) as (site, worker):
        work, jobs = unpack(message, parcels, site.files)
        for job in jobs:
            with site.workshop.gate:
                answer = work(worker, job)
            answers.append(answer._replace(machine=worker.machine()) if isinstance(answer, CaseResult) else answer)
            if time.monotonic() > started + LONGEST_BATCH_S:
                break
    return answers, time.monotonic() - started


def leave(visit: Visit) -> None:
    with _lock:
        if site := _sites.pop(visit, None):
            site.workshop.roots.stop()
            if not site.busy:
                site.workshop.roots.close()
