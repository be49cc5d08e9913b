"""Keeping a mutable container alike on both sides, so that a change on one is seen on the other."""

from __future__ import annotations

import itertools
import operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .kinds import Kind

KEPT, KEPT_ITEMS = 32, 2000
"""Between calls, only the latest few are watched, since each message looks through them all."""
CALLS_FOR_LARGE = 2


class Twin:
    """A container that has crossed, and its parts as they were then."""

    def __init__(self, number: int, value: Any, kind: Kind, call: int) -> None:
        self.number, self.value, self.kind, self.call = number, value, kind, call
        self.parts: list[Any] = []

    def has_changed(self) -> bool:
        """Items are compared by identity, since `==` could run anyone's code."""
        parts = self.kind.parts(self.value)
        if len(parts) != len(self.parts):
            return True
        if all(map(operator.is_, parts, self.parts)):
            return False
        return not all(
            new is old or (type(new) is type(old) is str and new == old) for new, old in zip(parts, self.parts)
        )

    @property
    def size(self) -> int:
        """How much work it is to look through."""
        return (
            len(self.parts)
            if self.kind.base
            else len(self.parts) + sum(len(part) for part in self.parts if type(part) is str) // 8
        )


class Twins:
    """Those that one side watches. A container always crosses whole, so either side may forget one at any time."""

    def __init__(self, first_number: int) -> None:
        self._numbers = itertools.count(first_number, 2)
        self._by_number: dict[int, Twin] = {}
        self._by_identity: dict[int, Twin] = {}
        self._call = 0

    def watch(self, value: Any, kind: Kind, number: int | None = None) -> Twin:
        """Its twin, now the latest. `number` is what the other side calls it."""
        twin = self._by_identity.pop(id(value), None)
        if twin:
            self._by_number.pop(twin.number, None)
        if number is None:
            number = twin.number if twin else next(self._numbers)
        twin = self._by_number[number] = self._by_identity[id(value)] = Twin(number, value, kind, self._call)
        return twin

    def find(self, number: int, kind: Kind) -> Any:
        """The container of this number and kind, if it is still watched."""
        twin = self._by_number.get(number)
        return twin.value if twin and twin.kind is kind else None

    def changed(self) -> list[Any]:
        """Those that the other side must be sent again."""
        return [twin.value for twin in list(self._by_identity.values()) if twin.has_changed()]

    def end_call(self) -> None:
        """Forget the old and the large."""
        self._call += 1
        kept, items = [], 0
        for twin in itertools.islice(reversed(self._by_identity.values()), KEPT):
            items += twin.size
            if items <= KEPT_ITEMS or self._call - twin.call <= CALLS_FOR_LARGE:
                kept.append(twin)
        if len(kept) < len(self._by_identity):
            self._by_identity = {id(twin.value): twin for twin in reversed(kept)}
            self._by_number = {twin.number: twin for twin in kept}
