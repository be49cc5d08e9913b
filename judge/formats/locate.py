"""From what a user typed as PROBLEM to a `Problem`."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.errors import InputError
from judge.files import paths
from judge.files.paths import AnyPath
from judge.formats import bare, format_of
from judge.languages import BUILT_IN
from judge.model.problem import Problem
from judge.model.program import Language

if TYPE_CHECKING:
    from judge.formats.project.loader import Project

PROJECT_FILE = "judge.yaml"


def nearest_project(start: Path = Path()) -> Project | None:
    """The project of the nearest judge.yaml in or above a folder."""
    here = Path(os.path.abspath(start))
    for parent in (here, *here.parents):
        if os.path.isfile(parent / PROJECT_FILE):
            from judge.formats.project.loader import Project  # noqa: PLC0415 (YAML is slow to load)

            return Project(Path(os.path.relpath(parent / PROJECT_FILE)))
    return None


def languages_here() -> tuple[Language, ...]:
    """The language table of the working folder's project, or else the built-in one."""
    project = nearest_project()
    return project.languages if project else BUILT_IN


def find_problems(given: AnyPath | None) -> list[Problem]:
    """Names in the nearest judge.yaml, joined by commas (None for all of them); or a folder or a zip.

    Raises InputError rather than return none.
    """
    project = nearest_project()
    if given is None:
        if not project:
            raise InputError(f"no {PROJECT_FILE} here or above; name a folder of cases, or start with: judge init")
        return project.problems()
    name = os.fspath(given)
    if project and name in project.configs:
        return [project.problem(name)]
    if os.path.exists(name):
        return _at_path(Path(name), project)
    if "," in name:
        return _distinct([one for part in dict.fromkeys(name.split(",")) for one in find_problems(part.strip())])
    if project:
        return [project.problem(name)]
    raise InputError(f"{name}: no such folder, and there is no {PROJECT_FILE} here or above")


def find_problem(given: AnyPath) -> Problem:
    """As `find_problems`, where only one will do."""
    problems = find_problems(given)
    if len(problems) > 1:
        raise InputError(f"{given}: name one problem of: {', '.join(problem.name for problem in problems)}")
    return problems[0]


def _distinct(problems: list[Problem]) -> list[Problem]:
    """Results are told apart by their problem's name, which two folders may share."""
    uses = Counter(problem.name for problem in problems)
    return [replace(one, name=str(one.home.cases)) if uses[one.name] > 1 else one for one in problems]


def _at_path(path: Path, project: Project | None) -> list[Problem]:
    owner = nearest_project(path if path.is_dir() else path.parent)
    if owner and (os.path.samefile(owner.root, path) or os.path.samefile(owner.file, path)):
        return owner.problems()
    # A project's folder of cases, or one group of it, keeps its checker, its limits and its secrets.
    if owner and path.is_dir() and (problem := owner.problem_with_cases_in(path)):
        is_package_within = problem.only_under and format_of(path)
        if not is_package_within:
            return [problem]
    languages = project.languages if project else BUILT_IN
    problems = _in_folder(path, languages) if path.is_dir() else _in_zip(path, languages)
    around = tuple(own for one in (project, owner) if one for own in one.own_files())
    return [replace(one, home=replace(one.home, own_files=(*one.home.own_files, *around))) for one in problems]


def _in_zip(path: Path, languages: tuple[Language, ...]) -> list[Problem]:
    from judge.formats.zips import unpacked  # noqa: PLC0415 (zipfile is slow to load)

    problems = _in_folder(unpacked(path), languages)
    problems = [
        replace(one, home=replace(one.home, own_files=(*one.home.own_files, path), takes_new_cases=False))
        for one in problems
    ]
    return [replace(problems[0], name=path.stem)] if len(problems) == 1 else problems


def _in_folder(folder: Path, languages: tuple[Language, ...]) -> list[Problem]:
    if own_format := format_of(folder):
        return [own_format.load(folder, languages)]
    if package := _package_around(folder, languages):
        return [package]
    with os.scandir(folder) as listing:
        inner = sorted(Path(entry) for entry in listing if os.path.isdir(entry) and not paths.is_litter(entry.name))
    if os.path.isfile(folder / PROJECT_FILE) or any(os.path.isfile(one / PROJECT_FILE) for one in inner):
        raise InputError(f"{folder}: holds a project with its own {PROJECT_FILE}; name that project's folder, unzipped")
    contest = [kind.load(one, languages) for one in inner if (kind := format_of(one))]
    return contest or [bare.load(folder, languages)]


def _package_around(folder: Path, languages: tuple[Language, ...]) -> Problem | None:
    """The package whose cases, or some of them, this folder holds."""
    real = os.path.realpath(folder)
    for above in map(Path, paths.parents_of(real)):
        if paths.is_within(real, str(above / "data")) and (kind := format_of(above)):
            inside = os.path.relpath(real, above / "data")
            return replace(kind.load(above, languages), only_under="" if inside == "." else inside)
    return None
