"""Holding a result to what is expected of its solution."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from judge.model import CaseResult, Expectation, Problem, Result, Solution, Verdict
from judge.workflows.verify.findings import Fault

SCORE_SLACK = 1e-6


def _either(verdicts: frozenset[Verdict]) -> str:
    """A package's verdicts all allow OLE, for want of one of its own."""
    return " or ".join(verdict for verdict in Verdict if verdict in (verdicts - {Verdict.OLE} or verdicts))


def faults_of(problem: Problem, solution: Solution, result: Result) -> Iterator[Fault]:
    if result.judge_failed:
        failure = result.first_judge_error
        cause = f"on {failure.name}, {failure.message}" if failure else result.message
        yield Fault("program-failed", f"{result.solution}: {cause}")
        return
    for expected in solution.expectations:
        if broken := _broken(expected, result):
            passed_all = bool(result.cases) and result.passed == len(result.cases)
            if passed_all and Verdict.AC not in (expected.overall or expected.required or {Verdict.AC}):
                command = shlex.join(["judge", "stress", problem.name, result.path])
                advice = f". The cases are too weak to catch it; look for one that does: {command} --save"
                yield Fault("weak-cases", f"{result.solution} {broken}" + advice * bool(not problem.scoring))
            else:
                yield Fault("unexpected-verdict", f"{result.solution} {broken}")


def _got(case: CaseResult) -> str:
    return f"{case.verdict} on {case.name}: {case.message}".strip(": ")


def _broken(expected: Expectation, result: Result) -> str | None:
    if not result.cases and result.verdict not in expected.overall:
        return f"got {result.verdict}: {result.message}"
    if expected.overall and result.verdict not in expected.overall:
        failure = result.first_failure if result.verdict is not Verdict.AC else None
        return f"should get {_either(expected.overall)}, but got {_got(failure) if failure else result.verdict}"
    cases = [case for case in result.cases if case.verdict is not Verdict.SKIP and re.match(expected.cases, case.name)]
    for case in cases:
        if expected.permitted and case.verdict not in expected.permitted:
            return f"may get only {_either(expected.permitted)}, but got {_got(case)}"
    if cases and expected.required and not any(case.verdict in expected.required for case in cases):
        example = f" such as {cases[0].name}" * bool(expected.cases)
        return f"should get {_either(expected.required)} on some case{example}, but never does"
    if expected.message and not any(expected.message in case.message for case in cases):
        return f"should draw the message {expected.message!r}, but never does"
    if expected.partial and result.score == 100 and result.passed == len(result.cases) and result.points:
        return "should get part of the points, but got all"
    if expected.points:
        low, high = expected.points
        groups = [
            group.points for group in result.groups if re.fullmatch(expected.cases.removesuffix("(/|$)"), group.name)
        ]
        for points in groups if expected.cases else [result.points]:
            if not low - SCORE_SLACK <= points <= high + SCORE_SLACK:
                return f"should get {low:g}{f' to {high:g}' * (high != low)} points, but got {points:g}"
    return None
