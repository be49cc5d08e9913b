"""The tests' side of the link: what a submission may do with their objects, and what it is told of their values."""

from __future__ import annotations

import collections
import contextlib
import numbers
import sys
import types
from collections.abc import Callable, Collection
from typing import Any

from .link import OPERATIONS, Side
from .mirrors import ARITHMETIC, EQUALITY, ORDERING, CannotCross, MirrorType, getattr_locally, plain_base

SHOWN = 600
WHERE = "_judge_where"
_TAINTED = "_judge_tainted"
_NEVER_LENT = (types.FrameType, types.CodeType, types.TracebackType, types.ModuleType)
_FRAMEWORKS = ("_pytest.", "pluggy.", "unittest.case", f"{__package__}.")
_OPEN_DUNDERS = ("__name__", "__qualname__", "__doc__")
_PLAIN_METHODS = frozenset(
    name for kind in (str, bytes, list, set, dict, int, float) for name in vars(kind) if not name.startswith("_")
)
_DIFFERENCES = frozenset(f"__{side}{name}__" for name in ("sub", "add", "truediv", "xor", "mod") for side in ("", "r"))
"""A test may compare by one of these, as in `abs(x - want) < eps`."""
_NOT_MAGNITUDES = EQUALITY | {"__len__", "__hash__", "__getitem__", "__next__", "__call__", "__contains__"}


def _is_stand_in(value: object) -> bool:
    return type(type(value)) is MirrorType


class Wary(Side):
    """A stand-in never equals a plain value, and is not shown what a test expects.

    Some operators and methods would show it that, as `in` and `startswith` do. Each is a *liberty*, and is passed
    on only if the tests used it on an object of the reference too.
    """

    tells_causes = False

    def __init__(self, liberties: Collection[str] | None, output_limit: int, tests_folder: str) -> None:
        """With no `liberties`, all are allowed."""
        self.liberties, self.output_limit = liberties, output_limit
        self.tests_folder = tests_folder
        self.taken: set[str] = set()
        self.prepare: Callable[[], None] = lambda: None
        self.printed, self.printed_size = ["", ""], 0
        self._tells_apart: set[type] = set()

    def start_test(self) -> None:
        """Forget what was printed."""
        self.printed, self.printed_size = ["", ""], 0

    def before_asking(self) -> None:
        """Pass on what the test has patched."""
        self.prepare()

    def take_enclosure(self, enclosure: Any, error: BaseException | None) -> None:
        """Print what the submission printed, and note where it raised."""
        output, complaints, where = map(str.__str__, enclosure)
        if error and where and getattr_locally(error, WHERE) is None:
            object.__setattr__(error, WHERE, where[-SHOWN:])
        self.printed_size += len(output) + len(complaints)
        if self.printed_size > self.output_limit:
            raise self.link.broken("flooded")
        for index, (stream, text) in enumerate(((sys.stdout, output), (sys.stderr, complaints))):
            if text:
                self.printed[index] = (self.printed[index] + text[:SHOWN])[:SHOWN]
                stream.write(text)

    # What the submission asks

    def check_loan(self, value: object) -> None:
        """Nothing leads from a test's objects to its code."""
        kinds = type(value).__mro__
        is_ours = any(f"{kind.__module__}.".startswith(_FRAMEWORKS) for kind in kinds)
        if issubclass(type(value), _NEVER_LENT) or (is_ours and not issubclass(type(value), BaseException)):
            raise CannotCross(f"a {type(value).__name__} cannot be given to a submission")

    def lends_class(self, kind: type) -> bool:
        """Only the tests' own, such as a list's nodes. That of an open file would open others."""
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        return type(file) is str and file.startswith(f"{self.tests_folder}/")

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        """Only on an object that a test gave it, and not on its private attributes."""
        if operation == "nothing":
            return None
        if operation not in OPERATIONS or not (arguments and self.link.objects.is_usable(arguments[0])):
            raise self.link.broken("forged")
        if operation in ("getattr", "setattr", "delattr") and not _is_open(arguments[0], arguments[1], operation):
            raise AttributeError(f"{type(arguments[0]).__name__!r} object has no attribute {arguments[1]!r}")
        return super().perform(operation, arguments)

    # What the tests ask

    def may(self, liberty: str) -> bool:
        """Notes it as taken."""
        self.taken.add(liberty)
        return self.liberties is None or liberty in self.liberties

    def attribute(self, stand_in: object, name: str) -> Any:
        """An object cannot pose as a plain value by having its methods."""
        if name in _PLAIN_METHODS and not self.may(f".{name}"):
            raise AttributeError(f"{type(stand_in).__name__!r} object has no attribute {name!r}")
        return super().attribute(stand_in, name)

    def operate(self, stand_in: Any, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """An operator that is withheld acts as if the class had not defined it."""
        has_plain_operand = bool(arguments) and not _is_stand_in(arguments[0])
        if name in EQUALITY and (has_plain_operand or not self._can_tell_apart(stand_in)):
            return NotImplemented
        if name in ORDERING and has_plain_operand and isinstance(arguments[0], numbers.Number):
            return NotImplemented
        if (name in ARITHMETIC or name in ORDERING) and has_plain_operand and not self.may(name):
            base = plain_base(type(stand_in))
            inherited = next((vars(one)[name] for one in base.__mro__ if name in vars(one)), None) if base else None
            return inherited(stand_in, *arguments) if inherited else NotImplemented
        if name == "__contains__" and not self.may(name):
            return any(item == arguments[0] for item in stand_in)
        result = super().operate(stand_in, name, arguments, keywords)
        if name == "__exit__" and result and not self.may(f"swallow {type(arguments[1]).__name__}"):
            return False  # it could be the test's own failure
        is_difference = name in _DIFFERENCES and has_plain_operand and isinstance(arguments[0], numbers.Number)
        if is_difference or (name not in _NOT_MAGNITUDES and getattr_locally(stand_in, _TAINTED)):
            if isinstance(result, numbers.Number) or type(result).__module__ == "numpy":
                raise CannotCross(f"a {type(stand_in).__name__} is no number, and cannot be compared with one")
            if _is_stand_in(result):
                object.__setattr__(result, _TAINTED, True)
        return result

    def _can_tell_apart(self, stand_in: object) -> bool:
        """False for an object that says it equals anything at all."""
        if type(stand_in) not in self._tells_apart:
            with contextlib.suppress(Exception):  # it expects only its own kind
                if super().operate(stand_in, "__eq__", (object(),), {}) is True:
                    return False
            self._tells_apart.add(type(stand_in))
        return True


def _is_open(target: object, name: object, operation: str) -> bool:
    if type(name) is not str:
        return False
    if name.startswith("_"):
        return operation == "getattr" and name in _OPEN_DUNDERS
    is_text = issubclass(target if isinstance(target, type) else type(target), (str, collections.UserString))
    if is_text and name in ("format", "format_map"):  # a format string can follow any attribute
        return False
    mock = sys.modules.get("unittest.mock")
    if mock and issubclass(type(target), mock.NonCallableMock):  # it may not rewrite the record of its calls
        return not hasattr(mock.NonCallableMock, name) and name != "method_calls"
    return operation == "getattr" or not isinstance(target, (type, types.FunctionType))
