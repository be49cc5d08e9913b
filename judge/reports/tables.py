"""The tables that the terminal, Markdown and HTML reports share, as plain cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.grading.standings import machines, totals
from judge.model import CaseResult, Result, Verdict
from judge.model.units import counted, time_text
from judge.reports.report import Report
from judge.reports.text import first_line, limits_text, number, score_text


class Table(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    name_column: int
    """This column and those before it say whose row it is."""


def leaderboard(results: Sequence[Result]) -> Table:
    cases = max(len(result.cases) for result in results)
    plainest = min(results, key=lambda result: result.limits.time_s)
    headers = ["Rank", "Solution", "Verdict", "Score", "Passed", "Total time", "Worst time", "Peak MiB"]
    rows = [
        [str(result.rank or "-"), result.solution, result.verdict, score_text(result), *_measurements(result)]
        for result in results
    ]
    if any(result.spread_s is not None for result in results):
        _add(headers, rows, "Spread", ["-" if r.spread_s is None else time_text(r.spread_s) for r in results])
    if any(case.reused for result in results for case in result.cases):
        _add(headers, rows, "Reused", [_reused(result) for result in results])
    return Table(f"{plainest.problem}: {counted(cases, 'case')}, {limits_text(plainest)}", headers, rows, 1)


def _measurements(result: Result) -> list[str]:
    if not result.cases:
        return ["-"] * 4
    times = time_text(result.cpu_s), time_text(result.worst_s)
    return [f"{result.passed}/{len(result.cases)}", *times, f"{result.memory_mib:.1f}"]


def _reused(result: Result) -> str:
    ran = [case.reused for case in result.cases if case.verdict is not Verdict.SKIP]
    return "-" if not any(ran) else "all" if all(ran) else str(sum(ran))


def _add(headers: list[str], rows: list[list[str]], header: str, cells: list[str]) -> None:
    headers.append(header)
    for row, cell in zip(rows, cells, strict=True):
        row.append(cell)


def cases_by_group(result: Result) -> dict[str, list[CaseResult]]:
    groups: dict[str, list[CaseResult]] = {}
    for case in result.cases:
        groups.setdefault(case.group, []).append(case)
    return groups


def by_group(results: Sequence[Result]) -> Table:
    """The mean time per case in each group and, where the checker reports a figure, its mean."""
    grouped = [cases_by_group(result) for result in results]
    groups = list(dict.fromkeys(name for own in grouped for name in own))
    rows = [
        [result.solution, *(_group_cell(own.get(name, [])) for name in groups)]
        for result, own in zip(results, grouped, strict=True)
    ]
    figures = {(case.group, case.name): case.figure for r in results for case in r.cases if case.figure}
    bests = [[f.best for (group, _), f in figures.items() if group == name and f.best is not None] for name in groups]
    if any(bests):
        rows.append(["(optimum)", *(number(sum(some) / len(some)) if some else "-" for some in bests)])
    shown = "".join(f" / {name}" for name in sorted({figure.name for figure in figures.values()}))
    title = f"{results[0].problem} by group: mean time{shown} per case"
    return Table(title, ["Solution", *(name or "(no group)" for name in groups)], rows, 0)


def _group_cell(cases: list[CaseResult]) -> str:
    if failed := [case for case in cases if case.verdict is not Verdict.AC]:
        return f"{failed[0].verdict} {len(cases) - len(failed)}/{len(cases)}"
    if not cases:
        return "-"
    values = [case.figure.value for case in cases if case.figure]
    mean_time = time_text(sum(case.cpu_s for case in cases) / len(cases))
    return f"{mean_time} / {number(sum(values) / len(values))}" if values else mean_time


def overall(report: Report) -> Table | None:
    """Only where someone entered more than one problem."""
    problems = list(report.by_problem())
    entrants = totals(report.results) if report.totals else []
    if not entrants:
        return None
    rows = []
    for total in entrants:
        scores = [score_text(total.results[name]) if name in total.results else "-" for name in problems]
        rows.append([str(total.rank), total.name, "?" if "?" in scores else number(total.score), *scores])
    return Table(f"Total over {len(problems)} problems", ["Rank", "Solution", "Total", *problems], rows, 1)


def all_tables(report: Report) -> Iterator[Table]:
    for results in report.by_problem().values():
        yield leaderboard(results)
        if report.by_group:
            yield by_group(results)
    if total := overall(report):
        yield total


def remarks(report: Report) -> list[str]:
    """What a reader must know that no column shows."""
    found = []
    for problem, results in report.by_problem().items():
        where = f"{problem}: " if len(results) < len(report.results) else ""
        faults: dict[str, list[str]] = {}
        for result in results:
            failure = result.first_judge_error
            if failure or result.message:
                said = f"JE on {failure.name}: {failure.message}" if failure else f"{result.verdict}: {result.message}"
                faults.setdefault(said if result.judge_failed else _gist(said), []).append(result.solution)
        found += [f"{where}{', '.join(names)}: {said}" for said, names in faults.items()]
        twins = dict.fromkeys(result.identical for result in results if result.identical)
        found += [f"{where}identical submissions: {', '.join(names)}" for names in twins]
    if len(kinds := machines(report.results)) > 1:
        found.append(f"Cases ran on unlike machines ({'; '.join(kinds)}), so equal scores share a rank.")
    return [*found, *report.notes]


def _gist(message: str) -> str:
    """A compiler's first error, rather than its first line."""
    rows = message.removeprefix("CE: ").splitlines()
    return "CE: " + first_line(next((row for row in rows if "error" in row.lower()), rows[0]).strip(), 200)
