"""The reference: search from both ends, and print the first of the shortest ways."""

import sys

from wine_exact import shortest_ways
from wine_format import plan_text, read_puzzle

ways = shortest_ways(read_puzzle(sys.stdin.read()))
print(plan_text(ways.first() if ways else None))
