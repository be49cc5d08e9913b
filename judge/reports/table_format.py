"""The report for a terminal."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from judge.model import CaseResult, Result, Verdict
from judge.model.units import time_text
from judge.reports import text
from judge.reports.report import Report

EXPLAINED = 3
"""The first failure of each kind is explained, up to this many."""


def render(report: Report) -> Iterator[str]:
    if report.ranked:
        from judge.reports import tables, terminal

        yield "\n".join(terminal.drawn(table, report.style) for table in tables.all_tables(report))
        remarks = tables.remarks(report)
    else:
        for index, result in enumerate(report.results):
            yield "\n" * bool(index) + "".join(_graded(result, report))
        remarks = list(report.notes)
    if remarks:
        yield "\n" + "".join("- " + text.block(remark).replace("\n", "\n    ") + "\n" for remark in remarks)


def _graded(result: Result, report: Report) -> Iterator[str]:
    colour = report.style.colour
    language = f"{result.language}, " * bool(result.language)
    yield f"{text.line(result.solution)} on {text.line(result.problem)} ({language}{text.limits_text(result)})\n"
    yield from (_row(case, report) for case in result.cases)
    yield "".join(f"  {row}\n" for row in text.block(result.message).splitlines())

    firsts: dict[Verdict, CaseResult] = {}
    for case in result.cases:
        if case.verdict not in (Verdict.AC, Verdict.SKIP) and (case.message or case.evidence):
            firsts.setdefault(case.verdict, case)
    for case in list(firsts.values())[:EXPLAINED]:
        yield f"\n{text.coloured(case.verdict, colour)} on {text.line(case.name)}\n{text.explanation(case)}"
        if report.rerun:
            problem, *options = report.rerun
            command = [
                "judge",
                "grade",
                problem or result.problem,
                result.path,
                f"--case={case.name}",
                *options,
            ]
            yield f"  Run it again: {text.line(shlex.join(command))}\n"

    if len(result.groups) > 1 and result.weighted:
        yield "\n"
        for group in result.groups:
            points = text.number(group.points) + (
                "" if group.max_points is None else f"/{text.number(group.max_points)}"
            )
            yield f"  {text.coloured(group.verdict, colour, 4)} {points:>11} points  {text.line(group.name)}\n"
    yield f"\n{text.coloured(result.verdict, colour)}: {text.summary(result)}\n"


def _row(case: CaseResult, report: Report) -> str:
    """Names come last, so that the columns align whatever their width; importing tabulate would double a short run."""
    measured = f"{time_text(case.cpu_s):>9} {case.memory_mib:7.1f} MiB" if case.memory_mib else " " * 21
    remarks = [] if case.verdict is Verdict.AC or not case.message else [text.first_line(case.message)]
    if case.verdict is Verdict.AC and case.score < 1:
        remarks.append(f"score {case.score:.3g}")
    if case.figure:
        best = "" if case.figure.best is None else f" (best {text.number(case.figure.best)})"
        remarks.append(f"{text.line(case.figure.name)} {text.number(case.figure.value)}{best}")
    rest = "  ".join([text.line(case.name), *remarks])
    room = max((report.style.width or len(rest) + 30) - 30, len(case.name) + 3)
    rest = rest if len(rest) <= room else rest[: room - 3] + "..."
    return f"  {text.coloured(case.verdict, report.style.colour, 4)} {measured}  {rest}\n"
