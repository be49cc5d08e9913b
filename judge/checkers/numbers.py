"""Comparing tokens as numbers under a tolerance."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from itertools import compress, count, repeat
from operator import le, ne, sub

from judge.checkers.streams import token_batches
from judge.model import Comparison

_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_INTEGER = re.compile(rb"[+-]?[0-9]++")
_NOT_FINITE = re.compile(rb"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
_NUMBER_BYTES = b"0123456789+-.eE"


def first_mismatch(output: Iterable[bytes], answer: Iterable[bytes], rule: Comparison) -> int | None:
    """The index of the first token that does not match, or that only one side has."""
    outputs, answers = token_batches(output), token_batches(answer)
    got: list[bytes] = []
    wanted: list[bytes] = []
    passed = 0
    while True:
        got, wanted = got or next(outputs, []), wanted or next(answers, [])
        common = min(len(got), len(wanted))
        if not common:
            return passed if got or wanted else None
        for index in _suspects(got[:common], wanted[:common], rule):
            if not matches(got[index], wanted[index], rule):
                return passed + index
        got, wanted, passed = got[common:], wanted[common:], passed + common


def _suspects(got: list[bytes], wanted: list[bytes], rule: Comparison) -> Iterator[int]:
    """Clears plainly matching tokens in bulk, so that few need the full rules."""
    if got == wanted:
        return iter(())
    differing = compress(count(), map(ne, got, wanted))
    all_wanted = b"".join(wanted)
    if all_wanted.translate(None, _NUMBER_BYTES) or b"".join(got).translate(None, _NUMBER_BYTES):
        return differing
    if not rule.icpc_numbers and all_wanted.count(b".") != len(wanted):
        return differing
    try:
        expected = list(map(float, wanted))
        errors = list(map(abs, map(sub, map(float, got), expected)))
    except ValueError:
        return differing
    if not math.isfinite(sum(errors)):
        return differing
    if rule.absolute is not None and max(errors) <= rule.absolute:
        return iter(())
    if rule.relative is not None:
        close = map(le, errors, map(abs, map(float(rule.relative).__mul__, expected)))
    else:
        close = map(le, errors, repeat(rule.absolute or 0.0))
    return compress(count(), map(ne, close, repeat(True)))


def matches(got: bytes, wanted: bytes, rule: Comparison) -> bool:
    if got == wanted or (rule.ignore_case and got.lower() == wanted.lower()):
        return True
    if not rule.icpc_numbers and _NOT_FINITE.fullmatch(wanted) and _NOT_FINITE.fullmatch(got):
        return repr(float(got)) == repr(float(wanted))
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    if not rule.icpc_numbers and _INTEGER.fullmatch(wanted):
        try:
            return Decimal(got.decode()) == Decimal(wanted.decode())
        except InvalidOperation:  # an exponent beyond all use
            return False
    expected = float(wanted)
    error = abs(float(got) - expected)
    return math.isfinite(error) and (
        (rule.absolute is not None and error <= rule.absolute)
        or (rule.relative is not None and error <= rule.relative * abs(expected))
    )
