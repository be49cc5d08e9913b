"""Putting an output to a case's checkers."""

import os
import re

from msgspec.structs import replace

from judge.checkers.comparison import ACCEPTED, compare
from judge.checkers.finding import captures
from judge.checkers.protocols import protocol_of
from judge.checkers.protocols.base import Breach, as_number
from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.trusted import failure_of, run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.model.case import Case
from judge.model.checking import CheckerProgram, Comparison, Figure, Judgement
from judge.model.program import Program
from judge.model.run import Invocation, Limits, Run


def check(worker: Worker, case: Case, output: Data, limits: Limits) -> Judgement:
    """All of the case's checkers must accept; the last has the say on the score. Raises JudgeError if one fails."""
    judgement = ACCEPTED
    for checker in case.checking.checkers:
        if isinstance(checker, Comparison):
            judgement = _compared(worker, case, output, checker, limits)
        else:
            set_desk(worker, case)
            judgement = consult(worker, checker, case, output, limits)
        if not judgement.accepted:
            break
    return judgement


def _compared(worker: Worker, case: Case, output: Data, rule: Comparison, limits: Limits) -> Judgement:
    if rule.by_value:
        from judge.checkers.values import compare_values  # noqa: PLC0415 (it is slow to load)

        return compare_values(case.input, output, case.answer, rule)
    if not rule.find:
        return compare(output, case.answer, rule)
    judgement = compare(*captures(worker, rule.find, output, case.answer, limits), rule)
    return replace(judgement, message=re.sub(r"^line", "match", judgement.message).replace("the output", "the matches"))


def set_desk(worker: Worker, case: Case) -> str:
    """The desk, with the case's input and answer; and its arguments, if it has any, one a line in `args`."""
    words = b"".join(os.fsencode(word) + b"\n" for word in case.invocation.args)
    return worker.workspace.set_desk(input=case.input, answer=case.answer, **({"args": words} if words else {}))


def consult(worker: Worker, checker: CheckerProgram, case: Case, output: Data, limits: Limits) -> Judgement:
    """Run a checker program at a desk that holds the input and the answer already."""
    desk = worker.workspace.desk
    invocation = Invocation(stdin=protocol_of(checker).present(output, desk), files=case.invocation.files)
    policy = policies.at_desk(limits)
    run = run_own(worker, "checker", at_desk(checker, desk), invocation, policy=policy, any_exit_code=True)
    return judgement_of("checker", checker, run, desk, limits)


def at_desk(checker: CheckerProgram, desk: str) -> Program:
    """Its program, with the protocol's arguments before its own."""
    return replace(checker.program, args=protocol_of(checker).arguments(desk) + checker.program.args)


def judgement_of(role: str, checker: CheckerProgram, run: Run, desk: str, limits: Limits) -> Judgement:
    """What a finished checker or interactor says. Raises JudgeError if it failed, or broke its protocol."""
    try:
        judgement = None if run.stopped or run.status < 0 else protocol_of(checker).judgement(run, desk)
        if judgement is None:
            raise failure_of(role, checker.program, run, limits)
        return replace(judgement, figure=_figure(run)) if run.stdout and judgement.accepted else judgement
    except Breach as breach:
        raise JudgeError(f"the {role} {checker.program.name} {breach}") from None


def _figure(run: Run) -> Figure | None:
    found = re.search(r"^figure +(\S+) +(\S+)(?: +(\S+))?\s*$", content.excerpt(run.stdout, 4096), re.MULTILINE)
    if not found:
        return None
    return Figure(name=found[1], value=as_number(found[2]), best=as_number(found[3]) if found[3] else None)
