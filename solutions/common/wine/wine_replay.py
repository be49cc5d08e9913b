"""Replay an output of `wine-plan`, which may be anything at all."""

from typing import NamedTuple

from wine_format import bracketed, is_number
from wine_rules import Puzzle, State, goals, successors


class Replay(NamedTuple):
    way: list[State]  # as far as it follows the rules
    fault: str | None  # None for a way of any length from the start to a goal, and for a lone -1


def replay(puzzle: Puzzle, output: str) -> Replay:
    words = output.split()
    if words == ["-1"]:
        return Replay([], None)
    if fault := shape_fault(words, len(puzzle.start)):
        return Replay([], fault)
    n = len(puzzle.start)
    states = [tuple(map(int, words[at : at + n])) for at in range(1, len(words), n)]
    if states[0] != puzzle.start:
        return Replay([], f"the first state is {bracketed(states[0])}, not the start {bracketed(puzzle.start)}")
    ends = goals(puzzle)
    keep = 0 if puzzle.spills else sum(puzzle.start)
    for step in range(1, len(states)):
        before, after = states[step - 1], states[step]
        if before in ends:
            return Replay(states[:step], f"the target is met after {step - 1} steps, but the way goes on")
        if after not in successors(before, puzzle.capacities, keep):
            return Replay(states[:step], f"step {step}: {bracketed(before)}->{bracketed(after)} is not allowed")
    if states[-1] not in ends:
        return Replay(states, f"the last state, {bracketed(states[-1])}, does not meet the target")
    return Replay(states, None)


def shape_fault(words: list[str], containers: int) -> str | None:
    if not words:
        return "the output is empty"
    if words[0] == "-1":
        return "expected nothing after -1"
    for word in words:
        if not is_number(word):
            return f"{word[:20]!a} is not a number of steps or an amount"
    expected = (int(words[0]) + 1) * containers
    if len(words) - 1 != expected:
        return f"{words[0]} steps need {expected} amounts, found {len(words) - 1}"
    return None


def length_fault(way: list[State], least: int) -> str | None:
    """For a replay with no fault, given that the least number of steps is `least`, or -1."""
    steps = len(way) - 1
    if steps == least:
        return None
    return f"the way takes {steps} steps, but {least} are enough" if way else f"there is a way of {least} steps"
