"""Unit tests: each is a case, and those of a file share a run."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.grading.faults import VERDICT_OF, failure_of_run
from judge.grading.job import Attempt, GradingJob
from judge.grading.modes.base import Mode
from judge.model.case import Case
from judge.model.checking import Judgement
from judge.model.result import Cause, Verdict
from judge.model.run import Limits, Stop
from judge.sandbox.interface import Policy

if TYPE_CHECKING:
    from judge.checkers.unit_tests import TestRun

_CAUSES = {"raised": Cause.EXCEPTION, "deserted": Cause.DESERTED, "forged": Cause.DESERTED}


class UnitTestsMode(Mode):
    """A file is a group, so hidden and visible tests never share a process."""

    def suits(self, case: Case) -> bool:
        """If it belongs to a suite."""
        return case.checking.suite is not None

    def shares_a_run(self, first: Case, second: Case) -> bool:
        """If they are in one file, and both can be run."""
        return first.group == second.group and not (first.defect or second.defect)

    def run(self, worker: Worker, job: GradingJob, policy: Policy) -> list[Attempt]:
        """The limits hold for each test by itself."""
        from judge.checkers.unit_tests import Sitting  # noqa: PLC0415 (sockets are slow to load)

        first = job.cases[0]
        if first.defect:
            raise JudgeError(first.defect)
        suite = first.checking.suite
        assert suite
        file = next(file for file in suite.files if file.path == first.invocation.args[0])
        names = [case.invocation.args[1] for case in job.cases]
        attempts: dict[str, Attempt] = {}
        with contextlib.closing(
            Sitting(worker, suite, file, job.program).outcomes(names, policy, job.own_limits)
        ) as outcomes:
            for name, outcome in outcomes:
                attempts[name] = _attempt(outcome, job.limits)
                if job.fail_fast and attempts[name].verdict is not Verdict.AC:
                    return [attempts.get(other, attempts[name]) for other in names]
        return [attempts[name] for name in names]


def _attempt(outcome: TestRun, limits: Limits) -> Attempt:
    report, run = outcome.report, outcome.run
    if report.outcome == "flooded":
        run = replace(run, stopped=Stop.OUTPUT)
    if failure := failure_of_run(run, limits):
        return failure
    judgement = Judgement(accepted=report.outcome == "passed", message=report.message)
    if cause := _CAUSES.get(report.outcome):
        return Attempt(verdict=VERDICT_OF[cause], cause=cause, judgement=judgement, run=run)
    return Attempt.judged(judgement, run)


MODE = UnitTestsMode()
