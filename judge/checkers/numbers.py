"""Comparing two streams of tokens as numbers, quickly."""

import math
from collections.abc import Iterable
from itertools import compress, count, repeat
from operator import gt, ne, sub

import msgspec

from judge.checkers import tolerance
from judge.checkers.chunks import token_batches
from judge.model.checking import Comparison

FEW = 200
ROUNDING = 2.0**-50
"""Bounds, relative to their size, what reading numbers as doubles can do to their difference."""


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


def matches(got: bytes, wanted: bytes, rule: Comparison) -> bool:
    """The full rule for one token."""
    if got == wanted or (rule.ignore_case and got.lower() == wanted.lower()):
        return True
    absolute, relative = rule.absolute or 0.0, rule.relative or 0.0
    if not rule.icpc_numbers:
        return tolerance.is_close(got, wanted, absolute, relative)
    if not (tolerance.NUMBER.fullmatch(got) and tolerance.NUMBER.fullmatch(wanted)):
        return False
    error = abs(float(got) - float(wanted))
    return math.isfinite(error) and error <= max(absolute, relative * abs(float(wanted)))


def _suspects(got: list[bytes], wanted: list[bytes], rule: Comparison) -> Iterable[int]:
    """The places that need the full rule, in order. Tokens that plainly match are cleared in bulk."""
    if got == wanted:
        return ()
    differing = compress(count(), map(ne, got, wanted))
    if len(wanted) < FEW:
        return differing
    listed = b",".join(wanted)
    values, expected = _numbers(b",".join(got)), _numbers(listed)
    if not len(values) == len(expected) == len(wanted):
        return differing
    doubtful = _not_plainly_close(values, expected, rule)
    if rule.icpc_numbers or listed.count(b".") == len(wanted):
        return doubtful
    return sorted({*doubtful, *(index for index in differing if b"." not in wanted[index] + got[index])})


def _not_plainly_close(values: list[float], expected: list[float], rule: Comparison) -> Iterable[int]:
    absolute, relative = (rule.absolute or 0.0) * (1 - ROUNDING), (rule.relative or 0.0) * (1 - ROUNDING) - ROUNDING
    absolute -= ROUNDING * math.hypot(*expected)
    # The distance between two points bounds the difference in each coordinate.
    spans = (slice(start, start + FEW) for start in range(0, len(values), FEW))
    if all(math.dist(values[span], expected[span]) < absolute for span in spans):
        return ()
    allowed: Iterable[float] = repeat(absolute)
    if relative > 0:
        allowed = map(max, allowed, map(abs, map(relative.__mul__, expected)))
    return compress(count(), map(gt, map(abs, map(sub, values, expected)), allowed))


def _numbers(listed: bytes) -> list[float]:
    """Empty unless all are finite JSON numbers. Those are numbers to us too, and this parser is the fastest."""
    try:
        return msgspec.json.decode(b"[%s]" % listed, type=list[float])
    except (msgspec.DecodeError, RecursionError):
        return []
