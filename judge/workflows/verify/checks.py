"""All the checks of a problem, in order."""

from __future__ import annotations

from collections.abc import Sequence

from judge.cases.preparation import InvalidInput, prepare
from judge.errors import InputError, JudgeError
from judge.execution.engine import Client
from judge.grading.schedule import Plan, grade_all
from judge.model.problem import Problem, ReadyProblem, Solution
from judge.model.progress import Progress, no_progress
from judge.model.result import Result
from judge.workflows import time_limit
from judge.workflows.verify import answers, inputs, unit_tests
from judge.workflows.verify.expectations import faults_of
from judge.workflows.verify.findings import Kind, Verification
from judge.workflows.verify.margins import TOO_COSTLY, check_margins


def verify(client: Client, problem: Problem, progress: Progress = no_progress) -> Verification:
    """Never raises for the problem's sake: what goes wrong with it is a fault."""
    client.engine.sandbox.require()
    found = Verification(problem)
    for message in problem.demands.missing:
        found.fault(Kind.MISSING_CASE, message)
    if problem.only_under:
        found.warnings.append(f"the whole problem is verified, not only {problem.only_under}")
    try:
        progress(f"validating {problem.name}", 0, None)
        valid = inputs.without_invalid(client, found)
        if valid.drafts or valid.tools.generators or not found.faults:
            _check_the_rest(client, found, prepare(client, valid, progress).ready, progress)
    except InvalidInput as error:
        found.fault(Kind.INVALID_INPUT, str(error))
    except JudgeError as error:
        found.fault(Kind.PROGRAM_FAILED, str(error))
    except InputError as error:
        found.fault(Kind.MISSING_CASE, str(error))
    found.warnings += found.problem.notes
    return found


def _check_the_rest(client: Client, found: Verification, ready: ReadyProblem, progress: Progress) -> None:
    name = ready.problem.name
    found.ready, found.problem = ready, ready.problem
    progress(f"checking {name}", 0, None)
    inputs.check_duplicates(ready, found)
    inputs.check_points(ready, found)
    inputs.check_generators(client, ready, found)
    if ready.problem.checking.judges_one_output:
        answers.check_answers(client, ready, found)
        answers.check_checker(client, ready, found)
        answers.check_examples(client, ready, found)
    elif ready.problem.checking.suite:
        unit_tests.check_tests(client, ready, found)
    elif any(example.output is not None for example in ready.problem.demands.examples):
        found.pass_over("the examples of valid and invalid output are not checked: no output is judged by itself here")

    ready = time_limit.settled(client, ready, Plan(progress=progress))
    found.ready, found.problem = ready, ready.problem
    solutions = [solution for solution in ready.problem.solutions if _runs_here(client, found, solution)]
    if not solutions:
        found.pass_over("there is no solution to try the cases and limits with")
    found.results = grade_own(client, ready, solutions, progress)
    graded = list(zip(solutions, found.results, strict=True))
    for solution, result in graded:
        found.faults += faults_of(ready.problem, solution, result)
    progress(f"checking the limits of {name}", 0, None)
    check_margins(client, ready, found, graded)


def _runs_here(client: Client, found: Verification, solution: Solution) -> bool:
    try:
        client.setting.builds.toolchain(solution.program.language)
    except JudgeError as error:
        found.pass_over(f"{solution.program.name} is not checked: {error}")
        return False
    return True


def grade_own(
    client: Client, ready: ReadyProblem, solutions: Sequence[Solution], progress: Progress = no_progress
) -> list[Result]:
    """A solution stops at its first time-out, unless its later cases can matter to what is expected."""
    follows_scoring = ready.problem.demands.verdicts_follow_scoring
    expectations = [expected for solution in solutions for expected in solution.expectations]
    needs_all = any(expected.cases or expected.points or expected.partial for expected in expectations)
    is_per_case = any(expected.permitted or expected.required for expected in expectations)
    stop_at = frozenset() if needs_all or (follows_scoring and ready.problem.scoring.weighted) else TOO_COSTLY
    plan = Plan(stop_at=stop_at, group_stops=follows_scoring and not is_per_case, progress=progress)
    return grade_all(client, ready, [solution.program for solution in solutions], plan)
