"""The tables that the terminal, Markdown and HTML reports share, as plain cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.model.result import CaseResult, Report, Result, Verdict
from judge.model.units import counted, time_text
from judge.reports import text
from judge.reports.style import Style


class Table(Struct, frozen=True, kw_only=True):
    """Its cells are not yet escaped."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    name_column: int = 0
    """This column and those before it say whose row it is."""


def all_tables(report: Report, style: Style) -> Iterator[Table]:
    """Those of each problem, and then the totals."""
    for results in report.by_problem().values():
        yield leaderboard(results)
        if style.by_group:
            yield by_group(results)
    if report.totals:
        yield overall(report)


def leaderboard(results: Sequence[Result]) -> Table:
    """One problem's results, in their order."""
    headers = ["Rank", "Solution", "Verdict", "Score", "Passed", "Total time", "Worst time", "Peak MiB"]
    rows = [
        [
            str(result.rank or "-"),
            result.solution,
            result.verdict,
            text.score_text(result.score),
            *_measurements(result),
        ]
        for result in results
    ]
    if any(result.spread_s is not None for result in results):
        headers.append("Spread")
        for row, result in zip(rows, results, strict=True):
            row.append("-" if result.spread_s is None else time_text(result.spread_s))
    if any(case.reused for result in results for case in result.cases):
        headers.append("Reused")
        for row, result in zip(rows, results, strict=True):
            row.append(_reused(result))
    cases = max(len(result.cases) for result in results)
    plainest = min(results, key=lambda result: result.limits.time_s)
    title = f"{plainest.problem}: {counted(cases, 'case')}, {text.limits_text(plainest)}"
    return Table(title=title, headers=headers, rows=rows, name_column=1)


def _measurements(result: Result) -> list[str]:
    passed = f"{result.passed}/{len(result.cases)}" if result.cases else "-"
    if not result.is_measured:
        return [passed, "-", "-", "-"]
    return [passed, time_text(result.cpu_s), time_text(result.worst_s), f"{result.memory_mib:.1f}"]


def _reused(result: Result) -> str:
    ran = [case.reused for case in result.cases if case.is_measured]
    if not any(ran):
        return "-"
    return "all" if all(ran) else str(sum(ran))


def by_group(results: Sequence[Result]) -> Table:
    """The mean time per case in each group and, where the checker reports a figure, its mean."""
    groups = list(dict.fromkeys(case.group for result in results for case in result.cases))
    rows = []
    for result in results:
        own: dict[str, list[CaseResult]] = {name: [] for name in groups}
        for case in result.cases:
            own[case.group].append(case)
        rows.append([result.solution, *map(_group_cell, own.values())])
    figures = {(case.group, case.name): case.figure for result in results for case in result.cases if case.figure}
    bests: dict[str, list[float]] = {name: [] for name in groups}
    for (group, _), figure in figures.items():
        if figure.best is not None:
            bests[group].append(figure.best)
    if any(bests.values()):
        rows.append(["(optimum)", *(text.number(_mean(some)) if some else "-" for some in bests.values())])
    shown = "".join(f" / {name}" for name in sorted({figure.name for figure in figures.values()}))
    title = f"{results[0].problem} by group: mean time{shown} per case"
    return Table(title=title, headers=["Solution", *(name or "(no group)" for name in groups)], rows=rows)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _group_cell(cases: list[CaseResult]) -> str:
    if not cases:
        return "-"
    failed = [case for case in cases if case.verdict is not Verdict.AC]
    if failed or not all(case.is_measured for case in cases):
        return f"{(failed or cases)[0].verdict} {len(cases) - len(failed)}/{len(cases)}"
    values = [case.figure.value for case in cases if case.figure]
    mean_time = time_text(_mean([case.cpu_s for case in cases]))
    return f"{mean_time} / {text.number(_mean(values))}" if values else mean_time


def overall(report: Report) -> Table:
    """The report's totals."""
    problems = list(report.by_problem())
    rows = []
    for total in report.totals:
        credits = [text.score_text(total.credits[name]) if name in total.credits else "-" for name in problems]
        rows.append([str(total.rank or "-"), total.author, text.score_text(total.score), *credits])
    headers = ["Rank", "Solution", "Total", *problems]
    return Table(title=f"Total over {len(problems)} problems", headers=headers, rows=rows, name_column=1)
