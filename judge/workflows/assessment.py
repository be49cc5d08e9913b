"""The steps that `grade` and `rank` share: opening the problems, and grading a field of submissions on one."""

from __future__ import annotations

import codecs
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.cases.arrangement import selected
from judge.cases.preparation import prepare
from judge.errors import InputError, JudgeError, NoSandbox
from judge.execution.engine import Client, Executor
from judge.files import content
from judge.files.paths import AnyPath
from judge.formats.locate import find_problems
from judge.grading.schedule import Plan, grade_all, unrun_result
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.result import FAILURES, Report, Verdict
from judge.programs.submissions import Field
from judge.workflows import pictures, time_limit
from judge.workflows.request import Request


def open_problems(client: Client, given: AnyPath | None, handed_in: Sequence[Path], request: Request) -> list[Problem]:
    """The problems as the request changes them, with the client set to keep their secrets. Raises InputError."""
    problems = [request.overrides.applied_to(problem) for problem in find_problems(given)]
    if request.destination:
        request.destination.check(problems, [*handed_in, *filter(None, [request.record])])
    client.work_on(problems, handed_in)
    return problems


def assess(executor: Executor, problem: Problem, field: Field, request: Request, plan: Plan) -> Report:
    """A result per submission, in their order. If the problem's own programs fail, each is a JE."""
    sandbox = executor.local.engine.sandbox
    if executor is executor.local:
        sandbox.require()
    if request.one_entrant and len(field.submissions) > 1:
        raise InputError("this format holds one submission; use judge grade on each")
    programs = [submission.program for submission in field.submissions]
    ready = None
    try:
        ready = time_limit.settled(executor, prepare(executor.local, problem, plan.progress).ready, plan)
    except NoSandbox:
        raise
    except (JudgeError, OSError) as error:
        results = [unrun_result(problem, one, Verdict.JE, str(error), sandbox=sandbox.confines) for one in programs]
    else:
        ready, problem = selected(ready, request.cases), ready.problem
        results = grade_all(executor, ready, programs, plan)

    twins = _twins(programs)
    results = [
        replace(result, author=submission.author, identical=twins.get(index, ()))
        for index, (result, submission) in enumerate(zip(results, field.submissions, strict=True))
    ]
    report = Report(results=results, notes=[*field.notes, *problem.notes])
    return pictures.illustrated(executor.local, ready, report) if ready and request.pictures else report


def plan_for(request: Request) -> Plan:
    """With no record."""
    stop_at = FAILURES if request.fail_fast else frozenset()
    return Plan(stop_at=stop_at, repeat=request.repeat, progress=request.progress)


def joined(reports: Sequence[Report]) -> Report:
    """The reports of several problems as one."""
    return Report(
        results=[result for report in reports for result in report.results],
        notes=list(dict.fromkeys(note for report in reports for note in report.notes)),
        pictures={key: picture for report in reports for key, picture in report.pictures.items()},
    )


def _twins(programs: Sequence[Program]) -> dict[int, tuple[str, ...]]:
    """For each program whose files say the same as another's, however they are named and saved: all their names."""
    families: dict[tuple[str, ...], list[int]] = {}
    for index, program in enumerate(programs):
        if not program.defect:
            texts = (
                source.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").rstrip() for _, source in program.files
            )
            families.setdefault(tuple(sorted(map(content.digest, texts))), []).append(index)
    twins = {}
    for family in families.values():
        if len(family) > 1:
            twins.update(dict.fromkeys(family, tuple(programs[index].name for index in family)))
    return twins
