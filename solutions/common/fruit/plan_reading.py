"""Reading a plan from a solution's output, which may hold anything."""

import re

from board import DIRECTIONS, Cut, Plan

INTEGER = re.compile(r"[+-]?[0-9]{1,18}")


class BadPlan(Exception):
    """The output is not in the form of a plan. The message says why."""


def quoted(word: str) -> str:
    return ascii(word if len(word) <= 20 else word[:20] + "...")


def parse_integer(word: str, role: str) -> int:
    if not INTEGER.fullmatch(word):
        raise BadPlan(f"{role} must be an integer of at most 18 digits, not {quoted(word)}")
    return int(word)


def parse_cut(number: int, direction: str, constant: str) -> Cut:
    if direction not in DIRECTIONS:
        raise BadPlan(f"cut {number} must start with x, y, x-y or x+y, not {quoted(direction)}")
    return direction, parse_integer(constant, f"the constant of cut {number}")


def parse_plan(text: str) -> Plan:
    if not text.strip():
        raise BadPlan("the output is empty")
    first, *words = text.split()
    count = parse_integer(first, "the number of cuts")
    if len(words) != 2 * count:
        raise BadPlan(f"the count is {count} and a cut is two words, but {len(words)} words follow")
    return [parse_cut(i + 1, words[2 * i], words[2 * i + 1]) for i in range(count)]
