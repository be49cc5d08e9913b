"""The shape of judge.yaml. docs/problems.md and docs/languages.md say what each key means."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

CommandLine = str | list[str]
Table = dict[str, Any] | None
"""A mapping whose values are checked one by one, so that an error can name the key."""
MAX_CASES, MAX_PROCESSES = 100_000, 64


class ProjectConfig(Struct, frozen=True, kw_only=True):
    """The top level."""

    problems: Table = None
    languages: Table = None


class ProblemConfig(Struct, frozen=True, kw_only=True):
    """An entry of `problems`."""

    time_limit: str | None = None
    memory_limit: str | None = None
    output_limit: str | None = None
    scratch: str | None = None
    own_time_limit: str | None = None
    own_memory_limit: str | None = None
    cases: str | None = None
    solutions: str | None = None
    library: str | list[str] = []
    private_library: str | list[str] = []
    reference: CommandLine | None = None
    validator: CommandLine | None = None
    reader: CommandLine | None = None
    shrinker: CommandLine | None = None
    checker: str | Table = None
    interactor: Table = None
    draw: dict[str, CommandLine] = {}
    generate: Table = None
    groups: Table = None
    expect: Table = None
    input: str = "stdin"
    setup: str | None = None
    tests: str | list[str] = []
    tests_can_be_read_and_faked: bool = False
    submit: str | list[str] = []
    driver: dict[str, str | list[str]] = {}
    input_file: str = ""
    output_file: str = ""
    prompts: str = "output"
    exit_code: str = "zero"
    languages: str | list[str] = []
    processes: Annotated[int, Meta(ge=1, le=MAX_PROCESSES)] = 1
    due: str | None = None

    def commands(self) -> Iterator[CommandLine]:
        """Every program that it names, but for its solutions."""
        sections = [self.checker, self.interactor, *(self.generate or {}).values()]
        given = [self.reference, self.validator, self.reader, self.shrinker, *self.draw.values()]
        given += [[path] for files in (self.tests, *self.driver.values()) for path in as_list(files)]
        given.append(self.setup and [self.setup])
        given += [section.get("run") for section in sections if isinstance(section, dict)]
        given += [generator for generator in (self.generate or {}).values() if isinstance(generator, str)]
        for command in given:
            if command and all(isinstance(word, str) for word in as_list(command)):
                yield command


class ComparisonConfig(Struct, frozen=True, kw_only=True):
    """A `checker` that is built in."""

    tolerance: str | None = None
    absolute: str | None = None
    relative: str | None = None
    ignore_case: bool = False
    find: str = ""


class CheckerConfig(Struct, frozen=True, kw_only=True):
    """A `checker` or an `interactor` that is a program."""

    run: CommandLine
    protocol: str = ""
    passes: Annotated[int, Meta(ge=1, le=1000)] = 1


class GeneratorConfig(Struct, frozen=True, kw_only=True):
    """An entry of `generate`."""

    run: CommandLine
    count: Annotated[int, Meta(ge=0, le=MAX_CASES)] = 1
    stress: bool = True


class GroupConfig(Struct, frozen=True, kw_only=True):
    """An entry of `groups`."""

    points: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    all_or_nothing: bool = False
    hidden: bool = False


class LanguageConfig(Struct, frozen=True, kw_only=True):
    """An entry of `languages`."""

    like: str | None = None
    suffixes: list[Annotated[str, Meta(pattern=r"^\.")]] | None = None
    tool: str | None = None
    build: CommandLine | None = None
    run: CommandLine | None = None
    grants: list[str] = []
    environment: dict[Annotated[str, Meta(pattern=r"^[^=]+$")], str] = {}
    time_multiplier: Annotated[float, Meta(gt=0, le=1000)] | None = None
    install: str | None = None


def as_list(given: Any) -> list[Any]:
    """For a key that takes one value or a list of them."""
    return given if isinstance(given, list) else [given]
