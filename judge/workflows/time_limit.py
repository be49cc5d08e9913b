"""Time limits that follow from how long accepted solutions take."""

from __future__ import annotations

import math
import re

from judge.execution.engine import Executor
from judge.grading.record import recording
from judge.grading.schedule import Options, grade_all
from judge.model import Problem, Progress, TimeRule, Verdict
from judge.model.units import time_text

MEASURING_LIMIT_S = 30.0


def limit_from(slowest_s: float, rule: TimeRule) -> float:
    steps = math.ceil(round(slowest_s * rule.accepted_factor / rule.resolution_s, 6))
    return round(max(1, steps) * rule.resolution_s, 6)


def arithmetic(slowest_s: float, rule: TimeRule) -> str:
    product = f"{time_text(slowest_s)} x {rule.accepted_factor:g} = {time_text(slowest_s * rule.accepted_factor)}"
    return f"{product}, rounded up to a multiple of {rule.resolution_s:g} s"


def with_derived_limit(executor: Executor, problem: Problem, progress: Progress) -> Problem:
    """The measurements go on record, so the limit is found once and then stays put."""
    rule = problem.time_rule
    scopes = {name: [cases for other, cases in rule.basis if other == name] for name, _ in rule.basis}
    programs = [solution.program for solution in problem.solutions if solution.program.name in scopes]
    generous = problem._replace(limits=problem.limits._replace(time_s=MEASURING_LIMIT_S))
    options = Options(
        frozenset({Verdict.TLE}),
        confirm_timeouts=False,
        progress=lambda _, done, total: progress("finding the time limit", done, total),
    )
    with recording() as record:
        results = grade_all(executor, generous, programs, options._replace(record=record))
    times = [
        (case.cpu_s / program.language.time_multiplier, result.solution)
        for program, result in zip(programs, results, strict=True)
        for case in result.cases
        if case.verdict not in (Verdict.TLE, Verdict.JE, Verdict.SKIP)
        if any(re.match(cases, case.name) for cases in scopes[result.solution])
    ]
    if times:
        slowest_s, name = max(times)
        limit_s = limit_from(slowest_s, rule)
        note = f"the time limit of {time_text(limit_s)} follows from {name}: {arithmetic(slowest_s, rule)}"
    else:
        limit_s = problem.limits.time_s
        note = f"no time limit is given and no accepted submission runs here; it is taken as {time_text(limit_s)}"
    limits = problem.limits._replace(time_s=limit_s)
    return problem._replace(limits=limits, time_rule=rule._replace(derive=False), notes=(*problem.notes, note))
