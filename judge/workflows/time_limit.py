"""Time limits that follow from how long accepted solutions take."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution.engine import Executor
from judge.grading.schedule import Plan, grade_all
from judge.model.problem import ReadyProblem, TimeRule, is_selected
from judge.model.result import Verdict
from judge.model.units import time_text

MEASURING_LIMIT_S = 30.0


def limit_from(slowest_s: float, rule: TimeRule) -> float:
    """The least multiple of the rule's resolution that leaves this run its margin."""
    steps = math.ceil(round(slowest_s * rule.accepted_factor / rule.resolution_s, 6))
    return round(max(1, steps) * rule.resolution_s, 6)


def arithmetic(slowest_s: float, rule: TimeRule) -> str:
    """How `limit_from` comes about, in words."""
    product = f"{time_text(slowest_s)} x {rule.accepted_factor:g} = {time_text(slowest_s * rule.accepted_factor)}"
    return f"{product}, rounded up to a multiple of {rule.resolution_s:g} s"


def settled(executor: Executor, ready: ReadyProblem, plan: Plan) -> ReadyProblem:
    """The problem with a final time limit, and a note on it if it had to be measured. Raises JudgeError.

    The measurements go on record (the plan's, if it has one), so the limit is found once and then stays put.
    """
    problem, rule = ready.problem, ready.problem.time_rule
    if not rule.derive:
        return ready
    if slowest := max(_accepted_times(executor, ready, plan), default=None):
        slowest_s, name = slowest
        limit_s = limit_from(slowest_s, rule)
        note = f"the time limit of {time_text(limit_s)} follows from {name}: {arithmetic(slowest_s, rule)}"
    else:
        limit_s = problem.limits.time_s
        note = f"no time limit is given and no accepted submission runs here; it is taken as {time_text(limit_s)}"
    return replace(ready, problem=replace(problem.with_time_limit(limit_s), notes=(*problem.notes, note)))


def _accepted_times(executor: Executor, ready: ReadyProblem, plan: Plan) -> Iterator[tuple[float, str]]:
    from judge.grading.record import Record  # noqa: PLC0415 (SQLite is slow to load, and `grade` rarely needs it)

    patterns: dict[str, list[str]] = {}
    for name, pattern in ready.problem.time_rule.basis:
        patterns.setdefault(name, []).append(pattern)
    programs = [solution.program for solution in ready.problem.solutions if solution.program.name in patterns]
    with contextlib.nullcontext(plan.record) if plan.record else Record() as record:
        measuring = Plan(
            stop_at=frozenset({Verdict.TLE}),
            confirm_timeouts=False,
            record=record,
            progress=lambda _, done, total: plan.progress("finding the time limit", done, total),
        )
        results = grade_all(executor, ready.with_time_limit(MEASURING_LIMIT_S), programs, measuring)
    for program, result in zip(programs, results, strict=True):
        if failure := result.first_judge_error:  # a limit from only some of the cases could be too low
            raise JudgeError(f"cannot find the time limit: {program.name} on {failure.name}: {failure.message}")
        for case in result.cases:
            is_measured = case.verdict not in (Verdict.TLE, Verdict.SKIP)
            if is_measured and any(is_selected(pattern, case.name) for pattern in patterns[program.name]):
                yield case.cpu_s / program.language.time_multiplier, program.name
