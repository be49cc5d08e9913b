"""Comparing tokens as numbers under a tolerance."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from itertools import compress, count, repeat
from operator import gt, ne, sub

from judge.checkers.streams import token_batches
from judge.model import Comparison

_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_INTEGER = re.compile(rb"[+-]?[0-9]++")
_NOT_FINITE = re.compile(rb"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
FEW = 200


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
    if len(wanted) < FEW:
        return differing
    listed = b",".join(wanted)
    values, expected = _numbers(b",".join(got)), _numbers(listed)
    if not len(values) == len(expected) == len(wanted):
        return differing
    allowed: Iterable[float] = repeat(rule.absolute or 0.0)
    if rule.absolute is not None and _all_within(values, expected, rule.absolute):
        beyond: Iterable[bool] = ()
    else:
        if rule.relative is not None:
            allowed = map(max, allowed, map(abs, map(float(rule.relative).__mul__, expected)))
        beyond = map(gt, map(abs, map(sub, values, expected)), allowed)
    if rule.icpc_numbers or listed.count(b".") == len(wanted):
        return compress(count(), beyond)
    integers = (index for index in differing if b"." not in wanted[index])
    return heapq.merge(compress(count(), beyond), integers)


def _numbers(listed: bytes) -> list[float]:
    """Empty unless all are finite JSON numbers. Those are numbers to us too, and this parser is the fastest."""
    import msgspec

    try:
        return msgspec.json.decode(b"[%s]" % listed, type=list[float])
    except (msgspec.DecodeError, RecursionError):
        return []


def _all_within(values: list[float], expected: list[float], tolerance: float) -> bool:
    """May say no wrongly. The distance between two points bounds the difference in each coordinate."""
    spans = (slice(start, start + FEW) for start in range(0, len(values), FEW))
    return all(math.dist(values[span], expected[span]) < tolerance for span in spans)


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
