"""How long each kind of program may run, and how far it is trusted."""

from msgspec.structs import replace

from judge.model.run import Limits
from judge.sandbox.interface import Policy

OVERTIME = 1.2
"""A solution may run on this far past its limit, to tell a borderline run from a clear failure."""


def for_solution(limits: Limits) -> Policy:
    """For anything that is being graded."""
    return Policy(limits=limits, cpu_s=limits.time_s * OVERTIME, wall_s=2 * limits.time_s + 1, trap_allocation=True)


def for_own(limits: Limits) -> Policy:
    """For a problem's reference, generator, validator and the like."""
    return Policy(limits=limits, cpu_s=limits.time_s, wall_s=limits.time_s + 1, trusted=True)


def at_desk(limits: Limits) -> Policy:
    """For a problem's own program that is given files, as a checker is."""
    return replace(for_own(limits), uses_desk=True)
