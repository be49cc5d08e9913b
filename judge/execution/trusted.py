"""Running a problem's own programs, whose failure is the judge's."""

import contextlib
from collections.abc import Iterator

from judge.errors import CompileError, Hang, JudgeError
from judge.execution.worker import Worker
from judge.model.program import Program
from judge.model.run import Invocation, Limits, Run, Stop
from judge.model.units import size_text
from judge.sandbox.interface import Policy


def run_own(
    worker: Worker, role: str, program: Program, invocation: Invocation, *, policy: Policy, any_exit_code: bool = False
) -> Run:
    """Raises a JudgeError that names the program by its `role`, such as "checker", unless it ends well."""
    with blamed_on_problem(role, program):
        run = worker.run(program, invocation, policy=policy)
    if run.stopped or run.status < 0 or (run.status and not any_exit_code):
        raise failure_of(role, program, run, policy.limits)
    return run


@contextlib.contextmanager
def blamed_on_problem(role: str, program: Program) -> Iterator[None]:
    """Turns its CompileError into a JudgeError."""
    try:
        yield
    except CompileError as error:
        raise JudgeError(f"the {role} {program.name} does not compile:\n{error}") from None


def failure_of(role: str, program: Program, run: Run, limits: Limits) -> JudgeError:
    """The error to raise for a run that did not end well."""
    hung = run.stopped in (Stop.CPU, Stop.WALL)
    if hung:
        what = f"did not finish within {limits.time_s:g} s (own_time_limit)"
    elif run.stopped is Stop.MEMORY:
        what = f"used more than {size_text(limits.memory)} (own_memory_limit)"
    elif run.stopped:
        what = f"was stopped at its {run.stopped} limit"
    else:
        what = run.ending
    message = f"the {role} {program.name} {what}\n{run.stderr}".strip()
    return Hang(message) if hung else JudgeError(message)
