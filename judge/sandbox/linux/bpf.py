"""Assembling rules on system calls into a seccomp program (classic BPF)."""

from __future__ import annotations

import errno
import struct

from msgspec import Struct

from judge.sandbox.linux.syscalls import architecture, numbers_of

ALLOW, KILL, NOTIFY, _ERRNO = 0x7FFF0000, 0x80000000, 0x7FC00000, 0x00050000
OWN_PID = 0x7FFFFFFE
"""Stands for the child's pid, which it writes in after the fork. No real pid is this large."""

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_ALL_BITS = 0xFFFFFFFF
_Instruction = tuple[int, int, int, int]
"""A `struct sock_filter`: the operation, how far to jump if true and if false, and the operand."""


class If(Struct, frozen=True, kw_only=True):
    """A test on 32 bits of an argument: under `mask`, is it one of `values`, or at least `minimum`?"""

    argument: int
    then: Rule
    otherwise: Rule
    values: tuple[int, ...] = ()
    minimum: int | None = None
    mask: int = _ALL_BITS
    high_half: bool = False


Rule = int | If
"""An action, or a choice between rules."""


def fail(error_number: int) -> int:
    """The action that makes a call return this error."""
    return _ERRNO | error_number


def assemble(rules: dict[str, Rule], default: int) -> bytes:
    """A program that follows each call's rule, and takes `default` for any other call."""
    by_number = {number: rules[call] for call, number in numbers_of(*rules).items()}
    spans: list[tuple[int, Rule]] = []
    for start in sorted({0, *by_number, *(number + 1 for number in by_number)}):
        rule = by_number.get(start, default)
        if not spans or spans[-1][1] != rule:
            spans.append((start, rule))
    program = [
        (_LOAD, 0, 0, _ARCHITECTURE_AT),
        (_IF_EQUAL, 1, 0, architecture().audit_code),
        (_RETURN, 0, 0, fail(errno.ENOSYS)),  # calls of another architecture have other numbers
        (_LOAD, 0, 0, _NUMBER_AT),
        *_search(spans),
    ]
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in program)


def pid_offsets(program: bytes) -> list[int]:
    """Where in a program OWN_PID stands."""
    marker = struct.pack("=I", OWN_PID)
    return [at for at in range(4, len(program), 8) if program[at : at + 4] == marker]


def _search(spans: list[tuple[int, Rule]]) -> list[_Instruction]:
    """Bisect on the call's number: the kernel tries every number when a filter is installed."""
    if len(spans) == 1:
        return _decide(spans[0][1])
    middle = len(spans) // 2
    below = _search(spans[:middle])
    return [(_IF_AT_LEAST, len(below), 0, spans[middle][0]), *below, *_search(spans[middle:])]


def _decide(rule: Rule) -> list[_Instruction]:
    if isinstance(rule, int):
        return [(_RETURN, 0, 0, rule)]
    offset = _ARGUMENTS_AT + 8 * rule.argument + (4 if rule.high_half else 0)
    code = [(_LOAD, 0, 0, offset)]
    if rule.mask != _ALL_BITS:
        code.append((_AND, 0, 0, rule.mask))
    tests = [(_IF_EQUAL, value) for value in rule.values]
    if rule.minimum is not None:
        tests.append((_IF_AT_LEAST, rule.minimum))
    otherwise = _decide(rule.otherwise)
    for done, (test, value) in enumerate(tests, 1):
        code.append((test, len(tests) - done + len(otherwise), 0, value))
    return code + otherwise + _decide(rule.then)
