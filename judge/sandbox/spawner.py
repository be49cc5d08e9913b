"""Starting launchers, through a root process per interpreter.

This module imports little, so that a root can start while the rest of the judge is still loading.
"""

from __future__ import annotations

import _socket
import _thread
import contextlib
import os
import resource
import sys

from judge.sandbox.launcher import wire

MIN_STACK = 1 << 30
STACK_MARGIN = 16 << 20
"""So that runaway recursion passes the memory limit before it overflows the stack."""
BASE_ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONINTMAXSTRDIGITS": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_CONTROL = 3
_PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_BOOT = "import sys; sys.path.append(sys.argv[1]); from judge.sandbox.launcher.root import main; main(sys.argv[2])"


def stack_for(memory: int) -> int:
    """The stack limit that goes with a memory limit. Threads reserve as much, so it must fit the machine."""
    return min(memory + STACK_MARGIN, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4)


def hard_limits() -> tuple[int, int]:
    """The ceilings on the stack and on address space that the judge inherited. Only root could raise them."""
    stack, address_space = (resource.getrlimit(kind)[1] for kind in (resource.RLIMIT_STACK, resource.RLIMIT_AS))
    return (
        sys.maxsize if stack == resource.RLIM_INFINITY else stack,
        sys.maxsize if address_space == resource.RLIM_INFINITY else address_space,
    )


class Root:
    """A bare interpreter that forks a launcher for each channel that it is sent."""

    def __init__(self, interpreter: str, stack: int, work_folder: str) -> None:
        self.control, theirs = _socket.socketpair()
        self.complaints, sink = os.pipe()
        # The room below the stack is fixed at exec, so the limit must be raised before it.
        kib = min(stack, hard_limits()[0]) // 1024
        shell = ["/bin/sh", "-c", f'ulimit -S -s {kib}; exec "$@"', "sh"]
        command = [*shell, interpreter, "-S", "-P", "-c", _BOOT, _PACKAGE_PARENT, work_folder]
        # Bound now, a library function need not be looked up again in every child.
        loader = {"LD_BIND_NOW": "1"} | {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        try:
            # Scripts reuse the root's sys.stdin and sys.stdout, so these are of the kinds they will get.
            actions = [
                (os.POSIX_SPAWN_DUP2, sink, 1),
                (os.POSIX_SPAWN_DUP2, sink, 2),
                (os.POSIX_SPAWN_DUP2, theirs.fileno(), _CONTROL),
                (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            ]
            self.pid = os.posix_spawn(
                command[0],
                command,
                BASE_ENVIRONMENT | loader,
                file_actions=actions,
                setpgroup=0,
                setsigmask=(),
            )
        finally:
            theirs.close()
            os.close(sink)
        os.set_blocking(self.complaints, False)

    def last_words(self) -> str:
        """What it or its launchers have printed, which is nothing unless one failed."""
        try:
            return os.read(self.complaints, 4096).decode(errors="replace").strip()
        except OSError:
            return ""

    def close(self) -> None:
        """Wait until it and all its launchers have ended."""
        self.control.close()
        with contextlib.suppress(ChildProcessError):
            os.waitpid(self.pid, 0)
        os.close(self.complaints)


class Spawner:
    """Hands out channels to fresh launchers, and ends them all on `close`."""

    def __init__(self) -> None:
        temporary = os.path.realpath(os.environ.get("TMPDIR") or "/tmp")
        self.work_folder = os.path.join(temporary, f"judge-{os.urandom(8).hex()}")
        """Made when first needed; the roots remove it, even if the judge is killed."""
        self._roots: dict[tuple[str, int], Root] = {}
        self._dead: list[Root] = []
        self._channels: set[_socket.socket] = set()
        self._lock = _thread.allocate_lock()
        self._closed = False

    def root(self, interpreter: str = sys.executable, memory: int = 0) -> Root:
        """The root for scripts of this interpreter under this memory limit. It is started if need be."""
        kind = interpreter, stack_for(max(MIN_STACK, memory))
        if kind not in self._roots:
            self._roots[kind] = Root(*kind, self.work_folder)
        return self._roots[kind]

    def channel(self, interpreter: str, memory: int) -> tuple[_socket.socket, Root]:
        """A connection to a new launcher, and its root. Raises OSError or EOFError."""
        with self._lock:
            if self._closed:
                raise BrokenPipeError("the judge is stopping")
            root = self.root(interpreter, memory)
            ours, theirs = _socket.socketpair()
            try:
                wire.send(root.control, None, [theirs.fileno()])
                wire.receive(root.control)
            except (OSError, EOFError):
                ours.close()
                self._dead.append(root)
                self._roots = {kind: other for kind, other in self._roots.items() if other is not root}
                raise
            finally:
                theirs.close()
            self._channels.add(ours)
            return ours, root

    def release(self, channel: _socket.socket) -> None:
        """Close a channel, which ends its launcher."""
        with self._lock:
            self._channels.discard(channel)
            channel.close()

    def interrupt(self, channel: _socket.socket) -> None:
        """Make one launcher kill its child and leave."""
        with self._lock, contextlib.suppress(OSError):
            channel.shutdown(_socket.SHUT_RDWR)

    def stop(self) -> None:
        """Make every launcher kill its child and leave; threads that wait on one wake up."""
        with self._lock:
            self._closed = True
            for channel in self._channels:
                with contextlib.suppress(OSError):
                    channel.shutdown(_socket.SHUT_RDWR)

    def close(self) -> None:
        """End every process, and remove the work folder."""
        self.stop()
        while self._channels:
            self._channels.pop().close()
        for root in [*self._roots.values(), *self._dead]:
            root.close()
        self._roots, self._dead = {}, []
