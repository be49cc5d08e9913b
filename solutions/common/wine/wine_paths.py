"""The article's method: breadth-first search over whole paths, so its work grows with their number."""

from wine_rules import Puzzle, State, Way, goals, successors


def all_shortest_ways(puzzle: Puzzle, *, prune: bool) -> list[Way]:
    """With `prune`, no path enters a state of an earlier layer. Without it, paths go round in circles."""
    ends, capacities, keep = goals(puzzle), puzzle.capacities, puzzle.keep
    paths: list[Way] = [[puzzle.start]]
    seen: list[State] = []  # A list, as in the article: every look-up reads it through.
    while paths and not any(path[-1] in ends for path in paths):
        if prune:
            seen += {path[-1] for path in paths}
        paths = [
            [*path, after] for path in paths for after in successors(path[-1], capacities, keep) if after not in seen
        ]
    return [path for path in paths if path[-1] in ends]
