"""What a report is made from, and the choice of format."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.model import CaseResult, Picture, Result


class Style(NamedTuple):
    colour: bool = False
    width: int | None = None
    """The terminal's, if there is one."""


class Report(NamedTuple):
    results: Sequence[Result]
    ranked: bool = False
    by_group: bool = False
    totals: bool = False
    """Whether the same entrants were ranked on several problems."""
    notes: Sequence[str] = ()
    rerun: Sequence[str] = ()
    """PROBLEM and the options, as a command that grades one case again would give them."""
    pictures: Mapping[tuple[str, str, str], Picture] = {}
    """By problem, case and solution; the solution is empty for the answer alone."""
    style: Style = Style()

    def by_problem(self) -> dict[str, list[Result]]:
        problems: dict[str, list[Result]] = {}
        for result in self.results:
            problems.setdefault(result.problem, []).append(result)
        return problems


def render(report: Report, format_name: str) -> Iterator[str]:
    pieces: Iterator[str] = importlib.import_module(f"judge.reports.{format_name}_format").render(report)
    return pieces


def for_students(report: Report) -> Report:
    """Of a hidden case only the verdict is left: a program can signal through its output, time and memory."""
    return report._replace(results=[_redacted(result) for result in report.results], notes=(), rerun=())


def _redacted(result: Result) -> Result:
    cases, hidden = [], 0
    for case in result.cases:
        if case.hidden:
            hidden += 1
            case = CaseResult(f"hidden case {hidden}", case.group, case.verdict, case.score, hidden=True)
        elif case.verdict == "JE":
            case = case._replace(message=JUDGE_FAILED)
        cases.append(case)
    # The failure of a problem's own program can quote its source, or a hidden case.
    message = JUDGE_FAILED if result.verdict == "JE" and result.message else result.message
    return result._replace(cases=tuple(cases), message=message, identical=(), path="", spread_s=None)


JUDGE_FAILED = "the judge failed; this is not your program's fault"
