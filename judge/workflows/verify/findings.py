"""What `verify` reports."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from judge.model.problem import Problem, ReadyProblem
from judge.model.result import Result


class Kind(StrEnum):
    """The kinds of fault. docs/hardening.md explains each."""

    INVALID_INPUT = "invalid-input"
    DUPLICATE_CASE = "duplicate-case"
    MISSING_CASE = "missing-case"
    ANSWER_DISAGREES = "answer-disagrees"
    GENERATOR_UNREPEATABLE = "generator-unrepeatable"
    GENERATOR_IGNORES_SEED = "generator-ignores-seed"
    CHECKER_REJECTS_REFERENCE = "checker-rejects-reference"
    CHECKER_ACCEPTS_DAMAGE = "checker-accepts-damage"
    CHECKER_CRASHES = "checker-crashes"
    VALIDATOR_ACCEPTS_INVALID = "validator-accepts-invalid"
    UNEXPECTED_VERDICT = "unexpected-verdict"
    WEAK_CASES = "weak-cases"
    TIGHT_LIMIT = "tight-limit"
    LOOSE_LIMIT = "loose-limit"
    PROGRAM_FAILED = "program-failed"


class Fault(Struct, frozen=True, kw_only=True):
    """Something that the problem's setter must mend."""

    kind: Kind
    message: str


class Survivor(Struct, frozen=True, kw_only=True):
    """A mutant that every case accepts."""

    file: str
    line: int
    change: str
    reached: bool
    """Whether any case runs its line."""
    caught_by: bytes | None = None


class MutationScore(Struct, frozen=True, kw_only=True):
    """How the cases did against the reference's mutants."""

    made: int
    timed_out: int
    survivors: list[Survivor]
    inputs_tried: int
    saved: list[str]


class Verification:
    """What the checks of one problem have found so far."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.ready: ReadyProblem | None = None
        self.faults: list[Fault] = []
        self.warnings: list[str] = []
        self.unchecked = list(problem.demands.unchecked)
        """What could not be checked here. While there is any, the problem is not said to have no faults."""
        self.results: list[Result] = []
        self.timing: list[str] = []
        self.suggested_limit_s: float | None = None
        self.mutation: MutationScore | None = None

    def fault(self, kind: Kind, message: str) -> None:
        """Note a fault."""
        self.faults.append(Fault(kind=kind, message=message))

    def pass_over(self, what: str) -> None:
        """Note something that could not be checked."""
        self.unchecked.append(what)
        self.warnings.append(what)
