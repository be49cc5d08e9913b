"""Checks on a problem's unit tests."""

from judge.cases.survey import with_only
from judge.errors import some_of
from judge.execution.engine import Client
from judge.grading.schedule import Plan, grade_all
from judge.model.problem import ReadyProblem
from judge.model.result import Verdict
from judge.workflows.verify.findings import Kind, Verification


def check_tests(client: Client, ready: ReadyProblem, found: Verification) -> None:
    """An empty submission should fail. The reference is held to passing with the other solutions."""
    if not ready.problem.tools.reference:
        found.pass_over("there is no reference, so it is not known whether the tests can be passed")
    [result] = grade_all(client, ready, [with_only(ready.problem, b"", "an empty submission")], Plan(group_stops=False))
    passed = [case.name for case in result.cases if case.verdict is Verdict.AC]
    if result.verdict is Verdict.AC:
        found.fault(Kind.WEAK_CASES, "an empty submission passes every test")
    elif passed:
        found.warnings.append(f"an empty submission passes these tests: {some_of(passed)}")
