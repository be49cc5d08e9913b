"""A worker builds and runs programs, one at a time, through launchers of its own."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import signal
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path

from judge.errors import CompileError, JudgeError
from judge.execution.gate import Gate
from judge.files import content, storage
from judge.files.content import Data
from judge.languages import commands
from judge.languages.build import Builder, Built
from judge.languages.table import SAMPLES
from judge.model import OWN_LIMITS, Language, Limits, Program, Run, Stop
from judge.model.units import size_text
from judge.programs import assembly as programs
from judge.sandbox import streams
from judge.sandbox.linux import confinement
from judge.sandbox.process import Command, Launcher, Policy, Process
from judge.sandbox.roots import Roots

OVERTIME = 1.2
"""A solution may run on this far past its limit, to tell a borderline run from a clear failure."""
LAUNCHERS_KEPT = 6
_PACKAGE = os.path.realpath(os.path.dirname(os.path.dirname(__file__)))


class Role(Enum):
    SOLUTION = "solution"
    TALKING = "talking"
    """A solution paired with an interactor."""
    OWN = "own"
    """A problem's reference, generator, validator and the like."""
    AT_DESK = "at desk"
    """The same, given files: it may read and write the worker's desk."""


class Workshop:
    """What the workers of one judge share."""

    def __init__(self, sandbox: bool, roots: Roots | None = None, keep_builds: bool = True) -> None:
        self.roots = roots or Roots()
        self.sandbox = sandbox
        if not keep_builds:
            os.makedirs(self.roots.work_folder, 0o700, exist_ok=True)
        self.builder = Builder((storage.cache_folder() if keep_builds else Path(self.roots.work_folder)) / "builds")
        self.gate = Gate()
        self.hidden = frozenset({_PACKAGE, str(storage.cache_folder())})
        self.sound_languages: set[Language] = set()
        self.sleepers: set[str] = set()
        """Programs that ran out the wall clock even with the machine to themselves."""
        self.hangs: dict[object, str] = {}

    def hide(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        """Keep these from programs, even where they lie inside a runtime's folders."""
        # Workers start their launchers afresh when this is another set, so keep it unless it grows.
        if more := {os.path.realpath(path) for path in paths} - self.hidden:
            self.hidden |= more


class Worker:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self._launchers: dict[object, Launcher] = {}
        self._folders: dict[str, str] = {}
        self._hidden = workshop.hidden

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()

    @staticmethod
    @functools.cache
    def machine() -> str:
        """The kind of processor: times from different kinds cannot be compared."""
        with contextlib.suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as description:
            facts = dict(re.findall(r"^(\S[^\t:]*)\s*: (.*)", description.read(4096), re.MULTILINE))
            if "model name" in facts:
                return f"{facts['model name']} (family {facts.get('cpu family')}, model {facts.get('model')})"
            return f"{os.uname().machine} (part {facts.get('CPU part')})"
        return f"{os.uname().sysname} on {os.uname().machine}"

    def new_path(self) -> str:
        os.makedirs(self.workshop.roots.work_folder, 0o700, exist_ok=True)
        return os.path.join(self.workshop.roots.work_folder, storage.unique_name())

    def _folder(self, purpose: str) -> str:
        if purpose not in self._folders:
            path = self.new_path()
            os.mkdir(path)
            self._folders[purpose] = path
        return self._folders[purpose]

    def desk(self, **files: Data) -> str:
        """The desk, holding these files and an empty folder `feedback`."""
        desk = self._folder("desk")
        _empty(desk, keep="feedback")
        os.makedirs(f"{desk}/feedback", exist_ok=True)
        for name, data in files.items():
            content.save(data, f"{desk}/{name}")
        return desk

    def build(self, program: Program) -> Built:
        if self.workshop.sandbox:
            confinement.require()
        try:
            return self.workshop.builder.build(program, self._run_once)
        except CompileError:
            if not program.defect:
                self.test_toolchain(program.language)
            raise

    def forks_scripts(self, program: Program) -> bool:
        python = self.workshop.builder.toolchain(program.language).python
        return bool(python and python.forkable)

    def test_toolchain(self, language: Language) -> None:
        """Raise JudgeError unless a trivial program builds and runs, so that none is blamed for the machine."""
        if language.family not in SAMPLES or language in self.workshop.sound_languages:
            return
        name, source = SAMPLES[language.family]
        sample = programs.assemble(name, language, name, {name: source.encode()})
        try:
            self.workshop.builder.build(sample, self._run_once)
        except CompileError as error:
            raise JudgeError(f"the {language.name} toolchain cannot build even a trivial program:\n{error}") from None
        run = self.run(sample, b"", OWN_LIMITS)
        if run.status or content.read(run.stdout).strip() != b"1":
            said = run.stderr or content.excerpt(run.stdout)
            raise JudgeError(f"the {language.name} runtime cannot run even a trivial program:\n{said}".strip())
        self.workshop.sound_languages.add(language)

    def _open_launcher(self, command: Command, policy: Policy) -> Launcher:
        hidden = None
        if self.workshop.sandbox:
            # Any installed copy of the judge holds the examples' references and answers.
            copies = (path for path in command.runtime if path.endswith("-packages"))
            hidden = self.workshop.hidden | {os.path.realpath(f"{site}/judge") for site in copies}
        return Launcher(self.workshop.roots, command, policy, hidden)

    def _run_once(self, command: Command, policy: Policy) -> Run:
        launcher = self._open_launcher(command, policy)
        with (
            contextlib.closing(launcher),
            self.stdin(b"") as stdin,
            Process(launcher, stdin, self.new_path, merge_stderr=True) as process,
        ):
            return process.result()

    def launcher(self, program: Program, limits: Limits, role: Role, trap_allocation: bool = True) -> Launcher:
        if self._hidden is not self.workshop.hidden:
            self._hidden = self.workshop.hidden
            self.close()
        name = program.digest, program.language, limits, role, trap_allocation
        launcher = self._launchers.pop(name, None)
        if not (launcher and launcher.alive):
            launcher = self._open_launcher(*self._plan(self.build(program), limits, role, trap_allocation))
        self._launchers[name] = launcher
        if len(self._launchers) > LAUNCHERS_KEPT:
            self._launchers.pop(next(iter(self._launchers))).close()
        if limits.scratch:
            _lay_data_files(program, launcher.policy.writable[0])
        return launcher

    def _plan(self, built: Built, limits: Limits, role: Role, trap_allocation: bool) -> tuple[Command, Policy]:
        command = commands.run_command(built.program, built.toolchain, built.folder, limits)
        if role in (Role.OWN, Role.AT_DESK):
            writable = (self._folder("desk"),) if role is Role.AT_DESK else ()
            forks = built.program.language.family == "shell"
            return command, Policy(limits, limits.time_s, limits.time_s + 1, writable, forks)
        policy = Policy(
            limits,
            limits.time_s * OVERTIME,
            2 * limits.time_s + 1,
            trap_allocation=trap_allocation,
            talks=role is Role.TALKING,
        )
        if limits.scratch:
            scratch = self._folder("scratch")
            return command._replace(folder=scratch), policy._replace(writable=(scratch,))
        return command, policy

    @contextlib.contextmanager
    def stdin(self, data: Data) -> Iterator[int]:
        descriptor = streams.input_descriptor(data, not self.workshop.sandbox, self.new_path)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def run(
        self,
        program: Program,
        data: Data,
        limits: Limits,
        role: Role = Role.OWN,
        args: tuple[str, ...] = (),
        seed: int | None = None,
        trap_allocation: bool = True,
    ) -> Run:
        launcher = self.launcher(program, limits, role, trap_allocation)
        with (
            self.stdin(data) as stdin,
            Process(launcher, stdin, self.new_path, program.args + args, seed) as process,
        ):
            return process.result()

    def run_own(
        self,
        job: str,
        program: Program,
        data: Data,
        limits: Limits,
        role: Role = Role.OWN,
        args: tuple[str, ...] = (),
        seed: int | None = None,
        any_exit_code: bool = False,
    ) -> Run:
        """Run one of a problem's programs, and raise a JudgeError if it fails."""
        with own_build(job, program):
            run = self.run(program, data, limits, role, args, seed)
        if run.stopped or run.status < 0 or (run.status and not any_exit_code):
            raise failure_of(job, program, run, limits)
        return run


@contextlib.contextmanager
def own_build(job: str, program: Program) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        raise JudgeError(f"the {job} {program.name} does not compile:\n{error}") from None


class Hang(JudgeError):
    """A problem's program ran out of time, so trying it on more cases would take very long."""


def failure_of(job: str, program: Program, run: Run, limits: Limits) -> JudgeError:
    hung = run.stopped in (Stop.CPU, Stop.WALL)
    if hung:
        what = f"did not finish within {limits.time_s:g} s (own_time_limit)"
    elif run.stopped is Stop.MEMORY:
        what = f"used more than {size_text(limits.memory)} (own_memory_limit)"
    elif run.stopped:
        what = f"was stopped at its {run.stopped} limit"
    else:
        what = ending(run.status)
    return (Hang if hung else JudgeError)(f"the {job} {program.name} {what}\n{run.stderr}".strip())


def ending(status: int) -> str:
    if status >= 0:
        return f"exited with code {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _lay_data_files(program: Program, scratch: str) -> None:
    """It is the working folder, where a program looks for the files that came with it."""
    _empty(scratch)
    for name, data in program.files:
        if name != program.entry and not name.endswith(program.language.suffixes):
            os.makedirs(os.path.dirname(f"{scratch}/{name}"), exist_ok=True)
            content.save(data, f"{scratch}/{name}")


def _empty(folder: str, keep: str = "") -> None:
    for entry in os.scandir(folder):
        if not entry.is_dir(follow_symlinks=False):
            os.unlink(entry.path)
        elif entry.name == keep:
            _empty(entry.path)
        else:
            storage.remove_tree(entry.path)
            if os.path.lexists(entry.path):
                raise JudgeError(f"could not clear {entry.path}")
