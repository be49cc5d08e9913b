"""Values as JSON, and back. Plain values cross as copies, and all else as references.

An atom is itself. Anything else is a list that starts with a tag:

    [KIND, twin, parts, identity]           a plain value; `identity` is given for an object of a subclass
    ["again", twin]                         a container that this message has given already
    ["object", number, class]               an object of the sender's
    ["class", number, bases, description]   a class of the sender's; only the number, once it is known
    ["error", number, class, args, cause]   an exception
    ["named", module, name]                 a class that both sides have
    ["yours", number]                       something that the receiver lent
"""

from __future__ import annotations

import sys

from . import mirrors
from .kinds import BASES, KINDS, name_of
from .mirrors import MirrorType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .kinds import Kind
    from .link import Link

_ATOMS = frozenset({type(None), bool, str, float})
_JSON_ATOMS = _ATOMS | {int}
_LARGEST_ATOM = 1 << 63
_STANDARD = frozenset(getattr(sys, "stdlib_module_names", ("builtins", "json", "decimal"))) - {"unittest"}
"""Their exceptions keep their own classes. Those of unittest could skip a test."""
_kinds_by_class: dict[type, Kind | None] = {}


def _kind_of(kind: type) -> Kind | None:
    if kind not in _kinds_by_class:
        names = (name_of(base) for base in kind.__mro__ if type(base) is not MirrorType)
        _kinds_by_class[kind] = next((KINDS[name] for name in names if name in KINDS), None)
    return _kinds_by_class[kind]


def _named(module: str, name: str) -> type | None:
    """Only classes that are harmless to call: the plain ones, and standard exceptions."""
    found = vars(sys.modules[module]).get(name) if module in sys.modules else None
    if not isinstance(found, type) or type(found) is MirrorType or found.__module__ != module:
        return None
    is_exception = issubclass(found, BaseException) and module.partition(".")[0] in _STANDARD
    return found if is_exception or found in BASES or found in (object, bool, range, bytearray) else None


class Encoder:
    """For one message."""

    def __init__(self, link: Link) -> None:
        self.link, self.objects = link, link.objects
        self.given: dict[int, int] = {}
        self.described: list[int] = []

    def encode(self, value: Any) -> Any:
        """Raises CannotCross for what this side may not lend."""
        its_class = type(value)
        if its_class in _ATOMS or (its_class is int and -_LARGEST_ATOM < value < _LARGEST_ATOM):
            return value
        if id(value) in self.given:
            return ["again", self.given[id(value)]]
        kind, theirs = _kind_of(its_class), mirrors.number_of(value)
        if theirs is not None and not (kind and kind.refill):
            return ["yours", theirs]
        if kind:
            return self._plain(value, kind, theirs)
        self.link.side.check_loan(value)
        if issubclass(its_class, type):
            return self._class(value, usable=True)
        if issubclass(its_class, BaseException):
            return self._error(value)
        return ["object", self.objects.lend(value), self._class(its_class, usable=False)]

    def _plain(self, value: Any, kind: Kind, theirs: int | None) -> Any:
        parts, number, identity = kind.parts(value), None, None
        if theirs is not None:
            identity = ["yours", theirs]
        elif kind.base and type(value) is not kind.base:
            identity = ["object", self.objects.lend(value), self._class(type(value), usable=False)]
        if kind.refill:
            twin = self.link.twins.watch(value, kind)
            twin.parts = parts
            number = self.given[id(value)] = twin.number
        return [kind.name, number, list(map(self.encode, parts)), identity]

    def _class(self, kind: type, *, usable: bool) -> Any:
        if type(kind) is MirrorType:
            return ["yours", mirrors.number_of(kind)]
        if _named(str(kind.__module__), kind.__name__) is kind:
            return ["named", kind.__module__, kind.__name__]
        is_known = self.objects.is_lent(kind)
        number = self.objects.lend(kind, usable=usable or self.link.side.lends_class(kind))
        if is_known:
            return ["class", number]
        self.described.append(number)
        return ["class", number, [self._class(base, usable=False) for base in kind.__bases__], mirrors.describe(kind)]

    def _error(self, error: BaseException) -> Any:
        is_builtin = isinstance(error, OSError) and type(error).__module__ == "builtins"
        arguments = error.__reduce__()[1] if is_builtin else error.args  # a file's name is not among its `args`
        cause = error.__cause__ if self.link.side.tells_causes and error.__cause__ is not error else None
        kind = self._class(type(error), usable=False)
        return ["error", self.objects.lend(error), kind, self.encode(tuple(arguments)), self.encode(cause)]


