"""What a drawing shows, in any format: the puzzle, its shortest ways, and a solution's output."""

from typing import NamedTuple

from wine_exact import hardest, shortest_ways
from wine_format import read_capacities, read_puzzle
from wine_replay import length_fault, replay
from wine_rules import Puzzle, State
from wine_ways import Ways

MOST_CHARACTERS = 2000  # of a solution's output
MOST_STEPS = 2000  # of a solution's way


class Attempt(NamedTuple):
    output: str
    right: bool
    remark: str
    way: list[State]  # for `wine-plan`, as far as it follows the rules


class Scene(NamedTuple):
    title: str
    puzzle: Puzzle
    ways: Ways | None
    attempt: Attempt | None


def make_scene(problem: str, case: str, answer: str, output: str | None) -> Scene:
    if problem == "wine-hardest":
        title, puzzle = "The hardest puzzle for these containers", hardest(read_capacities(case))[1]
    else:
        title, puzzle = "Wine dividing", read_puzzle(case)
    ways = shortest_ways(puzzle)
    if output is None:
        return Scene(title, puzzle, ways, None)
    attempt = replayed(output, puzzle, ways) if problem == "wine-plan" else compared(output, answer)
    return Scene(title, puzzle, ways, attempt)


def compared(output: str, answer: str) -> Attempt:
    if output.split() == answer.split():
        return Attempt(excerpt(output), True, "Right: it matches the answer.", [])
    fault = "the answer is" if output.split() else "the output is empty, and the answer is"
    return Attempt(excerpt(output), False, f"Wrong: {fault} {answer.strip()}.", [])


def replayed(output: str, puzzle: Puzzle, ways: Ways | None) -> Attempt:
    way, fault = replay(puzzle, output)
    fault = fault or length_fault(way, ways.steps if ways else -1)
    remark = f"Wrong: {fault}." if fault else "Right: a shortest way." if way else "Right: there is no way."
    if len(way) - 1 > MOST_STEPS:
        remark += f" Its first {MOST_STEPS} steps are drawn."
    return Attempt(excerpt(output), not fault, remark, way[: MOST_STEPS + 1])


def excerpt(output: str) -> str:
    """The beginning of an output, with nothing in it that a terminal would obey."""
    lines = output[:MOST_CHARACTERS].expandtabs().rstrip().splitlines()
    shown = "\n".join("".join(char if char.isprintable() else "?" for char in line) for line in lines)
    return shown + ("\n..." if len(output) > MOST_CHARACTERS else "")


def summary(ways: Ways | None) -> str:
    if ways is None:
        return "No way reaches the target."
    if ways.steps == 0:
        return "The start already meets the target."
    digits = str(ways.number)
    number = f"{ways.number:,}" if len(digits) <= 15 else f"about {digits[0]}.{digits[1:3]}e{len(digits) - 1}"
    return f"{ways.steps} step{'s' * (ways.steps > 1)}, {number} shortest way{'s' * (ways.number > 1)}."


def rules(puzzle: Puzzle) -> str:
    order = "each in its own container" if puzzle.mode == "exact" else "in any containers"
    spilling = "Wine may be spilled." if puzzle.spills else "No wine is spilled."
    return f"Reach {', '.join(map(str, puzzle.target))}, {order}. {spilling}"
