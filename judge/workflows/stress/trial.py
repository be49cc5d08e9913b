"""One input put to a solution."""

from __future__ import annotations

from typing import NamedTuple

from judge.cases import preparation as generation
from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.grading.case import attempt, job_for
from judge.model import Case, Generator, Problem, Program, Verdict


class Finding(NamedTuple):
    verdict: Verdict
    message: str
    input: bytes
    answer: bytes
    output: bytes
    stderr: str
    cpu_s: float


class Trial(NamedTuple):
    problem: Problem
    program: Program
    generator: Generator
    seed: int
    number: int
    slower_than_s: float | None = None
    """If given, an accepted run that takes longer is a finding too."""


def examine(
    worker: Worker,
    problem: Problem,
    program: Program,
    given: Data,
    slower_than_s: float | None = None,
    confirm: bool = True,
) -> Finding | None:
    answer = generation.answer(worker, problem, given)
    job = job_for(problem, program, Case("", "", given, answer))._replace(confirm_timeouts=confirm)
    verdict, judgement, run = attempt(worker, job)
    if verdict is Verdict.AC and (slower_than_s is None or run.cpu_s <= slower_than_s):
        return None
    given, answer, output = (content.read(data) for data in (given, answer, run.stdout))
    return Finding(verdict, judgement.message, given, answer, output, run.stderr, run.cpu_s)


def try_seed(worker: Worker, trial: Trial) -> Finding | None:
    problem, generator, seed = trial.problem, trial.generator.program, trial.seed
    given = generation.generate(worker, generator, seed, problem.own_limits)
    # Only an input that shows something is validated: an invalid one that passes does no harm.
    try:
        finding = examine(worker, problem, trial.program, given, trial.slower_than_s)
    except JudgeError as error:
        generation.require_valid(worker, problem, given, generator, seed)
        raise JudgeError(f"on the input from {generator.name} with seed {seed}, {error}") from None
    if finding:
        generation.require_valid(worker, problem, given, generator, seed)
    return finding
