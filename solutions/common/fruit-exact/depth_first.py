"""Branch and bound in pure Python. The terms are those of bitsets.py."""

from bitsets import Cover, Group, everything, lines_of, lower_bound, make_forced_cuts, plan_of, singles
from board import Fruit, Plan


def branch_and_bound(fruits: list[Fruit]) -> Plan:
    left = everything(fruits)
    return plan_of(search(left, lines_of(fruits), cover=[], best=singles(left)), fruits)


def search(left: Group, lines: list[Group], cover: Cover, best: Cover) -> Cover:
    """The smallest way to complete `cover` from these lines, or `best` if none beats that."""
    left, lines, cover = make_forced_cuts(left, lines, cover)
    if len(cover) + lower_bound(left, lines) >= len(best):
        return best
    if not left:
        return cover
    longest, *others = lines
    best = search(left & ~longest, others, [*cover, longest], best)  # with the longest line
    return search(left, others, cover, best)  # and without it
