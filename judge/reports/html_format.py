"""One self-contained page. Its data is compact JSON, which the page shows a screenful at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from judge.model import CaseResult, Result, Verdict
from judge.reports import tables, text
from judge.reports.report import Report


class _Strings:
    """Each distinct text once: a class makes the same mistakes on the same cases."""

    def __init__(self) -> None:
        self.places = {"": 0}

    def __call__(self, value: str) -> int:
        return self.places.setdefault(value, len(self.places))


def render(report: Report) -> Iterator[str]:
    strings = _Strings()
    total = tables.overall(report)
    data = {
        "verdicts": list(Verdict),
        "total": total and _table(total),
        "problems": [_problem(results, report, strings) for results in report.by_problem().values()],
        "strings": [text.block(value) for value in strings.places],
    }
    templates = Environment(loader=FileSystemLoader(Path(__file__).with_name("page")), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    title = ", ".join(map(text.line, report.by_problem()))
    remarks = [text.block(remark) for remark in tables.remarks(report)]
    return templates.get_template("page.html").generate(title=title, remarks=remarks, data=data)


def _table(table: tables.Table) -> dict[str, object]:
    return {
        "title": text.line(table.title),
        "headers": [text.line(header) for header in table.headers],
        "rows": [[text.line(cell) for cell in row] for row in table.rows],
        "nameColumn": table.name_column,
    }


def _problem(results: Sequence[Result], report: Report, strings: _Strings) -> dict[str, object]:
    def picture(case: CaseResult, solution: str) -> list[object] | None:
        found = report.pictures.get((results[0].problem, case.name, solution))
        return [found.kind, strings(found.source)] if found else None

    def cell(case: CaseResult, solution: str) -> list[object]:
        fields: list[object] = [
            verdicts[case.verdict],
            round(case.cpu_s * 1000, 1),
            round(case.memory_mib, 1),
        ]
        if case.evidence or case.message or case.score not in (0, 1):
            fields += [round(case.score, 3), strings(case.message)]
        return [*fields, *map(strings, case.evidence), picture(case, solution)] if case.evidence else fields

    verdicts = {verdict: index for index, verdict in enumerate(Verdict)}
    cases = max((result.cases for result in results), key=len)
    return {
        "leaderboard": _table(tables.leaderboard(results)),
        "byGroup": _table(tables.by_group(results)) if report.by_group else None,
        "limitMs": min(result.limits.time_s for result in results) * 1000,
        "cases": [
            {
                "name": text.line(case.name),
                "group": text.line(case.group),
                "bytes": case.input_bytes,
                "picture": picture(case, ""),
            }
            for case in cases
        ],
        "solutions": [
            {
                "verdict": result.verdict,
                "message": strings(result.message),
                "cells": [cell(case, result.solution) for case in result.cases],
            }
            for result in results
        ],
    }
