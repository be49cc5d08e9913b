"""Laying a program out and compiling it, once, in a cached folder named for all that goes into it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.errors import CompileError, JudgeError
from judge.files import cache, content, paths, storage
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.languages.toolchain import Built, Toolchain
from judge.model.program import Program
from judge.model.run import Limits, Run
from judge.model.units import MIB
from judge.sandbox.interface import Command, Policy

LAYOUT_VERSION = 2
BUILD_LIMITS = Limits(time_s=60.0, memory=2048 * MIB, output=8 * MIB, scratch=512 * MIB)
MESSAGE_BYTES = 3000
NEARLY_FULL = 64 * MIB
_MACHINE_TROUBLE = r"(?i)signal|killed|terminated|memory|allocate|resource|open files|no space|quota|input/output"
"""A compiler's driver reports the death of a helper only in words. A program that forges them gains a second build."""

RunOnce = Callable[[Command, Policy], Run]


class UnsureFailure(CompileError):
    """A build failed twice in a way that the machine, rather than the source, may have caused."""


def build(program: Program, tools: Toolchain, builds: Path, run: RunOnce) -> Built:
    """The program's build under `builds`, made if it is missing or damaged. Raises CompileError or JudgeError."""
    program, language = laid_out(program), program.language
    name = content.key(LAYOUT_VERSION, program.digest, language.build, language.environment, tools.identity)
    built = Built(program=program, toolchain=tools, folder=str(builds / name))
    if not cache.is_intact(builds / name):
        try:
            _build_afresh(built, run)
        except UnsureFailure:
            _build_afresh(built, run)
    return built


def laid_out(program: Program) -> Program:
    """The program with the names and bytes that its tool demands."""
    conventions, given = conventions_of(program.language), dict(program.files)
    files, entry = conventions.extra_files(program), program.entry
    for name, source in program.files:
        wanted = name
        if name == program.entry or language_of(name, [program.language]):
            wanted, source = conventions.as_required(program, name, source)
        if wanted != name and (wanted in files or wanted in given):
            wanted = name
        files[wanted] = source
        if name == program.entry:
            entry = wanted
    if files == given:
        return program
    return Program.of(files, name=program.name, language=program.language, entry=entry)


def _build_afresh(built: Built, run: RunOnce) -> None:
    conventions = conventions_of(built.program.language)
    with cache.sealing(Path(built.folder)) as folder:
        storage.lay(folder, built.program.files, 0o755)
        staged = replace(built, folder=str(folder))
        if command := conventions.build_command(staged, BUILD_LIMITS):
            # The judge's own script, and a problem's, have no use for a hidden file's size.
            trusted = bool(command.script) or conventions.starts_processes
            seconds = BUILD_LIMITS.time_s
            done = run(command, Policy(limits=BUILD_LIMITS, cpu_s=seconds, wall_s=2 * seconds, trusted=trusted))
            if done.status or done.stopped:
                raise _failure(done, staged)
            conventions.finish_build(staged)
            _make_movable(folder)


def _failure(done: Run, staged: Built) -> Exception:
    everything = content.excerpt(done.stdout, MIB)
    disk = os.statvfs(staged.folder)
    if disk.f_bavail * disk.f_frsize < NEARLY_FULL and "No space left" in everything:
        return JudgeError(f"cannot build in {os.path.dirname(staged.folder)}: no space left on device")
    said = content.excerpt(done.stdout, MESSAGE_BYTES).replace(f"{staged.folder}/", "").strip()
    if done.stopped:
        return CompileError(f"the compiler was stopped at its {done.stopped} limit\n{said}".strip())
    if done.status < 0 or done.interrupted or not said:
        return UnsureFailure(f"the compiler {done.ending}\n{said}".strip())
    return UnsureFailure(said) if re.search(_MACHINE_TROUBLE, everything) else CompileError(said)


def _make_movable(folder: Path) -> None:
    """Set the modes that a confined compiler cannot, and keep links good when the folder is renamed."""
    for _, entry in paths.everything_under(folder):
        if not entry.is_symlink():
            os.chmod(entry, 0o755)
        elif paths.is_within(target := os.readlink(entry), str(folder)):
            os.unlink(entry)
            os.symlink(os.path.relpath(target, os.path.dirname(entry)), entry)
