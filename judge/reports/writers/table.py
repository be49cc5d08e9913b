"""The report for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from judge.model.result import FAILURES, CaseResult, Report, Result, Verdict
from judge.model.units import time_text
from judge.reports import text
from judge.reports.leaderboards import all_tables
from judge.reports.remarks import remarks_on
from judge.reports.style import Style

EXPLAINED = 3
"""The first failure of each kind is explained, up to this many."""
COLUMNS_BEFORE_NAME = 30


def render(report: Report, style: Style) -> Iterator[str]:
    """A ranking as tables; any other report case by case, with its failures explained."""
    if report.ranked:
        from judge.reports import terminal  # noqa: PLC0415 (loading tabulate would double the time of a short `grade`)

        yield "\n".join(terminal.drawn(table, style) for table in all_tables(report, style))
        notes = remarks_on(report)
    else:
        yield "\n".join("".join(_graded(result, style)) for result in report.results)
        notes = list(report.notes)
    if notes:
        yield "\n" + "".join("- " + text.block(note).replace("\n", "\n    ") + "\n" for note in notes)


def _graded(result: Result, style: Style) -> Iterator[str]:
    setting = ", ".join(filter(None, [result.language, text.limits_text(result)]))
    yield f"{text.line(result.solution)} on {text.line(result.problem)} ({setting})\n"
    yield from (_row(case, style) for case in result.cases)
    yield from (f"  {row}\n" for row in text.block(result.message).splitlines())

    firsts: dict[Verdict, CaseResult] = {}
    for case in result.cases:
        if case.verdict in FAILURES and (case.message or case.evidence):
            firsts.setdefault(case.verdict, case)
    for case in list(firsts.values())[:EXPLAINED]:
        yield f"\n{text.coloured(case.verdict, style.colour)} on {text.line(case.name)}\n{text.explanation(case)}"
        if style.rerun:
            yield f"  Run it again: {text.line(style.rerun(result, case))}\n"

    if len(result.groups) > 1 and result.weighted:
        yield "\n"
        for group in result.groups:
            points = "?" if group.points is None else text.number(group.points)
            if group.max_points is not None:
                points += f"/{text.number(group.max_points)}"
            yield f"  {text.coloured(group.verdict, style.colour, 4)} {points:>11} points  {text.line(group.name)}\n"
    yield f"\n{text.coloured(result.verdict, style.colour)}: {text.summary(result)}\n"


def _row(case: CaseResult, style: Style) -> str:
    """The name comes last, so that the columns align whatever its width."""
    measured = f"{time_text(case.cpu_s):>9} {case.memory_mib:7.1f} MiB" if case.is_measured else ""
    words = [text.line(case.name)]
    if case.verdict is not Verdict.AC and case.message:
        words.append(text.first_line(case.message))
    if case.verdict is Verdict.AC and case.score != 1:
        words.append(f"score {case.score:.3g}")
    if case.figure:
        best = "" if case.figure.best is None else f" (best {text.number(case.figure.best)})"
        words.append(f"{text.line(case.figure.name)} {text.number(case.figure.value)}{best}")
    rest = "  ".join(words)
    if style.width and len(rest) > (room := max(style.width - COLUMNS_BEFORE_NAME, len(case.name) + 3)):
        rest = rest[: room - 3] + "..."
    return f"  {text.coloured(case.verdict, style.colour, 4)} {measured:21}  {rest}\n"
