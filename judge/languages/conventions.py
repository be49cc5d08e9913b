"""What a family of languages can say for itself, with defaults that suit a plain compiler or interpreter."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.languages import templates, toolchain
from judge.languages.toolchain import Built, Toolchain
from judge.model.program import Language, Program
from judge.model.run import Limits, Run
from judge.sandbox.interface import Command

TEST_FOLDERS = frozenset({"test", "tests", "__tests__"})


class Mistake(Struct, frozen=True, kw_only=True):
    """A common slip, known by regular expressions that match the source and a failed run's stderr."""

    source: bytes
    stderr: str
    hint: str


class Mutant(Struct, frozen=True, kw_only=True):
    """One file of a program with one small fault put in."""

    file: str
    line: int
    statement: range
    """The fault can matter only if one of these lines runs."""
    description: str
    source: bytes


class Portable(Struct, frozen=True, kw_only=True):
    """Shell commands by which another judge builds and runs a program. `$here` is the program's folder."""

    build: str = "true"
    run: str


def language_of(file_name: str, languages: Sequence[Language]) -> Language | None:
    """The first language with this file's suffix, as it is spelt or else in lower case."""
    suffix = os.path.splitext(file_name)[1]
    for spelling in (suffix, suffix.lower()):
        for language in languages:
            if spelling in language.suffixes:
                return language
    return None


def in_test_folder(name: str) -> bool:
    """Whether a file lies in a folder named for tests."""
    return not TEST_FOLDERS.isdisjoint(name.lower().split("/")[:-1])


def without_comments(source: bytes) -> bytes:
    """Source in a language like C, with its comments and string literals blanked out."""
    return re.sub(COMMENT_OR_STRING, b" ", source)


def renamed(source: bytes, word: bytes, new_name: bytes) -> bytes:
    """Source in a language like C, with a word replaced wherever it is code. `word` is a regular expression."""
    return re.sub(COMMENT_OR_STRING + rb"|\b(%s)\b" % word, lambda match: new_name if match[1] else match[0], source)


COMMENT_OR_STRING = rb"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""


