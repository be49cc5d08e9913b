"""Messages between the judge and its launchers: plain values, with descriptors attached."""

from __future__ import annotations

import _socket
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    class Script(TypedDict):
        """A Python program to run inside the forked child."""

        code_file: str
        """Marshalled code; empty to compile argv[0], which must then be the judge's own."""
        path: list[str]
        prefix: str
        preload: list[str]
        site_folders: list[str]
        """Those whose .pth files are to be read."""
        harness: tuple[str, dict[str, Any]] | None
        """The path of `judge/harness/start.py` and its settings, if that is to run the code."""

    class GuardRules(TypedDict):
        """What a stat guard needs."""

        filter: bytes
        """The seccomp program that hands it the calls."""
        numbers: dict[str, int]
        """This machine's numbers for those calls, and for the ones that the guard makes."""
        processes: int
        """How many a child and its descendants may be at once."""
        stat_size: int
        stat_links_at: int
        """The size of `struct stat`, and the offset of `st_nlink` in it."""
        trees: list[str]
        """Real paths that may be seen, with all beneath them."""
        listed: list[str]
        """Real paths of folders that may be seen themselves."""

    class Confinement(TypedDict):
        """The rules that a launcher puts on itself and on each child."""

        handled: bytes
        """A `struct landlock_ruleset_attr`."""
        grants: list[tuple[str, int]]
        capset_number: int
        launcher_filter: bytes
        child_filter: bytes
        pid_offsets: list[int]
        guard: GuardRules | None

    class Spec(TypedDict):
        """What a launcher is told once."""

        argv: list[str]
        environment: dict[str, str]
        folder: str
        script: Script | None
        confinement: Confinement | None
        forks: bool
        has_laps: bool
        talks: bool
        psutil_folder: str
        cpu_s: float
        wall_s: float
        memory: int
        stack: int
        scratch: int
        writable: str

    Request = tuple[tuple[str, ...], int | None, int] | str | None
    """Arguments, a seed for Python's `random`, and the bytes that the writable folder may hold; or LAP; or a stop."""

    Ending = tuple[int, str, float, float, int]
    """A child's status, why it was stopped, its CPU and wall seconds, and its peak bytes."""

    Reply = Ending | str
    """Or what went wrong in the launcher."""

LAP = "lap"
"""Asks for what the running child has used, and gives it its limits anew. The reply has this as its reason."""
_WORD = 4
_ROOM_FOR_DESCRIPTORS = _socket.CMSG_SPACE(3 * _WORD)


def send(channel: _socket.socket, value: Any, descriptors: Sequence[int] = ()) -> None:
    """Send a value that `marshal` can write, and up to three descriptors."""
    body = marshal.dumps(value)
    message = len(body).to_bytes(_WORD, "little") + body
    if descriptors:
        packed = b"".join([number.to_bytes(_WORD, sys.byteorder) for number in descriptors])
        message = message[channel.sendmsg([message], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)]) :]
    if message:
        channel.sendall(message)


def receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """The next message and its descriptors. Raises EOFError when the other side has gone."""
    try:
        header, attached, _, _ = channel.recvmsg(_WORD, _ROOM_FOR_DESCRIPTORS, _socket.MSG_WAITALL)
        body = channel.recv(int.from_bytes(header, "little"), _socket.MSG_WAITALL)
    except ConnectionResetError:
        raise EOFError from None
    return marshal.loads(body), memoryview(attached[0][2]).cast("i").tolist() if attached else []
