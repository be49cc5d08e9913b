"""Comparing what a call returned with its answer, by value."""

from __future__ import annotations

import contextlib
import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from judge.checkers.comparison import ACCEPTED
from judge.checkers.literals import LongInteger, read_literal
from judge.checkers.tolerance import is_close
from judge.errors import JudgeError
from judge.files import content
from judge.files.content import Data
from judge.model.checking import Comparison, Judgement

SHOWN = 200
LONGEST_SPELLING = 64
"""No value is written with more than this many times the bytes of its shortest literal."""
_NUMBERS = (int, float, Decimal, Fraction)


def compare_values(call: Data, output: Data, answer: Data, rule: Comparison) -> Judgement:
    """Equal as under Python's `==`, but `nan` equals itself. Raises JudgeError if the answer is no literal."""
    wanted_text = content.as_text(content.read(answer)).strip()
    if wanted_text.startswith("<"):
        raise JudgeError(f"the answer is {wanted_text[:SHOWN]}, which has no literal: make the call give a plain value")
    room = LONGEST_SPELLING * content.size(answer) + 4096
    got_text = content.as_text(content.head(output, room)).strip()
    is_whole = content.size(output) <= room
    if is_whole and got_text and got_text == wanted_text:
        return ACCEPTED
    try:
        wanted = read_literal(wanted_text)
    except ValueError as error:
        raise JudgeError(f"the answer {_brief(wanted_text)} is no Python literal: {error}") from None
    try:
        place = _difference(read_literal(got_text), wanted, rule) if is_whole else ""
    except (ValueError, ArithmeticError):
        place = ""
    if place is None:
        return ACCEPTED
    returned = f"returned {_brief(got_text)}" if got_text else "ended the program before it returned"
    message = f"{call_text(call)} {returned}; expected {_brief(wanted_text)}"
    is_hard_to_see = place and max(len(got_text), len(wanted_text)) > SHOWN // 4
    return Judgement(accepted=False, message=f"{message}\nThey first differ at {place}." if is_hard_to_see else message)


def call_text(call: Data) -> str:
    """An input's last statement, in brief."""
    source = content.as_text(content.read(call))
    starts = [match.start() for match in re.finditer(r"(?m)^[^\s#)\]}]", source)]
    return _brief(source[starts[-1] if starts else 0 :])


def _brief(text: str) -> str:
    line = re.sub(r"\s*\n\s*", " ", text[: 4 * SHOWN].strip())
    return f"{line[:SHOWN]}..." if len(line) > SHOWN else line


def _difference(got: Any, wanted: Any, rule: Comparison) -> str | None:
    """None if they are equal; or else the subscripts that lead to where they are not."""
    if isinstance(wanted, list | tuple) and type(got) is type(wanted):
        for index, (one, other) in enumerate(zip(got, wanted, strict=False)):
            if (inner := _difference(one, other, rule)) is not None:
                return f"[{index}]{inner}"
        return None if len(got) == len(wanted) else f"[{min(len(got), len(wanted))}]"
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key in {**wanted, **got}:
            inner = _difference(got[key], wanted[key], rule) if key in got and key in wanted else ""
            if inner is not None:
                return f"[{_brief(repr(key))}]{inner}"
        return None
    if isinstance(wanted, set | frozenset) and isinstance(got, set | frozenset):
        return None if _sets_match(got, wanted, rule) else ""
    return None if got == wanted or _are_alike(got, wanted, rule) else ""


def _sets_match(got: set[Any] | frozenset[Any], wanted: set[Any] | frozenset[Any], rule: Comparison) -> bool:
    if len(got) != len(wanted):
        return False
    unmatched, missing = list(got - wanted), list(wanted - got)
    with contextlib.suppress(TypeError):  # in order, each finds its twin at once
        unmatched, missing = sorted(unmatched), sorted(missing)
    for item in missing:
        twin = next((at for at, other in enumerate(unmatched) if _difference(other, item, rule) is None), None)
        if twin is None:
            return False
        del unmatched[twin]
    return True


def _are_alike(got: object, wanted: object, rule: Comparison) -> bool:
    if isinstance(got, str) and isinstance(wanted, str):
        return rule.ignore_case and got.casefold() == wanted.casefold()
    if isinstance(got, float) and isinstance(wanted, float) and math.isnan(got) and math.isnan(wanted):
        return True
    if not rule.has_tolerance or isinstance(got, bool) or isinstance(wanted, bool):
        return False
    if isinstance(got, _NUMBERS) and isinstance(wanted, _NUMBERS):
        return is_close(_token(got), _token(wanted), rule.absolute or 0.0, rule.relative or 0.0)
    if isinstance(got, int | float | complex) and isinstance(wanted, int | float | complex):
        return abs(got - wanted) <= max(rule.absolute or 0.0, (rule.relative or 0.0) * abs(wanted))
    return False


def _token(number: float | Decimal | Fraction) -> bytes:
    """As `is_close` takes it: only an integer is all digits."""
    if isinstance(number, int | LongInteger | float):
        return str(number).encode()
    decimal = Decimal(number.numerator) / number.denominator if isinstance(number, Fraction) else number
    return f"{decimal:e}".encode()
