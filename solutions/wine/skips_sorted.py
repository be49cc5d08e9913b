"""Wrong, as the article is: in mode `any` it passes over the target's sorted arrangement.

That is what a loop on C++'s `next_permutation` does when it tests before its first turn.
"""

import sys

from wine_dictionary import count_ways
from wine_format import read_puzzle
from wine_rules import goals

puzzle = read_puzzle(sys.stdin.read())
ends = goals(puzzle)
print(count_ways(puzzle, (ends - {tuple(sorted(puzzle.target))}) or ends))
