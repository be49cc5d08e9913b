"""What `verify` reports. docs/verify.md explains each kind of fault."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from judge.model import Problem, Result


class Fault(NamedTuple):
    kind: str
    message: str


class Survivor(NamedTuple):
    file: str
    line: int
    change: str
    reached: bool
    """Whether any case runs its line."""
    caught_by: bytes | None = None


class Mutation(NamedTuple):
    made: int
    timed_out: int
    survivors: list[Survivor]
    inputs_tried: int
    saved: list[str]


@dataclass
class Verification:
    problem: Problem
    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    timing: list[str] = field(default_factory=list)
    suggested_limit_s: float | None = None
    mutation: Mutation | None = None

    def fault(self, kind: str, message: str) -> None:
        self.faults.append(Fault(kind, message))
