"""Errors that say where in judge.yaml a mistake is."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from judge.errors import InputError, suggestion
from judge.formats import shapes, yaml_file

Section = TypeVar("Section", bound=Struct)
_PLAIN_WORDS = {
    "object": "a mapping",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "null": "nothing",
}


class Place(Struct, frozen=True, kw_only=True):
    """A key of the file. `place / key` is one inside it."""

    file: Path
    keys: tuple[str, ...] = ()

    def __truediv__(self, key: str) -> Place:
        return Place(file=self.file, keys=(*self.keys, key))

    def error(self, cause: object) -> InputError:
        """An error that names the file, the line and the key."""
        where = f"{self.file}:{yaml_file.line_of(self.file, self.keys)}"
        return InputError(": ".join(filter(None, [where, ".".join(self.keys), str(cause)])))

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a bad value's error into one that names this place."""
        try:
            yield
        except (ValueError, InputError) as error:
            raise self.error(error) from None

    def choice(self, given: str, known: Iterable[str], what: str) -> str:
        """`given`, if it is known. Otherwise raises an error that suggests one that is."""
        if given not in (names := list(known)):
            raise self.error(f"unknown {what} {given!r}; {suggestion(given, names)}")
        return given

    def read(self, value: object, shape: type[Section]) -> Section:
        """The value at this place, as a section of this shape. An unknown key is an error."""
        for key in value if isinstance(value, dict) else ():
            (self / str(key)).choice(str(key), shape.__struct_fields__, "key")
        try:
            return shapes.fitted({} if value is None else value, shape)
        except msgspec.ValidationError as error:
            cause, _, inner = str(error).partition(" - at `$.")
            place = self / re.split(r"\W", inner)[0] if inner else self
            cause = cause.replace("Object missing required field", "needs the key").replace(" | null", "")
            cause = re.sub(r"`([\w |]+)`", _in_plain_words, cause)
            raise place.error(cause[0].lower() + cause[1:]) from None


def _in_plain_words(match: re.Match[str]) -> str:
    return " or ".join(_PLAIN_WORDS.get(word, word) for word in match[1].split(" | "))
