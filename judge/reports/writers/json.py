"""The report for other programs. docs/reports.md gives the schema."""

import json
from collections.abc import Iterator

from msgspec.structs import asdict

from judge.model.result import CaseResult, Report, Result
from judge.model.run import DEFAULT_OUTPUT
from judge.model.units import MIB
from judge.reports.style import Style

SCHEMA = 1
TWINS_LISTED = 100


def render(report: Report, style: Style) -> Iterator[str]:
    """A result a line, so that a large report is never held whole."""
    yield f'{{"schema": {SCHEMA}, "results": ['
    for index, result in enumerate(report.results):
        yield (",\n" if index else "\n") + json.dumps(_result(result, report.ranked))
    yield f'\n], "notes": {json.dumps(list(report.notes))}'
    if report.totals:
        rows = [
            {"rank": total.rank, "solution": total.author, "score": total.score, "problems": total.credits}
            for total in report.totals
        ]
        yield f', "totals": {json.dumps(rows)}'
    yield "}\n"


def _result(result: Result, ranked: bool) -> dict[str, object]:
    limits = result.limits
    is_withheld = bool(result.cases) and all(case.withheld for case in result.cases)
    return {
        "problem": result.problem,
        "solution": result.solution,
        "verdict": result.verdict,
        "score": result.score,
        **({"rank": result.rank} if ranked else {}),
        "points": result.points,
        "judge_failed": result.judge_failed,
        "message": result.message,
        "language": result.language,
        "path": result.path,
        "cpu_s": None if is_withheld else round(result.cpu_s, 6),
        "spread_s": result.spread_s and round(result.spread_s, 6),
        "identical_to": [name for name in result.identical[: TWINS_LISTED + 1] if name != result.solution][
            :TWINS_LISTED
        ],
        "limits": {
            "time_s": limits.time_s,
            "memory_mib": limits.memory / MIB,
            "output_mib": (limits.output or DEFAULT_OUTPUT) / MIB,
        },
        "sandbox": result.sandbox,
        "groups": [
            {"name": group.name, "verdict": group.verdict, "points": group.points, "max_points": group.max_points}
            for group in result.groups
        ],
        "cases": [_case(case) for case in result.cases],
    }


def _case(case: CaseResult) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": case.name,
        "group": case.group,
        "verdict": case.verdict,
        "score": case.score,
        "cpu_s": None if case.withheld else round(case.cpu_s, 6),
        "wall_s": None if case.withheld else round(case.wall_s, 6),
        "memory_mib": None if case.withheld else round(case.memory_mib, 2),
        "message": case.message,
        "hidden": case.hidden,
        "reused": case.reused,
    }
    if case.description:
        fields["description"] = case.description
    if case.points is not None:
        fields["points"] = case.points
    if case.figure:
        fields["figure"] = asdict(case.figure)
    if shown := case.evidence:
        fields |= {"output": shown.output, "stderr": shown.stderr, "input": shown.input, "answer": shown.answer}
    if case.machine:
        fields["machine"] = case.machine
    return fields
