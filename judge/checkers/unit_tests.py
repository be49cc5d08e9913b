"""Running a file of unit tests on a solution: the tests in one process, and the solution in another."""

from __future__ import annotations

import contextlib
import json
import os
import socket
from collections.abc import Generator, Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.trusted import blamed_on_problem, failure_of
from judge.execution.worker import Worker
from judge.model.checking import Suite, TestFile
from judge.model.program import Program
from judge.model.run import DEFAULT_OUTPUT, Invocation, Limits, Run
from judge.model.units import MIB
from judge.sandbox.interface import Policy
from judge.sandbox.process import Process, wait

SHARED_SCRATCH = 64 * MIB
"""Tests and solutions pass files to each other, so their folder is always writable."""
TESTERS_PATIENCE = 100
"""The solution's limits end a test. The tests' own process has this many times an own program's time for them all."""
LEAVING_S = 0.5
MAX_REPORT_BYTES = 32 * MIB


class Instructions(Struct, frozen=True, kw_only=True):
    """What the tests' process is to do."""

    file: str
    tests: list[str] | None
    """None for all that there are."""
    submit: tuple[str, ...]
    one_process: bool
    liberties: tuple[str, ...] | None
    output_limit: int
    is_survey: bool


class Bulletin(Struct, frozen=True, kw_only=True):
    """What the tests' process says: once when it has started, once after the import, and once after each test."""

    outcome: Literal["passed", "failed", "raised", "skipped", "deserted", "forged", "flooded"] = "passed"
    name: str = ""
    message: str = ""
    output: str = ""
    stderr: str = ""
    liberties: tuple[str, ...] = ()
    tests: dict[str, str] = {}
    """After the import: the name of each test, and in a survey its source."""


class TestRun(Struct, frozen=True, kw_only=True):
    """How one test went, and what the solution used on it."""

    report: Bulletin
    run: Run

    def is_pass(self, limits: Limits) -> bool:
        """Whether it passed, and within these limits."""
        run = self.run
        is_within = run.cpu_s <= limits.time_s and run.memory <= limits.memory and not (run.stopped or run.status)
        return self.report.outcome == "passed" and is_within


class Sitting:
    """One solution on one file of tests. After a test that ends either process, both are started again."""

    def __init__(
        self, worker: Worker, suite: Suite, file: TestFile, program: Program, *, is_survey: bool = False
    ) -> None:
        self.worker, self.suite, self.file, self.program, self.is_survey = worker, suite, file, program, is_survey
        self.sources: dict[str, str] = {}
        """Once a survey has imported the file: each test's."""
        self.failed_import: TestRun | None = None

    def outcomes(
        self, names: Sequence[str] | None, policy: Policy, own_limits: Limits
    ) -> Generator[tuple[str, TestRun], None, None]:
        """Each of these tests once, or else all that the file has. Raises CompileError or JudgeError."""
        limits = replace(policy.limits, scratch=max(policy.limits.scratch, SHARED_SCRATCH))
        policy = replace(policy, limits=limits, has_laps=True)
        left = None if names is None else list(names)
        while left is None or left:
            with contextlib.ExitStack() as stack:
                pair = self._started(stack, left, policy, own_limits)
                imported = pair.next_outcome()
                if not imported.is_pass(limits):
                    self.failed_import = imported
                    yield from ((name, imported) for name in left or ())
                    return
                if left is None:
                    self.sources = imported.report.tests
                    left = list(self.sources)
                missing = Bulletin(outcome="failed", message="with this solution, the file has no such test")
                yield from (
                    (name, replace(imported, report=missing)) for name in left if name not in imported.report.tests
                )
                wanted = set(left)
                left = [name for name in imported.report.tests if name in wanted]
                while left and not pair.has_ended:
                    outcome = pair.next_outcome()
                    yield left.pop(left.index(outcome.report.name) if outcome.report.name in left else 0), outcome

    def _started(
        self, stack: contextlib.ExitStack, names: list[str] | None, policy: Policy, own_limits: Limits
    ) -> _Pair:
        worker, suite, invocation = self.worker, self.suite, Invocation(files=self.file.laid)
        ours, reports = map(stack.enter_context, socket.socketpair())
        testers_end, solutions_end = map(stack.enter_context, socket.socketpair())
        if suite.one_process:
            tester = worker.start(
                self._with_tests(), invocation, policy=policy, stdin=testers_end.fileno(), stdout=reports.fileno()
            )
        else:
            worker.build(self.program)
            patient = policies.for_own(replace(own_limits, time_s=own_limits.time_s * TESTERS_PATIENCE))
            with blamed_on_problem("program of", suite.program):
                tester = worker.start(
                    suite.program,
                    Invocation(),
                    policy=replace(patient, visits=True),
                    stdin=testers_end.fileno(),
                    stdout=reports.fileno(),
                )
        pair = _Pair(ours, stack.enter_context(tester))
        stack.callback(pair.end)
        reports.close()
        testers_end.close()
        if pair.next_report() is None:
            raise failure_of("program of", suite.program, tester.result(), own_limits)
        if not suite.one_process:  # only now, so that it is not charged for the tests' start
            pair.solution = worker.start(self.program, invocation, policy=policy, stdin=solutions_end.fileno())
            stack.enter_context(pair.solution)
            stack.callback(pair.end)
        solutions_end.close()
        pair.first_word = Instructions(
            file=self.file.path,
            tests=names,
            submit=suite.submit,
            one_process=suite.one_process,
            liberties=suite.liberties,
            output_limit=policy.limits.output or DEFAULT_OUTPUT,
            is_survey=self.is_survey,
        )
        return pair

    def _with_tests(self) -> Program:
        """The solution with this file of tests and its helpers, but no other file of tests."""
        others = {file.path for file in self.suite.files} - {self.file.path}
        laid = {name: source for name, source in self.suite.program.files if name not in others}
        # pytest would have run beside the tests, so that is where they look for their data.
        home = os.path.dirname(self.file.path)
        beside = {os.path.relpath(name, home): data for name, data in laid.items() if name.startswith(f"{home}/")}
        laid |= {name: data for name, data in beside.items() if not name.endswith(".py")}
        return replace(self.program.overlaid(laid), manner=replace(self.program.manner, role="tester"))


