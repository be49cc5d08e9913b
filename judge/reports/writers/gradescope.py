"""Gradescope's results.json, for one submission."""

import json
from collections.abc import Iterator

from judge.model.result import Report, Result, Verdict
from judge.reports import text
from judge.reports.style import Style

_Test = dict[str, object]


def render(report: Report, style: Style) -> Iterator[str]:
    """After any JE it holds no score at all, so that Gradescope shows a failed run rather than a zero."""
    results, has_scores = report.results, not report.judge_failed
    lines = [
        f"{result.problem}: {result.verdict}, {text.summary(result)}\n{result.message}".strip() for result in results
    ]
    tests = [test for result in results for test in _tests(result, f"{result.problem}: " if len(results) > 1 else "")]
    document: dict[str, object] = {
        "output": text.block("\n".join(lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [test | scores if has_scores else test for test, scores in tests],
    }
    if has_scores:
        document = {"score": round(sum(result.credit or 0.0 for result in results), 4)} | document
    yield json.dumps(document, indent=1) + "\n"


def _tests(result: Result, prefix: str) -> Iterator[tuple[_Test, _Test]]:
    """Each test, and apart from it its scores."""

    def test(name: str, verdict: Verdict, output: str) -> _Test:
        status = "passed" if verdict is Verdict.AC else "failed"
        return {"name": text.line(prefix + name), "status": status, "output": output, "visibility": "visible"}

    if not result.cases:
        yield test("build", result.verdict, text.block(result.message)), {"score": 0}
    for group in result.groups if result.weighted else ():
        yield (
            test(group.name, group.verdict, group.verdict),
            {"score": group.points, "max_score": group.max_points or 0},
        )
    for case in result.cases:
        worth = 100 / len(result.cases)
        scores: _Test = {"score": round(worth * (case.score or 0.0), 4), "max_score": round(worth, 4)}
        row = test(case.name, case.verdict, f"{case.verdict}\n{text.explanation(case)}".strip())
        yield row, {} if result.weighted else scores
