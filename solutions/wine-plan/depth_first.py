"""Wrong: depth-first search finds a way whenever there is one, but seldom a shortest."""

import sys

from wine_format import plan_text, read_puzzle
from wine_rules import Puzzle, Way, goals, successors


def some_way(puzzle: Puzzle) -> Way | None:
    ends = goals(puzzle)
    way, seen = [puzzle.start], {puzzle.start}
    while way and way[-1] not in ends:
        unseen = (after for after in successors(way[-1], puzzle.capacities, puzzle.keep) if after not in seen)
        if after := next(unseen, None):
            seen.add(after)
            way.append(after)
        else:
            way.pop()
    return way or None


print(plan_text(some_way(read_puzzle(sys.stdin.read()))))
