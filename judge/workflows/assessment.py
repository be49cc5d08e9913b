"""Grading solutions from start to finish, and ranking them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from judge.cases import preparation as generation
from judge.errors import InputError, JudgeError, suggestion
from judge.execution.engine import Executor
from judge.files import content
from judge.grading.schedule import Options, bare_result, grade_all
from judge.grading.standings import ranked
from judge.model import Case, Problem, Program, Result, Verdict
from judge.programs import submissions
from judge.sandbox.linux import confinement


class Assessment(NamedTuple):
    problem: Problem
    """With its cases complete, unless that failed."""
    results: list[Result]


def assess(
    executor: Executor,
    problem: Problem,
    programs: Sequence[Program],
    options: Options,
    only: Sequence[str] = (),
) -> Assessment:
    """Grade on all cases, or `only` on those that match a name, a group or a pattern."""
    if executor.sandbox and executor is executor.local:
        confinement.require()
    workshop = executor.local.workshop
    workshop.hide({os.path.dirname(os.path.abspath(program.path)) for program in programs if program.path})
    try:
        problem = generation.prepare(executor.local, problem, options.progress).problem
        if problem.time_rule.derive:
            from judge.workflows.time_limit import with_derived_limit

            problem = with_derived_limit(executor, problem, options.progress)
    except (JudgeError, OSError) as error:
        failed = [bare_result(problem, program, executor.sandbox, Verdict.JE, str(error)) for program in programs]
        return Assessment(problem, failed)
    if only:
        chosen = {case.name for pattern in only for case in matching(problem, pattern)}
        problem = problem._replace(cases=tuple(case for case in problem.cases if case.name in chosen))
    results = grade_all(executor, problem, programs, options)
    return Assessment(problem, _with_twins(results, programs))


def matching(problem: Problem, pattern: str) -> list[Case]:
    stem = pattern.removesuffix(".in")
    for test in (
        lambda case: case.name == stem,
        lambda case: case.group == stem.rstrip("/") or case.name.endswith(f"/{stem}"),
        lambda case: fnmatchcase(case.name, stem) or case.name.startswith(f"{stem.rstrip('/')}/"),
    ):
        if found := list(filter(test, problem.cases)):
            return found
    raise InputError(f"{problem.name} has no case {pattern}; {suggestion(stem, (case.name for case in problem.cases))}")


def _with_twins(results: list[Result], programs: Sequence[Program]) -> list[Result]:
    """Point out programs whose files say the same, whatever they are called and however lines end."""
    if len(programs) < 2:
        return results
    families: dict[tuple[str, ...], list[int]] = {}
    for index, program in enumerate(programs):
        if not program.defect:
            texts = (
                source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip() for _, source in program.files
            )
            families.setdefault(tuple(sorted(map(content.digest, texts))), []).append(index)
    for family in families.values():
        if len(family) > 1:
            names = tuple(programs[index].name for index in family)
            for index in family:
                results[index] = results[index]._replace(identical=names)
    return results


class Ranking(NamedTuple):
    assessments: list[Assessment]
    notes: list[str]

    @property
    def results(self) -> list[Result]:
        return [result for assessment in self.assessments for result in assessment.results]


def rank(
    executor: Executor,
    problems: Sequence[Problem],
    paths: Sequence[Path],
    options: Options,
    only: Sequence[str] = (),
    zip_encoding: str = "utf-8",
) -> Ranking:
    """Rank the submissions under `paths`, or else each problem's own solutions."""
    fields = []
    notes: list[str] = []
    for problem in problems:
        entrants = submissions.with_distinct_names(solution.program for solution in problem.solutions)
        if paths:
            entrants, left_out = submissions.collect(problem, paths, len(problems) > 1, zip_encoding)
            notes += left_out
        if not entrants:
            where = ", ".join(map(str, paths)) or "its solutions folder; name the files or a folder of submissions"
            raise InputError("\n".join([f"nothing to rank for {problem.name} in {where}", *notes]))
        fields.append(entrants)
    executor.local.workshop.hide(paths)
    assessments = []
    for problem, entrants in zip(problems, fields, strict=True):
        problem, results = assess(executor, problem, entrants, options, only)
        assessments.append(Assessment(problem, ranked(results, problem.minimise)))
        notes += problem.notes
    return Ranking(assessments, list(dict.fromkeys(notes)))
