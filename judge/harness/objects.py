"""The objects that each side of a link has lent to the other."""

from __future__ import annotations

import itertools
import weakref

from .mirrors import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Objects:
    """A loan ends when the borrower drops its stand-in, so that one test's objects do not weigh on the next."""

    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._lent: dict[int, object] = {}
        self._number_by_identity: dict[int, int] = {}
        self._usable: set[int] = set()
        self._borrowed: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        self._kept: dict[int, object] = {}
        self._dropped: list[int | None] = []

    def is_lent(self, value: object) -> bool:
        """Whether the other side knows of it."""
        return id(value) in self._number_by_identity

    def lend(self, value: object, *, usable: bool = True) -> int:
        """Its number. A class that is only described is not `usable`: the other side cannot call it or look into it."""
        if not self.is_lent(value):
            number = self._number_by_identity[id(value)] = next(self._numbers)
            self._lent[number] = value
        if usable:
            self._usable.add(self._number_by_identity[id(value)])
        return self._number_by_identity[id(value)]

    def is_usable(self, value: object) -> bool:
        """Whether the other side was given this very object."""
        return self._number_by_identity.get(id(value)) in self._usable

    def lent(self, number: int) -> Any:
        """Raises KeyError unless the other side was given it."""
        if number not in self._usable:
            raise KeyError(number)
        return self._lent[number]

    def take_back(self, numbers: list[int]) -> None:
        """End these loans."""
        for number in numbers:
            if number in self._lent:
                self._usable.discard(number)
                del self._number_by_identity[id(self._lent.pop(number))]

    def borrowed(self, number: int) -> Any:
        """The stand-in of this number, or None."""
        return self._kept[number] if number in self._kept else self._borrowed.get(number)

    def borrow(self, number: int, stand_in: object, *, keep: bool) -> None:
        """With `keep`, for good: a class, or something that cannot be referred to weakly."""
        if type(number) is not int:
            raise TypeError(number)
        if not isinstance(stand_in, type):
            object.__setattr__(stand_in, NUMBER, number)
        (self._kept if keep else self._borrowed)[number] = stand_in

    def release(self, number: int | None) -> None:
        """A stand-in has been dropped."""
        self._dropped.append(number)

    def released(self) -> list[int]:
        """The loans that the other side may end now."""
        dropped, self._dropped = self._dropped, []
        return [number for number in dropped if number is not None and self.borrowed(number) is None]
