"""From what a user typed as PROBLEM to a `Problem`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import InputError
from judge.formats import folder
from judge.languages.table import BUILT_IN
from judge.model import Language, Problem

if TYPE_CHECKING:
    from judge.formats.project.loader import Project

PROJECT_FILE = "judge.yaml"


def nearest_project(start: Path | None = None) -> Project | None:
    here = Path(os.path.abspath(start or "."))
    for parent in (here, *here.parents):
        if os.path.isfile(parent / PROJECT_FILE):
            from judge.formats.project.loader import Project

            return Project(Path(os.path.relpath(parent / PROJECT_FILE)))
    return None


def languages_here() -> tuple[Language, ...]:
    project = nearest_project()
    return project.languages if project else BUILT_IN


def find_problems(given: str | os.PathLike[str] | None) -> list[Problem]:
    """Names in the nearest judge.yaml, joined by commas (None for all of them); or one folder or package."""
    project = nearest_project()
    if given is None:
        if not project:
            raise InputError(f"no {PROJECT_FILE} here or above; name a folder of cases, or start with: judge init")
        return _all_of(project)
    name = os.fspath(given)
    if project and name in project.configs:
        return [project.problem(name)]
    path = Path(name)
    if not os.path.exists(name):
        if "," in name:
            return [problem for part in dict.fromkeys(name.split(",")) for problem in find_problems(part.strip())]
        if project:
            return [project.problem(name)]
        raise InputError(f"{name}: no such folder, and there is no {PROJECT_FILE} here or above")
    owner = nearest_project(path if path.is_dir() else path.parent)
    if owner:  # a project, or one of its folders of cases, keeps its checker and limits
        if os.path.samefile(owner.root, path) or os.path.samefile(owner.file, path):
            return _all_of(owner)
        for candidate in owner.configs:
            if os.path.realpath(owner.cases_folder(candidate)) == os.path.realpath(path):
                return [owner.problem(candidate)]
    languages = project.languages if project else BUILT_IN
    if path.is_file() or folder.is_package(path):
        from judge.formats.icpc import package

        return [package.load(path, languages)]
    problem = folder.load(path, languages)
    return [problem._replace(private=(*problem.private, *(p.root for p in (project, owner) if p)))]


def _all_of(project: Project) -> list[Problem]:
    if not project.configs:
        raise InputError(f"{project.file}: has no problems")
    return [project.problem(name) for name in project.configs]


def find_problem(given: str | os.PathLike[str]) -> Problem:
    problems = find_problems(given)
    if len(problems) > 1:
        raise InputError(f"{given}: name one problem of: {', '.join(problem.name for problem in problems)}")
    return problems[0]
