"""How an output is judged."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from judge.files.content import Data
from judge.model.program import Program

Unit = Literal["tokens", "lines", "exact"]
UNITS: dict[str, Unit] = {"tokens": "tokens", "lines": "lines", "exact": "exact"}


class Comparison(Struct, frozen=True, kw_only=True):
    """A built-in checker."""

    unit: Unit = "tokens"
    absolute: float | None = None
    relative: float | None = None
    icpc_numbers: bool = False
    """Numbers are compared as doubles, two integers get the tolerance too, and nan and inf are mere words."""
    ignore_case: bool = False
    same_spacing: bool = False
    find: str = ""
    """A regular expression: only what it captures is compared."""
    by_value: bool = False
    """Both sides are Python literals."""

    @property
    def has_tolerance(self) -> bool:
        """Whether tokens are compared as numbers."""
        return self.absolute is not None or self.relative is not None


class CheckerProgram(Struct, frozen=True, kw_only=True):
    """A problem's own checker or interactor."""

    program: Program
    protocol: str
    """A name in `judge.checkers.protocols`."""


Checker = Comparison | CheckerProgram


class TestFile(Struct, frozen=True, kw_only=True):
    """One file of unit tests."""

    path: str
    """Within its suite's program."""
    laid: tuple[tuple[str, Data], ...] = ()
    """Files for the folder in which its tests and the solution work."""


class Suite(Struct, frozen=True, kw_only=True):
    """A problem's unit tests. A case of it has a file's path and a test's name as its arguments."""

    program: Program
    files: tuple[TestFile, ...]
    submit: tuple[str, ...]
    one_process: bool = False
    liberties: tuple[str, ...] | None = None
    """What the tests asked of the reference's objects that could be used to cheat; None if there is no reference."""


class Checking(Struct, frozen=True, kw_only=True):
    """Who judges a case. The mode in which the case is run follows from this."""

    checkers: tuple[Checker, ...] = (Comparison(),)
    """All must accept. After an interactor, they judge what it wrote."""
    interactor: CheckerProgram | None = None
    passes: int = 1
    """How many times the interactor, or else the first checker, may have the solution run."""
    suite: Suite | None = None

    @property
    def programs(self) -> list[Program]:
        """The programs among the interactor, the checkers and the tests."""
        judges = (self.interactor, *self.checkers, self.suite)
        return [one.program for one in judges if isinstance(one, CheckerProgram | Suite)]

    @property
    def judges_one_output(self) -> bool:
        """Whether an output can be judged by itself, with no solution running."""
        return not (self.interactor or self.suite) and self.passes == 1


class Figure(Struct, frozen=True, kw_only=True):
    """A quantity that a checker reports, such as the cuts in a plan, beside the best possible."""

    name: str
    value: float
    best: float | None = None


class Judgement(Struct, frozen=True, kw_only=True):
    """What a checker says of one output."""

    accepted: bool
    message: str = ""
    score: float = 1.0
    points: float | None = None
    """Absolute points, which take the place of `score` times the case's worth."""
    figure: Figure | None = None
