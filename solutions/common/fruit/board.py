"""The rules of fruit cutting, and its input.

fruit   a cell (x, y) of the board; (0, 0) is the top left
cut     a line (direction, c): the cells where x, y, x-y or x+y equals c
plan    a list of cuts that between them remove every fruit
"""

import sys
from collections.abc import Iterable

WIDTH, HEIGHT = 40, 50
DIRECTIONS = ("x", "y", "x-y", "x+y")

Fruit = tuple[int, int]
Cut = tuple[str, int]
Plan = list[Cut]


def cuts_through(fruit: Fruit) -> list[Cut]:
    x, y = fruit
    return [("x", x), ("y", y), ("x-y", x - y), ("x+y", x + y)]


def fruits_by_cut(fruits: Iterable[Fruit]) -> dict[Cut, set[Fruit]]:
    """Every cut that removes anything, with what it removes."""
    removed: dict[Cut, set[Fruit]] = {}
    for fruit in fruits:
        for cut in cuts_through(fruit):
            removed.setdefault(cut, set()).add(fruit)
    return removed


def missed(fruits: list[Fruit], plan: Plan) -> list[Fruit]:
    """The fruits that these cuts leave on the board."""
    cuts = set(plan)
    return [fruit for fruit in fruits if cuts.isdisjoint(cuts_through(fruit))]


def cells(width: int = WIDTH, height: int = HEIGHT) -> list[Fruit]:
    return [(x, y) for x in range(width) for y in range(height)]


def parse_fruits(text: str) -> list[Fruit]:
    _count, *numbers = map(int, text.split())
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def read_fruits() -> list[Fruit]:
    return parse_fruits(sys.stdin.read())


def counted_rows(rows: list[Fruit] | Plan) -> str:
    """The form of both an input and a plan: a count, then that many rows."""
    return "\n".join([str(len(rows)), *(f"{a} {b}" for a, b in rows)])
