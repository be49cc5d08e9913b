"""Accept an input in the plain format, or exit 1 with the line and the cause.

Usage: validate.py MOST_FRUITS
"""

import re
import sys

from input_rules import BadInput, check_count, check_fruits, process_stdin

COUNT = re.compile(r"\s*(-?\d{1,18})\s*", re.ASCII)
FRUIT = re.compile(r"\s*(-?\d{1,18})\s+(-?\d{1,18})\s*", re.ASCII)


def integers(form: re.Pattern[str], line: int, row: str, wanted: str) -> list[int]:
    match = form.fullmatch(row)
    if not match:
        raise BadInput(line, f"expected {wanted}, found {row[:40]!r}")
    return [int(number) for number in match.groups()]


def validate(text: str, most_fruits: int) -> None:
    first, *rows = text.rstrip(" \t\r\n").split("\n")
    [count] = integers(COUNT, 1, first, "the number of fruits")
    if not 1 <= count <= most_fruits:
        raise BadInput(1, f"the number of fruits must be from 1 to {most_fruits}, not {count}")
    fruit_on_line = {}
    for line, row in enumerate(rows, start=2):
        x, y = integers(FRUIT, line, row, "two integers, x and y")
        fruit_on_line[line] = x, y
    check_count(1, count, len(rows))
    check_fruits(fruit_on_line)


if __name__ == "__main__":
    process_stdin(lambda text: validate(text, int(sys.argv[1])))
