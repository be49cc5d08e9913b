"""What makes a list of fruits valid, for both the validator and the reader."""

import sys
from collections.abc import Callable

from board import HEIGHT, WIDTH, Fruit


class BadInput(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def check_count(line: int, count: int, found: int) -> None:
    if count != found:
        raise BadInput(line, f"the count is {count}, but the number of fruits that follow is {found}")


def check_fruits(fruit_on_line: dict[int, Fruit]) -> None:
    first_line: dict[Fruit, int] = {}
    for line, fruit in fruit_on_line.items():
        for axis, value, size in zip("xy", fruit, (WIDTH, HEIGHT), strict=True):
            if not 0 <= value < size:
                raise BadInput(line, f"fruit {fruit} is off the board: {axis} must be from 0 to {size - 1}")
        if first_line.setdefault(fruit, line) != line:
            raise BadInput(line, f"fruit {fruit} is repeated: it is also on line {first_line[fruit]}")


def process_stdin(process: Callable[[str], None]) -> None:
    """Hand over the input as text. A fault ends the program with status 1 and the reason."""
    try:
        process(sys.stdin.buffer.read().decode("utf-8-sig", errors="replace"))
    except BadInput as fault:
        sys.exit(str(fault))
