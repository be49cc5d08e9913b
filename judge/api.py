"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from judge.errors import InputError, JudgeError
from judge.execution.engine import Pool
from judge.formats.locate import find_problem, find_problems
from judge.formats.overrides import Overrides
from judge.grading.schedule import FAILURES, Options
from judge.model import CaseResult, Result, Verdict
from judge.programs import submissions
from judge.workflows import assessment as ranking

__all__ = ["CaseResult", "InputError", "JudgeError", "Result", "Verdict", "grade", "rank"]
PathLike = str | os.PathLike[str]


def grade(
    problem: PathLike,
    solution: PathLike,
    *,
    time_limit: str | float | None = None,
    memory_limit: str | float | None = None,
    output_limit: str | float | None = None,
    checker: str | None = None,
    tolerance: float | None = None,
    cases: Sequence[str] = (),
    fail_fast: bool = False,
    jobs: int | None = None,
    sandbox: bool = True,
) -> Result:
    """Grade one solution, as `judge grade` does. A bare number is seconds for time, and MiB for sizes."""
    overrides = Overrides(time_limit, memory_limit, output_limit, checker, tolerance=tolerance)
    loaded = overrides.applied_to(find_problem(problem))
    program = submissions.one(loaded, Path(solution))
    with Pool(jobs, sandbox) as pool:
        options = Options(stop_at=FAILURES if fail_fast else frozenset())
        return ranking.assess(pool, loaded, [program], options, _listed(cases)).results[0]


def rank(
    problem: PathLike | None = None,
    *paths: PathLike,
    time_limit: str | float | None = None,
    memory_limit: str | float | None = None,
    output_limit: str | float | None = None,
    checker: str | None = None,
    tolerance: float | None = None,
    cases: Sequence[str] = (),
    repeat: int = 1,
    fresh: bool = False,
    jobs: int | None = None,
    sandbox: bool = True,
) -> list[Result]:
    """Rank submissions, as `judge rank` does: best first, problem by problem. What is left out is warned of."""
    import warnings

    from judge.grading.record import recording

    if repeat < 1:
        raise InputError("repeat must be 1 or more")
    overrides = Overrides(time_limit, memory_limit, output_limit, checker, tolerance=tolerance)
    problems = [overrides.applied_to(loaded) for loaded in find_problems(problem)]
    with Pool(jobs, sandbox) as pool, recording(fresh=fresh) as record:
        options = Options(repeat=repeat, record=record)
        ranked = ranking.rank(pool, problems, [Path(path) for path in paths], options, _listed(cases))
    for note in ranked.notes:
        warnings.warn(note, stacklevel=2)
    return ranked.results


def _listed(cases: Sequence[str]) -> Sequence[str]:
    return [cases] if isinstance(cases, str) else cases
