"""The article's search: keep every path, and a list of the states seen."""

import sys

from wine_format import count_text, read_puzzle
from wine_paths import all_shortest_ways

print(count_text(all_shortest_ways(read_puzzle(sys.stdin.read()), prune=True)))
