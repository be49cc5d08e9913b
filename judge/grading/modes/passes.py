"""Multi-pass problems: the checker may have the solution run again, on an input that it writes."""

import os
from collections.abc import Callable

from msgspec.structs import replace

from judge.checkers.panel import consult, set_desk
from judge.checkers.protocols.base import NEXT_PASS
from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.files.content import File
from judge.grading.faults import failure_of_run
from judge.grading.job import Attempt, GradingJob
from judge.grading.modes.base import Mode
from judge.model.case import Case
from judge.model.checking import CheckerProgram
from judge.sandbox.interface import Policy


class PassesMode(Mode):
    """The first checker leads."""

    def suits(self, case: Case) -> bool:
        """If it allows more than one pass."""
        return case.checking.passes > 1

    def run(self, worker: Worker, job: GradingJob, policy: Policy) -> list[Attempt]:
        """Each pass is a plain run."""
        [case] = job.cases
        lead = case.checking.checkers[0]
        assert isinstance(lead, CheckerProgram)

        def one_pass() -> Attempt:
            invocation = replace(case.invocation, stdin=File(f"{worker.workspace.desk}/input"))
            run = worker.run(job.program, invocation, policy=policy)
            failure = failure_of_run(run, job.limits)
            return failure or Attempt.judged(consult(worker, lead, case, run.stdout, job.own_limits), run)

        return [in_passes(worker, case, lead, one_pass)]


def in_passes(worker: Worker, case: Case, lead: CheckerProgram, one_pass: Callable[[], Attempt]) -> Attempt:
    """Set the desk, and make passes until `lead` wants no more. Limits apply to each; the costliest is reported."""
    desk = set_desk(worker, case)
    cpu_s, memory = 0.0, 0
    for _ in range(case.checking.passes):
        attempt = one_pass()
        cpu_s, memory = max(cpu_s, attempt.run.cpu_s), max(memory, attempt.run.memory)
        if not (attempt.judgement.accepted and os.path.exists(f"{desk}/{NEXT_PASS}")):
            return replace(attempt, run=replace(attempt.run, cpu_s=cpu_s, memory=memory))
        os.replace(f"{desk}/{NEXT_PASS}", f"{desk}/input")
    raise JudgeError(f"the checker {lead.program.name} asked for more than {case.checking.passes} passes")


MODE = PassesMode()
