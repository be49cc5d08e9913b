"""Changes to a problem that a caller asks for, on the command line or in Python."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from judge.errors import InputError, suggestion
from judge.model import Checker, CheckerProgram, Comparison, Generator, Problem, Program, Validator
from judge.model.units import parse_size, parse_time, parse_tolerance
from judge.programs import assembly as programs

Amount = TypeVar("Amount")


class Overrides(NamedTuple):
    time_limit: str | float | None = None
    memory_limit: str | float | None = None
    output_limit: str | float | None = None
    checker: str | None = None
    protocol: str | None = None
    tolerance: str | float | None = None
    reference: str | None = None
    validator: str | None = None
    generator: str | None = None
    language: str | None = None

    def applied_to(self, problem: Problem) -> Problem:
        def parsed(name: str, parse: Callable[[object], Amount], default: Amount) -> Amount:
            try:
                return default if getattr(self, name) is None else parse(getattr(self, name))
            except ValueError as error:
                raise InputError(f"--{name.replace('_', '-')}: {error}") from None

        def program(command: str) -> Program:
            return programs.from_command(command, Path(), problem.languages, problem.library)

        limits = problem.limits._replace(
            time_s=parsed("time_limit", parse_time, problem.limits.time_s),
            memory=parsed("memory_limit", parse_size, problem.limits.memory),
            output=parsed("output_limit", parse_size, problem.limits.output),
        )
        problem = problem._replace(limits=limits)
        if self.time_limit is not None:
            problem = problem._replace(time_rule=problem.time_rule._replace(derive=False))
        if self.language:
            problem = _preferring(problem, self.language)
        if self.checker or self.tolerance is not None:
            checker = self._checker(parsed("tolerance", parse_tolerance, None), program)
            if problem.interactive:
                raise InputError(f"{problem.name} is interactive, so its checker cannot be replaced")
            cases = tuple(case._replace(checkers=None) for case in problem.cases)
            problem = problem._replace(checkers=(checker,), cases=cases)
        if self.reference:
            problem = problem._replace(reference=program(self.reference))
        if self.validator:
            problem = problem._replace(validators=(Validator(program(self.validator)),))
        if self.generator:
            made = program(self.generator)
            problem = problem._replace(
                generators=(Generator("generator", made._replace(args=made.args or ("{seed}",))),)
            )
        return problem

    def _checker(self, tolerance: float | None, program: Callable[[str], Program]) -> Checker:
        if tolerance is not None and self.checker not in (None, "tokens"):
            raise InputError("--tolerance goes with the tokens checker only")
        match self.checker, self.protocol:
            case ((None | "tokens"), _):
                return Comparison("tokens", tolerance, tolerance)
            case ("lines", _):
                return Comparison("lines")
            case ("exact", _):
                return Comparison("exact")
            case (str(command), "icpc"):
                return CheckerProgram(program(command), "icpc")
            case (str(command), "testlib"):
                return CheckerProgram(program(command), "testlib")
        raise InputError("--checker takes tokens, lines, exact, or a program with --protocol icpc or testlib")


def _preferring(problem: Problem, name: str) -> Problem:
    """The language takes every suffix of its family, as PyPy takes .py."""
    known = {language.name: language for language in problem.languages}
    if name not in known:
        raise InputError(f"--language: unknown language {name!r}; {suggestion(name, known)}")
    family = known[name].family
    related = (suffix for other in known.values() if family and other.family == family for suffix in other.suffixes)
    chosen = known[name]._replace(suffixes=(*known[name].suffixes, *related))
    solutions = tuple(
        own._replace(program=own.program._replace(language=chosen))
        if own.program.entry.endswith(chosen.suffixes)
        else own
        for own in problem.solutions
    )
    return problem._replace(languages=(chosen, *problem.languages), solutions=solutions)
