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

    def __init__(self, launcher: int, most: int) -> None:
        self.launcher, self.most = launcher, most
        self._before_birth: set[int] | None = None

    def allow_fork(self) -> None:
        """Raises OSError at the limit."""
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

    def allow_signal(self, sender: int, target: int) -> None:
        """Raises OSError unless the target is in the sender's process group, which none of them can leave."""
        group = os.getpgid(sender)
        if target not in (0, -group) and (target < 0 or os.getpgid(target) != group):
            raise OSError(errno.EPERM, "")


def discards_children(action: bytes) -> bool:
    """Whether under this `struct sigaction` for SIGCHLD, a child would vanish with the CPU time that it used."""
    handler, flags = (int.from_bytes(action[at : at + WORD], sys.byteorder) for at in (0, WORD))
    return handler == SIG_IGN or bool(flags & SA_NOCLDWAIT)
