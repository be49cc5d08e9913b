"""Messages over a socket, as one line of JSON each. Reading one runs no code of the sender's choosing."""

from __future__ import annotations

import io
import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 128 << 20
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode
_write = os.write  # a test may patch the module


class Channel:
    """It takes over a standard stream that is a socket, and leaves /dev/null in its place."""

    def __init__(self, stream: int) -> None:
        self._descriptor = os.dup(stream)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, stream)
        os.close(nothing)
        self._reader = io.BufferedReader(io.FileIO(self._descriptor))

    def send(self, message: object) -> None:
        """Raises OSError if the other side has gone."""
        unsent = f"{_encode(message)}\n".encode()
        while unsent:
            unsent = unsent[_write(self._descriptor, unsent) :]

    def receive(self) -> Any:
        """Raises EOFError or OSError if the other side has gone; and ValueError or RecursionError for nonsense."""
        line = self._reader.readline(MAX_BYTES)
        if not line:
            raise EOFError
        return _decode(line.decode("ascii"))[0]
