"""Problems that a judge.yaml describes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from judge.errors import InputError, suggestion
from judge.formats import folder, yaml_file
from judge.formats.project.language_table import languages_from
from judge.formats.project.schema import (
    CheckerConfig,
    Command,
    ComparisonConfig,
    GeneratorConfig,
    GroupConfig,
    Place,
    ProblemConfig,
    ProjectConfig,
)
from judge.model import (
    OWN_LIMITS,
    Checker,
    CheckerProgram,
    Comparison,
    Expectation,
    Generator,
    GroupRule,
    Limits,
    Problem,
    Program,
    Solution,
    Validator,
    Verdict,
)
from judge.model.units import parse_size, parse_time, parse_tolerance
from judge.programs import assembly as programs
from judge.programs import submissions

PICTURE_FORMATS = ("text", "svg", "html")
EXPECTABLE = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE")
Amount = TypeVar("Amount", int, float)


class Project:
    def __init__(self, file: Path) -> None:
        self.file, self.root = file, file.parent
        self.place = Place(file)
        config = self.place.read(yaml_file.read_mapping(file), ProjectConfig)
        self.languages = languages_from(config.languages or {}, self.place / "languages")
        self.configs = {
            name: (self.place / "problems" / name).read(value, ProblemConfig)
            for name, value in (config.problems or {}).items()
        }

    def cases_folder(self, name: str) -> Path:
        return self.root / (self.configs[name].cases or f"cases/{name}")

    def problem(self, name: str) -> Problem:
        if name not in self.configs:
            raise InputError(f"{name}: is no folder, and no problem in {self.file}; {suggestion(name, self.configs)}")
        return _Loader(self, name).load()


class _Loader:
    def __init__(self, project: Project, name: str) -> None:
        self.project, self.root, self.name = project, project.root, name
        self.config = project.configs[name]
        self.place = project.place / "problems" / name
        _check_folder_name(name, self.place)
        self.public = self._folders("library")
        self.library = (*self._folders("private_library"), *self.public)

    def load(self) -> Problem:
        project = self.project
        cases_folder = project.cases_folder(self.name)
        cases, notes = folder.find_cases(cases_folder, [folder.GENERATED]) if cases_folder.is_dir() else ([], [])
        generators = tuple(self._generators())
        validator = self._optional("validator")
        problem = Problem(
            self.name,
            cases_folder,
            tuple(cases),
            project.languages,
            limits=self._limits(),
            checkers=self._checkers(),
            reference=self._optional("reference"),
            validators=(Validator(validator),) if validator else (),
            generators=generators,
            reader=self._optional("reader"),
            shrinker=self._optional("shrinker"),
            drawers=tuple(self._drawers()),
            library=self.public,
            siblings=tuple(name for name in project.configs if name != self.name),
            group_rules=tuple(self._group_rules({*(case.group for case in cases), *(g.group for g in generators)})),
            private=(self.root, cases_folder, *self.library),
            notes=tuple(notes),
        )
        if generators and not (problem.reference or problem.interactive):
            raise (self.place / "generate").error("generated cases need a reference to answer them")
        problem = problem._replace(weighted=any(rule.points for rule in problem.group_rules))
        return problem._replace(own_limits=self._own_limits(problem.limits), solutions=self._solutions(problem))

    def _folders(self, key: str) -> tuple[Path, ...]:
        given = getattr(self.config, key)
        folders = tuple(self.root / name for name in ([given] if isinstance(given, str) else given))
        for path in folders:
            if not path.is_dir():
                raise (self.place / key).error(f"expected a folder of modules; {path} is none")
        return folders

    def _amount(self, key: str, parse: Callable[[object], Amount], default: Amount) -> Amount:
        given = getattr(self.config, key)
        with (self.place / key).blamed():
            return default if given is None else parse(given)

    def _limits(self) -> Limits:
        usual = Limits()
        return Limits(
            self._amount("time_limit", parse_time, usual.time_s),
            self._amount("memory_limit", parse_size, usual.memory),
            self._amount("output_limit", parse_size, 0) or None,
            self._amount("scratch", parse_size, 0),
        )

    def _own_limits(self, limits: Limits) -> Limits:
        return OWN_LIMITS._replace(
            time_s=self._amount("own_time_limit", parse_time, max(OWN_LIMITS.time_s, 5 * limits.time_s)),
            memory=self._amount("own_memory_limit", parse_size, max(OWN_LIMITS.memory, limits.memory)),
        )

    def _program(self, command: Command, place: Place) -> Program:
        with place.blamed():
            return programs.from_command(command, self.root, self.project.languages, self.library)

    def _optional(self, key: str) -> Program | None:
        command = getattr(self.config, key)
        return None if command is None else self._program(command, self.place / key)

    def _drawers(self) -> Iterator[tuple[str, Program]]:
        for kind, command in self.config.draw.items():
            place = self.place / "draw" / kind
            yield place.choice(kind, PICTURE_FORMATS, "format"), self._program(command, place)

    def _generators(self) -> Iterator[Generator]:
        for group, value in (self.config.generate or {}).items():
            place = self.place / "generate" / group
            _check_folder_name(group, place)
            config = place.read({"run": value} if isinstance(value, str) else value, GeneratorConfig)
            yield Generator(group, self._program(config.run, place / "run"), config.count, config.stress)

    def _group_rules(self, groups: set[str]) -> Iterator[GroupRule]:
        for name, value in (self.config.groups or {}).items():
            place = self.place / "groups" / name
            config = place.read(value, GroupConfig)
            rule = GroupRule(name, config.points, config.all_or_nothing, config.hidden)
            # A misspelt group would leave hidden cases on show.
            if name not in ("hand", "found") and not any(map(rule.covers, groups)):
                place.choice(name, sorted(groups), "group")
            yield rule

    def _checkers(self) -> tuple[Checker, ...]:
        given, interactor = self.config.checker, self.config.interactor
        if interactor is None:
            return (self._checker("tokens" if given is None else given),)
        lead = self._checker_program(interactor, self.place / "interactor")._replace(interactive=True)
        if given is not None and lead.protocol == "icpc":
            raise (self.place / "checker").error("an icpc interactor is its own checker")
        return (lead,) if given is None else (lead, self._checker(given))

    def _checker(self, given: str | dict[str, Any]) -> Checker:
        place = self.place / "checker"
        if isinstance(given, str):
            if os.path.exists(self.root / given):
                raise place.error(f"write {{run: {given}, protocol: icpc}}, or protocol: testlib")
            return Comparison(place.choice(given, ("tokens", "lines", "exact"), "checker"))  # type: ignore[arg-type]
        if "run" in given or "protocol" in given:
            return self._checker_program(given, place)
        config = place.read(given, ComparisonConfig)
        both, absolute, relative = (
            _tolerance(getattr(config, key), place / key) for key in ("tolerance", "absolute", "relative")
        )
        absolute, relative = (both if own is None else own for own in (absolute, relative))
        return Comparison("tokens", absolute, relative, ignore_case=config.ignore_case)

    def _checker_program(self, given: dict[str, Any], place: Place) -> CheckerProgram:
        config = place.read(given, CheckerConfig)
        if not config.protocol:
            raise place.error("needs the key protocol: icpc (42 accepts, 43 rejects) or testlib (0 accepts)")
        icpc = (place / "protocol").choice(config.protocol, ("icpc", "testlib"), "protocol") == "icpc"
        program = self._program(config.run, place / "run")
        return CheckerProgram(program, "icpc" if icpc else "testlib", passes=config.passes)

    def _solutions(self, problem: Problem) -> tuple[Solution, ...]:
        """Only those that judge.yaml names may use the private library: others may be submissions."""
        home = self.root / (self.config.solutions or f"solutions/{self.name}")
        present = submissions.collect(problem, [home]).programs if home.is_dir() else []
        solutions = {os.path.realpath(program.path): Solution(program) for program in present}
        named = [Solution(problem.reference)] if problem.reference else []
        for name, verdicts in (self.config.expect or {}).items():
            place = self.place / "expect" / name
            path = next((path for path in (home / name, self.root / name) if path.exists()), None)
            if path is None:
                raise place.error(f"no such solution in {home}; {suggestion(name, (p.name for p in present))}")
            allowed = [
                place.choice(str(v).upper(), EXPECTABLE, "verdict")
                for v in (verdicts if isinstance(verdicts, list) else [verdicts])
            ]
            program = programs.load_own(path, problem.languages, self.library)
            named.insert(0, Solution(program, (Expectation(frozenset(map(Verdict, allowed))),)))
        # A module that a named solution imports from beside it is not a solution itself.
        imported = {home / name for s in named for name, _ in s.program.files if name != s.program.entry}
        for path in imported:
            solutions.pop(os.path.realpath(path), None)
        for solution in named:
            solutions[os.path.realpath(solution.program.path)] = solution
        return tuple(solutions.values())


def _check_folder_name(name: str, place: Place) -> None:
    if not name or name.startswith(".") or "/" in name or "\0" in name:
        raise place.error("this name is also a folder's, so it cannot be empty, start with a dot or hold a slash")


def _tolerance(given: str | float | None, place: Place) -> float | None:
    with place.blamed():
        return None if given is None else parse_tolerance(given)
