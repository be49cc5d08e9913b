"""`solve` and `show`: the reference's answer to one input, and one case with a solution's attempt at it."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec.structs import replace

from judge.cases import intake, making
from judge.cases.arrangement import matching
from judge.cases.preparation import prepare
from judge.errors import CompileError, InputError
from judge.execution.engine import Client
from judge.execution.trusted import failure_of, run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.grading.attempts import deciding_attempts
from judge.grading.job import Attempt, job_for
from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.run import Invocation
from judge.model.units import counted

USAGE_ERROR = 2


def solve(client: Client, problem: Problem, given: Path | bytes, label: str, args: tuple[str, ...] = ()) -> Data:
    """The reference's output for a person's file, or its bytes. Raises InputError or JudgeError."""
    reference = problem.tools.reference
    if not reference or problem.checking.interactor or problem.checking.suite:
        raise InputError(f"{problem.name} has no reference that can answer an input alone")

    def work(worker: Worker) -> Data:
        path = given if isinstance(given, Path) else Path(worker.workspace.new_path())
        if isinstance(given, bytes):
            content.save(given, path)
        invocation = Invocation(stdin=intake.read_input(worker, problem, path, label), args=args)
        policy = making.reference_policy(problem)
        run = run_own(worker, "reference", reference, invocation, policy=policy, any_exit_code=True)
        if run.status == USAGE_ERROR and args:
            raise InputError(f"the reference refused its arguments:\n{run.stderr.strip()}")
        if run.status:
            raise failure_of("reference", reference, run, problem.own_limits)
        return run.stdout

    return client.do(work)


def find_case(client: Client, problem: Problem, name: str, progress: Progress = no_progress) -> Case:
    """The one case that a name or a file stands for. A file need not be among the problem's. Raises InputError."""
    if os.path.isfile(name):
        drafts = [draft for draft in problem.drafts if os.path.samefile(draft.label, name)]
        if not drafts:
            return client.do(lambda worker: intake.case_from(worker, problem, Path(name)))
    else:
        drafts = [draft for draft in problem.drafts if draft.name == name]
    if drafts:  # the other cases need not be made
        home, tools = replace(problem.home, generated=None), replace(problem.tools, generators=())
        return prepare(client, replace(problem, drafts=(drafts[0],), home=home, tools=tools)).ready.cases[0]
    found = matching(prepare(client, problem, progress).ready, name)
    if len(found) > 1:
        raise InputError(f"{name} could be {counted(len(found), 'case')}, such as {found[0].name} and {found[1].name}")
    return found[0]


def attempt_on(client: Client, problem: Problem, program: Program, case: Case) -> Attempt:
    """How a solution does on a case, with all of its output. Raises InputError if it does not compile."""
    try:
        return client.do(lambda worker: deciding_attempts(worker, job_for(problem, program, case)))[0]
    except CompileError as error:
        raise InputError(f"{program.path}: does not compile:\n{error}") from None
