"""Branch and bound for large boards, bounded by the linear program of highs_model.py.

taken     1 for each cut that this branch has taken, else 0: the least its share may be
allowed   0 for each cut that this branch has ruled out, else 1: the most its share may be

HiGHS's own integer search spends most of its time on cutting planes and trial branches, which
gain little on most boards. This one only solves the linear program again, from the last basis.
"""

from collections.abc import Iterator

import highspy
import numpy as np
from bitsets import ROUNDING
from board import Fruit, Plan
from highs_model import CoverModel
from numpy.typing import NDArray

Vector = NDArray[np.float64]


def improvements(best: Plan, fruits: list[Fruit]) -> Iterator[Plan]:
    """The best plan so far, after each linear program, so that a caller can pause. The last is shortest."""
    model = CoverModel(fruits)
    model.highs.setOptionValue("presolve", "off")
    branches: list[tuple[Vector, Vector]] = [(np.zeros(len(model.cuts)), np.ones(len(model.cuts)))]
    while branches:
        taken, allowed = branches.pop()
        budget = len(best) - 1 + ROUNDING
        if relaxed := relax(model, taken, allowed, budget):
            shares, extra_costs = relaxed
            undecided = np.minimum(shares, 1 - shares) > ROUNDING
            if undecided.any():
                # Taking a cut raises the total by at least its extra (reduced) cost.
                allowed = np.where(shares.sum() + extra_costs > budget, taken, allowed)
                cut = model.columns == np.argmax(undecided * promise(model, taken, shares))
                branches += [(taken, allowed - cut), (taken + cut, allowed)]
            else:
                best = model.plan_of(shares)
        yield best


def relax(model: CoverModel, taken: Vector, allowed: Vector, budget: float) -> tuple[Vector, Vector] | None:
    """The best fractional shares and their reduced costs, or None if the budget cannot be met."""
    highs = model.highs
    highs.changeColsBounds(len(model.cuts), model.columns, taken, allowed)
    highs.setOptionValue("objective_bound", budget)
    highs.run()
    status = highs.getModelStatus()
    if status in (highspy.HighsModelStatus.kInfeasible, highspy.HighsModelStatus.kObjectiveBound):
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"HiGHS stopped with {status}, so no plan is proven shortest")
    solution = highs.getSolution()
    shares = np.array(solution.col_value)
    return (shares, np.array(solution.col_dual)) if shares.sum() <= budget else None


def promise(model: CoverModel, taken: Vector, shares: Vector) -> Vector:
    """How much deciding each cut should move the bound: most for a large share of barely covered fruits."""
    left = model.through[~taken[model.through].any(axis=1)]
    need = shares[left].sum(axis=1) ** -4  # the power that gave the smallest trees on corner triangles
    return shares * np.bincount(left.ravel(), weights=need.repeat(4), minlength=len(shares))
