"""Java. It ties file names to class names, and submissions often do not."""

import codecs
import io
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from judge.errors import CompileError, JudgeError
from judge.languages import toolchain
from judge.languages.conventions import COMMENT_OR_STRING, Conventions, Mistake, renamed, without_comments
from judge.languages.templates import words
from judge.languages.toolchain import Built, Toolchain
from judge.model.program import Language, Program

MAIN_CLASS_FILE = ".main-class"
_TYPE_OR_BRACE = (
    rb"[{}]|\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\w$\x80-\xff]+)"
)
_PACKAGE = rb"(?m)^[ \t]*package\s+[\w.]+\s*;"
_TEST_IMPORT = rb"(?m)^\s*import\s+(?:static\s+)?(?:org\.junit|junit|org\.testng)\b"
_FIRST_WITH_INSTANCE_MAIN = 69
"""The class file version of Java 25."""
_PUBLIC_STATIC, _PRIVATE = 0x0009, 0x0002
_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS = b"([Ljava/lang/String;)V", b"()V"
# The tags of constants, and the sizes of those that are not text. See chapter 4 of the JVM specification.
_TEXT, _LONG, _DOUBLE = 1, 5, 6
_CONSTANT_SIZES = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    7: 2,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
    19: 2,
    20: 2,
}


class Java(Conventions):
    """A file need not be named for its class, and the class to run is found after the build."""

    rows = (
        Language(
            name="java",
            family="java",
            suffixes=(".java",),
            tool="java",
            build=words(
                "{home}/bin/javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m"
                " -proc:none -encoding UTF-8 -d . {sources}"
            ),
            # The heap may outgrow the limit, so that an overrun is measured as one. It grows only in small
            # steps after full collections, so that garbage is not.
            run=words(
                "{tool} -XX:+UseSerialGC -XX:-UsePerfData -XX:+SuppressFatalErrorMessage -Xss{stack_mib}m -Xmx24g"
                " -Xms{heap_mib}m -Xmn{memory_mib*0.15}m -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=100"
                " -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {folder} {main_class}"
            ),
            install="apt install default-jdk, or brew install openjdk",
        ),
    )
    sample = "Main.java", "public class Main { public static void main(String[] a) { System.out.println(1); } }"
    runtime = ("/proc/self",)
    placeholders = ("main_class",)
    crash_pattern = r'^Exception in thread "main"|^\tat .*\n\Z|^\t\.\.\. \d+ more\n\Z'
    main_pattern = rb"\bvoid\s+main\s*\("
    opens_files = rb'new\s+(?:[\w.]+\.)?(?:File\w*|PrintWriter|PrintStream)\s*\(\s*"|Paths?\.(?:get|of)\s*\(\s*"'
    mistakes = (
        Mistake(
            source=rb"Scanner\s*\(\s*System\.in",
            stderr=r"NoSuchElementException",
            hint="it read past the end of the input. A Scanner reads ahead, so a second one on System.in finds"
            " nothing: make one, and use it for every read",
        ),
    )

    def is_aside(self, name: str, source: bytes) -> bool:
        """A package may be called `test`, so tests are known by their imports. Modules are not used."""
        if re.search(_TEST_IMPORT, source) or re.search(r"(^|/)src/test/", name):
            return True
        return os.path.basename(name) in ("module-info.java", "tempCodeRunnerFile.java")

    def is_rival(self, source: bytes) -> bool:
        """Any number of classes may have a main."""
        return False

    def without_main(self, name: str, source: bytes, driver: Program) -> bytes:
        """Only a class named like the driver's can clash. An editor's `package` line would hide the file from it."""
        drivers_source = dict(driver.files)[driver.entry]
        if not name.endswith(".java"):
            return source
        if not re.search(_PACKAGE, drivers_source) and "/" not in name:
            source = re.sub(_PACKAGE, b"", source.removeprefix(codecs.BOM_UTF8))
        drivers_class = os.fsencode(_public_type(drivers_source) or Path(driver.entry).stem)
        if re.search(rb"\bclass\s+%s\b" % re.escape(drivers_class), without_comments(source)):
            return renamed(source, re.escape(drivers_class), b"Submitted" + drivers_class)
        return source

    def real_tool(self, tool: str) -> str:
        """The `java` in the home that it reports."""
        if not toolchain.may_be_shim(tool, "release"):
            return tool
        settings = toolchain.ask(tool, "-XshowSettings:properties", "-version")
        return os.path.join(settings.partition("java.home = ")[2].partition("\n")[0], "bin", "java")

    def find_toolchain(self, language: Language) -> Toolchain:
        """A runtime alone will not do."""
        tools = super().find_toolchain(language)
        if language.build and not os.path.exists(f"{tools.home}/bin/javac"):
            raise JudgeError(f"java needs javac, which is not in {tools.home}/bin. To get it: {language.install}.")
        tools = toolchain.with_whole_home(tools, "", "lib", "conf", "conf/security", "lib/security")
        # conda keeps the JDK in lib/jvm, and the libraries that it links to in lib.
        above = [os.path.dirname(tools.home)] if tools.home.endswith("/lib/jvm") else []
        return replace(tools, runtime=(*tools.runtime, *above))

    def as_required(self, program: Program, name: str, source: bytes) -> tuple[str, bytes]:
        """Named for its public class, with no byte-order mark, and with comments that are UTF-8."""
        source = re.sub(COMMENT_OR_STRING, _readable_comment, source.removeprefix(codecs.BOM_UTF8))
        folder, file = os.path.split(name)
        stem = _public_type(source) or os.path.splitext(file)[0]
        # A file with no class of its own gives its name to one.
        is_usable = stem.replace("$", "_").isidentifier() or stem in ("module-info", "package-info")
        return os.path.join(folder, f"{stem if is_usable else 'Main'}.java"), source

    def finish_build(self, built: Built) -> None:
        """Of the classes with a main, choose the one that the entry names, or else the first."""
        folder = Path(built.folder)
        handed_in = dict(built.program.files)
        compiled = [path.relative_to(folder) for path in sorted(folder.rglob("*.class"))]
        fresh = [path for path in compiled if (folder / path).read_bytes() != handed_in.get(str(path))] or compiled
        candidates = [path for path in fresh if _has_main((folder / path).read_bytes())]
        candidates = candidates or [path for path in compiled if _has_main((folder / path).read_bytes())]
        if not candidates:
            raise CompileError("no class has the method: public static void main(String[] args)")
        preferred = (Path(built.program.entry).stem, "Main", "Solution")
        chosen = next((path for stem in preferred for path in candidates if path.stem == stem), candidates[0])
        (folder / MAIN_CLASS_FILE).write_text(".".join(chosen.with_suffix("").parts), encoding="utf-8")

    def values(self, built: Built) -> dict[str, list[str]]:
        """The main class is known only after the build."""
        path = Path(built.folder, MAIN_CLASS_FILE)
        return {"main_class": [path.read_text(encoding="utf-8")] if path.exists() else []}

    def portable_entry(self, program: Program) -> str:
        """The name that javac demands."""
        return self.as_required(program, program.entry, dict(program.files)[program.entry])[0]


