"""A worker builds and runs programs, one at a time."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from judge.execution.builds import Builds
from judge.execution.gate import Gate
from judge.execution.warm import WarmLaunchers
from judge.execution.workspace import Workspace
from judge.files import content
from judge.files.content import Data
from judge.languages import conventions_of
from judge.languages.toolchain import Built
from judge.model.program import Manner, Program
from judge.model.run import DEFAULT_OUTPUT, Invocation, Run, Stop
from judge.sandbox.interface import Command, Policy, Sandbox
from judge.sandbox.process import Process, Start
from judge.sandbox.spawner import Spawner


class Setting(Struct, frozen=True, kw_only=True):
    """What goes with all of one client's jobs."""

    builds: Builds
    secrets: frozenset[str]


class Worker:
    """What a job is given. It belongs to one thread, and has launchers and folders of its own."""

    setting: Setting
    """That of the job at hand."""

    def __init__(self, spawner: Spawner, sandbox: Sandbox, gate: Gate, machine: str = "") -> None:
        self.sandbox, self.gate = sandbox, gate
        self.machine = machine
        """The kind of machine that it is on, if results may come from several."""
        self.workspace = Workspace(spawner.work_folder)
        self.launchers = WarmLaunchers(spawner, sandbox)

    def build(self, program: Program) -> Built:
        """Raises CompileError, or JudgeError if the toolchain is missing."""
        return self.setting.builds.build(program, self._run_once)

    def _run_once(self, command: Command, policy: Policy) -> Run:
        launcher = self.launchers.open(object(), command, policy, self.setting.secrets)
        with (
            contextlib.closing(launcher),
            self._input(b"") as stdin,
            Process(launcher, Start(stdin=stdin, merge_stderr=True), self.workspace.new_path) as process,
        ):
            return process.result()

    def run(self, program: Program, invocation: Invocation, *, policy: Policy) -> Run:
        """Build the program if need be, and run it to its end. Raises CompileError or JudgeError.

        Where its manner names files for them, the input is laid as one, and `stdout` is what the other holds.
        """
        manner, most = program.manner, policy.limits.output or DEFAULT_OUTPUT
        if manner.input_file:
            files = (*invocation.files, (manner.input_file, invocation.stdin))
            invocation = replace(invocation, stdin=b"", files=files)
        if manner.output_file:
            policy = replace(policy, limits=replace(policy.limits, scratch=policy.limits.scratch + most))
        with (
            self._input(invocation.stdin) as stdin,
            self.start(program, invocation, policy=policy, stdin=stdin) as process,
        ):
            run = process.result()
        if not manner.output_file:
            return run
        output = self.workspace.take_output(manner.output_file)
        is_too_much = content.size(output) > most or run.stopped is Stop.SCRATCH
        return replace(run, stdout=output, stopped=Stop.OUTPUT if is_too_much else run.stopped)

    def start(
        self, program: Program, invocation: Invocation, *, policy: Policy, stdin: int, stdout: int | None = None
    ) -> Process:
        """Start the program on these descriptors, in place of the invocation's stdin. Its stdout is else captured."""
        built, laid_bytes = self.build(program), 0
        if invocation.files or policy.limits.scratch:
            built, laid_bytes = self.workspace.copy_build(built, invocation.files, at_desk=policy.uses_desk)
        key = (
            built.program.digest,
            program.language,
            program.manner,
            built.toolchain.identity,
            built.folder,
            policy,
            self.setting.secrets,
        )
        launcher = self.launchers.find(key)
        if launcher is None:
            launcher = self.launchers.open(
                key, self._command(built, program.manner, policy), policy, self.setting.secrets
            )
        args = program.args + invocation.args
        start = Start(stdin=stdin, stdout=stdout, args=args, seed=invocation.seed, laid_bytes=laid_bytes)
        if program.manner.ignores_exit_code:
            start = replace(start, is_crash=conventions_of(program.language).has_crashed)
        return Process(launcher, start, self.workspace.new_path)

    def _command(self, built: Built, manner: Manner, policy: Policy) -> Command:
        built = replace(built, program=replace(built.program, manner=manner))  # a build serves any manner
        command = conventions_of(built.program.language).run_command(built, policy.limits)
        command = replace(command, processes=manner.processes)
        if policy.visits:
            shared = self.workspace.solutions_folder
            return replace(command, folder=shared, writable=(shared,))
        if policy.limits.scratch:
            return replace(command, writable=(built.folder,))
        if policy.uses_desk:
            return replace(command, writable=(self.workspace.desk,))
        return command

    @contextlib.contextmanager
    def _input(self, data: Data) -> Iterator[int]:
        descriptor = self.sandbox.open_input(data, self.workspace.new_path)
        try:
            yield descriptor
        finally:
            os.close(descriptor)
