"""Breadth-first search with a sorted array of codes for each layer, and a table of the codes seen."""

from collections.abc import Callable, Iterator

import numpy as np
from wine_rules import State
from wine_space import Codes, Space, batches


class Search:
    """The layers that spread from `first` by `step`."""

    def __init__(self, space: Space, first: Codes, step: Callable[[Codes], Codes]) -> None:
        self.step = step
        self.layers = [first]
        self.states = len(first)
        self.seen = np.zeros(space.size, np.bool_)
        self.seen[first] = True

    def advance(self, wanted: Callable[[Codes], Codes] = lambda codes: codes) -> Codes:
        """Add the next layer, or the wanted part of it. An empty one ends the search."""
        found = []
        for batch in batches(self.layers[-1]):
            codes = self.step(batch).ravel()
            fresh = codes.compress(~self.seen.take(codes))
            self.seen[fresh] = True
            found.append(fresh)
        layer = wanted(distinct(np.concatenate(found)))
        self.layers.append(layer)
        self.states += len(layer)
        return layer


def distinct(codes: Codes) -> Codes:
    """As `np.unique`, which hashes and is several times slower."""
    codes.sort()
    first = np.ones(len(codes), np.bool_)
    first[1:] = codes[1:] != codes[:-1]
    return codes.compress(first)


def layers(space: Space, start: State) -> Iterator[Codes]:
    search = Search(space, space.encode([start]), space.successors)
    while len(search.layers[-1]):
        yield search.layers[-1]
        search.advance()


def reachable(capacities: State, start: State, keep: int, totals: range) -> Iterator[tuple[int, State]]:
    space = Space(capacities, start, keep)
    for distance, layer in enumerate(layers(space, start)):
        held = space.decode(layer)
        total = held.sum(axis=0)
        held = held[:, (totals.start <= total) & (total < totals.stop)]
        for state in held.T[np.lexsort(held[::-1])]:
            yield distance, tuple(state.tolist())


def farthest(capacities: State, start: State) -> tuple[int, State]:
    space = Space(capacities, start, 0)
    *nearer, last = layers(space, start)
    return len(nearer), tuple(space.decode(last[:1]).ravel().tolist())
