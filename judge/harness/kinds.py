"""The plain values, which cross between processes as copies: how to take each apart and rebuild it."""

from __future__ import annotations

import collections
import itertools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Parts = list[Any]

NUMPY_KINDS = "biufcSUmM"
"""Those whose items are mere bytes."""


class Kind:
    """One type of plain value. `parts` and `refill` use the type's own methods, which a subclass cannot override."""

    def __init__(
        self,
        name: str,
        parts: Callable[[Any], Parts],
        build: Callable[[Parts], Any],
        refill: Callable[[Any, Parts], object] | None = None,
        base: type | None = None,
    ) -> None:
        """Only a mutable kind has `refill`. `base` is given where a subclass can cross with its own methods."""
        self.name, self.parts, self.build, self.refill, self.base = name, parts, build, refill, base
        self.may_hold_itself = refill is not None and base is not None and base is not collections.deque


def _scalar(base: Any, to_text: Callable[[Any], Any], from_text: Callable[[Any], Any]) -> Kind:
    return Kind(f"builtins.{base.__name__}", lambda value: [to_text(value)], lambda parts: from_text(*parts), base=base)


def _frozen(base: Any) -> Kind:
    return Kind(f"builtins.{base.__name__}", lambda value: list(base.__iter__(value)), base, base=base)


def _collection(base: Any, add_all: Callable[[Any, Parts], object]) -> Kind:
    def refill(value: Any, parts: Parts) -> None:
        base.clear(value)
        add_all(value, parts)

    return Kind(f"builtins.{base.__name__}", lambda value: list(base.__iter__(value)), base, refill, base)


def _mapping(base: Any) -> Kind:
    has_factory = base is collections.defaultdict

    def parts(value: Any) -> Parts:
        flat = list(itertools.chain.from_iterable(base.items(value)))
        return [*flat, value.default_factory] if has_factory else flat

    def refill(value: Any, flat: Parts) -> Any:
        base.clear(value)
        for key, item in zip(flat[::2], flat[1::2]):
            base.__setitem__(value, key, item)
        if has_factory and flat:
            base.default_factory.__set__(value, flat[-1])
        return value

    return Kind(f"{base.__module__}.{base.__name__}", parts, lambda flat: refill(base(), flat), refill, base)


def _made_of(name: str, parts: Callable[[Any], Parts], maker: str = "") -> Kind:
    """A kind whose class, or a method of it, takes the parts. Its module is loaded only when a value arrives."""

    def build(given: Parts) -> Any:
        if not all(part is None or type(part) in (int, float, str) for part in given):
            raise TypeError(name)
        module, _, class_name = name.partition(".")
        made = getattr(__import__(module), class_name)
        return (getattr(made, maker) if maker else made)(*given)

    return Kind(name, parts, build)


def _refill_deque(value: Any, parts: Parts) -> None:
    collections.deque.clear(value)
    collections.deque.extend(value, parts[1:])


def _bytes_text(value: Any) -> str:
    return bytes(memoryview(value)).decode("latin-1")


def _text_bytes(text: str) -> bytes:
    return str.encode(text, "latin-1")


def _build_array(parts: Parts) -> Any:
    return __import__("array").array(parts[0], _text_bytes(parts[1]))


def _numpy_parts(value: Any) -> Parts:
    items = [value.tobytes().decode("latin-1")] if value.dtype.kind in NUMPY_KINDS else value.ravel().tolist()
    return [value.dtype.str if value.dtype.kind in NUMPY_KINDS else "O", " ".join(map(str, value.shape)), *items]


def _build_numpy(parts: Parts) -> Any:
    numpy = __import__("numpy")
    kind, shape = numpy.dtype(str.__str__(parts[0])), [int(side) for side in str.split(parts[1])]
    if kind.kind in NUMPY_KINDS:
        return numpy.frombuffer(_text_bytes(parts[2]), kind).reshape(shape).copy()
    return numpy.fromiter(parts[2:], object, len(parts) - 2).reshape(shape)


def _refill_numpy(value: Any, parts: Parts) -> None:
    if value.flags.writeable:
        value[...] = _build_numpy(parts)


def _iso(value: Any) -> Parts:
    return [value.isoformat()]


_PATH = _made_of("pathlib.Path", lambda value: [str(value)])
_ALL = (
    _scalar(int, lambda value: hex(int.__index__(value)), lambda text: int(str.__str__(text), 16)),
    _scalar(float, float.__float__, float.__float__),
    _scalar(str, str.__str__, str.__str__),
    _scalar(bytes, _bytes_text, _text_bytes),
    _scalar(complex, complex.__repr__, lambda text: complex(str.__str__(text))),
    *map(_frozen, (tuple, frozenset)),
    _collection(list, list.extend),
    _collection(set, set.update),
    *map(_mapping, (dict, collections.OrderedDict, collections.Counter, collections.defaultdict)),
    Kind(
        "collections.deque",
        lambda value: [value.maxlen, *collections.deque.__iter__(value)],
        lambda parts: collections.deque(parts[1:], parts[0]),
        _refill_deque,
        collections.deque,
    ),
    Kind(
        "builtins.bytearray",
        lambda value: [_bytes_text(value)],
        lambda parts: bytearray(_text_bytes(parts[0])),
        lambda value, parts: value.__setitem__(slice(None), _text_bytes(parts[0])),
    ),
    Kind(
        "array.array",
        lambda value: [value.typecode, _bytes_text(value)],
        _build_array,
        lambda value, parts: value.__setitem__(slice(None), _build_array(parts)),
    ),
    Kind("numpy.ndarray", _numpy_parts, _build_numpy, _refill_numpy),
    Kind("numpy.generic", _numpy_parts, lambda parts: _build_numpy(parts)[()]),
    Kind("builtins.dict_keys", list, lambda parts: dict.fromkeys(parts).keys()),
    Kind("builtins.dict_values", list, lambda parts: dict(enumerate(parts)).values()),
    Kind("builtins.dict_items", list, lambda parts: dict(parts).items()),
    Kind("builtins.slice", lambda value: [value.start, value.stop, value.step], lambda parts: slice(*parts)),
    Kind("builtins.ellipsis", lambda _: [], lambda _: Ellipsis),
    Kind("builtins.NotImplementedType", lambda _: [], lambda _: NotImplemented),
    _made_of("builtins.range", lambda value: [value.start, value.stop, value.step]),
    _made_of("decimal.Decimal", lambda value: [str(value)]),
    _made_of("fractions.Fraction", lambda value: [value.numerator, value.denominator]),
    _made_of("datetime.timedelta", lambda value: [value.days, value.seconds, value.microseconds]),
    _PATH,
    Kind("_pytest.LocalPath", _PATH.parts, _PATH.build),  # the fixture `tmpdir`
    *(_made_of(f"datetime.{name}", _iso, "fromisoformat") for name in ("datetime", "date", "time")),
)
KINDS = {kind.name: kind for kind in _ALL}
BASES = {kind.base: kind for kind in _ALL if kind.base}


def name_of(kind: type) -> str:
    """Less any private module that it is defined in, such as `pathlib._local`."""
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}"
