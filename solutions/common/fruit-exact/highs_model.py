"""Fruit cutting as a program for HiGHS.

Each cut has a share from 0 to 1. Minimise the sum of the shares, such that those of the four cuts
through each fruit add up to at least 1. With whole shares this is the problem itself.
"""

import highspy
import numpy as np
from board import Cut, Fruit, Plan, cuts_through
from numpy.typing import NDArray


class CoverModel:
    def __init__(self, fruits: list[Fruit]) -> None:
        numbers: dict[Cut, int] = {}
        through = [[numbers.setdefault(cut, len(numbers)) for cut in cuts_through(fruit)] for fruit in fruits]
        self.cuts = list(numbers)
        self.through = np.array(through, dtype=np.int32)  # a row for each fruit: the numbers of its cuts
        self.columns = np.arange(len(self.cuts), dtype=np.int32)

        self.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("threads", 1)
        n, m = len(fruits), len(self.cuts)
        self.highs.addVars(m, np.zeros(m), np.ones(m))
        self.highs.changeColsCost(m, self.columns, np.ones(m))
        starts = np.arange(0, 4 * n, 4, dtype=np.int32)
        self.highs.addRows(n, np.ones(n), np.full(n, np.inf), 4 * n, starts, self.through.ravel(), np.ones(4 * n))

    def plan_of(self, shares: NDArray[np.float64]) -> Plan:
        return [cut for cut, share in zip(self.cuts, shares, strict=True) if share > 0.5]

    def solve_in_whole_cuts(self) -> Plan:
        whole = np.full(len(self.cuts), highspy.HighsVarType.kInteger.value, dtype=np.uint8)
        self.highs.changeColsIntegrality(len(self.cuts), self.columns, whole)
        self.highs.run()
        return self.plan_of(np.array(self.highs.getSolution().col_value))


def integer_program(fruits: list[Fruit]) -> Plan:
    return CoverModel(fruits).solve_in_whole_cuts()


def without_branching(fruits: list[Fruit]) -> Plan | None:
    """A shortest plan, if HiGHS's presolve and cutting planes are enough to prove one."""
    model = CoverModel(fruits)
    model.highs.setOptionValue("mip_max_nodes", 1)
    plan = model.solve_in_whole_cuts()
    return plan if model.highs.getModelStatus() == highspy.HighsModelStatus.kOptimal else None
