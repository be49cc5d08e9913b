"""States as integers, so that numpy can take every step from thousands of states at once.

code    a state read as one number, whose digit for each container counts up to its capacity
held    the amounts of many states: one row for each container, one column for each state
move    a pair (source, sink), as the first two axes of an array; (source, source) stands for a spill
"""

from collections.abc import Iterable, Iterator
from math import prod

import numpy as np
from numpy.typing import NDArray
from wine_rules import State

Codes = NDArray[np.int32]
Amounts = NDArray[np.int32]

BATCH = 2048  # States at a time: few enough for their successors to stay in the processor's cache.


class Space:
    """The states whose total lies between `keep` and that of the start."""

    def __init__(self, capacities: State, start: State, keep: int) -> None:
        n = len(capacities)
        self.total, self.keep = sum(start), keep
        self.spills = keep < self.total
        # With a fixed total the largest container needs no digit: it holds the rest.
        self.implied = None if self.spills else capacities.index(max(capacities))
        radices = [1 if at == self.implied else capacity + 1 for at, capacity in enumerate(capacities)]
        places = [prod(radices[at + 1 :]) for at in range(n)]
        self.size = prod(radices)
        self.weights = [0 if at == self.implied else place for at, place in enumerate(places)]
        self.capacities, self.radices, self.places = column(capacities), column(radices), column(places)
        self.diagonal = np.diag_indices(n)
        # What moving one unit adds to a code.
        weights = column(self.weights)
        self.shifts = weights[None, :] - weights[:, None]
        self.shifts[self.diagonal] = -weights

    def code(self, state: State) -> int:
        return sum(held * weight for held, weight in zip(state, self.weights, strict=True))

    def encode(self, states: Iterable[State]) -> Codes:
        return np.array(sorted(map(self.code, states)), np.int32)

    def decode(self, codes: Codes) -> Amounts:
        quotients = codes // self.places
        held: Amounts = quotients - quotients // self.radices * self.radices  # numpy's % is much slower
        if self.implied is not None:
            held[self.implied] = self.total - held.sum(axis=0)
        return held

    def successors(self, codes: Codes) -> Codes:
        """A column of codes for each state. A move that is not possible leaves the code as it is."""
        held = self.decode(codes)
        amounts: Amounts = np.minimum(held[:, None], (self.capacities - held)[None, :])
        amounts[self.diagonal] = held * (held <= held.sum(axis=0) - self.keep) if self.spills else 0
        amounts *= self.shifts
        amounts += codes
        return amounts.reshape(-1, len(codes))

    def predecessors(self, codes: Codes) -> Codes:
        """A step that left its source empty or its sink full may have moved any amount that fits back."""
        held = self.decode(codes)
        room = self.capacities - held
        most = np.minimum(room[:, None], held[None, :]) * ((held == 0)[:, None] | (room == 0)[None, :])
        most[self.diagonal] = np.minimum(room, self.total - held.sum(axis=0)) * (held == 0)
        source, sink, state = np.nonzero(most)
        choices = most[source, sink, state]
        amounts = np.arange(choices.sum()) - np.repeat(choices.cumsum() - choices - 1, choices)  # 1..choices
        before = np.repeat(codes[state], choices) - amounts * np.repeat(self.shifts[source, sink, 0], choices)
        return np.asarray(before, np.int32)

    def most_predecessors(self) -> int:
        """A bound on how many predecessors a state has."""
        most = np.minimum(self.capacities, self.capacities.T)
        return int(most.sum() - (0 if self.spills else most.trace()))

    def can_follow_a_step(self, codes: Codes) -> NDArray[np.bool_]:
        """Every step leaves some container empty or full."""
        held = self.decode(codes)
        return np.asarray(((held == 0) | (held == self.capacities)).any(axis=0))


def column(numbers: Iterable[int]) -> NDArray[np.int32]:
    return np.array(list(numbers), np.int32)[:, None]


def batches(codes: Codes) -> Iterator[Codes]:
    return (codes[at : at + BATCH] for at in range(0, len(codes), BATCH))
