"""Filling a language's command templates in for one program."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from judge.files import cache, content
from judge.languages.toolchain import Built
from judge.model.run import Limits
from judge.model.units import MIB
from judge.sandbox.interface import Command

PLACEHOLDER = re.compile(r"\{(\w+)(?:\*([^{}]*))?\}")
"""A name, and perhaps a factor to scale it by."""
SIZES = ("memory_mib", "heap_mib", "stack_mib")
PLACEHOLDERS = ("tool", "home", "folder", "entry", "sources", "executable", "cache", *SIZES)
EXECUTABLE_FILE = ".program"
_LARGEST_THREAD_STACK_MIB = 1024
_RUNTIME_MIB = 48
"""What a virtual machine needs beside its heap."""

Values = Mapping[str, list[str]]
"""The words that each placeholder stands for."""


def words(command: str) -> tuple[str, ...]:
    """A command split as a shell would split it."""
    return tuple(shlex.split(command))


def as_argument(name: str) -> str:
    """A relative file name that no tool can take for an option."""
    return name if name[0].isalnum() else f"./{name}"


def build_command(built: Built, limits: Limits, values: Values) -> Command:
    """The language's `build`. It may write in the build's folder, and in a cache if it names one."""
    language = built.program.language
    writable = [built.folder]
    if any("{cache}" in word for word in (*language.build, *(value for _, value in language.environment))):
        shared = cache.place("compilers", content.key(language.name))
        shared.mkdir(exist_ok=True)
        writable.append(str(shared))
    own = {
        "cache": writable[-1:],
        "entry": [as_argument(built.program.entry)],
        "sources": [as_argument(name) for name in values["sources"]],
    }
    command = _command(language.build, built, limits, {**values, **own})
    runtime = (*command.runtime, *built.toolchain.build_tools)
    return replace(command, runtime=runtime, writable=tuple(writable), forks=True)


def run_command(built: Built, limits: Limits, values: Values) -> Command:
    """The language's `run`."""
    return _command(built.program.language.run, built, limits, values)


def _command(template: Iterable[str], built: Built, limits: Limits, more: Values) -> Command:
    memory_mib = limits.memory // MIB
    values = {
        "tool": [built.toolchain.tool],
        "home": [built.toolchain.home],
        "folder": [built.folder],
        "entry": [os.path.join(built.folder, built.program.entry)],
        "executable": [os.path.join(built.folder, EXECUTABLE_FILE)],
        "cache": [built.folder],
        "memory_mib": [str(max(memory_mib, 16))],
        "heap_mib": [str(max(memory_mib * 9 // 10 - _RUNTIME_MIB, 16))],
        "stack_mib": [str(min(max(memory_mib, 1), _LARGEST_THREAD_STACK_MIB))],
        **more,
    }
    environment = built.program.language.environment
    return Command(
        argv=tuple(word for part in template for word in _filled(part, values)),
        folder=built.folder,
        runtime=built.toolchain.runtime,
        own=(built.folder,),
        environment=tuple((name, " ".join(_filled(text, values))) for name, text in environment),
    )


def _filled(part: str, values: Values) -> list[str]:
    """A placeholder that is a whole word may become several, or none."""
    if (whole := PLACEHOLDER.fullmatch(part)) and not whole[2]:
        return values.get(whole[1], [])

    def value(match: re.Match[str]) -> str:
        text = " ".join(values.get(match[1], []))
        return str(max(1, int(float(text) * float(match[2])))) if match[2] else text

    return [PLACEHOLDER.sub(value, part)]