class _Pair:
    """The two processes, which may be one."""

    def __init__(self, channel: socket.socket, tester: Process) -> None:
        self.channel, self.tester, self.solution = channel, tester, tester
        self.first_word: Instructions | None = None
        self.has_ended = False
        self._received = bytearray()

    def next_report(self) -> Bulletin | None:
        """None if either process ends first, or the report is nonsense."""
        processes = {self.tester, self.solution}
        while not self._received.endswith(b"\n"):
            if any(process.run for process in processes) or len(self._received) > MAX_REPORT_BYTES:
                return None
            wait(*processes, until=self.channel.fileno())
            try:
                chunk = self.channel.recv(MIB, socket.MSG_DONTWAIT)
            except BlockingIOError:
                continue
            except ConnectionResetError:
                chunk = b""
            if not chunk:
                wait(*(process for process in processes if not process.run), seconds=LEAVING_S)
                return None
            self._received += chunk
        line, self._received = self._received, bytearray()
        try:
            return msgspec.json.decode(line, type=Bulletin)
        except (msgspec.DecodeError, RecursionError):
            return None

    def next_outcome(self) -> TestRun:
        """Let the tests go on to their next report, and measure the solution up to it."""
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):  # which `next_report` finds too
            self.channel.sendall(json.dumps(msgspec.to_builtins(self.first_word)).encode() + b"\n")
        self.first_word = None
        report, solution = self.next_report(), self.solution
        if report and report.outcome == "deserted" and not solution.run:
            wait(solution, seconds=LEAVING_S)
        run = solution.end_lap()
        self.has_ended = not report or report.outcome in ("deserted", "forged", "flooded") or solution.run is not None
        if not report or (solution.run and report.outcome == "passed"):
            report = Bulletin(outcome="deserted", message="its process ended in the middle of the test")
            if self.tester.run and not solution.run:
                report = replace(report, message=f"the tests' process {self.tester.run.ending} on what it was given")
                run = replace(run, status=self.tester.run.status if self.tester.run.interrupted else 0)
        return TestRun(
            report=report, run=replace(run, stdout=report.output.encode(), stderr=report.stderr + run.stderr)
        )

    def end(self) -> None:
        """Stop both, and keep their launchers for the next run."""
        for process in {self.tester, self.solution}:
            if process.launcher.alive:
                with contextlib.suppress(JudgeError):  # the job was cancelled
                    process.stop()
                    process.result()
