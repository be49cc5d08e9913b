"""Stand-ins for the other side's objects and classes. Each of its classes gets a class here, so `isinstance` works."""

from __future__ import annotations

import types

from .kinds import BASES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link


def _special(names: str) -> frozenset[str]:
    return frozenset(f"__{name}__" for name in names.split())


_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
ARITHMETIC = _special(" ".join(side + name for name in _OPERATORS.split() for side in ("", "r", "i")))
EQUALITY, ORDERING = _special("eq ne"), _special("lt le gt ge")
OF_THE_VALUE = EQUALITY | ORDERING | _special("hash bool len iter reversed contains getitem int float index complex")
"""A subclass of a plain type has these from that type, whatever it says itself."""
SPECIALS = (
    OF_THE_VALUE
    | ARITHMETIC
    | _special("call next setitem delitem enter exit neg pos abs invert round floor ceil trunc")
)
SHOWN_DUNDERS = _special(
    "name qualname doc dict file annotations defaults kwdefaults code wrapped slots members self func version author"
    " dataclass_fields dataclass_params abstractmethods isabstractmethod match_args"
)
"""Libraries act on others, as numpy does on a pointer in `__array_interface__`."""
_LOCAL_TO_EXCEPTIONS = _special("traceback context cause suppress_context notes")
_POSED_AS = {
    kind.__name__: kind
    for kind in (
        types.FunctionType,
        types.MethodType,
        types.GeneratorType,
        types.BuiltinFunctionType,
        types.CodeType,
        property,
    )
}
NUMBER = "_judge_number"


class CannotCross(Exception):
    """A test asked for something that two processes cannot give."""


def number_of(value: object) -> int | None:
    """What the other side calls it, if it stands for something there."""
    if isinstance(type(value), MirrorType) or issubclass(type(value), BaseException):
        number: int | None = getattr_locally(value, NUMBER)
        return number
    return vars(value)[NUMBER] if type(value) is MirrorType else None


def getattr_locally(value: object, name: str) -> Any:
    """None if it has no such attribute on this side."""
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return None


def _link_of(value: Any) -> Link:
    kind: Any = value if type(value) is MirrorType else type(value)
    link: Link = kind._judge_link
    return link


def _get(self: Any, name: str) -> Any:
    is_dunder = name.startswith("__") and name.endswith("__")
    if (is_dunder and name not in SHOWN_DUNDERS) or name.startswith(("_judge", "_pytest", "pytestmark")):
        raise AttributeError(name)
    return _link_of(self).side.attribute(self, name)


def _set(self: Any, name: str, value: object) -> None:
    if name in _LOCAL_TO_EXCEPTIONS:
        object.__setattr__(self, name, value)
    else:
        _link_of(self).ask("setattr", self, name, value)


def _asking(operation: str) -> Any:
    return lambda self, *arguments: _link_of(self).ask(operation, self, *arguments)


def _forwarding(name: str) -> Any:
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if name == "__exit__":  # a traceback does not cross
            arguments = (*arguments[:2], None)
        return _link_of(self).side.operate(self, name, arguments, keywords)

    return method


def _release(self: object) -> None:
    _link_of(self).objects.release(number_of(self))


class _Forwarded:
    """An attribute that would otherwise be found on this side."""

    def __init__(self, name: str, base: type | None = None) -> None:
        self.name, self.base = name, base

    def __get__(self, instance: object, owner: type) -> Any:
        target = owner if instance is None else instance
        if self.base and not _link_of(target).side.may(f".{self.name}"):
            return getattr(self.base, self.name).__get__(instance, owner)
        return _link_of(target).ask("getattr", target, self.name)


class MirrorType(type):
    """The class of every stand-in class. Calling one makes an object on the other side."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        """Raises CannotCross for a class statement."""
        if NUMBER not in namespace:
            raise CannotCross(f"the class {name} cannot derive from a class in another process")
        return super().__new__(cls, name, bases, namespace)

    def __bool__(cls) -> bool:
        return True

    __getattr__, __setattr__ = _get, _set
    __delattr__, __dir__ = _asking("delattr"), _asking("dir")
    __call__, __iter__, __len__ = _forwarding("__call__"), _forwarding("__iter__"), _forwarding("__len__")
    __getitem__, __contains__ = _forwarding("__getitem__"), _forwarding("__contains__")


_COMMON = {
    "__getattr__": _get,
    "__setattr__": _set,
    "__deepcopy__": lambda self, _: _link_of(self).ask("deepcopy", self),
    "__del__": _release,
    **{f"__{name}__": _asking(name) for name in ("delattr", "dir", "repr", "str", "format", "copy")},
    **{name: _Forwarded(name) for name in ("__doc__", "__dict__")},
}


def describe(kind: type) -> tuple[str, str, tuple[str, ...], bool]:
    """What `mirror_class` needs: its name and module, the names that it defines, and whether it is unhashable."""
    own = vars(kind)
    names = tuple(name for name in own if name in SPECIALS or not name.startswith("_"))
    return kind.__name__, str(kind.__module__), names, own.get("__hash__", True) is None


def plain_base(kind: type) -> type | None:
    """The plain type that a class derives from, if any."""
    return next((base for base in kind.__mro__ if base in BASES), None)


def mirror_class(link: Link, number: int, bases: tuple[type, ...], description: Any) -> type:
    """Raises TypeError or ValueError for a description that no class could have."""
    name, module, names, is_unhashable = description
    namespace: dict[str, Any] = {NUMBER: number, "_judge_link": link, "__module__": str.__str__(module), **_COMMON}
    namespace.update({special: _forwarding(special) for special in SPECIALS.intersection(names)})
    if is_unhashable:
        namespace["__hash__"] = None
    if base := next(filter(None, map(plain_base, bases)), None):
        public = [one for one in names if type(one) is str and not one.startswith("_")]
        namespace.update({one: _Forwarded(one, base) for one in public if hasattr(base, one)})
        namespace.update({special: getattr(base, special) for special in OF_THE_VALUE if hasattr(base, special)})
    elif module == "builtins" and name in _POSED_AS:
        namespace["__class__"] = property(lambda _: _POSED_AS[name])
        if name == "function":
            namespace["__get__"] = lambda self, owner, _=None: self if owner is None else types.MethodType(self, owner)
    made: type = MirrorType(name, bases, namespace)
    return made
