"""What grading finds: for a case, for a solution, and for a whole command."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from judge.model.checking import Figure
from judge.model.run import Limits


class Verdict(StrEnum):
    """docs/commands.md says what each means."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIP = "SKIP"


FAILURES = frozenset(Verdict) - {Verdict.AC, Verdict.SKIP}


class Cause(StrEnum):
    """Why a case failed, more exactly than its verdict says. Logic reads this, never the message."""

    REJECTED = "rejected"
    EXIT_CODE = "exit code"
    SIGNAL = "signal"
    EXCEPTION = "exception"
    """It raised one in a unit test."""
    DESERTED = "deserted"
    """It ended, or stopped answering sensibly, in the middle of a unit test."""
    THREADS = "threads"
    SLOW = "slow"
    """It ended by itself, a little past the time limit."""
    ENDLESS = "endless"
    """It was stopped, well past the time limit."""
    ASLEEP = "asleep"
    MEMORY = "memory"
    ALLOCATION = "allocation"
    OUTPUT = "output"
    SCRATCH = "scratch"
    OWN_PROGRAM_HUNG = "own program hung"


class Evidence(Struct, frozen=True, kw_only=True):
    """Excerpts that show why a case failed."""

    output: str
    stderr: str
    input: str = ""
    answer: str = ""
    output_is_whole: bool = True
    is_of_a_test: bool = False
    """Then `input` is a unit test's source, and there is no answer."""


class CaseResult(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One solution on one case."""

    name: str
    group: str
    verdict: Verdict
    cause: Cause | None = None
    score: float | None = 0.0
    """From 0 to 1. None for a JE."""
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    message: str = ""
    points: float | None = None
    figure: Figure | None = None
    evidence: Evidence | None = None
    description: str = ""
    input_bytes: int = 0
    hidden: bool = False
    withheld: bool = False
    """It is a hidden case in a student's view: its time and memory are left out."""
    reused: bool = False
    machine: str = ""
    """The kind of machine, where it ran on a cluster."""

    @property
    def is_measured(self) -> bool:
        """Whether it has a time and a peak to show: it was run, and they are not withheld."""
        return self.memory_mib > 0


class GroupResult(Struct, frozen=True, kw_only=True):
    """One solution on one group."""

    name: str
    verdict: Verdict
    points: float | None
    """None after a JE."""
    max_points: float | None
    """None if there is no bound."""
    public: bool = True


class Result(Struct, frozen=True, kw_only=True):
    """One solution on one problem."""

    problem: str
    solution: str
    verdict: Verdict
    score: float | None
    """From 0 to 100, or the points where they have no bound. None after any JE."""
    limits: Limits
    sandbox: bool
    cases: tuple[CaseResult, ...] = ()
    groups: tuple[GroupResult, ...] = ()
    points: float | None = 0.0
    weighted: bool = False
    """Whether the problem gives its groups points."""
    message: str = ""
    """Why it was not run at all."""
    author: str = ""
    language: str = ""
    path: str = ""
    rank: int | None = None
    spread_s: float | None = None
    """Over repeated runs, the slowest total less the fastest."""
    identical: tuple[str, ...] = ()
    """If other submissions have the same source: the names of them all, this one's too."""

    @property
    def credit(self) -> float | None:
        """What it adds to a total: its points where the problem gives any, or else its score."""
        return self.points if self.weighted else self.score

    @property
    def passed(self) -> int:
        """How many cases it got AC on."""
        return sum(case.verdict is Verdict.AC for case in self.cases)

    @property
    def is_measured(self) -> bool:
        """Whether any of its cases is."""
        return any(case.is_measured for case in self.cases)

    @property
    def cpu_s(self) -> float:
        """CPU time over all cases."""
        return sum(case.cpu_s for case in self.cases)

    @property
    def worst_s(self) -> float:
        """CPU time on its slowest case."""
        return max((case.cpu_s for case in self.cases), default=0.0)

    @property
    def memory_mib(self) -> float:
        """Its highest peak."""
        return max((case.memory_mib for case in self.cases), default=0.0)

    @property
    def judge_failed(self) -> bool:
        """Whether there was any JE. It then has no score."""
        return self.score is None

    @property
    def first_judge_error(self) -> CaseResult | None:
        """The first case that got JE."""
        return next((case for case in self.cases if case.verdict is Verdict.JE), None)

    @property
    def first_failure(self) -> CaseResult | None:
        """The first case that was neither accepted nor skipped."""
        return next((case for case in self.cases if case.verdict in FAILURES), None)


class Total(Struct, frozen=True, kw_only=True):
    """One entrant over several problems. After any JE it has no rank and no score."""

    author: str
    rank: int | None
    score: float | None
    credits: dict[str, float | None]
    """By problem."""


class Picture(Struct, frozen=True, kw_only=True):
    """What a problem's drawing program made."""

    kind: str
    """text, svg or html."""
    source: str


PictureKey = tuple[str, str, str]
"""A problem, a case and a solution. The solution is empty for the answer alone."""


class Report(Struct, frozen=True, kw_only=True):
    """All that one `grade` or `rank` found."""

    results: Sequence[Result]
    notes: Sequence[str] = ()
    totals: Sequence[Total] = ()
    """Only where the same entrants were ranked on several problems."""
    ranked: bool = False
    pictures: Mapping[PictureKey, Picture] = {}

    def by_problem(self) -> dict[str, list[Result]]:
        """The results of each problem, in order."""
        problems: dict[str, list[Result]] = {}
        for result in self.results:
            problems.setdefault(result.problem, []).append(result)
        return problems

    @property
    def judge_failed(self) -> bool:
        """Whether there was any JE."""
        return any(result.judge_failed for result in self.results)
