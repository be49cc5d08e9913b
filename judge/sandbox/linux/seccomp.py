"""Which system calls a confined program may make.

There are layers, because installing a filter costs time in proportion to its length. The long allowlist, and the
filter that hands calls to the stat guard, go on the launcher once. Each child adds a short one that takes away
what only the launcher needs.
"""

import errno
import functools
import os
import signal

from judge.sandbox.linux.bpf import ALLOW, KILL, NOTIFY, OWN_PID, If, Rule, assemble, fail

REFUSE = fail(errno.EPERM)
UNKNOWN = fail(errno.ENOSYS)  # makes libc fall back from a new call (clone3, openat2) to one we can inspect
PRETEND = fail(0)

HARMLESS = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile copy_file_range fsync fdatasync fadvise64 ftruncate
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask
    brk munmap mremap mprotect madvise mincore msync membarrier get_mempolicy
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority
    exit exit_group restart_syscall wait4 waitid
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
    alarm setitimer getitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    getrusage getrlimit setrlimit sysinfo uname getrandom
    getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt
    landlock_create_ruleset landlock_add_rule landlock_restrict_self
"""
GUARDED_BY_LANDLOCK = "execve mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2"
MAKING_LINKS = "link linkat symlink symlinkat"
ANSWERED_BY_GUARD = ("stat", "lstat", "newfstatat", "readlink", "readlinkat")
ABOUT_KIN = ("fork", "vfork", "clone", "kill", "tkill", "tgkill", "rt_sigaction")
NARROWED_IN_CHILD = "prctl prlimit64 kill tgkill tkill setpgid"

CLONE_THREAD, CLONE_NAMESPACES, CLONE_PARENT = 0x10000, 0x7E020000, 0x8000
MAP_SHARED, MAP_ANONYMOUS, MAP_NORESERVE, PROT_WRITE = 0x1, 0x20, 0x4000, 2
O_PATH = 0x200000
AF_UNIX, SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_BITS = 1, 1, 5, 0xF
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC, F_GETPIPE_SZ; others signal, lock or hold memory
FCNTLS = (0, 1, 2, 3, 4, 1030, 1032)
# PR_GET_DUMPABLE, PR_SET_NAME, PR_GET_NAME, PR_SET_VMA, and on ARM64 PR_SVE_SET_VL, PR_SVE_GET_VL, PR_SME_GET_VL
PRCTLS = (3, 15, 16, 0x53564D41, 50, 51, 64)


def _only(argument: int, *values: int, otherwise: Rule = REFUSE) -> If:
    return If(argument=argument, values=values, then=ALLOW, otherwise=otherwise)


def _if_set(argument: int, bits: int, then: Rule, otherwise: Rule) -> If:
    return If(argument=argument, mask=bits, values=(bits,), then=then, otherwise=otherwise)


def _opens_that_landlock_sees(flags: int) -> If:
    """Landlock sees a truncating read only from ABI 3, and never an open for neither reading nor writing."""
    unseen = (os.O_RDONLY | os.O_TRUNC, os.O_ACCMODE, os.O_ACCMODE | os.O_TRUNC)
    return If(argument=flags, mask=os.O_ACCMODE | os.O_TRUNC, values=unseen, then=REFUSE, otherwise=ALLOW)


def _no_impossible_allocation() -> If:
    """The kernel would refuse this mmap, and the crash that follows would hide the cause."""
    length, protection, flags = 1, 2, 3
    high, low = divmod(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), 1 << 32)
    too_long = _if_set(flags, MAP_NORESERVE, ALLOW, _if_set(protection, PROT_WRITE, KILL, ALLOW))
    by_low_half = If(argument=length, minimum=low, then=too_long, otherwise=ALLOW)
    near = If(argument=length, high_half=True, values=(high,), then=by_low_half, otherwise=ALLOW)
    return If(argument=length, high_half=True, minimum=high + 1, then=too_long, otherwise=near)


@functools.cache
def launcher_filter(*, forks: bool, trap_allocation: bool) -> bytes:
    """The allowlist. With `trap_allocation`, asking for more memory than the machine has raises SIGSYS."""
    rules: dict[str, Rule] = dict.fromkeys(f"{HARMLESS} {GUARDED_BY_LANDLOCK} {NARROWED_IN_CHILD}".split(), ALLOW)
    # Landlock does not cover modes and times. Build tools set them on what they write, and can do without.
    rules |= dict.fromkeys(("chmod", "fchmod", "fchmodat", "utimensat", "flock"), PRETEND if forks else REFUSE)
    rules |= dict.fromkeys(("fork", "vfork", *MAKING_LINKS.split()), ALLOW if forks else REFUSE)
    # A datagram pair could send to any named socket.
    connected = If(argument=1, mask=SOCK_TYPE_BITS, values=(SOCK_STREAM, SOCK_SEQPACKET), then=ALLOW, otherwise=REFUSE)
    rules |= {
        "open": _opens_that_landlock_sees(1),
        "openat": _opens_that_landlock_sees(2),
        "ioctl": _only(1, *IOCTLS, otherwise=fail(errno.ENOTTY)),
        "fcntl": _only(1, *FCNTLS),
        "fallocate": fail(errno.EOPNOTSUPP),  # it could take disk space that no file's size shows
        "socket": REFUSE,
        "socketpair": If(argument=0, values=(AF_UNIX,), then=connected, otherwise=REFUSE),
        "sched_setaffinity": _only(0, 0),
        "sched_setscheduler": PRETEND,  # Mono sets each new thread's priority, and aborts if it cannot
        "clone": If(argument=0, mask=CLONE_NAMESPACES | CLONE_PARENT, values=(0,), then=ALLOW, otherwise=REFUSE),
        "mmap": _no_impossible_allocation() if trap_allocation else ALLOW,
    }
    return assemble(rules, UNKNOWN)


@functools.cache
def guard_filter(*, has_kin: bool) -> bytes:
    """Hands the stat guard the calls that look at a path, and tells it of shared memory, which /proc can miss.

    With `has_kin` it also gets forks, signals, and changes to the handling of SIGCHLD.
    """
    rules: dict[str, Rule] = dict.fromkeys(ANSWERED_BY_GUARD, NOTIFY)
    rules["statx"] = UNKNOWN
    rules["mmap"] = _if_set(3, MAP_SHARED | MAP_ANONYMOUS, NOTIFY, ALLOW)
    if has_kin:
        rules |= dict.fromkeys(ABOUT_KIN, NOTIFY)
        rules["clone"] = _if_set(0, CLONE_THREAD, ALLOW, NOTIFY)
        rules["rt_sigaction"] = If(argument=0, values=(signal.SIGCHLD,), then=NOTIFY, otherwise=ALLOW)
    return assemble(rules, ALLOW)


@functools.cache
def child_filter(*, forks: bool, guarded: bool, has_kin: bool) -> bytes:
    """What a child may not do though its launcher may. OWN_PID in it stands for the child."""
    rules: dict[str, Rule] = {
        "prctl": _only(0, *PRCTLS),
        "prlimit64": _only(0, 0, OWN_PID),
        "kill": _only(0, 0, OWN_PID),
        "tkill": _only(0, OWN_PID),
        # Go's tools interrupt their own threads with SIGURG, which other programs ignore.
        "tgkill": _only(0, OWN_PID, otherwise=_only(2, signal.SIGURG) if forks else REFUSE),
        "setpgid": REFUSE,
    }
    if has_kin:  # the guard decides
        rules |= dict.fromkeys(("kill", "tkill", "tgkill"), ALLOW)
    if not forks:
        rules["clone"] = _if_set(0, CLONE_THREAD, ALLOW, REFUSE)
    if guarded:  # Landlock lets anything be opened as a mere path, and fstat would then describe it
        rules["open"] = _if_set(1, O_PATH, fail(errno.EACCES), ALLOW)
        rules["openat"] = _if_set(2, O_PATH, fail(errno.EACCES), ALLOW)
    return assemble(rules, ALLOW)
