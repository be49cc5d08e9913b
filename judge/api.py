"""The Python API. docs/python.md describes it."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from judge.errors import InputError, JudgeError, error_for, suggestion
from judge.execution.engine import Client, Engine
from judge.files.paths import AnyPath
from judge.model.result import CaseResult, Report, Result, Verdict
from judge.reports.delivery import Delivery
from judge.workflows import grade as grading
from judge.workflows.request import Request

__all__ = ["CaseResult", "InputError", "Judge", "JudgeError", "Report", "Result", "Verdict", "grade", "rank", "render"]
WAITING_PER_JOB = 4
"""Gradings under way at once. Each spends most of its time waiting for the engine's workers."""


class GradeOptions(TypedDict, total=False):
    """The options of `judge grade`. A bare number is seconds for time, and MiB for sizes."""

    time_limit: str | float | None
    memory_limit: str | float | None
    output_limit: str | float | None
    checker: AnyPath | None
    protocol: str | None
    tolerance: float | None
    reference: AnyPath | None
    language: str | None
    cases: str | Sequence[str]
    fail_fast: bool
    student: bool
    format: str | None
    output: AnyPath | None


class RankOptions(GradeOptions, total=False):
    """The options of `judge rank`."""

    by: Literal["group"] | None
    repeat: int
    fresh: bool
    record: AnyPath | None
    feedback: AnyPath | None
    zip_encoding: str
    cluster: str | None


class Judge:
    """A long-lived engine. Any thread may give it work; close it, or use it as a context manager.

    Cancelling one of its futures ends that work's programs, even once they run.
    """

    def __init__(self, jobs: int | None = None, *, sandbox: bool = True) -> None:
        self._engine = Engine(jobs, sandbox=sandbox)
        self._waiters = ThreadPoolExecutor(WAITING_PER_JOB * self._engine.jobs, "judge caller")

    def __enter__(self) -> Judge:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def grade(self, problem: AnyPath, *solutions: AnyPath, **options: Unpack[GradeOptions]) -> Future[Report]:
        """As `judge grade`. The future raises InputError for bad input, and JudgeError if there is no sandbox."""
        _check_names(options, GradeOptions)
        return self._submit(lambda client: _grade(client, problem, solutions, options))

    def rank(self, problem: AnyPath | None = None, *paths: AnyPath, **options: Unpack[RankOptions]) -> Future[Report]:
        """As `judge rank`. The future raises as that of `grade` does."""
        _check_names(options, RankOptions)
        return self._submit(lambda client: _rank(client, problem, paths, options))

    def close(self) -> None:
        """Cancel what is unfinished, and wait until every process has ended."""
        self._engine.close()
        self._waiters.shutdown()

    def _submit(self, work: Callable[[Client], Report]) -> Future[Report]:
        client = self._engine.client()
        future: Future[Report] = Future()  # it stays pending while it runs, so that it can be cancelled
        future.add_done_callback(lambda _: client.cancel())

        def serve() -> None:
            outcome: Report | Exception
            try:
                client.raise_if_cancelled()
                outcome = work(client)
            except Exception as error:  # raised again for whoever waits on the future
                outcome = error
            if isinstance(outcome, CancelledError):
                future.cancel()
            if not future.set_running_or_notify_cancel():
                return
            if isinstance(outcome, Report):
                future.set_result(outcome)
            else:
                future.set_exception(outcome)

        self._waiters.submit(serve)
        return future


def grade(
    problem: AnyPath,
    solution: AnyPath,
    *,
    jobs: int | None = None,
    sandbox: bool = True,
    **options: Unpack[GradeOptions],
) -> Result:
    """Grade one solution on one problem, as `judge grade` does."""
    _check_names(options, GradeOptions)
    with Engine(jobs, sandbox=sandbox) as engine:
        results = _grade(engine.client(), problem, [solution], options).results
    if len(results) > 1:
        raise InputError(f"{problem}: name one problem of: {', '.join(result.problem for result in results)}")
    return results[0]


def rank(
    problem: AnyPath | None = None,
    *paths: AnyPath,
    jobs: int | None = None,
    sandbox: bool = True,
    **options: Unpack[RankOptions],
) -> list[Result]:
    """Rank submissions, as `judge rank` does: best first, problem by problem. Notes become warnings."""
    _check_names(options, RankOptions)
    with Engine(jobs, sandbox=sandbox) as engine:
        report = _rank(engine.client(), problem, paths, options)
    for note in report.notes:
        warnings.warn(note, stacklevel=2)
    return list(report.results)


def render(report: Report, format: str = "table", *, student: bool = False, by: Literal["group"] | None = None) -> str:
    """A report as text, in any format of the commands."""
    delivery = Delivery(format=format, student=student, by=by)
    return "".join(delivery.text_of(delivery.view_of(report)))


def _check_names(options: Mapping[str, object], known: type) -> None:
    for name in options.keys() - known.__annotations__.keys():
        raise TypeError(f"unknown option {name!r}; {suggestion(name, known.__annotations__)}")


def _grade(client: Client, problem: AnyPath, solutions: Sequence[AnyPath], options: Mapping[str, Any]) -> Report:
    if not solutions:
        raise InputError("name a solution to grade")
    given = [Path(solution) for solution in solutions]
    return _delivered(lambda request: grading.grade(client, problem, given, request), options)


def _rank(client: Client, problem: AnyPath | None, paths: Sequence[AnyPath], options: Mapping[str, Any]) -> Report:
    from judge.workflows import rank as ranking  # noqa: PLC0415 (SQLite is slow to load, and `grade` has no use for it)

    return _delivered(lambda request: ranking.rank(client, problem, [Path(path) for path in paths], request), options)


def _delivered(workflow: Callable[[Request], Report], options: Mapping[str, Any]) -> Report:
    if isinstance(cases := options.get("cases"), str):
        options = {**options, "cases": [cases]}
    try:
        return Delivery.asked_by(options).carry_out(workflow, Request.asked_by(options))
    except OSError as error:
        raise error_for(error) from None
