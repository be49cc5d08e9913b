"""Ways to make an input smaller. Each gives candidates, boldest first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from judge.workflows.stress.layout import (
    WIDEST_HEADER,
    Cell,
    Column,
    Dimension,
    Layout,
    Lines,
    Position,
    integer,
    shape_of,
)


def _spans(length: int) -> Iterator[range]:
    size = length
    while size > 1:
        size = (size + 1) // 2 if size > 3 else size - 1
        yield from (range(start, min(start + size, length)) for start in range(0, length, size))


def _without(lines: Lines, cells: Iterable[Cell], count_at: Position | None, removed: int) -> Lines:
    smaller = [line[:] for line in lines]
    if count_at:
        smaller[count_at[0]][count_at[1]] = b"%d" % (int(lines[count_at[0]][count_at[1]]) - removed)
    # Backwards, so that nothing moves before its turn; a line comes after its own tokens.
    for cell in sorted(set(cells), reverse=True):
        if len(cell) == 1:
            del smaller[cell[0]]
        elif len(cell) == 2:
            del smaller[cell[0]][cell[1]]
        else:
            token = smaller[cell[0]][cell[1]]
            smaller[cell[0]][cell[1]] = token[: cell[2]] + token[cell[2] + 1 :]
    return smaller


def _removals(lines: Lines, dimensions: Sequence[Dimension]) -> Iterator[Lines]:
    for dimension in dimensions:
        for span in _spans(len(dimension.items)):
            cells = (cell for index in span for cell in dimension.items[index])
            yield _without(lines, cells, dimension.count_at, len(span))


def counted_removals(layout: Layout, lines: Lines) -> Iterator[Lines]:
    """Remove things from a list or table, keeping its count in step."""
    if shape := shape_of(layout, lines):
        yield from _removals(lines, shape.dimensions)


def blind_removals(lines: Lines) -> Iterator[Lines]:
    """Remove any lines or tokens, with and without lowering a leading number. Only a validator can vouch for these."""
    heads = [(0, place) for place, token in enumerate(lines[0][:WIDEST_HEADER]) if (integer(token) or 0) > 0]
    for count_at in (*heads, None):
        rows: list[list[Cell]] = [[(at,)] for at in range(1 if count_at else 0, len(lines))]
        yield from _removals(lines, [Dimension(name=(0, 0), count_at=count_at, items=rows)])
    for at, line in enumerate(lines):
        before = [(row, place) for row in (at - 1, 0, at) if row >= 0 for place in range(min(len(lines[row]), 2))]
        counts = [
            spot for spot in dict.fromkeys(before) if integer(lines[spot[0]][spot[1]]) in (len(line), len(line) - 1)
        ]
        for count_at in (*counts, None):
            places = range(count_at[1] + 1 if count_at and count_at[0] == at else 0, len(line))
            tokens: list[list[Cell]] = [[(at, place)] for place in places]
            yield from _removals(lines, [Dimension(name=(0, 0), count_at=count_at, items=tokens)])


def _lowered(lines: Lines, targets: Iterable[tuple[Position, int]]) -> Iterator[Lines]:
    for (at, place), target in targets:
        if (value := integer(lines[at][place])) is None:
            continue
        distance, sign = abs(value - target), 1 if value > target else -1
        steps = [
            distance,
            distance - 1,
            *(distance >> halvings for halvings in range(1, distance.bit_length())),
        ]
        for step in dict.fromkeys(step for step in steps if step > 0):
            line = [*lines[at][:place], b"%d" % (value - sign * step), *lines[at][place + 1 :]]
            yield [*lines[:at], line, *lines[at + 1 :]]


def lowered_within(layout: Layout, lowest: Callable[[Column], int | None], lines: Lines) -> Iterator[Lines]:
    """Bring numbers other than counts towards the lowest of their column."""
    if shape := shape_of(layout, lines):
        counts = {dimension.count_at for dimension in shape.dimensions}
        columns = ((lowest(column), spots) for test in shape.tests for column, spots in test.columns.items())
        targets = ((spot, low) for low, spots in columns if low is not None for spot in spots if spot not in counts)
        yield from _lowered(lines, targets)


def lowered_anywhere(lines: Lines) -> Iterator[Lines]:
    """Bring any number towards 0. Only a validator can vouch for these."""
    return _lowered(lines, (((at, place), 0) for at, line in enumerate(lines) for place in range(len(line))))
