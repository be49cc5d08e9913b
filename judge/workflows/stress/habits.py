"""What a generator's inputs all have in common. With no validator, a shrunk input must have it too."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from judge.workflows.stress.layout import Column, Layout, Lines, Shape, Test, integer, shape_of

Fact = tuple[object, ...]
Values = dict[Column, list[int]]
RELATIONS = (operator.lt, operator.le, operator.ne, operator.eq)
NEAR = 0.8
"""A list whose values come this near to a number, and never pass it, is taken to be bounded by it."""
TIMES_FOR_A_BOUND = 3


class Habits:
    """Facts that hold in every example: ranges, order, distinctness, bounds, and the shape of a graph."""

    def __init__(self, layout: Layout, examples: Sequence[Lines]) -> None:
        self.layout = layout
        shapes = [(shape, lines) for lines in examples if (shape := shape_of(layout, lines))]
        tests = [(_values(test, lines), test.scalars) for shape, lines in shapes for test in shape.tests]
        self.ranges: dict[Column, tuple[int, int]] = {}
        for values, _ in tests:
            for column, numbers in values.items():
                seen = [*numbers, *self.ranges.get(column, ())]
                self.ranges[column] = min(seen), max(seen)
        self.bounds = {
            (column, scalar)
            for values, scalars in tests
            for column, scalar in permutations(values, 2)
            if scalar in scalars and (column in scalars or max(values[column]) + 1 >= NEAR * values[scalar][0])
        }
        self.facts: dict[Fact, bool] = {}
        for values, scalars in tests:
            for fact, holds in self._facts(values, scalars):
                self.facts[fact] = holds and self.facts.get(fact, True)
        self.fewest = _fewest([shape for shape, _ in shapes])

    def kept_by(self, lines: Lines) -> bool:
        """Whether an input has them all."""
        shape = shape_of(self.layout, lines)
        if not shape or any(len(one.items) < self.fewest.get(one.name, 1) for one in shape.dimensions):
            return False
        facts = (pair for test in shape.tests for pair in self._facts(_values(test, lines), test.scalars))
        return all(holds or not self.facts.get(fact) for fact, holds in facts)

    def lowest(self, column: Column) -> int | None:
        """The number nearest to 0 within what the generator put there."""
        low, high = self.ranges.get(column, (1, 0))
        return None if low > high else max(low, min(0, high))

    def _facts(self, values: Values, scalars: set[Column]) -> Iterator[tuple[Fact, bool]]:
        for column, numbers in values.items():
            yield ("distinct", column), len(set(numbers)) == len(numbers)
            yield ("rising", column), all(a <= b for a, b in pairwise(numbers))
            yield ("falling", column), all(a >= b for a, b in pairwise(numbers))
            yield ("not zero", column), all(numbers)
            if len(set(self.ranges.get(column, ()))) > 1:
                yield from ((("parity", column, odd), all(n % 2 == odd for n in numbers)) for odd in (0, 1))
        for (a, left), (b, right) in permutations(values.items(), 2):
            if b in scalars:
                yield ("among", a, b), right[0] in left
                yield ("sum", a, b), sum(left) == right[0]
                yield ("one less", a, b), left == [right[0] - 1]
                if (a, b) in self.bounds:
                    yield from (((test, a, b), all(test(n, right[0]) for n in left)) for test in RELATIONS[:2])
            elif len(left) == len(right) and a not in scalars:
                yield from (((test, a, b), all(map(test, left, right))) for test in RELATIONS)
                yield ("same values", a, b), sorted(left) == sorted(right)
                if a[0] == b[0] and a < b:
                    yield from _graph_facts(
                        a,
                        b,
                        list(zip(left, right, strict=True)),
                        [(s, values[s][0]) for s in scalars if s in values],
                    )


def _graph_facts(
    a: Column, b: Column, edges: list[tuple[int, int]], sizes: list[tuple[Column, int]]
) -> Iterator[tuple[Fact, bool]]:
    leaders: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while (above := leaders.setdefault(vertex, vertex)) != vertex:
            leaders[vertex], vertex = leaders[above], leaders[above]
        return vertex

    joins = 0
    for one, other in edges:
        joins += leader(one) != leader(other)
        leaders[leader(one)] = leader(other)
    yield ("distinct pairs", a, b), len(set(edges)) == len(edges)
    yield ("distinct edges", a, b), len(set(map(frozenset, edges))) == len(edges)
    yield ("no cycle", a, b), joins == len(edges)
    yield from ((("connected", a, b, column), joins == size - 1) for column, size in sizes)


def _values(test: Test, lines: Lines) -> Values:
    """The columns that hold integers only."""
    values = {}
    for column, positions in test.columns.items():
        numbers = [number for at, place in positions if (number := integer(lines[at][place])) is not None]
        if len(numbers) == len(positions):
            values[column] = numbers
    return values


def _fewest(shapes: Sequence[Shape]) -> dict[Column, int]:
    """A length that varies, yet keeps stopping at one least value, is taken to be bounded by it."""
    lengths: dict[Column, Counter[int]] = {}
    for shape in shapes:
        for dimension in shape.dimensions:
            lengths.setdefault(dimension.name, Counter())[len(dimension.items)] += 1
    return {
        name: max(1, min(seen))
        for name, seen in lengths.items()
        if len(seen) > 1 and seen[min(seen)] >= TIMES_FOR_A_BOUND
    }
