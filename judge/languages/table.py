"""The built-in languages. judge.yaml can change any field, and add rows."""

import os
import shlex
import sys

from judge.model import Language


def _words(command: str) -> tuple[str, ...]:
    return tuple(shlex.split(command))


PYTHON = Language(
    "python",
    (".py", ".py3"),
    tool=sys.executable,
    run=("{tool}", "-B", "{entry}"),
    install="install it from python.org",
    family="python",
)
EXECUTABLE = Language("executable", run=("{entry}",), family="executable")
SHELL = Language("shell", (".sh",), "bash", run=("{tool}", "{entry}"), install="install bash", family="shell")
"""For a problem's own programs only: a solution may start no process."""

BUILT_IN = (
    PYTHON,
    PYTHON._replace(
        name="pypy",
        suffixes=(".pypy",),
        tool="pypy3",
        # The default nursery is half the processor's cache, which can be most of a memory limit.
        environment=(("PYPY_GC_NURSERY", "4MB"), ("PYPY_GC_MAX_DELTA", "{memory_mib*0.1}MB")),
        install="apt install pypy3, or brew install pypy3",
    ),
    Language(
        "c",
        (".c",),
        "gcc",
        (
            "{tool}",
            "-O2",
            "-pipe",
            "-std=gnu17",
            "-pthread",
            "-I.",
            "-o",
            "{executable}",
            "-xc",
            "{sources}",
            "-lm",
        ),
        install="apt install gcc, or xcode-select --install",
        family="c",
    ),
    Language(
        "cpp",
        (".cpp", ".cc", ".cxx", ".c++", ".C"),
        "g++",
        (
            "{tool}",
            "-O2",
            "-pipe",
            "-std=gnu++2a",
            "-pthread",
            "-I.",
            "-o",
            "{executable}",
            "-xc++",
            "{sources}",
        ),
        install="apt install g++, or xcode-select --install",
        family="c",
    ),
    Language(
        "java",
        (".java",),
        "java",
        _words(
            "{home}/bin/javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m"
            " -proc:none -encoding UTF-8 -d . {sources}"
        ),
        # The heap may outgrow the limit, so that an overrun is measured as one. It grows only in small
        # steps after full collections, so that garbage is not.
        _words(
            "{tool} -XX:+UseSerialGC -XX:-UsePerfData -XX:+SuppressFatalErrorMessage -Xss{stack_mib}m -Xmx24g"
            " -Xms{heap_mib}m -Xmn{memory_mib*0.15}m -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=100"
            " -Dfile.encoding=UTF-8 -cp {folder} {main_class}"
        ),
        grants=("/proc/self",),
        install="apt install default-jdk, or brew install openjdk",
        family="java",
    ),
    Language(
        "rust",
        (".rs",),
        "rustc",
        _words("{tool} -O --edition 2021 --crate-name main -C strip=debuginfo -o {executable} {entry}"),
        install="install it from rustup.rs",
        family="rust",
    ),
    Language(
        "go",
        (".go",),
        "go",
        _words("{tool} build -buildvcs=false -o {executable} {sources}"),
        environment=(
            ("GOCACHE", "{cache}"),
            ("GOMEMLIMIT", "{memory_mib*0.8}MiB"),
            ("GOMAXPROCS", "2"),
            ("GOTOOLCHAIN", "local"),
            ("GOPROXY", "off"),
            ("GOTELEMETRY", "off"),
            ("CGO_ENABLED", "0"),
        ),
        install="apt install golang-go, or brew install go",
        family="go",
    ),
    Language(
        "javascript",
        (".js", ".mjs", ".cjs"),
        "node",
        ("{tool}", "--check", "{entry}"),
        run=_words(
            "{tool} --stack-size={stack_mib*1000} --max-old-space-size={memory_mib*4}"
            " --max-semi-space-size=4 --heap-growing-percent=25 {entry}"
        ),
        grants=("/etc/ssl/openssl.cnf", "/usr/share/nodejs", "/usr/share/icu"),
        install="apt install nodejs, or brew install node",
        family="javascript",
    ),
    EXECUTABLE,
)

SAMPLES = {
    "python": ("main.py", "print(1)"),
    "c": ("main.c", '#include <stdio.h>\nint main(void) { puts("1"); }'),
    "java": (
        "Main.java",
        "public class Main { public static void main(String[] a) { System.out.println(1); } }",
    ),
    "rust": ("main.rs", 'fn main() { println!("1"); }'),
    "go": ("main.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(1) }'),
    "javascript": ("main.js", "console.log(1)"),
}
"""A program that prints 1, per family. If this fails too, a failure is the toolchain's."""


def language_of(file_name: str, languages: tuple[Language, ...]) -> Language | None:
    suffix = os.path.splitext(file_name)[1]
    for spelling in (suffix, suffix.lower()):
        for language in languages:
            if spelling in language.suffixes:
                return language
    return None
