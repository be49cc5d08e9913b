"""C and C++."""

import codecs
import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from judge.languages.conventions import Conventions, Portable, without_comments
from judge.languages.templates import words
from judge.languages.toolchain import Built
from judge.model.program import Language, Program

_COMMON = "-O2 -pipe -pthread -DONLINE_JUDGE -I. {includes} -o {executable}"
_INCLUDE = rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]'
_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx")
_TEST_LIBRARIES = r"gtest|gmock|catch2?[/.]|doctest|CUnit|cmocka|criterion|boost/test"
_PORTABLE_COMPILERS = {"c": "cc -O2 -std=gnu17", "cpp": "c++ -O2 -std=gnu++2a"}


class C(Conventions):
    """Every source file of a folder is compiled, and its headers are found wherever they lie in it."""

    rows = (
        Language(
            name="c",
            family="c",
            suffixes=(".c",),
            tool="gcc",
            build=words(f"{{tool}} -std=gnu17 {_COMMON} -xc {{sources}} -lm"),
            install="apt install gcc, or xcode-select --install",
        ),
        Language(
            name="cpp",
            family="c",
            suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
            tool="g++",
            build=words(f"{{tool}} -std=gnu++2a {_COMMON} -xc++ {{sources}}"),
            install="apt install g++, or xcode-select --install",
        ),
    )
    sample = "main.c", '#include <stdio.h>\nint main(void) { return puts("1") < 0; }\n'
    placeholders = ("includes",)
    main_pattern = rb"(?<![\w.:>])main\s*\([^(){};]*\)\s*(?:->\s*\w+\s*)?(?:try\s*)?\{"
    opens_files = rb'\b(?:freopen|fopen(?:_s)?|[io]?fstream)\b[^;\n]*"'

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also a file that includes a test framework."""
        uses_framework = any(re.match(_TEST_LIBRARIES, header) for header in self.wanted_files(source))
        return uses_framework or super().is_aside(name, source)

    def is_rival(self, source: bytes) -> bool:
        """A main under `#if` is left to the preprocessor."""
        depth, unconditional = 0, []
        for line in without_comments(source).splitlines():
            if re.match(rb"\s*#\s*if", line):
                depth += 1
            elif re.match(rb"\s*#\s*endif", line):
                depth -= 1
            elif depth == 0:
                unconditional.append(line)
        return self.defines_main(b"\n".join(unconditional))

    def likely_entries(self, sources: Mapping[str, bytes]) -> list[str]:
        """Those whose main is there whatever is defined."""
        return [name for name, source in sources.items() if self.is_rival(source)]

    def without_main(self, name: str, source: bytes, driver: Program) -> bytes:
        """Only `main` itself may go without a type."""
        changed = super().without_main(name, source, driver)
        return re.sub(rb"(?m)([;}>]\s*^)(?=main_of_)", rb"\1int ", changed)

    def wanted_files(self, source: bytes) -> list[str]:
        """What it includes."""
        return [name.decode(errors="replace") for name in re.findall(_INCLUDE, source.removeprefix(codecs.BOM_UTF8))]

    def sources(self, program: Program) -> list[str]:
        """Less any that another of them includes."""
        chosen = super().sources(program)
        headers = [name for name, _ in program.files if name.lower().endswith(_HEADER_SUFFIXES)]
        included = {
            os.path.normpath(os.path.join(folder, wanted))
            for name, source in program.files
            if name in chosen or name in headers
            for wanted in self.wanted_files(source)
            for folder in ("", os.path.dirname(name))
        }
        return [name for name in chosen if name == program.entry or name not in included]

    def values(self, built: Built) -> dict[str, list[str]]:
        """Each folder above a header is searched, but for `<name>` only after the system's."""
        headers = (Path(name) for name, _ in built.program.files if name.lower().endswith(_HEADER_SUFFIXES))
        folders = sorted({f"./{folder}" for header in headers for folder in header.parents[:-1]})
        return {"includes": [word for folder in folders for word in ("-iquote", folder, "-idirafter", folder)]}

    def reworded(self, program: Program, text: str) -> str:
        """The linker's complaint means little to a beginner."""
        if "undefined reference to `main'" not in text:
            return text
        return f"{text}\nHint: it has no main function. To grade a function by itself, the problem needs a `driver`."

    def portable(self, program: Program) -> Portable | None:
        """By the system's compiler."""
        if program.language.name not in _PORTABLE_COMPILERS:
            return None
        sources = shlex.join(f"./{name}" for name in self.sources(program))
        build = f"{_PORTABLE_COMPILERS[program.language.name]} -I. -o program {sources} -lm"
        return Portable(build=build, run='"$here"/program')


CONVENTIONS = C()
