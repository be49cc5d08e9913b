"""The few Linux calls that confine a child. The rules themselves are worked out in the judge."""

from __future__ import annotations

import ctypes
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.sandbox.launcher.wire import Confinement

# These have the same numbers on every architecture.
LANDLOCK_CREATE_RULESET, LANDLOCK_ADD_RULE, LANDLOCK_RESTRICT_SELF = 444, 445, 446
PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 22, 36, 38
SECCOMP_MODE_FILTER, SECCOMP_SET_MODE_FILTER = 2, 1
NEW_LISTENER, WAIT_KILLABLE_RECV = 1 << 3, 1 << 5
RULE_PATH_BENEATH = 1
CAPABILITY_VERSION_3 = 0x20080522
SIGKILL = 9
OWN_PROC = "/proc/self"

_libc = ctypes.CDLL(None, use_errno=True)
_long = ctypes.c_long


def _checked(result: int, what: str) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")
    return result


def _longs(*values: int) -> tuple[_long, ...]:
    return tuple(map(_long, values))


def landlock_version() -> int:
    """0 where the kernel has none."""
    return max(0, int(_libc.syscall(*_longs(LANDLOCK_CREATE_RULESET, 0, 0, 1))))


def system_call(number: int, *arguments: int | bytes) -> int:
    """Make a call that this Python may have no function for. Raises OSError."""
    result: int = _libc.syscall(_long(number), *(_long(one) if isinstance(one, int) else one for one in arguments))
    return _checked(result, f"system call {number}")


def address_of(buffer: bytearray) -> int:
    """Valid for as long as the buffer lives and keeps its size."""
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def give_up_privileges(capset_number: int) -> None:
    """Drop all capabilities, for good, and end with the parent process."""
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
    _checked(_libc.syscall(_long(capset_number), header, bytes(24)), "dropping capabilities")
    _checked(_libc.prctl(*_longs(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)), "no_new_privs")
    _checked(_libc.prctl(*_longs(PR_SET_PDEATHSIG, SIGKILL)), "the parent's death signal")


def adopt_orphans() -> None:
    """Make this process the parent of any descendant whose own parent ends."""
    _checked(_libc.prctl(*_longs(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)), "adopting orphans")


def listen(seccomp_number: int, code: bytes) -> int:
    """Install a filter that hands some calls to another process. Returns the descriptor that they arrive on."""
    program = _Filter(code)
    # Before Linux 5.19 there is no flag to keep signals from interrupting a call that is being answered.
    for flags in (NEW_LISTENER | WAIT_KILLABLE_RECV, NEW_LISTENER):
        listener = _libc.syscall(*_longs(seccomp_number, SECCOMP_SET_MODE_FILTER, flags), program.header)
        if listener >= 0:
            break
    return _checked(listener, "seccomp user notification")


class _Filter:
    """A seccomp program, with the arguments that install it."""

    def __init__(self, code: bytes) -> None:
        self.code = bytearray(code)
        self.header = (ctypes.c_ulong * 2)(len(code) // 8, address_of(self.code))  # struct sock_fprog, little-endian
        self.arguments = _longs(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(self.header))


class Cage:
    """Does in the launcher all that can be done once, leaving `enter` to each child. Give up privileges first."""

    def __init__(self, rules: Confinement) -> None:
        self.rules = rules
        shared = _Filter(rules["launcher_filter"])
        _checked(_libc.prctl(*shared.arguments), "seccomp")
        self.filter = _Filter(rules["child_filter"])
        self.enter = self._entrance()

    def _entrance(self) -> Callable[[], None]:
        """A closure, since looking up attributes would touch more pages."""
        launcher, prctl, syscall, make_ruleset = os.getpid(), _libc.prctl, _libc.syscall, self._ruleset
        getpid, getppid, setpgid = os.getpid, os.getppid, os.setpgid
        die_with_launcher, install = _longs(PR_SET_PDEATHSIG, SIGKILL), self.filter.arguments
        words = memoryview(self.filter.code).cast("I")
        places = [offset // 4 for offset in self.rules["pid_offsets"]]
        # A rule for /proc/self must name each child's own folder.
        shared = None if any(path == OWN_PROC for path, _ in self.rules["grants"]) else make_ruleset()

        def enter() -> None:
            setpgid(0, 0)
            pid = getpid()
            for place in places:
                words[place] = pid
            if prctl(*die_with_launcher) or syscall(*(shared or make_ruleset())) or prctl(*install):
                _checked(-1, "confining it")
            if getppid() != launcher:
                os._exit(1)

        return enter

    def _ruleset(self) -> tuple[_long, ...]:
        handled = self.rules["handled"]
        made = _libc.syscall(_long(LANDLOCK_CREATE_RULESET), handled, *_longs(len(handled), 0))
        ruleset = _checked(made, "Landlock")
        for path, access in self.rules["grants"]:
            target = os.open(path, os.O_PATH)
            rule = access.to_bytes(8, sys.byteorder) + target.to_bytes(4, sys.byteorder)
            added = _libc.syscall(*_longs(LANDLOCK_ADD_RULE, ruleset, RULE_PATH_BENEATH), rule, _long(0))
            _checked(added, f"granting {path}")
            os.close(target)
        return _longs(LANDLOCK_RESTRICT_SELF, ruleset, 0)
