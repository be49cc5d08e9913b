"""The stat guard: a process that answers a child's `stat` and `readlink` calls in the kernel's place.

Landlock does not cover these calls, and a file's size or times can give an answer away. Seccomp hands each
call to the guard, which looks at the file itself and writes the result into the child's memory. The kernel
never reads the path again, so a second thread cannot swap it. Of a file outside the child's grants, the
result tells only that it exists, and its kind and mode.

The guard is the launcher's parent, since Yama lets only ancestors into a process's memory. It never forks
again, so answering costs it no page faults.
"""

from __future__ import annotations

import _socket
import errno
import os
import select
import sys

from judge.sandbox.launcher import kernel, wire
from judge.sandbox.launcher.kin import Kin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.sandbox.launcher.wire import GuardRules

# See seccomp_unotify(2). The structures are handled as arrays of 64-bit words.
RECEIVE, SEND, IS_VALID, SET_FLAGS = 0xC0502100, 0xC0182101, 0x40082102, 0x40082104
NOTIFICATION_SIZE, RESPONSE_SIZE = 80, 24
SYNC_WAKE_UP, LET_IT_CONTINUE = 1, 1
AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH = -100, 0x100, 0x1000
PATH_MAX, WORD = 4096, 8
# Parts of `struct stat`, which x86-64 and ARM64 share.
INODE, SIZE, BLOCKS_AND_TIMES = slice(8, 16), slice(48, 56), slice(64, 120)
OWN_STREAMS = {b"/dev/stdin": b"/dev/fd/0", b"/dev/stdout": b"/dev/fd/1", b"/dev/stderr": b"/dev/fd/2"}
OWN_FOLDERS = {b"/proc/self/": b"/", b"/proc/thread-self/": b"/", b"/dev/fd/": b"/fd/"}
"""What means another thing in each process, and where it lies within that process's folder in /proc."""


class Lifeline:
    """A launcher's connection to its guard. The guard ends when this closes."""

    def __init__(self, socket: _socket.socket, rules: GuardRules) -> None:
        self.socket, self.rules = socket, rules
        self.descriptor = socket.fileno()

    def engage(self) -> None:
        """From now on, the guard answers for this process and its descendants."""
        listener = kernel.listen(self.rules["numbers"]["seccomp"], self.rules["filter"])
        wire.send(self.socket, None, [listener])
        os.close(listener)
        if obstacle := wire.receive(self.socket)[0]:
            raise OSError(obstacle)
        self.socket.detach()  # a child closes the descriptor by its number

    def shared_sizes(self) -> list[int]:
        """The sizes of the shared anonymous mappings made since the last call. Call only when one is waiting."""
        return memoryview(os.read(self.descriptor, 512 * WORD)).cast("Q").tolist()


def start(rules: GuardRules, channel: _socket.socket) -> Lifeline:
    """Fork. The parent becomes the guard and never returns; the child goes on as the launcher."""
    ours, theirs = _socket.socketpair()
    launcher = os.fork()
    if launcher == 0:
        ours.close()
        return Lifeline(theirs, rules)
    try:
        channel.close()
        theirs.close()
        _, [listener] = wire.receive(ours)
        wire.send(ours, _obstacle(launcher))
        _Guard(rules, listener, launcher, ours.fileno()).serve()
    except (EOFError, BrokenPipeError):  # the launcher has left
        pass
    except BaseException:  # the launcher dies with this process, and the judge reports these words
        sys.excepthook(*sys.exc_info())
    os._exit(0)


def _obstacle(launcher: int) -> str:
    try:
        os.close(os.open(f"/proc/{launcher}/mem", os.O_RDWR))
    except OSError as error:
        return f"the stat guard may not reach a child's memory ({error.strerror}); see kernel.yama.ptrace_scope"
    return ""


def _as_int(register: int) -> int:
    """A C `int` fills only half of its register."""
    return (register + (1 << 31)) % (1 << 32) - (1 << 31)


