"""Breadth-first search with a dictionary for each layer: plain, exact, and fine for small puzzles."""

from collections.abc import Iterator

from wine_rules import Puzzle, State, goals, successors
from wine_ways import Ways

Layer = dict[State, int]  # how many shortest routes lead from the start to each state


def layers(capacities: State, start: State, keep: int) -> Iterator[Layer]:
    layer = {start: 1}
    seen = {start}
    while layer:
        yield layer
        following: Layer = {}
        for state, routes in layer.items():
            for after in successors(state, capacities, keep):
                if after not in seen:
                    following[after] = following.get(after, 0) + routes
        seen.update(following)
        layer = following


def count_ways(puzzle: Puzzle, ends: set[State]) -> str:
    """The output of `wine`, for ways that stop at one of `ends`."""
    for steps, layer in enumerate(layers(puzzle.capacities, puzzle.start, puzzle.keep)):
        if number := sum(layer.get(end, 0) for end in ends):
            return f"{steps} {number}"
    return "-1"


def shortest_ways(puzzle: Puzzle) -> Ways | None:
    ends = goals(puzzle)
    passed: list[Layer] = []
    for layer in layers(puzzle.capacities, puzzle.start, puzzle.keep):
        if reached := ends.intersection(layer):
            return Ways(puzzle, sum(layer[end] for end in reached), leading_to(reached, passed, puzzle))
        passed.append(layer)
    return None


def leading_to(ends: set[State], passed: list[Layer], puzzle: Puzzle) -> list[set[State]]:
    """The layers without their dead ends, found from the last one back."""
    capacities, keep = puzzle.capacities, puzzle.keep
    kept = [ends]
    for layer in reversed(passed):
        kept.append({state for state in layer if not kept[-1].isdisjoint(successors(state, capacities, keep))})
    return kept[::-1]


def greatest_distance(capacities: State, start: State, keep: int) -> int:
    return sum(1 for _ in layers(capacities, start, keep)) - 1
