"""Count the routes to each state, layer by layer. Right, but too slow for five containers or more."""

import sys

from wine_dictionary import count_ways
from wine_format import read_puzzle
from wine_rules import goals

puzzle = read_puzzle(sys.stdin.read())
print(count_ways(puzzle, goals(puzzle)))