class _Caller:
    """The thread that made a call."""

    def __init__(self, thread: int) -> None:
        self.folder = b"/proc/%d" % thread
        self.memory = os.open(self.folder + b"/mem", os.O_RDWR)

    def path_at(self, address: int) -> bytes:
        """The string at this address. The read ends early where its mapped memory does."""
        try:
            path, end, _ = os.pread(self.memory, 256, address).partition(b"\0")
            if not end:
                path, end, _ = os.pread(self.memory, PATH_MAX, address).partition(b"\0")
        except (OSError, OverflowError):
            raise OSError(errno.EFAULT, "") from None
        if not end:
            raise OSError(errno.ENAMETOOLONG, "")
        return path

    def write(self, data: bytes | bytearray, address: int) -> None:
        """Put a result in its memory."""
        try:
            os.pwrite(self.memory, data, address)
        except (OSError, OverflowError):
            raise OSError(errno.EFAULT, "") from None

    def descriptor(self, number: int) -> bytes:
        """A path for one of its open files, or its working folder."""
        return self.folder + (b"/cwd" if number == AT_FDCWD else b"/fd/%d" % number)

    def translated(self, folder: int, path: bytes) -> bytes:
        """A path that means to the guard what `path` means to the caller."""
        if not path:
            raise OSError(errno.ENOENT, "")
        if not path.startswith(b"/"):
            return self.descriptor(folder) + b"/" + path
        path = OWN_STREAMS.get(path, path)
        for prefix, inside in OWN_FOLDERS.items():
            if path.startswith(prefix):
                return self.folder + inside + path.removeprefix(prefix)
        return path

    def process(self) -> int:
        """The id of its process."""
        with open(self.folder + b"/status", "rb") as status:
            return next(int(line.split()[1]) for line in status if line.startswith(b"Tgid:"))

    def holds_open(self, path: bytes) -> bool:
        """Whether a translated path names one of its own descriptors."""
        return path.removeprefix(self.folder + b"/fd/").isdigit()


