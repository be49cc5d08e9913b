"""`rank`: a class, or a problem's own solutions, graded with the record's help and put in order."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.execution.cluster import executor_for
from judge.execution.engine import Client
from judge.files import paths
from judge.files.paths import AnyPath
from judge.grading import standings
from judge.grading.record import Record
from judge.model.problem import Problem
from judge.model.result import Report
from judge.programs import submissions
from judge.programs.submissions import Field
from judge.workflows.assessment import assess, joined, open_problems, plan_for
from judge.workflows.request import Request


def rank(client: Client, problem: AnyPath | None, handed_in: Sequence[Path], request: Request) -> Report:
    """Problem by problem, best first. With nothing handed in, each problem's own solutions are ranked.

    Raises InputError, or JudgeError if the sandbox, the record or the cluster cannot be had.
    """
    _check(request, handed_in)
    problems = open_problems(client, problem, handed_in, request)
    fields = [_field(one, handed_in, request, several=len(problems) > 1) for one in problems]
    reports = []
    record_path = Path(request.record) if request.record else None
    with Record(record_path, fresh=request.fresh) as record, executor_for(client, request.cluster) as executor:
        plan = replace(plan_for(request), record=record)
        for one, field in zip(problems, fields, strict=True):
            report = assess(executor, one, field, request, plan)
            reports.append(replace(report, results=standings.ranked(report.results, one.scoring)))
    report = joined(reports)
    totals = standings.totals_of(report.results) if handed_in and len(problems) > 1 else ()
    return replace(report, ranked=True, totals=totals)


def _check(request: Request, handed_in: Sequence[Path]) -> None:
    if request.repeat < 1:
        raise InputError("repeat must be 1 or more")
    try:
        b"name".decode(request.zip_encoding, "ignore")
    except LookupError as error:
        raise InputError(f"--zip-encoding: {error}") from None
    # SQLite would take an empty file for a new database.
    record = request.record
    is_empty = record and os.path.isfile(record) and not os.path.getsize(record)
    if record and is_empty and paths.is_within_any(record, paths.real_paths(handed_in)):
        raise InputError(f"{record}: is a submission; keep the record under another name")


def _field(problem: Problem, handed_in: Sequence[Path], request: Request, several: bool) -> Field:
    if handed_in:
        field = submissions.collect(
            problem, handed_in, several=several, own_by_name=not request.for_students, zip_encoding=request.zip_encoding
        )
    else:
        own = (solution.program for solution in problem.solutions)
        field = Field(submissions=submissions.entered(own, problem.admission.languages), notes=[])
    if not field.submissions:
        where = ", ".join(map(str, handed_in)) or "its solutions folder; name the files or a folder of submissions"
        raise InputError("\n".join([f"nothing to rank for {problem.name} in {where}", *field.notes]))
    return field
