"""Filling a language's command templates in for one program."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from judge.languages import imports
from judge.languages.table import PYTHON, language_of
from judge.languages.toolchain import Toolchain
from judge.model import MIB, Limits, Program
from judge.sandbox.process import Command

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Script

PLACEHOLDER = re.compile(r"\{(\w+)(?:\*([\d.]+))?\}")
SIZES = ("memory_mib", "heap_mib", "stack_mib")
PLACEHOLDERS = (
    *("tool", "home", "folder", "entry", "sources", "executable", "main_class", "cache"),
    *SIZES,
)
EXECUTABLE, CODE_FILE, MAIN_CLASS_FILE = ".program", ".code", ".main-class"
_DEFINES_MAIN = re.compile(rb"^(?:int|signed|int32_t|func)[ \t]+main[ \t]*\(", re.MULTILINE)
_PYTHON_COMPILER = os.path.join(os.path.dirname(__file__), "python_compile.py")
_LARGEST_THREAD_STACK_MIB = 1024
_RUNTIME_MIB = 48
"""What a virtual machine needs beside its heap."""


def _fill(template: Iterable[str], values: dict[str, str], sources: list[str]) -> list[str]:
    def value(match: re.Match[str]) -> str:
        return str(max(1, int(float(values[match[1]]) * float(match[2])))) if match[2] else values[match[1]]

    return [word for part in template for word in (sources if part == "{sources}" else [PLACEHOLDER.sub(value, part)])]


def _command(
    template: Iterable[str], program: Program, toolchain: Toolchain, folder: str, limits: Limits, **more: str
) -> Command:
    memory_mib = limits.memory // MIB
    values = {
        "tool": toolchain.tool,
        "home": toolchain.home,
        "folder": folder,
        "entry": os.path.join(folder, program.entry),
        "executable": os.path.join(folder, EXECUTABLE),
        "main_class": "",
        "cache": folder,
        "sources": "",
        "memory_mib": str(max(memory_mib, 16)),
        "heap_mib": str(max(memory_mib * 9 // 10 - _RUNTIME_MIB, 16)),
        "stack_mib": str(min(max(memory_mib, 1), _LARGEST_THREAD_STACK_MIB)),
    } | more
    argv = _fill(template, values, _sources(program))
    environment = tuple((name, _fill([text], values, [])[0]) for name, text in program.language.environment)
    return Command(tuple(argv), folder, toolchain.runtime, (folder,), environment)


def _sources(program: Program) -> list[str]:
    """What to hand the compiler: not a second main, what another file includes, or Go's other packages and tests."""
    language = program.language
    names = [
        name
        for name, source in program.files
        if name == program.entry or (language_of(name, (language,)) and not _DEFINES_MAIN.search(source))
    ]
    if language.family == "c":
        included = {name for _, source in program.files for name in imports.wanted_files(source, "c")}
        names = [name for name in names if name == program.entry or name not in included]
    elif language.family == "go":
        beside = os.path.dirname(program.entry)
        names = [name for name in names if os.path.dirname(name) == beside and not name.endswith("_test.go")]
    return [name if name[0].isalnum() else f"./{name}" for name in names]


def build_command(program: Program, toolchain: Toolchain, folder: str, cache: str, limits: Limits) -> Command | None:
    language = program.language
    if language.build:
        entry = program.entry if program.entry[0].isalnum() else f"./{program.entry}"
        command = _command(language.build, program, toolchain, folder, limits, cache=cache, entry=entry)
        return command._replace(runtime=(*toolchain.runtime, *toolchain.build_tools))
    if language.family != "python":
        return None
    modules = [name for name, _ in program.files if name.endswith(".py") and name != program.entry]
    argv = (_PYTHON_COMPILER, program.entry, CODE_FILE, *modules)
    command = Command((toolchain.tool, "-I", *argv), folder, toolchain.runtime, (_PYTHON_COMPILER,))
    return _forked(command, argv, toolchain, "", [])


def run_command(program: Program, toolchain: Toolchain, folder: str, limits: Limits) -> Command:
    language = program.language
    main_class = ""
    if language.family == "java":
        with open(os.path.join(folder, MAIN_CLASS_FILE), encoding="utf-8") as file:
            main_class = file.read()
    command = _command(language.run, program, toolchain, folder, limits, main_class=main_class)
    if language.family == "shell":
        return command._replace(runtime=(*toolchain.runtime, *toolchain.build_tools))
    # A launcher has loaded standard modules already, so a program that replaces one needs a new interpreter.
    usual = language.family == "python" and language.run == PYTHON.run and not language.build
    if usual and not imports.shadows_a_module(program) and not _sets_up_python(program):
        code_file = os.path.join(folder, CODE_FILE)
        return _forked(command, command.argv[-1:], toolchain, code_file, imports.preloads(program))
    return command


def _sets_up_python(program: Program) -> bool:
    return any(name.startswith("PYTHON") for name, _ in program.language.environment)


def _forked(
    command: Command, argv: tuple[str, ...], toolchain: Toolchain, code_file: str, preload: list[str]
) -> Command:
    python = toolchain.python
    if not (python and python.forkable):
        return command
    script: Script = {
        "code_file": code_file,
        "path": list(python.path),
        "prefix": python.prefix,
        "preload": preload,
    }
    return command._replace(argv=argv, script=script, interpreter=toolchain.tool)
