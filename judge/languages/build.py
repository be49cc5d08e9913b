"""The build cache: each program is laid out, and compiled, once, in a folder named for all that goes into it."""

from __future__ import annotations

import codecs
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.errors import CompileError, JudgeError
from judge.files import content, storage
from judge.languages import commands, toolchain
from judge.languages.toolchain import Toolchain
from judge.model import MIB, Language, Limits, Program, Run
from judge.sandbox.process import Command, Policy

LAYOUT_VERSION = 1
BUILD_LIMITS = Limits(60.0, 2048 * MIB, 8 * MIB, scratch=512 * MIB)
MESSAGE_BYTES = 3000
NEARLY_FULL = 64 * MIB
RunOnce = Callable[[Command, Policy], Run]


class Built(NamedTuple):
    program: Program
    """As laid out, which may have renamed its entry."""
    toolchain: Toolchain
    folder: str


class Builder:
    """Shared by all workers of one judge."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._toolchains: dict[Language, Toolchain] = {}
        self._built: dict[tuple[str, Language], Built | str] = {}
        self._locks: dict[object, threading.Lock] = {}

    def toolchain(self, language: Language) -> Toolchain:
        with self._locks.setdefault(language, threading.Lock()):
            if language not in self._toolchains:
                self._toolchains[language] = toolchain.find(language)
            return self._toolchains[language]

    def build(self, program: Program, run: RunOnce) -> Built:
        if program.defect:
            raise CompileError(program.defect)
        name = program.digest, program.language
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._built:
                try:
                    self._built[name] = _build(
                        _as_required(program), self.toolchain(program.language), self.folder, run
                    )
                except CompileError as error:
                    self._built[name] = str(error)
        if isinstance(built := self._built[name], str):
            raise CompileError(built)
        return built


def _as_required(program: Program) -> Program:
    """Give files the names and bytes that a fussy compiler or shell demands."""
    family = program.language.family
    if family not in ("java", "go", "shell"):
        return program
    from judge.languages import java

    files, entry = {}, program.entry
    for name, source in program.files:
        wanted = name
        if family == "java" and name.lower().endswith(".java"):
            source = source.removeprefix(codecs.BOM_UTF8)
            wanted = java.required_name(name, source)
        elif family == "go" and len(program.files) == 1:
            wanted = "main.go"  # a name such as a_test.go means something to Go
        elif family == "shell" and name == program.entry:
            source = source.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        if wanted != name and (wanted in files or wanted in dict(program.files)):
            wanted = name
        files[wanted] = source
        entry = wanted if name == program.entry else entry
    return program._replace(files=tuple(files.items()), entry=entry)


def _build(program: Program, tools: Toolchain, builds: Path, run: RunOnce) -> Built:
    language = program.language
    name = content.key(LAYOUT_VERSION, program.digest, language.build, language.environment, tools.identity)
    folder = builds / name
    if not folder.is_dir():
        with storage.new_folder(folder) as staging:
            for file_name, source in program.files:
                (staging / file_name).parent.mkdir(parents=True, exist_ok=True)
                content.save(source, staging / file_name, 0o755)
            _compile(program, tools, staging, run)
    return Built(program, tools, str(folder))


def _compile(program: Program, tools: Toolchain, folder: Path, run: RunOnce) -> None:
    language = program.language
    writable = [str(folder)]
    if any("{cache}" in word for word in (*language.build, *(value for _, value in language.environment))):
        writable.append(str(storage.cache_folder() / "compilers" / content.key(language.name)))
        os.makedirs(writable[-1], exist_ok=True)
    command = commands.build_command(program, tools, str(folder), writable[-1], BUILD_LIMITS)
    if not command:
        return
    seconds = BUILD_LIMITS.time_s
    done = run(command, Policy(BUILD_LIMITS, seconds, 2 * seconds, tuple(writable), forks=not command.script))
    if done.status or done.stopped:
        disk = os.statvfs(folder)
        if disk.f_bavail * disk.f_frsize < NEARLY_FULL and "No space left" in content.excerpt(done.stdout, MIB):
            raise JudgeError(f"cannot build in {folder.parent}: no space left on device")
        said = content.excerpt(done.stdout, MESSAGE_BYTES).replace(f"{folder}/", "").strip()
        if done.stopped:
            said = f"the compiler was stopped at its {done.stopped} limit\n{said}".strip()
        raise CompileError(said or f"the compiler ended with status {done.status}")
    if language.family == "java":
        from judge.languages import java

        (folder / commands.MAIN_CLASS_FILE).write_text(java.main_class(folder, program.entry), encoding="utf-8")
    for made in folder.iterdir() if language.build else ():
        made.chmod(0o755)  # a confined compiler cannot
