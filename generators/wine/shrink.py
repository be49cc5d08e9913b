"""Print smaller versions of an input, boldest first. With `--hardest`, of an input of `wine-hardest`.

A container is a column of the input, which removing rows or single numbers would only break.
"""

import sys
from collections.abc import Iterator
from itertools import product

from wine_format import capacities_text, puzzle_text, read_capacities, read_puzzle
from wine_rules import Puzzle, State, successors


def without(row: State, at: int) -> State:
    return row[:at] + row[at + 1 :]


def lowered(row: State, at: int, by: int) -> State:
    return (*row[:at], max(row[at] - by, 0), *row[at + 1 :])


def halved(row: State) -> State:
    return tuple((number + 1) // 2 for number in row)


def smaller_capacities(capacities: State) -> Iterator[State]:
    containers = range(len(capacities))
    yield from (without(capacities, at) for at in containers if len(capacities) > 1)
    yield halved(capacities)
    yield from (lowered(capacities, at, capacities[at] // 2) for at in containers)
    yield from (lowered(capacities, at, 1) for at in containers if capacities[at] > 1)


def smaller_puzzles(puzzle: Puzzle) -> Iterator[Puzzle]:
    mode, capacities, start, target = puzzle
    containers = range(len(capacities))
    for at in containers if len(capacities) > 1 else ():
        for share in containers if mode == "any" else [at]:
            yield Puzzle(mode, without(capacities, at), without(start, at), without(target, share))
    yield Puzzle(mode, halved(capacities), halved(start), halved(target))
    for at in containers:
        # A container and what it holds go down together, so that a full one stays full.
        for by in (capacities[at] // 2, 1):
            smaller = lowered(capacities, at, by)
            yield Puzzle(mode, smaller, lowered(start, at, by), lowered(target, at, by))
            yield Puzzle(mode, smaller, tuple(map(min, start, smaller)), tuple(map(min, target, smaller)))
    for source, sink in product(containers, repeat=2):
        yield puzzle._replace(start=lowered(start, source, 1), target=lowered(target, sink, 1))
    # Only to a start that sorts earlier, so that shrinking cannot go round in a circle.
    yield from (puzzle._replace(start=after) for after in successors(start, capacities, puzzle.keep) if after < start)


def candidates(text: str, hardest: bool) -> list[str]:
    if hardest:
        capacities = read_capacities(text)
        return [capacities_text(other) for other in smaller_capacities(capacities) if other != capacities]
    puzzle = read_puzzle(text)
    return [puzzle_text(other) for other in smaller_puzzles(puzzle) if other != puzzle]


if __name__ == "__main__":
    print("\n---\n".join(dict.fromkeys(candidates(sys.stdin.read(), "--hardest" in sys.argv))))
