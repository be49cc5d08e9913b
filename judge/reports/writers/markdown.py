"""The report for a README, an issue or a job summary."""

import re
from collections.abc import Iterator

from tabulate import tabulate

from judge.model.result import Report, Result
from judge.model.units import time_text
from judge.reports import text
from judge.reports.leaderboards import Table, all_tables
from judge.reports.remarks import remarks_on
from judge.reports.style import Style

# Markup, and what a site would turn into a link or a mention. An underscore inside a word is neither.
_MARKUP = re.compile(r"[\\`*\[\]|~$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+]|(?<=^\d)[.)](?= )")
_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}
_WORDY_COLUMNS = ("Verdict", "Message")


def render(report: Report, style: Style) -> Iterator[str]:
    """The tables of a ranking, or else a table of cases per solution; and then the remarks."""
    tables = all_tables(report, style) if report.ranked else map(_cases, report.results)
    yield "\n".join(map(_drawn, tables))
    if notes := remarks_on(report):
        yield "\n" + "".join(f"- {_escaped(note)}\n" for note in notes)


def _escaped(cell: str) -> str:
    return cell if cell == "-" else _MARKUP.sub(r"\\\g<0>", text.line(cell)).translate(_ENTITIES)


def _cases(result: Result) -> Table:
    rows = []
    for case in result.cases:
        measured = [time_text(case.cpu_s), f"{case.memory_mib:.1f}"] if case.is_measured else ["-", "-"]
        rows.append([case.name, case.verdict, *measured, text.first_line(case.message, 200)])
    title = f"{result.solution} on {result.problem}: {result.verdict}, {text.summary(result)}"
    return Table(title=title, headers=["Case", "Verdict", "Time", "Peak MiB", "Message"], rows=rows)


def _drawn(table: Table) -> str:
    if not table.rows:
        return f"### {_escaped(table.title)}\n"
    body = tabulate(
        [[_escaped(cell) for cell in row] for row in table.rows],
        [_escaped(header) for header in table.headers],
        "pipe",
        colalign=[
            "left" if at == table.name_column or name in _WORDY_COLUMNS else "right"
            for at, name in enumerate(table.headers)
        ],
        disable_numparse=True,
    )
    return f"### {_escaped(table.title)}\n\n{body}\n"
