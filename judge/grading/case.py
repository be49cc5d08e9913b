"""Grading one solution on one case."""

from __future__ import annotations

import os
from typing import NamedTuple

from judge.checkers import conventions
from judge.checkers.check import check, consult
from judge.errors import CompileError, JudgeError
from judge.execution.worker import Hang, Role, Worker
from judge.files import content
from judge.files.content import Data, File
from judge.grading.verdicts import fault_of
from judge.model import (
    DEFAULT_OUTPUT,
    MIB,
    Case,
    CaseResult,
    Checker,
    CheckerProgram,
    Evidence,
    Judgement,
    Limits,
    Problem,
    Program,
    Run,
    Stop,
    Verdict,
)
from judge.programs import assembly as programs


class CaseJob(NamedTuple):
    program: Program
    case: Case
    limits: Limits
    checkers: tuple[Checker, ...]
    own_limits: Limits
    confirm_timeouts: bool = True
    place: tuple[int, ...] = ()
    """For whoever made the job to recognise it by."""


def limits_for(problem: Problem, program: Program) -> Limits:
    return problem.limits._replace(time_s=problem.limits.time_s * program.language.time_multiplier)


def job_for(problem: Problem, program: Program, case: Case, place: tuple[int, ...] = ()) -> CaseJob:
    if case.files and not program.defect:
        program = programs.overlaid(program, dict(case.files))
    return CaseJob(
        program,
        case,
        limits_for(problem, program),
        problem.checkers_of(case),
        problem.own_limits,
        place=place,
    )


class Attempt(NamedTuple):
    verdict: Verdict
    judgement: Judgement
    run: Run


def grade_case(worker: Worker, job: CaseJob) -> CaseResult:
    """Never raises for a program's sake: our own failure, or the problem's, is a JE."""
    case = job.case
    pair = job.program.digest, job.checkers
    if earlier := worker.workshop.hangs.get(pair):
        return CaseResult(case.name, case.group, Verdict.JE, message=f"not run, since {earlier}")
    try:
        verdict, judgement, run = attempt(worker, job)
    except CompileError as error:
        return CaseResult(case.name, case.group, Verdict.CE, message=str(error))
    except (JudgeError, OSError) as error:
        if isinstance(error, Hang):
            worker.workshop.hangs[pair] = f"on {case.name} {error}".splitlines()[0]
        return CaseResult(case.name, case.group, Verdict.JE, message=str(error))
    full_marks = judgement.accepted and judgement.score == 1
    return CaseResult(
        case.name,
        case.group,
        verdict,
        judgement.score if judgement.accepted else 0.0,
        run.cpu_s,
        run.wall_s,
        run.memory / MIB,
        judgement.message,
        judgement.points,
        judgement.figure,
        None if full_marks else Evidence(content.excerpt(run.stdout), run.stderr),
    )


def attempt(worker: Worker, job: CaseJob) -> Attempt:
    if job.limits.output is None and job.case.answer is not None:
        needed = 2 * content.size(job.case.answer)
        if needed > DEFAULT_OUTPUT:
            job = job._replace(limits=job.limits._replace(output=needed))
    first = _steady_attempt(worker, job)
    if first.verdict is Verdict.RE and not worker.forks_scripts(job.program):
        worker.test_toolchain(job.program.language)
    for reading in content.other_readings(job.case.input) if first.verdict in (Verdict.WA, Verdict.RE) else ():
        second = _steady_attempt(worker, job._replace(case=job.case._replace(input=reading)))
        if second.verdict is Verdict.AC:
            return second
    return first


def _steady_attempt(worker: Worker, job: CaseJob) -> Attempt:
    first = _attempt(worker, job)
    if first.run.stopped is Stop.ALLOCATION:
        # Let the allocation fail this time: the program may cope.
        second = _attempt(worker, job, trap_allocation=False)
        return first if second.verdict is Verdict.RE and second.run.status != first.run.status else second
    sleepers = worker.workshop.sleepers
    borderline = first.run.stopped is None or (first.run.stopped is Stop.WALL and job.program.digest not in sleepers)
    if first.verdict is Verdict.TLE and borderline and job.confirm_timeouts:
        with worker.workshop.gate.alone():
            if first.run.stopped is Stop.WALL and job.program.digest in sleepers:
                return first
            second = _attempt(worker, job)
            if second.run.stopped is Stop.WALL:
                sleepers.add(job.program.digest)
            return second
    return first


def _attempt(worker: Worker, job: CaseJob, trap_allocation: bool = True) -> Attempt:
    case, lead = job.case, job.checkers[0]
    answer = case.answer or b""
    if isinstance(lead, CheckerProgram) and (lead.interactive or lead.passes > 1):
        return _in_passes(worker, job, lead, trap_allocation)
    run = worker.run(job.program, case.input, job.limits, Role.SOLUTION, case.args, None, trap_allocation)
    return _failed(run, job) or _judged(
        check(worker, job.checkers, job.own_limits, case.input, run.stdout, answer), run
    )


def _failed(run: Run, job: CaseJob) -> Attempt | None:
    fault = fault_of(run, job.limits)
    return fault and Attempt(fault[0], Judgement(False, fault[1]), run)


def _judged(judgement: Judgement, run: Run) -> Attempt:
    return Attempt(Verdict.AC if judgement.accepted else Verdict.WA, judgement, run)


def _in_passes(worker: Worker, job: CaseJob, lead: CheckerProgram, trap_allocation: bool) -> Attempt:
    """Interactive and multi-pass problems. Limits apply to each pass, and the costliest is reported."""
    from judge.grading.interactive import converse

    case, answer = job.case, job.case.answer or b""
    desk = worker.desk(input=case.input, answer=answer)
    cpu_s, memory = 0.0, 0
    for _ in range(lead.passes):
        judgement = None
        if lead.interactive:
            launcher = worker.launcher(job.program, job.limits, Role.TALKING, trap_allocation)
            run, judgement = converse(worker, launcher, job.program.args + case.args, lead, job.own_limits, desk)
        else:
            given = File(f"{desk}/input")
            run = worker.run(job.program, given, job.limits, Role.SOLUTION, case.args, None, trap_allocation)
        if failed := _failed(run, job):
            return failed
        judgement = judgement or consult(worker, lead, job.own_limits, desk, run.stdout)
        cpu_s, memory = max(cpu_s, run.cpu_s), max(memory, run.memory)
        if judgement.accepted and os.path.exists(f"{desk}/{conventions.NEXT_PASS}"):
            os.replace(f"{desk}/{conventions.NEXT_PASS}", f"{desk}/input")
            continue
        if judgement.accepted and job.checkers[1:]:
            written: Data = content.read(File(f"{desk}/output")) if os.path.exists(f"{desk}/output") else b""
            judgement = check(worker, job.checkers[1:], job.own_limits, case.input, written, answer)
        return _judged(judgement, run._replace(cpu_s=cpu_s, memory=memory))
    raise JudgeError(f"the checker {lead.program.name} asked for more than {lead.passes} passes")
