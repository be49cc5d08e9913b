"""Holding a result to what is expected of its solution."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from judge.model.problem import Expectation, Problem, Solution, is_selected
from judge.model.result import CaseResult, Result, Verdict
from judge.workflows.verify.findings import Fault, Kind

SCORE_SLACK = 1e-6


def faults_of(problem: Problem, solution: Solution, result: Result) -> Iterator[Fault]:
    """One for each expectation that the result breaks."""
    if result.judge_failed:
        failure = result.first_judge_error
        cause = f"on {failure.name}, {failure.message}" if failure else result.message
        yield Fault(kind=Kind.PROGRAM_FAILED, message=f"{result.solution}: {cause}")
        return
    passed_all = bool(result.cases) and result.passed == len(result.cases)
    for expected in solution.expectations:
        broken = (
            _broken_overall(expected, result) or _broken_on_cases(expected, result) or _broken_points(expected, result)
        )
        if not broken:
            continue
        message = f"{result.solution} {broken}"
        if not passed_all or Verdict.AC in (expected.overall or expected.required or {Verdict.AC}):
            yield Fault(kind=Kind.UNEXPECTED_VERDICT, message=message)
            continue
        if problem.tools.generators:
            command = shlex.join(["judge", "stress", problem.name, result.path, "--save"])
            message += f". The cases are too weak to catch it; look for one that does: {command}"
        yield Fault(kind=Kind.WEAK_CASES, message=message)


def _either(verdicts: frozenset[Verdict]) -> str:
    """A package's verdicts all allow OLE, for want of one of its own."""
    return " or ".join(verdict for verdict in Verdict if verdict in (verdicts - {Verdict.OLE} or verdicts))


def _got(case: CaseResult) -> str:
    return f"{case.verdict} on {case.name}: {case.message}".strip(": ")


def _broken_overall(expected: Expectation, result: Result) -> str | None:
    if not result.cases and result.verdict not in expected.overall:
        return f"got {result.verdict}: {result.message}"
    if expected.overall and result.verdict not in expected.overall:
        failure = result.first_failure if result.verdict is not Verdict.AC else None
        return f"should get {_either(expected.overall)}, but got {_got(failure) if failure else result.verdict}"
    return None


def _broken_on_cases(expected: Expectation, result: Result) -> str | None:
    cases = [
        case for case in result.cases if case.verdict is not Verdict.SKIP and is_selected(expected.cases, case.name)
    ]
    for case in cases:
        if expected.permitted and case.verdict not in expected.permitted:
            return f"may get only {_either(expected.permitted)}, but got {_got(case)}"
    if cases and expected.required and not any(case.verdict in expected.required for case in cases):
        example = f" such as {cases[0].name}" if expected.cases else ""
        return f"should get {_either(expected.required)} on some case{example}, but never does"
    if expected.message and not any(expected.message in case.message for case in cases):
        return f"should draw the message {expected.message!r}, but never does"
    return None


def _broken_points(expected: Expectation, result: Result) -> str | None:
    if expected.partial and result.score == 100 and result.passed == len(result.cases) and result.points:
        return "should get part of the points, but got all"
    if not expected.points:
        return None
    low, high = expected.points
    of_groups = [group.points for group in result.groups if re.fullmatch(expected.cases, group.name)]
    for points in of_groups if expected.cases else [result.points]:
        if points is not None and not low - SCORE_SLACK <= points <= high + SCORE_SLACK:
            wanted = f"{low:g}" if high == low else f"{low:g} to {high:g}"
            return f"should get {wanted} points, but got {points:g}"
    return None
