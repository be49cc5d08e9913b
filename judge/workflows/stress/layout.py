"""Guessing an input format from examples: which numbers are counts, and what they count."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

Lines = list[list[bytes]]
Position = tuple[int, int]
"""A line, and a token on it."""
Cell = tuple[int, ...]
"""A line; or a token on it; or a character of that."""
Column = tuple[int, int]
"""A block, and a place in its rows."""
MOST_BLOCKS, MOST_GUESSES, WIDEST_HEADER = 12, 1500, 8


def lines_of(data: bytes) -> Lines:
    """The tokens of each line."""
    return [line.split() for line in data.removesuffix(b"\n").split(b"\n")]


def text_of(lines: Lines) -> bytes:
    """The lines, with one space between tokens."""
    return b"".join(b" ".join(line) + b"\n" for line in lines)


def integer(token: bytes) -> int | None:
    """The token's value, if it is an integer in its plainest spelling."""
    return int(token) if re.fullmatch(rb"-?[1-9][0-9]{0,400}|0", token) else None


class Count(Struct, frozen=True, kw_only=True):
    """The value of a number in an earlier block, plus an offset."""

    column: Column
    offset: int = 0


class Block(Struct, frozen=True, kw_only=True):
    """Lines of like shape. A size is fixed, or counted, or None for as many as there are."""

    rows: int | Count | None
    width: int | Count | None
    kind: Literal["tokens", "characters", "own count"] = "tokens"
    """What `width` measures. A line with its own count starts with it."""


class Layout(Struct, frozen=True, kw_only=True):
    """The form of an input: blocks, one after another."""

    blocks: tuple[Block, ...]
    repeated: bool = False
    """The first line is the number of tests, each of these blocks."""


class Dimension(Struct, frozen=True, kw_only=True):
    """Things that can be removed together, and the number that counts them."""

    name: Column
    count_at: Position | None
    items: list[list[Cell]]


class Test(Struct, frozen=True, kw_only=True):
    """Where the values of one test stand, by column; and the columns that hold a single value."""

    columns: dict[Column, list[Position]]
    scalars: set[Column]


class Shape(Struct, frozen=True, kw_only=True):
    """One input, seen through a layout."""

    dimensions: list[Dimension]
    tests: list[Test]


class _Misfit(Exception):
    pass


def _size(size: int | Count | None, lines: Lines, starts: list[int]) -> int | None:
    if not isinstance(size, Count):
        return size
    value = integer(lines[starts[size.column[0]]][size.column[1]])
    if value is None or value + size.offset < 0:
        raise _Misfit
    return value + size.offset


def _fits(line: list[bytes], block: Block, width: int | None) -> bool:
    if block.kind == "own count":
        return bool(line) and integer(line[0]) == len(line) - 1
    if block.kind == "characters":
        return len(line) == 1 and width in (None, len(line[0]))
    return width in (None, len(line))


def _starts(blocks: Sequence[Block], lines: Lines, start: int) -> list[int]:
    """The first line of each block, then the line after the last."""
    starts = [start]
    for block in blocks:
        rows, width = _size(block.rows, lines, starts), _size(block.width, lines, starts)
        end = len(lines) if rows is None else starts[-1] + rows
        if end > len(lines) or not all(_fits(lines[at], block, width) for at in range(starts[-1], end)):
            raise _Misfit
        starts.append(end)
    return starts


def _tests(layout: Layout, lines: Lines) -> list[list[int]]:
    count = (integer(lines[0][0]) if lines and len(lines[0]) == 1 else None) if layout.repeated else 1
    if count is None or not 0 < count <= len(lines):
        raise _Misfit
    tests = [_starts(layout.blocks, lines, int(layout.repeated))]
    while len(tests) < count:
        tests.append(_starts(layout.blocks, lines, tests[-1][-1]))
    if tests[-1][-1] != len(lines):
        raise _Misfit
    return tests


def infer(examples: Sequence[Lines]) -> Layout | None:
    """The first layout that fits every example, preferring counts to coincidences."""
    for repeated in (False, True):
        for blocks in itertools.islice(_prefixes((), examples, int(repeated)), MOST_GUESSES):
            try:
                for lines in examples:
                    _tests(Layout(blocks=blocks, repeated=repeated), lines)
            except _Misfit:
                continue
            return Layout(blocks=blocks, repeated=repeated)
    return None


