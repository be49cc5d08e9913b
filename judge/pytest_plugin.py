"""With `pytest --judge`, each solution of each problem in a judge.yaml is a test of what is expected of it.

pytest loads this in every project where judge is installed, so the judge itself is imported only when asked for.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from judge.model import Problem, Solution


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("judge")
    group.addoption("--judge", action="store_true", help="test the expectations in judge.yaml")
    group.addoption("--judge-no-sandbox", action="store_true", help="run the solutions unconfined")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    wanted = parent.config.getoption("judge") and file_path.name == "judge.yaml"
    return ProjectFile.from_parent(parent, path=file_path) if wanted else None


class ProjectFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from judge.errors import InputError
        from judge.formats.project.loader import Project

        try:
            project = Project(self.path)
            problems = [project.problem(name) for name in project.configs]
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for problem in problems:
            for solution in problem.solutions:
                name = f"{problem.name}/{solution.program.name}"
                yield ExpectationItem.from_parent(self, name=name, problem=problem, solution=solution)


class ExpectationItem(pytest.Item):
    def __init__(self, *, problem: Problem, solution: Solution, **rest: Any) -> None:
        super().__init__(**rest)
        self.problem, self.solution = problem, solution

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name

    def runtest(self) -> None:
        from judge.cases.preparation import prepare
        from judge.errors import InputError, JudgeError
        from judge.execution.engine import Pool
        from judge.reports.text import block
        from judge.workflows.verify.expectations import faults_of
        from judge.workflows.verify.workflow import grade_own

        try:
            with Pool(sandbox=not self.config.getoption("judge_no_sandbox")) as pool:
                problem = prepare(pool, self.problem).problem
                [result] = grade_own(pool, problem, [self.solution])
            faults = [fault.message for fault in faults_of(problem, self.solution, result)]
        except (InputError, JudgeError) as error:
            faults = [str(error)]
        if faults:
            pytest.fail(block("\n".join(faults)), pytrace=False)
