"""A project's expectations, reported as pytest's tests. `judge.pytest_plugin` loads this."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from judge.cases.preparation import prepare
from judge.errors import InputError, JudgeError
from judge.execution.engine import Engine
from judge.formats.locate import PROJECT_FILE
from judge.formats.project.loader import Project
from judge.model.problem import Problem, Solution
from judge.reports import text
from judge.workflows.verify.checks import grade_own
from judge.workflows.verify.expectations import faults_of


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Collect each judge.yaml."""
    return ProjectFile.from_parent(parent, path=file_path) if file_path.name == PROJECT_FILE else None


class ProjectFile(pytest.File):
    """A judge.yaml."""

    def collect(self) -> Iterator[pytest.Item]:
        """A test per solution of each problem."""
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
    """One solution, held to what is expected of it."""

    def __init__(self, *, problem: Problem, solution: Solution, **rest: Any) -> None:
        super().__init__(**rest)
        self.problem, self.solution = problem, solution

    def reportinfo(self) -> tuple[Path, None, str]:
        """Its file and its name."""
        return self.path, None, self.name

    def runtest(self) -> None:
        """Fail with the faults that `verify` would report of this solution."""
        try:
            with Engine(sandbox=not self.config.getoption("judge_no_sandbox")) as engine:
                client = engine.client()
                client.work_on([self.problem])
                [result] = grade_own(client, prepare(client, self.problem).ready, [self.solution])
            faults = [fault.message for fault in faults_of(self.problem, self.solution, result)]
        except (InputError, JudgeError) as error:
            faults = [str(error)]
        if faults:
            pytest.fail(text.block("\n".join(faults)), pytrace=False)
