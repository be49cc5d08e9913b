"""All the checks of a problem, in order."""

from __future__ import annotations

from collections.abc import Sequence

from judge.cases import preparation as generation
from judge.errors import InputError, JudgeError
from judge.execution.engine import Pool
from judge.grading.schedule import Options, grade_all
from judge.model import Problem, Progress, Result, Solution, no_progress
from judge.workflows import time_limit as timing
from judge.workflows.verify import answers, inputs
from judge.workflows.verify.expectations import faults_of
from judge.workflows.verify.findings import Verification
from judge.workflows.verify.margins import TOO_COSTLY, check_margins


def verify(pool: Pool, problem: Problem, progress: Progress = no_progress) -> Verification:
    found = Verification(problem)
    try:
        progress(f"validating {problem.name}", 0, None)
        valid = inputs.without_invalid(pool, found)
        if valid.cases or valid.generators or not found.faults:
            _check_the_rest(pool, found, valid, progress)
    except generation.InvalidInput as error:
        found.fault("invalid-input", str(error))
    except JudgeError as error:
        found.fault("program-failed", str(error))
    except InputError as error:
        found.fault("missing-case", str(error))
    found.warnings += found.problem.notes
    return found


def _check_the_rest(pool: Pool, found: Verification, problem: Problem, progress: Progress) -> None:
    found.problem = generation.prepare(pool, problem, progress).problem
    progress(f"checking {problem.name}", 0, None)
    inputs.check_duplicates(found)
    inputs.check_points(found)
    inputs.check_generators(pool, found)
    answers.check_answers(pool, found)
    answers.check_checker(pool, found)
    answers.check_probes(pool, found)
    if found.problem.time_rule.derive:
        found.problem = timing.with_derived_limit(pool, found.problem, progress)
    solutions = [solution for solution in problem.solutions if _runs_here(pool, found, solution)]
    if not solutions:
        found.warnings.append("there is no solution to try the cases and limits with")
    found.results = grade_own(pool, found.problem, solutions, progress)
    graded = list(zip(solutions, found.results, strict=True))
    for solution, result in graded:
        found.faults += faults_of(found.problem, solution, result)
    progress(f"checking the limits of {problem.name}", 0, None)
    check_margins(pool, found, graded)


def _runs_here(pool: Pool, found: Verification, solution: Solution) -> bool:
    try:
        pool.workshop.builder.toolchain(solution.program.language)
    except JudgeError as error:
        found.warnings.append(f"{solution.program.name} is not checked: {error}")
        return False
    return True


def grade_own(
    pool: Pool, problem: Problem, solutions: Sequence[Solution], progress: Progress = no_progress
) -> list[Result]:
    """A solution stops at its first time-out, unless its later cases can matter to what is expected."""
    expectations = [expected for solution in solutions for expected in solution.expectations]
    needs_all = any(expected.cases or expected.points or expected.partial for expected in expectations)
    per_case = any(expected.permitted or expected.required for expected in expectations)
    stop_at = frozenset() if needs_all or (problem.scoring and problem.weighted) else TOO_COSTLY
    options = Options(stop_at, group_stops=bool(problem.scoring) and not per_case, progress=progress)
    return grade_all(pool, problem, [solution.program for solution in solutions], options)
