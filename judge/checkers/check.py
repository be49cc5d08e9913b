"""Putting an output to a problem's checkers."""

from collections.abc import Sequence

from judge.checkers import conventions
from judge.checkers.builtin import ACCEPTED, compare
from judge.execution.worker import Role, Worker
from judge.files import content
from judge.files.content import Data
from judge.model import Checker, CheckerProgram, Comparison, Judgement, Limits


def check(
    worker: Worker, checkers: Sequence[Checker], limits: Limits, given: Data, output: Data, answer: Data
) -> Judgement:
    """All must accept; the last has the say on the score."""
    judgement = ACCEPTED
    for checker in checkers:
        if isinstance(checker, Comparison):
            judgement = compare(output, answer, checker)
        else:
            judgement = consult(worker, checker, limits, worker.desk(input=given, answer=answer), output)
        if not judgement.accepted:
            break
    return judgement


def consult(worker: Worker, checker: CheckerProgram, limits: Limits, desk: str, output: Data) -> Judgement:
    """Run a checker on a desk that holds the input and the answer."""
    if checker.protocol == "testlib":
        content.save(output, f"{desk}/output")
        output = b""
    program = checker.program._replace(args=conventions.arguments(checker, desk) + checker.program.args)
    run = worker.run_own("checker", program, output, limits, Role.AT_DESK, any_exit_code=True)
    return conventions.judgement(checker, run, desk, limits)
