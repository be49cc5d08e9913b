"""Laying a problem out as an ICPC problem package."""

from __future__ import annotations

import hashlib
import math
import os
import re
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import yaml

from judge.cases.generated import GENERATED
from judge.errors import InputError
from judge.files import content
from judge.files.content import Data
from judge.formats.icpc import wrappers
from judge.formats.icpc.wrappers import PackageFile
from judge.languages import conventions_of
from judge.languages.python import PYTHON
from judge.model.checking import Comparison
from judge.model.groups import Group
from judge.model.problem import ReadyProblem
from judge.model.program import Manner, Program
from judge.model.result import Verdict
from judge.model.run import DEFAULT_OUTPUT
from judge.model.units import MIB

FORMAT_VERSION = "2023-07-draft"
"""The name under which problemtools knows the 2025-09 format."""
SPARE_ADDRESS_SPACE = 512 * MIB
FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


class Exporter:
    """Makes the files of one package."""

    def __init__(self, ready: ReadyProblem, passed_by: Callable[[Program], set[str]]) -> None:
        """`passed_by` grades a solution, and gives the names of the cases that it passes."""
        self.ready, self.problem, self.passed_by = ready, ready.problem, passed_by
        self.groups = [group for group in ready.tree.members if isinstance(group, Group)]
        self.flags = wrappers.default_flags(self.problem.checking)
        self.notes: list[str] = []
        """Where the package differs from the problem."""

    def files(self) -> dict[str, Data]:
        """By their paths in the package. Raises InputError if the format has no place for something."""
        if kind := self._unportable():
            raise InputError(f"{self.problem.name}: a package that other judges read has no place for {kind}")
        statement = self.problem.home.cases / "statement.md"
        files: dict[str, Data] = {
            "problem.yaml": _yaml(self._metadata()),
            "statement/problem.en.md": (
                content.hand_made(statement) if statement.is_file() else b"This problem has no statement yet.\n"
            ),
        }
        for part in (self._data(), self._validators(), self._submissions()):
            files.update(part)
        return files

    def _unportable(self) -> str:
        rules, checking = self.problem.admission, self.problem.checking
        kinds = {
            "unit tests": checking.suite,
            "calls": rules.manner.role,
            "`driver`, `setup` or `submit`": rules.drivers or rules.setup or rules.submit,
            "`input_file`, `output_file`, `prompts`, `exit_code` or `processes`": rules.manner != Manner(),
            "`find`": any(isinstance(one, Comparison) and one.find for one in checking.checkers),
            "a case's arguments or files": any(one.invocation.args or one.invocation.files for one in self.ready.cases),
        }
        return next((kind for kind, is_used in kinds.items() if is_used), "")

    def _metadata(self) -> dict[str, object]:
        problem, limits, passes = self.problem, self.problem.limits, self.problem.checking.passes
        memory = limits.memory
        if any(conventions_of(one.program.language).reserves_address_space(one.program) for one in problem.solutions):
            memory += SPARE_ADDRESS_SPACE
            self.notes.append(
                "the memory limit is raised for numpy, since other judges count the address space that it reserves"
            )
        identity = hashlib.sha256(os.fsencode(problem.home.cases.absolute())).digest()[:16]
        kinds = ["scoring" if problem.scoring.weighted else "pass-fail"]
        own_limits = {
            "time_limit": limits.time_s,
            "time_resolution": 1.0 if limits.time_s % 1 == 0 else limits.time_s,
            "memory": math.ceil(memory / MIB),
            "output": math.ceil((limits.output or DEFAULT_OUTPUT) / MIB),
        }
        if problem.checking.interactor:
            kinds.append("interactive")
        if passes > 1:
            kinds.append("multi-pass")
            own_limits["validation_passes"] = passes
        metadata: dict[str, object] = {
            "problem_format_version": FORMAT_VERSION,
            "name": {"en": problem.name},
            "uuid": str(uuid.UUID(bytes=identity, version=4)),
            "type": kinds,
            "limits": own_limits,
        }
        return metadata | {"allow_file_writing": True} if limits.scratch else metadata

    def _is_sample(self, group: Group) -> bool:
        counts = self.problem.checking.interactor or (self.problem.scoring.weighted and group.case_points)
        return group.name in ("sample", "samples") and len(self.groups) > 1 and not counts

    def _data(self) -> Iterator[PackageFile]:
        weighted = self.problem.scoring.weighted
        top: dict[str, object] = {"output_validator_flags": self.flags} if self.flags else {}
        if weighted:
            top |= {"on_reject": "continue", "grader_flags": "ignore_sample"}
            if self.flags is None:  # the validator gives points, so nothing else tells the most
                top["range"] = f"0 {sum(_worth(group) for group in self.groups):g}"
            yield "data/sample/testdata.yaml", _yaml({"accept_score": 0, "grader_flags": "first_error"})
            yield "data/secret/testdata.yaml", _yaml({"grader_flags": "first_error accept_if_any_accepted"})
        if top:
            yield "data/testdata.yaml", _yaml(top)
        cases = {case.name: case for case in self.ready.cases}
        numbers = {name: f"{number:0{len(str(len(cases)))}}" for number, name in enumerate(cases, 1)}
        for index, group in enumerate(self.groups, 1):
            folder = "data/sample" if self._is_sample(group) else "data/secret"
            if weighted and folder == "data/secret":
                folder += f"/{index:02}-{_safe(group.name)}"
                yield f"{folder}/testdata.yaml", _yaml(self._group_settings(group))
            for name in group.case_names():
                stem = f"{folder}/{numbers[name]}-{_safe(name.removeprefix(f'{GENERATED}/'))}"
                yield f"{stem}.in", cases[name].input
                yield f"{stem}.ans", cases[name].answer

    def _group_settings(self, group: Group) -> dict[str, object]:
        settings: dict[str, object] = {
            "on_reject": "break" if group.stop_at_failure else "continue",
            "accept_score": group.case_points,
            "grader_flags": "first_error min" if group.stop_at_failure else "first_error sum accept_if_any_accepted",
        }
        if self.flags is None:
            settings |= {"output_validator_flags": repr(group.case_points), "range": f"0 {_worth(group):g}"}
        return settings

    def _validators(self) -> Iterator[PackageFile]:
        problem = self.problem
        if self.flags is None:
            yield from wrappers.output_validator(problem)
        if problem.checking.programs and not problem.scoring.weighted:
            self.notes.append("a pass-fail package has no partial scores; to keep a checker's, give the groups points")
        for validator in problem.tools.validators:
            yield from wrappers.input_validator(validator.program)
        if not problem.tools.validators:
            self.notes.append("the problem has no validator, so the package's accepts any input")
            yield "input_validators/accept_all.py", b"raise SystemExit(42)\n"

    def _submissions(self) -> Iterator[PackageFile]:
        if any(solution.program.language.name == PYTHON.name for solution in self.problem.solutions):
            self.notes.append(
                "problemtools runs Python under PyPy, unless its languages.yaml names another interpreter"
            )
        for solution in self.problem.solutions:
            program = solution.program
            folders = {FOLDERS.get(verdict) for expected in solution.expectations for verdict in expected.overall}
            if len(folders) != 1 or None in folders or program.args or program.defect:
                self.notes.append(f"{program.name} is left out: no folder of a package promises just what it does")
                continue
            folder = folders.pop()
            if self.problem.scoring.weighted and folder != "accepted" and self._passes_a_group(program):
                folder = "partially_accepted"
            yield from ((f"submissions/{folder}/{name}", source) for name, source in _laid_out(program))

    def _passes_a_group(self, program: Program) -> bool:
        """A package with points calls that accepted."""
        passed = self.passed_by(program)
        return any(
            passed.issuperset(group.case_names())
            if group.stop_at_failure
            else not passed.isdisjoint(group.case_names())
            for group in self.groups
            if not self._is_sample(group)
        )


def _worth(group: Group) -> float:
    return group.case_points if group.stop_at_failure else group.case_points * len(group.members)


def _laid_out(program: Program) -> Iterator[tuple[str, bytes]]:
    entry = conventions_of(program.language).portable_entry(program)
    if len(program.files) == 1:
        own_name = _safe(Path(program.name).stem) + Path(program.entry).suffix
        yield os.path.basename(entry or own_name), program.files[0][1]
        return
    for name, source in program.files:
        renamed = entry if entry and name == program.entry and entry not in dict(program.files) else name
        yield f"{_safe(program.name.replace('.', '_'))}/{renamed}", source


def _yaml(mapping: dict[str, object]) -> bytes:
    return yaml.safe_dump(mapping, allow_unicode=True, sort_keys=False).encode()


def _safe(name: str) -> str:
    """The format allows few characters in file names."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip("_.-") or "x"
