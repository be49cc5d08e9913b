"""A child's output streams, from the judge's side."""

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
TAIL_BYTES = 2000
F_SETPIPE_SZ = 1031


class Capture:
    """A pipe that counts what comes through it, and keeps the end.

    The judge holds the writing end too, so that it is woken by data and by the launcher's reply, but not by
    the pipe's closing in between.
    """

    def __init__(self) -> None:
        self.source, self.sink = os.pipe()
        self.size = 0
        self._tail = b""

    def pump(self) -> bytes:
        """Take what is waiting. Call only when something is."""
        chunk = os.read(self.source, READ_SIZE)
        self.size += len(chunk)
        self._tail = (self._tail + chunk[-TAIL_BYTES:])[-TAIL_BYTES:]
        return chunk

    def forget(self) -> None:
        """Count and keep only what comes from now on."""
        self.size, self._tail = 0, b""

    def tail(self) -> str:
        """The end, where tracebacks are. It says so when it is not all."""
        note = f"[cut short: the end of {self.size:,} bytes]\n" if self.size > len(self._tail) else ""
        return note + content.as_text(self._tail)

    def data(self) -> Data:
        """All that it kept whole, which is nothing."""
        return b""

    def close(self) -> None:
        """Close both ends."""
        os.close(self.source)
        os.close(self.sink)


class Recorder(Capture):
    """A capture that also keeps everything: in memory at first, then in a file."""

    def __init__(self, new_path: Callable[[], str]) -> None:
        super().__init__()
        self._new_path = new_path
        self._held: list[bytes] = []
        self._path = ""
        self._descriptor = -1

    def pump(self) -> bytes:
        """Take what is waiting, and keep it."""
        chunk = super().pump()
        if self._path:
            content.write(chunk, self._descriptor)
        else:
            self._held.append(chunk)
            if self.size > HELD_IN_MEMORY:
                self._spill()
        return chunk

    def _spill(self) -> None:
        path = self._new_path()
        self._descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        self._path = path
        content.write(b"".join(self._held), self._descriptor)
        self._held.clear()
        if sys.platform == "linux":
            with contextlib.suppress(PermissionError):  # the user's share of pipe buffers is used up
                fcntl.fcntl(self.source, F_SETPIPE_SZ, HELD_IN_MEMORY)

    def data(self) -> Data:
        """All that came through. Call once, at the end: the file, if there is one, then belongs to the result."""
        if not self._path:
            return b"".join(self._held)
        spool, self._path = Spool(self._path), ""
        return spool

    def close(self) -> None:
        """Also removes a file that no result took."""
        super().close()
        if self._descriptor >= 0:
            os.close(self._descriptor)
        if self._path:
            os.unlink(self._path)
