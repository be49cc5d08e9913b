"""`judge grade`"""

import functools
import os
import shlex
from pathlib import Path

from msgspec.structs import replace

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.model.result import CaseResult, Result, Verdict
from judge.workflows.grade import grade


def add_arguments(parser: Parser) -> None:
    """PROBLEM SOLUTION..."""
    options.add_problem(parser)
    parser.add_path("solutions", metavar="SOLUTION", help="a file, or a folder that is one program", nargs="+")
    options.add_grading(parser)
    parser.add_flag("--watch", "grade again whenever a solution or the problem changes")


def run(session: Session) -> int:
    """Fine only if every solution is accepted."""
    if session.arguments.watch:
        from judge.cli.watch import watch  # noqa: PLC0415 (watchfiles is slow to load)

        return watch(session, _grade_once)
    return _grade_once(session)


def _grade_once(session: Session) -> int:
    arguments = session.arguments

    def rerun(result: Result, case: CaseResult) -> str:
        is_one_of_several = "," in arguments.problem and not os.path.exists(arguments.problem)
        problem = result.problem if is_one_of_several else arguments.problem
        return shlex.join(["judge", "grade", problem, result.path, f"--case={case.name}", *session.repeated_options()])

    workflow = functools.partial(
        grade, session.engine.client(), arguments.problem, list(map(Path, arguments.solutions))
    )
    report = session.publish(workflow, replace(session.style(), rerun=rerun))
    if report.judge_failed:
        return Status.OUR_FAULT
    return Status.FINE if all(result.verdict is Verdict.AC for result in report.results) else Status.FOUND
