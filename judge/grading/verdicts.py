"""Whether a run kept to its limits and ended well."""

from judge.execution.worker import ending
from judge.model import DEFAULT_OUTPUT, Limits, Run, Stop, Verdict
from judge.model.units import size_text, time_text
from judge.sandbox.launcher.watch import MAX_THREADS


def fault_of(run: Run, limits: Limits) -> tuple[Verdict, str] | None:
    """The verdict that the run earns whatever it printed, with the reason."""
    if run.stopped is Stop.OUTPUT:
        return Verdict.OLE, f"printed more than the limit of {size_text(limits.output or DEFAULT_OUTPUT)}"
    if run.stopped is Stop.SCRATCH:
        return Verdict.OLE, f"wrote more to its scratch folder than the limit of {size_text(limits.scratch)}"
    if run.memory > limits.memory:
        return Verdict.MLE, _over(size_text(run.memory), run.memory / limits.memory, size_text(limits.memory), run)
    if run.stopped is Stop.ALLOCATION:
        return (
            Verdict.MLE,
            f"asked for more memory than the machine has; the limit is {size_text(limits.memory)}",
        )
    if run.cpu_s > limits.time_s:
        used = f"{time_text(run.cpu_s)} of CPU"
        return Verdict.TLE, _over(used, run.cpu_s / limits.time_s, time_text(limits.time_s), run)
    if run.stopped is Stop.WALL:
        waited = f"still running after {time_text(run.wall_s)} with {time_text(run.cpu_s)} of CPU used"
        return Verdict.TLE, f"{waited}: asleep, or waiting for input; the limit is {time_text(limits.time_s)}"
    if run.stopped is Stop.THREADS:
        return Verdict.RE, f"started more than {MAX_THREADS} threads"
    if run.status:
        return Verdict.RE, ending(run.status)
    return None


def _over(used: str, share: float, limit: str, run: Run) -> str:
    return f"{'stopped at' if run.stopped else 'used'} {used}, {share:.0%} of the {limit} limit"
