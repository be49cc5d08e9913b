"""Running a solution and an interactor as a pair."""

import contextlib
import os
import select

from judge.checkers import conventions
from judge.execution.worker import Hang, Role, Worker, own_build
from judge.grading.verdicts import fault_of
from judge.model import CheckerProgram, Judgement, Limits, Run, Stop
from judge.sandbox.process import Launcher, Process, wait

GRACE_S = 0.1
"""How long an interactor has to reject a crashed solution for what it wrote, rather than for its silence."""
LEAVING_S = 2.0
"""The same, once it has closed its output: that may be what the solution crashed on."""


def _hung_up(pipe: int) -> bool:
    events = select.poll()
    events.register(pipe, select.POLLHUP)
    return bool(events.poll(0))


def converse(
    worker: Worker,
    launcher: Launcher,
    args: tuple[str, ...],
    interactor: CheckerProgram,
    own_limits: Limits,
    desk: str,
) -> tuple[Run, Judgement | None]:
    """The solution's run, and the interactor's judgement: None where the solution's own fault came first.

    A rejection comes with a run that shows no fault, since whatever followed it does not count.
    """
    limits = launcher.policy.limits
    own_limits = own_limits._replace(time_s=own_limits.time_s + launcher.policy.wall_s)
    with own_build("interactor", interactor.program):
        other = worker.launcher(interactor.program, own_limits, Role.AT_DESK)
    other_args = conventions.arguments(interactor, desk) + interactor.program.args

    with contextlib.ExitStack() as stack:
        # We keep the reading ends, so that no write fails; and the solution's writing end, so that the
        # interactor learns of its end only after we have.
        hears, told, reads, says = (
            stack.enter_context(open(descriptor, mode, buffering=0))
            for _ in range(2)
            for descriptor, mode in zip(os.pipe(), ("rb", "wb"), strict=True)
        )
        judge = stack.enter_context(Process(other, reads.fileno(), told.fileno(), other_args))
        solution = stack.enter_context(Process(launcher, hears.fileno(), says.fileno(), args))
        told.close()
        wait(solution, judge)

        if solution.run and fault_of(solution.run, limits):
            wait(judge, seconds=LEAVING_S if _hung_up(hears.fileno()) else GRACE_S)
            if judge.run is None:
                judge.stop()
                busy = judge.result().cpu_s > max(launcher.policy.wall_s / 4, 10 * solution.run.cpu_s)
                if solution.run.stopped is Stop.WALL and busy:
                    raise Hang(f"the interactor {interactor.program.name} kept the solution waiting past its time")
                return solution.run, None
        says.close()
        judgement = conventions.judgement(interactor, judge.result(discard=hears.fileno()), desk, own_limits)
        if not judgement.accepted:
            solution.stop()
        run = solution.result(discard=reads.fileno())
    if judgement.accepted:
        return run, judgement
    cpu_s, memory = min(run.cpu_s, limits.time_s), min(run.memory, limits.memory)
    return run._replace(status=0, stopped=None, cpu_s=cpu_s, memory=memory), judgement
