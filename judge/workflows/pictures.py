"""Drawing cases, with the programs that a problem supplies for it."""

from __future__ import annotations

from collections.abc import Sequence

from judge.errors import JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Role, Worker
from judge.files import content
from judge.files.content import Data
from judge.model import MIB, Case, Picture, Problem, Result

MOST_CASES, MOST_OUTPUTS, MOST_BYTES = 100, 200, 8 * MIB
"""What one report holds, per problem."""


def draw(worker: Worker, problem: Problem, kind: str, case: Case, output: Data | None = None) -> Picture:
    files = {"input": case.input, "answer": case.answer or b""} | ({} if output is None else {"output": output})
    desk = worker.desk(**files)
    paths = tuple(f"{desk}/{name}" for name in files)
    drawn = worker.run_own("drawing program", dict(problem.drawers)[kind], b"", problem.own_limits, Role.AT_DESK, paths)
    return Picture(kind, content.as_text(content.read(drawn.stdout)))


def for_report(
    pool: Pool, problem: Problem, results: Sequence[Result], show_hidden: bool
) -> tuple[dict[tuple[str, str, str], Picture], list[str]]:
    """Pictures of the cases, and of the wrong outputs that the results hold whole; and notes."""
    kind = next((kind for kind in ("svg", "html", "text") if kind in dict(problem.drawers)), None)
    if not kind or not any(result.cases for result in results):
        return {}, []
    cases = {case.name: case for case in problem.cases if show_hidden or not case.hidden}
    outputs: dict[tuple[str, str | None], list[str]] = {(name, None): [""] for name in list(cases)[:MOST_CASES]}
    for result in results:
        for case in result.cases:
            whole = case.evidence and case.verdict in ("WA", "AC") and not content.is_cut_short(case.evidence.output)
            if case.evidence and whole and case.name in cases:
                outputs.setdefault((case.name, case.evidence.output), []).append(result.solution)
    wanted = list(outputs)[: min(len(cases), MOST_CASES) + MOST_OUTPUTS]
    pictures = {}
    notes: list[str] = []
    room = MOST_BYTES

    def attempt(worker: Worker, job: tuple[str, str | None]) -> Picture | str:
        try:
            return draw(worker, problem, kind, cases[job[0]], None if job[1] is None else job[1].encode())
        except JudgeError as error:
            return f"{problem.name}: pictures are missing, since on {job[0]} {error}"

    def keep(job: tuple[str, str | None], picture: Picture | str) -> None:
        nonlocal room
        if isinstance(picture, str):
            notes.append(picture)
        elif (room := room - len(picture.source)) >= 0:
            pictures.update({(problem.name, job[0], solution): picture for solution in outputs[job]})

    pool.each(attempt, (job for job in wanted if room > 0 and not notes), keep)
    if room < 0 or len(wanted) < len(outputs) or len(cases) > MOST_CASES:
        notes.append(f"{problem.name}: to keep the page small, some pictures are left out; `judge show` draws any")
    return pictures, notes[:1]
