"""Inputs and outputs as text. Reading checks the shape of an input; `wine_bounds` checks its values."""

from wine_rules import Puzzle, State, Way

Line = tuple[int, list[str]]  # its number in the file, and its words


class BadInput(ValueError):
    """What is wrong with an input, worded for the person who wrote it."""


def read_puzzle(text: str) -> Puzzle:
    (number, words), *rows = read_lines(text, "`n mode`", "the capacities", "the start", "the target")
    if len(words) != 2 or words[1] not in ("exact", "any"):
        raise BadInput(f"line {number}: expected the number of containers, then `exact` or `any`")
    (n,) = read_numbers((number, words[:1]), 1)
    return Puzzle(words[1], *(read_numbers(row, n) for row in rows))


def read_capacities(text: str) -> State:
    head, row = read_lines(text, "`n`", "the capacities")
    (n,) = read_numbers(head, 1)
    return read_numbers(row, n)


def filled_lines(text: str) -> list[Line]:
    return [(number, line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def read_lines(text: str, *names: str) -> list[Line]:
    lines = filled_lines(text)
    if len(lines) < len(names):
        raise BadInput(f"line {lines[-1][0] + 1 if lines else 1}: expected {names[len(lines)]}, found nothing")
    if len(lines) > len(names):
        raise BadInput(f"line {lines[len(names)][0]}: expected nothing after {names[-1]}")
    return lines


def read_numbers(line: Line, count: int) -> State:
    number, words = line
    for word in words:
        if not is_number(word):
            raise BadInput(f"line {number}: {word[:20]!r} is not a whole number from 0 to 999999999")
    if len(words) != count:
        raise BadInput(f"line {number}: expected {count} number{'s' * (count != 1)}, found {len(words)}")
    return tuple(map(int, words))


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 9


def spaced(state: State) -> str:
    return " ".join(map(str, state))


def bracketed(state: State) -> str:
    return f"[{','.join(map(str, state))}]"


def puzzle_text(puzzle: Puzzle) -> str:
    rows = map(spaced, (puzzle.capacities, puzzle.start, puzzle.target))
    return "\n".join([f"{len(puzzle.capacities)} {puzzle.mode}", *rows])


def capacities_text(capacities: State) -> str:
    return f"{len(capacities)}\n{spaced(capacities)}"


def count_text(ways: list[Way]) -> str:
    """The output of `wine`, given every shortest way."""
    return f"{len(ways[0]) - 1} {len(ways)}" if ways else "-1"


def plan_text(way: Way | None) -> str:
    """The output of `wine-plan`."""
    return "\n".join([str(len(way) - 1), *map(spaced, way)]) if way else "-1"
