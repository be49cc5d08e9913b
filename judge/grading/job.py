"""The unit of grading that a worker is given, and what a mode gives back."""

from __future__ import annotations

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.files import content
from judge.model.case import Case
from judge.model.checking import Judgement
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.result import CaseResult, Cause, Verdict
from judge.model.run import DEFAULT_OUTPUT, Limits, Run


class Lessons:
    """What a solution's earlier cases have taught, shared by its jobs so that no long wait is repeated."""

    def __init__(self) -> None:
        self.sleeps = False
        """It ran out the wall clock even with the machine to itself."""
        self.hang = ""
        """How one of the problem's own programs hung on it."""

    def learn(self, result: CaseResult) -> None:
        """Take note of a final result."""
        if result.cause is Cause.ASLEEP:
            self.sleeps = True
        elif result.cause is Cause.OWN_PROGRAM_HUNG and not self.hang:
            self.hang = f"on {result.name} {result.message}".splitlines()[0]


class GradingJob(Struct, frozen=True, kw_only=True):
    """One solution on the cases that share a run. In most modes that is one case."""

    program: Program
    cases: tuple[Case, ...]
    limits: Limits
    own_limits: Limits
    confirm_timeouts: bool = True
    fail_fast: bool = False
    """Whether its cases after a failure may be given that failure, unrun."""
    lessons: Lessons = msgspec.field(default_factory=Lessons)
    place: tuple[int, ...] = ()
    """For whoever made the job to recognise it by."""


def limits_for(problem: Problem, program: Program) -> Limits:
    """The problem's limits, with the time scaled for the program's language."""
    return replace(problem.limits, time_s=problem.limits.time_s * program.language.time_multiplier)


def job_for(problem: Problem, program: Program, *cases: Case, confirm_timeouts: bool = True) -> GradingJob:
    """The job under the problem's limits. A large answer raises the default limit on output."""
    limits = limits_for(problem, program)
    needed = 2 * max(content.size(case.answer) for case in cases)
    if limits.output is None and needed > DEFAULT_OUTPUT:
        limits = replace(limits, output=needed)
    return GradingJob(
        program=program, cases=cases, limits=limits, own_limits=problem.own_limits, confirm_timeouts=confirm_timeouts
    )


class Attempt(Struct, frozen=True, kw_only=True):
    """How one case went in one run."""

    verdict: Verdict
    cause: Cause | None
    judgement: Judgement
    run: Run

    @staticmethod
    def judged(judgement: Judgement, run: Run) -> Attempt:
        """A run that ended well, and whose output was put to the checkers."""
        if judgement.accepted:
            return Attempt(verdict=Verdict.AC, cause=None, judgement=judgement, run=run)
        return Attempt(verdict=Verdict.WA, cause=Cause.REJECTED, judgement=judgement, run=run)
