"""The report for other programs. docs/reports.md gives the schema."""

import json
from collections.abc import Iterator

from judge.grading.standings import totals
from judge.model import DEFAULT_OUTPUT, MIB, CaseResult, Result
from judge.reports.report import Report

SCHEMA = 1


def render(report: Report) -> Iterator[str]:
    yield f'{{"schema": {SCHEMA}, "results": ['
    for index, result in enumerate(report.results):
        yield ("," * bool(index)) + "\n" + json.dumps(_result(result, report.ranked))
    yield f'\n], "notes": {json.dumps(list(report.notes))}'
    if report.totals:
        rows = [
            {"rank": rank, "solution": name, "score": score, "problems": {key: own[key].score for key in own}}
            for rank, name, score, own in totals(report.results)
        ]
        yield f', "totals": {json.dumps(rows)}'
    yield "}\n"


def _result(result: Result, ranked: bool) -> dict[str, object]:
    limits = result.limits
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
        "cpu_s": round(result.cpu_s, 6),
        "spread_s": result.spread_s and round(result.spread_s, 6),
        "identical_to": [name for name in result.identical[:101] if name != result.solution][:100],
        "limits": {
            "time_s": limits.time_s,
            "memory_mib": limits.memory / MIB,
            "output_mib": (limits.output or DEFAULT_OUTPUT) / MIB,
        },
        "sandbox": result.sandbox,
        "groups": [group._asdict() for group in result.groups],
        "cases": [_case(case) for case in result.cases],
    }


def _case(case: CaseResult) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": case.name,
        "group": case.group,
        "verdict": case.verdict,
        "score": case.score,
        "cpu_s": round(case.cpu_s, 6),
        "wall_s": round(case.wall_s, 6),
        "memory_mib": round(case.memory_mib, 2),
        "message": case.message,
        "hidden": case.hidden,
        "reused": case.reused,
    }
    if case.points is not None:
        fields["points"] = case.points
    if case.figure:
        fields["figure"] = case.figure._asdict()
    if case.evidence:
        fields |= case.evidence._asdict()
    if case.machine:
        fields["machine"] = case.machine
    return fields
