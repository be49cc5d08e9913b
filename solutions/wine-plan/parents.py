"""Breadth-first search that notes where each state came from. Right, but slow on large puzzles."""

import sys
from collections import deque

from wine_format import plan_text, read_puzzle
from wine_rules import Puzzle, State, Way, goals, successors


def shortest_way(puzzle: Puzzle) -> Way | None:
    ends = goals(puzzle)
    parents: dict[State, State | None] = {puzzle.start: None}
    queue = deque([puzzle.start])
    while queue:
        state = queue.popleft()
        if state in ends:
            return way_to(state, parents)
        for after in successors(state, puzzle.capacities, puzzle.keep):
            if after not in parents:
                parents[after] = state
                queue.append(after)
    return None


def way_to(end: State, parents: dict[State, State | None]) -> Way:
    way = [end]
    while parent := parents[way[-1]]:
        way.append(parent)
    return way[::-1]


print(plan_text(shortest_way(read_puzzle(sys.stdin.read()))))