class _Guard:
    def __init__(self, rules: GuardRules, listener: int, launcher: int, lifeline: int) -> None:
        self.listener, self.launcher, self.lifeline = listener, launcher, lifeline
        self.numbers = rules["numbers"]
        self.trees = tuple(os.fsencode(tree).rstrip(b"/") + b"/" for tree in rules["trees"])
        self.listed = set(map(os.fsencode, rules["listed"]))
        self.notification, self.response = bytearray(NOTIFICATION_SIZE), bytearray(RESPONSE_SIZE)
        self.status = bytearray(rules["stat_size"])
        self.status_at, self.links_at = kernel.address_of(self.status), rules["stat_links_at"]
        handlers: dict[str, Callable[..., int]] = {
            "stat": lambda caller, path, result, *_: self._stat(caller, AT_FDCWD, path, result, 0),
            "lstat": lambda caller, path, result, *_: self._stat(caller, AT_FDCWD, path, result, AT_SYMLINK_NOFOLLOW),
            "newfstatat": self._stat,
            "readlink": lambda caller, *arguments: self._readlink(caller, AT_FDCWD, *arguments),
            "readlinkat": self._readlink,
        }
        self.handlers = {self.numbers[name]: handler for name, handler in handlers.items() if name in self.numbers}
        self.kin = Kin(launcher, rules["processes"], self.numbers)

    def serve(self) -> None:
        """Answer calls until the launcher ends."""
        self._control(SET_FLAGS, SYNC_WAKE_UP)  # from Linux 6.6; it spares a hop between cores
        notification_at, response_at = map(kernel.address_of, (self.notification, self.response))
        notified, response = memoryview(self.notification).cast("Q"), memoryview(self.response).cast("q")
        events = select.poll()
        events.register(self.listener, select.POLLIN)
        events.register(self.lifeline, select.POLLIN)
        while events.poll() == [(self.listener, select.POLLIN)]:
            self.notification[:] = bytes(NOTIFICATION_SIZE)
            if not self._control(RECEIVE, notification_at):
                continue
            _, thread, number, _, *arguments = notified
            thread, number = _as_int(thread), _as_int(number)
            value, error, flags = 0, 0, 0
            if thread == self.launcher:
                flags = LET_IT_CONTINUE
            elif number == self.numbers["mmap"]:
                os.write(self.lifeline, arguments[1].to_bytes(WORD, sys.byteorder))
                flags = LET_IT_CONTINUE
            elif number in self.handlers:
                value, error = self._answer(thread, number, arguments, notification_at)
            else:
                goes_ahead, error = self.kin.ruling(thread, number, _as_int(arguments[0]), arguments[1])
                flags = LET_IT_CONTINUE if goes_ahead else 0
            self.response[:WORD] = self.notification[:WORD]
            response[1], response[2] = value, (flags << 32) | (-error & 0xFFFFFFFF)
            self._control(SEND, response_at)
            self.kin.await_birth()

    def _control(self, request: int, argument: int) -> bool:
        """False if the call in question was cut short by a signal."""
        try:
            kernel.system_call(self.numbers["ioctl"], self.listener, request, argument)
        except OSError:
            return False
        return True

    def _answer(self, thread: int, number: int, arguments: list[int], notification_at: int) -> tuple[int, int]:
        """The call's result, and its error number."""
        try:
            caller = _Caller(thread)
        except OSError:
            return 0, errno.EACCES
        try:
            if not self._control(IS_VALID, notification_at):  # the thread's id may be another's by now
                return 0, errno.EINTR
            return self.handlers[number](caller, *arguments), 0
        except OSError as error:
            return 0, error.errno or errno.EIO
        finally:
            os.close(caller.memory)

    def _stat(self, caller: _Caller, folder: int, path_at: int, result_at: int, flags: int, *_: int) -> int:
        folder = _as_int(folder)
        path = caller.path_at(path_at) if path_at else b""
        if not path and flags & AT_EMPTY_PATH and folder != AT_FDCWD:  # how some C libraries spell fstat
            try:
                kernel.system_call(self.numbers["newfstatat"], AT_FDCWD, caller.descriptor(folder), self.status_at, 0)
            except FileNotFoundError:
                raise OSError(errno.EBADF, "") from None
        else:
            path = caller.translated(folder, path or (b"." if flags & AT_EMPTY_PATH else b""))
            self._look_at(caller, path, follow=not flags & AT_SYMLINK_NOFOLLOW)
        caller.write(self.status, result_at)
        return 0

    def _look_at(self, caller: _Caller, path: bytes, follow: bool) -> None:
        """Fill in `status`. The file is pinned first, so that the one judged is the one described."""
        pinned = os.open(path, os.O_PATH if follow else os.O_PATH | os.O_NOFOLLOW)
        try:
            kernel.system_call(self.numbers["fstat"], pinned, self.status_at)
            if not (self._is_granted(_real_path(pinned)) or caller.holds_open(path)):
                self._blank_out(is_folder=os.path.isdir(pinned))
        finally:
            os.close(pinned)

    def _blank_out(self, is_folder: bool) -> None:
        self.status[SIZE], self.status[BLOCKS_AND_TIMES] = bytes(WORD), bytes(7 * WORD)
        self.status[self.links_at : self.links_at + 4] = (1).to_bytes(4, sys.byteorder)
        if not is_folder:  # tools tell folders apart by inode; of files, it would show which are links to one
            self.status[INODE] = bytes(WORD)

    def _readlink(self, caller: _Caller, folder: int, path_at: int, result_at: int, room: int, *_: int) -> int:
        path = caller.translated(_as_int(folder), caller.path_at(path_at))
        pinned = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        try:
            link = _real_path(pinned)
            target = b"%d" % caller.process() if link == b"/proc/self" else os.readlink(link)
        finally:
            os.close(pinned)
        is_own = link == b"/proc/self" or link.startswith(caller.folder + b"/")
        if _as_int(room) <= 0 or not (is_own or self._is_granted(link) or self._leads_to_a_grant(link)):
            raise OSError(errno.EINVAL, "")  # as for a file that is no link
        target = target[: _as_int(room)]
        caller.write(target, result_at)
        return len(target)

    def _is_granted(self, real: bytes) -> bool:
        return (real + b"/").startswith(self.trees) or real in self.listed

    def _leads_to_a_grant(self, link: bytes) -> bool:
        real = os.path.realpath(link)
        return self._is_granted(real) or any(tree.startswith(real + b"/") for tree in self.trees)


def _real_path(descriptor: int) -> bytes:
    return os.readlink(b"/proc/self/fd/%d" % descriptor)
