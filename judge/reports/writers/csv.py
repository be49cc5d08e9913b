"""The report for a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from judge.model.result import Report, Result
from judge.reports import text
from judge.reports.style import Style

Row = dict[str, str | float | None]
BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read UTF-8
FORMULA_STARTS = tuple("=+-@＝＋－＠")
TWINS_LISTED, MESSAGE_WIDTH = 20, 200


def render(report: Report, style: Style) -> Iterator[str]:
    """A row per submission when ranked, and otherwise a row per case."""
    rows = list(_submissions(report, style) if report.ranked else _cases(report))
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    yield BYTE_ORDER_MARK + sheet.getvalue()


def _cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:.6f}".rstrip("0").rstrip(".")
    # Excel splits at semicolons in many countries, so each could start a cell.
    parts = text.line(value).split(";")
    return ";".join(f"'{part}" if part.lstrip('" ').startswith(FORMULA_STARTS) else part for part in parts)


def _submissions(report: Report, style: Style) -> Iterator[Row]:
    for result in report.results:
        groups = result.groups if result.weighted or style.by_group else ()
        yield {
            "problem": result.problem,
            "rank": result.rank,
            "solution": result.solution,
            "verdict": result.verdict,
            "score": result.score,
            "passed": result.passed,
            "cases": len(result.cases),
            "cpu_s": result.cpu_s if result.is_measured else None,
            "worst_s": result.worst_s if result.is_measured else None,
            "spread_s": result.spread_s,
            "memory_mib": round(result.memory_mib, 1) if result.is_measured else None,
            "reused": sum(case.reused for case in result.cases),
            "identical_to": ", ".join(name for name in result.identical[:TWINS_LISTED] if name != result.solution),
            "message": _message(result),
            "path": result.path,
            **{f"points {group.name}": group.points for group in groups},
        }
    for total in report.totals:
        yield {"problem": "(total)", "rank": total.rank, "solution": total.author, "score": total.score}


def _message(result: Result) -> str:
    failure = result.first_judge_error or result.first_failure
    return text.first_line(f"{failure.name}: {failure.message}" if failure else result.message, MESSAGE_WIDTH)


def _cases(report: Report) -> Iterator[Row]:
    for result in report.results:
        whose: Row = {"problem": result.problem, "solution": result.solution}
        if not result.cases:
            yield whose | {"case": None, "group": None, "verdict": result.verdict, "message": _message(result)}
        for case in result.cases:
            yield whose | {
                "case": case.name,
                "group": case.group,
                "verdict": case.verdict,
                "score": case.score,
                "cpu_s": None if case.withheld else case.cpu_s,
                "wall_s": None if case.withheld else case.wall_s,
                "memory_mib": None if case.withheld else round(case.memory_mib, 1),
                "message": text.first_line(case.message, MESSAGE_WIDTH),
            }
