"""Gradescope's results.json, for one submission. Students read it, so hidden cases are always withheld."""

import json
from collections.abc import Iterator

from judge.model import Result, Verdict
from judge.reports import text
from judge.reports.report import Report, for_students


def render(report: Report) -> Iterator[str]:
    results = for_students(report).results
    lines = [
        f"{result.problem}: {result.verdict}, {text.summary(result)}\n{result.message}".strip() for result in results
    ]
    document = {
        "score": round(sum(result.points if result.weighted else result.score for result in results), 4),
        "output": text.block("\n".join(lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [test for result in results for test in _tests(result, f"{result.problem}: " * (len(results) > 1))],
    }
    yield json.dumps(document, indent=1) + "\n"


def _tests(result: Result, prefix: str) -> Iterator[dict[str, object]]:
    def test(name: str, verdict: Verdict, output: str) -> dict[str, object]:
        status = "passed" if verdict is Verdict.AC else "failed"
        return {"name": text.line(prefix + name), "status": status, "output": output, "visibility": "visible"}

    if not result.cases:
        yield test("build", result.verdict, text.block(result.message)) | {"score": 0}
    for group in result.groups if result.weighted else ():
        yield test(group.name, group.verdict, group.verdict) | {
            "score": group.points,
            "max_score": group.max_points or 0,
        }
    for case in result.cases:
        row = test(case.name, case.verdict, f"{case.verdict}\n{text.explanation(case)}".strip())
        worth = 100 / len(result.cases)
        yield (row if result.weighted else row | {"score": round(worth * case.score, 4), "max_score": round(worth, 4)})
