"""Assembling rules on system calls into a seccomp program (classic BPF)."""

from __future__ import annotations

import os
import struct
from typing import NamedTuple

from judge.sandbox.linux.syscalls import ARCHITECTURES, NUMBERS

ALLOW, KILL, _ERRNO = 0x7FFF0000, 0x80000000, 0x00050000
OWN_PID = 0x7FFFFFFE
"""Stands for the child's pid, which it writes in after the fork. No real pid is this large."""

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_X32_CALLS = 0x40000000
_ALL_BITS = 0xFFFFFFFF
Instruction = tuple[int, int, int, int]


class If(NamedTuple):
    """A test on 32 bits of an argument: is it one of `values`, or at least `minimum`?"""

    argument: int
    then: Rule
    otherwise: Rule
    values: tuple[int, ...] = ()
    minimum: int | None = None
    mask: int = _ALL_BITS
    high_half: bool = False


Rule = int | If


def fail(errno: int) -> int:
    return _ERRNO | errno


def number_of(call: str) -> int | None:
    return NUMBERS[call][ARCHITECTURES[os.uname().machine][0]]


def assemble(rules: dict[str, Rule], default: int) -> bytes:
    by_number = {number: rule for call, rule in rules.items() if (number := number_of(call)) is not None}
    spans: list[tuple[int, Rule]] = []
    for start in sorted({0, *by_number, *(number + 1 for number in by_number)}):
        rule = by_number.get(start, default)
        if not spans or spans[-1][1] != rule:
            spans.append((start, rule))
    assert spans[-1][0] < _X32_CALLS and spans[-1][1] == default
    program = [
        (_LOAD, 0, 0, _ARCHITECTURE_AT),
        (_IF_EQUAL, 1, 0, ARCHITECTURES[os.uname().machine][1]),
        (_RETURN, 0, 0, fail(38)),  # ENOSYS: calls of another architecture have other numbers
        (_LOAD, 0, 0, _NUMBER_AT),
        *_search(spans),
    ]
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in program)


def pid_offsets(program: bytes) -> list[int]:
    marker = struct.pack("=I", OWN_PID)
    return [at for at in range(4, len(program), 8) if program[at : at + 4] == marker]


def _search(spans: list[tuple[int, Rule]]) -> list[Instruction]:
    """Bisect on the call's number: the kernel tries every number when a filter is installed."""
    if len(spans) == 1:
        return _decide(spans[0][1])
    middle = len(spans) // 2
    below = _search(spans[:middle])
    return [(_IF_AT_LEAST, len(below), 0, spans[middle][0]), *below, *_search(spans[middle:])]


def _decide(rule: Rule) -> list[Instruction]:
    if isinstance(rule, int):
        return [(_RETURN, 0, 0, rule)]
    code = [(_LOAD, 0, 0, _ARGUMENTS_AT + 8 * rule.argument + 4 * rule.high_half)]
    if rule.mask != _ALL_BITS:
        code.append((_AND, 0, 0, rule.mask))
    tests = [(_IF_EQUAL, value) for value in rule.values]
    if rule.minimum is not None:
        tests.append((_IF_AT_LEAST, rule.minimum))
    otherwise = _decide(rule.otherwise)
    for later, (test, value) in zip(reversed(range(len(tests))), tests, strict=True):
        code.append((test, later + len(otherwise), 0, value))
    return code + otherwise + _decide(rule.then)
