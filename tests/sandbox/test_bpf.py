"""The filter assembler, against an interpreter of classic BPF and the plain meaning of the rules."""

import os
import struct
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.sandbox.linux import seccomp
from judge.sandbox.linux.bpf import ALLOW, KILL, If, assemble, fail, pid_offsets
from judge.sandbox.linux.syscalls import NUMBERS, architecture, numbers_of

CALLS = sorted(numbers_of(*NUMBERS).items())
WORDS = st.sampled_from([0, 1, 2, 3, 0x10, 0x13, 0xFFFFFFFF])
rules = st.recursive(
    st.sampled_from([ALLOW, KILL, fail(1), fail(38)]),
    lambda inner: st.builds(
        If,
        argument=st.integers(0, 5),
        then=inner,
        otherwise=inner,
        values=st.lists(WORDS, max_size=3).map(tuple),
        minimum=st.none() | WORDS,
        mask=st.sampled_from([0xFFFFFFFF, 0x3, 0x10]),
        high_half=st.booleans(),
    ),
    max_leaves=4,
)
arguments = st.lists(st.tuples(WORDS, WORDS).map(lambda halves: halves[0] << 32 | halves[1]), min_size=6, max_size=6)


def interpreted(program, number, given=(0,) * 6, audit_code=None):
    data = struct.pack("=IIQ6Q", number, audit_code or architecture().audit_code, 0, *given)
    instructions, at, held = list(struct.iter_unpack("=HBBI", program)), 0, 0
    while True:
        operation, if_true, if_false, operand = instructions[at]
        at += 1
        match operation:
            case 0x20:
                [held] = struct.unpack_from("=I", data, operand)
            case 0x54:
                held &= operand
            case 0x15:
                at += if_true if held == operand else if_false
            case 0x35:
                at += if_true if held >= operand else if_false
            case 0x06:
                return operand
            case _:
                pytest.fail(f"unknown operation {operation:#x}")


def meant(rule, given):
    while isinstance(rule, If):
        word = (given[rule.argument] >> (32 if rule.high_half else 0)) & rule.mask
        holds = word in rule.values or (rule.minimum is not None and word >= rule.minimum)
        rule = rule.then if holds else rule.otherwise
    return rule


@given(st.dictionaries(st.sampled_from(CALLS[:40]), rules, max_size=6), arguments)
def test_a_program_does_what_its_rules_say(chosen, given):
    program = assemble({call: rule for (call, _), rule in chosen.items()}, fail(7))
    by_number = {number: rule for (_, number), rule in chosen.items()}
    for number in {near + step for near in (1, *by_number) for step in (-1, 0, 1)} - {-1}:
        assert interpreted(program, number, given) == meant(by_number.get(number, fail(7)), given)


def test_calls_of_another_architecture_are_refused():
    program = seccomp.launcher_filter(forks=False, trap_allocation=False)
    read = numbers_of("read")["read"]
    assert interpreted(program, read) == ALLOW
    assert interpreted(program, read, audit_code=0x40000003) == seccomp.UNKNOWN
    assert interpreted(program, read | 0x40000000) == seccomp.UNKNOWN


def test_the_childs_pid_can_be_written_in():
    program = bytearray(seccomp.child_filter(forks=False, guarded=True, has_kin=False))
    for offset in pid_offsets(bytes(program)):
        struct.pack_into("=I", program, offset, 1234)
    kill = numbers_of("kill")["kill"]
    assert [interpreted(program, kill, (pid, 9, 0, 0, 0, 0)) for pid in (1234, 1235)] == [ALLOW, seccomp.REFUSE]


def test_on_arm64_the_jvm_may_ask_for_its_vector_length():
    with patch("os.uname", lambda: os.uname_result(("Linux", "", "", "", "aarch64"))):
        program = seccomp.child_filter.__wrapped__(forks=False, guarded=True, has_kin=False)
        prctl, sve_get_vl, set_dumpable = 167, 51, 4
        assert interpreted(program, prctl, (sve_get_vl, 0, 0, 0, 0, 0)) == ALLOW
        assert interpreted(program, prctl, (set_dumpable, 0, 0, 0, 0, 0)) == seccomp.REFUSE
