"""Whether the limits lie well clear of both the good solutions and the slow ones."""

from __future__ import annotations

from collections.abc import Sequence

from judge.execution.engine import Pool
from judge.grading.case import grade_case, job_for
from judge.grading.schedule import Options, grade_all
from judge.model import MIB, Problem, Result, Solution, Verdict
from judge.model.units import size_text, time_text
from judge.workflows import time_limit as timing
from judge.workflows.verify.findings import Verification

FULLEST_MEMORY = 0.9
TOO_COSTLY = frozenset({Verdict.TLE, Verdict.MLE})
Graded = tuple[Solution, Result]


def check_margins(pool: Pool, found: Verification, graded: Sequence[Graded]) -> None:
    accepted = [
        (solution, result)
        for solution, result in graded
        if 0 < result.passed == len(result.cases)
        and not (_meant_slow(solution) or any(expected.partial for expected in solution.expectations))
    ]
    if accepted:
        _check_accepted(pool, found, accepted)
    for solution, result in graded:
        if _meant_slow(solution) and result.verdict is Verdict.TLE:
            _check_slow(pool, found, solution, result)


def _meant_slow(solution: Solution) -> bool:
    wanted = (expected.overall or expected.required for expected in solution.expectations)
    return any(Verdict.TLE in verdicts and verdicts.isdisjoint({Verdict.AC, Verdict.WA}) for verdicts in wanted)


def _complain(found: Verification, kind: str, message: str) -> None:
    """A package's limits were set on its contest's machines, and often for PyPy."""
    if found.problem.scoring:
        found.warnings.append(message)
    else:
        found.fault(kind, message)


def _check_accepted(pool: Pool, found: Verification, accepted: Sequence[Graded]) -> None:
    problem, rule, limits = found.problem, found.problem.time_rule, found.problem.limits
    cases = {case.name: case for case in problem.cases}
    runs = [
        (run.cpu_s / solution.program.language.time_multiplier, run.name, solution.program)
        for solution, result in accepted
        for run in result.cases
    ]
    runs.sort(key=lambda run: -run[0])
    slowest = 0.0, "", runs[0][2]
    for seconds, name, program in runs:
        if seconds <= slowest[0]:
            break
        if seconds * rule.accepted_factor > limits.time_s:  # perhaps only because of its neighbours
            again = pool.do(lambda worker: grade_case(worker, job_for(problem, program, cases[name])))  # noqa: B023
            seconds = min(seconds, again.cpu_s / program.language.time_multiplier)
        slowest = max(slowest, (seconds, name, program), key=lambda run: run[0])
    seconds, name, program = slowest
    found.suggested_limit_s = timing.limit_from(seconds, rule)
    found.timing.append(f"slowest accepted run: {time_text(seconds)}, {program.name} on {name}")
    found.timing.append(
        f"suggested time limit: at least {time_text(found.suggested_limit_s)} ({timing.arithmetic(seconds, rule)})"
    )
    if seconds * rule.accepted_factor > limits.time_s:
        need = f"the limit of {time_text(limits.time_s)} should be {rule.accepted_factor:g} times that"
        _complain(found, "tight-limit", f"{program.name} takes {time_text(seconds)} on {name}; {need}")
    fullest = max((result for _, result in accepted), key=lambda result: result.memory_mib)
    if fullest.memory_mib * MIB > FULLEST_MEMORY * limits.memory:
        used = f"{size_text(fullest.memory_mib * MIB)} of the {size_text(limits.memory)} limit"
        _complain(found, "tight-limit", f"{fullest.solution} uses {used}")


def _check_slow(pool: Pool, found: Verification, solution: Solution, result: Result) -> None:
    problem, factor = found.problem, found.problem.time_rule.too_slow_factor
    open_cases = {case.name for case in result.cases if case.verdict in (Verdict.TLE, Verdict.SKIP)}
    longer: Problem = problem._replace(
        limits=problem.limits._replace(time_s=problem.limits.time_s * factor),
        cases=tuple(case for case in problem.cases if case.name in open_cases),
    )
    [again] = grade_all(
        pool, longer, [solution.program], Options(TOO_COSTLY, group_stops=False, confirm_timeouts=False)
    )
    needed = f"{factor:g} x {time_text(result.limits.time_s)} = {time_text(again.limits.time_s)}"
    if any(case.verdict in TOO_COSTLY for case in again.cases):
        found.timing.append(f"{result.solution} still fails with {needed}")
    else:
        most = time_text(again.worst_s / factor)
        message = f"{result.solution} is meant to time out, but needs only {time_text(again.worst_s)}, under {needed}"
        _complain(found, "loose-limit", f"{message}; lower the limit to {most}, or add a harder case")
