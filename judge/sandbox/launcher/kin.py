"""`processes: N`: the guard's say over forks and signals. Seccomp alone cannot count, or tell kin from others."""

from __future__ import annotations

import errno
import os
import sys
import time

from judge.sandbox.launcher.samples import descendants, is_zombie

UNWAITED_FOR = 256
"""Processes that have ended, and that their parents have not waited for, may be this many more."""
BIRTH_S, BIRTH_POLL_S = 0.05, 0.0002
SIG_IGN, SA_NOCLDWAIT, WORD = 1, 2, 8


class Kin:
    """The processes beneath one launcher. Orphans become its children, so none is lost."""

    def __init__(self, launcher: int, most: int, numbers: dict[str, int]) -> None:
        """`numbers` are this machine's for system calls."""
        self.launcher, self.most = launcher, most
        self._forks = {numbers[name] for name in ("fork", "vfork", "clone") if name in numbers}
        self._sigaction = numbers["rt_sigaction"]
        self._before_birth: set[int] | None = None

    def ruling(self, thread: int, call: int, first: int, second: int) -> tuple[bool, int]:
        """Whether a call with these first two arguments goes ahead; and if not its error number, or 0 to feign it."""
        try:
            if call in self._forks:
                self._allow_fork()
            elif call != self._sigaction:
                _allow_signal(thread, first)
            elif second and _discards_children(thread, second):
                return False, 0  # the launcher reaps them in the end
        except OSError as error:
            return False, error.errno or errno.EIO
        except OverflowError:
            return False, errno.EFAULT
        return True, 0

    def _allow_fork(self) -> None:
        family = descendants(self.launcher)
        living = sum(not is_zombie(pid) for pid in family)
        if living >= self.most or len(family) >= self.most + UNWAITED_FOR:
            raise OSError(errno.EAGAIN, "")
        self._before_birth = set(family)

    def await_birth(self) -> None:
        """After a fork was let through: wait for its child, so that the next is counted against it."""
        before, self._before_birth = self._before_birth, None
        deadline = time.monotonic() + BIRTH_S
        while before is not None and before.issuperset(descendants(self.launcher)) and time.monotonic() < deadline:
            time.sleep(BIRTH_POLL_S)


def _allow_signal(sender: int, target: int) -> None:
    """Raises OSError unless the target is in the sender's process group, which none of them can leave."""
    group = os.getpgid(sender)
    if target not in (0, -group) and (target < 0 or os.getpgid(target) != group):
        raise OSError(errno.EPERM, "")


def _discards_children(thread: int, address: int) -> bool:
    """Whether under this `struct sigaction` for SIGCHLD, a child would vanish with the CPU time that it used."""
    with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
        action = os.pread(memory.fileno(), 2 * WORD, address)
    handler, flags = (int.from_bytes(action[at : at + WORD], sys.byteorder) for at in (0, WORD))
    return handler == SIG_IGN or bool(flags & SA_NOCLDWAIT)
