"""`input: call`: evaluate the call on stdin, and print its result as a literal. All else goes to stderr."""

from __future__ import annotations

import _ast
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .submission import Submission

SOURCE_NAME = "<the call>"
MAX_DEPTH = 200
_ATOMS = (bool, int, float, complex, str, bytes)
_BY_THEIR_REPR = {"decimal.Decimal", "fractions.Fraction", "datetime.timedelta"}
_BY_ISO_FORMAT = {"datetime.datetime", "datetime.date", "datetime.time"}
_BY_THEIR_LIST = {"numpy.ndarray", "numpy.generic", "array.array"}


class NotPlain(Exception):
    """A value has no literal. The argument says what it is."""


def prepare(settings: dict[str, Any], entry: str) -> Callable[[Submission], None]:
    """What each run does."""
    _rehearse()
    return _play


def _play(submission: Submission) -> None:
    """A result with no literal is printed in angle brackets, and equals nothing."""
    source = b"".join(iter(lambda: os.read(0, 1 << 16), b""))
    result_to = os.dup(1)
    os.dup2(2, 1)
    value = _evaluated(source, vars(submission.as_module()))
    try:
        text = literal(value)
    except NotPlain as reason:
        text = f"<{reason}>"
    except RecursionError:
        text = "<a value that is nested too deep>"
    unwritten = memoryview(f"{text}\n".encode())
    while unwritten:
        unwritten = unwritten[os.write(result_to, unwritten) :]


def _evaluated(source: bytes, names: dict[str, Any]) -> object:
    try:
        last = compile(source, SOURCE_NAME, "eval", dont_inherit=True)
    except SyntaxError:  # statements come before the last expression
        tree: Any = compile(source, SOURCE_NAME, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        last = compile(_ast.Expression(tree.body.pop().value), SOURCE_NAME, "eval", dont_inherit=True)
        exec(compile(tree, SOURCE_NAME, "exec", dont_inherit=True), names)
    return eval(last, names)


def literal(value: Any, depth: int = 0) -> str:
    """Source for a plain value; a subclass is written as its base. Raises NotPlain."""
    kind = type(value)
    if value is None or kind in _ATOMS:
        return repr(value)
    if depth > MAX_DEPTH:
        raise NotPlain(f"a value that holds itself, or is more than {MAX_DEPTH} levels deep")
    if issubclass(kind, dict):
        pairs = [f"{literal(key, depth + 1)}: {literal(item, depth + 1)}" for key, item in dict.items(value)]
        return f"{{{', '.join(pairs)}}}"
    if issubclass(kind, (list, tuple, set, frozenset)):
        items = [literal(item, depth + 1) for item in value]
        if issubclass(kind, list):
            return f"[{', '.join(items)}]"
        if issubclass(kind, tuple):
            return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
        if issubclass(kind, frozenset):
            return f"frozenset({{{', '.join(sorted(items))}}})" if items else "frozenset()"
        return f"{{{', '.join(sorted(items))}}}" if items else "set()"
    return _rarer_literal(value, depth)


def _rarer_literal(value: Any, depth: int) -> str:
    base: Any
    for base in type(value).__mro__:
        name = f"{base.__module__}.{base.__name__}"
        if base in _ATOMS:
            return str(base.__repr__(value))
        if base is bytearray:
            return repr(bytes(value))
        if name in _BY_THEIR_LIST:
            return literal(base.tolist(value), depth + 1)
        if name in _BY_ISO_FORMAT:
            return f"{base.__name__}.fromisoformat({base.isoformat(value)!r})"
        if name in _BY_THEIR_REPR:
            return f"{base.__name__}({base.__repr__(value).partition('(')[2]}"
    described = f"{type(value).__name__} object"
    raise NotPlain(f"a value that holds a {described}" if depth else described)


def _rehearse() -> None:
    """The compiler sets itself up on first use, which no case should pay for."""
    literal(_evaluated(b"x = [1]\nlen(x), 'a', {1: 2.0}", {}))
    literal(_evaluated(b"abs(1)", {}))
