"""A legacy ICPC package's own program for combining a group's results."""

from collections.abc import Sequence

from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.scoring import Mark
from judge.model import Limits, Program, Verdict


def ask(worker: Worker, grader: Program, marks: Sequence[Mark], limits: Limits) -> Mark:
    lines = "".join(f"{'RTE' if verdict is Verdict.RE else verdict} {points}\n" for verdict, points in marks)
    said = content.excerpt(worker.run_own("grader", grader, lines.encode(), limits).stdout)
    try:
        verdict, points = said.split()
        return Verdict("RE" if verdict == "RTE" else verdict), float(points)
    except ValueError:
        raise JudgeError(f"the grader {grader.name} printed {said!r}, not a verdict and a score") from None
