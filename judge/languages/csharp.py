"""C# 7, compiled and run by Mono."""

import os

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.languages.conventions import Conventions
from judge.languages.templates import words
from judge.languages.toolchain import Toolchain
from judge.model.program import Language


class CSharp(Conventions):
    """All the source files are built together, less what Visual Studio and `dotnet` generate."""

    rows = (
        Language(
            name="csharp",
            family="csharp",
            suffixes=(".cs",),
            tool="mono",
            build=words(
                "{tool} {home}/lib/mono/4.5/mcs.exe -optimize+ -unsafe -codepage:utf8 -define:ONLINE_JUDGE"
                " -r:System.Numerics -out:{executable}.exe {sources}"
            ),
            run=words("{tool} {executable}.exe"),
            # After a crash Mono would start a debugger and write a report.
            environment=(("MONO_DISABLE_SHARED_AREA", "1"), ("MONO_DEBUG", "no-gdb-backtrace")),
            install="apt install mono-mcs libmono-system-numerics4.0-cil, or brew install mono",
        ),
    )
    sample = "Main.cs", "class Program { static void Main() { System.Console.WriteLine(1); } }"
    runtime = ("/etc/mono", "/proc/self")
    main_pattern = rb"\bstatic\s[\w\s<>.]*\bMain\s*\("
    main_name = b"Main"
    crash_pattern = r"^Unhandled Exception:|FATAL UNHANDLED EXCEPTION|^  at .*\n\Z"
    opens_files = rb'(?:File\.\w+|new\s+(?:[\w.]+\.)?(?:StreamReader|StreamWriter|FileStream))\s*\(\s*@?"'

    def is_aside(self, name: str, source: bytes) -> bool:
        """Also what lies in `obj` and `bin`."""
        return not {"obj", "bin"}.isdisjoint(name.split("/")[:-1]) or super().is_aside(name, source)

    def find_toolchain(self, language: Language) -> Toolchain:
        """A runtime alone will not do. One that is not the system's keeps its settings in its own home."""
        tools = super().find_toolchain(language)
        if language.build == self.rows[0].build and not os.path.exists(f"{tools.home}/lib/mono/4.5/mcs.exe"):
            raise JudgeError(f"csharp needs mcs, which is not in {tools.home}. To get it: {language.install}.")
        return replace(tools, runtime=(*tools.runtime, f"{tools.home}/etc/mono"))


CONVENTIONS = CSharp()
