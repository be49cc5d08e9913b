"""`grade`: named solutions on every case, always run afresh."""

from collections.abc import Sequence
from pathlib import Path

from judge.execution.engine import Client
from judge.files.paths import AnyPath
from judge.model.result import Report
from judge.programs import submissions
from judge.workflows.assessment import assess, joined, open_problems, plan_for
from judge.workflows.request import Request


def grade(client: Client, problem: AnyPath, solutions: Sequence[Path], request: Request) -> Report:
    """A result per problem and solution, in the order given. Raises InputError, or NoSandbox."""
    problems = open_problems(client, problem, solutions, request)
    fields = [
        submissions.named(one, solutions, several=len(problems) > 1, own_by_name=not request.for_students)
        for one in problems
    ]
    plan = plan_for(request)
    return joined([assess(client, one, field, request, plan) for one, field in zip(problems, fields, strict=True)])
