"""Print a puzzle of one kind for `wine` and `wine-plan`."""

import argparse
from collections.abc import Callable
from itertools import islice, product
from math import gcd
from random import Random
from typing import NamedTuple

from wine_dictionary import layers
from wine_format import puzzle_text
from wine_rules import Puzzle, State, goals

TRIES = 1000


class Shape(NamedTuple):
    containers: int
    capacity: int  # the largest allowed
    depth: int


def some_capacities(rng: Random, shape: Shape) -> State:
    return tuple(rng.randint(1, shape.capacity) for _ in range(shape.containers))


def some_state(rng: Random, capacities: State) -> State:
    return tuple(rng.choice([0, capacity, rng.randint(0, capacity)]) for capacity in capacities)


def random(rng: Random, shape: Shape) -> Puzzle:
    """Either mode, and up to so many containers. The target never holds more than the start."""
    capacities = some_capacities(rng, shape._replace(containers=rng.randint(1, shape.containers)))
    target, start = sorted([some_state(rng, capacities), some_state(rng, capacities)], key=sum)
    return Puzzle(rng.choice(["exact", "any"]), capacities, start, target)


def at_depth(rng: Random, shape: Shape, mode: str, spills: bool) -> Puzzle | None:
    capacities = some_capacities(rng, shape)
    start = some_state(rng, capacities)
    nearest = list(islice(layers(capacities, start, 0 if spills else sum(start)), shape.depth + 1))
    if len(nearest) <= shape.depth:
        return None
    nearer = set().union(*nearest[:-1])
    puzzles = (Puzzle(mode, capacities, start, target) for target in sorted(nearest[-1]))
    fitting = [puzzle for puzzle in puzzles if puzzle.spills == spills and nearer.isdisjoint(goals(puzzle))]
    return rng.choice(fitting) if fitting else None


def solvable(rng: Random, shape: Shape) -> Puzzle | None:
    """Exactly `depth` pours."""
    return at_depth(rng, shape, "exact", spills=False)


def spilling(rng: Random, shape: Shape) -> Puzzle | None:
    """Exactly `depth` steps, of which some are spills."""
    return at_depth(rng, shape, "exact", spills=True)


def any_order(rng: Random, shape: Shape) -> Puzzle | None:
    """Exactly `depth` steps to a target that is written in an order other than the one reached."""
    puzzle = at_depth(rng, shape, "any", spills=rng.random() < 0.5)
    if puzzle is None:
        return None
    target = tuple(rng.sample(puzzle.target, shape.containers))
    return puzzle._replace(target=target) if target != puzzle.target else None


def unsolvable(rng: Random, shape: Shape) -> Puzzle | None:
    """No way, though the target has the start's total and an empty container, as if a pour had left it."""
    capacities = some_capacities(rng, shape)
    start = some_state(rng, capacities)
    reached = set().union(*layers(capacities, start, sum(start)))
    states = product(*(range(capacity + 1) for capacity in capacities))
    missed = [state for state in states if sum(state) == sum(start) and 0 in state and state not in reached]
    return Puzzle("exact", capacities, start, rng.choice(missed)) if missed else None


def many_ways(rng: Random, shape: Shape) -> Puzzle:
    """Wine crosses between two casks a cup at a time, and each trip may take any cup."""
    full = rng.randint((shape.capacity + 1) // 2, shape.capacity)
    moved = rng.randint(full // 3, full // 2)
    cups = max(shape.containers - 2, 1)
    return Puzzle("exact", (full, full) + (1,) * cups, (full, 0) + (0,) * cups, (full - moved, moved) + (0,) * cups)


def large(rng: Random, shape: Shape) -> Puzzle | None:
    """Share out a full cask. A search would take long, so the target is a guess; most can be reached."""
    others = (rng.randint(shape.capacity // 6 + 1, shape.capacity // 2 + 1) for _ in range(shape.containers - 1))
    capacities = (shape.capacity, *sorted(others, reverse=True))
    shares = [rng.randint(capacity // 4, 3 * capacity // 4) for capacity in capacities[1:-1]]
    target = (shape.capacity - sum(shares), *shares, 0)[: shape.containers]
    start = (shape.capacity,) + (0,) * (shape.containers - 1)
    return Puzzle("exact", capacities, start, target) if target[0] >= 0 and gcd(*capacities) == 1 else None


KINDS: dict[str, Callable[[Random, Shape], Puzzle | None]] = {
    kind.__name__.replace("_", "-"): kind
    for kind in (random, solvable, spilling, any_order, unsolvable, many_ways, large)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--containers", type=int, default=3, choices=range(1, 9))
    parser.add_argument("--capacity", type=int, default=12, help="the largest allowed")
    parser.add_argument("--depth", type=int, default=5, help="steps, for solvable, spilling and any-order")
    parser.add_argument("--seed", type=int, required=True)
    options = parser.parse_args()
    if options.capacity < 1 or options.depth < 0:
        parser.error("--capacity must be at least 1, and --depth at least 0")
    rng, shape = Random(options.seed), Shape(options.containers, options.capacity, options.depth)
    tries = (KINDS[options.kind](rng, shape) for _ in range(TRIES))
    puzzle = next(filter(None, tries), None)
    if puzzle is None:
        parser.error(f"no such puzzle in {TRIES} tries: raise --capacity or --containers, or lower --depth")
    print(puzzle_text(puzzle))


if __name__ == "__main__":
    main()
