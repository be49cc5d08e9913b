"""Interactive problems: the solution and an interactor run as a pair, each reading what the other prints."""

import contextlib
import io
import os
import select
from pathlib import Path

from msgspec.structs import replace

from judge.checkers.panel import at_desk, check, judgement_of
from judge.errors import Hang
from judge.execution import policies
from judge.execution.trusted import blamed_on_problem
from judge.execution.worker import Worker
from judge.grading.faults import failure_of_run
from judge.grading.job import Attempt, GradingJob
from judge.grading.modes.base import Mode
from judge.grading.modes.passes import in_passes
from judge.model.case import Case
from judge.model.checking import CheckerProgram
from judge.model.result import Cause
from judge.model.run import Invocation
from judge.sandbox.interface import Policy
from judge.sandbox.process import wait

GRACE_S = 0.1
"""How long an interactor has to reject a crashed solution for what it wrote, rather than for its silence."""
LEAVING_S = 2.0
"""The same, once it has closed its output: that may be what the solution crashed on."""


class InteractiveMode(Mode):
    """The interactor judges, and may hand what it wrote on to checkers."""

    def suits(self, case: Case) -> bool:
        """If it has an interactor."""
        return case.checking.interactor is not None

    def run(self, worker: Worker, job: GradingJob, policy: Policy) -> list[Attempt]:
        """One conversation per pass."""
        [case] = job.cases
        interactor = case.checking.interactor
        assert interactor
        talking = replace(policy, talks=True)
        attempt = in_passes(worker, case, interactor, lambda: _converse(worker, job, interactor, talking))
        if not (attempt.judgement.accepted and case.checking.checkers):
            return [attempt]
        path = Path(worker.workspace.desk, "output")
        written = path.read_bytes() if path.exists() else b""
        return [Attempt.judged(check(worker, case, written, job.own_limits), attempt.run)]


def _pipe(stack: contextlib.ExitStack) -> tuple[io.FileIO, io.FileIO]:
    source, sink = os.pipe()
    return stack.enter_context(io.FileIO(source, "r")), stack.enter_context(io.FileIO(sink, "w"))


def _hung_up(pipe: io.FileIO) -> bool:
    events = select.poll()
    events.register(pipe, select.POLLHUP)
    return bool(events.poll(0))


def _converse(worker: Worker, job: GradingJob, interactor: CheckerProgram, policy: Policy) -> Attempt:
    """A rejection counts whatever the solution does next. The solution's own failure counts if it comes first."""
    desk, limits = worker.workspace.desk, job.limits
    own_limits = replace(job.own_limits, time_s=job.own_limits.time_s + policy.wall_s)
    worker.build(job.program)  # so that neither waits for the other's compiler
    with blamed_on_problem("interactor", interactor.program):
        worker.build(interactor.program)

    with contextlib.ExitStack() as stack:
        # We keep the reading ends, so that no write fails; and the solution's writing end, so that the
        # interactor learns of its end only after we have.
        solution_reads, partner_writes = _pipe(stack)
        partner_reads, solution_writes = _pipe(stack)
        partner = stack.enter_context(
            worker.start(
                at_desk(interactor, desk),
                Invocation(files=job.cases[0].invocation.files),
                policy=policies.at_desk(own_limits),
                stdin=partner_reads.fileno(),
                stdout=partner_writes.fileno(),
            )
        )
        solution = stack.enter_context(
            worker.start(
                job.program,
                job.cases[0].invocation,
                policy=policy,
                stdin=solution_reads.fileno(),
                stdout=solution_writes.fileno(),
            )
        )
        partner_writes.close()
        wait(solution, partner)

        if solution.run and (failure := failure_of_run(solution.run, limits)):
            wait(partner, seconds=LEAVING_S if _hung_up(solution_reads) else GRACE_S)
            if partner.run is None:
                partner.stop()
                is_busy = partner.result().cpu_s > max(policy.wall_s / 4, 10 * solution.run.cpu_s)
                if failure.cause is Cause.ASLEEP and is_busy:
                    raise Hang(f"the interactor {interactor.program.name} kept the solution waiting past its time")
                return failure
        solution_writes.close()
        partners_run = partner.result(discard=solution_reads.fileno())
        judgement = judgement_of("interactor", interactor, partners_run, desk, own_limits)
        if not judgement.accepted:
            solution.stop()
        run = solution.result(discard=partner_reads.fileno())

    if judgement.accepted:
        return failure_of_run(run, limits) or Attempt.judged(judgement, run)
    cpu_s, memory = min(run.cpu_s, limits.time_s), min(run.memory, limits.memory)
    return Attempt.judged(judgement, replace(run, status=0, stopped=None, cpu_s=cpu_s, memory=memory))


MODE = InteractiveMode()
