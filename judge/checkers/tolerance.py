"""Our rule for two tokens under a tolerance.

An exported package carries this file, so it imports only the standard library, and runs on any Python 3.
"""

from __future__ import annotations

import decimal
import re
from decimal import Decimal

NUMBER = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_INTEGER = re.compile(rb"[+-]?[0-9]+")
_NOT_FINITE = re.compile(rb"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
# Rounding up keeps an error that is just past the tolerance past it.
_EXACT = decimal.Context(prec=400, rounding=decimal.ROUND_UP, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


def is_close(got: bytes, wanted: bytes, absolute: float, relative: float) -> bool:
    """Two integers must be equal. Any other two numbers may differ by the tolerance, and by exactly that much.

    The arithmetic is decimal, since in binary 1.1 - 1.0 is more than 0.1.
    """
    if _NOT_FINITE.fullmatch(got) and _NOT_FINITE.fullmatch(wanted):
        return repr(float(got)) == repr(float(wanted))
    if not (NUMBER.fullmatch(got) and NUMBER.fullmatch(wanted)):
        return False
    try:
        value, expected = Decimal(got.decode()), Decimal(wanted.decode())
        if _INTEGER.fullmatch(got) and _INTEGER.fullmatch(wanted):
            return value == expected
        error = _EXACT.subtract(value, expected).copy_abs()
        return error <= max(Decimal(repr(absolute)), _EXACT.multiply(Decimal(repr(relative)), expected.copy_abs()))
    except ArithmeticError:  # an exponent beyond all use
        return False