def _readable_comment(match: re.Match[bytes]) -> bytes:
    """Strings are left alone: javac refuses one that is not UTF-8, and says so."""
    return match[0].decode(errors="replace").encode() if match[0].startswith(b"/") else match[0]


def _public_type(source: bytes) -> str:
    depth = 0
    for match in re.finditer(_TYPE_OR_BRACE, without_comments(source)):
        if match[1] and depth == 0:
            return os.fsdecode(match[1])
        depth += {b"{": 1, b"}": -1}.get(match[0], 0)
    return ""


def _has_main(class_file: bytes) -> bool:
    """Whether the JVM that goes with this class file's version would start it."""
    stream = io.BytesIO(class_file)

    def number(size: int = 2) -> int:
        if len(raw := stream.read(size)) < size:
            raise EOFError
        return int.from_bytes(raw)

    def members(texts: Mapping[int, bytes]) -> Iterator[tuple[int, bytes, bytes]]:
        for _ in range(number()):
            yield number(), texts[number()], texts[number()]
            for _ in range(number()):  # attributes
                number()
                stream.seek(number(4), os.SEEK_CUR)

    try:
        stream.seek(6)
        version, constants = number(), number()
        texts, index = {}, 1
        while index < constants:
            tag = number(1)
            texts[index] = stream.read(number() if tag == _TEXT else _CONSTANT_SIZES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        stream.seek(6, os.SEEK_CUR)  # its flags, its name and its parent's
        stream.seek(2 * number(), os.SEEK_CUR)  # its interfaces
        list(members(texts))  # its fields
        mains = [(flags, signature) for flags, name, signature in members(texts) if name == b"main"]
    except (EOFError, KeyError):  # it was handed in, and is damaged
        return False
    if version >= _FIRST_WITH_INSTANCE_MAIN:
        return any(not flags & _PRIVATE and kind in (_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS) for flags, kind in mains)
    return any(flags & _PUBLIC_STATIC == _PUBLIC_STATIC and kind == _WITH_ARGUMENTS for flags, kind in mains)


CONVENTIONS = Java()
