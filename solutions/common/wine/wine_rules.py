"""The rules of wine dividing.

state   how much each container holds, such as (8, 0, 0)
step    a pour from one container into another, or a spill of one container onto the ground
keep    the least total that a spill may leave; where it is the whole total, nothing can be spilled
goal    a state that meets the target
way     the states from the start to a goal, each one step from the one before
layer   all the states at one distance from the start
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

State = tuple[int, ...]
Way = Sequence[State]


class Puzzle(NamedTuple):
    mode: str
    capacities: State
    start: State
    target: State

    @property
    def spills(self) -> bool:
        return sum(self.start) > sum(self.target)

    @property
    def keep(self) -> int:
        """Wine never comes back, so a search need not follow a spill that leaves less than the target."""
        return sum(self.target)


def successors(state: State, capacities: State, keep: int) -> Iterator[State]:
    """The states one step away. No two steps lead to the same one."""
    spare = sum(state) - keep
    for source, held in enumerate(state):
        if not held:
            continue
        for sink, capacity in enumerate(capacities):
            if sink != source and state[sink] < capacity:
                amount = min(held, capacity - state[sink])
                after = list(state)
                after[source] -= amount
                after[sink] += amount
                yield tuple(after)
        if held <= spare:
            yield (*state[:source], 0, *state[source + 1 :])


def fits(state: Sequence[int], capacities: Sequence[int]) -> bool:
    return all(held <= capacity for held, capacity in zip(state, capacities, strict=True))


def goals(puzzle: Puzzle) -> set[State]:
    arrangements = set(permutations(puzzle.target)) if puzzle.mode == "any" else {puzzle.target}
    return {state for state in arrangements if fits(state, puzzle.capacities)}


def full_or_empty(capacities: State) -> Iterator[State]:
    """The starts over which the hardest puzzle is sought."""
    return product(*((capacity, 0) for capacity in capacities))
