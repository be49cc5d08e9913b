"""What the record holds of some solutions on one problem. All that could change a result is in its keys."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution import machine
from judge.execution.engine import Executor
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.job import limits_for
from judge.languages import conventions_of
from judge.model.case import Case
from judge.model.checking import Checker, CheckerProgram
from judge.model.problem import ReadyProblem
from judge.model.program import Language, Program
from judge.model.result import CaseResult, Verdict
from judge.sandbox.spawner import hard_limits

if TYPE_CHECKING:
    from judge.grading.record import Record

BUILD = "build"
"""The case key under which a compile error is recorded."""
_Needs = tuple[Language, tuple[str, ...]]
"""A language, and the installed packages that a program in it asks for."""
_DECODER = msgspec.json.Decoder(CaseResult)
_CHECKSUM_DIGITS = 8


class Ledger:
    """Solutions and cases are known by their places in the lists that it was made with."""

    def __init__(self, record: Record, executor: Executor, ready: ReadyProblem, programs: Sequence[Program]) -> None:
        self._record, self._cases = record, ready.cases
        self._case_keys = [_case_key(case) for case in ready.cases]
        judges = {program.digest: program for case in ready.cases for program in case.checking.programs}
        judges_need = [_needs(program) for program in judges.values()]
        each_needs = [_needs(program) for program in programs]
        machines = executor.everywhere(surroundings, (*{*judges_need, *each_needs},))
        self._settings = [
            content.key(
                program.digest,
                program.args,
                program.manner,
                sorted({keys[one] for keys in machines for one in (needs, *judges_need)}),
                limits_for(ready.problem, program),
                ready.problem.own_limits,
                executor.local.engine.sandbox.confines,
            )
            for program, needs in zip(programs, each_needs, strict=True)
        ]

    def recall(self, solution: int, rounds: int) -> tuple[CaseResult | None, list[tuple[int, int, CaseResult]]]:
        """A solution's compile error; and its results, each with its round and its case's place."""
        rows = self._record.recall(self._settings[solution])
        results = []
        for round_number in range(rounds if rows else 0):
            for index, case in enumerate(self._cases):
                if result := _decoded(rows.get(f"{self._case_keys[index]}/{round_number}".encode())):
                    results.append(
                        (round_number, index, replace(result, name=case.name, group=case.group, reused=True))
                    )
        return _decoded(rows.get(BUILD.encode())), results

    def keep(self, solution: int, round_number: int, index: int, result: CaseResult) -> None:
        """Record a case's result, unless it is a JE."""
        self._keep(solution, f"{self._case_keys[index]}/{round_number}", result)

    def keep_build_failure(self, solution: int, result: CaseResult) -> None:
        """Record why a solution was not built, unless that is a JE."""
        self._keep(solution, BUILD, result)

    def _keep(self, solution: int, case_key: str, result: CaseResult) -> None:
        if result.verdict is not Verdict.JE:
            message = result.message.encode(errors="backslashreplace").decode()  # a path in it may be no UTF-8
            body = msgspec.json.encode(replace(result, name="", group="", message=message))
            self._record.keep(self._settings[solution], case_key, (_checksum(body) + body).decode())


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)


def _decoded(row: object) -> CaseResult | None:
    """None if it is missing or damaged."""
    if not isinstance(row, bytes) or row[:_CHECKSUM_DIGITS] != _checksum(body := row[_CHECKSUM_DIGITS:]) or not body:
        return None
    return _DECODER.decode(body)


def _needs(program: Program) -> _Needs:
    return program.language, conventions_of(program.language).packages(program)


def _case_key(case: Case) -> str:
    def described(checker: Checker | None) -> object:
        if isinstance(checker, CheckerProgram):
            return checker.program.digest, checker.program.args, checker.protocol
        return checker

    checking = case.checking
    judges = [described(checker) for checker in (checking.interactor, *checking.checkers)]
    if suite := checking.suite:
        judges += [suite.program.digest, suite.submit, suite.one_process, suite.liberties, case.defect]
    return content.key(case.invocation.key(), content.identity(case.answer), judges, checking.passes)


def surroundings(worker: Worker, all_needs: tuple[_Needs, ...]) -> dict[_Needs, str]:
    """For each language and its packages: a key for them, this machine and this judge's own code."""
    common = machine.code_digest(), sys.version, machine.processor(), hard_limits()
    keys = {}
    for needs in all_needs:
        try:
            keys[needs] = content.key(common, worker.setting.builds.installed(*needs))
        except JudgeError:
            keys[needs] = "missing"
    return keys
