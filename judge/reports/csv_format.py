"""The report for a spreadsheet: a row per submission when ranked, otherwise a row per case."""

import csv
import io
from collections.abc import Iterator

from judge.grading.standings import totals
from judge.model import Result
from judge.reports import text
from judge.reports.report import Report

Row = dict[str, str | float | None]
BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read UTF-8
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(report: Report) -> Iterator[str]:
    rows = list(_submissions(report) if report.ranked else _cases(report))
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


def _submissions(report: Report) -> Iterator[Row]:
    for result in report.results:
        yield {
            "problem": result.problem,
            "rank": result.rank,
            "solution": result.solution,
            "verdict": result.verdict,
            "score": None if result.judge_failed else result.score,
            "passed": result.passed,
            "cases": len(result.cases),
            "cpu_s": result.cpu_s,
            "worst_s": result.worst_s,
            "spread_s": result.spread_s,
            "memory_mib": round(result.memory_mib, 1),
            "reused": sum(case.reused for case in result.cases),
            "identical_to": ", ".join(name for name in result.identical[:20] if name != result.solution),
            "message": _message(result),
            "path": result.path,
            **{f"points {group.name}": group.points for group in result.groups if result.weighted or report.by_group},
        }
    for total in totals(report.results) if report.totals else ():
        unknown = any(result.judge_failed for result in total.results.values())
        yield {
            "problem": "(total)",
            "rank": total.rank,
            "solution": total.name,
            "score": None if unknown else total.score,
        }


def _message(result: Result) -> str:
    failure = result.first_judge_error or result.first_failure
    return text.first_line(f"{failure.name}: {failure.message}" if failure else result.message, 200)


def _cases(report: Report) -> Iterator[Row]:
    for result in report.results:
        whose: Row = {"problem": result.problem, "solution": result.solution}
        if not result.cases:
            yield whose | {
                "case": None,
                "group": None,
                "verdict": result.verdict,
                "message": _message(result),
            }
        for case in result.cases:
            yield whose | {
                "case": case.name,
                "group": case.group,
                "verdict": case.verdict,
                "score": case.score,
                "cpu_s": case.cpu_s,
                "wall_s": case.wall_s,
                "memory_mib": round(case.memory_mib, 1),
                "message": text.first_line(case.message, 200),
            }