def _prefixes(blocks: tuple[Block, ...], examples: Sequence[Lines], start: int) -> Iterator[tuple[Block, ...]]:
    try:
        ends = [_starts(blocks, lines, start)[-1] for lines in examples]
    except _Misfit:
        return
    if blocks:
        yield blocks
    following = next((lines[end] for lines, end in zip(examples, ends, strict=True) if end < len(lines)), None)
    if following is not None and len(blocks) < MOST_BLOCKS:
        for block in _guesses(blocks, len(following), start):
            yield from _prefixes((*blocks, block), examples, start)


def _is_header(block: Block) -> bool:
    return block.rows == 1 and isinstance(block.width, int) and block.width <= WIDEST_HEADER


def _guesses(earlier: tuple[Block, ...], width: int, start: int) -> Iterator[Block]:
    columns = [
        (index, place)
        for index, block in enumerate(earlier)
        if _is_header(block) and isinstance(block.width, int)
        for place in range(block.width)
    ]
    counts = [Count(column=column, offset=offset) for offset in (0, -1, 1) for column in reversed(columns)]
    exact = counts[: len(columns)]
    heights: list[int | Count] = [*exact, 1]
    yield from (Block(rows=1, width=count) for count in counts)
    yield from (
        Block(rows=rows, width=across, kind=kind)
        for rows in heights
        for across in exact
        for kind in ("characters", "tokens")
        if (rows, kind) != (1, "tokens")
    )
    yield from (Block(rows=count, width=width) for count in counts)
    yield from (Block(rows=rows, width=None, kind="own count") for rows in heights)
    yield Block(rows=1, width=width)
    # With a number before it, a length that varies may be tied to it in a way that we do not see.
    if not earlier:
        yield Block(rows=1, width=None)
        if not start:
            yield Block(rows=None, width=width)


def shape_of(layout: Layout, lines: Lines) -> Shape | None:
    """None if the input does not fit the layout."""
    try:
        tests = _tests(layout, lines)
    except _Misfit:
        return None
    shape = Shape(dimensions=[], tests=[])
    if layout.repeated:
        whole_tests: list[list[Cell]] = [[(at,) for at in range(starts[0], starts[-1])] for starts in tests]
        shape.dimensions.append(Dimension(name=(-1, 0), count_at=(0, 0), items=whole_tests))
    for starts in tests:
        _describe(layout.blocks, lines, starts, shape)
    return shape


def _describe(blocks: Sequence[Block], lines: Lines, starts: list[int], shape: Shape) -> None:
    test = Test(columns={}, scalars=set())
    counted: dict[Column, list[list[Cell]]] = {}

    def measure(size: int | Count | None, index: int, items: list[list[Cell]]) -> None:
        if isinstance(size, Count):
            # Lists of n and n - 1 things line up at their ends.
            shorter, longer = sorted([counted.get(size.column, []), items], key=len)
            for cells, more in zip(reversed(longer), reversed(shorter), strict=False):
                cells += more
            counted[size.column] = longer
        elif size is None:
            shape.dimensions.append(Dimension(name=(index, -1), count_at=None, items=items))

    for index, block in enumerate(blocks):
        rows = range(starts[index], starts[index + 1])
        measure(block.rows, index, [[(at,)] for at in rows])
        skip = int(block.kind == "own count")
        if skip:
            for at in rows:
                items: list[list[Cell]] = [[(at, place)] for place in range(1, len(lines[at]))]
                shape.dimensions.append(Dimension(name=(index, -2), count_at=(at, 0), items=items))
        elif block.kind == "characters" and rows:
            measure(
                block.width,
                index,
                [[(at, 0, place) for at in rows] for place in range(len(lines[rows[0]][0]))],
            )
        elif rows:
            measure(block.width, index, [[(at, place) for at in rows] for place in range(len(lines[rows[0]]))])
        in_columns = isinstance(block.width, int) and block.width <= WIDEST_HEADER
        for at in rows if block.kind != "characters" else ():
            for place in range(skip, len(lines[at])):
                test.columns.setdefault((index, place if in_columns else 0), []).append((at, place))
        if _is_header(block):
            test.scalars.update(column for column in test.columns if column[0] == index)
    shape.dimensions.extend(
        Dimension(name=column, count_at=test.columns[column][0], items=items) for column, items in counted.items()
    )
    shape.tests.append(test)
