"""The frozen values that pass between the parts of the judge.

They are named tuples because those cost nothing to define, and start-up is part of every command.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from judge.files.content import Data

MIB = 1 << 20

Files = tuple[tuple[str, bytes], ...]
Progress = Callable[[str, int, int | None], None]
"""Told what is being done, how much of it is done, and how much there is."""


def no_progress(activity: str, done: int, total: int | None) -> None:
    pass


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIP = "SKIP"


class Limits(NamedTuple):
    """What one run may use: CPU seconds, and bytes."""

    time_s: float = 2.0
    memory: int = 256 * MIB
    output: int | None = None
    """None allows DEFAULT_OUTPUT, or twice the answer where that is more."""
    scratch: int = 0


DEFAULT_OUTPUT = 64 * MIB
OWN_LIMITS = Limits(20.0, 2048 * MIB, 1024 * MIB)
"""The default for a problem's own programs."""


class Language(NamedTuple):
    """A row of the language table. docs/languages.md lists the placeholders in commands."""

    name: str
    suffixes: tuple[str, ...] = ()
    tool: str = ""
    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ("{executable}",)
    grants: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    time_multiplier: float = 1.0
    install: str = ""
    family: str = ""
    """The built-in language whose conventions (imports, entry point, shims) this one follows."""


class Program(NamedTuple):
    """All that is needed to build and run something, on any machine."""

    name: str
    language: Language
    entry: str
    files: Files
    digest: str
    args: tuple[str, ...] = ()
    path: str = ""
    defect: str = ""
    """Why it cannot be built, where that is plain without trying."""


class Stop(StrEnum):
    """Why the runner ended a process."""

    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    SCRATCH = "scratch"
    THREADS = "threads"
    ASKED = "asked"
    ALLOCATION = "allocation"
    """It asked at once for more memory than the machine has."""


class Run(NamedTuple):
    """How a process ended and what it used."""

    status: int
    """The exit code, or minus the signal."""
    stopped: Stop | None
    cpu_s: float
    wall_s: float
    memory: int
    ended_at: float
    stdout: Data
    stderr: str


class Comparison(NamedTuple):
    """A built-in checker."""

    unit: Literal["tokens", "lines", "exact"] = "tokens"
    absolute: float | None = None
    relative: float | None = None
    icpc_numbers: bool = False
    """Integers get the tolerance too, and nan and inf are mere words."""
    ignore_case: bool = False
    same_spacing: bool = False


class CheckerProgram(NamedTuple):
    program: Program
    protocol: Literal["icpc", "testlib"] = "icpc"
    interactive: bool = False
    passes: int = 1


Checker = Comparison | CheckerProgram


class Figure(NamedTuple):
    """A quantity that a checker reports, such as the cuts in a plan, beside the best possible."""

    name: str
    value: float
    best: float | None = None


class Judgement(NamedTuple):
    accepted: bool
    message: str = ""
    score: float = 1.0
    points: float | None = None
    """Absolute points, which take the place of `score` times the case's worth."""
    figure: Figure | None = None


class Validator(NamedTuple):
    program: Program
    valid_status: int = 0


class Case(NamedTuple):
    name: str
    group: str
    input: Data
    answer: Data | None
    hidden: bool = False
    checkers: tuple[Checker, ...] | None = None
    """None for the problem's."""
    validators: tuple[Validator, ...] | None = None
    args: tuple[str, ...] = ()
    files: Files = ()
    """Laid beside the solution for this case."""


class Generator(NamedTuple):
    group: str
    program: Program
    cases: int = 1
    stress: bool = True


class GroupRule(NamedTuple):
    """What judge.yaml says of a group."""

    name: str
    points: float | None = None
    all_or_nothing: bool = False
    hidden: bool = False

    def covers(self, group: str) -> bool:
        """A rule for a folder also covers the folders inside it."""
        return f"{group}/".startswith(f"{self.name}/")


class Group(NamedTuple):
    """A node of the scoring tree. Its members are groups, and cases by name."""

    name: str
    members: tuple[Group | str, ...]
    combine: Literal["sum", "mean", "min", "max"] = "sum"
    case_points: float = 1.0
    failed_points: float = 0.0
    stop_at_failure: bool = False
    verdict: Literal["first", "worst", "accept"] = "first"
    accept_if_any: bool = False
    scored: bool = True
    decisive: bool = True
    """Whether its verdict counts in its parent's."""
    requires: tuple[str, ...] = ()
    best: float | None = None
    """The most points to be had, where full marks on every case do not tell. May be infinite."""
    grader: Program | None = None
    own_points: Literal["ignored", "any", "bounded", "required", "forbidden"] = "bounded"
    """What to make of points that a checker gives a case outright."""


