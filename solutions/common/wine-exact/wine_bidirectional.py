"""Search from the start and from the goals until the two meet, then count the ways from the goals back.

Layers grow by a factor with each step, so two half-deep searches see a small part of what one would.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from wine_arrays import Search
from wine_rules import Puzzle, goals
from wine_space import Codes, Space, batches
from wine_ways import Ways

Counts = NDArray[np.object_]  # of Python's integers, which never overflow


def shortest_ways(puzzle: Puzzle) -> Ways | None:
    if sum(puzzle.start) < sum(puzzle.target):
        return None
    space = Space(puzzle.capacities, puzzle.start, puzzle.keep)
    layers = meet(space, puzzle)
    if layers is None:
        return None
    marks = np.zeros(space.size, np.bool_)
    counts = np.ones(len(layers[-1]), object)
    for step in reversed(range(len(layers) - 1)):
        marks[layers[step + 1]] = True
        layers[step], counts = count_back(space, layers[step], layers[step + 1], counts, marks)
        marks[layers[step + 1]] = False
    return Ways(puzzle, counts[0], [Layer(space, codes) for codes in layers])


def meet(space: Space, puzzle: Puzzle) -> list[Codes] | None:
    """For each step of the shortest ways, a layer that has all their states, and others too."""
    forward = Search(space, space.encode([puzzle.start]), space.successors)
    backward = Search(space, space.encode(goals(puzzle)), space.predecessors)
    start = space.code(puzzle.start)
    forward_cost, backward_cost = len(puzzle.start) ** 2, space.most_predecessors()
    met = backward.seen[start]
    while not met:
        # The side that has cost less goes next, so the whole is never much slower than one search.
        if forward.states * forward_cost <= backward.states * backward_cost:
            layer, other = forward.advance(), backward
        else:
            layer = backward.advance(lambda codes: codes[space.can_follow_a_step(codes) | (codes == start)])
            other = forward
        if not len(layer):
            return None
        met = other.seen[layer].any()
    return forward.layers[:-1] + backward.layers[::-1]


def count_back(
    space: Space, layer: Codes, following: Codes, counts: Counts, is_following: NDArray[np.bool_]
) -> tuple[Codes, Counts]:
    """The states of a layer that lead into the following one, and the number of ways on from each."""
    kept, sums = [], []
    for batch in batches(layer):
        after = space.successors(batch)
        leads = is_following.take(after)
        useful = leads.any(axis=0)
        after, leads = after.T[useful], leads.T[useful]
        choices = leads.sum(axis=1)
        kept.append(batch[useful])
        sums.append(np.add.reduceat(counts[following.searchsorted(after[leads])], choices.cumsum() - choices))
    return np.concatenate(kept), np.concatenate(sums)


@dataclass(frozen=True)
class Layer:
    """Sorted codes, seen as a set of states."""

    space: Space
    codes: Codes

    def __contains__(self, state: object) -> bool:
        assert isinstance(state, tuple)
        code = np.int32(self.space.code(state))
        at = self.codes.searchsorted(code)
        return bool(at < len(self.codes) and self.codes[at] == code)
