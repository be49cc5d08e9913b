"""Whether the limits lie well clear of both the good solutions and the slow ones."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.execution.engine import Client
from judge.grading.attempts import grade_job
from judge.grading.job import job_for
from judge.grading.schedule import Plan, grade_all
from judge.model.case import Case
from judge.model.problem import ReadyProblem, Solution
from judge.model.program import Program
from judge.model.result import Result, Verdict
from judge.model.units import MIB, size_text, time_text
from judge.workflows import time_limit
from judge.workflows.verify.findings import Kind, Verification

FULLEST_MEMORY = 0.9
TOO_COSTLY = frozenset({Verdict.TLE, Verdict.MLE})
Graded = tuple[Solution, Result]


class _Timing(Struct, frozen=True, kw_only=True):
    seconds: float
    """Less the language's multiplier."""
    case: Case
    program: Program


def check_margins(client: Client, ready: ReadyProblem, found: Verification, graded: Sequence[Graded]) -> None:
    """Also suggests a time limit."""
    accepted = [
        (solution, result)
        for solution, result in graded
        if 0 < result.passed == len(result.cases)
        and not (_is_meant_slow(solution) or any(expected.partial for expected in solution.expectations))
    ]
    if accepted:
        _check_accepted(client, ready, found, accepted)
    for solution, result in graded:
        if _is_meant_slow(solution) and result.verdict is Verdict.TLE:
            _check_slow(client, ready, found, solution.program, result)


def _is_meant_slow(solution: Solution) -> bool:
    wanted = (expected.overall or expected.required for expected in solution.expectations)
    return any(Verdict.TLE in verdicts and verdicts.isdisjoint({Verdict.AC, Verdict.WA}) for verdicts in wanted)


def _complain(found: Verification, kind: Kind, message: str) -> None:
    if found.problem.demands.limits_fit_this_machine:
        found.fault(kind, message)
    else:
        found.warnings.append(message)


def _slowest(client: Client, ready: ReadyProblem, accepted: Sequence[Graded]) -> _Timing:
    """A run that seems too slow is timed again alone, since its neighbours may have been the cause."""
    problem = ready.problem
    timings = [
        _Timing(seconds=run.cpu_s / solution.program.language.time_multiplier, case=case, program=solution.program)
        for solution, result in accepted
        for case, run in zip(ready.cases, result.cases, strict=True)
    ]
    slowest = None
    for timing in sorted(timings, key=lambda timing: -timing.seconds):
        if slowest and timing.seconds <= slowest.seconds:
            break
        if timing.seconds * problem.time_rule.accepted_factor > problem.limits.time_s:
            [again] = client.submit(grade_job, job_for(problem, timing.program, timing.case)).result()
            if again.verdict is Verdict.AC:
                seconds = again.cpu_s / timing.program.language.time_multiplier
                timing = replace(timing, seconds=min(timing.seconds, seconds))
        if not slowest or timing.seconds > slowest.seconds:
            slowest = timing
    assert slowest
    return slowest


def _check_accepted(client: Client, ready: ReadyProblem, found: Verification, accepted: Sequence[Graded]) -> None:
    rule, limits = ready.problem.time_rule, ready.problem.limits
    slowest = _slowest(client, ready, accepted)
    seconds, name, case = slowest.seconds, slowest.program.name, slowest.case.name
    found.suggested_limit_s = time_limit.limit_from(seconds, rule)
    found.timing += [
        f"slowest accepted run: {time_text(seconds)}, {name} on {case}",
        f"suggested time limit: at least {time_text(found.suggested_limit_s)} ({time_limit.arithmetic(seconds, rule)})",
    ]
    if seconds * rule.accepted_factor > limits.time_s:
        need = f"the limit of {time_text(limits.time_s)} should be {rule.accepted_factor:g} times that"
        _complain(found, Kind.TIGHT_LIMIT, f"{name} takes {time_text(seconds)} on {case}; {need}")
    fullest = max((result for _, result in accepted), key=lambda result: result.memory_mib)
    if fullest.memory_mib * MIB > FULLEST_MEMORY * limits.memory:
        used = f"{size_text(fullest.memory_mib * MIB)} of the {size_text(limits.memory)} limit"
        _complain(found, Kind.TIGHT_LIMIT, f"{fullest.solution} uses {used}")


def _check_slow(client: Client, ready: ReadyProblem, found: Verification, program: Program, result: Result) -> None:
    factor = ready.problem.time_rule.too_slow_factor
    open_cases = {case.name for case in result.cases if case.verdict in (Verdict.TLE, Verdict.SKIP)}
    longer = ready.only(open_cases).with_time_limit(ready.problem.limits.time_s * factor)
    [again] = grade_all(client, longer, [program], Plan(stop_at=TOO_COSTLY, group_stops=False, confirm_timeouts=False))
    needed = f"{factor:g} x {time_text(result.limits.time_s)} = {time_text(again.limits.time_s)}"
    if any(case.verdict in TOO_COSTLY for case in again.cases):
        found.timing.append(f"{result.solution} still fails with {needed}")
    else:
        most = time_text(again.worst_s / factor)
        message = f"{result.solution} is meant to time out, but needs only {time_text(again.worst_s)}, under {needed}"
        _complain(found, Kind.LOOSE_LIMIT, f"{message}; lower the limit to {most}, or add a harder case")