class Decoder:
    """For one message. It raises some Exception for anything that `Encoder` could not have written."""

    def __init__(self, link: Link) -> None:
        self.link, self.objects = link, link.objects
        self.given: dict[int, object] = {}

    def decode(self, encoded: Any) -> Any:
        """The value, or a stand-in for it."""
        if type(encoded) in _JSON_ATOMS:
            return encoded
        if type(encoded) is not list:
            raise TypeError("a value is an atom or a list")
        tag, *fields = encoded
        if tag in KINDS:
            return self._plain(KINDS[tag], *fields)
        if tag == "again":
            return self.given[fields[0]]
        if tag == "yours":
            return self.objects.lent(*fields)
        if tag == "object":
            return self._object(*fields)
        if tag == "error":
            return self._error(*fields)
        return self._class(encoded)

    def _class(self, encoded: Any) -> type:
        tag, *fields = encoded
        if tag == "class" and len(fields) > 1 and self.objects.borrowed(fields[0]) is None:
            number, bases, description = fields
            made = mirrors.mirror_class(self.link, number, tuple(map(self._class, bases)), description)
            self.objects.borrow(number, made, keep=True)
        found = _named(*fields) if tag == "named" else self.objects.borrowed(fields[0]) if tag == "class" else None
        if not (type(found) is MirrorType or (found and tag == "named")):
            raise TypeError("no such class")
        return found

    def _mirror_class(self, encoded: Any) -> Any:
        """A bare `object()` has no class of its own, so it is given one."""
        kind = self._class(encoded)
        if kind is object:
            return self._class(["class", -1, [encoded], ["object", "builtins", [], False]])
        if type(kind) is not MirrorType:
            raise TypeError("only a class of the sender's has objects there")
        return kind

    def _object(self, number: int, encoded_class: Any) -> object:
        kind, stand_in = self._mirror_class(encoded_class), self.objects.borrowed(number)
        if stand_in is None:
            stand_in = object.__new__(kind)  # which refuses a class that derives from a plain one
            self.objects.borrow(number, stand_in, keep=False)
        return stand_in

    def _plain(self, kind: Kind, number: int, encoded_parts: list[Any], identity: Any) -> object:
        if not kind.refill:
            value = kind.build(list(map(self.decode, encoded_parts)))
            return self._derived(kind, identity, value) if identity else value
        value = self._derived(kind, identity) if identity else self.link.twins.find(number, kind)
        if value is None and kind.may_hold_itself:
            value = kind.build([])
        if value is not None:
            self.given[number] = value
        parts = list(map(self.decode, encoded_parts))
        if value is None:
            value = self.given[number] = kind.build(parts)
        else:
            kind.refill(value, parts)
        self.link.twins.watch(value, kind, int.__index__(number)).parts = kind.parts(value)
        return value

    def _derived(self, kind: Kind, identity: Any, *contents: object) -> object:
        """An object of a subclass: a real value of the base type, whose further methods are on the other side."""
        base: Any = kind.base
        if identity[0] == "yours":
            value = self.objects.lent(identity[1])
        else:
            its_class, value = self._mirror_class(identity[2]), self.objects.borrowed(identity[1])
            if value is None:
                value = base.__new__(its_class, *contents)
                self.objects.borrow(identity[1], value, keep=True)
        if _kind_of(type(value)) is not kind:
            raise TypeError("it is not of that kind")
        return value

    def _error(self, number: int, encoded_class: Any, encoded_arguments: Any, encoded_cause: Any) -> object:
        kind: Any = self._class(encoded_class)
        arguments, cause = self.decode(encoded_arguments), self.decode(encoded_cause)
        if not issubclass(kind, BaseException) or type(arguments) is not tuple:
            raise TypeError("it is no exception")
        if (error := self.objects.borrowed(number)) is None:
            builtin: Any = next(base for base in kind.__mro__ if _named("builtins", base.__name__) is base)
            error = builtin.__new__(kind, *arguments)
            try:
                builtin.__init__(error, *arguments)
            except TypeError:  # its class takes other arguments than the built-in one
                BaseException.__init__(error, *arguments)
            if cause is not None:
                error.__cause__ = cause
            self.objects.borrow(number, error, keep=True)
        return error
