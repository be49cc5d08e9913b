"""A true A*. The terms are those of bitsets.py.

Unlike the article's, it keeps every unfinished cover open, and its estimate never overstates
the cuts still needed. So the first cover that it finishes is a smallest one.
"""

import heapq

from bitsets import Cover, Group, everything, lines_of, lower_bound, make_forced_cuts, plan_of
from board import Fruit, Plan


def a_star(fruits: list[Fruit]) -> Plan:
    frontier: list[tuple[int, int, Group, list[Group], Cover]] = []
    fewest_cuts: dict[Group, int] = {}

    def reach(left: Group, lines: list[Group], cover: Cover) -> None:
        left, lines, cover = make_forced_cuts(left, lines, cover)
        if left not in fewest_cuts or len(cover) < fewest_cuts[left]:
            fewest_cuts[left] = len(cover)
            estimate = len(cover) + lower_bound(left, lines)
            heapq.heappush(frontier, (estimate, left.bit_count(), left, lines, cover))

    reach(everything(fruits), lines_of(fruits), [])
    while True:
        _, _, left, lines, cover = heapq.heappop(frontier)
        if not left:
            return plan_of(cover, fruits)
        # The order of cuts does not matter, so only the lines through one fruit need trying.
        fruit = lines[0] & -lines[0]
        for line in lines:
            if line & fruit:
                reach(left & ~line, lines, [*cover, line])
