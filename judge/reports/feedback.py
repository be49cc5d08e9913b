"""A text for each student, with nothing of hidden cases or of other students."""

import re

from judge.grading.standings import totals
from judge.reports.report import Report, for_students, render


def feedback_files(report: Report) -> dict[str, str]:
    """Contents by file name."""
    results = for_students(report).results
    if report.totals:
        students = {total.name: list(total.results.values()) for total in totals(results)}
    else:
        several = len(report.by_problem()) > 1
        students = {f"{result.problem}-" * several + result.solution: [result] for result in results}
    files: dict[str, str] = {}
    taken: set[str] = set()
    for student, own in students.items():
        name = stem = re.sub(r"[^\w .,()+@-]|^[.-]", "_", student).encode()[:200].decode(errors="ignore")
        copies = 1
        while name.lower() in taken:  # some file systems ignore case
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name.lower())
        files[f"{name}.txt"] = "".join(render(Report(own), "table"))
    return files
