"""Source code, and the languages that it can be in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.files import content

Files = tuple[tuple[str, bytes], ...]
"""Relative names with their contents, in order."""


class Language(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A row of the language table. docs/languages.md lists the placeholders in commands."""

    name: str
    family: str = ""
    """The module of `judge.languages` whose conventions it follows; empty for none."""
    suffixes: tuple[str, ...] = ()
    tool: str = ""
    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ("{executable}",)
    grants: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    time_multiplier: float = 1.0
    install: str = ""


class Manner(Struct, frozen=True, kw_only=True, cache_hash=True):
    """How a problem has its solutions and its reference run. By default, they read stdin and print."""

    role: Literal["", "calls", "subject", "tester"] = ""
    """The module of `judge.harness` that runs a Python program, if it is not run as a script."""
    setup: str = ""
    """A file of the program to run first, in the entry's namespace."""
    driver: str = ""
    """A file of a Python program to run in place of the entry, which it imports."""
    tests: tuple[str, ...] = ()
    """A tester's files of tests."""
    input_file: str = ""
    output_file: str = ""
    processes: int = 1
    ignores_prompts: bool = False
    ignores_exit_code: bool = False
    is_traced: bool = False
    """It prints on stderr, as `ran LINE FILE`, each of its lines that ran."""


class Program(Struct, frozen=True, kw_only=True):
    """All that is needed to build and run something, on any machine."""

    name: str
    language: Language
    entry: str
    files: Files
    digest: str
    """Names the entry and the files."""
    args: tuple[str, ...] = ()
    manner: Manner = Manner()
    lent: tuple[str, ...] = ()
    """Those of its files that are its problem's, such as a driver."""
    path: str = ""
    imported_from: tuple[str, ...] = ()
    """Where the files lie that it got from outside its own path."""
    defect: str = ""
    """Why it cannot be built, where that is plain without trying."""

    @staticmethod
    def of(files: Mapping[str, bytes], *, name: str, language: Language, entry: str, path: str = "") -> Program:
        """A program of these files."""
        ordered = tuple(sorted(files.items()))
        digest = content.key(entry, tuple((file, content.digest(source)) for file, source in ordered))
        return Program(name=name, language=language, entry=entry, files=ordered, digest=digest, path=path)

    @staticmethod
    def defective(defect: str, *, name: str, path: str = "") -> Program:
        """What stands for something that is no program. It gets CE, with `defect` as the message."""
        digest = content.key(defect)
        return Program(
            name=name, language=Language(name=""), entry="", files=(), digest=digest, path=path, defect=defect
        )

    def overlaid(self, files: Mapping[str, bytes], entry: str = "") -> Program:
        """This program with these files added or replaced, and perhaps another entry."""
        return self.with_files({**dict(self.files), **files}, entry)

    def with_files(self, files: Mapping[str, bytes], entry: str = "") -> Program:
        """This program with these files in place of its own, and perhaps another entry."""
        laid = Program.of(files, name="", language=self.language, entry=entry or self.entry)
        return replace(self, entry=laid.entry, files=laid.files, digest=laid.digest)


class Submission(Struct, frozen=True, kw_only=True):
    """What one entrant handed in for one problem."""

    author: str
    """The same in every problem, so that totals can be made."""
    program: Program
