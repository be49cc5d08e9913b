"""Grading one job: which run decides, and what is reported of it.

A case is run again only if the first run may show the machine's doing and not the solution's. The input stays
the same, and the later run decides.
"""

from __future__ import annotations

import functools

from msgspec.structs import replace

from judge.errors import CompileError, Hang, JudgeError
from judge.execution import policies
from judge.execution.soundness import require_sound
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.hints import with_hints
from judge.grading.job import Attempt, GradingJob, Lessons
from judge.grading.modes import mode_for
from judge.languages import conventions_of
from judge.model.case import Case
from judge.model.program import Program
from judge.model.result import CaseResult, Cause, Evidence, Verdict
from judge.model.units import MIB


def grade_job(worker: Worker, job: GradingJob) -> list[CaseResult]:
    """A result per case. Never raises for a program's sake: our own failure, or the problem's, is a JE."""
    if job.lessons.hang:
        return _unjudged(job, Verdict.JE, f"not run, since {job.lessons.hang}")
    try:
        attempts = deciding_attempts(worker, job)
        return [_result(case, attempt, worker.machine) for case, attempt in zip(job.cases, attempts, strict=True)]
    except CompileError as error:
        return _unjudged(job, Verdict.CE, str(error))
    except Hang as error:
        return _unjudged(job, Verdict.JE, str(error), Cause.OWN_PROGRAM_HUNG)
    except (JudgeError, OSError) as error:
        return _unjudged(job, Verdict.JE, str(error))


def deciding_attempts(worker: Worker, job: GradingJob) -> list[Attempt]:
    """The attempt that counts for each case, with hints in its message. Raises CompileError or JudgeError."""
    policy = policies.for_solution(job.limits)
    run = functools.partial(mode_for(job.cases[0]).run, worker, job)
    attempts = run(policy)
    if all(attempt.verdict is Verdict.AC for attempt in attempts):
        return attempts
    if any(attempt.run.interrupted for attempt in attempts):
        attempts = run(policy)
    if _any(attempts, Cause.ALLOCATION):
        attempts = list(map(_after_refusal, attempts, run(replace(policy, trap_allocation=False))))
    elif job.confirm_timeouts and _timeout_is_in_doubt(attempts, job.lessons):
        with worker.gate.alone():
            if _timeout_is_in_doubt(attempts, job.lessons):  # another job may have settled it meanwhile
                attempts = run(policy)
                job.lessons.sleeps |= _any(attempts, Cause.ASLEEP)
    if crash := next((attempt for attempt in attempts if attempt.verdict is Verdict.RE), None):
        require_sound(worker, job.program.language, stderr=crash.run.stderr)
    hinted = (with_hints(worker, job, case, attempt) for case, attempt in zip(job.cases, attempts, strict=True))
    return [_reworded(job.program, attempt) for attempt in hinted]


def _reworded(program: Program, attempt: Attempt) -> Attempt:
    reword = functools.partial(conventions_of(program.language).reworded, program)
    judgement = replace(attempt.judgement, message=reword(attempt.judgement.message))
    return replace(attempt, judgement=judgement, run=replace(attempt.run, stderr=reword(attempt.run.stderr)))


def _any(attempts: list[Attempt], cause: Cause) -> bool:
    return any(attempt.cause is cause for attempt in attempts)


def _timeout_is_in_doubt(attempts: list[Attempt], lessons: Lessons) -> bool:
    return _any(attempts, Cause.SLOW) or (_any(attempts, Cause.ASLEEP) and not lessons.sleeps)


def _after_refusal(trapped: Attempt, refused: Attempt) -> Attempt:
    """A program may cope with a refused allocation. If it crashes instead, the allocation was the cause."""
    crashed_on_it = refused.verdict is Verdict.RE and refused.run.status != trapped.run.status
    return trapped if crashed_on_it and trapped.cause is Cause.ALLOCATION else refused


def _result(case: Case, attempt: Attempt, machine: str) -> CaseResult:
    judgement, run = attempt.judgement, attempt.run
    evidence = None
    if not judgement.accepted or judgement.score < 1:
        is_whole = content.size(run.stdout) <= content.EXCERPT_BYTES
        evidence = Evidence(output=content.excerpt(run.stdout), stderr=run.stderr, output_is_whole=is_whole)
    return CaseResult(
        name=case.name,
        group=case.group,
        verdict=attempt.verdict,
        cause=attempt.cause,
        score=judgement.score if judgement.accepted else 0.0,
        cpu_s=run.cpu_s,
        wall_s=run.wall_s,
        memory_mib=run.memory / MIB,
        message=judgement.message,
        points=judgement.points,
        figure=judgement.figure,
        evidence=evidence,
        machine=machine,
    )


def _unjudged(job: GradingJob, verdict: Verdict, message: str, cause: Cause | None = None) -> list[CaseResult]:
    score = None if verdict is Verdict.JE else 0.0
    return [
        CaseResult(name=case.name, group=case.group, verdict=verdict, cause=cause, score=score, message=message)
        for case in job.cases
    ]
