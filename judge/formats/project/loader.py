"""From judge.yaml to its problems."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from judge.cases.discovery import Discovery, find_cases
from judge.cases.generated import GENERATED
from judge.cases.intake import FOUND, HAND
from judge.cases.making import can_answer
from judge.errors import InputError, suggestion
from judge.files import paths
from judge.formats import yaml_file
from judge.formats.case_extras import with_extras
from judge.formats.project.assignment_keys import admission_from, due_from
from judge.formats.project.checker_keys import checking_from
from judge.formats.project.language_table import languages_from
from judge.formats.project.place import Place
from judge.formats.project.schema import (
    CommandLine,
    GeneratorConfig,
    GroupConfig,
    ProblemConfig,
    ProjectConfig,
    as_list,
)
from judge.formats.project.suite_files import suite_from
from judge.model.case import Draft, Validator
from judge.model.checking import Checking, Comparison
from judge.model.groups import GroupRule, Scoring
from judge.model.problem import Admission, Demands, Expectation, Generator, Home, Problem, Solution, Tools
from judge.model.program import Program
from judge.model.result import Verdict
from judge.model.run import OWN_LIMITS, Limits
from judge.model.units import parse_size, parse_time
from judge.programs import submissions
from judge.programs.fitting import admitted
from judge.programs.own import command_words, from_command, load_solution, reference_from

PICTURE_FORMATS = ("text", "svg", "html")
EXPECTABLE = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE")
Amount = TypeVar("Amount", int, float)


class Project:
    """A judge.yaml whose shape has been checked. Its methods raise InputError, with the line."""

    def __init__(self, file: Path) -> None:
        self.file, self.root = file, file.parent
        self.place = Place(file=file)
        config = self.place.read(yaml_file.read_mapping(file), ProjectConfig)
        self.languages = languages_from(config.languages or {}, self.place / "languages")
        self.configs = {
            name: (self.place / "problems" / name).read(value, ProblemConfig)
            for name, value in (config.problems or {}).items()
        }

    def problem(self, name: str) -> Problem:
        """The problem of this name."""
        if name not in self.configs:
            raise InputError(f"{name}: is no folder, and no problem in {self.file}; {suggestion(name, self.configs)}")
        return _ProblemLoader(self, name).load()

    def problems(self) -> list[Problem]:
        """All of them, and at least one."""
        if not self.configs:
            raise InputError(f"{self.file}: has no problems")
        return [self.problem(name) for name in self.configs]

    def problem_with_cases_in(self, folder: Path) -> Problem | None:
        """The problem whose cases this folder holds, kept to those in it."""
        real = os.path.realpath(folder)
        homes = {name: os.path.realpath(self.cases_folder(name)) for name in self.configs}
        nearest = max((home for home in homes.values() if paths.is_within(real, home)), key=len, default=None)
        if nearest is None:
            return None
        names = [name for name, home in homes.items() if home == nearest]
        if len(names) > 1:
            raise InputError(f"{folder}: holds the cases of several problems; name one of: {', '.join(names)}")
        return replace(self.problem(names[0]), only_under="" if real == nearest else os.path.relpath(real, nearest))

    def cases_folder(self, name: str) -> Path:
        """It need not exist."""
        return self.root / (self.configs[name].cases or f"cases/{name}")

    def solutions_folder(self, name: str) -> Path:
        """It need not exist."""
        return self.root / (self.configs[name].solutions or f"solutions/{name}")

    def own_files(self) -> tuple[Path, ...]:
        """What any of its problems keeps from submissions, as far as judge.yaml alone tells."""
        found = [self.file, self.root / "generators"]
        for name, config in self.configs.items():
            cases = self.cases_folder(name)
            found += [cases, cases / GENERATED, self.solutions_folder(name)]
            found += [self.root / folder for folder in as_list(config.private_library)]
            found += [self.root / solution for solution in config.expect or {} if "/" in solution]
            for command in config.commands():
                with contextlib.suppress(InputError):  # it is reported when its problem is loaded
                    found.append(self.root / command_words(command, self.root)[0])
        return tuple(found)


class _ProblemLoader:
    def __init__(self, project: Project, name: str) -> None:
        self.project, self.root, self.name = project, project.root, name
        self.config = project.configs[name]
        self.place = project.place / "problems" / name
        _check_folder_name(name, self.place)
        for key in ("cases", "solutions"):
            self._folders(key)
        self.public = self._folders("library")
        self.library = (*self._folders("private_library"), *self.public)
        siblings = tuple(other for other in project.configs if other != name)
        plain = Admission(languages=project.languages, library=self.public, siblings=siblings)
        self.admission = admission_from(self.config, self.place, self.root, plain)

    def load(self) -> Problem:
        project, folder = self.project, self.project.cases_folder(self.name)
        checking = self._checking()
        has_cases = folder.is_dir() and not checking.suite
        found = find_cases(folder, [GENERATED]) if has_cases else Discovery(drafts=[], notes=[])
        drafts = tuple(self._in_its_group(with_extras(draft)) for draft in found.drafts)
        tools, limits = self._tools(), self._limits()
        groups = {*(one.group for one in drafts), *(one.group for one in tools.generators)}
        rules = tuple(self._group_rules(groups | {Path(file).stem for file in as_list(self.config.tests)}))
        is_loose = any(isinstance(checker, Comparison) and checker.find for checker in checking.checkers)
        problem = Problem(
            name=self.name,
            home=Home(root=self.root, cases=folder, own_files=project.own_files(), generated=folder / GENERATED),
            admission=self.admission,
            drafts=drafts,
            limits=limits,
            own_limits=self._own_limits(limits),
            checking=checking,
            demands=Demands(answers_are_outputs=not is_loose),
            due=due_from(self.config, self.place),
            scoring=Scoring(rules=rules, weighted=any(rule.points for rule in rules)),
            tools=tools,
            notes=tuple(found.notes),
        )
        if tools.generators and not can_answer(problem):
            raise (self.place / "generate").error("generated cases need a reference to answer them")
        return replace(problem, solutions=self._solutions(problem))

    def _checking(self) -> Checking:
        if not self.config.tests:
            return checking_from(self.config, self.place, self.root, self._program)
        suite = suite_from(self.config, self.place / "tests", self.root, self.admission, self.library)
        return Checking(checkers=(), suite=suite)

    def _reference(self) -> Program | None:
        if self.config.reference is None:
            return None
        with (self.place / "reference").blamed():
            return reference_from(self.config.reference, self.root, self.admission, self.library)

    def _in_its_group(self, draft: Draft) -> Draft:
        """A case under found/GROUP belongs to that group, unless its own folder has a rule."""
        if draft.group.startswith(f"{FOUND}/") and draft.group not in (self.config.groups or {}):
            return replace(draft, group=draft.group.removeprefix(f"{FOUND}/"))
        return draft

    def _folders(self, key: str) -> tuple[Path, ...]:
        folders = tuple(self.root / name for name in as_list(getattr(self.config, key) or []))
        for path in folders:
            if not os.path.isdir(path):
                raise (self.place / key).error(f"there is no folder {path}")
        return folders

    def _amount(self, key: str, parse: Callable[[object], Amount], default: Amount) -> Amount:
        given = getattr(self.config, key)
        with (self.place / key).blamed():
            return default if given is None else parse(given)

    def _limits(self) -> Limits:
        usual = Limits()
        return Limits(
            time_s=self._amount("time_limit", parse_time, usual.time_s),
            memory=self._amount("memory_limit", parse_size, usual.memory),
            output=self._amount("output_limit", parse_size, 0) or None,
            scratch=self._amount("scratch", parse_size, 0),
        )

    def _own_limits(self, limits: Limits) -> Limits:
        return replace(
            OWN_LIMITS,
            time_s=self._amount("own_time_limit", parse_time, max(OWN_LIMITS.time_s, 5 * limits.time_s)),
            memory=self._amount("own_memory_limit", parse_size, max(OWN_LIMITS.memory, limits.memory)),
        )

    def _program(self, command: CommandLine, place: Place) -> Program:
        with place.blamed():
            return from_command(command, self.root, self.project.languages, self.library)

    def _tools(self) -> Tools:
        def optional(key: str) -> Program | None:
            command = getattr(self.config, key)
            return None if command is None else self._program(command, self.place / key)

        validator = optional("validator")
        return Tools(
            reference=self._reference(),
            validators=(Validator(program=validator),) if validator else (),
            generators=tuple(self._generators()),
            reader=optional("reader"),
            shrinker=optional("shrinker"),
            drawers=tuple(self._drawers()),
        )

    def _drawers(self) -> Iterator[tuple[str, Program]]:
        for kind, command in self.config.draw.items():
            place = self.place / "draw" / kind
            yield place.choice(kind, PICTURE_FORMATS, "format"), self._program(command, place)

    def _generators(self) -> Iterator[Generator]:
        for group, value in (self.config.generate or {}).items():
            place = self.place / "generate" / group
            _check_folder_name(group, place)
            config = place.read({"run": value} if isinstance(value, str) else value, GeneratorConfig)
            program = self._program(config.run, place / "run")
            yield Generator(group=group, program=program, cases=config.count, stress=config.stress)

    def _group_rules(self, groups: set[str]) -> Iterator[GroupRule]:
        for name, value in (self.config.groups or {}).items():
            place = self.place / "groups" / name
            config = place.read(value, GroupConfig)
            rule = GroupRule(
                name=name, points=config.points, all_or_nothing=config.all_or_nothing, hidden=config.hidden
            )
            # A misspelt group would leave hidden cases on show.
            if name not in (HAND, FOUND) and not any(map(rule.covers, groups)):
                place.choice(name, sorted(groups), "group")
            yield rule

    def _solutions(self, problem: Problem) -> tuple[Solution, ...]:
        """Only those that judge.yaml names may use the private library: others may be submissions."""
        home = self.project.solutions_folder(self.name)
        present = [one.program for one in submissions.collect(problem, [home]).submissions] if home.is_dir() else []
        named = list(self._expected(home, present))
        if problem.tools.reference:
            named.append(Solution(program=problem.tools.reference))
        # A module that a named solution imports from beside it is not a solution itself; nor is a document.
        helpers = [*problem.checking.programs, *problem.admission.drivers]
        used = [path for program in (*helpers, *(one.program for one in named)) for path in program.imported_from]
        imported = paths.real_paths([*used, *(program.path for program in problem.admission.drivers)])
        solutions = {
            real: Solution(program=program)
            for program in present
            if (real := os.path.realpath(program.path)) not in imported
            if not (program.defect and Path(program.path).suffix.lower() in submissions.WRITING)
        }
        solutions.update({os.path.realpath(solution.program.path): solution for solution in named})
        return tuple(solutions.values())

    def _expected(self, home: Path, present: Sequence[Program]) -> Iterator[Solution]:
        for name, verdicts in (self.config.expect or {}).items():
            place = self.place / "expect" / name
            path = next((path for path in (home / name, self.root / name) if os.path.exists(path)), None)
            if path is None:
                raise place.error(f"no such solution in {home}; {suggestion(name, (one.name for one in present))}")
            allowed = [place.choice(str(verdict).upper(), EXPECTABLE, "verdict") for verdict in as_list(verdicts)]
            with place.blamed():
                program = admitted(load_solution(path, self.admission, self.library), self.admission)
            yield Solution(program=program, expectations=(Expectation(overall=frozenset(map(Verdict, allowed))),))


def _check_folder_name(name: str, place: Place) -> None:
    if not name or name.startswith(".") or "/" in name or len(os.fsencode(name)) > 200:
        raise place.error(
            "this name is also a folder's, so it cannot be empty or long, start with a dot or hold a slash"
        )
