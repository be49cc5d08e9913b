"""Running a problem's generators, validators and reference, one input at a time."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.trusted import blamed_on_problem, failure_of, run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data, File, Form
from judge.model.case import Case, Validator
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.run import Invocation
from judge.sandbox.interface import Policy


def seed_of(*parts: object) -> int:
    """A seed below 2^31 that follows from these plain values. Stored cases depend on how."""
    return int(content.key(*parts), 16) % 2**31


def seeded(program: Program, seed: int) -> Program:
    """The generator with the seed in its arguments."""
    return replace(program, args=tuple(word.replace("{seed}", str(seed)) for word in program.args))


def generate(worker: Worker, problem: Problem, generator: Program, seed: int, *, seed_random: bool = True) -> Data:
    """One input. Python's `random` is seeded too, for generators that do not do it themselves. Raises JudgeError."""
    invocation = Invocation(seed=seed if seed_random else None)
    policy = policies.for_own(problem.own_limits)
    try:
        return run_own(worker, "generator", seeded(generator, seed), invocation, policy=policy).stdout
    except JudgeError as error:
        raise JudgeError(f"with seed {seed}, {error}") from None


def objection(worker: Worker, problem: Problem, invocation: Invocation, validators: Sequence[Validator]) -> str | None:
    """Why the input is not valid, if it is not. Raises JudgeError if a validator gives no answer."""
    for validator in validators:
        program = validator.program
        with blamed_on_problem("validator", program):
            run = worker.run(program, invocation, policy=policies.for_own(problem.own_limits))
        if run.stopped or run.interrupted:
            raise failure_of("validator", program, run, problem.own_limits)
        if run.status != validator.valid_status:
            return run.stderr.strip() or content.excerpt(run.stdout).strip() or f"{program.name} {run.ending}"
    return None


def flaw_in_call(source: Data) -> str | None:
    """Why an input is not Python that ends in an expression, if it is not."""
    try:
        statements = ast.parse(content.read(source)).body
    except (SyntaxError, ValueError, RecursionError) as error:
        return str(error).replace("<unknown>, ", "")
    return (
        None
        if statements and isinstance(statements[-1], ast.Expr)
        else "its last line must be an expression, such as f(1)"
    )


def require_valid(worker: Worker, problem: Problem, given: Data, generator: Program, seed: int) -> None:
    """Raise a JudgeError that blames the generator, unless its input is valid."""
    if reason := objection(worker, problem, Invocation(stdin=given), problem.tools.validators):
        raise JudgeError(f"the generator {generator.name} with seed {seed} made an invalid input: {reason}")


def settled(invocation: Invocation, object_to: Callable[[Invocation], str | None]) -> tuple[Invocation, str | None]:
    """The one form of an input that every program gets, and why it is not valid if it is not.

    That is the input as it is, unless it is hand-made and only its tidied form is valid.
    """
    reason = object_to(invocation)
    if reason and isinstance(given := invocation.stdin, File) and given.form is Form.HAND_MADE:
        tidied = replace(invocation, stdin=given.in_form(Form.TIDIED))
        if content.fingerprint(tidied.stdin) != content.fingerprint(given) and not object_to(tidied):
            return tidied, None
    return invocation, reason


def can_answer(problem: Problem) -> bool:
    """Whether `answer_to` may be called."""
    if problem.checking.suite:
        return False
    return problem.tools.reference is not None or problem.checking.interactor is not None


def reference_policy(problem: Problem) -> Policy:
    """The reference has the limits of the problem's own programs, and a solution's scratch folder."""
    return policies.for_own(replace(problem.own_limits, scratch=problem.limits.scratch))


def answer_to(worker: Worker, problem: Problem, invocation: Invocation) -> Data:
    """The reference's output; nothing in an interactive problem. Raises JudgeError."""
    if problem.checking.interactor:
        return b""
    assert problem.tools.reference
    return run_own(worker, "reference", problem.tools.reference, invocation, policy=reference_policy(problem)).stdout


def case_on(worker: Worker, problem: Problem, given: Data, name: str = "") -> Case:
    """A case of no group, with the reference's answer."""
    invocation = Invocation(stdin=given)
    answer = answer_to(worker, problem, invocation)
    return Case(name=name, group="", invocation=invocation, answer=answer, checking=problem.checking)
