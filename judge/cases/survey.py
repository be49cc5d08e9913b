"""Finding a problem's unit tests, by running them once on its reference. What that shows is cached."""

from __future__ import annotations

import contextlib
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.checkers.unit_tests import Sitting, TestRun
from judge.errors import JudgeError, some_of
from judge.execution import machine, policies
from judge.execution.engine import Client
from judge.execution.trusted import blamed_on_problem
from judge.execution.worker import Worker
from judge.files import cache, content
from judge.model.case import Draft
from judge.model.checking import Suite, TestFile
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.run import Invocation, Limits
from judge.programs.fitting import fitted

ONE_PROCESS = "tests_can_be_read_and_faked"
_ANYTHING = b"""class Anything(Exception):
    def __init__(self, *arguments, **keywords): pass
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    return Anything
"""
"""Stands in for a missing reference: any name can be imported from it."""


class _Test(Struct, frozen=True, kw_only=True):
    name: str
    source: str
    defect: str = ""


class _Survey(Struct, frozen=True, kw_only=True):
    tests: list[_Test]
    skipped: list[str]
    liberties: tuple[str, ...] | None


def drafts_of_tests(client: Client, problem: Problem) -> tuple[list[Draft], list[str]]:
    """A draft per test, in order; and notes. Raises JudgeError if a file cannot be imported, or has no test."""
    suite = problem.checking.suite
    assert suite
    surveys = client.map(lambda worker, file: _cached_survey(worker, problem, suite, file), suite.files)
    drafts, notes = [], []
    for file, survey in zip(suite.files, surveys, strict=True):
        group = Path(file.path).stem
        checking = replace(problem.checking, suite=replace(suite, liberties=survey.liberties))
        for test in survey.tests:
            invocation = Invocation(stdin=test.source.encode(), args=(file.path, test.name), files=file.laid)
            name = f"{group}/{test.name}"
            drafts.append(Draft(name=name, group=group, invocation=invocation, checking=checking, defect=test.defect))
        if survey.skipped:
            notes.append(
                f"in {file.path}, these are skipped or meant to fail, so they are not cases: {some_of(survey.skipped)}"
            )
    return drafts, notes


def with_only(problem: Problem, source: bytes, name: str) -> Program:
    """A solution of a problem with tests, each of whose files holds this source."""
    suite = problem.checking.suite
    assert suite
    entry = next(file for file in suite.submit if file.endswith(".py"))
    files = {file: source if file.endswith(".py") else b"" for file in suite.submit}
    return fitted(Program.of(files, name=name, language=suite.program.language, entry=entry), problem.admission)


def _cached_survey(worker: Worker, problem: Problem, suite: Suite, file: TestFile) -> _Survey:
    program = problem.tools.reference or with_only(problem, _ANYTHING, "a stand-in for the reference")
    installed = [worker.setting.builds.installed_for(one) for one in (program, suite.program)]
    parts = program.digest, program.manner, suite.program.digest, suite.submit, suite.one_process, file.path
    limits = _limits(problem)
    key = content.key(
        parts, Invocation(files=file.laid).key(), installed, limits, worker.sandbox.confines, machine.code_digest()
    )
    if kept := cache.recall("answers", key):
        return msgspec.json.decode(content.read(kept), type=_Survey)
    with blamed_on_problem("reference", program):
        survey = _survey(worker, problem, suite, file, program)
    if not any(test.defect for test in survey.tests):  # a failure may be the machine's
        cache.keep("answers", key, msgspec.json.encode(survey))
    return survey


def _limits(problem: Problem) -> Limits:
    """The stand-in fails every test, and may loop in some, so it is given no more than a solution."""
    return replace(problem.own_limits, scratch=problem.limits.scratch) if problem.tools.reference else problem.limits


def _survey(worker: Worker, problem: Problem, suite: Suite, file: TestFile, program: Program) -> _Survey:
    limits = _limits(problem)
    policy = policies.for_solution(limits)
    sitting = Sitting(worker, suite, file, program, is_survey=True)
    outcomes = dict(sitting.outcomes(None, policy, problem.own_limits))
    skipped = [name for name, outcome in outcomes.items() if outcome.report.outcome == "skipped"]
    failures = {name: one for name, one in outcomes.items() if not one.is_pass(limits) and name not in skipped}
    has_reference = problem.tools.reference is not None

    passed_together: list[str] = []
    if has_reference and (failures or sitting.failed_import) and not suite.one_process:
        together = Sitting(worker, replace(suite, one_process=True), file, program)
        passed_together = [
            name for name, one in together.outcomes(None, policy, problem.own_limits) if one.is_pass(limits)
        ]
    if failed := sitting.failed_import:
        advice = _across(file.path) if passed_together else "" if has_reference else "\nGive the problem a reference."
        if passed_together and failed.report.message.startswith("ModuleNotFoundError"):
            advice = f"\nTo let solutions import a module too, put a copy in {Path(file.path).stem}.files/."
        raise JudgeError(f"{file.path} cannot be imported with {program.name}: {_said(failed)}{advice}")
    if len(skipped) == len(outcomes):
        raise JudgeError(f"{file.path} has no tests that run")
    again = Sitting(worker, suite, file, program, is_survey=True)
    with contextlib.closing(again.outcomes(None, policy, problem.own_limits)) as second_run:
        next(second_run, None)
    if changed := sitting.sources.keys() ^ again.sources.keys():
        raise JudgeError(
            f"the tests of {file.path} have other names in each run, such as {min(changed)}; give them ids"
        )

    def defect(name: str) -> str:
        if not has_reference or name not in failures:
            return ""
        return (
            f"the reference fails this test: {_said(failures[name])}{_across('It') if name in passed_together else ''}"
        )

    tests = [
        _Test(name=name, source=source, defect=defect(name))
        for name, source in sitting.sources.items()
        if name not in skipped
    ]
    liberties = sorted({liberty for outcome in outcomes.values() for liberty in outcome.report.liberties})
    return _Survey(tests=tests, skipped=skipped, liberties=tuple(liberties) if has_reference else None)


def _across(subject: str) -> str:
    return (
        f"\n{subject} works in one process, so it needs something that cannot cross between two."
        f" Change it, or set `{ONE_PROCESS}: true`."
    )


def _said(outcome: TestRun) -> str:
    if outcome.run.stopped:
        return f"it was stopped at its {outcome.run.stopped} limit"
    return f"{outcome.report.message}\n{outcome.run.stderr}".strip()
