"""Whether a run kept to its limits and ended well."""

from judge.grading.job import Attempt
from judge.model.checking import Judgement
from judge.model.result import Cause, Verdict
from judge.model.run import DEFAULT_OUTPUT, Limits, Run, Stop
from judge.model.units import size_text, time_text
from judge.sandbox.launcher.monitor import MAX_THREADS

VERDICT_OF = {
    Cause.OUTPUT: Verdict.OLE,
    Cause.SCRATCH: Verdict.OLE,
    Cause.MEMORY: Verdict.MLE,
    Cause.ALLOCATION: Verdict.MLE,
    Cause.ENDLESS: Verdict.TLE,
    Cause.SLOW: Verdict.TLE,
    Cause.ASLEEP: Verdict.TLE,
    Cause.THREADS: Verdict.RE,
    Cause.SIGNAL: Verdict.RE,
    Cause.EXIT_CODE: Verdict.RE,
    Cause.EXCEPTION: Verdict.RE,
    Cause.DESERTED: Verdict.RE,
}


def failure_of_run(run: Run, limits: Limits) -> Attempt | None:
    """The failure that a run earns whatever it printed, if any."""
    if not (cause := cause_of(run, limits)):
        return None
    judgement = Judgement(accepted=False, message=_described(cause, run, limits))
    return Attempt(verdict=VERDICT_OF[cause], cause=cause, judgement=judgement, run=run)


def cause_of(run: Run, limits: Limits) -> Cause | None:
    """The first that applies: a broken limit comes before the crash that it may have led to."""
    if run.stopped is Stop.OUTPUT:
        return Cause.OUTPUT
    if run.stopped is Stop.SCRATCH:
        return Cause.SCRATCH
    if run.memory > limits.memory:
        return Cause.MEMORY
    if run.stopped is Stop.ALLOCATION:
        return Cause.ALLOCATION
    if run.cpu_s > limits.time_s:
        return Cause.ENDLESS if run.stopped else Cause.SLOW
    if run.stopped is Stop.WALL:
        return Cause.ASLEEP
    if run.stopped is Stop.THREADS:
        return Cause.THREADS
    if run.status:
        return Cause.SIGNAL if run.status < 0 else Cause.EXIT_CODE
    return None


def _described(cause: Cause, run: Run, limits: Limits) -> str:
    memory_limit, time_limit = size_text(limits.memory), time_text(limits.time_s)
    used = "stopped at" if run.stopped else "used"
    match cause:
        case Cause.OUTPUT:
            return f"printed more than the limit of {size_text(limits.output or DEFAULT_OUTPUT)}"
        case Cause.SCRATCH:
            return f"wrote more to its scratch folder than the limit of {size_text(limits.scratch)}"
        case Cause.MEMORY:
            return f"{used} {size_text(run.memory)}, {run.memory / limits.memory:.0%} of the {memory_limit} limit"
        case Cause.ALLOCATION:
            return f"asked for more memory than the machine has; the limit is {memory_limit}"
        case Cause.ENDLESS | Cause.SLOW:
            return f"{used} {time_text(run.cpu_s)} of CPU, {run.cpu_s / limits.time_s:.0%} of the {time_limit} limit"
        case Cause.ASLEEP:
            waited = f"still running after {time_text(run.wall_s)} with {time_text(run.cpu_s)} of CPU used"
            return f"{waited}: asleep, or waiting for input; the limit is {time_limit}"
        case Cause.THREADS:
            return f"started more than {MAX_THREADS} threads"
        case _:
            return run.ending
