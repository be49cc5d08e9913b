"""A problem, as a format describes it and once its cases are complete."""

from __future__ import annotations

import datetime
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.files import paths
from judge.files.content import Data, File
from judge.model.case import Case, Draft, Validator
from judge.model.checking import Checking
from judge.model.groups import Group, Scoring
from judge.model.program import Files, Language, Manner, Program
from judge.model.result import Verdict
from judge.model.run import OWN_LIMITS, Limits


class Home(Struct, frozen=True, kw_only=True):
    """Where a problem's files are."""

    root: Path
    """The project, package or bare folder."""
    cases: Path
    own_files: tuple[Path, ...] = ()
    """Files and folders that no submission may get, and no report may replace."""
    generated: Path | None = None
    """The folder that the judge keeps generated cases in, if the format has one."""
    takes_new_cases: bool = True


class Generator(Struct, frozen=True, kw_only=True):
    """A program that prints one input per seed, and the group that its cases make."""

    group: str
    program: Program
    cases: int = 1
    stress: bool = True
    cases_are_kept: bool = True
    """False for one that was named for one command only, and so has no group in the problem."""

    @property
    def takes_seed(self) -> bool:
        """Whether the seed is among its arguments."""
        return any("{seed}" in word for word in self.program.args)


class Tools(Struct, frozen=True, kw_only=True):
    """The programs that make, read and show a problem's cases."""

    reference: Program | None = None
    reference_is_borrowed: bool = False
    """It was named for one command only, so its answers must not be stored as the problem's."""
    validators: tuple[Validator, ...] = ()
    generators: tuple[Generator, ...] = ()
    reader: Program | None = None
    shrinker: Program | None = None
    drawers: tuple[tuple[str, Program], ...] = ()
    """By the kind of picture."""


class Admission(Struct, frozen=True, kw_only=True):
    """How what is handed in becomes a program."""

    languages: tuple[Language, ...]
    library: tuple[Path, ...] = ()
    siblings: tuple[str, ...] = ()
    """The project's other problems, whose files a student's folder may also hold."""
    included: tuple[tuple[str, Files], ...] = ()
    """Per language, or "default", files to lay over every solution."""
    allowed_languages: frozenset[str] | None = None
    code_limit: int | None = None
    submit: tuple[str, ...] = ()
    """The names under which its tests or its driver expect a submission's files."""
    drivers: tuple[Program, ...] = ()
    setup: bytes | None = None
    manner: Manner = Manner()


class Expectation(Struct, frozen=True, kw_only=True):
    """What `verify` holds one solution to. An empty set demands nothing."""

    overall: frozenset[Verdict] = frozenset()
    permitted: frozenset[Verdict] = frozenset()
    required: frozenset[Verdict] = frozenset()
    cases: str = ""
    """A regular expression for the cases and groups that this speaks of, with those beneath them; empty for all."""
    points: tuple[float, float] | None = None
    partial: bool = False
    message: str = ""


def is_selected(pattern: str, name: str) -> bool:
    """Whether an `Expectation.cases` pattern takes in this name."""
    return not pattern or re.match(f"(?:{pattern})(/|$)", name) is not None


class Solution(Struct, frozen=True, kw_only=True):
    """One of a problem's own solutions."""

    program: Program
    expectations: tuple[Expectation, ...] = (Expectation(overall=frozenset({Verdict.AC})),)


class TimeRule(Struct, frozen=True, kw_only=True):
    """How a time limit follows from the slowest accepted run, and the margin above it."""

    accepted_factor: float = 2.0
    too_slow_factor: float = 1.5
    resolution_s: float = 0.1
    derive: bool = False
    """No limit was given: it is still to be measured."""
    basis: tuple[tuple[str, str], ...] = ()
    """What to measure: a solution's name, and a pattern for its cases."""


class Example(Struct, frozen=True, kw_only=True):
    """An input that the validator must refuse; or an output whose fate at the checker is known."""

    draft: Draft
    output: Data | None = None
    valid: bool = False


class Demands(Struct, frozen=True, kw_only=True):
    """What a problem's format wants `verify` to check, and how strictly."""

    examples: tuple[Example, ...] = ()
    groups_share_cases: bool = False
    """Then a repeated input is at most a warning."""
    answers_are_outputs: bool = True
    """Whether a stored answer is itself an output that the checker should accept."""
    limits_fit_this_machine: bool = True
    """False where they were set elsewhere, so that a narrow margin is only a warning."""
    verdicts_follow_scoring: bool = False
    """Whether expectations are about the verdict that the format's own scoring rules give."""
    missing: tuple[str, ...] = ()
    """Cases that the format requires and the problem lacks."""
    unchecked: tuple[str, ...] = ()
    """What the problem holds that this judge cannot run."""


class Problem(Struct, frozen=True, kw_only=True):
    """A problem as its format describes it. Nothing has been run yet."""

    name: str
    home: Home
    admission: Admission
    drafts: tuple[Draft, ...] = ()
    limits: Limits = Limits()
    own_limits: Limits = OWN_LIMITS
    checking: Checking = Checking()
    scoring: Scoring = Scoring()
    tools: Tools = Tools()
    solutions: tuple[Solution, ...] = ()
    time_rule: TimeRule = TimeRule()
    demands: Demands = Demands()
    due: datetime.datetime | None = None
    only_under: str = ""
    """A folder of its cases, if the user named that in place of the whole problem."""
    notes: tuple[str, ...] = ()
    """What the loader passed over, though verdicts do not depend on it."""

    def with_time_limit(self, time_s: float) -> Problem:
        """The same problem under another time limit, which is then final."""
        limits = replace(self.limits, time_s=time_s)
        return replace(self, limits=limits, time_rule=replace(self.time_rule, derive=False))

    def own_programs(self) -> list[Program]:
        """Its tools, checkers and solutions."""
        tools = self.tools
        programs = [
            tools.reference,
            tools.reader,
            tools.shrinker,
            *(validator.program for validator in tools.validators),
            *(generator.program for generator in tools.generators),
            *(program for _, program in tools.drawers),
            *self.checking.programs,
            *self.admission.drivers,
            *(solution.program for solution in self.solutions),
        ]
        return [program for program in programs if program]

    def case_files(self) -> Iterator[str]:
        """The paths of the inputs, answers and other files of the cases that its format found."""
        for draft in self.drafts:
            for side in (draft.invocation.stdin, draft.answer, *(data for _, data in draft.invocation.files)):
                if isinstance(side, File):
                    yield side.path

    def own_paths(self) -> frozenset[str]:
        """The real places of all that is the problem's own. Its public library is not among them."""
        library = paths.real_paths(self.admission.library)
        programs = self.own_programs()
        imported = (path for program in programs for path in program.imported_from)
        private = [path for path in imported if not paths.is_within_any(path, library)]
        return paths.real_paths([*self.home.own_files, *(program.path for program in programs), *private])


class ReadyProblem(Struct, frozen=True, kw_only=True):
    """A problem whose cases are all generated, validated and answered."""

    problem: Problem
    cases: tuple[Case, ...]
    """Those to be run, in order. They may be only some of those in the tree."""
    tree: Group

    def only(self, names: Collection[str]) -> ReadyProblem:
        """With only the cases of these names. Each is worth what it is among all."""
        return replace(self, cases=tuple(case for case in self.cases if case.name in names))

    def with_time_limit(self, time_s: float) -> ReadyProblem:
        """The same cases under another time limit."""
        return replace(self, problem=self.problem.with_time_limit(time_s))
