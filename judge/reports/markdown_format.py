"""The report for a README, an issue or a job summary."""

import re
from collections.abc import Iterator

from tabulate import tabulate

from judge.model import Result
from judge.model.units import time_text
from judge.reports import tables, text
from judge.reports.report import Report
from judge.reports.tables import Table

# Markup, and what a site would turn into a link or a mention. An underscore inside a word is neither.
_MARKUP = re.compile(r"[\\`*\[\]|~$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+]|(?<=^\d)[.)](?= )")
_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}


def _escaped(cell: str) -> str:
    return cell if cell == "-" else _MARKUP.sub(r"\\\g<0>", text.line(cell)).translate(_ENTITIES)


def render(report: Report) -> Iterator[str]:
    shown = tables.all_tables(report) if report.ranked else map(_cases, report.results)
    yield "\n".join(map(_drawn, shown))
    if remarks := tables.remarks(report):
        yield "\n" + "".join(f"- {_escaped(remark)}\n" for remark in remarks)


def _cases(result: Result) -> Table:
    rows = [
        [
            case.name,
            case.verdict,
            time_text(case.cpu_s),
            f"{case.memory_mib:.1f}",
            text.first_line(case.message, 200),
        ]
        for case in result.cases
    ]
    title = f"{result.solution} on {result.problem}: {result.verdict}, {text.summary(result)}"
    return Table(title, ["Case", "Verdict", "Time", "Peak MiB", "Message"], rows, 0)


def _drawn(table: Table) -> str:
    if not table.rows:
        return f"### {_escaped(table.title)}\n"
    words = ("Verdict", "Message")
    body = tabulate(
        [[_escaped(cell) for cell in row] for row in table.rows],
        [_escaped(header) for header in table.headers],
        "pipe",
        colalign=[
            "left" if at == table.name_column or name in words else "right" for at, name in enumerate(table.headers)
        ],
        disable_numparse=True,
    )
    return f"### {_escaped(table.title)}\n\n{body}\n"
