"""What a mode must provide."""

from abc import ABC, abstractmethod

from judge.execution.worker import Worker
from judge.grading.job import Attempt, GradingJob
from judge.model.case import Case
from judge.sandbox.interface import Policy


class Mode(ABC):
    """A way of running a solution on cases and judging what it does."""

    @abstractmethod
    def suits(self, case: Case) -> bool:
        """Whether this case is run in this way."""

    def shares_a_run(self, first: Case, second: Case) -> bool:
        """Whether the case after `first` goes in the same job, as the tests of one file would."""
        return False

    @abstractmethod
    def run(self, worker: Worker, job: GradingJob, policy: Policy) -> list[Attempt]:
        """One attempt per case of the job, with the solution under `policy`. Raises CompileError or JudgeError.

        It tries nothing twice: the caller decides whether the run counts.
        """
