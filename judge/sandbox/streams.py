"""A child's standard streams, from the judge's side."""

from __future__ import annotations

import contextlib
import fcntl
import os
import sys
from collections.abc import Callable

from judge.files import content
from judge.files.content import Data, Spool

READ_SIZE = 1 << 16
HELD_IN_MEMORY = 1 << 20
STDERR_KEPT = 2000


def input_descriptor(data: Data, portable: bool, new_path: Callable[[], str]) -> int:
    """A private copy that can be mapped, sought and reopened, and that does not reveal the case's path."""
    if portable:
        path = new_path()
        content.save(data, path)
        descriptor = os.open(path, os.O_RDONLY)
        os.unlink(path)
        return descriptor
    descriptor = os.memfd_create("input", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
    try:
        content.write(data, descriptor)
        seals = fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_SEAL
        fcntl.fcntl(descriptor, fcntl.F_ADD_SEALS, seals)
        os.lseek(descriptor, 0, os.SEEK_SET)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


class Capture:
    """A pipe that counts what comes through it.

    The judge holds the writing end too, so that it is woken by data and by the launcher's reply, but not by
    the pipe's closing in between.
    """

    def __init__(self) -> None:
        self.source, self.sink = os.pipe()
        self.size = 0

    def pump(self) -> None:
        """Take what is waiting. Call only when something is."""
        chunk = os.read(self.source, READ_SIZE)
        self.size += len(chunk)
        self.keep(chunk)

    def keep(self, chunk: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        os.close(self.source)
        os.close(self.sink)


class Tail(Capture):
    """Keeps the end, where tracebacks are."""

    kept = b""

    def keep(self, chunk: bytes) -> None:
        self.kept = (self.kept + chunk)[-STDERR_KEPT:]

    def text(self) -> str:
        note = f"[cut short: the end of {self.size:,} bytes]\n" if self.size > len(self.kept) else ""
        return note + content.as_text(self.kept)


class Whole(Capture):
    """Keeps everything: in memory at first, then in a file."""

    def __init__(self, new_path: Callable[[], str]) -> None:
        super().__init__()
        self.new_path = new_path
        self.held: list[bytes] = []
        self.spool: Spool | None = None
        self.spool_descriptor = -1

    def keep(self, chunk: bytes) -> None:
        if self.spool:
            content.write(chunk, self.spool_descriptor)
            return
        self.held.append(chunk)
        if self.size > HELD_IN_MEMORY:
            self.spool = Spool(self.new_path())
            self.spool_descriptor = os.open(self.spool.path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            content.write(b"".join(self.held), self.spool_descriptor)
            self.held.clear()
            if sys.platform == "linux":
                with contextlib.suppress(PermissionError):  # the user's share of pipe buffers is used up
                    fcntl.fcntl(self.source, fcntl.F_SETPIPE_SZ, HELD_IN_MEMORY)

    def data(self) -> Data:
        return self.spool or b"".join(self.held)

    def close(self) -> None:
        super().close()
        if self.spool_descriptor >= 0:
            os.close(self.spool_descriptor)
