"""The commands `generate`, `add`, `solve` and `show`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.cases import intake
from judge.cases import preparation as generation
from judge.cli.main import FINE
from judge.cli.session import Session
from judge.errors import CompileError, InputError
from judge.execution.worker import Worker, failure_of
from judge.files import content
from judge.files.content import Data
from judge.grading.case import attempt, job_for
from judge.model import Case, Problem, Verdict
from judge.model.units import counted
from judge.programs import submissions
from judge.reports import text
from judge.workflows import assessment as ranking
from judge.workflows import pictures

USAGE_ERROR = 2


def generate(session: Session) -> int:
    for problem in session.problems():
        problem, made, answered = generation.prepare(session.pool, problem, session.progress)
        work = f"{made:,} generated, {answered:,} answered" if made or answered else "all up to date"
        session.say(f"{problem.name}: {counted(len(problem.cases), 'case')}, {work}")
        repeats = (f"{name} is a duplicate of {first}" for name, first in generation.duplicates(problem.cases))
        session.say(*(f"  {note}" for note in (*repeats, *problem.notes)))
    return FINE


def add(session: Session) -> int:
    problem = session.problem()
    if problem.scoring:
        raise InputError(f"{session.arguments.problem}: is an ICPC package; put cases under its data folder")
    for source, stored, new in intake.add(session.pool, problem, [Path(name) for name in session.arguments.files]):
        session.say(f"{source}: added as {stored}" if new else f"{source}: is already a case: {stored}")
    return FINE


def solve(session: Session) -> int:
    problem, name = session.problem(), session.arguments.file
    if not problem.reference or problem.interactive:
        raise InputError(f"{problem.name} has no reference that can answer an input alone")
    reference, passed_on = problem.reference, tuple(session.arguments.passed_on)

    def answer(worker: Worker) -> Data:
        path, label = Path(name or "-"), name
        if name in (None, "-") or (path.exists() and not (path.is_file() or path.is_dir())):  # can be read only once
            path, label = Path(worker.new_path()), "stdin" if name in (None, "-") else name
            content.save(sys.stdin.buffer.read() if label == "stdin" else Path(name).read_bytes(), path)
        given = intake.read_input(worker, problem, path, label)
        run = worker.run_own("reference", reference, given, problem.own_limits, args=passed_on, any_exit_code=True)
        if run.status == USAGE_ERROR and passed_on:
            raise InputError(f"the reference refused its arguments:\n{run.stderr.strip()}")
        if run.status:
            raise failure_of("reference", reference, run, problem.own_limits)
        return run.stdout

    output = session.pool.do(answer)
    if session.on_terminal:
        session.write([text.block(content.as_text(content.read(output)))])
    else:
        session.write_bytes(content.chunks(output))
    return FINE


def show(session: Session) -> int:
    problem, arguments = session.problem(), session.arguments
    kinds = [kind for kind, _ in problem.drawers] or ["text"]
    if (kind := session.format(kinds)) not in kinds:
        raise InputError(f"{problem.name} draws only: {', '.join(kinds)}; see the key `draw` in judge.yaml")
    case = _case(session, problem)
    output = _output(session, problem, case) if arguments.solution else None
    if not problem.drawers:
        session.write(_plain(case, output))
        return FINE
    picture = session.pool.do(lambda worker: pictures.draw(worker, problem, kind, case, output))
    if kind != "text" and session.on_terminal:
        session.destination = _free_name(f"{problem.name}-{Path(case.name).name}", kind)
        session.remark(f"wrote {session.destination}; open it in a browser")
    session.write([text.block(picture.source) if kind == "text" else picture.source])
    return FINE


def _case(session: Session, problem: Problem) -> Case:
    name = session.arguments.case
    if os.path.isfile(name):
        stored = (case for case in problem.cases if os.path.samefile(generation.label(case), name) and case.answer)
        return next(stored, None) or session.pool.do(lambda worker: intake.case_from(worker, problem, Path(name)))
    if not (known := [case for case in problem.cases if case.name == name and case.answer]):
        known = ranking.matching(generation.prepare(session.pool, problem, session.progress).problem, name)
    if len(known) > 1:
        raise InputError(f"{name} could be {counted(len(known), 'case')}, such as {known[0].name} and {known[1].name}")
    return known[0]


def _output(session: Session, problem: Problem, case: Case) -> Data:
    program = submissions.one(problem, Path(session.arguments.solution))
    try:
        verdict, judgement, run = session.pool.do(lambda worker: attempt(worker, job_for(problem, program, case)))
    except CompileError as error:
        raise InputError(f"{program.path}: does not compile:\n{error}") from None
    session.remark(f"{program.name}: {verdict}" + f": {judgement.message}" * (verdict is not Verdict.AC))
    return run.stdout


def _plain(case: Case, output: Data | None) -> Iterator[str]:
    for title, data in (("input", case.input), ("answer", case.answer), ("output", output)):
        if data is not None:
            yield from text.section(title, content.excerpt(data, 10_000))


def _free_name(stem: str, suffix: str) -> str:
    name, copies = f"{stem}.{suffix}", 1
    while os.path.lexists(name):
        copies += 1
        name = f"{stem}-{copies}.{suffix}"
    return name
