"""One input put to a solution."""

from __future__ import annotations

import math

from msgspec import Struct

from judge.cases import making
from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.grading.attempts import deciding_attempts
from judge.grading.job import job_for
from judge.model.problem import Generator, Problem
from judge.model.program import Program
from judge.model.result import Cause, Verdict


class Finding(Struct, frozen=True, kw_only=True):
    """An input, and all of what a solution did with it."""

    verdict: Verdict
    message: str
    cause: Cause | None = None
    status: int = 0
    input: bytes = b""
    answer: bytes = b""
    output: bytes = b""
    stderr: str = ""
    cpu_s: float = 0.0


class Trial(Struct, frozen=True, kw_only=True):
    """The job of trying a solution on what a generator makes of a seed."""

    problem: Problem
    program: Program
    generator: Generator
    seed: int
    number: int
    slower_than_s: float = math.inf
    """An accepted run that takes longer is a finding too."""


def examine(
    worker: Worker,
    problem: Problem,
    program: Program,
    given: Data,
    *,
    slower_than_s: float = math.inf,
    confirm_timeouts: bool = True,
) -> Finding | None:
    """None if the solution is accepted, and is quick enough. Raises JudgeError if the reference fails."""
    case = making.case_on(worker, problem, given)
    [attempt] = deciding_attempts(worker, job_for(problem, program, case, confirm_timeouts=confirm_timeouts))
    run = attempt.run
    if attempt.verdict is Verdict.AC and run.cpu_s <= slower_than_s:
        return None
    return Finding(
        verdict=attempt.verdict,
        message=attempt.judgement.message,
        cause=attempt.cause,
        status=run.status,
        input=content.read(given),
        answer=content.read(case.answer),
        output=content.read(run.stdout),
        stderr=run.stderr,
        cpu_s=run.cpu_s,
    )


def try_seed(worker: Worker, trial: Trial) -> Finding | None:
    """Generate an input and examine it. Raises JudgeError if a problem's own program fails, or the input is invalid."""
    problem, generator, seed = trial.problem, trial.generator.program, trial.seed
    given = making.generate(worker, problem, generator, seed)
    # Only an input that shows something is validated: an invalid one that passes does no harm.
    try:
        finding = examine(worker, problem, trial.program, given, slower_than_s=trial.slower_than_s)
    except JudgeError as error:
        making.require_valid(worker, problem, given, generator, seed)
        raise JudgeError(f"on the input from {generator.name} with seed {seed}, {error}") from None
    if finding:
        making.require_valid(worker, problem, given, generator, seed)
    return finding
