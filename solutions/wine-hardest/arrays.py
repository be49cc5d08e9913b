"""The reference: one search from each start. With `--puzzle` it prints the puzzle, as a `wine` input."""

import sys

from wine_exact import hardest
from wine_format import puzzle_text, read_capacities

if sys.argv[1:] not in ([], ["--puzzle"]):
    sys.exit("usage: judge solve wine-hardest FILE -- --puzzle")
steps, puzzle = hardest(read_capacities(sys.stdin.read()))
print(puzzle_text(puzzle) if sys.argv[1:] else steps)