class Expectation(NamedTuple):
    """What `verify` holds one solution to. An empty set demands nothing."""

    overall: frozenset[Verdict] = frozenset()
    permitted: frozenset[Verdict] = frozenset()
    required: frozenset[Verdict] = frozenset()
    cases: str = ""
    """A regular expression for the cases that this speaks of; empty for all."""
    points: tuple[float, float] | None = None
    partial: bool = False
    message: str = ""


class Solution(NamedTuple):
    """One of a problem's own solutions."""

    program: Program
    expectations: tuple[Expectation, ...] = (Expectation(frozenset({Verdict.AC})),)


class TimeRule(NamedTuple):
    """How a time limit follows from the slowest accepted run, and the margin above it."""

    accepted_factor: float = 2.0
    too_slow_factor: float = 1.5
    resolution_s: float = 0.1
    derive: bool = False
    """No limit was given: it is still to be measured."""
    basis: tuple[tuple[str, str], ...] = ()
    """What to measure: a solution's name, and a regular expression for its cases."""


class Probe(NamedTuple):
    """A test of the validator (with no output) or of the checker."""

    case: Case
    output: Data | None
    valid: bool


class Problem(NamedTuple):
    name: str
    folder: Path
    cases: tuple[Case, ...]
    languages: tuple[Language, ...]
    limits: Limits = Limits()
    own_limits: Limits = OWN_LIMITS
    checkers: tuple[Checker, ...] = (Comparison(),)
    reference: Program | None = None
    validators: tuple[Validator, ...] = ()
    generators: tuple[Generator, ...] = ()
    reader: Program | None = None
    shrinker: Program | None = None
    drawers: tuple[tuple[str, Program], ...] = ()
    solutions: tuple[Solution, ...] = ()
    library: tuple[Path, ...] = ()
    siblings: tuple[str, ...] = ()
    """The project's other problems, whose files a student's folder may also hold."""
    included: tuple[tuple[str, Files], ...] = ()
    """Per language, or "default", files to lay over every solution."""
    allowed_languages: frozenset[str] | None = None
    code_limit: int | None = None
    probes: tuple[Probe, ...] = ()
    weighted: bool = False
    """Whether groups are given points."""
    minimise: bool = False
    group_rules: tuple[GroupRule, ...] = ()
    scoring: Group | None = None
    """None to build the tree from `group_rules`."""
    time_rule: TimeRule = TimeRule()
    private: tuple[Path, ...] = ()
    """Folders that no runtime's grant may expose."""
    notes: tuple[str, ...] = ()
    """What the loader could not honour, though verdicts do not depend on it."""

    def checkers_of(self, case: Case) -> tuple[Checker, ...]:
        return self.checkers if case.checkers is None else case.checkers

    @property
    def interactive(self) -> bool:
        return any(isinstance(checker, CheckerProgram) and checker.interactive for checker in self.checkers)


class Evidence(NamedTuple):
    """Excerpts that show why a case failed."""

    output: str
    stderr: str
    input: str = ""
    answer: str = ""


class CaseResult(NamedTuple):
    name: str
    group: str
    verdict: Verdict
    score: float = 0.0
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    message: str = ""
    points: float | None = None
    figure: Figure | None = None
    evidence: Evidence | None = None
    input_bytes: int = 0
    hidden: bool = False
    reused: bool = False
    machine: str = ""
    """The kind of machine, where it ran on a cluster."""


class GroupResult(NamedTuple):
    name: str
    verdict: Verdict
    points: float
    max_points: float | None


class Result(NamedTuple):
    """One solution on one problem."""

    problem: str
    solution: str
    verdict: Verdict
    score: float
    cases: tuple[CaseResult, ...]
    limits: Limits
    sandbox: bool
    groups: tuple[GroupResult, ...] = ()
    points: float = 0.0
    weighted: bool = False
    """Whether the problem gives its groups points."""
    message: str = ""
    """Why it was not run at all."""
    language: str = ""
    path: str = ""
    rank: int | None = None
    spread_s: float | None = None
    """Over repeated runs, the slowest total less the fastest."""
    identical: tuple[str, ...] = ()
    """If other submissions have the same source: the names of them all, this one's too."""

    @property
    def passed(self) -> int:
        return sum(case.verdict is Verdict.AC for case in self.cases)

    @property
    def cpu_s(self) -> float:
        return sum(case.cpu_s for case in self.cases)

    @property
    def worst_s(self) -> float:
        return max((case.cpu_s for case in self.cases), default=0.0)

    @property
    def memory_mib(self) -> float:
        return max((case.memory_mib for case in self.cases), default=0.0)

    @property
    def judge_failed(self) -> bool:
        return self.verdict is Verdict.JE or self.first_judge_error is not None

    @property
    def first_judge_error(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict is Verdict.JE), None)

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict not in (Verdict.AC, Verdict.SKIP)), None)


class Picture(NamedTuple):
    kind: str
    """text, svg or html."""
    source: str
