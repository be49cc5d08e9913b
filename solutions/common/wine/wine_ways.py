"""All the shortest ways of a puzzle, held as layers, since there can be too many to list."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from wine_rules import Puzzle, State, Way, successors


class Ways(NamedTuple):
    puzzle: Puzzle
    number: int
    # layers[k] has every state that a shortest way holds after k steps, and none that needs
    # more than the remaining steps. So a walk from the start through the layers never gets stuck.
    layers: Sequence[Container[State]]

    @property
    def steps(self) -> int:
        return len(self.layers) - 1

    def onward(self, state: State, step: int) -> list[State]:
        """Where a shortest way can go next from the state that it holds after `step` steps."""
        if step == self.steps:
            return []
        after = successors(state, self.puzzle.capacities, self.puzzle.keep)
        return [other for other in after if other in self.layers[step + 1]]

    def each(self) -> Iterator[Way]:
        """Depth first, with a stack of its own: a way can be longer than Python's recursion limit."""
        way: list[State] = []
        stack = [(0, self.puzzle.start)]
        while stack:
            step, state = stack.pop()
            way[step:] = [state]
            if step == self.steps:
                yield tuple(way)
            stack += [(step + 1, after) for after in reversed(self.onward(state, step))]

    def first(self) -> Way:
        return next(self.each())
