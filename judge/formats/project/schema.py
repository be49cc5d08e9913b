"""The shape of judge.yaml, and errors that say where a mistake is."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from judge.errors import InputError, suggestion
from judge.formats import yaml_file

Shape = TypeVar("Shape", bound=msgspec.Struct)
Command = str | list[str]
Quantity = str | int | float
Table = dict[str, Any] | None
MAX_CASES = 100_000
_PLAIN_WORDS = {
    "object": "a mapping",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "null": "nothing",
}


class Section(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    pass


class ProjectConfig(Section, frozen=True):
    problems: Table = None
    languages: Table = None


class ProblemConfig(Section, frozen=True):
    time_limit: Quantity | None = None
    memory_limit: Quantity | None = None
    output_limit: Quantity | None = None
    scratch: Quantity | None = None
    own_time_limit: Quantity | None = None
    own_memory_limit: Quantity | None = None
    cases: str | None = None
    solutions: str | None = None
    library: str | list[str] = []
    private_library: str | list[str] = []
    reference: Command | None = None
    validator: Command | None = None
    reader: Command | None = None
    shrinker: Command | None = None
    checker: str | Table = None
    interactor: Table = None
    draw: dict[str, Command] = {}
    generate: Table = None
    groups: Table = None
    expect: Table = None


class ComparisonConfig(Section, frozen=True):
    tolerance: Quantity | None = None
    absolute: Quantity | None = None
    relative: Quantity | None = None
    ignore_case: bool = False


class CheckerConfig(Section, frozen=True):
    run: Command
    protocol: str = ""
    passes: Annotated[int, Meta(ge=1, le=1000)] = 1


class GeneratorConfig(Section, frozen=True):
    run: Command
    count: Annotated[int, Meta(ge=0, le=MAX_CASES)] = 1
    stress: bool = True


class GroupConfig(Section, frozen=True):
    points: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    all_or_nothing: bool = False
    hidden: bool = False


class LanguageConfig(Section, frozen=True):
    like: str | None = None
    suffixes: list[Annotated[str, Meta(pattern=r"^\.")]] | None = None
    tool: str | None = None
    build: Command | None = None
    run: Command | None = None
    grants: list[str] = []
    environment: dict[str, str] = {}
    time_multiplier: Annotated[float, Meta(gt=0, le=1000)] | None = None
    install: str | None = None


class Place(NamedTuple):
    """A key of the file."""

    file: Path
    keys: tuple[str, ...] = ()

    def __truediv__(self, key: str) -> Place:
        return Place(self.file, (*self.keys, key))

    def error(self, cause: object) -> InputError:
        where = f"{self.file}:{yaml_file.line_of(self.file, self.keys)}"
        return InputError(": ".join(filter(None, [where, ".".join(self.keys), str(cause)])))

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, InputError) as error:
            raise self.error(error) from None

    def choice(self, given: str, known: Iterable[str], what: str) -> str:
        if given not in (names := list(known)):
            raise self.error(f"unknown {what} {given!r}; {suggestion(given, names)}")
        return given

    def read(self, value: object, shape: type[Shape]) -> Shape:
        for key in value if isinstance(value, dict) else ():
            (self / str(key)).choice(str(key), shape.__struct_fields__, "key")
        try:
            return msgspec.convert({} if value is None else value, shape)
        except msgspec.ValidationError as error:
            cause, _, inner = str(error).partition(" - at `$.")
            place = self / re.split(r"\W", inner)[0] if inner else self
            cause = cause.replace("Object missing required field", "needs the key").replace(" | null", "")
            cause = re.sub(r"`([\w |]+)`", _in_plain_words, cause)
            raise place.error(cause[0].lower() + cause[1:]) from None


def _in_plain_words(match: re.Match[str]) -> str:
    return " or ".join(_PLAIN_WORDS.get(word, word) for word in match[1].split(" | "))
