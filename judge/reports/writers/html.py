"""One self-contained page. Its data is compact JSON, which the page shows a screenful at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from judge.model.result import CaseResult, Report, Result, Verdict
from judge.reports import leaderboards, text
from judge.reports.leaderboards import Table
from judge.reports.remarks import remarks_on
from judge.reports.style import Style

_PAGE_FOLDER = Path(__file__).parents[1] / "page"
_VERDICT_CODES = {verdict: index for index, verdict in enumerate(Verdict)}


class _Strings:
    """Each distinct text once: a class makes the same mistakes on the same cases."""

    def __init__(self) -> None:
        self.places = {"": 0}

    def __call__(self, value: str) -> int:
        return self.places.setdefault(value, len(self.places))


def render(report: Report, style: Style) -> Iterator[str]:
    """A leaderboard, a grid of cases and a plot per problem."""
    strings = _Strings()
    data = {
        "verdicts": list(Verdict),
        "total": _table(leaderboards.overall(report)) if report.totals else None,
        "problems": [_problem(results, report, style, strings) for results in report.by_problem().values()],
        "strings": [text.block(value) for value in strings.places],
    }
    templates = Environment(loader=FileSystemLoader(_PAGE_FOLDER), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    title = ", ".join(map(text.line, report.by_problem()))
    notes = [text.block(note) for note in remarks_on(report)]
    return templates.get_template("page.html").generate(title=title, remarks=notes, data=data)


def _table(table: Table) -> dict[str, object]:
    return {
        "title": text.line(table.title),
        "headers": [text.line(header) for header in table.headers],
        "rows": [[text.line(cell) for cell in row] for row in table.rows],
        "nameColumn": table.name_column,
    }


def _problem(results: Sequence[Result], report: Report, style: Style, strings: _Strings) -> dict[str, object]:
    def picture(case: CaseResult, solution: str) -> list[object] | None:
        found = report.pictures.get((results[0].problem, case.name, solution))
        return [found.kind, strings(found.source)] if found else None

    def cell(case: CaseResult, solution: str) -> list[object]:
        """The fields that `openCase` in grid.js reads. Those at the end are left out where they are empty."""
        fields: list[object] = [_VERDICT_CODES[case.verdict], None, None]
        if case.is_measured:
            fields[1:] = round(case.cpu_s * 1000, 1), round(case.memory_mib, 1)
        if case.evidence or case.message or case.score not in (0, 1):
            fields += [case.score and round(case.score, 3), strings(f"{case.description}\n{case.message}".strip())]
        if shown := case.evidence:
            fields += [*map(strings, (shown.output, shown.stderr, shown.input, shown.answer)), picture(case, solution)]
        return fields

    cases = max((result.cases for result in results), key=len)
    return {
        "leaderboard": _table(leaderboards.leaderboard(results)),
        "byGroup": _table(leaderboards.by_group(results)) if style.by_group else None,
        "hasTests": any(case.evidence and case.evidence.is_of_a_test for one in results for case in one.cases),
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
