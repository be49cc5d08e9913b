"""A legacy ICPC package's own program for combining a group's results."""

from collections.abc import Sequence

from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.trusted import run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.scoring import Mark
from judge.model.program import Program
from judge.model.result import Verdict
from judge.model.run import Invocation, Limits


def ask_grader(worker: Worker, grader: Program, marks: Sequence[Mark], limits: Limits) -> Mark:
    """The group's verdict and points. Raises JudgeError if the grader gives none."""
    given = "".join(f"{'RTE' if mark.verdict is Verdict.RE else mark.verdict} {mark.points}\n" for mark in marks)
    run = run_own(worker, "grader", grader, Invocation(stdin=given.encode()), policy=policies.for_own(limits))
    said = content.excerpt(run.stdout)
    try:
        verdict, points = said.split()
        return Mark(verdict=Verdict("RE" if verdict == "RTE" else verdict), points=float(points))
    except ValueError:
        raise JudgeError(f"the grader {grader.name} printed {said!r}, not a verdict and a score") from None
