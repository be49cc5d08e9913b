"""The reference's methods. Small inputs go to the dictionary search, which ends before numpy would load."""

from collections.abc import Iterator

import wine_dictionary
from wine_bounds import hardest_size, puzzle_size
from wine_rules import Puzzle, State, full_or_empty
from wine_ways import Ways

SMALL = 10_000


def shortest_ways(puzzle: Puzzle) -> Ways | None:
    if puzzle_size(puzzle) <= SMALL:
        return wine_dictionary.shortest_ways(puzzle)
    import wine_bidirectional

    return wine_bidirectional.shortest_ways(puzzle)


def reachable(puzzle: Puzzle, totals: range) -> Iterator[tuple[int, State]]:
    """Each state with one of these totals that the rules reach, after its distance, in sorted order."""
    keep = totals.start if puzzle.spills else sum(puzzle.start)
    if puzzle_size(puzzle) <= SMALL:
        layers = enumerate(wine_dictionary.layers(puzzle.capacities, puzzle.start, keep))
        return ((steps, state) for steps, layer in layers for state in sorted(layer) if sum(state) in totals)
    import wine_arrays

    return wine_arrays.reachable(puzzle.capacities, puzzle.start, keep, totals)


def farthest(capacities: State, start: State) -> tuple[int, State]:
    """The greatest distance from the start, spills allowed, and the first state that far away."""
    if hardest_size(capacities) <= 4 * SMALL:  # Most starts hold too little wine to reach many states.
        *nearer, last = wine_dictionary.layers(capacities, start, 0)
        return len(nearer), min(last)
    import wine_arrays

    return wine_arrays.farthest(capacities, start)


def hardest(capacities: State) -> tuple[int, Puzzle]:
    """One search with spills serves all targets, since no way to the start's own total has a spill."""
    found = ((start, *farthest(capacities, start)) for start in full_or_empty(capacities))
    start, steps, target = max(found, key=lambda puzzle: puzzle[1])
    return steps, Puzzle("exact", capacities, start, target)