class Conventions:
    """A family's ways. A subclass gives `rows` and `sample`, and overrides whatever else differs."""

    rows: tuple[Language, ...] = ()
    """Its lines of the language table. Their `family` is the name of the module."""
    sample: tuple[str, str] | None = None
    """The name and source of a program that prints 1. If this fails too, a failure is the toolchain's."""
    runtime: tuple[str, ...] = ()
    """What its programs must read, besides system libraries and the tool's own."""
    placeholders: tuple[str, ...] = ()
    """The names that `values` gives."""
    interpreters: tuple[tuple[bytes, str], ...] = ()
    """Words that a `#!` line may hold, each with the row that it calls for."""
    starts_processes = False
    """Then only a problem's own programs may use it."""
    main_pattern = b""
    """Matches the definition of an entry point, in a language like C. Empty where any file can be run."""
    main_name = b"main"
    opens_files = b""
    """Matches source that opens a file by name."""
    mistakes: tuple[Mistake, ...] = ()
    crash_pattern = ""
    """Matches the end of stderr after an uncaught exception, where that ends a program with an exit code."""
    has_harness = False
    """Whether `judge.harness` can run its programs."""

    # Finding the entry

    def as_source(self, name: str, source: bytes) -> tuple[str, bytes]:
        """The plain source file that a document such as a notebook stands for. Raises ValueError."""
        return name, source

    def is_aside(self, name: str, source: bytes) -> bool:
        """Whether a source file is no part of the program: a test, or something that an editor left."""
        return in_test_folder(name) or os.path.basename(name).startswith("tempCodeRunnerFile")

    def defines_main(self, source: bytes) -> bool:
        """Whether it has an entry point. Always False in a language that needs none."""
        return bool(self.main_pattern) and re.search(self.main_pattern, without_comments(source)) is not None

    def likely_entries(self, sources: Mapping[str, bytes]) -> list[str]:
        """Of several files that could be run, those that look meant to be."""
        return list(sources)

    # Shared code

    def wanted_files(self, source: bytes) -> list[str]:
        """The relative paths that a source file imports, which a library may provide."""
        return []

    def library_files(self, folder: Path, wanted: str) -> list[Path]:
        """What a library holds under a name from `wanted_files`."""
        return [folder / wanted] if os.path.isfile(folder / wanted) else []

    # Drivers

    def with_driver(self, program: Program, driver: Program) -> Program:
        """The program with a teacher's entry point. A file named like the driver is taken for a copy, unless alone."""
        files = {name: self.without_main(name, source, driver) for name, source in program.files}
        sources = [name for name in files if language_of(name, [program.language])]
        if sources == [driver.entry]:
            files[f"submitted_{driver.entry}"] = files.pop(driver.entry)
        return program.with_files(files | dict(driver.files), driver.entry)

    def without_main(self, name: str, source: bytes, driver: Program) -> bytes:
        """A submitted file, changed so that its own entry point does not clash with the driver's."""
        if not self.defines_main(source):
            return source
        return renamed(source, self.main_name + rb"(?=\s*\()", b"main_of_%08x" % zlib.crc32(os.fsencode(name)))

    # The toolchain

    def find_toolchain(self, language: Language) -> Toolchain:
        """Raises JudgeError if it is missing or does not answer."""
        if not language.tool:
            return toolchain.without_a_tool(language)
        return toolchain.around(self.real_tool(toolchain.on_path(language)), language, self.runtime)

    def real_tool(self, tool: str) -> str:
        """The tool behind a version manager's stand-in, which would need a home and processes of its own."""
        return tool

    def packages(self, program: Program) -> tuple[str, ...]:
        """The names of the installed packages that a program asks for."""
        return ()

    def installed(self, tools: Toolchain, packages: Sequence[str]) -> str:
        """A key that changes when the toolchain does, or these packages."""
        return tools.identity

    # Building and running

    def as_required(self, program: Program, name: str, source: bytes) -> tuple[str, bytes]:
        """The name and bytes that the tool demands of one of a program's source files."""
        stem, suffix = os.path.splitext(name)
        is_shouted = suffix not in program.language.suffixes and suffix.lower() in program.language.suffixes
        return (stem + suffix.lower() if is_shouted else name), source

    def extra_files(self, program: Program) -> dict[str, bytes]:
        """Files of the judge's to lay beside the program's."""
        return {}

    def sources(self, program: Program) -> list[str]:
        """What to hand the compiler: the entry, and the other source files but for tests and rival mains."""
        return [
            name
            for name, source in program.files
            if name == program.entry
            or (language_of(name, [program.language]) and not self.is_aside(name, source) and not self.is_rival(source))
        ]

    def is_rival(self, source: bytes) -> bool:
        """Whether building a file with the entry would give two entry points."""
        return self.defines_main(source)

    def values(self, built: Built) -> dict[str, list[str]]:
        """The words that its own `placeholders` stand for."""
        return {}

    def build_command(self, built: Built, limits: Limits) -> Command | None:
        """What to run in the build's folder, if anything."""
        if not built.program.language.build:
            return None
        values = {"sources": self.sources(built.program)} | self.values(built)
        return templates.build_command(built, limits, values)

    def finish_build(self, built: Built) -> None:
        """Called once the compiler has succeeded. May raise CompileError."""

    def run_command(self, built: Built, limits: Limits) -> Command:
        """What starts the program."""
        values = {"sources": self.sources(built.program)} if "{sources}" in built.program.language.run else {}
        return templates.run_command(built, limits, values | self.values(built))

    def has_crashed(self, run: Run) -> bool:
        """Whether a run that gave an exit code other than 0 ended in an uncaught exception."""
        return bool(self.crash_pattern) and re.search(self.crash_pattern, run.stderr, re.MULTILINE) is not None

    def reworded(self, program: Program, text: str) -> str:
        """A tool's message, in terms of what was handed in."""
        return text

    # Other services

    def mutants(self, program: Program) -> Iterator[Mutant] | None:
        """Variants of a program with one slip each; None if this language has none."""
        return None

    def line_tracer(self, program: Program) -> Program | None:
        """A program that does the same, and says which lines ran; see `Manner.is_traced`."""
        return replace(program, manner=replace(program.manner, is_traced=True)) if self.has_harness else None

    def portable(self, program: Program) -> Portable | None:
        """How an exported package runs it; None if it cannot."""
        return None

    def portable_entry(self, program: Program) -> str:
        """What other judges need its entry to be called; empty if any name will do."""
        return ""

    def reserves_address_space(self, program: Program) -> bool:
        """Whether it needs far more address space than memory, which other judges count."""
        return False
