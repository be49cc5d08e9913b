"""Changes to a problem that a caller asks for, on the command line or in Python."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from judge.checkers.protocols import PROTOCOLS
from judge.errors import InputError, suggestion
from judge.files.paths import AnyPath
from judge.model.case import Validator
from judge.model.checking import UNITS, Checker, CheckerProgram, Checking, Comparison
from judge.model.problem import Generator, Problem, Tools
from judge.model.program import Program
from judge.model.units import parse_size, parse_time, parse_tolerance
from judge.programs.own import from_command, reference_from

Amount = TypeVar("Amount")


class Overrides(Struct, frozen=True, kw_only=True):
    """Each is named as its option is. None leaves the problem's own."""

    time_limit: str | float | None = None
    memory_limit: str | float | None = None
    output_limit: str | float | None = None
    checker: AnyPath | None = None
    protocol: str | None = None
    tolerance: str | float | None = None
    reference: AnyPath | None = None
    validator: AnyPath | None = None
    generator: AnyPath | None = None
    language: str | None = None

    def applied_to(self, problem: Problem) -> Problem:
        """Raises InputError for a value that cannot be used."""
        if self.time_limit is not None:
            problem = problem.with_time_limit(_parsed("time-limit", self.time_limit, parse_time))
        if self.memory_limit is not None:
            memory = _parsed("memory-limit", self.memory_limit, parse_size)
            problem = replace(problem, limits=replace(problem.limits, memory=memory))
        if self.output_limit is not None:
            output = _parsed("output-limit", self.output_limit, parse_size)
            problem = replace(problem, limits=replace(problem.limits, output=output))
        if self.language:
            problem = _preferring(problem, self.language)
        if self.protocol and (not self.checker or self.checker in UNITS):
            raise InputError("--protocol goes with a program given as --checker")
        if self.checker or self.tolerance is not None:
            problem = self._with_checker(problem)
        return replace(problem, tools=self._tools(problem))

    def as_options(self) -> list[str]:
        """The words of a command line that asks for the same."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return [word for name, value in given.items() for word in (f"--{name.replace('_', '-')}", str(value))]

    def _tools(self, problem: Problem) -> Tools:
        tools = problem.tools
        if self.reference:
            reference = reference_from(os.fspath(self.reference), Path(), problem.admission, problem.admission.library)
            tools = replace(tools, reference=reference, reference_is_borrowed=True)
        if self.validator:
            tools = replace(tools, validators=(Validator(program=_program(self.validator, problem)),))
        if self.generator:
            program = _program(self.generator, problem)
            program = replace(program, args=program.args or ("{seed}",))
            tools = replace(tools, generators=(Generator(group="generator", program=program, cases_are_kept=False),))
        return tools

    def _with_checker(self, problem: Problem) -> Problem:
        if not problem.checking.judges_one_output:
            raise InputError(
                f"{problem.name} has an interactor, several passes or unit tests, so its checker cannot be replaced"
            )

        def changed(checking: Checking) -> Checking:
            return Checking(checkers=(replacement or self._with_tolerance(checking.checkers[0], problem),))

        replacement = self._checker(problem) if self.checker else None
        drafts = tuple(replace(draft, checking=draft.checking and changed(draft.checking)) for draft in problem.drafts)
        return replace(problem, checking=changed(problem.checking), drafts=drafts)

    def _checker(self, problem: Problem) -> Checker:
        assert self.checker
        if self.tolerance is not None and self.checker != "tokens":
            raise InputError("--tolerance goes with the tokens checker only")
        if isinstance(self.checker, str) and self.checker in UNITS:
            comparison = Comparison(unit=UNITS[self.checker])
            return comparison if self.tolerance is None else self._with_tolerance(comparison, problem)
        if self.protocol not in PROTOCOLS:
            protocols = " or ".join(PROTOCOLS)
            raise InputError(f"--checker takes {', '.join(UNITS)}, or a program with --protocol {protocols}")
        return CheckerProgram(program=_program(self.checker, problem), protocol=self.protocol)

    def _with_tolerance(self, checker: Checker, problem: Problem) -> Comparison:
        """All else that the problem says of its comparison stays."""
        if not isinstance(checker, Comparison):
            raise InputError(f"{problem.name} has a checker program; to compare numbers instead, add --checker tokens")
        tolerance = _parsed("tolerance", self.tolerance, parse_tolerance)
        return replace(checker, unit="tokens", absolute=tolerance, relative=tolerance)


def _parsed(option: str, value: object, parse: Callable[[object], Amount]) -> Amount:
    try:
        return parse(value)
    except ValueError as error:
        raise InputError(f"--{option}: {error}") from None


def _program(command: AnyPath, problem: Problem) -> Program:
    return from_command(os.fspath(command), Path(), problem.admission.languages, problem.admission.library)


def _preferring(problem: Problem, name: str) -> Problem:
    """The language takes every suffix of its family, as PyPy takes .py."""
    known = {language.name: language for language in problem.admission.languages}
    if name not in known:
        raise InputError(f"--language: unknown language {name!r}; {suggestion(name, known)}")
    family = known[name].family
    related = (suffix for other in known.values() if family and other.family == family for suffix in other.suffixes)
    chosen = replace(known[name], suffixes=(*known[name].suffixes, *related))
    solutions = tuple(
        replace(own, program=replace(own.program, language=chosen))
        if own.program.entry.endswith(chosen.suffixes)
        else own
        for own in problem.solutions
    )
    admission = replace(problem.admission, languages=(chosen, *problem.admission.languages))
    return replace(problem, admission=admission, solutions=solutions)
