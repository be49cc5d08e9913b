"""The article's three methods. Two are fast but inexact; the third is exact but hopelessly slow."""

from collections import deque

from board import Cut, Fruit, Plan, cuts_through, fruits_by_cut, missed


def greedy(fruits: list[Fruit]) -> Plan:
    """Take the cut that removes the most. Ties go to the earliest fruit, and to its row first."""
    plan: Plan = []
    while fruits:
        plan.append(fullest_cut(fruits))
        fruits = missed(fruits, plan)
    return plan


def fullest_cut(fruits: list[Fruit]) -> Cut:
    removed = fruits_by_cut(fruits)
    cuts = (cut for column, row, *diagonals in map(cuts_through, fruits) for cut in (row, column, *diagonals))
    return max(cuts, key=lambda cut: len(removed[cut]))


def greedy_open_list(fruits: list[Fruit]) -> Plan:
    """The article's "A*": sort the open cuts by F = cuts so far + fruits left, and take the first.

    No choice is ever revisited, and all open cuts share the "cuts so far". So this is greedy again,
    with ties going to the cut that stood earlier in the last sort.
    """
    removed = fruits_by_cut(fruits)
    open_list, left = list(removed), set(fruits)
    plan: Plan = []
    while left:
        open_list.sort(key=lambda cut: len(plan) + 1 + len(left) - len(left & removed[cut]))
        plan.append(open_list.pop(0))
        left -= removed[plan[-1]]
    return plan


def breadth_first(fruits: list[Fruit]) -> Plan:
    """Try every sequence of cuts, shortest first. Each set of K cuts is met in all K! orders."""
    removed = fruits_by_cut(fruits)
    plan: Plan = []
    left = set(fruits)
    queue: deque[tuple[Plan, set[Fruit]]] = deque()
    while left:
        queue.extend(([*plan, cut], left - gone) for cut, gone in removed.items() if gone & left)
        plan, left = queue.popleft()
    return plan
