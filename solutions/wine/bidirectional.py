"""The reference: search from both ends. With `--ways` or `--states` it prints a listing instead."""

import sys

from wine_exact import shortest_ways
from wine_format import read_puzzle

puzzle = read_puzzle(sys.stdin.read())
if sys.argv[1:]:
    from wine_listings import listing

    sys.stdout.writelines(line + "\n" for line in listing(puzzle, sys.argv[1:]))
else:
    ways = shortest_ways(puzzle)
    print(f"{ways.steps} {ways.number}" if ways else -1)
