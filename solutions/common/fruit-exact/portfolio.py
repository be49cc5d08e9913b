"""A shortest plan for any board, by whichever exact method suits it."""

from bitsets import everything, lines_of, lower_bound
from board import Fruit, Plan, cuts_through
from depth_first import branch_and_bound
from highs_model import without_branching
from relaxation_search import improvements

# Up to here, the whole bit-mask search usually costs less than one linear program.
FEW_FRUITS = 50
# Linear programs to solve before asking HiGHS for cutting planes, which can cost a second.
PATIENCE = 500


def shortest_plan(fruits: list[Fruit]) -> Plan:
    if len(fruits) <= FEW_FRUITS:
        return branch_and_bound(fruits)
    best = parallel_cuts(fruits)
    if len(best) == lower_bound(everything(fruits), lines_of(fruits)):
        return best
    for step, plan in enumerate(improvements(best, fruits)):
        best = plan
        # Each separate ring of an odd number of fruits doubles the search, but not HiGHS's work.
        if step == PATIENCE and (proven := without_branching(fruits)):
            return proven
    return best


def parallel_cuts(fruits: list[Fruit]) -> Plan:
    """The best plan that keeps to one direction. On a well-filled board nothing beats it."""
    by_direction = zip(*map(cuts_through, fruits), strict=True)
    plans = [sorted(set(cuts)) for cuts in by_direction]
    return min(plans, key=len)
