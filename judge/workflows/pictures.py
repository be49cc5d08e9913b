"""Drawing cases, with the programs that a problem supplies for it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.engine import Client
from judge.execution.trusted import run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.model.case import Case
from judge.model.problem import Problem, ReadyProblem
from judge.model.result import Picture, PictureKey, Report, Result, Verdict
from judge.model.run import Invocation
from judge.model.units import MIB

MOST_CASES, MOST_OUTPUTS, MOST_BYTES = 100, 200, 8 * MIB
"""What one report holds, per problem."""
JUDGED = (Verdict.AC, Verdict.WA)
"""Only these verdicts are about the output. A picture of any other could call a failure right."""
_Subject = tuple[str, str | None]
"""A case's name, and an output to draw beside its answer."""


def draw(worker: Worker, problem: Problem, kind: str, case: Case, output: Data | None = None) -> Picture:
    """A case with its answer, and perhaps a solution's output. Raises JudgeError."""
    files = {"input": case.input, "answer": case.answer}
    if output is not None:
        files["output"] = output
    desk = worker.workspace.set_desk(**files)
    invocation = Invocation(args=tuple(f"{desk}/{name}" for name in files))
    program, policy = dict(problem.tools.drawers)[kind], policies.at_desk(problem.own_limits)
    drawn = run_own(worker, "drawing program", program, invocation, policy=policy)
    return Picture(kind=kind, source=content.as_text(content.read(drawn.stdout)))


def illustrated(client: Client, ready: ReadyProblem, report: Report) -> Report:
    """One problem's report with pictures of its cases, and of the wrong outputs that it holds whole."""
    problem = ready.problem
    kind = next((kind for kind in ("svg", "html", "text") if kind in dict(problem.tools.drawers)), None)
    if not kind or not any(result.cases for result in report.results):
        return report
    cases = {case.name: case for case in ready.cases}
    subjects = _subjects(list(cases)[:MOST_CASES], report.results)
    wanted = list(subjects)[: min(len(cases), MOST_CASES) + MOST_OUTPUTS]
    pictures: dict[PictureKey, Picture] = {}
    notes: list[str] = []
    room = MOST_BYTES

    def attempt(worker: Worker, subject: _Subject) -> Picture | JudgeError:
        name, output = subject
        try:
            return draw(worker, problem, kind, cases[name], None if output is None else output.encode())
        except JudgeError as error:
            return error

    def keep(subject: _Subject, picture: Picture | JudgeError) -> None:
        nonlocal room
        if isinstance(picture, JudgeError):
            notes.append(f"{problem.name}: pictures are missing, since on {subject[0]} {picture}")
        elif (room := room - len(picture.source)) >= 0:
            pictures.update({(problem.name, subject[0], solution): picture for solution in subjects[subject]})

    client.each(attempt, (subject for subject in wanted if room > 0 and not notes), keep)
    if room < 0 or len(wanted) < len(subjects) or len(cases) > MOST_CASES:
        notes.append(f"{problem.name}: to keep the page small, some pictures are left out; `judge show` draws any")
    return replace(report, pictures=pictures, notes=[*report.notes, *notes[:1]])


def _subjects(names: Sequence[str], results: Sequence[Result]) -> dict[_Subject, list[str]]:
    """What there is to draw, each with the solutions that it is for."""
    subjects: dict[_Subject, list[str]] = {(name, None): [""] for name in names}
    for result in results:
        for case in result.cases:
            if case.evidence and case.evidence.output_is_whole and case.verdict in JUDGED:
                subjects.setdefault((case.name, case.evidence.output), []).append(result.solution)
    return subjects
