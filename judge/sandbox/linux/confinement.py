"""The Linux sandbox: whether it can be had, and the rules that its launchers apply."""

from __future__ import annotations

import fcntl
import functools
import os
import struct
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from judge.errors import NoSandbox
from judge.files import content
from judge.files.content import Data
from judge.sandbox.interface import Command, Policy, Sandbox
from judge.sandbox.launcher import kernel
from judge.sandbox.linux import bpf, landlock, seccomp
from judge.sandbox.linux.syscalls import ARCHITECTURES, architecture, numbers_of

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Confinement, GuardRules

# From the kernel's headers, since a Python built against an old C library lacks them.
MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
F_ADD_SEALS, EVERY_SEAL = 1033, 0xF


def obstacle() -> str | None:
    """Why programs cannot be confined here, if they cannot."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if os.uname().machine not in ARCHITECTURES or sys.maxsize < 1 << 32:
        return f"the sandbox needs a 64-bit Python on {' or '.join(ARCHITECTURES)}"
    if not landlock.version():
        return "this kernel has no Landlock (Linux 5.13 and later; gVisor and some containers withhold it)"
    return None


class Confined(Sandbox):
    """Landlock, seccomp and the stat guard. None of them needs root or a namespace."""

    confines = True

    def require(self) -> None:
        """Raise NoSandbox, with the cause and the way out, unless it works on this machine."""
        if reason := obstacle():
            raise NoSandbox(f"cannot confine programs: {reason}. To run code that you trust, pass --no-sandbox")

    def rules_for(self, command: Command, policy: Policy, secrets: frozenset[str]) -> Confinement:
        """The grants and the filters, ready for a launcher to install."""
        self.require()
        grants = landlock.grants_for(command, policy, secrets)
        has_kin = command.processes > 1 and not command.forks
        forks, is_guarded = command.forks or has_kin, has_kin or not policy.trusted
        child_filter = seccomp.child_filter(forks=forks, guarded=is_guarded, has_kin=has_kin)
        return {
            "handled": struct.pack("=Q", landlock.known_rights()),
            "grants": grants,
            "capset_number": numbers_of("capset")["capset"],
            "launcher_filter": seccomp.launcher_filter(forks=forks, trap_allocation=policy.trap_allocation),
            "child_filter": child_filter,
            "pid_offsets": bpf.pid_offsets(child_filter),
            "guard": _guard_rules(grants, command.processes if has_kin else 1) if is_guarded else None,
        }

    @functools.cached_property
    def _memfd_create(self) -> int:
        self.require()
        return numbers_of("memfd_create")["memfd_create"]

    def open_input(self, data: Data, new_path: Callable[[], str]) -> int:
        """A sealed file in memory."""
        descriptor = kernel.system_call(self._memfd_create, b"input", MFD_CLOEXEC | MFD_ALLOW_SEALING)
        try:
            content.write(data, descriptor)
            fcntl.fcntl(descriptor, F_ADD_SEALS, EVERY_SEAL)
            os.lseek(descriptor, 0, os.SEEK_SET)
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor


def _guard_rules(grants: list[landlock.Grant], processes: int) -> GuardRules:
    return {
        "filter": seccomp.guard_filter(has_kin=processes > 1),
        "processes": processes,
        "numbers": numbers_of(*seccomp.ANSWERED_BY_GUARD, *seccomp.ABOUT_KIN, "mmap", "seccomp", "ioctl", "fstat"),
        "stat_size": architecture().stat_size,
        "stat_links_at": architecture().stat_links_at,
        "trees": [path for path, rights in grants if rights & landlock.READ_FILE],
        "listed": [path for path, rights in grants if not rights & landlock.READ_FILE],
    }
