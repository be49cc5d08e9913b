"""How an output is judged."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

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


class Checking(Struct, frozen=True, kw_only=True):
    """Who judges a case. The mode in which the case is run follows from this."""

    checkers: tuple[Checker, ...] = (Comparison(),)
    """All must accept. After an interactor, they judge what it wrote."""
    interactor: CheckerProgram | None = None
    passes: int = 1
    """How many times the interactor, or else the first checker, may have the solution run."""

    @property
    def programs(self) -> list[Program]:
        """The programs among the interactor and the checkers."""
        return [one.program for one in (self.interactor, *self.checkers) if isinstance(one, CheckerProgram)]

    @property
    def judges_one_output(self) -> bool:
        """Whether an output can be judged by itself, with no solution running."""
        return not self.interactor and self.passes == 1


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
