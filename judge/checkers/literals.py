"""Reading a Python literal that a stranger wrote. `ast` would take a hundred times its size in memory."""

from __future__ import annotations

import ast
import datetime
import re
from collections import Counter, OrderedDict
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_DEPTH = 210
LONGEST_INT = 4000
"""Digits. Longer ones are kept in decimal, since converting them takes quadratic time."""
_TOKEN = re.compile(
    r"""(?:\s|\#[^\n]*+)*+(?:
      (?P<string>[rRbBuU]{0,2}(?:'''(?:[^\\']++|\\.|'(?!''))*+'''|\"\"\"(?:[^\\"]++|\\.|"(?!""))*+\"\"\"
                                |'(?:[^\\'\n]++|\\.)*+'|"(?:[^\\"\n]++|\\.)*+"))
    | (?P<integer>\d++(?![\w.]))
    | (?P<number>0[xXoObB]\w++|(?:\d[\d_]*+\.?[\d_]*+|\.\d[\d_]*+)(?:[eE][-+]?\d++)?[jJ]?)
    | (?P<name>[A-Za-z_][\w.]*+)
    | (?P<mark>.)
    | (?P<end>\Z))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CONSTANTS = {"None": None, "True": True, "False": False, "inf": float("inf"), "nan": float("nan")}
_MAKERS: dict[str, Callable[..., object]] = {
    "set": set,
    "frozenset": frozenset,
    "float": float,
    "Decimal": Decimal,
    "Fraction": lambda numerator, denominator=1: Fraction(numerator, denominator),
    "Counter": lambda items=(): dict(Counter(items)),
    "OrderedDict": lambda items=(): dict(OrderedDict(items)),
    "array": lambda items, **_: list(items),
    "date": datetime.date,
    "time": datetime.time,
    "datetime": datetime.datetime,
    "timedelta": datetime.timedelta,
    "date.fromisoformat": datetime.date.fromisoformat,
    "time.fromisoformat": datetime.time.fromisoformat,
    "datetime.fromisoformat": datetime.datetime.fromisoformat,
}


class LongInteger(Decimal):
    """An integer of very many digits."""


def read_literal(text: str) -> object:
    """The value. Besides literals it knows `inf`, `nan` and calls such as `Fraction(1, 3)`. Raises ValueError."""
    try:
        reader = _Reader(text)
        items, has_comma = reader.items("", 0)
    except (TypeError, ArithmeticError, SyntaxError, RecursionError) as error:
        raise ValueError(str(error)) from None
    if not items:
        raise ValueError("it is empty")
    return tuple(items) if has_comma else items[0]


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text)
        self.kind = self.token = ""
        self._advance()

    def _advance(self) -> str:
        """Move on, and return the token that was passed."""
        passed, match = self.token, next(self._tokens, None)
        self.kind = (match.lastgroup or "") if match else "end"
        self.token = match[self.kind] if match else ""
        return passed

    def _take(self, mark: str) -> bool:
        if self.token != mark:
            return False
        self._advance()
        return True

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise self._unexpected()

    def _unexpected(self) -> ValueError:
        return ValueError(f"unexpected {self.token[:40]!r}" if self.token else "it ends too soon")

    def items(self, closer: str, depth: int) -> tuple[list[Any], bool]:
        """The values up to and past `closer`, and whether a comma followed any."""
        items, has_comma = [], False
        while self.token != closer:
            items.append(self._value(depth))
            if not self._take(","):
                break
            has_comma = True
        self._expect(closer)
        return items, has_comma

    def _value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"it is more than {MAX_DEPTH} levels deep")
        if self.kind in ("integer", "number") or self.token in ("-", "+"):
            real = self._signed()
            if self.token not in ("-", "+"):
                return real
            if not isinstance(imaginary := self._signed(), complex):
                raise ValueError("it holds a sum")
            return real + imaginary
        if self.kind == "string":
            pieces = []
            while self.kind == "string":
                pieces.append(self._string())
            return pieces[0][:0].join(pieces)
        if self.kind == "name":
            return self._named(depth)
        if self._take("["):
            return self.items("]", depth + 1)[0]
        if self._take("("):
            items, has_comma = self.items(")", depth + 1)
            return items[0] if items and not has_comma else tuple(items)
        self._expect("{")
        return self._braced(depth + 1)

    def _string(self) -> Any:
        token = self._advance()
        is_simple = token[0] == "'" and "\\" not in token and not token.startswith("'''")
        return token[1:-1] if is_simple else ast.literal_eval(token)

    def _signed(self) -> Any:
        sign = self._advance() if self.token in ("-", "+") else ""
        if self.kind == "integer":
            digits = sign + self._advance()
            return int(digits) if len(digits) <= LONGEST_INT else LongInteger(digits)
        if self.kind != "number" and self.token not in ("inf", "nan"):
            raise self._unexpected()
        token = sign + self._advance().lower()
        if token.endswith("j"):
            return complex(token)
        return int(token, 0) if re.fullmatch(r"[-+]?(0[xob]\w+|[\d_]+)", token) else float(token)

    def _named(self, depth: int) -> object:
        if self.token in _CONSTANTS:
            return _CONSTANTS[self._advance()]
        name = self.token if self.token in _MAKERS else self.token.partition(".")[2]  # as in datetime.date
        if name not in _MAKERS:
            raise self._unexpected()
        self._advance()
        self._expect("(")
        arguments, keywords = [], {}
        while self.token != ")":
            if name == "timedelta" and self.kind == "name":
                keyword = self._advance()
                self._expect("=")
                keywords[keyword] = self._value(depth + 1)
            else:
                arguments.append(self._value(depth + 1))
            if not self._take(","):
                break
        self._expect(")")
        return _MAKERS[name](*arguments, **keywords)

    def _braced(self, depth: int) -> object:
        if self._take("}"):
            return {}
        key = self._value(depth)
        if self.token != ":":
            if self.token != "}":
                self._expect(",")
            return {key, *self.items("}", depth)[0]}
        pairs = {}
        while True:
            self._expect(":")
            pairs[key] = self._value(depth)
            if not self._take(",") or self.token == "}":
                break
            key = self._value(depth)
        self._expect("}")
        return pairs
