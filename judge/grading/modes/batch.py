"""The usual mode: the input goes in, and the output is checked."""

from judge.checkers.panel import check
from judge.execution.worker import Worker
from judge.grading.faults import failure_of_run
from judge.grading.job import Attempt, GradingJob
from judge.grading.modes.base import Mode
from judge.model.case import Case
from judge.sandbox.interface import Policy


class BatchMode(Mode):
    """It suits any case."""

    def suits(self, case: Case) -> bool:
        """Always."""
        return True

    def run(self, worker: Worker, job: GradingJob, policy: Policy) -> list[Attempt]:
        """Only a run that ends well has its output checked."""
        [case] = job.cases
        run = worker.run(job.program, case.invocation, policy=policy)
        if failure := failure_of_run(run, job.limits):
            return [failure]
        return [Attempt.judged(check(worker, case, run.stdout, job.own_limits), run)]


MODE = BatchMode()
