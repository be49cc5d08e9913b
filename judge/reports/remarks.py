"""What a reader of a report must know that no column shows."""

from judge.grading.standings import machines_of
from judge.model.result import Report, Result
from judge.reports import text


def remarks_on(report: Report) -> list[str]:
    """Solutions that were not run or met a JE, identical submissions, unlike machines, and the report's notes."""
    found = []
    for problem, results in report.by_problem().items():
        where = f"{problem}: " if len(results) < len(report.results) else ""
        faults: dict[str, list[str]] = {}
        for result in results:
            if fault := _fault_of(result):
                faults.setdefault(fault, []).append(result.solution)
        found += [f"{where}{', '.join(names)}: {fault}" for fault, names in faults.items()]
        twins = dict.fromkeys(result.identical for result in results if result.identical)
        found += [f"{where}identical submissions: {', '.join(names)}" for names in twins]
    if len(kinds := machines_of(report.results)) > 1:
        found.append(f"Cases ran on unlike machines ({'; '.join(kinds)}), so equal scores share a rank.")
    return [*found, *report.notes]


def _fault_of(result: Result) -> str:
    if failure := result.first_judge_error:
        return f"JE on {failure.name}: {failure.message}"
    if not (rows := result.message.splitlines()):
        return ""
    if result.judge_failed:
        return f"JE: {result.message}"
    first_error = next((row for row in rows if "error" in row.lower()), rows[0])
    return f"{result.verdict}: {text.first_line(first_error.strip(), 200)}"
