"""The bounds of the statements. Within them, the reference needs less than 20 s and 2 GiB."""

from math import prod

from wine_format import BadInput, filled_lines, read_capacities, read_puzzle
from wine_rules import Puzzle, State, fits

MAX_CONTAINERS = 8
MAX_CAPACITY = 1000


def max_size(containers: int) -> int:
    """More containers mean more steps to try from each state, and more of the states reached."""
    return 20_000_000 if containers <= 6 else 4_000_000


def puzzle_size(puzzle: Puzzle) -> int:
    """How many states there could be. With no spilling, the largest container holds the rest."""
    free = puzzle.capacities if puzzle.spills else sorted(puzzle.capacities)[:-1]
    return prod(capacity + 1 for capacity in free)


def hardest_size(capacities: State) -> int:
    """How many states there could be, once for each start."""
    return prod(2 * (capacity + 1) for capacity in capacities)


def validate_puzzle(text: str) -> None:
    puzzle = read_puzzle(text)
    lines = [number for number, _ in filled_lines(text)]
    check_capacities(puzzle.capacities, lines)
    check_amounts(puzzle.start, puzzle.capacities, lines[2])
    if puzzle.mode == "exact":
        check_amounts(puzzle.target, puzzle.capacities, lines[3])
    elif not fits(sorted(puzzle.target), sorted(puzzle.capacities)):
        raise BadInput(f"line {lines[3]}: the target amounts do not fit the containers in any order")
    over = "all containers, since wine is spilled" if puzzle.spills else "all containers but the largest"
    check_size(puzzle_size(puzzle), f"capacity + 1 over {over}", puzzle.capacities, lines[1])


def validate_capacities(text: str) -> None:
    capacities = read_capacities(text)
    lines = [number for number, _ in filled_lines(text)]
    check_capacities(capacities, lines)
    check_size(hardest_size(capacities), "2 * (capacity + 1) over all containers", capacities, lines[1])


def check_capacities(capacities: State, lines: list[int]) -> None:
    if len(capacities) > MAX_CONTAINERS:
        raise BadInput(f"line {lines[0]}: {len(capacities)} containers; the bound is {MAX_CONTAINERS}")
    for capacity in capacities:
        if not 1 <= capacity <= MAX_CAPACITY:
            raise BadInput(f"line {lines[1]}: capacity {capacity} is outside the bounds, 1 to {MAX_CAPACITY}")


def check_amounts(state: State, capacities: State, line: int) -> None:
    for container, (held, capacity) in enumerate(zip(state, capacities, strict=True), 1):
        if held > capacity:
            raise BadInput(f"line {line}: container {container} cannot hold {held}; its capacity is {capacity}")


def check_size(size: int, factors: str, capacities: State, line: int) -> None:
    bound = max_size(len(capacities))
    if size > bound:
        raise BadInput(
            f"line {line}: the size (the product of {factors}) is {size:,}; "
            f"the bound for {len(capacities)} containers is {bound:,}"
        )
